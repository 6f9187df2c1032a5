"""Where two rules of close combat, or of what a warrior may do, meet."""

import pytest

from game.engine.actions import Choose, Concede, Done, Move, Pick
from game.rules.mordheim import previews
from game.rules.mordheim.charges import Charge
from game.rules.mordheim.damage import suffer_hit
from game.rules.mordheim.hiding import Hide
from game.rules.mordheim.phases import END_CHARGES
from game.rules.mordheim.routing import Rout
from game.rules.mordheim.shooting import Shoot
from tests.rules.mordheim.skirmish import WIDE, battle, dice, man, needed, scenery
from tests.scenarios.chests.hall import hall
from tests.scenarios.kidnap.camp import camp, captive

FIGHTING = {"conditions": ("fighting",)}


def beside_the_fallen(**others):
    """`a` stands over `x`, to his south."""
    pieces = {"a": man(0, 10, 10, i=1, **FIGHTING), "x": man(1, 10, 10 + WIDE, stance="stunned")}
    return pieces | others


def test_a_charger_strikes_first_although_he_still_touches_a_fallen_enemy():
    pieces = beside_the_fallen(b=man(1, 10 + WIDE + 0.08, 10, i=5))
    bench = battle("movement", dice(hit=[1, 1]), **pieces).act(Charge("a", "b"))
    assert bench["a"].touching == ("b", "x")
    assert [it.piece for it in bench.act(Done()).told("mordheim.hit")] == ["a", "b"]


def test_a_charge_that_gets_nowhere_fails_although_he_touches_a_fallen_enemy():
    ring = {"west": (9, 9, 9.6, 12), "east": (10.4, 9, 11, 12), "north": (9, 9, 11, 9.6)}
    walls = {key: scenery("furniture", *box) for key, box in ring.items()}
    pieces = beside_the_fallen(b=man(1, 10, 18), f=man(0, 30, 30))
    bench = battle(terrain=walls, options={"free_measuring": False}, **pieces).act(Charge("a", "b"))
    assert bench["a"].touching == ("x",)
    assert bench["a"].has("failed-charge") and not bench["a"].has("charged")


@pytest.mark.parametrize("initiative", [1, 5])
def test_a_hand_that_fires_a_pistol_holds_no_shield_in_that_round(initiative):
    rolls = dice(hit=[6, 1, 1] if initiative == 1 else [1, 1, 6], wound=[4])
    gunman = man(0, 10, 10, "mace", "pistol", "shield", i=initiative, w=3)
    bench = battle("combat", rolls, a=gunman, b=man(1, 10 + WIDE, 10, "mace"))
    assert not bench.rolls("mordheim.save")
    assert bench["a"].wounds_lost == 1 and bench["a"].has("pistol-spent")


@pytest.mark.parametrize(("traits", "needs"), [((), 6), (("large",), 5)])
def test_an_opening_shot_gains_by_a_large_target(traits, needs):
    pieces = {"a": man(0, 10, 10, "dagger", "crossbow pistol")}
    pieces["b"] = man(1, 10 + WIDE, 10, traits=traits, i=1)
    assert needed(battle("combat", dice(shoot=[1], hit=[1, 1]), **pieces), "shoot") == [needs]


@pytest.mark.parametrize("armoured", ["b", "c"])
def test_an_opening_shot_is_at_the_enemy_easiest_to_wound(armoured):
    foes = {"b": man(1, 10 + WIDE, 10), "c": man(1, 10 - WIDE, 10)}
    foes[armoured] |= {"gear": ["gromril armour"]}
    bench = battle("combat", a=man(0, 10, 10, "dagger", "crossbow pistol"), **foes)
    assert {it.target for it in bench.told("mordheim.shoot")} == foes.keys() - {armoured}


def test_an_opening_shot_uses_up_the_one_critical_hit_of_the_phase():
    rolls = dice(shoot=[6], wound=[6, 6], critical=[3], hit=[6, 1], save=[1])
    gunman = man(0, 10, 10, "dagger", "crossbow pistol", i=5)
    bench = battle("combat", rolls, a=gunman, b=man(1, 10 + WIDE, 10, w=5))
    assert bench["b"].wounds_lost == 3


def all_alone(weapon, rolls):
    """`b` hits `a`, who then breaks and runs from him and `c`."""
    rolls = dice(hit=[6, 1], all_alone_test=[6, 6], **rolls)
    foes = {"b": man(1, 10 + WIDE, 10, weapon, i=5), "c": man(1, 10 - WIDE, 10, "mace", i=4)}
    return battle("combat", rolls, a=man(0, 10, 10, w=5, i=1, a=0), **foes)


def test_a_free_hit_is_no_second_critical_hit():
    bench = all_alone("mace", {"wound": [6, 6, 1], "critical": [3]})
    assert len(bench.rolls("mordheim.critical")) == 1


