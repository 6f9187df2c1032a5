import pytest

from game.engine.actions import Concede, Done, Move
from game.rules.mordheim.charges import Charge
from game.rules.mordheim.hiding import Hide
from game.scenarios.chests.claims import Claim, Drop, plan_claim
from game.scenarios.chests.traps import trap_odds
from tests.rules.mordheim.skirmish import WIDE, dice, man
from tests.scenarios.chests.hall import (
    BESIDE_CHEST,
    SAFE,
    chest,
    hall,
    held,
    move,
    pass_until,
    wall,
)

WEST, EAST = 20 - BESIDE_CHEST, 20 + BESIDE_CHEST


def touched(*gear, options=(), **others):
    """`a` has just walked up to the chest `c`."""
    bench = hall(a=man(0, 16, 20, *gear), c=chest(20, 20), options=dict(options), **others)
    return bench.act(move(bench, "a", WEST, 20))


def blast(fire=1, strength=1, **after):
    rolls = {"chest.trap": [1], "chest.fire": [fire], "chest.blast": [strength]}
    return rolls | dice(**{"wound": [1]} | after)


def test_a_move_into_contact_claims_the_chest_and_it_is_lifted_when_the_phase_ends():
    bench = touched()
    assert (bench["c"].carriers, bench["c"].at) == (("a",), (20, 20))
    assert not bench.rolls("chest.trap")
    assert bench.refused(move(bench, "a", 17, 20))
    bench.act(Done(), dice=SAFE)
    assert (bench["c"].carriers, bench["c"].at, bench["c"].trap) == (("a",), None, "spent")


def test_brushing_past_claims_nothing():
    bench = hall(a=man(0, 17, WEST), c=chest(20, 20))
    bench.act(move(bench, "a", 23, WEST), Done())
    assert (bench["c"].carriers, bench["c"].trap) == ((), "untried")


def test_an_animal_neither_claims_nor_springs_a_chest():
    bench = hall(a=man(0, 16, 20, traits=["animal"]), c=chest(20, 20))
    assert bench.refused(Claim("a", "c", ((16, 20), (WEST, 20)))) == "chest.claim"
    bench.act(move(bench, "a", WEST, 20), Done())
    assert (bench["c"].carriers, bench["c"].trap) == ((), "untried")


def test_a_claim_finds_its_way_round_a_wall_and_is_refused_out_of_reach():
    bench = hall(terrain={"wall": wall(18, 19, 18.5, 21)}, a=man(0, 16, 20), c=chest(20, 20))

    def claim(limit):
        return plan_claim(bench.referee, bench["a"], bench["c"], limit)

    assert bench.refused(claim(3.2)) == "chest.claim"
    assert bench.act(claim(8))["c"].carriers == ("a",)


@pytest.mark.parametrize(
    ("others", "rule"),
    [
        ({"b": man(1, 21, 20), "c": held("b")}, "chest.claim"),
        ({"c": chest(20 + BESIDE_CHEST, 20), "d": held("a")}, "chest.claim"),
        ({"b": man(0, 20.8, 20), "e": man(0, 21.6, 20), "c": held("b", "e")}, "chest.carry-pair"),
    ],
    ids=["an enemy's", "a second chest", "a third carrier"],
)
def test_claims_that_are_refused(others, rule):
    assert hall(a=man(0, 20, 20), **others).refused(Claim("a", "c")) == rule


@pytest.mark.parametrize(
    ("fields", "start", "rule"),
    [
        ({}, 11, "mordheim.run"),
        ({"deeds": ["moved"]}, WEST, "mordheim.move"),
        ({"traits": ["frenzied"]}, WEST, "mordheim.frenzy"),
    ],
)
def test_a_claim_obeys_the_rules_of_a_move(fields, start, rule):
    bench = hall(a=man(0, start, 20, **fields), c=chest(20, 20), e=man(1, 20, 26))
    path = () if start == WEST else ((start, 20), (WEST, 20))
    assert bench.refused(Claim("a", "c", path)) == rule


def test_a_chest_taken_without_a_step_ends_the_move_and_is_tried():
    bench = hall(a=man(0, WEST, 20), b=man(0, EAST, 20), c=chest(20, 20))
    bench.act(Claim("a", "c"), Drop("a"))
    assert bench.refused(move(bench, "a", 17, 20)) == "mordheim.move"
    assert bench.refused(Claim("b", "c")) == "chest.carry"
    assert [it.piece for it in bench.act(Done(), dice=SAFE).told("chest.trap")] == ["a"]


@pytest.mark.parametrize(("stance", "load"), [("knocked-down", {}), ("standing", {"d": held("a")})])
def test_one_who_cannot_take_a_chest_still_disturbs_it(stance, load):
    bench = hall(a=man(0, 18, 20, stance=stance), c=chest(20, 20), **load)
    bench.act(move(bench, "a", WEST, 20), Done(), dice=SAFE)
    assert (bench["c"].carriers, bench["c"].trap) == ((), "spent")


def test_a_spent_chest_is_lifted_like_any_other():
    bench = hall(a=man(0, WEST, 20), c=chest(20, 20, trap="spent"))
    assert bench.act(Claim("a", "c"), Done())["c"].at is None


