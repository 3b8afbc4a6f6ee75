"""Kills a bot that has no supervisor, should its referee be killed. The token is on its input."""

import sys
from contextlib import suppress

import psutil

if __name__ == "__main__":
    token = sys.stdin.read()  # it returns when the referee has gone
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if token and process.environ().get("ARENA_TOKEN") == token:
                for each in (*process.children(recursive=True), process):
                    with suppress(psutil.Error):
                        each.kill()
