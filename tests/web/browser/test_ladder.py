"""An entrant's first hour on a ladder, and pages that stay open meanwhile."""

import os
import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from arena.contests import rulings
from arena.ladder import keys
from arena.ladder.web import pages, start
from support.ladder.stage import invite, python_bot, running, shell_bot, write_rules
from tests.ladder.conftest import site
from tests.web.browser.audit import faults, visit_each

__all__ = ["site"]

PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
ABOUT = "# Welcome\n\nThe winner gets **cake**. Ask questions at the club on Fridays."


def upload(page, name, code):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": code}
    page.get_by_label("Your bot", exact=True).set_input_files(file)
    page.get_by_role("button", name="Upload", exact=True).click()


def fits(page, picture):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    for box in page.locator("main .scroll:has(.matches, .versions)").all():
        assert box.evaluate("box => box.scrollWidth <= box.clientWidth")
    page.screenshot(path=picture.with_suffix(".png"), full_page=True)


@pytest.mark.failing_requests
@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_from_an_open_link_to_a_ranked_bot(page, tmp_path, size):
    (tmp_path / "about.md").write_text(ABOUT)
    write_rules(
        tmp_path, 'name = "Winter ladder"', 'about = "about.md"\ncloses = 2999-02-01T16:00:00Z'
    )
    page.set_viewport_size(size)
    page.context.new_cdp_session(page).send(
        "Emulation.setTimezoneOverride", {"timezoneId": "Asia/Tokyo"}
    )
    with running(tmp_path) as ladder:
        page.goto(link := invite(tmp_path, "--open")[""]["link"])
        expect(page.locator("local-time")).to_have_text(re.compile(r"Feb 2, 2999.*01:00.*GMT\+9"))
        fits(page, tmp_path / "start")
        assert faults(page, "start") == []
        page.get_by_role("link", name="Read the rules").click()
        page.get_by_role("link", name="Start", exact=True).click()

        for name in ("Gr\u0435\u0435dy", "<ada>"):
            page.get_by_label("Choose a name").fill(name)
            page.get_by_role("button", name="Join").click()
            expect(page.locator("main")).to_contain_text(
                "signed in as <ada>" if name == "<ada>" else "looks like one"
            )
        key = page.get_by_label("Your own link").input_value().partition("#")[2]
        expect(page.locator(".commands")).to_contain_text(
            f"ARENA_KEY={key} arena submit mybot --to {ladder.url}"
        )
        with page.expect_download() as download:
            page.get_by_role("link", name="Python").click()
        fits(page, tmp_path / "joined")
        assert faults(page, "joined") == []

        page.get_by_role("link", name="Upload on my page").click()
        upload(page, download.value.suggested_filename, download.value.path().read_bytes())
        expect(page.get_by_role("heading", name="Upload 1 accepted")).to_be_visible()
        expect(page.locator(".figures")).to_contain_text("2 of 2")
        fits(page, tmp_path / "ranked")

        page.evaluate("sessionStorage.clear()")  # as on another day
        page.goto(link)
        expect(page.get_by_role("link", name="Go to your page")).to_be_visible()
        expect(page.get_by_role("button", name="Join")).to_be_hidden()
        page.goto("about:blank")


def test_from_a_link_of_ones_own_to_the_notes_of_a_lost_match(page, tmp_path):
    write_rules(tmp_path)
    page.set_viewport_size(PHONE)
    asked = []
    page.on("request", lambda request: asked.append(request.url.partition("#")[0]))
    with running(tmp_path) as ladder:
        (ada,) = invite(tmp_path, "<ada>").values()
        page.goto(ada["link"])
        expect(page).to_have_url(f"{ladder.url}me.html")
        expect(page.get_by_role("heading", level=1)).to_have_text("<ada>")
        assert page.evaluate("document.cookie") == ""
        fits(page, tmp_path / "new")

        upload(page, "broken.py", python_bot(action="int('<b>oops</b>')"))
        expect(page.get_by_role("heading", name="Upload 1 refused")).to_be_visible()
        expect(page.locator("pre mark").last).to_contain_text("with base 10: '<b>oops</b>'")
        assert faults(page, "refused") == []
        fits(page, tmp_path / "refused")

        upload(page, "good.py", python_bot("<i>pondering</i>"))
        expect(page.get_by_role("heading", name="Upload 2 accepted")).to_be_visible()
        expect(page.get_by_role("img", name="Your rating from")).to_be_visible()
        ladder.wait_for_matches("<ada>", 30)
        page.get_by_role("row").filter(has_text="lost").first.get_by_text("Output").click()
        expect(page.locator("pre")).to_contain_text("<i>pondering</i>")
        fits(page, tmp_path / "output")
        page.get_by_role("link", name="Move").first.click()
        expect(page.locator(".bot-notes")).to_contain_text("<i>pondering</i>")
        expect(page.locator(".bot-notes")).to_be_visible()
        page.go_back()
        page.get_by_role("link", name="Watch").click()
        expect(page.locator(".board").first).to_be_visible()
        assert "pondering" not in page.content()  # that replay is public, and notes are not
        page.get_by_role("link", name="Leaderboard").click()
        expect(page.locator(".standings").get_by_role("row").nth(2)).to_contain_text("<ada>")
        fits(page, tmp_path / "leaderboard")

        page.get_by_role("link", name="My bot").click()
        upload(page, "other.zip", shell_bot(before="case $id in check*) ;; *) sleep 0.3;; esac;"))
        expect(page.locator(".figures")).to_contain_text("upload 3")
        page.get_by_role("button", name="Challenge").click()
        challenges = page.locator("[data-live=challenges]")
        challenges.get_by_role("link", name="Watch live").click()
        expect(page.locator(".facts")).to_contain_text("unrated")
        expect(page).to_have_url(re.compile("/matches/"))
        expect(page.locator(".facts")).to_contain_text("unrated")
        page.get_by_role("link", name="My bot").click()
        expect(challenges).to_contain_text(re.compile(r"you (won|drew|lost)\s+unrated"))

        page.get_by_role("button", name="Play upload 2 again").click()
        expect(page.get_by_role("heading", name="Upload 4 accepted")).to_be_visible()
        expect(page.locator(".figures")).to_contain_text("upload 4 the same as upload 2")
        fits(page, tmp_path / "back")

        for answer in ("No, stay", "Yes, sign out"):
            page.get_by_role("button", name="Sign out…").click()
            page.get_by_role("button", name=answer).click()
        expect(page).to_have_url(f"{ladder.url}sign-in.html")
        fits(page, tmp_path / "signed-out")
        assert not any(ada["key"] in url for url in asked)
        page.goto("about:blank")


