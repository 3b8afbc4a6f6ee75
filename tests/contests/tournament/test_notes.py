"""Who gets to read a bot's notes, and a bot with a rules service in the sandbox."""

import json

import pytest

import arena as api
from arena.contests.live import read_live
from arenabot import Bot
from tests.course.test_submissions import MANIFEST, needs_sandbox, submit
from tests.harness import Run, arena, wait_for

NOTING = """\
import os, sys, time
from arenabot import Bot, run

class Noting(Bot):
    def act(self, turn):
        while sys.argv[1:] and len(turn.history) > 3 and not os.path.exists(sys.argv[1]):
            time.sleep(0.01)
        turn.note("my plan\\n\\x1b[2J", len(turn.history))
        return turn.legal_actions[0]

run(Noting)
"""
ASKING = """\
import os, grpc
from pyramidarena.v1 import rules_pb2, rules_pb2_grpc
rules = rules_pb2_grpc.RulesServiceStub(grpc.insecure_channel(os.environ["ARENA_RULES_ADDRESS"]))
assert len(rules.Start(rules_pb2.StartRequest(game="ambush")).position.legal_actions) == 48
"""


def noting_bots(folder):
    lines = map(json.loads, arena("export results", cwd=folder).stdout.splitlines())
    return {record["bots"][note["seat"]] for record in lines for note in record.get("notes", ())}


@needs_sandbox
@pytest.mark.slow
def test_a_submissions_notes_are_exported_only_if_the_organiser_allows_it(tmp_path):
    submit(tmp_path, "stranger", ASKING + NOTING, MANIFEST + "rules = true\n")
    (tmp_path / "own.py").write_text(ASKING + NOTING)
    settings = (
        'games = ["ambush"]\nrounds = 1\nworkers = 1\nsubmissions = "inbox"\n'
        '[[bots]]\nname = "own"\ncommand = "python own.py"\nrules = true\n'
    )
    (tmp_path / "tournament.toml").write_text(settings)
    arena("run", cwd=tmp_path)
    assert noting_bots(tmp_path) == {"own"}
    (tmp_path / "tournament.toml").write_text(f"publish_notes = true\n{settings}")
    arena("run", cwd=tmp_path)
    assert noting_bots(tmp_path) == {"own", "stranger"}


@pytest.mark.slow
def test_a_spectator_gets_no_note_and_show_prints_it_afterwards(tmp_path):
    (tmp_path / "noting.py").write_text(NOTING)
    out = tmp_path / "results"

    def is_under_way():
        live = read_live(out)
        return live and any(len(match.actions) > 3 for match in live.running)

    # By its full path, since a file made during the run is not in the copy that the bot plays from.
    line = f"run --game ambush --bot 'me=python noting.py {tmp_path}/go' --bot random --rounds 1"
    with Run(f"{line} --time none --workers 1", cwd=tmp_path) as run:
        wait_for(is_under_way)
        assert "my plan" not in (out / "live.json").read_text()
        (tmp_path / "go").touch()
        assert run.wait() == 0, run.stderr
    record = next(r for r in api.open_results(out).records() if r.bots[0] == "me")
    shown = arena("show", out, record.match).stdout.splitlines()
    first = next(number for number, line in enumerate(shown) if line.startswith("1. me"))
    assert shown[first + 1 : first + 3] == ["   value 0", "   note: my plan"]
    assert shown[first + 3].startswith("   note: ")
    assert "\x1b" not in shown[first + 3]


class Thinker(Bot):
    async def act(self, turn):
        turn.note(f"after {len(turn.history)}", -1)
        return turn.legal_actions[0]


def test_a_bot_in_process_may_be_async_and_its_notes_are_kept():
    record = api.play_match("ambush", [Thinker, "random"], seed=1, raise_errors=True)
    own = [index for index, (seat, _) in enumerate(record.actions) if seat == 0]
    assert [(n.index, n.text, n.value) for n in record.notes] == [
        (i, f"after {i}", -1) for i in own
    ]