def test_a_flail_keeps_its_strength_for_a_free_hit_in_the_first_round():
    assert needed(all_alone("flail", {"wound": [1, 1, 1]}), "wound") == [2, 2, 4]


def test_a_stupid_warrior_who_has_just_rallied_does_not_shamble():
    rolls = dice(stupidity_test=[6, 6], rally=[1, 1], shamble=[1])
    bench = battle("recovery", rolls, a=man(0, 10, 40, stance="fleeing", traits=("stupid",)))
    assert bench["a"].has("stupefied") and bench["a"].has("rallied")
    assert bench.act(Done())["a"].at == (10, 40)


@pytest.mark.parametrize(("deeds", "refusal"), [((), None), (("burning",), "mordheim.fire")])
def test_a_burning_warrior_cannot_hide(deeds, refusal):
    wall = {"wall": scenery("wall", 2, 10.5, 30, 11)}
    assert battle(terrain=wall, a=man(0, 10, 10, deeds=deeds)).refused(Hide("a")) == refusal


def test_a_free_hit_after_a_brace_is_with_no_other_weapon():
    rolls = dice(hit=[1, 1, 1], all_alone_test=[6, 6], wound=[1, 1])
    foes = {
        "b": man(1, 10 + WIDE, 10, "flail", "pistol", "pistol"),
        "c": man(1, 10 - WIDE, 10, i=2),
    }
    bench = battle("combat", rolls, a=man(0, 10, 10, i=1, a=0), **foes)
    assert needed(bench, "wound") == [4, 4]


def test_another_warband_may_intercept_once_the_first_has_shrunk_from_it():
    others = {"t": man(1, 17, 10), "x": man(1, 13, 11.5), "y": man(2, 14, 8.5)}
    bench = battle(seats=3, a=man(0, 10, 10, traits=("fearsome",)), **others).act(Charge("a", "t"))
    assert bench.act(Pick("x"), dice=dice(fear_test=[6, 6])).pending.pieces == ("y",)


@pytest.mark.parametrize("quitter", [0, 1])
def test_a_charge_lapses_if_either_side_concedes_while_a_third_may_intercept(quitter):
    bench = battle(seats=3, a=man(0, 10, 10), t=man(1, 17, 10), y=man(2, 14, 8.5))
    bench.act(Charge("a", "t"), Concede(quitter))
    assert bench.pending.rule == "mordheim.move" and not bench.told("mordheim.charge")


@pytest.mark.parametrize(("answer", "met"), [(Done(), "t"), (Pick("y"), "y")])
def test_a_charge_goes_on_if_its_second_enemy_concedes_while_another_may_intercept(answer, met):
    others = {"t": man(1, 17, 9.5), "u": man(2, 17, 10.5), "y": man(1, 14, 8.5)}
    bench = battle(seats=3, a=man(0, 10, 10), **others).act(Charge("a", "t", "u"), Concede(2))
    assert bench.pending.rule == "mordheim.intercept"
    assert bench.act(answer)["a"].touching == (met,)


@pytest.mark.parametrize(("injury", "hidden"), [(1, True), (3, False)])
def test_a_warrior_who_is_stunned_is_hidden_no_more(injury, hidden):
    bench = battle(dice=dice(wound=[6], injury=[injury]), a=man(0, 10, 10, conditions=["hidden"]))
    suffer_hit(bench.referee, "a", 3, "blast", fire=False)
    assert bench["a"].fallen and bench["a"].has("hidden") == hidden


def test_the_odds_of_a_shot_into_a_fight_allow_for_hitting_the_other_man():
    def injured(**more):
        bench = battle("shooting", seats=3, a=man(0, 10, 10, "bow"), t=man(1, 18, 10), **more)
        return previews.shot_odds(bench.referee, Shoot("a", "t")).injured

    assert injured(u=man(2, 18 + WIDE, 10)) == pytest.approx(injured() / 2)


def odds_of_a_charge(also="", first=(), second=()):
    foes = {"t": man(1, 14, 10, **dict(first)), "g": man(1, 14, 11, **dict(second))}
    bench = battle(a=man(0, 10, 10), **foes)
    return previews.charge_odds(bench.referee, bench["a"], bench["t"], also)


def test_the_odds_of_a_charge_allow_for_flight_and_for_a_second_enemy():
    plain, stunned = odds_of_a_charge(), {"stance": "stunned"}
    assert odds_of_a_charge(first={"stance": "fleeing"}).injured == 0
    assert odds_of_a_charge(first=stunned).out_of_action == 1
    assert odds_of_a_charge("g", first=stunned) == plain
    feared = odds_of_a_charge("g", second={"traits": ["fearsome"]})
    assert feared.injured == pytest.approx(plain.injured * 21 / 36)


