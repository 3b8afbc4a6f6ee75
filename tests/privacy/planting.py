"""A real course and a real ladder, with a marker in everything private."""

from pathlib import Path
from typing import NamedTuple

from arena.contests import rulings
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
            raise ValueError({error!r})
        return turn.random.choice(turn.legal_actions)

run(Player)
"""
# The names of those who don't play are private too.
WITHDRAWN, BROKEN, MISSING = "zqwithdrawn", "zqbroken", "zqmissing"


class Planted(NamedTuple):
    folder: Path
    owners: dict[str, str | None]
    """By marker, the entrant who may see it; None if only the organiser may."""
    keys: dict[str, str]
    """By entrant. Nobody is shown these."""
    matches: list[str]
    """A playing of each seating and each fate."""

    def leaks(self, text, entrant=None):
        private = [marker for marker, owner in self.owners.items() if not owner or owner != entrant]
        return [marker for marker in (*private, *self.keys.values()) if marker in text]


class _Markers(dict):
    def __call__(self, kind, owner=None):
        marker = f"zq{kind}{(owner or '').removeprefix('zq')}"
        self[marker] = owner
        return marker

    def bot(self, name, trigger):
        words = {kind: self(kind, name) for kind in ("output", "note", "error")}
        return BOT.format(trigger=str(trigger), **words)


def course(folder):
    mark = _Markers({name: name for name in (WITHDRAWN, BROKEN, MISSING)})
    (folder / "inbox").mkdir()
    ids = {name: mark("id", name) for name in ("ash", "birch", WITHDRAWN, BROKEN)}
    hand_ins = {name: mark.bot(name, folder) for name in ("ash", "birch")}
    hand_ins = {name: (".py", code.encode()) for name, code in hand_ins.items()}
    hand_ins[WITHDRAWN] = ".zip", shell_bot(mark("output", WITHDRAWN))
    hand_ins[BROKEN] = ".zip", shell_bot(build=f"echo {mark('build', BROKEN)}; false")
    for name, (suffix, data) in hand_ins.items():
        (folder / "inbox" / f"{mark('file', name)}_{ids[name]}{suffix}").write_bytes(data)
    (folder / "inbox" / f"{mark('stray')}.py").write_text("")
    rows = [*ids.items(), (MISSING, mark("id", MISSING))]
    (folder / "roster.csv").write_text("name,id\n" + "".join(f"{n},{i}\n" for n, i in rows))
    (folder / "tournament.toml").write_text(
        'games = ["ambush"]\nrounds = 2\nsubmissions = "inbox"\nroster = "roster.csv"\n'
    )
    arena("run --no-sandbox --workers 1", cwd=folder)
    return _ruled_on(folder / "results", mark, {})


def ladder(folder):
    mark = _Markers({name: name for name in (WITHDRAWN, MISSING)})
    # A ladder publishes neither, whatever its file says.
    write_rules(folder, top="publish_errors = true\npublish_notes = true", bots="")
    invited = invite(folder, "ash", "birch", WITHDRAWN, MISSING)
    keys = {name: row["key"] for name, row in invited.items()}
    with running(folder, "--no-sandbox") as site:

        def enter(name, data, suffix=".zip"):
            site.enter(keys[name], data, mark("file", name) + suffix)

        enter("ash", mark.bot("ash", folder / "fail").encode(), ".py")
        (folder / "fail").touch()
        enter("birch", shell_bot(mark("output", "birch"), f"echo {mark('build', 'birch')}"))
        wait_for(lambda: len(site.matches(bot="ash", forfeits=True)) > 1)
        enter(WITHDRAWN, shell_bot(mark("output", WITHDRAWN)))
        wait_for(lambda: site.matches(bot=WITHDRAWN))
    return _ruled_on(folder / "results", mark, keys)


def _ruled_on(folder, mark, keys):
    with Store.open(folder, ORGANISER) as store:
        mark[str(store.tournament.seed)] = None
        spoilt = next(store.matches(bot="ash", opponent="birch"))
    rulings.void(folder, [spoilt.id], mark("reasontovoid"))
    rulings.withdraw(folder, WITHDRAWN, mark("reasontowithdraw"))
    with Store.open(folder, ORGANISER) as store:
        kinds = {(m.bots, m.reasons, m.set_aside): m.name for m in store.matches(order="oldest")}
    return Planted(folder, dict(mark), keys, list(kinds.values()))
