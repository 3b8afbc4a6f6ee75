"""The queue of uploads that wait for a verdict, and the versions that have passed."""

import shutil
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

from arena.bots.build.run import build_folder, is_built
from arena.bots.errors import BotFault
from arena.bots.prepare import prepare, version_of
from arena.bots.saved import forget, saved_entrant, saved_files
from arena.bots.source.entries import remove_folder
from arena.config import hand_in_entrant
from arena.config.entrants import MOST_ENTRANTS
from arena.ladder.check_upload import CheckResult, Order, Stopped, run_check
from arena.ladder.disk import (
    NO_ROOM,
    RETRY_SECONDS,
    has_room,
    is_for_want_of_room,
    tells_of_no_room,
)
from arena.ladder.keys import KEY
from arena.ladder.places import Check, Places
from arena.ladder.requests import Requests, path_of
from arena.ladder.rules import UPLOADS
from arena.ladder.store import writer
from arena.ladder.store.keys import KeyTable
from arena.ladder.store.uploads import Upload, UploadTable
from arena.model.errors import WorkError
from arena.model.events import Listener, Note, Warn
from arena.model.settings import Entrant
from arena.model.text import printable
from arena.results.store import ORGANISER, Store
from arena.results.store.folder import is_being_copied

_ATTEMPTS = 3
_POLL_SECONDS = 0.5
_KEPT_BUILDS = 2  # a match of the version before may still be running
_NO_VERDICT = (
    f"The ladder failed {_ATTEMPTS} times to finish this check. "
    "That may be no fault of the bot's: send it again, and tell the organiser."
)


