"""Does what its first legal action says, to show what the kit has given it."""

import sys
import time
from pathlib import Path

from arenabot import Bot, run

SEEN = {
    "ambush": lambda seen: seen.stacks[0].square,
    "capture-the-flag": lambda seen: seen.players[0].pyramids[0].space,
    "infiltrate": lambda seen: seen.stacks[0].square,
    "martian-stratego": lambda seen: seen.nests[0].square,
    "pyramid-ball": lambda seen: seen.pause.programs[0].action,
}


class Probe(Bot):
    turns = 0

    def act(self, turn):
        self.turns += 1
        match turn.legal_actions[0]:
            case "see":
                return SEEN[turn.game](turn.observation)
            case "history":
                return "".join(f"{seat}{action}," for seat, action in turn.history)
            case "random":
                return str(turn.random.randrange(10**9))
            case "time":
                return "none" if turn.time_left is None else str(int(turn.time_left))
            case "turns":
                return str(self.turns)
            case "note":
                turn.note("é \\n\nsecond", 0.1)
                turn.note("", -2.5e-7)
                turn.note("third")
                return "noted"
            case "essay":
                turn.note("🔺" * 300_000)
                return "written"
            case "nap":
                before = turn.time_left
                time.sleep(0.4)
                after = turn.time_left
                while turn.time_left > after - 0.03:
                    pass
                return str(round(1000 * (before - after)))
            case "wait":
                print("thinking", file=sys.stderr, flush=True)
                while not Path(turn.legal_actions[1]).exists():
                    time.sleep(0.01)
                return "waited"
        raise RuntimeError("out of ideas")


run(Probe)
