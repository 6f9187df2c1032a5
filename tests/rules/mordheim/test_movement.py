import pytest

from game.engine.actions import Done, Move, Pick
from game.engine.piecemeal import finished
from game.rules.mordheim import previews
from game.rules.mordheim.charges import Charge
from game.rules.mordheim.hiding import Hide
from game.rules.mordheim.movement import MoveTogether
from game.rules.mordheim.shooting import Shoot
from tests.rules.mordheim.skirmish import WIDE, battle, dice, man, scenery

BLIND = {"free_measuring": False}


def east(inches, piece="a", start=(10, 10)):
    return Move(piece, (start, (start[0] + inches, start[1])))


@pytest.mark.parametrize(
    ("inches", "rule", "allowance"), [(4, "move", 4), (4.1, "run", 8), (8, "run", 8)]
)
def test_the_cost_decides_between_walking_and_running(inches, rule, allowance):
    bench = battle(a=man(0, 10, 10)).act(east(inches))
    (event,) = bench.told(f"mordheim.{rule}")
    assert (event.path[-1], event.allowance) == ((10 + inches, 10), allowance)
    assert bench.refused(east(1, start=bench["a"].at)) == "mordheim.move"


@pytest.mark.parametrize(
    ("mover", "enemy", "farthest"),
    [
        ({}, {}, 4),
        ({}, {"stance": "knocked-down"}, 8),
        ({}, {"stance": "fleeing"}, 8),
        ({}, {"conditions": ["hidden"]}, 8),
        ({"traits": ["cannot-run"]}, {"stance": "stunned"}, 4),
        ({"gear": ["shield"]}, {}, 4),
        ({"gear": ["heavy armour", "shield"]}, {}, 3),
        ({"gear": ["gromril armour", "shield"]}, {}, 4),
        ({"stance": "knocked-down"}, {}, 2),
    ],
)
def test_how_far_he_may_go_with_an_enemy_within_eight_inches(mover, enemy, farthest):
    bench = battle(a=man(0, 10, 10, **mover), b=man(1, 10, 18, **enemy))
    assert bench.refused(east(farthest)) is None
    assert bench.refused(east(farthest + 0.1)) is not None


@pytest.mark.parametrize(("kind", "farthest"), [("dune", 4), ("water", 2), ("low-wall", 8)])
def test_ground_slows_him(kind, farthest):
    bench = battle(terrain={"it": scenery(kind, 5, 5, 30, 15)}, a=man(0, 10, 10))
    assert bench.refused(east(farthest)) is None
    assert bench.refused(east(farthest + 0.1)) in ("mordheim.ground", "mordheim.run")


@pytest.mark.parametrize("path", [(), ((10, 10),), ((9, 9), (8, 8)), ((10, 10), (float("nan"), 1))])
def test_a_malformed_path_is_refused(path):
    assert battle(a=man(0, 10, 10)).refused(Move("a", path)) == "mordheim.move"


@pytest.mark.parametrize("action", [east(0), east(-11), east(1, "gone"), MoveTogether(())])
def test_a_move_to_nowhere_or_by_nobody_is_refused(action):
    bench = battle(a=man(0, 10, 10), gone=man(0, None, 0, fate="fled"))
    assert bench.refused(action) == "mordheim.move"


def test_walls_bases_and_contact_bar_a_move():
    bench = battle(
        terrain={"w": scenery("wall", 8, 5, 8.5, 15)}, a=man(0, 10, 10), b=man(1, 13, 10)
    )
    assert bench.refused(east(-3)) == bench.refused(east(4)) == "mordheim.move"
    assert bench.refused(east(3 - WIDE)) == "mordheim.charge"
    assert bench.refused(east(1, "b", (13, 10))) == "mordheim.move"


def test_recovery_is_one_step_and_standing_up_halves_his_move():
    bench = battle(
        "recovery",
        a=man(0, 10, 10, stance="knocked-down"),
        c=man(0, 10, 20, stance="stunned"),
        b=man(1, 10, 12),
    )
    assert (bench["a"].stance, bench["c"].stance) == ("standing", "knocked-down")
    assert bench.refused(east(2)) is None
    assert bench.refused(east(2.1)) == bench.refused(Charge("a", "b")) == "mordheim.knocked-down"


