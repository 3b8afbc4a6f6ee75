"""What the planes and the numbers mean, and that a version's meaning never changes."""

import hashlib
import re

import pytest

from arenabot.learning import encoding, pettingzoo_env
from tests.arenabot.learning.playing import IDS, OPTIONS, after, each_game, play_out, positions
from tests.manual.pages import page

# Trained weights depend on these. If one changes, raise that encoding's version.
FINGERPRINTS = {
    "ambush_v1": "38607f3f05b9",
    "capture-the-flag_v1": "54055bb35c4e",
    "capture-the-flag-3p_v1": "02ee8cdf33a6",
    "infiltrate_v1": "9dc2985f7e3d",
    "martian-stratego_v1": "35a218fbb0e2",
    "martian-stratego-scrambled_v1": "92258a322657",
    "pyramid-ball_v1": "7219520a11ba",
    "pyramid-ball-advanced_v1": "e7fa5a2c1d4d",
}


@each_game
def test_a_version_keeps_its_arrays_and_its_numbering(game):
    env = pettingzoo_env(game, **OPTIONS.get(game, {}))
    words = [env.encoding.words(side) for side in range(env.encoding.game.seats)]
    seen = [play_out(env)[0], *(p.steps().observation.tobytes() for p in positions(game, 300))]
    fingerprint = hashlib.sha256(repr((words, seen)).encode()).hexdigest()[:12]
    assert fingerprint == FINGERPRINTS[env.encoding.name]


@each_game
def test_every_value_is_within_bounds(game):
    for position in positions(game, 600, seed=2):
        planes = position.steps().observation
        assert planes.shape == position.encoding.shape
        assert 0 <= planes.min() <= planes.max() <= position.encoding.highest


def test_ambush():
    position = after("ambush", "S@a1", "S@b1", "M@a1", "S:ne90")
    assert position.where("own strength") == {(0, 0): pytest.approx(2 / 3)}
    assert position.where("second pyramid") == {(0, 0): pytest.approx(1 / 3)}
    assert position.where("opposing stack") == {(0, 1): 1}
    assert set(position.where("locked")) == {(r, c) for r in (3, 4, 5) for c in (3, 4, 5)}
    assert position.where("own L left")[0, 0] == pytest.approx(1 / 5)
    assert [position.numbers(a) for a in ("S@b1", "L@a2", "S:sw180", "xf6")] == [
        [1],
        [78],
        [109],
        [179],
    ]


def test_infiltrate_from_the_north():
    position = after("infiltrate", "ML SL", "M@a1", "L@f6", "L@b1")
    assert position.where("top own L") == {(0, 0): 1}
    assert position.where("top opposing M") == {(5, 5): 1}
    assert position.where("reserve own S")[3, 3] == 1 / 4
    assert position.numbers("f6-f5") == [6 * 36]
    assert position.numbers("S@e6") == [289]
    assert position.numbers("SSLLL") == [306 + 2, 311, 316 + 3]


@pytest.mark.parametrize("game", ["capture-the-flag", "capture-the-flag-3p"])
def test_capture_the_flag_begins_alike_for_every_seat(game):
    first = after(game)
    assert first.where("own home") == {(first.game.board.side - 1, 0): 1}
    assert len(first.where("on the board")) == len(first.game.board.names)
    for seat in range(1, first.game.seats):
        ours, theirs = first.steps(), after(game, changed={"seat": seat}).steps()
        assert (ours.observation == theirs.observation).all()
        assert (ours.action_mask == theirs.action_mask).all()


def test_martian_stratego_from_the_north():
    position = after("martian-stratego-scrambled", "RYGB/RYGB RYGB/GBRY", "a1-b2")
    assert position.where("own fighting B") == position.where("own medium Y") == {(0, 0): 1}
    assert set(position.where("opposing nest")) == {(6, 6), (7, 5), (7, 3), (7, 1)}
    assert position.where("opposing fighting R") == {}
    assert position.where("own mountain") == {(3, 5): 1}
    assert position.numbers("h8-g7") == [3 * 64]


def test_pyramid_ball_from_the_north():
    position = after("pyramid-ball", seat=1)
    numbers = position.numbers("sse/s..:L/...")
    assert numbers == [56, 56, 57, 56, 60, 60, 60, 60, 60, 67]
    assert position.where("own S") == {(2, 5): 1}
    assert position.where("carrier") == position.where("opposing M") == {(4, 3): 1}
    assert position.where("planned S", *numbers[:4]) == {(4, 5): 1}
    assert position.where("own orders M", *numbers[:4]) == {(0, 0): 1, (1, 6): 1}


def test_a_paused_turn_shows_both_programs():
    position = after("pyramid-ball-advanced", "nnn/nnn/nnn .e./.e./.e.", ".n./.../... .../e../...")
    assert position.state.decision == "place"
    assert position.where("scorer") == {(0, 3): 1}
    assert position.where("opposing orders M") == {(0, 2): 1, (1, 4): 1, (2, 4): 1}
    assert position.where("own orders S") == {(0, 4): 1, (1, 1): 1, (2, 4): 1}


def test_the_manual_has_each_shape_and_count():
    rows = re.findall(
        r"^\| `(\S+_v\d+)` \| (\d+) × (\d+) × (\d+) \| ([\d,]+) \|", page("encodings.md"), re.M
    )
    assert {name: [int(n.replace(",", "")) for n in sizes] for name, *sizes in rows} == {
        codec.name: [*codec.shape, codec.actions] for codec in map(encoding, IDS)
    }
