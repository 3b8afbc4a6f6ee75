"""`arena serve`, over HTTP."""

import re
import socket
from html import unescape
from urllib.parse import urljoin

import pytest
from click.testing import CliRunner

from arena.cli import main
from arena.contests.live import Live, write_live
from arena.play.worker.messages import Running
from arena.results.store import StoreWriter
from arena.results.store.folder import locked
from arena.web.site import bot_path
from tests.web.stage import BOTS, MARKUP, OUTPUT, SEED


def test_every_link_works_and_no_page_tells_a_secret_or_changes_the_results(server, folder):
    stored = (folder / "arena.db").read_bytes()
    seen, waiting = {"/"}, ["/"]
    while waiting:
        path = waiting.pop()
        page = server.get(path[1:])
        assert page.status == 200, path
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
        assert str(SEED) not in page.text
        assert OUTPUT not in page.text
        assert MARKUP not in page.text or path.endswith(".csv"), path
        for link in re.findall(r'(?:href|src)="([^"#]+)', page.text):
            if (target := urljoin(path, unescape(link))) not in seen:
                seen.add(target)
                waiting.append(target)
    assert {f"/{bot_path(bot)}" for bot in BOTS} <= seen
    assert sum(path.startswith("/matches/") for path in seen) == 38
    assert (folder / "arena.db").read_bytes() == stored


def test_the_csv_is_the_leaderboards(server, folder):
    printed = CliRunner().invoke(main, ["leaderboard", str(folder), "--format", "csv"]).stdout
    assert server.get("leaderboard.csv").text.splitlines() == printed.splitlines()


def test_a_bots_page_has_its_record_its_time_and_why_it_forfeited(server):
    page = unescape(server.get(bot_path("alice")).text)
    assert "illegal × 30" in page
    assert f"it answered '{MARKUP}'" in page
    assert "250 ms" in page
    assert re.search("[01]–[01]–3[01]", page.partition("By game and seat")[2])


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("arena.db", 404),
        ("live.json", 404),
        ("tokens.json", 404),
        ("logs/alice.log", 404),
        ("static/../app.py", 404),
        ("static/%2e%2e/app.py", 404),
        ("bots/nobody.html", 404),
        ("standings/chess.html", 404),
        ("rules/chess.html", 404),
        ("matches/%00.html", 404),
        (f"matches/abc-{'9' * 30}.html", 404),
        (f"matches/abc-{'9' * 5000}.html", 404),
        ("play/abc.html", 404),
        ("matches.html?bot=%3Cb%3E", 404),
        ("matches.html?before=-1", 400),
        (f"matches.html?after={'9' * 30}", 400),
        ("matches.html?before=0", 200),
    ],
    ids=lambda value: str(value)[:40],
)
def test_odd_addresses(server, path, status):
    assert server.get(path).status == status


def test_only_our_own_host_names_are_answered(server):
    for host in ("localhost:1", "[::1]:8000", "arena.example"):
        assert server.get("", Host=host).status == 200
    for host in ("rebound.example", "localhost.rebound.example", "[", ""):
        assert server.get("", Host=host).status == 400


def test_a_spectator_is_sent_nothing_that_depends_on_a_hidden_setup(server, folder):
    def seen(first, second):
        actions = ((0, first), (1, second), (0, "c1-d2"))
        running = Running("ab12", "martian-stratego", BOTS[:2], actions, (9.5, 10))
        write_live(folder, Live([running], []))
        paths = ["live.html", "live/ab12.html", "live/ab12.json", "live/ab12.json?since=0"]
        return [server.get(path).text for path in [*paths, "pulse.json", ""]]

    with locked(folder), StoreWriter.open(folder) as store:
        store.save_run("running", 38, 40)
        pages = seen("RYGB", "GBYR")
        assert pages == seen("BGYR", "YRBG")
        assert "38 of 40 matches" in pages[0]
        assert all("c1-d2" in page for page in pages[1:4])


def test_a_live_match_leads_to_its_replay_once_it_is_stored(server, matches):
    match = matches["ambush"].fixture.id
    assert server.get(f"live/{match}.json").json() == {"replay": f"../matches/{match}.html"}
    assert server.get(f"live/{match}.html").headers["Location"] == f"../matches/{match}.html"
    assert server.get("live/ab12.json").json()["replay"] is None


def test_a_port_in_use_is_a_clear_error(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(main, ["serve", str(tmp_path), "--port", str(port)])
    assert result.exit_code == 2
    assert f"port {port} is in use" in result.stderr


def test_a_damaged_database_is_a_clear_error(tmp_path):
    (tmp_path / "arena.db").write_text("not a database" * 100)
    result = CliRunner().invoke(main, ["serve", str(tmp_path), "--port", "0"])
    assert result.exit_code == 2
    assert "is damaged" in result.stderr
