from math import dist
from random import Random

import pytest

from game.ui.scenes.marks import first_clear


def test_a_label_goes_to_the_first_point_that_no_piece_crowds():
    points = [(x, 0) for x in range(10)]
    assert first_clear(points, [(0, 0), (3, 0)], 2) == (6, 0)
    assert first_clear(points, [], 2) == (0, 0)
    assert first_clear(points, [(5, 0)], 5) is None


@pytest.mark.parametrize("seed", range(20))
def test_the_short_cut_finds_what_trying_every_pair_finds(seed):
    dice = Random(seed)
    points, taken = ([(dice.uniform(0, 9), dice.uniform(0, 9)) for _ in range(n)] for n in (60, 12))
    clear = (it for it in sorted(points) if all(dist(it, other) > 2 for other in taken))
    assert first_clear(sorted(points), taken, 2) == next(clear, None)
