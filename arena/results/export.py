"""A tournament's matches as JSON Lines: a line for each record, or for each decision of a seat."""

import json
from collections.abc import Iterator

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from arena.model.errors import InputError
from arena.results.store import Store
from referee.game import CHANCE
from referee.record import InvalidRecord, Record
from referee.registry import game_box
from referee.replay import game_of, replay
from referee.wire import for_a_bot


def position_lines(store: Store) -> Iterator[str]:
    """What each seat saw, could play and did play, in every match that counts."""
    for record in map(Record.from_json, store.exported()):
        try:
            for position in _positions(record):
                yield json.dumps(position, separators=(",", ":"))
        except InvalidRecord as error:
            raise InputError(f"match {record.match} can't be replayed: {error}") from None


def _positions(record: Record) -> Iterator[dict[str, object]]:
    game = game_of(record)
    view = game_box(game.id).view(game)
    for decision in replay(record):
        if decision.seats == (CHANCE,):
            continue
        for index, seat in enumerate(decision.seats, decision.index):
            legal = game.legal_actions(decision.before, seat)
            yield {
                "game": record.game,
                "options": record.options,
                "match": record.match,
                "index": index,
                "seat": seat,
                "observation": _as_json(view.observe(decision.before, seat)),
                "legal_actions": None if legal is None else list(legal),
                "action": record.actions[index][1],
                "ranks": record.ranks,
            }


def _as_json(observation: Message) -> object:
    if not isinstance(data := for_a_bot(observation), Message):
        return data
    return MessageToDict(
        data, always_print_fields_with_no_presence=True, preserving_proto_field_name=True
    )
