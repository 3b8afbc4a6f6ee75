"""The page of a finished match."""

from collections import defaultdict
from collections.abc import Sequence

from arena.analysis.mistakes import why_unjudged
from arena.results.show import clocks, controls
from arena.results.store import StoredMatch
from arena.results.store.analyses import Analysis
from arena.web.analysis import better_moves, shown
from arena.web.frames import ReplayFrames
from arena.web.plot import Plot
from arena.web.site import Site, match_path, milliseconds
from referee.clock import SECOND
from referee.moves_only import MovesOnly
from referee.record import InvalidRecord, Note, Record
from referee.registry import has_rules
from referee.replay import drawn_actions, game_of


def replay(
    site: Site,
    match: StoredMatch,
    record: Record,
    playings: Sequence[StoredMatch] = (),
    analysis: Analysis | None = None,
) -> str:
    """`playings` are all those of this match, to link to."""
    path = match_path(match)
    resigned = [forfeit.seat for forfeit in record.forfeits if forfeit.reason == "resigned"]
    written = {note.index: (_heading(match, note), note.text) for note in record.notes}
    try:
        game = (
            game_of(record)
            if has_rules(record.game)
            else MovesOnly(len(record.ranks), record.actions)
        )
        frames = ReplayFrames(game, match.bots, record.actions, resigned=resigned, notes=written)
        show = frames.all_views() | {"times": _times(record), "clocks": _clocks(record)}
    except InvalidRecord as error:
        why = f"Match {match.id} can't be replayed: {error}."
        return site.render("message.html", path, title="No replay", message=why)
    can_analyse = not why_unjudged(record)
    if analysis := analysis if can_analyse else None:
        show["better"] = better_moves(analysis, frames)
    return site.render(
        "replay.html",
        path,
        match=match,
        playings=playings,
        record=record,
        has_rules=has_rules(record.game),
        show=show,
        legend=frames.drawing(()).legend,
        ending=frames.ending(),
        can_analyse=can_analyse,
        analysis=analysis and shown(analysis, record, frames),
        has_notes=bool(record.notes),
        plots=_plots(record.notes, len(record.actions)),
        places=sorted(zip(match.ranks, match.bots, strict=True)),
    )


def replay_status(site: Site, match: StoredMatch, playings: Sequence[StoredMatch]) -> str:
    """The little of a replay's page that can change."""
    return site.render("replay_status.html", match_path(match), match=match, playings=playings)


def _heading(match: StoredMatch, note: Note) -> str:
    return match.bots[note.seat] + ("" if note.value is None else f": {note.value:g}")


def _plots(notes: Sequence[Note], moves: int) -> dict[int, Plot]:
    """By seat, its values by move. Each bot has a scale of its own."""
    values = defaultdict(list)
    for note in notes:
        if note.value is not None:
            values[note.seat].append((note.index + 1, note.value))
    return {seat: Plot(values[seat], moves) for seat in sorted(values)}


def _times(record: Record) -> list[str]:
    """What each action was charged."""
    drawn = drawn_actions(record)
    return ["drawn" if n in drawn else milliseconds(t) for n, t in enumerate(record.times_ms)]


def _clocks(record: Record) -> list[Sequence[float | None]]:
    """At the start and after each action, each timed seat's seconds. Empty with no clocks."""
    by_seat = controls(record)
    if not any(by_seat):
        return []
    left = [control.start / SECOND if control else None for control in by_seat]
    readings: list[Sequence[float | None]] = [tuple(left)]
    for (seat, _), seconds in zip(record.actions, clocks(record), strict=True):
        if seconds is not None:
            left[seat] = round(seconds, 3)
        readings.append(tuple(left))
    return readings
