"""Turning a loss into a forfeit never raises that bot's mu or rank."""

from collections import Counter

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from arena.model.results import Tally
from arena.results.leaderboard.standings import standings
from tests.rating.matches import LOSS, WIN, result


def row_of(bot, results, rating):
    tallies = [Tally(outcome, n, n) for outcome, n in Counter(results).items()]
    (block,) = standings(tallies, results, rating=rating).blocks
    return next(row for row in block.rows if row.bot == bot)


def ranked(keys):
    return tuple(1 + sum(other < key for other in keys) for key in keys)


def events(seats):
    seating = st.permutations("abcde").map(lambda bots: bots[:seats])
    ranks = st.lists(st.integers(1, seats), min_size=seats, max_size=seats).map(ranked)
    return st.lists(st.builds(result, seating, ranks), min_size=1, max_size=16)


def forfeit(outcome, seat):
    """The same match, had this seat forfeited: it comes last, alone."""
    seats = range(len(outcome.bots))
    ranks = ranked([(n == seat, outcome.ranks[n]) for n in seats])
    return outcome._replace(ranks=ranks, forfeited=tuple(n == seat for n in seats))


@pytest.mark.parametrize("rating", ["batch", "online"])
@pytest.mark.parametrize("seats", [2, 3])
@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_a_forfeit_never_pays(seats, rating, data):
    results = data.draw(events(seats))
    losses = [
        (number, seat)
        for number, outcome in enumerate(results)
        for seat, rank in enumerate(outcome.ranks)
        # Online ratings are not monotonic in the places: see docs/how-it-works/ratings.md.
        if rank == seats or (rank > 1 and rating == "batch")
    ]
    assume(losses)
    number, seat = data.draw(st.sampled_from(losses))
    changed = [*results[:number], forfeit(results[number], seat), *results[number + 1 :]]
    before, after = (row_of(results[number].bots[seat], r, rating) for r in (results, changed))
    assert after.mu <= before.mu
    assert after.rank >= before.rank


def test_a_crasher_does_not_pass_a_bot_that_loses_the_same_matches():
    gauntlet = [
        result(seating, ranks, forfeit="c" in seating)
        for seating, ranks in [("gh", WIN), ("hg", LOSS), ("gc", WIN), ("cg", LOSS)] * 2
    ]
    crasher, honest = (row_of(bot, gauntlet, "batch") for bot in "ch")
    assert (crasher.mu, crasher.rank) == (honest.mu, honest.rank)
