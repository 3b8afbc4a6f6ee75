"""From tallies to rows, crosstables, notes and warnings."""

from random import Random
from statistics import NormalDist

import pytest

from arena.results.leaderboard import Score, to_csv, to_json
from arena.results.leaderboard.standings import standings
from tests.rating.matches import DRAW, LOSS, WIN, result, series, tally


def block_of(tallies, **details):
    return standings(tallies, **details).blocks[-1]


def ranks(block):
    return [(row.rank, row.bot) for row in block.rows]


def test_any_order_gives_the_same_bytes():
    random = Random(1)
    outcomes = {
        result(random.sample("abcde", seats), random.choices([1, 2, 3], k=seats), f"for-{seats}")
        for seats in [2, 3] * 30
    }
    tallies = [tally(o.bots, o.ranks, random.randint(1, 9), game=o.game) for o in sorted(outcomes)]
    entrants = list("abcdef")
    texts = set()
    for _ in range(4):
        random.shuffle(tallies)
        random.shuffle(entrants)
        board = standings(tallies, entrants=entrants)
        texts.add(to_csv(board) + to_json(board))
    assert len(texts) == 1


def test_mirror_images_share_a_rating_and_a_rank():
    twins = [
        *(t for twin in "xy" for t in series(f"a{twin}", 7, 1, 2) + series(f"{twin}z", 5, 3, 1)),
        *series("xy", 2, 1, 2),
    ]
    block = block_of(twins)
    assert ranks(block) == [(1, "a"), (2, "x"), (2, "y"), (4, "z")]
    assert block.rows[1]._replace(bot="y") == block.rows[2]
    assert block.chances["x"]["y"] == 0.5


def test_three_seats_are_counted_by_first_place_and_by_opponent():
    block = block_of(
        [
            tally("abc", (1, 2, 3), 2),
            tally("bca", (1, 1, 3)),
            tally("cab", (2, 1, 2), forfeit=True),
        ]
    )
    # wins, draws, losses, forfeits and points
    assert {row.bot: row[-5:] for row in block.rows} == {
        "a": (3, 0, 1, 0, 3),
        "b": (0, 1, 3, 1, 2),
        "c": (0, 1, 3, 1, 1),
    }
    assert block.crosstable["b"] == {"a": Score(1, 0, 3), "c": Score(2, 2, 0)}
    assert block.draw_rate == pytest.approx(1 / 3)
    assert block.seat_scores == (0.917, 0.583, 0)


def test_rank_ranges_and_notes_say_who_can_be_told_apart():
    block = block_of(series("ab", 45, 0, 5) + series("bc", 26, 0, 24) + series("cd", 45, 0, 5))
    assert [(row.rank_best, row.rank_worst) for row in block.rows] == [
        (1, 1),
        (2, 3),
        (2, 3),
        (4, 4),
    ]
    assert 0.55 < block.chances["b"]["c"] < 0.7
    chance = f"the chance that b is stronger is {block.chances['b']['c']:.0%}"
    assert block.notes == (f"b and c can't be told apart: {chance}.",)
    assert block.chances["b"]["c"] + block.chances["c"]["b"] == pytest.approx(1)
    assert block.warnings == ()
    assert block.settled == pytest.approx(5 / 6, abs=1e-5)


def test_sigma_keeps_shrinking_with_more_matches():
    few, many = (block_of(series("ab", 6 * n, n, 3 * n)).rows[0].sigma for n in (10, 1000))
    assert few / many == pytest.approx(10, rel=0.05)


@pytest.mark.parametrize("rating", ["batch", "online"])
def test_repeats_add_no_confidence(rating):
    def rated(matches, distinct):
        tallies = [tally("ab", WIN, matches, distinct), tally("ba", LOSS, matches, distinct)]
        return block_of(tallies, results=[t.result for t in tallies] * matches, rating=rating)

    once, repeated, varied = rated(1, 1), rated(50, 1), rated(50, 50)
    assert repeated.rows[0].mu == varied.rows[0].mu
    assert repeated.rows[0].sigma == once.rows[0].sigma > varied.rows[0].sigma
    assert (repeated.rows[0].rank_worst, varied.rows[0].rank_worst) == (2, 1)
    assert repeated.chances == once.chances
    (warning,) = repeated.warnings
    assert "98 of 100 matches repeated" in warning
    assert "set `opening`" in warning


def test_the_overall_standings_name_the_games_that_have_warnings():
    varied = tally("ab", WIN, 9, 9, game="infiltrate")
    (warning,) = block_of([tally("ab", WIN, 9, 1, game="ambush"), varied]).warnings
    assert warning.endswith("have warnings of their own: ambush.")
    assert block_of([tally("ab", WIN, 9, 9, game="ambush"), varied]).warnings == ()


