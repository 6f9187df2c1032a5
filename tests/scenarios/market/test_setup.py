from collections import Counter
from itertools import combinations
from math import dist, nan
from random import Random

import pytest
import shapely
from msgspec.structs import replace

from game.board.measure import gap
from game.board.placing import edge_gap
from game.engine.actions import Choose, Done, Move
from game.engine.dice import DiceSource
from game.engine.errors import BadInput
from game.engine.scenario import Request
from game.resources import MAPS
from game.scenarios.market import components, deployment, scenery
from game.scenarios.market.markers import PlaceMarker
from game.scenarios.market.scenery import PlaceScenery
from game.scenarios.market.sides import zone_of
from tests.bench import Bench, mustered, script
from tests.maps.drawn import with_shapes
from tests.rules.alkemy.table import ENGINE, usual


class SetUp(Bench):
    """A game from its very first step."""

    def __init__(self, attacker="avalon", quick=False, dice=None, change=None, step=None):
        state = mustered(ENGINE, 0, (attacker,), (("quick_setup", quick),)).copy()
        state.dice = DiceSource(0, script=script(dice))
        referee = ENGINE.scenario.referee(state)
        if change:
            change(referee)
        referee.then(step) if step else ENGINE.scenario.begin(referee)
        result = ENGINE._run(referee)
        self.engine, self.state, self.events = ENGINE, result.state, list(result.events)

    def of_kind(self, kind):
        return [it for it in self.state.terrain.values() if it.kind == kind]

    def deployed(self):
        return [it.piece for it in self.told("market.deployment") if it.path]


def without_components(referee):
    for key in [key for key, it in referee.terrain.items() if it.kind == "component"]:
        referee.remove_terrain(key)


def test_the_higher_roll_places_scenery_first_and_ties_are_rolled_again():
    bench = SetUp(dice={"market.scenery": [3, 3, 2, 5]})
    assert (len(bench.rolls("market.scenery")), bench.pending.seat) == (4, 1)
    assert usual(usual(bench)).pending.seat == 0


def test_scenery_keeps_three_inches_from_edges_and_other_scenery():
    bench = SetUp()
    assert bench.refused(PlaceScenery("stalls-fruit", (7.9, 10))) == "market.scenery"
    assert bench.refused(PlaceScenery("pagoda", (20, 10))) == "market.scenery"
    bench.act(PlaceScenery("stalls-fruit", (8, 10)))
    assert bench.refused(PlaceMarker((8, 10))) == "market.scenery"
    assert bench.act(PlaceMarker((8, 12.4))).of_kind("vessel")[0].at == (8, 12.125)
    assert bench.refused(PlaceScenery("stalls-spice", (20.9, 10))) == "market.scenery"
    assert bench.refused(PlaceScenery("stalls-spice", (21, 10))) is None
    area = scenery.scenery_area(bench.referee, "baskets-fruit", 30)
    for x, y in shapely.get_coordinates(area).tolist():
        assert bench.refused(PlaceScenery("baskets-fruit", (x, y), 30)) is None


def with_layout(**fields):
    def change(referee):
        setup = referee.state.setup
        referee.state.setup = replace(setup, layout=replace(setup.layout, **fields))

    return SetUp(change=change)


def test_a_table_too_small_for_eight_elements_is_played_with_fewer():
    bench = with_layout(width=17, height=15)
    for _ in range(40):
        if bench.pending.rule == "market.scenery":
            usual(bench)
    told = [it.text for it in bench.told("market.scenery")]
    assert sum("laid again" in it for it in told) == 3
    assert told[-1].endswith(f"played with {len(bench.of_kind('vessel'))}")
    assert usual(bench).pending.prompt.startswith("Deploy")
    assert bench.told("market.components")[0].text.endswith("so none are")


def test_a_table_with_no_room_for_any_scenery_is_refused():
    with pytest.raises(BadInput, match="too small"):
        with_layout(width=7, height=7)


def test_a_vessel_goes_toward_the_line_between_east_and_west_zones():
    zones = SetUp().state.setup.layout.zones
    ends = iter([(2, 18), (46, 18)])
    turned = [replace(it, at=next(ends)) if it.kind == "deployment" else it for it in zones]
    bench = with_layout(zones=tuple(turned)).act(PlaceScenery("stalls-fruit", (10, 10)))
    assert usual(bench).of_kind("vessel")[0].at[0] > 14


def test_scenery_that_leaves_no_room_is_laid_again():
    bench = with_layout(width=17, height=15).act(PlaceScenery("storehouse-jade", (8.5, 7.5)))
    assert usual(bench).state.terrain == {}
    told = " ".join(it.text for it in bench.told("market.scenery"))
    assert "no room for another element, so the scenery is laid again" in told


