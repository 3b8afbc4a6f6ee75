"""One match of each game, written out decision by decision.

After a change to the rules, `python -m tests.native.playthroughs` writes them again, and the diff
shows what changed.
"""

from itertools import count
from pathlib import Path
from random import Random
from zlib import crc32

from arenabot.native import GAME_IDS
from referee.game import IllegalAction
from referee.registry import load_view
from tests.native.side_by_side import greedy

FOLDER = Path(__file__).with_name("playthroughs")
_PLAY = "  play "
# What makes a match worth keeping: it has the game's rarer decisions.
_MUST_SHOW = {
    "ambush": ["play x"],
    "infiltrate": ["(", "=21"],
    "capture-the-flag": ["play x", "=M"],
    "capture-the-flag-3p": ["play x", "=M"],
    "martian-stratego": ["=12"],
    "martian-stratego-scrambled": ["=21"],
    "pyramid-ball": [":", "=12"],
    "pyramid-ball-advanced": [" place ", "+blitz", "play quick"],
}


def recorded_actions(game_id):
    lines = (FOLDER / f"{game_id}.txt").read_text().splitlines()
    return [line.split()[1:] for line in lines if line.startswith(_PLAY)]


def playthrough(rules, text_of, decide):
    """Each position, each seat's legal actions as a count and a checksum, and what was played."""
    state, lines = rules.start(), []
    while seats := rules.to_act(state):
        lines.append(text_of(state, None))
        for seat in seats:
            if legal := rules.legal_actions(state, seat):
                lines.append(f"  legal {len(legal)} {crc32(' '.join(legal).encode()):08x}")
        actions = decide(state)
        lines.append(_PLAY + " ".join(actions))
        state = rules.play(state, *actions)
    return "\n".join([*lines, text_of(state, None), ""])


def replayed(rules, text_of):
    actions = iter(recorded_actions(rules.id))
    return playthrough(rules, text_of, lambda _: next(actions))


def _new_playthrough(view):
    game = view.game
    for seed in count():
        random = Random(seed)

        def decide(state, random=random):
            return [greedy(game, state, seat, random) for seat in game.to_act(state)]

        text = playthrough(game, view.position_text, decide)
        if 8 < text.count(_PLAY) < 150 and all(part in text for part in _MUST_SHOW[game.id]):
            return text
    raise AssertionError


if __name__ == "__main__":
    for game_id in GAME_IDS:
        view = load_view(game_id)
        try:
            text = replayed(view.game, view.position_text)
        except (OSError, IllegalAction, StopIteration):
            text = _new_playthrough(view)
        (FOLDER / f"{game_id}.txt").write_text(text)
