from collections import Counter
from itertools import islice, permutations

import pytest

from arena.model.errors import InputError
from arena.pairing import PAIRINGS
from arena.pairing.round_robin import berger_table
from tests.pairing.fakes import Memory, names, plan, tables


def test_berger_tables_begin_as_in_the_fide_handbook():
    # FIDE Handbook C.05 Annex 1, as given in trebor74hr/round-robin-pairs.
    def first_lines(players):
        lines = islice(berger_table(players), 3)
        return [" ".join(f"{a + 1}-{b + 1}" for a, b in line) for line in lines]

    assert first_lines(6) == ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5"]
    assert first_lines(5) == ["2-5 3-4", "5-3 1-2", "3-1 4-5"]


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("bots", [4, 5, 6, 9])
def test_each_round_has_every_seating_once(bots, seats):
    asked = plan(bots, rounds=2, seats=seats)
    schedule = Memory().run("round-robin", asked)
    expected = [(r, seating) for r in (1, 2) for seating in permutations(names(bots), seats)]
    assert sorted((f.round, f.bots) for f in schedule) == expected
    assert [f.round for f in schedule] == sorted(f.round for f in schedule)
    assert PAIRINGS["round-robin"].count(asked) == (len(expected), len(expected))


@pytest.mark.parametrize(("seats", "first_tables", "each"), [(2, 5, 1), (3, 10, 3)])
def test_all_have_played_equally_early_on(seats, first_tables, each):
    early = tables(Memory().run("round-robin", plan(10, seats=seats)))[:first_tables]
    assert Counter(bot for table in early for bot in table) == dict.fromkeys(names(10), each)


@pytest.mark.parametrize("pairing", ["round-robin", "gauntlet"])
def test_a_vast_schedule_is_counted_and_begun_without_being_listed(pairing):
    vast = plan(1000, rounds=1000, seats=3)
    assert PAIRINGS[pairing].count(vast)[0] > 10**9
    (stage,) = PAIRINGS[pairing].stages(vast, Memory())
    assert len({fixture.id for fixture in islice(stage, 100)}) == 100


@pytest.mark.parametrize("pairing", ["round-robin", "gauntlet"])
@pytest.mark.parametrize("seats", [2, 3])
def test_more_rounds_and_entrants_add_only_their_own_matches(pairing, seats):
    memory = Memory()
    before = memory.run(pairing, plan(4, 1, seats))
    after = memory.run(pairing, plan(5, 2, seats))
    assert {f.id for f in before} < {f.id for f in after}
    assert all(f.round == 2 or "bot004" in f.bots for f in memory.just_played)


@pytest.mark.parametrize("pairing", ["round-robin", "gauntlet"])
def test_a_withdrawal_leaves_the_other_matches_in_their_order(pairing):
    whole = Memory().run(pairing, plan(6))
    without = plan(6, withdrawn={"bot002"})
    schedule = Memory().run(pairing, without)
    assert schedule == [f for f in whole if "bot002" not in f.bots]
    assert PAIRINGS[pairing].count(without) == (len(schedule), len(schedule))


@pytest.mark.parametrize("seats", [2, 3])
def test_a_gauntlet_is_the_first_bot_against_the_rest(seats):
    schedule = Memory().run("gauntlet", plan(5, seats=seats))
    expected = [seating for seating in permutations(names(5), seats) if "bot000" in seating]
    assert sorted(f.bots for f in schedule) == expected
    assert PAIRINGS["gauntlet"].count(plan(5, seats=seats)) == (len(expected), len(expected))


def test_a_gauntlet_needs_its_first_bot():
    with pytest.raises(InputError, match="'bot000' is out"):
        PAIRINGS["gauntlet"].check(plan(4, withdrawn={"bot000"}))


@pytest.mark.parametrize("pairing", PAIRINGS)
def test_too_few_bots(pairing):
    PAIRINGS[pairing].check(plan(2))
    with pytest.raises(InputError, match="at least 2, and there is 1 left after withdrawals"):
        PAIRINGS[pairing].check(plan(2, withdrawn={"bot001"}))
