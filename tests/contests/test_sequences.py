"""An organiser's commands in random orders. After each, the results must still be defensible."""

import csv
import io
import json
import random
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from arena.cli import main
from tests.bots.host import write_files
from tests.harness import Run, arena, wait_for

# Each bot notes which edition of its files is playing, so a record shows the code behind it.
BOT = """import os, time
from arenabot import Bot, run

class Mine(Bot):
    def act(self, turn):
        while os.path.exists({gate!r}) and turn.seat == 0 and {waits}:
            time.sleep(0.02)
        turn.note({edition})
        return turn.random.choice(turn.legal_actions)

run(Mine)
"""
NAMES = ("ash", "birch", "cedar")


def command(*words):
    done = CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def counted(folder):
    return [json.loads(line) for line in command("export", folder, "--private").splitlines()]


def everything_in(folder):
    """Every stored match, whether it counts, is set aside or was moved aside."""
    found = set()
    for path in (folder / "arena.db", *folder.glob("previous-*/arena.db")):
        with closing(sqlite3.connect(path)) as database:
            found.update(database.execute("SELECT row, record FROM records"))
    return found


def editions_in(record):
    return {(record["bots"][note["seat"]], int(note["text"])) for note in record["notes"]}


class Cup:
    """A tournament, and what its organiser knows to be true of it."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.folder, self.gate = Path("results"), Path("gate").absolute()
        self.rounds, self.copies = 1, 0
        self.on_disk = dict.fromkeys(NAMES, 0)
        self.entered = dict(self.on_disk)
        self.withdrawn, self.voided, self.is_frozen = set(), [], False
        self.stored, self.edition_of = set(), {}
        for name in NAMES:
            self._write(name)
        Path("cup.toml").write_text(
            'games = ["ambush"]\ntime = "none"\nworkers = 1\nsubmissions = "inbox"\nsandbox = false'
        )

    def _write(self, name):
        """One keeps its edition in its code, one in a data file, and one in a module."""
        edition = self.on_disk[name]
        expression, more = {
            "ash": (f"'{edition}'", {}),
            "birch": ("open('edition.txt').read()", {"edition.txt": str(edition)}),
            "cedar": ("__import__('lib.it').it.IT", {"lib/it.py": f"IT = '{edition}'"}),
        }[name]
        bot = BOT.format(gate=str(self.gate), waits=name == "cedar", edition=expression)
        files = {"bot.py": bot, "bot.toml": 'command = "python bot.py"', **more}
        write_files(Path("inbox", name), files)

    def _line(self):
        return f"run cup.toml --rounds {self.rounds} --out {self.folder}"

    def _enter(self):
        if not self.is_frozen:
            self.entered = dict(self.on_disk)

    def run(self, flags=""):
        arena(f"{self._line()} {flags}")
        self._enter()
        playing = len(NAMES) - len(self.withdrawn)
        assert len(counted(self.folder)) == self.rounds * playing * (playing - 1)

    def edit(self):
        """Sometimes an earlier edition comes back."""
        name = self.random.choice(NAMES)
        self.on_disk[name] = self.random.choice([n for n in range(3) if n != self.on_disk[name]])
        self._write(name)

    def kill(self):
        """A run of one more round, which is killed once it has stored something."""
        self.rounds += 1
        self.gate.touch()
        with Run(self._line(), cwd=".") as run:
            wait_for(lambda: run.running("bot.py") or run.process.poll() is not None)
            self._enter()
            if self.random.random() < 0.7:
                self.gate.unlink()
                wait_for(lambda: everything_in(self.folder) - self.stored)
        self.gate.unlink(missing_ok=True)

    def void(self):
        if matches := counted(self.folder):
            match = self.random.choice(matches)["match"]
            command("void", self.folder, match, "--reason", "spoilt")
            assert match not in [record["match"] for record in counted(self.folder)]
            self.voided.append(match)

    def withdraw(self):
        if not self.withdrawn:
            self.withdrawn.add(name := self.random.choice(NAMES))
            command("withdraw", self.folder, name, "--reason", "copied")

    def restore(self):
        """A void match may be refused, if its bots have changed. Then nothing may change."""
        if self.withdrawn:
            command("restore", self.folder, self.withdrawn.pop())
        if self.voided:
            before = counted(self.folder)
            words = ["restore", str(self.folder), self.voided.pop()]
            done = CliRunner().invoke(main, words, catch_exceptions=False)
            assert done.exit_code == 0 or (done.exit_code, counted(self.folder)) == (2, before)

    def freeze(self):
        if not self.is_frozen:
            command("freeze", self.folder)
            self.is_frozen = True

    def undo(self):
        if self.is_frozen:
            command("freeze", self.folder, "--undo")
            self.is_frozen = False

    def stage(self):
        """The final is played by the versions that qualified, whatever the inbox holds now."""
        if counted(self.folder):
            final = self._new_folder()
            arena(f"run --from {self.folder} --top 2 --rounds 1 --no-sandbox --out {final}")
            assert len(counted(final)) == 2
            self._check(final)

    def backup(self):
        """The organiser goes on in the copy."""
        copy = self._new_folder()
        command("backup", self.folder, "--out", copy)
        assert counted(copy) == counted(self.folder)
        moved = {row for old in self.folder.glob("previous-*") for row in everything_in(old)}
        self.folder, self.stored = copy, self.stored - moved

    def fresh(self):
        self.rounds, self.withdrawn, self.voided, self.is_frozen = 1, set(), [], False
        self.run("--fresh")

    def _new_folder(self):
        self.copies += 1
        return Path(f"folder-{self.copies}")

    def check(self):
        self._check(self.folder)
        now = everything_in(self.folder)
        assert self.stored <= now
        self.stored = now

    def _check(self, folder):
        matches = counted(folder)
        for record in matches:
            assert editions_in(record) == {(bot, self.entered[bot]) for bot in record["bots"]}
            assert not self.withdrawn.intersection(record["bots"])
            for bot, version in zip(record["bots"], record["versions"], strict=True):
                edition = bot, self.entered[bot]
                assert self.edition_of.setdefault(version, edition) == edition
        _check_that_all_agree(folder, matches)


def _check_that_all_agree(folder, matches):
    printed = _rows(command("leaderboard", folder, "--format", "csv"))
    assert sum(int(row["matches"]) for row in printed if row["game"] == "ambush") == 2 * len(
        matches
    )
    # A killed run leaves no CSV rather than an old one.
    if (folder / "leaderboard.csv").exists():
        assert _rows((folder / "leaderboard.csv").read_text()) == printed
    command("report", folder, "--out", "site", "--replays", "0")
    assert _rows(Path("site/leaderboard.csv").read_text()) == printed
    page = Path("site/index.html").read_text()
    names = re.findall(rf'(?s)<th scope="row">.*?>({"|".join(NAMES)})<', page)
    assert list(dict.fromkeys(names)) == list(dict.fromkeys(row["bot"] for row in printed))
    assert set(re.findall(r"(\d+)(?: of \d+)? match(?:es)?<", page)) == {str(len(matches))}


def _rows(text):
    return list(csv.DictReader(io.StringIO(text.lstrip("\ufeff"))))


STEPS = [
    *(Cup.run, Cup.edit, Cup.edit, Cup.void, Cup.restore) * 2,
    *(Cup.kill, Cup.withdraw, Cup.freeze, Cup.undo, Cup.stage, Cup.backup, Cup.fresh),
]


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.parametrize("seed", range(4))
def test_any_sequence_of_commands_leaves_results_that_stand(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cup = Cup(seed)
    for step in (Cup.run, *cup.random.sample(STEPS, len(STEPS)), Cup.run):
        print(step.__name__)
        step(cup)
        cup.check()
