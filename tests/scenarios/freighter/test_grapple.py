import pytest

from game.board.hexes import NORTH_EAST
from game.engine.errors import Refusal
from game.rules.knight_hawks.actions import DONE, Plot, RaiseScreen
from game.rules.knight_hawks.reach import reachable
from game.rules.knight_hawks.weapons import aims_along
from game.scenarios.freighter.convoy import FLY_ON, GRAPPLE, PIRATES, UPF, LetGo
from game.scenarios.freighter.grapple import grapples
from tests.rules.knight_hawks.space import MISS, fire, ship, space

HOLDS_ON = {"freighter.shake-off": [10]}


def approach(code="P7", dice=None):
    return space({"F1": ship(20, 10, speed=3), code: ship(17, 10, speed=3)}, dice)


def docked(riders=("P7",), dice=None, freighter=None, rider=None, **fields):
    pieces = {it: ship(20, 10, speed=3, **rider or {}) for it in riders}
    pieces["F1"] = ship(20, 10, speed=3, **freighter or {})
    return space(pieces, dice, facts={"docked": riders}, **fields)


def test_matching_hex_facing_and_speed_offers_a_grapple():
    bench = approach()
    marked = [it for it in reachable(bench.referee, bench["P7"]) if grapples(bench.referee, it)]
    assert [it.legs for it in marked] == ["FFF"]
    assert bench.act(Plot("P7", "FFF"), GRAPPLE).state.facts.docked == ("P7",)
    assert approach().act(Plot("P7", "FFF"), FLY_ON).state.facts.docked == ()


@pytest.mark.parametrize(("code", "legs"), [("P1", "FFF"), ("P7", "FFL"), ("P7", "FF")])
def test_fighters_and_near_misses_do_not_grapple(code, legs):
    assert approach(code).act(Plot(code, legs)).pending.rule != "freighter.grapple"


def test_the_speed_must_match_too():
    bench = space({"F1": ship(20, 10, speed=4), "P7": ship(17, 10, speed=3)})
    assert bench.act(Plot("P7", "FFF")).pending.rule != "freighter.grapple"


def test_a_ship_does_not_grapple_its_own_sides_freighter():
    bench = space({"F1": ship(20, 10, speed=3), "U4": ship(17, 10, speed=3)}, seat=UPF)
    assert bench.act(Plot("U4", "FFF")).pending.pieces == ("F1",)


def test_the_battery_may_fire_on_a_ship_in_its_hex_that_has_not_grappled():
    bench = approach(dice=MISS).act(Plot("P7", "FFF"), FLY_ON, fire(("F1", "LB", "P7")))
    assert bench.rolls("hawks.to-hit")[0].target.needed == 50


def test_the_battery_may_fire_on_the_approach_but_not_on_the_docked_ship():
    bench = approach(dice=MISS | HOLDS_ON | {"freighter.board": [99]})
    bench.act(Plot("P7", "FFF"), GRAPPLE)
    assert bench.refused(fire(("F1", "LB", "P7", (20, 10)))) == "freighter.blind-spot"
    along = aims_along(bench.referee, bench["F1"], "LB", bench["P7"])
    assert [it.shot.at for it in along] == [(17, 10), (18, 10), (19, 10)]
    assert bench.act(fire(("F1", "LB", "P7"))).rolls("hawks.to-hit")[0].target.needed == 45
    bench.act(DONE, DONE, DONE)
    assert (bench.state.turn, bench.pending.seat) == (2, PIRATES)


@pytest.mark.parametrize(("face", "holder"), [(40, PIRATES), (41, UPF)])
def test_boarding_is_against_the_full_hull_at_the_end_of_the_half(face, holder):
    dice = {"freighter.board": [face]} | HOLDS_ON
    bench = docked(dice=dice, rider={"hull": 1}, phase="offensive").act(DONE)
    assert (bench["F1"].seat, bench.state.facts.docked) == (holder, ("P7",))


def test_each_boarder_rolls_until_one_succeeds():
    dice = {"freighter.board": [16, 15]}
    bench = docked(("P5", "P6", "P7"), dice, phase="offensive").act(DONE)
    assert [bool(it) for it in bench.rolls("freighter.board")] == [False, True]


def test_a_captured_freighter_waits_for_its_new_sides_move_and_can_be_retaken():
    bench = docked(dice={"freighter.board": [1]}, phase="offensive").act(DONE)
    assert (bench["F1"].at, bench.state.turn, bench.pending.pieces) == ((20, 10), 2, ("F1",))
    retaken = docked(("U4",), {"freighter.board": [50]}, {"seat": 0}, seat=UPF, phase="offensive")
    assert retaken.act(DONE)["F1"].seat == UPF


