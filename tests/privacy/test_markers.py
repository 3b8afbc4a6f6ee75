"""No command or route shows a marker to an audience that may not see it.

The commands and routes are listed from the code. A new one is taken to be public.
"""

import asyncio
import shutil
import zipfile
from itertools import count, product

import click
import httpx
import pytest
from click.testing import CliRunner
from starlette.routing import Route

from arena import run_tournament
from arena.cli import main
from arena.ladder.config import load_ladder
from arena.ladder.requests import Requests
from arena.ladder.season import begin_season
from arena.ladder.store.uploads import UploadTable
from arena.ladder.web.app import ladder_application
from arena.results.store import ORGANISER, Store, StoreWriter
from arena.web.app import application
from arena.web.standings import Results
from tests.privacy import planting
from tests.privacy.planting import ID, MISSING, WITHDRAWN

ORGANISERS = {"void", "withdraw", "restore", "freeze", "rulings", "show", "grades", "backup"}
ORGANISERS |= {"accept", "erase", "analyse"}
"""What these print and write is for the organiser."""
NOT_RUN = {
    "serve": "its routes are asked below",
    "invite": "it is where keys come from",
    "debug": "it plays a bot on the organiser's terminal",
    "new": "its DIR is a bot's",
    "init": "its DIR holds no results yet",
}
ENTRANTS = ("ash", "birch", WITHDRAWN, MISSING)
NUMBERS = count()


@pytest.fixture(scope="module", params=[planting.course, planting.ladder])
def planted(request, tmp_path_factory):
    return request.param(tmp_path_factory.mktemp("planted"))


def commands():
    """Each command that takes a results folder."""
    context = click.Context(main)
    for name in set(main.list_commands(context)) - NOT_RUN.keys():
        command = main.get_command(context, name)
        arguments = [p for p in command.params if isinstance(p, click.Argument)]
        if any("DIR" in argument.make_metavar(context) for argument in arguments):
            yield pytest.param(command, id=name)


def ways_to_run(command, planted):
    """With each match, and then bare, with each flag, and with each choice of an option."""
    context, needed, extras = click.Context(main), [], [[]]
    for param in command.params:
        metavar, flag = (
            param.make_metavar(context),
            param.opts[:1] * isinstance(param, click.Option),
        )
        if flag and param.is_flag:
            extras.append(flag)
        elif isinstance(param.type, click.Choice):
            extras += [[*flag, choice] for choice in param.type.choices]
        elif flag and not param.required:
            extras += [[*flag, "ash"]] * (metavar == "NAME")
        elif "MATCH" in metavar:
            needed.append([[*flag, match] for match in planted.matches] + [[]])
        else:
            word = "out" if param.name == "out" else "results" if "DIR" in metavar else "ash"
            needed.append([[*flag, word]])
    return [[word for part in parts for word in part] for parts in product(*needed, extras)]


def is_for_the_organiser(command, words):
    is_file = "csv" in words or "json" in words
    is_table = command.name == "leaderboard" and not is_file
    return command.name in ORGANISERS or "--private" in words or is_table


def contents(folder):
    """The names and the text of all that is in it."""
    texts = []
    for path in folder.rglob("*"):
        texts.append(str(path.relative_to(folder)))
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                texts += [name + archive.read(name).decode() for name in archive.namelist()]
        elif path.is_file():
            texts.append(path.read_text("latin-1"))
    return "\n".join(texts)


@pytest.fixture
def run(planted, tmp_path, monkeypatch):
    """Runs a command on a copy of the results. Returns its result, and where `out` is."""

    def run(*words):
        here = tmp_path / str(next(NUMBERS))
        shutil.copytree(planted.folder, here / "results", ignore=shutil.ignore_patterns("builds"))
        monkeypatch.chdir(here)
        return CliRunner().invoke(main, words, catch_exceptions=False), here / "out"

    return run


@pytest.mark.parametrize("command", sorted(commands(), key=lambda param: param.id))
def test_no_command_leaks(planted, run, command):
    statuses = []
    for words in ways_to_run(command, planted):
        done, out = run(command.name, *words)
        statuses.append(done.exit_code)
        text = done.output + contents(out)
        if command.name == "feedback":
            for home in out.iterdir():
                assert planted.leaks(contents(home), home.name) == [], home.name
        elif is_for_the_organiser(command, words):
            assert not set(planted.leaks(text)) - planted.owners.keys(), words
        else:
            assert planted.leaks(text) == [], words
    assert 0 in statuses or command.name in ORGANISERS, "teach `ways_to_run` its arguments"


