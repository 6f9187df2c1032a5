"""Who is who in the desert camp, and what the scenario keeps track of."""

from typing import cast

from game.engine.records import PieceId, TerrainId
from game.engine.terrain import Terrain
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.facts import Facts

ATTACKER, DEFENDER = 0, 1
VICTIM = "victim"


class CampFacts(Facts, frozen=True, kw_only=True):
    purse: int = 0
    """The gold that the defender has left for decoy tents."""
    damage: dict[TerrainId, int] = {}
    """The Wounds that each tent has lost."""
    burning: tuple[TerrainId, ...] = ()
    shot_from: tuple[TerrainId, ...] = ()
    """The tents that someone has shot from this player turn."""
    trapped: dict[PieceId, TerrainId] = {}
    """Who lies under which fallen tent."""
    rescuer: PieceId = ""


def camp(battle: Battle) -> CampFacts:
    return cast("CampFacts", battle.facts)


def her_wreck(battle: Battle) -> Terrain | None:
    """The fallen tent that the captive lies under."""
    return battle.terrain.get(camp(battle).trapped.get(VICTIM, ""))