@pytest.mark.parametrize(
    ("mover", "foe", "rule"),
    [
        ({}, {}, "mordheim.leave-combat"),
        ({}, {"stance": "stunned"}, None),
        ({"traits": ["undead"]}, {"stance": "stunned"}, "mordheim.undead"),
        ({"deeds": ["stood-up"]}, {"stance": "stunned"}, "mordheim.leave-combat"),
        ({"stance": "knocked-down"}, {}, "mordheim.leave-combat"),
    ],
)
def test_leaving_combat(mover, foe, rule):
    assert (
        battle(a=man(0, 10, 10, **mover), b=man(1, 10 - WIDE, 10, **foe)).refused(east(1)) == rule
    )


def test_he_may_crawl_from_an_enemy_who_is_busy():
    bench = battle(
        a=man(0, 10, 10, stance="knocked-down"),
        b=man(1, 10 - WIDE, 10),
        c=man(0, 10 - 2 * WIDE, 10),
    )
    assert bench.act(east(2))["b"].touching == ("c",)


@pytest.mark.parametrize(("his", "friends"), [("standing", "standing"), ("knocked-down",) * 2])
def test_a_friend_frees_only_a_crawler_and_only_while_he_stands(his, friends):
    friend = man(0, 10 - 2 * WIDE, 10, stance=friends)
    bench = battle(a=man(0, 10, 10, stance=his), b=man(1, 10 - WIDE, 10), c=friend)
    assert bench.refused(east(1)) == "mordheim.leave-combat"


def test_a_crawler_cannot_run_however_far_off_the_enemy():
    bench = battle(a=man(0, 10, 10, stance="knocked-down"))
    assert bench.refused(east(2.1)) == "mordheim.knocked-down"
    assert bench.act(east(2)).told("mordheim.knocked-down")


def test_a_group_moves_in_one_action_and_ends_apart():
    bench = battle(a=man(0, 10, 10), c=man(0, 11, 10), d=man(0, 10, 11))
    bench.act(finished(previews.plan_group(bench.referee, ["a", "c", "d"], (15, 12))))
    assert all(abs(bench[it].at[0] - 15) < 1 and bench[it].has("moved") for it in "acd")
    twice = MoveTogether((east(1), east(1, start=(11, 10))))
    assert battle(a=man(0, 10, 10)).refused(twice) == "mordheim.move"


def test_a_group_keeps_to_the_side_of_a_wall_that_it_is_sent_to():
    wall = {"w": scenery("wall", 12, 10, 20, 10.2)}
    bench = battle(terrain=wall, a=man(0, 10, 9), c=man(0, 10, 13))
    bench.act(finished(previews.plan_group(bench.referee, ["a", "c"], (15, 11))))
    assert all(bench[it].at[1] > 10.2 and bench[it].at[0] > 14 for it in "ac")


def test_a_group_queues_at_a_door_and_does_not_look_for_another():
    walls = {"w": scenery("wall", 0, 20, 19.4, 20.3), "e": scenery("wall", 20.6, 20, 32, 20.3)}
    bench = battle(terrain=walls, a=man(0, 20, 12.2), c=man(0, 21, 11.2))
    bench.act(finished(previews.plan_group(bench.referee, ["a", "c"], (20, 30))))
    assert all(abs(bench[it].at[0] - 20) < 1.5 and bench[it].at[1] > 18 for it in "ac")


def test_one_who_is_last_at_the_door_waits_for_the_others_to_clear_it():
    walls = {
        "south": scenery("wall", 0, 20, 30, 20.3),
        "north": scenery("wall", 0, 18.7, 23, 19),
    }
    bench = battle(terrain=walls, a=man(0, 20, 19.5), c=man(0, 21, 19.5))
    bench.act(finished(previews.plan_group(bench.referee, ["a", "c"], (18, 22))))
    assert all(bench[it].at[0] > 26 for it in "ac")


def test_a_group_queues_behind_a_crawler_although_there_is_a_way_round():
    blocks = {"w": scenery("wall", 17, 20, 19.4, 23), "e": scenery("wall", 20.6, 20, 23, 23)}
    bench = battle(terrain=blocks, a=man(0, 20, 19.2), c=man(0, 20, 20.3, stance="knocked-down"))
    bench.act(finished(previews.plan_group(bench.referee, ["a", "c"], (20, 30))))
    assert all(abs(bench[it].at[0] - 20) < 0.2 and bench[it].at[1] > 21 for it in "ac")


