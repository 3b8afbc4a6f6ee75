"""A knockout's bracket as it stands: who meets whom in each round, and how each tie went."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from arena.pairing.base import Plan, half_points
from arena.pairing.knockout import EXTRA_ROUNDS, Bracket, Knockout, bracket_order, drawn_bracket
from arena.results.store import Store, StoredMatch

_LAST_ROUNDS = ("final", "semi-final", "quarter-final")


class Side(NamedTuple):
    bot: str
    seed: int
    """From 1."""
    points: float | None
    """None until a match of the tie has been played."""


class Tie(NamedTuple):
    sides: tuple[Side | None, Side | None]
    """None for a bye, or for the winner of a tie that is still open."""
    winner: str | None
    remark: str
    """`bye`, `walkover`, `withdrawn`, `level, so the higher seed wins`, or nothing."""


class Round(NamedTuple):
    name: str
    ties: tuple[Tie, ...]


def round_names(bots: int) -> list[str]:
    """The rounds of a knockout of this many, first to last."""
    rounds = range((bots - 1).bit_length())
    names = [_LAST_ROUNDS[n] if n < len(_LAST_ROUNDS) else f"round of {2 << n}" for n in rounds]
    return names[::-1]


def knockout_rounds(store: Store) -> dict[str, list[str]]:
    """By game whose bracket has been drawn, the name of each stage."""
    tournament = store.tournament
    games = tournament.games if tournament.pairing == Knockout.name else ()
    return {g: round_names(len(draw["seeding"])) for g in games if (draw := store.drawn(g, 0))}


def round_of(match: StoredMatch, knockout: Mapping[str, Sequence[str]]) -> str:
    """Its number or, in a knockout, its name."""
    return knockout[match.game][match.stage] if match.game in knockout else str(match.round)


def stored_bracket(store: Store, game: str) -> Bracket | None:
    """None unless the tournament is a knockout that has been drawn."""
    if store.tournament.pairing != Knockout.name or not (draw := store.drawn(game, 0)):
        return None
    playing = {entrant.name for entrant in store.entrants() if entrant.is_playing}
    return drawn_bracket(store, game, {*draw["seeding"]} - playing)


def bracket_of(store: Store, game: str) -> tuple[Round, ...]:
    bracket = stored_bracket(store, game)
    if bracket is None:
        return ()
    plan, lost_in = bracket.plan, bracket.lost_in()
    line = [plan.bots[n] if n < len(plan.bots) else None for n in bracket_order(len(plan.bots))]
    is_open = [False] * len(line)
    rounds = []
    for stage, name in enumerate(round_names(len(plan.bots))):
        ties, still_open = [], []
        for at in range(0, len(line), 2):
            places, is_waiting = (line[at], line[at + 1]), any(is_open[at : at + 2])
            playing = [bot for bot in places if bot and bot not in plan.withdrawn]
            left = [bot for bot in playing if lost_in.get(bot) != stage]
            winner = left[0] if len(left) == 1 and not is_waiting else None
            tie = _tie(store, plan, stage, places, winner)
            is_empty = not (playing or is_waiting)
            ties.append(tie._replace(remark="withdrawn") if is_empty else tie)
            still_open.append(is_waiting or len(left) == 2)
        rounds.append(Round(name, tuple(ties)))
        line, is_open = [tie.winner for tie in ties], still_open
    return tuple(rounds)


def _tie(
    store: Store, plan: Plan, stage: int, places: tuple[str | None, str | None], winner: str | None
) -> Tie:
    named = tuple(bot for bot in places if bot)
    is_played = len(named) == 2 and not any(bot in plan.withdrawn for bot in named)
    results = [
        result
        for round in range(1, plan.rounds + EXTRA_ROUNDS + 1 if is_played else 0)
        for fixture in plan.fixtures([named], round, stage)
        if (result := half_points([fixture], store)) is not None
    ]
    points = {bot: sum(result[bot] for result in results) / 2 for bot in named if results}
    first, second = (
        Side(bot, plan.bots.index(bot) + 1, points.get(bot)) if bot else None for bot in places
    )
    remark = ""
    if winner and not is_played:
        remark = "bye" if len(named) == 1 and stage == 0 else "walkover"
    elif winner and len(set(points.values())) == 1:
        remark = "level, so the higher seed wins"
    return Tie((first, second), winner, remark)


def plain_round(round: Round) -> dict[str, object]:
    """For JSON."""
    ties = [t._asdict() | {"sides": [s and s._asdict() for s in t.sides]} for t in round.ties]
    return {"name": round.name, "ties": ties}


def bracket_lines(rounds: tuple[Round, ...]) -> list[str]:
    """The bracket as text, a tie to a line."""
    lines = []
    for name, ties in rounds:
        lines.append(name.capitalize() + ("s" if name in _LAST_ROUNDS[1:] else ""))
        lines += [f"  {_in_words(tie)}" for tie in ties]
    return lines


def _in_words(tie: Tie) -> str:
    sides = sorted(filter(None, tie.sides), key=lambda side: side.bot != tie.winner)
    names = [f"{side.bot} ({side.seed})" for side in sides]
    score = "-".join(f"{side.points:g}" for side in sides if side.points is not None)
    if tie.winner is None and tie.remark:
        return f"{' and '.join(names) or 'both'}: {tie.remark}"
    if tie.winner is None:
        meeting = " v ".join([*names, "?", "?"][:2])
        return f"{meeting}, {score} so far" if score else meeting
    if not score:
        return f"{' over '.join(names)}: {tie.remark}"
    return f"{' beat '.join(names)} {score}{f': {tie.remark}' if tie.remark else ''}"
