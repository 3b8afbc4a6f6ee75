"""Pyramid Ball, as its entry points name it."""

from dataclasses import replace
from pathlib import Path

from referee.box import GameBox
from referee.games.pyramid_ball.rules import AdvancedPyramidBall, PyramidBall
from referee.games.pyramid_ball.view import PyramidBallView

PYRAMID_BALL = GameBox(
    title="Pyramid Ball",
    designer="Jason Webster",
    summary="Both teams program three steps in secret; the first goal or turnover wins.",
    rules=PyramidBall,
    view=PyramidBallView,
    page=Path(__file__).with_name("rules.md"),
    drawing="referee.games.pyramid_ball.drawing:PyramidBallDrawing",
    encoding="referee.games.pyramid_ball.encoding:PyramidBallEncoding",
)

PYRAMID_BALL_ADVANCED = replace(
    PYRAMID_BALL,
    title="Advanced Pyramid Ball",
    summary="Pyramid Ball to six points, with a loose ball and special moves.",
    rules=AdvancedPyramidBall,
)
