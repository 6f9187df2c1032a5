import pytest

from game.board.hexes import EAST, WEST
from game.rules.knight_hawks.actions import (
    DONE,
    EVADE,
    STAND_ON,
    SUGGESTED,
    Intercept,
    Plot,
    RaiseScreen,
    Repair,
)
from game.rules.knight_hawks.advice import best_volley
from game.rules.knight_hawks.attacks import standing_order
from game.rules.knight_hawks.weapons import aims, aims_along, field_of_fire, possible_shots
from tests.rules.knight_hawks.space import MISS, fire, ship, space


def needed(bench):
    return [roll.target.needed for roll in bench.rolls("hawks.to-hit")]


@pytest.mark.parametrize(
    ("at", "verdict"),
    [
        ((11, 10), 70),
        ((11, 9), 60),
        ((13, 11), 60),
        ((10, 9), "hawks.arc"),
        ((12, 8), "hawks.arc"),
        ((6, 10), "hawks.arc"),
        ((14, 11), "hawks.range"),
    ],
)
def test_the_forward_arc(at, verdict):
    bench = space({"P5": ship(10, 10), "U1": ship(*at)}, MISS, phase="offensive")
    shaded, order = field_of_fire(bench["P5"], "AR").get(at), fire(("P5", "AR", "U1"))
    if isinstance(verdict, str):
        assert (bench.refused(order), shaded) == (verdict, None)
    else:
        assert needed(bench.act(order)) == [shaded.needed] == [verdict]


@pytest.mark.parametrize("facing", range(6))
def test_an_arc_is_three_lanes_at_any_facing(facing):
    bench = space({"P7": ship(10, 11, facing)})
    assert len(field_of_fire(bench["P7"], "LC")) == 10 + 9 + 9


def fly_past():
    return space({"P1": ship(5, 8, speed=10), "U3": ship(10, 10)}, MISS).act(Plot("P1", "F" * 10))


def test_defensive_fire_takes_the_best_hex_of_the_path():
    bench = fly_past()
    assert (bench.pending.seat, bench.pending.reaction) == (1, True)
    assert needed(bench.act(fire(("U3", "LB", "P1")))) == [40]


def test_defensive_fire_may_name_a_hex_of_the_path_but_not_use_rockets():
    bench = fly_past()
    assert bench.refused(fire(("U3", "LB", "P1", (10, 9)))) == "hawks.defensive-fire"
    assert bench.refused(fire(("U3", "AR", "P1"))) == "hawks.defensive-fire"
    assert needed(bench.act(fire(("U3", "LB", "P1", (5, 8))))) == [20]


def test_a_path_that_comes_in_range_but_never_ahead_is_refused_for_the_arc():
    bench = space({"P1": ship(9, 10, WEST, 12), "U4": ship(10, 10)}).act(Plot("P1", "F" * 12))
    assert bench.refused(fire(("U4", "LC", "P1"))) == "hawks.arc"


def test_a_weapon_lost_to_defensive_fire_does_not_shoot():
    bench = space({"P7": ship(10, 10), "U3": ship(12, 10)}, phase="defensive")
    bench.act(fire(("U3", "LB", "P7")), dice={"hawks.to-hit": [1], "hawks.damage": [61]})
    assert bench.refused(fire(("P7", "LC", "U3"))) == "hawks.system-hit"


def test_offensive_fire_is_from_the_last_hex_only():
    bench = space({"P5": ship(8, 10, speed=5), "U1": ship(10, 10)}).act(Plot("P5", "FFFFF"))
    assert bench.refused(fire(("P5", "AR", "U1"))) == "hawks.arc"
    assert bench.refused(fire(("P5", "LB", "U1", (9, 10)))) == "hawks.offensive-fire"


