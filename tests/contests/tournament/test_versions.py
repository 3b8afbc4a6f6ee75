"""A stored match is reused only if nothing that its bots run or read has changed."""

import os
import subprocess

import pytest

import arena as api
from arena.model.events import Stop
from arena.web.play.opponents import offering
from arenabot import Bot
from tests.bots.host import write_files
from tests.harness import arena, ended_afterwards, reasons_of, wait_for, words

MANIFEST = {"bot.toml": 'command = "python bot.py"'}
QUITS = 'if open({}).read() == "quit": return "forfeit"'


def code(act="pass", top=""):
    return (
        f"import os, sys\nfrom arenabot import Bot, run\n{top}\n"
        f"class B(Bot):\n    def act(self, turn):\n        {act}\n"
        "        return turn.random_action()\nrun(B)\n"
    )


def run(folder, bot, **keys):
    """How many matches were played, and how many of those that count the bot resigned."""
    bots = {"b": bot if callable(bot) else folder / bot, "random": "random"}
    keys = {"games": ["ambush"], "rounds": 1, "workers": 1, "out": folder / "out"} | keys
    played = api.run_tournament(bots=bots, **keys).summary.played
    return played, reasons_of("b", folder / "out").count("resigned")


@pytest.mark.parametrize(
    ("bot", "program", "file"),
    [
        ("a/bot.py", code(QUITS.format('"style.txt"')), "a/style.txt"),
        (
            "a/bot.py",
            code('if style.IS == "quit": return "forfeit"', "from lib import style"),
            "a/lib/style.py",
        ),
        ("a/bot.py", code(QUITS.format('"d%d/%d.txt" % (1, 2)')), "a/d1/2.txt"),
        pytest.param(
            "a", code(QUITS.format('os.pardir + "/style"')), "style", marks=pytest.mark.slow
        ),
    ],
    ids=["data", "module", "computed name", "beside the folder"],
)
def test_a_changed_file_is_a_new_version(tmp_path, bot, program, file):
    def with_style(style):
        text = f"IS = {style!r}" if file.endswith(".py") else style
        return run(write_files(tmp_path, {file: text}), bot)

    write_files(tmp_path / "a", {"bot.py": program, **MANIFEST})
    assert with_style("play") == (2, 0)
    assert with_style("quit") == (2, 2)
    write_files(tmp_path, {"a/unread" if bot != "a" else "unread": ""})
    assert with_style("quit") == (0, 2)
    assert with_style("play") == (0, 0)


def test_a_file_that_a_bot_in_process_reads_counts_for_that_bot_alone(tmp_path):
    path = str(tmp_path / "style.txt")

    class Reader(Bot):
        def act(self, turn):
            with open(path) as file:
                return "forfeit" if file.read() == "quit" else turn.random_action()

    class Other(Bot):
        def act(self, turn):
            return turn.random_action()

    def played(style):
        write_files(tmp_path, {"style.txt": style})
        bots = [Reader, Other, "random"]
        return api.run_tournament(games=["ambush"], bots=bots, rounds=1, out=tmp_path / "out")

    assert [played(style).summary.played for style in ("play", "play", "quit")] == [6, 0, 4]
    assert reasons_of("Reader", tmp_path / "out") == ["resigned"] * 4


@pytest.mark.parametrize("bot", ["a", pytest.param("a/bot.py", marks=pytest.mark.slow)])
def test_a_bot_that_is_edited_during_a_run_plays_on_as_it_was(tmp_path, bot):
    # Its first process waits for the edit and exits, so the second match starts another.
    top = f"""
if not os.path.isdir("{tmp_path}/go"):
    os.mkdir("{tmp_path}/began")
    while not os.path.isdir("{tmp_path}/go"): pass
    sys.exit(1)
"""
    program = code(QUITS.format('"style.txt"'), top)
    write_files(tmp_path / "a", {"bot.py": program, "style.txt": "play", **MANIFEST})
    line = f"run --game ambush --bot b={bot} --bot random --rounds 1 --workers 1 --time none"
    with ended_afterwards(words(line), cwd=tmp_path, stdout=subprocess.DEVNULL) as process:
        wait_for((tmp_path / "began").exists)
        write_files(tmp_path / "a", {"bot.py": code('return "forfeit"'), "style.txt": "quit"})
        (tmp_path / "go").mkdir()
        assert process.wait() == 0
    assert reasons_of("b", tmp_path / "results") == ["crash", None]


def test_a_file_that_no_copy_can_hold_still_stops_the_run_when_it_changes(tmp_path):
    style = write_files(tmp_path, {"style.txt": "play"}) / "style.txt"
    write_files(tmp_path, {"a/bot.py": code(QUITS.format(repr(str(style))))})

    def edit(event):
        if getattr(event, "done", 0):
            style.write_text("quit")

    with pytest.raises(api.ArenaError, match=r"style\.txt changed while b was reading it"):
        run(tmp_path, "a/bot.py", rounds=5000, on_event=edit)
    assert set(reasons_of("b", tmp_path / "out")) == {None}
    assert run(tmp_path, "a/bot.py") == (2, 2)


