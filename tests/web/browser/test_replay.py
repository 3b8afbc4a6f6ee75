"""The replay viewer."""

import re
from random import Random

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


def assert_no_secret(page, match):
    (_, first), (_, second), *_ = match.record.actions
    expect(page.get_by_label("Seat 1's view")).to_be_checked()
    assert page.locator(".moves code").all_inner_texts()[:2] == ["?", second]
    assert f"alice set up {first}" not in page.inner_text("main")
    assert page.locator(".position .unknown").count() > 0


def shown(page):
    return page.inner_text(".counter"), page.inner_html(".position"), page.inner_text(".caption")


def test_a_walk_in_a_seats_view_shows_no_secret_and_the_address_reopens_it(
    page, browser, server, matches
):
    match, random, other = matches["martian-stratego"], Random(1), browser.new_page()
    open_replay(page, server, match, "#move=2")
    page.get_by_label("Seat 1's view").click()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".counter")).to_contain_text("Move 3 of")

    def follow(link):
        before = page.url
        link.press("Enter") if "Skip" in link.inner_text() else link.click()
        return page.url != before

    links, depth = page.locator(".moves a"), 0
    for _ in range(60):
        match random.choice(["key"] * 4 + ["link"] * 2 + ["button", "view", "back", "reload"]):
            case "key":
                keys = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"]
                page.keyboard.press(random.choice(keys))
            case "link":
                others = [page.get_by_text("See how it ended"), page.get_by_text("Skip to the")]
                depth += follow(random.choice([links.nth(random.randrange(40)), *others]))
            case "button":
                page.get_by_label(random.choice(["Forward", "Back (", "To the start"])).click()
            case "view":
                page.get_by_label("Seat 1's view").click()
            case "back" if depth:
                depth -= 1
                page.go_back()
            case "reload":
                page.reload()
        page.evaluate("new Promise(requestAnimationFrame)")  # lets the new address be read
        assert_no_secret(page, match)
        other.goto(page.url)
        expect(other.locator(".counter")).to_have_text(page.inner_text(".counter"))
        assert shown(other) == shown(page)
    other.close()


@pytest.mark.parametrize("link", ["view=2", "view=seat1", "view=", "veiw=1", "view=constructor"])
def test_a_mistyped_view_shows_no_secret(page, server, matches, link):
    open_replay(page, server, matches["martian-stratego"], f"#move=2&{link}")
    expect(page.locator(".position .unknown")).to_have_count(16)
    expect(page.get_by_label("No secrets")).to_be_checked()


def test_the_address_keeps_up_at_the_highest_speed(page, server, matches):
    open_replay(page, server, matches["infiltrate"])
    page.get_by_label("Speed").select_option("6×")
    page.get_by_label("Play", exact=True).click()
    for move in (3, 6, 9):
        address, counter = page.wait_for_function(
            """(move) => {
                const counter = document.querySelector(".counter").textContent.split(" ")[1];
                return counter >= move && [location.hash, counter];
            }""",
            arg=move,
        ).json_value()
        assert address == f"#move={counter}"


def test_the_verdict_says_why_the_match_ended_and_gives_every_place(page, server, matches):
    open_replay(page, server, matches["ambush"])
    expect(page.locator(".verdict")).to_contain_text("All 30 turns were played")
    match = matches["capture-the-flag-3p"]
    open_replay(page, server, match)
    first, second, third = (
        bot for _, bot in sorted(zip(match.record.ranks, match.record.bots, strict=True))
    )
    expect(page.locator(".places")).to_have_text(f"1st {first}, 2nd {second}, 3rd {third}")
