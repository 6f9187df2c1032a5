import pytest

from game.engine.actions import Choose, Done, Move, Pick
from game.rules.alkemy.alchemy import Concentrate, HandOver, Harvest
from game.rules.alkemy.casting import BOOST, Cast
from game.rules.alkemy.charges import Charge
from game.rules.alkemy.combat import Fight
from game.rules.alkemy.movement import StandUp
from game.rules.alkemy.rolls import Keep, Reroll
from game.rules.alkemy.shooting import Shoot
from game.rules.alkemy.turn import Activate
from tests.rules.alkemy.table import (
    INACTIVE,
    MISS,
    NORMAL,
    PARRY,
    answers,
    at,
    block,
    off,
    table,
    usual,
)

GUST = Cast("long-sigh", "violent-gust", "garlan")
WIND = Cast("long-sigh", "winds-influence", "garlan")


def markers(element):
    marker = {"like": "north-air-component", "art": f"component-{element}"}
    return {"one": marker | at(12), "other": marker | at(10, 12)}


def next_turn(bench):
    turn = bench.state.turn
    while bench.state.turn == turn:
        bench.act(Done())
    return bench


@pytest.mark.parametrize(
    ("element", "held", "after"), [("air", 0, 4), ("earth", 0, 2), ("air", 10, 12)]
)
def test_harvesting_follows_an_action_once_a_turn(element, held, after):
    pieces = {"long_sigh": at(10, components=held), "garlan": at(30)}
    bench = table(pieces, terrain=markers(element), seat=1)
    assert bench.refused(Harvest("long-sigh", "one")) == "alkemy.harvest"
    bench.act(Concentrate("long-sigh"), Harvest("long-sigh", "one"))
    assert (bench["long-sigh"].components, bench["long-sigh"].ap) == (after, 2)
    assert list(bench.state.terrain) == ["other"]
    assert bench.refused(Harvest("long-sigh", "other")) == "alkemy.harvest"


@pytest.mark.parametrize(("x", "marker"), [(9.8, "one"), (10, "vessel"), (10, "nothing")])
def test_a_harvest_needs_a_component_within_an_inch(x, marker):
    terrain = markers("air") | {"vessel": at(10, 8, like="vessel-by-the-rice-sacks")}
    bench = table({"priest": at(x), "chinge": at(30)}, terrain=terrain).act(Concentrate("priest"))
    assert bench.refused(Harvest("priest", marker)) == "alkemy.harvest"


def test_a_harvest_follows_an_action_of_this_activation_even_the_last():
    pieces = {"chinge": at(10, activated=True, actions=1), "garlan": at(30)}
    bench, harvest = table(pieces, terrain=markers("air"), seat=1), Harvest("chinge", "one")
    assert bench.refused(harvest) == "alkemy.harvest"
    assert bench.act(Activate("chinge")).refused(harvest) == "alkemy.harvest"
    bench.act(Move("chinge", ((10, 10),)))
    assert (bench["chinge"].ap, bench.refused(harvest)) == (0, None)


def test_a_lackey_fetches_two_components():
    pieces = {"chinge": at(10), "long_sigh": at(8.8), "garlan": at(30)}
    bench = table(pieces, terrain=markers("air"), seat=1)
    bench.act(
        Move("chinge", ((10, 10),)), Harvest("chinge", "one"), HandOver("chinge", "long-sigh")
    )
    assert (bench["chinge"].components, bench["long-sigh"].components) == (0, 2)


@pytest.mark.parametrize(
    ("giver", "held", "taker", "fields"),
    [
        ("chinge", 0, "long-sigh", off(0)),
        ("chinge", 2, "long-sigh", off(0.1)),
        ("chinge", 2, "long-sigh", off(0, components=12)),
        ("chinge", 2, "another", off(0, like="chinge")),
        ("long-sigh", 2, "another", off(0, like="long-sigh")),
    ],
)
def test_only_a_laden_lackey_hands_over_to_a_touching_alchemist_with_room(
    giver, held, taker, fields
):
    bench = table({giver: at(10, components=held), taker: fields, "garlan": at(30)}, seat=1)
    assert bench.refused(HandOver(giver, taker)) == "alkemy.lackey"


