"""The manual's course, from the site's zip to feedback, with its own commands and file."""

import csv
import io
import re
import shlex
import zipfile
from urllib.parse import unquote, urldefrag

import pytest

from arena.contests import rulings
from arena.course.feedback import folder_names
from arena.results.store import ORGANISER, Store
from tests.course.test_submissions import needs_sandbox
from tests.harness import arena, leaderboard
from tests.manual.pages import page

BOT = """
from arenabot import Bot, run

class Mine(Bot):  # code-of-{id}
    def act(self, turn):
        print("printed-by-{id} <b>")
        turn.note("noted-by-{id}")
        if {crashes}:
            raise ValueError("raised-by-{id}")
        return turn.random.choice(turn.legal_actions)

run(Mine)
"""
ROSTER = {"Ada": 7001, "Ben Ödegaard": 7002, "Cy": 7003, "Dee/<i>": 7004, "Eve": 7005}
ROSTER |= {"Fay": 7006, "Gus": 7007}


def bot(id, crashes=False):
    return BOT.format(id=id, crashes=crashes and "len(turn.history) > 6")


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return data.getvalue()


def built(id, status):
    build = f"print('built-by-{id}'); exit({status})"
    manifest = f'command = "python bot.py"\nbuild = ["python", "-c", "{build}"]'
    return zipped({"bot.py": bot(id), "bot.toml": manifest})


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    manual = page("course.md")
    settings, commands = (
        re.search(f"```{kind}\n(.*?)```", manual, re.S)[1] for kind in ("toml", "sh")
    )
    (folder / "tournament.toml").write_text(f"{settings}workers = 1\nrounds = 1\n")
    roster = "".join(f"{name},{id}\n" for name, id in ROSTER.items())
    (folder / "roster.csv").write_text(f"name,id\n{roster}", encoding="utf-8")
    hand_ins = {
        "ada_7001_bot.zip": built(7001, 0),
        "ben_7002_bot.py": bot(7002),
        "cy_7003_bot.py": bot(7003, crashes=True),
        "dee_7004_bot.py": bot(7004),
        "eve_7005_bot.py": bot(7005),
        "fay_7006_bot.zip": built(7006, 1),
        "stranger_9999_bot.py": bot(9999),
    }
    (folder / "handins.zip").write_bytes(zipped(hand_ins))
    assert len(commands.splitlines()) <= 6
    for line in commands.splitlines():
        command, _, output = line.removeprefix("arena ").partition(" > ")
        done = arena(command, cwd=folder, status=int("--dry-run" in shlex.split(command)))
        if output:
            (folder / output).write_text(done.stdout, encoding="utf-8")
    return folder


pytestmark = [needs_sandbox, pytest.mark.slow]


def texts(home):
    for path in home.rglob("*.*"):
        yield path.read_text("utf-8") if path.suffix != ".zip" else code_in(path)


def code_in(path):
    with zipfile.ZipFile(path) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist())


def test_the_final_is_the_top_four_in_the_sandbox(course):
    ranked = [row["bot"] for row in leaderboard(course / "qualifier") if row["rank"]]
    with Store.open(course / "final", ORGANISER) as store:
        assert [(one.name, one.is_own) for one in store.entrants()] == [
            (name, False) for name in ranked[:4]
        ]
        assert store.tournament.pairing == "knockout"
    assert ranked[4:] == ["Cy"]


def test_the_grades_have_everybody_with_their_id(course):
    text = (course / "grades.csv").read_text("utf-8")
    lines = {line["name"]: line for line in csv.DictReader(io.StringIO(text))}
    assert {name: line["status"] for name, line in lines.items()} == dict.fromkeys(
        ROSTER, "played"
    ) | {"Fay": "left out", "Gus": "missing"}
    assert (lines["Cy"]["rank"], lines["Cy"]["wins"]) == ("5", "0")
    assert "build" in lines["Fay"]["remarks"]
    assert {name: int(line["id"]) for name, line in lines.items()} == ROSTER


def test_feedback_has_all_that_is_one_s_own_and_nothing_of_a_rival_s(course):
    homes = folder_names(list(ROSTER))
    assert {path.name for path in (course / "feedback").iterdir()} == set(homes.values())
    assert homes["Ben Ödegaard"] == "Ben Ödegaard"
    own = {"code-of", "printed-by", "noted-by"}
    expected = {
        "Ada": own | {"built-by"},
        "Cy": own | {"raised-by"},
        "Fay": {"built-by"},
        "Gus": set(),
    }
    for name, id in ROSTER.items():
        everything = "".join(texts(course / "feedback" / homes[name]))
        assert set(re.findall(r"\w+-(?:by|of)-(\d+)", everything)) <= {str(id)}
        shown = "".join(
            p.read_text("utf-8") for p in (course / "feedback" / homes[name]).rglob("*.html")
        )
        found = set(re.findall(r"(\w+-(?:by|of))-\d", everything)) - {"raised-by"}
        found |= set(re.findall(r"(raised-by)-\d", shown))
        assert found == expected.get(name, own)
        assert "Dee/<i>" not in shown
    assert "handed in nothing" in (course / "feedback" / "Gus" / "index.html").read_text("utf-8")


def test_every_link_in_feedback_stays_in_its_folder_and_works(course):
    home = course / "feedback" / "Cy"
    for file in home.rglob("*.html"):
        for link in re.findall(r'(?:href|src)="([^"#:]+)(?:#[^"]*)?"', file.read_text("utf-8")):
            target = (file.parent / unquote(urldefrag(link).url)).resolve()
            assert target.is_file() and target.is_relative_to(home.resolve()), (file, link)


def test_feedback_is_replaced_but_other_files_are_not(course, tmp_path):
    results = tmp_path / "results"
    arena("backup qualifier --out", results, cwd=course)
    (tmp_path / "out" / "Ada").mkdir(parents=True)
    assert "in the way" in arena("feedback results --out out", cwd=tmp_path, status=2).stderr
    (tmp_path / "out" / "Ada").rmdir()
    arena("feedback results --out out", cwd=tmp_path)
    home = tmp_path / "out" / "Ada"
    (home / "matches" / "remarks.html").write_text("well done")
    rulings.withdraw(results, "Ada", "SECRET")
    arena("feedback results --out out --replays 1", cwd=tmp_path)
    assert len(list((home / "matches").iterdir())) == 2
    assert "Withdrawn" in (home / "index.html").read_text("utf-8")
    assert "SECRET" not in "".join(texts(home))
