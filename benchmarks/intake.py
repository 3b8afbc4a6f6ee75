"""How taking in a course's hand-ins grows with their number."""

import io
import os
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

from arena.api.contests import load_tournament
from arena.contests.tournament.run import enter
from arena.results.store import StoreWriter
from benchmarks.figure import Figure

_REPEATS = 3
_BOT = """\
from arenabot import Bot, run

class Mine(Bot):
    def act(self, turn):
        return turn.legal_actions[{id} % len(turn.legal_actions)]

run(Mine)
"""


def measure() -> Iterator[Figure]:
    _seconds(4)  # Loads the modules and tries the sandbox, which would flatter the ratio.
    times = [(_seconds(30), _seconds(300)) for _ in range(_REPEATS)]
    few, many = (min(column) for column in zip(*times, strict=True))
    detail = f"{many:.2f} s against {few:.3f} s of processor time"
    yield Figure("taking in 300 hand-ins ÷ 30", many / few, 11, False, detail)


def _seconds(students: int) -> float:
    """From the site's zip to a field that is unpacked, checked, kept and stored."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        file = _course(folder, students)
        with StoreWriter.open(folder) as store:
            began = _processor_time()
            settings, intake = load_tournament(file)
            field, _ = enter(settings, store, lambda event: None, intake=intake)
            taken = _processor_time() - began
        assert len(field.ready) == students, field.report
        return taken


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
                (f"student_{id}_bot.py", code.encode()),
                (f"student_{id}_bot.zip", _zipped(whole | {"src/requirements.txt": "numpy"})),
                (f"Student_{id}_assignsubmission_file_/bot.zip", _zipped({"player.py": code})),
            ]
            download.writestr(*shapes[id % len(shapes)])
    rows = "".join(f"team {number},{id}\n" for number, id in enumerate(ids))
    (folder / "roster.csv").write_text(f"name,id\n{rows}")
    file = folder / "tournament.toml"
    file.write_text('games = ["ambush"]\nsubmissions = "download.zip"\nroster = "roster.csv"\n')
    return file


def _zipped(files: dict[str, str]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()
