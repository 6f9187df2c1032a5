import pytest

from game.board.hexes import EAST, WEST
from game.engine.errors import BadInput
from game.engine.scenario import Request
from game.resources import MAPS
from game.rules.knight_hawks.actions import DONE, Plot
from game.scenarios.freighter.convoy import PIRATES, UPF, Place
from game.tiled.bundles import copy_map
from tests.bench import mustered
from tests.rules.knight_hawks.space import ENGINE, ship, space


def test_quick_setup_puts_each_fleet_on_its_edge_and_the_pirates_first():
    state = ENGINE.start(mustered(ENGINE), 0).state
    ships = state.pieces
    assert (ships["U3"].at, ships["U3"].speed) == ((27, 19), 5)
    assert {(ships[it].at[0], ships[it].speed) for it in ("F1", "U1", "U2", "U4")} == {(0, 5)}
    assert {(it.at[0], it.facing) for it in ships.values() if it.seat == PIRATES} == {(54, WEST)}
    assert [it.id for it in ships.values() if it.at is None] == ["U5", "U6", "U7"]
    assert (state.turn, ENGINE.pending(state).seat) == (1, PIRATES)


def test_the_usual_formation_has_the_freighter_and_the_frigate_in_the_middle():
    ships = ENGINE.start(mustered(ENGINE), 0).state.pieces
    assert [ships[it].at[1] for it in ("U4", "F1", "U1", "P5", "P7", "P6")] == [17, 19, 21] * 2


def test_played_setup():
    state = ENGINE.start(mustered(ENGINE, options=(("quick_setup", False),)), 0).state
    assert ENGINE.pending(state).seat == UPF
    for wrong in (
        Place("F1", (1, 19), EAST, 5),
        Place("F1", (0, 39), EAST, 5),
        Place("F1", (0, 19), EAST, 6),
        Place("F1", (0, 19), 6, 5),
        Place("U3", (0, 19), EAST, 5),
        Place("U7", (54, 19), WEST, 5),
        Place("P7", (54, 19), WEST, 5),
        Plot("F1", "FFFFF"),
    ):
        assert ENGINE.check(state, wrong).rule == "freighter.setup"
    for action in (Place("F1", (0, 3), WEST, 5), DONE, Place("P7", (54, 0), EAST, 55)):
        state = ENGINE.apply(state, action).state
    assert ENGINE.check(state, Place("P1", (54, 0), WEST, 56)).rule == "freighter.setup"
    state = ENGINE.apply(state, DONE).state
    assert (state.turn, state.pieces["F1"].at, state.pieces["P7"].speed) == (1, (0, 3), 55)


def test_the_count_goes_up_with_the_pirates_half():
    bench = space({"P1": ship(30, 10)}, turn=4).act(DONE)
    assert (bench.state.turn, bench.told("freighter.turn-count")) == (4, [])
    assert [it.turn for it in bench.act(DONE).told("freighter.turn-count")] == [5]


@pytest.mark.parametrize(("turn", "options"), [(20, {}), (4, {"reinforcement_turn": 4})])
def test_reinforcements_enter_on_the_pirates_edge_and_move_at_once(turn, options):
    assert space({"U7": {}}, turn=turn - 1, seat=UPF, options=options).pending.pieces == ("F1",)
    bench = space({"U7": {}}, turn=turn, seat=UPF, options=options)
    assert bench.refused(Place("U7", (0, 5), EAST, 9)) == "freighter.reinforcements"
    assert bench.act(Place("U7", (54, 6), WEST, 30), Plot("U7", "F" * 33))["U7"].at == (21, 6)


@pytest.mark.parametrize(
    ("request_", "complaint"),
    [
        (Request(rosters=("upf", "upf")), "only the UPF"),
        (Request(rosters=("pirates", "pirates")), "exactly one ship"),
        (Request(map=MAPS / "desert.tmx"), "hexagonal"),
    ],
)
def test_unsuitable_fleets_and_maps(request_, complaint):
    with pytest.raises(BadInput, match=complaint):
        ENGINE.muster(request_)


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [('code = "U1"', "U1 is also used"), ('code = "P1", role = "decoy"', "unknown role")],
)
def test_a_fleet_needs_its_own_codes_and_known_roles(tmp_path, fields, complaint):
    path = tmp_path / "fleet.toml"
    path.write_text(f'name = "Mine"\nships = [{{ class = "fighter", {fields} }}]')
    with pytest.raises(BadInput, match=complaint):
        ENGINE.muster(Request(rosters=(str(path),)))


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('staggerindex="odd"', 'staggerindex="even"', "index odd"),
        ('value="upf"', 'value="pirates"', "class 'edge'"),
        ('type="centre"', 'type=""', "class 'centre'"),
        ('x="3797.5"', 'x="3727.5"', "columns 0 and 54"),
        ('x="1960"', 'x="3920"', "on one of its hexes"),
        ('y="1180"', 'y="2380"', "on one of its hexes"),
    ],
)
def test_an_edited_map_must_keep_its_grid_and_marks(tmp_path, old, new, complaint):
    path = copy_map(MAPS / "space.tmx", tmp_path)
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(BadInput, match=complaint):
        ENGINE.muster(Request(map=path))
