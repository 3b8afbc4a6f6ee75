"""Seeds for seats and openings. They are keyed hashes, so none gives away the tournament's."""

import hmac


def derive_seed(tournament_seed: int, *purpose: object) -> int:
    """A seed below 2**53, so that it survives languages whose numbers are doubles."""
    digest = hmac.digest(str(tournament_seed).encode(), ascii(purpose).encode(), "sha256")
    return int.from_bytes(digest[:8]) >> 11


def seat_seed(tournament_seed: int, match: str, seat: int) -> int:
    """The seed that a seat is told."""
    return derive_seed(tournament_seed, "seat", match, seat)
