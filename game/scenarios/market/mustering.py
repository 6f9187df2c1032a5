"""A game before set-up: the map and the two warbands, checked for this scenario."""

from pathlib import Path

from game.board.layout import read_table
from game.engine.dice import DiceSource
from game.engine.errors import BadInput
from game.engine.options import QUICK_SETUP
from game.engine.records import TerrainId
from game.engine.scenario import Request
from game.engine.state import AnyState, Setup, Side, State
from game.engine.terrain import Layout, Terrain
from game.rules.alkemy import rosters
from game.rules.alkemy.alchemy import COMPONENT
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.scenery import EFFECTS
from game.scenarios.market.components import element_for, owned
from game.scenarios.market.facts import DEFENDER, VESSEL, MarketFacts
from game.scenarios.market.sides import half_of, zones

ROLES = ("Attacker", "Defender")
DEFENDING_FACTION = "jade"


def muster(scenario: str, request: Request, path: Path) -> AnyState:
    layout, terrain = read_table(path)
    _check_map(path, layout, terrain, quick=bool(request.options[QUICK_SETUP.name]))
    sides: list[Side] = []
    miniatures: list[Miniature] = []
    for seat, source in enumerate(request.rosters):
        roster = rosters.read_roster(source)
        if (roster.faction == DEFENDING_FACTION) != (seat == DEFENDER):
            raise BadInput(
                f"roster {source}: the Jade Empire defends the market against another faction, "
                f"so {roster.name} cannot be the {ROLES[seat].lower()}"
            )
        sides.append(Side.from_file(roster.name, ROLES[seat], Path(source).stem.strip().lower()))
        miniatures += rosters.muster(roster, seat, [it.id for it in miniatures])
    return State(
        setup=Setup(scenario, tuple(sides), dict(request.options), layout),
        pieces={it.id: it for it in miniatures},
        terrain=terrain | _shared_out(layout, terrain, miniatures),
        facts=MarketFacts(),
        dice=DiceSource(request.seed),
    )


def _check_map(path: Path, layout: Layout, terrain: dict[TerrainId, Terrain], quick: bool) -> None:
    if len(zones(layout)) != 2 or not all(zone.parts for zone in zones(layout)):
        problem = "it needs exactly two rectangles of the class 'deployment'"
    elif quick and not any(it.kind == VESSEL for it in terrain.values()):
        problem = f"quick set-up needs at least one object of the class '{VESSEL}'"
    elif not quick and not any(it.kind in EFFECTS for it in layout.stock):
        problem = "played set-up needs a tile of the class 'scenery' that is 'placeable'"
    else:
        return
    raise BadInput(f"{path}: {problem}")


def _shared_out(
    layout: Layout, terrain: dict[TerrainId, Terrain], miniatures: list[Miniature]
) -> dict[TerrainId, Terrain]:
    """The map's component markers, dealt to the two sides in turn within each half."""
    dealt, counts = {}, [0, 0]
    for component in (it for it in terrain.values() if it.kind == COMPONENT):
        half = half_of(zones(layout), component.at)
        seat = counts[half] % 2
        counts[half] += 1
        dealt[component.id] = owned(component, seat, element_for(miniatures, seat))
    return dealt
