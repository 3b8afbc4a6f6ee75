"""Follows a page as a reader would, in an empty folder.

A comment on the line above a fenced block marks it. Readers don't see the comment.

    <!-- run -->             console: runs each `$ ` line, which must print the lines under it
                             sh: runs the block
                             python: runs all such blocks as one script, after the other steps;
                             each `print(...)  # text` must print that text
    <!-- file: PATH -->      writes the block to that file
    <!-- patch: PATH -->     applies the block, a diff, to that file
    <!-- setup: COMMAND -->  needs no block: runs a command. `$REPO` is the repository
"""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.harness import ROOT

MARK = re.compile(
    r"^<!-- (run|file|patch|setup)(?:: ([^\n]*))? -->\n(?:```(\w+)\n(.*?)^```)?",
    re.MULTILINE | re.DOTALL,
)


def follow(text, folder):
    reader, script = Reader(folder), ""
    for mark, argument, language, block in MARK.findall(text):
        match mark, language:
            case "setup", _:
                reader.run(argument)
            case "file", _ if block:
                path = reader.folder / argument
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(block)
            case "patch", "diff":
                patch(reader.folder / argument, block)
            case "run", "sh":
                reader.run(block)
            case "run", "console":
                reader.converse(block)
            case "run", "python":
                script += block
            case _:
                raise AssertionError(f"the mark {mark!r} can't go with a block of {language!r}")
    if script:
        (reader.folder / "example.py").write_text(script)
        done = reader.run("python example.py")
        assert done.stderr == ""
        assert done.stdout.splitlines() == re.findall(r"(?m)^\s*print\(.*# (.*)$", script)


class Reader:
    def __init__(self, folder):
        self.folder = folder

    def run(self, command, succeeds=True):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(
            ["sh", "-ec", command],
            cwd=self.folder,
            env=os.environ | {"PATH": path, "REPO": str(ROOT)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert (done.returncode == 0) == succeeds, f"{command}\n{done.stdout}{done.stderr}"
        return done

    def converse(self, session):
        """A command must fail if, and only if, the page shows `FAIL` or `Error:` under it."""
        for step in re.split(r"(?m)^\$ ", session)[1:]:
            command, *shown = step.splitlines()
            if entered := re.fullmatch(r"cd (\S+)", command):
                self.folder /= entered[1]
                continue
            done = self.run(command, succeeds=not re.search(r"FAIL|\nError:", step))
            printed = done.stdout + done.stderr
            lines = {steady(line) for line in printed.splitlines()}
            assert [line for line in shown if steady(line) not in lines] == [], printed


def steady(line):
    """Without what varies from run to run: times, ratings and the padding around them."""
    return " ".join(re.sub(r"\d+\.\d+", "#", line).split())


def patch(path, diff):
    before, after = (re.sub(rf"(?m)^\{gone}.*\n|^.", "", diff) for gone in "+-")
    assert before in path.read_text()
    path.write_text(path.read_text().replace(before, after))
