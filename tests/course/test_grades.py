"""From a download to the grades, and the rulings on the way, with real bots."""

import csv
import io
import json
import zipfile
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from arena import run_tournament
from arena.contests import rulings
from arena.contests.status import status_of
from arena.course.accept import accept, restore
from arena.course.erase import erase
from arena.course.grades import grades_csv
from arena.model.errors import InputError
from arena.results.store import ORGANISER, Store
from tests.course.downloads import (
    RESIGNS,
    Pupil,
    Upload,
    blackboard,
    bot,
    canvas,
    nth,
    plain,
    write_course,
    write_download,
)
from tests.harness import arena, leaderboard

ASH, BIRCH = Pupil("Ashlyn", "Aldergrove", 410177), Pupil("Birch", "Beech", 410288)
SAM, OTHER_SAM = Pupil("Sam", "Lee", 410399), Pupil("Sam", "Lee", 410411)
OUT = Path("results")


def day(number):
    return datetime(2026, 9, 28, 9) + timedelta(days=number)


def upload(pupil, number, code, late=False):
    return Upload(pupil, day(number), {"bot.py": code}, late)


def run(out=OUT, **keys):
    events = []
    summary = run_tournament("tournament.toml", out=out, on_event=events.append, **keys).summary
    return summary, "\n".join(event.text for event in events)


def grades(folder=OUT):
    with Store.open(folder, ORGANISER) as store:
        return {line["id"]: line for line in csv.DictReader(io.StringIO(grades_csv(store)))}


def test_the_grades_have_each_line_of_the_roster_and_a_score_against_each_baseline():
    formula = Pupil("@x", "=1+1", 410522)
    uploads = [upload(ASH, 0, nth(1)), upload(SAM, 1, RESIGNS, late=True)]
    more = 'baselines = ["greedy", "loser.py"]\n'
    write_course(canvas, [ASH, SAM, OTHER_SAM, formula], uploads, more)
    Path("loser.py").write_text(bot('"forfeit" if turn.history[6:] else turn.legal_actions[0]'))
    assert run()[0].played == 2 + 2 * 2 * 2
    lines = grades()
    keys = ("name", "status", "rank", "late", "file", "score_vs_loser")
    assert [[line[key] for key in keys] for line in lines.values()] == [
        [
            "Aldergrove, Ashlyn",
            "played",
            "1",
            "false",
            "aldergroveashlyn_410177_990001_bot.py",
            "1.0",
        ],
        ["Lee, Sam", "played", "2", "true", "leesam_LATE_410399_990002_bot.py", "0.0"],
        ["Lee, Sam", "missing", "", "", "", ""],
        ["'=1+1, @x", "missing", "", "", "", ""],
    ]
    ranks = {row["bot"]: row["rank"] for row in leaderboard(OUT)}
    aliases = [lines[id]["entrant"] for id in ("410177", "410399")]
    assert ranks == {"greedy": "", "loser": "", aliases[0]: "1", aliases[1]: "2"}
    summary, _ = run()
    assert (summary.played, summary.reused, grades()) == (0, 10, lines)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "matches"),
    [
        ({"pairing": "knockout"}, 2),
        ({"pairing": "swiss"}, 2),
        ({"pairing": "adaptive", "matches": 4}, 2),
        ({"games": ["capture-the-flag-3p"]}, 6),
    ],
)
def test_everybody_meets_a_baseline_under_any_pairing_and_in_any_game(keys, matches):
    pupils = [ASH, BIRCH, SAM]
    uploads = [upload(pupil, 0, RESIGNS) for pupil in pupils]
    write_course(plain, pupils, uploads, 'baselines = ["random"]')
    played = run(**keys)[0].played
    assert all(line["score_vs_random"] for line in grades().values())
    with Store.open(OUT, ORGANISER) as store:
        assert len(list(store.matches(bot="random", set_aside=False))) == 3 * matches
        assert (status_of(store).state, status_of(store).played) == ("finished", played)
    summary, _ = run(**keys)
    assert (summary.played, summary.reused) == (0, played)