def test_one_who_stands_in_the_way_goes_first_although_he_is_further_off():
    walls = {
        "south": scenery("wall", 0, 20, 30, 20.3),
        "north": scenery("wall", 0, 18.7, 30, 19),
    }
    bench = battle(terrain=walls, a=man(0, 20, 19.5), c=man(0, 24, 19.5))
    group = finished(previews.plan_group(bench.referee, ["a", "c"], (18, 22)))
    assert [it.piece for it in group.moves] == ["c", "a"]
    assert bench.act(group)["a"].at[0] == pytest.approx(28, abs=0.1)


def test_a_planned_move_goes_round_a_wall_and_is_legal():
    bench = battle(terrain={"w": scenery("wall", 11, 9, 11.5, 11)}, a=man(0, 10, 10))
    plan = previews.plan_move(bench.referee, bench["a"], (13.5, 10))
    assert (plan.reaches, plan.gait, bench.refused(plan.action)) == (True, "run", None)


def test_charges_come_before_other_moves():
    bench = battle(a=man(0, 10, 10), c=man(0, 10, 14), b=man(1, 16, 14))
    assert previews.chargers(bench.referee) == ("a", "c")
    assert bench.act(east(1)).refused(Charge("c", "b")) == "mordheim.charge"
    assert previews.chargers(bench.referee) == ()


def test_a_charge_reaches_twice_his_movement():
    assert battle(a=man(0, 10, 10), b=man(1, 18.1 + WIDE, 10)).refused(Charge("a", "b"))
    bench = battle(a=man(0, 10, 10), b=man(1, 18 + WIDE, 10)).act(Charge("a", "b"))
    assert bench["a"].touching == ("b",)


def test_nobody_charges_while_down_or_at_an_enemy_whom_he_already_touches():
    down = battle(a=man(0, 10, 10, stance="knocked-down"), b=man(1, 12, 10))
    assert down.refused(Charge("a", "b")) == "mordheim.knocked-down"
    over_him = battle(a=man(0, 10, 10), b=man(1, 10 + WIDE, 10, stance="stunned"))
    assert over_him.refused(Charge("a", "b")) == "mordheim.charge"


def test_a_charge_may_contact_two_enemies():
    bench = battle(dice={}, a=man(0, 10, 10), b=man(1, 15, 9.5), c=man(1, 15.1, 10.5))
    assert bench.act(Charge("a", "b", also="c"))["a"].touching == ("b", "c")
    assert bench.told("mordheim.charge")[-1].text.endswith(
        f"charges {bench['b'].name} and {bench['c'].name}"
    )
    assert bench["a"].at[0] < 15, "he takes the near side of them"


def test_an_unmeasured_charge_at_two_reaches_the_first_if_it_cannot_touch_both():
    bench = battle(options=BLIND, a=man(0, 10, 10), b=man(1, 13, 10), c=man(1, 14, 13))
    assert bench.act(Charge("a", "b", also="c"))["a"].touching == ("b",)


def test_an_unmeasured_charge_may_fall_short():
    bench = battle(options=BLIND, a=man(0, 10, 10, "bow"), b=man(1, 20, 10))
    assert bench.engine.apply(bench.state, Charge("a", "b")).sealed
    bench.act(Charge("a", "b"), Done())
    assert bench["a"].at == pytest.approx((14, 10))
    assert bench.told("mordheim.failed-charge")
    assert bench.state.seat == 1, "he has no shot, so the turn passes"


@pytest.mark.parametrize(("die", "touching"), [(3, ("b",)), (4, ())])
def test_an_unseen_enemy_must_be_sensed(die, touching):
    wall = {"w": scenery("wall", 11, 9, 11.5, 11)}
    bench = battle(terrain=wall, a=man(0, 10, 10), b=man(1, 13, 10), far=man(1, 17, 10))
    assert bench.refused(Charge("a", "far")) == "mordheim.sense"
    assert bench.act(Charge("a", "b"), dice=dice(sense=[die]))["a"].touching == touching
    assert touching or bench.refused(east(-1)) is None
    assert touching or bench.refused(Charge("a", "b")) == "mordheim.sense"


