"""`arena void --bot`."""

import pytest
from click.testing import CliRunner

from arena.cli import main
from tests.harness import stored
from tests.web.stage import BOTS, played, writing


@pytest.fixture
def void(tmp_path):
    """Seat 0 resigns each match. Returns the command's result, and the rounds that are void."""
    seatings = [BOTS[:2], BOTS[1::-1], BOTS[1:]]
    with writing(tmp_path, ["ambush"]) as store:
        store.add([played("ambush", bots, n, most=0) for n, bots in enumerate(seatings, 1)])

    def void(*words):
        done = CliRunner().invoke(main, ["void", str(tmp_path), "--reason", "a fault", *words])
        return done, [match.round for match in stored(tmp_path) if match.set_aside]

    return void


def test_first_its_own_forfeits_and_then_the_rest(void):
    assert void("--bot", "alice", "--forfeits")[1] == [1]
    assert "alice has no forfeit to void" in void("--bot", "alice", "--forfeits")[0].output
    assert void("--bot", "alice")[1] == [1, 2]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "either MATCH ids or --bot"),
        (["3f2a", "--bot", "alice"], "either MATCH ids or --bot"),
        (["3f2a", "--forfeits"], "--forfeits needs --bot"),
        (["--bot", "alise"], "has no entrant 'alise'"),
    ],
)
def test_a_mistake_voids_nothing(void, words, message):
    done, rounds = void(*words)
    assert (done.exit_code, rounds) == (2, [])
    assert message in done.output
