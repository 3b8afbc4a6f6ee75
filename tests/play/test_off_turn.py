"""Under a clock, no launched bot runs while its opponent thinks."""

from types import SimpleNamespace

import pytest

import arena
from arena.bots.process.meter import Usage
from arena.play.host.turns import Turns
from referee.clock import MILLISECOND as MS
from tests.check.checking import write_bot

SPIN = "import subprocess, threading\ndef spin():\n    while True: pass\n"
CHILD = "subprocess.Popen([sys.executable, '-S', '-c', 'while True: pass'], start_new_session={})"
BURNERS = {
    "thread": "threading.Thread(target=spin, daemon=True).start()",
    "child": CHILD.format(False),
    "child in a session of its own": CHILD.format(True),
}
# It notes how much of the processor its opponent uses while it sleeps, which no load can raise.
WATCHER = """
    rival = psutil.Process(int(open({pid!r}).read()))
    used = lambda: sum(sum(p.cpu_times()[:2]) for p in (rival, *rival.children(recursive=True)))
    time.sleep(0.05)
    before = used()
    time.sleep(0.15)
    turn.note(value=used() - before)
    return turn.random_action() if len(turn.history) < 2 else "forfeit"
"""


def used_off_turn(tmp_path, burner, time, **keys):
    pid = str(tmp_path / "pid")
    for name in ("watcher", "burner"):
        (tmp_path / name).mkdir()
    start = f"import sys\n{SPIN}{BURNERS[burner]}\nopen({pid!r}, 'w').write(str(os.getpid()))"
    bots = {
        "watcher": write_bot(tmp_path / "watcher", WATCHER.format(pid=pid), "import psutil"),
        "burner": write_bot(tmp_path / "burner", "", start),
    }
    keys |= {"games": ["ambush"], "rounds": 1, "workers": 1, "time": time}
    first, _ = arena.run_tournament(bots=bots, **keys).records()
    return [note.value for note in first.notes]


@pytest.mark.parametrize(
    "burner", [pytest.param(b, marks=[pytest.mark.slow] * ("session" not in b)) for b in BURNERS]
)
def test_a_bot_gets_no_time_while_its_opponent_thinks(tmp_path, burner):
    used = used_off_turn(tmp_path, burner, "5s/move")
    assert len(used) == 2 and max(used) <= 0.01


@pytest.mark.slow
def test_a_clock_of_one_bots_own_is_kept_fair_too(tmp_path):
    assert max(used_off_turn(tmp_path, "thread", "none", time_for={"watcher": "5s/move"})) <= 0.01


@pytest.mark.slow
def test_with_no_clock_it_may_think_when_it_likes(tmp_path):
    assert sum(used_off_turn(tmp_path, "thread", "none")) > 0


class Rehearsal:
    """A bot and a clock that only keep count."""

    def __init__(self):
        self.now = self.cpu = self.pauses = 0
        self.is_paused = False
        self.meter = SimpleNamespace(read=lambda: Usage(self.cpu, 0, 0))
        self.turns = Turns(self, always=False, now=lambda: self.now)

    def pause(self):
        self.is_paused, self.pauses = True, self.pauses + 1

    def resume(self):
        self.is_paused = False

    def play(self, moves, opponents_ms, burns=False):
        """Returns how many pauses that took."""
        before = self.pauses
        for _ in range(moves):
            self.turns.on_turn(True)
            self.now, self.cpu = self.now + MS // 10, self.cpu + MS // 10
            self.turns.on_turn(False)
            self.now += int(opponents_ms * MS)
            self.cpu += int(opponents_ms * MS / 2) * (burns and not self.is_paused)
            self.turns.tick()
        return self.pauses - before


def test_between_quick_moves_a_bot_that_behaves_is_not_paused():
    bot = Rehearsal()
    assert bot.play(10, 0.1) == 3 and bot.play(5000, 0.1) == 0
    assert bot.play(10, 20) == 10


@pytest.mark.parametrize("opponents_ms", [0.2, 3])
def test_one_that_is_seen_to_think_off_turn_is_paused_between_quick_moves_too(opponents_ms):
    bot = Rehearsal()
    bot.play(int(60 / opponents_ms) + 5, opponents_ms, burns=True)
    assert bot.play(1000, opponents_ms, burns=True) == 1000
