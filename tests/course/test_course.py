"""A course's inbox, packed as students and course sites pack it, from the dry run to the pages."""

import json
import zipfile

import pytest

from tests.bots.host import write_files
from tests.bots.packing import KIT_BOT, MANIFEST, packed
from tests.harness import arena, leaderboard, records

RANDOM = KIT_BOT.replace("turn.legal_actions[0]", "turn.random.choice(turn.legal_actions)")
GIVES_UP = RANDOM.replace("        return", "        1 / (len(turn.history) < 12)\n        return")
WHOLE = {"bot.py": RANDOM, "bot.toml": MANIFEST}

PEOPLE = ["ash", "bay", "elm", "fig", "fir", "gum", "ivy", "oak", "pine", "plum", "rowan", "sloe"]
PEOPLE += ["teak", "vine", "willow", "yew"]
INBOX = {
    "one file_70001.py": RANDOM,
    "70002.tar.gz": WHOLE,
    "Ellen Moss_70003_assignsubmission_file_/final.zip": WHOLE,
    "capital_70004.zip": {"bot.py": RANDOM, "Bot.toml": MANIFEST},
    "notepad_70005.zip": {"bot.py": RANDOM, "bot.toml.txt": MANIFEST},
    "github_70006.zip": {"x-main/LICENSE": ""} | {f"x-main/app/{n}": t for n, t in WHOLE.items()},
    "windows_70007.zip": WHOLE | {"bot.toml": 'command = "py bot.py"'},
    "bare_70008.zip": {"agent.py": RANDOM},
    "nested_70009/work/bot.py": RANDOM,
    "nested_70009/work/bot.toml": MANIFEST,
    "twice_70010_88001_bot.zip": WHOLE | {"bot.py": "exit()"},
    "twice_LATE_70010_88002_bot-1.zip": WHOLE,
    "needs_70011.zip": WHOLE | {"requirements.txt": "numpy==1.0\n"},
    "crashes_70012.zip": WHOLE | {"bot.py": GIVES_UP},
    "unclear_70013.zip": {"70013_a.py": RANDOM, "b.py": RANDOM},
    "elsewhere_70014.zip": WHOLE | {"bot.toml": MANIFEST + 'games = ["infiltrate"]'},
    "essay_70015.pdf": "%PDF-1.7",
    "stranger_79999.zip": WHOLE,
}
LEFT_OUT = {
    "hand-in 1": "is not on the roster",
    "teak": "could be the bot: 70013_a.py and b.py",
    "vine": "plays none of the games",
    "willow": "is not a bot",
    "yew": "has handed in nothing",
}


def course(folder, inbox, submissions="inbox", more=""):
    files = {name: packed(name, content) for name, content in inbox.items()}
    if submissions == "inbox":
        write_files(folder / "inbox", files)
    else:
        write_files(folder, {submissions: packed(submissions, files)})
    rows = [f"{name};{70001 + number}" for number, name in enumerate(PEOPLE)]
    roster = "\r\n".join(["Group B;", "Name;ID", *rows]).encode("utf-8-sig")
    keys = f'games = ["ambush"]\nrounds = 1\nsubmissions = "{submissions}"\nroster = "class.csv"\n'
    write_files(folder, {"class.csv": roster, "tournament.toml": keys + more})


def versions(out):
    return {bot: v for r in records(out) for bot, v in zip(r["bots"], r["versions"], strict=True)}


@pytest.mark.slow
@pytest.mark.usefixtures("sandbox")
def test_everything_in_a_sites_download_plays_or_is_listed_with_its_cause(tmp_path):
    course(tmp_path, INBOX, "download.zip", 'pairing = "swiss"')
    done = arena("run --dry-run --format json", cwd=tmp_path, status=1)
    rehearsal = json.loads(done.stdout)
    tried = {bot["bot"]: bot for bot in rehearsal["bots"]}
    assert {name: bot["verdict"] for name, bot in tried.items()} == {
        name: "failed" if name == "sloe" else "ok" for name in PEOPLE[:12]
    }
    assert "ZeroDivisionError" in tried["sloe"]["output"]
    causes = {one["name"]: one["cause"] for one in rehearsal["left_out"]}
    assert causes.keys() == LEFT_OUT.keys()
    assert not {name: causes[name] for name, cause in LEFT_OUT.items() if cause not in causes[name]}
    for warning in (
        "plum: twice_LATE_70010_88002_bot-1.zip replaces twice_70010_88001_bot.zip",
        "rowan's requirements.txt is not met: numpy is ",
        "ash plays the same as random",
    ):
        assert warning in done.stderr

    done = arena("run --format json", cwd=tmp_path)
    listed = json.loads(done.stdout)["left_out"]
    assert {one["name"]: one["cause"] for one in listed} == causes
    summary = done.stderr[done.stderr.index("Playing ") :]
    assert all(f"{one['name']}: left out" in summary for one in listed)
    assert {row["bot"] for row in leaderboard(tmp_path / "results")} == set(PEOPLE[:12])

    arena("report results --out site", cwd=tmp_path)
    standings = (tmp_path / "site/index.html").read_text()
    assert "hand-ins were left out" in standings
    assert not any(cause in standings for cause in LEFT_OUT.values())
    pages = "".join(page.read_text() for page in (tmp_path / "site").rglob("*.html"))
    assert [word for word in ("_7001", "70013_", "_79999", "Moss") if word in pages] == []


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        pytest.param("a_70001.zip", {"bot.toml": "command=0x" + "f" * 5000}, "has a number longer"),
        pytest.param(
            "a_70001.zip", WHOLE | {"bot.py": "def ("}, "be started", marks=pytest.mark.slow
        ),
        pytest.param(
            "a_70001-1.zip", WHOLE | {"bot.py": "1/0"}, "be started", marks=pytest.mark.slow
        ),
        pytest.param("a_70001.rar", "Rar!", "is not a bot", marks=pytest.mark.slow),
    ],
    ids=["unreadable", "crashes", "second upload", "not a bot"],
)
def test_a_broken_new_version_leaves_the_last_good_one_playing(tmp_path, name, content, cause):
    house = 'workers = 1\n[[bots]]\nbuiltin = "random"\n'
    course(tmp_path, {"a_70001.zip": WHOLE, "b_70002.py": RANDOM}, more=house)
    arena("run --no-sandbox", cwd=tmp_path)
    before = versions(tmp_path / "results")

    if "-1" not in name:
        (tmp_path / "inbox/a_70001.zip").unlink()
    write_files(tmp_path / "inbox", {name: packed(name, content)})
    summary = json.loads(arena("run --no-sandbox --rounds 2 --format json", cwd=tmp_path).stdout)
    (ash,) = (one for one in summary["left_out"] if one["name"] == "ash")
    assert (ash["file"], ash["still_playing"], cause in ash["cause"]) == (name, True, True)
    assert (summary["reused"], summary["played"]) == (6, 6)
    assert versions(tmp_path / "results") == before
    assert not any(record["forfeits"] for record in records(tmp_path / "results"))


