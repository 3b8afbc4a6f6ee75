"""Builds and checks a ladder's upload in a process of its own, which ends when the ladder does.

A check has a referee and clocks, so it can't share a process with the ladder's pages.
"""

import os
import pickle
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, NamedTuple

from arena.bots.build.run import build_log
from arena.bots.prepare import prepare
from arena.bots.saved import save, saved_entrant
from arena.ladder.cores import give_way_until
from arena.ladder.places import Check
from arena.model.errors import InputError, WorkError
from arena.model.settings import Entrant, Settings
from arena.model.temporary import TemporaryFolder
from referee.clock import SECOND
from referee.registry import add_game_files, game_files

_LONGEST_BUILD_LOG = 64 * 1024
_TRIAL_SECONDS = 1800
_BUILT = "built"


class Order(NamedTuple):
    entrant: Entrant
    folder: Path
    settings: Settings
    has_passed: bool
    """Then it is only built."""


class CheckResult(NamedTuple):
    accepted: Entrant | None
    """Prepared and saved, if it passed."""
    report: str


class Stopped(Exception):
    """The check was stopped, and is to be made again later."""


def run_check(order: Order, check: Check, on_built: Callable[[], None]) -> CheckResult:
    """Raises `WorkError` for a fault of the machine's."""
    with (
        TemporaryFolder() as scratch,
        subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, scratch],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"TMPDIR": scratch},
            start_new_session=True,  # so that Ctrl-C reaches the ladder alone
        ) as process,
    ):
        assert process.stdin and process.stdout
        orders, answers = process.stdin, process.stdout

        def ask(question: bytes, seconds: float) -> Any:
            orders.write(question)
            orders.flush()
            deadline = time.monotonic() + seconds
            while not wait([answers.fileno()], 0.2):
                if check.stopping.is_set():
                    raise Stopped
                if time.monotonic() > deadline:
                    raise WorkError("it went on for too long")
            return pickle.load(answers)

        try:
            patience = order.settings.limits.build / SECOND + _TRIAL_SECONDS
            answer: CheckResult | WorkError | str = ask(
                pickle.dumps((order, game_files())), patience
            )
            if answer == _BUILT:
                on_built()
                while not check.may_try.wait(0.2):
                    if check.stopping.is_set():
                        raise Stopped
                answer = ask(b"\n", _TRIAL_SECONDS)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise WorkError("its process died") from None
        finally:
            process.kill()
    if isinstance(answer, WorkError):
        raise answer
    assert isinstance(answer, tuple)
    return CheckResult(*answer)


def _check(order: Order, on_built: Callable[[], None]) -> tuple[Entrant | None, str]:
    entrant, folder, settings, has_passed = order
    if has_passed:
        return prepare(entrant, folder, settings.limits), ""
    from arena.check.contest import check_for_contest

    log = build_log(entrant, folder)
    log.unlink(missing_ok=True)
    lines: list[str] = []
    passed = check_for_contest(entrant, settings, lines.append, folder, on_built).passed
    if log.exists() and (text := log.read_bytes()).startswith(b"$"):
        cut = "The end of the" if len(text) > _LONGEST_BUILD_LOG else "The"
        lines += [f"\n{cut} build's log:", text[-_LONGEST_BUILD_LOG:].decode(errors="replace")]
    if not passed:
        return None, "\n".join(lines)
    prepared = prepare(entrant, folder, settings.limits)
    save(prepared, folder)
    # The upload's own file is about to go, and a cluster will ask for the source.
    kept = replace(saved_entrant(folder, prepared.name, prepared.version), sandbox=entrant.sandbox)
    return prepare(kept, folder, settings.limits), "\n".join(lines)


def _main(scratch: str) -> None:
    # Unbuffered, so that the thread that reads it holds no lock as Python exits.
    orders, answers = os.fdopen(0, "rb", buffering=0), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    try:
        order, games = pickle.load(orders)
    except (EOFError, pickle.UnpicklingError):
        return
    add_game_files(games)
    is_built, may_try = threading.Event(), threading.Event()

    def end_with_the_ladder() -> None:
        while orders.read(1):
            may_try.set()
        shutil.rmtree(scratch, ignore_errors=True)
        os._exit(1)  # the supervisors of its build and its bot then end those

    def answer(what: object) -> None:
        with suppress(BrokenPipeError):
            pickle.dump(what, answers)
            answers.flush()

    def wait_for_its_turn() -> None:
        is_built.set()
        answer(_BUILT)
        may_try.wait()

    threading.Thread(target=end_with_the_ladder, daemon=True).start()
    threading.Thread(target=give_way_until, args=(is_built,), daemon=True).start()
    try:
        answer(_check(order, wait_for_its_turn))
    except InputError as fault:
        answer((None, str(fault)))
    except (WorkError, OSError) as error:
        answer(WorkError(str(error)))


if __name__ == "__main__":
    _main(sys.argv[1])