def test_the_csv_in_the_folder_leaks_nothing(planted):
    assert planted.leaks((planted.folder / "leaderboard.csv").read_text()) == []


def test_the_public_is_told_how_many_do_not_play(planted, run):
    _, site = run("report", "results", "--out", "out")
    page = (site / "index.html").read_text()
    assert "1 entrant was withdrawn" in page
    assert planted.keys or "2 hand-ins were left out, 1 hand-in was missing" in page


def test_each_marker_reaches_those_who_may_see_it(planted, run):
    """Or the other tests would prove nothing."""
    _, feedback = run("feedback", "results", "--out", "out")
    ways = [
        ["leaderboard"],
        ["rulings"],
        ["grades"],
        ["export", "--private"],
        ["feedback", "--out=out"],
    ]
    organisers = "".join(run(*words, "results")[0].output for words in ways)
    organisers += "".join(file.read_text() for file in planted.folder.glob("tokens.json"))
    unseen = {
        marker
        for marker, owner in planted.owners.items()
        if marker not in (contents(feedback / owner) if owner else organisers)
    }
    # An id or a file's name need not be repeated to one whose hand-in plays.
    assert all(marker.startswith((ID, "zqfile", "zqperson")) for marker in unseen), unseen
    assert "zqfilebroken" not in unseen and (planted.keys or f"{ID}71" in organisers)
    assert "zqerrorash" in organisers and "zqnoteash" in organisers


def addresses(route, planted):
    """With every match, entrant and upload, whoever's it is."""
    with Store.open(planted.folder, ORGANISER) as store:
        uploads = [u.id for name in planted.keys for u in UploadTable(store).of(name, 9)]
    known = {"match": planted.matches, "bot": ENTRANTS, "game": ["ambush"], "upload": uploads}
    known["language"] = ["python"]
    anything = [value for values in known.values() for value in values]
    names = list(route.param_convertors)
    queries = ["", "?status=1&forfeits=1", *(f"?bot={name}" for name in ENTRANTS[:3] if not names)]
    queries += [f"?match={match}&move=1" for match in planted.matches if not names]
    for values in product(*(known.get(name, anything[:1]) for name in names)):
        path = route.path_format.format(**dict(zip(names, values, strict=True)))
        yield from (path + query for query in queries)


def test_no_route_leaks(planted, tmp_path):
    seen_by = visiting(planted, shutil.copytree(planted.folder, tmp_path / "results"))
    # The public comes last, so that it would get whatever was cached for an entrant.
    if planted.keys:
        own = seen_by("ash")
        assert all(f"zq{kind}ash" in own for kind in ("file", "error", "note", "output"))
        assert "zqfilewithdrawn" in seen_by(WITHDRAWN)
    assert "birch" in seen_by(None)


@pytest.mark.slow
def test_the_next_season_or_stage_leaks_nothing(planted, tmp_path):
    if planted.keys:
        begin_season(planted.folder, tmp_path, lambda event: None)
        with (
            StoreWriter.open(tmp_path, command="ladder") as store,
            Store.open(planted.folder) as old,
        ):
            store.save_tournament(old.tournament)  # as its first start does
    else:
        run_tournament(
            from_=planted.folder, top=2, out=tmp_path, rounds=1, workers=1, sandbox=False
        )
    assert "Leaderboard" in visiting(planted, tmp_path)(None)


def visiting(planted, folder):
    """Gives a function that asks every route as an entrant, checks each answer and joins them."""
    if planted.keys:
        settings = load_ladder(planted.folder.parent / "tournament.toml", sandbox=False)
        app = ladder_application(Requests(folder, settings), [])
    else:
        app = application(Results(folder))
    routes = [route for route in app.routes if isinstance(route, Route)]
    asks = [
        (method, address)
        for route in routes
        for method in route.methods - {"HEAD"}
        for address in addresses(route, planted)
    ]

    async def seen_by(entrant):
        headers = {"Origin": "http://localhost"}
        headers |= {"Authorization": f"Bearer {planted.keys[entrant]}"} if entrant else {}
        transport, texts = httpx.ASGITransport(app), []
        async with httpx.AsyncClient(transport=transport, headers=headers) as client:
            for method, address in asks:
                answer = await client.request(method, f"http://localhost{address}")
                assert answer.status_code < 500, address
                texts.append(f"{answer.headers} {answer.text}")
                assert planted.leaks(texts[-1], entrant) == [], (entrant, address)
        return "".join(texts)

    return lambda entrant: asyncio.run(seen_by(entrant))
