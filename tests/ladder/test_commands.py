"""`[ladder]`, `arena invite` and `arena submit`, where no ladder need run."""

import json
import os
import shutil
import socket
import ssl
import subprocess
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from arena import run_duel, run_tournament
from arena.ladder import keys
from arena.ladder.config import load_ladder
from arena.ladder.store import writer
from arena.ladder.store.keys import KeyTable
from arena.ladder.store.terms import Kept
from arena.ladder.submit import site_of, submit, terms_of
from arena.model.errors import InputError, WorkError
from support.ladder.stage import invite, python_bot, write_rules
from tests.harness import arena


def rules(folder, text):
    write_rules(folder, ladder=text, bots="")
    return load_ladder(folder / "tournament.toml")


@pytest.mark.parametrize(
    "closes", ["2027-02-01T17:00:00+01:00", "2027-02-01 16:00:00Z", '"2027-02-01 17:00+01:00"']
)
def test_closes_is_one_moment_however_it_is_spelt(tmp_path, closes):
    read = rules(tmp_path, f"closes = {closes}")
    moment = datetime(2027, 2, 1, 16, tzinfo=UTC).timestamp()
    assert not read.is_closed(moment) and read.is_closed(moment + 0.001)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("closes = 2027-02-01T17:00:00", "offset from UTC"),
        ("closes = 2027-02-01", "offset from UTC"),
        ('closes = "1/2/27"', "offset from UTC"),
        ("upload_per_hour = 3", "uploads_per_hour"),
        ("uploads_per_hour = 0", "at least 1"),
        ('url = "ladder.example.org"', "is not an address"),
        ('about = "nowhere.md"', "nowhere.md"),
        ("max_entrants = 0", "at least 1"),
        ('time = "1s"', "move it above"),
    ],
)
def test_a_bad_rule_names_its_key_and_cause(tmp_path, text, cause):
    with pytest.raises(InputError, match=f"ladder.{text.split()[0]}: .*{cause}"):
        rules(tmp_path, text)


def test_invite_reads_a_roster_and_stores_no_key(tmp_path):
    (tmp_path / "class.csv").write_text("Class 4b\n\nID;Name\n17;Zoë, the first\n18;=1+1\n")
    rows = invite(tmp_path, "ada", "--roster", "class.csv", "--url", "https://example.org/ladder")
    assert list(rows) == ["ada", "Zoë, the first", "'=1+1"]
    stored = b"".join(path.read_bytes() for path in (tmp_path / "results").iterdir())
    for row in rows.values():
        assert row["link"] == f"https://example.org/ladder/sign-in.html#{row['key']}"
        assert row["key"].encode() not in stored


@pytest.mark.parametrize("names", [["ben", "Ben"], ["ben", " "], ["ben", "a\nb"], ["\u0430da"]])
def test_a_bad_name_renews_and_invites_nobody(tmp_path, names):
    (ada,) = keys.invite(tmp_path, ["ada"]).invitations
    with pytest.raises(InputError):
        keys.invite(tmp_path, ["ada", *names], renew=True)
    with writer(tmp_path) as store:
        assert KeyTable(store).owner(ada.key) == "ada"
        assert [entrant.name for entrant in store.entrants()] == ["ada"]


@pytest.mark.parametrize("page", ["", "/", "/me.html", "/sign-in.html#arena_1234"])
def test_submit_takes_the_address_of_any_page(page):
    assert site_of(f"https://example.org/ladder{page}") == "https://example.org/ladder/"


def test_submit_says_what_is_missing(tmp_path):
    (tmp_path / "bot.py").write_bytes(python_bot())
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        line = f"submit bot.py --to http://127.0.0.1:{unheard.getsockname()[1]}"
        assert "ARENA_KEY" in arena(line, cwd=tmp_path, env={"ARENA_KEY": ""}, status=2).stderr
        said = arena(line, cwd=tmp_path, env={"ARENA_KEY": "hush"}, status=1).stderr
    assert "can't reach the ladder" in said and "hush" not in said


