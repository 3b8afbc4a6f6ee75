"""How soon a ladder ranks an upload, what its age costs, and whether its work costs bots time."""

import asyncio
import json
import shutil
import socket
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from threading import Event

import httpx

from arena.ladder import keys
from arena.ladder.config import LadderSettings
from arena.ladder.cores import run_on
from arena.ladder.rater import Rater
from arena.ladder.requests import Requests
from arena.ladder.store import writer
from arena.ladder.store.ratings import Point, Rating, RatingTable
from arena.ladder.web.app import ladder_application, serve_ladder
from arena.pack import write_zip
from arena.play.cores import usable_cores
from arena.rating import BETA, MU, SIGMA
from arena.results.store import Store, StoreWriter
from arena.results.store.reader import json_list
from arena.web.site import bot_path, list_path
from benchmarks.figure import Figure
from support.commands import arena, wait_for
from support.ladder.simulation import Simulation
from support.ladder.stage import Ladder, invite, python_bot, running, shell_bot, write_rules

FIELD, UPLOADS, MOST_FOLLOWED = 50, 15, 100
ENTRANTS, VERSIONS, MATCHES = 200, 5_000, 500_000
SLOW_BUILDS, WAITS = 4, 3
TIMED_MATCHES, SPECTATORS = 2_000, 50


def measure() -> list[Figure]:
    figures = []
    for part in (_settling, _first_match, _behind_slow_builds, _age, _time_losses):
        with tempfile.TemporaryDirectory() as folder:
            figures += part(Path(folder))
    return figures


def _settling(folder: Path) -> list[Figure]:
    """One entrant after another uploads a version of a new skill, and the ladder plays on."""
    random = Random(1)
    with StoreWriter.rehearsal(folder, empty=True) as store:
        ladder = Simulation(store, random)
        ladder.upload({f"bot{n}": random.gauss(MU, SIGMA) for n in range(FIELD)})
        while store.total() < 50 * FIELD:
            ladder.play(100)
        needed = [_follow(ladder, name) for name in random.sample(sorted(ladder.skills), UPLOADS)]
    first, for_good = (statistics.median(column) for column in zip(*needed, strict=True))
    name = f"Ladder: a new version's matches until it stays within 3 places, in a field of {FIELD}"
    detail = f"median of {UPLOADS} uploads; {first:g} until it is first that near"
    return [Figure(name, for_good, target=60, at_least=False, detail=detail)]


def _follow(ladder: Simulation, name: str) -> tuple[float, float]:
    """Its matches when it is first within 3 places, and when it is from then on."""
    ladder.upload({name: ladder.random.gauss(MU, SIGMA)})
    true_rank = 1 + sum(skill > ladder.skills[name] for skill in ladder.skills.values())
    first = for_good = float("inf")
    matches = idle = 0
    while matches < MOST_FOLLOWED and idle < 2:
        idle = 0 if any(name in meeting.bots for meeting in ladder.play(6)) else idle + 1
        ratings = ladder.rater.latest[1].games[ladder.game]
        mus = dict(zip(ratings.estimate.evidence.bots, ratings.estimate.mu, strict=True))
        matches = ratings.matches[name]
        if matches and abs(1 + sum(mu > mus[name] for mu in mus.values()) - true_rank) <= 3:
            first, for_good = min(first, matches), min(for_good, matches)
        else:
            for_good = float("inf")
    return first, for_good


def _first_match(folder: Path) -> list[Figure]:
    write_rules(folder)
    (key,) = (row["key"] for row in invite(folder, "ada").values())
    arena("new python starter", cwd=folder)
    checks, uploads = [], []
    with running(folder) as ladder, Store.open(ladder.out) as store:

        def has_played() -> bool:
            latest = ladder.get("api/submissions", key).json()[0]["version"]
            matches = store.matches(bot="ada", order="latest", limit=2)
            return any(match.rated and latest in match.versions for match in list(matches))

        def upload() -> None:
            assert ladder.send(key, (folder / "starter.zip").read_bytes()).status_code == 202
            wait_for(lambda: time.sleep(0.05) or has_played())

        for number in range(5):
            with (folder / "starter" / "bot.py").open("a") as source:
                source.write(f"# version {number}\n")
            write_zip(str(folder / "starter"), folder / "starter.zip")
            checks.append(
                _seconds(lambda: arena("check --sandbox --game ambush starter", cwd=folder))
            )
            uploads.append(_seconds(upload))
            ladder.wait_for_matches("ada", 30)
    check, upload_time = statistics.median(checks), statistics.median(uploads)
    name = "Ladder: upload of a Python starter to its first rated match ÷ `arena check --sandbox`"
    detail = f"medians of 5, in one game: {upload_time:.2f} s and {check:.2f} s"
    return [Figure(name, upload_time / check, target=3, at_least=False, detail=detail)]


