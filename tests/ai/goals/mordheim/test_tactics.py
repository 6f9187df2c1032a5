"""The tactics that every Mordheim scenario shares, on an open table."""

from random import Random

import pytest

from game.ai.goals.mordheim import Errand, MordheimGoals, Tactics
from game.ai.goals.mordheim.posts import Post, Posting
from game.ai.goals.mordheim.temper import Temper
from game.ai.goals.mordheim.threats import Threats
from game.board.bases import Disc
from game.board.measure import gap
from game.engine.actions import Choose, Done, Pick
from game.rules.mordheim.charges import Charge
from game.rules.mordheim.hands import Wield
from game.rules.mordheim.movement import MoveTogether
from game.rules.mordheim.shooting import Shoot
from tests.rules.mordheim.skirmish import ENGINE, WIDE, battle, man, scenery

GOALS = MordheimGoals(ENGINE)


class Patient(Tactics):
    can_wait = True


class Waiting(MordheimGoals):
    def tactics_for(self, seat):
        return Patient


WAITING = Waiting(ENGINE)
SCREEN = {"screen": scenery("wall", 15, 8, 15.5, 12)}
NICHE = {
    "north": scenery("wall", 14, 8, 18, 9.55),
    "south": scenery("wall", 14, 10.45, 18, 12),
    "back": scenery("wall", 16.5, 9, 18, 11),
}


def choice(bench, level="normal", goals=GOALS):
    return goals.choose(ENGINE.view(bench.state, bench.pending.seat), level, Random(1))


def skirmish(**fields):
    return battle(reserves=False, **fields)


def test_a_charge_goes_for_the_stunned_rather_than_the_nearest():
    bench = battle(a=man(0, 10, 10), near=man(1, 13, 10), down=man(1, 10, 16, stance="stunned"))
    assert choice(bench).action == Charge("a", "down")
    assert "100%" in choice(bench).reason


def test_a_beginner_charges_the_nearest_and_sometimes_forgets_to():
    def first_order(x):
        down = man(1, x, 16, stance="stunned")
        return choice(battle(a=man(0, x, 10), near=man(1, x + 3, 10), down=down), "easy").action

    orders = [first_order(x) for x in range(5, 25)]
    charges = [it for it in orders if isinstance(it, Charge)]
    assert set(charges) == {Charge("a", "near")}
    assert len(charges) < len(orders)


def test_a_charge_draws_an_enemy_off_a_fallen_friend():
    bench = battle(
        a=man(0, 10, 10),
        friend=man(0, 16 + WIDE, 10, stance="stunned"),
        over=man(1, 16, 10),
        near=man(1, 10, 14),
    )
    assert choice(bench).action == Charge("a", "over")


def test_a_hopeless_charge_is_not_made():
    ogre = man(1, 15, 10, ws=7, s=6, t=6, a=4, w=3)
    assert not isinstance(choice(battle(a=man(0, 10, 10), ogre=ogre)).action, Charge)


def test_the_warband_advances_in_one_order_and_then_ends_the_phase():
    own = {f"a{n}": man(0, 5, 10 + n) for n in range(4)}
    bench = skirmish(b=man(1, 40, 12), **own)
    order = choice(bench).action
    assert isinstance(order, MoveTogether)
    bench.act(order)
    assert all(bench[it].at[0] > 12 for it in own)


def test_an_archer_with_a_fair_shot_stands_and_takes_it():
    bench = skirmish(a=man(0, 5, 10, "bow"), b=man(1, 20, 10))
    assert choice(bench).action == Done()
    assert choice(bench.act(Done())).action == Shoot("a", "b", "bow")


@pytest.mark.parametrize(("x", "stands"), [(16, True), (20, False)])
def test_an_archer_stands_for_a_target_in_cover_only_at_short_range(x, stands):
    wall = {"wall": scenery("low-wall", x - 1.2, 5, x - 0.8, 15)}
    bench = skirmish(a=man(0, 5, 10, "bow"), b=man(1, x, 10), terrain=wall)
    assert (choice(bench).action == Done()) == stands


