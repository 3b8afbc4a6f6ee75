"""The arithmetic of the table of strength."""

from benchmarks.strength import EQUALS, HEADINGS, PAIRINGS, row
from referee.record import Forfeit, Record


def record(bots, ranks, actions=(), forfeits=()):
    return Record(game="g", bots=bots, ranks=ranks, actions=actions, forfeits=forfeits)


def test_a_row_follows_the_bot_from_seat_to_seat_and_counts_each_late_answer_once():
    late = Forfeit(0, "timeout", "")
    played = {
        PAIRINGS[0]: [
            record(("search", "random-1"), (1, 2), actions=((0, "foul"),)),
            record(("random-1", "search"), (2, 1), ((0, "foul"),) * 3, (late,)),
        ],
        PAIRINGS[1]: [record(("search", "greedy-1"), (2, 1), forfeits=(late,))],
        PAIRINGS[2]: [record(("random-1", "greedy", "random-2"), (1, 2, 2))],
        EQUALS: [
            record(("greedy", "greedy-1"), (1, 1)),
            record(("greedy-1", "greedy"), (1, 2), forfeits=(Forfeit(1, "crash", ""),)),
        ],
    }
    cells = row("g", played)
    assert cells == ["`g`", "2", "100.0%", "0.0%", "25.0%", "5", "1", "50.0%", "+25.0%"]
    assert len(cells) == len(HEADINGS)