class Checks:
    """Each entrant has one check at a time, and its uploads go in their order of arrival."""

    def __init__(self, requests: Requests, cores: int, on_event: Listener) -> None:
        self.prepared: dict[str, Entrant] = {}
        """By name, the active versions that are ready to play."""
        self._folder, self._settings = requests.folder, requests.settings
        self._wake, self._on_event = requests.uploaded, on_event
        self._places = Places(cores, len(self._settings.games))
        self._running: dict[str, tuple[Check, Future[None]]] = {}
        # These are by entrant: the lane that its stopped build has reached, and its last turn.
        self._lanes: dict[str, int] = {}
        self._last_turn: dict[str, float] = {}
        self._paused_until: dict[str, float] = {}
        with Store.open(self._folder, ORGANISER) as store:
            invited = set(KeyTable(store).names())
            active = {
                e.name: e.version for e in store.entrants() if e.name in invited and e.version
            }
            waiting = {upload.id for upload in UploadTable(store).waiting()}
        for name, version in active.items():
            self._drop_old_versions(name)
            with suppress(BotFault):
                saved = self._saved(name, version)
                if is_built(replace(saved, version=version), self._folder):
                    self.prepared[name] = prepare(saved, self._folder, self._settings.limits)
        self._to_build = {name: active[name] for name in active if name not in self.prepared}
        """Active versions whose builds are gone, as in a folder that was a backup."""
        # Whatever else is there was still arriving, or had its verdict, when the ladder was killed.
        self._spent = [
            path for path in (self._folder / UPLOADS).glob("*") if path.name not in waiting
        ]
        self._sweep()

    def _sweep(self) -> None:
        """A backup that is under way may have read the store before these had their verdicts."""
        spent = len(self._spent)
        if spent and not is_being_copied(self._folder):
            for _ in range(spent):
                remove_folder(self._spent.pop(0))

    def work(self, stopping: threading.Event) -> None:
        with ThreadPoolExecutor(MOST_ENTRANTS) as threads:
            try:
                while not stopping.is_set():
                    self._wake.clear()
                    for name in [name for name, (_, job) in self._running.items() if job.done()]:
                        self._running.pop(name)[1].result()
                    self._sweep()
                    self._places.move_on(self._checks(), time.monotonic())
                    if has_room(self._folder):
                        self._begin_some(threads)
                    self._wake.wait(_POLL_SECONDS)
            finally:
                for check in self._checks():
                    check.stopping.set()
        self._sweep()

    def _checks(self) -> list[Check]:
        return [check for check, _ in self._running.values()]

    def _begin_some(self, threads: ThreadPoolExecutor) -> None:
        with Store.open(self._folder, ORGANISER) as store:
            waiting = UploadTable(store).waiting()
        due: dict[str, Upload | None] = {}
        for upload in waiting:
            due.setdefault(upload.name, upload)
        due |= dict.fromkeys(self._to_build)
        now = time.monotonic()
        for name in sorted(due, key=lambda name: self._last_turn.get(name, -1)):
            check = Check(self._lanes.get(name, 0))
            is_free = name not in self._running and self._paused_until.get(name, now) <= now
            if is_free and self._places.has_place(check.lane, self._checks()):
                self._last_turn[name] = now
                job = threads.submit(self._run, name, due[name], check)
                job.add_done_callback(lambda job: self._wake.set())
                self._running[name] = check, job

    def _run(self, name: str, upload: Upload | None, check: Check) -> None:
        try:
            self._check(upload, check) if upload else self._rebuild(name, check)
            self._lanes.pop(name, None)
            self._paused_until.pop(name, None)
        except Stopped:
            self._lanes[name] = check.lane
        except Exception as error:
            if not is_for_want_of_room(error, self._folder):
                raise
            if name not in self._paused_until:
                self._on_event(Warn(f"the check of {name} waits for room on the disk: {error}"))
            self._paused_until[name] = time.monotonic() + RETRY_SECONDS

    def _rebuild(self, name: str, check: Check) -> None:
        built, report = self._try(lambda: self._saved(name, self._to_build[name]), check, True)
        if built:
            self.prepared[name] = built
        else:
            self._on_event(Warn(f"{name} can't play until it uploads again: {report}"))
        del self._to_build[name]

    def _check(self, upload: Upload, check: Check) -> None:
        """It came in time, so it gets its verdict even if the ladder has closed or frozen since."""
        with writer(self._folder) as store:
            table = UploadTable(store)
            table.mark(upload, "checking")
            try:
                accepted, report = self._try(lambda: self._entrant(upload), check)
            except (Stopped, WorkError):
                table.mark(upload, "queued")
                raise
            report = self._for_its_owner(report, upload)
            if accepted:
                table.accept(upload, accepted.version, report)
                self.prepared[upload.name] = accepted
            else:
                self._drop_refused(upload, table)
                table.refuse(upload, report)
        self._spent.append(path_of(self._folder, upload).parent)
        self._drop_old_versions(upload.name)
        verdict = "accepted" if accepted else "refused"
        self._on_event(Note(f"Upload {upload.number} of {upload.name} is {verdict}."))

    def _try(
        self, entrant: Callable[[], Entrant], check: Check, has_passed: bool = False
    ) -> CheckResult:
        def on_built() -> None:
            check.may_try.clear()
            check.step = "built"
            self._wake.set()

        for _ in range(_ATTEMPTS):
            try:
                order = Order(entrant(), self._folder, self._settings, has_passed)
                result = run_check(order, check, on_built)
                if not result.accepted:
                    self._require_room_for(result.report)
                return result
            except BotFault as fault:
                return CheckResult(None, str(fault))
            except WorkError as error:
                if is_for_want_of_room(error, self._folder):
                    raise
                self._on_event(Warn(f"a check could not be finished: {error}"))
        return CheckResult(None, _NO_VERDICT)

    def _require_room_for(self, refusal: str) -> None:
        """A bot is blamed for running out of room only if it had all that its limit allows."""
        allowed = self._settings.limits.disk_mb * 2**20
        is_short = tells_of_no_room(refusal) and shutil.disk_usage(self._folder).free < allowed
        if is_short or not has_room(self._folder):
            raise WorkError(NO_ROOM)

    def _entrant(self, upload: Upload) -> Entrant:
        if upload.version:
            return self._saved(upload.name, upload.version)
        path = path_of(self._folder, upload)
        return hand_in_entrant(upload.name, path, self._settings.defaults, self._settings.sandbox)

    def _saved(self, name: str, version: str) -> Entrant:
        return replace(saved_entrant(self._folder, name, version), sandbox=self._settings.sandbox)

    def _for_its_owner(self, report: str, upload: Upload) -> str:
        """Without the server's paths, or a key that was left among the bot's files."""
        for folder in (path_of(self._folder, upload).parent, self._folder):
            report = report.replace(f"{folder}/", "")
        return KEY.sub("[a key]", printable(report))

    def _drop_refused(self, upload: Upload, table: UploadTable) -> None:
        with suppress(BotFault, WorkError):
            version = version_of(self._entrant(upload), self._folder)
            if version not in table.accepted_versions(upload.name):
                forget(self._folder, upload.name, version)

    def _drop_old_versions(self, name: str) -> None:
        with Store.open(self._folder, ORGANISER) as store:
            table = UploadTable(store)
            versions = table.accepted_versions(name)
            awaited = {upload.version for upload in table.waiting() if upload.name == name}
        for age, version in enumerate(versions):
            if not saved_files(self._folder, name, version):
                continue
            if age >= self._settings.keep_versions and version not in awaited:
                forget(self._folder, name, version)
            elif age >= _KEPT_BUILDS:
                old = Entrant(name=name, version=version, sandbox=self._settings.sandbox)
                remove_folder(build_folder(old, self._folder))
