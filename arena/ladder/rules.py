"""The words and the fixed numbers that all parts of a ladder share."""

LADDER = "ladder"
"""A ladder's `kind`, which also stands in place of a pairing's name."""
UPLOADS = "uploads"
"""The folder of those that have no verdict yet."""
CHALLENGE_STAGE = 1
"""The stage of a match that an entrant asked for. Rated matches are in stage 0."""
PROVISIONAL_MATCHES = 30
"""A version is provisional in a game until it has this many rated matches."""
FORFEITS_TO_BENCH = 5
"""A version is benched for a game once it has failed this many matches in a row."""
PROVISIONAL, BENCHED = "provisional", "benched"
"""The marks that a row of the standings may have."""
