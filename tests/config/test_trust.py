"""Whose a bot is, by where it lies."""

import os

import pytest

from arena.config import entrant_from_spec, load_settings
from tests.config.files import bot_folder, bot_zip, write


@pytest.fixture(autouse=True)
def bots():
    for folder in ("mine", "Inbox/ann", "week3/bob", "cup/builds/cy", "cup/kept", "builds/di"):
        bot_folder(folder)
    for file in ("mine.py", "week3/eve.py", "cup/arena.db", "arena.db", "week3/fay/Main.class"):
        write(file)
    bot_zip("gus.zip")
    write("course.toml", 'submissions = "week3"')
    write("broken.toml", "[")
    os.symlink("week3/bob", "shortcut")


@pytest.mark.parametrize(
    "spec",
    [
        *("gus.zip", "gus.zip --depth 3", "Inbox/ann", "Inbox/ann/bot.toml", "me=week3/bob"),
        *("week3/eve.py", "python -u week3/eve.py", "env -C week3/fay java Main", "shortcut"),
        *("cup/builds/cy", "cup/kept", "builds/di"),
    ],
)
def test_a_strangers_bot_is_confined_unless_the_user_says_otherwise(spec):
    entrants = [entrant_from_spec(spec, sandbox) for sandbox in (None, True, False)]
    assert all(entrant.stranger for entrant in entrants)
    assert [entrant.sandboxed for entrant in entrants] == [True, True, False]


@pytest.mark.parametrize("spec", ["mine", "mine.py", "python mine.py --log cup/log", "sleep 1"])
def test_the_users_own_bot_is_confined_only_if_they_ask(spec):
    entrants = [entrant_from_spec(spec, sandbox) for sandbox in (None, True, False)]
    assert not any(entrant.stranger for entrant in entrants)
    assert [entrant.sandboxed for entrant in entrants] == [False, True, False]


def test_a_built_in_and_a_remote_bot_have_nothing_to_confine():
    ours, remote = (entrant_from_spec(spec, True) for spec in ("greedy", "remote"))
    assert (ours.stranger, remote.stranger) == (False, True)
    assert not ours.sandboxed and not remote.sandboxed


def test_a_bot_is_a_strangers_from_inside_its_own_folder_too(monkeypatch):
    monkeypatch.chdir("week3/bob")
    assert entrant_from_spec(".").sandboxed and entrant_from_spec("sleep 1").sandboxed


def test_the_inbox_of_the_file_that_is_run_counts_wherever_that_file_lies():
    bot_folder("week4/hal")
    file = write("files/cup.toml", 'games = ["ambush"]\nsubmissions = "../week4"')
    settings = load_settings(file, bots=["week4/hal", "mine"])
    assert [entrant.sandboxed for entrant in settings.entrants] == [True, False]
