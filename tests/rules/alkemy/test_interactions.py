"""Where two skills or formulas meet."""

import pytest
from msgspec.structs import replace

from game.engine.actions import Choose, Done, Move, Pick
from game.rules.alkemy import odds, previews
from game.rules.alkemy.blows import Exchange
from game.rules.alkemy.casting import Cast
from game.rules.alkemy.charges import Charge, Engage, charge_route
from game.rules.alkemy.combat import Fight
from game.rules.alkemy.forecast import forecast
from game.rules.alkemy.rosters import printed_profiles
from game.rules.alkemy.shooting import Shoot
from game.ui.scenes.alkemy import intents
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


@pytest.mark.parametrize("targets", [("long-sigh", "lee-ping"), ("lee-ping", "long-sigh")])
@pytest.mark.parametrize(("answer", "met"), [(Pick("chinge"), "chinge"), (Done(), "long-sigh")])
def test_a_guard_may_step_in_for_either_target_of_a_charge(targets, answer, met):
    foes = {"lee_ping": at(14), "long_sigh": at(14, 11.4), "chinge": at(14, 14.4)}
    bench = table({"knight": at(10), **foes}).act(Charge("knight", targets[0], targets[1:]))
    assert (bench.pending.rule, bench.pending.pieces) == ("alkemy.guard", ("long-sigh",))
    assert set(bench.act(answer)["knight"].foes) == {"lee-ping", met}


def test_a_guard_does_not_step_in_front_of_a_friend_s_formula():
    guard = at(14, 12, profile={"skills": ["guard"]})
    bench = table({"oracle": at(10), "ghulam": at(14), "jaraya_1": guard, "chinge": at(40)})
    assert bench.act(Cast("oracle", "uchronia", "ghulam")).pending.rule == "alkemy.improve"


@pytest.mark.parametrize(("apart", "foes"), [(3.9, ("chinge",)), (4.1, ())])
def test_a_guard_with_stealth_foils_an_engage_from_over_four_inches(apart, foes):
    guard = at(10, 13, profile={"skills": ["guard", "stealth"]})
    bench = table({"archer_1": at(10), "chinge": guard, "ghulam": off(apart)}, seat=1)
    bench.act(Shoot("archer-1", "ghulam", 0), Choose("move"), dice={"alkemy.shooting": MISS})
    assert bench.act(Engage("ghulam", "archer-1"), Pick("chinge"))["ghulam"].foes == foes


@pytest.mark.parametrize("first", [Charge, Shoot])
@pytest.mark.parametrize("second", [Charge, Shoot])
@pytest.mark.parametrize(("target", "asked"), [("chinge", False), ("long-sigh", True)])
def test_a_guard_that_a_card_mate_has_targeted_cannot_step_in(first, second, target, asked):
    pair = {"crossbowman_1": at(10), "crossbowman_2": at(10, 13)}
    foes = {"long_sigh": at(14), "chinge": at(14, 13)}
    bench = table(pair | foes, options={"free_measuring": True})
    bench.act(first("crossbowman-1", "long-sigh"), second("crossbowman-2", target))
    assert (bench.pending.rule == "alkemy.guard") == asked


def against_lee_ping(foe, card, **fields):
    battle = table({"lee_ping": at(10), foe: off(0, **fields)}, seat=1).referee
    return forecast(battle, Exchange("lee-ping", foe.replace("_", "-")), "lee-ping", "normal", card)


def test_a_forecast_ends_a_prayer_at_the_first_wound():
    """The figure is the mean of 4,000 exchanges that were played."""
    dealt = against_lee_ping("priest", "inactive", ap=0, prayer=2.0).dealt
    assert odds.mean(dealt) == pytest.approx(2.98, abs=0.1)


def test_a_forecast_stills_a_drum_that_turns_red():
    """The figure is the mean of 4,000 exchanges that were played."""
    taken = against_lee_ping("rain_dancer", "normal", damage=5).taken
    assert odds.mean(taken) == pytest.approx(0.86, abs=0.06)


