"""The bridge with real programs, but no network."""

from contextlib import ExitStack, closing

import pytest

from arenabot.bridge import interpreter
from arenabot.bridge.interpreter import Interpreter
from arenabot.bridge.program import Exited, Program
from pyramidarena.v1 import referee_pb2 as pb

START = {"match_start": {"match_id": "m", "game": "unheard-of"}}
END = {"match_end": {"match_id": "m", "ranks": [1, 2]}}


def prompt(number=1, **fields):
    usual = {"legal_actions": ["a", "b c"], "legal_actions_complete": True}
    return {"prompt": {"match_id": "m", "prompt_id": number, **usual, **fields}}


@pytest.fixture
def bot():
    """Starts a shell loop. Gives a function from events to the bridge's last answer."""
    with ExitStack() as programs:

        def started(go, start="echo ready", other=":"):
            cases = f"start) {start};; go) {go};; *) {other};;"
            loop = f"while read -r word rest; do case $word in {cases} esac; done"
            bridge = Interpreter(programs.enter_context(closing(Program(["sh", "-c", loop]))))
            return lambda *events: bridge.handle(pb.PlayResponse(events=events)).events[-1]

        yield started


@pytest.mark.parametrize(
    ("go", "action"),
    [("printf '\\n  a \\r\\n'", "a"), ("echo b%20c", "b c"), ("echo forfeit", "forfeit")],
)
def test_a_good_answer_gets_no_hint(bot, capfd, go, action):
    assert bot(go)(START, prompt(7)).reply == pb.Reply(match_id="m", prompt_id=7, action=action)
    assert "taken as" not in capfd.readouterr().err


def test_a_stray_line_is_the_answer_and_the_next_match_starts_clean(bot, capfd):
    tell = bot("printf 'hmm \\377\\n'; echo a")
    assert tell(START, prompt()).reply.action == "hmm \ufffd"
    assert "was taken as the answer to `go`" in capfd.readouterr().err
    assert tell(END, START).ready.match_id == "m"
    assert "skipped 'a' while waiting for `ready`" in capfd.readouterr().err


def test_a_line_without_end_is_cut(bot):
    assert len(bot("exec cat /dev/zero")(START, prompt()).reply.action) <= 2**17


def test_a_skipped_prompt_still_gives_its_history(bot, capfd):
    tell = bot("echo a", other='echo "$word $rest" >&2')
    stale = prompt(1, history=[{"seat": 1, "action": "x"}])
    assert tell(START, stale, prompt(2, history_start=1)).reply.prompt_id == 2
    tell({"match_end": {"history": [{"action": "y"}]}}, START)
    told = [line for line in capfd.readouterr().err.splitlines() if line.startswith(("pl", "pr"))]
    assert told == ["played 0 1 x", "prompt 2", "played 1 0 y"]


def test_a_prompt_larger_than_the_pipe_arrives_whole(bot):
    tell = bot('echo "${#rest}"')
    assert tell(START, prompt(legal_actions=["a" * 100_000])).reply.action == "100000"


def test_a_late_answer_is_passed_on_with_a_hint(bot, capfd):
    assert bot("sleep 0.05; echo a")(START, prompt(seconds_left=[0.01])).reply.action == "a"
    assert "'a' came too late" in capfd.readouterr().err


@pytest.mark.parametrize(("printed", "advice"), [("", "must flush"), ("a", "with a newline")])
def test_silence_gets_a_hint(bot, capfd, monkeypatch, printed, advice):
    monkeypatch.setattr(interpreter, "_LATE_SECONDS", 0)
    # Printed along with `ready`, so that it is there in time however busy the machine.
    tell = bot("sleep 0.2; echo b", start=f"printf 'ready\\n{printed}'")
    tell(START, prompt(seconds_left=[0]))
    assert advice in capfd.readouterr().err


@pytest.mark.parametrize(
    ("go", "status"), [("exit 3", 3), ("kill -9 $$", -9), ("sleep 1 & exit 4", 4)]
)
def test_an_exit_keeps_its_status(bot, capfd, go, status):
    with pytest.raises(Exited) as exited:
        bot(go)(START, prompt())
    assert exited.value.status == status
    assert "ended without answering `go`" in capfd.readouterr().err
