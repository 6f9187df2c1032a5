import random
from itertools import pairwise
from math import asin, dist, inf

import pytest
import shapely
from pytest import approx

from game.board.bases import Disc
from game.board.lines import polar, turned
from game.board.measure import EPSILON, gap, touching
from game.board.paths import advance, path_into, path_to
from game.board.placing import connected
from game.board.reach import reach
from game.board.routes import walking_distance, walking_route
from tests.board.tables import ELL, R, anywhere, box, close_to, man, scatter, shape, table_of, tent


def assert_legal(table, base, route, limit=inf):
    assert route.path[0] == base.at
    rounded = [(round(x, 4), round(y, 4)) for x, y in route.path]
    assert table.sweep(base, route.path) is table.sweep(base, rounded) is None
    assert table.fits(base.placed(route.end))
    assert table.cost(route.path) == approx(route.cost)
    assert table.cost(route.path) <= limit + EPSILON


@pytest.mark.parametrize("seed", range(4))
def test_every_suggestion_passes_the_check_of_the_table(seed):
    rng = random.Random(seed)
    table = scatter(rng, 25, 25, side=26)
    bent = 0
    for base in list(table.bases.values()) * 3:
        goal = close_to(rng, base.at, 6)
        if route := path_to(table, base, goal, 10):
            assert_legal(table, base, route, 10)
            assert route.end == goal
            bent += len(route.path) > 2
        for target in rng.choice(list(table.bases.values())), rng.choice(table.scenery.terrain):
            inches = rng.choice([0, 1])
            if route := path_into(table, base, target, 12, inches=inches):
                assert_legal(table, base, route, 12)
                assert gap(base.placed(route.end), target) <= max(inches, 0.01)
        goal = rng.choice([Disc(anywhere(rng, 26)), target])
        assert_legal(table, base, advance(table, base, goal, 4), 4)
    assert bent > 3


@pytest.mark.parametrize("seed", range(4))
def test_a_way_is_found_wherever_shapely_finds_room(seed):
    rng = random.Random(seed)
    table = scatter(rng, 45, 0, side=24, slow=False)
    places = [p for p in (anywhere(rng, 24) for _ in range(100)) if table.fits(Disc(p, R + 0.05))]
    for start, goal in pairwise(places):
        route = path_to(table, Disc(start, R), goal)
        if connected(table, [start, goal], R + 0.05):
            assert route.cost == approx(walking_distance(table, start, goal, R), rel=0.02)
        elif not connected(table, [start, goal], R - 0.01):
            assert route is walking_route(table, start, goal, R) is None


def test_a_door_one_base_wide_is_found_from_every_side():
    rng = random.Random(0)
    table = table_of([tent()])
    for _ in range(100):
        a = man("a", *close_to(rng, (21.6, 21), 6))
        if table.fits(a):
            assert_legal(table, a, path_to(table, a, (20.5, 20.5)))
    assert path_to(table, man("ogre", 21.6, 26, 0.79), (21.6, 21)) is None
    assert path_to(table_of([tent(0.75)]), man("a", 21.6, 26), (21.6, 21)) is None


@pytest.mark.parametrize("beside", ["a base", "a wall"])
def test_a_gap_just_wider_than_a_base_is_found_however_it_is_turned(beside):
    for angle in range(0, 90, 3):

        def place(x, y, angle=angle):
            return tuple(20 + it for it in turned((x, y), angle))

        bases, walls = [man("left", *place(-2 * R - 0.03, 0))], []
        if beside == "a base":
            bases.append(man("right", *place(2 * R, 0)))
        else:
            walls.append(shape("w", "wall", [place(R, -9), place(R, 9)]))
        table, a = table_of(walls, bases), man("a", *place(-0.3, -1.5))
        route = path_to(table, a, place(-0.3, 1.5), 3.2)
        assert route, angle
        assert_legal(table, a, route)


def test_a_wide_body_winds_through_a_house():
    walls = [
        box(f"w{n}", "wall", 12 * n, 3 * (n % 2), 12 * n + 0.5, 45 + 3 * (n % 2))
        for n in range(1, 6)
    ]
    table, pair = table_of(walls, size=(72, 48)), man("pair", 3, 24, 1.3)
    route = path_to(table, pair, (69, 24))
    assert_legal(table, pair, route)
    assert 230 < route.cost < 245


