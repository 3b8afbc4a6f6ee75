"""Starts the command. The supervisor has one thread, so it can safely fork and then prepare."""

import fcntl
import os
import resource
import signal

from arena.bots.process.supervisor import calls, tree
from arena.bots.process.supervisor.wire import LaunchSpec

# The data limit only stops one huge allocation; the monitor enforces the real one. It counts thread
# stacks and heaps that are reserved but never touched, so it needs room to spare.
_SPARE_DATA = 512 * 2**20


def spawn(spec: LaunchSpec, output: int, listeners: list[int]) -> tuple[int, int | None]:
    """The pids of the child and of the sandbox's first process. Each leads a process group."""
    if not spec.seccomp:
        return _fork(spec, spec.command, output), None
    rules = _pipe_holding(spec.seccomp)
    info, info_end = os.pipe()
    os.set_inheritable(info_end, True)
    bwrap, *arguments = spec.command
    command = [bwrap, "--seccomp", str(rules), "--info-fd", str(info_end), *arguments]
    child = _fork(spec, command, output)
    os.close(info_end)
    names = spec.supervised_calls[2] if spec.supervised_calls else {}
    lines = calls.read_answering(info, listeners, names).splitlines()
    os.close(info)
    for line in lines:
        if b'"child-pid"' in line:
            return child, int(line.partition(b":")[2].strip(b" ,"))
    return child, None


def _pipe_holding(data: bytes) -> int:
    reading, writing = os.pipe()
    os.write(writing, data)
    os.close(writing)
    os.set_inheritable(reading, True)
    return reading


def _fork(spec: LaunchSpec, command: list[str], output: int) -> int:
    failure, failure_end = os.pipe()
    supervisor_pipe, _ = os.pipe()  # The other end stays open for as long as the supervisor lives.
    worker = os.getppid()
    if (child := os.fork()) == 0:
        try:
            tree.die_with_parent()
            if spec.terminal:
                os.setpgid(0, os.getpgid(worker))
            else:
                os.setsid()
                if tree.LINUX and not spec.seccomp:
                    _kill_group_on_closing(supervisor_pipe)
            _exec(spec, command, output)
        except OSError as error:
            os.write(failure_end, str(error.errno).encode())
        finally:
            os._exit(127)
    os.close(failure_end)
    with open(failure, "rb") as report:
        if number := report.read():
            raise OSError(int(number), os.strerror(int(number)))
    return child


def _kill_group_on_closing(supervisor_pipe: int) -> None:
    """Has the kernel kill the bot's children too, should the supervisor itself get SIGKILL."""
    os.set_inheritable(supervisor_pipe, True)
    fcntl.fcntl(supervisor_pipe, fcntl.F_SETOWN, -os.getpid())
    fcntl.fcntl(supervisor_pipe, fcntl.F_SETSIG, signal.SIGKILL)
    fcntl.fcntl(supervisor_pipe, fcntl.F_SETFL, os.O_ASYNC)


def _exec(spec: LaunchSpec, command: list[str], output: int) -> None:
    streams = spec.terminal or (os.open(os.devnull, os.O_RDONLY), output, output)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    os.chdir(spec.directory)
    if spec.memory and tree.LINUX:
        _raise_oom_score()
        _lower_limit(resource.RLIMIT_DATA, spec.memory + _SPARE_DATA)
    if spec.seccomp:
        _lower_limit(resource.RLIMIT_CORE, 0)
    if spec.disk:
        _lower_limit(resource.RLIMIT_FSIZE, spec.disk)
    os.execvpe(command[0], command, spec.environment)


def _lower_limit(limit: int, most: int) -> None:
    hard = resource.getrlimit(limit)[1]
    if hard != resource.RLIM_INFINITY:
        most = min(most, hard)
    resource.setrlimit(limit, (most, most))


def _raise_oom_score() -> None:
    """If the machine runs out of memory, the kernel should take a bot and not the referee."""
    try:
        with open("/proc/self/oom_score_adj", "w") as score:
            score.write("1000")
    except OSError:
        return
