"""`void`, `withdraw` and `restore`, between runs and during one."""

import json
import shutil
from datetime import datetime

import pytest

from arena.contests import rulings
from arena.model.errors import InputError
from arena.results.store import ORGANISER, Store
from tests.harness import Run, arena, games_played, leaderboard, records, stored, wait_for

FIELD = "--game ambush --bot a=random --bot b=random --seed 1 --workers 1 --time none"
RUN = f"run {FIELD} --bot c=gated.py"

# It plays its first match, and then waits until it is let through.
GATED = """
import os, time
from arenabot import Bot, run

gate = os.environ["GATE"]  # The bot plays from a copy, in which no new file would appear.

class Gated(Bot):
    matches = 0

    def __init__(self):
        Gated.matches += 1
        while Gated.matches > 1 and not os.path.exists(f"{gate}/go"):
            open(f"{gate}/waiting", "w").close()
            time.sleep(0.01)

    def act(self, turn):
        return turn.random.choice(turn.legal_actions)

run(Gated)
"""


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    (folder / "gated.py").write_text(GATED)
    (folder / "go").touch()
    arena(RUN, cwd=folder, env={"GATE": str(folder)})
    return folder


@pytest.fixture(autouse=True)
def gate(tmp_path, monkeypatch):
    monkeypatch.setenv("GATE", str(tmp_path))


@pytest.fixture
def out(finished, tmp_path):
    return shutil.copytree(finished, tmp_path, dirs_exist_ok=True) / "results"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "pairing"),
    [
        ("gated.py", "swiss"),
        ("gated.py", "knockout"),
        ("gated.py", "adaptive"),
        ("remote", "round-robin"),
    ],
)
def test_withdrawing_a_bot_that_hangs_or_never_connects_lets_the_run_end(tmp_path, bot, pairing):
    # It hangs at a decision, since getting ready has a limit of its own.
    (tmp_path / "gated.py").write_text(
        GATED.replace("__init__(self)", "wait(self)").replace(
            "        return", "        self.wait()\n        return"
        )
    )
    out, more = tmp_path / "results", f"--bot d=random --pairing {pairing} --listen 127.0.0.1:0"
    with Run(f"run {FIELD} --bot c={bot} {more}", cwd=tmp_path) as run:
        wait_for(lambda: (tmp_path / "waiting").exists() or "Waiting" in run.stderr)
        rulings.withdraw(out, "c", "it never answers")
        assert run.wait() == 0, run.stderr
        assert "void" not in run.stderr
    assert {row["bot"] for row in leaderboard(out)} == {"a", "b", "d"}
    with Store.open(out, ORGANISER) as store:
        assert store.run()[:2] == ("finished", len(records(out)))
    assert "Played 0 " in arena(f"run {FIELD} --bot c={bot} {more}", cwd=tmp_path).stderr


def heeded(folder, total):
    with Store.open(folder, ORGANISER) as store:
        return store.run()[::2] == ("running", total)


def test_a_record_says_when_it_was_played_and_by_which_versions(out):
    with Store.open(out, ORGANISER) as store:
        versions = {entrant.name: entrant.version for entrant in store.entrants()}
        assert store.run()[:3] == ("finished", 12, 12)
        at = store.run().at
    for record in records(out):
        assert record["versions"] == [versions[bot] for bot in record["bots"]]
        assert 0 <= at - datetime.fromisoformat(record["played_at"]).timestamp() < 600


def test_restore_undoes_void_and_withdraw_exactly(out):
    before, table = records(out), leaderboard(out)
    ids = [record["match"] for record in before if "c" in record["bots"]][:2]
    assert "replays them" in arena("void --reason unplugged", out, *ids).stdout
    assert "6 matches set aside" in rulings.withdraw(out, "c", "suspected copy")[0]
    assert [row["bot"] for row in leaderboard(out) if row["bot"] == "c"] == []
    arena("restore", out, ids[0][:8], "c", ids[1])
    assert (records(out), leaderboard(out)) == (before, table)
    listed = arena("rulings", out).stdout.splitlines()
    assert len(listed) == 6
    assert listed[2].endswith("withdraw c: suspected copy")


