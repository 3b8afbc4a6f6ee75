"""What a game's drawing must provide, and what it may."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import ClassVar, Generic, NamedTuple

from referee.drawing.svg import Point, Svg
from referee.game import CHANCE, Game, State
from referee.replay import Decision


class Picture(NamedTuple):
    """A position, drawn. A square of a board is 100 units wide."""

    width: float
    height: float
    parts: Sequence[Svg]
    """From back to front. A replay stores equal parts once, so make each piece a part."""
    note: str = ""
    """What the picture doesn't show, such as `Turn 4 of 30`."""


class Scene(NamedTuple):
    """One step in the playing out of a decision."""

    picture: Picture
    caption: str
    scores: tuple[int, ...] | None = None


class Question(NamedTuple):
    """What a person is asked at a decision."""

    words: str
    example: str = ""
    """An action that shows the notation. Without one, a legal action is shown."""


class Field(NamedTuple):
    """One question of a form. The chosen answers, joined in order, spell the action."""

    group: str
    """Neighbouring fields with the same group are shown together."""
    label: str
    choices: Mapping[str, str]
    """For each piece of an action, what its button says."""
    initial: str
    is_distinct: bool = False
    """Whether the fields of its group must differ. Taking another's choice then swaps the two."""


class Drawing(ABC, Generic[State]):
    """Draws one game for one audience. Only `draw` is required."""

    legend: ClassVar[str] = ""
    """How to read the picture, for someone who has never played."""
    example: ClassVar[tuple[str, ...]] = ()
    """The actions that lead to the position on the game's card."""

    def __init__(self, game: Game[State], sees: Collection[int]) -> None:
        self.game = game
        self.sees = sees
        """The seats whose secrets may be shown: none for a live spectator, all afterwards."""

    @abstractmethod
    def draw(self, state: State, last: Decision | None) -> Picture:
        """`state`, with a mark for the decision that led to it. That is never a forfeit."""

    def describe(self, decision: Decision, seat: int, action: str) -> str:
        """The words after a bot's name. Not asked of a forfeit, or of what the audience missed.

        For the seat `CHANCE`, they follow the word "Chance".
        """
        return f"drew {action}" if seat == CHANCE else f"played {action}"

    def scenes(self, decision: Decision) -> Sequence[Scene]:
        """What happens between the position before a decision and the one after it."""
        return ()

    def ending(self, last: Decision) -> str:
        """Why the match is over, in a sentence. Not asked if a forfeit ended it."""
        return ""

    def question(self, state: State, seat: int) -> Question:
        """What `seat` must decide, for someone who has never played."""
        return Question("Play one of the legal actions.")

    def spots(self) -> Mapping[str, Point]:
        """The places in the picture that `clicks` may name."""
        return {}

    def clicks(self, state: State, action: str) -> Sequence[str]:
        """How a person enters a legal action: spots, and buttons with any other label.

        No action's clicks may begin with all of another's.
        """
        return (action,)

    def form(self, state: State, seat: int) -> Sequence[Field]:
        """An editor for this decision, where that suits it better than clicks."""
        return ()

    def preview(self, state: State, seat: int, action: str) -> Picture:
        """What to show while the form spells `action`, which is legal. A note may warn of it."""
        return self.draw(state, None)
