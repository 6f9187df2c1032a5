import pytest

from game.engine.actions import Concede, Done, Move
from game.rules.mordheim.charges import Charge
from game.rules.mordheim.phases import END_CHARGES
from game.rules.mordheim.routing import Rout
from tests.rules.mordheim.skirmish import WIDE, battle, dice, man, needed, scenery

OUT = {"fate": "out-of-action"}
LEADER = {"traits": ["leader"], "ld": 9}
FEARSOME = {"traits": ["fearsome"]}


def twelve(lost, script=None, fate="out-of-action", seats=2, **leader):
    """A warband of twelve at the start of its turn."""
    rest = {
        f"m{n}": man(0, None, 0, fate=fate) if n < lost else man(0, 5 + n, 30) for n in range(7)
    }
    return battle("recovery", script, seats=seats, a=man(0, 10, 10, **LEADER, **leader), **rest)


def test_twelve_test_for_rout_from_three_lost():
    assert not twelve(2).told("mordheim.rout-test")
    assert twelve(3, dice(rout_test=[5, 4]), fate="fled").state.outcome is None
    assert twelve(3, dice(rout_test=[5, 5])).state.outcome.winner == 1


def test_a_bystander_counts_towards_no_rout():
    lost = {"a": man(0, None, 0, **OUT), "c": man(0, None, 0, traits=["bystander"], **OUT)}
    assert not battle("recovery", **lost).told("mordheim.rout-test")


@pytest.mark.parametrize(("stance", "needs"), [("knocked-down", 9), ("stunned", 7)])
def test_a_stunned_leader_does_not_take_the_rout_test(stance, needs):
    assert needed(twelve(3, stance=stance), "rout-test") == [needs]


def test_a_warband_whose_survivors_are_all_stunned_routs_without_a_roll():
    pieces = {"a": man(0, 10, 10, stance="stunned"), "c": man(0, None, 0, **OUT)}
    bench = battle("recovery", reserves=False, b=man(1, 30, 30), **pieces)
    assert (bench.state.outcome.winner, bench.rolls("mordheim.rout-test")) == (1, [])


def test_a_warband_may_withdraw_only_once_shaken_and_before_moving():
    assert twelve(2).refused(Rout()) == "mordheim.rout"
    steady = dice(rout_test=[1, 1])
    assert twelve(3, steady).act(Move("a", ((10, 10), (11, 10)))).refused(Rout())
    assert twelve(3, steady).act(Rout()).state.outcome.winner == 1


def offered(bench):
    return [it.action for it in bench.pending.options]


def test_withdrawal_is_offered_only_to_the_shaken_and_not_after_a_charge():
    assert Rout() not in offered(twelve(2))
    lost = {f"lost-{n}": man(0, None, 0, **OUT) for n in range(2)}
    bench = battle(a=man(0, 10, 10), b=man(1, 14, 10), **lost)
    assert Rout() in offered(bench)
    assert bench.act(Charge("a", "b")).refused(Rout()) == "mordheim.rout"


def test_among_three_a_rout_removes_one_warband():
    bench = twelve(3, dice(rout_test=[6, 6]), seats=3)
    assert (bench["a"].fate, bench.state.outcome, bench.pending.seat) == ("routed", None, 1)
    assert bench.act(Done(), Done()).pending.seat == 1
    assert bench.act(Concede(1)).state.outcome.winner == 2


def test_a_warband_with_nobody_left_loses_at_once():
    bench = battle(
        "combat", reserves=False, a=man(0, 10, 10), b=man(1, 10 + WIDE, 10, stance="stunned")
    )
    assert (bench.state.outcome.winner, bench.state.seat) == (0, 0)
    assert "after the last of" in bench.state.outcome.reason


def test_it_is_a_draw_when_both_lose_their_last_in_one_phase():
    fallen = {"a": man(0, None, 0, **OUT), "b": man(1, None, 0, **OUT)}
    bench = battle("combat", reserves=False, **fallen)
    assert (bench.state.outcome.winner, bench.ending) == (None, "nobody was left")


