"""Random sequences of a ladder's commands lose no acknowledged upload, no key and no match.

The commands, the store, the queue of checks and the saved files are real. A check only builds, in
this process, and the matches are made up.
"""

import threading
from collections import Counter
from itertools import count
from random import Random

import pytest
from click.testing import CliRunner
from starlette.exceptions import HTTPException

from arena.bots.prepare import prepare
from arena.bots.saved import save, saved_entrant
from arena.cli import main
from arena.ladder import checks, keys
from arena.ladder.check_upload import CheckResult, Stopped
from arena.ladder.config import LadderSettings
from arena.ladder.joining import Joining
from arena.ladder.requests import Requests, path_of
from arena.ladder.season import begin_season
from arena.ladder.store import writer
from arena.ladder.store.keys import KeyTable
from arena.ladder.store.uploads import UploadTable
from arena.results.leaderboard import leaderboard_of
from arena.results.store import ORGANISER, Store
from arena.results.store.folder import locked
from support.ladder.simulation import Simulation
from support.ladder.stage import shell_bot
from tests.harness import wait_for

NAMES = ("ada", "ben", "cy", "dee")
SETTINGS = LadderSettings(games=("ambush",), entrants=(), sandbox=False, uploads_per_hour=999)
STEPS = {
    "upload": 8, "check": 5, "play": 4, "invite": 2, "renew": 1, "join": 1, "go_back": 1, "kill": 2,
    "void": 1, "withdraw": 1, "restore": 2, "freeze": 1, "unfreeze": 2, "fresh": 1, "backup": 1,
    "season": 1, "erase": 1,
}  # fmt: skip


def only_build(order, check, on_built):
    entrant, folder, settings, _ = order
    if entrant.source.name == "bad.zip":
        return CheckResult(None, "refused")
    ready = prepare(entrant, folder, settings.limits)
    save(ready, folder)
    return CheckResult(ready, "passed")