@pytest.mark.parametrize(("facing", "cannon"), [(WEST, [(0, True)]), (EAST, [])])
def test_forward_weapons_in_the_same_hex(facing, cannon):
    bench = space({"P1": ship(8, 10, speed=2), "U4": ship(10, 10, facing)}).act(Plot("P1", "FL"))
    answers = [it.attack for it in aims(bench.referee) if it.shot.weapon == "LC"]
    assert [(it.range, it.head_on) for it in answers] == cannon
    assert needed(bench.act(DONE, fire(("P1", "AR", "U4")), Intercept(), dice=MISS)) == [70]


def test_a_ship_that_has_not_entered_the_hex_cannot_bring_forward_weapons_to_bear():
    bench = space({"P5": ship(10, 10), "U1": ship(10, 10)}).act(Plot("P5", ""))
    assert bench.refused(fire(("P5", "AR", "U1"))) == "hawks.same-hex"


@pytest.mark.parametrize(
    ("shots", "rule"),
    [
        ([("P7", "LB", "U1"), ("P7", "LB", "U1")], "hawks.declaring"),
        ([("P7", "EB", "U1")], "hawks.declaring"),
        ([("P7", "LB", "P7")], "hawks.declaring"),
        ([("U1", "AR", "P7")], "hawks.declaring"),
        ([("P7", "T", "U1")], "hawks.ammunition"),
    ],
)
def test_illegal_declarations(shots, rule):
    bench = space({"P7": ship(10, 10, rounds={"T": 0}), "U1": ship(12, 10)}, phase="offensive")
    assert bench.refused(fire(*shots)) == rule


@pytest.mark.parametrize("shot", [("P7", "LB", "U9"), ("P7", "LB", "U2"), ("P5", "LB", "U1")])
def test_only_ships_in_play_fire_or_are_fired_on(shot):
    wrecks = {"P5": {"fate": "destroyed"}, "U2": {"fate": "destroyed"}}
    bench = space({"P7": ship(10, 10), "U1": ship(12, 10)} | wrecks, phase="offensive")
    assert bench.refused(fire(shot)) == "hawks.declaring"


@pytest.mark.parametrize(
    ("phase", "order"),
    [
        ("movement", fire()),
        ("defensive", Plot("U3", "")),
        ("offensive", Repair(())),
        ("repair", fire()),
    ],
)
def test_an_order_must_wait_for_its_phase(phase, order):
    bench = space({"P7": ship(10, 10, hull=39), "U3": ship(12, 10)}, turn=3, phase=phase)
    assert (bench.state.phase, bench.refused(order)) == (phase, "hawks.sequence")


def test_a_shot_at_a_ship_already_destroyed_still_spends_its_round():
    dice = {"hawks.to-hit": [1], "hawks.damage": [20], "hawks.hull": [9]}
    bench = space({"P7": ship(10, 10), "U1": ship(12, 10)}, dice, phase="offensive")
    bench.act(fire(("P7", "LB", "U1"), ("P7", "T", "U1")))
    assert (len(needed(bench)), bench["P7"].rounds["T"], bench["U1"].fate) == (1, 1, "destroyed")


def test_a_rocket_battery_fires_in_both_phases_of_a_turn():
    bench = space({"P7": ship(10, 10), "U1": ship(12, 10)}, phase="offensive")
    rockets = fire(("P7", "RB", "U1"))
    bench.act(rockets, DONE, rockets, dice={"hawks.to-hit": [99, 99]})
    assert bench["P7"].rounds["RB"] == 2


def torpedo_at_destroyer(**fields):
    pieces = {"P7": ship(10, 10), "U4": ship(12, 10, **fields)}
    pieces |= {"U7": ship(12, 10), "U8": ship(13, 10, like="U7")}
    return space(pieces, MISS, phase="offensive").act(fire(("P7", "T", "U4")))


