import pytest

from game.engine.actions import Choose, Done, Pick
from game.rules.mordheim.attacks import wound_chart
from game.rules.mordheim.charges import Charge
from game.rules.mordheim.hands import Wield
from tests.rules.mordheim.skirmish import WIDE, battle, dice, man, needed

IDLE = {"conditions": ["stupefied"]}
FIGHTING = {"conditions": ["fighting"]}
SPENT = {"conditions": ["pistol-spent"]}
MISSES = dice(hit=[1] * 12)


def fight(script, attacker=None, defender=None):
    """One round, in which the defender does not strike back."""
    defender = IDLE | (defender or {})
    return battle(
        "combat", script, a=man(0, 10, 10, **attacker or {}), b=man(1, 10 + WIDE, 10, **defender)
    )


def armed(*gear, **more):
    return {"gear": gear} | more


def strikers(bench):
    return [it.piece for it in bench.told("mordheim.hit")]


@pytest.mark.parametrize(("ws", "needs"), [(2, [3]), (3, [4]), (6, [4]), (7, [5]), (0, [])])
def test_to_hit(ws, needs):
    assert needed(fight(MISSES, defender={"ws": ws}), "hit") == needs


def test_a_duelling_pistol_hits_more_easily_in_a_fight():
    assert needed(fight(MISSES, armed("sword", "duelling pistol")), "hit") == [4, 3]


def test_the_wound_chart():
    assert [wound_chart(s, 5) for s in range(1, 9)] == [7, 6, 6, 5, 4, 3, 2, 2]


@pytest.mark.parametrize(
    ("attacker", "defender", "wounds_on", "saves_on"),
    [
        (armed("dagger"), armed("dagger"), 4, [6]),
        (armed("dagger"), armed("light armour"), 4, [5]),
        (armed("mace"), armed("heavy armour", "mace", "shield"), 4, [4]),
        (armed("halberd"), armed("heavy armour", "mace", "shield"), 3, [5]),
        (armed("mace"), armed("heavy armour", "halberd", "shield"), 4, [5]),
        (armed("axe"), armed("light armour"), 4, []),
        (armed("gromril axe"), armed("gromril armour"), 4, [6]),
        (armed("mace", traits=["perfect-killer"]), armed("heavy armour"), 4, [6]),
        (armed("helmet"), armed("dagger"), 5, [6]),
        (armed("helmet", traits=["teeth"]), armed("dagger"), 4, []),
        (armed("flail"), armed("dagger"), 2, []),
        (armed("flail", **FIGHTING), armed("dagger"), 4, []),
        (armed("morning star"), armed("dagger"), 3, []),
        (armed("double-handed axe", **FIGHTING), armed("gromril armour"), 2, [6]),
    ],
)
def test_weapons_against_armour(attacker, defender, wounds_on, saves_on):
    bench = fight(dice(hit=[6], wound=[5]), attacker, defender)
    assert (needed(bench, "wound"), needed(bench, "save")) == ([wounds_on], saves_on)


@pytest.mark.parametrize(
    ("attacker", "weapons"),
    [
        (armed("sword", "dagger", a=2), "sword sword dagger"),
        (armed("sword", "dagger", "shield"), "sword"),
        (armed("sword", "dagger", "shield", grip=["sword", "dagger"]), "sword dagger"),
        (armed("spear", "dagger"), "spear"),
        (armed("halberd", "dagger"), "halberd"),
        (armed("sword", "dagger", traits=["frenzied"]), "sword sword dagger"),
        (armed("sword", "pistol", "dagger"), "sword pistol"),
        (armed("sword", "pistol", "dagger", conditions=["pistol-spent"]), "sword dagger"),
        (armed("sword", "pistol", "pistol"), "pistol pistol"),
        (armed("helmet", a=3), "fist"),
        (armed("helmet", traits=["teeth", "pounces"], deeds=["charged"]), "teeth teeth"),
        (armed("helmet", traits=["teeth", "pounces"]), "teeth"),
        (armed("dagger", "halberd"), "dagger"),
        (armed("axe", "mace", "pistol", grip=["mace", "pistol"], **SPENT), "mace axe"),
        (armed("sword", deeds=["burning"]), ""),
    ],
)
def test_attacks_made(attacker, weapons):
    bench = fight(MISSES, attacker)
    assert [it.text.split()[-1] for it in bench.told("mordheim.hit")] == weapons.split()


def test_a_pistol_serves_once_in_a_fight():
    assert fight(MISSES, armed("sword", "pistol"))["a"].conditions == ("pistol-spent", "fighting")


