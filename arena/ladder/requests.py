"""What entrants ask of a ladder, uploads and challenges, and whether its rules allow them."""

import math
import os
import random
import secrets
import threading
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from starlette.exceptions import HTTPException

from arena.bots.saved import saved_files
from arena.bots.source.entries import remove_folder
from arena.ladder.config import LadderSettings
from arena.ladder.disk import require_room
from arena.ladder.rules import UPLOADS
from arena.ladder.store import writer
from arena.ladder.store.challenges import ChallengeTable
from arena.ladder.store.ratings import RatingTable
from arena.ladder.store.uploads import Upload, UploadTable
from arena.model.fixture import Fixture
from arena.model.text import counted, duration_in_words, printable
from arena.results.store import Audience, Store
from referee.options import suggest

_HOUR = 3600
_MOST_ARRIVING = 3
_LONGEST_FILE_NAME = 200


def too_often(why: str, seconds: float) -> HTTPException:
    why = f"{why} Try again in {duration_in_words(seconds)}."
    return HTTPException(429, why, {"Retry-After": str(math.ceil(seconds))})


@dataclass
class Arrival:
    """An upload on its way in. Write its bytes to `path`."""

    id: str
    name: str
    path: Path
    is_stored: bool = False


def path_of(folder: Path, upload: Upload) -> Path:
    return folder / UPLOADS / upload.id / upload.file


class Requests:
    """Any thread may use it."""

    def __init__(self, folder: Path, settings: LadderSettings) -> None:
        self.folder, self.settings = folder, settings
        self.uploaded = threading.Event()
        # Held from counting an entrant's requests to storing one more.
        self._counting = threading.Lock()
        self._arriving: Counter[str] = Counter()

    def why_closed(self, store: Store, now: float, name: str | None = None) -> str | None:
        """Why nobody may enter or change a bot any more; or why this entrant may not."""
        if name and (why := store.entrant(name).withdrawn):
            return f"{why}."
        if store.is_frozen:
            return "The organiser has frozen the ladder."
        if self.settings.closes and self.settings.is_closed(now):
            return f"The ladder closed at {self.settings.closes.isoformat(' ', 'minutes')}."
        return None

    def begin_upload(self, name: str, file: str) -> Arrival:
        """Refuses what can be refused before any byte is read. Call `end_upload` afterwards."""
        upload = secrets.token_hex(8)
        path = self.folder / UPLOADS / upload / _file_name(file)
        with self._counting, Store.open(self.folder, Audience(name)) as store:
            self._allow_upload(store, name, time.time())
            require_room(self.folder)
            if self._arriving[name] >= _MOST_ARRIVING:
                raise too_often(f"{_MOST_ARRIVING} uploads of yours are still arriving.", 10)
            path.parent.mkdir(parents=True)
            self._arriving[name] += 1
        return Arrival(upload, name, path)

    def store_upload(self, arrival: Arrival, received_at: float) -> None:
        """Put it safely on disk and in the queue. `received_at` is when its last byte came."""
        for path in (arrival.path, *arrival.path.parents[:3]):
            _sync(path)
        file, size = arrival.path.name, arrival.path.stat().st_size
        self._queue(Upload(arrival.id, arrival.name, 0, file, size, received_at, "queued", ""))
        arrival.is_stored = True

    def end_upload(self, arrival: Arrival) -> None:
        with self._counting:
            self._arriving[arrival.name] -= 1
        if not arrival.is_stored:
            remove_folder(arrival.path.parent)

    def can_go_back(self, upload: Upload) -> bool:
        is_accepted = upload.state == "accepted"
        return is_accepted and saved_files(self.folder, upload.name, upload.version) is not None

    def go_back(self, upload: Upload) -> str:
        """It counts as an upload of the same version, and meets the same rules and check."""
        if not self.can_go_back(upload):
            kept = f"one of your latest {self.settings.keep_versions} accepted versions"
            raise HTTPException(400, f"Upload {upload.number} is not {kept}; send it again.")
        again = secrets.token_hex(8)
        self._queue(upload._replace(id=again, size=0, received_at=time.time(), state="queued"))
        return again

    def _queue(self, upload: Upload) -> None:
        with self._counting, writer(self.folder) as store, store.transaction():
            self._allow_upload(store, upload.name, upload.received_at)
            UploadTable(store).add(upload)
        self.uploaded.set()

    def challenge(self, name: str, rival: str, game: str | None) -> Fixture:
        """Queue one unrated match. Seats are drawn, and so are the bots for any further ones."""
        game, now = game or self.settings.games[0], time.time()
        if game not in self.settings.games:
            raise HTTPException(
                400, f"This ladder has no game {game!r}; {suggest(game, self.settings.games)}"
            )
        with self._counting, writer(self.folder) as store:
            if why := store.entrant(name).withdrawn:
                raise HTTPException(403, f"{why}.")
            if not self.settings.challenges_per_hour:
                raise HTTPException(403, "This ladder allows no challenges.")
            bots = _challenged(store, name, rival, game)
            table = ChallengeTable(store)
            asked = table.asked_since(name, now - _HOUR)
            _limit(asked, self.settings.challenges_per_hour, "challenge", now)
            return table.add(name, game, bots, now)

    def _allow_upload(self, store: Store, name: str, now: float) -> None:
        if why := self.why_closed(store, now, name):
            raise HTTPException(403, why)
        most, table = self.settings.uploads_per_hour, UploadTable(store)
        latest = [upload.received_at for upload in table.of(name, most)]
        _limit(sorted(at for at in latest if at > now - _HOUR), most, "upload", now)
        waiting = sum(upload.size for upload in table.waiting() if upload.name == name)
        if waiting > _MOST_ARRIVING * self.settings.upload_mb * 2**20:
            raise too_often("Your earlier uploads are still waiting to be checked.", 60)


def _limit(within_the_hour: Sequence[float], most: int, what: str, now: float) -> None:
    if len(within_the_hour) >= most:
        wait = within_the_hour[-most] + _HOUR - now
        raise too_often(f"The limit is {counted(most, what)} an hour.", wait)


def _challenged(store: Store, name: str, rival: str, game: str) -> list[str]:
    others = [active.name for active in RatingTable(store).active()]
    if name not in others:
        raise HTTPException(400, "You have no accepted upload to play with.")
    others.remove(name)
    if rival not in others:
        raise HTTPException(400, f"There is no rival {rival!r} to play; {suggest(rival, others)}")
    others.remove(rival)
    seats = store.tournament.seats[game]
    if len(others) < seats - 2:
        raise HTTPException(400, f"{game} needs {seats} bots, and the ladder has too few.")
    return random.sample([name, rival, *random.sample(others, seats - 2)], seats)


def _file_name(given: str) -> str:
    """Its ending says what kind of file it is, and a program may need the whole of it."""
    name = given.replace("\\", "/").rpartition("/")[2].strip()
    is_plain = name.isprintable() and printable(name) == name and not name.startswith((".", "-"))
    if not name or not is_plain or len(name.encode()) > _LONGEST_FILE_NAME:
        raise HTTPException(
            400,
            f"`filename` must be a plain file name of up to {_LONGEST_FILE_NAME} bytes, "
            "such as bot.zip or bot.py.",
        )
    return name


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
