"""Each course site's download and gradebook: whose a hand-in is, and which attempt plays."""

from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import pytest

from arena.api.contests import load_tournament
from arena.bots.source.contents import hand_in
from arena.config.roster import read_roster
from arena.model.errors import InputError
from arena.model.settings import Defaults
from arena.results.store import StoreWriter
from tests.course.downloads import (
    SITES,
    Pupil,
    Upload,
    bot,
    brightspace,
    canvas,
    gradescope,
    moodle,
    write_course,
    write_download,
)

HOUSE = '[[bots]]\nbuiltin = "random"\n[[bots]]\nbuiltin = "greedy"\n'
ASH, BIRCH = Pupil("Ash", "Alder", 4101), Pupil("Birch", "Beech", 4102)
MONDAY = datetime(2026, 9, 28, 21, 15, 58)


def entries():
    return load_tournament(None)[1].entries


def files_of(attempt):
    with hand_in(attempt.source, Defaults()) as found:
        return {one.path: b"".join(one.chunks()).decode() for one in found if ".py" in one.path}


def read(files, roster=None):
    write_download(files)
    keys = 'games = ["ambush"]\nsubmissions = "download.zip"\n'
    if roster:
        Path("roster.csv").write_text(roster)
    Path("tournament.toml").write_text(keys + 'roster = "roster.csv"\n' * bool(roster) + HOUSE)
    return entries()


def by_id(found):
    """The code of each student's latest attempt."""
    latest = {name: files_of(attempts[0]) for name, attempts in found.uploads.items()}
    return {one.id: latest.get(one.entrant) for one in found.students}


def random_class(random):
    firsts, lasts = ["Ash", "Zoë", "Sam", "Mary Ann"], ["Lee", "Alder", "de Beech", "Late"]
    pupils = [
        Pupil(random.choice(firsts), random.choice(lasts), 4100 + n, random.choice(["", "", "Red"]))
        for n in range(random.randint(2, 7))
    ]
    uploads = []
    for number, minutes in enumerate(random.sample(range(20_000), random.randint(1, 12))):
        files = {"bot.py": bot(head=f"# upload {number}")}
        files |= {"helper.py": f"# upload {number}"} if random.random() < 0.5 else {}
        files |= {"report.pdf": "%PDF"} if random.random() < 0.3 else {}
        at = MONDAY + timedelta(minutes=minutes)
        uploads.append(Upload(random.choice(pupils), at, files, late=minutes > 15_000))
    return pupils, uploads


@pytest.mark.parametrize("site", SITES)
def test_the_attempt_that_plays_is_the_latest_or_the_hand_in_is_ambiguous(site):
    for seed in range(25):
        pupils, uploads = random_class(Random(seed))
        write_course(site, pupils, uploads, HOUSE)
        found = entries()
        for pupil, student in zip(pupils, found.students, strict=True):
            team = [one for one in pupils if one == pupil or (one.team and one.team == pupil.team)]
            own = [upload for upload in uploads if upload.pupil in team]
            kinds = {one.kind for one in found.left_out if one.name == student.entrant}
            if "ambiguous" in kinds:
                # Only Brightspace gives nothing but a name to go by.
                namesakes = [one for one in pupils if one.name in {p.name for p in team}]
                assert site is brightspace and len(namesakes) > len(team), seed
            elif own:
                latest = max(own, key=lambda upload: upload.at)
                attempt = found.uploads[student.entrant][0]
                code = {name: text for name, text in latest.files.items() if ".py" in name}
                assert (files_of(attempt), kinds) == (code, set()), seed
                assert attempt.late == (
                    latest.late if site in (canvas, moodle, gradescope) else None
                )
            else:
                assert (kinds, student.entrant in found.uploads) == ({"missing"}, False), seed
        assert "unmatched" not in {one.kind for one in found.left_out}


@pytest.mark.parametrize("site", SITES[:-1])
@pytest.mark.parametrize("has_roster", [True, False])
def test_a_name_that_a_site_wrote_is_no_entrant_s(site, has_roster):
    uploads = [Upload(pupil, MONDAY, {"bot.py": bot()}) for pupil in (ASH, BIRCH)]
    write_course(site, [ASH, BIRCH], uploads, HOUSE)
    file = Path("tournament.toml")
    file.write_text(file.read_text().replace("roster =", "roster =" if has_roster else "#"))
    found = entries()
    assert (len(found.uploads), found.left_out) == (2, [])
    assert not any(word in str(list(found.uploads)).lower() for word in ("alder", "ash", "410"))
    assert "alder" in found.students[0].name.lower() or "alder" in found.students[1].name.lower()
    assert found.uploads.keys() != entries().uploads.keys()


def test_a_results_folder_keeps_the_names_that_it_took_from_files():
    write_course(canvas, [ASH, BIRCH], [Upload(ASH, MONDAY, {"bot.py": bot()})], HOUSE)
    Path("old").mkdir()
    with StoreWriter.open(Path("old")) as store:
        store.enter([("alderash_4101_990001_bot", "1")])
    found = load_tournament(None, Path("old"))[1].entries
    assert list(found.uploads) == ["alderash_4101_990001_bot"]


