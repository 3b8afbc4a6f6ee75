"""A match's analysis, as its replay shows it."""

import threading
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request

from arena.analysis.mistakes import LEVEL, deciding, mistakes
from arena.results.store import Store, StoredMatch
from arena.results.store.analyses import Analysis, Judged, kept_analysis
from arena.web.frames import Json, ReplayFrames
from arena.web.plot import Plot
from referee.record import Record

_one_at_a_time = threading.Lock()


class Mistake(NamedTuple):
    decision: Judged
    before: int
    """The number of actions before its step, which several seats may share."""
    has_decided: bool


class Shown(NamedTuple):
    level: int
    plots: dict[int, Plot]
    """By seat, its expected score after each of its moves."""
    mistakes: list[Mistake]


def shown(analysis: Analysis, record: Record, frames: ReplayFrames) -> Shown:
    decisions, plots = analysis.decisions, {}
    for seat in sorted({one.seat for one in decisions}):
        points = [(one.index + 1, one.left) for one in decisions if one.seat == seat]
        plots[seat] = Plot(points, len(record.actions), (0, 1), has_outliers=False)
    decisive = deciding(decisions, record.ranks)
    found = [
        Mistake(one, frames.step_of(one.index).index, one in decisive)
        for one in mistakes(decisions)
    ]
    return Shown(analysis.level, plots, found)


def better_moves(analysis: Analysis, frames: ReplayFrames) -> Json:
    """By the number of each mistaken move, a frame with the better one."""
    return {
        str(one.index + 1): frames.instead(one.index, one.best)
        for one in mistakes(analysis.decisions)
    }


def analysis_for(request: Request, store: Store, match: StoredMatch) -> Analysis | None:
    """The one that is kept. If there is none, it is made only when the visitor asks."""
    kept = kept_analysis(store, store.record(match))
    if kept or "analyse" not in request.query_params:
        return kept
    from arena.analysis.work import Analyst, Unjudged

    if not _one_at_a_time.acquire(blocking=False):
        raise HTTPException(429, "The server is analysing a match. Try again in a moment.")
    try:
        with Analyst(store, LEVEL, lambda event: None, workers=1) as analyst:
            return analyst.one(match)
    except Unjudged:
        return None  # its page says why
    finally:
        _one_at_a_time.release()
