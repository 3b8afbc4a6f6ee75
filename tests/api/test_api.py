"""The Python API, as scripts and notebooks use it."""

import asyncio
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pandas
import psutil
import pytest

import arena
from arena.results.verify import check_record
from tests.api.test_in_process import FILE
from tests.api.witness import Witness
from tests.harness import BROKEN, ended_afterwards, leaderboard, wait_for


def test_it_is_silent_and_tidy_in_a_running_loop_and_in_a_thread(tmp_path, monkeypatch, capfd):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)

    def play():
        return arena.run_tournament(games=["ambush"], bots=[Witness, FILE], rounds=1, seed=1)

    async def in_a_notebook():
        with monkeypatch.context() as patch:
            patch.setattr(signal, "signal", lambda *_: pytest.fail("it set a signal handler"))
            return play()

    with ThreadPoolExecutor(1) as threads:
        results = asyncio.run(in_a_notebook()), threads.submit(play).result()
    first, second = ([record.actions for record in each.records()] for each in results)
    assert first == second and len(first) == 2
    assert capfd.readouterr() == ("", "")
    assert list(tmp_path.iterdir()) == []


def test_keyboard_interrupt_leaves_no_process(tmp_path):
    script = f"""
import arena, sys
try:
    arena.play_match("ambush", [{str(BROKEN / "hangs.py")!r}, "random"], time="none")
except KeyboardInterrupt:
    print("interrupted", flush=True)
    sys.stdin.read()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ended_afterwards([sys.executable, "-c", script], cwd=tmp_path, **pipes) as process:
        parent = psutil.Process(process.pid)
        started = wait_for(lambda: (found := parent.children(recursive=True))[4:] and found)
        process.send_signal(signal.SIGINT)
        assert process.stdout.readline() == "interrupted\n"
        assert psutil.wait_procs(started, timeout=20)[1] == []


def test_results_as_tables(tmp_path):
    bots = {"<b>": Witness, "greedy": "greedy"}
    played = arena.run_tournament(games=["ambush", "infiltrate"], bots=bots, rounds=1, out=tmp_path)
    results = arena.open_results(tmp_path)
    assert results.standings() == played.standings()
    frame = pandas.DataFrame(results.standings())
    assert list(frame.columns) == list(leaderboard(tmp_path)[0])
    assert list(frame["bot"]) == [row["bot"] for row in leaderboard(tmp_path)]
    assert [row.game for row in results.standings("overall")] == ["overall"] * 2
    assert "<td>&lt;b&gt;</td>" in results._repr_html_()
    assert len(repr(results).splitlines()) == 7


def test_keywords_are_the_files_keys_and_override_it(tmp_path):
    (tmp_path / "cup.toml").write_text('games = ["infiltrate"]\nrounds = 9\ntime = "1s/move"\n')
    results = arena.run_tournament(
        tmp_path / "cup.toml", bots=[Witness, Witness], games="ambush", rounds=1, rating="online"
    )
    assert [(r.game, r.time, set(r.bots)) for r in results.records()] == [
        ("ambush", "1s/move", {"Witness", "Witness-2"})
    ] * 2
    assert results.leaderboard.rating == "online"


@pytest.mark.parametrize("game", ["ambush", "martian-stratego", "pyramid-ball"])
def test_a_match_from_a_position(game):
    start = [action for _, action in arena.play_match(game, ["random"] * 2, seed=1).actions[:4]]
    record = arena.play_match(game, [Witness, "random"], seed=2, start=start)
    assert ([action for _, action in record.actions[:4]], record.opening) == (start, 4)
    check_record(type(record).from_json(record.to_json()))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: arena.play_match("ambsh", ["random"] * 2), "did you mean 'ambush'"),
        (lambda: arena.play_match("ambush", ["random"]), "ambush takes 2 bots"),
        (lambda: arena.play_match("ambush", "random"), "must be a list"),
        (lambda: arena.play_match("ambush", [Witness(), "random"]), "subclass of Bot itself"),
        (lambda: arena.play_match("ambush", [int, "random"]), "subclass of Bot itself"),
        (lambda: arena.play_match("ambush", ["gone.py", "random"]), "no such file"),
        (lambda: arena.play_match("ambush", ["random"] * 2, time=5), "not a time control"),
        (lambda: arena.play_match("ambush", ["random"] * 2, options={"x": 1}), "x"),
        (lambda: arena.play_match("ambush", ["random"] * 2, start=["S@a1", "?"]), "action 2"),
        (
            lambda: arena.play_match("pyramid-ball", ["random"] * 2, start=["x"]),
            "one for each|action 1",
        ),
        (lambda: arena.run_tournament(games=["ambush"], bots=["random"] * 2, round=1), "'rounds'"),
        (lambda: arena.run_duel("capture-the-flag-3p", Witness, "random"), "two seats"),
        (lambda: arena.open_results("nowhere"), "holds no tournament"),
    ],
)
def test_a_mistake_is_an_arena_error(call, cause):
    with pytest.raises(arena.ArenaError, match=cause):
        call()
