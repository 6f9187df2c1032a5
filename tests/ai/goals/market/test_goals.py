from collections import Counter
from random import Random

import pytest

from game.ai.goals.market import MarketGoals, cards
from game.ai.goals.market.cards import equilibrium
from game.ai.goals.market.errands import _setting_out, resting
from game.ai.goals.market.fights import charges, fights
from game.ai.goals.market.orders import parting_warning
from game.ai.goals.market.outlook import WATCH, Outlook
from game.ai.goals.market.posts import OVERSTATED
from game.ai.goals.market.spells import spells
from game.ai.players import LEVELS, choose
from game.engine.actions import Choose, Done, Move
from game.engine.scenario import Request
from game.rules.alkemy.alchemy import Concentrate
from game.rules.alkemy.casting import BOOST, Cast
from game.rules.alkemy.charges import Charge
from game.rules.alkemy.combat import Fight
from game.rules.alkemy.movement import Run
from game.rules.alkemy.shooting import Shoot
from game.scenarios.market.vessels import Check, Complete
from tests.bench import Bench
from tests.rules.alkemy.table import BASE, BRUTAL, ENGINE, QUICK, at, block, off, table
from tests.scenarios.market.test_vessels import VESSELS, market

GOALS = MarketGoals(ENGINE)


def choice(bench, level="normal", seed=0):
    return GOALS.choose(ENGINE.view(bench.state, bench.pending.seat), level, Random(seed))


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_it_checks_and_then_completes(level):
    bench = market({"knight": at(10), "chinge": at(45, 30)}, {"vessel.check": [6]})
    assert choice(bench, level).action == Check("knight", "near")
    assert choice(bench.act(Check("knight", "near")), level).action == Complete("knight", "near")


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_it_ties_down_an_enemy_that_is_about_to_score(level):
    pieces = {"knight": at(10, 18, ap=1), "chinge": at(10, 14), "lee_ping": at(45, 30)}
    assert choice(market(pieces, turn=2), level).action == Charge("knight", "chinge")


@pytest.mark.parametrize(("foes_ap", "stays"), [(2, True), (0, False)])
def test_it_does_not_break_away_for_a_point_that_it_would_hand_back(foes_ap, stays):
    pieces = {
        "knight": at(10, 14 + BASE, ap=2),
        "chinge": at(10, 14, ap=foes_ap),
        "lee_ping": at(45, 30),
    }
    assert isinstance(choice(market(pieces, turn=2)).action, Fight if stays else Move)


def test_a_charge_denies_little_to_an_enemy_who_can_break_away_and_still_score_in_full():
    def at_stake(foes_ap):
        pieces = {"knight": at(10, 18), "lee_ping": at(10, 14, ap=foes_ap), "chinge": at(45, 30)}
        bench = market(pieces, turn=2)
        (plan,) = charges(Outlook(bench.referee, 0, "normal", Random(0)), bench["knight"], 1)
        return plan.urgent

    assert at_stake(3) < at_stake(2) / 2


@pytest.mark.parametrize(("kind", "walks"), [("", True), ("ravine", False), ("cluttered", False)])
def test_it_walks_up_for_a_charge_only_if_the_way_from_there_is_short_enough(kind, walks):
    terrain = VESSELS | ({"barrier": block(10, 16.5, 6, 3, kind)} if kind else {})
    pieces = {"knight": at(10, 22.5), "chinge": at(10, 14), "lee_ping": at(45, 30)}
    bench = table(pieces, terrain=terrain, turn=2, options={"free_measuring": True})
    plans = charges(Outlook(bench.referee, 0, "normal", Random(0)), bench["knight"], 2)
    assert [type(it.action) for it in plans] == [Move] * walks


def test_hard_works_the_contested_vessel_first():
    pieces = {"garlan": at(30), "recruit_1": at(10), "chinge": at(10, 14), "lee_ping": at(45, 30)}
    assert choice(market(pieces, turn=2), "hard").action == Check("recruit-1", "near")


def test_it_spares_the_last_enemy_when_that_would_throw_away_a_win():
    pieces = {"garlan": at(20, 25), "chinge": at(23, 25, damage=5, ap=0)}
    assert not isinstance(choice(market(pieces, banked=(12, 2))).action, Charge)


