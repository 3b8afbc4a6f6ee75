"""`arena new`. Building and playing the kits is left to tests/clients."""

import os
import shlex
import tomllib

import pytest
from click.testing import CliRunner

from arena.bots.prepare import version_of
from arena.bots.starters.starter import FILES_TO_EDIT
from arena.cli import main
from arena.model.settings import Entrant
from tests.harness import ROOT


def new(*arguments):
    return CliRunner().invoke(main, ["new", *map(str, arguments)])


@pytest.mark.parametrize("language", FILES_TO_EDIT)
def test_a_kit_has_its_manifest_its_readme_and_the_schemas(tmp_path, language):
    folder = tmp_path / "deep" / "my bot"
    done = new(language, folder)
    assert done.exit_code == 0
    assert f"arena check {shlex.quote(str(folder))}" in done.stdout
    assert FILES_TO_EDIT[language] in (folder / "README.md").read_text()
    for schema in ROOT.glob("proto/**/*.proto"):
        assert (folder / schema.relative_to(ROOT)).read_bytes() == schema.read_bytes()
    before = version_of(Entrant(name="bot", stranger=False, source=folder))
    with (folder / FILES_TO_EDIT[language]).open("a") as file:
        file.write("\n")
    assert version_of(Entrant(name="bot", stranger=False, source=folder)) != before


# JavaScript's fetches a compiler, so it is left to tests/clients.
@pytest.mark.parametrize("language", [name for name in FILES_TO_EDIT if name != "javascript"])
def test_a_starter_that_searches_is_the_same_kit_with_another_bot(tmp_path, language):
    plain, search = tmp_path / "plain", tmp_path / "ahead"
    assert new(language, plain).exit_code == new(language, search, "--search").exit_code == 0
    assert sorted(os.listdir(plain)) == sorted(os.listdir(search))
    assert "search" not in os.listdir(plain)
    assert "native" not in (plain / FILES_TO_EDIT[language]).read_text()
    assert "native" in (search / FILES_TO_EDIT[language]).read_text()
    # Python and the bridge have the rules in their own process.
    service = {} if language in ("python", "cpp") else {"rules": True}
    manifests = [tomllib.loads((folder / "bot.toml").read_text()) for folder in (plain, search)]
    assert manifests[0] | service | {"build": ""} == manifests[1] | {"build": ""}


def test_other_files_may_be_in_the_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    assert "arena check .\n" in new("JS", ".").stdout
    assert {"notes.txt", "bot.js"} <= set(os.listdir())


def test_a_folder_named_like_a_built_in_is_given_as_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "--bot ./random " in new("python", "random").stdout


@pytest.mark.parametrize("taken", ["bot.py", "README.md", "proto"])
def test_nothing_is_written_if_anything_is_in_the_way(tmp_path, taken):
    (tmp_path / taken).write_text("mine")
    done = new("python", tmp_path)
    assert (done.exit_code, str(tmp_path / taken) in done.stderr) == (2, True)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(taken, "mine")]


def test_a_dangling_link_is_not_written_through(tmp_path):
    (tmp_path / "bot.py").symlink_to(tmp_path / "elsewhere")
    assert new("python", tmp_path).exit_code == 2
    assert os.listdir(tmp_path) == ["bot.py"]


def test_an_unknown_language_is_pointed_to_the_line_protocol(tmp_path):
    done = new("haskell", tmp_path / "bot")
    assert (done.exit_code, "line-protocol" in done.stderr, "rust" in done.stderr) == (
        2,
        True,
        True,
    )
    assert os.listdir(tmp_path) == []
