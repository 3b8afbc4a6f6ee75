"""Every route of a real ladder, with no key, a wrong one and a rival's; and bad uploads."""

import re
import socket
from pathlib import Path

import pytest

from arena.ladder.config import LadderSettings
from arena.ladder.requests import Requests
from arena.ladder.web.app import ladder_application
from arena.results.store import ORGANISER, Store
from support.ladder.stage import invite, running, shell_bot, write_rules
from tests.harness import arena, wait_for
from tests.ladder import needs_sandbox

pytestmark = [needs_sandbox, pytest.mark.slow]

MARKUP = "<img src=x onerror=alert(1)>"
SECRET = "a hush-hush <b>plan</b>"
BUILD_SECRET = "a-hush-hush-build"
RULES = "uploads_per_hour = 3\nchallenges_per_hour = 2\nupload_mb = 1"


@pytest.fixture(scope="module")
def ladder(tmp_path_factory):
    """Ada and a rival, each with an accepted upload; Ada has a match that the rival was not in."""
    folder = tmp_path_factory.mktemp("ladder")
    write_rules(folder, ladder=RULES)
    with running(folder) as ladder:
        rows = invite(folder, "ada", MARKUP)
        ladder.ada, ladder.rival = (row["key"] for row in rows.values())
        ladder.upload = ladder.enter(ladder.ada, shell_bot(SECRET, build=f"echo {BUILD_SECRET}"))
        ladder.match = wait_for(lambda: ladder.matches(bot="ada"))[0].id
        ladder.enter(ladder.rival, shell_bot("the rival thinks"), f"{MARKUP}.zip")
        ladder.shared = wait_for(lambda: ladder.matches(bot="ada", opponent=MARKUP))[0].id
        yield ladder
        assert not re.search("arena_[0-9a-f]{48}", ladder.stderr)


def newcomer(ladder, name):
    return invite(ladder.folder, name)[name]["key"]


def every_route():
    app = ladder_application(
        Requests(Path("nowhere"), LadderSettings(games=("ambush",), entrants=())), []
    )
    routes = [route for route in app.routes if hasattr(route, "methods")]
    return sorted((method, route.path) for route in routes for method in route.methods - {"HEAD"})


@pytest.mark.parametrize(("method", "route"), every_route())
def test_no_route_gives_adas_things_to_anyone_else(ladder, method, route):
    known = {"upload": ladder.upload, "match": ladder.match, "bot": "ada", "game": "ambush"}
    path = re.sub(r"\{(\w+)[^}]*\}", lambda found: known.get(found[1], "0"), route)[1:]
    is_private = re.match(r"api/(?!standings|contest|starters|entrants)|me[./]", path)
    before = ladder.get("api/submissions", ladder.ada).json()
    wrong = f"arena_{'0' * 48}"
    for key in (None, wrong, ladder.ada[:-1], ladder.rival):
        answer = ladder.ask(method, path, key)
        assert answer.status_code < 500
        for secret in ("hush-hush", ladder.ada, ladder.rival, wrong):
            assert secret not in answer.text
        assert MARKUP not in answer.text or "html" not in answer.headers["content-type"]
        if is_private and key is None and path.startswith("me"):
            assert answer.status_code == 303 and answer.headers["location"].endswith("sign-in.html")
        elif is_private and key != ladder.rival:
            assert answer.status_code == 401
        elif is_private and "{" in route:
            assert answer.status_code == 404
        if path.startswith("api/") and answer.is_error:
            assert list(answer.json()) == ["error"]
    ladder.client.cookies.clear()
    assert ladder.get("api/submissions", ladder.ada).json() == before
    if is_private and method == "GET" and "{game}" not in route:  # Ambush has no file
        assert ladder.get(path, ladder.ada).status_code == 200