def test_the_move_is_offered_into_the_shadow_of_a_distant_building():
    bench = table({"crossbowman_1": at(10), "lee_ping": at(26)}, terrain={"h": block(18, 13, 4, 4)})
    assert Choose("move") in answers(bench.act(Shoot("crossbowman-1", "lee-ping", 15)))


@pytest.mark.parametrize("kind", ["hindering", "cluttered", "obstructing"])
def test_a_long_charge_leaps_whatever_is_low_enough(kind):
    strip = {"strip": block(14, 12, 1, 18, kind, 2)}
    bench = table({"shadow": at(10), "garlan": off(6.9, ap=0)}, terrain=strip, seat=1)
    route = charge_route(bench.referee, bench["shadow"], [bench["garlan"]])
    assert route.cost == pytest.approx(6.9, abs=0.02)


def test_a_charge_is_lost_if_the_card_s_other_action_brings_its_miniature_into_combat():
    pair = {"crossbowman_1": at(10), "crossbowman_2": at(11.2, 11.2)}
    bench = table({**pair, "lee_ping": at(14), "chinge": at(11.2, 17, ap=0)})
    orders = Shoot("crossbowman-1", "lee-ping", 3), Charge("crossbowman-2", "chinge")
    bench.act(*orders, Choose("move"), dice={"alkemy.shooting": [1, 1]})
    bench.act(Engage("lee-ping", "crossbowman-1"))
    while bench.pending.rule != "alkemy.activation" and not bench.told("alkemy.charge")[1:]:
        usual(bench)
    assert bench["crossbowman-2"].at == (11.2, 11.2)
    assert "caught in combat" in bench.told("alkemy.charge")[-1].text


def test_a_shot_is_lost_if_the_card_s_other_action_hides_its_target():
    pair = {"crossbowman_1": at(14, 7), "crossbowman_2": at(8, 11)}
    foes = {"lee_ping": at(18, 9.6, ap=0), "chinge": at(18, 12.6, ap=0)}
    bench = table(pair | foes, terrain={"h": block(15, 13, 3, 4)})
    orders = Charge("crossbowman-1", "lee-ping"), Shoot("crossbowman-2", "lee-ping", 9)
    bench.act(*orders, Pick("chinge"), dice={"alkemy.attack": [1, 1, 1]})
    while bench.pending.rule in ("alkemy.combat-cards", "alkemy.bonus-dice"):
        usual(bench)
    assert "lost sight" in bench.told("alkemy.shooting")[-1].text
    assert not bench.rolls("alkemy.shooting")


def test_a_shot_is_lost_if_the_card_s_other_action_brings_its_shooter_into_combat():
    pair = {"crossbowman_1": at(11.2, 11.2), "crossbowman_2": at(10)}
    bench = table({**pair, "lee_ping": at(14), "chinge": at(11.2, 17, ap=0)})
    bench.act(Move("crossbowman-1", ((11.2, 11.2),)), Shoot("crossbowman-1", "chinge", 0))
    bench.act(Shoot("crossbowman-2", "lee-ping", 0), Choose("move"), dice={"alkemy.shooting": MISS})
    bench.act(Engage("lee-ping", "crossbowman-2"), INACTIVE, PARRY)
    assert "caught in combat" in bench.told("alkemy.shooting")[-1].text


@pytest.mark.parametrize(("dead", "told"), [("crossbowman-2", 0), ("chinge", 1)])
def test_a_formula_is_lost_if_a_card_mate_s_shot_kills_its_caster_or_its_target(dead, told):
    alchemy = {"element": "air", "stones": 4, "formulas": ["winds-influence"]}
    caster = at(18.5, damage=6, stones=4, profile={"alchemy": alchemy})
    foes = {"chinge": at(20, ap=0, damage=5), "lee_ping": at(40)}
    bench = table({"crossbowman_1": at(10), "crossbowman_2": caster, **foes})
    dice = {"alkemy.shooting": [5, 5], "alkemy.cover": [1, 1] if told else [6, 6]}
    wind = Cast("crossbowman-2", "winds-influence", "chinge")
    bench.act(Shoot("crossbowman-1", "chinge", 0), wind, dice=dice)
    assert (bench[dead].at, bench.rolls("alkemy.cast")) == (None, [])
    assert len(bench.told("alkemy.shared-card")) == told


