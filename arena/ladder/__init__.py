"""A standing ladder: entrants' keys and uploads, the checks, the matchmaking and the ratings."""
