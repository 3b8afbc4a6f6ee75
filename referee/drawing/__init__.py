"""How a game draws itself for the web pages. `referee.drawing.svg` has the shapes."""

from referee.drawing.base import Drawing, Field, Picture, Question, Scene
from referee.drawing.grid import Grid
from referee.replay import Decision

__all__ = ["Decision", "Drawing", "Field", "Grid", "Picture", "Question", "Scene"]
