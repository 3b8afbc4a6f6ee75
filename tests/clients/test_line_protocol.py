"""Shell scripts as entrants: each slip gets its verdict, and a hint in `arena show`."""

import re

import pytest

from referee.registry import game_ids
from tests.harness import arena, forfeits_of, reasons_of, records
from tests.manual.pages import page

LOOP = """\
while read -r keyword first rest; do
  case $keyword in
    start) {start} ;;
    go) {go} ;;
  esac
done
"""
UNFLUSHED = """\
import sys
for line in sys.stdin:
    if line == "start\\n":
        print("ready", flush={flush})
    elif line.startswith("go "):
        print(line.split()[1])
"""


def script(start="echo ready", go='echo "$first"'):
    return LOOP.format(start=start, go=go)


def play(folder, code, *more, interpreter="sh", start="20s"):
    bot = folder / "me"
    bot.mkdir()
    (bot / "bot").write_text(code)
    (bot / "bot.toml").write_text(f'command = "{interpreter} bot"\nprotocol = "stdio"\n')
    (folder / "cup.toml").write_text(f'[limits]\nstart = "{start}"\n')
    arena("run cup.toml --bot ./me --bot random --rounds 1 --workers 1", *more, cwd=folder)
    return folder / "results"


def shown(out):
    return arena("show", out, records(out)[0]["match"]).stdout


def test_the_script_in_the_manual_plays_every_game(tmp_path):
    manual = page("line-protocol.md")
    code = re.search(r"```sh\n(.*?)```", manual, re.DOTALL)[1]
    games = [f"--game={game}" for game in game_ids()]
    out = play(tmp_path, code, *games, "--bot", "other=random", "--time", "60s+1s")
    assert set(reasons_of("me", out)) == {None}
    assert {record["game"] for record in records(out)} == set(game_ids())


@pytest.mark.parametrize(
    ("go", "reason", "detail", "hint"),
    [
        ('echo "let me see"; echo "$first"', "illegal", "'let me see'", "is for answers only"),
        ("exit 3", "crash", "exited with status 3", "ended without answering `go`"),
        ("exit 0", "crash", "exited with status 0", "ended without answering `go`"),
        ("kill -SEGV $$", "crash", "killed by SIGSEGV", "ended without answering `go`"),
        ("echo error no idea", "crash", "no idea", "no idea"),
        ('sleep 2.4; echo "$first"', "timeout", "within the 2 s", "came too late"),
        ('printf %s "$first"', "timeout", "within the 2 s", "must end it with a newline"),
    ],
)
def test_a_slip(tmp_path, go, reason, detail, hint):
    out = play(tmp_path, script(go=go), "--game=ambush", "--time=2s/move")
    assert reasons_of("me", out) == [reason] * 2
    assert detail in forfeits_of("me", out)[0]["detail"]
    assert hint in shown(out)


@pytest.mark.parametrize(("flush", "question"), [(False, "start"), (True, "go")])
def test_a_forgotten_flush(tmp_path, flush, question):
    code = UNFLUSHED.format(flush=flush)
    clock = ["--game=ambush", "--time=1s/move"]
    out = play(tmp_path, code, *clock, interpreter="python3 -E", start="6s")
    assert reasons_of("me", out) == ["timeout"] * 2
    assert re.search(rf"no answer to `{question}` .* must flush", shown(out))


def test_a_late_program_is_one_foul_and_is_not_taken_for_the_next(tmp_path):
    late_once = '[ -e slept ] || { : >slept; sleep 2.5; }; echo "$first"'
    out = play(tmp_path, script(go=late_once), "--game=pyramid-ball", "--time=2s/move")
    assert reasons_of("me", out) == [None] * 2
    assert [action for r in records(out) for _, action in r["actions"]].count("foul") == 1
