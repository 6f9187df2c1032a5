import random
from math import dist, inf

import pytest
import shapely
from msgspec.structs import replace
from pytest import approx

from game.board import spaces
from game.board.bases import Disc
from game.board.ground import afford
from game.board.measure import gap
from game.board.obstacles import EDGE, Effect
from game.board.sight import sight
from game.board.table import Table
from game.engine.terrain import Layout
from tests.board.tables import ELL, R, anywhere, box, close_to, man, scatter, shape, table_of, tent


def clearance(table, base, path):
    """The least gap along a path, worked out by shapely alone."""
    line = shapely.LineString(path) if len(path) > 1 else shapely.Point(path[0])
    solid = [part.thing for part in table.scenery.parts if part.effect.stops_bases]
    gaps = [line.distance(part.core) - part.radius for part in solid]
    others = [other for other in table.bases.values() if other.id != base.id]
    gaps += [line.distance(shapely.Point(other.at)) - other.radius for other in others]
    return min(gaps) - base.radius


@pytest.mark.parametrize("seed", range(3))
def test_sweeps_agree_with_shapely(seed):
    rng = random.Random(seed)
    table = scatter(rng, 25, 15, side=30)
    stopped = 0
    for base in list(table.bases.values()) * 30:
        path = base.at, close_to(rng, base.at, 5), close_to(rng, base.at, 5)
        if hit := table.sweep(base, path, {EDGE}):
            stopped += 1
            assert clearance(table, base, path) < 0
            short = table.until_blocked(base, path, {EDGE})
            assert short[-1] == approx(hit.point)
            assert clearance(table, base, short) == approx(0, abs=0.0021)
            assert table.sweep(base, short, {EDGE}) is None
        else:
            assert clearance(table, base, path) > -0.0021
    assert 100 < stopped < 400


def test_a_base_in_contact_may_leave_or_slide_but_not_push():
    a = man("a", 5, 5)
    table = table_of([box("wall", "wall", 0, 5 + R, 20, 6)], [a, man("b", 5 + 2 * R, 5)])
    assert table.sweep(a, [a.at, (2, 5)]) is None
    assert table.sweep(a, [a.at, (5, 2)]) is None
    assert table.sweep(a, [a.at, (7, 4)]).id == "b"
    assert table.sweep(a, [a.at, (7, 4)], {"b"}) is None
    assert table.sweep(a, [a.at, (4, 8)]).id == "wall"


def test_a_base_backs_out_of_an_overlap():
    a = man("a", 5, 5)
    table = table_of([], [a, man("b", 5.3, 5)])
    assert table.sweep(a, [a.at, (2, 5)]) is None
    assert table.sweep(a, [a.at, (8, 5)]).distance == 0


def test_the_edge_stops_a_base_unless_ignored():
    a = man("a", 5, 5)
    table = table_of([], [a])
    assert table.sweep(a, [a.at, (-1, 5)]).point == approx((R, 5))
    assert table.sweep(a, [a.at, (-1, 5)], {EDGE}) is None
    assert not table.fits(a.placed((0.2, 5)))


def test_what_is_near_and_underfoot():
    a = man("a", 1.5, 1.5)
    others = [man("far", 9, 1.5), man("c", 3.5, 1.5), man("b", 1.5, 1.5 + 2 * R)]
    wall = shape("l", "wall", ELL)
    table = table_of([wall, box("mat", "rug", 1, 1, 2, 2)], [a, *others])
    assert table.near(a, 2) == ["b", "c"]
    assert table.touching(a) == ["b"]
    assert table.near(wall, 1) == ["a", "b", "c"]
    assert table.fits(a)
    assert [part.id for part in table.parts_at(a.at)] == ["mat"]
    assert [found.id for found in table.overlaps(a.placed((0.3, 0.3)))] == ["l"]
    assert [found.id for found in table.overlaps(Disc((9, 1.5)))] == ["far"]


def test_ground_costs_the_worst_of_what_overlaps():
    table = table_of([box("d", "dune", 2, 0, 6, 9), box("w", "water", 5, 0, 7, 9)])
    path = (0, 1), (3, 1), (8, 1)
    assert table.cost(path) == approx(2 + 3 * 2 + 2 * 4 + 1)
    assert table.cost(path, {"w"}) == approx(12)
    assert table.until_spent(path, 10)[-1] == approx((5.5, 1))


@pytest.mark.parametrize("via", [1, 2, 2.5, 3])
def test_a_toll_is_paid_once_wherever_the_path_bends(via):
    table = table_of([box("h", "hedge", 2, 0, 3, 9)])
    assert table.cost([(0, 1), (via, 1), (5, 1)]) == approx(6)


def test_a_hollow_hedge_takes_one_toll_and_stops_those_who_cannot_pay():
    table = table_of([shape("h", "hedge", ELL, at=(2, 2))])
    assert table.cost([(1, 2.2), (9, 2.2)]) == approx(9)
    short = table.until_spent([(1, 2.2), (9, 2.2)], 1.5)
    assert table.cost(short) == approx(1, abs=0.01)


def test_effects_may_depend_on_the_terrain():
    effects = {"rock": lambda rock: Effect(stops_bases=rock.properties["size"] > 2)}
    rocks = [box("low", "rock", 2, 0, 3, 9, size=2), box("tall", "rock", 5, 0, 6, 9, size=3)]
    table = Table(Layout(48, 48), effects, {rock.id: rock for rock in rocks})
    hit = table.sweep(man("a", 1, 1), [(1, 1), (9, 1)])
    assert (hit.id, hit.height) == ("tall", 3)


