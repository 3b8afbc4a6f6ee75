"""Starters to download, each packed with its libraries, since the sandbox has no network."""

import shutil
import threading
import time
from concurrent.futures import Future
from functools import cache
from pathlib import Path
from typing import NamedTuple

from arena.bots.build.run import builds_folder
from arena.bots.source.entries import digest, folder_entries
from arena.bots.starters.starter import FILES_TO_EDIT, write_starter
from arena.model.errors import ArenaError, WorkError
from arena.model.events import Listener, Warn
from arena.model.temporary import TemporaryFolder
from arena.pack import Target, pack_bot

_RETRY_SECONDS = 60


class Language(NamedTuple):
    title: str
    tools: tuple[str, ...]
    """What must be installed beside the ladder, to pack and build a bot in it."""

    @property
    def is_installed(self) -> bool:
        return all(map(shutil.which, self.tools))


LANGUAGES = {
    "python": Language("Python", ()),
    "javascript": Language("JavaScript", ("node", "npm")),
    "go": Language("Go", ("go",)),
    "java": Language("Java", ("javac", "mvn")),
    "rust": Language("Rust", ("cargo", "cc")),
    "cpp": Language("C++", ("c++",)),
}


@cache
def example() -> str:
    """The Python starter's one file."""
    with TemporaryFolder() as scratch:
        write_starter("python", Path(scratch))
        return Path(scratch, FILES_TO_EDIT["python"]).read_text(encoding="utf-8")


class Starters:
    """Each is packed when it is first asked for, and kept. Use it from one thread."""

    def __init__(self, folder: Path, on_event: Listener) -> None:
        self._folder, self._on_event = folder, on_event
        self._packing: dict[str, tuple[float, Future[Path]]] = {}

    def zipped(self, language: str) -> Future[Path]:
        """It fails with `WorkError`, and is then tried again only after a while."""
        began, packed = self._packing.get(language, (0, None))
        is_lost = packed and packed.done() and (packed.exception() or not packed.result().exists())
        if packed is None or (is_lost and time.monotonic() - began > _RETRY_SECONDS):
            packed = Future()
            packed.set_running_or_notify_cancel()  # or a visitor who leaves would cancel it for all
            self._packing[language] = time.monotonic(), packed
            # A daemon, so that a slow download never keeps the ladder from stopping.
            threading.Thread(target=self._finish, args=(language, packed), daemon=True).start()
        return packed

    def _finish(self, language: str, packed: Future[Path]) -> None:
        try:
            packed.set_result(self._pack(language))
        except (ArenaError, OSError) as error:
            self._on_event(Warn(f"the {language} starter could not be packed: {error}"))
            why = "The ladder could not pack this starter. Its log tells the organiser why."
            packed.set_exception(WorkError(why))

    def _pack(self, language: str) -> Path:
        with TemporaryFolder() as scratch:
            write_starter(language, Path(scratch))
            release = digest(folder_entries(Path(scratch)))[:12]
            zipped = builds_folder(self._folder) / "starters" / f"{language}-{release}.zip"
            if not zipped.exists():
                pack_bot(scratch, zipped, Target(), lambda event: None)
        return zipped
