import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from arena.api.contests import load_tournament
from arena.cli import main
from arena.config import load_settings
from arena.model.errors import InputError
from arena.model.settings import Limits, Settings
from referee.clock import MILLISECOND, SECOND, TimeControl
from tests.config.files import BOTS, GAMES, bot_folder, load, names, write
from tests.manual.pages import page


def test_only_games_and_bots_are_required():
    settings = load()
    assert names(settings) == ["random", "greedy"]
    assert settings == Settings(games=("ambush",), entrants=settings.entrants)


def test_every_plain_key_and_the_flag_that_overrides_it():
    text = """
        name = "Cup"
        rating = "online"
        pairing = "swiss"
        rounds = 3
        time = "1s/move"
        seed = 5
        opening = 4
        workers = 6
        parallel = 7
        scheduler = "tcp://127.0.0.1:1"
        listen = "[::1]:9"
    """
    flags = {"pairing": "gauntlet", "rounds": 1, "time": "none", "seed": 0, "opening": 0}
    flags |= {"workers": 1, "parallel": 1, "scheduler": "tcp://127.0.0.1:2"}

    def values(s):
        return [getattr(s, key) for key in flags] + [s.listening.address, s.name, s.rating]

    per_move = TimeControl(SECOND, per_move=True)
    assert values(load(text)) == [
        *("swiss", 3, per_move, 5, 4, 6, 7, "tcp://127.0.0.1:1", "[::1]:9", "Cup", "online")
    ]
    assert values(load(text, listen="localhost:0", **flags)) == [
        *("gauntlet", 1, None, 0, 0, 1, 1, "tcp://127.0.0.1:2", "localhost:0", "Cup", "online")
    ]


def test_limits_and_remote_tables():
    settings = load(
        '[limits]\nstart = "3s"\nbuild = "1m"\nmemory_mb = 64\nprocesses = 9\ndisk_mb = 5\n'
        '[remote]\nwait = "2m"\ngrace = "50ms"'
    )
    assert settings.limits == Limits(
        start=3 * SECOND,
        build=60 * SECOND,
        memory_mb=64,
        memory_for_all=True,
        processes=9,
        disk_mb=5,
    )
    assert (settings.listening.wait, settings.listening.grace) == (120 * SECOND, 50 * MILLISECOND)


def test_only_options_that_change_a_played_game_are_kept():
    toss = "[options.pyramid-ball]\ntoss = true"
    assert load(toss, games=["pyramid-ball"]).options == {"pyramid-ball": {"toss": True}}
    assert load(toss.replace("true", "false"), games=["pyramid-ball"]).options == {}
    unplayed = load(toss)
    assert unplayed.options == {}
    assert unplayed.warnings == ("[options.pyramid-ball] does nothing: games leaves it out",)


