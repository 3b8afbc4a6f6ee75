import pytest

from arena.ladder.names import could_pass_for, look_alike


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("ada", "\u0430d\u0430"),  # Cyrillic
        ("KATE", "\u039a\u0391\u03a4\u0395"),  # Greek
        ("kate", "\u041a\u0410\u0422\u0415"),
        ("bill", "biII"),
        ("bot1", "botl"),
        ("BOB", "B0B"),
        ("mia", "rnia"),
        ("a b", "a\u00a0 b\u2800"),
        ("zoë", "z\u043e\u0435\u0308"),
        ("ada", "ad\u200d\ufe0fa"),
    ],
)
def test_names_that_look_alike(one, other):
    assert look_alike(one, other) and look_alike(other, one) and could_pass_for(one, other)


@pytest.mark.parametrize("names", ["ada adam", "zoe zoë", "bot1 bot2", "明 朋", "ann.a anna"])
def test_names_that_differ(names):
    assert not could_pass_for(*names.split())


def test_a_stranger_is_held_to_more_than_a_roster_is():
    assert could_pass_for("AIice", "alice") and not look_alike("Ian", "Lan")