@pytest.mark.parametrize("bot", ["a", "a/bot.py"])
def test_what_a_bot_writes_is_kept_and_is_no_edit(tmp_path, bot):
    top = """
seen = open("cache.txt").read() if os.path.exists("cache.txt") else ""
open("cache.txt", "w").write(seen + "x")
open(os.path.join("games", str(os.getpid())), "w")
open("old.txt", "a").write("x")
"""
    home = write_files(tmp_path / "a", {"bot.py": code(top=top), "old.txt": "", **MANIFEST})
    write_files(home, {".arena-ignore": "old.txt"})
    (home / "games").mkdir()
    assert run(tmp_path, bot) == (2, 0)
    api.play_match("ambush", [home.parent / bot, "random"])
    assert run(tmp_path, bot) == (0, 0)
    assert (home / "cache.txt").read_text() == (home / "old.txt").read_text() == "xx"
    assert len(os.listdir(home / "games")) == 2


def test_what_a_bot_has_learnt_is_kept_and_makes_a_new_version(tmp_path):
    top = 'seen = open("learnt").read(); open("learnt", "w").write(seen + "x")'
    home = write_files(tmp_path / "a", {"bot.py": code(top=top), "learnt": "", **MANIFEST})
    assert [run(tmp_path, "a")[0] for _ in range(2)] == [2, 2]
    assert (home / "learnt").read_text() == "xx"


def test_what_a_bot_writes_comes_home_during_a_run_and_overwrites_no_edit(tmp_path):
    top = """
for name in ("kept", "edited", "listed", "made", "last"):
    open("draft", "w").write("the bot's")
    os.rename("draft", name)
"""
    files = dict.fromkeys(["kept", "edited", "listed"], "old") | {".arena-ignore": "listed"}
    home = write_files(tmp_path / "a", {"bot.py": code(top=top), **files, **MANIFEST})
    edits, stop = dict.fromkeys(["edited", "listed", "made"], "the author's"), Stop()

    def edit(event):
        if "Playing" in event.text:
            write_files(home, edits)
        stop.now = (home / "last").exists()

    assert run(tmp_path, "a", rounds=5000, on_event=edit, stop=stop)[0] < 10_000
    assert (home / "kept").read_text() == "the bot's"
    assert not (home / "draft").exists()
    for name, text in edits.items():
        assert (home / name).read_text() == text
        assert [file.read_text() for file in home.glob(f"{name}.from-the-bot-*~")] == ["the bot's"]


def test_a_bot_on_the_play_page_starts_each_game_with_what_it_wrote_in_the_last(tmp_path):
    write_files(tmp_path / "a", {"bot.py": code(), "learnt": "old", **MANIFEST})
    with offering([str(tmp_path / "a")], None, print) as offered:
        first = offered["a"].prepared().snapshot
        (first.directory / "learnt").write_text("new")
        second = offered["a"].prepared().snapshot
        assert (second.directory / "learnt").read_text() == "new"


def test_a_traceback_names_the_authors_file(tmp_path):
    run(write_files(tmp_path, {"bot.py": code("1 / 0")}), "bot.py")
    assert f'File "{tmp_path.resolve()}/bot.py"' in (tmp_path / "out/logs/b.log").read_text()


def test_installing_a_package_replays_the_forfeits_that_its_lack_caused(tmp_path, monkeypatch):
    (site := tmp_path / "site-packages").mkdir()
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", str(site))
    write_files(tmp_path, {"a/bot.py": code(top="import newly_there")})
    assert [run(tmp_path, "a/bot.py", rounds=3)[0] for _ in range(2)] == [6, 0]
    assert set(reasons_of("b", tmp_path / "out")) == {"crash", "benched"}
    write_files(site, {"newly_there.py": ""})
    assert run(tmp_path, "a/bot.py", rounds=3) == (6, 0)
    assert set(reasons_of("b", tmp_path / "out")) == {None}


def test_naming_a_package_that_was_there_all_along_replays_nothing(tmp_path):
    write_files(tmp_path, {"bot.py": code("raise ImportError(\"No module named 'json'\")")})
    assert [run(tmp_path, "bot.py")[0] for _ in range(2)] == [2, 0]


@pytest.mark.slow
def test_raising_a_limit_replays_the_forfeits_that_it_caused(tmp_path):
    def played(limits):
        text = f'games = ["ambush"]\nrounds = 1\n[limits]\n{limits}'
        write_files(tmp_path, {"tournament.toml": text})
        line = "run tournament.toml --bot hungry.py --bot broken.py --bot random"
        return arena(line, cwd=tmp_path).stderr

    hungry = code("self.food = b'x' * 300_000_000; time.sleep(0.01)", "import time")
    write_files(tmp_path, {"hungry.py": hungry, "broken.py": code("1 / 0")})
    played("memory_mb = 200")
    lost = reasons_of("hungry", tmp_path / "results").count("memory")
    assert lost >= 2
    assert "Played 0 matches" in played("memory_mb = 200\ndisk_mb = 999")
    assert f"Played {lost} matches" in played("memory_mb = 2000")
    assert "memory" not in reasons_of("hungry", tmp_path / "results")
