"""Whatever a file holds, reading it gives a result or an InputError, and never a traceback."""

import csv
import io
import json
from contextlib import suppress
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from arena.bots.prepare import version_of
from arena.config import hand_in_entrant, load_settings
from arena.config.bots import BOT_KEYS
from arena.config.entrants import DEFAULTS_KEYS
from arena.config.keys import TOP_KEYS
from arena.config.limits import LIMIT_KEYS, REMOTE_KEYS
from arena.config.roster import read_roster
from arena.model.errors import InputError
from tests.bots.host import write_files
from tests.bots.packing import KIT_BOT, MANIFEST, packed

seeded = settings(
    max_examples=100,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)

WORDS = ["", ".", "~", "ambush", "random", "swiss", "stdio", "sh", "\0", "'", "x" * 300, "1s", "²"]
WORDS += ["9" * 400 + "s", "9" * 5000 + "s/move", "1e999s", "a:" + "9" * 5000, "[::1]:0", "\n"]
texts = st.sampled_from(WORDS).map(json.dumps)
scalars = texts | st.sampled_from(
    ["0", "-1", "3", "9" * 99, "0x" + "f" * 5000, "true", "nan", "-inf", "1.5", "2027-01-01"]
)
values = scalars | st.lists(scalars, max_size=2).map(lambda items: f"[{', '.join(items)}]")


def table(keys, **base):
    changes = st.dictionaries(st.sampled_from(list(keys)), values, min_size=1, max_size=2)
    return changes.map(lambda more: "".join(f"{k} = {v}\n" for k, v in (base | more).items()))


GAMES, BOTS = 'games = ["ambush"]\n', '[[bots]]\nbuiltin = "random"\n' * 2
HEADS = {
    "[limits]": LIMIT_KEYS,
    "[remote]": REMOTE_KEYS,
    "[defaults]": DEFAULTS_KEYS,
    "[[bots]]": BOT_KEYS,
    "[options]": ["ambush", "x"],
    "[options.pyramid-ball]": ["toss", "x"],
}
tournaments = table(TOP_KEYS, games='["ambush"]') | st.one_of(
    table(keys).map(f"{GAMES}{head}\n".__add__) for head, keys in HEADS.items()
)


@seeded
@given(tournaments)
def test_any_tournament_file(text):
    Path("cup.toml").write_text(text + BOTS)
    try:
        assert len(load_settings(Path("cup.toml")).entrants) >= 2
    except InputError as error:
        assert str(error).startswith("cup.toml: ")
        assert len(str(error)) < 1500


@seeded
@given(table(["name", "command", "build", "games", "protocol", "rules"], command='"sh"'))
def test_any_manifest(text):
    write_files(Path("ann"), {"bot.toml": text})
    try:
        assert len(version_of(hand_in_entrant("ann", Path("ann")))) == 16
    except InputError as error:
        assert "bot.toml: " in str(error)


PARTS = ["a", "b", "bot.toml", "Bot.toml", "bot.py", "x.py", "x.js", "in.zip", "vendor", "..", "é"]
paths = st.lists(st.sampled_from(PARTS), min_size=1, max_size=3).map("/".join)
bodies = st.sampled_from(["", KIT_BOT, MANIFEST, packed("in.zip", {"bot.py": KIT_BOT})])


@seeded
@given(st.dictionaries(paths, bodies, min_size=1, max_size=4))
def test_any_files_are_read_alike_from_a_zip_and_a_tar(files):
    def outcome(name):
        write_files(Path(), {name: packed(name, files)})
        try:
            return version_of(hand_in_entrant("ann", Path(name)))
        except InputError as fault:
            return fault.cause

    assert outcome("a.zip") == outcome("a.tgz")


@seeded
@given(
    st.lists(st.text('ab ,;"|é', min_size=1).map("n{}n".format), min_size=1),
    st.sampled_from(",;\t"),
    st.binary(max_size=20),
)
def test_any_roster(names, delimiter, noise):
    names = [f"{' '.join(name.split())}{number}" for number, name in enumerate(names)]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("id", "name"), *enumerate(names)])
    Path("a.csv").write_text(text.getvalue(), encoding="utf-8", newline="")
    roster = read_roster(Path("a.csv"))
    assert [(one.name, one.id) for one in roster.people] == [
        (n, str(i)) for i, n in enumerate(names)
    ]
    Path("a.csv").write_bytes(noise + text.getvalue().encode() + noise)
    with suppress(InputError):
        read_roster(Path("a.csv"))
