import pytest

from game.rules.knight_hawks.actions import DONE, SUGGESTED, Job, Repair
from game.rules.knight_hawks.repair import open_jobs, suggested_plan
from tests.rules.knight_hawks.space import ship, space


def yard(faces=(), **state):
    dice = {"hawks.repair": faces, "hawks.hull-repair": [9]}
    return space({"U4": ship(30, 10, **state)}, dice, turn=3, seat=1, phase="repair")


def plan(*jobs):
    return Repair(tuple(Job("U4", *job) for job in jobs))


def test_a_job_succeeds_on_its_points_or_less():
    mended = yard([45, 31], faults=["fire"], mr=2).act(plan(("fire", 45), ("MR", 30)))["U4"]
    assert (mended.faults, mended.mr) == ((), 2)


@pytest.mark.parametrize(("turn", "asked"), [(2, False), (3, True), (4, False), (6, True)])
def test_repairs_follow_every_third_turn(turn, asked):
    bench = space({"P7": ship(30, 10, hull=39)}, turn=turn, seat=1).act(DONE)
    assert (bench.pending.rule == "hawks.repair") == asked


def test_ninety_always_fails():
    bench = yard([90], faults=["LC"], profile={"dcr": 100}).act(plan(("LC", 100)))
    assert (bench["U4"].faults, bench["U4"].beyond_repair) == (("LC",), ())


def test_a_botch_bars_every_lost_point():
    bench = yard([99, 1], adf=1).act(plan(("ADF", 30), ("ADF", 30)))
    assert (bench["U4"].adf, open_jobs(bench["U4"]), len(bench.rolls("hawks.repair"))) == (1, [], 1)


def test_each_lost_point_is_its_own_job():
    assert yard([1, 1], adf=1).act(plan(("ADF", 30), ("ADF", 30)))["U4"].adf == 3


def test_each_damaged_ship_spends_its_own_dcr():
    pieces = {"U4": ship(30, 10, mr=1), "U3": ship(30, 12, adf=0), "U1": ship(30, 14)}
    bench = space(pieces, {"hawks.repair": [75, 1]}, turn=3, seat=1, phase="repair")
    assert bench.pending.pieces == ("U4", "U3")
    bench.act(Repair((Job("U4", "MR", 75), Job("U3", "ADF", 1))))
    assert (bench["U4"].mr, bench["U3"].adf) == (2, 1)


def test_a_side_may_make_no_repairs():
    bench = yard(hull=40).act(DONE)
    assert (bench.state.turn, bench.rolls("hawks.repair")) == (4, [])


@pytest.mark.parametrize(("hull", "after"), [(30, 39), (47, 50)])
def test_a_hull_job_restores_a_die_up_to_the_full_hull(hull, after):
    assert yard([1], hull=hull).act(plan(("hull", 75)))["U4"].hull == after


def test_a_launcher_comes_back_with_the_rounds_it_had():
    mended = yard([1], faults=["T"], rounds={"T": 1}).act(SUGGESTED)["U4"]
    assert (mended.can_use("T"), mended.rounds["T"]) == (True, 1)


@pytest.mark.parametrize(
    "jobs",
    [
        [("hull", 20), ("damage-control", 19)],
        [("hull", 10), ("hull", 10)],
        [("hull", 30), ("damage-control", -5)],
        [("LB", 10)],
        [("LC", 10)],
    ],
)
def test_illegal_plans(jobs):
    bench = yard(hull=40, faults=["damage-control", "LC"], beyond_repair=["LC"])
    assert bench.refused(plan(*jobs)) == "hawks.repair"


def test_the_suggested_plan_fights_a_fire_first():
    assert suggested_plan(yard(hull=40, faults=["LB", "fire"]).referee) == plan(("fire", 75))
