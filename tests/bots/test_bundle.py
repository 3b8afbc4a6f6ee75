import pickle
import shutil

from arena.bots.bundle import pack, unpack
from arena.bots.prepare import prepare
from arena.model.settings import Entrant
from tests.bots.host import LIMITS, write_files


def arrived(host, entrant):
    bundle = pack(entrant)
    assert pack(entrant).key == bundle.key
    shutil.rmtree(host.folder / "inbox")
    shutil.rmtree(host.out, ignore_errors=True)
    copy = unpack(pickle.loads(pickle.dumps(bundle)), host.folder / "far away", LIMITS)
    assert (copy.version, copy.sandboxed) == (entrant.version, entrant.sandboxed)
    return copy


def test_a_folder_travels_and_is_built_on_arrival(host, sandboxed):
    files, build = {"node_modules/a/b": "vendored"}, ["cp", "node_modules/a/b", "made"]
    entrant = host.bot("print(open('made').read())", sandboxed, files, build=build)
    assert host.output(arrived(host, entrant)) == "vendored"


def test_a_script_travels_with_its_imports(host):
    files = {"bots/bot.py": "import plans", "bots/plans.py": "print('planned')", "private": ""}
    script = write_files(host.folder / "inbox", files) / "bots/bot.py"
    entrant = Entrant(name="a", stranger=False, command=("python", str(script)), source=script)
    copy = arrived(host, prepare(entrant, host.out, LIMITS))
    assert sorted(path.name for path in copy.directory.iterdir()) == ["bot.py", "plans.py"]
    assert host.output(copy) == "planned"


def test_a_bot_with_no_files_travels(host):
    (host.folder / "inbox").mkdir()
    entrant = prepare(
        Entrant(name="a", stranger=False, command=("python", "-c", "print(1)")), host.out, LIMITS
    )
    assert host.output(arrived(host, entrant)) == "1"


def test_a_bot_edited_since_it_was_prepared_travels_as_it_was(host):
    entrant = host.bot("print('first')")
    write_files(entrant.source, {"bot.py": "print('edited')"})
    assert host.output(arrived(host, entrant)) == "first"
