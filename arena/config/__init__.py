"""Turns a tournament file and the command line into checked `Settings`."""

from arena.config.keys import DEFAULT_FILE
from arena.config.load import load_settings
from arena.config.specs import entrant_from_spec, hand_in_entrant

__all__ = ["DEFAULT_FILE", "entrant_from_spec", "hand_in_entrant", "load_settings"]
