"""The replay viewer."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.pictures import BUILT_IN


def open_replay(page, server, match, link=""):
    page.goto(f"{server.url}matches/{match.fixture.id}.html{link}")
    return page.locator(".counter"), len(match.record.actions)


@pytest.mark.parametrize("game", BUILT_IN)
def test_the_arrow_keys_step_through_a_whole_match(page, server, matches, game):
    counter, moves = open_replay(page, server, matches[game])
    expect(counter).to_have_text(f"Move 0 of {moves}")
    start = page.inner_html(".position")
    for _ in range(int(page.get_attribute("[type=range]", "max"))):
        page.keyboard.press("ArrowRight")
    expect(counter).to_have_text(f"Move {moves} of {moves}")
    assert page.inner_html(".position") != start
    expect(page.locator(".position .lit").first).to_be_visible()
    actions = [action for _, action in matches[game].record.actions]
    expect(page.locator(".moves code")).to_have_text(actions)
    expect(page.locator(".verdict h2")).to_contain_text(re.compile("won|draw|drew"))
    page.keyboard.press("Home")
    assert page.inner_html(".position") == start


def test_links_buttons_the_slider_and_the_clocks(page, server, matches):
    counter, moves = open_replay(page, server, matches["ambush"], "#move=3")
    expect(counter).to_have_text(f"Move 3 of {moves}")
    expect(page.locator(".clock")).to_have_text(["9.70 s", "9.85 s"])
    page.get_by_label("Back").click()
    expect(page).to_have_url(re.compile("#move=2$"))
    page.locator(".moves a").nth(4).click()
    expect(counter).to_have_text(f"Move 5 of {moves}")
    page.get_by_label("Position in the match").fill("9")
    expect(counter).to_have_text(f"Move 9 of {moves}")

    page.get_by_label("Play", exact=True).click()
    page.get_by_label("Pause").click()
    paused = counter.inner_text()
    assert paused != f"Move 9 of {moves}"
    page.wait_for_timeout(1000)
    expect(counter).to_have_text(paused)
    page.get_by_label("Speed").select_option("6×")
    page.get_by_label("Play", exact=True).click()
    expect(counter).to_have_text(f"Move {moves} of {moves}")
    expect(page.locator(".score")).to_have_text(list(map(str, matches["ambush"].record.scores)))


def test_a_link_reaches_one_step_of_a_program(page, server, matches):
    open_replay(page, server, matches["pyramid-ball"], "#move=2&step=1")
    expect(page.locator(".caption")).to_contain_text("Row 1 step")


def test_a_seats_view_hides_the_others_colours(page, server, matches):
    match = matches["martian-stratego"]
    (_, first), (_, second), *_ = match.record.actions
    open_replay(page, server, match, "#move=2")
    expect(page.locator(".position .badge")).to_have_count(16)
    expect(page.locator(".position .unknown")).to_have_count(0)
    page.get_by_label("Seat 1's view").check()
    expect(page).to_have_url(re.compile("view=1"))
    page.reload()
    expect(page.locator(".position .unknown")).to_have_count(8)
    assert page.locator(".moves code").all_inner_texts()[:2] == ["?", second]
    page.get_by_label("Everything").check()
    expect(page.locator(".moves code").first).to_have_text(first)