def test_a_crossbow_pistol_shoots_as_the_fight_opens():
    script = MISSES | dice(shoot=[1])
    assert needed(fight(script, armed("crossbow pistol")), "shoot") == [6]
    assert needed(fight(script, armed("crossbow pistol", **FIGHTING)), "shoot") == []
    assert needed(fight(script, armed("crossbow pistol", stance="knocked-down")), "shoot") == []


def test_a_crossbow_pistol_cannot_floor_and_finish_one_enemy():
    bench = fight(dice(shoot=[6], wound=[5], injury=[3]), armed("crossbow pistol"))
    assert bench.told("mordheim.stunned") and not bench.told("mordheim.out-of-action")


def test_an_opening_shot_that_leaves_a_fallen_enemy_as_he_was_costs_no_blow():
    script = dice(shoot=[6], wound=[1, 6])
    assert fight(script, armed("crossbow pistol"), {"stance": "stunned"})["b"].fate


def test_weapons_are_chosen_before_a_fight_and_not_during_it():
    bench = battle(
        a=man(0, 10, 10, "sword", "mace", **FIGHTING),
        b=man(1, 10 + WIDE, 10),
        c=man(0, 20, 20, "spear", "mace"),
    )
    assert bench.refused(Wield("a", ("mace", "sword"))) == "mordheim.weapons"
    assert bench.refused(Wield("c", ("mace", "spear"))) == "mordheim.weapons"
    assert bench.act(Wield("c", ("mace",)))["c"].grip == ("mace",)


def test_a_charger_may_still_choose_his_weapons():
    bench = battle(a=man(0, 10, 10, "sword", "mace"), b=man(1, 14, 10)).act(Charge("a", "b"))
    assert bench.refused(Wield("a", ("mace", "sword"))) is None


@pytest.mark.parametrize(
    ("state", "rule"),
    [
        ({"stance": "stunned"}, "mordheim.stunned"),
        ({"stance": "fleeing"}, "mordheim.flee"),
        ({"conditions": ["stupefied"]}, "mordheim.stupidity"),
        ({"stance": "knocked-down"}, None),
    ],
)
def test_one_who_takes_no_orders_keeps_his_weapons(state, rule):
    assert battle(a=man(0, 10, 10, "spear", "mace", **state)).refused(Wield("a", ("mace",))) == rule


@pytest.mark.parametrize(
    ("a", "b", "order"),
    [
        ({}, {"i": 4}, "ba"),
        ({"deeds": ["charged"]}, {"i": 4}, "ab"),
        ({"deeds": ["charged"]}, armed("spear", i=4), "ba"),
        ({"deeds": ["charged"]}, armed("spear", i=4, **FIGHTING), "ab"),
        (armed("double-handed sword", i=6, deeds=["charged"]), {}, "ba"),
        ({"i": 6, "deeds": ["stood-up"]}, armed("double-handed sword"), "ba"),
        (armed("ithilmar mace"), {}, "ab"),
        (armed("ithilmar mace", "dagger"), {}, "aab"),
        ({}, {}, "ba"),
    ],
)
def test_who_strikes_first(a, b, order):
    script = MISSES | dice(strike_order=[3, 3, 2, 5])
    bench = battle("combat", script, a=man(0, 10, 10, **a), b=man(1, 10 + WIDE, 10, **b))
    assert strikers(bench) == list(order)


@pytest.mark.parametrize(("old_foe", "first"), [({}, "a"), ({"stance": "stunned"}, "b")])
def test_a_spear_strikes_first_again_only_in_a_new_fight(old_foe, first):
    """`b` fights a round against `c`, finishing him if he is stunned. Then `a` charges."""
    pieces = {
        "b": man(1, 14, 10, "spear", i=5, **FIGHTING),
        "c": man(0, 14 + WIDE, 10, a=0, **old_foe),
    }
    bench = battle("combat", MISSES, seat=1, a=man(0, 10, 10), **pieces)
    bench.events.clear()
    bench.act(Charge("a", "b"), Done())
    while bench.pending.rule == "mordheim.hit":
        bench.act(Choose("a"))
    assert strikers(bench)[0] == first


