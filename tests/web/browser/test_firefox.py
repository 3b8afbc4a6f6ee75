"""The main paths in Firefox. Playwright drives only its own build, so this uses Marionette."""

import shutil
import socket
import subprocess

import pytest
from marionette_driver import By, Wait, errors
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from tests.web.browser.test_live import running
from tests.web.stage import serving

# The last three keep it from looking for its makers' servers.
PREFERENCES = """
user_pref("marionette.port", {port});
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.dns.forceResolve", "127.0.0.1");
"""


class Firefox:
    def __init__(self, driver):
        self.driver = driver
        self.open = driver.navigate

    def until(self, condition):
        passing = (errors.NoSuchElementException, errors.StaleElementException)
        return Wait(self.driver, 60, ignored_exceptions=passing).until(lambda _: condition())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.driver.execute_script(script, [selector]) or []  # None while it reloads

    def expect(self, selector, text):
        self.until(lambda: any(text in found for found in self.texts(selector)))

    def press(self, keys):
        self.driver.actions.sequence("key", "keyboard").send_keys(keys).perform()


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.fail("these tests need Firefox on PATH; on Debian, `apt install firefox-esr`")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    profile = tmp_path_factory.mktemp("firefox")
    (profile / "user.js").write_text(PREFERENCES.format(port=port))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command) as process:
        try:
            driver = Marionette("127.0.0.1", port)
            driver.start_session(timeout=120)
            yield Firefox(driver)
            driver.delete_session()
        finally:
            process.terminate()


def test_a_replay_is_stepped_through_in_a_seats_view(firefox, server, matches):
    match = matches["martian-stratego"]
    firefox.open(f"{server.url}matches/{match.fixture.id}.html#move=2")
    firefox.find(".views [value='1']").click()
    firefox.press(Keys.ARROW_RIGHT * 3 + Keys.ARROW_DOWN)
    firefox.expect(".counter", "Move 5 of")
    firefox.driver.refresh()
    firefox.expect(".counter", "Move 5 of")
    assert firefox.texts(".moves code")[:2] == ["?", match.record.actions[1][1]]
    assert firefox.find(".position .lit").rect["width"] > 5
    firefox.press(Keys.END)
    firefox.expect(".counter", "Move {0} of {0}".format(len(match.record.actions)))


def test_back_restores_the_filters(firefox, server):
    firefox.open(f"{server.url}matches.html?game=infiltrate")
    firefox.find("[value=pyramid-ball]").click()
    firefox.find(".filters button").click()
    firefox.expect(".matches td", "Pyramid Ball")
    firefox.driver.go_back()
    firefox.until(lambda: firefox.find("[name=game]").get_property("value") == "infiltrate")


def test_live_follows_a_run(firefox, tmp_path):
    with serving(tmp_path / "results") as server:
        firefox.open(f"{server.url}live.html")
        with running(tmp_path):
            firefox.expect(".run-state", "0 of 2 matches")
            firefox.open(firefox.until(lambda: firefox.find("a.game").get_property("href")))
            moves = len(firefox.texts(".moves code"))
            firefox.until(lambda: len(firefox.texts(".moves code")) > moves + 1)
        firefox.expect(".verdict", "random won")
        firefox.expect(".run-state", "finished")


def test_moves_are_played_by_clicks_and_by_typing(firefox, server):
    firefox.open(f"{server.url}play.html?game=capture-the-flag&opponent=random")
    firefox.find(".terms button").click()
    for space in ("a1", "a2"):
        firefox.find(f".spot[aria-label={space}]").click()
    firefox.expect(".moves code", "a1-a2")
    firefox.press(f"i1-i2{Keys.ENTER}")
    firefox.expect(".moves code", "i1-i2")