def test_it_uses_its_alchemist():
    pieces = {"shaman": at(10, halted=True), "tecumseh": off(2, damage=6, ap=0), "chinge": at(40)}
    assert choice(table(pieces)).action == Cast("shaman", "walosis-kiss", "tecumseh")


def test_its_cards_are_mixed_and_owe_nothing_to_the_one_laid_face_down():
    def answers(laid):
        bench = table({"knight": at(10), "lee_ping": off(0), "garlan": at(30), "chinge": at(40)})
        bench.act(Fight("knight", "lee-ping"), laid)
        return [choice(bench, seed=seed).action for seed in range(40)]

    played = answers(QUICK)
    assert played == answers(BRUTAL)
    assert len(Counter(played)) >= 3


def test_the_equilibrium_of_a_lopsided_guessing_game():
    assert equilibrium([[2.0, -1.0], [-1.0, 1.0]]) == pytest.approx([0.4, 0.6], abs=0.03)


@pytest.mark.parametrize(
    ("caster", "state", "why"),
    [
        ("oracle", {}, "Premonition needs concentration 2"),
        ("oracle", {"stones": 0}, None),
        ("oracle", {"concentration": 2}, None),
        ("shaman", {}, None),
        (
            "shaman",
            {"concentration": 2, "damage": 8},
            "Each level adds 1 to the roll for Animal Fury",
        ),
    ],
)
def test_it_concentrates_only_for_a_formula_that_it_can_use(caster, state, why):
    bench = table({caster: at(10, **state), "chinge": at(45, 30)})
    plans = spells(Outlook(bench.referee, 0, "normal", Random(0)), bench[caster])
    whys = [it.reason.partition(",")[0] for it in plans if isinstance(it.action, Concentrate)]
    assert whys == ([why] if why else [])


def test_its_range_guesses_err_by_up_to_a_tenth():
    bench = table(
        {"crossbowman_1": at(10, halted=True), "archer_1": off(14.4), "chinge": at(45, 30)}
    )
    shots = [choice(bench, seed=seed).action for seed in range(30)]
    assert all(isinstance(shot, Shoot) for shot in shots)
    errors = [shot.guess / 15 - 1 for shot in shots]
    assert -0.1 <= min(errors) < -0.05 < 0.05 < max(errors) <= 0.1


def test_it_passes_when_there_is_nothing_to_gain():
    bench = table({"knight": at(10), "chinge": at(45, 30)})
    assert choice(bench).action == Done()


@pytest.mark.parametrize(
    ("level", "attacker"), list(zip(LEVELS, ("avalon", "aurlok", "khaliman"), strict=True))
)
def test_every_level_beats_a_random_player_and_gives_its_reasons(level, attacker):
    request = Request(rosters=(attacker,), options={"quick_setup": level != "normal"})
    state, number = ENGINE.start(ENGINE.muster(request), 1).state, 0
    while decision := ENGINE.pending(state):
        player, number = (level, "random")[decision.seat], number + 1
        made = choose(ENGINE, GOALS, ENGINE.view(state, decision.seat), player, number)
        assert player == "random" or made.reason.endswith(".")
        state = ENGINE.apply(state, made.action).state
    assert state.outcome.winner == 0
    assert GOALS.is_losing(ENGINE.view(state, 1))


def test_the_reason_for_a_card_names_the_cards_that_it_answers():
    assert "Parry does best against Normal or Quick." in cards._why("parry", ["normal", "quick"], 5)
    assert cards._why("brutal", ["inactive"], 1) == (
        "Counting kills as well as wounds, Brutal does best whatever the enemy plays."
    )


@pytest.mark.parametrize(("ap", "why"), [(0, "cannot strike back."), (2, "blows that it risks.")])
def test_a_charge_is_said_to_risk_blows_only_if_it_does(ap, why):
    bench = table({"knight": at(20, 25), "chinge": at(23, 25, ap=ap), "lee_ping": at(45, 30)})
    found = choice(bench)
    assert found.action == Charge("knight", "chinge") and found.reason.endswith(why)


def test_it_does_not_bluff_one_who_will_see_its_card():
    bench = table({"chinge": at(10), "oracle": off(0), "araoui": at(45, 30)}, seat=1)
    bench.act(Fight("chinge", "oracle"))
    found = {choice(bench, seed=seed) for seed in range(20)}
    assert len(found) == 1 and "will see the card" in found.pop().reason


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_shooter_at_a_vessel_checks_it_before_he_shoots(level):
    bench = market({"araoui": at(10), "chinge": at(10, 17, ap=0, activated=True)}, turn=2)
    assert choice(bench, level).action == Check("araoui", "near")


