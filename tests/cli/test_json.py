"""`--format json` puts one JSON value on standard output, and nothing else."""

import json

from tests.harness import BROKEN, arena, leaderboard, records


def printed(line, *more, **options):
    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    return json.loads(
        arena(f"{line} --format json", *more, **options).stdout, parse_constant=refuse
    )


def test_run_and_show(tmp_path):
    run = printed("run --game ambush --bot greedy --bot random --rounds 1", cwd=tmp_path)
    assert (run["played"], run["reused"], run["interrupted"]) == (2, 0, False)
    rows = [(row["bot"], row["mu"]) for row in run["blocks"][0]["rows"]]
    assert rows == [(row["bot"], float(row["mu"])) for row in leaderboard(tmp_path / "results")]
    exported = records(tmp_path / "results")
    listed = printed("show results", cwd=tmp_path)
    assert [(m["match"], m["ranks"]) for m in listed] == [
        (r["match"], r["ranks"]) for r in exported
    ]
    assert printed("show results", listed[0]["match"], cwd=tmp_path).items() >= exported[0].items()


def test_a_dry_run_and_a_check_that_fail(tmp_path):
    bot = BROKEN / "raises.py"
    dry = printed("run --game ambush --dry-run --bot random", "--bot", bot, cwd=tmp_path, status=1)
    assert [(each["bot"], each["verdict"]) for each in dry["bots"]] == [
        ("random", "ok"),
        ("raises", "failed"),
    ]
    assert (dry["passed"], dry["most_matches"]) == (False, 4)
    check = printed("check --game ambush", bot, status=1)
    assert [each["name"] for each in check["checks"] if each["mark"] == "FAIL"] == ["ambush"]


def test_a_duel_with_no_bound_on_its_elo():
    verdict = printed("duel ambush random", BROKEN / "resigns.py", "--max-matches", 4)
    assert (verdict["wins"], verdict["elo"], verdict["stronger"]) == (4, None, None)
