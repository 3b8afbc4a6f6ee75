"""Short ways to write results down."""

from arena.model.results import Result, Tally

WIN, DRAW, LOSS = (1, 2), (1, 1), (2, 1)


def result(bots, ranks, game="ambush", forfeit=False):
    """`bots` may be a string of one-letter names. With `forfeit`, the last-placed forfeited."""
    forfeited = tuple(forfeit and rank == max(ranks) for rank in ranks)
    return Result(game, tuple(bots), tuple(ranks), forfeited)


def tally(bots, ranks, matches=1, distinct=None, **details):
    return Tally(result(bots, ranks, **details), matches, distinct or matches)


def series(pair, wins=0, draws=0, losses=0, **details):
    """The first bot's record against the second, once in each seat order."""
    return [
        tally(pair[::order], ranks[::order], count, **details)
        for ranks, count in [(WIN, wins), (DRAW, draws), (LOSS, losses)]
        for order in (1, -1)
        if count
    ]
