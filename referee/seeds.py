"""Seeds for seats, openings and luck. As keyed hashes, none gives away the tournament's."""

import hmac


def derive_seed(tournament_seed: int, *purpose: object) -> int:
    """A seed below 2**53, so that it survives languages whose numbers are doubles."""
    digest = hmac.digest(str(tournament_seed).encode(), ascii(purpose).encode(), "sha256")
    return int.from_bytes(digest[:8]) >> 11


def luck_at(luck: int, draw: int) -> float:
    """From 0 up to 1, for a match's draw of this number. No number of draws gives away the next."""
    return derive_seed(luck, draw) / 2**53


def seat_seed(tournament_seed: int, match: str, seat: int) -> int:
    """The seed that a seat is told."""
    return derive_seed(tournament_seed, "seat", match, seat)
