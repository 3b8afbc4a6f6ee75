"""Whether a large tournament's pages are as quick as a small one's."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from http.client import HTTPConnection
from itertools import count, islice, permutations
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

from arena.model.fixture import Fixture
from arena.model.results import Played
from arena.results.store import StoreWriter, Tournament
from arena.web.site import bot_path, list_path, standings_path
from benchmarks.figure import Figure
from referee.game import FORFEIT
from referee.match import Match
from referee.record import Record
from referee.registry import load_game

SMALL, LARGE = 1_000, 100_000
BOTS = [f"bot{number}" for number in range(20)]
GAMES = ["ambush", "pyramid-ball"]
REQUESTS = 25


def measure() -> list[Figure]:
    """Each page is fetched over HTTP from two real servers in turn, so both meet the same noise."""
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        small_pages, large_pages = _fill(Path(small), SMALL), _fill(Path(large), LARGE)
        with _serving(small) as small_server, _serving(large) as large_server:
            times = {}
            for name in small_pages:
                asks = [(small_server, small_pages[name]), (large_server, large_pages[name])]
                rounds = [[_seconds(*ask) for ask in asks] for _ in range(REQUESTS)]
                times[name] = [statistics.median(column) for column in zip(*rounds, strict=True)]
    worst = max(times, key=lambda name: times[name][1] / times[name][0])
    each = "; ".join(f"{name} {a * 1e3:.1f} to {b * 1e3:.1f} ms" for name, (a, b) in times.items())
    return [
        Figure(
            f"Web pages with {LARGE:,} matches: times as long as with {SMALL:,}, at worst",
            times[worst][1] / times[worst][0],
            target=3,
            at_least=False,
            detail=f"worst is {worst}; medians, {len(BOTS)} bots, already rated: {each}",
        )
    ]


def _fill(folder: Path, matches: int) -> dict[str, str]:
    """Store a round robin of this many matches, and return its pages' paths by name."""
    with StoreWriter.open(folder) as store:
        store.save_tournament(
            Tournament(
                name="Benchmark",
                games=GAMES,
                options={},
                pairing="round-robin",
                rounds=1,
                time="none",
                seed=1,
                opening=0,
                rating="batch",
            )
        )
        store.enter([(bot, "") for bot in BOTS])
        store.add(islice(_played(), matches))
    first = next(_played()).fixture
    bot, opponent = first.bots
    return {
        "leaderboard": "index.html",
        "one game's": standings_path(GAMES[0]),
        "CSV": "leaderboard.csv",
        "bot": bot_path(bot),
        "matches": list_path(),
        "a middle page": list_path(before=matches // 2),
        "a bot's in a game": list_path(game=GAMES[0], bot=bot),
        "a pair's": list_path(bot=bot, opponent=opponent),
        "forfeits": list_path(forfeits=True),
        "replay": f"matches/{first.id}.html",
        "live": "live.html",
    }


def _played() -> Iterator[Played]:
    """Real records of random play, one in twenty a forfeit, dealt out to the fixtures."""
    random = Random(1)
    records = {game: [_record(game, random, resigns=n == 0) for n in range(20)] for game in GAMES}
    for number in count(1):
        for game in GAMES:
            for position, bots in enumerate(permutations(BOTS, 2)):
                fixture = Fixture(game, bots, number)
                record = replace(random.choice(records[game]), match=fixture.id, bots=bots)
                yield Played(fixture, position, record, True, {})


def _record(game: str, random: Random, *, resigns: bool) -> Record:
    match = Match(load_game(game), None)
    match.begin()
    while not match.over:
        for seat in match.take_unasked():
            action = FORFEIT if resigns else match.game.random_action(match.state, seat, random)
            match.answer(seat, action, 0)
    return match.record()


@contextmanager
def _serving(folder: str) -> Iterator[str]:
    command = [sys.executable, "-m", "arena", "serve", folder, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout is not None
            yield urlsplit(server.stdout.readline().decode().strip()).netloc
        finally:
            server.terminate()


def _seconds(server: str, path: str) -> float:
    connection = HTTPConnection(server)
    start = time.perf_counter()
    connection.request("GET", f"/{path}")
    response = connection.getresponse()
    response.read()
    elapsed = time.perf_counter() - start
    connection.close()
    if response.status != 200:
        raise RuntimeError(f"/{path} answered {response.status}")
    return elapsed
