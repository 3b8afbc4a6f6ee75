"""The cpu clock, and starved bots, with real processes and real load."""

import os
import sys
from contextlib import ExitStack, closing, contextmanager
from types import SimpleNamespace

import pytest

import arena
from arena.bots.process.launch import build_sandbox, sandboxed_launch
from arena.bots.process.meter import Usage, can_measure
from arena.bots.process.supervised import Supervised
from arena.bots.process.supervisor.wire import LaunchSpec
from arena.bots.sandbox_check import sandbox_problem
from arena.model.settings import Entrant, Limits
from arena.play.host.load import Sample
from arena.play.host.timers import SeatTimer
from arenabot.builtin import builtin
from referee.clock import MILLISECOND as MS
from tests import harness
from tests.check.checking import write_bot, write_shell_bot

pytestmark = pytest.mark.skipif(not can_measure(), reason="it needs Linux's /proc")

HELPERS = """
import hashlib, signal, threading
def work(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        hashlib.sha256(bytes(100_000))
def threads(seconds, count=4):
    started = [threading.Thread(target=work, args=[seconds / count]) for _ in range(count)]
    for thread in started: thread.start()
    for thread in started: thread.join()
def children(seconds, count=4):
    for _ in range(count):
        if not os.fork():
            work(seconds / count)
            os._exit(0)
    try:
        while True: os.wait()
    except ChildProcessError:
        pass
def orphans(seconds):
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    for _ in range(8):
        children(seconds / 8, 1)
def mayflies(end):
    "Sixty children of 3 ms, for which nobody waits."
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    for _ in range(60):
        done, child = os.pipe()
        if not os.fork():
            work(0.003)
            end()
        os.close(child); os.read(done, 1); os.close(done)
"""
OVERSTEPS = ["work(30)", "time.sleep(30)", "threads(30)", "children(30)", "orphans(1.6)"]


@contextmanager
def one_core(busy=0):
    """The arena and this many busy processes share a single core."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [max(cores)])
    try:
        with ExitStack() as running:
            for _ in range(busy):
                command = [sys.executable, "-c", "while True: pass"]
                running.enter_context(harness.ended_afterwards(command, start_new_session=True))
            yield
    finally:
        os.sched_setaffinity(0, cores)


def play(folder, act, **keys):
    """Two matches, each of which ends after the bot's first decision. Returns them and warnings."""
    bot, events = write_bot(folder, f"{act}\nreturn 'forfeit'", before=HELPERS), []
    keys = {"games": ["ambush"], "rounds": 1, "workers": 1, "time": "0.2s/move"} | keys
    results = arena.run_tournament(bots=[bot, "random"], on_event=events.append, **keys)
    return list(results.records()), [event.text for event in events if "is void" in event.text]


@pytest.mark.slow
@pytest.mark.parametrize("clock", ["wall", "cpu"])
@pytest.mark.parametrize("act", OVERSTEPS)
def test_a_bot_that_oversteps_loses_on_time(tmp_path, clock, act):
    records, _ = play(tmp_path, act, clock=clock)
    assert [(r.clock, r.forfeits[0].reason) for r in records] == [(clock, "timeout")] * 2
    for timing in (record.forfeits[0].timing for record in records):
        if "sleep" in act:
            assert timing.wall_ms > (2000 if clock == "cpu" else 200) and timing.cpu_ms < 100
        elif clock == "cpu":
            assert timing.cpu_ms >= 200


@pytest.mark.parametrize(
    ("end", "sandbox"),
    [
        ("os._exit(0)", False),
        pytest.param("signal.raise_signal(signal.SIGKILL)", True, marks=pytest.mark.slow),
    ],
)
def test_short_lived_children_are_charged(tmp_path, end, sandbox):
    if sandbox and (problem := sandbox_problem()):
        pytest.skip(problem)
    keys = {"clock": "cpu", "time": "9s/move", "sandbox": sandbox}
    records, _ = play(tmp_path, f"mayflies(lambda: {end})", **keys)
    assert [record.forfeits[0].reason for record in records] == ["resigned"] * 2
    assert all(record.times_ms[-1] >= 180 for record in records)


def test_they_are_charged_where_the_kernels_counter_is_forbidden(tmp_path, monkeypatch):
    monkeypatch.setattr("arena.bots.process.meter.open_counter", lambda pid: None)
    code = f"import os, time\n{HELPERS}\nsignal.signal(signal.SIGCHLD, signal.SIG_IGN)\n"
    command = [
        sys.executable,
        "-c",
        f"{code}mayflies(lambda: os._exit(0))\nprint('!')\ntime.sleep(99)",
    ]
    spec = LaunchSpec(
        command=command, directory="/", environment={"PYTHONUNBUFFERED": "1"}, log=os.devnull
    )
    with closing(Supervised(spec, on_cpu_clock=True)) as process:
        harness.wait_for(lambda: process.meter.read() and "!" in process.tail())
        assert process.meter.read().cpu >= 180 * MS


def test_without_the_counter_a_sandbox_lets_no_bot_disown_its_children(tmp_path, monkeypatch):
    if problem := sandbox_problem():
        pytest.skip(problem)
    monkeypatch.setattr("arena.bots.process.meter.open_counter", lambda pid: None)
    code = """
import ctypes, os, signal
# In glibc's struct sigaction, the flags follow the handler and 128 bytes of mask.
actions = [bytes(136) + bytes([flags]) + bytes(15) for flags in (0, 2)]
print(*(ctypes.CDLL(None).sigaction(signal.SIGCHLD, action, None) for action in actions))
print(os.system("true | true & wait"))
"""
    (folder := tmp_path / "out/builds/bot").mkdir(parents=True)
    box = build_sandbox(Entrant(name="bot"), folder, Limits())
    spec = sandboxed_launch(box, [sys.executable, "-c", code], tmp_path / "log", {})
    with closing(Supervised(spec, on_cpu_clock=True)) as process:
        assert process.wait(60).status == 0
        assert process.last_output().split() == ["0", "-1", "0"]