def test_repeats_are_not_met_with_an_opening_that_would_do_nothing():
    (warning,) = block_of([tally("ab", WIN, 9, 1, game="pyramid-ball")]).warnings
    assert "`opening` does nothing" in warning


def test_groups_that_never_met_are_named_and_not_told_apart():
    block = block_of(series("ab", 60, 0, 40) + series("bc", 60, 0, 40) + series("xy", 60, 0, 40))
    (warning,) = block.warnings
    assert warning.startswith("2 groups of bots never met")
    assert warning.endswith("a, b and c; x and y.")
    assert block.chances["a"]["y"] < 0.7


def test_a_bot_without_matches_has_no_rank_and_leaves_the_others_as_they_were():
    tallies = series("ab", 6, 1, 3)
    alone, joined = block_of(tallies), block_of(tallies, entrants="abc")
    assert joined.rows[:2] == alone.rows
    assert joined.rows[2][1:8] == (None, "c", 25, 8.333, None, None, 0)
    assert "No matches, and so no rating: c." in joined.notes
    assert "c" not in joined.chances
    assert "ambush,,c,25.000,8.333,,,0," in to_csv(standings(tallies, entrants="abc"))
    assert joined.warnings == ()


def test_each_game_weighs_the_same_overall():
    long, short = series("ab", 600, 0, 400, game="long"), series("ab", 3, 0, 7, game="short")
    *games, overall = standings(long + short).blocks
    assert ranks(overall) == [(1, "b"), (2, "a")]
    mus = [row.mu for game in games for row in game.rows if row.bot == "b"]
    assert overall.rows[0].mu == pytest.approx(sum(mus) / 2, abs=0.001)
    assert (overall.rows[0].matches, overall.rows[0].points) == (2020, 814)


def test_a_game_without_matches_is_left_out_of_overall():
    played, _, overall = standings(series("ab", 6, 1, 3), games=["ambush", "later"]).blocks
    assert [row[1:] for row in overall.rows] == [row[1:] for row in played.rows]


def test_a_knockout_is_ranked_by_its_bracket():
    tallies = series("ab", 50, 0, 1) + series("bc", 50, 0, 1)
    block = block_of(tallies, brackets={"ambush": {"c": 1, "a": 2, "b": 2}})
    assert ranks(block) == [(1, "c"), (2, "a"), (2, "b")]
    assert all(row.rank_best <= row.rank <= row.rank_worst for row in block.rows)
    assert block.notes[0] == "Ranks follow the knockout bracket, not mu."


def test_draw_rate_and_seat_edge_leave_forfeits_out():
    played = [tally(pair, r, n) for pair in ("ab", "ba") for r, n in [(WIN, 30), (DRAW, 20)]]
    block = block_of([*played, tally("ab", LOSS, 100, forfeit=True)])
    assert (block.draw_rate, block.seat_scores) == (0.4, (0.8, 0.2))
    assert block.seat_edges[0] > 3
    only_forfeits = block_of([tally("ab", LOSS, 5, forfeit=True)])
    assert (only_forfeits.draw_rate, only_forfeits.seat_edges) == (None, ())


@pytest.mark.parametrize("rating", ["batch", "online"])
def test_an_anchor_moves_the_scale_and_nothing_else(rating):
    tallies = series("ab", 12, 2, 6) + series("bc", 12, 2, 6) + series("ac", 5, 0, 1, game="other")
    results = [t.result for t in tallies for _ in range(t.matches)]
    free = standings(tallies, results, rating=rating).blocks
    ambush, other, overall = standings(tallies, results, rating=rating, anchor="b").blocks
    for before, after in [(free[0], ambush), (free[2], overall)]:
        shift = 25 - next(row.mu for row in before.rows if row.bot == "b")
        assert [r.mu for r in after.rows] == pytest.approx(
            [r.mu + shift for r in before.rows], 1e-4
        )
        assert [(row.mu, row.sigma) for row in after.rows if row.bot == "b"] == [(25, 0)]
        assert (ranks(after), after.chances) == (ranks(before), before.chances)
    assert other.rows == free[1].rows
    assert "The anchor, b, has no matches here" in other.warnings[0]


def test_with_an_anchor_sigma_is_the_doubt_about_the_lead_over_it():
    block = block_of(series("ab", 12, 2, 8) + series("bc", 12, 2, 6), anchor="b")
    best = block.rows[0]
    assert NormalDist().cdf((best.mu - 25) / best.sigma) == pytest.approx(
        block.chances["a"]["b"], abs=1e-3
    )


def test_anchored_ratings_hardly_move_when_the_field_does():
    pair = series("ab", 120, 20, 60)
    alone, joined = (block_of(t, anchor="b") for t in (pair, pair + series("bz", 190, 5, 5)))
    assert joined.rows[0].mu == pytest.approx(alone.rows[0].mu, abs=0.05)
