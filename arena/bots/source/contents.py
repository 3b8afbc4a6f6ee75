"""Opens a hand-in, whether it is a folder, an archive, an archive inside those, or one file."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from arena.bots.errors import BotFault
from arena.bots.source.archives import archive_entries, is_archive_name
from arena.bots.source.entries import Entry, cause_of, file_entry, folder_entries, within_limits
from arena.bots.source.layout import holds_a_bot, is_program_name, laid_out, not_a_bot, one_of
from arena.model.settings import Defaults
from arena.model.temporary import TemporaryFolder

_MOST_NESTED_ARCHIVES = 2


def may_be_a_bot(path: Path) -> bool:
    """Judges by the name and the kind of file alone."""
    named = is_archive_name(path.name) or is_program_name(path.name)
    return os.path.isdir(path) or (named and os.path.isfile(path))


@contextmanager
def contents(source: Path, out: Path | None = None) -> Iterator[list[Entry]]:
    """The sorted entries of a folder or an archive as they are, without clutter or results."""
    if not os.path.isdir(source):
        with ExitStack() as opened:
            yield archive_entries(source, opened)
    elif out and out.exists() and source.samefile(out):
        raise BotFault("is also the results folder; choose another with --out")
    else:
        yield folder_entries(source, out)


@contextmanager
def hand_in(source: Path, defaults: Defaults, out: Path | None = None) -> Iterator[list[Entry]]:
    """The sorted entries of the bot's own folder, wherever that is, with a bot.toml among them."""
    with ExitStack() as opened:
        if os.path.isdir(source) or is_archive_name(source.name):
            entries = opened.enter_context(contents(source, out))
        elif is_program_name(source.name):
            entries = [_single_file(source)]
        else:
            raise BotFault(not_a_bot([source.name]))
        for _ in range(_MOST_NESTED_ARCHIVES):
            archives = [e for e in entries if e.kind == "file" and is_archive_name(e.path)]
            if not archives or holds_a_bot(entries):
                break
            entries = _unpacked(one_of(archives, "archive"), opened)
        yield within_limits(laid_out(entries, defaults))


def _single_file(source: Path) -> Entry:
    if not os.path.isfile(source):
        raise BotFault(not_a_bot([]) if os.path.lexists(source) else "does not exist")
    try:
        return replace(file_entry(source.name, source), executable=False)
    except OSError as error:
        raise BotFault(f"can't be read: {cause_of(error)}") from None


def _unpacked(archive: Entry, opened: ExitStack) -> list[Entry]:
    copy = Path(opened.enter_context(TemporaryFolder()), "archive")
    with copy.open("wb") as file:
        file.writelines(archive.chunks())
    try:
        return archive_entries(copy, opened)
    except BotFault as fault:
        raise BotFault(f"{archive.path}: {fault}") from None
