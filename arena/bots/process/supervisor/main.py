"""Starts the command, watches it until something ends it, and cleans up."""

import marshal
import os
import select
import signal
import sys
import time

from arena.bots.process.supervisor import calls, tree, wire
from arena.bots.process.supervisor.output import SAVE_EVERY, Output
from arena.bots.process.supervisor.spawn import spawn
from arena.bots.process.supervisor.usage import UsageMonitor

FROM_WORKER, TO_WORKER = 0, 1


class Supervisor:
    def __init__(self, spec: wire.LaunchSpec, reading: int, writing: int) -> None:
        self._signals = _signal_pipe()
        # A fork of the worker can hold its pipe open, so watch the worker itself too.
        self._worker = _parent_handle()
        os.set_inheritable(reading, False)
        os.set_inheritable(writing, False)
        if spec.seccomp:
            os.fchmod(writing, 0o666)  # so that /dev/stderr opens under another user id
        self._calls = _take_calls(spec)
        self._leads_group = not (self._calls or spec.terminal)
        self._output = Output(reading, spec.log, spec.secret, spec.copy)
        self._names = spec.supervised_calls[2] if spec.supervised_calls else {}
        self._child, sandbox = spawn(spec, writing, self._calls)
        os.close(writing)
        self.group = sandbox or self._child
        self._monitor = UsageMonitor(spec, sandbox) if spec.memory and tree.LINUX else None
        self._statuses: dict[int, int] = {}
        self._exceeded = ""
        self._announced = False

    def serve(self) -> None:
        """Returns when the command has ended, has broken a limit, or is no longer wanted."""
        while self._child not in self._statuses and not self._exceeded:
            sources = [FROM_WORKER, self._signals, *self._worker, *self._calls]
            if self._output.open:
                sources.append(self._output.pipe)
            for source in select.select(sources, [], [], self._longest_wait())[0]:
                if not self._handle(source):
                    return
            self._output.save_if_due()
            if self._monitor and time.monotonic() >= self._monitor.due:
                self._exceeded = self._monitor.exceeded()

    def clean_up(self) -> tuple[int | None, str, bytes]:
        """The exit status (None if we ended it), the limit exceeded and the end of the output."""
        tree.reap(self._statuses)
        status = self._statuses.get(self._child)
        # Under our own filter, a signal to a group would wait for our own answer. A sandbox dies
        # with its first process, which has already gone if bubblewrap has.
        first = -self.group if self._leads_group else self.group if status is None else None
        tree.kill_all(first, self._statuses)
        for listener in self._calls:  # or our own calls, as Python exits, would wait for us
            os.close(listener)
        end = self._output.finish()
        _report("taken", *self._output.take())
        return status, self._exceeded, end

    def _longest_wait(self) -> float | None:
        waits = [SAVE_EVERY] if self._output.unsaved else []
        if self._monitor:
            waits.append(max(0, self._monitor.due - time.monotonic()))
        return min(waits, default=None)

    def _handle(self, source: int) -> bool:
        """Deals with one readable source, and says whether to go on."""
        if source == self._output.pipe:
            self._announce()
            self._output.drain()
            return True
        if source in self._calls:
            calls.answer(source, self._names)
            return True
        if source == self._signals:
            tree.reap(self._statuses)
            return set(os.read(source, 4096)) == {signal.SIGCHLD}
        request = os.read(source, 1) if source == FROM_WORKER else wire.STOP
        if request == wire.TAIL:
            self._announce()
            _report("tail", self._output.tail())
        elif request == wire.TAKE:
            self._announced = False
            _report("taken", *self._output.take())
        return request in (wire.TAIL, wire.TAKE)

    def _announce(self) -> None:
        """The worker watches the pipe too, and must not miss what we are about to take from it."""
        if not self._announced:
            self._announced = True
            _report("printed")


def _signal_pipe() -> int:
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    signal.set_wakeup_fd(writing, warn_on_full_buffer=False)
    for number in (signal.SIGCHLD, signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        signal.signal(number, lambda *_: None)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    return reading


def _take_calls(spec: wire.LaunchSpec) -> list[int]:
    """Where the kernel can pass calls to us, the sandbox's own filter lets them through."""
    if spec.supervised_calls is None:
        return []
    ours, lenient, names = spec.supervised_calls
    seccomp_call = next(number for number, name in names.items() if name == "seccomp")
    if (listener := calls.listen(ours, seccomp_call, spec.command[0])) is None:
        return []
    spec.seccomp = lenient
    return [listener]


def _parent_handle() -> list[int]:
    try:
        return [os.pidfd_open(os.getppid())]
    except (AttributeError, OSError):
        return []


def _report(*message: object) -> None:
    try:
        wire.send(TO_WORKER, *message)
    except BrokenPipeError:
        return


def main() -> None:
    try:
        spec = wire.LaunchSpec(**marshal.loads(wire.receive(FROM_WORKER))[0])
    except EOFError:
        return
    tree.adopt_orphans()
    try:
        supervisor = Supervisor(spec, *map(int, sys.argv[2:]))
    except OSError as error:
        _report("failed", error.errno)
        return
    try:
        _report("started", supervisor.group)
        supervisor.serve()
    finally:
        ending = supervisor.clean_up()
    _report("ended", *ending)