@pytest.mark.parametrize(
    ("text", "site", "name", "id"),
    [
        (
            "LastName,FirstName,ID,SIS Login ID,Section\nAlder,Ash,07,aa,AI",
            "Canvas",
            "Ash Alder",
            "07",
        ),
        ('Student,ID\n"Alder, Ash",7\n"Student, Test",9', "Canvas", "Alder, Ash", "7"),
        (
            "First name,Surname,ID number,Email address\nAsh,Alder,,a@b",
            "Moodle",
            "Ash Alder",
            "a@b",
        ),
        ("Identifier,Status,Grade\nParticipant 7,,", "Moodle", "Participant 7", "Participant 7"),
        ("Username,End-of-Line Indicator\n#aa,#", "Brightspace", "#aa", "#aa"),
        ("First Name,Last Name,SID,Email\nAsh,Alder,007,a@b", "Gradescope", "Ash Alder", "007"),
    ],
)
def test_the_other_forms_of_the_gradebooks(text, site, name, id):
    Path("roster.csv").write_text(text, "utf-16")
    roster = read_roster(Path("roster.csv"))
    assert [(roster.site, one.name, one.id) for one in roster.people] == [(site, name, id)]
    with pytest.raises(InputError, match="not for the public"):
        assert roster.names


CODE = {"bot.py": bot(head="import helper"), "helper.py": ""}
ASHS = "name,id\nash,4101\n"


@pytest.mark.parametrize(
    "start",
    [
        "Ash Alder_4101_assignsubmission_file_",
        "Ash Alder_4101_assignsubmission_file_/",
        "4101-7 - Ash Alder - 29 September, 2026 2115 - ",
        "alderash_4101_77_",
        "Task_1_4101_attempt_2026-09-29-21-15-58_",
    ],
)
def test_the_files_of_one_attempt_are_one_bot_under_their_own_names(start):
    found = read({start + name: text for name, text in CODE.items()} | {"x.txt": ""}, ASHS)
    assert (by_id(found), found.left_out) == ({"4101": CODE}, [])


def test_a_name_that_a_site_changed_is_put_back():
    start = "Task_4101_attempt_2026-09-29-21-15-58"
    receipt = f"Files:\r\n\tOriginal filename: helper.py\r\n\tFilename: {start}_helper(1).py\r\n"
    files = {
        f"{start}_bot.py": CODE["bot.py"],
        f"{start}_helper(1).py": "",
        f"{start}.txt": receipt,
    }
    assert by_id(read(files, ASHS)) == {"4101": CODE}
    reads = bot(head="open('table-2.py')")
    files = {"a_4101_7_bot-1.py": reads, "a_4101_8_table-2.py": "", "a_4101_text.html": ""}
    assert by_id(read(files, ASHS)) == {"4101": {"bot.py": reads, "table-2.py": ""}}


def test_an_id_and_a_name_that_disagree_are_ambiguous():
    roster = "OrgDefinedId,Last Name,First Name\n#1,Lee,Ash\n#2,Lee,Sam\n#3,Oak,Ivy\n"
    found = read({"1-9 - Sam Lee - Oct 1, 2026 805 AM/bot.py": bot(), "index.html": ""}, roster)
    assert [(one.person, one.kind) for one in found.left_out] == [
        ("Ash Lee", "ambiguous"),
        ("Sam Lee", "ambiguous"),
        ("Ivy Oak", "missing"),
    ]
    found = read({"3-9 - Sam Lee - Oct 1, 2026 805 AM/bot.py": bot(), "index.html": ""}, roster)
    assert [id for id, code in by_id(found).items() if code] == ["#2"]


def test_a_moodle_group_goes_by_its_name_and_not_by_its_number():
    roster = "Identifier,Full name,team\nParticipant 1,Ash Alder,\nParticipant 2,Ivy Oak,Group A\n"
    found = read({"Group A_1_assignsubmission_file/bot.py": bot()}, roster)
    assert list(found.uploads) == ["Group A"]


@pytest.mark.parametrize(("filed_as", "is_group"), [("redteam", True), ("alderzoë", False)])
def test_a_canvas_groups_other_members_are_not_said_to_have_done_nothing(filed_as, is_group):
    roster = 'Student,ID,SIS User ID\n"Alder, Zoë",4101,s1\n"Oak, Ivy",4102,s2\n'
    (ivy,) = read({f"{filed_as}_4101_990001_bot.py": bot()}, roster).left_out
    assert ("column team" in ivy.cause, "nothing" in ivy.cause) == (is_group, not is_group)


def test_a_gradescope_group_needs_a_team_column():
    metadata = (
        "submission_1:\n  :submitters:\n  - :name: A\n    :sid: 7\n  - :name: B\n    :sid: 8\n"
    )
    files = {"submission_metadata.yml": metadata, "submission_1/bot.py": bot()}
    assert list(read(files, "name,id,team\nA,7,Red\nB,8,Red\n").uploads) == ["Red"]
    faults = read(files, "name,id\nA,7\nB,8\n").left_out
    assert [(one.kind, "column team" in one.detail) for one in faults] == [("ambiguous", True)] * 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [("- " * 1000, "nested more than 100"), ("a: [", "not valid YAML"), ("a: b", "submitters")],
    ids=range(3),
)
def test_bad_metadata_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read({"submission_metadata.yml": text, "submission_1/bot.py": ""})


def test_the_two_orders_of_a_date_that_cannot_be_told_apart_are_ambiguous():
    files = {f"4101-7 - Ash - {day} 915 PM/bot.py": f"#{day}" for day in ("1-10-2026", "9-1-2026")}
    assert [one.kind for one in read(files, ASHS).left_out] == ["ambiguous"]
