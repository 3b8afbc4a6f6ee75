from collections import Counter
from itertools import combinations

import pytest

from arena.pairing import PAIRINGS
from tests.pairing.fakes import Memory, by_luck, names, plan, tables


def rematches(schedule):
    pairs = [pair for table in tables(schedule) for pair in combinations(table, 2)]
    return len(pairs) - len(set(pairs))


def test_winners_meet_winners():
    schedule = Memory().run("swiss", plan(list("abcdefgh"), rounds=3))
    drawn = [["".join(table) for table in tables(schedule, stage)] for stage in range(3)]
    assert drawn[0] == ["ab", "cd", "ef", "gh"]
    assert drawn[1] == ["ac", "eg", "bd", "fh"]
    assert (drawn[2][0], drawn[2][-1]) == ("ae", "dh")


def test_winners_of_trios_meet():
    schedule = Memory().run("swiss", plan(list("abcdefghi"), rounds=2, seats=3))
    assert ["".join(table) for table in tables(schedule, 1)] == ["adg", "beh", "cfi"]


@pytest.mark.parametrize("bots", range(3, 9))
def test_a_small_field_meets_everybody_before_any_rematch(bots):
    for seed in range(12):
        schedule = Memory().run("swiss", plan(bots, rounds=bots - 1 + bots % 2), by_luck(seed))
        assert sorted(tables(schedule)) == list(combinations(names(bots), 2))


def test_rematches_that_cannot_be_avoided_are_spread_evenly():
    schedule = Memory().run("swiss", plan(4, rounds=9))
    assert Counter(tables(schedule)) == dict.fromkeys(combinations(names(4), 2), 3)


@pytest.mark.parametrize(
    ("bots", "rounds", "seats"), [(201, 4, 2), (21, 12, 2), (9, 4, 3), (30, 8, 3), (200, 6, 3)]
)
def test_no_rematch_and_balanced_seats(bots, rounds, seats):
    asked = plan(bots, rounds, seats)
    schedule = Memory().run("swiss", asked, by_luck(1))
    assert rematches(schedule) == 0
    assert PAIRINGS["swiss"].count(asked) == (len(schedule), len(schedule))
    by_seat = [Counter(f.bots[seat] for f in schedule) for seat in range(seats)]
    assert all(counts == by_seat[0] for counts in by_seat)


def test_a_trio_is_not_repeated_when_only_its_pairs_must_be():
    met = tables(Memory().run("swiss", plan(6, rounds=6, seats=3), by_luck(1)))
    assert len(set(met)) == len(met) == 12


@pytest.mark.parametrize(("bots", "seats"), [(5, 2), (9, 2), (4, 3), (7, 3), (8, 3)])
def test_nobody_has_a_second_bye_before_all_have_had_one(bots, seats):
    schedule = Memory().run("swiss", plan(bots, 12, seats), by_luck(2))
    byes = Counter(dict.fromkeys(names(bots), 0))
    for stage in range(12):
        seated = [bot for table in tables(schedule, stage) for bot in table]
        assert len(set(seated)) == len(seated) == bots - bots % seats
        byes.update(set(names(bots)) - set(seated))
        assert max(byes.values()) - min(byes.values()) <= 1


@pytest.mark.parametrize("seats", [2, 3])
def test_the_first_bye_goes_to_the_last_seed(seats):
    memory = Memory()
    memory.run("swiss", plan(7, 1, seats))
    assert memory.drawn("game", 0)["byes"] == ["bot006"]


@pytest.mark.parametrize("seats", [2, 3])
def test_an_interrupted_or_extended_event_equals_an_undisturbed_one(seats):
    whole = Memory().run("swiss", plan(10, 4, seats), by_luck(3))
    memory = Memory()
    memory.run("swiss", plan(10, 2, seats), by_luck(3))
    while memory.just_played:
        resumed = memory.run("swiss", plan(10, 4, seats), by_luck(3), stop_after=7)
    assert resumed == whole


def test_drawn_rounds_stand_when_a_bot_replays_with_other_results():
    memory = Memory()
    before = memory.run("swiss", plan(8, 3))
    memory.set_aside("bot000")
    after = memory.run(
        "swiss", plan(8, 3), lambda f: tuple(1 + (bot == "bot000") for bot in f.bots)
    )
    assert after == before
    assert set(memory.just_played) == {f for f in before if "bot000" in f.bots}


@pytest.mark.parametrize("seats", [2, 3])
def test_a_withdrawal_and_a_late_entrant_change_only_later_rounds(seats):
    memory = Memory()
    before = memory.run("swiss", plan(7, 2, seats))
    memory.set_aside("bot001")
    changed = plan(8, 4, seats, withdrawn={"bot001"})
    counted = PAIRINGS["swiss"].count(changed, memory)
    after = memory.run("swiss", changed)
    assert [f for f in after if f.round <= 2] == [f for f in before if "bot001" not in f.bots]
    assert {f.round for f in memory.just_played} == {3, 4}
    assert not any("bot001" in f.bots for f in after)
    assert {f.round for f in after if "bot007" in f.bots} == {3, 4}
    assert counted == (len(after), len(after))


@pytest.mark.parametrize(
    ("bots", "rounds", "seats", "seed"),
    [(9, 9, 2, 3), (12, 11, 2, 17), (14, 13, 2, 2), (12, 4, 3, 0), (24, 9, 3, 0), (30, 11, 3, 1)],
)
def test_a_long_event_is_not_drawn_into_a_corner(bots, rounds, seats, seed):
    assert rematches(Memory().run("swiss", plan(bots, rounds, seats), by_luck(seed))) == 0
