"""Runs a bot's build, and keeps a built copy of each version of a submission."""

import fcntl
import os
import shlex
import shutil
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from arena.bots.build.module_clash import check_module_names
from arena.bots.build.programs import check_command, python_script
from arena.bots.errors import BotFault
from arena.bots.process.ending import ending_of
from arena.bots.process.launch import MB, UTF8, build_sandbox, sandboxed_launch, with_interpreter
from arena.bots.process.supervised import Supervised
from arena.bots.process.supervisor.usage import folder_size
from arena.bots.process.supervisor.wire import LaunchSpec
from arena.bots.source.entries import Entry, remove_folder, write_folder
from arena.model.errors import WorkError
from arena.model.settings import Entrant, Limits
from arena.model.text import file_name
from referee.clock import SECOND, format_duration

_CACHE_TAG = "Signature: 8a477f597d28d172789f06886806bc55\n"  # fixed by the convention
_NO_NETWORK = "A sandboxed build has no network, so its dependencies must be in its folder."


def build_log(entrant: Entrant, out: Path) -> Path:
    return out / "logs" / f"{file_name(entrant.name)}.build.log"


def build_folder(entrant: Entrant, out: Path) -> Path:
    kind = "sandboxed" if entrant.sandboxed else "plain"
    return builds_folder(out) / f"{file_name(entrant.name)}-{entrant.version}-{kind}"


def is_built(entrant: Entrant, out: Path) -> bool:
    folder = build_folder(entrant, out)
    stamp, done = _stamp(entrant, folder)
    return folder.is_dir() and stamp.exists() and stamp.read_bytes() == done


def _stamp(entrant: Entrant, folder: Path) -> tuple[Path, bytes]:
    """The file that says a build is done, and what it then holds."""
    # Outside a sandbox, a build may record where it was made.
    done = b"built" if entrant.sandboxed else os.fsencode(folder)
    return folder.with_name(f"{folder.name}.done"), done


def built_copy(entrant: Entrant, entries: list[Entry], out: Path, limits: Limits) -> Path:
    """The folder in which this version has been built, now or earlier."""
    folder = build_folder(entrant, out)
    stamp, done = _stamp(entrant, folder)
    with locked(stamp):
        if is_built(entrant, out):
            return folder
        stamp.write_bytes(b"")
        remove_folder(folder)
        try:
            write_folder(entries, folder)
            _allow_running(entrant, entries, folder)
            if entrant.build:
                run_build(entrant, folder, out, limits)
            check_built(entrant, folder, out)
        except BaseException:
            remove_folder(folder)
            raise
        stamp.write_bytes(done)
    return folder


def builds_folder(out: Path) -> Path:
    folder = out / "builds"
    folder.mkdir(parents=True, exist_ok=True)
    if not (tag := folder / "CACHEDIR.TAG").exists():
        tag.write_text(_CACHE_TAG)
    return folder


@contextmanager
def locked(path: Path) -> Iterator[Path]:
    """Holds a file lock on `path`, since several workers of a cluster may share a machine."""
    lock = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR | os.O_CREAT, 0o644)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield path
    finally:
        os.close(lock)


def _allow_running(entrant: Entrant, entries: list[Entry], folder: Path) -> None:
    programs = {os.path.normpath(words[0]) for words in (entrant.command, entrant.build) if words}
    for entry in entries:
        if entry.kind == "file" and entry.path in programs:
            (folder / entry.path).chmod(0o755)


def run_build(entrant: Entrant, folder: Path, out: Path, limits: Limits) -> None:
    log = build_log(entrant, out)
    log.parent.mkdir(parents=True, exist_ok=True)
    log.write_text(f"$ {shlex.join(entrant.build)}\n", encoding="utf-8", errors="replace")
    check_command("build", entrant.build, folder, entrant.sandboxed)
    command = with_interpreter(entrant.build)
    if not entrant.sandboxed:
        env = {**os.environ, **UTF8}
        spec = LaunchSpec(command=command, directory=str(folder), environment=env, log=str(log))
        _run(spec, limits)
        return
    box = build_sandbox(entrant, folder, limits)
    spec = sandboxed_launch(box, command, log, {})
    spec.disk = int(folder_size(str(folder))) + box.disk
    if box.user is not None:
        _chown_tree(folder, box.user, box.user)
    _run(spec, limits)
    if folder_size(str(folder)) > spec.disk:
        raise BotFault(f"the build went over its limit on disk space\nThe build's log is {log}")
    _chown_tree(folder, os.geteuid(), os.getegid())


def _run(spec: LaunchSpec, limits: Limits) -> None:
    with closing(Supervised(spec)) as process:
        exited = process.wait(limits.build / SECOND)
        if exited and exited.status == 0:
            return
        if process.failure:
            cause = f"{spec.command[0]!r} can't be run: {process.failure.strerror}"
        elif exited:
            cause = ending_of(process, exited).detail
        else:
            cause = f"took longer than {format_duration(limits.build)}"
        lines = [f"the build failed: {cause}", process.tail(), f"The build's log is {spec.log}"]
    if shutil.disk_usage(spec.directory).free < MB:
        raise WorkError(f"the disk is full, so a build in {spec.directory} failed")
    if spec.seccomp:
        lines.append(_NO_NETWORK)
    raise BotFault("\n".join(filter(None, lines)))


def _chown_tree(folder: Path, user: int, group: int) -> None:
    """Gives every file to `user`, readable by all, and with no set-id bit."""
    waiting = [folder]
    while waiting:
        path = waiting.pop()
        os.lchown(path, user, group)
        mode = path.lstat().st_mode
        if not stat.S_ISLNK(mode):
            path.chmod(0o755 if stat.S_ISDIR(mode) or mode & 0o100 else 0o644)
        if stat.S_ISDIR(mode):
            waiting += path.iterdir()


def check_built(entrant: Entrant, folder: Path, out: Path) -> None:
    try:
        check_command("command", entrant.command, folder, entrant.sandboxed)
        if script := python_script(entrant.command, folder):
            check_module_names(script, uses_kit=entrant.protocol == "grpc")
    except BotFault as fault:
        if not entrant.build:
            raise
        log = build_log(entrant, out)
        raise BotFault(f"{fault}, though the build succeeded\nThe build's log is {log}") from None
