"""What `arena debug` asks of a bot: which seat, which decisions, and with what on the clock."""

from dataclasses import dataclass
from pathlib import Path

from arena.model.errors import InputError
from arena.model.settings import Limits
from arena.results.record_file import as_results
from arena.results.show import clocks, controls, position
from arena.results.store import ORGANISER, Store
from referee.clock import SECOND, UNTIMED, TimeControl, parse_time_control
from referee.game import CHANCE
from referee.record import InvalidRecord, Record
from referee.replay import replay
from referee.seeds import seat_seed


@dataclass(frozen=True)
class Question:
    record: Record
    seat: int
    seed: int
    only: int | None
    """The place in the record's actions of the one decision to ask for; None for all."""
    control: TimeControl | None
    time_left: list[int]
    """By seat, at the first decision that is asked for."""
    limits: Limits


def question_for(
    folder: Path, match: str, bot: str, seat: int | None, move: int | None, time: str | None
) -> Question:
    with as_results(folder) as results, Store.open(results, ORGANISER) as store:
        found = store.find(match)
        record, seed = store.record(found), store.seed_of(found)
        limits = Limits(**store.tournament.limits or {})  # type: ignore[arg-type]
    try:
        list(replay(record))
        is_as_played = move is not None and time is None
        by_seat = (
            controls(record)
            if is_as_played
            else [parse_time_control(time or "none")] * len(record.ranks)
        )
    except InvalidRecord as error:
        raise InputError(f"match {record.match} can't be replayed: {error}") from None
    except ValueError as error:
        raise InputError(f"--time: {error}") from None
    if seat is None and bot in record.bots:
        seat = record.bots.index(bot)
    elif seat is None and move is not None and 0 <= move < len(record.actions):
        seat = record.actions[move][0]
    only = None if move is None else _decision(record, seat, move)
    if seat is None or not 0 <= seat < len(record.bots):
        seats = ", ".join(f"{number} ({name})" for number, name in enumerate(record.bots))
        lack = f"bot named {bot!r}, so give --seat" if seat is None else f"seat {seat}"
        raise InputError(f"match {record.match} has no {lack}; its seats are {seats}")
    control = by_seat[seat]
    left = [(each or UNTIMED).start for each in by_seat] if control else []
    if control and move is not None and time is None:
        before = position(record, move)["move"]
        for (actor, _), seconds in zip(record.actions[:before], clocks(record), strict=False):
            left[actor] = left[actor] if seconds is None else round(seconds * SECOND)
    return Question(record, seat, seat_seed(seed, record.match, seat), only, control, left, limits)


def _decision(record: Record, seat: int | None, move: int) -> int:
    found = position(record, move)
    if not found["to_act"]:
        raise InputError(f"--move: the match is over after {move} actions")
    if found["to_act"] == (CHANCE,):
        raise InputError(f"--move: after {move} actions chance draws, and no bot decides")
    if seat in found["to_act"]:
        return int(found["move"] + found["to_act"].index(seat))
    own = [index for index, (actor, _) in enumerate(record.actions) if actor == seat]
    nearest = sorted(sorted(own, key=lambda index: abs(index - move))[:2])
    actor = record.actions[move][0]
    raise InputError(
        f"--move: after {move} actions {record.bots[actor]} decides, in seat {actor}; give "
        + " or ".join([*(f"--move {index}" for index in nearest), f"--seat {actor}"])
    )