@pytest.mark.slow
def test_house_bots_take_no_student_s_rank_or_place_and_a_stage_knows_the_students():
    uploads = [upload(ASH, 0, nth(1)), upload(BIRCH, 0, nth(2)), upload(SAM, 0, RESIGNS)]
    write_course(canvas, [ASH, BIRCH, SAM], uploads, '[[bots]]\nbuiltin = "greedy"')
    run()
    assert leaderboard(OUT)[0]["bot"] == "greedy"
    ranks = [line["rank"] for line in grades().values()]
    assert (ranks[0], ranks[2:]) == ("1", ["3"])
    run(out="final", from_=OUT, top=2)
    assert grades(Path("final")).keys() == {"410177", "410288"}
    assert len(leaderboard(Path("final"))) == 2
    Path("mail.py").write_text(nth(4))
    with pytest.raises(InputError, match="greedy is not a hand-in"):
        accept(OUT, "greedy", Path("mail.py"), "asked", False)
    accept(Path("final"), "410177", Path("mail.py"), "asked", False)
    assert run(out="final", from_=OUT, top=2)[0].played == 2
    assert grades(Path("final"))["410177"]["file"] == "mail.py"


def test_two_canvas_downloads_in_one_folder_give_an_attempt_to_fall_back_on():
    start = "aldergroveashlyn_410177_99000"
    files = {f"{start}1_bot.py": nth(1), f"{start}2_bot-1.py": "import arenabot; def ("}
    write_course(canvas, [ASH, BIRCH], [])
    write_download(files | {"beechbirch_410288_990003_bot.py": bot("1 / 0")})
    run()
    ash, birch = grades()["410177"], grades()["410288"]
    assert ash["file"].endswith("990001_bot.py") and "an earlier hand-in plays" in ash["remarks"]
    assert "forfeited every match" in birch["remarks"]


@pytest.mark.slow
def test_the_latest_attempt_plays_unless_it_cannot_be_started():
    crashes = bot("1 / 0")
    uploads = [upload(pupil, 0, nth(pupil.number)) for pupil in (ASH, BIRCH)]
    uploads += [upload(ASH, 1, crashes), upload(BIRCH, 1, "import arenabot; def (")]
    write_course(blackboard, [ASH, BIRCH], uploads)
    summary, _ = run()
    ash, birch = grades()[ASH.login], grades()[BIRCH.login]
    assert ("09-29" in ash["file"], ash["forfeits"]) == (True, "2")
    assert "earlier" not in ash["remarks"]
    assert "09-28" in birch["file"]
    assert "an earlier hand-in plays" in birch["remarks"] and "can't be started" in birch["remarks"]
    assert [(one.person, one.still_playing) for one in summary.left_out] == [("Birch Beech", True)]


@pytest.mark.slow
def test_accept_lets_a_late_hand_in_into_a_frozen_folder_and_restore_undoes_it():
    uploads = [upload(ASH, 0, RESIGNS), upload(BIRCH, 0, nth(2))]
    write_course(canvas, [ASH, BIRCH, SAM], uploads)
    run()
    rulings.freeze(OUT)
    before = grades()
    uploads += [upload(ASH, 3, nth(1), late=True), upload(SAM, 4, nth(3), late=True)]
    write_course(canvas, [ASH, BIRCH, SAM], uploads)
    ashs, sams = "aldergroveashlyn_LATE_410177_990002_bot-1.py", "leesam_LATE_410399_990003_bot.py"
    summary, said = run()
    assert (summary.played, ashs in said, sams in said, grades()) == (0, True, True, before)

    with pytest.raises(InputError, match="is not in"):
        accept(OUT, "410177", Path("nothing.py"), "ill", False)
    accept(OUT, "Ashlyn Aldergrove", Path(ashs), "ill", False)
    Path("mail.py").write_text(nth(4))
    arena("accept results 410399 mail.py --reason ill --no-sandbox", cwd=Path.cwd())
    assert grades()["410399"]["status"] == "not yet played"
    assert run()[0].played == 6
    after = grades()
    assert [after["410177"][key] for key in ("file", "late", "forfeits")] == [ashs, "true", "0"]
    assert (after["410399"]["file"], after["410399"]["remarks"]) == (
        "mail.py",
        "accepted by a ruling",
    )

    restore(OUT, ["410177", after["410399"]["entrant"]], "")
    assert (grades(), run()[0].played, grades()) == (before, 0, before)
    accept(OUT, "410399", Path("mail.py"), "ill", False)
    rulings.freeze(OUT, undo=True)
    run()
    assert (grades()["410399"]["file"], grades()["410177"]["file"]) == ("mail.py", ashs)


