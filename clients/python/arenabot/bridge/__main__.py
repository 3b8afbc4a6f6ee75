import gc
import sys
from contextlib import closing
from typing import NoReturn

from arenabot.bridge.interpreter import Interpreter, hint
from arenabot.bridge.program import Exited, Program
from arenabot.connection import play
from arenabot.exits import exit_as

_USAGE = "Usage: python -m arenabot.bridge -- COMMAND [ARGUMENT]..."
_SECONDS_TO_EXIT = 5


def main(arguments: list[str]) -> NoReturn:
    if arguments[:1] != ["--"] or len(arguments) < 2:
        print(_USAGE, file=sys.stderr)
        raise SystemExit(2)
    try:
        program = Program(arguments[1:])
    except OSError as error:
        raise SystemExit(f"Bridge: {arguments[1]!r} can't be run: {error.strerror}") from None
    # Otherwise the collector walks all that was imported, on the clock.
    gc.freeze()
    with closing(program):
        try:
            play(Interpreter(program).handle, capacity=1)
            status = program.finish(_SECONDS_TO_EXIT)
        except Exited as exited:
            status = exited.status
    if status is None:
        hint("the program was killed. It should exit when its standard input ends.")
    exit_as(1 if status is None else status)


main(sys.argv[1:])
