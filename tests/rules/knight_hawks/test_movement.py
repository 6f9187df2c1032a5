from itertools import product

import pytest

from game.board.hexes import EAST, NORTH_EAST, WEST, within
from game.rules.knight_hawks.actions import DONE, Plot, RaiseScreen
from game.rules.knight_hawks.courses import chart
from game.rules.knight_hawks.reach import draft, reachable
from game.rules.knight_hawks.sweep import Sweep
from tests.rules.knight_hawks.space import ship, space


def test_speed_changes_by_at_most_the_adf():
    bench = space({"P7": ship(10, 10, speed=5, adf=2)})
    verdicts = [bench.refused(Plot("P7", "F" * speed)) for speed in range(2, 9)]
    assert verdicts == ["hawks.speed", *[None] * 5, "hawks.speed"]


def test_a_ship_turns_after_entering_a_hex():
    bench = space({"P7": ship(10, 10, speed=7)}).act(Plot("P7", "FFLFLLF"))
    assert (bench["P7"].at, bench["P7"].facing, bench["P7"].speed) == ((12, 7), WEST, 7)
    assert bench.told("hawks.speed")[0].path[:5] == (
        (10, 10),
        (11, 10),
        (12, 10),
        (13, 10),
        (13, 9),
    )


@pytest.mark.parametrize(
    ("plot", "rule"),
    [
        (Plot("P7", "LLRRF"), "hawks.turning"),
        (Plot("P7", "FFXFF"), "hawks.turning"),
        (Plot("P7", "FFFFF", WEST), "hawks.pivot"),
        (Plot("F1", ""), "hawks.sequence"),
        (Plot("P9", ""), "hawks.sequence"),
    ],
)
def test_illegal_plots(plot, rule):
    assert space({"P7": ship(10, 10, speed=5)}).refused(plot) == rule


def test_a_ship_moves_once_and_the_rest_may_hold_course():
    bench = space({"P7": ship(10, 10, speed=1), "P1": ship(10, 12, speed=3)}).act(Plot("P7", "F"))
    assert bench.refused(Plot("P7", "F")) == "hawks.sequence"
    assert bench.act(DONE)["P1"].at == (13, 12)
    assert bench.pending.seat == 1


def test_a_stopped_ship_pivots_and_sets_off_unless_its_steering_is_gone():
    bench = space({"P7": ship(10, 10, mr=1), "P1": ship(10, 12, mr=0)})
    assert bench.refused(Plot("P1", "", WEST)) == "hawks.pivot"
    assert bench.act(Plot("P7", "FL", WEST))["P7"].at == (8, 10)


def test_a_pivot_is_to_a_hexside_and_keeping_the_facing_is_no_pivot():
    bench = space({"P7": ship(10, 10), "P1": ship(10, 12, speed=1)})
    assert bench.refused(Plot("P7", "", 6)) == "hawks.pivot"
    assert bench.refused(Plot("P1", "F", EAST)) is None


def test_a_ship_with_no_choice_drifts_unasked():
    bench = space({"P1": ship(10, 10, speed=4, adf=0, mr=0)})
    assert (bench["P1"].at, bench.pending.seat) == ((14, 10), 1)


@pytest.mark.parametrize(
    ("code", "state", "asked"),
    [
        ("P7", {"adf": 0, "mr": 0}, True),  # It could still raise a mask.
        ("P5", {"adf": 1, "mr": 0, "evading": True}, True),
        ("P5", {"adf": 0, "faults": ["navigation"]}, False),
        ("P5", {"adf": 1, "faults": ["navigation"], "evading": True}, False),
        ("P5", {"speed": 0, "adf": 4, "faults": ["navigation"], "evading": True}, True),
    ],
)
def test_a_crippled_ship_waits_for_orders_only_if_it_has_a_choice(code, state, asked):
    bench = space({"P1": ship(10, 12), code: ship(10, 10, speed=2) | state}).act(Plot("P1", ""))
    assert (bench.pending.pieces == (code,)) == asked


@pytest.mark.parametrize(("speed", "fate"), [(4, ""), (5, "withdrawn")])
def test_a_ship_is_withdrawn_beyond_twenty_hexes_out(speed, fate):
    assert space({"P1": ship(70, 10, speed=4)}).act(Plot("P1", "F" * speed))["P1"].fate == fate


@pytest.mark.parametrize(("face", "fate"), [(28, "broke up"), (29, "")])
def test_hull_stress(face, fate):
    bench = space({"U4": ship(10, 10, speed=2, hull=18)}, {"hawks.stress": [face]}, seat=1)
    bench.act(Plot("U4", "FFFFL"))
    assert bench.rolls("hawks.stress")[0].target.needed == 28
    assert bench["U4"].fate == fate


@pytest.mark.parametrize(("hull", "legs"), [(25, "LLLFF"), (1, "FF")])
def test_no_stress_at_half_hull_or_on_a_steady_course(hull, legs):
    bench = space({"U4": ship(10, 10, speed=2, hull=hull)}, seat=1).act(Plot("U4", legs))
    assert bench.rolls("hawks.stress") == []


def test_a_pivot_strains_the_hull_by_its_hexsides():
    assert chart(space({"U4": ship(9, 9, hull=20)})["U4"], "", 4).stress == 10