class World:
    """Does each step to a ladder, and remembers what it must then hold."""

    def __init__(self, home, random, monkeypatch):
        self.home, self.random, self.monkeypatch, self.numbers = home, random, monkeypatch, count()
        self.keys, self.ended_keys, self.withdrawn, self.is_frozen = {}, [], set(), False
        self.uploads, self.matches, self.rounds = {}, Counter(), count(1)
        """`uploads` has, by id, the verdict that each must get."""
        self.folder = self._new_folder()
        self.link = keys.open_link(self.folder).key
        self._start()
        self.invite()

    def _new_folder(self):
        return self.home / str(next(self.numbers))

    def _start(self):
        with locked(self.folder), writer(self.folder) as store:
            Simulation(store, self.random)
        self.requests = Requests(self.folder, SETTINGS)
        self.checks = checks.Checks(self.requests, 1, lambda event: None)

    def _arena(self, command, *words, status=0):
        words = [command, *map(str, words)]
        done = CliRunner().invoke(main, words, catch_exceptions=False)
        assert done.exit_code == status, done.output
        return done.stdout

    def _read(self):
        return Store.open(self.folder, ORGANISER)

    def _is_admitted(self, name, send):
        try:
            upload = send()
        except HTTPException as refusal:
            assert refusal.status_code == 403 and (self.is_frozen or name in self.withdrawn)
            return None
        assert not self.is_frozen and name not in self.withdrawn
        return upload

    def invite(self, *flags):
        spelt = [self.random.choice([name, name.upper()]) for name in self.random.sample(NAMES, 2)]
        for line in self._arena("invite", self.folder, *spelt, *flags).split()[1:]:
            name, key, _ = line.split(",")
            assert flags or name not in self.keys
            self.ended_keys += [self.keys[name]] if name in self.keys else []
            self.keys[name] = key

    def renew(self):
        self.invite("--renew")

    def join(self):
        typed = self.random.choice([*NAMES, "eve", "fay"])
        is_taken = typed in map(str.lower, self.keys)
        try:
            name, key = Joining(self.requests).join(self.link, typed, "")
        except HTTPException as refusal:
            assert refusal.status_code == (403 if self.is_frozen else 409)
            assert self.is_frozen or is_taken
        else:
            assert not is_taken
            self.keys[name] = key

    def upload(self):
        name, is_good = self.random.choice(sorted(self.keys)), self.random.random() < 0.8

        def send():
            arrival = self.requests.begin_upload(name, "bot.zip" if is_good else "bad.zip")
            arrival.path.write_bytes(shell_bot(str(self.random.randrange(4))))
            self.requests.store_upload(arrival, 0)
            self.requests.end_upload(arrival)
            return arrival.id

        if upload := self._is_admitted(name, send):
            self.uploads[upload] = "accepted" if is_good else "refused"

    def go_back(self):
        with self._read() as store:
            every = [UploadTable(store).find(upload) for upload in self.uploads]
        if accepted := [upload for upload in every if upload.state == "accepted"]:
            old = self.random.choice(accepted)
            if again := self._is_admitted(old.name, lambda: self.requests.go_back(old)):
                self.uploads[again] = "accepted"

    def _waiting(self):
        with self._read() as store:
            return UploadTable(store).waiting()

    def _work_until(self, is_done, run_check):
        self.monkeypatch.setattr(checks, "run_check", run_check)
        stopping = threading.Event()
        thread = threading.Thread(target=self.checks.work, args=(stopping,))
        thread.start()
        try:
            wait_for(lambda: is_done() or not thread.is_alive())
            assert thread.is_alive()
        finally:
            stopping.set()
            self.requests.uploaded.set()
            thread.join()

    def check(self):
        self._work_until(lambda: not self._waiting(), only_build)

    def kill(self):
        """After a check has saved its bot, and before the verdict is stored."""
        begun = []

        def cut_short(order, check, on_built):
            begun.append(only_build(order, check, on_built))
            check.stopping.wait()
            raise Stopped

        self._work_until(lambda: begun or not self._waiting(), cut_short)
        self._start()

    def play(self):
        with writer(self.folder) as store:
            versions = {e.name: e.version for e in store.entrants() if e.is_playing and e.version}
            if len(versions) > 1:
                made_up = Simulation(store, self.random)
                made_up.skills, made_up.versions = dict.fromkeys(versions, 25), versions
                made_up.rounds = self.rounds
                played = list(made_up.played(self.random.sample(sorted(versions), 2)))
                store.add(played)
                self.matches += Counter(
                    (match.fixture.round, match.record.ranks, match.versions) for match in played
                )

    def void(self):
        with self._read() as store:
            counting = list(store.matches(set_aside=False))
        if counting:
            self._arena("void", self.folder, self.random.choice(counting).id, "--reason=x")

    def withdraw(self):
        if name := self.random.choice([*sorted(self.keys.keys() - self.withdrawn), None]):
            self._arena("withdraw", self.folder, name, "--reason=x")
            self.withdrawn.add(name)

    def restore(self):
        for name in sorted(self.withdrawn)[:1]:
            self._arena("restore", self.folder, name)
            self.withdrawn.remove(name)

    def erase(self):
        if len(self.keys) < 2:
            return
        name = self.random.choice(sorted(self.keys))
        with self._read() as store:
            theirs = {upload.id for upload in UploadTable(store).of(name)}
        self._arena("erase", self.folder, name, "--yes")
        self.ended_keys.append(self.keys.pop(name))
        self.withdrawn.discard(name)
        self.uploads = {id: due for id, due in self.uploads.items() if id not in theirs}
        self._start()

    def freeze(self):
        self._arena("freeze", self.folder)
        self.is_frozen = True

    def unfreeze(self):
        self._arena("freeze", self.folder, "--undo")
        self.is_frozen = False

    def fresh(self):
        bots = ("--bot=random", "--bot=greedy")
        self._arena("run", "--game=ambush", *bots, "--fresh", "--out", self.folder, status=2)

    def backup(self):
        """It goes on in the copy."""
        self._arena("backup", self.folder, "--out", copy := self._new_folder())
        self.folder = copy
        self._start()

    def season(self):
        self.check()
        self.verify()
        with self._read() as store:
            before = {entrant[:3] for entrant in store.entrants() if entrant.name in self.keys}
            playing = [UploadTable(store).latest_accepted(name) for name in self.keys]
        begin_season(self.folder, new := self._new_folder(), lambda event: None)
        self.folder, self.matches, self.is_frozen = new, Counter(), False
        self.uploads = {upload.id: "accepted" for upload in playing if upload}
        self._start()
        with self._read() as store:
            assert {entrant[:3] for entrant in store.entrants()} == before

    def verify(self):
        with self._read() as store:
            owners, table = KeyTable(store), UploadTable(store)
            assert {name: owners.owner(key) for name, key in self.keys.items()} == {
                name: name for name in self.keys
            }
            assert not any(map(owners.owner, self.ended_keys))
            for upload, verdict in ((table.find(id), due) for id, due in self.uploads.items()):
                if upload.has_verdict:
                    assert upload.state == verdict
                else:
                    assert upload.version or path_of(self.folder, upload).is_file()
            assert Counter((m.round, m.ranks, m.versions) for m in store.matches()) == self.matches

            active = {}
            for name in self.keys:
                if upload := table.latest_accepted(name):
                    assert store.entrant(name).version == upload.version
                    saved_entrant(self.folder, name, upload.version)
                    active |= {} if name in self.withdrawn else {name: upload.version}
            seats = Counter(
                seat
                for match in store.matches(set_aside=False)
                for seat in zip(match.bots, match.versions, strict=True)
            )
            rows = leaderboard_of(store).blocks[-1].rows
            assert {row.bot: row.matches for row in rows} == {
                name: seats[name, version] for name, version in active.items()
            }


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 4))]
)
def test_nothing_is_lost(tmp_path, monkeypatch, seed):
    random = Random(seed)
    world = World(tmp_path, random, monkeypatch)
    steps = [step for step, weight in STEPS.items() for _ in range(2 * weight)]
    random.shuffle(steps)
    for step in (*steps, "check"):
        print(step)
        getattr(world, step)()
        world.verify()
    assert not list(world.folder.glob("uploads/*"))


def test_an_upload_outlasts_a_backup_that_is_under_way(tmp_path, monkeypatch):
    world = World(tmp_path, Random(0), monkeypatch)
    world.upload()
    back_up = Store.back_up
    monkeypatch.setattr(Store, "back_up", lambda *given: (back_up(*given), world.check()))
    world.backup()
    assert world._waiting()
    world.verify()