def test_an_unseen_enemy_beyond_four_inches_cannot_be_sensed_in_an_unmeasured_charge():
    wall = {"w": scenery("wall", 11, 9, 11.5, 11)}
    bench = battle(options=BLIND, terrain=wall, a=man(0, 10, 10), b=man(1, 15, 10))
    assert bench.act(Charge("a", "b"), dice=dice(sense=[1]))["a"].at == (10, 10)


def screened(charger=None, screen=None, y=12):
    return battle(
        a=man(0, 10, 10, **charger or {}), b=man(1, 17, 10), c=man(1, 13, y, **screen or {})
    )


def test_an_interceptor_takes_the_charge():
    bench = screened().act(Charge("a", "b"))
    assert (bench.pending.seat, bench.pending.pieces, bench.pending.reaction) == (1, ("c",), True)
    bench.act(Pick("c"))
    assert (bench["a"].touching, bench["a"].has("charged")) == (("c",), True)
    assert bench["a"].at == pytest.approx((13, 10))


def test_nobody_is_asked_unless_he_could_intercept():
    for bench in (screened(y=12.1 + WIDE), screened(screen={"stance": "knocked-down"})):
        assert bench.act(Charge("a", "b"))["a"].touching == ("b",)
    assert screened().act(Charge("a", "b"), Done())["a"].touching == ("b",)


@pytest.mark.parametrize(
    "others",
    [
        {"c": man(1, 13, 12, conditions=["stupefied"])},
        {"c": man(1, 13, 12, traits=["never-charges"])},
        {"c": man(1, 13, 12), "his-foe": man(0, 13, 12 + WIDE)},
        {"c": man(1, 13, 12), "terrain": {"w": scenery("wall", 12, 11, 14, 11.2)}},
        {"c": man(1, 9, 10)},
    ],
    ids=["stupefied", "never charges", "engaged", "walled off", "behind the charger"],
)
def test_who_cannot_intercept(others):
    bench = battle(a=man(0, 10, 10), b=man(1, 17, 10), **others)
    assert bench.act(Charge("a", "b"))["a"].touching == ("b",)


def test_a_charge_that_will_fall_short_is_intercepted_along_its_advance():
    pieces = {"a": man(0, 10, 10), "b": man(1, 25, 10), "c": man(1, 13, 12), "d": man(1, 17, 12)}
    bench = battle(options={"free_measuring": False}, **pieces).act(Charge("a", "b"))
    assert bench.pending.pieces == ("c",)
    assert bench.act(Pick("c"))["a"].has("charged")


def test_fear_works_both_ways_in_an_interception():
    afraid = dice(fear_test=[6, 6, 1, 1])
    bench = screened(charger={"traits": ["fearsome"]}).act(Charge("a", "b"), Pick("c"), dice=afraid)
    assert (bench["a"].touching, bench["c"].at) == (("b",), (13, 12))
    bench = screened(screen={"traits": ["fearsome"]}).act(Charge("a", "b"), Pick("c"), dice=afraid)
    assert bench["a"].has("afraid")


def test_an_interceptor_who_dares_takes_no_second_fear_test():
    bench = screened(charger={"traits": ["fearsome"]})
    bench.act(Charge("a", "b"), Pick("c"), dice=dice(fear_test=[1, 1, 6, 6]))
    assert len(bench.rolls("mordheim.fear-test")) == 1
    assert (bench["c"].touching, bench["c"].has("afraid")) == (("a",), False)


@pytest.mark.parametrize("main", [[], ["fearsome"]])
def test_a_charge_at_two_takes_one_fear_test_if_either_is_feared(main):
    def charge(faces):
        b, c = man(1, 15, 9.5, traits=main), man(1, 15.1, 10.5, traits=["fearsome"])
        bench = battle(dice=dice(fear_test=faces), a=man(0, 10, 10), b=b, c=c)
        return bench.act(Charge("a", "b", also="c"))["a"].touching

    assert (charge([6, 6]), charge([1, 1, 6, 6])) == ((), ("b", "c"))


