import pytest

from game.engine.actions import Concede
from game.rules.mordheim.gear import plain_items
from game.rules.mordheim.pit import RULE
from tests.rules.mordheim.skirmish import battle, dice, man

HERO_CHARGES, RIVAL_CHARGES = [6, 1], [1, 6]


def bout(faces, *gear, seed=0, **fields):
    """A bench on which a fallen Hero has fought in the pit, with these faces first."""
    hero = man(0, None, 0, *gear, fate="out-of-action", hero=True, **fields)
    script = dice(serious_injury=[6, 5, 2, 2], pit_fight=faces)
    return battle(a=hero, seed=seed).act(Concede(1), dice=script)


def said(bench):
    return [it.text for it in bench.told(RULE)]


@pytest.mark.parametrize(
    ("roll_off", "first_blow"),
    [
        (HERO_CHARGES, "a misses Pit Fighter with the axe"),
        (RIVAL_CHARGES, "Pit Fighter misses a with the morning star"),
    ],
)
def test_whoever_wins_the_roll_off_charges_and_strikes_first(roll_off, first_blow):
    assert said(bout([*roll_off, 1], "axe"))[3] == first_blow


def test_the_hero_may_parry():
    assert "a parries" in said(bout([*RIVAL_CHARGES, 3, 1, 1, 4], "sword"))[:7]


def test_he_may_parry_again_in_the_next_round():
    parried = [3, 1, 1, 4]
    assert said(bout([*RIVAL_CHARGES, *parried, 1, *parried], "sword"))[:12].count("a parries") == 2


def test_the_gauntlet_parries_and_the_helmet_turns_a_stun():
    assert said(bout([*HERO_CHARGES, 4, 5], "flail"))[4] == "Pit Fighter parries"
    told = said(bout([*HERO_CHARGES, 6, 4, 3, 4], "flail"))
    assert told[6:8] == ["Pit Fighter's helmet takes the blow", "Pit Fighter is knocked down"]


def test_one_who_is_knocked_down_gets_up_in_his_own_turn_and_strikes_last():
    told = said(bout([*HERO_CHARGES, 6, 4, 1, 1], "flail"))
    assert told[7:9] == ["Pit Fighter stands up", "a misses Pit Fighter with the flail"]


def test_the_morning_star_is_stronger_only_in_the_first_round():
    first_round, second_round = [3, 1, 1, 1, 1], [3, 1, 1, 1]
    bench = bout([*RIVAL_CHARGES, *first_round, *second_round], "flail")
    wounds = [it for it in bench.told(RULE) if it.text == "a is unhurt by the morning star"]
    assert [it.roll.target.needed for it in wounds[:2]] == [2, 3]


def test_one_who_dares_not_charge_is_charged():
    told = said(bout([*RIVAL_CHARGES, 6, 6], traits=["fearsome"]))
    assert told[2:4] == ["Pit Fighter shrinks from a", "a charges Pit Fighter"]


def test_one_who_is_charged_by_what_he_fears_must_test():
    assert said(bout([*HERO_CHARGES, 6, 6], traits=["fearsome"]))[3] == "Pit Fighter is afraid of a"


def test_a_bout_that_nobody_can_win_is_lost():
    bench = bout([], "fist", t=10, s=1)
    assert not any("out of action" in it or "wins" in it for it in said(bench))
    assert any("loses his bout" in it.text for it in bench.state.facts.report)


@pytest.mark.parametrize("gear", [it.name for it in plain_items()])
def test_a_bout_leaves_the_table_as_it_was(gear):
    bench = bout([], gear, seed=len(gear), wounds_lost=1, conditions=["pistol-spent"])
    untouched = battle(a=man(0, None, 0, gear, fate="out-of-action", hero=True)).state.pieces
    assert bench.state.pieces.keys() == untouched.keys() and bench["a"].kills == 0
    blows = [it for it in bench.told(RULE) if it.amount is None]
    assert len(blows) > 4 and not any(it.piece or it.target or it.removed for it in blows)


@pytest.mark.parametrize("trait", ["never-charges", "stupid"])
def test_one_who_cannot_charge_is_charged(trait):
    assert "Pit Fighter charges a" in said(bout([*HERO_CHARGES, 6, 6], traits=[trait]))[:4]


def test_a_round_in_the_pit_allows_one_critical_hit():
    told = said(bout([1, 6, 5, 5, 1, 6, 3, 6, 3], "axe", w=9))
    first_round = told[: told.index("a misses Pit Fighter with the axe")]
    assert [sum(word in it for it in first_round) for word in ("wounded", "critical")] == [2, 1]
