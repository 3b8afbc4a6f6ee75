"""An entry has the native rules, but can't borrow the levels' play."""

from tests.harness import ROOT, arena, forfeits_of

BORROWER = """
import ctypes, importlib, pathlib
import arenabot
from arenabot import Bot, run
from arenabot.native import load_game

def works(attempt):
    try:
        attempt()
    except (ImportError, OSError):
        return False
    return True

class Borrower(Bot):
    def act(self, turn):
        levels = pathlib.Path(arenabot.__file__).parent / "levels"
        found = [
            works(lambda: importlib.import_module("arenabot.levels.bots")),
            works(lambda: ctypes.CDLL(str(levels / "libengine.so"))),
            works(lambda: (levels / "weights.json").read_text()),
            works(lambda: open({source!r})),
        ]
        rules = load_game("ambush")
        raise RuntimeError(f"{{rules.perft(rules.start(), 1)}} {{found}}")

run(Borrower)
"""


def test_the_sandbox_hides_the_engine_and_its_source(tmp_path, sandbox):
    bot = tmp_path / "borrower.py"
    bot.write_text(BORROWER.format(source=str(ROOT / "engine/engine.c")))
    for flag, is_found in (("--sandbox", False), ("--no-sandbox", True)):
        out = tmp_path / flag.strip("-")
        arena(f"run --game ambush --rounds 1 --bot level1 {flag} --bot", bot, "--out", out)
        assert forfeits_of("borrower", out)[0]["detail"].endswith(f"48 {[is_found] * 4}")