def test_concentration_stops_at_four_and_a_wound_costs_a_level():
    bench = table({"long_sigh": at(10, concentration=3, ap=2), "garlan": off(0)}, seat=1)
    assert (
        bench.act(Concentrate("long-sigh")).refused(Concentrate("long-sigh"))
        == "alkemy.concentrate"
    )
    bench.act(Fight("long-sigh", "garlan"), INACTIVE, NORMAL, dice={"alkemy.attack": [5, 5]})
    assert (bench["long-sigh"].damage, bench["long-sigh"].concentration) == (3, 3)


def test_a_cast_with_stones_mastery_and_a_further_target():
    caster = at(10, concentration=2, components=1)
    bench = table({"long_sigh": caster, "garlan": off(5), "knight": at(10, 16)}, seat=1)
    bench.act(GUST, Choose("spend"), Pick("knight"), dice={"alkemy.cast": [1, 3]})
    assert bench["garlan"].down and bench["knight"].down
    caster = bench["long-sigh"]
    assert (caster.stones, caster.components, caster.concentration) == (5, 0, 2)
    assert bench.refused(GUST) == "alkemy.cast"


def test_mastery_is_limited_by_concentration():
    bench = table({"long_sigh": at(10), "garlan": off(5)}, {"alkemy.cast": [2, 3]}, seat=1).act(
        WIND
    )
    assert (bench.pending.rule, bench["garlan"].winded) == ("alkemy.activation", False)


@pytest.mark.parametrize(("skills", "offered"), [(["mastery"], True), ([], False)])
def test_only_mastery_makes_up_a_cast_that_fails_by_one(skills, offered):
    bench = table({"long_sigh": at(10, profile={"skills": skills}), "garlan": off(5)}, seat=1)
    bench.act(WIND, dice={"alkemy.cast": [3, 3]})
    assert (bench.pending.rule == "alkemy.mastery") == offered


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        (Concentrate("ghulam"), "alkemy.concentrate"),
        (Cast("ghulam", "uchronia", "ghulam"), "alkemy.cast"),
        (Cast("oracle", "walosis-kiss", "oracle"), "alkemy.cast"),
    ],
)
def test_alchemy_is_for_alchemists_and_their_own_formulas(order, rule):
    assert table({"oracle": at(10), "ghulam": at(20), "chinge": at(30)}).refused(order) == rule


@pytest.mark.parametrize(
    ("formula", "target"),
    [("walosis-kiss", "chinge"), ("animal-fury", "shaman"), ("walosis-kiss", "tecumseh")],
)
def test_a_formula_is_refused_on_the_wrong_side_or_on_a_friend_out_of_range(formula, target):
    bench = table({"shaman": at(10, concentration=2), "tecumseh": off(8.1), "chinge": at(10, 14)})
    assert bench.refused(Cast("shaman", formula, target)) == "alkemy.cast"


@pytest.mark.parametrize("caster", [at(10, concentration=1), at(10, concentration=2, stones=3)])
def test_a_formula_needs_its_level_and_its_price(caster):
    assert table({"long_sigh": caster, "garlan": off(5)}, seat=1).refused(GUST) == "alkemy.cast"


def test_a_cast_out_of_range_wastes_its_cost():
    bench = table({"long_sigh": at(10), "garlan": off(8.1)}, seat=1).act(WIND)
    assert (bench.rolls("alkemy.cast"), bench["long-sigh"].stones) == ([], 8)


def test_a_cast_needs_sight_unless_the_caster_has_prescience():
    wall = {"wall": block(13, 10, 1, 9, size=4)}
    bench = table({"long_sigh": at(10), "garlan": at(16)}, terrain=wall, seat=1)
    assert bench.refused(WIND) == "alkemy.sight"
    bench = table({"oracle": at(10), "ghulam": at(16), "chinge": at(30)}, terrain=wall)
    assert bench.refused(Cast("oracle", "uchronia", "ghulam")) is None