@pytest.mark.parametrize(("face", "legs", "wrong"), [(5, "LLLF", "RRRF"), (6, "RRRF", "RRFR")])
def test_damaged_navigation_dictates_the_turns(face, legs, wrong):
    bench = space(
        {"P7": ship(10, 10, speed=4, faults=["navigation"])}, {"hawks.navigation": [face]}
    )
    assert bench.refused(Plot("P7", wrong)) == "hawks.navigation"
    assert [bench.refused(Plot("P7", legs[:speed])) for speed in (0, 2, 4)] == [None] * 3


@pytest.mark.parametrize("state", [{"speed": 2, "mr": 0}, {"speed": 0, "adf": 0}])
def test_a_ship_that_cannot_turn_or_cannot_move_does_not_veer(state):
    bench = space({"P7": ship(10, 10, faults=["navigation"], **state)})
    assert bench.rolls("hawks.navigation") == []


def test_damaged_navigation_chooses_the_way_of_a_weave():
    evader = ship(10, 10, speed=4, evading=True, faults=["navigation"])
    bench = space({"P5": evader}, {"hawks.navigation": [6]})
    assert bench.refused(Plot("P5", "RLRL")) == "hawks.navigation"
    assert bench.refused(Plot("P5", "RRR")) == "hawks.evasion"


def test_a_veering_ship_that_holds_course_keeps_its_speed():
    bench = space({"P7": ship(10, 10, speed=1, faults=["navigation"])}, {"hawks.navigation": [5]})
    held = bench.act(DONE)["P7"]
    assert (held.at, held.facing, held.speed) == ((11, 10), NORTH_EAST, 1)


def test_an_evading_ship_must_weave_once():
    bench = space({"P5": ship(10, 10, speed=4, evading=True)})
    assert bench.refused(Plot("P5", "LRL")) == bench.refused(Plot("P5", "LRFLR")) == "hawks.evasion"
    assert not bench.act(Plot("P5", "LRRLF"))["P5"].evading


def test_a_crippled_evader_weaves_as_far_as_it_can():
    bench = space({"P5": ship(10, 10, speed=1, adf=1, evading=True)})
    assert {it.legs for it in reachable(bench.referee, bench["P5"])} == {"LL", "LR", "RL", "RR"}


@pytest.mark.parametrize(("legs", "masked"), [("FFF", True), ("FFL", False), ("FF", False)])
def test_a_mask_lasts_while_the_course_is_steady(legs, masked):
    bench = space({"P7": ship(10, 10, speed=3)}).act(RaiseScreen("P7"))
    assert bench.refused(RaiseScreen("P7")) == "hawks.masking-screen"
    bench.act(Plot("P7", legs))
    assert (bench["P7"].masked, bench["P7"].rounds["MS"]) == (masked, 1)


@pytest.mark.parametrize(
    "state", [{"faults": ["short-circuit"]}, {"faults": ["MS"]}, {"rounds": {"MS": 0}}]
)
def test_a_mask_needs_a_working_charge(state):
    assert space({"P7": ship(9, 9, **state)}).refused(RaiseScreen("P7")) == "hawks.masking-screen"


def test_only_a_screen_is_raised_and_only_before_the_move():
    bench = space({"P7": ship(10, 10), "P1": ship(10, 12)})
    assert bench.refused(RaiseScreen("P7", "ICM")) == "hawks.energy-screen"
    assert bench.act(Plot("P7", "")).refused(RaiseScreen("P7")) == "hawks.masking-screen"


@pytest.mark.parametrize(
    "state",
    [
        {"speed": 4, "adf": 1, "facing": NORTH_EAST},
        {"speed": 0, "adf": 3, "mr": 2},
        {"speed": 4, "adf": 1, "evading": True},
        {"speed": 4, "adf": 1, "faults": ["navigation"]},
    ],
)
def test_reachable_agrees_with_trying_every_plot(state):
    bench = space({"P5": ship(10, 11, **state)})
    gentlest = {}
    for speed, pivot in product(range(6), (None, *range(6))):
        for legs in map("".join, product("FLR", repeat=speed)):
            if not bench.refused(Plot("P5", legs, pivot)):
                course = chart(bench["P5"], legs, pivot)
                end = course.at, course.facing, speed
                gentlest[end] = min(gentlest.get(end, 9), course.mr_used)
    courses = reachable(bench.referee, bench["P5"])
    assert {(it.at, it.facing, it.speed): it.mr_used for it in courses} == gentlest
    assert all(chart(it.ship, it.legs, it.pivot) == it for it in courses)
    sweep = Sweep(bench.referee, bench["P5"])
    swept = [it for at in sweep.facings() for it in sweep.courses_to(at)]
    assert {(it.at, it.facing, it.speed): it.mr_used for it in swept} == gentlest
    assert all(chart(it.ship, it.legs, it.pivot) == it for it in swept)
    assert not any(bench.refused(it.plot) for it in swept)
    lit = {(at, it) for at, facings in sweep.facings().items() for it in facings}
    assert lit == {end[:2] for end in gentlest}
    assert not any(sweep.courses_to(at) for at in within((10, 11), 12) if at not in dict(lit))


def test_a_draft_says_what_is_still_needed_and_allowed():
    battle = space({"P7": ship(10, 10, EAST, speed=5, adf=1)}).referee
    short, spent, full = (draft(battle, Plot("P7", it)) for it in ("FL", "LLLF", "FFFFFF"))
    assert (short.hexes_short, short.next_legs, short.refusal.rule) == (2, "FLR", "hawks.speed")
    assert (spent.next_legs, spent.refusal, full.next_legs) == ("F", None, "")
    assert draft(battle, Plot("P7", "F?", 9)).refusal.rule == "hawks.turning"
    assert draft(battle, Plot("P7", "LLLL")).next_legs == ""
