import pytest

from game.engine.actions import Concede, Done, Move
from game.rules.mordheim.charges import Charge
from game.rules.mordheim.phases import END_CHARGES
from game.rules.mordheim.routing import Rout
from tests.rules.mordheim.skirmish import WIDE, battle, dice, man, needed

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


@pytest.mark.parametrize(("stance", "needs"), [("knocked-down", 9), ("stunned", 7)])
def test_a_stunned_leader_does_not_take_the_rout_test(stance, needs):
    assert needed(twelve(3, stance=stance), "rout-test") == [needs]


def test_a_warband_may_withdraw_only_once_shaken_and_before_moving():
    assert twelve(2).refused(Rout()) == "mordheim.rout"
    steady = dice(rout_test=[1, 1])
    assert twelve(3, steady).act(Move("a", ((10, 10), (11, 10)))).refused(Rout())
    assert twelve(3, steady).act(Rout()).state.outcome.winner == 1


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


def outnumbered(script, **others):
    script = dice(hit=[1, 1], wound=[1, 1]) | script
    return battle(
        "combat",
        script,
        a=man(0, 20, 20, a=0),
        b=man(1, 20 + WIDE, 20),
        c=man(1, 20, 20 + WIDE),
        **others,
    )


def test_one_who_is_all_alone_takes_a_hit_from_each_and_flees():
    bench = outnumbered(dice(all_alone_test=[6, 6], flee=[3, 2]))
    assert (bench["a"].stance, len(bench.rolls("mordheim.wound"))) == ("fleeing", 2)
    assert bench["a"].at == pytest.approx((20 - 5 / 2**0.5,) * 2)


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


def test_he_flees_for_the_nearest_edge_when_the_charges_end():
    script = dice(rally=[6, 6], flee=[3, 3])
    assert fleeing(10, script).act(END_CHARGES)["a"].at == pytest.approx((4, 20))
    bench = fleeing(5, script).act(Move("c", ((5, 24), (6, 24))))
    assert [it.piece for it in bench.events if it.path] == ["a", "c"]
    assert bench["a"].fate == "fled"


def test_a_fleeing_warrior_who_is_charged_flees_again():
    bench = battle(a=man(0, 20, 20), b=man(1, 15, 20, stance="fleeing"))
    bench.act(Charge("a", "b"), dice=dice(flee=[2, 2]))
    assert (bench["b"].at, bench["a"].touching) == (pytest.approx((11, 20)), ())


def test_the_frenzied_must_charge_until_they_are_floored():
    bench = battle(a=man(0, 10, 10, traits=["frenzied"]), b=man(1, 15, 10, "axe"))
    assert bench.refused(Move("a", ((10, 10), (9, 10)))) == "mordheim.frenzy"
    bench.act(Done(), dice=dice(hit=[1, 1, 6], wound=[4], injury=[1]))
    assert (bench["a"].touching, bench["a"].frenzied) == (("b",), False)


@pytest.mark.parametrize(("die", "enemy_x", "x"), [(3, 30, 12), (3, 12 + WIDE, 11), (4, 30, 10)])
def test_the_stupid_shamble_or_stand(die, enemy_x, x):
    script = dice(stupidity_test=[6, 6], shamble=[die])
    bench = battle(
        "recovery", script, a=man(0, 10, 10, traits=["stupid"], heading=0), b=man(1, enemy_x, 10)
    )
    assert bench.refused(Move("a", ((10, 10), (9, 10)))) == "mordheim.stupidity"
    assert bench.act(END_CHARGES)["a"].at == pytest.approx((x, 10))


@pytest.mark.parametrize("hero", [True, False])
def test_a_rat_ogre_needs_a_hero_near(hero):
    bench = battle(
        "recovery", a=man(0, 10, 10, traits=["needs-a-handler"]), c=man(0, 14, 10, hero=hero)
    )
    assert bool(bench.told("mordheim.stupidity-test")) != hero
