"""What the core does differently for a ladder's folder."""

from collections.abc import Iterable, Iterator

from arena.ladder.disk import NO_ROOM, has_room
from arena.ladder.rules import LADDER, PROVISIONAL
from arena.ladder.store.erasure import erase
from arena.ladder.store.ratings import RatingTable
from arena.ladder.store.uploads import KEPT_REPORTS, Upload, UploadTable
from arena.model.errors import InputError
from arena.model.kind import Kind
from arena.model.text import listed
from arena.rating import Method
from arena.results.leaderboard import Block, Leaderboard
from arena.results.store import Store
from arena.results.store.folder import is_locked


def _leaderboard(store: Store, rating: Method | None, anchor: str | None) -> Leaderboard:
    # These load numpy and scipy, which nothing needs until now.
    from arena.ladder.fit import rate_ladder
    from arena.ladder.standings import ladder_leaderboard

    if rating == "online":
        raise InputError(f"{store.folder} holds a ladder, which has batch ratings only")
    return ladder_leaderboard(rate_ladder(store), anchor)


def _seat_totals(store: Store) -> Iterable[object]:
    return RatingTable(store).seat_totals()


def _doubts(store: Store, overall: Block) -> Iterator[str]:
    if new := [bot for bot, mark in overall.marks.items() if mark == PROVISIONAL]:
        yield f"still provisional in {store.folder}, with few matches or none: {listed(new)}"
    if waiting := sorted({upload.name for upload in UploadTable(store).waiting()}):
        yield f"left out, as they have no verdict yet: the latest uploads of {listed(waiting)}"


def _remarks(store: Store) -> Iterator[str]:
    if is_locked(store.folder) and not has_room(store.folder):
        yield f"{NO_ROOM} Play and checks are paused until there is room, and nothing is lost."


def _reports(store: Store, name: str) -> list[tuple[Upload, str]]:
    table = UploadTable(store)
    return [(upload, table.report(upload)) for upload in table.of(name, KEPT_REPORTS)]


KIND = Kind(
    name=LADDER,
    command=LADDER,
    commands=(LADDER, "void", "withdraw", "restore", "freeze", "erase"),
    is_endless=True,
    takes_uploads=True,
    leaderboard=_leaderboard,
    doubts=_doubts,
    remarks=_remarks,
    seat_totals=_seat_totals,
    feedback=_reports,
    erase=erase,
)