def test_scenery_with_no_room_for_the_components_is_laid_again():
    bench = SetUp(change=lambda referee: referee.clear_terrain(), step=components.Survey())
    assert bench.told("market.scenery")[0].text.startswith("The component markers cannot all")
    while bench.pending.rule == "market.scenery":
        usual(bench)
    assert bench.pending.prompt.startswith("Choose the side")


def test_scenery_and_vessels_are_put_only_at_real_places():
    bench = SetUp()
    for action in (Done(), PlaceScenery("stalls-fruit", (20, 10), nan)):
        assert bench.refused(action) == "market.scenery"
    bench.act(PlaceScenery("stalls-fruit", (20, 10)))
    assert bench.refused(Done()) == bench.refused(PlaceMarker((nan, 10))) == "market.scenery"


@pytest.mark.parametrize("seed", range(3))
def test_any_played_set_up_keeps_every_constraint(seed):
    bench, rng = SetUp("khaliman"), Random(seed)
    while bench.state.turn == 0:
        bench.act(next(ENGINE.candidates(bench.state, rng)))
    elements, markers = bench.of_kind("scenery"), bench.of_kind("component")
    assert len(elements) == len(bench.of_kind("vessel")) == 8
    assert min(gap(a, b) for a, b in combinations(elements, 2)) >= 3
    assert min(edge_gap(bench.state.setup.layout, it) for it in elements) >= 3
    assert min(dist(a.at, b.at) for a, b in combinations(markers, 2)) >= 5
    assert set(Counter((it.art, it.at[1] < 18) for it in markers).values()) == {2}
    assert {it.art for it in markers} == {"component-water", "component-air"}
    assert all(abs(it.at[1] - 18) >= 13.599 for it in bench.state.pieces.values())


def test_the_player_who_did_not_choose_a_side_places_the_first_component():
    dice = {"market.deployment": [6, 1]}
    bench = SetUp(dice=dice, change=without_components, step=components.Survey())
    assert bench.pending.seat == 0
    assert bench.act(Choose("south-deployment")).pending.seat == 1
    assert deployment.deployment_area(bench.referee, 0).bounds[1] == pytest.approx(31.6, abs=0.001)
    assert bench.refused(PlaceMarker((24, 3))) == "market.components"
    bench.act(PlaceMarker((15.5, 7)))
    assert bench.refused(PlaceMarker((15.5, 11.9))) == "market.components"
    bench.act(PlaceMarker((15.5, 12)), PlaceMarker((40, 8.75)), PlaceMarker((32.5, 26)))
    assert bench.refused(PlaceMarker((7.75, 10.25))) == "market.components"
    assert bench.state.steps[-1].line(bench.referee).bounds[1] >= 18


def test_a_component_that_strands_the_rest_is_refused():
    def two_strips(referee):
        stall = referee.terrain["fruit-stalls"]
        strip = replace(stall.parts[0], points=((-8.6, 0), (8.6, 0), (8.6, 0.1), (-8.6, 0.1)))
        referee.clear_terrain()
        for y in (10, 26):
            referee.put_terrain(replace(stall, id=str(y), at=(20, y), angle=0, parts=(strip,)))

    bench = SetUp(change=two_strips, step=components.AskComponent())
    assert "no room" in ENGINE.check(bench.state, PlaceMarker((20, 10))).reason
    assert bench.refused(bench.pending.options[0].action) is None


@pytest.mark.parametrize("seat", [0, 1])
def test_components_placed_for_a_side_lie_toward_its_zone_and_off_the_vessels(seat):
    bench = SetUp(change=without_components, step=components.AskComponent())
    for _ in range(8):
        bench.act(bench.pending.options[0].action)
    markers, home = bench.of_kind("component"), zone_of(bench.referee, seat).at
    own, theirs = (
        sum(dist(it.at, home) for it in markers if it.properties["seat"] == owner)
        for owner in (seat, 1 - seat)
    )
    assert own < theirs - 10
    assert min(dist(it.at, jar.at) for it in markers for jar in bench.of_kind("vessel")) >= 1.5


def test_quick_set_up_deals_each_side_two_components_in_each_half():
    markers = SetUp("aurlok", quick=True).of_kind("component")
    counts = Counter((it.art, it.at[1] < 18) for it in markers)
    assert counts == {(f"component-{it}", north): 2 for it in ("earth", "air") for north in (0, 1)}