@pytest.mark.parametrize(("x", "mind"), [(23, 7), (24, 6)])
def test_a_leader_lends_its_mind(x, mind):
    bench = table({"long_sigh": at(10), "recruit_1": at(15), "garlan": at(x)}, seat=1)
    bench.act(Cast("long-sigh", "winds-influence", "recruit-1"))
    assert bench.rolls("alkemy.cast")[0].target.base == mind


@pytest.mark.parametrize(("friend", "mind"), [("priest", 9), ("garlan", 5)])
def test_nobody_but_a_leader_lends_a_mind_and_never_a_worse_one(friend, mind):
    pieces = {"long_sigh": at(10), "recruit_1": at(15), friend: at(17, profile={"mind": mind})}
    bench = table(pieces, seat=1).act(Cast("long-sigh", "winds-influence", "recruit-1"))
    assert bench.rolls("alkemy.cast")[0].target.base == 6


def test_the_inner_circle_has_a_bonus_die():
    caster = at(10, profile={"alchemy": {"circle": "inner"}})
    bench = table({"long_sigh": caster, "garlan": off(5)}, {"alkemy.cast": [6] * 3}, seat=1).act(
        WIND
    )
    assert bench.rolls("alkemy.cast")[0].dice.count == 3


def test_winds_influence_slows_and_weakens_for_the_turn():
    bench = table({"long_sigh": at(10), "garlan": off(0)}, {"alkemy.cast": [6, 6]}, seat=1).act(
        WIND
    )
    dice = {"alkemy.reflexes": [1, 1, 6, 6, 6], "alkemy.attack": [6, 2, 1, 1]}
    bench.act(Fight("long-sigh", "garlan"), NORMAL, NORMAL, dice=dice)
    assert (bench.rolls("alkemy.reflexes")[1].dice.count, bench["long-sigh"].damage) == (3, 3)
    assert not next_turn(bench)["garlan"].winded


def test_one_that_is_down_is_helpless_until_it_stands():
    bench = table({"lee_ping": at(10, ap=1), "garlan": off(0, down=True)}, seat=1)
    bench.act(Fight("lee-ping", "garlan"), NORMAL, dice={"alkemy.attack": [1, 1]})
    assert bench.rolls("alkemy.attack")[0].target.base == 8
    assert bench.refused(Fight("garlan", "lee-ping")) == "alkemy.violent-gust"
    assert (bench.act(StandUp("garlan"))["garlan"].down, bench["garlan"].ap) == (False, 3)


def test_one_that_is_down_must_stand_when_activated_and_only_once():
    bench = table({"garlan": at(10, down=True), "lee_ping": at(30)}).act(Activate("garlan"))
    assert bench.refused(Done()) == "alkemy.activation"
    assert bench.act(StandUp("garlan")).refused(StandUp("garlan")) == "alkemy.violent-gust"


def test_prayer_to_stones_toughens_friends_until_the_priest_is_wounded():
    pieces = {"priest": at(10, ap=1), "recruit_1": off(3, ap=0), "archer_1": at(12, 14)}
    bench = table(pieces | {"lee_ping": at(30)}).act(Cast("priest", "prayer-to-stones", "priest"))
    bench.act(BOOST, Done(), Done())
    assert (bench["priest"].prayer, bench["priest"].stones) == (3, 3)
    bench.act(Shoot("archer-1", "recruit-1", 0), dice={"alkemy.shooting": [5] * 4})
    assert bench["recruit-1"].damage == 1
    assert bench.act(Shoot("archer-1", "priest", 0))["priest"].prayer == 0


def test_improvements_stop_at_four_stones():
    bench = table({"priest": at(10, components=3), "chinge": at(30)})
    bench.act(Cast("priest", "prayer-to-stones", "priest"), *[BOOST] * 4)
    assert (bench["priest"].prayer, bench["priest"].stones) == (6, 6)


