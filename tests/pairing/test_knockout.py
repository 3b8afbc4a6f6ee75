import pytest

from arena.model.errors import InputError
from arena.model.results import Played
from arena.pairing import PAIRINGS
from arena.results.leaderboard.bracket import stored_bracket
from arena.results.store import Store, StoreWriter, Tournament
from referee.record import Record
from tests.pairing.fakes import Memory, by_luck, by_name, plan, tables

KNOCKOUT = PAIRINGS["knockout"]


def ties(schedule):
    stages = sorted({f.stage for f in schedule})
    return [sorted({"".join(table) for table in tables(schedule, stage)}) for stage in stages]


def test_the_best_seeds_meet_last():
    schedule = Memory().run("knockout", plan(list("abcdefgh")))
    assert ties(schedule) == [["ah", "bg", "cf", "de"], ["ad", "bc"], ["ab"]]


def test_the_best_seeds_get_the_byes():
    assert ties(Memory().run("knockout", plan(list("abcde")))) == [["de"], ["ad", "bc"], ["ab"]]


@pytest.mark.parametrize("bots", [2, 3, 7, 16, 33])
def test_the_count_runs_from_no_level_tie_to_all_level(bots):
    asked = plan(bots, rounds=2)
    decisive = Memory().run("knockout", asked)
    level = Memory().run("knockout", asked, lambda fixture: (1, 2))
    assert KNOCKOUT.count(asked) == (len(decisive), len(level))
    assert len({fixture.id for fixture in level}) == len(level)


def test_a_level_tie_plays_on_until_a_round_decides_it():
    def decide(fixture):
        if set(fixture.bots) == {"b", "c"}:
            return (1, 1) if fixture.round < 3 else by_name(fixture)[::-1]
        return by_name(fixture)

    schedule = Memory().run("knockout", plan(list("abcd")), decide)
    assert ["".join(table) for table in tables(schedule, 0)] == ["ad", "bc", "bc", "bc"]
    assert ties(schedule)[1] == ["ac"]


def test_a_tie_that_stays_level_goes_to_the_higher_seed():
    schedule = Memory().run("knockout", plan(list("dcba")), lambda fixture: (1, 1))
    assert ties(schedule) == [["ad", "bc"], ["cd"]]


def test_an_interrupted_bracket_equals_an_undisturbed_one():
    whole = Memory().run("knockout", plan(11), by_luck(1))
    memory = Memory()
    for _ in whole:
        resumed = memory.run("knockout", plan(11), by_luck(1), stop_after=1)
    assert resumed == whole


def test_a_withdrawn_bot_gives_a_walkover():
    memory = Memory()
    memory.run("knockout", plan(list("abcd")))
    memory.set_aside("a")
    assert ties(memory.run("knockout", plan(list("abcd"), withdrawn={"a"}))) == [["bc"], ["bd"]]
    assert len(memory.just_played) == 2


def test_the_first_seeding_stands():
    memory = Memory()
    before = memory.run("knockout", plan(list("abcd")))
    assert memory.run("knockout", plan(list("badc"))) == before


@pytest.mark.parametrize(
    ("bots", "rounds", "change"),
    [("abcde", 1, "'e' is new"), ("abc", 1, "'d' is missing"), ("abcd", 2, "rounds was 1")],
)
def test_a_changed_field_or_tie_length_is_refused(bots, rounds, change):
    memory = Memory()
    memory.run("knockout", plan(list("abcd")))
    with pytest.raises(InputError, match=f"{change}.*--fresh"):
        KNOCKOUT.stages(plan(list(bots), rounds), memory)


def test_three_seats_are_refused():
    with pytest.raises(InputError, match="two seats, and game has 3; use swiss"):
        KNOCKOUT.check(plan(9, seats=3))


def start(folder, pairing, bots):
    writer = StoreWriter.open(folder)
    common = {"options": {}, "rounds": 1, "time": "none", "seed": 1, "opening": 0}
    writer.save_tournament(
        Tournament(name="Cup", games=["game"], pairing=pairing, rating="batch", **common)
    )
    writer.enter([(bot, "1") for bot in bots])
    return writer


def store_results(writer, fixtures):
    for fixture in fixtures:
        record = Record(game="game", actions=(), ranks=by_name(fixture), bots=fixture.bots)
        writer.add([Played(fixture, 0, record, True, {})])


def test_ranks_follow_the_stored_bracket_as_it_is_played(tmp_path):
    def ranks():
        with Store.open(tmp_path) as store:
            bracket = stored_bracket(store, "game")
            found = bracket.ranks() if bracket else {}
            return "".join(str(found.get(bot, "-")) for bot in "abcde")

    with start(tmp_path, "knockout", "abcde") as writer:
        seen = [ranks()]
        for stage in KNOCKOUT.stages(plan(list("abcde")), writer):
            for tie in range(0, len(stage), 2):
                seen.append(ranks())
                store_results(writer, stage[tie : tie + 2])
        seen.append(ranks())
        writer.withdraw("a", "copied")
        seen.append(ranks())
    assert seen == ["-----", "11111", "11115", "11145", "11335", "12335", "-1314"]
