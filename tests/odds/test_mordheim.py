"""Every weapon's odds, against every way that the engine's dice can fall."""

from collections import Counter

import pytest

from game.engine.dice import DiceSource, Scripted
from game.odds.mordheim import CALCULATOR
from game.rules.mordheim import previews
from game.rules.mordheim.blows import strike
from game.rules.mordheim.gear import plain_items
from game.rules.mordheim.odds import bare_odds
from game.rules.mordheim.shooting import Shoot
from tests.rules.mordheim.skirmish import WIDE, battle, man

ARMOUR = ("heavy armour",)
HELD = [it.name for it in plain_items() if it.kind == "melee" or "sidearm" in it.rules]
FIRED = [it.name for it in plain_items() if it.kind == "missile"]


def falls(bench, attack, faces=()):
    """The target after each run of faces, and the chance of that run."""
    trial = bench.referee.imagined()
    trial.state.dice = DiceSource(0, script=(Scripted("", faces),))
    attack(trial)
    if not trial.state.dice.thrown:
        yield trial["b"], 6 ** -len(faces)
        return
    for face in range(1, 7):
        yield from falls(bench, attack, (*faces, face))


def assert_dice_agree(odds, bench, attack):
    ends = Counter()
    for target, chance in falls(bench, attack):
        ends[target.fate or target.stance] += chance
        ends["wounded"] += chance * bool(target.wounds_lost)
    counted = [ends[it] for it in ("wounded", "knocked-down", "stunned", "out-of-action")]
    assert counted == pytest.approx(
        [odds.wounded, odds.knocked_down, odds.stunned, odds.out_of_action]
    )
    assert odds.out_of_action > 0


@pytest.mark.parametrize("weapon", HELD)
def test_a_blow(weapon):
    attacker = man(0, 10, 10, weapon, ws=1, grip=[weapon])
    bench = battle(
        reserves=False, a=attacker, b=man(1, 10 + WIDE, 10, *ARMOUR, w=2), c=man(0, 2, 2)
    )
    figures = {"ws": 1, "strength": 3, "attacks": 1, "enemy_ws": 3, "toughness": 3, "wounds": 2}
    odds = bare_odds(weapon=weapon, armour=ARMOUR, **figures)
    assert_dice_agree(odds, bench, lambda trial: strike(trial, "a", ["b"]))


@pytest.mark.parametrize("weapon", FIRED)
def test_a_shot(weapon):
    shooter, shot = man(0, 10, 10, weapon, bs=1), Shoot("a", "b")
    bench = battle(reserves=False, a=shooter, b=man(1, 13, 10, *ARMOUR, w=2))
    assert_dice_agree(previews.shot_odds(bench.referee, shot), bench, shot.carry_out)


@pytest.mark.parametrize(("weapon", "counted"), [("pistol", "1"), ("fist", "1"), ("sword", None)])
def test_the_working_says_when_a_weapon_limits_the_attacks(weapon, counted):
    answer = CALCULATOR.answer({"weapon": weapon, "attacks": 3})
    assert dict(answer.working).get(f"Attacks with a {weapon}") == counted
