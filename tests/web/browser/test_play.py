"""Playing by clicks and by typing, on a server with no results folder."""

import re
import shutil
import socket
import subprocess
import time
from random import Random

import pytest
from playwright.sync_api import expect

from referee.registry import game_box, load_game
from referee.replay import decisions
from tests.web.pictures import BUILT_IN
from tests.web.stage import serving

CHOICES = ".spot:not(.chosen), .buttons button:not(.quiet), .submit button"
NGINX = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
    scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port};
        location /arena/ {{ proxy_pass {url}; proxy_set_header Host $host; }}
    }}
}}
"""


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("nothing") / "results") as server:
        yield server


@pytest.fixture
def lone_server(shared_server, page):
    """The game that a test leaves open is resigned, to make room for the next."""
    yield shared_server
    while "/play/" in page.url and not (now := status(page))["ending"]:
        if now["prompt"]:
            game = page.url.removeprefix(shared_server.url).partition(".html")[0]
            answer = {"prompt": now["prompt"]["id"], "action": "forfeit"}
            shared_server.post(f"{game}/action", answer)


def start(page, server, game, opponent="random", seat=0):
    page.goto(server.url)
    page.get_by_role("link", name="Play a built-in bot").click()
    page.get_by_label(game_box(game).title, exact=True).check()
    page.get_by_label(opponent).check()
    page.get_by_label(f"Seat {seat}").check()
    page.get_by_role("button", name="Start the game").click()
    page.get_by_label("Speed").select_option("6×")
    expect(page.locator(".prompt h2")).to_have_text("Your move")


def type_action(page, action):
    page.keyboard.type(action)
    page.keyboard.press("Enter")


def resign(page):
    page.get_by_role("button", name="Resign…").click()
    page.get_by_role("button", name="Yes, resign").click()
    page.locator(".afterwards").wait_for()


def status(page):
    return page.request.get(page.url.partition(".html")[0] + ".json").json()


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
    resign(page)
    expect(page.locator(".advice")).to_contain_text("You resigned.")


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
    type_action(page, "e1-e9")
    expect(page.locator(".refusal")).to_contain_text("Not allowed")
    expect(page.get_by_label("type an action")).to_have_value("e1-e9")
    page.reload()
    expect(page.get_by_label("type an action")).to_have_value("e1-e9")
    page.get_by_role("button", name="a1").focus()
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator(".moves code").first).to_have_text("a1-a2")


def choose(game, now, random):
    if options := now["prompt"].get("options"):
        return random.choice(options)["action"]
    actions = [(move["seat"], move["action"]) for move in now["views"]["you"]["moves"]]
    states = [game.start(), *(decision.after for decision in decisions(game, actions))]
    return game.random_action(states[-1], 0, random)


@pytest.mark.parametrize("game_id", BUILT_IN)
def test_every_game_is_played_to_its_end_by_typing_alone(page, lone_server, game_id):
    start(page, lone_server, game_id, "greedy")
    game, random, typed, answered = load_game(game_id), Random(1), [], None
    while not (now := status(page))["ending"]:
        if now["prompt"] and now["prompt"]["id"] != answered:
            answered = now["prompt"]["id"]
            typed.append(choose(game, now, random))
            if len(typed) <= 3:  # the rest are typed ahead of the page
                expect(page.locator(".prompt h2")).to_have_text("Your move")
            type_action(page, typed[-1])
        else:
            time.sleep(0.02)
    assert [move["action"] for move in now["views"]["you"]["moves"] if not move["seat"]] == typed
    assert "resigned" not in str(now["ending"])


@pytest.mark.failing_requests
def test_an_action_typed_before_its_turn_waits_for_it(page, lone_server):
    start(page, lone_server, "capture-the-flag")
    moves = ["a1-a2", "i1-i2"]
    page.route("**/*.json?since=*", lambda route: route.abort())  # the next prompt can't come
    for move in moves:
        type_action(page, move)
    expect(page.locator(".queue")).to_contain_text(moves[1])
    page.get_by_role("button", name="Take it back").click()
    expect(page.get_by_label("type an action")).to_have_value(moves[1])
    page.get_by_role("button", name="Send").click()
    page.unroute_all()
    expect(page.locator(".moves a:has(.seat0) code")).to_have_text(moves)


def test_a_half_made_plan_outlasts_a_step_back_and_a_reload(page, lone_server):
    start(page, lone_server, "pyramid-ball-advanced")
    type_action(page, ".../.../...")
    expect(page.locator(".counter")).not_to_contain_text("Move 0")
    # A point that the bot happens to score brings other decisions first.
    while (
        "program" not in page.locator(".advice", has_text=re.compile("Write|conceded")).inner_text()
    ):
        moves = page.inner_text(".counter")
        page.locator(CHOICES).first.click()
        expect(page.locator(".counter")).not_to_have_text(moves)
    large = page.get_by_role("group", name="Row 1").get_by_role("group", name="Large")
    large.get_by_label("↓").check()
    for buttons in (["To the end"], ["Back (left", "Forward"], []):
        for label in buttons:
            page.get_by_label(label).click()
        if not buttons:
            page.reload()
        expect(page.locator(".submit code")).to_have_text("..s/.../...")
        expect(page.locator(".position .arrow.seat0")).to_have_count(1)
        expect(page.locator(".position .arrow.seat1")).to_have_count(0)


def test_the_plan_shows_no_pass_that_is_not_thrown(page, lone_server):
    start(page, lone_server, "pyramid-ball")
    row = page.get_by_role("group", name="Row 2")
    row.get_by_label("L", exact=True).check()
    expect(page.locator(".position")).to_contain_text("pass to L")
    row.get_by_role("group", name="Medium").get_by_label("→").check()
    expect(page.locator(".plan")).to_contain_text("must stand in row 2")
    expect(page.locator(".position")).not_to_contain_text("pass to L")


def test_resigning_is_confirmed_and_play_again_remembers(page, lone_server):
    start(page, lone_server, "infiltrate", "random", seat=1)
    expect(page.locator(".advice")).to_contain_text("Choose your army")
    expect(page.get_by_placeholder("such as SSMMLLL")).to_be_visible()
    page.get_by_role("button", name="Resign…").click()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Resign…")).to_be_focused()
    assert status(page)["prompt"]
    resign(page)
    expect(page.locator(".advice")).to_contain_text("You resigned.")
    page.get_by_role("link", name="Play again").click()
    for choice in ("Infiltrate", "random", "Seat 1"):
        expect(page.get_by_role("radio", name=choice)).to_be_checked()


def test_a_game_reloads_at_the_move_that_it_shows(page, lone_server):
    start(page, lone_server, "ambush")
    type_action(page, "S@a1")
    expect(page.locator(".counter")).to_have_text("Move 2 of 2")
    page.locator(".moves a").first.click()
    page.reload()
    expect(page.locator(".counter")).to_have_text("Move 1 of 2")
    page.get_by_role("button", name="Skip to the end").click()
    page.reload()
    expect(page.locator(".counter")).to_have_text("Move 2 of 2")


@pytest.mark.failing_requests
def test_games_that_were_left_open_can_be_reached_by_their_player_alone(page, tmp_path):
    with serving(tmp_path) as server:
        for _ in range(7):
            page.goto(f"{server.url}play.html?opponent=random")
            page.get_by_role("button", name="Start the game").click()
            page.locator("match-viewer, .refusal:not(:empty)").wait_for()
        expect(page.locator(".refusal")).to_contain_text("Finish or resign one of yours")
        assert "play/" not in server.get("play.html").text
        page.locator(".open-games a").nth(5).click()
        resign(page)
        page.go_back()
        expect(page.locator(".open-games a")).to_have_count(5)


@pytest.mark.parametrize("game", ["pyramid-ball", "martian-stratego-scrambled"])
def test_a_phone_shows_the_board_and_the_form_together(page, lone_server, game):
    page.set_viewport_size({"width": 360, "height": 740})
    start(page, lone_server, game)
    page.reload()
    for part in (".stage .board", ".question .choices", ".submit button"):
        expect(page.locator(part).first).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_game_is_played_behind_nginx_on_another_port(page, shared_server, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (tmp_path / "nginx.conf").write_text(NGINX.format(port=port, url=shared_server.url))
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    with subprocess.Popen([program, "-e", "stderr", "-p", tmp_path, "-c", "nginx.conf"]) as nginx:
        try:
            while not (tmp_path / "nginx.pid").exists():
                assert nginx.poll() is None
                time.sleep(0.02)
            start(page, shared_server._replace(url=f"http://127.0.0.1:{port}/arena/"), "ambush")
            resign(page)
            page.goto("about:blank")
        finally:
            nginx.terminate()