@pytest.mark.parametrize(
    ("damage", "saved"), [({0: 1}, 0.6), ({0: 0.5, 30: 0.5}, 0.3), ({30: 1}, 0)]
)
def test_an_action_point_is_saved_only_by_one_who_lives(damage, saved):
    bench = table({"lee_ping": at(10), "garlan": off(0), "knight": at(45, 30)}, seat=1)
    bench.act(Fight("lee-ping", "garlan"))
    outlook, exchange = (
        Outlook(bench.referee, 0, "normal", Random(0)),
        bench.state.steps[-1].exchange,
    )
    parry, inactive = (
        cards._loss(outlook, exchange, "garlan", it, damage) for it in ("parry", "inactive")
    )
    assert parry - inactive == pytest.approx(saved)


def test_a_side_that_is_ahead_does_not_even_wound_the_last_enemy():
    pieces = {"garlan": at(20, 25), "chinge": at(23, 25, ap=0)}
    outlook = Outlook(market(pieces, banked=(12, 2)).referee, 0, "normal", Random(0))
    assert outlook.harm(outlook.battle.pieces["chinge"], {1: 1}) < 0


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_it_takes_its_last_point_rather_than_hinder_an_enemy_who_needs_no_more(level):
    pieces = {"knight": at(10, ap=1), "chinge": at(10, 14), "lee_ping": at(45, 30)}
    bench = market(pieces, banked=(15, 15), due=(0, 3), turn=3)
    assert choice(bench, level).action == Check("knight", "near")


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_past_the_goal_it_hinders_the_enemy_rather_than_score(level):
    pieces = {"knight": at(10, 18, ap=1), "garlan": at(30), "chinge": at(10, 14)}
    bench = market(pieces | {"lee_ping": at(45, 30)}, banked=(15, 14), due=(1, 0), turn=3)
    assert choice(bench, level).action == Charge("knight", "chinge")


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize(("theirs", "order"), [(15, Move), (12, Fight)])
def test_it_goes_for_the_draw_once_the_enemy_cannot_be_kept_from_the_goal(level, theirs, order):
    pieces = {"knight": at(10, 14 + BASE, ap=2), "chinge": at(10, 14), "lee_ping": at(30)}
    assert isinstance(choice(market(pieces, banked=(15, theirs), turn=3), level).action, order)


@pytest.mark.parametrize(("tiebreak", "action"), [(False, Done()), (True, Check("knight", "near"))])
def test_it_passes_once_a_draw_is_certain(tiebreak, action):
    pieces, options = {"knight": at(10), "chinge": at(45, 30)}, {"tiebreak": tiebreak}
    assert choice(market(pieces, banked=(15, 15), due=(1, 1), options=options)).action == action


def share_of_the_near_vessel(knight, friend):
    bench = market({"knight": knight, "recruit_1": friend, "chinge": at(45, 30)}, turn=2)
    outlook = Outlook(bench.referee, 0, "normal", Random(0))
    return outlook.share(bench["knight"], "near")


def test_what_a_vessel_is_worth_to_a_miniature_does_not_shift_as_it_walks():
    shares = {share_of_the_near_vessel(at(x), at(6)) for x in (10, 12, 16, 25)}
    assert len(shares) == 1


def test_a_vessel_is_worth_less_the_nearer_a_friend_is_to_it():
    held, near, far = (share_of_the_near_vessel(at(14), at(x)) for x in (10, 2, 30))
    assert held < near < far == 1


@pytest.mark.parametrize(("ends", "warned"), [((10, 14), True), ((10 + BASE, 10 + BASE), False)])
@pytest.mark.parametrize("order", [Move, Run])
def test_a_hint_warns_of_a_parting_blow_only_if_the_move_leaves_the_foe(order, ends, warned):
    bench = table({"knight": at(10), "chinge": off(0)})
    warning = parting_warning(bench.referee, order("knight", ((10, 10), ends)))
    assert ("parting blow" in warning) == warned


