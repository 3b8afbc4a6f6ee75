"""`arenabot.native` as a bot's author uses it, rightly and wrongly."""

import pickle

import pytest

import arena
from arenabot import Bot
from arenabot.native import GAME_IDS, BadPosition, State, load_game
from referee.game import IllegalAction, MalformedAction
from referee.options import OptionError
from referee.registry import UnknownGame, game_ids

EMPTY = "....../....../....../....../....../......"
AMBUSH = load_game("ambush")


def test_every_built_in_game_is_there():
    assert sorted(GAME_IDS) == game_ids()


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_turn_gives_the_position_that_its_seat_sees(game_id):
    seen = []

    class Witness(Bot):
        def act(self, turn):
            rules = load_game(turn.game, turn.rules.options)
            state = rules.imagine(turn)
            legal = rules.legal_actions(state, turn.seat)
            seen.append(rules.text(state, turn.seat) == turn.position_text)
            seen.append(legal is None or legal == list(turn.legal_actions))
            return turn.random_action()

    record = arena.play_match(game_id, [Witness] * load_game(game_id).seats, seed=1, time="none")
    assert not record.forfeits
    assert len(seen) == 2 * len(record.actions)
    assert all(seen)


def test_a_state_is_a_value():
    one = AMBUSH.play(AMBUSH.play(AMBUSH.play(AMBUSH.start(), "S@a1"), "S@f6"), "S@b1")
    other = AMBUSH.play(AMBUSH.play(AMBUSH.play(AMBUSH.start(), "S@b1"), "S@f6"), "S@a1")
    assert {one, other, pickle.loads(pickle.dumps(one)), State(str(one) + "\r\n")} == {one}
    assert pickle.loads(pickle.dumps(AMBUSH)).hash(one) == AMBUSH.hash(other)
    children = AMBUSH.children(one)
    assert children == [(a, AMBUSH.play(one, a)) for a in AMBUSH.legal_actions(one, 1)]
    assert len({AMBUSH.hash(child) for _, child in children}) == len({s for _, s in children})


def described(text, field):
    rules = load_game(text.split()[0])
    pieces = rules.pieces(rules.read(text))
    return [(rules.square(p.column, p.row), p.size) for p in pieces if getattr(p, field)]


def test_the_board_of_ambush():
    text = "ambush 0 ....../....../....../....../.s..../(SM)..... 401/320 0-0 4 se -"
    assert described(text, "size") == [("a1", 1), ("a1", 2), ("b2", 1)]
    assert described(text, "is_visible") == described(text, "is_top") == [("a1", 2), ("b2", 1)]
    facts = AMBUSH.facts(AMBUSH.read(text))
    assert facts[:5] == (4, 30, "move", "se", ((4, 0, 1), (3, 2, 0)))


def test_the_board_of_infiltrate():
    text = "infiltrate 0 .....m/....../..(sL).../....../....../S..... 000/000 9 c4"
    assert described(text, "is_top") == [("a1", 1), ("c4", 3), ("f6", 2)]
    assert described(text, "is_resting") == described(text, "height") == [("c4", 3)]
    assert described(text, "seat") == [("c4", 1), ("f6", 2)]
    assert load_game("infiltrate").facts(State(text)).goal_row == (5, 0)


def test_the_board_of_capture_the_flag():
    rules = load_game("capture-the-flag-3p")
    state = rules.play(rules.start(), "forfeit")
    pieces = rules.pieces(state)
    homes = [(p.seat, p.column, p.row, rules.square(p.column, p.row)) for p in pieces[:2]]
    assert homes == [(1, 5, -5, "a6"), (2, 0, 5, "k6")]
    assert [p.kind for p in pieces] == 2 * ["home"] + 30 * ["pyramid"] + 15 * ["removed"]
    assert rules.facts(state).out == (1, 0, 0)