@pytest.mark.parametrize(("fired", "stands"), [(1, True), (2, False)])
def test_a_gunner_moves_on_in_the_turn_that_he_reloads(fired, stands):
    bench = skirmish(turn=3, a=man(0, 5, 10, "handgun"), b=man(1, 20, 10))
    bench.referee.change("a", fired={"handgun": fired})
    assert (choice(bench).action == Done()) == stands


def test_a_blunderbuss_is_not_fired_through_a_friend():
    pieces = {"a": man(0, 5, 10, "blunderbuss"), "b": man(1, 15, 10)}
    assert isinstance(choice(skirmish(phase="shooting", **pieces)).action, Shoot)
    assert choice(skirmish(phase="shooting", friend=man(0, 10, 10.5), **pieces)).action == Done()


@pytest.mark.parametrize(("skill", "answer"), [(5, Pick("guard")), (1, Done())])
def test_only_a_better_fighter_intercepts(skill, answer):
    bench = battle(a=man(0, 10, 10), target=man(1, 17, 10), guard=man(1, 14, 11.5, ws=skill))
    assert choice(bench.act(Charge("a", "target"))).action == answer


def test_blows_go_to_the_enemy_most_likely_to_fall():
    tough, frail = man(1, 10 + WIDE, 10, t=5), man(1, 10 - WIDE, 10, t=2)
    bench = battle("combat", a=man(0, 10, 10, i=6), tough=tough, frail=frail)
    assert choice(bench).action == Choose("frail")


def test_a_dagger_replaces_a_buckler_once():
    bench = skirmish(a=man(0, 10, 10, "sword", "buckler", "dagger"), b=man(1, 22, 10))
    assert choice(bench).action == Wield("a", ("sword", "dagger"))
    assert not isinstance(choice(bench.act(choice(bench).action)).action, Wield)


def test_one_in_a_stupor_is_not_told_to_change_weapons():
    dazed = man(0, 10, 10, "sword", "buckler", "dagger", conditions=["stupefied"])
    assert not isinstance(choice(skirmish(a=dazed, c=man(0, 5, 5), b=man(1, 22, 10))).action, Wield)


def test_hard_stops_where_it_can_charge_but_cannot_be_charged():
    def gap_left(level):
        bench = skirmish(a=man(0, 5, 10, m=6), b=man(1, 22, 10))
        bench.act(choice(bench, level).action)
        return gap(bench["a"], bench["b"])

    assert gap_left("normal") < 8 < gap_left("hard") <= 12


def test_a_charge_goes_for_the_enemy_whose_friends_cannot_answer():
    pieces = {"a": man(0, 20, 20), "backed": man(1, 25, 20), "lone": man(1, 14, 20)}
    bench = battle(backer=man(1, 31, 20, ws=5, s=4), **pieces)
    assert choice(bench).action == Charge("a", "lone")


def charges(bench, goals=GOALS):
    made = []
    while isinstance(action := choice(bench, goals=goals).action, Charge):
        made.append(action)
        bench.act(action)
    return made


def test_three_gang_up_on_a_champion_whom_none_would_charge_alone():
    def charged(count):
        gang = {f"a{n}": man(0, 10, 9 + n) for n in range(count)}
        return len(charges(battle(champion=man(1, 16, 10, ws=4), **gang), WAITING))

    assert (charged(1), charged(3)) == (0, 3)


@pytest.mark.parametrize(("count", "going"), [(1, 0), (2, 0), (3, 3), (4, 4)])
def test_a_gang_is_judged_whole_although_its_first_charge_would_lose(count, going):
    gang = {f"a{n}": man(0, 10, 9 + n) for n in range(count)}
    assert len(charges(battle(b=man(1, 16, 10), **gang), tempered(ripostes=2))) == going


