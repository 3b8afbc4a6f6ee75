"""A real course and a real ladder, with a marker in everything private."""

import json
from functools import partial
from pathlib import Path
from typing import NamedTuple

from arena.contests import rulings
from arena.course.accept import accept
from arena.course.erase import erase
from arena.ladder.keys import open_link
from arena.results.store import ORGANISER, Store
from support.commands import arena, wait_for
from support.ladder.stage import invite, running, shell_bot, write_rules

# It fails in the first seat, but only while the file exists, so that it passes a ladder's check.
BOT = """
import os
from arenabot import Bot, run

class Player(Bot):
    def act(self, turn):
        print({output!r}, flush=True)
        turn.note({note!r})
        if turn.seat == 0 and turn.history and os.path.exists({trigger!r}):
            {failure}
        return turn.random.choice(turn.legal_actions)

run(Player)
"""
# The names of those who don't play are private too.
WITHDRAWN, BROKEN, MISSING = "zqwithdrawn", "zqbroken", "zqmissing"
# A course site wrote this name, so its owner plays under an alias.
ALIASED = "Zqlast, Zqfirst"
ID = "42424242"
"""How the site's number for a person begins."""


class Planted(NamedTuple):
    folder: Path
    owners: dict[str, str | None]
    """By marker, the entrant who may see it; None if only the organiser may."""
    keys: dict[str, str]
    """By entrant. Nobody is shown these."""
    secrets: list[str]
    """Nor these: an open link, and all of somebody who was erased."""
    matches: list[str]
    """A playing of each fate, and of each seating of those with markers."""

    def leaks(self, text, entrant=None):
        private = [marker for marker, owner in self.owners.items() if not owner or owner != entrant]
        return [
            marker for marker in (*private, *self.keys.values(), *self.secrets) if marker in text
        ]


class _Markers(dict):
    def __call__(self, kind, owner=None):
        marker = f"zq{kind}{(owner or '').removeprefix('zq')}"
        self[marker] = owner
        return marker

    def bot(self, name, trigger, failure="raise ValueError({!r})"):
        words = {kind: self(kind, name) for kind in ("output", "note")}
        failure = failure.format(self("error", name))
        return BOT.format(trigger=str(trigger), failure=failure, **words)


def course(folder):
    """From Canvas. A team's name is the entrant's, and whoever is in none has an alias."""
    mark = _Markers({name: name for name in (WITHDRAWN, BROKEN, MISSING)} | {"Zqlast": ALIASED})
    hand_ins = {
        "ash": (".py", mark.bot("ash", folder).encode()),
        WITHDRAWN: (".zip", shell_bot(mark("output", WITHDRAWN))),
        BROKEN: (".zip", shell_bot(build=f"echo {mark('build', BROKEN)}; false")),
    }
    files = {f"{mark('stray')}_1_1_bot.py": b""}
    for number, (name, (suffix, data)) in enumerate(hand_ins.items(), 71):
        files[f"x_{ID}{number}_9{number}_{mark('file', name)}{suffix}"] = data
    files[f"zqlastzqfirst_{ID}76_976_bot.zip"] = shell_bot()
    files[f"zqerased_{ID}77_977_bot.zip"] = shell_bot("zqerased")
    mark["zqlast"] = ALIASED
    (folder / "inbox").mkdir()
    for name, data in files.items():
        (folder / "inbox" / name).write_bytes(data)
    teams = list(enumerate([*hand_ins, MISSING, "birch"], 71))
    mark.update({f"{ID}{n}": owner for n, owner in (*teams, (76, ALIASED))})
    rows = [f"{mark('person', team)},{ID}{n},,,,{team}" for n, team in teams]
    rows += [f'"{ALIASED}",{ID}76,,,,', f"zqerased,{ID}77,,,,"]
    head = "Student,ID,SIS User ID,SIS Login ID,Section,team"
    (folder / "roster.csv").write_text("\n".join([head, *rows]))
    (folder / "tournament.toml").write_text(
        f'games = ["ambush"]\nrounds = 1\nanchor = "{WITHDRAWN}"\n'
        'submissions = "inbox"\nroster = "roster.csv"\n[[bots]]\nname = "far"\nremote = true\n'
        '[remote]\nwait = "10ms"\n'
    )
    run = partial(arena, "run --no-sandbox --workers 1 --listen 127.0.0.1:0", cwd=folder)
    run()
    # Its words are an illegal action.
    (late := folder / f"{mark('file', 'birch')}.py").write_text(
        mark.bot("birch", folder, "return {!r}")
    )
    accept(folder / "results", "birch", late, mark("reasontoaccept"), sandbox=False)
    run()
    mark[json.loads((folder / "results/tokens.json").read_text())["far"]] = None
    return _ruled_on(folder / "results", mark, {}, ["zqerased", f"{ID}77"])


def ladder(folder):
    mark = _Markers({name: name for name in (WITHDRAWN, MISSING)})
    # A ladder publishes neither, whatever its file says.
    write_rules(folder, top="publish_errors = true\npublish_notes = true", bots="")
    invited = invite(folder, "ash", "birch", WITHDRAWN, MISSING, "zqerased")
    keys = {name: row["key"] for name, row in invited.items()}
    secrets = ["zqerased", keys.pop("zqerased"), open_link(folder / "results").key]
    with running(folder, "--no-sandbox") as site:

        def enter(name, data, suffix=".zip"):
            site.enter(keys[name], data, mark("file", name) + suffix)

        enter("ash", mark.bot("ash", folder / "fail").encode(), ".py")
        (folder / "fail").touch()
        enter("birch", shell_bot(mark("output", "birch"), f"echo {mark('build', 'birch')}"))
        wait_for(lambda: len(site.matches(bot="ash", forfeits=True)) > 1)
        site.enter(secrets[1], shell_bot("zqerased"), "zqerased.zip")
        wait_for(lambda: site.matches(bot="zqerased"))
        enter(WITHDRAWN, shell_bot(mark("output", WITHDRAWN)))
        wait_for(lambda: site.matches(bot=WITHDRAWN))
    return _ruled_on(folder / "results", mark, keys, secrets)


def _ruled_on(folder, mark, keys, secrets):
    erase(folder, "zqerased", confirm=lambda question: None)
    with Store.open(folder, ORGANISER) as store:
        mark[str(store.tournament.seed)] = None
        spoilt = next(store.matches(bot="ash", opponent="birch"))
    rulings.void(folder, [spoilt.id], mark("reasontovoid"))
    rulings.withdraw(folder, WITHDRAWN, mark("reasontowithdraw"))
    with Store.open(folder, ORGANISER) as store:
        kinds = {_kind(match): match.name for match in store.matches(order="oldest")}
    return Planted(folder, dict(mark), keys, secrets, list(kinds.values()))


def _kind(match):
    planted = tuple(bot in ("ash", "birch", WITHDRAWN) and bot for bot in match.bots)
    return planted if all(planted) else (), match.reasons, match.set_aside
