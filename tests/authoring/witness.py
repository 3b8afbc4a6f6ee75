"""Writes down all that the referee tells it, but for the clocks. Plays by its seed.

Its argument is how it fails: `foul` is late with its second Pyramid Ball program, and `illegal`
gives up the three-seat game that way.
"""

import os
import sys
import time
from random import Random

from wire import Wire

fault = sys.argv[1]
wire = Wire()
for event in wire.events():
    kind = event.WhichOneof("event")
    if kind not in ("match_start", "prompt", "match_end"):
        continue
    message = getattr(event, kind)
    if kind == "match_start":
        game, random, asked = message.game, Random(message.seed), 0
        message.ClearField("time_control")
    elif kind == "prompt":
        asked += 1
        action = random.choice(message.legal_actions)
        if (fault, game, asked) == ("foul", "pyramid-ball", 2) and message.seconds_left:
            time.sleep(message.seconds_left[0] + 0.4)
        if (fault, game, asked) == ("illegal", "capture-the-flag-3p", 3):
            action = "nonsense"
        wire.reply(message, action=action)
        for field in ("prompt_id", "seconds_left", "last_charge_seconds"):
            message.ClearField(field)
    with open(os.path.join(os.environ["HEARD"], f"{message.match_id}.{fault}"), "a") as heard:
        print(message, file=heard)
