"""A real ladder, from the first invitation to the final."""

import shutil
from datetime import UTC, datetime

import pytest

from arena.bots.saved import saved_files
from arena.contests.rulings import freeze
from arena.pack import write_zip
from arena.results.store import ORGANISER, Store
from support.ladder.stage import (
    invite,
    python_bot,
    running,
    shell_bot,
    write_rules,
)
from tests.harness import arena, leaderboard, reasons_of, records, wait_for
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
        entrants = {e[:2] for e in store.entrants() if e.name != "greedy"}
        assert {e[:2] for e in final.entrants()} == entrants
    assert (
        "ladder"
        in arena("run --game ambush --bot random --bot greedy", cwd=tmp_path, status=2).stderr
    )
    for path in tmp_path.rglob("*"):
        assert not path.is_file() or ada.encode() not in path.read_bytes(), path


def test_slow_builds_hold_up_nothing_and_a_restart_takes_them_up_again(tmp_path):
    write_rules(tmp_path, bots='[limits]\nbuild = "300s"\n[[bots]]\nbuiltin = "random"')
    *slow, quick = keys_of(tmp_path, "slow", "slower", "slowest", "quick")
    with running(tmp_path) as ladder:
        build = "echo begun; sleep 600"
        sent = [(key, ladder.send(key, shell_bot(build=build))) for key in (*slow, slow[0])]
        ladder.enter(quick, shell_bot())
        ladder.wait_for_matches("quick", 4)
        assert [upload["state"] for upload in uploads(ladder, slow[0])][1:] == ["queued"]
        ladder.processes()
        ladder.process.kill()
        ladder.wait()
        wait_for(lambda: not ladder.processes(), 15)

    write_rules(tmp_path, bots='[limits]\nbuild = "4s"\n[[bots]]\nbuiltin = "greedy"')
    with running(tmp_path) as ladder:
        for key, one in sent:
            verdict = ladder.verdict(key, one)
            assert verdict["state"] == "refused"
            assert "took longer than" in verdict["report"] and "begun" in verdict["report"]
        ladder.wait_for_matches("greedy", 2)
        assert {row["bot"] for row in ladder.get("api/standings").json()} == {"quick", "greedy"}
        assert not list((ladder.out / "builds").glob("slow*/"))


def test_a_backup_goes_on_with_no_other_file_and_a_new_season_follows_it(tmp_path):
    (home := tmp_path / "home").mkdir()
    (home / "about.md").write_text("The prize is *cake*.")
    (home / "style.txt").write_text("0")
    (home / "host.py").write_bytes(
        python_bot(action='turn.legal_actions[int(open("style.txt").read())]')
    )
    rules = 'closes = 2999-01-01T00:00:00Z\nabout = "about.md"\nupload_mb = 7'
    host = '[[bots]]\nname = "host"\ncommand = "python host.py"\ntime = "30s+1s"'
    write_rules(home, 'time = "9s+1s"', rules, host)
    ada, ben = keys_of(home, "ada", "ben")
    with running(home) as ladder:
        ladder.enter(ada, shell_bot(build="true"))
        wait_for(lambda: ladder.row("ada") and ladder.row("ada")["matches"] == 30)
        terms, standings = ladder.get("api/contest").json(), ladder.get("api/standings").json()
        arena("backup results --out ../still/results", cwd=home)
        waiting = ladder.send(ben, shell_bot(build="sleep 2"))
        arena("backup results --out ../busy/results", cwd=home)
    shutil.rmtree(home)

    with running(tmp_path / "still") as ladder:
        assert ladder.get("api/contest").json() == terms
        assert ladder.get("api/standings").json() == standings
        assert "<em>cake</em>" in ladder.get("start.html").text
    with running(tmp_path / "busy") as ladder:
        assert ladder.verdict(ben, waiting)["state"] == "accepted"
        wait_for(lambda: ladder.matches(bot="ben", opponent="host"))
        game = {"game": "ambush", "opponent": "host", "seat": 1}
        own_page = {"Origin": ladder.url[:-1]}
        page = ladder.ask("POST", "play", None, own_page, json=game).json()["page"]
        wait_for(lambda: ladder.get(page.replace(".html", ".json")).json().get("prompt"))
    assert not any(any(match.reasons) for match in ladder.matches())
    assert all(
        "30s+1s" in record["seat_times"]
        for record in records(ladder.out)
        if "host" in record["bots"]
    )

    old = ladder.out
    (tmp_path / "next").mkdir()
    for _ in range(2):  # the same command goes on with it
        with running(tmp_path / "next", "--from", old) as ladder:
            assert ladder.get("api/contest").json() == terms
            wait_for(lambda: ladder.matches(bot="ada", opponent="host"))
            assert [upload["number"] for upload in uploads(ladder, ben)] == [1]
    with Store.open(old) as before, Store.open(ladder.out) as after:
        assert {e[:2] for e in before.entrants()} == {e[:2] for e in after.entrants()}
        assert min(m.played_at for m in after.matches()) >= max(
            m.played_at for m in before.matches()
        )


