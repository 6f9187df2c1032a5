from itertools import product
from math import sqrt

import pytest

from game.engine.actions import Done
from game.engine.dice import DiceSource
from game.engine.errors import BadInput
from game.rules.mordheim import previews
from game.rules.mordheim.blows import strike
from game.rules.mordheim.charges import Charge
from game.rules.mordheim.odds import bare_odds, hit_odds
from game.rules.mordheim.shooting import Shoot
from tests.rules.mordheim.skirmish import WIDE, battle, man, scenery

PLAIN = {"ws": 3, "strength": 3, "attacks": 1, "enemy_ws": 3, "toughness": 3}


def test_one_axe_blow():
    assert bare_odds(weapon="axe", **PLAIN).out_of_action == pytest.approx(1 / 9)


def test_armour_by_its_short_names():
    assert bare_odds(weapon="mace", armour=["heavy", "shield"], **PLAIN).attacks[0].save.needed == 4
    with pytest.raises(BadInput, match="not a close combat weapon"):
        bare_odds(weapon="bow", **PLAIN)


def test_a_hit_of_strength_d6_one_time_in_three():
    target = battle(a=man(0, 9, 9))["a"]
    hits = [hit_odds(strength, target) for strength in range(1, 7)]
    assert sum(it.wounded for it in hits) / 18 == pytest.approx(5 / 27)
    assert sum(it.out_of_action for it in hits) / 18 == pytest.approx(5 / 81)


def test_a_parry_with_a_reroll_counted_out():
    stopped = sum(max(a, b) > hit for hit, a, b in product((4, 5, 6), range(1, 7), range(1, 7)))
    odds = bare_odds(weapon="axe", armour=["sword", "buckler"], **PLAIN)
    assert odds.out_of_action == pytest.approx((1 - stopped / 108) / 9)


def test_the_odds_of_a_parry_do_not_depend_on_which_hand_holds_the_axe():
    def wounded(*gear):
        bench = battle(a=man(0, 10, 10, *gear), b=man(1, 10 + WIDE, 10, "sword", "heavy armour"))
        return previews.blow_odds(bench.referee, bench["a"], bench["b"]).wounded

    assert wounded("dagger", "axe") == pytest.approx(wounded("axe", "dagger"))


def test_the_odds_allow_one_critical_hit_a_phase():
    twice = PLAIN | {"attacks": 2, "weapon": "axe"}
    assert bare_odds(wounds=3, **twice).injured > 0
    assert bare_odds(wounds=4, **twice).injured == 0


def test_a_charges_odds_include_the_fear_test():
    bench = battle(a=man(0, 10, 10, "axe"), b=man(1, 15, 10, traits=["fearsome"]))
    odds = previews.charge_odds(bench.referee, bench["a"], bench["b"])
    assert odds.out_of_action == pytest.approx(21 / 36 / 9)


def test_a_charges_odds_include_sensing_an_unseen_enemy():
    wall = {"w": scenery("wall", 11, 9, 11.5, 11)}
    bench = battle(terrain=wall, a=man(0, 10, 10, "axe"), b=man(1, 13, 10))
    odds = previews.charge_odds(bench.referee, bench["a"], bench["b"])
    assert odds.out_of_action == pytest.approx(1 / 2 / 9)


def test_a_shot_at_the_stunned_has_the_usual_odds_but_never_brings_him_round():
    bench = battle("shooting", a=man(0, 10, 10, "bow"), b=man(1, 15, 10, stance="stunned"))
    odds = previews.shot_odds(bench.referee, Shoot("a", "b"))
    assert (odds.wounded, odds.knocked_down, odds.out_of_action) == pytest.approx((1 / 4, 0, 1 / 9))


def test_a_blow_of_twice_his_strength_has_the_odds_of_no_parry():
    strong = PLAIN | {"strength": 6, "weapon": "axe"}
    assert bare_odds(armour=["sword"], **strong) == bare_odds(**strong)


def test_a_charges_odds_include_the_test_for_a_horror_brushed_on_arrival():
    horror = man(1, 15 - WIDE, 10 + WIDE + 0.005, traits=["fearsome"])
    bench = battle(a=man(0, 10, 10, "axe"), b=man(1, 15, 10), c=horror)
    odds = previews.charge_odds(bench.referee, bench["a"], bench["b"])
    assert odds.out_of_action == pytest.approx((21 / 36 + 15 / 36 / 3) / 9)
    assert len(bench.act(Charge("a", "b"), Done()).rolls("mordheim.fear-test")) == 1


@pytest.mark.parametrize(
    ("attacker", "defender"),
    [
        (
            man(0, 10, 10, "mace", "dagger", a=2, s=4),
            ("sword", "buckler", "light armour", "helmet"),
        ),
        (man(0, 10, 10, "flail", a=3, traits=["hates-all"]), ("gromril armour",)),
    ],
)
def test_the_dice_fall_as_the_odds_say(attacker, defender):
    bench = battle(a=attacker, b=man(1, 10 + WIDE, 10, *defender, w=len(defender) % 2 + 1))
    odds, rounds, ends = previews.blow_odds(bench.referee, bench["a"], bench["b"]), 1500, []
    for seed in range(rounds):
        trial = bench.referee.imagined()
        trial.state.dice = DiceSource(seed)
        strike(trial, "a", ["b"] * 3)
        ends.append(trial["b"].fate or trial["b"].stance)
    for end in ("knocked-down", "stunned", "out-of-action"):
        chance = getattr(odds, end.replace("-", "_"))
        assert abs(ends.count(end) / rounds - chance) < 3.5 * sqrt(chance * (1 - chance) / rounds)