def test_a_table_keeps_answering_for_its_own_state():
    terrain, a = {"w": box("w", "wall", 8, 0, 9, 9)}, man("a", 1, 1)
    effects = {"wall": Effect(stops_bases=True)}
    before = Table(Layout(48, 48), effects, terrain, [a, man("b", 5, 1)])
    after = Table(Layout(48, 48), effects, terrain, [a, man("b", 5, 5)])
    terrain.clear()
    cleared = Table(Layout(48, 48), effects, terrain, [a])
    for _ in range(2):
        hits = [table.sweep(a, [a.at, (12, 1)]) for table in (before, after, cleared)]
        assert [hit and hit.id for hit in hits] == ["b", "w", None]


def test_used_and_fresh_spaces_agree(monkeypatch):
    rng = random.Random(4)
    terrain = scatter(rng, 8, 0, side=12).scenery.terrain

    def answers(men):
        table = table_of(terrain, men)
        return [
            (table.near(a, 3), table.sweep(a, [a.at, men[0].at]), sight(table, a, men[0]))
            for a in men
        ]

    def crowd():
        # Whole inches make many equal distances.
        keys = rng.sample(range(20), rng.randint(5, 20))
        return [man(f"m{n}", *map(round, anywhere(rng, 12)), rng.choice([R, 0.5])) for n in keys]

    crowds = [crowd() for _ in range(30)]
    for men, used in [(men, answers(men)) for men in crowds]:
        monkeypatch.setattr(spaces, "_sceneries", [])
        assert answers(men) == used


def test_no_base_slips_past_the_end_of_a_thin_line():
    rng = random.Random(5)
    table = table_of([shape("canvas", "wall", [(5, 5), (5.54, 4.57)], 0.02)])
    for _ in range(3000):
        a = man("a", *close_to(rng, (5, 5), 0.9))
        path = a.at, close_to(rng, a.at, 0.6)
        if table.fits(a):
            assert bool(table.sweep(a, path)) == (clearance(table, a, path) < -0.002)


def test_a_point_in_line_with_a_thin_line_is_outside_it():
    table = table_of([shape("canvas", "wall", [(5, 5), (8, 5)], 0.02)])
    assert table.fits(man("a", 8.5, 5))
    assert table.sweep(man("a", 10, 5), [(10, 5), (7, 5)]).point == approx((8.02 + R, 5))


def test_the_quick_answers_agree_with_the_full_ones():
    rng = random.Random(5)
    table = scatter(rng, side=30)
    blocked = fitting = 0
    for base in [*table.bases.values()] * 5:
        start, spots = base.centre, [close_to(rng, base.centre, 2) for _ in range(6)]
        fits = [table.fits(base.placed(spot)) for spot in spots]
        assert table.which_fit(base, spots) == fits
        stopped = [bool(table.sweep_leg(base, start, spot)) for spot in spots]
        assert [bool(table.in_the_way(base, start, spot)) for spot in spots] == stopped
        blocked, fitting = blocked + sum(stopped), fitting + sum(fits)
    assert 100 < blocked < 800 and 100 < fitting < 800


def test_who_is_near_is_asked_afresh_when_a_base_moves_or_goes():
    a = man("a", 5, 5)
    assert table_of([], [a, man("b", 6, 5)]).near(a, 1) == ["b"]
    assert table_of([], [a, man("b", 9, 5)]).near(a, 1) == []
    assert table_of([], [a, man("b", 6, 5)]).near(a, 1) == ["b"]
    assert table_of([], [a]).near(a, 1) == []


def test_a_tent_that_is_cut_shares_its_space_but_not_its_answers():
    whole, a = tent(), man("a", 21.6, 18)
    cut = replace(whole, parts=whole.parts[:2] + whole.parts[3:])
    before, after = table_of([whole]), table_of([cut])
    assert before.scenery.space is after.scenery.space
    for _ in range(3):
        hits = [table.sweep(a, [a.at, (21.6, 21)]) for table in (before, after)]
        assert [hit and hit.id for hit in hits] == ["tent", None]
    assert len(after.scenery.space) == 4


def test_the_screens_near_a_base_come_nearest_first():
    rng = random.Random(5)
    table, most = scatter(rng, 60, 0, 24), 0
    screens = [it for it in table.scenery.parts if it.effect.stops_sight or it.effect.cover]
    for _ in range(200):
        base = man("a", *anywhere(rng, 24))
        gaps = sorted((gap(base, it.thing), it.key) for it in screens)
        near = [key for apart, key in gaps if apart <= 1]
        assert [it.key for it in table.screens_near(base, 1)] == near
        most = max(most, len(near))
    assert most > 2


def test_a_line_is_priced_as_an_allowance_is_spent():
    rng = random.Random(6)
    table, dearer = scatter(rng, 60, 0, 24), 0
    for _ in range(400):
        start = anywhere(rng, 24)
        end = close_to(rng, start, 4)
        cost = table.cost((start, end))
        assert cost == afford(table.scenery, start, end, inf, ())[1]
        dearer += cost > dist(start, end) + 0.01
    assert dearer > 20