def test_what_passes_at_home_passes_there_and_a_freeze_refuses_nothing_that_came_in_time(tmp_path):
    write_rules(tmp_path, game='ambush", "infiltrate', bots="")
    (ada,) = keys_of(tmp_path, "ada")
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/bot.py").write_bytes(python_bot())
    (tmp_path / "mine/bot.toml").write_text('command = "python bot.py"\ngames = ["ambush"]')
    fate = "leaves out infiltrate. It will forfeit and be benched and ranked last there"
    with running(tmp_path) as ladder:
        for contest in (ladder.url, "tournament.toml"):
            assert fate in arena("check mine --contest", contest, cwd=tmp_path).stdout
        refused = ladder.verdict(ada, ladder.send(ada, python_bot(), "bot.zip"))["report"]
        assert "such as bot.py" in refused and "`build`" not in refused

        write_zip(str(tmp_path / "mine"), tmp_path / "mine.zip")
        sent = [ladder.send(ada, shell_bot(build="sleep 1"))]
        sent.append(ladder.send(ada, (tmp_path / "mine.zip").read_bytes()))
        freeze(ladder.out)
        assert ladder.send(ada, shell_bot()).status_code == 403
        assert [ladder.verdict(ada, one)["state"] for one in sent] == ["accepted"] * 2
        assert fate in ladder.verdict(ada, sent[1])["report"]
        assert fate in ladder.get("me.html", ada).text


def test_the_last_upload_before_closing_is_played_and_none_after_it_is_taken(tmp_path):
    (ada,) = keys_of(tmp_path, "ada")
    write_rules(tmp_path)
    with running(tmp_path) as ladder:
        sent = ladder.send(ada, shell_bot(build="sleep 1"))
    write_rules(tmp_path, ladder=f"closes = {datetime.now(UTC).isoformat()}")
    with running(tmp_path) as ladder:
        late = ladder.send(ada, shell_bot("late"))
        assert late.status_code == 403 and "closed" in late.json()["error"]
        # The pages go up a moment before the run that their status is about.
        wait_for(lambda: "Entry is closed" in ladder.get("index.html").text)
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


def test_raising_a_limit_sets_aside_the_forfeits_that_it_caused(tmp_path):
    write_rules(tmp_path, top="[limits]\ndisk_mb = 1")
    (ada,) = keys_of(tmp_path, "ada")
    hoards = "case $id in check*) ;; *) head -c 3000000 /dev/zero > /tmp/hoard || exit 3;; esac;"
    with running(tmp_path) as ladder:
        ladder.enter(ada, shell_bot(before=hoards))
        wait_for(lambda: "is benched" in ladder.get("me.html", ada).text)
    write_rules(tmp_path)
    with running(tmp_path) as ladder:
        wait_for(lambda: set(reasons_of("ada", tmp_path / "results")) == {None})


def test_bad_settings_are_refused_before_anything_starts(tmp_path):
    arena("run --game ambush --bot random --bot greedy --rounds 1", cwd=tmp_path)
    write_rules(tmp_path)
    for line in ("ladder --port 0", "invite results ada"):
        assert "not a ladder" in arena(line, cwd=tmp_path, status=2).stderr
    no_bwrap = {"PATH": str(tmp_path)}
    refused = arena("ladder --port 0 --out other", cwd=tmp_path, env=no_bwrap, status=2).stderr
    assert "--no-sandbox" in refused
