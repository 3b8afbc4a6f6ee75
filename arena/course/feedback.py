"""`arena feedback`: a folder for each entrant, with what is its own and nothing of a rival's."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from itertools import chain
from pathlib import Path

from arena.bots.build.run import build_log
from arena.bots.saved import saved_files
from arena.course.grades import everybody
from arena.model.events import Listener, Progress, Stop, Warn
from arena.model.settings import Entrant
from arena.model.text import counted, file_name, printable
from arena.results.match_log import log_lines
from arena.results.store import ORGANISER, PUBLIC, Audience, Store, StoredMatch
from arena.results.store.folder import LOGS
from arena.web import rules
from arena.web.replay import replay
from arena.web.report import assets, replace_files
from arena.web.site import Site, match_path, rules_path
from arena.web.standings import Standings

_FEWEST_LISTED = 2000
_MOST_FORFEITS = 50
_BUILD_LINES = 40
# What every system can have as a folder's name.
_PORTABLE = re.compile(r"\w(?:[\w ',()+-]{0,58}[\w)])?", re.I)

_Files = Iterator[tuple[str, str | Path]]
"""Each path, with its text or the file to copy there."""


def write_feedback(
    folder: Path, out: Path, most_replays: int, on_event: Listener, stop: Stop
) -> list[str]:
    """Replaces earlier feedback under `out`, and no other file. Returns the entrants' names."""
    with Store.open(folder, ORGANISER) as store:
        names = everybody(store)
        homes = {name: out / home for name, home in folder_names(names).items()}
        standings = Standings(store.seen_by(PUBLIC))
        if standings.status.state in ("running", "stopped") and not store.kind.is_endless:
            on_event(Warn(f"{folder} is not finished: it has {standings.status.count}"))
        for one in store.left_out():
            if one.name not in homes:
                on_event(Warn(f"nobody gets feedback on {one.file}: {one.cause}"))
        shared = list(_shared_files(_site(standings, ()), standings))
        for done, (name, home) in enumerate(homes.items()):
            if stop.soon:
                raise KeyboardInterrupt
            text = f"{done:,} of {counted(len(names), 'entrant')}"
            on_event(Progress(text, done, len(names)))
            own = store.seen_by(Audience(name))
            files = chain(shared, _own_files(own, standings, name, most_replays))
            replace_files(home, "feedback", files, in_the_way=["."])
    return names


def folder_names(names: list[str]) -> dict[str, str]:
    """Each name itself where that can be a folder's, and distinct even if case is ignored."""
    homes, taken = {}, Counter[str]()
    for name in names:
        home = name if _PORTABLE.fullmatch(name) else file_name(name)
        taken[home.casefold()] += 1
        homes[name] = home if (nth := taken[home.casefold()]) == 1 else f"{home}.{nth}"
    return homes


def _site(standings: Standings, replays: Container[int]) -> Site:
    return Site(standings.status, standings.knockout, replays, is_feedback=True)


def _shared_files(site: Site, standings: Standings) -> _Files:
    yield from assets()
    for card in rules.cards(standings.games):
        yield rules_path(card.game), rules.rules_page(site, card.game)
    yield "games.html", rules.games_page(site, standings.games)


def _own_files(store: Store, standings: Standings, name: str, most_replays: int) -> _Files:
    most = max(most_replays, _FEWEST_LISTED)
    forfeits = store.forfeits_by(name, _MOST_FORFEITS)
    latest = list(store.matches(bot=name, order="latest", limit=most))
    matches = sorted({*dict(forfeits), *latest}, key=lambda match: _interest(match, name))
    replayed = matches[:most_replays]
    site = _site(standings, {match.row for match in replayed})
    for match in replayed:
        yield match_path(match), replay(site, match, store.record(match))

    logs = {}
    for match in matches:
        if store.log(match, name) or store.output(match).get(match.bots.index(name)):
            logs[match.row] = path = f"logs/{match.name}.txt"
            yield path, "".join(f"{printable(line)}\n" for line in log_lines(store, match, name))

    entrant = next((one for one in store.entrants() if one.name == name), None)
    kept = {
        "hand-in.zip": entrant and saved_files(store.folder, name, entrant.version),
        "build.log": build_log(Entrant(name=name), store.folder),
        "output.log": store.folder / LOGS / f"{file_name(name)}.log",
    }
    files = {path: file for path, file in kept.items() if file and file.is_file()}
    yield from files.items()
    built = files["build.log"].read_text("utf-8", "replace") if "build.log" in files else ""

    page = site.render(
        "course/feedback.html",
        "index.html",
        name=name,
        standings=standings,
        entrant=entrant,
        left_out=store.left_out(),
        rows=[row for b in standings.blocks.values() for row in b.rows if row.bot == name],
        forfeits=forfeits,
        own=store.kind.feedback and store.kind.feedback(store, name),
        matches=matches,
        has_more=len(latest) == most,
        logs=logs,
        files=files,
        built=printable("\n".join(built.splitlines()[-_BUILD_LINES:])),
    )
    yield "index.html", page


def _interest(match: StoredMatch, name: str) -> tuple[bool, bool, int, bool, int]:
    """Those that count come first; and of them forfeits, losses, draws and wins."""
    seat = match.bots.index(name)
    rank, is_sound = match.ranks[seat], not match.reasons[seat]
    return bool(match.set_aside), is_sound, -rank, match.ranks.count(rank) == 1, -match.row
