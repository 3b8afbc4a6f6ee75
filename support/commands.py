"""Runs the real `arena` command as a user would."""

import os
import shlex
import subprocess
import sys
import time
import uuid
from contextlib import suppress
from pathlib import Path

import psutil

ARENA = [sys.executable, "-P", "-m", "arena"]


def words(line, *more):
    return [*ARENA, *shlex.split(line), *map(str, more)]


def arena(line, *more, cwd=None, env=None, status=0):
    """`line` is split as a shell would; `more` are further arguments, as they are."""
    done = subprocess.run(
        words(line, *more), cwd=cwd, env=os.environ | (env or {}), capture_output=True, text=True
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


class Run:
    """An `arena run` in the background, whose processes can all be found."""

    def __init__(self, line, *more, cwd):
        self.mark = uuid.uuid4().hex
        self._log = Path(cwd) / f"{self.mark}.stderr"
        self._seen = set()
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                words(line, *more),
                cwd=cwd,
                env=os.environ | {"TEST_RUN": self.mark},
                stdout=subprocess.DEVNULL,
                stderr=log,
                start_new_session=True,
            )

    @property
    def stderr(self):
        return self._log.read_text()

    def processes(self):
        """All that it ever started and that still runs, orphans included."""
        with suppress(psutil.Error):
            if self.process.poll() is None:
                self._seen.update(psutil.Process(self.process.pid).children(recursive=True))
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.environ().get("TEST_RUN") == self.mark:
                    self._seen.add(process)
        self._seen = {process for process in self._seen if _is_alive(process)}
        return list(self._seen)

    def running(self, word):
        """Its processes that have `word` in their command."""
        found = []
        for process in self.processes():
            with suppress(psutil.Error):
                if any(part.endswith(word) for part in process.cmdline()):
                    found.append(process)
        return found

    def wait(self):
        return self.process.wait(timeout=120)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for process in self.processes():
            with suppress(psutil.Error):
                process.kill()
        self.process.wait()


def _is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found