def test_the_turn_limit_ends_the_battle():
    bench = battle(options={"max_turns": 2}).act(Done(), Done(), Done())
    assert bench.state.outcome is None
    assert bench.act(Done()).state.outcome.capped


@pytest.mark.parametrize(
    ("inches", "leader", "needs"),
    [
        (6, {}, 9),
        (6.1, {}, 7),
        (6, {"stance": "knocked-down"}, 7),
        (0, {"stance": "knocked-down"}, 7),
        (6, {"traits": []}, 7),
        (6, {"ld": 6}, 7),
        (6, {"known_to": 0}, 7),
        (12, {"traits": ["leader", "commanding"]}, 9),
    ],
)
def test_a_leader_lends_his_leadership(inches, leader, needs):
    bench = battle(
        a=man(0, 20, 10),
        b=man(1, 24, 10, **FEARSOME),
        c=man(0, 20 - WIDE - inches, 10, **LEADER | leader),
    )
    assert needed(bench.act(Charge("a", "b")), "fear-test") == [needs]


@pytest.mark.parametrize(("ld", "ways"), [(7, 21), (8, 26)])
def test_fear_stops_a_charge(ld, ways):
    bench = battle(a=man(0, 10, 10, ld=ld), b=man(1, 14, 10, **FEARSOME))
    bench.act(Charge("a", "b"), dice=dice(fear_test=[6, 6]))
    assert (bench["a"].at, bench["a"].has("failed-charge")) == ((10, 10), True)
    assert bench.rolls("mordheim.fear-test")[0].chance == pytest.approx(ways / 36)


@pytest.mark.parametrize(
    ("traits", "needs"),
    [([], 6), (["fearsome"], 4), (["fanatic"], 4), (["undead"], 4), (["frenzied"], 4)],
)
def test_the_frightened_hit_only_on_a_six(traits, needs):
    bench = battle(a=man(0, 10, 10, **FEARSOME), b=man(1, 14, 10, traits=traits))
    bench.act(Charge("a", "b"), Done(), dice=dice(fear_test=[6, 6], hit=[1, 1, 1]))
    assert needed(bench, "hit")[1] == needs


@pytest.mark.parametrize(
    ("charged", "tests"),
    [
        ({}, 1),
        ({"stance": "stunned"}, 0),
        ({"traits": ["fearless"]}, 0),
        ({"traits": ["bystander"]}, 0),
    ],
)
def test_fear_is_tested_until_it_is_failed_and_not_by_the_fallen_or_immune(charged, tests):
    horrors = {"a": man(0, 10, 10, **FEARSOME), "c": man(0, 18, 10, **FEARSOME)}
    bench = battle(dice=dice(fear_test=[6, 6]), b=man(1, 14, 10, **charged), **horrors)
    assert len(bench.act(Charge("a", "b"), Charge("c", "b")).rolls("mordheim.fear-test")) == tests


def outnumbered(script, x=20, **others):
    script = dice(hit=[1, 1], wound=[1, 1]) | script
    pieces = {"a": man(0, x, 20, a=0), "b": man(1, x + WIDE, 20), "c": man(1, x, 20 + WIDE)}
    return battle("combat", script, **pieces | others)


def test_one_who_is_all_alone_takes_a_hit_from_each_and_flees():
    bench = outnumbered(dice(all_alone_test=[6, 6], flee=[3, 2]))
    assert (bench["a"].stance, len(bench.rolls("mordheim.wound"))) == ("fleeing", 2)
    assert bench["a"].at == pytest.approx((20 - 5 / 2**0.5,) * 2)


BREAKS = dice(all_alone_test=[6, 6], flee=[3, 2])


@pytest.mark.parametrize(("injury", "at", "hits"), [(1, (20, 20), 2), (6, None, 1)])
def test_one_whom_a_free_hit_fells_does_not_flee(injury, at, hits):
    bench = outnumbered(BREAKS | dice(wound=[4, 1], save=[1], injury=[injury]))
    assert (bench["a"].at, len(bench.rolls("mordheim.wound"))) == (at, hits)
    assert bench["a"].stance != "fleeing"