@pytest.mark.parametrize(
    ("guard", "attacker", "hits", "parries", "landed"),
    [
        (["sword"], {}, [4, 5], [5], 2),
        (["sword"], {}, [4, 5], [6], 1),
        (["sword"], {}, [4, 6], [6], 2),
        (["sword", "buckler"], {}, [4, 5], [1, 6], 1),
        (["sword", "sword"], {}, [4, 5], [1, 6], 2),
        (["sword"], {"s": 6}, [4, 5], [6], 2),
    ],
)
def test_parrying(guard, attacker, hits, parries, landed):
    bench = fight(dice(hit=hits, parry=parries, wound=[1, 1]), {"a": 2} | attacker, armed(*guard))
    assert len(bench.rolls("mordheim.wound")) == landed


@pytest.mark.parametrize(
    ("attacker", "landed"),
    [
        (armed("sword", "pistol"), "sword"),
        (armed("dagger", "axe"), "dagger"),
        (armed("axe", "dagger"), "dagger"),
        (armed("axe", "pistol", s=6), "axe"),
    ],
)
def test_of_equal_hits_he_parries_the_worst_that_he_can(attacker, landed):
    bench = fight(dice(hit=[4, 4], parry=[6], wound=[1, 1]), attacker, armed("sword"))
    assert [it.text.split()[-1] for it in bench.told("mordheim.wound")] == [landed]


def test_he_parries_only_the_first_enemy_to_hit():
    script = dice(hit=[4, 4], parry=[6], wound=[1])
    bench = battle(
        "combat",
        script,
        a=man(0, 10 - WIDE, 10),
        c=man(0, 10 + WIDE, 10),
        b=man(1, 10, 10, "sword", **IDLE),
    )
    assert (len(bench.rolls("mordheim.parry")), len(bench.rolls("mordheim.wound"))) == (1, 1)


def test_a_parry_is_no_help_to_the_fallen_or_against_an_automatic_hit():
    for defender in (armed("sword", stance="knocked-down"), armed("sword", ws=0)):
        assert not fight(dice(wound=[1]), defender=defender).rolls("mordheim.parry")


@pytest.mark.parametrize(
    ("weapon", "defender", "script", "result"),
    [
        ("axe", {}, dice(wound=[4], injury=[2]), "knocked-down"),
        ("axe", {}, dice(wound=[4], injury=[4]), "stunned"),
        ("axe", {}, dice(wound=[4], injury=[5]), "out-of-action"),
        ("axe", {}, dice(wound=[6], critical=[5], injury=[1, 3]), "out-of-action"),
        ("axe", {"w": 2}, dice(wound=[6], critical=[3], injury=[1, 6]), "knocked-down"),
        ("axe", {"t": 5}, dice(wound=[6], critical=[5], injury=[1, 6]), "knocked-down"),
        ("mace", armed("heavy armour"), dice(wound=[6], critical=[3], injury=[1, 3]), "stunned"),
        ("mace", {}, dice(wound=[4], injury=[2]), "stunned"),
        ("mace", armed("helmet"), dice(wound=[4], injury=[2], helmet=[4]), "knocked-down"),
        ("mace", {"traits": ["undead"]}, dice(wound=[4], injury=[4]), "knocked-down"),
    ],
)
def test_injuries(weapon, defender, script, result):
    bench = fight(dice(hit=[6]) | script, armed(weapon), defender)
    falls = ("mordheim.knocked-down", "mordheim.stunned", "mordheim.out-of-action")
    assert [it.rule for it in bench.events if it.rule in falls] == [f"mordheim.{result}"]


def test_the_least_critical_is_saved_once_for_both_wounds():
    bench = fight(
        dice(hit=[6], wound=[6], critical=[2], save=[6]), armed("mace"), armed("light armour")
    )
    assert bench["b"].wounds_lost == 0


def test_only_his_first_six_is_critical():
    bench = fight(dice(hit=[6, 6], wound=[6, 6], critical=[3]), armed("axe", a=2), {"w": 5})
    assert bench["b"].wounds_lost == 3


def test_a_helmet_is_rolled_only_against_a_stun():
    bench = fight(dice(hit=[6], wound=[4], injury=[1]), armed("axe"), armed("helmet"))
    assert bench.told("mordheim.knocked-down") and not bench.rolls("mordheim.helmet")


def test_only_fire_wounds_the_flammable_twice():
    bench = fight(dice(hit=[6], wound=[4]), armed("axe"), {"w": 3, "traits": ["flammable"]})
    assert bench["b"].wounds_lost == 1


def test_the_fallen_are_finished_off():
    down = fight(dice(wound=[4]), armed("axe"), {"stance": "knocked-down"})
    stunned = fight({}, armed("axe"), {"stance": "stunned"})
    assert down["b"].fate == stunned["b"].fate == "out-of-action"
    assert [it.rule for it in down.events + stunned.events if it.roll] == ["mordheim.wound"]
    assert stunned["a"].kills == 1