def test_a_fire_burns_once_in_the_turn_of_a_capture():
    dice = {"freighter.board": [1], "hawks.damage": [1], "hawks.hull": [1]}
    bench = docked(dice=dice, freighter={"faults": ["fire"]}, phase="defensive").act(DONE)
    assert (bench.state.turn, bench["F1"].damage) == (2, 1)
    assert len(bench.rolls("hawks.damage")) == 1


def test_the_pair_moves_as_one_without_stress_to_the_rider():
    bench = docked(dice=HOLDS_ON, rider={"hull": 1, "masked": True}, seat=UPF)
    rider = bench.act(Plot("F1", "FFFL"))["P7"]
    assert (rider.at, rider.facing, rider.speed, rider.masked) == ((24, 10), NORTH_EAST, 4, False)
    assert bench.rolls("hawks.stress") == []


def test_a_rider_has_no_move_until_it_lets_go():
    bench = docked()
    assert bench.refused(Plot("P7", "FFF")) == "freighter.joined"
    assert bench.act(LetGo("P7"), Plot("P7", "FFF"))["P7"].at == (23, 10)


def test_a_rider_must_let_go_before_the_last_free_ship_is_plotted():
    pieces = {"F1": ship(20, 10), "P7": ship(20, 10), "P1": ship(5, 5), "P2": ship(5, 5)}
    bench = space(pieces, facts={"docked": ["P7"]}).act(Plot("P1", "F"))
    assert bench.refused(LetGo("P7")) is None
    assert bench.act(Plot("P2", "F")).refused(LetGo("P7")) == "freighter.joined"


def test_a_rider_cannot_let_go_once_it_has_been_carried():
    pieces = {"F1": ship(20, 10, seat=0), "P7": ship(20, 10), "P1": ship(5, 5)}
    bench = space(pieces, facts={"docked": ["P7"]}).act(Plot("F1", "F"))
    assert bench.refused(LetGo("P7")) == "freighter.joined"
    assert [it.action for it in bench.pending.options] == [DONE]


@pytest.mark.parametrize(
    ("phase", "code"), [("movement", "U4"), ("movement", "P5"), ("offensive", "P7")]
)
def test_a_side_lets_go_only_with_its_own_riders_and_while_it_moves(phase, code):
    pieces = {it: ship(20, 10) for it in ("F1", "U4", "P5", "P7")}
    bench = space(pieces, facts={"docked": ["U4", "P7"]}, phase=phase)
    assert bench.refused(LetGo(code)) == "freighter.joined"
    assert LetGo(code) not in [it.action for it in bench.pending.options]


def test_a_rider_may_raise_a_mask():
    assert docked().act(RaiseScreen("P7"))["P7"].masked


def test_a_rider_that_lets_go_veers_but_nobody_rolls_twice():
    lost = ship(20, 10, speed=3, faults=["navigation"])
    bench = space({"F1": ship(20, 10, speed=3), "P5": lost, "P7": lost}, facts={"docked": ["P7"]})
    assert [it.piece for it in bench.act(LetGo("P7")).told("hawks.navigation")] == ["P5", "P7"]


def test_a_rider_cannot_evade_and_is_unhooked_when_destroyed():
    pieces = {"F1": ship(20, 10), "P5": ship(20, 10), "U4": ship(18, 10)}
    dice = {"hawks.to-hit": [1], "hawks.damage": [40], "hawks.hull": [9] * 4}
    bench = space(pieces, dice, facts={"docked": ["P5"]}, seat=UPF, phase="offensive")
    assert bench.act(fire(("U4", "T", "P5"))).state.facts.docked == ()


@pytest.mark.parametrize(("mr", "face", "free"), [(3, 3, True), (3, 4, False), (2, 3, False)])
def test_shaking_off_is_against_the_freighters_present_mr(mr, face, free):
    bench = docked(dice={"freighter.shake-off": [face]}, freighter={"mr": mr}, seat=UPF)
    assert bench.act(Plot("F1", "FFF"))["P7"].at == ((20, 10) if free else (23, 10))


def test_there_is_no_shake_off_once_the_freighter_has_moved():
    facts = {"docked": ["P7"], "tracks": {"F1": [[20, 10]]}}
    bench = space({"F1": ship(20, 10), "P7": ship(20, 10)}, facts=facts, seat=UPF)
    assert bench.rolls("freighter.shake-off") == []


