import random
from itertools import combinations

import pytest
import shapely
from pytest import approx

from game.board.bases import Disc
from game.board.lines import closest_approach, cut, length
from game.board.measure import contains, first_within, gap, touching
from game.board.shapes import Footprint, footprints, outline
from game.engine.terrain import Terrain
from tests.board.tables import ELL, R, anywhere, box, man, scatter, shape


def test_a_polyline_is_measured_and_cut():
    path = (0, 0), (3, 0), (3, 0), (3, 4)
    assert length(path) == 7
    assert cut(path, 5)[-1] == (3, 2)
    assert cut(path, 0) == ((0, 0),)
    assert cut(path, 9) == path
    assert closest_approach(path, (5, 1)) == 4


def test_parts_turn_clockwise_about_the_centre():
    (part,) = footprints(shape("post", "wall", [(2, 0)], 0.5, at=(10, 10), angle=90))
    assert part.points[0] == approx((10, 12))


def test_contact_is_a_gap_of_a_hundredth():
    assert touching(man("a", 1, 1), man("b", 1 + 2 * R + 0.01, 1))
    assert not touching(man("a", 1, 1), man("b", 1 + 2 * R + 0.011, 1))


def test_the_hollow_of_an_l_is_empty():
    wall = shape("l", "wall", ELL)
    assert not contains(wall, (1.5, 1.5))
    assert gap(Disc((1.5, 1.5)), wall) == approx(1.1)


def test_crossing_walls_have_no_gap():
    assert gap(box("a", "wall", 0, 4, 9, 5), box("b", "wall", 4, 0, 5, 9)) <= 0


@pytest.mark.parametrize(
    "points",
    [
        [(0, 0), (0, 0)],
        [(0, 0), (0, 1), (0, 2)],
        [(0, 0), (2, 2), (2, 0), (0, 2)],
        [(0, 0), (0, 0), (2, 0), (0, 2), (0, 0)],
    ],
)
def test_a_carelessly_drawn_shape_can_still_be_measured(points):
    assert gap(Disc((-3, 0)), shape("odd", "wall", points, 0.5)) == approx(2.5)


def test_terrain_without_parts_is_measured_to_its_centre():
    assert gap(Disc((0, 0), 1), Terrain("mark", "mark", "mark", (3, 4))) == approx(4)


def test_gaps_agree_with_shapely():
    rng = random.Random(1)
    terrain = scatter(rng, 25, 0, side=20).scenery.terrain
    for one, other in combinations(terrain, 2):
        assert max(gap(one, other), 0) == approx(outline(one).distance(outline(other)), abs=0.004)
        point = anywhere(rng, 20)
        exact = outline(one).distance(shapely.Point(point))
        assert max(gap(one, Disc(point)), 0) == approx(exact, abs=0.002)


def test_a_path_is_cut_where_it_first_comes_near():
    walker, path = man("a", 0, 0, 0.5), ((0, 0), (4, 0), (4, 10))
    assert first_within(walker, path, Disc((4, 8)), 2)[-1] == approx((4, 5.5))
    assert first_within(walker, path, Disc((0, 1)), 2) == ((0, 0),)
    assert first_within(walker, path, Disc((9, 8)), 2) is None


def test_any_four_corners_split_into_convex_pieces_that_cover_the_same_ground():
    rng = random.Random(4)
    for _ in range(300):
        part = Footprint("it", "wall", tuple(anywhere(rng) for _ in range(4)))
        pieces = [shapely.Polygon(it) for it in part.convex]
        assert all(it.exterior.is_ccw and it.convex_hull.area == approx(it.area) for it in pieces)
        assert (shapely.union_all(pieces) ^ part.core).area == approx(0, abs=1e-6)