def _behind_slow_builds(folder: Path) -> list[Figure]:
    """Two of the slow builds sleep, and two keep a core busy."""
    write_rules(folder, ladder="uploads_per_hour = 100", bots="")
    names = [f"slow{n}" for n in range(SLOW_BUILDS)]
    good, *slow = (row["key"] for row in invite(folder, "good", *names).values())
    idle, behind = [], []
    for number in range(WAITS):
        # A ladder of its own each time, so that the slow builds have only just begun.
        shutil.copytree(folder / "results", home := folder / str(number) / "results")
        shutil.copy(folder / "tournament.toml", home.parent)
        with running(home.parent) as ladder:
            idle.append(_seconds(partial(ladder.enter, good, python_bot("idle"), "bot.py")))
            for key, build in zip(slow, cycle(["sleep 590", "while :; do :; done"])):
                ladder.send(key, shell_bot(build=build))
            while len(list(home.glob("logs/slow*.build.log"))) < SLOW_BUILDS:
                time.sleep(0.05)
            behind.append(_seconds(partial(ladder.enter, good, python_bot("behind"), "bot.py")))
    alone, waiting = statistics.median(idle), statistics.median(behind)
    name = f"Ladder: a good upload's wait for its verdict behind {SLOW_BUILDS} slow builds ÷ idle"
    detail = f"medians of {WAITS}: {waiting:.2f} s and {alone:.2f} s"
    return [Figure(name, waiting / alone, target=3, at_least=False, detail=detail)]


