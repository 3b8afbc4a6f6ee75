"""A replay's analysis."""

import re

import pytest
from playwright.sync_api import expect

import arena
from arena.analysis.mistakes import deciding, mistakes
from arena.course.feedback import write_feedback
from arena.model.events import Stop
from arena.results.store import Store
from arena.results.store.analyses import kept_analysis
from tests.harness import stored
from tests.web.browser.audit import faults
from tests.web.stage import serving


def analysed(page, server, folder, match):
    page.goto(f"{server.url}matches/{match.id}.html")
    page.get_by_role("button", name="Analyse this match").click()
    expect(page.locator(".analysis .plot")).to_have_count(2)
    with Store.open(folder) as store:
        return kept_analysis(store, store.record(match)).decisions


def play(out, game):
    bots = ["random", "level5"]
    arena.run_tournament(games=[game], bots=bots, rounds=1, seed=1, workers=1, time="none", out=out)
    return next(match for match in stored(out) if match.ranks[match.bots.index("random")] == 2)


@pytest.mark.timeout(600)
def test_from_the_button_to_the_better_move_and_playing_on(page, tmp_path):
    match = play(tmp_path, "ambush")
    with serving(tmp_path) as server:
        judged = analysed(page, server, tmp_path, match)
        first = deciding(judged, match.ranks)[0]
        for marks in (".analysis .fall", ".moves .tag"):
            expect(page.locator(marks)).to_have_count(len(mistakes(judged)))
        page.get_by_role("link", name=f"Move {first.index + 1}", exact=True).click()
        expect(page.locator(".counter")).to_contain_text(f"Move {first.index + 1} of")
        as_played = page.inner_html(".position")
        page.get_by_role("link", name="Show the better move").first.click()
        expect(page.locator(".caption")).to_contain_text(f"The better move: {first.best},")
        page.reload()
        expect(page.locator(".caption")).to_contain_text("The better move")
        assert page.inner_html(".position") != as_played
        assert faults(page, "analysis") == []
        page.keyboard.press("ArrowLeft")
        expect(page).to_have_url(re.compile(f"#move={first.index}$"))
        expect(page.locator(".caption")).not_to_contain_text("The better move")
        page.get_by_role("link", name="Play on from there").first.click()
        expect(page.locator("[name=move]")).to_have_value(str(first.index))
        expect(page.locator("[name=seat]:checked")).to_have_value(str(first.seat))
    write_feedback(tmp_path, tmp_path / "out", 2, print, Stop())
    # The audit fetches the style sheets, which a page that is opened from the disk may not do.
    page.route(
        f"{server.url}out/**",
        lambda route: route.fulfill(path=tmp_path / route.request.url.removeprefix(server.url)),
    )
    page.goto(f"{server.url}out/random/index.html")
    expect(page.locator(".costliest li")).to_have_count(3)
    assert faults(page, "feedback with decisions") == []


@pytest.mark.timeout(600)
def test_a_seats_view_has_only_its_own_judgements(page, tmp_path):
    match = play(tmp_path, "martian-stratego")
    with serving(tmp_path) as server:
        judged = mistakes(analysed(page, server, tmp_path, match))
        move, seat = judged[0].index + 1, judged[0].seat
        page.goto(f"{server.url}matches/{match.id}.html#move={move}&view={1 - seat}&better={move}")
        expect(page.locator(".analysis figure:visible")).to_have_count(1)
        expect(page.locator(f".mistakes li[data-private='{seat}']:visible")).to_have_count(0)
        expect(page.locator(".moves .tag")).to_have_count(sum(one.seat != seat for one in judged))
        expect(page.locator(".caption")).not_to_contain_text("The better move")
