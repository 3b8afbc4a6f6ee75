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
    entrant.snapshot.confirm(True)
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


def test_a_script_in_a_large_folder_has_only_its_own_files_copied(tmp_path):
    files = {f"photos/{n}": "" for n in range(1100)} | {"w.npy": "1", "other.npy": ""}
    home = write_files(tmp_path / "home", files | {"bot.py": "open('w.npy'); 'photos'"})
    entrant = prepare(entrant_from_spec(str(home / "bot.py")), tmp_path / "out", LIMITS)
    copy = entrant.snapshot.directory
    assert {f.name for f in copy.iterdir() if not f.is_symlink()} == {"bot.py", "w.npy"}
    assert (copy / "photos/7").exists()
    del entrant
    assert not copy.exists()
    assert len(list((home / "photos").iterdir())) == 1100


@pytest.mark.parametrize("had_list", [False, True], ids=["format 1", "format 2"])
def test_a_version_that_was_stored_before_data_counted_still_counts(tmp_path, had_list):
    code = "from lib import plan\nopen('w.txt')"
    write_files(tmp_path, {"bot.py": code, "lib/plan.py": "", "w.txt": "1"})
    entrant, stored = entrant_from_spec(str(tmp_path / "bot.py")), "1b442b774193fc06"
    if had_list:
        listed = '{"w.txt": "8baacf8aca33758f5f873c256614cda957fd4ec067a133c6828083870813c987"}'
        write_files(tmp_path, {f"out/entrants/bot/{stored}.data.json": listed, "w.txt": "2"})
        assert version_of(entrant, tmp_path / "out") != stored
        write_files(tmp_path, {"w.txt": "1"})
    assert prepare(entrant, tmp_path / "out", LIMITS).version == stored
    write_files(tmp_path, {"lib/plan.py": "#"})
    assert version_of(entrant, tmp_path / "out") != stored


def test_a_named_file_that_appears_changes_it(tmp_path):
    entrant = entrant_from_spec(str(write_files(tmp_path, {"a.py": "'book.txt'"}) / "a.py"))
    before = prepare(entrant, tmp_path / "out", LIMITS).version
    assert version_of(entrant, write_files(tmp_path, {"book.txt": "1"}) / "out") != before


def test_a_build_serves_every_results_folder_until_something_that_it_reads_changes(tmp_path):
    script = "echo once >> builds.log; cat ../common/a.txt > made"
    files = {"bot.toml": manifest(command="cat made", build="sh build.sh"), "build.sh": script}
    entrant = Entrant(name="a", source=write_files(tmp_path / "a", files), stranger=False)
    write_files(tmp_path, {"common/a.txt": "1"})
    first, _ = (prepare(entrant, tmp_path / out, LIMITS) for out in ("x", "y"))
    assert (tmp_path / "a/builds.log").read_text() == "once\n"
    write_files(tmp_path, {"common/a.txt": "2"})
    second = prepare(entrant, tmp_path / "x", LIMITS)
    assert second.version != first.version
    assert [(e.snapshot.directory / "made").read_text() for e in (first, second)] == ["1", "2"]