def test_the_board_of_martian_stratego():
    text = "martian-stratego-scrambled 1 a1RY,c1YR,e1GG,d4BB! e5G,d8YY!,f8GR,h8BB r/- 0 0 e5"
    assert described(text, "is_visible") == [("d4", 1), ("d8", 1)]
    assert described(text, "is_pending") == [("e5", 2)]
    rules = load_game("martian-stratego-scrambled")
    first = [(p.kind, p.size, p.colour) for p in rules.pieces(State(text))[:3]]
    assert first == [("mountain", 0, None), ("pyramid", 2, "Y"), ("pyramid", 1, "R")]
    assert rules.facts(State(text)).captured == ("R", "")


def test_the_board_of_pyramid_ball():
    text = "pyramid-ball-advanced 01 program f3,d4,b3 f6,d5,b6 m 1 2-0 3 0 0 -/b -/db 0-1"
    assert described(text, "has_ball") == [("d5", 2)]
    facts = load_game("pyramid-ball-advanced").facts(State(text))
    assert facts[6:11] == ((7, 0), (True, False), ((), ("blitz",)), ((), ("dash", "blitz")), (0, 1))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "don't have this game"),
        ("chess 0", "don't have this game"),
        (f"ambush,toss=true 0 {EMPTY} 500/500 0-0 0 - -", "no such option"),
        (f"infiltrate,turn_limit=0 01 {EMPTY} 000/000 0 -", "no such option"),
        (f"ambush 0 {EMPTY} 500/500 0-0 0 -", "not written as a position"),
        (f"ambush 0 {EMPTY} 500/500 0-0 0 - - -", "not written as a position"),
        (f"ambush 0 {EMPTY} 500/500 0-0 0 - -\0 é", "not written as a position"),
        ("ambush 0 " + "(" * 100_000, "not written as a position"),
        (f"ambush 1 {EMPTY} 500/500 0-0 0 - -", "no match"),
        (f"ambush 0 {EMPTY} 555/500 0-0 0 - -", "no match"),
        ("martian-stratego 0 a1RR,c1RR,e1GG,g1BB b8??,d8??,f8??,h8?? -/- 0 0 -", "no match"),
    ],
    ids=range(11),
)
def test_a_bad_position_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadPosition, match=cause):
        State(text)


@pytest.mark.parametrize("action", ["", "S@c3 ", "S@g1", "S@c3\0", "S:sw91", "foul", "é" * 999])
def test_a_misspelt_action_is_malformed(action):
    with pytest.raises(MalformedAction, match="notation"):
        AMBUSH.advance(AMBUSH.start(), action)


def test_other_mistakes_raise_too():
    start, ball = AMBUSH.start(), load_game("pyramid-ball")
    over = AMBUSH.play(start, "forfeit")
    for call, kind, words in [
        (lambda: AMBUSH.advance(start, "L@c3"), IllegalAction, "'L@c3': .* not legal"),
        (lambda: AMBUSH.advance(start, "S@c3", "S@c4"), IllegalAction, "takes one action"),
        (lambda: AMBUSH.advance(over, "S@c3"), IllegalAction, "game is over"),
        (lambda: AMBUSH.legal_actions(start, 1), IllegalAction, "does not owe"),
        (lambda: AMBUSH.legal_actions(start, 2**32), ValueError, "out of range"),
        (lambda: AMBUSH.playouts(start, 0), ValueError, "out of range"),
        (lambda: AMBUSH.perft(start, 99), ValueError, "out of range"),
        (lambda: AMBUSH.text(start, -1), ValueError, "out of range"),
        (lambda: AMBUSH.square(6, 0), ValueError, "out of range"),
        (lambda: AMBUSH.to_act(bytes(start)), TypeError, "their own states"),
        (lambda: AMBUSH.pieces(ball.start()), ValueError, "position of pyramid-ball"),
        (lambda: ball.perft(ball.start(), 1), ValueError, "too many actions"),
        (lambda: ball.children(ball.start()), IllegalAction, "takes two actions"),
        (lambda: ball.play(ball.start(), "foul", "foul"), IllegalAction, "not legal"),
        (lambda: load_game("ambsh"), UnknownGame, "did you mean 'ambush'"),
        (lambda: load_game("infiltrate", {"turn_limit": 0}), OptionError, "whole number"),
    ]:
        with pytest.raises(kind, match=words):
            call()
