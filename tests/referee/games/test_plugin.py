"""The example plug-in, built and installed as a distribution of its own."""

import csv
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.manual.pages import page

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs Python where Summit is installed, and a broken plug-in beside it."""
    site = tmp_path_factory.mktemp("site")
    offline = ["--no-index", "--no-build-isolation", "--no-deps", "--no-cache-dir"]
    install = [sys.executable, "-m", "pip", "install", "-q", *offline, "--target", site]
    subprocess.run([*install, ROOT / "examples" / "plugin"], check=True)
    broken = site / "broken-1.0.dist-info"
    broken.mkdir()
    (broken / "METADATA").write_text("Name: broken\nVersion: 1.0\n")
    (broken / "entry_points.txt").write_text("[pyramid_arena.games]\nbroken = nowhere:BOX\n")

    def run(*arguments):
        return subprocess.run(
            [sys.executable, *arguments],
            env=os.environ | {"PYTHONPATH": str(site)},
            cwd=tmp_path_factory.getbasetemp(),
            capture_output=True,
            text=True,
        )

    return run


def test_it_passes_the_test_that_the_docs_show(python):
    manual = page("add-a-game.md")
    code = "".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL))
    done = python("-c", code + "test_summit_conforms()")
    assert done.returncode == 0, done.stderr


def test_it_is_listed_and_a_broken_plug_in_hides_nothing(python):
    done = python("-m", "arena", "games")
    assert done.returncode == 0
    assert re.search(r"^summit +2 +Summit", done.stdout, re.MULTILINE)
    assert "pyramid-ball-advanced" in done.stdout
    assert "'broken' failed to load from nowhere:BOX" in done.stderr


def test_its_page_is_installed_with_it(python):
    done = python("-m", "arena", "games", "summit")
    assert "shared tower" in done.stdout
    assert "[options.summit]" in done.stdout


def test_asking_for_a_broken_plug_in_says_why(python):
    done = python("-m", "arena", "games", "broken")
    assert done.returncode == 1
    assert "No module named 'nowhere'" in done.stderr
    assert "Traceback" not in done.stderr


def test_random_bots_play_a_tournament_of_it(python, tmp_path):
    bots = ["--bot", "a=random", "--bot", "b=random"]
    done = python(
        *["-m", "arena", "run", "--game", "summit", *bots, "--workers", "1", "--out", tmp_path]
    )
    assert done.returncode == 0, done.stderr
    with (tmp_path / "leaderboard.csv").open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert [(row["game"], row["matches"], row["forfeits"]) for row in rows] == [
        ("summit", "4", "0")
    ] * 2


def test_its_encoding_gives_it_an_environment(python):
    done = python(
        "-c",
        "from arenabot.learning import pettingzoo_env; from pettingzoo.test import api_test\n"
        "api_test(pettingzoo_env('summit', height=9))",
    )
    assert "Passed API test" in done.stdout, done.stderr
