"""Playing by clicking, on a server with no results folder."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from referee.registry import game_box
from tests.web.pictures import BUILT_IN
from tests.web.stage import serving

CHOICES = ".spot:not(.chosen), .buttons button:not(.quiet), .submit button"


@pytest.fixture(scope="module")
def lone_server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("nothing") / "results") as server:
        yield server


def start(page, server, game, opponent="random", seat=0):
    page.goto(server.url)
    page.get_by_role("link", name="Play a built-in bot").click()
    page.get_by_label(game_box(game).title, exact=True).check()
    page.get_by_label(opponent).check()
    page.get_by_label(f"Seat {seat}").check()
    page.get_by_role("button", name="Start the game").click()
    page.get_by_label("Speed").select_option("6×")
    expect(page.locator(".prompt h2")).to_have_text("Your move")


def click_something(page, random):
    """Returns False, and clicks nothing, once the game is over."""
    page.locator(
        f"match-viewer:not([aria-busy]) :is({CHOICES}, .afterwards:visible)"
    ).first.wait_for()
    choices = page.locator(CHOICES)
    if count := choices.count():
        choices.nth(random.randrange(count)).click()
    return bool(count)


def test_a_match_is_played_to_its_end(page, lone_server):
    start(page, lone_server, "ambush")
    random = Random(1)
    while click_something(page, random):
        pass
    expect(page.locator(".prompt h2")).to_have_text(re.compile("You won|random won|A draw"))
    expect(page.locator(".note")).to_have_text("30 of 30 turns played")
    page.get_by_role("link", name="Replay it").click()
    expect(page.locator(".counter")).to_contain_text("Move 0 of")


@pytest.mark.parametrize("game", [game for game in BUILT_IN if "ball" not in game])
def test_every_board_takes_clicks_in_its_last_seat(page, lone_server, game):
    seat = game_box(game).rules.seats - 1
    start(page, lone_server, game, seat=seat)
    random = Random(1)
    while page.locator(f".moves .seat{seat}").count() < 2:
        assert click_something(page, random)
    page.get_by_text("Type an action, or resign").click()
    page.get_by_role("button", name="Resign").click()
    page.locator(".afterwards").wait_for()
    expect(page.locator(".advice")).to_have_text("You resigned.")


@pytest.mark.parametrize("game", ["pyramid-ball", "pyramid-ball-advanced"])
def test_a_program_is_written_in_the_editor(page, lone_server, game):
    start(page, lone_server, game)
    page.get_by_role("group", name="Row 1").get_by_role("group", name="Large").get_by_label(
        "↑"
    ).check()
    page.get_by_role("group", name="Row 2").get_by_label("L", exact=True).check()
    expect(page.locator(".submit code")).to_have_text("..n/...:L/...")
    expect(page.locator(".position .arrow")).to_have_count(1)
    page.locator(".submit button").click()
    expect(page.locator(".moves code").first).to_have_text("..n/...:L/...")


def test_the_keyboard_is_enough_and_a_slip_is_only_refused(page, lone_server):
    start(page, lone_server, "capture-the-flag")
    page.get_by_text("Type an action, or resign").click()
    page.get_by_label("Action").fill("e1-e9")
    page.keyboard.press("Enter")
    expect(page.locator(".refusal")).to_contain_text("Not allowed")
    page.get_by_role("button", name="a1").focus()
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator(".moves code").first).to_have_text("a1-a2")
