"""The shipped desert is a legal camp, and each house is open and fair to every seat."""

import math
from functools import cache
from itertools import combinations, product

import pytest
from shapely import Point, affinity, box, get_parts, union_all

from game.board.layout import read_table
from game.board.shapes import outline
from game.resources import MAPS
from game.tiled.pictures import MapPictures

BASE = 0.8
STRIP = 6
STEP = 0.5
houses = pytest.mark.parametrize("width", [48, 72])


def things(name, *kinds):
    _, terrain = read_table(MAPS / f"{name}.tmx")
    return [it for it in terrain.values() if it.kind in kinds]


@cache
def solid(width, *kinds):
    return union_all([outline(it) for it in things(f"house-{width}", *kinds)])


def floor(width, radius, *kinds):
    """Where the centre of something round can stand."""
    return box(0, 0, width, 48) - solid(width, *kinds).buffer(radius, quad_segs=3)


def test_seven_tents_stand_in_the_central_square_with_room_between():
    floors = [outline(it, "floor") for it in things("desert", "tent")]
    assert len(floors) == 7
    assert all(box(18, 18, 30, 30).contains(it) for it in floors)
    assert all(a.distance(b) >= 1.1 for a, b in combinations(floors, 2))


def test_every_tent_has_a_door_in_its_wall_and_both_other_looks():
    pictures = MapPictures(MAPS / "desert.tmx")
    for tent in things("desert", "tent"):
        (door,) = [part.points[0] for part in tent.parts if part.kind == "door"]
        turned = affinity.rotate(Point(door), tent.angle, origin=(0, 0))
        assert outline(tent, "floor").exterior.distance(affinity.translate(turned, *tent.at)) < 0.02
        for look in ("open", "collapsed"):
            assert pictures.tile(f"{tent.art}-{look}").size == pictures.tile(tent.art).size


def test_six_other_pieces_are_four_inches_from_everything():
    pieces = [outline(it) for it in things("desert", "ruin", "dune", "oasis")]
    camp = union_all([outline(it, "floor") for it in things("desert", "tent")])
    assert len(pieces) == 6
    assert all(a.distance(b) >= 4 for a, b in combinations([*pieces, camp], 2))


def test_a_base_passes_every_gap_in_a_ruin():
    for ruin in things("desert", "ruin"):
        walls = get_parts(outline(ruin).buffer(0.01))
        assert min(a.distance(b) for a, b in combinations(walls, 2)) > BASE + 0.1, ruin.name


@houses
@pytest.mark.parametrize("kind", ["wall", "furniture"])
def test_a_house_is_the_same_in_both_mirrors_and_a_square_one_when_turned(width, kind):
    shape, centre = solid(width, kind), (width / 2, 24)
    images = [affinity.scale(shape, *mirror, origin=centre) for mirror in ((1, -1), (-1, 1))]
    if width == 48:
        images.append(affinity.rotate(shape, 90, origin=centre))
    assert all(shape.symmetric_difference(image).area < 0.1 for image in images)


@houses
def test_ten_chests_lie_apart_near_the_centre(width):
    chests = things(f"house-{width}", "chest")
    assert len(chests) == 10
    assert all(math.dist(it.at, (width / 2, 24)) <= 6 for it in chests)
    assert all(outline(a).distance(outline(b)) > 2 * BASE for a, b in combinations(chests, 2))


@houses
def test_three_inch_doorways_join_every_room_to_two_exits_on_each_edge(width):
    (reach,) = [it for it in get_parts(floor(width, 1.5, "wall")) if it.area > 1]
    for edge in ((0, 0, width, 0.1), (0, 47.9, width, 48), (0, 0, 0.1, 48)):
        assert len(get_parts(reach & box(*edge))) == 2


@houses
def test_furniture_seals_off_no_floor(width):
    assert len(get_parts(floor(width, BASE / 2, "wall", "furniture"))) == 1


@houses
def test_each_half_edge_has_room_for_a_large_warband(width):
    free = floor(width, BASE / 2, "wall", "furniture")
    along, inward = range(1, 24), range(1, STRIP)
    for spots in (product(along, inward), product(inward, along)):
        assert sum(free.contains(Point(spot)) for spot in spots) >= 16


def test_long_and_short_edges_of_the_large_house_are_an_equal_walk_from_the_centre():
    free = floor(72, BASE / 2, "wall", "furniture") & box(0, 0, 36, 24)
    strips = {"long": box(0, 0, 36, STRIP - BASE / 2), "short": box(0, 0, STRIP - BASE / 2, 24)}
    reached, walks = Point(36, 24), {}
    for step in range(1, 80):
        reached = reached.buffer(STEP).simplify(0.002) & free
        for name, strip in strips.items():
            if reached.intersects(strip):
                walks.setdefault(name, step * STEP)
    assert walks == {"long": pytest.approx(30.5, abs=1), "short": pytest.approx(30.5, abs=1)}