def test_a_ruling_on_several_matches_is_made_for_all_or_none(out):
    before = records(out)
    first, second = before[0]["match"], before[1]["match"]
    with pytest.raises(InputError, match="has no match 'zz'"):
        rulings.void(out, [first, "zz"], "why")
    assert records(out) == before
    rulings.void(out, [first, first[:8]], "why")
    for subjects, cause in [
        ([first, second], "is not void"),
        ([first, "a"], "a is not withdrawn"),
        ([first, "nobody"], "Nor is it an entrant"),
    ]:
        with pytest.raises(InputError, match=cause):
            rulings.restore(out, subjects)
    assert records(out) == before[1:]


@pytest.mark.slow
def test_a_replayed_match_and_the_void_one_both_open_and_can_change_places(out):
    match = stored(out)[0]
    rulings.void(out, [match.id], "unplugged")
    arena(RUN, cwd=out.parent)
    assert match.playing in arena("show", out).stdout.split()
    assert "This match (" in arena("show", out, match.playing).stdout
    shown = json.loads(arena("show --format json", out, match.id).stdout)
    assert (shown["playing"], shown["set_aside"]) == (f"{match.id}-13", None)
    assert f"in place of its replay {match.id}-13" in rulings.restore(out, [match.id])[0]
    with Store.open(out, ORGANISER) as store:
        assert store.find(match.id) == match


def test_a_huge_reason_is_refused(out):
    before = records(out)
    with pytest.raises(InputError, match="limit of 2,000"):
        rulings.void(out, [before[0]["match"]], "x" * 2001)
    assert records(out) == before


def test_reasons_reach_nothing_that_is_published(out, tmp_path):
    rulings.void(out, [stored(out)[0].id], "SECRET one")
    rulings.withdraw(out, "c", "SECRET two")
    arena("report", out, "--out", tmp_path / "pages")
    public = [path.read_text() for path in (tmp_path / "pages").rglob("*.*")]
    public += [arena(command, out).stdout for command in ("export", "leaderboard --format json")]
    assert not [text for text in public if "SECRET" in text]
    assert "(void: SECRET one)" in arena("show", out).stdout


@pytest.mark.slow
def test_a_run_heeds_rulings_made_while_it_goes_on(finished, tmp_path):
    (tmp_path / "gated.py").write_text(GATED)
    out, line = tmp_path / "results", f"{RUN} --bot d=random --bot e=random"
    arena(f"run {FIELD} --bot d=random --rounds 1", cwd=tmp_path)
    rulings.withdraw(out, "d", "by mistake")
    with Run(line, cwd=tmp_path) as run:
        wait_for(lambda: (tmp_path / "waiting").exists() and heeded(out, 24))
        void = next(match for match in stored(out) if match.bots == ("a", "b"))
        assert "The run that is going on" in rulings.void(out, [void.id], "unplugged")[0]
        rulings.restore(out, ["d"])
        wait_for(lambda: heeded(out, 40))
        rulings.withdraw(out, "e", "cheated")
        wait_for(lambda: heeded(out, 24))
        (tmp_path / "go").touch()
        assert run.wait() == 0, run.stderr
    played = games_played(out)
    assert len(played) == 24
    assert all(one in played for one in games_played(finished / "results"))
    assert "e" not in {row["bot"] for row in leaderboard(out)}
    with Store.open(out, ORGANISER) as store:
        assert store.run()[:3] == ("finished", 24, 24)
        assert len(store.playings(void.id)) == 2


@pytest.mark.slow
def test_a_duel_replays_what_is_voided_while_it_goes_on_and_keeps_its_folder(tmp_path):
    (tmp_path / "gated.py").write_text(GATED)
    out = tmp_path / "results"
    duel = "duel ambush gated.py random --max-matches 6 --seed 1 --workers 1 --time none"
    with Run(f"{duel} --out results", cwd=tmp_path) as run:
        (first,) = wait_for(lambda: records(out))
        rulings.void(out, [first["match"]], "unplugged")
        wait_for(lambda: heeded(out, None))
        (tmp_path / "go").touch()
        run.wait()
    assert len(records(out)) == 6
    with Store.open(out, ORGANISER) as store:
        assert (store.tournament.kind, store.tournament.duel.most_pairs) == ("duel", 3)
    assert "--out" in arena(RUN, cwd=tmp_path, status=2).stderr
