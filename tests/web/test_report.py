"""`arena report`."""

import re
from html import unescape

from click.testing import CliRunner

from arena.cli import main
from tests.web.stage import CLIMBER, MARKUP, OUTPUT, SEED, played, writing


def report(folder, out, *flags):
    return CliRunner().invoke(main, ["report", str(folder), "--out", str(out), *flags])


def test_a_report_is_whole_in_itself_bounds_its_replays_and_says_so(folder, matches, tmp_path):
    site = tmp_path / "site"
    assert report(folder, site, "--replays", "12").exit_code == 0
    own = [site / "CNAME", site / "rules" / "contest.html"]
    for file in own:
        file.write_text("mine")
    result = report(folder, site, "--replays", "9")
    assert result.stdout == f"{site / 'index.html'}\n"
    assert "replays of 9 of the 38 matches" in result.stderr
    assert len(list(site.glob("matches/*"))) == 9
    for file in own:
        assert file.read_text() == "mine"
        file.unlink()
    assert list(tmp_path.iterdir()) == [site]
    for page in site.rglob("*.html"):
        text = page.read_text(encoding="utf-8")
        assert "replays of 9 of the 38 matches" in text
        assert not any(unwanted in text for unwanted in (str(SEED), OUTPUT, MARKUP))
        for link in re.findall(r'(?:href|src)="([^"#?]+)', text):
            target = (page.parent / unescape(link)).resolve()
            assert target.is_file(), (page, link)
            assert target.is_relative_to(site.resolve())


def test_a_headline_has_the_score_only_if_that_decided_the_match(tmp_path):
    bots = "alice", CLIMBER
    resigned, finished = played("ambush", bots, 1, most=28), played("ambush", bots, 2)
    with writing(tmp_path / "results", ["ambush"]) as store:
        store.add([resigned, finished])
    report(tmp_path / "results", tmp_path / "site")
    for match, has_score in ((resigned, False), (finished, True)):
        page = (tmp_path / "site" / "matches" / f"{match.fixture.id}.html").read_text("utf-8")
        headline = re.search(r'verdict">\s*<h2>(.*?)</h2>', page, re.DOTALL)[1]
        assert bool(re.search(r"\d–\d", headline)) == has_score


def test_a_report_overwrites_nobody_elses_files(folder, matches, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    for out, why in [(tmp_path, "is in the way"), (tmp_path / "index.html", "not a folder")]:
        result = report(folder, out)
        assert result.exit_code == 2
        assert why in result.stderr
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_report_needs_a_tournament(tmp_path):
    result = report(tmp_path, tmp_path / "site")
    assert result.exit_code == 2
    assert "holds no tournament" in result.stderr
    assert not (tmp_path / "site").exists()
