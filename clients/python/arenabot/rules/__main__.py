import asyncio
import os
import signal
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn

from arenabot.exits import exit_as
from arenabot.rules.server import serve_during

_USAGE = "Usage: python -m arenabot.rules -- COMMAND [ARGUMENT]..."
_LONGEST_FOLDER = 75  # a socket's path has about 100 bytes


def main(arguments: list[str]) -> NoReturn:
    if arguments[:1] != ["--"] or len(arguments) < 2:
        print(_USAGE, file=sys.stderr)
        raise SystemExit(2)
    # Ctrl-C reaches the bot too, which may be in a debugger. This process ends when the bot does.
    signal.signal(signal.SIGINT, lambda *_: None)
    with TemporaryDirectory(prefix="rules-", dir=_referees_folder()) as folder:
        address = f"unix:{folder}/sock"
        status = serve_during(address, lambda _: _run(arguments[1:], address))
    exit_as(status)


async def _run(command: list[str], address: str) -> int:
    try:
        bot = subprocess.Popen(command, env={**os.environ, "ARENA_RULES_ADDRESS": address})
    except OSError as error:
        raise SystemExit(f"{command[0]!r} can't be run: {error.strerror}") from None
    signal.signal(signal.SIGTERM, lambda *_: bot.terminate())
    return await asyncio.to_thread(bot.wait)


def _referees_folder() -> Path | None:
    """The arena deletes it, even if it has had to kill us. In a sandbox, it deletes /tmp."""
    kind, _, path = os.environ.get("ARENA_ADDRESS", "").partition(":")
    folder = Path(path).parent
    fits = kind == "unix" and folder.is_absolute() and len(bytes(folder)) <= _LONGEST_FOLDER
    return folder if fits and os.access(folder, os.W_OK) else None


main(sys.argv[1:])
