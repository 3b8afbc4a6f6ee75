"""A match as the viewer plays it: a frame for each position, with only what each view may show."""

from bisect import bisect
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from arena.web.drawings import drawing_for
from referee.drawing import Decision, Drawing, Picture
from referee.game import CHANCE, FORFEIT, HIDDEN, Game
from referee.moves_only import MovesOnly
from referee.replay import decisions

Json = dict[str, Any]

EVERYTHING, SPECTATOR = "all", "spectator"


class ReplayFrames:
    """The actions of a match, finished or not. Raises `InvalidRecord` if they break the rules."""

    def __init__(
        self,
        game: Game[Any],
        names: Sequence[str],
        actions: Sequence[tuple[int, str]],
        *,
        resigned: Collection[int] = (),
        notes: Mapping[int, tuple[str, str]] | None = None,
    ) -> None:
        self.game = game
        self.names = names
        self.resigned = resigned
        self.notes = notes or {}
        """By action, a heading and what its bot thought. They count among a seat's secrets."""
        self._decisions = list(decisions(game, actions))
        self.state = self._decisions[-1].after if self._decisions else game.start()
        self.has_secrets = game.has_secrets or any(
            game.is_hidden(decision.before) for decision in self._decisions
        )

    def drawing(self, sees: Collection[int]) -> Drawing[Any]:
        return drawing_for(self.game, sees, has_secrets=self.has_secrets)

    def latest(self, sees: Collection[int]) -> Picture:
        last = _unless_forfeited(self._decisions[-1]) if self._decisions else None
        return self.drawing(sees).draw(self.state, last)

    def ending(self) -> str:
        """Why the rules ended the match; nothing if a forfeit did."""
        last = _unless_forfeited(self._decisions[-1]) if self._decisions else None
        return self.drawing(range(self.game.seats)).ending(last) if last else ""

    def step_of(self, index: int) -> Decision:
        """The decision that has the action with this number, from 0."""
        return self._decisions[bisect(self._decisions, index, key=lambda one: one.index) - 1]

    def instead(self, index: int, action: str) -> Json:
        """A picture of `action` in place of the one with this number. It may show any secret."""
        step, drawing = self.step_of(index), self.drawing(range(self.game.seats))
        seat, actions = step.seats[index - step.index], list(step.actions)
        played, actions[index - step.index] = actions[index - step.index], action
        other = step._replace(
            actions=tuple(actions), after=self.game.advance(step.before, *actions)
        )
        # A plan says more than its outcome, which depends on what the other seats chose.
        if drawing.form(step.before, seat):
            picture = drawing.preview(step.before, seat, action)
        else:
            picture = drawing.draw(other.after, _unless_forfeited(other))
        caption = f"The better move: {action}, where {self.names[seat]} played {played}."
        size, note = (picture.width, picture.height), picture.note
        return {"size": size, "picture": "".join(picture.parts), "note": note, "caption": [caption]}

    def all_views(self) -> Json:
        """For a match that is over: everything and, if it had secrets, what each could see."""
        seats = range(self.game.seats)
        wanted: dict[str, Collection[int]] = {EVERYTHING: seats}
        if self.has_secrets and not isinstance(self.game, MovesOnly):
            wanted |= {str(seat): [seat] for seat in seats} | {SPECTATOR: []}
        return self.views(wanted)

    def views(self, wanted: Mapping[str, Collection[int]], since: int | None = None) -> Json:
        """Views by name, each with some seats' secrets. `since` skips that many actions.

        The viewer opens the first.
        """
        parts: dict[str, int] = {}
        views = {}
        for name, sees in wanted.items():
            view = _View(self, self.drawing(sees), parts)
            if since is None:
                view.add_start()
            for decision in self._decisions:
                if decision.index >= (since or 0):
                    view.add(decision)
            views[name] = {"frames": view.frames, "moves": view.moves}
        return {"parts": list(parts), "views": views, "view": next(iter(views))}


class _View:
    """The frames and moves of one view. Frames name their parts by number, as most recur."""

    def __init__(self, match: ReplayFrames, drawing: Drawing[Any], parts: dict[str, int]) -> None:
        self._match, self._game = match, match.game
        self._drawing = drawing
        self._sees_all = len(drawing.sees) == match.game.seats
        self._parts = parts
        self.frames: list[Json] = []
        self.moves: list[Json] = []

    def add_start(self) -> None:
        start = self._game.start()
        self._add_position(start, None, move=0, caption=["The start."])

    def add(self, decision: Decision) -> None:
        move = decision.index + len(decision.seats)
        caption = []
        for index, (seat, action) in enumerate(self._as_seen(decision), start=decision.index):
            self.moves.append({"seat": seat, "action": action})
            if index in self._match.notes and seat in self._drawing.sees:
                self.moves[-1]["note"] = self._match.notes[index]
            name = "Chance" if seat == CHANCE else self._match.names[seat]
            caption.append(f"{name} {self._in_words(decision, seat, action)}.")
        last = _unless_forfeited(decision)
        for step, scene in enumerate(self._drawing.scenes(last) if last else (), start=1):
            frame = {"move": move, "step": step, "caption": [scene.caption], "turn": ()}
            scores = scene.scores or self._scores(decision.before)
            self.frames.append(frame | {"scores": scores} | self._packed(scene.picture))
        self._add_position(decision.after, last, move, caption)

    def _add_position(
        self, state: Any, last: Decision | None, move: int, caption: list[str]
    ) -> None:
        turn, scores = self._game.to_act(state), self._scores(state)
        frame = {"move": move, "caption": caption, "turn": turn, "scores": scores}
        self.frames.append(frame | self._packed(self._drawing.draw(state, last)))

    def _scores(self, state: Any) -> tuple[int, ...] | None:
        """Where the whole state is secret, so are the scores until the end."""
        is_secret = self._game.has_secrets and not self._sees_all and self._game.to_act(state)
        return None if is_secret else self._game.scores(state)

    def _packed(self, picture: Picture) -> Json:
        numbers = [self._parts.setdefault(part, len(self._parts)) for part in picture.parts]
        return {"size": (picture.width, picture.height), "parts": numbers, "note": picture.note}

    def _as_seen(self, decision: Decision) -> Iterator[tuple[int, str]]:
        is_secret = self._game.is_hidden(decision.before)
        for seat, action in zip(decision.seats, decision.actions, strict=True):
            is_own = self._sees_all or seat in self._drawing.sees
            is_seen = not is_secret or is_own or action == FORFEIT
            yield seat, action if is_seen else HIDDEN

    def _in_words(self, decision: Decision, seat: int, action: str) -> str:
        if action == FORFEIT:
            return "resigned" if seat in self._match.resigned else "forfeited"
        if action == HIDDEN:
            return "drew in secret" if seat == CHANCE else "chose in secret"
        return self._drawing.describe(decision, seat, action)


def _unless_forfeited(decision: Decision) -> Decision | None:
    return None if FORFEIT in decision.actions else decision