def test_interceptors_come_from_the_targets_hex_and_are_spent():
    bench = torpedo_at_destroyer()
    assert (bench.pending.seat, bench.pending.reaction) == (1, True)
    assert bench.pending.options[0].action == standing_order(bench.referee) != Intercept()
    assert bench.refused(Intercept(("U8",))) == "hawks.interceptors"
    assert bench.refused(DONE) == bench.refused(Intercept(("P7",))) == "hawks.interceptors"
    assert bench.refused(Intercept(("U4",) * 6)) == "hawks.interceptors"
    assert needed(bench.act(Intercept(("U4", "U7")))) == [30]
    assert bench["U4"].rounds["ICM"] == bench["U7"].rounds["ICM"] == 4


def test_a_short_circuit_stops_interceptors():
    bench = torpedo_at_destroyer(faults=["short-circuit"])
    assert bench.refused(Intercept(("U4",))) == "hawks.interceptors"


@pytest.mark.parametrize(
    ("answer", "chance", "evading"), [(EVADE, 30, True), (STAND_ON, 50, False)]
)
def test_one_answer_on_evasion_covers_every_torpedo_of_the_phase(answer, chance, evading):
    pieces = {"P7": ship(10, 10), "P8": ship(10, 10, like="P7"), "U3": ship(12, 10)}
    bench = space(pieces, {"hawks.to-hit": [99, 99]}, phase="offensive")
    bench.act(fire(("P7", "T", "U3"), ("P8", "T", "U3")), answer)
    assert (needed(bench), bench["U3"].evading) == ([chance, chance], evading)


def test_a_ship_may_evade_if_its_speed_and_adf_just_make_up_its_mr():
    bench = space({"P7": ship(10, 10), "U3": ship(12, 10, speed=1, adf=2, mr=3)}, phase="offensive")
    assert needed(bench.act(fire(("P7", "T", "U3")), EVADE, dice=MISS)) == [35]


@pytest.mark.parametrize("target", ["U3", "U4"])
def test_a_ship_already_destroyed_is_not_asked_to_evade_or_intercept(target):
    dice = {"hawks.to-hit": [1], "hawks.damage": [20]}
    pieces = {"P7": ship(10, 10), target: ship(12, 10, hull=1)}
    bench = space(pieces, dice, phase="offensive")
    assert bench.act(fire(("P7", "LB", target), ("P7", "T", target))).pending.rule == "hawks.speed"


def test_no_more_interceptors_are_offered_than_can_lower_the_chance():
    offered = [len(it.action.launchers) for it in torpedo_at_destroyer().pending.options]
    assert sorted(offered) == [0, 1, 2, 3, 4, 5]


@pytest.mark.parametrize(("weapon", "state"), [("T", {"adf": 3}), ("T", {"mr": 0}), ("RB", {})])
def test_a_target_with_no_choice_is_not_asked(weapon, state):
    bench = space({"P7": ship(10, 10), "U3": ship(12, 10, **state)}, MISS, phase="offensive")
    assert len(needed(bench.act(fire(("P7", weapon, "U3"))))) == 1


def test_one_energy_screen_is_on_at_a_time():
    screened = ship(10, 10, profile={"defenses": ["RH", "ES", "SS"]}, screen="SS")
    bench = space({"P7": screened, "U4": ship(12, 10)}, MISS)
    assert bench.refused(RaiseScreen("P7", "PS")) == "hawks.energy-screen"
    bench.act(RaiseScreen("P7", "ES"), DONE, fire(("U4", "EB", "P7")))
    assert needed(bench) == [25 - 10]


def test_a_short_circuit_stops_an_energy_screen():
    shorted = ship(
        12, 10, profile={"defenses": ["RH", "SS"]}, screen="SS", faults=["short-circuit"]
    )
    bench = space({"U4": ship(10, 10), "P7": shorted}, MISS, seat=1, phase="offensive")
    assert needed(bench.act(fire(("U4", "EB", "P7")))) == [60 - 10]


def test_firing_all_at_best_targets_rolls_every_weapon_that_bears():
    bench = space({"P5": ship(10, 10), "U1": ship(12, 10)}, phase="offensive")
    assert needed(bench.act(SUGGESTED, dice={"hawks.to-hit": [99, 99]})) == [40, 70]


