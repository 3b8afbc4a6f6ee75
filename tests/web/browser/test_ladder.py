"""An entrant's first hour on a ladder, on a phone."""

from playwright.sync_api import expect

from support.ladder.stage import invite, python_bot, running, shell_bot, write_rules

PHONE = {"width": 360, "height": 740}


def test_from_the_link_to_the_output_of_a_lost_match(page, tmp_path):
    def fits(name):
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        for box in page.locator("main .scroll:has(.matches, .versions)").all():
            assert box.evaluate("box => box.scrollWidth <= box.clientWidth")
        page.screenshot(path=tmp_path / f"{name}.png", full_page=True)

    def upload(name, code):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": code}
        page.get_by_label("Your bot", exact=True).set_input_files(file)
        page.get_by_role("button", name="Upload", exact=True).click()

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
        fits("new")

        upload("broken.py", python_bot(action="int('<b>oops</b>')"))
        expect(page.get_by_role("heading", name="Upload 1 refused")).to_be_visible()
        expect(page.locator("pre")).to_contain_text(
            "invalid literal for int() with base 10: '<b>oops</b>'"
        )
        fits("refused")

        upload("good.py", python_bot("<i>pondering</i>"))
        expect(page.get_by_role("heading", name="Upload 2 accepted")).to_be_visible()
        expect(page.locator(".figures")).to_contain_text("2 of 2")
        expect(page.get_by_role("img", name="Your rating from")).to_be_visible()
        ladder.wait_for_matches("<ada>", 30)
        page.reload()
        fits("ranked")

        page.get_by_role("row").filter(has_text="lost").first.get_by_text("Output").click()
        expect(page.locator("pre")).to_contain_text("<i>pondering</i>")
        fits("output")
        page.get_by_role("link", name="Watch").click()
        expect(page.locator(".board").first).to_be_visible()
        assert "pondering" not in page.content()  # the replay is public, and notes are not
        page.get_by_role("link", name="Leaderboard").click()
        expect(page.locator(".standings").get_by_role("row").nth(2)).to_contain_text("<ada>")
        fits("leaderboard")

        page.get_by_role("link", name="My bot").click()
        page.get_by_role("button", name="Challenge").click()
        expect(page.locator(".matches")).to_contain_text(["unrated"])
        upload("other.zip", shell_bot())
        expect(page.locator(".figures")).to_contain_text("upload 3")
        page.get_by_role("button", name="Play upload 2 again").click()
        expect(page.get_by_role("heading", name="Upload 4 accepted")).to_be_visible()
        expect(page.locator(".figures")).to_contain_text("upload 2")
        fits("back")

        page.get_by_role("button", name="Sign out").click()
        expect(page).to_have_url(f"{ladder.url}sign-in.html")
        fits("signed-out")
        assert not any(ada["key"] in url for url in asked)
        page.goto("about:blank")