@pytest.mark.parametrize("start", [(24, 4), (24, 32), (10, 18), (38, 18)])
def test_the_walk_to_a_vessel_is_little_overstated(start):
    """Those of the real map stand against scenery, which hinders an estimate of the walk."""
    bench = Bench(ENGINE, {"araoui": {"at": start}, "lee-ping": {"at": (45, 33)}}, phase="actions")
    outlook, hero = Outlook(bench.referee, 0, "normal", Random(0)), bench["araoui"]
    walks = zip(outlook.posts, outlook.walks(hero.centre), strict=True)
    ways = [(walk, outlook.way(hero, it, walk)) for it, walk in walks if len(it.vessels) == 1]
    assert max(walk - way.cost for walk, way in ways if way and walk < 16) <= OVERSTATED


def test_the_reason_for_sparing_the_last_enemy_is_the_draw():
    bench = table({"garlan": at(10), "lee_ping": off(0)}).act(Fight("garlan", "lee-ping"), QUICK)
    assert "last enemy" in choice(bench).reason
    seer = table({"oracle": at(10), "lee_ping": off(0)}, seat=1).act(
        Fight("lee-ping", "oracle"), QUICK
    )
    assert "last enemy" in choice(seer).reason


@pytest.mark.parametrize(("friend_off", "boosts"), [(1, 0), (3.5, 2), (7, 0)])
def test_an_aura_is_widened_only_as_far_as_takes_in_a_friend(friend_off, boosts):
    pieces = {"priest": at(10), "knight": off(friend_off), "chinge": at(45, 30)}
    bench = table(pieces).act(Cast("priest", "prayer-to-stones", "priest"))
    while (chosen := choice(bench)).action == BOOST:
        assert bench["knight"].name in chosen.reason
        bench.act(BOOST)
    assert bench.act(chosen.action)["priest"].prayer == 2 + boosts


@pytest.mark.parametrize(("halted", "words"), [(True, "cannot move"), (False, "than by leaving")])
def test_one_who_may_not_move_is_not_said_to_choose_against_leaving(halted, words):
    bench = table({"garlan": at(10, halted=halted), "lee_ping": off(0), "chinge": at(45, 30)})
    (plan,) = fights(Outlook(bench.referee, 0, "normal", Random(0)), bench["garlan"], 1)
    assert words in plan.reason


def test_a_last_action_point_is_spent_on_a_card_when_the_game_is_ending():
    pieces = {"knight": at(10, ap=1, activated=True), "lee_ping": off(0)}
    pieces |= {"garlan": at(40), "chinge": at(45, 30)}
    bench = market(pieces, seat=1, turn=3, banked=(15, 15), due=(1, 1))
    bench.act(Fight("lee-ping", "knight"), QUICK)
    assert Choose("inactive") not in {choice(bench, seed=it).action for it in range(12)}


def test_a_card_that_is_worse_against_every_reply_is_never_played(monkeypatch):
    monkeypatch.setattr(cards, "_payoff", lambda _, __, ___, own, theirs: float(own != "quick"))
    bench = table({"knight": at(10), "lee_ping": off(0), "garlan": at(30), "chinge": at(40)})
    bench.act(Fight("knight", "lee-ping"), QUICK)
    assert QUICK not in {choice(bench, seed=seed).action for seed in range(100)}


def test_it_passes_when_that_wins():
    pieces = {"knight": at(10, 18), "chinge": at(10, 14), "lee_ping": at(45, 30)}
    bench = market(pieces, seat=1, turn=3, banked=(15, 3), due=(1, 0)).act(Done())
    assert choice(bench).action == Done() and bench.act(Done()).state.outcome.winner == 0


@pytest.mark.parametrize(("foes_ap", "keeps"), [(0, False), (2, True)])
def test_an_action_point_is_worth_keeping_only_while_an_enemy_can_act(foes_ap, keeps):
    bench = table({"knight": at(10), "chinge": at(30, ap=foes_ap, activated=True)})
    outlook = Outlook(bench.referee, 0, "normal", Random(0))
    with_one, with_none = (resting(outlook, bench["knight"], ap).value for ap in (1, 0))
    assert (with_one > with_none) == keeps


def test_a_walk_earns_nothing_for_action_points_left_when_no_enemy_can_act():
    pieces = {"knight": at(10, 16), "chinge": at(45, 30, ap=0, activated=True)}
    bench = market(pieces, turn=2)
    outlook = Outlook(bench.referee, 0, "normal", Random(0))
    plans = (_setting_out(outlook, bench["knight"], outlook.posts[0], it, 1, 0) for it in (4, 5))
    assert len({it.value for it in plans}) == 1