def test_the_side_with_more_cards_deploys_first_a_card_at_a_time_and_stealth_last():
    assert SetUp("avalon", quick=True).deployed() == [
        *("lee-ping", "garlan", "long-sigh", "priest", "spearman-1", "spearman-2", "knight"),
        *("archer-1", "archer-2", "recruit-1", "recruit-2", "chinge"),
        *("crossbowman-1", "crossbowman-2", "shadow"),
    ]


@pytest.mark.parametrize(
    ("mind", "dice", "first"), [(8, [], "lee-ping"), (15, [6, 1], "tecumseh"), (16, [], "tecumseh")]
)
def test_equal_cards_go_to_mind_and_then_to_a_roll(mind, dice, first):
    def change(referee):
        referee.change("tecumseh", profile=replace(referee.pieces["tecumseh"].profile, mind=mind))

    bench = SetUp("aurlok", True, {"market.deployment": dice}, change)
    assert (bench.deployed()[0], len(bench.rolls("market.deployment"))) == (first, len(dice))


def test_a_base_deploys_wholly_in_its_zone():
    bench = SetUp(step=deployment.Deployment())
    assert bench.refused(Move("lee-ping", ((20, 31.5),))) == "market.deployment"
    assert bench.refused(Move("shadow", ((20, 33),))) == "market.deployment"
    assert bench.act(Move("spearman-2", ((20, 31.6),))).pending.pieces == ("spearman-1",)
    assert bench.refused(Move("spearman-1", ((21, 31.6),))) == "market.deployment"


@pytest.mark.parametrize(
    "action", [Done(), Move("lee-ping", ()), Move("lee-ping", ((20, 33),) * 2)]
)
def test_a_miniature_deploys_at_one_point(action):
    assert SetUp(step=deployment.Deployment()).refused(action) == "market.deployment"


def test_a_zone_with_no_room_is_bad_input(tmp_path):
    path = with_shapes(tmp_path, "market.tmx", ("lake", 0, 0, 48, 5))
    with pytest.raises(BadInput, match="has no room for"):
        ENGINE.start(ENGINE.muster(Request(map=path)), 0)


def test_nobody_deploys_on_the_part_of_a_zone_that_overhangs_the_table():
    def shift(referee):
        setup = referee.state.setup
        zones = tuple(replace(it, at=(30, it.at[1])) for it in setup.layout.zones)
        referee.state.setup = replace(setup, layout=replace(setup.layout, zones=zones))

    bench = SetUp(change=shift, step=deployment.Deployment())
    assert bench.refused(Move("lee-ping", ((47, 33),))) is None
    assert bench.refused(Move("lee-ping", ((48, 33),))) == "market.deployment"


def test_only_quick_set_up_needs_vessels_on_the_map(tmp_path):
    path = with_shapes(tmp_path, "market.tmx")
    lines = path.read_text(encoding="utf-8").splitlines()
    path.write_text("\n".join(it for it in lines if "essel by" not in it), encoding="utf-8")
    ENGINE.muster(Request(map=path, options={"quick_setup": False}))
    with pytest.raises(BadInput, match="quick set-up needs"):
        ENGINE.muster(Request(map=path))


@pytest.mark.parametrize("rosters", [("jade",), ("avalon", "aurlok")])
def test_jade_defends_against_another_faction(rosters):
    with pytest.raises(BadInput, match="Jade Empire defends"):
        ENGINE.muster(Request(rosters=rosters))


def test_a_map_of_another_scenario_is_bad_input():
    with pytest.raises(BadInput, match=r"space\.tmx.*deployment"):
        ENGINE.muster(Request(map=MAPS / "space.tmx"))


def test_two_pieces_of_one_kind_and_their_vessels_have_names_of_their_own():
    bench = SetUp()
    while not isinstance(bench.state.steps[-1], scenery.AskScenery):
        bench.act(bench.pending.options[0].action)
    kind = next(iter(scenery.stock(bench.referee)))
    for x in (12, 36):
        bench.act(PlaceScenery(kind, (x, 18), 0))
        bench.act(bench.pending.options[0].action)
    names = [it.name for it in bench.state.terrain.values()]
    assert len(set(names)) == len(names) == 4


@pytest.mark.parametrize("south_of", [18, 6])
def test_nobody_deploys_in_a_corner_for_a_vessel_that_he_cannot_reach(tmp_path, south_of):
    """The second ravine shuts one side off from every vessel."""
    path = with_shapes(tmp_path, "market.tmx", ("ravine", 0, south_of, 48, 0.2))
    state = ENGINE.start(ENGINE.muster(Request(map=path)), 0).state
    columns = [it.at[0] for it in state.terrain.values() if it.kind == "vessel"]
    assert all(min(columns) - 3 < it.at[0] < max(columns) + 3 for it in state.pieces.values())