def test_each_sees_its_own_output_and_build_log_as_text(ladder):
    log = f"api/matches/{ladder.shared}/log"
    own, rivals = ladder.get(log, ladder.ada), ladder.get(log, ladder.rival)
    assert SECRET in own.text and "rival" not in own.text
    assert "the rival thinks" in rivals.text and "hush" not in rivals.text
    assert own.headers["content-type"].startswith("text/plain")
    assert "&lt;b&gt;plan" in ladder.get(f"me/matches/{ladder.shared}.html", ladder.ada).text
    submission = ladder.get(f"api/submissions/{ladder.upload}", ladder.ada).json()
    assert list(submission) == ["id", "state", "report"] and BUILD_SECRET in submission["report"]
    assert list(ladder.get("api/matches", ladder.ada).json()[0]) == [
        "match",
        "game",
        "bots",
        "ranks",
        "rated",
    ]
    assert ",".join(ladder.row("ada")) == ladder.get("leaderboard.csv").text.split()[0].lstrip(
        "\ufeff"
    )


def test_a_cookie_serves_only_this_sites_pages_and_ends_with_its_key(ladder):
    key = newcomer(ladder, "cleo")
    signed_in = ladder.ask("POST", "api/sign-in", key)
    cookie = signed_in.headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie and key not in cookie
    assert ladder.get("me.html").status_code == 200
    for origin, status in [("http://elsewhere.example", 403), (None, 403), (ladder.url[:-1], 202)]:
        headers = {"Origin": origin} if origin else {}
        sent = ladder.ask("POST", "api/submissions", headers=headers, content=b"not a zip")
        assert sent.status_code == status
    assert (
        cookie.split(";")[0].split("=")[1].encode()
        not in (ladder.out / "arena.db-wal").read_bytes()
    )

    renewed = arena("invite results CLEO --renew", cwd=ladder.folder)
    assert "Renewed" in renewed.stderr and f"{ladder.url}sign-in.html#arena_" in renewed.stdout
    assert ladder.get("me.html").status_code == 303
    assert ladder.get("api/matches", key).status_code == 401
    ladder.client.cookies.clear()


def first_answer(ladder, key, headers, body=b""):
    """What comes back while the rest of the body is still to be sent."""
    port = int(ladder.url.split(":")[2][:-1])
    with socket.create_connection(("127.0.0.1", port), timeout=30) as connection:
        head = f"POST /api/submissions HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {key}"
        connection.sendall(f"{head}\r\n{headers}\r\n\r\n".encode() + body)
        return connection.makefile("rb").read().decode()  # to the end: the ladder hangs up


def test_too_large_and_too_often_are_refused_before_the_body_is_read(ladder):
    key = newcomer(ladder, "dan")
    assert " 413 " in first_answer(ladder, key, f"Content-Length: {2**20 + 1}")
    chunk = b"100001\r\n" + bytes(2**20 + 1) + b"\r\n"
    assert " 413 " in first_answer(ladder, key, "Transfer-Encoding: chunked", chunk)
    assert ladder.send(key, bytes(20 * 2**20)).json() == {"error": "An upload may have up to 1 MB."}
    for file in ("", "..", "a\nb.py", "x" * 300):
        assert ladder.send(key, b"x", file).status_code == 400
    assert ladder.send(key, b"").status_code == 400

    sent = [ladder.send(key, bytes(2**20), "../../outside.zip") for _ in range(3)]
    refusal = first_answer(ladder, key, "Content-Length: 100")
    assert " 429 " in refusal and "retry-after: 3" in refusal and "3 uploads an hour" in refusal
    assert [ladder.verdict(key, one)["state"] for one in sent] == ["refused"] * 3
    wait_for(lambda: not list(ladder.folder.rglob("outside.zip")))
    assert ladder.row("dan") is None


def test_challenges_are_unrated_and_limited(ladder):
    def challenge(rival, key=ladder.ada):
        return ladder.ask("POST", "api/challenges", key, json={"rival": rival})

    assert [challenge(rival).status_code for rival in ("ada", "nobody")] == [400, 400]
    assert challenge("ada", newcomer(ladder, "eve")).status_code == 400
    asked = [challenge(MARKUP).json()["match"] for _ in range(2)]
    assert challenge("greedy").status_code == 429
    with Store.open(ladder.out, ORGANISER) as store:
        for match in asked:
            (played,) = wait_for(lambda match=match: store.playings(match))
            assert set(played.bots) == {"ada", MARKUP} and not played.rated
    listed = ladder.get("api/challenges", ladder.ada).json()
    assert [(one["match"], one["state"]) for one in listed] == [(m, "played") for m in asked[::-1]]
