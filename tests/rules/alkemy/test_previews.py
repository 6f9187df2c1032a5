import pytest
from shapely import Point

from game.engine.actions import Move
from game.rules.alkemy import odds, previews
from game.rules.alkemy.casting import Cast
from game.rules.alkemy.charges import Charge
from game.rules.alkemy.movement import Run
from game.rules.alkemy.shooting import Shoot
from tests.rules.alkemy.table import at, block, off, table

MEASURED = {"free_measuring": True}


def test_nothing_shown_gives_away_the_distance_to_an_enemy():
    def shown(apart):
        battle = table(
            {"wolf_warrior": at(10), "shaman": at(10, 12, concentration=2), "chinge": off(apart)}
        ).referee
        charge = previews.preview_charge(battle, Charge("wolf-warrior", "chinge"))
        shot = previews.preview_shot(battle, "wolf-warrior", "chinge")
        cast = previews.preview_cast(battle, Cast("shaman", "animal-fury", "chinge"))
        orders = [previews.orders(battle, it) for it in ("wolf-warrior", "shaman")]
        distance = previews.distance(battle, "wolf-warrior", "chinge")
        return (
            orders,
            distance,
            charge.reaches,
            charge.route,
            shot.in_range,
            shot.aimed,
            cast.in_range,
        )

    assert shown(3) == shown(20)


@pytest.mark.parametrize(
    ("own", "other", "fields", "shown"),
    [
        ("knight", "garlan", off(9), 9),
        ("knight", "spearman-1", off(0.5, foes=["knight"]), 0.5),
        ("knight", "spearman-1", off(0.5), None),
        ("priest", "spearman-1", off(1), 1),
        ("priest", "spearman-1", off(1.1), None),
    ],
)
def test_only_friends_adversaries_and_reach_are_measured(own, other, fields, shown):
    battle = table({own: at(10), other: fields, "chinge": at(40)}).referee
    assert previews.distance(battle, own, other) == pytest.approx(shown)


def test_free_measuring_shows_the_way_that_the_charge_then_takes():
    terrain = {"crate": block(12.5, 10.5, 1, 1)}
    bench = table({"knight": at(10), "chinge": off(4)}, terrain=terrain, options=MEASURED)
    charge = Charge("knight", "chinge")
    assert previews.distance(bench.referee, "knight", "chinge") == pytest.approx(4)
    route = previews.preview_charge(bench.referee, charge).route
    assert len(route.path) > 2
    assert bench.act(charge).told("alkemy.charge")[-1].path == route.path


@pytest.mark.parametrize(
    ("x", "kind", "arrives"), [(14, Move, True), (19, Run, True), (25, Run, False)]
)
def test_a_planned_move_is_legal(x, kind, arrives):
    bench = table({"knight": at(10), "chinge": at(40)})
    plan = previews.plan_move(bench.referee, "knight", (x, 10))
    assert (type(plan.action), plan.arrives, bench.refused(plan.action)) == (kind, arrives, None)


def test_allowances_follow_action_points_and_whose_go_it_is():
    pieces = {"knight": at(10), "garlan": at(20, ap=1), "priest": at(30, halted=True)}
    battle = table(pieces | {"chinge": off(0)}).referee
    found = [previews.allowances(battle, it) for it in ("knight", "garlan", "priest", "chinge")]
    assert found == [(4, 10), (4, 0), (0, 0), (0, 0)]
    assert 0 < previews.plan_move(battle, "knight", (7, 10)).slips_away < 0.5


@pytest.mark.parametrize(("piece", "beyond"), [("shadow", True), ("lee-ping", False)])
def test_the_reach_area_includes_a_leap(piece, beyond):
    bench = table({piece: at(10), "garlan": at(30)}, terrain={"it": block(11.8, 10, 1, 19)}, seat=1)
    area = previews.reach_area(bench.referee, piece, 4)
    assert (area.contains(Point(13.5, 10)), area.contains(Point(11.8, 10))) == (beyond, False)


def test_a_shots_odds_are_those_of_its_roll():
    terrain = {"hedge": block(18.5, 10, 0.4, 6, "hindering", 2)}
    bench = table({"crossbowman_1": at(10), "lee_ping": at(20, ap=0)}, terrain=terrain)
    shot = previews.preview_shot(bench.referee, "crossbowman-1", "lee-ping")
    assert ([it.name for it in shot.covers], shot.cover_save) == (
        ["the stall"],
        pytest.approx(15 / 36),
    )
    bench.act(Shoot("crossbowman-1", "lee-ping", 9), dice={"alkemy.shooting": [6, 5, 4]})
    assert previews.dice_in_hand(bench.referee)[1] == ((6, "mace"), (5, "sword"), (4, "axe"))
    (roll,) = bench.act(bench.pending.options[0].action).rolls("alkemy.shooting")
    assert (roll.target, roll.chance) == (shot.aimed.throw.target, odds.success(shot.aimed.throw))


@pytest.mark.parametrize(
    ("formula", "target", "damage", "words"),
    [
        ("animal-fury", "chinge", 0, "no damage"),
        ("animal-fury", "chinge", 5, "It deals 2 damage"),
        ("walosis-kiss", "shaman", 0, "nothing to heal"),
        ("violent-gust", "chinge", 0, "down already"),
    ],
)
def test_a_formula_is_previewed_with_what_it_would_do(formula, target, damage, words):
    battle = table({"shaman": at(10, damage=damage), "chinge": off(3, down=True)}).referee
    assert words in previews.preview_cast(battle, Cast("shaman", formula, target)).outlook
