import pytest

from game.rules.knight_hawks.actions import DONE, Intercept
from tests.rules.knight_hawks.space import fire, hit, ship, space

ALL_FAULTS = ["fire", "combat-control", "damage-control"]


def test_a_low_total_doubles_the_hull_damage():
    assert hit("U4", 25, [4, 5, 6, 7], "T")["U4"].hull == 50 - 44


@pytest.mark.parametrize(("total", "lost"), [(45, 7), (11, 7), (10, 14)])
def test_a_mask_halves_before_doubling(total, lost):
    assert hit("U4", total, [6, 7], "LC", masked=True)["U4"].damage == lost


def test_an_assault_rocket_halves_a_frigates_drive_or_adds_four_to_its_dice():
    def rocket(dice):
        bench = space({"U1": ship(10, 10), "P7": ship(12, 10)}, dice, seat=1, phase="offensive")
        return bench.act(fire(("U1", "AR", "P7")), Intercept(), dice={"hawks.to-hit": [1]})["P7"]

    slowed, holed = (
        rocket({"hawks.damage": [60]}),
        rocket({"hawks.damage": [55], "hawks.hull": [1, 2]}),
    )
    assert (slowed.adf, slowed.damage, holed.damage) == (2, 0, 7)


@pytest.mark.parametrize(
    ("totals", "adf", "mr"),
    [((46, 49), 2, 3), ((50, 52), 1, 3), ((53,), 0, 3), ((54, 58), 3, 2), ((59, 60), 3, 0)],
)
def test_drive_and_steering_hits(totals, adf, mr):
    for total in totals:
        struck = hit("U4", total)["U4"]
        assert (struck.adf, struck.mr, struck.damage) == (adf, mr, 0)


@pytest.mark.parametrize(
    ("target", "totals", "fault"),
    [
        ("U4", (61, 62, 65, 66), "LC"),
        ("U4", (63, 64), "EB"),
        ("U4", (67, 68), "T"),
        ("U4", (69, 70), "LB"),
        ("U1", (63,), "AR"),
        ("U4", (71, 74), "short-circuit"),
        ("U4", (75, 80), "MS"),
        ("U4", (81, 84), "ICM"),
        ("U4", (85, 91), "combat-control"),
        ("U4", (92, 97), "navigation"),
        ("U4", (98, 100), "fire"),
    ],
)
def test_system_hits(target, totals, fault):
    assert {hit(target, total)[target].faults for total in totals} == {(fault,)}


def test_a_list_skips_what_is_already_out_but_not_an_empty_launcher():
    assert hit("U4", 67, faults=["T"])["U4"].faults == ("T", "EB")
    assert hit("U4", 67, rounds={"T": 0})["U4"].faults == ("T",)


@pytest.mark.parametrize(
    ("target", "total", "state"),
    [
        ("U3", 76, {}),
        ("U3", 72, {}),
        ("U1", 63, {"faults": ["AR"]}),
        ("U4", 53, {"adf": 0}),
        ("U4", 54, {"mr": 0}),
        ("U4", 72, {"faults": ["short-circuit"]}),
        ("U4", 85, {"faults": ["combat-control"]}),
        ("U4", 92, {"faults": ["navigation"]}),
        ("U4", 98, {"faults": ["fire"]}),
    ],
)
def test_a_result_with_nothing_to_break_falls_to_the_hull(target, total, state):
    assert hit(target, total, [6], **state)[target].damage == 6


def test_a_mask_outlasts_its_system():
    assert hit("U4", 78, masked=True)["U4"].masked


def burn(face, faults=("fire",), **state):
    burning = ship(30, 10, faults=faults, **state)
    return space({"U4": burning}, {"hawks.damage": [face], "hawks.hull": [4]}, phase="defensive")


@pytest.mark.parametrize("face", [10, 80])
def test_a_fire_holes_the_hull_with_one_die(face):
    assert burn(face)["U4"].damage == 4


def test_a_fire_can_halve_the_dcr():
    assert burn(86)["U4"].dcr == 38


def test_a_disastrous_fire_does_whatever_is_new():
    gutted = burn(97)["U4"]
    assert (gutted.adf, gutted.mr, set(gutted.faults)) == (0, 0, set(ALL_FAULTS))
    assert burn(100, ALL_FAULTS, adf=0, mr=0)["U4"].damage == 4


@pytest.mark.parametrize(
    ("faults", "adf", "mr"), [(["fire"], 0, 0), (ALL_FAULTS, 1, 0), (ALL_FAULTS, 0, 1)]
)
def test_a_disastrous_fire_spares_the_hull_while_anything_else_is_left(faults, adf, mr):
    gutted = burn(100, faults, adf=adf, mr=mr)["U4"]
    assert (gutted.adf, gutted.mr, set(gutted.faults), gutted.damage) == (0, 0, set(ALL_FAULTS), 0)


def test_a_fire_burns_only_in_the_enemys_combat_phase():
    bench = burn(10).act(DONE, dice={"hawks.damage": [10], "hawks.hull": [1]})
    assert [it.turn for it in bench.told("hawks.fire")] == [1, 2]


@pytest.mark.parametrize("masked", [True, False])
@pytest.mark.parametrize("roll", [72, 76])
def test_a_hit_on_the_dispenser_says_whether_a_cloud_stays(roll, masked):
    pieces = {"P7": ship(10, 10), "U4": ship(12, 10, masked=masked)}
    bench = space(pieces, {"hawks.to-hit": [1], "hawks.damage": [roll]}, phase="offensive")
    bench.act(fire(("P7", "LC", "U4")))
    assert any("cloud" in it.detail for it in bench.events) == masked == bench["U4"].masked