@pytest.mark.parametrize(("answer", "lost"), [(Pick("chinge"), True), (Done(), False)])
def test_a_formula_is_lost_if_the_card_s_other_action_hides_its_target(answer, lost):
    pair = {"crossbowman_1": at(14, 7), "crossbowman_2": at(11, 11)}
    foes = {"lee_ping": at(18, 9.6, ap=0), "chinge": at(18, 12.6, ap=0)}
    bench = table(pair | foes, terrain={"h": block(15, 13, 3, 4)})
    adept = replace(bench["crossbowman-2"].profile, alchemy=printed_profiles()["long-sigh"].alchemy)
    bench.state.pieces["crossbowman-2"] = replace(
        bench["crossbowman-2"], profile=adept, concentration=3, components=6
    )
    orders = Charge("crossbowman-1", "lee-ping"), Cast("crossbowman-2", "violent-gust", "lee-ping")
    bench.act(*orders, answer, dice={"alkemy.attack": [1, 1, 1]})
    while bench.pending.rule in ("alkemy.combat-cards", "alkemy.bonus-dice", "alkemy.guard"):
        usual(bench)
    assert ("lost sight" in bench.told("alkemy.cast")[-1].text) == lost
    assert bool(bench.rolls("alkemy.cast")) != lost


@pytest.mark.parametrize(("fading", "left"), [(False, 3), (True, 1)])
def test_plain_thorns_do_not_renew_stronger_ones(fading, left):
    knight = at(10, thorns=3, thorns_fading=fading)
    priest = at(10, 14, concentration=2, components=3)
    bench = table({"priest": priest, "knight": knight, "chinge": at(40)})
    assert bench.act(Cast("priest", "litany-of-thorns", "knight"), Done())["knight"].thorns == left


@pytest.mark.parametrize(("to", "rolls"), [(9.4, False), (8.4, True)])
def test_a_step_that_stays_within_reach_is_no_break_away(to, rolls):
    bench = table({"knight": at(10), "spearman_1": off(0.2, foes=["knight"])})
    plan = previews.plan_move(bench.referee, "knight", (to, 10))
    assert (plan.slips_away is not None) == rolls
    assert bool(bench.act(plan.action).rolls("alkemy.disengage")) == rolls


@pytest.mark.parametrize(("foe", "rolls"), [("lee_ping", True), ("spearman_1", False)])
def test_reach_does_not_slip_out_of_contact_with_an_enemy_who_has_none(foe, rolls):
    bench = table({"ghulam": at(10), foe: off(0)}).act(Move("ghulam", ((10, 10), (9.5, 10))))
    assert bool(bench.rolls("alkemy.disengage")) == rolls


def test_an_adversary_that_is_not_left_behind_has_its_parting_blow_too():
    pieces = {"jaraya_1": at(10), "lee_ping": off(0), "spearman_1": at(10, 11.9, foes=["jaraya-1"])}
    bench = table(pieces, {"alkemy.disengage": [1, 1, 6, 6], "alkemy.parting-blow": [1] * 4})
    bench.act(Move("jaraya-1", ((10, 10), (9.5, 10))))
    assert bench["jaraya-1"].foes == ("spearman-1",)
    assert len(bench.rolls("alkemy.parting-blow")) == 2


def test_a_foe_whose_charge_fell_short_threatens_no_parting_blow():
    bench = table({"knight": at(10), "shadow": off(0, stumbled=True)})
    assert previews.plan_move(bench.referee, "knight", (7, 10)).slips_away == 1


def test_a_preview_counts_the_immunity_of_a_further_target():
    bench = table({"lee_ping": at(10), "jaraya_1": at(14), "araoui": at(14, 11.4)}, seat=1)
    orders = Charge("lee-ping", "jaraya-1", ("araoui",)), Charge("lee-ping", "araoui")
    further, main = (previews.preview_charge(bench.referee, it).nerve for it in orders)
    assert 0 < further == main < 1


