"""What holds for every built-in game, whatever its options."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.conformance import check_game
from referee.game import FORFEIT, IllegalAction
from referee.record import InvalidRecord, Record
from referee.registry import game_box, load_game
from referee.replay import replay
from tests.referee.games.test_vectors import FILES

every_game = pytest.mark.parametrize("game_id", [file.stem for file in FILES])
seeds = st.integers(0, 2**32)


def examples(count):
    return settings(max_examples=count, derandomize=True, deadline=None, database=None)


def options_of(game_id):
    """Any of the game's options, with limits low enough to be reached."""

    def values(option):
        if isinstance(option.default, bool):
            return st.booleans()
        return st.sampled_from(option.choices) if option.choices else st.integers(1, 12)

    offered = game_box(game_id).rules.offered_options
    return st.fixed_dictionaries({option.name: values(option) for option in offered})


def random_match(game, seed):
    """The record of a match, and each state in which a decision was owed."""
    random = Random(seed)
    state, states, actions = game.start(), [], []
    while seats := game.to_act(state):
        answers = [game.random_action(state, seat, random) for seat in seats]
        actions += zip(seats, answers, strict=True)
        states.append(state)
        state = game.play(state, *answers)
    record = Record(
        game=game.id,
        options=game.options,
        actions=tuple(actions),
        ranks=game.ranks(state),
        scores=game.scores(state),
    )
    return record, states


@every_game
def test_it_conforms_with_its_defaults(game_id):
    check_game(game_box(game_id), matches=4)


@every_game
@examples(4)
@given(st.data(), seeds)
def test_it_conforms_with_any_options(game_id, data, seed):
    check_game(game_box(game_id), data.draw(options_of(game_id)), matches=4, seed=seed)


@every_game
@examples(8)
@given(st.data(), seeds)
def test_a_record_replays_to_its_result_and_no_other(game_id, data, seed):
    record, states = random_match(load_game(game_id, data.draw(options_of(game_id))), seed)
    assert [decision.before for decision in replay(Record.from_json(record.to_json()))] == states
    spoilt = {
        "early end": replace(record, actions=record.actions[:-1]),
        "late end": replace(record, actions=(*record.actions, (0, FORFEIT))),
        "wrong ranks": replace(record, ranks=(record.ranks[0] + 1, *record.ranks[1:])),
        "wrong scores": replace(record, scores=(99, 99)),
    }
    for why, other in spoilt.items():
        with pytest.raises(InvalidRecord, match=why):
            list(replay(other))


@every_game
@examples(10)
@given(
    st.data(), seeds, st.lists(st.text() | st.text("SMLRYGBabcdefxnsw0123456@:-=/."), max_size=8)
)
def test_any_text_is_listed_or_refused(game_id, data, seed, texts):
    game = load_game(game_id, data.draw(options_of(game_id)))
    record, states = random_match(game, seed)
    state = data.draw(st.sampled_from(states))
    seat = game.to_act(state)[0]
    legal = game.legal_actions(state, seat)
    for text in [*texts, *(action for _, action in record.actions), *(legal or ())]:
        try:
            game.check(state, seat, text)
        except IllegalAction:
            assert text not in (legal or ())
        else:
            assert legal is None or text in legal