def test_nobody_goes_in_alone_for_a_gang_that_has_no_room_to_follow():
    def charged(terrain):
        gang = {f"a{n}": man(0, 10, 9 + n) for n in range(3)}
        champion = man(1, 16, 10, ws=4)
        return len(charges(battle(terrain=terrain, champion=champion, **gang), WAITING))

    assert (charged({}), charged(NICHE)) == (3, 0)


def test_a_warband_that_has_the_enemy_testing_for_rout_takes_no_more_risks():
    def charged(fallen):
        lost = {f"x{n}": man(1, None, None, fate="out-of-action") for n in range(fallen)}
        gang = {f"a{n}": man(0, 10, 9 + n) for n in range(2)}
        return len(charges(battle(b=man(1, 17, 10), **gang | lost), WAITING))

    assert (charged(0), charged(2)) == (2, 0)


def test_one_who_can_wait_keeps_out_of_reach_and_says_why():
    bench = skirmish(a=man(0, 10, 10), ogre=man(1, 17, 10, ws=7, s=6, t=6, a=4, w=3))
    found = choice(bench, goals=WAITING)
    bench.act(found.action)
    assert gap(bench["a"], bench["ogre"]) > 8
    assert "better placed" in found.reason


def test_one_who_can_wait_gets_out_of_an_archer_s_sight_and_hides():
    bench = skirmish(terrain=SCREEN, a=man(0, 14.5, 13), archer=man(1, 30, 10, "bow"))
    while bench.state.phase == "movement" and bench.state.seat == 0:
        bench.act(choice(bench, goals=WAITING).action)
    assert not bench.referee.sees(bench["archer"], bench["a"])
    assert bench["a"].has("hidden")


@pytest.mark.parametrize(("gear", "hides"), [("bow", False), ("mace", True)])
def test_one_who_is_about_to_shoot_does_not_hide_first(gear, hides):
    terrain = {"hedge": scenery("low-wall", 12, 11, 12.5, 16)}
    bench = skirmish(terrain=terrain, a=man(0, 11.5, 13, gear), archer=man(1, 28, 13, "bow"))
    while bench.state.phase == "movement" and bench.state.seat == 0:
        bench.act(choice(bench, goals=WAITING).action)
    assert bench["a"].has("hidden") is hides


def test_only_hard_steps_aside_for_a_line_of_fire_and_far_enough_to_clear_the_wall():
    def has_a_shot(level):
        bench = skirmish(terrain=SCREEN, a=man(0, 13, 10, "bow", bs=4), b=man(1, 27, 10))
        bench.act(choice(bench, level, WAITING).action)
        return bench.referee.sight(bench["a"], bench["b"]).whole

    assert (has_a_shot("normal"), has_a_shot("hard")) == (False, True)


@pytest.mark.parametrize(("level", "share"), [("normal", 1), ("hard", 0.5)])
def test_only_hard_counts_cover_against_an_archer(level, share):
    def danger(terrain):
        bench = skirmish(terrain=terrain, a=man(0, 10, 10), b=man(1, 27, 10, "bow"))
        tactics = WAITING.read(ENGINE.view(bench.state, 0), level, Random(0))
        return Threats(tactics).exposure(bench["a"], 9)

    covered = danger({"w": scenery("low-wall", 10.6, 5, 11, 15)})
    assert covered == pytest.approx(share * danger({})) and covered > 0


def tempered(**weights):
    class Tempered(Patient):
        tempers = (Temper(**weights),) * 2

    class Goals(MordheimGoals):
        def tactics_for(self, seat):
            return Tempered

    return Goals(ENGINE)


def test_a_skirmisher_of_any_level_steps_aside_for_a_line_of_fire():
    bench = skirmish(terrain=SCREEN, a=man(0, 13, 10, "bow"), b=man(1, 27, 10))
    bench.act(choice(bench, goals=tempered(skirmishes=True)).action)
    assert bench.referee.sees(bench["a"], bench["b"])


