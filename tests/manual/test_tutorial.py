"""Follows the tutorial as a reader would."""

import re
import subprocess

import pytest

from tests.harness import words
from tests.manual.pages import blocks

FILES = {"python": "mybot/bot.py", "toml": "mybot/bot.toml"}


def steady(line):
    """Without what varies from run to run: times, ratings and the padding around them."""
    return " ".join(re.sub(r"\d+\.\d+", "#", line).split())


@pytest.mark.slow
def test_each_step_prints_what_is_shown_and_the_bot_gets_stronger(tmp_path):
    printed = ""
    for language, text in blocks("author.md"):
        if language in FILES:
            (tmp_path / FILES[language]).write_text(text)
        elif language == "diff":
            before, after = (re.sub(rf"(?m)^\{gone}.*\n|^.", "", text) for gone in "+-")
            bot = tmp_path / FILES["python"]
            assert before in bot.read_text()
            bot.write_text(bot.read_text().replace(before, after))
        elif language == "console":
            for step in text.split("$ ")[1:]:
                line, *shown = step.splitlines()
                program, _, rest = line.partition(" ")
                done = subprocess.run(
                    words(rest) if program == "arena" else line.split(),
                    cwd=tmp_path,
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                    text=True,
                )
                printed = done.stdout + done.stderr
                assert done.returncode == ("FAIL" in step), printed
                lines = {steady(line) for line in printed.splitlines()}
                assert [line for line in shown if steady(line) not in lines] == [], printed
    assert "mybot is stronger than old" in printed
