"""The fit and the matchmaker, on bots whose skills are known."""

from collections import Counter
from random import Random

import pytest

from arena.ladder.matchmaking import MOST_MATCHES
from arena.ladder.rules import PROVISIONAL_MATCHES
from arena.rating import estimate
from arena.results.store import StoreWriter
from support.ladder.simulation import Simulation

FIELD = {"a": 34, "b": 31, "c": 28, "d": 25, "e": 22, "f": 19}


@pytest.fixture
def ladder(tmp_path):
    with StoreWriter.rehearsal(tmp_path, empty=True) as store:
        yield Simulation(store, Random(1))


@pytest.fixture
def settled(ladder):
    ladder.upload(FIELD)
    ladder.play_until_rest(meetings=30)
    return ladder


def test_it_finds_the_order_and_then_rests(settled):
    rows = settled.rows()
    assert [(row.bot, row.rank_best, row.rank_worst) for row in rows.values()] == [
        (bot, rank, rank) for rank, bot in enumerate(FIELD, 1)
    ]
    assert not settled.block().marks
    assert settled.block().crosstable["a"]["b"].matches > 10  # the best bots meet


def test_neighbours_meet_even_if_a_third_bot_has_told_them_apart(ladder):
    ladder.upload({"a": 45, "b": 25, "c": 5})
    ladder.meet("a", "b", times=15)
    ladder.meet("b", "c", times=15)
    assert [meeting.bots for meeting in ladder.play(5)] == [("a", "c")]
    assert not ladder.play()


def test_it_rests_on_equal_bots_and_on_bots_that_only_repeat_themselves(ladder):
    ladder.upload({"a": 25, "b": 25, "c": 25, "d": 25})
    ladder.play_until_rest(meetings=100)
    assert MOST_MATCHES <= max(row.matches for row in ladder.rows().values()) < 2 * MOST_MATCHES

    ladder.predictable = True
    ladder.upload({"a": 24, "b": 25, "c": 26, "d": 27})
    ladder.play_until_rest()
    assert max(row.matches for row in ladder.rows().values()) < 100
    assert all(len(met) == 3 for met in ladder.block().crosstable.values())


def test_a_new_version_plays_at_once_and_is_provisional_until_it_has_enough_matches(settled):
    settled.upload({"f": 40})
    assert settled.rows()["f"].matches == 0
    for played in range(2, PROVISIONAL_MATCHES + 1, 2):
        assert settled.block().marks == {"f": "provisional"}
        while "f" not in settled.play()[0].bots:
            assert played > 2
        assert settled.rows()["f"].matches == played
    assert (settled.rows()["f"].rank, settled.block().marks) == (1, {})


def test_uploading_often_starves_nobody(ladder):
    ladder.upload({"a": 25, "b": 25.1, "c": 25.2, "d": 24.9})
    for pair in ("ab", "cd", "ac", "bd"):
        ladder.meet(*pair, times=10)
    ladder.upload({"patient": 30})
    chosen = Counter()
    for _ in range(15):
        ladder.upload({"hasty": 10})
        (meeting,) = ladder.play()
        chosen.update({"patient", "hasty"} & set(meeting.bots) or ["neither"])
    assert min(chosen["patient"], chosen["hasty"], chosen["neither"]) >= 5


def test_going_back_brings_back_a_versions_matches(settled):
    before, version = settled.rows()["c"], settled.versions["c"]
    settled.upload({"c": 5})
    settled.meet("c", "f", times=5)
    settled.upload({"c": FIELD["c"]}, version)
    after = settled.rows()["c"]
    assert (after.rank, after.matches, after.wins) == (before.rank, before.matches, before.wins)


def test_an_idle_bot_keeps_its_rating_while_its_rivals_are_replaced(settled):
    before = settled.rows()["a"]
    settled.upload({bot: skill + 20 for bot, skill in FIELD.items() if bot != "a"})
    after = settled.rows()["a"]
    assert after.matches == before.matches and after.mu == pytest.approx(before.mu, abs=0.5)


def test_the_fit_does_not_grow_with_replaced_versions(settled, monkeypatch):
    for _ in range(40):
        settled.upload({"f": 19})
        settled.meet("e", "f", times=2)
    sizes, fit_batch = [], estimate.fit_batch

    def spy(counts, prior, on_step):
        sizes.append(len(prior.bots))
        return fit_batch(counts, prior=prior)

    monkeypatch.setattr(estimate, "fit_batch", spy)
    assert settled.rows()["e"].mu == pytest.approx(settled.rows()["d"].mu - 3, abs=2)
    assert max(sizes) < 20


def test_a_bot_that_starts_to_fail_is_benched_and_ranks_last_until_a_forfeit_is_void(settled):
    settled.crashing.add("a")
    settled.meet("a", "f", times=2)
    assert not settled.block().marks
    settled.meet("a", "f")
    assert (settled.rows()["a"].rank, settled.block().marks) == (6, {"a": "benched"})
    assert all("a" not in meeting.bots for meeting in settled.play(20))

    for match in list(settled.store.matches(bot="a", forfeits=True, limit=2)):
        settled.store.void(match, "the host was at fault")
    assert not settled.block().marks


@pytest.mark.parametrize("game", ["ambush", "capture-the-flag-3p"])
def test_a_tiny_field_whose_versions_hardly_play_keeps_sane_ratings(tmp_path, game):
    with StoreWriter.rehearsal(tmp_path, empty=True) as store:
        ladder = Simulation(store, Random(2), [game])
        ladder.upload({"a": 25, "b": 25, "c": 25})
        for _ in range(8):
            ladder.play(ladder.random.randint(1, 3))
            ladder.upload({ladder.random.choice("abc"): ladder.random.gauss(25, 8)})
            assert all(-10 < row.mu < 60 and 0 < row.sigma < 9 for row in ladder.rows().values())


def test_several_games_and_three_seats(tmp_path):
    with StoreWriter.rehearsal(tmp_path, empty=True) as store:
        ladder = Simulation(store, Random(1), ("ambush", "capture-the-flag-3p"))
        ladder.upload({"a": 35, "b": 25})
        assert {meeting.game for meeting in ladder.play(5)} == {"ambush"}
        ladder.upload({"c": 15})
        ladder.play_until_rest()
        assert (ladder.block().game, list(ladder.rows())) == ("overall", ["a", "b", "c"])
        assert len(list(store.matches(game="capture-the-flag-3p"))) >= PROVISIONAL_MATCHES


def test_games_take_turns(tmp_path):
    with StoreWriter.rehearsal(tmp_path, empty=True) as store:
        ladder = Simulation(store, Random(1), ("ambush", "infiltrate"))
        ladder.upload({"a": 25, "b": 25})
        for game, times in (("ambush", 15), ("infiltrate", 100)):
            ladder.game = game
            ladder.meet("a", "b", times=times)
        assert Counter(game for game, _ in ladder.play(6)) == {"ambush": 3, "infiltrate": 3}