def sign_in(page, site, name):
    (invitation,) = keys.invite(site.folder, [name], site.url, renew=True).invitations
    page.goto(invitation.link)
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    return invitation.key


def test_every_page_is_accessible(page, site):
    site.made_up.upload({"ada": 25, "bo": 25})
    site.made_up.crashing.add("ada")
    site.made_up.meet("ada", "bo", times=3)
    site.requests.challenge("ada", "bo", None)
    site.send(sign_in(page, site, "ada"), b"#", "bot.py")
    routes = [*pages.routes(), *start.routes()]
    for route in visit_each(page, site.url, routes, "me.html", "sign-in.html"):
        assert faults(page, route) == []


@pytest.mark.failing_requests
def test_an_open_page_follows_all_that_happens(page, site):
    site.made_up.upload({"ada": 25, "bo": 25, "cy": 25})
    site.made_up.meet("ada", "bo")
    sign_in(page, site, "ada")
    main, form, rival = page.locator("main"), page.locator("#upload"), page.get_by_label("Rival")

    rival.select_option("cy")
    site.made_up.upload({"al": 25})
    expect(rival.get_by_role("option")).to_have_text(["al", "bo", "cy"])
    expect(rival).to_have_value("cy")
    now = page.locator("figcaption local-time").last
    expect(now).not_to_have_attribute("datetime", now.get_attribute("datetime"))

    for change, undo, words in (
        (
            lambda: rulings.withdraw(site.folder, "ada", "x"),
            lambda: rulings.restore(site.folder, ["ada"]),
            "was withdrawn",
        ),
        (
            lambda: rulings.freeze(site.folder),
            lambda: rulings.freeze(site.folder, undo=True),
            "has frozen",
        ),
        (lambda: site.set(closes=datetime.now(UTC)), lambda: site.set(closes=None), "closed at"),
    ):
        change()
        expect(main).to_contain_text(words)
        expect(form).to_be_hidden()
        undo()
        expect(form).to_be_visible()

    keys.invite(site.folder, ["ada"], renew=True)
    expect(page).to_have_url(f"{site.url}sign-in.html")


@pytest.mark.failing_requests
def test_a_tab_refuses_to_act_for_whoever_signed_in_later(browser, site):
    with browser.new_context() as context:
        first, second = context.new_page(), context.new_page()
        dee, cy = sign_in(first, site, "dee"), sign_in(second, site, "cy")
        upload(first, "bot.py", python_bot())
        expect(first.locator("#upload")).to_contain_text(
            "dee's, but the browser is now signed in as cy"
        )
        expect(first.locator("#notice")).to_be_visible()
        expect(first.get_by_role("heading", level=1)).to_have_text("dee")
    assert [site.get("api/submissions", key).json() for key in (dee, cy)] == [[], []]


@pytest.mark.failing_requests
def test_a_file_that_was_edited_after_it_was_chosen_is_asked_for_again(page, site, tmp_path):
    sign_in(page, site, "ada")
    (file := tmp_path / "bot.py").write_text("# first")
    os.utime(file, (0, 1000))
    page.get_by_label("Your bot", exact=True).set_input_files(file)
    page.evaluate("document.getElementById('file').files[0].size")
    file.write_text("# the second")
    page.get_by_role("button", name="Upload", exact=True).click()
    expect(page.locator("#upload")).to_contain_text("has changed or moved since you chose it")
