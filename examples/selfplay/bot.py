"""The bot that train.py trained."""

from functools import partial
from pathlib import Path

import numpy as np
from network import ENCODING, best_action

from arenabot import run
from arenabot.learning import policy_bot

weights = dict(np.load(Path(__file__).with_name("weights.npz")))
Trained = policy_bot(partial(best_action, weights), trained_on=ENCODING)

if __name__ == "__main__":
    run(Trained)