def test_a_warband_with_nobody_free_to_move_may_still_withdraw():
    fight = {"a": man(0, 20, 10), "e": man(1, 20 + WIDE, 10)}
    lost = man(0, None, None, fate="out-of-action")
    bench = battle("recovery", dice(rout_test=[1, 1]), reserves=False, lost=lost, **fight)
    assert bench.act(Rout()).state.outcome.winner == 1


@pytest.mark.parametrize("measuring", [True, False])
@pytest.mark.parametrize("other", [(20, 16.5), (40, 20)])
def test_the_frenzied_cannot_choose_a_charge_that_may_come_to_nothing(other, measuring):
    bench = battle(
        options={"free_measuring": measuring},
        terrain={"w": scenery("wall", 19.3, 18, 20.7, 18.3)},
        a=man(0, 20, 20, traits=("frenzied",)),
        near=man(1, 20, 25),
        other=man(1, *other),
    )
    assert bench.refused(Charge("a", "other"))
    assert not bench.refused(Charge("a", "near"))
    assert previews.charge_targets(bench.referee, bench["a"]) == ("near",)


def test_an_opening_shot_that_stuns_a_fallen_enemy_does_not_also_finish_him():
    pieces = {"a": man(0, 20, 20, "crossbow pistol", "dagger")}
    pieces["e"] = man(1, 20 + WIDE, 20, stance="knocked-down")
    bench = battle("combat", dice(shoot=[6], wound=[5], injury=[3]), **pieces)
    assert bench.told("mordheim.stunned")
    assert not bench["e"].fate


def test_a_helmet_is_not_rolled_for_one_who_is_stunned_already():
    pieces = {"a": man(0, 20, 20, "bow"), "e": man(1, 26, 20, "helmet", stance="stunned")}
    bench = battle("shooting", dice(shoot=[6], wound=[5], injury=[3]), **pieces)
    assert bench.act(Shoot("a", "e")).rolls("mordheim.injury")
    assert not bench.rolls("mordheim.helmet")


@pytest.mark.parametrize(("apart", "refusal"), [(WIDE, None), (3, "mordheim.target")])
def test_a_nearer_fight_between_other_warbands_may_be_passed_over(apart, refusal):
    others = {"e": man(1, 26, 20), "g": man(2, 26 + apart, 20), "far": man(1, 20, 30)}
    bench = battle("shooting", seats=3, a=man(0, 20, 20, "bow"), **others)
    assert bench.refused(Shoot("a", "far")) == refusal


def test_a_secret_enemy_stops_no_running_and_is_shown_when_the_battle_ends():
    bench = battle(a=man(0, 10, 10), b=man(1, 10, 14, known_to=1))
    assert bench.refused(Move("a", ((10, 10), (18, 10)))) is None
    assert bench.engine.view(bench.act(Concede(1)).state, 0).pieces["b"].at == (10, 14)


def test_a_secret_warrior_borrows_no_leadership_and_has_no_handler():
    ogre = man(0, 10, 10, known_to=0, traits=["needs-a-handler"])
    bench = battle("recovery", a=ogre, c=man(0, 12, 10, traits=["leader"], hero=True, ld=9))
    assert needed(bench, "stupidity-test") == [7]


def test_a_guard_who_shows_himself_to_shoot_spots_the_hidden():
    guard = man(1, 24, 20.6, "sling", known_to=1)
    others = {"t": man(0, 24, 25), "h": man(0, 21.5, 20, conditions=["hidden"])}
    bench = camp("shooting", dice(shoot=[1]), seat=1, g=guard, z=man(1, 32, 20, "bow"), **others)
    assert bench["h"].has("hidden")
    assert bench.act(Shoot("g", "t")).state.phase == "shooting" and not bench["h"].has("hidden")


def test_one_who_is_tangled_takes_no_test_for_being_alone():
    foes = {"b": man(1, 10 + WIDE, 10), "c": man(1, 10 - WIDE, 10)}
    bench = camp("combat", dice(hit=[1, 1]), a=man(0, 10, 10, conditions=["tangled"]), **foes)
    assert not bench.told("mordheim.all-alone-test")


def test_neither_frenzy_nor_an_opening_shot_makes_a_guard_attack_the_captive():
    wild = camp(seat=1, g=man(1, 14, 10, traits=["frenzied"]), victim=captive(10, 10, free=True))
    assert wild.refused(Move("g", ((14, 10), (15, 10)))) is None
    gunman = man(1, 10 + WIDE, 10, "crossbow pistol", i=5)
    assert not camp("combat", seat=1, g=gunman, victim=captive(10, 10, free=True)).told(
        "mordheim.shoot"
    )


