"""Martian Stratego and its variant, as they are registered."""

from dataclasses import replace
from pathlib import Path

from referee.box import GameBox
from referee.games.martian_stratego.rules import MartianStratego, MartianStrategoScrambled
from referee.games.martian_stratego.view import MartianStrategoView

MARTIAN_STRATEGO = GameBox(
    title="Martian Stratego",
    designer="Nate Straight",
    summary="Find out the hidden colours of four nests, and hunt down two.",
    rules=MartianStratego,
    view=MartianStrategoView,
    page=Path(__file__).with_name("rules.md"),
    drawing="referee.games.martian_stratego.drawing:MartianStrategoDrawing",
    encoding="referee.games.martian_stratego.encoding:MartianStrategoEncoding",
)

MARTIAN_STRATEGO_SCRAMBLED = replace(
    MARTIAN_STRATEGO,
    title="Martian Stratego, scrambled",
    summary="As Martian Stratego, but a nest can change colour when it loses its small.",
    rules=MartianStrategoScrambled,
    drawing="referee.games.martian_stratego.drawing:ScrambledDrawing",
)
