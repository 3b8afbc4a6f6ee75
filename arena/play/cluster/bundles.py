"""The bots' files, which leave this machine once however many Dask workers ask for them."""
# mypy: allow-untyped-calls

import warnings
from collections.abc import Iterable
from dataclasses import replace

from distributed import Client, Future

from arena.bots.bundle import Bundle, pack
from arena.bots.prepare import version_of
from arena.model.errors import InputError
from arena.model.settings import Entrant


class BundleCache:
    def __init__(self) -> None:
        self.bundles: dict[Entrant, Bundle] = {}
        """Replaced whenever the entrants change."""
        self._sent: dict[str, Future[bytes]] = {}

    def enter(self, entrants: Iterable[Entrant]) -> None:
        """Pack those that are new, and let go of those that have left."""
        bundles = {e: self.bundles.get(e) or _pack(e) for e in entrants}
        if bundles.keys() != self.bundles.keys():
            self.bundles, keys = bundles, {bundle.key for bundle in bundles.values()}
            self._sent = {key: sent for key, sent in list(self._sent.items()) if key in keys}

    def send(self, client: Client, bundle: Bundle) -> "Future[bytes]":
        """The bundle's bytes, as a task: scattered data would be lost with its worker."""
        if bundle.key not in self._sent or self._sent[bundle.key].cancelled():
            with warnings.catch_warnings(action="ignore"):  # of a large task
                key = f"bundle-{bundle.key}"
                self._sent[bundle.key] = client.submit(bytes, bundle.data, key=key)
        return self._sent[bundle.key]


def _pack(entrant: Entrant) -> Bundle:
    # With `python -m PACKAGE`, the source is the package, which would arrive without its name.
    source = entrant.source
    if source and source.is_dir() and source.parent == entrant.directory:
        raise InputError(
            f"{entrant.name} can't be sent to the cluster as a bare package. "
            f"Put {source.name} in a folder with a bot.toml, and enter that."
        )
    # A dry run's sparring partners come with no version.
    return pack(replace(entrant, version=entrant.version or version_of(entrant)))
