"""Whole tournaments: real bots, the real server, the real store."""

import re
import socket
from collections import Counter
from itertools import permutations

import pytest

from arena.contests.folder import runner_for
from arena.model.settings import Settings
from arena.play.cores import core_count
from referee.registry import game_ids
from tests.harness import Run, arena, games_played, leaderboard, records, stored

THREE = "--bot a=random --bot b=random --bot c=random"

MY_BOT = """\
from arenabot import Bot, Turn, run

class MyBot(Bot):
    def act(self, turn: Turn) -> str:
        return turn.random.choice(turn.legal_actions)

if __name__ == "__main__":
    run(MyBot)
"""

BATCH_BOT = """\
from arenabot import Bot, run

class Batched(Bot):
    def act(self, turn):
        raise AssertionError("act_batch answers them all")

    @classmethod
    def act_batch(cls, turns):
        print("batch of", len(turns))
        return [turn.random.choice(turn.legal_actions) for turn in turns]

run(Batched)
"""


@pytest.fixture(scope="module")
def twelve(tmp_path_factory):
    folder = tmp_path_factory.mktemp("twelve")
    # None of these may get in the way.
    (folder / "random.py").write_text("raise SystemExit('imported by mistake')")
    with socket.create_server(("127.0.0.1", 0)) as dead_end:
        proxy = f"http://127.0.0.1:{dead_end.getsockname()[1]}"
        env = {"http_proxy": proxy, "https_proxy": proxy, "grpc_proxy": proxy, "no_proxy": ""}
        env["TMPDIR"] = str(folder / ("é " * 50))
        (folder / ("é " * 50)).mkdir()
        done = arena(
            f"run --game ambush {THREE} --rounds 2 --seed 1 --out out", cwd=folder, env=env
        )
    done.out = folder / "out"
    return done


def test_everyone_meets_in_every_seat_order(twelve):
    seatings = Counter(tuple(record["bots"]) for record in records(twelve.out))
    assert seatings == dict.fromkeys(permutations("abc", 2), 2)
    assert not any(record["forfeits"] for record in records(twelve.out))


def test_it_says_what_it_will_play_and_ends_on_the_table_and_the_files(twelve):
    assert twelve.stderr.startswith("Playing 12 matches")
    assert re.search(r"rank +bot +mu", twelve.stdout)
    assert "out/leaderboard.csv" in twelve.stderr
    assert "arena serve out" in twelve.stderr


def test_the_csv_agrees_with_the_records(twelve):
    rows = leaderboard(twelve.out)
    assert sorted(row["bot"] for row in rows) == ["a", "b", "c"]
    for row in rows:
        own = [r for r in records(twelve.out) if row["bot"] in r["bots"]]
        wins = sum(r["ranks"][1 - r["bots"].index(row["bot"])] == 2 for r in own)
        draws = sum(r["ranks"] == [1, 1] for r in own)
        counts = [int(row[key]) for key in ("matches", "wins", "draws", "losses")]
        assert counts == [8, wins, draws, 8 - wins - draws]
        assert float(row["points"]) == wins + draws / 2


def test_show_lists_the_matches_and_prints_one(twelve):
    record = records(twelve.out)[0]
    assert len(arena("show --bot a", twelve.out).stdout.splitlines()) == 1 + 8
    shown = arena("show", twelve.out, record["match"]).stdout
    moves = re.findall(r"^\d+\. \w \(seat \d\): (\S+)  \[[\d.]+ ms, [\d.]+ s left\]", shown, re.M)
    assert moves == [action for _, action in record["actions"]]
    assert "has no match 'zz'" in arena("show", twelve.out, "zz", status=2).stderr


def test_a_first_bot_plays_every_game_and_workers_and_batches_change_nothing(tmp_path):
    (tmp_path / "my_bot.py").write_text(MY_BOT)
    games = " ".join(f"--game {game}" for game in game_ids())
    limits = {"capture-the-flag": "quiet", "capture-the-flag-3p": "quiet", "infiltrate": "turn"}
    limits |= {"martian-stratego": "quiet", "martian-stratego-scrambled": "quiet"}
    limits |= {"pyramid-ball": "turn", "pyramid-ball-advanced": "turn"}
    short = [f"options.{game}.{kind}_limit = 8\n" for game, kind in limits.items()]
    (tmp_path / "short.toml").write_text("".join(short))
    line = f"run short.toml {games} --bot my_bot.py --bot a=random --bot b=random"
    line += " --rounds 1 --seed 5"
    arena(f"{line} --opening 2 --workers 1 --out one", cwd=tmp_path)
    crowded = arena(f"{line} --opening 2 --workers 3 --parallel 8 --out many", cwd=tmp_path)
    one, many = tmp_path / "one", tmp_path / "many"
    assert {record["game"] for record in records(one)} == set(game_ids())
    assert not any(record["forfeits"] for record in records(one))
    assert games_played(one) == games_played(many)
    assert (one / "leaderboard.csv").read_bytes() == (many / "leaderboard.csv").read_bytes()
    assert (
        arena("leaderboard --rating online", one).stdout
        == arena("leaderboard --rating online", many).stdout
    )
    assert "pyramid-ball" in crowded.stderr  # where an opening does nothing

    openings = {}
    for record in records(one):
        if record["game"] == "ambush":
            openings.setdefault(frozenset(record["bots"]), []).append(record["actions"][:2])
    assert all(first == second for first, second in openings.values())


