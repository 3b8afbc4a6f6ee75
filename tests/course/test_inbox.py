"""The roster, and whose each file in an inbox is."""

import os
import re
import tarfile
from pathlib import Path

import pytest

from arena.bots.prepare import version_of
from arena.config import hand_in_entrant
from arena.config.roster import read_roster
from arena.contests.tournament.field import described
from arena.model.errors import InputError
from tests.bots.host import write_files
from tests.bots.packing import packed, tar_of
from tests.config.files import load, load_course, names, write

ROSTER = "name,id\nann,1001\nbob,1002\n"


def with_roster(files, roster=ROSTER):
    write("class.csv", roster)
    for number, name in enumerate(files):
        os.utime(write(f"inbox/{name}"), (0, number / 10))
    return load_course('submissions = "inbox"\nroster = "class.csv"')[1].entries


def uploads(inbox):
    return {name: [one.label for one in attempts] for name, attempts in inbox.uploads.items()}


@pytest.mark.parametrize(
    "data",
    [
        "Spring\r\n\r\nID;Mail;Name\r\n001001;a@b;Zoë\r\n;;\r\n1002;;bob \r\n".encode("cp1252"),
        "name\tid\nZoë\t1001.0\nname\tid\nbob\t'1002".encode("utf-16"),
        'sep=,\n"Name", "Id"\n"Zoe\u0308","1,001"\nbob,"=""1002"""'.encode("utf-8-sig"),
        "name,id\rZoë,1001\rbob,1002\r".encode(),
    ],
)
def test_a_roster_as_spreadsheets_save_it(data):
    roster = read_roster(write_files(Path(), {"a.csv": data}) / "a.csv")
    assert roster.names == ["Zoë", "bob"]
    assert [person.ids[0] for person in roster.people] == [("1001",), ("1002",)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,number\nann,1", "has no header row with the columns name and id"),
        ("name,id,id\nann,1,2", "line 1: two columns have the same heading"),
        ("name,id\n", "lists nobody"),
        ("name,id\nann,", "line 2: ann needs an id"),
        ("name,id\n,1", "line 2: the name is empty"),
        ("name,id\nann,1\nbob,01", "line 3: ann and bob have the same id"),
        ("name,id\nann,1\nann,2", "line 3: ann has two ids, 1 and 2. If they are two people, add"),
        ("name,id,team\nann,1,\nbob,2,ann", "line 3: ann has two ids"),
        ("name,id,team\nann,1,red\nann,1,blue", "line 3: ann is in two teams"),
        (
            "name,id\n" + "".join(f"a{n},{n}\n" for n in range(100_000)),
            "line 5002: lists more than the limit of 5,000",
        ),
        ("name,id\nann,1\nAnn,2", "line 3: the names 'ann' and 'Ann' are too alike"),
        ("name,id\nann,1.23457E+11", "line 2: a spreadsheet has rounded the id"),
        ('name,id\n"ann,1\nbob,2', "line 3: unexpected end of data"),
        ("PK\3\4", "is a workbook or a document; save it as CSV"),
        ("#" * 17_000_000, "is larger than the limit of 16 MB"),
    ],
    ids=range(15),
)
def test_a_bad_roster_names_the_line_and_the_cause(text, cause):
    with pytest.raises(InputError, match=f"cup.toml: roster: .*class.csv: {re.escape(cause)}"):
        with_roster([], text)


def test_an_id_is_a_whole_word_and_a_team_may_have_several():
    roster = "name,id,team\nAnn,ann,red\nBo,Bo.Li,red\nblue,ann-marie\ngreen,1\n"
    inbox = with_roster(["ANN_bo.li.zip", "ann-marie-1.zip", "joanna.zip", "ann+1.py"], roster)
    assert uploads(inbox) == {"blue": ["ann-marie-1.zip"], "red": ["ANN_bo.li.zip"]}
    assert [(one.name, one.file, one.kind) for one in inbox.left_out] == [
        ("hand-in 2", "joanna.zip", "unmatched"),
        ("red", "ann+1.py", "ambiguous"),
        ("green", "ann+1.py", "ambiguous"),
    ]


def test_a_number_in_a_date_is_nobody_s_id_and_an_id_is_no_date():
    roster = "name,id,team\nann,15,\nbob,20240102,red\ncy,20240315,red\n"
    inbox = with_roster(["x_2026-09-15.py", "20240102_bot.py", "20240315_bot.js"], roster)
    assert sorted(one.kind for one in inbox.left_out) == ["ambiguous", "missing", "unmatched"]


