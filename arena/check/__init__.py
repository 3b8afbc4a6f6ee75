"""Tries a bot before it plays: for `arena check`, a dry run, a hand-in and an upload."""
