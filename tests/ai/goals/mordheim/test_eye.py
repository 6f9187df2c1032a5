"""Without free measuring, the computer knows no more of a distance than it looks."""

import re
from random import Random

import pytest

from game.ai.goals.mordheim import Errand
from game.ai.goals.mordheim.fire import gun_of
from game.ai.goals.mordheim.marching import hide
from game.ai.goals.mordheim.posts import Post, Posting
from game.ai.goals.mordheim.striking import has_mark
from game.ai.goals.mordheim.threats import Threats
from game.board.measure import gap
from game.rules.mordheim.charges import Charge
from game.rules.mordheim.shooting import Shoot
from tests.ai.goals.mordheim.test_tactics import GOALS, choice, skirmish
from tests.rules.mordheim.skirmish import ENGINE, battle, man, scenery


def declared(phase, inches, level, free_measuring, **fields):
    """The orders, in 40 turns, of an archer who has a helpless enemy at so many inches."""
    archer, enemy = man(0, 5, 10, gear=["bow"]), man(1, 5.79 + inches, 10, stance="stunned")
    options = {"free_measuring": free_measuring, "max_turns": 50}
    benches = (
        battle(phase, a=archer, e=enemy, turn=n, options=options, **fields) for n in range(1, 41)
    )
    return [choice(it, level) for it in benches if (it.state.seat, it.state.phase) == (0, phase)]


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
@pytest.mark.parametrize(
    ("phase", "order", "reach"), [("movement", Charge, 8), ("shooting", Shoot, 24)]
)
def test_an_unmeasured_range_is_judged_by_eye(phase, order, reach, level):
    def tried(share, free_measuring):
        found = declared(phase, reach * share, level, free_measuring)
        return [
            it.reason for it in found if isinstance(it.action, order) and it.action.piece == "a"
        ]

    assert not tried(1.02, True) and not tried(1.4, False)
    assert len(tried(0.98, False)) < len(tried(0.98, True))
    short = tried(1.02, False)
    assert short and all("by eye" in it and "no chance" not in it for it in short)


@pytest.mark.parametrize("inches", [3.95, 4.05])
def test_the_range_at_which_an_enemy_can_be_sensed_is_judged_by_eye(inches):
    wall = {"wall": scenery("wall", 7.3, 9.2, 7.6, 10.8)}
    found = declared("movement", inches, "normal", False, terrain=wall)
    assert {it.action == Charge("a", "e") for it in found} == {True, False}


@pytest.mark.parametrize(("phase", "inches"), [("movement", 7.6), ("shooting", 12.2)])
def test_the_odds_in_a_hint_go_by_the_range_as_it_looks(phase, inches):
    """A charge is the less sure the further it looks, and a shot may look to be at short range."""
    reasons = {it.reason for it in declared(phase, inches, "normal", False) if "eye" in it.reason}
    assert len(reasons) > 1


def test_nobody_can_stop_just_out_of_reach_without_measuring():
    def gaps_left(free_measuring):
        found = []
        for n in range(20):
            a, b = man(0, 5, 10 + n / 8, m=6), man(1, 22, 10 + n / 8)
            bench = skirmish(a=a, b=b, options={"free_measuring": free_measuring})
            bench.act(choice(bench, "hard").action)
            found.append(round(gap(bench["a"], bench["b"]), 2))
        return found

    measured, guessed = gaps_left(True), gaps_left(False)
    assert len(set(measured)) == 1 < len(set(guessed))
    assert min(measured) > 8 and 10 < sum(it > 8 for it in guessed) < 20


def posting(tactics):
    own, enemy = tactics.battle.each("ae")
    return Posting(Threats(tactics), tactics.battle, own, Errand("e", ""), enemy)


def has_a_shot_from_his_post(tactics):
    return posting(tactics)._shots(Post((tactics.battle["a"].at,), 0))


def verdicts(question, level="normal", **fields):
    """Its answers in twelve turns: with free measuring, and without."""

    def answers(options):
        benches = (skirmish(**fields, turn=n, options=options) for n in range(1, 13))
        return {question(GOALS.read(ENGINE.view(it.state, 0), level, Random(0))) for it in benches}

    return answers({"free_measuring": True}), answers({"free_measuring": False})


@pytest.mark.parametrize("inches", [23.8, 24.2])
@pytest.mark.parametrize(
    "in_range",
    [
        has_a_shot_from_his_post,
        lambda tactics: has_mark(tactics, gun_of(tactics.battle["a"])),
        lambda tactics: Threats(tactics).exposure(tactics.battle["a"], 9),
    ],
    ids=["a post", "a mark", "a threat"],
)
def test_a_bow_s_range_is_judged_by_eye_in_choosing_where_to_stand(in_range, inches):
    archers = {"a": man(0, 5, 10, "bow", bs=4), "e": man(1, 5.79 + inches, 10, "bow", bs=4)}
    found = verdicts(lambda tactics: bool(in_range(tactics)), **archers)
    assert found == ({inches < 24}, {True, False})


@pytest.mark.parametrize("inches", [23.8, 24.2])
def test_he_hides_from_a_bow_that_looks_to_be_in_range(inches):
    pieces = {"a": man(0, 5, 10), "e": man(1, 5.79 + inches, 10, "bow")}
    hedge = {"hedge": scenery("low-wall", 5.5, 5, 6, 15)}
    found = verdicts(lambda tactics: bool(hide(tactics)), terrain=hedge, **pieces)
    assert found == ({inches < 24}, {True, False})


@pytest.mark.parametrize("inches", [7.4, 7.6])
def test_a_fallen_enemy_is_prey_from_a_post_if_he_looks_well_within_a_charge(inches):
    def has_prey(tactics):
        return bool(posting(tactics)._prey(Post(((5, 10),), 0)))

    found = verdicts(has_prey, a=man(0, 5, 10), e=man(1, 5.79 + inches, 10, stance="stunned"))
    assert found == ({inches < 7.5}, {True, False})


def test_a_shot_into_cover_is_valued_at_the_range_as_it_looks():
    def worth(tactics):
        return posting(tactics)._after_cover(*tactics.battle.each("ae"), 1)

    pieces = {"a": man(0, 5, 10, "bow"), "e": man(1, 17.8, 10)}
    hedge = {"hedge": scenery("low-wall", 16.8, 5, 17.2, 15)}
    measured, guessed = verdicts(worth, "hard", terrain=hedge, **pieces)
    assert len(measured) == 1 and measured < guessed


def test_the_odds_of_an_unmeasured_charge_count_its_way_round():
    def least_odds(**fields):
        reasons = (it.reason for it in declared("movement", 6, "normal", False, **fields))
        return min(int(found[1]) for it in reasons if (found := re.search(r"(\d+)%", it)))

    post = {"post": scenery("wall", 7.5, 8.2, 7.8, 9.95)}
    assert least_odds(terrain=post | {"low": scenery("wall", 7.5, 10.05, 7.8, 11.8)}) < least_odds()