@pytest.mark.slow
def test_an_ambiguous_hand_in_gets_no_grade_until_it_is_accepted():
    write_course(plain, [ASH, BIRCH, SAM], [upload(p, 0, nth(p.number)) for p in (ASH, BIRCH, SAM)])
    run()
    with zipfile.ZipFile("download.zip", "a") as download:
        download.writestr(zipfile.ZipInfo("s410177_final.py"), nth(5))
    run()
    line = grades()["s410177"]
    assert (line["status"], line["rank"], "is the latest" in line["remarks"]) == (
        "left out",
        "",
        True,
    )
    accept(OUT, "s410177", Path("s410177_final.py"), "asked", False)
    assert run()[0].left_out == []
    assert grades()["s410177"]["status"] == "played"


def everything_in(folder):
    for path in (path for path in folder.rglob("*") if path.is_file()):
        yield bytes(path) + path.read_bytes()
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                yield from map(archive.read, archive.namelist())


@pytest.mark.parametrize(
    ("site", "pairing"),
    [(canvas, "round-robin"), pytest.param(plain, "knockout", marks=pytest.mark.slow)],
)
def test_erase_leaves_no_byte_of_a_person_and_changes_nobody_s_result(site, pairing):
    code = bot(
        "print('MARKER') or turn.note('MARKER') or "
        "1 / (len(turn.history) < 9) and turn.legal_actions[0]"
    )
    uploads = [upload(ASH, 0, code), upload(BIRCH, 0, nth(2)), upload(SAM, 0, nth(3))]
    write_course(site, [ASH, BIRCH, SAM], uploads, f'pairing = "{pairing}"')
    if site is plain:
        run()
    else:
        run_tournament(out=OUT, dry_run=True)
    run(fresh=True)
    id = next(id for id in grades() if "410177" in id)
    entrant = grades()[id]["entrant"]
    rulings.withdraw(OUT, entrant, "Ashlyn Aldergrove copied" if site is canvas else "MARKER")
    rulings.restore(OUT, [entrant], f"not {id}")
    rulings.freeze(OUT)
    before = {key: line for key, line in grades().items() if key != id}
    secrets = [word.encode() for word in ("marker", "aldergrove", "410177", entrant)]
    assert sum(word in b"".join(everything_in(OUT)).lower() for word in secrets) >= 3

    erase(OUT, id, confirm=lambda question: None)
    assert [word for word in secrets if word in b"".join(everything_in(OUT)).lower()] == []
    assert grades() == before
    if pairing == "round-robin":
        rulings.freeze(OUT, undo=True)
        assert (run()[0].played, grades()) == (0, before)
        assert [word for word in secrets if word in b"".join(everything_in(OUT)).lower()] == []


@pytest.mark.slow
def test_erase_asks_first_and_a_teammate_keeps_the_grade():
    team = [ASH._replace(team="Red"), BIRCH._replace(team="Red")]
    write_course(canvas, [*team, SAM], [upload(team[0], 0, nth(1)), upload(SAM, 0, nth(2))])
    run()
    before = grades()
    assert "--yes" in arena("erase results 410177", cwd=Path.cwd(), status=1).stderr
    assert grades() == before
    arena("erase results 410177 --yes", cwd=Path.cwd())
    run_again = arena("grades results --format json", cwd=Path.cwd()).stdout
    assert {line["id"]: str(line["rank"]) for line in json.loads(run_again)} == {
        id: before[id]["rank"] for id in ("410288", "410399")
    }
    assert b"aldergrove" not in b"".join(everything_in(OUT)).lower()
