"""What the start page tells an entrant to type at home."""

import html
import re
import shlex

import pytest

from referee import registry
from tests.game_files import BLUFF, CLIMB
from tests.harness import arena


def commands(site):
    found = re.findall("<dd><code>(.*)</code>", site.get("start.html").text)
    return [html.unescape(re.sub("<.*?>", "", command)) for command in found]


@pytest.fixture
def play(site, monkeypatch):
    monkeypatch.setattr(registry, "_files", {})
    return lambda *games: site.set(games=tuple(map(registry.named_game, games)))


def test_entrants_alone_get_the_file_of_a_game_that_the_ladder_plays(site, play):
    play(CLIMB)
    play(BLUFF, "ambush")
    assert site.get("me/games/bluff.py", site.key).content == BLUFF.read_bytes()
    assert site.get("me/games/bluff.py").status_code == 303
    for other in ("climb", "ambush"):
        assert site.get(f"me/games/{other}.py", site.key).status_code == 404
    page = site.get("start.html").text
    assert 'href="me/games/bluff.py"' in page and str(BLUFF.parent) not in page
    assert commands(site)[:2] == [
        f"arena check mybot --game bluff.py --game ambush --contest {site.url}",
        "arena duel bluff.py mybot random",  # greedy can't look ahead there
    ]


@pytest.mark.slow
def test_the_commands_work_with_the_downloaded_file(site, play, tmp_path):
    play(CLIMB)
    arena("new python mybot", cwd=tmp_path)
    without = arena("check", "mybot", "--contest", site.url, cwd=tmp_path, status=2)
    assert f"download that from {site.url}start.html" in without.stderr
    (tmp_path / "climb.py").write_bytes(site.get("me/games/climb.py", site.key).content)
    check, duel = (shlex.split(command)[1:] for command in commands(site)[:2])
    assert "passed all" in arena(*check, cwd=tmp_path).stdout
    assert "2 matches" in arena(*duel, "--max-matches", "2", cwd=tmp_path).stdout
