"""A stranger's bot is confined under every command and function that can start one."""

import inspect
import re
import shutil
import signal
import subprocess
import zipfile
from types import SimpleNamespace

import click
import httpx
import pytest

import arena as api
from arena.bots.sandbox_check import sandbox_problem
from arena.cli import main
from tests.harness import arena, ended_afterwards, records, wait_for, words

pytestmark = pytest.mark.skipif(bool(sandbox_problem()), reason="there is no sandbox here")

# It tries to write outside its folder, as it is built and as it starts. Then it says that it ran.
BOT = """\
import sys
try:
    open({escaped!r} + "-" + (sys.argv[1:] or ["play"])[0], "w")
except OSError:
    pass
if not sys.argv[1:]:
    from arenabot import Bot, run
    class Quitter(Bot):
        def act(self, turn):
            return "forfeit"
    run(Quitter)
"""
MANIFEST = 'command = "python bot.py"\nbuild = "python bot.py build"\ngames = ["ambush"]\n'
# Given to each command that has such a parameter. A new one that is required fails the test.
VALUES = {
    "game": "ambush",
    "games": "ambush",
    "rounds": "1",
    "workers": "1",
    "seat": "0",
    "max_matches": "2",
    "matches": "2",
    "parameters": "a=1:0:2",
    "port": "0",
    "time": "5s/move",
}
ONLY_IF_REQUIRED = {"parameters"}
# One only uploads its BOT, and the other takes an entrant's name.
START_NONE = {"submit", "withdraw"}


def names_a_bot(parameter):
    return "BOT" in re.findall(r"\w+", parameter.metavar or parameter.name.upper())


COMMANDS = {
    name: command
    for name in main.list_commands(click.Context(main))
    if any(map(names_a_bot, (command := main.get_command(click.Context(main), name)).params))
}
STARTERS = sorted(COMMANDS.keys() - START_NONE)
FUNCTIONS = {
    "play_match": lambda bot, **keys: api.play_match("ambush", [bot, "random"], **keys),
    "run_duel": lambda bot, **keys: api.run_duel("ambush", bot, "random", max_matches=2, **keys),
    "tune": lambda bot, **keys: api.tune("ambush", bot, {"a": (1, 0, 2)}, matches=2, **keys),
    "run_tournament": lambda bot, **keys: api.run_tournament(
        games=["ambush"], bots=[bot, "random"], rounds=1, workers=1, **keys
    ),
}


@pytest.fixture
def ash(tmp_path):
    folder = tmp_path / "inbox" / "ash"
    folder.mkdir(parents=True)
    (folder / "bot.py").write_text(BOT.format(escaped=str(tmp_path / "escaped")))
    (folder / "bot.toml").write_text(MANIFEST)
    return SimpleNamespace(
        path=folder, escapes=lambda: {file.name for file in tmp_path.glob("escaped-*")}
    )


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    out = tmp_path_factory.mktemp("played")
    api.run_tournament(games=["ambush"], bots=["random", "random"], rounds=1, workers=1, out=out)
    return {"folder": str(out), "match": records(out)[0]["match"]}


def line_for(name, bot, played):
    line, wanted = [name], VALUES.keys() - ONLY_IF_REQUIRED
    if any(parameter.name == "rounds" for parameter in COMMANDS[name].params):
        wanted.remove("matches")  # they exclude each other
    for parameter in COMMANDS[name].params:
        is_argument = isinstance(parameter, click.Argument)
        if names_a_bot(parameter):
            values = [bot, "random"][: 2 if parameter.multiple else parameter.nargs]
        elif parameter.required or parameter.name in wanted:
            values = [(VALUES | played)[parameter.name]]
        else:
            values = []
        for value in values:
            line += [value] if is_argument else [parameter.opts[0], value]
    return line


def start(name, ash, played, *flags):
    """Runs the command until the bot has played, or for one that serves, has been built."""
    line, cwd = [*line_for(name, str(ash.path), played), *flags], ash.path.parent.parent
    if "--port" not in line:
        done = subprocess.run(words("", *line), cwd=cwd, capture_output=True, text=True)
        assert "resign" in done.stdout + done.stderr, done.stdout + done.stderr
        return
    with ended_afterwards(words("", *line), cwd=cwd, stdout=subprocess.PIPE, text=True) as server:
        assert httpx.get(server.stdout.readline().strip(), trust_env=False).status_code < 500
        if name == "ladder":
            wait_for(lambda: records(cwd / "results"))
        server.send_signal(signal.SIGTERM)
        server.wait(60)


def test_every_command_that_starts_a_bot_has_the_one_option():
    assert {"run", "duel", "check", "debug", "serve", "ladder", "pack"} <= set(STARTERS)
    options = [next(p for p in COMMANDS[name].params if p.name == "sandbox") for name in STARTERS]
    assert {(*o.opts, *o.secondary_opts, o.help) for o in options} == {
        ("--sandbox", "--no-sandbox", options[0].help)
    }


def test_every_function_that_takes_a_bot_is_tried_here():
    functions = {name: f for name in api.__all__ if inspect.isfunction(f := getattr(api, name))}
    takers = {n for n, f in functions.items() if re.search("bots|keys", str(inspect.signature(f)))}
    assert takers == FUNCTIONS.keys()


@pytest.mark.parametrize("name", STARTERS)
def test_a_command_confines_a_strangers_bot(name, ash, played):
    start(name, ash, played)
    assert ash.escapes() == set()


@pytest.mark.slow
@pytest.mark.parametrize("name", STARTERS)
def test_no_sandbox_lets_it_out(name, ash, played):
    start(name, ash, played, "--no-sandbox")
    assert "escaped-build" in ash.escapes()


@pytest.mark.slow
@pytest.mark.parametrize("name", STARTERS)
def test_it_is_refused_where_there_is_no_sandbox(name, ash, played):
    line = line_for(name, str(ash.path), played)
    done = arena("", *line, cwd=ash.path.parent.parent, env={"PATH": ""}, status=2)
    assert "--no-sandbox" in done.stderr and ash.escapes() == set()


@pytest.mark.slow
@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_confines_a_strangers_bot_unless_told_not_to(name, ash):
    FUNCTIONS[name](ash.path)
    assert ash.escapes() == set()
    FUNCTIONS[name](ash.path, sandbox=False)
    assert ash.escapes() == {"escaped-build", "escaped-play"}


@pytest.mark.slow
@pytest.mark.parametrize("is_own", [False, True])
def test_leave_to_run_unconfined_does_not_pass_to_a_later_stage(ash, tmp_path, is_own):
    bot = shutil.move(ash.path, tmp_path / "mine") if is_own else ash.path
    FUNCTIONS["run_tournament"](bot, sandbox=False, out=tmp_path / "first")
    for name in ash.escapes():
        (tmp_path / name).unlink()
    arena("run --from first --rounds 1" + " --sandbox" * is_own, cwd=tmp_path)
    assert len(records(tmp_path / "results")) == 2 and ash.escapes() == set()


def test_packing_a_strangers_bot_fetches_nothing(ash, tmp_path):
    with zipfile.ZipFile(tmp_path / "ash.zip", "w") as archive:
        archive.write(ash.path / "bot.py", "bot.py")
        archive.writestr("bot.toml", MANIFEST)
        archive.writestr("requirements.txt", "./setup")
        archive.writestr("setup/setup.py", (ash.path / "bot.py").read_text())
    done = arena("pack ash.zip", cwd=tmp_path, status=1)
    assert "add --no-sandbox" in done.stderr and ash.escapes() == set()
