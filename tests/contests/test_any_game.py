"""A game in one file, through the real commands."""

import json
import shutil
import signal
from collections import defaultdict
from dataclasses import replace
from itertools import permutations

import pytest
from click.testing import CliRunner

import arena as api
from arena.cli import main
from arena.config.load import load_settings
from arena.model.errors import InputError
from arena.model.fixture import Fixture
from arena.model.settings import Conditions, Entrant
from arena.play.host.matches import set_up
from arena.play.host.pool import seat_order
from arena.results.store import ORGANISER, Store, StoreWriter
from arena.results.verify import check_record
from arenabot.builtin.random import RandomBot
from referee.record import Record
from referee.registry import named_game
from tests.game_files import BLUFF, CLIMB, RELAY, variant
from tests.harness import Run, arena, games_played, reasons_of, records, wait_for

# It looks ahead, which needs the rules, and checks the state against its observation.
LOOKER = """
from arenabot import Bot, run

class Looker(Bot):
    def act(self, turn):
        assert turn.imagine().data == turn.observation
        assert turn.history[-1] == (-1, str(turn.observation["roll"]))
        return turn.legal_actions[-1] if turn.observation["roll"] == 1 else "climb"

run(Looker)
"""
# It resigns if a match begins with the draws of one that it has played.
REMEMBERER = """
from arenabot import Bot, run

seen = set()

def draws(history):
    return tuple(action for seat, action in history if seat == -1)[:8]

class Rememberer(Bot):
    def act(self, turn):
        return "forfeit" if draws(turn.history) in seen else "climb"

    def finish(self, result):
        seen.add(draws(result.history))

run(Rememberer)
"""
SHELL = """
while read -r keyword first rest; do
  case $keyword in
    start) echo ready ;;
    see) [ "$first" = roll ] && roll=$rest ;;
    go) echo "note $roll"; echo climb ;;
  esac
done
"""
BOTS = ("looker", "rememberer")
TELLS = "\nopen({!r}, 'a').write('ran')\n"


def invoked(*words):
    return CliRunner().invoke(main, list(map(str, words)))


def draws(record):
    return [action for seat, action in record["actions"] if seat == -1]


def by_round(folder):
    rounds = defaultdict(list)
    with Store.open(folder, ORGANISER) as store:
        for match in store.matches(set_aside=False):
            rounds[match.round].append(draws(json.loads(store.record(match).to_json())))
    return list(rounds.values())


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A folder with `results`, whose game's file leaves the file `ran` whenever it is run."""
    folder = tmp_path_factory.mktemp("climb")
    variant(CLIMB, folder, "", TELLS.format(str(folder / "ran")))
    (folder / "looker.py").write_text(LOOKER)
    (folder / "rememberer.py").write_text(REMEMBERER)
    bots = "--bot looker.py --bot rememberer.py"
    arena(f"run --game ./climb.py {bots} --rounds 6 --workers 1 --seed 1", cwd=folder)
    return folder


def test_both_seat_orders_get_the_same_luck_but_no_process_sees_it_twice(played):
    rounds = by_round(played / "results")
    assert all(first[:7] == second[:7] for first, second in rounds)
    assert len({tuple(first[:7]) for first, _ in rounds}) == 6
    for bot in BOTS:
        assert reasons_of(bot, played / "results") == [None] * 12


def test_chance_is_no_seat_s_decision(played):
    decisions = sum(seat >= 0 for r in records(played / "results") for seat, _ in r["actions"])
    lines = arena("export results --positions --game climb.py", cwd=played).stdout.splitlines()
    assert len(lines) == decisions
    assert json.loads(lines[0])["observation"]["steps"] == [0, 0]
    with Store.open(played / "results") as store:
        assert sum(store.time_used(bot)["climb"][0] for bot in BOTS) == decisions


