"""Runs `arena check` in this process, where a test can shorten its waits."""

import re
import textwrap
from typing import NamedTuple

from arena.check.examination import Terms
from arena.check.run import check_bot
from arena.config import entrant_from_spec
from arena.model.settings import DEFAULT_TIME


class Report(NamedTuple):
    passed: bool
    text: str

    @property
    def marks(self):
        lines = re.findall(r"^(ok|FAIL|skip) +(.+?)  ", self.text, re.MULTILINE)
        return {name: mark for mark, name in lines}

    @property
    def failures(self):
        return [name for name, mark in self.marks.items() if mark == "FAIL"]

    def says(self, words):
        return words in " ".join(self.text.split())


def checked(bot, *games, **terms):
    # On a loaded machine, a clock that is really tight would fail sound bots.
    terms = Terms(**{"tight_clock": DEFAULT_TIME} | terms)
    lines = []
    passed = check_bot(entrant_from_spec(str(bot)), games, lines.append, terms).passed
    return Report(passed, "\n".join(lines))


def write_bot(folder, act, before="", after="", name="bot.py"):
    """A bot that runs `act` and then, unless that returns, plays at random."""
    lines = [
        "import os, time",
        "from arenabot import Bot, run",
        before,
        "class Tried(Bot):",
        "    def act(self, turn):",
        textwrap.indent(textwrap.dedent(act), " " * 8),
        "        return turn.random.choice(turn.legal_actions)",
        "run(Tried)",
        after,
    ]
    (folder / name).write_text("\n".join(lines))
    return folder / name


def write_shell_bot(folder, on_go):
    """A bot that speaks the line protocol."""
    (folder / "bot.toml").write_text('command = "sh bot.sh"\nprotocol = "stdio"\n')
    cases = f"start) echo ready ;; go) {on_go} ;;"
    loop = f"while read -r word first _; do case $word in {cases} esac; done"
    (folder / "bot.sh").write_text(loop)
    return folder
