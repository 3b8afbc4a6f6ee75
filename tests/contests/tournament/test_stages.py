"""`arena freeze`, and `arena run --from`."""

import shutil

import pytest

import arena as api
from arena.api.contests import _settings
from arena.contests import rulings
from arena.results.store import ORGANISER, Store
from tests.course.test_submissions import GOOD, submit
from tests.harness import arena, leaderboard, records

SETTINGS = """
games = ["ambush"]
rounds = 1
time = "7s+0.5s"
workers = 1
sandbox = false
submissions = "inbox"

[limits]
disk_mb = 77

[[bots]]
name = "house"
builtin = "greedy"
"""
RESIGNS = GOOD.replace("turn.random.choice(turn.legal_actions)", '"forfeit"')


@pytest.fixture(scope="module")
def qualifier(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cup")
    (folder / "tournament.toml").write_text(SETTINGS)
    for name, code in {"ada": RESIGNS, "ben": GOOD, "cy": GOOD + "# mine"}.items():
        submit(folder, name, code)
    (folder / "inbox" / "dee.pdf").write_text("%PDF")
    api.run_tournament(folder / "tournament.toml", out=folder / "results")
    return folder


@pytest.fixture
def cup(qualifier, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(qualifier, tmp_path, dirs_exist_ok=True))
    return tmp_path


def versions(out):
    with Store.open(out, ORGANISER) as store:
        return {entrant.name: entrant.version for entrant in store.entrants()}


@pytest.mark.slow
def test_after_freezing_no_inbox_changes_a_result(cup):
    out = cup / "results"
    before = records(out), leaderboard(out), versions(out)
    assert "frozen, with 4 entrants" in arena("freeze results").stdout
    submit(cup, "ada", GOOD + "# better")
    submit(cup, "late")
    shutil.rmtree(cup / "inbox" / "ben")
    said = arena("run").stderr
    assert "ignores ada, from ada" in said and "ignores late, from late" in said
    assert "dee" in said
    assert (records(out), leaderboard(out), versions(out)) == before

    (cup / "inbox").rename(cup / "elsewhere")
    match = next(record for record in before[0] if record["bots"] == ["ada", "ben"])
    rulings.void(out, [match["match"]], "unplugged")
    assert api.run_tournament(out=out).summary.played == 1
    assert (leaderboard(out), versions(out)) == before[1:]

    (cup / "elsewhere").rename(cup / "inbox")
    rulings.freeze(out, undo=True)
    assert "ada has changed: 6 matches set aside" in arena("run --dry-run", status=1).stderr


def test_a_final_has_the_versions_that_qualified_and_their_terms(cup):
    rulings.withdraw(cup / "results", "cy", "copied")
    ranked = [row["bot"] for row in leaderboard(cup / "results") if row["bot"] != "house"][:2]
    assert ranked[-1] == "ada"
    shutil.rmtree(cup / "inbox")
    (cup / "tournament.toml").unlink()
    arena("run --from results --top 2 --pairing knockout --workers 1 --out final")
    qualified = versions(cup / "results")
    assert list(versions(cup / "final").items()) == [(bot, qualified[bot]) for bot in ranked[:2]]
    with Store.open(cup / "final", ORGANISER) as store:
        terms = store.tournament
    assert (terms.games, terms.time, terms.limits["disk_mb"]) == (["ambush"], "7s+0.5s", 77)


def test_the_file_and_the_flags_come_before_the_qualifier_s_terms(cup):
    (cup / "final.toml").write_text('games = ["infiltrate"]\nanchor = "ada"\n[limits]\ndisk_mb = 5')
    settings = _settings(cup / "final.toml", None, {"from_": "results", "top": 9, "time": "none"})[
        0
    ]
    assert (settings.games, settings.time, settings.limits.disk_mb) == (("infiltrate",), None, 5)
    assert settings.anchor == "ada"
    assert _settings(cup / "final.toml", None, {"from_": "results", "top": 2})[0].anchor is None
    assert any("only 3 are ranked" in warning for warning in settings.warnings)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"top": 2}, "needs --from"),
        ({"from_": "results", "top": 1}, "from 2"),
        ({"from_": "inbox"}, "holds no tournament"),
        ({"from_": "results", "bots": ["random"]}, "--bot"),
        ({"from_": "results", "out": "./results"}, "name another with --out"),
    ],
)
def test_a_mistaken_stage_is_refused(cup, keys, cause):
    with pytest.raises(api.ArenaError, match=cause):
        api.run_tournament(**keys)


def test_a_version_that_was_not_kept_is_named(cup):
    shutil.rmtree(cup / "results" / "entrants" / "ben")
    with pytest.raises(api.ArenaError, match="no copy of the version of ben"):
        api.run_tournament(from_="results")
