from math import nan

import pytest

from game.board.measure import gap
from game.engine.actions import Done, Move, Pick
from game.rules.alkemy.charges import Charge, Engage
from game.rules.alkemy.combat import Fight
from game.rules.alkemy.movement import Run
from game.rules.alkemy.shooting import Shoot
from tests.rules.alkemy.table import (
    BRUTAL,
    INACTIVE,
    MISS,
    NORMAL,
    PARRY,
    QUICK,
    answers,
    at,
    block,
    off,
    table,
)


def east(piece, inches, kind=Move):
    return kind(piece, ((10, 10), (10 + inches, 10)))


def test_a_walk_and_a_run_keep_to_their_values():
    bench = table({"garlan": at(10), "lee_ping": at(30)})
    assert bench.refused(east("garlan", 4)) is None
    assert bench.refused(east("garlan", 4.1)) == "alkemy.walk"
    assert bench.refused(east("garlan", 10.1, Run)) == "alkemy.run"
    (event,) = bench.act(east("garlan", 10, Run)).told("alkemy.run")
    assert (event.path[-1], event.allowance, bench["garlan"].ap) == ((20, 10), 10, 2)


def test_nothing_moves_after_a_run():
    bench = table({"araoui": at(10), "lee_ping": at(20)}).act(east("araoui", 5, Run))
    assert bench.refused(Move("araoui", ((15, 10), (15, 11)))) == "alkemy.walk"
    assert bench.refused(Charge("araoui", "lee-ping")) == "alkemy.charge"


def test_an_alchemist_may_still_act_after_a_run():
    bench = table({"oracle": at(10), "chinge": at(30)}).act(east("oracle", 8, Run))
    assert (bench.pending.rule, bench.pending.pieces) == ("alkemy.activation", ("oracle",))


@pytest.mark.parametrize("path", [(), ((11, 10), (12, 10)), ((10, 10), (nan, 10))])
def test_a_malformed_path_is_refused(path):
    assert (
        table({"garlan": at(10), "chinge": at(30)}).refused(Move("garlan", path)) == "alkemy.walk"
    )


def test_a_walk_neither_crosses_a_base_nor_ends_against_an_enemy():
    bench = table({"garlan": at(10), "chinge": off(1)})
    assert bench.refused(east("garlan", 4)) == "alkemy.terrain"
    assert bench.refused(east("garlan", 1)) == "alkemy.walk"
    assert bench.act(east("garlan", 0.9))["garlan"].foes == ()


@pytest.mark.parametrize(
    ("kind", "size", "furthest"),
    [
        ("hindering", 2, 3),
        ("obstructing", 2, 3),
        ("cluttered", 1, 3),
        ("obstructing", 3, 0.4),
        ("lake", 1, 0.4),
    ],
)
def test_what_terrain_costs(kind, size, furthest):
    terrain = {"it": block(11.5, 10, 1, 6, kind, size)}
    bench = table({"garlan": at(10), "chinge": at(30)}, terrain=terrain)
    assert bench.refused(east("garlan", furthest)) is None
    assert bench.refused(east("garlan", furthest + 0.1)) is not None


@pytest.mark.parametrize(("size", "refusal"), [(3, None), (4, "alkemy.terrain")])
def test_leap_clears_all_but_the_tallest(size, refusal):
    terrain = {"it": block(12.5, 10, 2, 9, size=size)}
    bench = table({"shadow": at(10), "garlan": at(30)}, terrain=terrain, seat=1)
    assert bench.refused(east("shadow", 5)) == refusal
    assert bench.refused(east("shadow", 6, Run)) == "alkemy.terrain"


def test_leap_charges_what_it_cannot_see():
    terrain = {"it": block(12.5, 10, 2, 19)}
    bench = table(
        {"shadow": at(10), "archer_1": at(10, 12), "garlan": at(17)}, terrain=terrain, seat=1
    )
    assert bench.refused(Charge("archer-1", "garlan")) == "alkemy.sight"
    assert bench.act(Charge("shadow", "garlan"))["shadow"].foes == ("garlan",)
    assert bench.told("alkemy.charge")[-1].cue == "leap"


def test_a_leap_must_land_on_clear_ground():
    bench = table({"shadow": at(10), "garlan": at(30)}, terrain={"it": block(13, 10, 2, 9)}, seat=1)
    assert bench.refused(east("shadow", 3)) == "alkemy.terrain"


