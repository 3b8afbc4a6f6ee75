"""Each kit's binding of the native rules, beside Python's."""

from random import Random

import pytest

from arenabot.native import GAME_IDS, load_game
from tests.clients import kits
from tests.clients.puppet import end, prompt
from tests.clients.running import local
from tests.harness import arena, records

OTHERS = [language for language in kits.LANGUAGES if language != "python"]
ERRORS = [
    "don't have this game",
    "not written as a position",
    "not written in this game's notation",
    "not legal in this position",
    "not legal in this position",
    "does not owe the decision",
    "the game is over",
    "out of range",
]


class Seed(int):
    """Stands for a generator, so that the library is given this very seed."""

    def getrandbits(self, _):
        return self


def texts(rules):
    """Some positions of a random match as seat 1 sees them, with its first and its last."""
    random, state, seen = Random(1), rules.start(), []
    while seats := rules.to_act(state):
        seen.append(rules.text(state, 1))
        state = rules.advance(state, *[rules.random_action(state, seat, random) for seat in seats])
    return [*seen[:: len(seen) // 8 + 1], seen[-1]]


def description(rules, text):
    """What a probe answers to `describe`."""
    root = rules.read(text, 7)
    seats = rules.to_act(root)
    actions = [rules.random_action(root, seat, Seed(8 + n)) for n, seat in enumerate(seats)]
    after = rules.advance(root, *actions)
    outcome, facts = rules.playouts(after, 8, 10), rules.facts(after)
    ranks, scores = rules.ranks(after), rules.scores(after)
    parts = [text, actions[0], 1, rules.redraw(after, 1, 11), rules.hash(after), rules.seats]
    parts += [int(bool(ranks)), ranks[1] if ranks else 0, scores[1] if scores else 0]
    parts += [outcome.actions, int(32 * outcome.points[1]), int(8 * (outcome.scores or [0, 0])[1])]
    parts += [facts.turns, facts.limit, facts.in_hand[1][2], facts.goal_row[0]]
    for piece in rules.pieces(after):
        marks = (piece.kind == "pyramid", piece.colour == "G", piece.is_top)
        digits = "".join(f"{each:d}" for each in (piece.seat, piece.size, piece.height, *marks))
        parts.append(rules.square(piece.column, piece.row) + digits)
    if len(seats) == 1:
        parts += [len(rules.legal_actions(root, seats[0])), rules.perft(root, 1)]
    return ";".join(map(str, parts))


@pytest.mark.parametrize("language", OTHERS)
def test_a_kit_reads_every_game_as_python_does(probe, language):
    with local(probe(language)) as (stream, _):
        for rules in map(load_game, GAME_IDS):
            assert stream.begin(game=rules.id).wants_position_text
            for text in texts(rules):
                reply = stream.ask(prompt("describe", position_text=text))
                assert reply.error + reply.action == description(rules, text)
            stream.say(end())
        stream.begin(game="unheard-of")
        assert stream.ask(prompt("describe")).action == "not built in"


@pytest.mark.parametrize("language", OTHERS)
def test_bad_text_or_a_bad_action_is_an_error_that_says_why(probe, language):
    only_javascript = ["S@c3 is not a whole number", "nothing to undo"]
    expected = ERRORS + only_javascript * (language == "javascript")
    with local(probe(language)) as (stream, _):
        stream.begin()
        errors = stream.ask(prompt("misuse")).action.split(";")[:-1]
    for error, cause in zip(errors, expected, strict=True):
        assert cause in error
        assert len(error) < 200


@pytest.mark.parametrize("language", OTHERS)
def test_a_bot_that_does_not_use_them_is_not_sent_the_text(starter, language):
    with local(starter(language)) as (stream, _):
        assert not stream.begin().wants_position_text


@pytest.mark.parametrize("language", OTHERS)
def test_a_starter_that_searches_beats_greedy(searcher, language, tmp_path):
    games = ("--game=ambush", "--game=infiltrate", "--game=capture-the-flag")
    line = "run --rounds 1 --seed 1 --time none --bot greedy"
    arena(line, f"--bot={searcher(language)}", *games, cwd=tmp_path)
    played = records(tmp_path / "results")
    assert not any(record["forfeits"] for record in played)
    wins = [record["ranks"][record["bots"].index("greedy")] == 2 for record in played]
    assert (len(wins), sum(wins) >= 5) == (6, True)
