import json
from random import Random
from xml.etree import ElementTree

import pytest

import arena as api
from arena.authoring.tune.spsa import Spsa
from arena.config.parameters import Range
from arena.contests.status import status_of
from arena.model.events import Stop
from arena.results.store import Store
from arenabot import Bot
from tests.harness import arena, records, stored

NERVE = {"nerve": (0.2, 0, 1)}
SCRIPT = """
from arenabot import Bot, run
class Nervous(Bot):
    def act(self, turn):
        gives_up = len(turn.history) < 2 and turn.random.random() > turn.parameters["nerve"]
        return "forfeit" if gives_up else turn.random_action()
run(Nervous)
"""


class Nervous(Bot):
    def act(self, turn):
        gives_up = len(turn.history) < 2 and turn.random.random() > turn.parameters["nerve"]
        return "forfeit" if gives_up else turn.random_action()


def tune(bot=Nervous, **keys):
    return api.tune("ambush", bot, **{"parameters": NERVE, "matches": 60, "seed": 1} | keys)


def test_it_finds_the_best_of_three_parameters_on_different_scales():
    ranges = [Range("a", 0.1, 0, 1), Range("b", 40, -50, 50), Range("c", 1e-6, 0, 1e-5)]
    best, spsa, random = {"a": 0.7, "b": -20, "c": 6e-6}, Spsa(ranges, 1), Random(1)

    def miss(values):
        return sum(((values[r.name] - best[r.name]) / (r.high - r.low)) ** 2 for r in ranges)

    for pair in range(2000):
        first, second = spsa.players(pair, max(0, pair - 15))
        assert all(r.low <= side[r.name] <= r.high for r in ranges for side in (first, second))
        chance = 1 / (1 + 10 ** (miss(first) - miss(second)))
        spsa.learn(first, second, sum(random.random() < chance for _ in range(2)) - 1)
    assert miss(spsa.best) < miss(spsa.after(0)) / 20


def test_a_gain_is_found_and_tested_on_other_seeds(tmp_path):
    tuning = tune(matches=800, out=tmp_path)
    assert tuning.parameters["nerve"] > 0.6
    assert (tuning.matches, tuning.stronger, tuning.course["nerve"][0]) == (800, True, 0.2)
    assert tuning.duel.seed != tuning.seed
    first = records(tmp_path / "duel")[0]
    assert first["parameters"] == [tuning.parameters, {"nerve": 0.2}]
    assert "nerve" in "".join(ElementTree.parse(tmp_path / "parameters.svg").getroot().itertext())


def test_stopping_extending_and_voiding_give_what_one_run_gives(tmp_path):
    whole, stop = tune(matches=100), Stop()

    def interrupt(event):
        stop.soon = stop.soon or bool(getattr(event, "done", 0))

    stopped = tune(out=tmp_path, stop=stop, on_event=interrupt)
    assert 0 < stopped.matches < 60 and stopped.duel is None and not stopped.stronger
    assert tune(out=tmp_path).reused == stopped.matches
    arena("void --reason test", tmp_path, stored(tmp_path)[40].id)
    longer = tune(out=tmp_path, matches=100)
    assert (longer.parameters, longer.reused) == (whole.parameters, 59)
    assert longer.duel.text == whole.duel.text
    with pytest.raises(api.ArenaError, match="--fresh"):
        tune(out=tmp_path, parameters={"nerve": (0.2, 0, 2)})
    assert tune(out=tmp_path, parameters={"nerve": (0.2, 0, 2)}, fresh=True, seed=2).reused == 0


@pytest.mark.slow
def test_the_command_tunes_a_process_as_it_would_a_class(tmp_path):
    (tmp_path / "Nervous.py").write_text(SCRIPT)
    line = "tune ambush Nervous.py --parameter nerve=0.2:0:1 --matches 60 --seed 1 --out t"
    printed = json.loads(arena(line, "--format=json", "--workers=2", cwd=tmp_path).stdout)
    assert (printed["parameters"], printed["matches"]) == (tune().parameters, 60)
    again = arena(line, cwd=tmp_path)
    assert f"0.2 -> {printed['parameters']['nerve']}" in again.stdout
    assert again.stderr.count("Played 0 matches") == 2


def test_a_bot_that_always_fails_stops_it():
    with pytest.raises(api.ArenaError, match=r"can't be tuned.*KeyError"):
        tune(parameters={"misspelt": (0, 0, 1)}, matches=100_000)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ([], "at least one"),
        (["a=1"], "START:LOW:HIGH"),
        (["a=1:0:inf"], "in numbers"),
        (["a=0:1:2"], "not between"),
        (["a=1:1:1"], "must be below"),
        (["a b=1:0:2"], "not a name"),
        (["a=1:0:2", "a=1:0:3"], "twice"),
        ({"a": None}, "in numbers"),
    ],
)
def test_a_bad_parameter_is_refused(given, cause):
    with pytest.raises(api.ArenaError, match=cause):
        tune(parameters=given)


def test_it_is_finished_even_if_it_ends_in_the_middle_of_the_book(tmp_path):
    (book := tmp_path / "book.txt").write_text("S@a1\nS@b2\nS@c3\n")
    tune(matches=8, book=book, out=tmp_path / "out")
    with Store.open(tmp_path / "out") as store:
        status = status_of(store)
    assert (status.state, status.played, status.missing) == ("finished", 8, 0)