def test_inviting_again_leaves_the_keys_alone_unless_they_are_renewed(tmp_path):
    def owner(key):
        with writer(tmp_path / "results") as store:
            return KeyTable(store).owner(key)

    (tmp_path / "class.csv").write_text("name,id\nada,1\nben,2\n")
    old = invite(tmp_path, "--roster", "class.csv")["ada"]["key"]
    again = arena("invite results cy --roster class.csv", cwd=tmp_path)
    assert [line.split(",")[0] for line in again.stdout.split()] == ["name", "cy"]
    assert "ada and ben" in again.stderr and "--renew" in again.stderr
    assert keys.invite(tmp_path / "results", ["Ada"]) == ([], ["ada"]) and owner(old) == "ada"
    new = invite(tmp_path, "Ada", "--renew")["ada"]["key"]
    assert (owner(old), owner(new)) == (None, "ada")


def test_a_roster_needs_only_names(tmp_path):
    (tmp_path / "club.csv").write_text("name\nada\nBen Okri\n")
    assert list(invite(tmp_path, "--roster", "club.csv")) == ["ada", "Ben Okri"]


def test_an_open_link_has_no_name(tmp_path):
    (row,) = invite(tmp_path, "--open").values()
    assert row == {
        "name": "",
        "key": row["key"],
        "link": f"{keys.DEFAULT_URL}start.html#{row['key']}",
    }
    assert "Nobody else" in arena("invite results --close", cwd=tmp_path).stdout
    arena("invite results ada --open", cwd=tmp_path, status=2)


@pytest.mark.parametrize("keywords", [{}, {"fresh": True}, {"fresh": True, "dry_run": True}])
def test_a_tournament_leaves_a_ladders_folder_alone(tmp_path, keywords):
    keys.invite(tmp_path, ["ada"])
    with pytest.raises(InputError, match="holds a ladder"):
        run_tournament(games="ambush", bots=["random", "greedy"], out=tmp_path, **keywords)
    with pytest.raises(InputError, match="holds a ladder"):
        run_duel("ambush", "random", "greedy", out=tmp_path, fresh=True)
    assert keys.invite(tmp_path, ["ada"]).known == ["ada"] and not list(tmp_path.glob("previous*"))


def test_kept_settings_stand_in_for_a_missing_file_or_table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "about.md").write_text("Cake")
    top = 'time = "1s/move"\nsandbox = false\n[limits]\nmemory_mb = 99'
    write_rules(tmp_path, top, 'closes = 2027-02-01T17:00:00Z\nabout = "about.md"')
    first = load_ladder(None)
    kept = Kept(*json.loads(json.dumps(first.kept, default=str)))
    write_rules(tmp_path)
    assert (load_ladder(None, kept).closes, load_ladder(None, kept).about) == (None, "")
    (tmp_path / "tournament.toml").write_text('games = ["ambush"]')
    (tmp_path / "about.md").unlink()
    assert load_ladder(None, kept).closes == first.closes
    (tmp_path / "tournament.toml").unlink()
    later = load_ladder(None, kept)
    for key in ("games", "time", "limits", "closes", "about"):
        assert getattr(later, key) == getattr(first, key)
    assert later.sandbox and later.keeps_house


def test_submit_can_use_a_socks_proxy(tmp_path, monkeypatch):
    """The proxy is a port of our own that nothing listens at, so nothing leaves this machine."""
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{unheard.getsockname()[1]}")
        with pytest.raises(WorkError, match="refused"):
            terms_of(site_of("https://ladder.invalid"))


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_submit_trusts_the_certificate_that_it_is_given_and_says_how(tmp_path, monkeypatch):
    request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=ladder -keyout key -out crt"
    request += " -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(request.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "crt", tmp_path / "key")
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        address = site_of(f"https://127.0.0.1:{server.server_port}")
        for expected in ("set SSL_CERT_FILE", "501"):  # 501 is this server's own answer.
            Thread(target=server.handle_request, daemon=True).start()
            with pytest.raises(WorkError, match=expected):
                terms_of(address)
            monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "crt"))


def test_submit_sends_its_file_in_pieces_and_says_how_far_it_is(site, tmp_path):
    (file := tmp_path / "bot.zip").write_bytes(bytes(200_000))
    site.set(uploads_per_hour=1)
    site.send(site.key, b"x")
    events = []
    with pytest.raises(WorkError, match="1 upload an hour"):
        submit(file, site_of(site.url), site.key, events.append)
    assert len(events) > 3 and events[-1].done == events[-1].total == 200_000