@pytest.mark.parametrize(
    "latest_first",
    [
        ["1001_bot-10.zip", "1001_bot-2.tar.gz", "1001_bot.zip"],
        ["1001 (2).py", "1001 (1).py", "1001.py"],
        ["a_LATE_1001_7_bot.zip", "a_1001_6_bot-1.zip"],
        ["1001_2026-10-01-08-05-03.py", "1001_2026-09-29-21-15-58.py"],
        ["1001_2026-10-01T08.05_bot.py", "1001_2026-09-29T21.15_bot (3).py"],
        ["1001_20261001_080503.py", "1001_20260929_211558_late.py"],
        ["1001 Oct 1, 2026 805 AM.py", "1001 Sep 29, 2026 1215 AM.py"],
        ["1001_2026-10-01 (1).py", "1001_2026-10-01.py"],
        ["1001_v2.zip", "1001_v1.zip"],
        ["bot-1001-1.zip", "bot-1001.zip"],
    ],
)
def test_a_later_upload_replaces_an_earlier_one(latest_first):
    assert uploads(with_roster(latest_first)) == {"ann": latest_first}


def test_dates_decide_where_names_do_not_and_otherwise_both_are_named():
    inbox = with_roster(["1001_new.zip", "1001_old.zip", "1002.zip", "1002.pdf"])
    assert uploads(inbox) == {"bob": ["1002.zip"]}
    assert [(one.name, one.kind) for one in inbox.left_out] == [("ann", "ambiguous")]
    assert all(f"1001_{age}.zip" in inbox.left_out[0].described() for age in ("new", "old"))
    os.utime("inbox/1001_new.zip", (0, 3600))
    assert uploads(with_roster([]))["ann"] == ["1001_new.zip", "1001_old.zip"]


@pytest.mark.parametrize(
    "files", [["1001_v2.py", "1001_v1 (1).py"], ["1001_29-09-2026.py", "1001_01-10-2026.py"]]
)
def test_signs_that_disagree_are_ambiguous(files):
    for name in files:
        write(f"inbox/{name}", f"# {name}")
    assert [one.kind for one in with_roster([]).left_out] == ["ambiguous", "missing"]


def test_two_uploads_of_the_same_bot_are_not_ambiguous():
    assert list(uploads(with_roster(["1001_a.py", "1001_b.py"]))) == ["ann"]


def test_a_notebook_gets_told_what_to_hand_in():
    inbox = with_roster(["1001.ipynb", "1002/work.ipynb"])
    assert "hand in a .py file" in inbox.left_out[0].cause
    with pytest.raises(InputError, match=r"work\.ipynb is a notebook.*hand in a \.py file"):
        version_of(hand_in_entrant("bob", inbox.uploads["bob"][0].source))


def test_a_crowd_that_has_handed_in_nothing_gets_one_line():
    inbox = with_roster([".gitkeep"], "name,id\n" + "".join(f"a{n},{n}\n" for n in range(5000)))
    (line,) = described(inbox.left_out)
    assert line.startswith("5,000 on the roster have handed in nothing: a0, a1")


@pytest.mark.parametrize("around", ["", "Assignment 1/"])
def test_one_bad_entry_in_a_download_costs_only_its_owner(around):
    files = {"ann.py": "print()", "bob/bot.py": "", "cy/../../escaped": "", "__MACOSX/._ann": ""}
    files = {around + name: text for name, text in files.items()}
    link = {"name": f"{around}dee/bot.py", "type": tarfile.SYMTYPE, "linkname": "../bob/bot.py"}
    write_files(
        Path(),
        {
            "all.zip": packed("all.zip", files),
            "all.tar": tar_of(files | {f"{around}z.py": "#"}, **link),
        },
    )
    settings, hand_ins = load_course('submissions = "all.zip"')
    inbox = hand_ins.entries
    assert names(settings)[2:] == ["ann", "bob"]
    assert settings.entrants[2].source.read_text() == "print()"
    assert [(one.name, "would land outside" in one.cause) for one in inbox.left_out] == [
        ("cy", True)
    ]
    assert [one.name for one in load_course('submissions = "all.tar"')[1].entries.left_out] == [
        "cy",
        "dee",
    ]


def test_a_download_that_cannot_be_read_is_the_organisers_to_mend():
    write("all.zip", "<html>Please log in</html>")
    with pytest.raises(InputError, match=r"submissions: .*all\.zip is not a zip"):
        load('submissions = "all.zip"')


def test_the_defaults_reach_each_hand_in():
    write("inbox/ann.py")
    settings = load('submissions = "inbox"\n[defaults]\ncommand = "py -u a.py"\nprotocol = "stdio"')
    defaults = settings.entrants[-1].defaults
    assert (defaults.command, defaults.protocol) == (("py", "-u", "a.py"), "stdio")
    with pytest.raises(InputError, match=r"defaults\.comand: unknown key; did you mean 'command'"):
        load('[defaults]\ncomand = "x"')