@pytest.mark.parametrize("face", range(1, 7))
def test_the_trap_goes_off_on_one_or_two(face):
    bench = touched().act(Done(), dice=blast() | {"chest.trap": [face]})
    assert [bool(it) for it in bench.rolls("chest.trap")] == [face <= 2]
    assert len(bench.rolls("chest.fire")) == len(bench.rolls("chest.blast")) == (face <= 2)
    assert bench["c"].carriers == ("a",)


def test_a_chest_is_tried_once_however_many_touch_it_or_take_it_later():
    bench = touched(b=man(0, 24, 20))
    pass_until(bench.act(move(bench, "b", EAST, 20)), 0, SAFE)
    pass_until(bench.act(Drop("a"), Drop("b"), Claim("b", "c")), 0)
    assert bench["c"].carriers == ("b",)
    assert [it.piece for it in bench.told("chest.trap")] == ["a"]


def test_letting_go_does_not_escape_the_trap():
    assert touched().act(Drop("a"), Done(), dice=SAFE).rolls("chest.trap")


@pytest.mark.parametrize(("face", "alight"), [(3, False), (4, True)])
def test_the_toucher_catches_fire_on_four(face, alight):
    bench = touched().act(Done(), dice=blast(fire=face))
    assert bench["a"].has("alight") == alight
    rolled = [it.rule for it in bench.events if it.roll is not None]
    assert rolled == ["chest.trap", "chest.fire", "chest.blast", "mordheim.wound"]


def test_one_whose_warband_has_conceded_is_not_there_to_burn():
    bench = touched(seats=3).act(Concede(0), dice=blast(fire=6))
    assert (bench["c"].trap, bench["a"].has("alight")) == ("spent", False)


def test_a_burning_warrior_loses_one_turn_and_takes_no_harm():
    bench = pass_until(touched(e=man(1, 26, 20)), 0, blast(fire=4))
    for order in (move(bench, "a", 17, 20), Charge("a", "e"), Hide("a")):
        assert bench.refused(order) == "chest.fire"
    pass_until(bench, 0)
    assert bench.refused(move(bench, "a", 17, 20)) is None
    assert not bench["a"].has("alight")
    assert len(bench.rolls("mordheim.wound")) == 1


def test_a_burning_warrior_makes_no_attack_in_his_own_turn():
    burning = man(0, 20, 20, conditions=["alight"])
    bench = hall("combat", dice(hit=[1]), a=burning, e=man(1, 20 + WIDE, 20))
    assert [it.piece for it in bench.told("mordheim.hit")] == ["e"]


def test_harsh_fire_burns_until_it_is_put_out():
    bench = touched(options={"harsh_fire": True})
    pass_until(bench, 0, blast(fire=4, wound=[1, 1], douse=[1]))
    assert bench["a"].has("ablaze")
    assert [it.target.needed for it in bench.rolls("mordheim.wound")] == [6, 3]


@pytest.mark.parametrize(("strength", "needed"), [(1, 6), (2, 5), (3, 4), (4, 3), (5, 2), (6, 2)])
def test_the_blast_is_one_hit_of_the_strength_rolled(strength, needed):
    bench = touched().act(Done(), dice=blast(strength=strength))
    assert [it.target.needed for it in bench.rolls("mordheim.wound")] == [needed]


def test_armour_saves_against_the_blast_which_is_never_critical():
    bench = touched("heavy armour").act(Done(), dice=blast(strength=3, wound=[6], save=[5]))
    assert bench["a"].standing
    assert bench.rolls("mordheim.save")
    assert not bench.rolls("mordheim.critical")


def test_the_chest_outlasts_the_warrior_whom_it_kills():
    bench = touched().act(Done(), dice=blast(strength=6, wound=[2], injury=[6]))
    assert bench["a"].fate == "out-of-action"
    assert (bench["c"].at, bench["c"].carriers, bench["c"].trap) == ((20, 20), (), "spent")


@pytest.mark.parametrize(("lot", "struck"), [(1, "a"), (2, "e")])
def test_the_blast_strikes_friend_or_foe_in_contact_but_only_the_toucher_burns(lot, struck):
    bench = touched(e=man(1, EAST, 20), f=man(1, 20, 22))
    bench.act(Done(), dice=blast(fire=4) | {"chest.caught-in-blast": [lot]})
    assert [it.target for it in bench.told("mordheim.wound")] == [struck]
    assert [it for it in "aef" if bench[it].has("alight")] == ["a"]


def test_a_charge_that_ends_against_a_chest_disturbs_it():
    bench = hall(a=man(0, 16, WEST), e=man(1, 20 + WIDE, WEST), c=chest(20, 20))
    assert bench.refused(Move("a", ((16, WEST), (20, WEST)))) == "mordheim.charge"
    assert bench.act(Charge("a", "e"))["c"].touched_by == "a"


def test_the_odds_for_an_unarmoured_man():
    warrior = touched()["a"]
    odds = trap_odds(warrior)
    found = odds.explodes, odds.catches_fire, odds.wounded, odds.out_of_action
    assert found == pytest.approx((1 / 3, 1 / 6, 5 / 27, 5 / 81))
    assert trap_odds(warrior, others=1).wounded == pytest.approx(5 / 54)
