"""A real ladder on a small disk of its own, which is filled and emptied again."""

import shlex
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from arena.bots.sandbox.bubblewrap import _can_size_tmpfs
from arena.ladder.keys import KEY
from support import commands
from support.ladder.stage import Ladder, shell_bot, write_rules
from tests.harness import wait_for
from tests.ladder import needs_sandbox

pytestmark = [needs_sandbox, pytest.mark.slow]


def fill(path):
    with suppress(OSError), path.open("wb", buffering=0) as file:
        while file.write(bytes(4096)):
            pass


def test_it_pauses_keeps_serving_keeps_the_upload_and_goes_on(tmp_path, monkeypatch):
    if not _can_size_tmpfs():
        pytest.skip("this bubblewrap can't size a tmpfs")
    # Equal bots never rest, so matches are being stored as the disk fills.
    house = "".join(f'[[bots]]\nname = "house{n}"\nbuiltin = "random"\n' for n in range(2))
    write_rules(tmp_path, "sandbox = false", bots=house)
    (tmp_path / "results").mkdir()
    mount = ["bwrap", "--dev-bind", "/", "/", "--size", str(2**26), "--tmpfs", tmp_path / "results"]
    first = f'{shlex.join(commands.ARENA)} invite results ada > keys.csv; exec "$@"'
    monkeypatch.setattr(commands, "ARENA", [*mount, "sh", "-c", first, "sh", *commands.ARENA])
    with Ladder(tmp_path) as ladder:
        wait_for(lambda: "The ladder is at" in ladder.stderr)
        ladder.wait_until_up()
        key = KEY.search((tmp_path / "keys.csv").read_text())[0]
        (inside,) = psutil.Process(ladder.process.pid).children()
        filler = Path(f"/proc/{inside.pid}/root{tmp_path}/results/filler")
        ladder.wait_for_matches("house0", 4)

        gate = tmp_path / "gate"
        build = f"until [ -e {gate} ]; do sleep 0.1; done; head -c 99999 /dev/zero > made"
        sent = ladder.send(key, shell_bot(build=build))
        wait_for(lambda: ladder.running("build.sh"))
        fill(filler)
        gate.touch()
        wait_for(lambda: "play is paused" in ladder.stderr and "waits for room" in ladder.stderr)
        for page in ("index.html", "me.html", "start.html"):
            assert "disk is full" in ladder.get(page, key).text
        assert ladder.get("api/submissions", key).json()[0]["state"] in ("queued", "checking")
        late = ladder.send(key, shell_bot())
        assert late.status_code == 503 and "disk is full" in late.json()["error"]

        filler.unlink()
        assert ladder.verdict(key, sent)["state"] == "accepted"
        ladder.wait_for_matches("ada", 4)
        assert not any(row["forfeits"] for row in ladder.get("api/standings").json())
        assert "disk is full" not in ladder.get("index.html").text
        assert "Traceback" not in ladder.stderr
