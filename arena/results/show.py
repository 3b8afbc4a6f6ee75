"""Stored matches as plain text, and their verdicts in words."""

import json
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from arena.model.columns import table_lines
from arena.model.errors import InputError
from arena.model.text import counted, utc
from arena.results.leaderboard.bracket import knockout_rounds, round_of
from arena.results.store import Store, StoredMatch
from referee.clock import MILLISECOND, TimeControl, parse_time_control
from referee.game import CHANCE
from referee.options import suggest
from referee.record import InvalidRecord, Note, Record
from referee.registry import game_box, has_rules
from referee.replay import decisions, drawn_actions, game_of, replay


def verdict(bots: Sequence[str], ranks: Sequence[int]) -> str:
    """`alice won`, `draw`, or `alice and bob drew`."""
    first = [bot for bot, rank in zip(bots, ranks, strict=True) if rank == 1]
    if len(first) == 1:
        return f"{first[0]} won"
    return "draw" if len(first) == len(bots) else f"{' and '.join(first)} drew"


def matching(
    store: Store, game: str | None, bot: str | None, forfeits: bool = False, lost: bool = False
) -> Iterable[StoredMatch]:
    """The stored matches that pass these filters, in schedule order."""
    games = store.tournament.games
    if game is not None and game not in games:
        raise InputError(f"{store.folder} has no game {game!r}; {suggest(game, games)}")
    bot = None if bot is None else store.entrant(bot).name
    matches = (m for m in store.matches(game=game, bot=bot) if not forfeits or any(m.reasons))
    return (m for m in matches if not (bot and lost) or m.ranks[m.bots.index(bot)] > 1)


def described(store: Store, match: StoredMatch, *, whole: bool) -> dict[str, object]:
    """For JSON. The `whole` has the exported record's keys too, and what failed bots printed."""
    listed = {"match": match.id} | {
        k: v for k, v in match._asdict().items() if k not in ("id", "row", "fingerprint")
    }
    listed |= {"playing": match.playing, "played_at": utc(match.played_at)}
    if whole:
        listed |= json.loads(store.record(match).to_json()) | {"output": store.output(match)}
    return listed


def match_list(store: Store, matches: Iterable[StoredMatch]) -> Iterator[str]:
    width = max(map(len, store.tournament.games))
    longest = next(store.matches(set_aside=True, order="latest", limit=1), None)
    ids, knockout = len(longest.name) if longest else 16, knockout_rounds(store)
    rounds = max([len("round"), *(len(name) for names in knockout.values() for name in names)])
    heads = ("match", "game", "round", "bots by seat: result")
    rows = (
        (m.name, m.game, round_of(m, knockout), f"{' v '.join(m.bots)}: {_summary(store, m)}")
        for m in matches
    )
    return table_lines(chain([heads], rows), text=(0, 1, 3), widths=(ids, width, rounds, 0))


def _summary(store: Store, match: StoredMatch) -> str:
    result = verdict(match.bots, match.ranks)
    unrated = (
        f"{result} (an unrated challenge)" if match.is_challenge else "unrated, no seat could play"
    )
    parts = [result if match.rated else unrated]
    reasons = zip(match.bots, match.reasons, strict=True)
    parts += [f"{bot} forfeited ({reason})" for bot, reason in reasons if reason]
    if why := store.why_set_aside(match):
        parts.append(f"SET ASIDE ({' '.join(why.split())})")
    return "; ".join(parts)


def transcript(store: Store, match: StoredMatch, *, compact: bool = False) -> Iterator[str]:
    """One match, move by move. If `compact`, with no boards, times or notes."""
    record = store.record(match)
    options = "".join(f", {name} = {json.dumps(value)}" for name, value in record.options.items())
    options = " of processor time" * (record.clock == "cpu") + options
    when = round_of(match, knockout_rounds(store))
    when = f"round {when}" if when.isdigit() else when
    yield f"Match {match.id}: {match.game}, {when}, time {record.time}{options}"
    yield f"  played at {utc(match.played_at)}"
    for seat, (bot, version) in enumerate(zip(match.bots, match.versions, strict=True)):
        about = [bot, *([f"version {version}"] if version else []), *own_terms(record, seat)]
        yield f"  seat {seat}: {', '.join(about)}"
    try:
        yield from _compact_moves(record) if compact else _moves(record)
    except InvalidRecord as error:
        raise InputError(f"match {match.id} can't be replayed: {error}") from None
    scores = f", {'-'.join(map(str, record.scores))}" if record.scores and match.rated else ""
    yield f"\nResult: {verdict(match.bots, match.ranks) if match.rated else 'unrated'}{scores}"
    output = store.output(match)
    for forfeit in record.forfeits:
        bot = match.bots[forfeit.seat]
        yield f"{bot} forfeited ({forfeit.reason}): {forfeit.detail}"
        if forfeit.timing:
            yield f"Its time: {forfeit.timing}."
        if text := output.get(forfeit.seat):
            yield f"The end of {bot}'s output:"
            yield textwrap.indent(text.rstrip(), "  | ", lambda line: True)
    for playing in store.playings(match.id):
        is_this, why = playing.row == match.row, store.why_set_aside(playing)
        which = "This match" if is_this else f"Its playing {playing.name}"
        if why or not is_this:
            standing = f"is set aside: {why}" if why else "counts"
            yield f"{which} ({verdict(playing.bots, playing.ranks)}) {standing}"