def test_a_charge_can_favour_the_enemy_who_shoots_far():
    def target(**weights):
        pieces = {"frail": man(1, 14, 10, t=2), "archer": man(1, 10, 17, "bow", t=6)}
        bench = battle(a=man(0, 10, 10, ws=5, s=4, t=5, a=3), **pieces)
        return choice(bench, goals=tempered(**weights)).action.target

    assert (target(), target(marksman=3)) == ("frail", "archer")


def test_an_enemy_with_friends_behind_him_is_left_alone():
    def charged(friends_at, **weights):
        friends = {f"b{n}": man(1, friends_at, 9 + n, stance="knocked-down") for n in range(3)}
        gang = {f"a{n}": man(0, 10, 9 + n) for n in range(3)}
        bench = battle(b=man(1, 17, 10), **gang | friends)
        return bool(charges(bench, tempered(**weights)))

    assert [charged(22), charged(40, outnumbered=1)] == [True, True]
    assert not charged(22, outnumbered=1)


def test_a_place_where_he_can_hide_is_worth_more_than_its_cover():
    def hidden(**weights):
        terrain = {"hedge": scenery("low-wall", 12, 11, 12.5, 16)}
        bench = skirmish(terrain=terrain, a=man(0, 11, 9), archer=man(1, 28, 12, "bow"))
        while bench.state.phase == "movement" and bench.state.seat == 0:
            bench.act(choice(bench, goals=tempered(**weights)).action)
        return bench["a"].has("hidden")

    assert (hidden(), hidden(hidden=0.2)) == (False, True)


def with_errand(errand):
    class Runners(Tactics):
        def assign(self):
            return {"a": errand}

    class Goals(MordheimGoals):
        def tactics_for(self, seat):
            return Runners

    return Goals(ENGINE)


def test_an_errand_with_focus_passes_up_a_charge():
    goals = with_errand(Errand(Disc((10, 30)), "Fetch it.", focus=1))
    bench = skirmish(a=man(0, 10, 10), b=man(1, 15, 10), phase="movement")
    found = choice(bench, goals=goals)
    assert found.reason == "Fetch it."
    assert found.action.path[-1] == pytest.approx((10, 14), abs=0.01)


def test_a_shy_warrior_backs_out_of_reach():
    goals = with_errand(Errand(Disc((16, 10)), "Watch.", focus=1, shy=True, urgency=0.01))
    bench = skirmish(a=man(0, 10, 10), b=man(1, 17, 10))
    bench.act(choice(bench, goals=goals).action)
    assert gap(bench["a"], bench["b"]) > 8


def test_only_a_warband_near_to_routing_takes_a_draw():
    lost = {f"x{n}": man(0, None, None, fate="out-of-action") for n in range(3)}
    bench = battle(a=man(0, 10, 10), b=man(1, 30, 10), **lost)
    assert [GOALS.is_losing(ENGINE.view(bench.state, it)) for it in (0, 1)] == [True, False]


def test_the_reason_for_a_harder_target_says_why_he_is_chosen():
    leader = man(1, 10.79, 10, ws=4, hero=True, traits=["leader"])
    bench = battle("combat", a=man(0, 10, 10, i=9), b=leader, c=man(1, 9.21, 10, ws=2))
    found = choice(bench)
    assert found.action == Choose("b")
    assert found.reason.endswith("to bring b down. c is easier, but a smaller loss to the enemy.")


@pytest.mark.parametrize("regroups", [True, False])
def test_only_one_who_regroups_is_drawn_back_to_the_warband(regroups):
    ranks = {f"b{n}": man(0, 4, 8 + n) for n in range(3)}
    bench = skirmish(a=man(0, 12, 9), e=man(1, 30, 9), **ranks)
    tactics = GOALS.read(ENGINE.view(bench.state, 0), "hard", Random(0))
    tactics.temper, errand = Temper(regroups=regroups), Errand("e", "Close in.", shy=True)
    posting = Posting(Threats(tactics), tactics.battle, bench["a"], errand, bench["e"])
    back = Post(((12, 9), (8, 9)), -1, aside=True)
    assert (posting._hope(back) > posting._hope(Post(((12, 9),), 0))) == regroups