def test_an_enemy_who_cannot_fight_has_no_free_hit():
    bench = outnumbered(BREAKS, c=man(1, 20, 20 + WIDE, conditions=["stupefied"]))
    assert [it.piece for it in bench.told("mordheim.wound")] == ["b"]


def test_one_who_breaks_near_the_edge_runs_straight_off_the_table():
    bench = outnumbered(BREAKS, x=2)
    assert bench["a"].fate == "fled"
    (end,) = [it.path[-1] for it in bench.told("mordheim.flee") if it.path]
    assert end == pytest.approx((WIDE / 2, 18 + WIDE / 2), abs=0.01)


@pytest.mark.parametrize(
    "he", [{"stance": "knocked-down"}, {"traits": ["undead"]}, {"traits": ["frenzied"]}]
)
def test_the_fallen_and_the_unshakeable_take_no_test_for_being_alone(he):
    bench = outnumbered({}, a=man(0, 20, 20, a=0, **he), d=man(0, 13, 20))
    assert not bench.told("mordheim.all-alone-test")


def test_only_a_steady_friend_is_company():
    assert not outnumbered({}, d=man(0, 14, 20)).told("mordheim.all-alone-test")
    assert outnumbered({}, d=man(0, 14, 20, stance="stunned")).told("mordheim.all-alone-test")


def fleeing(x, script, **others):
    return battle("recovery", script, a=man(0, x, 20, stance="fleeing"), c=man(0, x, 24), **others)


def test_a_rallied_warrior_stays_put():
    bench = fleeing(10, dice(rally=[3, 4]))
    assert bench["a"].standing
    assert bench.refused(Move("a", ((10, 20), (11, 20)))) == "mordheim.rally"
    assert not fleeing(10, {}, b=man(1, 13, 20)).rolls("mordheim.rally")


@pytest.mark.parametrize("enemy", [{"stance": "stunned"}, {"conditions": ["hidden"]}])
def test_an_enemy_who_is_down_or_hidden_does_not_stop_a_rally(enemy):
    pieces = {"a": man(0, 10, 20, stance="fleeing"), "b": man(1, 13, 20, **enemy)}
    wall = {"w": scenery("wall", 12, 15, 12.3, 25)}
    assert battle("recovery", dice(rally=[1, 1]), wall, reserves=False, **pieces).rolls(
        "mordheim.rally"
    )


@pytest.mark.parametrize("stance", ["knocked-down", "fleeing"])
def test_the_leader_rises_or_rallies_in_time_to_rally_others(stance):
    bench = fleeing(10, dice(rally=[1, 1, 1, 1]), d=man(0, 12, 20, stance=stance, **LEADER))
    assert set(needed(bench, "rally")) == {9}


def test_he_flees_for_the_nearest_edge_when_the_charges_end():
    script = dice(rally=[6, 6], flee=[3, 3])
    assert fleeing(10, script).act(END_CHARGES)["a"].at == pytest.approx((4, 20))
    bench = fleeing(5, script).act(Move("c", ((5, 24), (6, 24))))
    assert [it.piece for it in bench.events if it.path] == ["a", "c"]
    assert bench["a"].fate == "fled"


def test_the_charges_end_once_and_he_flees_once():
    bench = fleeing(20, dice(rally=[6, 6], flee=[1, 1]), b=man(1, 26, 24))
    assert END_CHARGES in offered(bench) and bench.pending.pieces[0] == "c"
    bench.act(END_CHARGES)
    assert bench.refused(END_CHARGES) and bench.refused(Charge("c", "b")) == "mordheim.charge"
    assert len(bench.act(Done()).rolls("mordheim.flee")) == 1


def test_one_whose_move_is_blocked_by_a_fleeing_friend_keeps_it():
    bench = fleeing(10, dice(rally=[6, 6], flee=[1, 1])).act(Move("c", ((10, 24), (8, 20.5))))
    assert (bench["a"].at, bench["c"].at) == (pytest.approx((8, 20)), (10, 24))
    assert bench.refused(Move("c", ((10, 24), (11, 24)))) is None


