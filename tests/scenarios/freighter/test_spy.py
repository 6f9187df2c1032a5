import pytest
from msgspec.structs import replace

from game.board.hexes import EAST, WEST
from game.rules.knight_hawks.actions import DONE, Plot
from game.scenarios.freighter.convoy import CALL_SPY, PIRATES, UPF, WAIT
from game.scenarios.freighter.reports import result_sheet
from game.scenarios.freighter.spy import spy_chance
from tests.rules.knight_hawks.space import fire, ship, space


def test_the_chance_by_turn():
    chances = [0, 0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 64, 72, 79, 85, 90, 94, 97, 99, 100]
    assert [round(100 * spy_chance(turn)) for turn in range(1, 22)] == chances


def test_a_sum_below_the_turn_takes_the_freighter_which_then_moves_once():
    bench = space({}, {"freighter.spy": [5, 5]}, turn=11).act(CALL_SPY)
    assert (bench["F1"].seat, bench.pending.pieces) == (PIRATES, ("F1",))
    assert bench.act(Plot("F1", "F")).state.turn == 12


def test_the_spy_has_one_try():
    bench = space({"P1": ship(30, 10)}, {"freighter.spy": [5, 6]}, turn=11).act(CALL_SPY)
    assert (bench["F1"].seat, bench.refused(CALL_SPY)) == (UPF, "freighter.spy")


def test_the_spy_is_not_open_to_the_upf():
    assert space({"P1": ship(30, 10)}, turn=9, seat=UPF).refused(CALL_SPY) == "freighter.spy"


@pytest.mark.parametrize(
    ("holder", "fields"), [(UPF, {"seat": UPF}), (UPF, {"phase": "defensive"}), (PIRATES, {})]
)
def test_the_spy_waits_for_the_pirates_go_and_for_a_freighter_to_take(holder, fields):
    bench = space({"F1": ship(12, 10, seat=holder), "P7": ship(10, 10)}, turn=9, **fields)
    assert bench.refused(CALL_SPY) == "freighter.spy"
    assert CALL_SPY not in [it.action for it in bench.pending.options]


def test_the_spy_can_act_before_offensive_fire_and_turn_the_freighters_gun():
    pieces = {"F1": ship(12, 10), "P7": ship(10, 10), "U4": ship(14, 10)}
    bench = space(pieces, {"freighter.spy": [1, 1]}, turn=3, phase="offensive")
    assert CALL_SPY in [it.action for it in bench.pending.options]
    assert bench.act(CALL_SPY).refused(fire(("F1", "LB", "U4"))) is None


def test_a_hopeless_call_is_legal_but_not_suggested():
    bench = space({"P1": ship(30, 10)}, {"freighter.spy": [1, 1]}, turn=2)
    assert CALL_SPY not in [it.action for it in bench.pending.options]
    assert (bench.act(CALL_SPY)["F1"].seat, bench.state.facts.spy_called) == (UPF, True)


def test_the_spy_does_not_hold_up_the_end_of_the_move():
    bench = space({"P1": ship(30, 10)}, turn=8)
    assert CALL_SPY in [it.action for it in bench.pending.options]
    assert bench.act(Plot("P1", "F")).pending.seat == UPF


@pytest.mark.parametrize(("col", "seat"), [(48, UPF), (49, PIRATES)])
def test_in_the_upf_half_the_pirates_are_asked_only_if_it_could_get_away(col, seat):
    assert space({"F1": ship(col, 10, speed=5)}, turn=8, seat=UPF).pending.seat == seat


def test_the_pirates_are_not_asked_about_a_freighter_near_the_edge_that_cannot_turn_to_it():
    assert space({"F1": ship(52, 10, WEST, 5, mr=0)}, turn=8, seat=UPF).pending.seat == UPF


@pytest.mark.parametrize(
    ("start", "legs"),
    [(ship(55, 19, EAST, 7), "LLFFFFRF"), (ship(53, -1, EAST, 5), "RRLF")],
)
def test_the_pirates_are_asked_if_a_freighter_off_the_map_could_dip_in_and_out(start, legs):
    bench = space({"F1": start}, turn=8, seat=UPF)
    assert bench.pending.rule == "freighter.spy"
    assert bench.act(WAIT, Plot("F1", legs)).state.outcome.winner == UPF


def test_the_last_chance_stops_the_escape_or_is_let_slip():
    def last_chance():
        return space({"F1": ship(52, 10, speed=5)}, {"freighter.spy": [1, 1]}, turn=8, seat=UPF)

    assert last_chance().act(CALL_SPY)["F1"].at == (52, 10)
    assert last_chance().act(WAIT, DONE).state.outcome.winner == UPF


def thrown_back(col=20, turn=8, seat=PIRATES):
    """A docked ship has just failed its boarding roll."""
    boarder = "P7" if seat == PIRATES else "U4"
    spent = {"faults": ["LC", "LB", "RB", "T"] + ["EB"] * (seat == UPF)}
    pieces = {"F1": ship(col, 10, speed=5, seat=1 - seat), boarder: ship(col, 10, 0, 5, **spent)}
    dice = {"freighter.board": [99], "freighter.spy": [1, 1], "freighter.shake-off": [9]}
    facts = {"docked": [boarder]}
    return space(pieces, dice, turn=turn, seat=seat, phase="offensive", facts=facts)


def test_the_spy_can_follow_a_failed_boarding_before_the_freighter_moves():
    bench = thrown_back()
    assert [it.action for it in bench.pending.options] == [WAIT, CALL_SPY]
    assert (bench.act(CALL_SPY)["F1"].seat, bench["F1"].at) == (PIRATES, (20, 10))
    assert thrown_back().act(WAIT).pending.seat == UPF


def test_a_failed_boarding_asks_nothing_that_is_hopeless():
    assert thrown_back(turn=2).pending.rule == "hawks.speed"
    assert thrown_back(seat=UPF).pending.rule == "hawks.speed"


@pytest.mark.parametrize(("rider", "seat"), [("U4", PIRATES), ("P7", UPF)])
def test_a_half_with_no_boarding_roll_ends_without_asking_for_the_spy(rider, seat):
    pieces = {"F1": ship(20, 10), rider: ship(20, 10)}
    bench = space(pieces, turn=8, seat=seat, phase="offensive", facts={"docked": [rider]})
    assert bench.pending.rule == "hawks.speed"


def test_near_the_edge_the_spy_is_offered_both_before_the_shake_off_and_after():
    bench = thrown_back(col=52)
    assert bench.pending.rule == "freighter.spy"
    assert not bench.rolls("freighter.shake-off")
    assert bench.act(WAIT).pending.rule == "freighter.spy"
    assert bench.rolls("freighter.shake-off")


@pytest.mark.parametrize(
    ("dice", "words"), [([5, 5], "Took over the freighter"), ([5, 6], "Was caught")]
)
def test_the_result_says_how_the_spy_fared(dice, words):
    def said(state):
        prize, *_ = result_sheet(bench.engine.view(state, None))
        return dict(prize.rows)["The spy"]

    bench = space({"P1": ship(30, 10)}, {"freighter.spy": dice}, turn=11)
    assert said(bench.state) == "Never showed his hand"
    state = bench.act(CALL_SPY).state
    assert said(state) == words
    unrecorded = replace(state.facts, spy_succeeded=None)
    assert said(replace(state, facts=unrecorded)) == "Was called on"
