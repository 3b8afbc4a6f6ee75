"""Seeds that were published, folders from before privacy was the default, and one's own bots."""

import json
import shutil
import sqlite3
from contextlib import closing
from urllib.parse import unquote

import pytest

import arena as api
from arena.contests import rulings
from arena.course.erase import erase
from arena.results.leaderboard import leaderboard_of, to_csv, to_json
from arena.results.store import ORGANISER, PUBLIC, Store, StoreWriter, erasure
from arena.web.report import write_report
from arenabot.builtin.greedy import Greedy
from arenabot.builtin.random import RandomBot
from tests.harness import BROKEN, ROOT, arena
from tests.web.stage import BOTS, SEED, played, writing


def enter(store, **changes):
    store.enter([(bot, changes.get(bot, "v1")) for bot in BOTS])
    return store.tournament.seed


def test_a_seed_is_replaced_only_if_it_was_published_and_a_version_is_new(tmp_path):
    with writing(tmp_path, ["ambush"], seed_was_drawn=True) as store:
        assert enter(store, alice="v2") == SEED
        store.freeze(True)
        store.freeze(False)
        assert enter(store, alice="v2") == SEED
        second = enter(store, alice="v3")
        assert second != SEED
        assert enter(store, alice="v4") == second
        # A remote bot has no version, and no freeze holds it.
        store.freeze(True)
        assert len({second, enter(store, alice=""), enter(store, alice="")}) == 3


def test_a_seed_that_the_organiser_chose_stays(tmp_path):
    with writing(tmp_path, ["ambush"]) as store:
        store.freeze(True)
        store.freeze(False)
        assert enter(store, alice="v2") == SEED


@pytest.mark.slow
def test_a_late_entrant_never_plays_under_the_seed_on_the_pages(tmp_path):
    def run(*more):
        arena(
            "run --game ambush --rounds 1 --workers 1 --bot random --bot greedy",
            *more,
            cwd=tmp_path,
        )
        rulings.freeze(tmp_path / "results")
        with Store.open(tmp_path / "results") as store:
            return store.published_seeds()

    (first,) = run()
    rulings.freeze(tmp_path / "results", undo=True)
    kept, second = run("--bot", "late=random")
    assert first == kept != second
    with Store.open(tmp_path / "results", ORGANISER) as store:
        seeds = {("late" in match.bots, store.seed_of(match)) for match in store.matches()}
    assert seeds == {(False, first), (True, second)}


@pytest.mark.parametrize("pairing", ["knockout", "swiss"])
def test_a_draw_names_no_withdrawn_stranger_and_gives_everybody_the_same_ranks(tmp_path, pairing):
    with writing(tmp_path, ["ambush"], BOTS, pairing=pairing) as store:
        draw = {"seeding": BOTS, "rounds": 1, "book": [], "tables": [BOTS[1:]], "byes": BOTS[:1]}
        store.remember_draw("ambush", 0, draw)
        store.add([played("ambush", BOTS[1:], most=0)])
        store.withdraw("alice", "copied")
        whole, public = leaderboard_of(store), leaderboard_of(store.seen_by(PUBLIC))
    assert to_csv(whole) == to_csv(public)
    assert "alice" in to_json(whole) and "alice" not in to_json(public)


def test_a_withdrawn_anchor_or_baseline_is_not_named(tmp_path):
    terms = {"anchor": "alice", "baselines": {"alice": "alice"}}
    with writing(tmp_path, ["ambush"], BOTS, **terms) as store:
        store.add([played("ambush", BOTS[1:], most=0)])
        store.withdraw("alice", "copied")
        public = store.seen_by(PUBLIC)
        assert to_csv(leaderboard_of(store)) == to_csv(leaderboard_of(public))
        assert "alice" not in to_json(leaderboard_of(public)) + repr(public.tournament)


def duel_of_strangers(folder):
    api.run_duel("ambush", RandomBot, Greedy, max_matches=2, out=folder)
    with closing(sqlite3.connect(folder / "arena.db")) as database, database:
        database.execute("UPDATE entrants SET is_own = 0")


def test_a_duels_pages_do_not_name_a_withdrawn_stranger(tmp_path):
    duel_of_strangers(tmp_path / "out")
    rulings.withdraw(tmp_path / "out", "Greedy", "copied")
    write_report(tmp_path / "out", tmp_path / "site", 9)
    pages = "".join(page.read_text() for page in (tmp_path / "site").rglob("*.html"))
    assert "RandomBot v (entrant 2)" in pages
    assert "Greedy" not in pages and "bots/(" not in unquote(pages)


def test_erasing_leaves_no_name_in_a_duels_title(tmp_path):
    duel_of_strangers(tmp_path)
    erase(tmp_path, "Greedy", lambda question: None)
    assert b"Greedy" not in (tmp_path / "arena.db").read_bytes()


def test_erasing_renames_a_baseline_and_nobody_whose_name_begins_alike(tmp_path):
    with writing(tmp_path, ["ambush"], BOTS, baselines={"alice": "alice"}) as store:
        store.enter([("alice b", "v1")])
        store.withdraw("alice b", "left")
        erasure.rename(store, "alice", "otter")
        assert store.entrant("alice b").withdrawn == "alice b was withdrawn"
        assert store.tournament.baselines == {"otter": "otter"}


def test_erasing_changes_nobodys_swiss_points(tmp_path):
    bots = {"first": Greedy, "second": RandomBot}
    api.run_tournament(games=["ambush"], bots=bots, pairing="swiss", rounds=1, out=tmp_path)

    def scores():
        with Store.open(tmp_path) as store:
            return leaderboard_of(store).blocks[0].swiss["second"]

    before = scores()
    erase(tmp_path, "first", lambda question: None)
    assert scores() == before and before.byes == 0


def test_an_author_sees_the_errors_of_its_own_bot_with_no_flag(tmp_path):
    arena("run --game ambush --rounds 1 --bot random --bot", BROKEN / "raises.py", cwd=tmp_path)
    public = arena("export results", cwd=tmp_path).stdout
    assert public == arena("export results --private", cwd=tmp_path).stdout
    assert all(json.loads(line)["forfeits"][0]["detail"] for line in public.splitlines())


@pytest.mark.parametrize("name", ["1", "2"])
def test_an_old_folder_becomes_private(tmp_path, name):
    folder = shutil.copytree(ROOT / "tests/formats" / name, tmp_path / "old")
    with closing(sqlite3.connect(folder / "arena.db")) as database, database:
        database.execute(
            "UPDATE tournament SET settings = json_set(settings, '$.publish_errors', json('true'))"
        )

    def details(audience):
        with Store.open(folder, audience) as store:
            return [f["detail"] for line in store.exported() for f in json.loads(line)["forfeits"]]

    assert all(details(ORGANISER)) and details(PUBLIC)
    assert not any(details(PUBLIC))


def test_format_2_knows_its_own_bots_by_their_saved_sources(tmp_path):
    folder = shutil.copytree(ROOT / "tests/formats/2", tmp_path / "old")
    (saved,) = (folder / "entrants/bob").glob("*.json")
    own = json.loads(saved.read_text()) | {"submission": False, "zipped": False}
    saved.write_text(json.dumps(own))
    with StoreWriter.open(folder) as store:
        assert [entrant.name for entrant in store.entrants() if entrant.is_own] == ["bob"]
