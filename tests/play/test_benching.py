"""Which failures bench a bot, and for what."""

from arena.model.settings import Entrant
from arena.play.host.diagnosis import Diagnosis
from arena.play.worker.benching import STRIKES, Bench
from referee.record import Forfeit

BOT = Entrant(name="bot")
HUNG = Diagnosis(Forfeit(0, "timeout", "no answer"), "", started=True, hung=True)
SLOW = HUNG._replace(hung=False)
NO_START = Diagnosis(Forfeit(0, "crash", "exited with status 3"), "", started=False, hung=False)


def judged(bench, failures):
    return [bench.judge(("bot", "", "ambush"), failure) for failure in failures]


def test_failures_in_a_row_bench_it_once_and_for_that_game_alone():
    bench = Bench()
    *before, benched, after = judged(bench, [HUNG] * (STRIKES - 1) + [NO_START] * 2)
    assert (before, after) == ([None] * (STRIKES - 1), None)
    assert benched.why == "it failed to start 3 times in a row: exited with status 3"
    assert bench.excuse(BOT, "ambush") == ("benched", benched.why)
    assert bench.excuse(BOT, "infiltrate") is None


def test_a_bot_that_is_only_slow_breaks_the_row():
    bench = Bench()
    assert not any(judged(bench, [HUNG, HUNG, SLOW, HUNG, HUNG]))
    assert bench.excuse(BOT, "ambush") is None


def test_a_new_version_has_no_strikes():
    bench = Bench()
    judged(bench, [HUNG] * STRIKES)
    assert bench.excuse(Entrant(name="bot", version="new"), "ambush") is None
    assert bench.judge(("bot", "new", "ambush"), HUNG) is None


def test_a_game_that_it_does_not_claim():
    assert Bench().excuse(Entrant(name="bot", games=frozenset()), "ambush")[0] == "absent"