@pytest.mark.parametrize(("apart", "reached"), [(5.9, True), (6.9, False)])
def test_a_charge_pays_for_the_hedge_that_its_leap_does_not_clear(apart, reached):
    hedges = {str(x): block(x, 15, 0.2, 29, "hindering", 2) for x in (10.4, 15.6)}
    bench = table({"shadow": at(10), "garlan": off(apart)}, terrain=hedges, seat=1)
    assert bool(bench.act(Charge("shadow", "garlan"))["shadow"].foes) == reached


def test_a_charge_that_reaches_gives_a_free_attack_with_a_bonus_die():
    bench = table({"knight": at(10), "chinge": off(6, ap=0)}).act(Charge("knight", "chinge"))
    assert answers(bench) == [QUICK, NORMAL, BRUTAL]
    assert bench.refused(PARRY) == "alkemy.charge"
    bench.act(NORMAL, dice={"alkemy.attack": MISS})
    assert (bench.rolls("alkemy.attack")[0].dice.count, bench["knight"].ap) == (3, 2)


def test_a_short_charge_is_legal_and_leaves_the_charger_unable_to_attack():
    bench = table({"knight": at(10), "chinge": off(6.1)})
    charge = Charge("knight", "chinge")
    assert bench.engine.apply(bench.state, charge).sealed
    assert bench.act(charge)["knight"].at == pytest.approx((14, 10))
    bench.act(Charge("chinge", "knight"), NORMAL)
    assert answers(bench) == [PARRY, INACTIVE]


def test_free_measuring_refuses_a_short_charge():
    bench = table({"knight": at(10), "chinge": off(6.1)}, options={"free_measuring": True})
    assert bench.refused(Charge("knight", "chinge")) == "alkemy.charge"


def test_a_charge_cannot_be_made_from_combat():
    bench = table({"knight": at(10), "chinge": off(0), "lee_ping": at(10, 14)})
    assert bench.refused(Charge("knight", "lee-ping")) == "alkemy.charge"


@pytest.mark.parametrize(("y", "foes"), [(12, ("archer-1", "lee-ping")), (13, ())])
def test_a_charge_at_several_must_reach_them_all(y, foes):
    bench = table({"knight": at(10), "lee_ping": at(14), "archer_1": at(14, y, ap=0)})
    assert bench.act(Charge("knight", "lee-ping", ("archer-1",)))["knight"].foes == foes


@pytest.mark.parametrize("x", [14, 15])
def test_a_charge_at_several_goes_round_a_friend_in_the_nearest_place(x):
    foes = {"lee_ping": at(x), "spearman_1": at(x, 12)}
    bench = table({"ghulam": at(10), "jaraya_1": at(12.5, 10.5), **foes})
    bench.act(Charge("ghulam", "lee-ping", ("spearman-1",)))
    assert bench["ghulam"].foes == ("lee-ping", "spearman-1")


def test_a_charge_names_each_target_once():
    bench = table({"knight": at(10), "chinge": off(3)})
    assert bench.refused(Charge("knight", "chinge", ("chinge",))) == "alkemy.charge"


@pytest.mark.parametrize(("apart", "reached"), [(4, True), (4.2, False)])
def test_stealth_foils_a_charge_from_over_four_inches(apart, reached):
    bench = table({"jaraya_1": at(10), "shadow": off(apart)}).act(Charge("jaraya-1", "shadow"))
    assert bool(bench["shadow"].foes) == reached
    assert reached or gap(bench["jaraya-1"], bench["shadow"]) > 0.01


def test_stealth_foils_a_charge_at_several():
    pieces = {"knight": at(10), "lee_ping": off(4.5), "shadow": off(4.5, y=11.4)}
    charge = Charge("knight", "lee-ping", ("shadow",))
    assert table(pieces).act(charge)["knight"].foes == ()
    assert table(pieces, options={"free_measuring": True}).refused(charge) == "alkemy.stealth"


@pytest.mark.parametrize(("contact", "apart"), [(False, 1), (True, 0)])
def test_reach_charges_to_an_inch_unless_told_to_close(contact, apart):
    bench = table({"ghulam": at(10), "lee_ping": off(7)}).act(
        Charge("ghulam", "lee-ping", (), contact)
    )
    assert gap(bench["ghulam"], bench["lee-ping"]) == pytest.approx(apart, abs=0.01)
    assert bench["ghulam"].foes == ("lee-ping",)


