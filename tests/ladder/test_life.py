"""A real ladder, from the first invitation to the final."""

import shutil
from datetime import UTC, datetime

import pytest

from arena.bots.saved import saved_files
from arena.results.store import ORGANISER, Store
from support.ladder.stage import (
    invite,
    python_bot,
    running,
    shell_bot,
    write_rules,
)
from tests.harness import arena, leaderboard, wait_for
from tests.ladder import needs_sandbox

pytestmark = [needs_sandbox, pytest.mark.slow]


def keys_of(folder, *names):
    return [row["key"] for row in invite(folder, *names).values()]


def versions_played(ladder, name):
    return [match.versions[match.bots.index(name)] for match in ladder.matches(bot=name)]


def uploads(ladder, key):
    return ladder.get("api/submissions", key).json()[::-1]


def test_submit_replace_go_back_rule_and_hold_a_final(tmp_path):
    write_rules(tmp_path, ladder="keep_versions = 2")
    (ada,) = keys_of(tmp_path, "ada")  # before the ladder has ever run
    with running(tmp_path) as ladder:
        (ben,) = keys_of(tmp_path, "ben")

        def submit(code, status):
            (tmp_path / "mine.py").write_bytes(code)
            env = {"ARENA_KEY": ada}
            return arena("submit mine.py --to", ladder.url, cwd=tmp_path, env=env, status=status)

        assert "passed all" in submit(python_bot("first"), 0).stdout
        ladder.wait_for_matches("ada")
        refused = submit(python_bot(action="1 / 0"), 1).stdout
        assert "ZeroDivisionError" in refused and str(tmp_path) not in refused
        ladder.enter(ada, shell_bot("second"))
        first, _, second = uploads(ladder, ada)
        wait_for(lambda: second["version"] in versions_played(ladder, "ada"))
        assert set(versions_played(ladder, "ada")) == {first["version"], second["version"]}

        again = ladder.ask("POST", f"api/submissions/{first['id']}/again", ada)
        assert ladder.verdict(ada, again)["state"] == "accepted"
        ladder.enter(ben, shell_bot("by-ben"))
        wait_for(lambda: ladder.matches(bot="ada", opponent="ben"))
        assert versions_played(ladder, "ada")[-1] == first["version"]

        ladder.enter(ada, shell_bot("by-ada"))
        wait_for(lambda: not saved_files(ladder.out, "ada", second["version"]))
        assert ladder.ask("POST", f"api/submissions/{second['id']}/again", ada).status_code == 400
        assert not list((ladder.out / "uploads").iterdir())

        ladder.wait_for_matches("ada")
        match = ladder.matches(bot="ben")[0].id
        arena("void results --reason test", match, cwd=tmp_path)
        assert match not in [one["match"] for one in ladder.get("api/matches", ben).json()]
        arena("withdraw results ben --reason private", cwd=tmp_path)
        wait_for(lambda: ladder.row("ben") is None)
        refusal = ladder.send(ben, shell_bot())
        assert (refusal.status_code, refusal.json()) == (403, {"error": "ben was withdrawn."})
        arena("restore results ben", match, cwd=tmp_path)
        ladder.wait_for_matches("ben")
        wait_for(lambda: all(row["matches"] >= 30 for row in ladder.get("api/standings").json()))

    rows = leaderboard(ladder.out)
    assert sorted(row["bot"] for row in rows) == ["ada", "ben", "greedy"]
    assert arena("leaderboard results --format csv", cwd=tmp_path).stdout.split() == (
        (ladder.out / "leaderboard.csv").read_text(encoding="utf-8-sig").split()
    )
    arena("report results --out site", cwd=tmp_path)
    arena("feedback results --out feedback", cwd=tmp_path)
    bens = b"".join(f.read_bytes() for f in (tmp_path / "feedback/ben").rglob("*") if f.is_file())
    assert b"by-ben" in bens and b"passed all" in bens
    assert b"by-ada" not in bens
    arena("run --from results --top 3 --game ambush --rounds 1 --out final", cwd=tmp_path)
    with (
        Store.open(tmp_path / "final", ORGANISER) as final,
        Store.open(ladder.out, ORGANISER) as store,
    ):
        assert {e[:2] for e in final.entrants()} == {e[:2] for e in store.entrants()}
    assert (
        "ladder"
        in arena("run --game ambush --bot random --bot greedy", cwd=tmp_path, status=2).stderr
    )
    for path in tmp_path.rglob("*"):
        assert not path.is_file() or ada.encode() not in path.read_bytes(), path