@pytest.mark.parametrize(("measured", "named"), [(False, ["knight", "priest"]), (True, ["knight"])])
def test_further_enemies_must_be_in_sight_and_are_measured_once_named(measured, named):
    foes = {"garlan": off(5), "knight": at(10, 16), "priest": at(10, 30), "recruit_1": at(4)}
    fields = {"terrain": {"wall": block(7, 10, 1, 6)}, "options": {"free_measuring": measured}}
    bench = table({"long_sigh": at(10, stones=4), **foes}, seat=1, **fields)
    bench.act(WIND, dice={"alkemy.cast": [6, 6]})
    assert answers(bench) == [Done(), *map(Pick, named)]
    bench.act(Pick(named[-1]))
    assert (bench["long-sigh"].stones, bench[named[-1]].winded) == (0, measured)


def test_further_friends_must_be_in_range_and_uchronia_is_lengthened_only_once():
    oracle = at(10, components=2, profile={"alchemy": {"circle": "inner"}})
    bench = table({"oracle": oracle, "ghulam": off(10), "araoui": at(30), "chinge": at(40)})
    bench.act(Cast("oracle", "uchronia", "oracle"), BOOST)
    assert answers(bench) == [Done(), Pick("ghulam")]


def test_thorns_hurt_an_attacker_in_contact_and_fade_with_the_turn():
    bench = table({"priest": at(10, concentration=2, ap=1), "chinge": off(0)})
    bench.act(Cast("priest", "litany-of-thorns", "priest"), BOOST, Done())
    bench.act(Fight("chinge", "priest"), NORMAL, dice={"alkemy.attack": [5, 5]})
    assert (bench["chinge"].damage, bench["priest"].thorns) == (2, 2)
    assert next_turn(bench)["priest"].thorns == 0


@pytest.mark.parametrize("damage", [0, 8])
def test_thorns_tear_after_the_wound_even_if_it_kills(damage):
    priest = at(10, thorns=2, ap=0, damage=damage)
    bench = table({"priest": priest, "knight": at(30), "chinge": off(0)}, seat=1)
    bench.act(Fight("chinge", "priest"), NORMAL, dice={"alkemy.attack": [6, 6]})
    rules = [it.rule for it in bench.events]
    assert rules.index("alkemy.damage") < rules.index("alkemy.litany-of-thorns")
    assert bench["chinge"].damage == 2
    assert (bench["priest"].at is None) == bool(damage)


def test_thorns_spare_an_attacker_at_reach():
    bench = table(
        {"spearman_1": at(10), "knight": off(0.5, thorns=1, ap=0, foes=["spearman-1"])}, seat=1
    )
    bench.act(Fight("spearman-1", "knight"), NORMAL, dice={"alkemy.attack": [5, 5]})
    assert (bench["knight"].damage, bench["spearman-1"].damage) == (1, 0)


def test_thorns_do_not_answer_a_shot():
    bench = table({"archer_1": at(10), "knight": off(8, thorns=1, ap=0)}, seat=1)
    bench.act(Shoot("archer-1", "knight", 0), dice={"alkemy.shooting": [5, 5]})
    assert (bench["knight"].damage, bench["archer-1"].damage) == (1, 0)


def test_walosis_kiss_heals_and_the_colour_recovers():
    bench = table({"shaman": at(10, damage=1), "tecumseh": off(3, damage=4), "chinge": at(30)})
    bench.act(Cast("shaman", "walosis-kiss", "tecumseh"), BOOST, Pick("shaman"))
    assert (bench["tecumseh"].damage, bench["tecumseh"].colour, bench["shaman"].damage) == (
        2,
        "white",
        0,
    )


@pytest.mark.parametrize(("hurt", "dealt"), [(3, 0), (5, 2), (9, 4)])
def test_animal_fury_deals_the_shamans_yellow_boxes(hurt, dealt):
    bench = table({"shaman": at(10, damage=hurt, concentration=4), "lee_ping": off(5)})
    bench.act(Cast("shaman", "animal-fury", "lee-ping"), dice={"alkemy.cast": [4, 4]})
    assert bench["lee-ping"].damage == dealt


