"""`arena pack` on the starters that search. test_ladder has a ladder take the plain ones."""

import re

from arena.bots.sandbox_check import sandbox_problem
from arena.ladder.config import LadderSettings
from tests.clients import kits
from tests.harness import arena
from tests.manual.pages import page


def test_it_builds_and_plays_every_game_in_the_sandbox_and_fits_a_ladder(language, tmp_path):
    assert not sandbox_problem()
    folder = kits.new(language, tmp_path / language, "--search")
    if language == "rust":
        (folder / ".cargo").mkdir()
        (folder / ".cargo/config.toml").write_text(kits.QUICK_RUST)
    arena("pack", folder, cwd=tmp_path)
    # It leaves room for the author's own files.
    assert (tmp_path / "bot.zip").stat().st_size < 0.8 * LadderSettings.upload_mb * 2**20


def test_the_manual_and_the_readme_give_one_way_to_vendor_by_hand(language, tmp_path):
    manual = page("kits.md").partition("## Dependencies in a sandbox")[2]
    commands = re.findall(rf"^\| `{language}` \| `(.*?)` \|", manual, re.MULTILINE)
    readme = (kits.new(language, tmp_path) / "README.md").read_text()
    assert len(commands) == (language != "cpp")
    assert all(f"    {command}\n" in readme for command in commands)