def test_engaging_closes_with_a_free_card_and_no_bonus():
    bench = table({"knight": at(10), "spearman_1": off(0.9, foes=["knight"], ap=0)})
    bench.act(Engage("knight", "spearman-1"))
    assert len(answers(bench)) == 5
    bench.act(NORMAL, dice={"alkemy.attack": MISS})
    assert (bench.rolls("alkemy.attack")[0].dice.count, bench["knight"].ap) == (2, 2)
    assert bench.refused(Engage("knight", "spearman-1")) == "alkemy.engage"


def test_a_free_parry_of_the_active_side_does_not_end_the_activation():
    bench = table({"knight": at(10), "spearman_1": off(0.9, foes=["knight"], ap=0)})
    assert bench.act(Engage("knight", "spearman-1"), PARRY)["knight"].active


def test_standing_near_a_spear_is_not_combat():
    bench = table({"knight": at(10), "spearman_1": off(0.9)})
    assert bench.refused(Fight("knight", "spearman-1")) == "alkemy.fight"


@pytest.mark.parametrize(
    ("knight", "terrain"),
    [
        (at(10), {}),
        (at(10, foes=["spearman-1"], halted=True), {}),
        (at(10, foes=["spearman-1"]), {"ditch": block(11, 10, 0.4, 19, "ravine")}),
    ],
)
def test_engaging_needs_an_adversary_a_move_and_a_way_there(knight, terrain):
    bench = table({"knight": knight, "spearman_1": off(0.9)}, terrain=terrain)
    assert bench.refused(Engage("knight", "spearman-1")) == "alkemy.engage"


def test_friends_who_touch_are_not_in_combat():
    bench = table({"knight": at(10), "garlan": off(1), "chinge": at(30)})
    assert bench.act(east("knight", 1))["knight"].foes == ()


def test_engaging_one_adversary_disengages_from_another():
    pieces = {"knight": at(10), "spearman_1": off(0.9, foes=["knight"]), "chinge": at(8.8)}
    bench = table(pieces).act(
        Engage("knight", "spearman-1"), dice={"alkemy.disengage": [6, 6, 1, 1]}
    )
    assert (len(bench.rolls("alkemy.disengage")), bench["knight"].foes) == (2, ("spearman-1",))


def test_losing_the_roll_to_disengage_gives_every_adversary_a_parting_blow():
    bench = table({"priest": at(10), "lee_ping": at(10, 11.2), "archer_1": at(10, 8.8)})
    dice = {"alkemy.disengage": [1, 1, 2, 2], "alkemy.parting-blow": [1, 1, 6, 2]}
    bench.act(east("priest", 3), dice=dice)
    assert bench.told("alkemy.disengage")[-1].piece == "lee-ping"
    assert len(bench.rolls("alkemy.parting-blow")) == 2
    assert (bench["priest"].damage, bench["priest"].at, bench["priest"].foes) == (2, (13, 10), ())


@pytest.mark.parametrize(("state", "rolls"), [("down", 0), ("stumbled", 2)])
def test_one_that_is_down_or_charged_short_makes_no_parting_blow(state, rolls):
    bench = table({"knight": at(10), "lee_ping": off(0, **{state: True})})
    bench.act(east("knight", -3), dice={"alkemy.disengage": [1, 1, 6, 6]})
    assert (len(bench.rolls("alkemy.disengage")), bench.rolls("alkemy.parting-blow")) == (rolls, [])


def test_one_killed_by_a_parting_blow_goes_nowhere():
    bench = table({"priest": at(10, damage=8), "garlan": at(30), "lee_ping": off(0)})
    dice = {"alkemy.disengage": [1, 1, 6, 6], "alkemy.parting-blow": [3, 4]}
    assert bench.act(east("priest", -3), dice=dice)["priest"].at is None


def test_reach_leaves_a_shorter_weapon_without_a_roll():
    bench = table({"ghulam": at(10, foes=["lee-ping"]), "lee_ping": off(0.5)}).act(
        east("ghulam", -3)
    )
    assert (bench.told("alkemy.disengage"), bench["lee-ping"].foes) == ([], ())


