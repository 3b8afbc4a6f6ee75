"""The bots that play in this process. They always run on the caller's own thread."""

import traceback
from collections.abc import Sequence
from functools import partial

from arena.bots.process.supervisor.output import append_to_log
from arena.model.results import Played
from arena.model.settings import Entrant
from arena.model.text import file_name
from arena.play.host.in_process import maker_of, play_in_process
from arena.play.worker.messages import Job, Relayed, Setup
from arenabot.calls import IN_PROCESS_FAILURES
from arenabot.player import Player
from pyramidarena.v1.referee_pb2 import PlayResponse


class OwnBots:
    def __init__(self, entrants: Sequence[Entrant], setup: Setup, raise_errors: bool) -> None:
        self._setup = setup
        self._raise_errors = raise_errors
        self._entrants = {entrant.name: entrant for entrant in entrants}
        self._makers = {e.name: make for e in entrants if (make := maker_of(e))}
        self._players = {
            name: Player(make, partial(self._failed, name), lambda text: None, IN_PROCESS_FAILURES)
            for name, make in self._makers.items()
        }

    def play(self, job: Job) -> Played:
        makers = [self._makers[name] for name in job.fixture.bots]
        entrants = [self._entrants[name] for name in job.fixture.bots]
        record = play_in_process(
            job.fixture, self._setup.conditions, entrants, makers, self._failed
        )
        versions = tuple(entrant.version for entrant in entrants)
        return Played(job.fixture, job.position, record, job.rated, {}, versions)

    def answer(self, asked: Relayed) -> Relayed | None:
        """For a match that a worker referees, since another of its bots is a process."""
        answers = self._players[asked.bot].handle(PlayResponse.FromString(asked.message))
        return asked._replace(message=answers.SerializeToString()) if answers.events else None

    def _failed(self, name: str, error: Exception) -> None:
        if self._raise_errors:
            raise error
        text = "".join(traceback.format_exception(error)).encode(errors="backslashreplace")
        append_to_log(str(self._setup.logs / f"{file_name(name)}.log"), text)
