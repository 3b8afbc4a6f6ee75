"""Ambush, as it is registered."""

from pathlib import Path

from referee.box import GameBox
from referee.games.ambush.rules import Ambush
from referee.games.ambush.view import AmbushView

AMBUSH = GameBox(
    title="Ambush",
    designer="Jason Spears and Erik Oosterwal",
    summary="Trap opposing stacks between your own, on four coasters that turn.",
    rules=Ambush,
    view=AmbushView,
    page=Path(__file__).with_name("rules.md"),
    drawing="referee.games.ambush.drawing:AmbushDrawing",
    encoding="referee.games.ambush.encoding:AmbushEncoding",
)
