import os
import re
from pathlib import Path

import pytest

from arena.api.contests import load_tournament
from arena.config import entrant_from_spec
from arena.model.errors import InputError
from arena.model.settings import Defaults, Entrant
from tests.config.files import GAMES, MANIFEST, bot_folder, bot_zip, load, load_course, names, write


def test_each_kind_of_bot():
    script = write("my bots/é=1.py")
    folder = bot_folder("one", MANIFEST + 'name = "Declared"')
    archive = bot_zip("two.ZIP")
    assert entrant_from_spec("me=remote") == Entrant(name="me", remote=True)
    assert " ".join(entrant_from_spec("greedy").command) == "python -P -m arenabot.builtin greedy"
    assert entrant_from_spec("my bots/é=1.py") == Entrant(
        name="é=1",
        command=("python", "é=1.py"),
        directory=script.parent,
        source=script,
        stranger=False,
    )
    assert entrant_from_spec("one/") == Entrant(name="Declared", source=folder, stranger=False)
    assert entrant_from_spec("one/bot.toml") == Entrant(
        name="Declared", source=folder, stranger=False
    )
    assert entrant_from_spec("two.ZIP") == Entrant(name="two", source=archive)


@pytest.mark.parametrize(
    ("spec", "name", "source"),
    [
        ("python bot.py --depth=3", "bot", "bot.py"),
        ("python bot.py depth=3", "bot", "bot.py"),
        ("deep=python -u bot.py --depth=3", "deep", "bot.py"),
        ("env DEPTH=3 python bot.py", "bot", "bot.py"),
        ("bot.py --depth 3", "bot", "bot.py"),
        ("python -m bot", "bot", "bot.py"),
        ("./engine bot.py", "bot", "bot.py"),
        ("./engine --log=moves.log", "engine", "engine"),
        ("./engine moves.log", "engine", "engine"),
        ("engine", "engine", "engine"),
        ("sh engine", "engine", "engine"),
        ("python -c 'print(1)' moves.log", "python", None),
    ],
)
def test_a_command_s_source_is_the_code_that_it_names(spec, name, source):
    write("bot.py")
    write("moves.log")
    write("engine", mode=0o755)
    entrant = entrant_from_spec(spec)
    assert (entrant.name, entrant.source) == (name, source and Path.cwd() / source)
    assert entrant.directory == Path.cwd()


@pytest.mark.parametrize("name", ['a, "b"', "Zoë", "../up", "=SUM(1)", "test bot", "[red]", "-x"])
def test_an_awkward_name_stays_as_it_is(name):
    assert entrant_from_spec(f"{name}=random").name == name


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("gredy", "did you mean 'greedy'?"),
        ("missing.py", "no such file or folder"),
        ("a=", "is empty"),
        ("''", "no such built-in"),
        ("no-such-program --fast", "the executable 'no-such-program' was not found on the PATH"),
        ("./missing --fast", "the executable './missing' was not found in"),
        ("python missing.py", "the script 'missing.py' was not found"),
        ("python 'bot.py", "no closing quotation"),
        ("plain/notes.txt", "is not executable"),
        ("plain", "has no bot.toml"),
        ("a\x1b[2J=random", "control character"),
        ("x" * 5000 + "=random", "longer than 100"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_bot_is_refused_with_the_cause(spec, message):
    write("plain/notes.txt")
    with pytest.raises(InputError, match=re.escape(message)):
        entrant_from_spec(spec)


def test_unnamed_duplicates_are_numbered_around_given_names():
    settings = load(bots=["random", "random", "Random-2=greedy", "random"])
    assert names(settings) == ["random", "random-3", "Random-2", "random-4"]


@pytest.mark.parametrize(
    ("one", "other", "message"),
    [("a", "a", "two bots are named"), ("Al", "al", "only in case"), ("é", "e\u0301", "typed")],
)
def test_given_names_must_differ(one, other, message):
    with pytest.raises(InputError, match=message):
        load(bots=[f"{one}=random", f"{other}=random"])


def test_a_listed_command_with_a_folder_of_its_own():
    folder = write("cup/bots/alice/main.c").parent
    text = """[[bots]]
        dir = "bots/alice"
        build = "cc main.c -o bot"
        command = "./bot --name 'A B'"
        protocol = "stdio"
        games = ["ambush"]
    """
    assert load(text, "cup/cup.toml").entrants[0] == Entrant(
        stranger=False,
        name="alice",
        command=("./bot", "--name", "A B"),
        directory=folder,
        source=folder,
        build=("cc", "main.c", "-o", "bot"),
        games=frozenset({"ambush"}),
        protocol="stdio",
    )


@pytest.mark.parametrize("line", ["", 'dir = "."'])
def test_the_tournament_s_own_folder_is_never_a_bot_s_source(line):
    script = write("cup/bot.py")
    entrant = load(f"[[bots]]\n{MANIFEST}{line}", "cup/cup.toml").entrants[0]
    assert (entrant.directory, entrant.source) == (script.parent, script)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('name = "a"', "command: is missing"),
        ('comand = "x"', "comand: unknown key; did you mean 'command'?"),
        ('builtin = "gredy"', "builtin: unknown value 'gredy'; did you mean 'greedy'?"),
        ('builtin = "random"\nremote = true', "remote: can't be used together with builtin"),
        ('builtin = "random"\nrounds = 3', "rounds: unknown key here; move it above"),
        ('builtin = "random"\nname = " "', "name: the name is empty"),
        ('builtin = "random"\nsandbox = true', "sandbox: can't be set for a built-in"),
        ('command = "no-such-program"', "command: the executable 'no-such-program' was not found"),
        ('command = "sh"\ndir = "nowhere"', "dir: /"),
        ('command = "sh"\nbuild = "make"', "build: needs a folder"),
        ('command = "sh"\ngames = ["ambsh"]', "games: unknown game"),
        ('dir = "nowhere"', "dir: /"),
        ('dir = "a\\u0000b"', "dir: /"),
        ('dir = "~\\u0000"', "dir: /"),
        ('dir = "a"\nprotocol = "stdio"', "protocol: goes with command"),
    ],
)
def test_a_bad_entry_names_its_place_in_the_file(entry, message):
    with pytest.raises(InputError, match=re.escape(f"cup.toml: bots[1].{message}")):
        load(f"[[bots]]\n{entry}")


