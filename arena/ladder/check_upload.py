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
from contextlib import suppress
from dataclasses import dataclass, replace
from multiprocessing.connection import wait
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from arena.bots.build.run import build_log, is_built
from arena.bots.prepare import prepare, source_of
from arena.bots.saved import save, saved_entrant
from arena.ladder.config import LadderSettings
from arena.model.errors import InputError, WorkError
from arena.model.settings import Entrant
from referee.clock import SECOND, TimeControl

_LONGEST_BUILD_LOG = 64 * 1024
_TRIAL_SECONDS = 1800
_DECISIONS = 40  # that a bot may be counted on to spread its bank over
_UNTIMED = TimeControl(60 * SECOND, 5 * SECOND)


class CheckResult(NamedTuple):
    accepted: Entrant | None
    """Prepared and saved, if it passed."""
    report: str


class Stopped(Exception):
    """The ladder is stopping, and the check is left for its next start."""


@dataclass(frozen=True)
class UploadChecker:
    """Its methods raise `WorkError` for a fault of the machine's, and may raise `Stopped`."""

    folder: Path
    settings: LadderSettings

    def check(self, entrant: Entrant, stopping: threading.Event) -> CheckResult:
        return self._in_a_process("_check", entrant, stopping)

    def build(self, entrant: Entrant, stopping: threading.Event) -> CheckResult:
        return self._in_a_process("_build", entrant, stopping)

    def already_built(self, entrant: Entrant, version: str) -> Entrant | None:
        if is_built(replace(entrant, version=version), self.folder):
            return prepare(entrant, self.folder, self.settings.limits)
        return None

    def _in_a_process(self, step: str, entrant: Entrant, stopping: threading.Event) -> CheckResult:
        deadline = time.monotonic() + self.settings.limits.build / SECOND + _TRIAL_SECONDS
        with (
            TemporaryDirectory(prefix="arena-") as scratch,
            subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, scratch],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"TMPDIR": scratch},
                start_new_session=True,  # so that Ctrl-C reaches the ladder alone
            ) as process,
        ):
            assert process.stdin and process.stdout
            try:
                process.stdin.write(pickle.dumps((self, step, entrant)))
                process.stdin.flush()
                while not wait([process.stdout.fileno()], 0.2):
                    if stopping.is_set():
                        raise Stopped
                    if time.monotonic() > deadline:
                        raise WorkError(f"that of {entrant.name} went on for too long")
                answer: CheckResult | WorkError = pickle.load(process.stdout)
            except (EOFError, OSError, pickle.UnpicklingError):
                raise WorkError(f"the process that checked {entrant.name} died") from None
            finally:
                process.kill()
        if isinstance(answer, WorkError):
            raise answer
        return answer

    def _build(self, entrant: Entrant) -> CheckResult:
        return CheckResult(prepare(entrant, self.folder, self.settings.limits), "")

    def _check(self, entrant: Entrant) -> CheckResult:
        from arena.check.examination import Terms
        from arena.check.run import check_bot

        clock, tight_clock = _clocks(
            self.settings.time or _UNTIMED, Terms().clock, Terms().tight_clock
        )
        terms = Terms(
            self.settings.limits, clock, tight_clock=tight_clock, options=self.settings.options
        )
        log = build_log(entrant, self.folder)
        log.unlink(missing_ok=True)
        lines: list[str] = []
        passed = check_bot(
            entrant, self._games_of(entrant), lines.append, terms, self.folder
        ).passed
        if log.exists() and (text := log.read_bytes()).startswith(b"$"):
            cut = "The end of the" if len(text) > _LONGEST_BUILD_LOG else "The"
            lines += [f"\n{cut} build's log:", text[-_LONGEST_BUILD_LOG:].decode(errors="replace")]
        if not passed:
            return CheckResult(None, "\n".join(lines))
        prepared = prepare(entrant, self.folder, self.settings.limits)
        save(prepared, self.folder)
        # The upload's own file is about to go, and a cluster will ask for the source.
        kept = saved_entrant(self.folder, prepared.name, prepared.version)
        kept = replace(kept, sandbox=entrant.sandbox)
        return CheckResult(prepare(kept, self.folder, self.settings.limits), "\n".join(lines))

    def _games_of(self, entrant: Entrant) -> list[str]:
        """Those of the ladder that it claims; all of them if none, so that the check says so."""
        claimed = None
        with suppress(InputError, OSError), source_of(entrant, self.folder) as (read, _):
            claimed = read.games
        return [game for game in self.settings.games if game in (claimed or ())] or list(
            self.settings.games
        )


def _clocks(
    own: TimeControl, usual: TimeControl, tight: TimeControl
) -> tuple[TimeControl, TimeControl]:
    """The check's two clocks, made long enough for a bot that keeps to the ladder's `own`."""
    increment = own.start if own.per_move else own.increment
    each = own.start if own.per_move else increment + own.start // _DECISIONS
    return (
        TimeControl(max(usual.start, own.start), max(usual.increment, increment)),
        TimeControl(max(tight.start, 2 * each), max(tight.increment, each)),
    )


def _main(scratch: str) -> None:
    # Unbuffered, so that the thread that reads it holds no lock as Python exits.
    orders, answers = os.fdopen(0, "rb", buffering=0), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    try:
        checker, step, entrant = pickle.load(orders)
    except (EOFError, pickle.UnpicklingError):
        return

    def end_with_the_ladder() -> None:
        orders.read()
        shutil.rmtree(scratch, ignore_errors=True)
        os._exit(1)  # the supervisors of its build and its bot then end those

    threading.Thread(target=end_with_the_ladder, daemon=True).start()
    answer: CheckResult | WorkError
    try:
        answer = getattr(checker, step)(entrant)
    except InputError as fault:
        answer = CheckResult(None, str(fault))
    except (WorkError, OSError) as error:
        answer = WorkError(str(error))
    with suppress(BrokenPipeError), answers:
        pickle.dump(answer, answers)


if __name__ == "__main__":
    _main(sys.argv[1])
