from itertools import pairwise
from random import Random

import pytest
import shapely

from game.engine.terrain import Part, Terrain
from game.scenarios.kidnap.canvas import THICKNESS, pitched, with_hole
from game.scenarios.kidnap.tents import OPENING

SQUARE = Part("floor", ((-1.6, -1.2), (1.6, -1.2), (1.6, 1.2), (-1.6, 1.2))), (0.0, 1.2)
ROUND = Part("floor", ((0.0, 0.0),), 1.55), (0.0, 1.55)


def whole(floor, door):
    return pitched(Terrain("tent", "tent", "tent", (0, 0), 0, (floor, Part("door", (door,)))))


def lines(tent):
    return [it.points for it in tent.parts if it.kind == "canvas"]


@pytest.mark.parametrize(("floor", "door"), [SQUARE, ROUND])
def test_a_hole_takes_from_the_canvas_what_shapely_would(floor, door):
    rng = Random(1)
    for _ in range(60):
        tent = whole(floor, door)
        for _ in range(4):
            before = shapely.MultiLineString(lines(tent))
            tent = with_hole(tent, (rng.uniform(-2, 2), rng.uniform(-2, 2)))
            holes = shapely.points([it.points[0] for it in tent.parts if it.kind == "hole"])
            gaps = shapely.union_all(shapely.buffer(holes, OPENING / 2 + THICKNESS, quad_segs=16))
            after = shapely.MultiLineString(lines(tent))
            assert after.length == pytest.approx((before - gaps).length, abs=2e-3)
            assert not after.intersects(gaps.buffer(-1e-3))


@pytest.mark.parametrize(("floor", "door"), [SQUARE, ROUND])
def test_a_whole_tent_is_one_line_from_doorpost_to_doorpost(floor, door):
    wall = lines(whole(floor, door))
    assert len(wall) > 4
    assert all(one[1] == other[0] for one, other in pairwise(wall))