def test_a_loss_is_told_of_the_one_whose_colour_its_row_has():
    bench = fight({}, armed("axe"), {"stance": "stunned"})
    (told,) = [it for it in bench.events if it.removed]
    assert told.seat == bench["b"].seat
    assert told.text == f"{bench['b'].name} is put out of action by {bench['a'].name}"


def test_he_cannot_floor_and_finish_but_a_comrade_can():
    script = dice(hit=[6, 6], wound=[4, 4], injury=[3, 3])
    assert not fight(script, armed("axe", a=2))["b"].fate
    bench = battle(
        "combat",
        script,
        a=man(0, 10 - WIDE, 10, "axe"),
        c=man(0, 10 + WIDE, 10),
        b=man(1, 10, 10, **IDLE),
    )
    assert bench["b"].felled_by == "c"


def between_two(**second):
    script = MISSES | dice(all_alone_test=[1, 1])
    return battle(
        "combat",
        script,
        a=man(0, 10, 10, a=3),
        b=man(1, 10 - WIDE, 10, **IDLE),
        c=man(1, 10 + WIDE, 10, **IDLE, **second),
    )


def test_attacks_are_shared_out_before_any_is_rolled():
    bench = between_two().act(Pick("c"))
    assert not bench.told("mordheim.hit")
    assert [it.target for it in bench.act(Choose("b")).told("mordheim.hit")] == ["c", "b", "b"]


def test_nobody_attacks_the_fallen_while_an_enemy_stands():
    assert {it.target for it in between_two(stance="stunned").told("mordheim.hit")} == {"b"}


@pytest.mark.parametrize(
    ("attacker", "defender", "rerolled"),
    [
        ({"traits": ["hates-undead"]}, {"traits": ["undead"]}, True),
        ({"traits": ["hates-undead"], **FIGHTING}, {"traits": ["undead"]}, False),
        ({"traits": ["hates-casters"]}, {"traits": ["caster"]}, True),
        ({"traits": ["hates-casters"]}, {}, False),
        (armed("sword", traits=["swordsman"], deeds=["charged"]), {}, True),
        (armed("mace", traits=["swordsman"], deeds=["charged"]), {}, False),
        (armed("sword", traits=["swordsman"]), {}, False),
        ({}, {"traits": ["undead", "caster"]}, False),
        ({"traits": ["hates-all", "undead"]}, {}, False),
        ({"traits": ["hates-all", "frenzied"]}, {}, False),
    ],
)
def test_misses_that_are_rolled_again(attacker, defender, rerolled):
    assert bool(fight(MISSES, attacker, defender).rolls("mordheim.hit")[0].rerolled) == rerolled


def test_in_anothers_turn_he_attacks_only_that_players_warriors():
    bench = battle(
        "combat",
        MISSES,
        seats=3,
        a=man(0, 10 - WIDE, 10, i=5),
        b=man(1, 10, 10),
        c=man(2, 10 + WIDE, 10),
    )
    assert [(it.piece, it.target) for it in bench.told("mordheim.hit")] == [("a", "b"), ("b", "a")]


@pytest.mark.parametrize(
    ("faces", "last"),
    [([4, 2], "still stunned"), ([5, 1], "still out of action"), ([2, 4], "stunned")],
)
def test_the_last_injury_told_is_never_milder_than_the_one_that_counts(faces, last):
    bench = fight(dice(hit=[6], wound=[6], critical=[3], injury=faces), armed("axe"))
    assert bench.told("mordheim.injury")[-1].text.endswith(f": {last}")


@pytest.mark.parametrize(
    ("initiative", "order", "first"), [(4, [], "b"), (2, [], "a"), (3, [1, 6], "b")]
)
def test_opposing_crossbow_pistols_shoot_in_strike_order(initiative, order, first):
    bench = battle(
        "combat",
        dice(strike_order=order, shoot=[6], wound=[5], injury=[6]),
        a=man(0, 10, 10, "crossbow pistol"),
        b=man(1, 10 + WIDE, 10, "crossbow pistol", i=initiative),
    )
    assert [it.piece for it in bench.told("mordheim.shoot")] == [first]
    assert [it for it in "ab" if not bench[it].fate] == [first]
    roll_offs = bench.told("mordheim.strike-order")
    assert len(roll_offs) == len(order) and all("to shoot" in it.text for it in roll_offs)
