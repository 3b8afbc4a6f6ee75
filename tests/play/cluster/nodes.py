"""A real Dask scheduler and workers, on loopback, that share no folder with `arena run`."""

import json
import os
import subprocess
import sys
import uuid
from contextlib import suppress

import psutil

from tests.harness import wait_for

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
# Dask's watch on itself costs more processor time than these tests' matches.
QUIET = {
    "DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False",
    "DASK_DISTRIBUTED__ADMIN__TICK__INTERVAL": "1s",
    "DASK_DISTRIBUTED__ADMIN__SYSTEM_MONITOR__INTERVAL": "10s",
}


class Node:
    """A scheduler or a worker, whose processes can all be found."""

    def __init__(self, arguments, folder, env):
        self.folder, self._mark = folder, uuid.uuid4().hex
        folder.mkdir()
        own = {"TEST_NODE": self._mark, "DASK_TEMPORARY_DIRECTORY": str(folder)}
        with (folder / "log").open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "dask", *map(str, arguments), *LOOPBACK],
                cwd=folder,
                env=os.environ | QUIET | env | own,
                stdout=log,
                stderr=log,
            )
        self._root = psutil.Process(self.process.pid)
        self._seen, self._strangers = set(), set()

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def offspring(self):
        """All that it started and that still runs, orphans included."""
        with suppress(psutil.Error):
            self._seen.update(self._root.children(recursive=True))
        for process in set(psutil.process_iter()) - self._seen - self._strangers:
            with suppress(psutil.Error):
                if process.environ().get("TEST_NODE") == self._mark:
                    self._seen.add(process)
                else:
                    self._strangers.add(process)
        return [process for process in self._seen - {self._root} if _command(process)]

    def running(self, word):
        return [process for process in self.offspring() if word in _command(process)]

    def listeners(self):
        sockets = self._root.net_connections()
        return {socket.laddr.ip for socket in sockets if socket.status == psutil.CONN_LISTEN}

    def end(self):
        offspring = self.offspring()
        self.process.kill()
        self.process.wait()
        # Left to go by themselves, referees remove their sockets.
        with suppress(AssertionError):
            wait_for(lambda: not any(map(_command, offspring)), seconds=5)
        for process in offspring:
            with suppress(psutil.Error):
                process.kill()


def _command(process):
    """Empty once it has ended."""
    with suppress(psutil.Error):
        return process.cmdline() if process.is_running() else []
    return []


class Dask:
    def __init__(self, folder, protocol="tcp", env=None):
        self._folder, self._protocol, self._env = folder, protocol, env or {}
        self._nodes = []

    def __enter__(self):
        file = self._folder / "scheduler.json"
        try:
            self.scheduler = self._start(["scheduler", "--port", 0, "--scheduler-file", file], {})
            self.address = wait_for(lambda: _address_in(file))
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        for node in reversed(self._nodes):
            node.end()

    def worker(self, *more, threads=1, env=None):
        arguments = ["worker", self.address, "--no-nanny", "--nthreads", threads, *more]
        return self._start(arguments, env or {})

    def _start(self, arguments, env):
        folder = self._folder / f"node-{len(self._nodes)}"
        node = Node([*arguments, "--protocol", self._protocol], folder, self._env | env)
        self._nodes.append(node)
        return node


def _address_in(file):
    with suppress(OSError, ValueError):
        return json.loads(file.read_text())["address"]
    return None
