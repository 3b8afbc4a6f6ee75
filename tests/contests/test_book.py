"""Openings from a book, and a game's options as flags."""

from collections import Counter

import pytest

import arena
from arena.config import load_settings
from arena.config.book import read_book
from arena.results.verify import check_record
from arenabot.builtin import builtin
from referee.registry import load_game
from tests import harness

BOOK = "S@c3 S@d4\nS@a1\nS@b2 S@e5 S:nw180\n"
OPENINGS = tuple(tuple(line.split()) for line in BOOK.splitlines())
RANDOM = builtin("random")
WHOLE = [action for _, action in arena.play_match("ambush", [RANDOM] * 2, seed=1).actions]


@pytest.fixture
def book(tmp_path):
    (tmp_path / "book.txt").write_text(BOOK)
    return tmp_path / "book.txt"


def opening_of(record):
    check_record(record)
    return tuple(action for _, action in record.actions[: record.opening])


@pytest.mark.parametrize("pairing", ["round-robin", "gauntlet", "swiss", "knockout"])
def test_each_opening_is_played_from_every_seating(book, pairing):
    keys = {"games": ["ambush"], "pairing": pairing, "rounds": 1, "seed": 1, "out": book.parent}
    bots = {"a": RANDOM, "b": "greedy"}
    results = arena.run_tournament(bots=bots, book=book, **keys)
    played = Counter((record.bots, opening_of(record)) for record in results.records())
    assert played == {
        (seating, line): 1 for seating in (("a", "b"), ("b", "a")) for line in OPENINGS
    }
    assert [(row.bot, row.rank) for row in results.standings()] == [("b", 1), ("a", 2)]
    again = arena.run_tournament(bots=bots, book=book, **keys).summary
    assert (again.played, again.reused) == (0, 6)
    with pytest.raises(arena.ArenaError, match="the book had 3 openings, and is now different"):
        arena.run_tournament(bots=bots, **keys)


def test_a_duel_takes_the_next_opening_for_each_pair(book):
    line = "duel ambush greedy random --book book.txt --max-matches 8 --out d"
    harness.arena(line, cwd=book.parent)
    records = list(arena.open_results(book.parent / "d").records())
    assert [opening_of(record) for record in records] == [
        o for o in (*OPENINGS, OPENINGS[0]) for _ in "ab"
    ]
    assert (
        "S@c3  [from the book]" in harness.arena("show d", records[0].match, cwd=book.parent).stdout
    )


@pytest.mark.parametrize(
    "text",
    [
        BOOK.replace("\n", "\r\n\r\n").replace(" ", "\t"),
        "# My openings\n" + BOOK.replace("\n", "  # sharp\n") + BOOK,
        BOOK.lower(),
        '"S@c3","S@d4",\nS@a1,,\n,,\nS@b2; S@e5; S:nw180\n',
        "1. S@c3 S@d4\n1. S@a1\n1. S@b2 S@e5 2. S:nw180",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_book_as_people_save_it(book, text, encoding):
    book.write_text(text, encoding=encoding)
    assert read_book(book, load_game("ambush")) == OPENINGS


@pytest.mark.parametrize(
    ("text", "keys", "cause"),
    [
        ("S@c3\n\nS@c3 S@c3\n", {}, "book.txt: line 3: action 2, 'S@c3': c3 holds an opposing"),
        ("My openings\nS@c3\n", {}, "line 1: action 1, 'My'"),
        (" ".join(WHOLE), {}, f"line 1: the game is over after action {len(WHOLE)}"),
        ("SSSSMLLL\n", {"games": ["infiltrate"]}, "line 1: the last decision takes 2 actions"),
        ("# none\n", {}, "holds no opening"),
        pytest.param("S@c3\n" * 300_000, {}, "larger than the limit of 1 MB", id="large"),
        (BOOK, {"opening": 2}, "together with opening"),
        (BOOK, {"games": ["ambush", "infiltrate"]}, "several games"),
    ],
)
def test_a_bad_book(book, text, keys, cause):
    book.write_text(text)
    with pytest.raises(arena.ArenaError, match=cause):
        load_settings(None, **{"games": ["ambush"], "bots": ["random"] * 2, "book": book} | keys)


def options(*flags):
    games = ["pyramid-ball", "infiltrate", "martian-stratego"]
    return load_settings(None, games=games, bots=["random"] * 2, option=flags).options


def test_an_option_goes_to_the_games_that_have_it():
    assert options("Turn-Limit = 5", "quiet_limit=9", "infiltrate.turn_limit=7") == {
        "pyramid-ball": {"turn_limit": 5},
        "infiltrate": {"turn_limit": 7},
        "martian-stratego": {"quiet_limit": 9},
    }


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("turn_limit", "is not KEY=VALUE"),
        ("turns_limit=5", "did you mean 'turn_limit'"),
        ("infiltrate.quiet_limit=5", "no option 'infiltrate.quiet_limit'"),
        ("turn_limit=five", "must be a whole number"),
    ],
)
def test_a_bad_option(flag, cause):
    with pytest.raises(arena.ArenaError, match=f"--option: .*{cause}"):
        options(flag)
