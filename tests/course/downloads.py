"""Classes, and their downloads and gradebooks as each course site writes them."""

import csv
import io
import zipfile
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

BOT = """from arenabot import Bot, run
{head}
class Mine(Bot):
    def act(self, turn):
        return {answer}

run(Mine)
"""


def bot(answer="turn.legal_actions[0]", head=""):
    return BOT.format(head=head, answer=answer)


def nth(number, head=""):
    """A sound bot that plays unlike any of another number."""
    return bot(
        f"turn.legal_actions[{number} * (len(turn.history) + 3) % 97 % len(turn.legal_actions)]",
        head,
    )


RESIGNS = bot('"forfeit"')


class Pupil(NamedTuple):
    first: str
    last: str
    number: int
    team: str = ""

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def login(self):
        return f"{self.first[0]}_{self.last}{self.number % 100}".lower().replace(" ", "")


class Upload(NamedTuple):
    pupil: Pupil
    at: datetime
    files: dict
    late: bool = False


def _latest(uploads):
    return {upload.pupil: upload for upload in sorted(uploads, key=lambda one: one.at)}


def canvas(pupils, uploads):
    files, number = {}, 990_000
    for upload in sorted(_latest(uploads).values(), key=lambda one: one.at):
        pupil, earlier = upload.pupil, sum(one.pupil == upload.pupil for one in uploads) - 1
        start = f"{pupil.last}{pupil.first}".lower().replace(" ", "") + "_LATE" * upload.late
        for name, text in upload.files.items():
            name = name.replace(".", f"-{earlier}.") if earlier else name
            files[f"{start}_{pupil.number}_{(number := number + 1)}_{name}"] = text
    rows = [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Homework 3 (771)"]]
    rows += [["", "", "", "", "", "Manual Posting"], ["    Points Possible", *[""] * 4, "10.00"]]
    people = [
        [f"{p.last}, {p.first}", p.number, f"S9{p.number}", p.login, "AI", ""] for p in pupils
    ]
    return files, rows, people


def moodle(pupils, uploads):
    files, latest, people = {}, _latest(uploads), []
    for pupil, upload in latest.items():
        start = f"{pupil.name}_{pupil.number}_assignsubmission"
        files |= {f"{start}_file/{name}": text for name, text in upload.files.items()}
        files[f"{start}_onlinetext/onlinetext.html"] = "<p>See the file.</p>"
    for pupil in pupils:
        status, at = "No submission", "-"
        if upload := latest.get(pupil):
            status = "Submitted for grading" + " - 2 hours 5 mins late" * upload.late
            at = f"{upload.at:%A, %-d %B %Y, %-I:%M %p}"
        email = f"{pupil.login}@example.org"
        people.append([f"Participant {pupil.number}", pupil.name, email, status, "", at])
    header = ["Identifier", "Full name", "Email address", "Status", "Grade"]
    return files, [[*header, "Last modified (submission)"]], people


def blackboard(pupils, uploads):
    files = {}
    for upload in uploads:
        start = f"Homework_3_{upload.pupil.login}_attempt_{upload.at:%Y-%m-%d-%H-%M-%S}"
        files |= {f"{start}_{name}": text for name, text in upload.files.items()}
        files[f"{start}.txt"] = f"Name: {upload.pupil.name} ({upload.pupil.login})\nAssignment: 3\n"
    header = ["Last Name", "First Name", "Username", "Student ID", "Last Access", "Availability"]
    return files, [header], [[p.last, p.first, p.login, f"00{p.number}", "", "Yes"] for p in pupils]


def brightspace(pupils, uploads):
    """Its number for a person is not the gradebook's."""
    files = {"index.html": "<html></html>"}
    for upload in uploads:
        start = (
            f"7{upload.pupil.number}-88201 - {upload.pupil.name} - {upload.at:%b %-d, %Y %-I%M %p}"
        )
        files |= {f"{start}/{name}": text for name, text in upload.files.items()}
    header = ["OrgDefinedId", "Username", "Last Name", "First Name", "End-of-Line Indicator"]
    return (
        files,
        [header],
        [[f"#00{p.number}", f"#{p.login}", p.last, p.first, "#"] for p in pupils],
    )


def gradescope(pupils, uploads):
    files, metadata, latest = {}, "---\n", _latest(uploads)
    for number, (pupil, upload) in enumerate(latest.items(), 4001):
        files |= {f"export/submission_{number}/{name}": text for name, text in upload.files.items()}
        metadata += (
            f"submission_{number}:\n  :submitters:\n  - :name: {pupil.name}\n"
            f"    :sid: 00{pupil.number}\n    :email: {pupil.login}@example.org\n"
            f"  :created_at: {upload.at:%Y-%m-%d %H:%M:%S}.861687000 Z\n  :score: 2.0\n"
        )
    files["export/submission_metadata.yml"] = metadata
    lateness = {p: "02:05:00" if one.late else "00:00:00" for p, one in latest.items()}
    people = [
        [p.name, f"00{p.number}", f"{p.login}@example.org", lateness.get(p, "")] for p in pupils
    ]
    return files, [["Name", "SID", "Email", "Lateness (H:M:S)"]], people


def plain(pupils, uploads):
    files = {}
    for upload in uploads:
        start = f"s{upload.pupil.number}_{upload.at:%Y-%m-%d-%H-%M-%S}"
        files |= {f"{start}/{name}": text for name, text in upload.files.items()}
    return files, [["name", "id"]], [[f"pupil {p.number}", f"s{p.number}"] for p in pupils]


SITES = [canvas, moodle, blackboard, brightspace, gradescope, plain]


def write_download(files, path="download.zip"):
    with zipfile.ZipFile(path, "w") as download:
        for name, text in files.items():
            download.writestr(zipfile.ZipInfo(name), text)


def write_course(site, pupils, uploads, more="", folder=Path()):
    files, head, people = site(pupils, uploads)
    if any(pupil.team for pupil in pupils):
        head[0].append("team")
        people = [[*row, pupil.team] for row, pupil in zip(people, pupils, strict=True)]
    write_download(files, folder / "download.zip")
    text = io.StringIO()
    csv.writer(text).writerows([*head, *people])
    (folder / "roster.csv").write_text(text.getvalue(), encoding="utf-8-sig")
    (folder / "tournament.toml").write_text(
        'games = ["ambush"]\nrounds = 1\nworkers = 1\nsandbox = false\n'
        f'submissions = "download.zip"\nroster = "roster.csv"\n{more}'
    )
