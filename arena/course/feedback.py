"""`arena feedback`: a folder for each entrant, with what is its own and nothing of a rival's."""

import re
import zlib
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from itertools import chain
from pathlib import Path

from arena.analysis.mistakes import Costly
from arena.bots.build.run import build_log
from arena.bots.saved import saved_files
from arena.course.mistakes import worst_decisions
from arena.course.students import students_of
from arena.course.tables import CourseTables, Origin, Student
from arena.model.events import Listener, Progress, Stop, Warn
from arena.model.settings import Entrant
from arena.model.text import counted, file_name, printable
from arena.results.match_log import log_lines
from arena.results.store import ORGANISER, PUBLIC, Audience, Store, StoredMatch
from arena.results.store.analyses import Analysis, kept_analysis
from arena.results.store.folder import LOGS
from arena.web import rules
from arena.web.replay import replay
from arena.web.report import assets, replace_files
from arena.web.site import Site, match_path, rules_path
from arena.web.standings import Standings

MOST_ZIPPED_BYTES = 950_000
"""So that one student's folder fits in a mail, or in a course site's upload."""
_ROOM_FOR_THE_INDEX = 80_000
_ZIP_ENTRY_BYTES = 300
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
        addressees, origins = _addressees(students_of(store)), CourseTables(store).origins()
        folders, names = folder_names(list(addressees.values())), list(addressees)
        homes = {name: out / folders[addressee] for name, addressee in addressees.items()}
        versions = {one.name: one.version for one in store.entrants()}
        standings = Standings(store.seen_by(PUBLIC))
        if standings.status.state in ("running", "stopped") and not store.kind.is_endless:
            on_event(Warn(f"{folder} is not finished: it has {standings.status.count}"))
        for one in store.left_out():
            if one.name not in homes:
                on_event(Warn(f"nobody gets feedback on {one.file}: {one.cause}"))
        shared = list(_shared_files(_site(standings, ()), standings))
        room = MOST_ZIPPED_BYTES - _ROOM_FOR_THE_INDEX - sum(_zipped(one) for _, one in shared)
        worst = worst_decisions(store, names, on_event, stop)
        for done, (name, home) in enumerate(homes.items()):
            if stop.soon:
                raise KeyboardInterrupt
            text = f"{done:,} of {counted(len(names), 'entrant')}"
            on_event(Progress(text, done, len(names)))
            own = store.seen_by(Audience(name))
            origin = origins.get((name, versions.get(name, "")), Origin())
            about = {"addressee": addressees[name], "origin": origin}
            files = _own_files(own, standings, name, most_replays, _Room(room), worst[name], about)
            replace_files(home, "feedback", chain(shared, files), in_the_way=["."])
    return names


def _addressees(students: list[Student]) -> dict[str, str]:
    """By entrant, whom the teacher is to send it to. Namesakes are told apart by their ids."""
    by_entrant = {one.entrant: one for one in students}
    uses = Counter(one.team or one.name for one in by_entrant.values())
    return {
        name: one.team or (f"{one.name} ({one.id or name})" if uses[one.name] > 1 else one.name)
        for name, one in by_entrant.items()
    }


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


class _Room:
    """What is left of the size that a folder may have once it is zipped."""

    def __init__(self, size: int) -> None:
        self.left, self.ran_out = size, False

    def takes(self, content: str | Path, spare: int = 0) -> bool:
        size = _zipped(content)
        fits = size <= self.left - spare
        self.left -= size * fits
        self.ran_out |= not fits
        return fits


def _zipped(content: str | Path) -> int:
    if isinstance(content, Path) and content.suffix == ".zip":
        return content.stat().st_size + _ZIP_ENTRY_BYTES
    data = content.read_bytes() if isinstance(content, Path) else content.encode(errors="replace")
    return len(zlib.compress(data)) + _ZIP_ENTRY_BYTES


def _own_files(
    store: Store,
    standings: Standings,
    name: str,
    most_replays: int,
    room: _Room,
    worst: list[tuple[Costly, Analysis]],
    about: Mapping[str, object],
) -> _Files:
    most = max(most_replays, _FEWEST_LISTED)
    forfeits = store.forfeits_by(name, _MOST_FORFEITS)
    latest = list(store.matches(bot=name, order="latest", limit=most))
    analysed = {costly.match: analysis for costly, analysis in worst}
    matches = sorted({*dict(forfeits), *latest, *analysed}, key=lambda one: _interest(one, name))
    entrant = next((one for one in store.entrants() if one.name == name), None)
    wanted = {
        "hand-in.zip": entrant and saved_files(store.folder, name, entrant.version),
        "build.log": build_log(Entrant(name=name), store.folder),
        "output.log": store.folder / LOGS / f"{file_name(name)}.log",
    }
    kept = {path: file for path, file in wanted.items() if file and file.is_file()}
    built = kept["build.log"].read_text("utf-8", "replace") if "build.log" in kept else ""
    # Half of the room is for the matches, whatever else there is.
    half = room.left // 2
    files = {path: file for path, file in kept.items() if room.takes(file, spare=half)}
    yield from files.items()

    replays: set[int] = set()
    site, logs, is_full = _site(standings, replays), {}, False
    # The list of mistakes links to their replays, so those get room first.
    for match in sorted(matches, key=lambda match: match not in analysed):
        if store.log(match, name) or store.output(match).get(match.bots.index(name)):
            text = "".join(f"{printable(line)}\n" for line in log_lines(store, match, name))
            if room.takes(text):
                logs[match.row] = f"logs/{match.name}.txt"
                yield logs[match.row], text
        if len(replays) < most_replays and not is_full:
            record = store.record(match)
            analysis = analysed.get(match) or kept_analysis(store, record)
            page = replay(site, match, record, analysis=analysis)
            if not (is_full := not room.takes(page)):
                replays.add(match.row)
                yield match_path(match), page

    page = site.render(
        "course/feedback.html",
        "index.html",
        **about,
        ran_out=room.ran_out,
        name=name,
        standings=standings,
        entrant=entrant,
        left_out=store.left_out(),
        rows=[row for b in standings.blocks.values() for row in b.rows if row.bot == name],
        forfeits=forfeits,
        worst=[costly for costly, _ in worst],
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