def test_a_slow_build_holds_up_nothing_and_a_restart_takes_it_up_again(tmp_path):
    write_rules(tmp_path, bots='[limits]\nbuild = "300s"\n[[bots]]\nbuiltin = "random"')
    slow, quick = keys_of(tmp_path, "slow", "quick")
    with running(tmp_path) as ladder:
        sent = [ladder.send(slow, shell_bot(str(n), build="echo begun; sleep 600")) for n in (1, 2)]
        ladder.enter(quick, shell_bot())
        ladder.wait_for_matches("quick", 4)
        assert [upload["state"] for upload in uploads(ladder, slow)] == ["checking", "queued"]
        ladder.processes()
        ladder.process.kill()
        ladder.wait()
        wait_for(lambda: not ladder.processes(), 15)

    write_rules(tmp_path, bots='[limits]\nbuild = "0.5s"\n[[bots]]\nbuiltin = "greedy"')
    with running(tmp_path) as ladder:
        for one in sent:
            verdict = ladder.verdict(slow, one)
            assert verdict["state"] == "refused"
            assert "took longer than" in verdict["report"] and "begun" in verdict["report"]
        ladder.wait_for_matches("greedy", 2)
        assert {row["bot"] for row in ladder.get("api/standings").json()} == {"quick", "greedy"}
        assert not list((ladder.out / "builds").glob("slow-*/"))


def test_a_backup_of_a_running_ladder_goes_on_elsewhere(tmp_path):
    write_rules(tmp_path)
    ada, ben = keys_of(tmp_path, "ada", "ben")
    with running(tmp_path) as ladder:
        ladder.enter(ada, shell_bot(build="true"))
        waiting = ladder.send(ben, shell_bot(build="sleep 2"))
        arena("backup results --out elsewhere/results", cwd=tmp_path)
    shutil.rmtree(ladder.out)
    write_rules(tmp_path / "elsewhere")
    with running(tmp_path / "elsewhere") as ladder:
        assert ladder.verdict(ben, waiting)["state"] == "accepted"
        wait_for(lambda: ladder.matches(bot="ada", opponent="ben"))


def test_the_last_upload_before_closing_is_played_and_none_after_it_is_taken(tmp_path):
    (ada,) = keys_of(tmp_path, "ada")
    write_rules(tmp_path)
    with running(tmp_path) as ladder:
        sent = ladder.send(ada, shell_bot(build="sleep 1"))
    write_rules(tmp_path, ladder=f"closes = {datetime.now(UTC).isoformat()}")
    with running(tmp_path) as ladder:
        late = ladder.send(ada, shell_bot("late"))
        assert late.status_code == 403 and "closed" in late.json()["error"]
        assert ladder.verdict(ada, sent)["state"] == "accepted"
        again = ladder.ask("POST", f"api/submissions/{sent.json()['id']}/again", ada)
        assert again.status_code == 403
        ladder.wait_for_matches("ada", 30)


def test_a_bot_that_starts_to_fail_is_benched_and_its_owner_sees_why(tmp_path):
    write_rules(tmp_path)
    (ada,) = keys_of(tmp_path, "ada")
    # The check's matches have other ids than the ladder's.
    fails = shell_bot(before='case $id in check*) ;; *) echo "out of cheese" >&2; exit 3;; esac;')
    with running(tmp_path) as ladder:
        upload = ladder.enter(ada, fails)
        wait_for(lambda: "is benched" in ladder.get("me.html", ada).text)
        assert "status 3" in ladder.get("me.html", ada).text
        assert "out of cheese" in ladder.get(f"api/matches/{ladder.matches()[0].id}/log", ada).text
        assert "benched" in ladder.get("index.html").text and ladder.row("ada")["rank"] == 2
        played = len(ladder.matches())
        ladder.verdict(ada, ladder.ask("POST", f"api/submissions/{upload}/again", ada))
        wait_for(lambda: len(ladder.matches()) >= played + 5)


def test_bad_settings_are_refused_before_anything_starts(tmp_path):
    arena("run --game ambush --bot random --bot greedy --rounds 1", cwd=tmp_path)
    write_rules(tmp_path)
    for line in ("ladder --port 0", "invite results ada"):
        assert "not a ladder" in arena(line, cwd=tmp_path, status=2).stderr
    no_bwrap = {"PATH": str(tmp_path)}
    refused = arena("ladder --port 0 --out other", cwd=tmp_path, env=no_bwrap, status=2).stderr
    assert "--no-sandbox" in refused