HELD_FAST = pytest.mark.parametrize(
    ("table", "held", "rule"),
    [
        (camp, {"conditions": ["tangled"]}, "tent.tangle"),
        (hall, {"deeds": ["beating-flames"]}, "chest.fire"),
    ],
)


@HELD_FAST
def test_one_who_cannot_move_neither_flees_nor_shambles_nor_leaves_the_fallen(table, held, rule):
    dolt = held | {"conditions": ["stupefied", *held.get("conditions", ())]}
    others = {"f": man(0, 10, 30, stance="fleeing", **held), "s": man(0, 30, 10, **dolt)}
    bench = table(**beside_the_fallen(a=man(0, 10, 10, **held)), **others)
    assert bench.refused(Move("a", ((10, 10), (10, 9)))) == rule
    bench.act(END_CHARGES)
    assert not bench.told("mordheim.flee") and not bench.told("mordheim.shamble")


@pytest.mark.parametrize(("conditions", "asked"), [([], True), (["tangled"], False)])
def test_one_who_is_tangled_cannot_intercept(conditions, asked):
    bench = camp(a=man(0, 10, 10), t=man(1, 17, 10), x=man(1, 13, 11.5, conditions=conditions))
    assert (bench.act(Charge("a", "t")).pending.rule == "mordheim.intercept") == asked


def in_ambush(**guard):
    """`g` is unseen in the red tent, and `a` is in line with its door but too far to look in."""
    return camp(seat=1, g=man(1, 24, 20.5, known_to=1, **guard), a=man(0, 24, 25))


def test_a_charge_shows_an_unseen_guard_and_cannot_be_taken_back():
    bench = in_ambush()
    result = bench.engine.apply(bench.state, Charge("g", "a"))
    assert result.sealed and bench.engine.view(result.state, 0).pieces["g"].touching == ("a",)


def test_frenzy_compels_nobody_who_is_unseen_or_has_paused_in_his_move():
    assert in_ambush(traits=["frenzied"]).act(Done())["g"].secret
    bench = camp(a=man(0, 10, 10, traits=["frenzied"], deeds=["paused"]), b=man(1, 14, 10))
    assert not bench.refused(Move("a", ((10, 10), (9, 10)))) and not bench.refused(Charge("a", "b"))


def test_one_who_shrinks_from_a_charge_is_hidden_no_more():
    pieces = {"a": man(0, 10, 10, conditions=["hidden"]), "b": man(1, 16, 10, traits=["fearsome"])}
    bench = battle(dice=dice(fear_test=[6, 6]), **pieces).act(Charge("a", "b"))
    assert bench["a"].at == (10, 10) and not bench["a"].has("hidden")


def guard_by_the_captive(**others):
    pieces = {"g": man(1, 10, 10, i=5), "victim": captive(10 - WIDE, 10, free=True)}
    return camp("combat", dice(hit=[1, 1]), seat=1, **pieces, **others)


def test_a_guard_may_hold_back_from_the_captive():
    bench = guard_by_the_captive().act(Done())
    assert [it.piece for it in bench.told("mordheim.hit")] == ["victim"]


def test_the_captive_keeps_no_guard_from_a_fallen_enemy():
    bench = guard_by_the_captive(x=man(0, 10 + WIDE, 10, stance="stunned"))
    assert bench.refused(Done()), "he may hold back only from her"
    assert bench.act(Choose("x"))["x"].fate == "out-of-action"


@pytest.mark.parametrize(("free", "hit"), [(False, ["t"]), (True, ["victim", "t"])])
def test_a_blunderbuss_spares_the_captive_only_while_she_is_bound(free, hit):
    pieces = {"a": man(0, 5, 10, "blunderbuss"), "t": man(1, 15, 10)}
    bench = camp("shooting", dice(wound=[1, 1]), victim=captive(10, 10, free=free), **pieces)
    assert [it.target for it in bench.act(Shoot("a", "t")).told("mordheim.wound")] == hit


def test_a_fight_that_waits_for_another_turn_keeps_its_first_round():
    ours = {"a": man(0, 10, 10), "b": man(1, 10 + WIDE, 10)}
    theirs = {"c": man(1, 20, 10), "d": man(2, 20 + WIDE, 10)}
    bench = battle("combat", dice(hit=[1, 1]), seats=3, **ours, **theirs)
    assert [bench[it].first_round for it in "abcd"] == [False, False, True, True]


def test_a_warband_cannot_withdraw_once_its_compulsory_moves_are_made():
    lost = {f"lost-{n}": man(0, None, 0, fate="out-of-action") for n in range(2)}
    bench = battle(a=man(0, 20, 20, stance="fleeing"), **lost)
    assert bench.refused(Rout()) is None
    assert bench.act(END_CHARGES).refused(Rout()) == "mordheim.rout"
