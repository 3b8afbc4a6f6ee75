"""Infiltrate, as it is registered."""

from pathlib import Path

from referee.box import GameBox
from referee.games.infiltrate.rules import Infiltrate
from referee.games.infiltrate.view import InfiltrateView

INFILTRATE = GameBox(
    title="Infiltrate",
    designer="Robert Dudley",
    summary="Raise an army, then slip one pyramid through to the far row.",
    rules=Infiltrate,
    view=InfiltrateView,
    page=Path(__file__).with_name("rules.md"),
    drawing="referee.games.infiltrate.drawing:InfiltrateDrawing",
    encoding="referee.games.infiltrate.encoding:InfiltrateEncoding",
)
