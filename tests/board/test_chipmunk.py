"""The queries put straight to Chipmunk answer as Pymunk's own do."""

from random import Random

import pytest

from game.board.chipmunk import Convex, Kinds, Space
from tests.board.tables import anywhere

SQUARE = (0, 0), (1, 0), (1, 1), (0, 1)


def spot(rng):
    """Often on a grid, so that lines run through corners and end on edges."""
    if rng.random() < 0.5:
        return rng.randrange(24) / 2, rng.randrange(24) / 2
    return anywhere(rng, 12)


def strewn(rng):
    """A space, and by owner each of its shapes that has the first bit."""
    space, wanted = Space(), {}
    for owner in range(24):
        (x, y), bits = spot(rng), rng.choice([1, 2, 3])
        points, radius = rng.choice([(SQUARE, 0), (SQUARE[:2], 0.05), (SQUARE[:1], 0.6)])
        convex = space.add(tuple((x + a, y + b) for a, b in points), radius, bits, owner)
        if bits & 1:
            wanted[owner] = convex.shape
    return space, wanted


@pytest.mark.parametrize("seed", range(3))
def test_lines_through_a_space(seed):
    rng, counts = Random(seed), set()
    space, shapes = strewn(rng)
    for _ in range(600):
        line = spot(rng), spot(rng), rng.choice([0, 0.4])
        if line[0] != line[1]:
            hits = {key: it.segment_query(*line) for key, it in shapes.items()}
            expected = {key: hit.alpha for key, hit in hits.items() if hit}
            assert {owner: share for share, _, owner in space.along(*line, Kinds(1))} == expected
            first = space.first(*line, Kinds(1))
            assert (first[0] if first else 1) == min(expected.values(), default=1)
            counts.add(len(expected))
    assert {0, 1, 2} < counts


@pytest.mark.parametrize("seed", range(3))
def test_points_in_a_space(seed):
    rng, counts = Random(seed), set()
    space, shapes = strewn(rng)
    for _ in range(600):
        point, reach = spot(rng), rng.uniform(0, 2)
        gaps = {key: it.point_query(point).distance for key, it in shapes.items()}
        expected = {key: gap for key, gap in gaps.items() if gap < reach}
        assert {owner: gap for gap, _, owner in space.around(point, reach, Kinds(1))} == expected
        nearest = space.nearest(point, reach, Kinds(1))
        assert (nearest and nearest[0]) == min(expected.values(), default=None)
        counts.add(len(expected))
    assert {0, 1, 2} < counts


def test_a_shape_by_itself():
    rng, convex = Random(1), Convex(((4, 4), (8, 5), (6, 8)), 0.3)
    for _ in range(200):
        start, end = anywhere(rng, 12), anywhere(rng, 12)
        hit, near = convex.shape.segment_query(start, end, 0.2), convex.shape.point_query(start)
        assert convex.met(start, end, 0.2) == (hit and hit.alpha)
        found = convex.nearest(start)
        assert (found.point, found.distance, found.gradient) == near[1:]
        assert (convex.distance(start), convex.outward(start)) == near[2:]
