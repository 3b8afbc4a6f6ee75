"""A game in one file: subclass `SimpleGame`, and pass the file to `--game`."""

from referee.game import CHANCE, IllegalAction
from referee.options import Option
from referee.simple.game import SimpleGame

__all__ = ["CHANCE", "IllegalAction", "Option", "SimpleGame"]
