"""From an open link to a key, and what somebody without a key may read."""

import asyncio
import io
import zipfile
from datetime import UTC, datetime

import httpx
import pytest

from arena.contests import rulings
from arena.ladder import joining, keys
from arena.ladder.starters import LANGUAGES, Language
from arena.ladder.web.app import ladder_application

PAST = datetime(2020, 1, 1, tzinfo=UTC)


@pytest.fixture
def link(site):
    return keys.open_link(site.folder).key


def test_a_link_gives_a_key_until_it_is_closed(site, link):
    joined = site.join(link, "  <b>Zoe\u0308</b>   1 ")
    name, key = joined.json().values()
    assert (joined.status_code, name) == (201, "<b>Zoë</b> 1")
    assert "&lt;b&gt;Zoë&lt;/b&gt; 1" in site.get("me.html", key).text
    assert site.get("api/matches", link).status_code == 401
    assert [site.join(other, "bo").status_code for other in (None, key)] == [401, 401]

    second = keys.open_link(site.folder).key
    assert [site.join(one, name).status_code for one, name in ((link, "bo"), (second, "cy"))] == [
        201,
        201,
    ]
    assert keys.close_links(site.folder) == 2
    assert site.join(link, "dee").status_code == 403
    assert site.get("api/matches", key).status_code == 200


def test_a_name_that_is_taken_or_bad_is_refused_and_ends_no_key(site, link):
    for name in ("ada", "ADA", "\u0430da", "a\u200bda", "\uff41da"):
        assert site.join(link, name).status_code == 409
    for name in ("", " ", "\u3164", "a\x1bb", "x" * 101, 7):
        assert site.join(link, name).status_code == 400
    assert site.get("api/matches", site.key).status_code == 200


def test_the_cap_counts_those_who_are_not_withdrawn(site, link):
    site.set(max_entrants=2)
    assert [site.join(link, name).status_code for name in ("bo", "cy")] == [201, 403]
    rulings.withdraw(site.folder, "bo", "spam")
    assert [site.join(link, name).status_code for name in ("bo", "cy")] == [409, 201]


def test_one_address_may_join_only_so_often(site, link, monkeypatch):
    monkeypatch.setattr(joining, "JOINS_AN_ADDRESS", 2)
    *joined, refused = (site.join(link, name) for name in ("bo", "cy", "dee"))
    assert [answer.status_code for answer in (*joined, refused)] == [201, 201, 429]
    assert 500 < int(refused.headers["retry-after"]) <= 600
    proxied = {"X-Forwarded-For": "192.0.2.7"}
    assert site.ask("POST", "api/entrants", link, proxied, json={"name": "dee"}).status_code == 201


def test_the_terms_need_no_key_and_say_whether_it_is_open(site, link):
    terms = site.get("api/contest").json()
    assert list(terms) == ["name", "games", "options", "time", "clock", "limits", "closes", "state"]
    assert (terms["time"], terms["closes"], terms["state"]) == ("10s+0.1s", None, "open")
    assert (terms["limits"]["memory_mb"], terms["limits"]["upload_mb"]) == (1024, 50)
    site.set(closes=PAST)
    assert site.get("api/contest").json()["state"] == "closed"
    assert "This ladder closed on" in site.get("start.html").text
    assert site.join(link, "bo").status_code == 403
    rulings.freeze(site.folder)
    assert site.get("api/contest").json()["state"] == "frozen"


def test_the_organisers_words_are_markdown_and_never_markup(site):
    site.set(about="# Prizes\n\n**Cake** <script>x</script> [a](javascript:x) ![b](//x.example/b)")
    page = site.get("start.html").text
    assert "<h2>Prizes</h2>" in page and "<strong>Cake</strong> &lt;script&gt;" in page
    assert 'href="javascript' not in page and 'src="//x' not in page


def test_a_starter_needs_no_key_and_is_offered_only_with_its_tools(site, monkeypatch):
    zipped = site.get("api/starters/python.zip").content
    assert {"bot.py", "bot.toml"} <= set(zipfile.ZipFile(io.BytesIO(zipped)).namelist())
    assert site.get("api/starters/cobol.zip").status_code == 404
    monkeypatch.setitem(LANGUAGES, "go", Language("Go", ("no-such-tool",)))
    assert "no tools for Go" in site.get("api/starters/go.zip").json()["error"]
    assert "starters/go.zip" not in site.get("start.html").text


def test_a_trailing_slash_never_leads_to_another_scheme(site):
    for method, path in (("GET", "api/standings/"), ("POST", "api/submissions/?filename=a.py")):
        answer = site.ask(method, path, site.key)
        assert (answer.status_code, answer.headers["location"]) == (
            307,
            ".." + path[3:].replace("s/", "s"),
        )
    assert site.ask("GET", "api/standings/", follow_redirects=True).json() == []
    assert site.get("static").status_code == 404


def test_a_page_acts_only_for_the_entrant_that_it_shows(site, link):
    site.ask("POST", "api/sign-in", site.join(link, "cy").json()["key"])
    own_page = {"Origin": site.url[:-1]}
    for path in ("submissions", "challenges", "sign-out"):
        assert (
            site.ask("POST", f"api/{path}?as=ada", None, own_page, content=b"x").status_code == 409
        )
    assert site.get("api/submissions").json() == site.get("api/submissions", site.key).json() == []
    assert (
        site.ask("POST", "api/submissions?as=cy", None, own_page, content=b"x").status_code == 202
    )


def test_visitors_cannot_play_where_no_core_is_spare(site):
    async def start():
        transport = httpx.ASGITransport(ladder_application(site.requests, most_games=0))
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            game = {"game": "ambush", "opponent": "greedy", "seat": 0}
            return await client.post("play", json=game, headers={"Origin": "http://localhost"})

    assert "no processor to spare" in asyncio.run(start()).json()["error"]
