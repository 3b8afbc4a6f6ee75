"""Finds a game's drawing, stands in for a missing one, and makes pictures into SVG elements."""

from collections.abc import Collection
from functools import cache
from importlib.resources import files
from pkgutil import resolve_name
from typing import Any

from markupsafe import Markup

from arena.model.errors import WorkError
from referee.bare import BareGame
from referee.box import GameBox
from referee.drawing import Decision, Drawing, Picture, svg
from referee.game import Game
from referee.moves_only import MovesOnly
from referee.registry import game_box
from referee.wire import as_text

BOARD_STYLES = files("referee.drawing") / "board.css"

_LETTER, _LINE = 14.5, 32
_WITHHELD = "This game has secrets, so its board\nis shown when the match is over."
_NO_RULES = (
    "The board needs this game's rules.\nInstall the game, or name its file\nwith --game ./FILE.py."
)


class TextDrawing(Drawing[Any]):
    """For a game with no drawing. Its diagram tells all, so it is shown only to who may know."""

    def __init__(self, game: Game[Any], sees: Collection[int], *, has_secrets: bool) -> None:
        super().__init__(game, sees)
        self._view = game_box(game.id).view(game)
        self._may_know = not has_secrets or len(sees) == game.seats

    def draw(self, state: Any, last: Decision | None) -> Picture:
        if self._may_know:
            diagram = self._view.diagram(state)
        else:
            diagram = "".join(as_text(self._view.observe(state, seat)) for seat in self.sees)
        return _as_picture(diagram or _WITHHELD)

    def ending(self, last: Decision) -> str:
        if isinstance(self.game, BareGame) and self.game.was_cut_short(last.after):
            return f"It reached the game's limit of {self.game.most_decisions():,} actions."
        return ""


class _NoBoard(Drawing[int]):
    def draw(self, state: int, last: Decision | None) -> Picture:
        return _as_picture(_NO_RULES)


def _as_picture(text: str) -> Picture:
    lines = text.expandtabs().splitlines()
    parts = [svg.text((20, _LINE * n), line, "mono", 24) for n, line in enumerate(lines, 1)]
    width = max(640, 40 + _LETTER * max(map(len, lines)))
    return Picture(width, _LINE * (len(lines) + 1), parts)


def drawing_for(game: Game[Any], sees: Collection[int], *, has_secrets: bool) -> Drawing[Any]:
    """`has_secrets` says whether the match has had a decision whose answers stay hidden."""
    if isinstance(game, MovesOnly):
        return _NoBoard(game, sees)
    name = game_box(game.id).drawing
    if name is None:
        return TextDrawing(game, sees, has_secrets=has_secrets)
    try:
        kind: type[Drawing[Any]] = resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise WorkError(f"the drawing of {game.id} failed to load from {name}: {error}") from None
    return kind(game, sees)


def as_element(picture: Picture, label: str) -> Markup:
    """For a page, which has the styles."""
    box = f"0 0 {picture.width:g} {picture.height:g}"
    return Markup(
        svg.element("svg", *picture.parts, style="board", viewBox=box, role="img", aria_label=label)
    )


def example(game_id: str) -> Picture:
    """The position that a game's drawing offers as typical."""
    return _example(game_box(game_id))


@cache
def _example(box: GameBox) -> Picture:
    game = box.rules()
    sees = () if game.has_secrets else range(game.seats)  # even its start may hold a secret
    drawing = drawing_for(game, sees, has_secrets=game.has_secrets)
    state, last, index = game.start(), None, 0
    while index < len(drawing.example):
        seats = game.to_act(state)
        actions = drawing.example[index : index + len(seats)]
        last = Decision(state, seats, actions, game.play(state, *actions), index)
        state, index = last.after, index + len(seats)
    return drawing.draw(state, last)
