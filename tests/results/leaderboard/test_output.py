"""Names and numbers arrive whole, and as text, in tables and in the CSV."""

import csv
import io
from itertools import pairwise

import pytest
from rich.cells import cell_len
from rich.console import Console

from arena.cli import console
from arena.cli.leaderboard_tables import print_leaderboard
from arena.results.leaderboard import to_csv
from arena.results.leaderboard.standings import standings
from tests.rating.matches import WIN, series, tally

LONG = "a-very-long-name-" * 6


def chain(bots):
    return standings([t for pair in pairwise(bots) for t in series(pair, 700, 100, 200)])


@pytest.fixture
def printed(monkeypatch):
    def lines(board, terminal=False, **extras):
        out = Console(
            file=io.StringIO(), width=80, markup=False, force_terminal=terminal, color_system=None
        )
        monkeypatch.setattr(console, "out", out)
        print_leaderboard(board, **extras)
        return out.file.getvalue().splitlines()

    return lines


def test_the_csv_has_the_promised_columns_and_line_ends():
    header, first, *_ = to_csv(chain("ab")).split("\r\n")
    assert header == (
        "game,rank,bot,mu,sigma,rank_best,rank_worst,matches,distinct,"
        "wins,draws,losses,forfeits,points"
    )
    assert first.startswith("ambush,1,a,")
    assert first.endswith(",1,1,2000,2000,1400,200,400,0,1500.0")


def test_the_csv_keeps_names_as_text():
    formulas = ["=1+1", "+x", "-x", "@x", "\tx", "\rx", " =x"]
    plain = ['say "hi", Zoë', "two\nlines", "007"]
    rows = csv.DictReader(io.StringIO(to_csv(chain(formulas + plain)), newline=""))
    assert [row["bot"] for row in rows] == [f"'{name}" for name in formulas] + plain


def test_piped_tables_cut_nothing(printed):
    board = chain([LONG, "b"])
    best = board.blocks[0].rows[0]
    lines = printed(board, crosstable=True, chances=True)
    ratings = f"{best.mu:.3f} {best.sigma:.3f}"
    assert " ".join(lines[2].split()) == f"1 {LONG} {ratings} 1 2000 1400 200 400 1500.0"
    assert ["1", LONG, "1400-200-400"] in [line.split() for line in lines]


def test_on_a_screen_long_names_fold(printed):
    lines = printed(chain([LONG, "饭龄焦渤" * 5, "c"]), terminal=True, crosstable=True)
    assert max(map(cell_len, lines)) <= 80
    assert lines[2].split()[-5:] == ["2000", "1400", "200", "400", "1500.0"]
    assert not any("…" in line for line in lines)


def test_a_big_field_fits_80_columns(printed):
    bots = [f"entrant-{number:02}" for number in range(12)]
    tallies = [tally(pair, WIN, 2000, 1000) for pair in pairwise(bots)]
    board = standings([*tallies, tally(bots[:2], WIN, forfeit=True)])
    lines = printed(board, terminal=True, crosstable=True)
    assert max(map(len, lines)) <= 80
    assert {"distinct", "F"} <= set(lines[1].split())
    assert " ".join(lines).count("2000-0-0") == 10


def test_names_cannot_drive_the_terminal(printed):
    text = "\n".join(printed(chain(["[red]x", "\x1b[2Jy", "new\nline"]), chances=True))
    assert "\x1b" not in text
    assert all(name in text for name in ["[red]x", "\\x1b[2Jy", "new\\nline"])