def behind_a_low_wall(enemy_x=20):
    wall = {"w": scenery("low-wall", 11, 8, 11.4, 12)}
    return battle(
        terrain=wall, reserves=False, a=man(0, 10, 10, "bow"), b=man(1, enemy_x, 10, "bow")
    )


def test_hiding_needs_cover_and_distance_and_no_running():
    assert battle(a=man(0, 10, 10)).refused(Hide("a")) == "mordheim.hide"
    assert behind_a_low_wall(enemy_x=13.5).refused(Hide("a")) == "mordheim.hide"
    ran = behind_a_low_wall().act(Move("a", ((10, 10), (7, 10), (10, 10))))
    assert ran.refused(Hide("a")) == "mordheim.hide"


WALL = {"w": scenery("wall", 11, 8, 11.4, 12)}


@pytest.mark.parametrize(
    ("hider", "other", "may"),
    [
        (man(0, 10, 10), man(1, 20, 10), True),
        (man(0, 9.5, 10), man(1, 20, 10), False),
        (man(0, 10, 10), man(1, 2, 10), False),
        (man(0, 10, 10), man(1, 8, 10, stance="stunned"), True),
        (man(0, 10, 10), man(1, 10 - WIDE, 10, stance="stunned"), False),
        (man(0, 10, 10, stance="knocked-down"), man(1, 20, 10), True),
        (man(0, 10, 10, stance="stunned"), man(1, 20, 10), False),
        (man(0, 10, 10, stance="fleeing"), man(1, 20, 10), False),
        (man(0, 10, 10, conditions=["stupefied"]), man(1, 20, 10), False),
    ],
)
def test_who_may_hide_behind_a_wall(hider, other, may):
    bench = battle(terrain=WALL, reserves=False, a=hider, b=other, c=man(0, 30, 30))
    assert bench.refused(Hide("a")) == (None if may else "mordheim.hide")


@pytest.mark.parametrize(
    ("to", "hidden"), [((10, 10.5), True), ((10, 13.5), False), ((5.5, 9), False)]
)
def test_he_stays_hidden_as_he_moves_unless_he_runs_or_ends_in_plain_view(to, hidden):
    pieces = {"a": man(0, 10, 10, conditions=["hidden"]), "b": man(1, 20, 10), "c": man(0, 5, 10)}
    bench = battle(terrain=WALL, reserves=False, **pieces).act(east(1, "c", (5, 10)))
    assert bench.act(Move("a", ((10, 10), to)))["a"].has("hidden") == hidden


def test_the_hidden_cannot_be_charged_until_spotted():
    bench = behind_a_low_wall(enemy_x=16).act(Hide("a"), Done())
    assert bench.refused(Charge("b", "a")) == "mordheim.hide"
    assert not bench.act(east(-3, "b", (16, 10)))["a"].has("hidden")


def test_an_enemy_who_comes_round_spots_him_at_once():
    pieces = {"a": man(0, 10, 10, stance="stunned"), "b": man(1, 12, 10, conditions=["hidden"])}
    assert not battle("recovery", **pieces)["b"].has("hidden")


def test_shooting_gives_him_away():
    bench = behind_a_low_wall().act(Hide("a"), Shoot("a", "b"), dice=dice(shoot=[1]))
    assert not bench["a"].has("hidden")


def test_a_failed_charge_gives_him_away():
    wall = {"w": scenery("low-wall", 11, 8, 11.4, 12)}
    pieces = {"a": man(0, 10, 10, conditions=["hidden"]), "b": man(1, 17, 10, traits=["fearsome"])}
    bench = battle(terrain=wall, **pieces).act(Charge("a", "b"), dice=dice(fear_test=[6, 6]))
    assert (bench["a"].at, bench["a"].has("hidden")) == ((10, 10), False)


@pytest.mark.parametrize(("conditions", "refusal"), [(["hidden"], None), ([], "mordheim.run")])
def test_an_enemy_spotted_in_recovery_was_still_hidden_as_the_turn_began(conditions, refusal):
    pieces = {
        "c": man(0, 20, 15, stance="knocked-down"),
        "b": man(1, 17, 10, conditions=conditions),
    }
    bench = battle("recovery", a=man(0, 10, 10), terrain=WALL, **pieces)
    assert not bench["b"].has("hidden")
    assert bench.refused(east(-8)) == refusal