def test_a_path_leaves_the_hollow_of_an_l_by_its_end():
    a = man("a", 11, 11)
    table = table_of([shape("l", "wall", ELL, at=(10, 10))], [a])
    assert 8 < path_to(table, a, (9, 9)).cost < 10
    assert path_to(table, a, (9, 9), limit=8) is None


def test_slow_ground_is_skirted_only_when_that_is_cheaper():
    a = man("a", 5, 20)
    assert path_to(table_of([box("w", "water", 8, 19, 12, 21)]), a, (15, 20)).cost < 10.4
    assert path_to(table_of([box("w", "water", 8, 5, 9, 35)]), a, (15, 20)).cost == approx(13)


def test_a_charge_reaches_at_exactly_its_allowance():
    a, b = man("a", 5, 5), man("b", 13 + 2 * R, 5)
    table = table_of([], [a, b])
    assert touching(a.placed(path_into(table, a, b, 8).end), b)
    assert touching(a.placed(path_into(table, a, b, 7.991).end), b)
    assert path_into(table, a, b, 7.98) is None


def test_a_charge_goes_round_a_friend_to_a_free_side():
    a, friend, b = man("a", 5, 5), man("f", 10 - 2 * R, 5), man("b", 10, 5)
    table = table_of([], [a, friend, b])
    route = path_into(table, a, b)
    assert touching(a.placed(route.end), b)
    assert route.cost < 4.9


def test_an_advance_spends_its_allowance_and_shuns_contact():
    a, b = man("a", 5, 5), man("b", 10, 5)
    table = table_of([], [a, b])
    assert advance(table, a, b, 2).end == approx((7, 5))
    assert 0.01 < gap(a.placed(advance(table, a, b, 8, shun={"b"}).end), b) < 0.1


def test_an_advance_queues_at_a_door_that_is_held():
    a = man("a", 21.6, 17)
    table = table_of([tent()], [a, man("guard", 21.6, 22.4)])
    assert dist(advance(table, a, Disc((21.6, 21)), 20).end, (21.6, 22.4)) < 1


def test_an_advance_passes_a_friend_on_a_long_way_round():
    a, wall = man("a", 13, 3), box("wall", "wall", 14, 0, 14.5, 45)
    table = table_of([wall], [a, man("friend", 13, 5)])
    route = advance(table, a, Disc((16, 3)), 8)
    assert_legal(table, a, route, 8)
    assert route.end[1] > 10.5


@pytest.mark.parametrize("seed", range(3))
def test_reach_agrees_with_the_path_finder(seed):
    rng = random.Random(seed)
    table = scatter(rng, 25, 15, side=30)
    for base in list(table.bases.values())[:6]:
        region = reach(table, base, 8)
        for _ in range(120):
            goal = close_to(rng, base.at, 7)
            if region.boundary.distance(spot := shapely.Point(goal)) > 0.25:
                limit = 8.4 if region.contains(spot) else 7.6
                assert region.contains(spot) == bool(path_to(table, base, goal, limit))


def test_reach_flows_through_a_door_and_shrinks_in_water():
    a = man("a", 19, 24)
    region = reach(table_of([tent(), box("w", "water", 0, 25, 48, 40)], [a]), a, 6)
    assert shapely.contains_xy(region, [21.6, 19, 19], [21, 26.2, 26.4]).tolist() == [1, 1, 0]
    assert sum(part.area > 0 for part in region.geoms) == 1
    assert reach(table_of(), a, 0).is_empty


@pytest.mark.parametrize("spare", [0.02, 0.06])
@pytest.mark.parametrize("turn", [0.1, 0.35, 0.6])
def test_a_charge_finds_the_last_tight_place_round_its_target(turn, spare):
    away = 2 * R + 0.005
    beside = 2 * asin(R / away) + spare / 2 / away
    angles = turn + beside, turn - beside, turn + 2.2, turn - 2.2
    ring = [man(f"r{n}", *polar((20, 20), it, away)) for n, it in enumerate(angles)]
    mover, target = man("a", 26, 20), man("t", 20, 20)
    route = path_into(table := table_of(bases=[mover, target, *ring]), mover, target, 6.5)
    assert_legal(table, mover, route, 6.5)
    assert touching(mover.placed(route.end), target)
    assert spare < 0.05 or list(table.touching(mover.placed(route.end))) == ["t"]
