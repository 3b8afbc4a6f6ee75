"""Playing with a slow bot, an unsteady hand and a poor connection."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.test_play import resign, status, type_action
from tests.web.stage import serving

BOT = """
import time
from arenabot import Bot, run

class Mine(Bot):
    def __init__(self):
        {start}

    def act(self, turn):
        time.sleep(3600)

run(Mine)
"""


@pytest.fixture(scope="module")
def server(folder, matches, tmp_path_factory):
    bots = tmp_path_factory.mktemp("bots")
    (bots / "stuck.py").write_text(BOT.format(start="pass"))
    (bots / "broken.py").write_text(BOT.format(start="open('<b>weights</b>')"))
    with serving(folder, "--bot", bots / "stuck.py", "--bot", bots / "broken.py") as server:
        yield server


def start(page, server, game, opponent="stuck", seat=0, **position):
    asked = {"game": game, "opponent": opponent, "seat": seat, **position}
    page.goto(server.url + server.post("play", asked).json()["page"])


@pytest.mark.parametrize("game", ["ambush", "martian-stratego"], ids=["in turn", "both at once"])
def test_a_person_may_resign_while_the_bot_thinks_or_play_on(page, server, game):
    start(page, server, game)
    type_action(page, "S@a1" if game == "ambush" else "RYGB")
    expect(page.locator(".prompt h2")).to_contain_text("opponent")
    page.get_by_role("button", name="Resign…").click()
    page.get_by_role("button", name="No, play on").click()
    assert not status(page)["ending"]
    resign(page)
    expect(page.locator(".prompt [role=status]").first).to_have_text("stuck wonYou resigned.")


def test_a_bot_that_fails_as_it_starts_shows_its_error(page, server):
    start(page, server, "ambush", "broken", seat=1)
    expect(page.locator(".advice")).to_contain_text("broken forfeited (crash).")
    expect(page.locator(".printed")).to_contain_text("No such file or directory: '<b>weights</b>'")


def test_a_game_from_late_in_a_match_opens_there(page, server, matches):
    page.add_init_script("""window.seen = [];
        const note = () => seen.push(document.querySelector(".counter").textContent);
        addEventListener("frame", note, true);""")
    record = matches["capture-the-flag"].record
    start(page, server, record.game, seat=record.actions[40][0], match=record.match, move=40)
    expect(page.locator(".prompt h2")).to_have_text("Your move")
    assert set(page.evaluate("window.seen")) == {"Move 40 of 40"}
    resign(page)


def test_a_double_click_makes_one_choice(page, server):
    start(page, server, "ambush", "random")
    type_action(page, "S@a1")
    expect(page.locator(".counter")).to_have_text("Move 2 of 2")
    page.locator(".buttons button", has_text="Turn").first.dblclick()
    expect(page.locator(".buttons button")).to_contain_text(["90°", "180°", "270°"])
    page.get_by_role("button", name="180°").dblclick()
    expect(page.locator(".advice")).to_contain_text("180° clockwise…")
    assert status(page)["played"] == 2
    resign(page)


@pytest.mark.failing_requests
@pytest.mark.parametrize("has_arrived", [True, False])
def test_a_move_whose_reply_is_lost_is_called_unsent_only_if_it_was(page, server, has_arrived):
    start(page, server, "ambush")
    page.route("**/action", lambda route: (has_arrived and route.fetch(), route.abort()), times=1)
    type_action(page, "S@a1")
    if has_arrived:
        expect(page.locator(".prompt h2")).to_have_text("Your opponent is thinking…")
    expect(page.locator(".refusal")).to_have_text(
        "" if has_arrived else "That was not sent. Try again."
    )
    expect(page.get_by_label("type an action")).to_have_value("" if has_arrived else "S@a1")
    expect(page.locator(".moves code")).to_have_text(["S@a1"] * has_arrived)
    resign(page)


def test_a_setup_is_filled_in_with_no_error_on_the_way(page, server):
    start(page, server, "martian-stratego-scrambled")
    mediums = page.get_by_role("group", name="The mediums").locator(".choices")
    for nest, (colour, setup) in enumerate([("B", "BYGR"), ("R", "BRGY"), ("Y", "BRYG")]):
        with page.expect_response(
            lambda r, setup=setup: setup in (r.request.post_data or "")
        ) as preview:
            mediums.nth(nest).get_by_label(colour, exact=True).check()
        assert preview.value.json().keys() == {"parts", "note"} and not preview.value.json()["note"]
        expect(page.locator(".submit code")).to_have_text(f"RYGB/{setup}")
        expect(page.locator(".plan")).to_be_empty()
    resign(page)
