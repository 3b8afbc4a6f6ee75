"""`arena pack`: makes the zip that an author hands in."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from arena.bots.prepare import reporting_faults, source_of
from arena.bots.sandbox_check import sandbox_problem
from arena.bots.snapshot.take import identify
from arena.bots.source import archives
from arena.bots.source.entries import Entry, file_entry, folder_entries, within_limits, write_folder
from arena.bots.source.layout import MANIFEST
from arena.bots.source.manifest import manifest_for
from arena.bots.source.version import relocated
from arena.check.examination import Terms
from arena.check.run import check_bot
from arena.config import entrant_from_spec, hand_in_entrant
from arena.config.trust import settled
from arena.model.errors import InputError
from arena.model.events import Listener, Warn
from arena.model.files import whole
from arena.model.settings import Entrant
from arena.model.temporary import TemporaryFolder
from arena.pack.dependencies import Target, add_dependencies, has_foreign_packages

__all__ = ["Target", "pack_bot", "sandbox_for", "try_zip", "write_zip", "zip_entrant"]


def write_zip(bot: str, out: Path) -> None:
    """Packs a BOT of the command line as it is."""
    zip_entrant(_entrant(bot), out)


def zip_entrant(entrant: Entrant, out: Path) -> None:
    with _files_of(replace(entrant, sandbox=True), out) as (_, entries), whole(out) as file:
        archives.write_zip(entries, file)


def sandbox_for(bot: str, asked: bool | None) -> bool | None:
    """True where the sandbox is a must. None for the user's own bot, which is only tried there."""
    return settled(replace(_entrant(bot), sandbox=None), asked).sandboxed or asked


def pack_bot(
    bot: str, out: Path, target: Target, on_event: Listener, sandbox: bool | None = None
) -> None:
    """Packs it with its dependencies. They are fetched into a copy of its folder."""
    with (
        _files_of(_entrant(bot), out) as (entrant, entries),
        TemporaryFolder() as temporary,
    ):
        folder = Path(temporary, "bot")
        with reporting_faults(entrant, None):
            write_folder(entries, folder)
            add_dependencies(entrant, folder, target, on_event, bool(sandbox))
            packed = _without_output(entrant, folder_entries(folder))
        with whole(out) as file:
            archives.write_zip(packed, file)


def try_zip(
    zipped: Path,
    games: Sequence[str],
    target: Target,
    show: Callable[[str], None],
    on_event: Listener,
    sandbox: bool | None,
) -> bool:
    """Checks the zip as a submission, by default in the sandbox if there is one."""
    if has_foreign_packages(zipped, target):
        on_event(Warn(f"{zipped} is not tried: it has packages compiled for another machine"))
        return True
    if sandbox is None and (problem := sandbox_problem()):
        why, sandbox = problem.splitlines()[0], False
        on_event(Warn(f"{why}\nSo this trial can't show that the zip needs nothing outside it."))
    entrant = hand_in_entrant(zipped.stem, zipped, sandboxed=sandbox is not False)
    return check_bot(entrant, games, show, Terms()).passed


@contextmanager
def _files_of(entrant: Entrant, out: Path) -> Iterator[tuple[Entrant, list[Entry]]]:
    if os.path.isdir(out) or out.suffix.lower() != ".zip":
        raise InputError(f"--out: {out} must be the name of a file that ends in .zip")
    if entrant.source is None:
        raise InputError(f"bot {entrant.name!r} has no files of its own to pack")
    if entrant.source.resolve() == out.resolve():
        raise InputError(f"--out: {out} is the bot itself; choose another name")
    with reporting_faults(entrant, None), source_of(entrant, None) as (entrant, entries):
        assert entrant.source
        entries = [e for e in entries if entrant.source.resolve() / e.path != out.resolve()]
        if not entrant.defaults:
            data = identify(entrant, None)[2]
            paths = set(data.inside()) - {entry.path for entry in entries}
            entries = within_limits([*entries, *(file_entry(p, data.file(p)) for p in paths)])
        if entrant.arguments or not entrant.defaults:
            entrant = relocated(entrant, entries)
            entries = [e for e in entries if e.path != MANIFEST] + [manifest_for(entrant)]
        yield entrant, _without_output(entrant, entries)


def _entrant(bot: str) -> Entrant:
    """Sandboxed, since that has the files read as the organiser's copy will have them."""
    if os.path.isdir(bot):
        return hand_in_entrant(Path(bot).resolve().name, Path(bot))
    return replace(entrant_from_spec(bot, sandbox=False), sandbox=True)


def _without_output(entrant: Entrant, entries: list[Entry]) -> list[Entry]:
    """Cargo's and Maven's `target` is large, and the organiser's build makes it again."""
    return [e for e in entries if not (entrant.build and e.path.split("/")[0] == "target")]