def test_an_opening_that_does_nothing_is_reported():
    (warning,) = load("opening = 2", games=["ambush", "pyramid-ball"]).warnings
    assert warning.startswith("opening does nothing for pyramid-ball")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("round = 2", "round: unknown key; did you mean 'rounds'?"),
        ("rounds = 0", "rounds: must be at least 1, not 0"),
        ("rounds = true", "rounds: must be a whole number, not true"),
        ('time = "fast"', "time: 'fast' is not a time control"),
        ("time = 10", "time: '10' is not a time control"),
        ('pairing = "swis"', "pairing: unknown value 'swis'; did you mean 'swiss'?"),
        ('rating = "elo"', "rating: unknown value 'elo'"),
        ('sandbox = "no"', "sandbox: must be true or false"),
        ('submissions = "nowhere"', "submissions: there is no folder"),
        ('listen = "7070"', "listen: '7070' is not a host and a port"),
        ('listen = "127.0.0.1:70000"', "listen: '127.0.0.1:70000' is not a host and a port"),
        ('listen = "0.0.0.0:7070"', "listen: 0.0.0.0:7070 is open to other machines"),
        ('[remote]\nkey = "cup.toml"', "remote.certificate: is missing"),
        ('[remote]\ncertificate = "a"\nkey = "b"', "remote.certificate: /"),
        (
            '[remote]\ncertificate = "cup.toml"\nkey = "cup.toml"',
            "remote.certificate: cup.toml and",
        ),
        ("[limits]\nstart = 5", "limits.start: '5' is not a time"),
        ('[limits]\nstart = "0s"', "limits.start: must be more than zero"),
        ("[limits]\nmemory = 5", "limits.memory: unknown key; did you mean 'memory_mb'?"),
        ("[limits]\nrounds = 5", "limits.rounds: unknown key here; move it above"),
        ("[options.ambsh]", "options.ambsh: unknown game 'ambsh'; did you mean 'ambush'?"),
        ("[options.pyramid-ball]\ntos = true", "options.pyramid-ball: pyramid-ball has no option"),
        ("[options.ambush]\nrounds = 3", "options.ambush: ambush has no option 'rounds'"),
        ("rounds = ", "is not valid TOML"),
    ],
)
def test_an_error_names_file_key_and_cause(text, message):
    with pytest.raises(InputError, match=re.escape(f"cup.toml: {message}")):
        load(text)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"games": ["ambsh"]}, "--game: unknown game 'ambsh'; did you mean 'ambush'?"),
        ({"bots": ["random"]}, "--bot: too few bots: ambush needs at least 2, not 1"),
        ({"games": ["capture-the-flag-3p"]}, "cup.toml: bots: too few bots"),
        ({"time": "0s"}, "--time: '0s' leaves no time"),
        ({"workers": 0}, "--workers: must be at least 1"),
        ({"seed": -1}, "--seed: must be at least 0"),
        ({"bots": ["random"] * 1001}, "--bot: 1,001 entrants are over the limit of 1,000"),
        (
            {"games": ["capture-the-flag-3p"], "bots": ["random"] * 3, "pairing": "knockout"},
            "--pairing: a knockout needs a game of two seats",
        ),
    ],
)
def test_an_error_names_the_flag(flags, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load(**flags)


def test_the_default_file_is_read_only_without_game_and_bot():
    with pytest.raises(InputError, match="arena init"):
        load_settings(None)
    write("tournament.toml", f"{GAMES}rounds = 9\n{BOTS}")
    assert load_settings(None, seed=1).rounds == 9
    assert load_settings(None, games=["ambush"], bots=["random", "random"]).rounds == 2
    with pytest.raises(InputError, match="--game: names no game"):
        load_settings(None, bots=["random", "random"])
    with pytest.raises(InputError, match="--bot: too few"):
        load_settings(None, games=["ambush"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_from_windows_with_spaces_and_accents_in_its_paths(encoding):
    folder = bot_folder("coupe d'été/mes bots/Zoë")
    text = f'{GAMES}[[bots]]\ndir = "mes bots/Zoë"\n{BOTS}'
    file = Path("coupe d'été/cup.toml")
    file.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    entrant = load_settings(file).entrants[0]
    assert (entrant.name, entrant.source) == ("Zoë", folder)


def test_an_open_address_without_tls_needs_the_opt_out_and_is_warned_of():
    text = 'listen = "0.0.0.0:7070"\n[remote]\ninsecure = true\n[[bots]]\nremote = true'
    (warning,) = load(text).warnings
    assert "no TLS" in warning


def test_init_writes_a_file_that_loads_and_never_overwrites():
    assert CliRunner().invoke(main, ["init", "new/cup"]).exit_code == 0
    file = Path("new/cup/tournament.toml")
    settings = load_settings(file)
    assert (settings.seed, settings.warnings, len(settings.entrants)) == (None, (), 2)

    file.write_text("mine")
    for folder, cause in (("new/cup", "already exists"), (str(file), "is not a folder")):
        again = CliRunner().invoke(main, ["init", folder])
        assert (again.exit_code, cause in again.stderr) == (2, True)
    assert file.read_text() == "mine"


def test_the_lines_that_init_comments_out_are_valid_too():
    CliRunner().invoke(main, ["init"])
    file = Path("tournament.toml")
    file.write_text(re.sub(r"(?m)^# (?=\[|\w+ = )", "", file.read_text()))
    bot_folder("inbox/ann")
    bot_folder("mine")
    write("my_bot.py")
    write("roster.csv", "name,id\nann,ann")
    assert names(load_tournament(None)[0]) == ["greedy", "mine", "script", "guest", "random", "ann"]


@pytest.mark.parametrize("key", ["rounds", "workers", "parallel", "opening"])
def test_the_maximum_that_the_manual_states_is_the_one_enforced(key):
    manual = page("tournament-keys.md")
    stated = re.search(rf"(?m)^\| `{key}` \|.*[Aa]t most ([\d,]+)\. \|$", manual)
    assert stated
    most = int(stated[1].replace(",", ""))
    assert getattr(load(f"{key} = {most}"), key) == most
    with pytest.raises(InputError, match=key):
        load(f"{key} = {most + 1}")


def test_a_huge_name_or_certificate_is_refused():
    with pytest.raises(InputError, match="name: is longer than the limit of 200"):
        load(f'name = "{"x" * 201}"')
    write("huge.pem", "x" * 2**21)
    with pytest.raises(InputError, match=r"huge\.pem is larger than the limit of 1 MB"):
        load('[remote]\ncertificate = "huge.pem"\nkey = "huge.pem"')
