"""`arena rate` on tables as people save them, and on records."""

import csv
import io
import json
from random import Random

import pytest
from click.testing import CliRunner

from arena.cli import main, progress
from arena.model import decoding, record_files
from arena.model.errors import InputError
from arena.model.record_files import MOST_BOTS
from arena.rating.online import trueskill
from arena.rating.reading import read_results
from tests.rating.matches import DRAW, LOSS, WIN, result

HEADER = "player1,player2,result\n"
ROWS = "Zoë,bob,1-0\nbob,Zoë,1/2-1/2\ncarol,bob,0-1\nZoë,bob,1-0\n"
CLEAN = HEADER + ROWS
RESULTS = [
    result(["Zoë", "bob"], WIN, "results"),
    result(["bob", "Zoë"], DRAW, "results"),
    result(["carol", "bob"], LOSS, "results"),
    result(["Zoë", "bob"], WIN, "results"),
]


def read(text, encoding="utf-8"):
    return read_results(io.BytesIO(text.encode(encoding)), "file")


def rate(text, *options):
    return CliRunner().invoke(main, ["rate", "-", *options], input=text.encode())


def record(**changes):
    fields = {"format": 1, "game": "g", "bots": ["a", "b"], "ranks": WIN, "actions": [[0, "x"]]}
    return json.dumps(fields | changes) + "\n"


TABLES = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " , "),
    "quotes": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "header case": "Player 1,PLAYER_2,Result\n" + ROWS,
    "chess": "White,Black,Result\n" + ROWS,
    "titles": 'sep=,\nThe "Winter" Cup; round 1\n,,\n\n' + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n,,\n"),
    "header again": CLEAN.replace("carol", HEADER + "carol"),
    "extra columns": "game,player1,player2,result,note\n"
    + "".join(f'{n},{line},"a,\nb"\n' for n, line in enumerate(ROWS.split())),
    "other order": "".join(",".join(line.split(",")[::-1]) + "\n" for line in CLEAN.splitlines()),
    "halves": CLEAN.replace("1/2", "½"),
    "decimals": CLEAN.replace("1/2", "0.5"),
    "decimal commas": CLEAN.replace(",", ";").replace("1/2", "0,5"),
    "dashes": CLEAN.replace("-", " – "),
    "kept as text": CLEAN.replace("1-0", "'1-0").replace("0-1", '="0-1"'),
    "combining accent": CLEAN.replace("ë", "e\u0308", 1),
}


@pytest.mark.parametrize("name", TABLES)
def test_a_table_reads_the_same_however_it_is_laid_out(name):
    found = read(TABLES[name])
    assert (found.results, found.warnings) == (RESULTS, [])


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_a_table_reads_the_same_in_any_encoding(encoding):
    assert read(CLEAN.replace("1/2", "½").replace("-", "–"), encoding).results == RESULTS


def test_table_rows_are_never_repeats():
    assert read(CLEAN).tallies[0] == (RESULTS[0], 2, 2)