def test_tips_warn_of_a_friend_in_the_line_and_of_a_foe_left_behind():
    bench = table({"crossbowman_1": at(10), "lee_ping": at(20), "garlan": at(20, 11.2)})
    shot = intents.aimed(bench.referee, Shoot("crossbowman-1", "lee-ping"), bench["lee-ping"], True)
    assert "your own Garlan" in shot.tip.note
    bench = table({"knight": at(10), "spearman_1": off(0.9, foes=["knight"]), "lee_ping": at(8.8)})
    engage = intents.aimed(bench.referee, Engage("knight", "spearman-1"), bench["spearman-1"], True)
    assert engage.tip.rows[0].rule == "alkemy.disengage"


@pytest.mark.parametrize("order", [Shoot, Fight])
def test_an_action_lost_to_a_card_mate_s_kill_is_told(order):
    second = at(30, 3) if order is Shoot else at(26.2, 5)
    pair = {"crossbowman_1": at(22, 3), "crossbowman_2": second}
    bench = table({**pair, "archer_1": at(25, 5, damage=5, ap=0), "lee_ping": at(40, 30)})
    bench.act(Charge("crossbowman-1", "archer-1"), order("crossbowman-2", "archer-1"))
    while bench["archer-1"].at:
        usual(bench)
    (told,) = bench.told("alkemy.shared-card")
    assert told.text == "Crossbowman 2 loses its action, since Archer 1 has fallen"


def test_one_who_breaks_away_stops_short_of_a_card_mate_in_the_way():
    bench = table({"recruit_1": at(10), "recruit_2": at(7, 13), "lee_ping": off(0)})
    moves = Move("recruit-1", ((10, 10), (7, 10))), Move("recruit-2", ((7, 13), (7, 10)))
    bench.act(*moves, dice={"alkemy.disengage": [6, 6, 1, 1]})
    assert bench["recruit-1"].at == pytest.approx((8.2, 10), abs=0.1)


def test_a_charge_falls_short_if_a_card_mate_has_killed_one_of_its_targets():
    foes = {"lee_ping": at(14), "spearman_1": at(14, 11.4, damage=6, ap=0)}
    bench = table({"recruit_1": at(14, 16), "recruit_2": at(10), **foes})
    orders = Charge("recruit-1", "spearman-1"), Charge("recruit-2", "lee-ping", ("spearman-1",))
    bench.act(*orders, NORMAL, dice={"alkemy.attack": [5, 5, 5]})
    assert (bench["recruit-2"].stumbled, bench["lee-ping"].foes) == (True, ())


def test_a_charger_killed_by_a_card_mate_s_shot_does_not_charge():
    pair = {"crossbowman_1": at(10), "crossbowman_2": at(18.5, damage=6)}
    bench = table(
        {**pair, "lee_ping": at(20, ap=0)}, {"alkemy.shooting": [5, 5], "alkemy.cover": [6, 6]}
    )
    bench.act(Shoot("crossbowman-1", "lee-ping", 0), Charge("crossbowman-2", "lee-ping"))
    assert (bench["crossbowman-2"].at, bench["lee-ping"].foes) == (None, ())


@pytest.mark.parametrize("order", [Engage, Fight])
def test_an_adversary_that_a_guard_has_relieved_is_neither_engaged_nor_fought(order):
    pair = {"recruit_1": at(16), "recruit_2": at(10, foes=["spearman-1"])}
    bench = table({**pair, "spearman_1": at(12, ap=0), "chinge": at(12, 13, ap=0)})
    bench.act(Charge("recruit-1", "spearman-1"), order("recruit-2", "spearman-1"), Pick("chinge"))
    bench.act(NORMAL, dice={"alkemy.attack": MISS})
    assert (bench["recruit-2"].at, bench["recruit-2"].ap) == ((10, 10), 1 if order is Engage else 2)
    assert "Recruit 2 loses its" in bench.told("alkemy.shared-card")[0].text


def test_thorns_do_not_tear_if_empathy_takes_the_whole_wound():
    pieces = {"chinge": at(10), "totem_warrior": off(0, thorns=1, ap=0), "shaman": at(16)}
    bench = table(pieces, {"alkemy.attack": [5, 5]}, seat=1)
    assert bench.act(Fight("chinge", "totem-warrior"), NORMAL, Pick("shaman"))["chinge"].damage == 0
