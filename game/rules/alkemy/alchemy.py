"""An alchemist's resources: harvesting and handing over components, and concentrating."""

from game.board.measure import touching
from game.engine.errors import Refusal
from game.engine.records import PieceId, TerrainId
from game.engine.terrain import Terrain
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.orders import Order, friend_of
from game.rules.alkemy.scenery import beside

COMPONENT = "component"
"""The kind of terrain that a component marker is. Its art is `component-<element>`."""
MOST_CONCENTRATION = 4
LACKEY_LOAD = 2
ALCHEMIST_LOAD = 12


def element_of(marker: Terrain) -> str:
    return marker.art.removeprefix(f"{COMPONENT}-")


def capacity(miniature: Miniature) -> int:
    if miniature.profile.alchemy:
        return ALCHEMIST_LOAD
    return LACKEY_LOAD if miniature.has("lackey") else 0


def crop(miniature: Miniature, marker: Terrain) -> int:
    """The components that it would gain from this marker."""
    alchemy, found = miniature.profile.alchemy, 2
    if alchemy and alchemy.element == element_of(marker):
        found = 6 if alchemy.circle == "inner" else 4
    return min(found, capacity(miniature) - miniature.components)


def why_not_harvest(miniature: Miniature, marker: Terrain) -> str:
    """What would stop it even if it went there."""
    if "harvest" in miniature.used:
        return f"{miniature.name} has already harvested this turn."
    return "" if crop(miniature, marker) else f"{miniature.name} cannot carry any more components."


class Harvest(Order, frozen=True, tag="alkemy.harvest"):
    marker: TerrainId

    cost = 0

    def check(self, battle: Battle, miniature: Miniature) -> None:
        name, marker = miniature.name, battle.terrain.get(self.marker)
        if not capacity(miniature):
            problem = "Only an alchemist or a Lackey can harvest."
        elif marker is None or marker.kind != COMPONENT or not beside(miniature, marker):
            problem = f"{name} is not within 1″ of that component marker."
        elif not (miniature.active and miniature.actions):
            problem = f"{name} can harvest only after taking an action."
        elif not (problem := why_not_harvest(miniature, marker)):
            return
        raise Refusal("alkemy.harvest", problem)

    def declare(self, battle: Battle, miniature: Miniature) -> None:
        found = crop(miniature, battle.terrain[self.marker])
        battle.remove_terrain(self.marker)
        battle.change(
            self.piece, components=miniature.components + found, used=(*miniature.used, "harvest")
        )
        text = f"{miniature.name} harvests {_components(found)}"
        battle.tell("alkemy.harvest", text, piece=self.piece)


class HandOver(Order, frozen=True, tag="alkemy.hand-over"):
    to: PieceId

    cost = 0

    def check(self, battle: Battle, miniature: Miniature) -> None:
        friend = friend_of(battle, miniature, self.to, "alkemy.lackey")
        if not miniature.has("lackey") or not miniature.components:
            problem = "Only a Lackey that carries components can hand them over."
        elif friend is miniature or not friend.profile.alchemy or not touching(miniature, friend):
            problem = f"{miniature.name} must be touching an alchemist."
        elif friend.components >= capacity(friend):
            problem = f"{friend.name} cannot carry any more components."
        else:
            return
        raise Refusal("alkemy.lackey", problem)

    def declare(self, battle: Battle, miniature: Miniature) -> None:
        friend = battle.pieces[self.to]
        given = min(miniature.components, capacity(friend) - friend.components)
        battle.change(self.piece, components=miniature.components - given)
        battle.change(self.to, components=friend.components + given)
        text = f"{miniature.name} hands {friend.name} {_components(given)}"
        battle.tell("alkemy.lackey", text, piece=self.piece, target=self.to)


def _components(count: int) -> str:
    return "1 component" if count == 1 else f"{count} components"


class Concentrate(Order, frozen=True, tag="alkemy.concentrate"):
    def check(self, battle: Battle, miniature: Miniature) -> None:
        if not miniature.profile.alchemy:
            raise Refusal("alkemy.concentrate", "Only an alchemist can concentrate.")
        if miniature.concentration >= MOST_CONCENTRATION:
            raise Refusal("alkemy.concentrate", f"{miniature.name} is fully concentrated already.")

    def declare(self, battle: Battle, miniature: Miniature) -> None:
        level = battle.change(self.piece, concentration=miniature.concentration + 1).concentration
        text = f"{miniature.name} concentrates, reaching level {level}"
        battle.tell("alkemy.concentrate", text, piece=self.piece)
