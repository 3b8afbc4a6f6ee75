"""One open game: a referee of its own, the person's client, and a process for each bot."""

import asyncio
import secrets
import time
from dataclasses import replace
from typing import Any, NamedTuple

from arena.model.errors import InputError, WorkError
from arena.model.settings import Limits
from arena.model.text import duration_in_words
from arena.play.host.diagnosis import diagnose, failures
from arena.play.host.match_host import MatchHost, hosting
from arena.play.host.own_seat import OwnSeat
from arena.play.host.pool import RunningBot
from arena.web.play.opponents import YOU, Opponent
from arena.web.play.position import Position
from pyramidarena.v1 import referee_pb2 as pb
from referee.game import FORFEIT, Game
from referee.match import Match
from referee.net.table import Table
from referee.record import Record
from referee.registry import game_box

IDLE_SECONDS = 1800
_LOOK_SECONDS = 0.05


class GameSoFar(NamedTuple):
    """A game as it stood, to be drawn off the referee's loop. Its actions include secrets."""

    game: Game[Any]
    names: tuple[str, ...]
    seat: int
    actions: tuple[tuple[int, str], ...]
    prompt: pb.Prompt | None
    record: Record | None
    ending: tuple[str, ...]
    """A heading and why, if it ended otherwise than by the rules."""
    errors: tuple[str, ...]
    """What went wrong with its bots, once it has ended."""


class HumanGame:
    """It has no clocks, so nobody is charged for the time that pages take."""

    def __init__(
        self, game: Game[Any], opponent: Opponent, seat: int, position: Position | None
    ) -> None:
        self.id = secrets.token_hex(16)
        self.opponent = opponent.entrant.name
        self.position = position
        self._bot = opponent
        self._human: OwnSeat | None = None
        self._start = position.actions if position else ()
        self.match = Match(game, None, start=[action for _, action in self._start])
        self.seat = seat
        self.seen_at = self._moved_at = time.monotonic()
        others = [self.opponent, *(f"{self.opponent}-{number}" for number in range(2, game.seats))]
        self._names = (*others[:seat], YOU, *others[seat:])
        self._ending: tuple[str, ...] = ()
        self._errors: tuple[str, ...] = ()
        self._done = asyncio.Event()
        self._task = asyncio.create_task(self._run())

    @property
    def is_open(self) -> bool:
        return not self._done.is_set()

    def so_far(self) -> GameSoFar:
        self.seen_at = time.monotonic()
        match, is_open = self.match, self.is_open
        record = match.record(self.id, self._names) if match.over and not is_open else None
        prompt = self._human.prompt if self._human and is_open else None
        # The match plays its start only when the bots are ready.
        actions = tuple(match.actions) or self._start
        end = record, self._ending, self._errors
        return GameSoFar(match.game, self._names, self.seat, actions, prompt, *end)

    def answer(self, action: str) -> None:
        self._moved_at = time.monotonic()
        if self._human:
            self._human.answer(action)

    def resign(self) -> None:
        """It ends the game at once, since a bot with no clock may never answer."""
        self.answer(FORFEIT)
        if not self.match.over:
            won = f"{self.opponent} won" if self.match.game.seats == 2 else "You lost"
            self._end(won, "You resigned.")

    def close(self, why: str) -> None:
        self._end("This game was closed", f"The reason: {why}.")

    def _end(self, *words: str) -> None:
        if self.is_open:
            self._ending = words
            self._done.set()

    async def closed(self) -> None:
        """Returns once its processes have gone."""
        await self._task

    async def _run(self) -> None:
        try:
            entrant = await asyncio.to_thread(self._bot.prepared)
            async with hosting(Limits()) as host:
                names = [name for name in self._names if name != YOU]
                host.pool.enter(replace(entrant, name=name) for name in names)
                await self._play(host, await host.pool.launch(names))
        except (InputError, WorkError) as error:
            self._errors = (self._bot.explain(str(error)),)
            self._end(f"{self.opponent} could not be built")
        except OSError as error:
            self.close(f"it could not be started: {error}")
        finally:
            self.close("the referee failed")

    async def _play(self, host: MatchHost, bots: list[RunningBot]) -> None:
        if not self.is_open:
            return
        self._human = OwnSeat(host.lobby, YOU)
        players = [bot.session for bot in bots]
        players.insert(self.seat, self._human.session)
        view = game_box(self.match.game.id).view(self.match.game)
        seeds = [secrets.randbits(53) for _ in players]
        table = host.lobby.seat("play", self.match, view, players, seeds, lambda table: None)
        while self.is_open and not (table.closed or _failed_to_start(table)):
            if time.monotonic() - self._moved_at >= IDLE_SECONDS:
                self.close(f"you made no move for {duration_in_words(IDLE_SECONDS)}")
            await asyncio.sleep(_LOOK_SECONDS)

        errors = []
        for seat, forfeit in failures(table).items():
            if forfeit.reason != "resigned":
                found = await diagnose(table, forfeit, bots[seat - (seat > self.seat)])
                errors.append(f"{found.forfeit.detail}\n{found.output}".strip())
        self._errors = tuple(map(self._bot.explain, dict.fromkeys(errors)))
        if table.called_off:
            self.close(table.called_off)
        self._end(*[f"{self.opponent} could not start"] * _failed_to_start(table))


def _failed_to_start(table: Table) -> bool:
    """The match would go on until that bot's turn, and waste the person's time."""
    return any(not table.seats[seat].ready for seat in table.dropped)
