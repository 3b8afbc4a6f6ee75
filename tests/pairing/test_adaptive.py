from collections import Counter
from random import Random

import numpy as np
import pytest

from arena.model.errors import InputError
from arena.model.results import Tally
from arena.pairing import PAIRINGS
from arena.pairing.chooser import choose
from arena.rating.skills import Skills
from tests.pairing.fakes import Memory, by_luck, by_name, plan, tables

ADAPTIVE = PAIRINGS["adaptive"]


def skills(**bots):
    """Each bot's mu and sigma."""
    mus, sigmas = np.array(list(bots.values()), float).T
    return Skills(tuple(bots), mus, np.diag(sigmas**2))


def chosen(field, count=1, seats=2, **details):
    return ["".join(m.bots) for m in choose(field, seats, count, random=Random(1), **details)]


FIELD = skills(a=(40, 1), b=(30, 1), c=(29.5, 1), d=(20, 1), e=(19, 1), f=(5, 1))


def test_the_pairs_in_most_doubt_meet_first():
    assert chosen(FIELD) == ["bc"]
    assert set(chosen(FIELD, 20)) == {"bc", "de"}


def test_meetings_in_hand_count_as_if_they_were_chosen():
    assert chosen(FIELD, running=[("b", "c")] * 20) == ["de"]
    assert chosen(FIELD, met={("b", "c"): 1000}) != ["bc"]


def test_the_more_match_ups_matter_the_more_opponents_a_bot_gets():
    field = skills(**{bot: (25 + 3 * place, 1) for place, bot in enumerate("abcdefgh")})
    assert len(set(chosen(field, 200, match_ups=2))) > 1.3 * len(
        set(chosen(field, 200, match_ups=0))
    )


def test_a_caller_may_name_a_bot_or_limit_who_plays():
    assert all("f" in table for table in chosen(FIELD, 5, including="f"))
    assert chosen(FIELD, 2, seats=3, among="adf") == ["adf", "adf"]
    assert chosen(FIELD, among="a") == []


def test_a_newcomer_plays_at_once_and_gains_fall_as_doubt_does():
    field = FIELD.among("abcdefn")
    assert "n" in chosen(field)[0]
    gains = [meeting.gain for meeting in choose(field, 2, 12, random=Random(1))]
    assert gains[0] > 5 * gains[-1] > 0


@pytest.mark.parametrize(("seats", "matches"), [(2, 61), (3, 125)])
def test_the_budget_is_kept_and_seats_are_balanced(seats, matches):
    asked = plan(7, seats=seats, matches=matches)
    schedule = Memory().run("adaptive", asked, by_luck(1))
    assert len(set(schedule)) == len(schedule) == ADAPTIVE.count(asked)[1] == matches // 6 * 6
    by_seat = [Counter(f.bots[seat] for f in schedule) for seat in range(seats)]
    assert all(counts == by_seat[0] for counts in by_seat)
    assert len(by_seat[0]) == 7


def test_the_default_budget_is_a_round_robins():
    assert ADAPTIVE.count(plan(6, 3))[1] == PAIRINGS["round-robin"].count(plan(6, 3))[1]


def test_a_budget_below_one_meeting_is_refused():
    with pytest.raises(InputError, match="would get 5, and one meeting takes 6 matches"):
        ADAPTIVE.check(plan(4, seats=3, matches=5))


@pytest.mark.parametrize(("bots", "seats"), [(31, 2), (32, 2), (10, 3)])
def test_the_first_stage_seats_everybody(bots, seats):
    first = next(ADAPTIVE.stages(plan(bots, seats=seats), Memory()))
    assert len({bot for fixture in first for bot in fixture.bots}) == bots


@pytest.mark.parametrize("seats", [2, 3])
def test_it_stops_when_the_order_is_settled(seats):
    memory, asked = Memory(), plan(4, seats=seats, matches=6000)
    schedule = memory.run("adaptive", asked, by_name)
    assert len(schedule) < 200
    assert memory.run("adaptive", asked, by_name) == schedule
    assert memory.just_played == []


def test_an_interrupted_event_equals_an_undisturbed_one():
    whole = Memory().run("adaptive", plan(6, 2), by_luck(3))
    memory = Memory()
    resumed = memory.run("adaptive", plan(6, 2), by_luck(3), stop_after=5)
    while memory.just_played:
        resumed = memory.run("adaptive", plan(6, 2), by_luck(3), stop_after=7)
    assert resumed == whole


def test_a_late_entrant_catches_up_and_a_withdrawn_bot_plays_no_more():
    memory = Memory()
    before = memory.run("adaptive", plan(6, matches=120), by_luck(1))
    memory.set_aside("bot001")
    after = memory.run("adaptive", plan(7, withdrawn={"bot001"}, matches=120), by_luck(1))
    assert len(after) == 120
    assert after[: -len(memory.just_played)] == [f for f in before if "bot001" not in f.bots]
    assert Counter(b for f in memory.just_played for b in f.bots).most_common()[0][0] == "bot006"


def test_a_pair_that_only_repeats_itself_does_not_use_up_the_budget():
    class Repeating(Memory):
        def tallies(self):
            twins = {"bot000", "bot001"}
            return [
                Tally(result, n, 1 if set(result.bots) == twins else n)
                for result, n, _ in super().tallies()
            ]

    def decide(fixture):
        """The twins beat the others, and each other from the first seat."""
        strong = [bot < "bot002" for bot in fixture.bots]
        if not any(strong):
            return by_luck(1)(fixture)
        return (1, 2) if strong[0] else (2, 1)

    met = Counter(tables(Repeating().run("adaptive", plan(6, matches=400), decide)))
    assert met["bot000", "bot001"] < met.total() / 4
