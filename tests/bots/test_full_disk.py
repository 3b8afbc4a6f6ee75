"""Every command that meets a full disk says where it is."""

import subprocess

import pytest

from arena.bots.sandbox.bubblewrap import _can_size_tmpfs
from tests.bots.host import write_files
from tests.harness import ROOT, words

RESULTS = ROOT / "tests" / "formats" / "1"


@pytest.mark.slow
@pytest.mark.usefixtures("sandbox")
@pytest.mark.parametrize(
    ("command", "place"),
    [
        ("report results --out=small/site", "small/site"),
        ("init small/cup", "small/cup"),
        ("pack mine.py --out small/a.zip", "small/a.zip"),
        ("export results", "standard output"),
    ],
)
def test_the_error_names_the_place(tmp_path, command, place):
    if not _can_size_tmpfs():
        pytest.skip("this bubblewrap can't size a tmpfs")
    write_files(tmp_path, {"mine.py": "#", "results/arena.db": (RESULTS / "arena.db").read_bytes()})
    (tmp_path / "small").mkdir()
    mount = ["bwrap", "--dev-bind", "/", "/", "--size", "4096", "--tmpfs", tmp_path / "small"]
    fill = ["sh", "-c", 'echo > small/fill; exec "$@" > small/output', "sh"]
    done = subprocess.run([*mount, *fill, *words(command)], cwd=tmp_path, capture_output=True)
    (error,) = (line for line in done.stderr.decode().splitlines() if line.startswith("Error"))
    assert place in error
    assert "No space left" in error
