"""Prints ten megabytes, not all of it UTF-8, and then crashes."""

import sys

from arenabot import Bot, run


class Broken(Bot):
    def prepare(self, match):
        for _ in range(5_000):
            sys.stdout.buffer.write(b"\xff\xfe" * 500 + b"\n")
            sys.stderr.buffer.write(b"noise " * 170 + b"\n")
        sys.stdout.flush()

    def act(self, turn):
        raise RuntimeError("the needle at the end")


run(Broken)
