import random

import pytest

from arena.contests.duel import words
from arena.contests.duel.score import Duel, Ending
from arena.contests.duel.sprt import Sprt
from referee.record import Forfeit, Record

USUAL = Sprt(0, 100, 0.05, 0.05)


def new_duel(sprt=USUAL, most_pairs=200):
    return Duel("game", ("new", "old"), sprt, most_pairs)


def record(fixture, winner, actions=None, forfeit=None):
    ranks = tuple(1 if winner in (bot, None) else 2 for bot in fixture.bots)
    forfeits = (Forfeit(ranks.index(2), forfeit, "why"),) if forfeit else ()
    moves = ((0, actions or fixture.id),)
    return Record(
        game="game",
        match=f"m{fixture.round}",
        bots=fixture.bots,
        ranks=ranks,
        actions=moves,
        forfeits=forfeits,
    )


def played(decide, **settings):
    duel = new_duel(**settings)
    for fixture in duel.fixtures():
        duel.add(fixture, decide(fixture))
    return duel


def test_a_pair_is_one_round_with_the_seats_swapped():
    fixtures = [(f.round, *f.bots) for f in new_duel(most_pairs=2).fixtures()]
    assert fixtures == [(1, "new", "old"), (1, "old", "new"), (2, "new", "old"), (2, "old", "new")]


def test_the_verdict_is_the_same_in_any_order_of_finishing():
    luck = random.Random(1)
    winners = ["new", "new", "old", None]
    matches = [(f, record(f, luck.choice(winners))) for f in new_duel().fixtures()]
    in_order = played(dict(matches).get)
    assert in_order.ending is Ending.H1
    for _ in range(5):
        luck.shuffle(matches)
        duel = new_duel()
        for match in matches:
            duel.add(*match)
        assert words.verdict(duel) == words.verdict(in_order)


@pytest.mark.parametrize(
    ("winner", "settings", "verdict"),
    [
        (
            "new",
            {},
            "new is stronger than old (H1 accepted): Elo above +191, 24 matches (+24 =0 -0)",
        ),
        ("old", {}, "new is weaker than old (H0 accepted): Elo below -120, 18 matches (+0 =0 -18)"),
        (None, {}, "new is not stronger than old by 100 Elo (H0 accepted): Elo +0 ± 120, 18"),
        (None, {"sprt": Sprt(-100, 0, 0.05, 0.05)}, "new is not 100 Elo weaker than old (H1"),
        ("new", {"most_pairs": 2}, "Inconclusive at the cap on matches: Elo unknown, 4 matches"),
        ("new", {"most_pairs": 5}, "Inconclusive at the cap on matches: Elo unknown, 10 matches"),
        ("old", {"most_pairs": 5}, "Inconclusive at the cap on matches: Elo unknown, 10 matches"),
    ],
)
def test_verdicts(winner, settings, verdict):
    duel = played(lambda fixture: record(fixture, winner), **settings)
    assert words.verdict(duel).startswith(verdict)
    assert list(words.warnings(duel, True, 0)) == []


def test_a_win_for_each_first_mover_is_a_level_pair():
    duel = played(lambda fixture: record(fixture, fixture.bots[0]), most_pairs=5)
    assert (duel.pairs, duel.results) == ([0, 0, 5, 0, 0], [5, 0, 5])


def test_winning_the_same_two_matches_over_and_over_proves_nothing():
    duel = played(lambda fixture: record(fixture, "new", "the same"))
    once = played(lambda fixture: record(fixture, "new"), most_pairs=1)
    assert (duel.ending, duel.matches, duel.distinct) == (Ending.REPEATS, 42, 2)
    assert (duel.llr, duel.elo) == (once.llr, once.elo)
    assert "--opening 4" in next(words.warnings(duel, True, 0))
    assert "--opening" not in next(words.warnings(duel, False, 0))


def test_forfeits_are_losses_never_repeats_and_are_reported():
    duel = played(lambda fixture: record(fixture, "new", "the same", forfeit="illegal"))
    assert duel.ending is Ending.H1
    assert list(words.warnings(duel, True, 0)) == [
        "old forfeited 24 matches, counted as lost; the first was m1 (illegal): why"
    ]


def test_a_bot_that_cannot_play_is_not_called_weaker():
    duel = played(lambda fixture: record(fixture, "old", forfeit="benched"))
    assert (duel.ending, duel.matches) == (Ending.UNFIT, 2)
