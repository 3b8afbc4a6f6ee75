"""Lists the files that a Python bot opens. Any Python may load this, so it imports little."""

import os
import sys

WRITE, READ = "w", "r"
_EVENTS = {"open", "os.rename", "os.remove"}
_SYSTEM = ("/dev/", "/etc/", "/proc/", "/sys/", os.path.dirname(os.__file__))
_INSTALLED = ("/site-packages/", "/dist-packages/", ".egg-info/", "/.cache/", "/lib/python3")


def opened(event: str, arguments: "tuple[object, ...]", ours: "tuple[str, ...]") -> "str | None":
    """For an audit event about a file of the user's: READ or WRITE, and then its path."""
    if event not in _EVENTS:
        return None
    name = arguments[event == "os.rename"]
    if not isinstance(name, (str, bytes, os.PathLike)):
        return None
    path = os.path.abspath(os.fsdecode(name))
    if path.startswith(_SYSTEM + ours) or any(part in path for part in _INSTALLED):
        return None
    flags = arguments[2] if event == "open" else os.O_WRONLY
    writes = isinstance(flags, int) and flags & (os.O_WRONLY | os.O_RDWR)
    folder, cached, module = path.partition("/__pycache__")
    if cached:  # Python reads this in place of the source.
        return None if writes else f"{READ}{folder}{module.partition('.')[0]}.py"
    return (WRITE if writes else READ) + path


class Notes:
    """Adds each line to the journal once."""

    def __init__(self, journal: str) -> None:
        self._journal = journal
        self._seen = {None, WRITE + journal}

    def add(self, line: "str | None") -> None:
        if line not in self._seen and os.path.exists(self._journal):
            self._seen.add(line)
            with open(self._journal, "ab") as file:
                file.write(os.fsencode(f"{line}\0"))


def _start(journal: str, *ours: str) -> None:
    notes = Notes(journal)
    ours += tuple(filter(None, [os.environ.get("ARENA_CLOCK")]))  # The referee keeps writing it.

    def hear(event: str, arguments: "tuple[object, ...]") -> None:
        if event in _EVENTS:  # first, since there is an event for each call of `id`
            notes.add(opened(event, arguments, ours))

    sys.addaudithook(hear)


if __name__ == "sitecustomize":
    # This module hides any that the installation has, such as Homebrew's, so that one is run too.
    sys.path.remove(os.path.dirname(__file__))
    _this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError:
        sys.modules[__name__] = _this
    _start(*os.environ.get("ARENA_JOURNAL", "").split(os.pathsep))
