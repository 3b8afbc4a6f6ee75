"""How each of a course's commands grows with the number of students."""

import io
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import arena
from arena.api.contests import load_tournament
from arena.contests.tournament.run import enter
from arena.model.fixture import Fixture
from arena.model.results import Played
from arena.results.store import StoreWriter
from benchmarks.figure import Figure

_BOT = """\
from random import Random
from arenabot import Bot, run

class Mine(Bot):
    def act(self, turn):
        return Random({id} * 1000 + len(turn.history)).choice(turn.legal_actions)

run(Mine)
"""
_COMMANDS = (
    "grades results",
    "feedback results --out feedback",
    "accept results 100001 late.py --reason ill",
    "erase results 100002 --yes",
)


def measure(few: int = 30, many: int = 300) -> Iterator[Figure]:
    _seconds(2, ())  # Loads the modules and tries the sandbox, which would flatter the ratio.
    small, large = _seconds(few, _COMMANDS), _seconds(many, _COMMANDS)
    for name in small:
        detail = f"{large[name]:.2f} s against {small[name]:.2f} s of processor time"
        yield Figure(
            f"{name}: {many} students ÷ {few}", large[name] / small[name], 12, False, detail
        )


def _seconds(students: int, commands: tuple[str, ...]) -> dict[str, float]:
    """Taking in goes from the site's zip to a field that is built, compared and stored."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        file = _course(folder, students)
        (folder / "late.py").write_text(_BOT.format(id=1))
        (folder / "results").mkdir()
        with StoreWriter.open(folder / "results") as store:
            began = _processor_time()
            settings, intake = load_tournament(file)
            field, _ = enter(settings, store, lambda event: None, intake=intake)
            taken = {"taking in hand-ins": _processor_time() - began}
            assert len(field.ready) == students, field.report
            store.add(_a_ring_of_matches([entrant.name for entrant in field.ready]))
        for command in commands:
            began, words = _processor_time(), [sys.executable, "-m", "arena", *command.split()]
            subprocess.run(words, cwd=folder, check=True, capture_output=True)
            taken[f"arena {command.split()[0]}"] = _processor_time() - began
        return taken


def _a_ring_of_matches(names: list[str]) -> Iterator[Played]:
    """Each student has two, in a class of any size."""
    record = arena.play_match("ambush", ["random", "random"], seed=1)
    for place, bots in enumerate(zip(names, [*names[1:], names[0]], strict=True)):
        fixture = Fixture("ambush", bots, 1)
        yield Played(fixture, place, replace(record, match=fixture.id, bots=bots), True, {})


def _processor_time() -> float:
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def _course(folder: Path, students: int) -> Path:
    ids = range(100_000, 100_000 + students)
    with zipfile.ZipFile(folder / "download.zip", "w") as download:
        for id in ids:
            code = _BOT.format(id=id)
            whole = {"src/bot.py": code, "src/bot.toml": 'command = "python bot.py"'}
            shapes = [
                (f"student_{id}_9{id}_bot.py", code.encode()),
                (f"student_{id}_9{id}_bot.zip", _zipped(whole | {"src/requirements.txt": "numpy"})),
                (f"Student_{id}_assignsubmission_file_/bot.zip", _zipped({"player.py": code})),
            ]
            download.writestr(*shapes[id % len(shapes)])
    rows = "".join(f"Student {id},{id}\n" for id in ids)
    (folder / "roster.csv").write_text(f"Student,ID\n{rows}")
    file = folder / "tournament.toml"
    file.write_text('games = ["ambush"]\nsubmissions = "download.zip"\nroster = "roster.csv"\n')
    return file


def _zipped(files: dict[str, str]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()
