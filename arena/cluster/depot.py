"""The bots' files, which leave this machine once however many Dask workers ask for them."""
# mypy: allow-untyped-calls

import io
import os
import warnings
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from distributed import Client, Future

from arena.errors import InputError
from arena.hosting.parcel import Parcel, pack
from arena.hosting.prepare import version_of
from arena.settings import Entrant


class Depot:
    def __init__(self, entrants: Iterable[Entrant], warn: Callable[[str], None]) -> None:
        self.parcels: list[Parcel] = []
        self._sent: dict[str, Future[bytes]] = {}
        for entrant in entrants:
            _refuse_a_package(entrant)
            # A dry run's sparring partners come with no version.
            parcel = pack(replace(entrant, version=entrant.version or version_of(entrant)))
            self.parcels.append(parcel)
            for file in _left_behind(entrant, parcel):
                warn(
                    f"{entrant.name}'s command names {file}, which is not sent to the cluster. "
                    "Give the bot a folder with a bot.toml and all that it needs."
                )

    def send(self, client: Client, parcel: Parcel) -> "Future[bytes]":
        """The parcel's bytes, as a task: scattered data would be lost with its worker."""
        if parcel.key not in self._sent or self._sent[parcel.key].cancelled():
            with warnings.catch_warnings(action="ignore"):  # of a large task
                key = f"parcel-{parcel.key}"
                self._sent[parcel.key] = client.submit(bytes, parcel.data, key=key)
        return self._sent[parcel.key]


def _refuse_a_package(entrant: Entrant) -> None:
    """With `python -m PACKAGE`, the source is the package, which would arrive without its name."""
    source = entrant.source
    if source and source.is_dir() and source.parent == entrant.directory:
        raise InputError(
            f"{entrant.name} can't be sent to the cluster as a bare package. "
            f"Put {source.name} in a folder with a bot.toml, and enter that."
        )


def _left_behind(entrant: Entrant, parcel: Parcel) -> list[str]:
    if entrant.build or entrant.directory is None:
        return []  # what a build makes is made again there
    with zipfile.ZipFile(io.BytesIO(parcel.data)) as archive:
        sent = {Path(name) for name in archive.namelist()}
    files = [word for word in parcel.entrant.command[1:] if Path(word) not in sent]
    return [file for file in files if os.path.isfile(entrant.directory / file)]