@pytest.mark.parametrize(
    "date", ["Jan-00", "1-Jan", "01. Feb", "1/1/2000", "2000-01-01 00:00:00", "36526", "01:00"]
)
def test_a_date_is_refused_with_its_row_and_cause(date):
    with pytest.raises(InputError, match=r"file: row 8: .* looks like a date.* spreadsheet"):
        read(f"Title\n\n{CLEAN}a,b,{date}\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "found neither"),
        ("a,b,1-0\n", "columns player1, player2 and result"),
        (HEADER, "no results to rate"),
        (HEADER + "a,b,*\n", "no results to rate; skipped 1 unfinished game"),
        (HEADER + "a,b,2-1\n", "row 2: '2-1' is not a result"),
        (HEADER + "a,b\n", "row 2: the result is missing"),
        (HEADER + "a,,1-0\n", "row 2: a player's name is missing"),
        (HEADER + "a,a,1-0\n", "row 2: 'a' is both players"),
        (HEADER + 'a,b,1-0,"note\n' + ROWS, "row 2: .* quote"),
        ("result," + HEADER, "two columns are headed 'result'"),
        ("PK\x03\x04", "save the sheet as CSV"),
        ("\x81\xff\n", "line 1: broken text: .* not UTF-8, UTF-16 or Windows-1252"),
        (HEADER + "".join(f"a,{n},1-0\n" for n in range(MOST_BOTS)), "2,001 players"),
        (HEADER + "x" * 201 + ",b,1-0\n", "row 2: a cell is longer than the limit of 200"),
        ("\n" * 200_000 + HEADER, "over 100,000 empty lines"),
        (record() + "\n{", "line 3: broken JSON"),
        (record(bots=[]), 'line 1: "bots" must name'),
        (record(bots=["a", "a"]), "one bot twice"),
        (record(bots=["a"], ranks=[1]), "two seats or more"),
        (record(ranks=[1, 10**30]), "a place from 1 to 2"),
        (record(game="overall"), "must name a game"),
        (record(forfeits=[{"seat": 2, "reason": "crash"}]), "a seat that the match lacks"),
        (record() + record(bots=list("abc"), ranks=[1, 2, 3]), "line 2: g has 3 seats"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_bad_input_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text, "latin-1")


@pytest.mark.parametrize("other", ["BOB", "bob.", "b ob", "\uff42ob", "bob\x00"])
def test_a_name_spelt_two_ways_gets_a_warning(other):
    (warning,) = read(f"{CLEAN}carol,{other},1-0\n").warnings
    assert "look like one name" in warning


@pytest.mark.parametrize(
    ("lines", "distinct"),
    [
        (record() * 3, 1),
        (record() * 2 + record(actions=[[0, "y"]]), 2),
        (record(forfeits=[{"seat": 1, "reason": "crash"}]) * 3, 3),
        (record(actions=[[1, "forfeit"]]) * 3, 3),
        (record(actions=[]) * 3, 3),
    ],
)
def test_records_repeat_only_when_played_out_alike(lines, distinct):
    (tally,) = read(lines, "utf-16").tallies
    assert (tally.matches, tally.distinct) == (3, distinct)


def test_unfinished_games_are_skipped_with_a_count():
    outcome = rate(CLEAN + "a,b,*\n" * 2, "--format", "csv")
    assert outcome.stdout == rate(CLEAN, "--format", "csv").stdout
    assert "skipped 2 unfinished games" in outcome.stderr


@pytest.mark.parametrize("form", ["table", "csv", "json"])
def test_shuffled_rows_print_the_same_bytes(form):
    rows = ROWS.splitlines(keepends=True) * 3
    outputs = {
        rate(HEADER + "".join(Random(seed).sample(rows, len(rows))), "--format", form).stdout
        for seed in range(3)
    }
    (output,) = outputs
    assert "carol" in output


def test_online_is_the_package_in_the_files_order():
    ratings = {bot: trueskill.Rating() for bot in ["Zoë", "bob", "carol"]}
    for _, (a, b), ranks, _ in RESULTS:
        (ratings[a],), (ratings[b],) = trueskill.rate([(ratings[a],), (ratings[b],)], ranks)
    rows = csv.DictReader(io.StringIO(rate(CLEAN, "--rating", "online", "--format", "csv").stdout))
    assert {row["bot"]: (row["mu"], row["sigma"]) for row in rows} == {
        bot: (f"{rating.mu:.3f}", f"{rating.sigma:.3f}") for bot, rating in ratings.items()
    }


def test_the_crosstable_and_the_chances_are_printed_on_request():
    assert "2-1-0" not in rate(CLEAN).stdout
    assert "2-1-0" in rate(CLEAN, "--crosstable").stdout
    assert "chance that the row is stronger" in rate(CLEAN, "--chances").stdout
    assert rate(CLEAN, "--chances", "--format", "csv").exit_code == 2


@pytest.mark.parametrize("form", ["table", "csv", "json"])
def test_warnings_go_to_standard_error(form):
    outcome = rate(HEADER + "a,b,1-0\nc,d,1-0\n", "--format", form)
    assert outcome.exit_code == 0
    assert "never met" in outcome.stderr


def test_byes_and_unknown_players_are_skipped_with_a_count():
    rows = "Zoë,BYE,1-0\n(bye),bob,\ncarol,,bye\ncarol,-,1\nbob,?,1-0\n"
    found = read(CLEAN + rows)
    assert found.results == RESULTS
    assert found.warnings == ["skipped 4 byes", "skipped 1 game with an unknown player (?)"]


THREE = [record(), record(ranks=LOSS), record(bots=["b", "c"])]
DOCUMENTS = {
    "one line": f"[{','.join(line.strip() for line in THREE)}]",
    "indented array": json.dumps([json.loads(line) for line in THREE], indent=2),
    "indented records": "\n".join(json.dumps(json.loads(line), indent=2) for line in THREE),
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_records_need_not_be_one_to_a_line(name):
    assert read("\n" + DOCUMENTS[name]) == read("".join(THREE))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[]", "no results to rate"),
        (DOCUMENTS["one line"][:-1], "record 4: the file ends inside its array"),
        (DOCUMENTS["indented array"][:-30], "record 3: broken JSON: .* line"),
        (f"[{record()}, 7]", "record 2: a record is a JSON object"),
        (record(bots=list(map(str, range(101))), ranks=[1] * 101), "limit of 100"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_a_bad_array_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("module", "limit", "text", "message"),
    [
        (decoding, "LONGEST_LINE", "x" * 101, "line 1: the line is longer than the limit"),
        (record_files, "LONGEST_LINE", DOCUMENTS["indented array"], "jq -c"),
        (record_files, "MOST_PAIRS", "".join(record(game=str(n)) for n in range(26)), "26 games"),
    ],
    ids=["line", "array", "games"],
)
def test_input_past_a_limit_is_refused(monkeypatch, module, limit, text, message):
    monkeypatch.setattr(module, limit, 100)
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_game_lists_only_its_own_players():
    text = record() + record(game="h", bots=["c", "d"])
    rows = csv.DictReader(io.StringIO(rate(text, "--format", "csv").stdout))
    assert [row["bot"] for row in rows if row["game"] == "h"] == ["c", "d"]


def test_an_anchor_stands_at_25():
    assert ",bob,25.000,0.000," in rate(CLEAN, "--anchor", "bob", "--format", "csv").stdout
    assert rate(CLEAN, "--anchor", "nobody").exit_code == 2


@pytest.mark.parametrize("rating", ["batch", "online"])
def test_long_work_shows_progress(monkeypatch, rating):
    monkeypatch.setattr(progress, "_LINE_SECONDS", 0)
    said = rate(CLEAN + "\n" * 5000, "--rating", rating).stderr
    assert "Read 5,000 lines" in said
    assert "Rating results: 4 matches" in said
