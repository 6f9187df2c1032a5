import pytest

from game.board.hexes import EAST, NORTH_EAST, WEST
from game.rules.knight_hawks.actions import DONE, Plot
from game.rules.knight_hawks.courses import chart
from game.scenarios.freighter.convoy import PIRATES, UPF
from game.scenarios.freighter.victory import escapes
from tests.bench import mustered
from tests.rules.knight_hawks.space import ENGINE, fire, ship, space


@pytest.mark.parametrize(("seat", "col", "facing"), [(UPF, 53, EAST), (PIRATES, 1, WEST)])
def test_stepping_off_the_far_edge_wins_at_once(seat, col, facing):
    bench = space({"F1": ship(col, 10, facing, 5, seat=seat, hull=1)}, seat=seat)
    bench.act(Plot("F1", "FLLLF"))
    assert (bench.state.over, bench.state.outcome.winner) == (True, seat)
    assert bench.ending == f"the freighter {'got away' if seat == UPF else 'carried off'}"
    assert (len(bench.told("hawks.speed")[0].path), bench.rolls("hawks.stress")) == (3, [])


@pytest.mark.parametrize(
    "start", [ship(1, 10, WEST, 5), ship(40, 1, NORTH_EAST, 5), ship(52, -1, EAST, 5)]
)
def test_leaving_any_other_way_decides_nothing(start):
    assert space({"F1": start}, seat=UPF).act(DONE).state.outcome is None


def test_an_escort_flies_on_past_the_far_edge_and_wins_nothing():
    bench = space({"U4": ship(53, 10, speed=5)}, seat=UPF)
    assert not escapes(bench.referee, chart(bench["U4"], "FFFFF"))
    assert (bench.act(DONE)["U4"].at, bench.state.outcome) == ((58, 10), None)


def test_losing_the_freighter_is_a_draw():
    dice = {"hawks.to-hit": [1], "hawks.damage": [20], "hawks.hull": [5]}
    shot = space({"F1": ship(12, 10, hull=5), "P7": ship(10, 10)}, dice, phase="offensive")
    shot.act(fire(("P7", "LB", "F1"), ("P7", "LC", "F1")))
    strayed = space({"F1": ship(-18, 10, WEST, 5)}, seat=UPF).act(DONE)
    for bench in (shot, strayed):
        assert (bench.state.over, bench.state.outcome.winner) == (True, None)
    assert (shot.ending, strayed.ending) == ("the freighter destroyed", "the freighter strayed")


def test_the_turn_limit_draws_after_its_turn():
    assert space({}, turn=59, seat=UPF).act(DONE).state.outcome is None
    outcome = space({}, turn=60, seat=UPF).act(DONE).state.outcome
    assert (outcome.winner, outcome.capped) == (None, True)


@pytest.mark.parametrize(("thrust", "turn"), [(0, 11), (1, 7)])
def test_the_pace_of_an_unhindered_freighter(thrust, turn):
    bench = space({"F1": ship(0, 19, speed=5)}, facts={"spy_called": True})
    while not bench.state.over:
        bench.act(Plot("F1", "F" * (bench["F1"].speed + thrust)))
    assert bench.state.turn == turn


def test_the_objective_and_the_result_sheet():
    scenario = ENGINE.scenario
    assert scenario.objective(ENGINE.view(mustered(ENGINE), PIRATES)).goal == "Seize the freighter"
    pieces = {"F1": ship(54, 10, speed=1), "P7": ship(9, 9, hull=31, mr=1), "U7": {}}
    sheet = scenario.result_sheet(ENGINE.view(space(pieces, seat=UPF).act(DONE).state, None))
    assert [it.rows[0][1] for it in sheet] == [
        "Taken off by the UPF",
        "Hull 31 of 40, 1 fault",
        "Never arrived",
    ]


@pytest.mark.parametrize(("seat", "edge"), [(UPF, "east"), (PIRATES, "west")])
def test_the_objective_names_the_way_out(seat, edge):
    view = ENGINE.view(space({"F1": ship(30, 10, 1, seat=seat)}, turn=4, seat=seat).state, seat)
    assert ENGINE.scenario.objective(view).goal == f"Get the freighter off the {edge} edge"


@pytest.mark.parametrize(
    ("seat", "hunter", "spy_called", "goal"),
    [
        (UPF, "U1", True, "Stop the freighter"),
        (UPF, "U4", True, "Seize the freighter"),
        (PIRATES, "P1", True, "Stop the freighter"),
        (PIRATES, "P1", False, "Seize the freighter"),
    ],
)
def test_fighters_alone_are_not_told_to_seize_the_freighter(seat, hunter, spy_called, goal):
    pieces = {"F1": ship(30, 10, seat=1 - seat), hunter: ship(9, 9)}
    bench = space(pieces, turn=4, seat=seat, facts={"spy_called": spy_called})
    assert ENGINE.scenario.objective(ENGINE.view(bench.state, seat)).goal == goal


@pytest.mark.parametrize(
    ("ships", "status"),
    [
        ({"U1": ship(9, 9)}, "No boarder left; destroy it to draw"),
        ({"U7": {}}, "No ship until the relief comes"),
        ({"U7": {"fate": "broke up"}}, "No ship left to do it"),
    ],
)
def test_a_side_with_no_ship_is_not_told_to_shoot(ships, status):
    bench = space({"F1": ship(30, 10, seat=PIRATES)} | ships, turn=4)
    assert ENGINE.scenario.objective(ENGINE.view(bench.state, UPF)).status == status


@pytest.mark.parametrize(
    ("fighters", "turn", "limit", "status"),
    [
        ({}, 4, 10, "No ship left to do it"),
        ({"U1": ship(9, 9)}, 19, 60, "No boarder until turn 20"),
        ({"U1": ship(9, 9)}, 19, 19, "No boarder left; destroy it to draw"),
        ({"U1": ship(9, 9)}, 4, 60, "No boarder left; destroy it to draw"),
    ],
)
def test_the_relief_counts_only_if_it_comes_in_time(fighters, turn, limit, status):
    ships = {"F1": ship(30, 10, seat=PIRATES), "U7": {}} | fighters
    bench = space(ships, turn=turn, options={"max_turns": limit})
    assert ENGINE.scenario.objective(ENGINE.view(bench.state, UPF)).status == status


def test_the_result_sheet_gives_each_ships_fate():
    pieces = {"F1": ship(54, 10, speed=1), "U4": ship(54, 10, speed=1), "U1": {"fate": "broke up"}}
    pieces |= {"U2": ship(9, 9), "U3": ship(9, 9, hull=14), "U5": ship(9, 9, adf=3)}
    bench = space(pieces, seat=UPF, facts={"docked": ["U4"]}).act(DONE)
    *_, escort = ENGINE.scenario.result_sheet(ENGINE.view(bench.state, None))
    assert [fate for _, fate in escort.rows] == [
        "Left with the freighter",
        "Broke up",
        "Unharmed",
        "Hull 14 of 15",
        "Hull 8 of 8, 1 fault",
    ]


def test_a_boarder_that_is_carried_off_did_not_leave_by_choice():
    pieces = {"F1": ship(54, 10, speed=1), "P7": ship(54, 10, speed=1)}
    bench = space(pieces, seat=UPF, facts={"docked": ["P7"]}).act(DONE)
    _, pirates, _ = ENGINE.scenario.result_sheet(ENGINE.view(bench.state, None))
    assert [fate for _, fate in pirates.rows] == ["Carried off, still grappled"]