@pytest.mark.parametrize(("improvement", "left"), [(Done(), ""), (BOOST, "this-turn")])
def test_uchronia_rerolls_one_die(improvement, left):
    bench = table({"oracle": at(10), "chinge": off(0, ap=0), "lee_ping": at(30)})
    bench.act(Cast("oracle", "uchronia", "oracle"), improvement, Fight("oracle", "chinge"))
    bench.act(NORMAL, dice={"alkemy.attack": [1, 5, 5]})
    assert answers(bench)[0] == Reroll(0)
    (roll,) = usual(bench).rolls("alkemy.attack")
    assert (roll.faces, roll.rerolled, roll.happened) == ((5, 5), (1, 5), True)
    assert bench["oracle"].uchronia == left
    assert next_turn(bench)["oracle"].uchronia == ""


def test_uchronia_may_be_saved_and_is_not_offered_where_it_cannot_help():
    bench = table({"oracle": at(10, uchronia="once"), "chinge": off(0, ap=0)})
    bench.act(Fight("oracle", "chinge"), NORMAL, dice={"alkemy.attack": [1, 5, 6, 6]})
    assert bench.refused(Reroll(2)) == bench.refused(Keep((0, 1))) == "alkemy.uchronia"
    bench.act(Done(), Fight("oracle", "chinge"), NORMAL)
    assert [it.faces for it in bench.rolls("alkemy.attack")] == [(1, 5), (6, 6)]
    assert bench["oracle"].uchronia == "once"


@pytest.mark.parametrize(("theirs", "offered"), [([4, 5], True), ([5, 5], False)])
def test_uchronia_is_offered_if_it_could_so_much_as_tie_an_opposed_roll(theirs, offered):
    bench = table({"lee_ping": at(10), "ghulam": off(0, uchronia="once")}, seat=1)
    bench.act(
        Fight("lee-ping", "ghulam"), NORMAL, NORMAL, dice={"alkemy.reflexes": [*theirs, 1, 3]}
    )
    assert bench.pending.prompt.endswith("1 axe, 3 sword. Re-roll a die?") == offered


@pytest.mark.parametrize(("own", "first"), [([1, 6], Reroll(0)), ([5, 6], Done())])
def test_a_dead_heat_is_best_rerolled_if_that_is_likelier_to_win_than_lose(own, first):
    bench = table({"lee_ping": at(10), "ghulam": off(0, uchronia="once")}, seat=1)
    bench.act(Fight("lee-ping", "ghulam"), NORMAL, NORMAL, dice={"alkemy.reflexes": own * 2})
    assert answers(bench)[0] == first


def asks_to_reroll(bench):
    return bench.pending.rule == "alkemy.uchronia"


@pytest.mark.parametrize(("damage", "asked"), [(0, True), (5, False)])
def test_uchronia_is_not_offered_on_a_blow_that_kills_already(damage, asked):
    foes = {"chinge": off(0, ap=0, damage=damage), "lee_ping": at(30)}
    bench = table({"ghulam": at(10, uchronia="this-turn"), **foes}, {"alkemy.attack": [2, 3]})
    assert asks_to_reroll(bench.act(Fight("ghulam", "chinge"), NORMAL)) == asked


def test_uchronia_is_not_offered_when_the_best_two_of_three_dice_cannot_be_bettered():
    bench = table({"ghulam": at(10, uchronia="once"), "lee_ping": off(4, ap=0)})
    bench.act(Charge("ghulam", "lee-ping"), NORMAL, dice={"alkemy.attack": [6, 1, 6]})
    assert bench.pending.rule == "alkemy.bonus-dice"


def test_uchronia_is_offered_to_spare_the_last_enemy():
    bench = table({"ghulam": at(10, uchronia="once"), "chinge": off(0, ap=0, damage=5)})
    bench.act(Fight("ghulam", "chinge"), NORMAL, dice={"alkemy.attack": [2, 3]})
    assert answers(bench) == [Done(), Reroll(0), Reroll(1)]