def _age(folder: Path) -> list[Figure]:
    refits, pages = [], []
    for share in (10, 1):
        home = folder / str(share)
        (home / "results").mkdir(parents=True)
        with StoreWriter.rehearsal(home / "results", empty=True) as store:
            _aged(store, VERSIONS // share, MATCHES // share)
            store.back_up(home / "results" / "arena.db")
        (busiest,) = keys.invite(home / "results", [f"bot{ENTRANTS - 1}"], renew=True).invitations
        with writer(home / "results") as store:
            refits.append(
                min(_seconds(lambda: Rater().refit(store), time.process_time) for _ in "123")
            )
        pages.append(_page_times(home / "results", busiest.name, busiest.key))
    small, large = pages
    worst = max(small, key=lambda page: large[page] / small[page])
    each = "; ".join(
        f"{page} {small[page] * 1e3:.0f} to {large[page] * 1e3:.0f} ms" for page in small
    )
    size = f"{ENTRANTS} entrants, {VERSIONS:,} versions and {MATCHES:,} matches ÷ a tenth of both"
    fits = f"{refits[0]:.2f} s to {refits[1]:.2f} s of processor time"
    return [
        Figure(f"Ladder: pages with {size}, at worst", large[worst] / small[worst], 3, False, each),
        Figure(f"Ladder: a refit with {size}", refits[1] / refits[0], 11, False, fits),
    ]


def _aged(store: StoreWriter, versions: int, matches: int) -> None:
    """Some entrants upload far more often than others, and some hardly ever."""
    random = Random(1)
    store._db.execute("PRAGMA cache_size = -500000")
    ladder, names = Simulation(store, random), [f"bot{n}" for n in range(ENTRANTS)]
    ladder.upload({name: random.gauss(MU, SIGMA) for name in names})
    uploaders = random.choices(names, range(ENTRANTS), k=versions - ENTRANTS)
    for number, name in enumerate([*names, *uploaders]):
        if number >= ENTRANTS:
            ladder.upload({name: ladder.skills[name] + random.gauss(0.2, 2)})
        order, played = sorted(names, key=ladder.skills.__getitem__), []
        for meeting in range(matches // versions // 2):
            bot = name if meeting % 3 else random.choice(names)
            place = order.index(bot)
            rival = random.choice(order[max(0, place - 15) : place] + order[place + 1 : place + 16])
            played += [(bot, rival), (rival, bot)]
        _add_results(ladder, played, first_row=1 + number * len(played))
        # What the fit would have left, without running it for every version.
        version, mu = ladder.versions[name], random.gauss(ladder.skills[name], 1)
        RatingTable(store).save(
            [(name, version, ladder.game, Rating(mu, 1, len(played)))],
            [(name, Point(number + n / 20, version, mu, 1)) for n in range(20)],
        )


def _add_results(ladder: Simulation, seatings: list[tuple[str, str]], first_row: int) -> None:
    """As `StoreWriter.add` would, but with no records, which take most of its time."""
    matches, seats = [], []
    for row, bots in enumerate(seatings, first_row):
        first, second = (ladder.random.gauss(ladder.skills[bot], BETA) for bot in bots)
        versions = json.dumps([ladder.versions[bot] for bot in bots])
        ranks = "[1,2]" if first > second else "[2,1]"
        matches.append((row, f"{row:016x}", ladder.game, json_list(bots), ranks, versions))
        seats += [(bot, row, seat) for seat, bot in enumerate(bots)]
    with ladder.store._db as database:
        database.executemany(
            "INSERT INTO matches (row, id, game, bots, ranks, versions, round, fingerprint, stage,"
            " position, reasons, rated, stored_at)"
            " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?1, ?2, 0, 0, '[null,null]', 1, 0)",
            matches,
        )
        database.executemany("INSERT INTO seats VALUES (?, ?, ?, NULL, 15, 15)", seats)


def _page_times(folder: Path, name: str, key: str) -> dict[str, float]:
    paths = {
        "leaderboard": "index.html",
        "standings in JSON": "api/standings",
        "bot": bot_path(name),
        "matches": list_path(),
        "an entrant's own": "me.html",
        "its matches in JSON": "api/matches",
    }
    stopping = Event()
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as threads:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        url, bearer = f"http://127.0.0.1:{listener.getsockname()[1]}", f"Bearer {key}"
        requests = Requests(folder, LadderSettings(games=("ambush",), entrants=()))
        threads.submit(serve_ladder, ladder_application(requests), listener, stopping)
        headers = {"Authorization": bearer}
        try:
            with httpx.Client(
                base_url=url, headers=headers, timeout=120, trust_env=False
            ) as client:

                def seconds(path: str) -> float:
                    return _seconds(lambda: client.get(path).raise_for_status(), time.process_time)

                return {
                    page: statistics.median(map(seconds, [path] * 15))
                    for page, path in paths.items()
                }
        finally:
            stopping.set()


def _time_losses(folder: Path) -> list[Figure]:
    """Equal bots keep the ladder playing. The spectators stand for other machines' browsers."""
    house = "".join(f'[[bots]]\nname = "house{n}"\nbuiltin = "random"\n' for n in range(5))
    write_rules(folder, 'time = "0.2s+0.002s"', "uploads_per_hour = 10000", house)
    names = [f"entrant{n}" for n in range(7)]
    *players, one, other = (row["key"] for row in invite(folder, *names).values())
    done, cores = Event(), usable_cores()
    with (
        running(folder) as ladder,
        Store.open(ladder.out) as store,
        ThreadPoolExecutor() as threads,
    ):
        for key in players:
            ladder.enter(key, python_bot(), "bot.py")
        run_on(cores[-1:])
        try:
            builds = [threads.submit(_build_until, done, ladder, key) for key in (one, other)]
            views = threads.submit(asyncio.run, _watch_until(done, ladder.url))
            before = store.total()
            wait_for(lambda: time.sleep(1) or store.total() >= before + TIMED_MATCHES, 1200)
        finally:
            done.set()
            run_on(cores)
        built, viewed = sum(build.result() for build in builds), views.result()
    matches = ladder.matches(after=before, limit=TIMED_MATCHES)
    # A loss on time that the runner blames on the host is played again, and must count here too.
    replayed = ladder.stderr.count("will be replayed")
    lost = sum("timeout" in match.reasons for match in matches) + replayed
    name = f"Ladder: time losses in {TIMED_MATCHES:,} matches at 0.2s+0.002s, during builds"
    detail = f"{built} builds, two at a time; {SPECTATORS} spectators fetched {viewed:,} pages"
    return [Figure(name, lost, 0, False, f"{detail}; {replayed} of the losses were replayed")]


def _build_until(done: Event, ladder: Ladder, key: str) -> int:
    burn = "i=0; while [ $i -lt 1000000 ]; do i=$((i + 1)); done; exit 1"
    builds = 0
    while not done.is_set():
        sent = ladder.send(key, shell_bot(str(builds), build=burn))
        while ladder.get(f"api/submissions/{sent.json()['id']}", key).json()["state"] != "refused":
            time.sleep(0.3)
        builds += 1
    return builds


async def _watch_until(done: Event, url: str) -> int:
    """As an open page does: it asks for news once a second, and then fetches itself again."""

    async def watch(client: httpx.AsyncClient, path: str) -> int:
        views = 0
        while not done.is_set():
            await asyncio.sleep(1)
            for asked in ("pulse.json", path):
                (await client.get(asked)).raise_for_status()
            views += 1
        return views

    pages = islice(cycle(["index.html", "live.html", "matches.html"]), SPECTATORS)
    unshared = httpx.Limits(max_keepalive_connections=0)
    async with httpx.AsyncClient(
        base_url=url, timeout=120, trust_env=False, limits=unshared
    ) as client:
        return sum(await asyncio.gather(*(watch(client, page) for page in pages)))


def _seconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    work()
    return clock() - start
