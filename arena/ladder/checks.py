"""The queue of uploads that wait for a verdict, and the versions that have passed."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import count

from arena.bots.build.run import build_folder
from arena.bots.errors import BotFault
from arena.bots.prepare import version_of
from arena.bots.saved import forget, saved_entrant, saved_files
from arena.bots.source.entries import remove_folder
from arena.config import hand_in_entrant
from arena.ladder.check_upload import CheckResult, Stopped, UploadChecker
from arena.ladder.keys import KEY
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

_ATTEMPTS = 3
_POLL_SECONDS = 0.5
_KEPT_BUILDS = 2  # a match of the version before may still be running


class Checks:
    """Several threads may `work` at once. No two of them work for one entrant."""

    def __init__(self, requests: Requests, on_event: Listener) -> None:
        self.prepared: dict[str, Entrant] = {}
        """By name, the active versions that are ready to play."""
        self._requests, self._folder, self._on_event = requests, requests.folder, on_event
        self._settings = settings = requests.settings
        self._checker = checker = UploadChecker(self._folder, settings)
        self._choosing = threading.Lock()
        self._busy: set[str] = set()
        self._turns = count()
        self._last_turn: dict[str, int] = {}
        with Store.open(self._folder, ORGANISER) as store:
            invited = set(KeyTable(store).names())
            active = {
                e.name: e.version for e in store.entrants() if e.name in invited and e.version
            }
            waiting = {upload.id for upload in UploadTable(store).waiting()}
        for name, version in active.items():
            self._drop_old_versions(name)
            with suppress(BotFault):
                if ready := checker.already_built(self._saved(name, version), version):
                    self.prepared[name] = ready
        self._to_build = {name: active[name] for name in active if name not in self.prepared}
        # Whatever else is there was still arriving, or had its verdict, when the ladder was killed.
        for path in (self._folder / UPLOADS).glob("*"):
            if path.name not in waiting:
                remove_folder(path)

    def work(self, stopping: threading.Event) -> None:
        with suppress(Stopped):
            while not stopping.is_set():
                if not self._rebuild_one(stopping) and not self._check_one(stopping):
                    self._requests.uploaded.wait(_POLL_SECONDS)
                    self._requests.uploaded.clear()

    def _rebuild_one(self, stopping: threading.Event) -> bool:
        """Build an active version whose build is gone, as in a folder that was a backup."""
        with self._choosing:
            if not self._to_build:
                return False
            name, version = self._to_build.popitem()
            self._busy.add(name)
        verdict = self._try(self._checker.build, lambda: self._saved(name, version), stopping)
        if verdict.accepted:
            self.prepared[name] = verdict.accepted
        else:
            self._on_event(Warn(f"{name} can't play until it uploads again: {verdict.report}"))
        self._busy.remove(name)
        return True

    def _check_one(self, stopping: threading.Event) -> bool:
        with self._choosing, Store.open(self._folder, ORGANISER) as store:
            busy = self._busy | self._to_build.keys()
            free = [upload for upload in UploadTable(store).waiting() if upload.name not in busy]
            if not free:
                return False
            # Entrants take turns, and each one's uploads go in their order of arrival.
            upload = min(free, key=lambda upload: self._last_turn.get(upload.name, -1))
            self._last_turn[upload.name] = next(self._turns)
            self._busy.add(upload.name)
        with writer(self._folder) as store:
            table = UploadTable(store)
            table.begin_check(upload)
            accepted, report = self._try(
                self._checker.check, lambda: self._entrant(upload), stopping
            )
            report = self._for_its_owner(report, upload)
            if accepted and store.is_frozen:
                accepted, report = None, f"The organiser froze the ladder meanwhile.\n\n{report}"
            if accepted:
                table.accept(upload, accepted, report)
                self.prepared[upload.name] = accepted
            else:
                self._drop_refused(upload, table)
                table.refuse(upload, report)
        remove_folder(path_of(self._folder, upload).parent)
        self._drop_old_versions(upload.name)
        verdict = "accepted" if accepted else "refused"
        self._on_event(Note(f"Upload {upload.number} of {upload.name} is {verdict}."))
        self._busy.remove(upload.name)
        return True

    def _try(
        self,
        step: Callable[[Entrant, threading.Event], CheckResult],
        entrant: Callable[[], Entrant],
        stopping: threading.Event,
    ) -> CheckResult:
        for _ in range(_ATTEMPTS):
            try:
                return step(entrant(), stopping)
            except BotFault as fault:
                return CheckResult(None, str(fault))
            except WorkError as error:
                self._on_event(Warn(f"a check could not be finished: {error}"))
        why = "That may be no fault of the bot's: send it again, and tell the organiser."
        return CheckResult(None, f"The ladder failed {_ATTEMPTS} times to finish this check. {why}")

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