def test_uchronia_is_offered_to_a_striker_who_can_only_hope_to_escape_a_counter():
    parrier = off(0, profile={"combat": 9})
    bench = table({"oracle": at(10, uchronia="once"), "lee_ping": parrier})
    bench.act(Fight("oracle", "lee-ping"), PARRY, NORMAL, dice={"alkemy.parry": [1, 1]})
    assert bench.pending.prompt == "Oracle rolled 1 axe, 1 axe. Re-roll a die?"


@pytest.mark.parametrize(("apart", "asked"), [(0, True), (0.5, False)])
def test_uchronia_is_offered_on_a_parry_that_has_won_only_if_it_could_counter(apart, asked):
    jaraya = off(apart, uchronia="once", foes=["spearman-1"])
    bench = table({"spearman_1": at(10), "jaraya_1": jaraya}, seat=1)
    bench.act(Fight("spearman-1", "jaraya-1"), NORMAL, PARRY, dice={"alkemy.parry": [3] * 5})
    assert asks_to_reroll(bench) == asked


@pytest.mark.parametrize("stumbled", [False, True])
def test_uchronia_is_offered_on_breaking_away_only_if_a_blow_could_follow(stumbled):
    bench = table({"oracle": at(10, uchronia="once"), "chinge": off(0, stumbled=stumbled)})
    bench.act(Move("oracle", ((10, 10), (7, 10))), dice={"alkemy.disengage": [1, 1]})
    assert asks_to_reroll(bench) != stumbled


@pytest.mark.parametrize(("skills", "asked"), [(["mastery"], True), ([], False)])
def test_uchronia_is_offered_to_bring_a_cast_within_mastery(skills, asked):
    caster = at(10, uchronia="once", profile={"skills": skills})
    bench = table({"long_sigh": caster, "garlan": off(3, profile={"mind": 8})}, seat=1)
    assert asks_to_reroll(bench.act(WIND, dice={"alkemy.cast": [1, 1]})) == asked


def test_premonition_gives_the_inactive_free_cards_until_concentration_is_gone():
    pieces = {"oracle": at(10, concentration=2, ap=1), "jaraya_1": off(3, ap=0)}
    bench = table(pieces | {"lee_ping": off(4.2), "archer_1": at(10, 20)})
    bench.act(Cast("oracle", "premonition", "oracle"), Done())
    bench.act(Fight("lee-ping", "jaraya-1"), PARRY, NORMAL, dice={"alkemy.parry": [1, 1, 2, 2, 1]})
    assert (len(bench.rolls("alkemy.parry")), bench["jaraya-1"].ap) == (2, 0)
    bench.act(Done())
    for level in (1, 0):
        bench.act(Shoot("archer-1", "oracle", 0), dice={"alkemy.shooting": [5, 5]})
        if bench.pending.rule == "alkemy.reaction":
            bench.act(Done())
        assert (bench["oracle"].concentration, bool(bench["oracle"].premonition)) == (
            level,
            bool(level),
        )


def test_premonition_frees_nobody_who_has_action_points():
    pieces = {"lee_ping": at(10), "oracle": off(0, concentration=2, premonition=4)}
    assert table(pieces, seat=1).act(Fight("lee-ping", "oracle"), PARRY, PARRY)["oracle"].ap == 2


def test_an_inactive_card_against_a_free_parry_ends_the_activation():
    oracle = at(20, concentration=2, premonition=12)
    bench = table(
        {"lee_ping": at(10), "jaraya_1": off(0, ap=0), "oracle": oracle}, {"": MISS}, seat=1
    )
    assert bench.act(Fight("lee-ping", "jaraya-1"), INACTIVE, PARRY).pending.seat == 0


def test_standing_on_a_failed_cast_is_said_to_leave_mastery_open():
    bench = table({"long_sigh": at(10, uchronia="once"), "garlan": off(5)}, seat=1)
    hints = [it.hint for it in bench.act(WIND, dice={"alkemy.cast": [3, 3]}).pending.options]
    assert "Stand, and fail, unless Mastery spends 1 stone." in hints