@pytest.mark.slow
def test_a_second_upload_that_works_is_a_new_version_of_the_same_entrant(tmp_path):
    course(tmp_path, {"a_70001.py": RANDOM, "b_70002.py": RANDOM}, more="workers = 1")
    arena("run --no-sandbox", cwd=tmp_path)
    first = versions(tmp_path / "results")
    write_files(tmp_path / "inbox", {"a_70001 (1).py": KIT_BOT})
    assert "ash has changed: 2 matches set aside" in arena("run --no-sandbox", cwd=tmp_path).stderr
    second = versions(tmp_path / "results")
    assert (second.keys(), second["bay"]) == (first.keys(), first["bay"])
    with zipfile.ZipFile(tmp_path / f"results/entrants/ash/{second['ash']}.zip") as kept:
        assert kept.read("bot.py").decode() == KIT_BOT


@pytest.mark.slow
@pytest.mark.usefixtures("sandbox")
def test_the_sandbox_flag_confines_bots_of_the_command_line(tmp_path):
    secret = write_files(tmp_path, {"grades.csv": ""}) / "grades.csv"
    nosy = f"import os\nassert not os.path.exists({str(secret)!r})\n{RANDOM}"
    nosy = f"try: import rival\nexcept ImportError: pass\n{nosy}\n"
    files = {"bot.py": nosy}
    write_files(tmp_path / "inbox", {"rival.py": "exit('a rival was copied in')"})
    write_files(tmp_path / "inbox", files | {"ben.zip": packed("ben.zip", files)})
    for command in (
        "run --game ambush --rounds 1 --bot inbox/ben.zip --bot inbox/bot.py",
        "duel ambush inbox/ben.zip inbox/bot.py --max-matches 2",
    ):
        done = arena(f"{command} --sandbox --workers 1 --out out --fresh", cwd=tmp_path)
        assert "your permissions" not in done.stderr
        assert [record["forfeits"] for record in records(tmp_path / "out")] == [[], []]


@pytest.mark.slow
def test_a_hand_in_keeps_its_own_clock_through_a_freeze_and_a_ruling(tmp_path):
    course(tmp_path, {"a_70001.py": RANDOM, "b_70002.py": RANDOM})
    write_files(tmp_path, {"late.py": f"{RANDOM}# late"})
    run = "run --no-sandbox --workers 1 --time-for ash=30s+1s"
    arena(run, cwd=tmp_path)
    arena("freeze results", cwd=tmp_path)
    assert "ignores" not in arena(run, cwd=tmp_path).stderr
    arena("accept results ash late.py --reason ill --no-sandbox", cwd=tmp_path)
    assert "Played 2 matches" in arena(run, cwd=tmp_path).stderr
    for record in records(tmp_path / "results"):
        assert record["seat_times"][record["bots"].index("ash")] == "30s+1s"


@pytest.mark.slow
def test_a_knockout_resumes_unchanged_after_its_winner_is_erased(tmp_path):
    inbox = {"a_70001.py": RANDOM, "b_70002.py": GIVES_UP, "c_70003.py": GIVES_UP}
    course(tmp_path, inbox, more='pairing = "knockout"\nworkers = 1\nsandbox = false')
    arena("run", cwd=tmp_path)
    arena("erase results ash --yes", cwd=tmp_path)
    before = leaderboard(tmp_path / "results")
    assert "Played 0 matches" in arena("run", cwd=tmp_path).stderr
    assert leaderboard(tmp_path / "results") == before
    arena("void results --reason lost --bot", before[0]["bot"], cwd=tmp_path)
    assert "was erased, and still has a match" in arena("run", cwd=tmp_path, status=2).stderr