def test_a_ship_shaken_off_must_miss_one_grapple():
    bench = docked(dice={"freighter.shake-off": [1]}, seat=UPF)

    def next_pirate_move():
        while (bench.pending.seat, bench.pending.rule) != (PIRATES, "hawks.speed"):
            bench.act(DONE)
        bench.act(Plot("P7", "FFF"))
        assert bench["P7"].at == bench["F1"].at
        return bench.pending.rule

    assert next_pirate_move() != "freighter.grapple"
    assert next_pirate_move() == "freighter.grapple"


def test_no_grapple_is_previewed_for_a_ship_just_shaken_off():
    pieces = {"F1": ship(20, 10, speed=3), "P7": ship(17, 10, speed=3)}
    bench = space(pieces, facts={"shaken_off": ["P7"]})
    assert not any(grapples(bench.referee, it) for it in reachable(bench.referee, bench["P7"]))


@pytest.mark.parametrize(
    ("riders", "rider"), [(("P1",), {}), (("P7",), {"facing": 1}), (("P7", "P7"), {})]
)
def test_an_impossible_grapple_is_refused_as_a_position(riders, rider):
    with pytest.raises(Refusal):
        docked(riders, rider=rider)


@pytest.mark.parametrize(
    ("pieces", "facts", "rule"),
    [
        ({}, {"docked": ["P7"]}, "freighter.grapple"),
        ({}, {"docked": ["F1"]}, "freighter.grapple"),
        ({}, {"freighter": "F2"}, "freighter.setup"),
        ({"F1": {"fate": "destroyed"}}, {}, "freighter.setup"),
    ],
)
def test_a_position_needs_a_freighter_and_other_ships_for_its_riders(pieces, facts, rule):
    with pytest.raises(Refusal) as refusal:
        space(pieces, facts=facts)
    assert refusal.value.rule == rule


def test_two_riders_who_are_carried_together_have_no_head_on_shot():
    bench = docked(("U4", "P7"), HOLDS_ON | MISS, seat=UPF).act(Plot("F1", "FFF"), DONE)
    assert (bench.state.phase, bench["U4"].at) == ("offensive", (23, 10))
    assert bench.refused(fire(("U4", "LC", "P7"))) == "hawks.same-hex"
    assert bench.act(fire(("U4", "LB", "P7"))).rolls("hawks.to-hit")


def test_a_rider_carried_into_a_free_enemys_hex_has_a_head_on_shot():
    pieces = {"F1": ship(20, 10, speed=3), "U4": ship(20, 10, speed=3), "P7": ship(23, 10)}
    bench = space(pieces, MISS, facts={"docked": ["U4"]}, seat=UPF).act(Plot("F1", "FFF"), DONE)
    (roll,) = bench.act(fire(("U4", "LC", "P7"))).rolls("hawks.to-hit")
    assert roll.target.needed == 70


def test_a_ship_that_flies_in_and_grapples_has_a_head_on_shot_at_a_rider():
    pieces = {"F1": ship(20, 10, speed=3), "U4": ship(20, 10, speed=3), "P7": ship(17, 10, speed=3)}
    bench = space(pieces, MISS, facts={"docked": ["U4"]}).act(Plot("P7", "FFF"), GRAPPLE, DONE)
    assert bench.act(fire(("P7", "LC", "U4"))).rolls("hawks.to-hit")[0].target.needed == 70


def test_an_escort_that_follows_the_freighter_has_a_head_on_shot_at_a_rider():
    pieces = {it: ship(20, 10, speed=3) for it in ("F1", "U4", "P7")}
    bench = space(pieces, HOLDS_ON | MISS, facts={"docked": ["P7"]}, seat=UPF)
    bench.act(Plot("F1", "FFF"), Plot("U4", "FFF"), DONE)
    assert bench.act(fire(("U4", "LC", "P7"))).rolls("hawks.to-hit")[0].target.needed == 70


@pytest.mark.parametrize(
    ("target", "freighter", "warned"), [("P5", 14, True), ("P5", 50, False), ("P1", 14, False)]
)
def test_a_boarder_near_the_freighter_is_warned_before_it_evades(target, freighter, warned):
    pieces = {"U4": ship(10, 10), target: ship(12, 10, speed=5), "F1": ship(freighter, 12, speed=3)}
    asked = space(pieces, seat=UPF, phase="offensive").act(fire(("U4", "T", target))).pending
    assert asked.rule == "hawks.evasion"
    assert asked.prompt.endswith("? That may cost it a grapple.") == warned
