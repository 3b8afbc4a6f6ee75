"""The bots' files, which leave this machine once however many Dask workers ask for them."""
# mypy: allow-untyped-calls

import io
import os
import warnings
import zipfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from distributed import Client, Future

from arena.bots.bundle import Bundle, pack
from arena.bots.prepare import version_of
from arena.model.errors import InputError
from arena.model.events import Listener, Warn
from arena.model.settings import Entrant


class BundleCache:
    def __init__(self, on_event: Listener) -> None:
        self.bundles: dict[Entrant, Bundle] = {}
        """Replaced whenever the entrants change."""
        self._on_event = on_event
        self._sent: dict[str, Future[bytes]] = {}

    def enter(self, entrants: Iterable[Entrant]) -> None:
        """Pack those that are new, and let go of those that have left."""
        bundles = {e: self.bundles.get(e) or self._pack(e) for e in entrants}
        if bundles.keys() != self.bundles.keys():
            self.bundles, keys = bundles, {bundle.key for bundle in bundles.values()}
            self._sent = {key: sent for key, sent in list(self._sent.items()) if key in keys}

    def _pack(self, entrant: Entrant) -> Bundle:
        _refuse_a_package(entrant)
        # A dry run's sparring partners come with no version.
        bundle = pack(replace(entrant, version=entrant.version or version_of(entrant)))
        for file in _left_behind(entrant, bundle):
            advice = "Give the bot a folder with a bot.toml and all that it needs."
            cause = f"{entrant.name}'s command names {file}, which is not sent to the cluster."
            self._on_event(Warn(f"{cause} {advice}"))
        return bundle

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
