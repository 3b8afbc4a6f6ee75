"""From a dip in a bot's value to its note, and on from there against that bot."""

import json

from playwright.sync_api import expect

from tests.web.stage import MARKUP, arena, serving

BOT = f"""
from arenabot import Bot, run

class Thinker(Bot):
    decisions = 0

    def act(self, turn):
        self.decisions += 1
        if self.decisions == 5:
            turn.note("I missed {MARKUP}", value=-9)
        else:
            turn.note("fine", value=self.decisions % 3)
        return turn.legal_actions[0]

run(Thinker)
"""


def test_a_dip_leads_to_its_note_and_the_game_goes_on_from_there(page, tmp_path):
    (tmp_path / "thinker.py").write_text(BOT)
    bots = ["--bot", "thinker.py", "--bot", "greedy"]
    arena("run", "--game", "ambush", *bots, "--rounds", 1, "--seed", 1, cwd=tmp_path)
    records = map(json.loads, arena("export", tmp_path / "results").splitlines())
    record = next(record for record in records if record["bots"][0] == "thinker")
    move = 1 + next(note["index"] for note in record["notes"] if note["value"] == -9)
    actions = [action for _, action in record["actions"]]

    with serving(tmp_path / "results", "--bot", tmp_path / "thinker.py") as server:
        page.goto(f"{server.url}matches/{record['match']}.html")
        dots = page.locator("figure", has_text="thinker's value").locator("circle").all()
        dip = max((dot.bounding_box() for dot in dots), key=lambda box: box["y"])
        page.mouse.click(dip["x"], dip["y"] - 20)
        expect(page.locator(".counter")).to_contain_text(f"Move {move} of")
        expect(page.locator(".bot-notes")).to_have_text(f"thinker: -9I missed {MARKUP}")

        page.get_by_role("link", name="Play on from this position").click()
        expect(page.get_by_label("thinker yours")).to_be_checked()
        expect(page.get_by_label("Seat 1")).to_be_checked()
        page.get_by_role("button", name="Start the game").click()
        expect(page.locator(".prompt h2")).to_have_text("Your move")
        expect(page.locator(".moves code")).to_have_text(actions[:move])
        page.keyboard.type(f"{actions[move]}\n")
        # The bot is the same, so it answers as it did.
        expect(page.locator(".moves code").nth(move + 1)).to_have_text(actions[move + 1])
        assert "fine" not in page.request.get(page.url.replace(".html", ".json")).text()
