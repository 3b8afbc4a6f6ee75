"""What a program may print before its action: notes, and questions about the rules."""

import re
from contextlib import contextmanager

from pyramidarena.v1.ambush_pb2 import AmbushObservation
from referee.registry import game_box, load_game
from tests.clients.puppet import prompt
from tests.clients.running import ending, local
from tests.harness import arena, reasons_of, records
from tests.manual.pages import page

# Prints each legal action but the last as a line of its own, and answers with all that it hears.
PARROT = """\
import sys
from urllib.parse import quote, unquote

for line in sys.stdin:
    keyword, *words = line.split()
    if keyword == "start":
        print("ready", flush=True)
    elif keyword == "go":
        *lines, last = [unquote(word).removeprefix(">") for word in words]
        print(*lines, sep="\\n", flush=True)
        heard = []
        for _ in range(int(last)):
            while not (heard.append(input()) or heard[-1].startswith(("done", "refused"))):
                pass
        print(quote("|".join(heard) or "said"), flush=True)
"""


@contextmanager
def parrot(folder):
    (folder / "bot.py").write_text(PARROT)
    (folder / "bot.toml").write_text('command = "python bot.py"\nprotocol = "stdio"\n')
    with local(folder) as (stream, bot):
        stream.begin()
        yield stream, bot


def saying(*lines, answers=0, observation=None):
    return prompt(*(f">{line}" for line in lines), str(answers), observation=observation)


def test_notes_are_joined_and_a_bad_value_costs_only_a_hint(tmp_path):
    with parrot(tmp_path) as (stream, bot):
        reply = stream.ask(saying(r"note a\nb\\n\c", "note", "value -1e3", "value 0,5", "note d"))
        assert (reply.action, reply.note, reply.value) == ("said", "a\nb\\n\\c\nd", -1000)
        stream.close()
        assert "skipped 'value 0,5': `value` takes one number" in ending(bot)[1]


def test_a_legal_action_that_is_spelt_like_a_keyword_is_an_action(tmp_path):
    with parrot(tmp_path) as (stream, _):
        assert stream.ask(prompt("expand", "0")).action == "expand"


def test_a_bad_question_is_refused_and_the_program_plays_on(tmp_path):
    refusals = {
        "expand": "write it as `expand STATE`",
        "expand 1 2": "write it as `expand STATE`",
        "expand 12345": "there is no state 12345",
        "expand -1": "'-1' is not a whole number",
        f"observe {2**64}": "is not a whole number",
        f"imagine {2**32}": "is not a whole number from 0 to 4294967295",
        "imagine 10001": "at most 10,000 positions",
        "playouts 1": "write it as `playouts COUNT DEPTH STATE...`",
    }
    game = load_game("ambush")
    seen = game_box("ambush").view(game).observe(game.start(), 1)
    with parrot(tmp_path) as (stream, _):
        for question, why in refusals.items():
            action = stream.ask(saying(question, answers=1, observation=seen)).action
            assert action.startswith("refused ")
            assert why in action
        impossible = AmbushObservation()
        assert (
            "refused" in stream.ask(saying("imagine 1", answers=1, observation=impossible)).action
        )


def test_the_end_of_a_game_has_ranks_and_nobody_to_act(tmp_path):
    game = load_game("ambush")
    seen = game_box("ambush").view(game).observe(game.start(), 1)
    with parrot(tmp_path) as (stream, _):
        state = stream.ask(saying("imagine 1", answers=1, observation=seen)).action.split()[1]
        heard = stream.ask(saying(f"advance {state} forfeit", answers=1)).action
    assert re.fullmatch(r"position \d+ - 1000000.0 forfeit\|scores 0 0\|ranks 2 1\|done", heard)


def test_the_manuals_script_that_looks_ahead_beats_random_and_leaves_notes(tmp_path):
    manual = page("line-protocol.md").partition("## Looking ahead")[2]
    (tmp_path / "me").mkdir()
    (tmp_path / "me" / "bot.sh").write_text(re.search(r"```sh\n(.*?)```", manual, re.DOTALL)[1])
    (tmp_path / "me" / "bot.toml").write_text('command = "sh bot.sh"\nprotocol = "stdio"\n')
    line = "run --game ambush --bot ./me --bot random --rounds 2 --seed 1 --time 60s+1s"
    arena(line, cwd=tmp_path)
    assert reasons_of("me", tmp_path / "results") == [None] * 4
    for record in records(tmp_path / "results"):
        seat = record["bots"].index("me")
        assert record["ranks"][seat] < record["ranks"][1 - seat]
        own = [index for index, (mover, _) in enumerate(record["actions"]) if mover == seat]
        assert [note["index"] for note in record["notes"]] == own
