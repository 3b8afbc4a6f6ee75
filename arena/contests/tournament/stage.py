"""A later stage: the best of an earlier contest, in the versions that played there."""

from collections.abc import Iterator
from pathlib import Path

from arena.bots.errors import BotFault
from arena.bots.saved import how_saved, saved_entrant
from arena.config.load import Carried
from arena.contests.status import status_of
from arena.model.errors import InputError
from arena.model.settings import Entrant, Limits
from arena.model.text import counted, listed
from arena.results.leaderboard import Block, leaderboard_of
from arena.results.store import ORGANISER, Store, StoredEntrant

_CARRIED_KEYS = ("games", "options", "time", "clock", "opening", "publish_errors", "publish_notes")


def qualified(folder: Path, top: int | None, out: Path | None) -> Carried:
    """The first `top` of the overall standings, seeded by rank, with the terms that they had."""
    if out and out.resolve() == folder.resolve():
        raise InputError(f"--from: {folder} can't hold the new stage too; name another with --out")
    if top is not None and (type(top) is not int or top < 2):
        raise InputError(f"--top: must be a whole number from 2, not {top!r}")
    with Store.open(folder, ORGANISER) as store:
        terms = store.tournament
        passed_over = store.erased() | (house_bots(store) if top else set())
        stored = {e.name: e for e in store.entrants() if not (e.withdrawn or e.name in passed_over)}
        overall = leaderboard_of(store).blocks[-1]
        warnings = list((store.kind.doubts or _unfinished)(store, overall))
    ranked = [row for row in overall.rows if row.matches and row.rank and row.bot in stored]
    if len(ranked) < 2:
        raise InputError(f"--from: {folder} has {counted(len(ranked), 'ranked entrant')}")

    if top and top > len(ranked):
        warnings.append(f"--top {top}: only {len(ranked)} are ranked in {folder}, and all go on")
    elif top and top < len(ranked) and ranked[top].rank == ranked[top - 1].rank:
        tied = [row.bot for row in ranked if row.rank == ranked[top].rank]
        behind = [row.bot for row in ranked[top:] if row.bot in tied]
        warnings.append(f"{listed(tied)} share a rank, and --top {top} leaves out {listed(behind)}")
    return Carried(
        entrants=tuple(_as_it_played(folder, stored[row.bot]) for row in ranked[:top]),
        keys={key: getattr(terms, key) for key in _CARRIED_KEYS},
        limits=Limits(**terms.limits) if terms.limits else None,  # type: ignore[arg-type]
        warnings=tuple(warnings),
    )


def house_bots(store: Store) -> set[str]:
    """The organiser's own bots, where others were handed in or uploaded."""
    known = {one.name: how_saved(store.folder, one.name, one.version) for one in store.entrants()}
    if not (store.kind.takes_uploads or any(how.get("submission") for how in known.values())):
        return set()
    return {name for name, how in known.items() if how and not (how["submission"] or how["remote"])}


def _unfinished(store: Store, overall: Block) -> Iterator[str]:
    if status_of(store).state != "finished":
        yield f"{store.folder} is not finished, so its ranks may yet change"


def _as_it_played(folder: Path, entrant: StoredEntrant) -> Entrant:
    try:
        return saved_entrant(folder, entrant.name, entrant.version)
    except BotFault as fault:
        raise InputError(
            f"--from: {fault}. Put that version back, and run the earlier stage again. "
            "That replays no match"
        ) from None
