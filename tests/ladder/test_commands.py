"""`[ladder]`, `arena invite` and `arena submit`, where no ladder need run."""

import socket
from datetime import UTC, datetime

import pytest

from arena.ladder import keys
from arena.ladder.config import load_ladder
from arena.ladder.store import writer
from arena.ladder.store.keys import KeyTable
from arena.ladder.submit import site_of
from arena.model.errors import InputError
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


@pytest.mark.parametrize("names", [["ben", "Ben"], ["ben", " "], ["ben", "a\nb"]])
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
