from collections import Counter
from random import Random

from arena.model.fixture import Fixture
from arena.model.results import Played, Result, Tally, fingerprint
from arena.results.store import StoreWriter, Tournament
from arena.results.store.folder import locked
from referee.match import Match
from referee.record import Forfeit, Record
from referee.registry import load_game


def played(round, bots=("a", "b"), action="S@a1", ranks=(1, 2), forfeits=()):
    fixture = Fixture("ambush", bots, round)
    record = Record(
        game="ambush",
        actions=((0, action),),
        ranks=ranks,
        match=fixture.id,
        bots=bots,
        times_ms=(2.0,),
        forfeits=forfeits,
    )
    return Played(fixture, 0, record, True, {})


def writing(folder, bots="abc", kind="tournament"):
    store = StoreWriter.open(folder)
    terms = {"pairing": "round-robin", "rounds": 1, "time": "none", "rating": "batch", "kind": kind}
    store.save_tournament(
        Tournament(name="", games=["ambush"], options={}, seed=1, opening=0, **terms)
    )
    store.enter([(bot, "v1") for bot in bots])
    return store


def counting(store):
    return [match.row for match in store.matches(set_aside=False, order="oldest")]


def test_a_match_s_id_never_changes():
    assert Fixture("ambush", ("a", "b"), 1).id == "90c5a34e9c8f2ef0"


def test_a_fixture_is_stored_once(tmp_path):
    with StoreWriter.open(tmp_path) as store:
        store.add([played(1), played(1, ranks=(2, 1))])
        store.add([played(1)])
        assert [match.ranks for match in store.matches()] == [(1, 2)]


def test_a_decision_counts_however_quick_and_a_drawn_action_does_not(tmp_path):
    game = load_game("ambush")
    match = Match(game, None, opening=3)
    match.begin()
    while not match.over:
        for seat in match.take_unasked():
            match.answer(seat, game.random_action(match.state, seat, Random(1)), 0)
    fixture = Fixture("ambush", ("a", "b"), 1)
    with StoreWriter.open(tmp_path) as store:
        store.add([Played(fixture, 0, match.record(fixture.id, fixture.bots), True, {})])
        assert sum(store.time_used(bot)["ambush"][0] for bot in "ab") == len(match.actions) - 3


def test_the_running_totals_always_agree_with_the_records(tmp_path):
    random = Random(1)
    with writing(tmp_path) as store, store.transaction():
        for _ in range(300):
            action, ranks = random.choice([("x", (1, 2)), ("y", (1, 2)), ("z", (1, 1))])
            forfeits = random.choice([(), (), (Forfeit(1, "crash", ""),)])
            bots = tuple(random.sample("abc", 2))
            one = played(random.randrange(9), bots, action, ranks, forfeits)
            store.add([one._replace(rated=random.random() < 0.9)])
            match, bot, roll = random.choice(list(store.matches())), bots[0], random.random()
            if match.set_aside == "void":
                store.unvoid(match, "")
            elif roll < 0.3:
                store.void(match, "why not")
            elif roll < 0.35:
                store.withdraw(bot, "left")
            elif roll < 0.55:
                store.readmit(bot, "")
            elif roll < 0.6:
                store.enter([(bot, random.choice(["v1", "v2"]))])

            records = [Record.from_json(line) for line in store.exported()]
            matches = Counter(map(Result.of, records))
            games = {(Result.of(record), fingerprint(record) or record.match) for record in records}
            distinct = Counter(result for result, _ in games)
            assert set(store.tallies()) == {Tally(r, matches[r], distinct[r]) for r in matches}
            total = sum(store.time_used(bot).get("ambush", (0, 0))[1] for bot in "abc")
            assert total == 2.0 * len(records)
            may_play = {(e.name, e.version) for e in store.entrants() if not e.withdrawn}
            assert all(may_play >= set(zip(r.bots, r.versions, strict=True)) for r in records)


def test_putting_a_version_back_restores_its_matches_against_unchanged_rivals(tmp_path):
    with writing(tmp_path) as store:
        store.add([played(1), played(2), played(1, ("a", "c"))])
        store.void(store.find(played(2).fixture.id), "a power cut")
        assert store.enter([("a", "v2")]) == {"a": (2, 0)}
        store.add([played(1)])
        store.enter([("c", "v2")])
        assert store.enter([("a", "v1")]) == {"a": (1, 1)}
        assert counting(store) == [1]
        assert [m.set_aside for m in store.matches(order="oldest")] == [
            *(None, "void", "c was changed", "a was changed")
        ]


def test_on_a_ladder_every_version_s_matches_come_back_with_their_entrant(tmp_path):
    with writing(tmp_path, kind="ladder") as store:
        store.add([played(1)._replace(versions=("v0", "v1")), played(2)])
        store.withdraw("a", "suspected")
        store.add([played(3)])  # it was being played
        assert counting(store) == []
        assert store.readmit("a", "") == 3


def test_a_killed_run_reads_as_interrupted(tmp_path):
    with writing(tmp_path) as store:
        assert store.run() is None
        with locked(tmp_path):
            store.save_run("running", 3, 8)
            assert store.run()[:3] == ("running", 3, 8)
        assert store.run()[:3] == ("interrupted", 3, 8)