def position(record: Record, move: int) -> dict[str, Any]:
    """The position after `move` actions. In the middle of a secret decision, that before it."""
    if not 0 <= move <= len(record.actions):
        raise InputError(
            f"--move: match {record.match} has moves 0 to {len(record.actions)}, not {move}"
        )
    try:
        game = game_of(record)
        played = list(decisions(game, record.actions[:move]))
    except InvalidRecord as error:
        raise InputError(f"match {record.match} can't be replayed: {error}") from None
    state = played[-1].after if played else game.start()
    actions = [action for decision in played for action in decision.actions]
    return {
        "match": record.match,
        "move": len(actions),
        "actions": actions,
        "diagram": game_box(record.game).view(game).diagram(state).rstrip(),
        "to_act": game.to_act(state),
    }


def position_lines(record: Record, move: int) -> Iterator[str]:
    found, notes = position(record, move), {note.index: note for note in record.notes}
    yield f"Match {record.match}: {record.game}, after {counted(found['move'], 'action')}:"
    yield f"{' '.join(found['actions'])}\n\n{found['diagram']}\n"
    for index, _ in enumerate(found["to_act"], found["move"]):
        yield f"Next: {_move(record, index)}"
        yield from note_lines(notes[index]) if index in notes else ()
    if not found["to_act"]:
        yield f"Result: {verdict(record.bots, record.ranks)}"


def own_terms(record: Record, seat: int) -> list[str]:
    """The seat's own clock and its parameters, if it had any."""
    time = [f"time {record.time_of(seat)}"] if record.time_of(seat) != record.time else []
    parameters = record.parameters[seat] if record.parameters else {}
    return time + [f"{name} = {value:.12g}" for name, value in parameters.items()]


def controls(record: Record) -> list[TimeControl | None]:
    return [parse_time_control(record.time_of(seat)) for seat in range(len(record.ranks))]


def clocks(record: Record) -> list[float | None]:
    """For each action, the seconds that its seat then had left; None if drawn, or with no clock."""
    by_seat = controls(record)
    if not any(by_seat) or not record.times_ms:
        return [None] * len(record.actions)
    left = [control.start if control else 0 for control in by_seat]
    drawn = drawn_actions(record)
    after: list[float | None] = [None] * len(record.actions)
    for index, (seat, _) in enumerate(record.actions):
        if index not in drawn and (control := by_seat[seat]):
            left[seat] = control.after(left[seat], round(record.times_ms[index] * MILLISECOND))
            after[index] = left[seat] / MILLISECOND / 1000
    return after


def _moves(record: Record) -> Iterator[str]:
    drawn, left = drawn_actions(record), clocks(record)
    notes = {note.index: note for note in record.notes}
    unchosen = "from the book" if record.book else "drawn at random"

    def lines(index: int) -> Iterator[str]:
        time = unchosen if index in drawn else f"{record.times_ms[index]:.3f} ms"
        if left[index] is not None:
            time += f", {left[index]:.3f} s left"
        yield _move(record, index) + ("" if record.actions[index][0] == CHANCE else f"  [{time}]")
        if index in notes:
            yield from note_lines(notes[index])

    if not has_rules(record.game):
        yield "\nTo see the boards, install the game, or name its file with --game.\n"
        for index in range(len(record.actions)):
            yield from lines(index)
        return
    game = game_of(record)
    view = game_box(record.game).view(game)
    yield f"\n{view.diagram(game.start()).rstrip()}"
    for decision in replay(record):
        yield ""
        for index in range(decision.index, decision.index + len(decision.seats)):
            yield from lines(index)
        yield view.diagram(decision.after).rstrip()


def _compact_moves(record: Record) -> Iterator[str]:
    """A line ends where a seat acts again, so that a line is usually one round."""
    rounds: list[dict[int, str]] = []
    for number, (seat, action) in enumerate(record.actions, 1):
        if not rounds or seat in rounds[-1]:
            rounds.append({})
        rounds[-1][seat] = f"{number}. {'chance' if seat == CHANCE else record.bots[seat]} {action}"
    yield ""
    yield from ("   ".join(moves.values()) for moves in rounds)


def _move(record: Record, index: int) -> str:
    seat, action = record.actions[index]
    who = "chance" if seat == CHANCE else f"{record.bots[seat]} (seat {seat})"
    return f"{index + 1}. {who}: {action}"


def note_lines(note: Note) -> Iterator[str]:
    """Each line is marked, so that a bot's words can't pass for the arena's."""
    if note.value is not None:
        yield f"   value {note.value:.7g}"
    yield from (f"   note: {line}" for line in note.text.splitlines())