def test_a_fleeing_warrior_who_is_charged_flees_again():
    bench = battle(a=man(0, 20, 20), b=man(1, 15, 20, stance="fleeing"))
    bench.act(Charge("a", "b"), dice=dice(flee=[2, 2]))
    assert (bench["b"].at, bench["a"].touching) == (pytest.approx((11, 20)), ())


def test_the_frenzied_must_charge_until_they_are_floored():
    bench = battle(a=man(0, 10, 10, traits=["frenzied"]), b=man(1, 15, 10, "axe"))
    assert bench.refused(Move("a", ((10, 10), (9, 10)))) == "mordheim.frenzy"
    bench.act(Done(), dice=dice(hit=[1, 1, 6], wound=[4], injury=[1]))
    assert (bench["a"].touching, bench["a"].frenzied) == (("b",), False)


def test_all_the_frenzied_charge_when_the_charges_end():
    wild = {"a": man(0, 10, 10, traits=["frenzied"]), "c": man(0, 20, 10, traits=["frenzied"])}
    bench = battle(b=man(1, 15, 10), d=man(0, 30, 30), **wild).act(Move("d", ((30, 30), (31, 30))))
    assert bench["b"].touching == ("a", "c")


@pytest.mark.parametrize(
    ("enemy", "kind"),
    [
        (man(1, 16, 10, conditions=["hidden"]), "low-wall"),
        (man(1, 13, 10), "wall"),
        (man(1, 18.5, 10), "water"),
        (man(1, 10, 10 + WIDE, stance="stunned"), "low-wall"),
    ],
    ids=["hidden", "unseen", "out of reach", "touched already"],
)
def test_whom_the_frenzied_need_not_charge(enemy, kind):
    between = {"w": scenery(kind, 11, 9, 12, 11)}
    bench = battle(terrain=between, a=man(0, 10, 10, traits=["frenzied"]), b=enemy)
    assert bench.refused(Move("a", ((10, 10), (9, 10)))) is None


@pytest.mark.parametrize(("die", "enemy_x", "x"), [(3, 30, 12), (3, 12 + WIDE, 11), (4, 30, 10)])
def test_the_stupid_shamble_or_stand(die, enemy_x, x):
    script = dice(stupidity_test=[6, 6], shamble=[die])
    bench = battle(
        "recovery", script, a=man(0, 10, 10, traits=["stupid"], heading=0), b=man(1, enemy_x, 10)
    )
    assert bench.refused(Move("a", ((10, 10), (9, 10)))) == "mordheim.stupidity"
    assert bench.act(END_CHARGES)["a"].at == pytest.approx((x, 10))


@pytest.mark.parametrize(("stance", "enemy_x"), [("knocked-down", 30), ("standing", 10 - WIDE)])
def test_the_stupid_do_not_shamble_while_down_or_fighting(stance, enemy_x):
    dolt = man(0, 10, 10, conditions=["stupefied"], stance=stance)
    assert not battle(a=dolt, b=man(1, enemy_x, 10)).act(END_CHARGES).told("mordheim.shamble")


@pytest.mark.parametrize("hero", [True, False])
def test_a_rat_ogre_needs_a_hero_near(hero):
    bench = battle(
        "recovery", a=man(0, 10, 10, traits=["needs-a-handler"]), c=man(0, 14, 10, hero=hero)
    )
    assert bool(bench.told("mordheim.stupidity-test")) != hero


def test_an_enemy_hero_is_no_handler_and_the_lost_take_no_test():
    ogres = {
        "a": man(0, 10, 10, traits=["needs-a-handler"]),
        "c": man(0, None, 0, traits=["stupid"], **OUT),
    }
    bench = battle("recovery", b=man(1, 14, 10, hero=True), d=man(0, 8, 10), **ogres)
    assert [it.piece for it in bench.told("mordheim.stupidity-test")] == ["a"]
