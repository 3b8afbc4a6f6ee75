"""Results folders filled with random play, and real servers on them."""

import json
import signal
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from random import Random
from typing import NamedTuple
from urllib.parse import urlsplit

from arena.model.fixture import Fixture
from arena.model.results import Played
from arena.results.store import StoreWriter, Tournament
from arena.results.store.folder import LOCK
from referee.clock import MILLISECOND, parse_time_control
from referee.match import Match
from referee.registry import game_box, load_game
from tests.web.pictures import BUILT_IN

MARKUP = "<img src=x onerror=alert(1)>"
CLIMBER = "../x"
BOTS = ("alice", MARKUP, CLIMBER)
SEED = 271828182845904523536028747135266249
OUTPUT = "a-secret-that-the-bot-printed"
ARENA = (sys.executable, "-m", "arena")


def random_match(game_id, seed=0, most=60, last="forfeit", time="10s+0.1s"):
    """Played at random for up to `most` actions, and from there on with `last`, if given."""
    game, random = load_game(game_id), Random(seed)
    match = Match(game, parse_time_control(time))
    match.begin()
    while not match.over and (last or len(match.actions) < most):
        for seat in match.take_unasked():
            is_over = len(match.actions) >= most
            action = last if is_over else game.random_action(match.state, seat, random)
            match.start_clock(seat, 0)
            match.answer(seat, action, 250 * MILLISECOND)
    return match


def played(game_id, bots, round=1, **play):
    fixture = Fixture(game_id, bots, round)
    record = random_match(game_id, seed=round, **play).record(fixture.id, bots)
    return Played(fixture, 0, record, True, {0: OUTPUT})


@contextmanager
def writing(folder, games=BUILT_IN, strangers=(), **changes):
    folder.mkdir(exist_ok=True)
    (folder / LOCK).touch()  # as a run leaves it
    with StoreWriter.open(folder) as store:
        terms = {"pairing": "round-robin", "rounds": 1, "time": "10s+0.1s", "rating": "batch"}
        terms |= changes
        store.save_tournament(
            Tournament(
                name="Test Cup", games=list(games), options={}, seed=SEED, opening=0, **terms
            )
        )
        store.enter([(bot, "v1") for bot in BOTS], own={*BOTS} - {*strangers})
        yield store


def fill(folder):
    """A long match of each game, returned by game; and 30 that alice forfeits at once."""
    long = {game: played(game, BOTS[: game_box(game).rules.seats]) for game in BUILT_IN}
    short = [played("ambush", ("alice", CLIMBER), n, most=0, last=MARKUP) for n in range(1, 31)]
    with writing(folder) as store:
        store.add([*long.values(), *short])
    return long


def arena(*arguments, cwd=None):
    """What the command prints."""
    command = [*ARENA, *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


class Answer(NamedTuple):
    status: int
    text: str
    headers: object

    def json(self):
        return json.loads(self.text)


class Server(NamedTuple):
    url: str
    process: subprocess.Popen

    @property
    def port(self):
        return urlsplit(self.url).port

    def get(self, path, **headers):
        return self._ask("GET", path, None, headers)

    def post(self, path, body, **headers):
        data = body if isinstance(body, bytes) else json.dumps(body)
        return self._ask("POST", path, data, {"Origin": self.url.rstrip("/")} | headers)

    def _ask(self, method, path, body, headers):
        connection = HTTPConnection(urlsplit(self.url).netloc, timeout=60)
        try:
            given = {name: value for name, value in headers.items() if value is not None}
            connection.request(method, f"/{path}", body, given)
            response = connection.getresponse()
            return Answer(response.status, response.read().decode(), response.headers)
        finally:
            connection.close()


@contextmanager
def serving(folder, *flags, port=0, **process_options):
    command = [*ARENA, "serve", str(folder), "--port", str(port), *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **process_options) as process:
        try:
            url = process.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:")
            yield Server(url, process)
        finally:
            process.send_signal(signal.SIGTERM)
