"""Each kind of contest is shown as what it is. All are played by the real commands."""

import re

from playwright.sync_api import expect

from tests.web.stage import arena, serving

FIELD = [word for name in "abcde" for word in ("--bot", f"{name}=random")] + ["--bot", "greedy"]
RUN = ["run", "--game", "ambush", "--seed", "1", "--workers", "1"]


def test_a_duel_has_the_commands_verdict_and_no_medal(page, tmp_path):
    bots = ["a=random", "b=random"]
    printed = arena("duel", "ambush", *bots, "--max-matches", 24, "--seed", 1, "--out", tmp_path)
    finding, elo = re.match(r"(.*): (Elo [^,]*), 24 matches", printed).groups()
    with serving(tmp_path) as server:
        page.goto(server.url)
        expect(page.locator(".finding h2")).to_have_text(finding)
        expect(page.locator(".figures")).to_contain_text(elo)
        expect(page.locator(".facts")).to_contain_text(re.compile(r"duel\s*24 matches"))
        assert len(page.get_attribute(".plot polyline", "points").split()) == 13
        assert "round-robin" not in page.inner_text("main")
        expect(page.locator(".rank")).to_have_count(0)


def test_a_decided_duel_counts_no_match_after_its_end(page, tmp_path):
    printed = arena("duel", "ambush", "greedy", "random", "--elo1", 50, "--out", tmp_path)
    finding, matches = re.match(r"(.*): Elo [^,]*, (\d+ matches)", printed).groups()
    with serving(tmp_path) as server:
        page.goto(server.url)
        expect(page.locator(".finding h2")).to_have_text(finding)
        expect(page.locator(".facts")).to_contain_text(matches)
        expect(page.locator(".run-state")).to_have_text(f"Duel finished {matches} greedy won.")


def test_a_knockout_has_a_bracket_and_a_final(page, tmp_path):
    printed = arena(*RUN, *FIELD, "--pairing", "knockout", "--rounds", 1, "--out", tmp_path)
    assert re.search(r"\nFinal\n  greedy \(6\) beat [a-e] \(\d\) ", printed)
    with serving(tmp_path) as server:
        page.goto(server.url)
        expect(page.locator(".bracket h2")).to_have_text(["Quarter-final", "Semi-final", "Final"])
        expect(page.locator(".tie", has_text="bye")).to_have_count(2)
        expect(page.locator(".tie").last.locator(".won .bot")).to_have_text("greedy")
        assert "Likely rank" not in page.inner_text("main")
        page.locator(".tie").last.locator(".points").first.click()
        page.locator(".watch").first.click()
        expect(page.locator(".facts span").first).to_have_text("final")
        final = page.inner_text(".facts .id")
        assert "ambush, final, time" in arena("show", tmp_path, final)
        arena("void", tmp_path, final, "--reason", "a test")
        expect(page.locator(".run-state")).to_contain_text("Tournament stopped")


def test_a_swiss_has_points_and_byes(page, tmp_path):
    arena(*RUN, *FIELD[2:], "--pairing", "swiss", "--rounds", 3, "--out", tmp_path)
    with serving(tmp_path) as server:
        page.goto(server.url)
        headings = page.locator(".standings thead th").all_inner_texts()
        points, byes = (
            page.locator(f".standings tbody tr > :nth-child({headings.index(name) + 1})")
            for name in ("Points", "Byes")
        )
        assert sum(map(int, byes.all_inner_texts())) == 3
        assert sum(map(float, points.all_inner_texts())) == 3 * (2 * 2 + 2)


def test_forfeits_that_dont_count_are_told_apart(page, tmp_path):
    for name in ("dead", "gone"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit(1)")
    bots = ["--bot", "dead.py", "--bot", "gone.py", "--bot", "random"]
    arena(*RUN, *bots, "--rounds", 1, cwd=tmp_path)
    with serving(tmp_path / "results") as server:
        page.goto(f"{server.url}bots/dead.html")
        expect(page.locator(".figures dd").last).to_have_text("2 and 2 not counted")
        forfeits = page.locator(".matches").first
        expect(forfeits.locator("tbody tr")).to_have_count(4)
        expect(forfeits.get_by_text("unrated")).to_have_count(2)