def test_a_bot_may_take_a_whole_batch(tmp_path):
    (tmp_path / "a.py").write_text(BATCH_BOT)
    line = "run --game ambush --bot b=random --rounds 8 --seed 2 --workers 1"
    arena(f"{line} --bot a.py --parallel 16 --out batched", cwd=tmp_path)
    arena(f"{line} --bot a=random --out single", cwd=tmp_path)
    assert games_played(tmp_path / "batched") == games_played(tmp_path / "single")
    sizes = re.findall(r"batch of (\d+)", (tmp_path / "batched/logs/a.log").read_text())
    assert 8 <= max(map(int, sizes)) <= 16


def test_names_stay_text(tmp_path):
    names = ["=1+1", 'Zoë, "the [red]"', "../../up"]
    bots = [word for name in names for word in ("--bot", f"{name}=random")]
    done = arena("run --game ambush --rounds 1 --workers 1 --out a/out", *bots, cwd=tmp_path)
    out = tmp_path / "a" / "out"
    assert {row["bot"] for row in leaderboard(out)} == {"'=1+1", *names[1:]}
    assert all(name in done.stdout for name in names)
    assert "Zo\\xeb" in arena("show", out, env={"PYTHONIOENCODING": "ascii"}).stdout
    assert {log.parent for log in tmp_path.rglob("*.log")} <= {out / "logs"}


@pytest.mark.slow
def test_idle_processes_are_bounded(tmp_path):
    bots = " ".join(f"--bot b{number}=random" for number in range(13))
    most = 0
    with Run(
        f"run --game ambush --rounds 1 --pairing gauntlet --workers 1 {bots}", cwd=tmp_path
    ) as run:
        while run.process.poll() is None:
            most = max(most, len(run.running("arenabot.builtin")))
        assert run.wait() == 0
    assert 2 < most <= 10


@pytest.mark.parametrize(("pairing", "least"), [("swiss", 8), ("knockout", 12)])
@pytest.mark.slow
def test_staged_pairings_resume_exactly(tmp_path, pairing, least):
    line = f"run --game ambush {THREE} --bot d=random --seed 3 --workers 1 --pairing {pairing}"
    out = tmp_path / "results"
    arena(line, cwd=tmp_path)
    whole, table = games_played(out), leaderboard(out)
    assert len(whole) >= least
    arena("void --reason test", out, whole[0]["match"])
    arena(line, cwd=tmp_path)
    assert (games_played(out), leaderboard(out)) == (whole, table)
    assert len(stored(out)) == len(whole) + 1


@pytest.mark.slow
def test_a_swiss_counts_what_is_left_after_an_entrant_has_gone(tmp_path):
    line = f"run --game ambush {THREE} --seed 3 --workers 1 --pairing swiss"
    arena(f"{line} --bot d=random", cwd=tmp_path)
    assert "Playing 2 matches" in arena(f"{line} --rounds 3", cwd=tmp_path).stderr
    assert len(records(tmp_path / "results")) == 10


def test_more_workers_than_cores_get_a_warning(tmp_path):
    events = []
    for workers in core_count(), core_count() + 1:
        runner_for(Settings(games=(), entrants=(), workers=workers), 1, tmp_path, events.append)
    assert [event.text.partition(" the ")[0] for event in events] == [
        f"{workers} workers outnumber"
    ]


@pytest.mark.parametrize(
    "line",
    ["run --game ambush --bot random --bot random", "duel ambush random random --max-matches 4"],
)
def test_it_says_what_it_played_and_the_seed_that_repeats_it(tmp_path, line):
    said = arena(f"{line} --out first", cwd=tmp_path).stderr
    seed = re.search(r"Played 4 matches, and reused 0\. Seed (\d+), drawn at random", said)[1]
    assert "Played 0 matches, and reused 4." in arena(f"{line} --out first", cwd=tmp_path).stderr
    assert f"Seed {seed}" in arena("leaderboard first", cwd=tmp_path).stderr
    arena(f"{line} --out second --seed {seed}", cwd=tmp_path)
    assert games_played(tmp_path / "second") == games_played(tmp_path / "first")
