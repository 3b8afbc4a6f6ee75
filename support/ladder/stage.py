"""A real `arena ladder` on loopback, and bots to upload to it."""

import csv
import io
import re
import signal
import time
import zipfile
from contextlib import contextmanager
from pathlib import Path

import httpx

from arena.results.store import ORGANISER, Store
from support.commands import Run, arena, wait_for

HOUSE = '[[bots]]\nbuiltin = "greedy"\n'

PYTHON_BOT = """
from arenabot import Bot, run

class Player(Bot):
    def act(self, turn):
        print({says!r})
        turn.note({says!r})
        return {action}

run(Player)
"""

# A shell starts in a hundredth of Python's time.
SHELL_BOT = """
while read -r keyword first rest; do
  case $keyword in
    match) id=$first ;;
    start) echo ready ;;
    go) echo '{says}' >&2; {before} echo "$first" ;;
  esac
done
"""


def python_bot(says="thinking", action="turn.random.choice(turn.legal_actions)"):
    return PYTHON_BOT.format(says=says, action=action).encode()


def shell_bot(says="thinking", build=None, before=""):
    """A zip of a bot that plays the first legal action. `build` and `before` are shell code."""
    files = {
        "bot.toml": 'command = "sh bot.sh"\nprotocol = "stdio"\n',
        "bot.sh": SHELL_BOT.format(says=says, before=before),
    }
    if build:
        files["bot.toml"] += 'build = "sh build.sh"\n'
        files["build.sh"] = build
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def write_rules(folder, top="", ladder="", bots=HOUSE, game="ambush"):
    text = f'games = ["{game}"]\nworkers = 1\n{top}\n[ladder]\n{ladder}\n{bots}'
    Path(folder, "tournament.toml").write_text(text)


def invite(folder, *names):
    """By name, the row that `arena invite` prints."""
    printed = arena("invite results", *names, cwd=folder).stdout
    return {row["name"]: row for row in csv.DictReader(io.StringIO(printed))}


class Visitor:
    """Somebody who uses a ladder's routes."""

    def __init__(self, url=""):
        self.url, self.client = url, httpx.Client(base_url=url, timeout=60, trust_env=False)

    def ask(self, method, path, key=None, headers=None, **request):
        bearer = {"Authorization": f"Bearer {key}"} if key else {}
        return self.client.request(method, path, headers=bearer | (headers or {}), **request)

    def get(self, path, key=None):
        return self.ask("GET", path, key)

    def send(self, key, data, file="bot.zip"):
        return self.ask("POST", "api/submissions", key, params={"filename": file}, content=data)

    def verdict(self, key, sent, seconds=120):
        assert sent.status_code == 202, sent.text

        def answered():
            time.sleep(0.05)
            answer = self.get(f"api/submissions/{sent.json()['id']}", key).json()
            return answer if answer["state"] in ("accepted", "refused") else None

        return wait_for(answered, seconds)

    def enter(self, key, data, file="bot.zip"):
        verdict = self.verdict(key, self.send(key, data, file))
        assert verdict["state"] == "accepted", verdict["report"]
        return verdict["id"]

    def join(self, link, name):
        return self.ask("POST", "api/entrants", link, json={"name": name})

    def row(self, name):
        return next((row for row in self.get("api/standings").json() if row["bot"] == name), None)

    def wait_for_matches(self, name, matches=1):
        return wait_for(lambda: (row := self.row(name)) and row["matches"] >= matches and row, 120)


class Ladder(Run, Visitor):
    """Runs the `tournament.toml` in `folder`."""

    def __init__(self, folder, *flags, port=0):
        super().__init__(f"ladder --out results --port {port}", *flags, cwd=folder)
        self.folder, self.out = Path(folder), Path(folder, "results")
        Visitor.__init__(self)

    def wait_until_up(self):
        wait_for(lambda: "arena invite" in self.stderr or self.process.poll() is not None)
        assert self.process.poll() is None, self.stderr
        self.url = self.client.base_url = re.search(r"http://127\.0\.0\.1:\d+/", self.stderr)[0]
        return self

    def matches(self, **filters):
        with Store.open(self.out, ORGANISER) as store:
            return list(store.matches(order="oldest", **filters))

    def stop(self):
        self.processes()
        self.process.send_signal(signal.SIGTERM)
        assert self.wait() == 130 and "Traceback" not in self.stderr, self.stderr
        wait_for(lambda: not self.processes(), 15)

    def __exit__(self, *error):
        self.client.close()
        super().__exit__(*error)


@contextmanager
def running(folder, *flags):
    with Ladder(folder, *flags) as ladder:
        yield ladder.wait_until_up()
        if ladder.process.poll() is None:
            ladder.stop()
