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

from arena.bots.bundle import Bundle, pack
from arena.bots.prepare import version_of
from arena.model.errors import InputError
from arena.model.settings import Entrant


class BundleCache:
    def __init__(self, entrants: Iterable[Entrant], warn: Callable[[str], None]) -> None:
        self.bundles: list[Bundle] = []
        self._sent: dict[str, Future[bytes]] = {}
        for entrant in entrants:
            _refuse_a_package(entrant)
            # A dry run's sparring partners come with no version.
            bundle = pack(replace(entrant, version=entrant.version or version_of(entrant)))
            self.bundles.append(bundle)
            for file in _left_behind(entrant, bundle):
                warn(
                    f"{entrant.name}'s command names {file}, which is not sent to the cluster. "
                    "Give the bot a folder with a bot.toml and all that it needs."
                )

    def send(self, client: Client, bundle: Bundle) -> "Future[bytes]":
        """The bundle's bytes, as a task: scattered data would be lost with its worker."""
        if bundle.key not in self._sent or self._sent[bundle.key].cancelled():
            with warnings.catch_warnings(action="ignore"):  # of a large task
                key = f"bundle-{bundle.key}"
                self._sent[bundle.key] = client.submit(bytes, bundle.data, key=key)
        return self._sent[bundle.key]


def _refuse_a_package(entrant: Entrant) -> None:
    """With `python -m PACKAGE`, the source is the package, which would arrive without its name."""
    source = entrant.source
    if source and source.is_dir() and source.parent == entrant.directory:
        raise InputError(
            f"{entrant.name} can't be sent to the cluster as a bare package. "
            f"Put {source.name} in a folder with a bot.toml, and enter that."
        )


def _left_behind(entrant: Entrant, bundle: Bundle) -> list[str]:
    if entrant.build or entrant.directory is None:
        return []  # what a build makes is made again there
    with zipfile.ZipFile(io.BytesIO(bundle.data)) as archive:
        sent = {Path(name) for name in archive.namelist()}
    files = [word for word in bundle.entrant.command[1:] if Path(word) not in sent]
    return [file for file in files if os.path.isfile(entrant.directory / file)]
