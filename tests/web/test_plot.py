import pytest

from arena.web.plot import Plot


def heights(*values):
    plot = Plot(list(enumerate(values)), len(values))
    return [round(float(plot.y(value)[:-1])) for value in values]


@pytest.mark.parametrize(
    ("values", "from_the_top"),
    [
        ((0, 4, 8), [94, 50, 6]),
        ((0, 4, 8, 1e6), [94, 59, 24, 6]),
        ((-1e6, 0, 4, 4, 8, 1e6), [94, 79, 50, 50, 21, 6]),
        ((0, 0, 1e6), [94, 94, 6]),
        ((3, 3), [50, 50]),
        ((-1e308, 1e308), [94, 6]),
    ],
)
def test_the_value_of_a_won_game_flattens_no_other(values, from_the_top):
    assert heights(*values) == from_the_top
