"""It imports nothing, so that any command can catch its error without loading the rules."""


class BrokenGame(Exception):
    """A game's file has a mistake. The message gives the file and the line."""