@pytest.mark.parametrize(("damage", "rerolls"), [(0, False), (-1, True)])
def test_the_one_re_roll_is_spent_on_a_latch_only_to_save_a_life(damage, rerolls):
    life = market({"knight": at(10), "chinge": at(45, 30)})["knight"].life
    pieces = {"knight": at(10, uchronia="once", damage=damage % life), "chinge": at(45, 30)}
    bench = market(pieces, {"vessel.latch": [1]}, marks=(0,)).act(Complete("knight", "near"))
    assert bench.pending.rule == "alkemy.uchronia"
    assert (choice(bench).action != Done()) == rerolls


def test_a_hint_to_re_roll_a_hit_names_the_thorns():
    knight = at(10, damage=9, uchronia="this-turn")
    bench = table({"knight": knight, "chinge": off(0, ap=0, thorns=1), "lee_ping": at(30)})
    bench.act(Fight("knight", "chinge"), Choose("normal"), dice={"alkemy.attack": [3, 4]})
    assert "thorns would kill" in choice(bench).reason


@pytest.mark.parametrize(("damage", "stands"), [(10, True), (0, False)])
def test_the_one_re_roll_is_not_spent_on_a_target_that_the_first_arrow_kills(damage, stands):
    archers = {"archer_1": at(10, 9), "archer_2": at(10, 11, uchronia="once")}
    pieces = {"garlan": at(25, damage=damage, ap=0), "recruit_1": at(45, 30)}
    bench = table(archers | pieces, {"alkemy.shooting": [6, 6, 5, 1]}, seat=1)
    chosen = choice(bench.act(Shoot("archer-1", "garlan", 0), Shoot("archer-2", "garlan", 0)))
    assert bench.pending.rule == "alkemy.uchronia"
    assert (chosen.action == Done(), "earlier shot" in chosen.reason) == (stands, stands)


@pytest.mark.parametrize(("foes_ap", "worth"), [(0, WATCH), (2, 2 * WATCH)])
def test_an_action_point_is_worth_more_in_combat_only_if_that_foe_can_act(foes_ap, worth):
    foe = at(10, 10 + BASE, ap=foes_ap, activated=True)
    bench = table({"knight": at(10), "chinge": foe, "lee_ping": at(45, 30)})
    outlook = Outlook(bench.referee, 0, "normal", Random(0))
    with_one, with_none = (resting(outlook, bench["knight"], ap).value for ap in (1, 0))
    assert with_one - with_none == pytest.approx(worth)


def test_one_who_fights_at_a_vessel_needs_only_a_step_to_work_it():
    pieces = {"knight": at(10.3, 13.3), "chinge": at(10.3, 13.3 + BASE), "lee_ping": at(45, 30)}
    bench = market(pieces, turn=2)
    outlook = Outlook(bench.referee, 0, "normal", Random(0))
    post = next(it for it in outlook.posts if it.vessels == ("near",))
    route = outlook.way(bench["knight"], post, 0)
    assert route.cost == pytest.approx(0.2) and post.holds(route.end)


@pytest.mark.parametrize(("walk", "promised"), [(9, True), (17, False)])
def test_it_promises_work_next_turn_only_if_that_can_be_done(walk, promised):
    bench = market({"archer_1": at(40, 30), "knight": at(45, 5)}, seat=1)
    outlook = Outlook(bench.referee, 1, "normal", Random(0))
    plan = _setting_out(outlook, bench["archer-1"], outlook.posts[0], 2, walk, 0)
    assert plan.reason.endswith("to work it next turn.") == promised


@pytest.mark.parametrize(("x", "kept"), [(45, 0), (14, WATCH)])
def test_a_blow_is_cheaper_when_no_enemy_could_come_for_the_one_who_strikes_it(x, kept):
    def gain(others_ap):
        fight = {"knight": at(8, 20 + BASE, ap=1), "chinge": at(8, 20, ap=0)}
        bench = market(fight | {"lee_ping": at(x, 22, ap=others_ap)}, turn=2)
        outlook = Outlook(bench.referee, 0, "normal", Random(0))
        (plan,) = fights(outlook, bench["knight"], 1)
        return plan.value - resting(outlook, bench["knight"], 1).value

    assert gain(0) - gain(2) == pytest.approx(kept, abs=0.03)