@pytest.mark.parametrize(
    ("line", "no_sandbox", "sandboxed"),
    [
        ("", False, {"in", "submitted", "zipped"}),
        ("sandbox = true", False, {"in", "submitted", "plain", "zipped"}),
        ("sandbox = false", False, {"in"}),
        ("sandbox = true", True, set()),
    ],
)
def test_who_is_sandboxed(line, no_sandbox, sandboxed):
    for name in ("plain", "in", "out"):
        bot_folder(name)
    bot_zip("zipped.zip")
    bot_folder("inbox/submitted", MANIFEST + "sandbox = false")
    text = f"""{line}
        submissions = "inbox"
        [[bots]]\ndir = "plain"
        [[bots]]\ndir = "zipped.zip"
        [[bots]]\ndir = "in"\nsandbox = true
        [[bots]]\ndir = "out"\nsandbox = false
    """
    settings = load(text, no_sandbox=no_sandbox)
    assert {entrant.name for entrant in settings.entrants if entrant.sandboxed} == sandboxed
    warned = any("sandbox is off" in warning for warning in settings.warnings)
    assert warned == ("submitted" not in sandboxed)


def test_a_bad_submission_is_left_out_alone_with_a_warning():
    alice = bot_folder("inbox/alice", MANIFEST + 'name = "somebody else"')
    for name in ("alice.zip", "BOB.zip", "greedy.zip", "new\nline.zip", "carol.zip"):
        bot_zip(f"inbox/{name}")
    bot_folder("inbox/bob")
    for name in ("carol/readme", "dave.rar", ".DS_Store"):
        write(f"inbox/{name}")
    os.mkfifo("inbox/pipe.zip")
    os.symlink("loop", "inbox/loop")

    settings, hand_ins = load_course('submissions = "inbox"')
    assert names(settings) == ["random", "greedy", "alice", "bob", "carol"]
    assert settings.entrants[2] == Entrant(
        name="alice", source=alice, defaults=Defaults(), submission=True, sandbox=True
    )
    causes = {f"inbox/{one.file}": one.cause for one in hand_ins.entries.left_out}
    expected = {
        "inbox/alice.zip": "taken by inbox/alice",
        "inbox/BOB.zip": "taken by inbox/bob",
        "inbox/greedy.zip": "taken by the bot 'greedy'",
        r"inbox/new\nline.zip": "control character",
        "inbox/carol": "taken by inbox/carol.zip",
        "inbox/dave.rar": "not a bot",
        "inbox/pipe.zip": "not a bot",
        "inbox/loop": "not a bot",
    }
    assert causes.keys() == expected.keys()
    assert all(cause in causes[path] for path, cause in expected.items())


def test_too_few_bots_says_what_was_left_out():
    write("inbox/dave.rar")
    with pytest.raises(InputError, match=r"too few bots.*\ndave: left out \(dave.rar\)"):
        load_tournament(write("cup.toml", GAMES + 'submissions = "inbox"'))


def test_a_short_seed_is_warned_of_only_beside_strangers():
    bot_folder("inbox/alice")
    (warning,) = load('submissions = "inbox"', seed=7).warnings
    assert "seed 7 is short" in warning
    assert load('submissions = "inbox"', seed=2**120).warnings == ()
    assert load(seed=7).warnings == ()
