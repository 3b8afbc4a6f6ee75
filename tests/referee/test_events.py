"""Prompts are joined from bytes, and must read as if the library had built them."""

from random import Random

import pytest
from google.protobuf.wrappers_pb2 import BytesValue, UInt64Value

from pyramidarena.v1 import referee_pb2 as pb
from referee.clock import MILLISECOND, SECOND, parse_time_control
from referee.match import Match
from referee.net.events import SeatEvents
from referee.registry import game_box, game_ids, load_game
from referee.wire import number_key, sized_key, varint

EDGES = [1, 127, 128, 300, 16_383, 16_384, 2**21 - 1, 2**21]


@pytest.mark.parametrize("number", EDGES)
def test_numbers_and_sizes_are_the_library_s(number):
    assert number_key(1) + varint(number) == UInt64Value(value=number).SerializeToString()
    payload = bytes(number)
    assert sized_key(1, number) + payload == BytesValue(value=payload).SerializeToString()


@pytest.mark.parametrize("time", ["10s+0.1s", "none"])
@pytest.mark.parametrize("game", game_ids())
def test_every_prompt_of_a_match(game, time):
    rules, random = load_game(game), Random(1)
    view, match = game_box(game).view(rules), Match(rules, parse_time_control(time))
    briefings = [SeatEvents("mätch", match, view, seat, 5) for seat in range(rules.seats)]
    told = [0] * rules.seats
    match.begin()
    while not match.over:
        for seat in match.take_unasked():
            prompt_id = random.choice([*EDGES, 2**32 - 1])
            (event,) = pb.PlayResponse.FromString(briefings[seat].prompt(prompt_id)).events
            sent, legal = event.prompt, rules.legal_actions(match.state, seat)
            observation = view.observation_type()
            assert sent.observation.Unpack(observation)
            assert observation == view.observe(match.state, seat)
            assert sent == pb.Prompt(
                match_id="mätch",
                prompt_id=prompt_id,
                observation=sent.observation,
                legal_actions=legal or sent.legal_actions,
                legal_actions_complete=legal is not None,
                history=[{"seat": s, "action": a} for s, a in match.history(seat, told[seat])],
                history_start=told[seat],
                seconds_left=[left / SECOND for left in match.time_left],
                last_charge_seconds=match.last_charge[seat] / SECOND,
            )
            told[seat] = len(match.actions)
            match.start_clock(seat, 0)
            match.answer(seat, random.choice(sent.legal_actions), random.randrange(MILLISECOND))
    assert match.forfeits == []