def test_immunity_turns_a_charger_back_until_its_owner_has_struck():
    bench = table({"lee_ping": at(10), "araoui": off(3)}, seat=1)
    bench.act(Charge("lee-ping", "araoui"), dice={"alkemy.immunity": [3, 3, 3, 2]})
    assert (bench["lee-ping"].ap, bench["lee-ping"].at) == (4, (10, 10))
    assert bench.refused(Charge("lee-ping", "araoui")) == "alkemy.immunity"
    bench = table({"lee_ping": at(10), "araoui": off(3, has_struck=True, ap=0)}, seat=1)
    assert bench.act(Charge("lee-ping", "araoui"))["araoui"].foes == ("lee-ping",)


@pytest.mark.parametrize(("struck", "rolls"), [(False, 2), (True, 0)])
def test_a_charger_faces_immunity_once_and_goes_on_if_it_wins(struck, rolls):
    bench = table({"lee_ping": at(10), "araoui": off(3, has_struck=struck, ap=0)}, seat=1)
    bench.act(Charge("lee-ping", "araoui"), dice={"alkemy.immunity": [6, 6, 1, 1]})
    assert (len(bench.rolls("alkemy.immunity")), bench["araoui"].foes) == (rolls, ("lee-ping",))


def test_a_shot_costs_immunity_even_if_it_misses():
    bench = table({"araoui": at(10, ap=1), "lee_ping": off(5.5)})
    bench.act(Shoot("araoui", "lee-ping", 0), dice={"alkemy.shooting": MISS})
    bench.act(Charge("lee-ping", "araoui"))
    assert (bench.rolls("alkemy.immunity"), bench["araoui"].foes) == ([], ("lee-ping",))


def test_a_guard_takes_a_charge():
    bench = table({"knight": at(10), "long_sigh": at(14), "chinge": at(14, 13)})
    bench.act(Charge("knight", "long-sigh"))
    assert answers(bench) == [Pick("chinge"), Done()]
    bench.act(Pick("chinge"))
    assert (bench["long-sigh"].at, bench["knight"].foes, bench["chinge"].ap) == (
        (14, 13),
        ("chinge",),
        2,
    )


@pytest.mark.parametrize(("inches", "first"), [(3.5, Pick("chinge")), (5.8, Done())])
def test_a_guard_is_not_advised_where_stealth_will_foil_the_charge(inches, first):
    bench = table({"garlan": at(10), "shadow": off(inches), "chinge": off(inches, y=12)})
    assert answers(bench.act(Charge("garlan", "shadow")))[0] == first


@pytest.mark.parametrize("inches", [3.9, 4.1])
def test_the_advice_on_a_guard_measures_nothing(inches):
    def advice(y):
        pieces = {"garlan": at(10, y), "shadow": off(inches, y=y), "chinge": off(inches, y=y + 2)}
        return answers(table(pieces).act(Charge("garlan", "shadow")))[0]

    assert set(map(advice, range(5, 20))) == {Pick("chinge"), Done()}


def test_a_guard_is_not_advised_where_another_target_will_foil_the_charge():
    foes = {"long_sigh": off(3), "chinge": off(3, y=8), "shadow": off(5, y=12)}
    bench = table({"garlan": at(10), **foes}).act(Charge("garlan", "long-sigh", ("shadow",)))
    assert answers(bench) == [Done(), Pick("chinge")]


def test_a_guard_that_is_in_combat_cannot_step_in():
    pieces = {"knight": at(10), "long_sigh": at(14), "chinge": at(14, 13), "garlan": at(14, 14.2)}
    assert table(pieces).act(Charge("knight", "long-sigh"))["knight"].foes == ("long-sigh",)


def test_a_guard_that_is_down_cannot_step_in():
    pieces = {"knight": at(10), "long_sigh": at(14), "chinge": at(14, 13, down=True)}
    assert table(pieces).act(Charge("knight", "long-sigh"))["knight"].foes == ("long-sigh",)


def test_a_guard_takes_over_the_combat_of_the_one_it_replaces():
    foes = {"long_sigh": at(14, foes=["priest"]), "chinge": at(14, 13)}
    bench = table({"knight": at(10), "priest": at(16), **foes})
    bench.act(Charge("knight", "long-sigh"), Pick("chinge"))
    assert (bench["priest"].foes, bench["long-sigh"].foes) == (("chinge",), ())


def test_a_guard_that_has_stepped_in_does_not_shoot_at_the_charger():
    guard = at(14, 13, profile={"skills": ["guard"]})
    bench = table({"knight": at(10), "long_sigh": at(14), "archer_1": guard})
    bench.act(Charge("knight", "long-sigh"), Pick("archer-1"))
    assert bench["knight"].foes == ("archer-1",)