@pytest.mark.parametrize(("x", "words"), [(24, "Let e come"), (40, "Move up toward e")])
def test_one_who_can_wait_says_whether_he_is_moving_up(x, words):
    bench = skirmish(a=man(0, 10, 10), e=man(1, x, 10))
    tactics = WAITING.read(ENGINE.view(bench.state, 0), "normal", Random(0))
    assert tactics.errand(bench["a"]).reason.startswith(words)


@pytest.mark.parametrize(
    ("enemy", "fear", "why"),
    [
        ({}, False, False),
        ({"traits": ("fearsome",)}, True, False),
        ({"w": 3}, False, True),
    ],
)
def test_a_charge_s_reason_owns_up_to_fear_and_to_long_odds(enemy, fear, why):
    bench = skirmish(a=man(0, 10, 10, "mace", a=2), e=man(1, 13, 10, **enemy))
    found = choice(bench, "easy")
    assert found.action == Charge("a", "e")
    assert ("fear test" in found.reason, "ties e down" in found.reason) == (fear, why)


def test_a_shot_that_cannot_fell_its_target_is_not_called_hopeless():
    bench = battle("shooting", a=man(0, 10, 10, "bow"), e=man(1, 18, 10, w=3))
    assert choice(bench).reason == "a cannot yet bring e down, but may wear him down."


def test_whoever_could_intercept_is_charged_first():
    down = man(1, 18.5, 10, stance="stunned", traits=["leader"])
    bench = battle(a=man(0, 10, 10), b=man(0, 14, 19), down=down, guard=man(1, 14, 11.5))
    assert choice(bench).action == Charge("b", "guard")
    assert choice(bench.act(Charge("b", "guard"))).action == Charge("a", "down")


def test_one_who_stands_over_a_stunned_enemy_stays_to_finish_him():
    chief = man(1, 10, 14, stance="stunned", traits=["leader"])
    bench = battle(a=man(0, 10, 10), down=man(1, 10 + WIDE, 10, stance="stunned"), chief=chief)
    assert not isinstance(choice(bench).action, Charge)


def test_one_blow_goes_to_a_stunned_enemy_and_the_rest_to_another():
    stunned = man(1, 10 + WIDE, 10, stance="stunned")
    down = man(1, 10 - WIDE, 10, stance="knocked-down")
    bench = battle("combat", a=man(0, 10, 10, a=2), stunned=stunned, down=down)
    assert choice(bench).action == Pick("stunned")
    assert choice(bench.act(Pick("stunned"))).action == Choose("down")


@pytest.mark.parametrize("slow", ["e", "f"])
def test_of_two_like_enemies_he_strikes_the_one_who_has_yet_to_strike(slow):
    foes = {
        name: man(1, 10 + side * WIDE, 10, i=1 if name == slow else 6)
        for name, side in (("e", 1), ("f", -1))
    }
    bench = battle("combat", dice={"mordheim.hit": [1] * 4}, a=man(0, 10, 10, i=3), **foes)
    assert choice(bench).action == Choose(slow)


def test_he_charges_rather_than_walk_up_to_be_charged():
    bench = skirmish(a=man(0, 10, 10, m=6), e=man(1, 20, 10), f=man(1, 20, 12), g=man(1, 20, 8))
    assert isinstance(choice(bench).action, Charge)


def test_a_shooter_weighs_every_target_however_many_fallen_lie_nearer():
    down = {f"down{n}": man(1, 14, 2 + 4 * n, t=5, stance="knocked-down") for n in (0, 1, 3, 4)}
    bench = skirmish(phase="shooting", a=man(0, 10, 10, "bow"), frail=man(1, 20, 10, t=2), **down)
    assert choice(bench).action.target == "frail"