def test_the_best_volley_holds_fire_with_only_the_freighter_in_range():
    bench = space({"P7": ship(10, 10), "F1": ship(11, 10)}, phase="offensive")
    assert needed(bench.act(SUGGESTED)) == []


def test_the_best_volley_spares_the_freighter():
    bench = space({"P7": ship(10, 10), "F1": ship(11, 10), "U4": ship(13, 10)}, phase="offensive")
    volley = best_volley(bench.referee)
    assert bench.refused(volley) is None
    assert [(it.weapon, it.target) for it in volley.shots] == [
        (weapon, "U4") for weapon in ("LC", "LB", "RB", "T")
    ]


def test_the_best_volley_keeps_rounds_from_a_long_shot_or_a_doomed_ship():
    shaky = ship(10, 10, faults=["combat-control"])
    bench = space({"P7": shaky, "U1": ship(13, 10, evading=True)}, phase="offensive")
    assert {it.weapon for it in best_volley(bench.referee).shots} == {"LC", "LB", "RB"}
    swarm = {f"P{n}": ship(10, 10) for n in range(1, 7)}
    bench = space(swarm | {"U1": ship(11, 10, hull=1)}, phase="offensive")
    assert 2 <= sum(it.weapon == "AR" for it in best_volley(bench.referee).shots) < 6


@pytest.mark.parametrize("legs", ["FFFFFFFFFF", "FFLFFRRFFF", "RFFFLLFFFF"])
def test_the_default_hex_has_the_best_chance_of_the_whole_path(legs):
    bench = space({"P1": ship(8, 9, speed=10), "U4": ship(10, 10)}).act(Plot("P1", legs))
    battle = bench.referee
    assert [it.weapon for it in possible_shots(battle)] == [it.shot.weapon for it in aims(battle)]
    for aim in aims(battle):
        along = aims_along(battle, bench["U4"], aim.shot.weapon, bench["P1"])
        assert aim.needs.needed == max(it.needs.needed for it in along)


@pytest.mark.parametrize(("volley", "spent"), [(("AR",), 5), (("AR", "T"), 0), (("T", "AR"), 5)])
def test_the_suggested_interceptors_are_shared_over_the_volley(volley, spent):
    bench = space({"P1": ship(9, 10), "P7": ship(10, 10), "U4": ship(12, 10)}, phase="offensive")
    bench.act(fire(*(("P1" if it == "AR" else "P7", it, "U4") for it in volley)), dice=MISS)
    assert len(standing_order(bench.referee).launchers) == spent


def test_no_interceptors_are_kept_that_an_evasion_will_make_needless():
    pieces = {"P1": ship(9, 10), "P7": ship(10, 10), "U3": ship(12, 10, 0, 5), "U4": ship(12, 10)}
    bench = space(pieces, phase="offensive").act(fire(("P1", "AR", "U4"), ("P7", "T", "U3")))
    assert len(standing_order(bench.referee).launchers) == 2


def test_no_interceptors_are_suggested_for_a_fighter_that_can_never_fire_again():
    pieces = {"P1": ship(9, 10), "U1": ship(12, 10, rounds={"AR": 0}), "U4": ship(12, 10)}
    bench = space(pieces, phase="offensive").act(fire(("P1", "AR", "U1")))
    assert not standing_order(bench.referee).launchers


@pytest.mark.parametrize(("first", "second", "spent"), [("U1", "U4", 0), ("U4", "U1", 5)])
def test_the_suggested_interceptors_favour_the_more_valuable_ship(first, second, spent):
    pieces = {"P1": ship(9, 10), "P2": ship(9, 10), "U1": ship(12, 10, mr=0), "U4": ship(12, 10)}
    pieces["U4"] |= {"hull": 8}
    bench = space(pieces, phase="offensive").act(fire(("P1", "AR", first), ("P2", "AR", second)))
    assert len(standing_order(bench.referee).launchers) == spent