@pytest.mark.slow
def test_results_and_records_open_without_running_the_file(played, tmp_path):
    shutil.copytree(played / "results", tmp_path / "results")
    for place in (tmp_path, tmp_path / "results"):
        shutil.copy(played / "climb.py", place)
    first = records(played / "results")[0]
    (tmp_path / "all.jsonl").write_text(arena("export results", cwd=tmp_path).stdout)
    (tmp_path / "path.jsonl").write_text(json.dumps(first | {"game": "./climb.py"}))
    (played / "ran").unlink()

    def run(line, status=0):
        done = arena(line, cwd=tmp_path, status=status)
        assert "Traceback" not in done.stderr
        return done.stdout + done.stderr

    assert "looker" in run("leaderboard results")
    listed = run(f"show results {first['match']}")
    assert f"1. chance: {draws(first)[0]}\n2. looker (seat 0): climb" in listed
    assert "steps" not in listed
    for source in ("results", "path.jsonl"):
        run(f"report {source} --out site")
        (page, *_) = (tmp_path / "site" / "matches").iterdir()
        assert "The board needs" in page.read_text()
    assert "name the file with --game" in run("verify all.jsonl", status=1)
    assert "unknown game" in run("verify path.jsonl", status=1)
    assert "name the file with --game" in run("run --from results --out final", status=2)
    with Store.open(tmp_path / "results", ORGANISER) as store:
        terms = store.tournament
    with StoreWriter.open(tmp_path / "results") as store:
        store.save_tournament(replace(terms, games=["./climb.py", "climb"]))
    assert "unknown game './climb.py'" in run("run --from results --out final", status=2)
    assert not (played / "ran").exists()

    assert "12 valid" in run("verify all.jsonl --game ./climb.py")
    assert "steps: [0, 0]" in run(f"show results {first['match']} --game ./climb.py")
    debugged = run(f"debug results {first['match']} {played / 'looker.py'} --game ./climb.py")
    assert "It plays as recorded" in debugged
    assert (played / "ran").exists()


@pytest.mark.slow
def test_one_seed_gives_the_same_records_with_any_workers_and_after_a_kill(tmp_path):
    line = f"run --game {CLIMB} --bot a=random --bot b=random --rounds 60 --seed 5 --out"
    arena(line, "one", "--workers", "1", cwd=tmp_path)
    with Run(line, "two", "--workers", "2", cwd=tmp_path) as run:
        wait_for(lambda: records(tmp_path / "two"))
        run.process.send_signal(signal.SIGKILL)
        run.wait()
    arena(line, "two", "--workers", "2", cwd=tmp_path)
    assert len(records(tmp_path / "one")) == 120
    assert games_played(tmp_path / "one") == games_played(tmp_path / "two")


def test_a_changed_file_sets_its_own_matches_aside(tmp_path):
    out, said = tmp_path / "results", []
    bots = {"a": RandomBot, "b": "random"}

    def run(file):
        api.run_tournament(games=[file, "ambush"], bots=bots, out=out, on_event=said.append)
        with Store.open(out, ORGANISER) as store:
            return [[m.game for m in store.matches(set_aside=aside)] for aside in (False, True)]

    counted = ["ambush"] * 4 + ["climb"] * 4
    assert (sorted(run(CLIMB)[0]), run(shutil.copy(CLIMB, tmp_path))[1]) == (counted, [])
    at_first = games_played(out)
    now, aside = run(variant(CLIMB, tmp_path, '"steps": [0, 0]', '"steps": [15, 15]'))
    assert (sorted(now), aside) == (counted, ["climb"] * 4)
    assert any("climb has changed" in getattr(event, "text", "") for event in said)
    for record in records(out):
        check_record(Record.from_json(json.dumps(record)))
    run(CLIMB)
    assert "4 matches set aside, and 4 of this version's restored" in str(said)
    assert games_played(out) == at_first
    invoked("freeze", out)
    with pytest.raises(InputError, match="frozen, and the file of climb has changed"):
        run(tmp_path / "climb.py")


@pytest.mark.slow
def test_strangers_bots_in_the_sandbox_get_the_rules_and_the_observation(sandbox, tmp_path):
    inbox = tmp_path / "course" / "inbox"
    (inbox / "shell").mkdir(parents=True)
    (inbox / "looker.py").write_text(LOOKER)
    (inbox / "shell" / "bot.sh").write_text(SHELL)
    manifest = 'command = "sh bot.sh"\nprotocol = "stdio"\ngames = ["climb"]'
    (inbox / "shell" / "bot.toml").write_text(manifest)
    shutil.copy(CLIMB, inbox.parent)
    toml = 'games = ["climb.py"]\nsubmissions = "inbox"\nworkers = 1\npublish_notes = true'
    (inbox.parent / "tournament.toml").write_text(toml)
    arena("run course/tournament.toml", cwd=tmp_path)
    played = records(tmp_path / "results")
    assert [record["forfeits"] for record in played] == [[]] * 4
    notes = [(note, record["actions"]) for record in played for note in record["notes"]]
    assert notes and all(actions[n["index"] - 1] == [-1, n["text"]] for n, actions in notes)


