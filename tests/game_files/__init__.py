"""Games in one file, for tests."""

from pathlib import Path

from referee.match import Match

CLIMB = Path(__file__).parents[2] / "examples" / "climb.py"
BLUFF = Path(__file__).parent / "bluff.py"
"""It has secrets, and no `imagine`."""
RELAY = Path(__file__).parent / "relay.py"
"""It has three seats, a loaded die, simultaneous decisions, scores and an encoding."""

IMAGINE = """
    def imagine(self, observation, seat, random):
        own = observation["card"]
        other = observation["shown"] or random.choice([c for c in CARDS if c != own])
        cards = (other, own) if seat else (own, other)
        return State(cards, tuple(observation["calls"]))
"""


def variant(file, folder, old, new):
    """A copy with `old` replaced by `new`, or with `new` added if `old` is empty."""
    text = file.read_text()
    assert not old or text.count(old) == 1
    copy = folder / file.name
    copy.write_text(text.replace(old, new) if old else text + new)
    return copy


def played(game, choose=lambda legal: legal[0], **terms):
    """A whole match, with the referee's own `Match`."""
    match = Match(game, None, **terms)
    match.begin()
    while seats := match.take_unasked():
        for seat in seats:
            match.answer(seat, choose(match.legal_actions(seat)), 0)
    return match
