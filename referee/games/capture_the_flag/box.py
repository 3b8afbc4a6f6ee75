"""Capture the Flag, as it is registered."""

from dataclasses import replace
from pathlib import Path

from referee.box import GameBox
from referee.games.capture_the_flag.rules import CaptureTheFlag, CaptureTheFlag3P
from referee.games.capture_the_flag.view import CaptureTheFlagView

CAPTURE_THE_FLAG = GameBox(
    title="Capture the Flag",
    designer="Erik Oosterwal",
    summary="Reach the opposing home, on a hex board that shrinks with each capture.",
    rules=CaptureTheFlag,
    view=CaptureTheFlagView,
    page=Path(__file__).with_name("rules.md"),
    drawing="referee.games.capture_the_flag.drawing:CaptureTheFlagDrawing",
    encoding="referee.games.capture_the_flag.encoding:CaptureTheFlagEncoding",
)

CAPTURE_THE_FLAG_3P = replace(
    CAPTURE_THE_FLAG,
    title="Capture the Flag for three",
    summary="A larger board and two homes to aim at. Play goes on when a seat is out.",
    rules=CaptureTheFlag3P,
)
