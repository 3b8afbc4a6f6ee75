from dataclasses import replace

import pytest

from arena.bots.prepare import prepare, version_of
from arena.config import entrant_from_spec
from arena.model.settings import Entrant
from tests.bots.host import LIMITS, manifest, write_files

BOT = {"bot.toml": manifest(command="python bot.py", build="true"), "bot.py": "", "book.txt": "a"}


@pytest.fixture(params=["own", "submitted"])
def alice(request, tmp_path):
    source = write_files(tmp_path / "cup/alice", BOT)
    return Entrant(
        name="alice", stranger=False, source=source, submission=request.param == "submitted"
    )


@pytest.mark.parametrize("name", ["bot.py", "book.txt", "lib/new.py", "build/generate.py", ".env"])
def test_any_edit_changes_it(alice, name):
    before = version_of(alice)
    write_files(alice.source, {name: "b"})
    assert version_of(alice) != before


def test_caches_output_and_results_do_not_change_it(alice):
    before = version_of(alice)
    made = ("__pycache__/bot.pyc", ".git/HEAD", "target/bot", "a.o", "debug.log", "old/arena.db")
    write_files(alice.source, dict.fromkeys([*made, "old/x.csv", ".venv/pyvenv.cfg"], ""))
    out = write_files(alice.source / "out", {"tokens": ""})
    assert [prepare(alice, out, LIMITS).version for _ in range(2)] == [before] * 2


def test_moving_the_tournament_does_not_change_it(alice, tmp_path):
    def script(folder):
        command = ("python", str(folder / "bot.py"))
        return Entrant(
            name="bob", stranger=False, command=command, directory=folder, source=folder / "bot.py"
        )

    before = version_of(alice), version_of(script(alice.source))
    moved = (tmp_path / "cup").rename(tmp_path / "final") / "alice"
    assert (version_of(replace(alice, source=moved)), version_of(script(moved))) == before


def test_building_and_running_in_place_do_not_change_it(host):
    code = "open(f'{sys.argv[1]}-{os.getpid()}.txt', 'w'); print(time.time(), file=open('n', 'a'))"
    entrant = host.bot(code, build="python bot.py built")
    host.output(entrant)
    host.output(entrant)
    assert len(list(entrant.source.glob("*.txt"))) == 3
    assert version_of(entrant) == entrant.version
    elsewhere = prepare(
        Entrant(name="a", stranger=False, source=entrant.source), host.folder / "other", LIMITS
    )
    assert elsewhere.version == entrant.version


def test_a_prebuilt_program_is_source(alice):
    files = {"bot.toml": 'command = "target/bot"', "target/CACHEDIR.TAG": "", "target/bot": "1"}
    write_files(alice.source, files)
    before = version_of(alice)
    write_files(alice.source, {"target/bot": "2"})
    assert version_of(alice) != before


def test_a_script_includes_its_command_and_the_modules_that_it_imports(tmp_path):
    write_files(tmp_path, {"bot.py": "import plans", "plans.py": "from book import x"})
    command = ("python", "bot.py")
    entrant = Entrant(
        name="a", stranger=False, command=command, directory=tmp_path, source=tmp_path / "bot.py"
    )
    before = version_of(entrant)
    write_files(tmp_path, {"rival.py": ""})
    assert version_of(entrant) == before
    assert version_of(replace(entrant, command=(*command, "--depth=2"))) != before
    write_files(tmp_path, {"book/__init__.py": "x = 1"})
    assert version_of(entrant) != before


def test_only_asking_for_the_rules_changes_it_from_what_is_stored():
    bot = Entrant(name="alice", stranger=False, command=("./bot",))
    assert version_of(bot) == "cbde4093baa29a4e"
    assert version_of(replace(bot, rules=True)) != version_of(bot)


@pytest.mark.parametrize(
    ("spec", "name", "arguments"),
    [
        ("a=./ab --depth 3", "a", ("--depth", "3")),
        ("ab --depth=3", "ab", ("--depth=3",)),
        ("My Bot=ab/bot.toml 'two words'", "My Bot", ("two words",)),
    ],
)
def test_arguments_follow_a_folders_command_and_count(tmp_path, monkeypatch, spec, name, arguments):
    monkeypatch.chdir(write_files(tmp_path / "ab", BOT).parent)
    entrant = prepare(entrant_from_spec(spec), tmp_path / "out", LIMITS)
    assert (entrant.name, entrant.command) == (name, ("python", "bot.py", *arguments))
    assert version_of(entrant) == entrant.version != version_of(entrant_from_spec("ab"))
