from math import dist

from pytest import approx

from game.board.measure import touching
from game.board.placing import connected, crowded_by, edge_gap
from game.board.spots import nearest_free, spots_around
from game.engine.terrain import Layout
from tests.board.tables import ELL, R, box, man, shape, table_of, tent


def test_terrain_keeps_its_distance():
    ruin = box("ruin", "wall", 3, 10, 6, 12)
    assert crowded_by(box("new", "dune", 10, 10, 12, 12), [ruin], 4) is None
    assert crowded_by(box("new", "dune", 9.9, 10, 12, 12), [ruin], 4) == "ruin"
    assert crowded_by(box("new", "dune", 4, 10.5, 5, 11), [ruin], 0) == "ruin"
    assert edge_gap(Layout(48, 13), ruin) == 1


def test_a_blocked_door_seals_a_tent_off():
    points = (21.6, 21), (2, 2)
    assert connected(table_of([tent()]), points, R)
    assert not connected(table_of([tent(), box("c", "crate", 20, 22.8, 23, 24)]), points, R)


def test_the_nearest_free_spot_is_just_clear():
    a = man("a", 1, 1)
    table = table_of([box("w", "wall", 10, 10, 20, 20)], [a])
    assert nearest_free(table, a, (5, 5)) == (5, 5)
    assert nearest_free(table, a, (-1, 5)) == (R, 5)
    assert dist(nearest_free(table, a, (11, 15)), (10 - R, 15)) < 0.03
    assert nearest_free(table, a, (15, 15), limit=2) is None
    assert nearest_free(table, a, (5, 5), allowed=lambda spot: spot[0] > 6)[0] == approx(6, abs=0.3)


def test_spots_in_contact_are_free_and_touching():
    a, b, wall = man("a", 5, 11), man("b", 11, 11), shape("l", "wall", ELL, at=(10, 10))
    table = table_of([wall], [a, b])
    for target in b, wall:
        spots = [a.placed(spot) for spot in spots_around(table, a, target)]
        assert len(spots) > 4
        assert all(touching(spot, target) and table.fits(spot) for spot in spots)
