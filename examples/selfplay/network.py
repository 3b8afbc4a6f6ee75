"""A small policy network for Ambush, with its gradients written out.

Ambush numbers its actions in five blocks of 36, one number for each square. So the same two layers
look at every square's surroundings and rate that square's five actions.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

ENCODING = "ambush_v1"
PLANES, SQUARES, BLOCKS = 22, 36, 5
STACK_PLANES = 6  # whose each stack is, how strong, and what is on top
REACH = 2  # from one end of a sandwich to the other
WINDOW = 2 * REACH + 1
INPUTS = STACK_PLANES * WINDOW**2 + PLANES
HIDDEN = 64


def new_weights(random):
    weights = {
        "first": random.normal(0, 0.2, (INPUTS, HIDDEN)),
        "first_bias": np.zeros(HIDDEN),
        "second": random.normal(0, 0.01, (HIDDEN, BLOCKS)),
        "action_bias": np.zeros(BLOCKS * SQUARES),
    }
    return {name: array.astype(np.float32) for name, array in weights.items()}


def forward(weights, observations, masks):
    """For a batch of positions: each action's probability, and what `backward` needs."""
    count = len(observations)
    padded = np.pad(observations[:, :STACK_PLANES], [(0, 0)] * 2 + [(REACH, REACH)] * 2)
    around = sliding_window_view(padded, (WINDOW, WINDOW), axis=(2, 3)).transpose(0, 2, 3, 1, 4, 5)
    here = observations.transpose(0, 2, 3, 1)
    inputs = np.hstack([part.reshape(count * SQUARES, -1) for part in (around, here)])
    hidden = np.maximum(inputs @ weights["first"] + weights["first_bias"], 0)
    by_square = (hidden @ weights["second"]).reshape(count, SQUARES, BLOCKS)
    logits = by_square.transpose(0, 2, 1).reshape(count, -1) + weights["action_bias"]
    logits = np.where(masks, logits, -np.inf)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True), (inputs, hidden)


def backward(weights, kept, d_logits):
    """The gradient of each weight, given that of the logits."""
    inputs, hidden = kept
    d_by_square = d_logits.reshape(-1, BLOCKS, SQUARES).transpose(0, 2, 1).reshape(-1, BLOCKS)
    d_hidden = (d_by_square @ weights["second"].T) * (hidden > 0)
    return {
        "first": inputs.T @ d_hidden,
        "first_bias": d_hidden.sum(axis=0),
        "second": hidden.T @ d_by_square,
        "action_bias": d_logits.sum(axis=0),
    }


def best_action(weights, observation, mask):
    probabilities, _ = forward(weights, observation[None], mask[None])
    return probabilities.argmax()