@pytest.mark.slow
def test_the_other_commands_take_the_file(played):
    assert "passed all" in arena("check looker.py --game climb.py", cwd=played).stdout
    duel = arena("duel climb.py looker.py random --workers 1 --seed 1 --format json", cwd=played)
    assert json.loads(duel.stdout)["ending"] == "h1"


def test_games_and_perft(tmp_path):
    assert "passed the conformance checks" in invoked("games", RELAY, "--check").output
    assert "[options.relay]" in invoked("games", RELAY).output
    # The first seat has nobody to push.
    assert invoked("perft", CLIMB, 4).output.splitlines()[-2:] == ["6 12", "total 72"]
    assert invoked("perft", CLIMB, 1, "--start", "3 climb 2").output.endswith("total 2\n")
    file = variant(CLIMB, tmp_path, 'state["roll"]\n', 'state["rol"]\n')
    refused = invoked("games", file, "--check")
    assert (refused.exit_code, "line 29: KeyError: 'rol'" in refused.output) == (1, True)


def test_a_mistake_that_a_command_meets_later_has_no_traceback(tmp_path):
    late = "        assert state.laps < 4, 'too far'\n        if not state.roll:"
    file = variant(RELAY, tmp_path, "        if not state.roll:", late)
    done = invoked("perft", file, 1, "--option", "laps=9", "--start", "1 run run run " * 5)
    assert (done.exit_code, done.output.endswith("AssertionError: too far\n")) == (1, True)


def test_luck_is_not_shared_with_a_remote_bot_or_a_stranger_s_next_version():
    def luck(order, **traits):
        bots = [Entrant(name="a", stranger=False), Entrant(name="b", **traits)][::order]
        fixture = Fixture(named_game(CLIMB), tuple(bot.name for bot in bots), round=1)
        match = set_up(fixture, Conditions(seed=1), bots)[0]
        match.begin()
        while seats := match.take_unasked():
            match.answer(seats[0], "climb", 0)
        return match.actions

    assert luck(1, version="1") == luck(-1, version="1") != luck(1, version="2")
    assert luck(1, version="1", stranger=False) == luck(1, version="2", stranger=False)
    assert luck(1, remote=True) != luck(-1, remote=True)


def test_each_seat_order_has_a_number_of_its_own():
    assert list(map(seat_order, permutations("abcd"))) == list(range(24))


def test_what_can_t_be_played_is_refused_before_any_match(tmp_path):
    def run(*games, bots=("random", "search")):
        api.run_tournament(games=games, bots=list(bots), out=tmp_path / "results")

    with pytest.raises(InputError, match=r"search needs to look ahead.* imagine\(self"):
        run(BLUFF)
    with pytest.raises(InputError, match="both have the id 'climb'"):
        run(CLIMB, variant(CLIMB, tmp_path, "", "# another"))
    with pytest.raises(InputError, match=r"climb\.py, line 1: ImportError"):
        run(variant(CLIMB, tmp_path, "import CHANCE", "import CHANGE"))
    assert not (tmp_path / "results").exists()


@pytest.mark.slow
def test_a_mistake_that_only_a_match_finds_is_never_a_result(tmp_path):
    late = "        assert state.laps < 5, 'too far'\n        if not state.roll:"
    file = variant(RELAY, tmp_path, "        if not state.roll:", late)
    bots = "--bot a=random --bot b=random --bot c=random --rounds 1 --workers 1"
    done = arena(f"run --game {file} --option laps=9 {bots}", cwd=tmp_path, status=1)
    assert "AssertionError: too far" in done.stderr and "relay.py, line " in done.stderr
    assert "Traceback" not in done.stderr and records(tmp_path / "results") == []


def test_a_seed_that_a_stranger_could_guess_is_refused_where_there_is_chance(tmp_path):
    (zipped := tmp_path / "theirs.zip").touch()

    def load(game=CLIMB, other=zipped, **keys):
        return load_settings(None, games=[str(game)], bots=["random", other], **keys)

    with pytest.raises(InputError, match="could guess 7") as refusal:
        load(seed=7)
    assert not load(seed=int(str(refusal.value).split()[-1])).warnings + load().warnings
    assert not load(other=RandomBot, seed=7).warnings
    assert "short enough" in load("ambush", seed=7).warnings[0]
