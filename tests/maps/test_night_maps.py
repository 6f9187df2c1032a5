"""The shipped market is legal and fair, and the space map marks the right hexes."""

import math
from itertools import combinations

import pytest
from shapely import Point, affinity, box

from game.board.layout import read_table
from game.board.shapes import outline
from game.resources import MAPS

BASE = 1.2


def market(kind):
    _, terrain = read_table(MAPS / "market.tmx")
    found = [it for it in terrain.values() if it.kind == kind]
    assert len(found) == 8
    return found


def test_scenery_is_three_inches_from_the_edges_and_from_other_scenery():
    shapes = [outline(it) for it in market("scenery")]
    assert all(box(3, 3, 45, 33).contains(shape) for shape in shapes)
    assert all(a.distance(b) >= 3 for a, b in combinations(shapes, 2))


@pytest.mark.parametrize("kind", ["scenery", "vessel", "component"])
def test_the_market_is_the_same_turned_half_round(kind):
    things = market(kind)
    for thing in things:
        turned = affinity.rotate(outline(thing), 180, origin=(24, 18))
        (twin,) = [it for it in things if outline(it).hausdorff_distance(turned) < 0.02]
        assert twin.parts[0].kind == thing.parts[0].kind
        assert twin.properties.get("size") == thing.properties.get("size")


@pytest.mark.parametrize("kind", ["vessel", "component"])
def test_each_element_has_one_marker_on_its_outline(kind):
    for element in market("scenery"):
        edge = outline(element).exterior
        assert sum(edge.distance(Point(it.at)) < 0.01 for it in market(kind)) == 1


def test_every_vessel_is_near_the_centre_line():
    assert all(abs(it.at[1] - 18) < 2 * BASE for it in market("vessel"))


def test_components_are_five_inches_apart():
    assert all(math.dist(a.at, b.at) >= 5 for a, b in combinations(market("component"), 2))


def test_space_marks_its_entry_columns_and_its_centre():
    layout, _ = read_table(MAPS / "space.tmx")
    marks = {zone.properties.get("side", zone.kind): zone.at for zone in layout.zones}
    assert (layout.width, layout.height) == (55, 39)
    assert marks == {"upf": (0, 19), "pirates": (54, 19), "centre": (27, 19)}