@pytest.mark.parametrize("sandbox", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_time_left_follows_the_cpu_clock(tmp_path, sandbox):
    if sandbox and (problem := sandbox_problem()):
        pytest.skip(problem)
    act = """
for step in (lambda: time.sleep(0.2), lambda: work(0.05), lambda: children(0.1) or time.sleep(0.2)):
    before = turn.time_left
    step()
    turn.note(before - turn.time_left)"""
    records, _ = play(tmp_path, act, clock="cpu", time="9s/move", sandbox=sandbox)
    for record in records:
        asleep, working, in_children = map(float, record.notes[0].text.split())
        assert asleep < 0.02 and 0.04 < working < 0.1 and 0.09 < in_children < 0.25


def test_a_line_bot_can_ask_for_its_time(tmp_path):
    answer = 'sleep 0.5; echo left; read -r _ ms; read -r _; echo "value $ms"; echo forfeit'
    keys = {"games": ["ambush"], "rounds": 1, "workers": 1, "time": "9s/move", "clock": "cpu"}
    results = arena.run_tournament(bots=[write_shell_bot(tmp_path, answer), "random"], **keys)
    assert [8700 < record.notes[0].value < 9000 for record in results.records()] == [True] * 2


def test_sleep_is_not_charged_on_the_cpu_clock(tmp_path):
    records, _ = play(tmp_path, "work(0.05); time.sleep(0.4)", clock="cpu")
    assert [record.forfeits[0].reason for record in records] == ["resigned"] * 2
    assert all(50 <= record.times_ms[-1] < 200 for record in records)


@pytest.mark.slow
@pytest.mark.parametrize(("clock", "voids"), [("wall", 1), ("cpu", 0)])
def test_a_starved_bot_loses_nothing(tmp_path, clock, voids):
    with one_core(busy=4):
        records, warnings = play(tmp_path, "work(0.25)", clock=clock, time="0.5s/move")
    assert [record.forfeits[0].reason for record in records] == ["resigned"] * 2
    assert len(warnings) == voids
    assert all("bot ran out of time while other programs" in w and "python" in w for w in warnings)


@pytest.mark.slow
def test_under_load_a_slow_bot_is_replayed_once_and_then_loses(tmp_path):
    with one_core(busy=2):
        records, warnings = play(tmp_path, "work(30)")
    assert ([record.forfeits[0].reason for record in records], len(warnings)) == (
        ["timeout"] * 2,
        1,
    )


@pytest.mark.parametrize(
    ("cpu", "waited", "others", "starved"),
    [(20, 80, 80, True), (98, 300, 2, False), (1, 0, 99, False), (90, 10, 10, False)],
    ids=["others had its core", "its own threads did", "it slept", "it was slow"],
)
def test_who_is_starved(cpu, waited, others, starved):
    meter = object()
    bot = SimpleNamespace(meter=meter, show_charge=lambda charge: None)

    class Recorded:
        cores, quotas = (0,), ()
        samples = iter(
            [
                Sample(0, {meter: Usage(0, 0, 0)}, 0),
                Sample(0, {meter: Usage(cpu * MS, waited * MS, 0)}, others * MS),
            ]
        )

        def sample(self, meters, max_age=0):
            return next(self.samples)

    timer = SeatTimer(bot, [meter], Recorded(), "wall", per_move=True)
    timer.start(100 * MS)
    timing = timer.overran(101 * MS, 0)
    assert (timing.wall_ms, timing.cpu_ms, timing.wait_ms, timer.was_starved) == (
        101,
        cpu,
        waited,
        starved,
    )


def test_show_prints_where_the_time_went_and_the_clock_cannot_change(tmp_path):
    records, _ = play(tmp_path, "work(30)", clock="cpu", out=tmp_path / "out")
    shown = harness.arena("show out", records[0].match, cwd=tmp_path).stdout
    assert f"Its time: {records[0].forfeits[0].timing}." in shown and "waiting for a core" in shown
    with pytest.raises(arena.ArenaError, match="clock was cpu, and is now wall"):
        play(tmp_path, "work(30)", out=tmp_path / "out")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"bots": ["remote", "random"]}, "remote is remote"),
        ({"bots": [builtin("random"), "random"]}, "RandomBot plays in process"),
        ({"parallel": 2}, "leave parallel at 1"),
        ({}, "which this system lacks"),
    ],
)
def test_what_the_cpu_clock_refuses(keys, cause, monkeypatch):
    monkeypatch.setattr("arena.config.clock.can_measure", lambda: bool(keys))
    with pytest.raises(arena.ArenaError, match=cause):
        arena.run_tournament(**{"games": ["ambush"], "bots": ["random"] * 2, "clock": "cpu"} | keys)


def test_with_no_clock_a_hung_bot_is_named_and_then_forfeits():
    events, bots = [], [harness.BROKEN / "hangs.py", "random"]
    keys = {"games": ["ambush"], "rounds": 1, "time": "none", "limits": {"decision": "2s"}}
    results = arena.run_tournament(bots=bots, on_event=events.append, **keys)
    assert [record.forfeits[0].reason for record in results.records()] == ["timeout"] * 2
    assert any(event.text.startswith("hangs has not answered for") for event in events)
