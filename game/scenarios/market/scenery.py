"""Played set-up, first part: the players take turns to place scenery, each with its vessel."""

from collections.abc import Iterator
from math import isfinite
from random import Random

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.board.measure import EPSILON
from game.board.placing import bounds, crowded_by, edge_gap
from game.board.shapes import outline
from game.engine.actions import Action, Choose, Decision, Option
from game.engine.errors import BadInput, Refusal
from game.engine.records import Point, Seat, TerrainId
from game.engine.steps import Ask, Step
from game.engine.terrain import Terrain
from game.engine.wording import nth
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.scenery import EFFECTS, elements
from game.scenarios.market.facts import VESSEL, facts_of
from game.scenarios.market.markers import PlaceMarker, marker, outlines, snapped, spots_along
from game.scenarios.market.sides import off_centre, roll_off, zones

RULE = "market.scenery"
ELEMENTS = 8
SPACING = 3.0
FRESH_STARTS = 3
"""How often the scenery is laid again, before the table is taken to be too small for it all."""
FOR_ME = Choose("for-me")
_ANGLES = (0.0, 90.0, 45.0, 135.0)
_MARGIN = 0.05
"""Keeps a shaded area inside what is legal, though its curves are drawn as chords."""


class PlaceScenery(Action, frozen=True, tag="market.place-scenery"):
    stock: TerrainId
    """The id of one of `Layout.stock`."""
    at: Point
    angle: float = 0.0


def stock(battle: Battle) -> dict[TerrainId, Terrain]:
    return {it.id: it for it in battle.state.setup.layout.stock if it.kind in EFFECTS}


def scenery_area(battle: Battle, key: TerrainId, angle: float = 0.0) -> BaseGeometry:
    """Where this element's centre may go. Hollows count as filled, so a little more is legal."""
    layout = battle.state.setup.layout
    turned = replace(stock(battle)[key], at=(0.0, 0.0), angle=angle)
    left, top, right, bottom = bounds(turned)
    rim = SPACING + _MARGIN
    low, high = (rim - left, rim - top), (layout.width - rim - right, layout.height - rim - bottom)
    if low[0] >= high[0] or low[1] >= high[1]:
        return shapely.Polygon()
    own = shapely.get_coordinates(outline(turned).convex_hull)
    kept_out = []
    for other in elements(battle.terrain).values():
        corners = shapely.get_coordinates(outline(other).convex_hull)
        swept = shapely.LineString((corners[:, None] - own[None]).reshape(-1, 2)).convex_hull
        kept_out.append(swept.buffer(rim, 8))
    return shapely.box(*low, *high) - shapely.union_all(kept_out)


def placements(battle: Battle, rng: Random) -> Iterator[PlaceScenery]:
    """Those of every element, unused pictures first."""
    used = [it.art for it in battle.terrain.values()]
    kinds = rng.sample(list(stock(battle).values()), len(stock(battle)))
    for element in sorted(kinds, key=lambda it: used.count(it.art)):
        yield from placements_of(battle, element, rng)


def placements_of(
    battle: Battle, element: Terrain, rng: Random, *preferred: float
) -> Iterator[PlaceScenery]:
    """One legal place at each angle that has any."""
    for angle in (*preferred, *rng.sample(_ANGLES[:2], 2), *_ANGLES[2:]):
        area = scenery_area(battle, element.id, angle)
        if area.area:
            # Packing against what is there already leaves room for the rest.
            x, y = rng.choice(shapely.get_coordinates(area).tolist())
            yield PlaceScenery(element.id, (round(x, 3), round(y, 3)), angle)


class LayScenery(Step[Battle], frozen=True, tag="market.lay-scenery"):
    """Clears the table and rolls for who places first."""

    def run(self, battle: Battle) -> None:
        battle.clear_terrain()
        battle.then(NextElement(roll_off(battle, RULE, "for who places scenery first")))


def may_start_again(battle: Battle) -> bool:
    return facts_of(battle).fresh_starts < FRESH_STARTS


def start_again(battle: Battle, why: str) -> None:
    battle.note(fresh_starts=facts_of(battle).fresh_starts + 1)
    battle.tell(RULE, f"{why}, so the scenery is laid again")
    battle.then(LayScenery())


class NextElement(Step[Battle], frozen=True, tag="market.next-element"):
    seat: Seat

    def run(self, battle: Battle) -> None:
        if (standing := len(elements(battle.terrain))) == ELEMENTS:
            return
        full = "There is no room for another element"
        if next(placements(battle, Random(0)), None):
            battle.state.seat = self.seat
            battle.then(AskScenery())
        elif not standing:
            raise BadInput("map: the table is too small for any of its placeable scenery")
        elif may_start_again(battle):
            start_again(battle, full)
        else:
            battle.tell(RULE, f"{full}, so the game is played with {standing}")


class AskScenery(Ask[Battle], frozen=True, tag="market.ask-scenery"):
    def forced(self, battle: Battle) -> None:
        return None

    def decision(self, battle: Battle) -> Decision:
        number = len(elements(battle.terrain)) + 1
        prompt = f"Place scenery element {number} of {ELEMENTS}, 3″ from the edges and the others."
        return Decision(
            battle.state.seat, RULE, prompt, options=(Option("Place it for me", FOR_ME),)
        )

    def check(self, battle: Battle, action: Action) -> None:
        if not isinstance(action, PlaceScenery):
            super().check(battle, action)
            return
        if action.stock not in stock(battle) or not isfinite(sum(action.at) + action.angle):
            raise Refusal(RULE, "Choose one of the map's scenery elements, and a place for it.")
        element = _placed(battle, action)
        if edge_gap(battle.state.setup.layout, element) < SPACING - EPSILON:
            raise Refusal(RULE, "Scenery must be at least 3″ from every table edge.")
        if other := crowded_by(element, elements(battle.terrain).values(), SPACING):
            raise Refusal(RULE, f"That is less than 3″ from the {battle.terrain[other].name}.")

    def candidates(self, battle: Battle, rng: Random) -> Iterator[Action]:
        return placements(battle, rng)

    def answer(self, battle: Battle, action: Action) -> None:
        seat, placed = battle.state.seat, len(battle.terrain)
        if not isinstance(action, PlaceScenery):
            action = next(placements(battle, Random(battle.state.dice.thrown * 100 + placed)))
        element = _placed(battle, action)
        battle.put_terrain(element)
        text = f"{battle.side_name(seat)} places the {element.name}"
        battle.tell(RULE, text, seat=seat, target=element.id)
        battle.then(AskVessel(element.id), NextElement(1 - seat))


def _placed(battle: Battle, action: PlaceScenery) -> Terrain:
    model, placed = stock(battle)[action.stock], elements(battle.terrain)
    key = f"{action.stock}-{len(placed) + 1}"
    name = nth(1 + sum(it.art == model.art for it in placed.values()), model.name)
    return replace(model, id=key, name=name, at=action.at, angle=action.angle % 360)


class AskVessel(Ask[Battle], frozen=True, tag="market.ask-vessel"):
    element: TerrainId

    def line(self, battle: Battle) -> BaseGeometry:
        """Where the vessel may go."""
        return outlines([battle.terrain[self.element]])

    def _most_central(self, battle: Battle) -> Point:
        pair = zones(battle.state.setup.layout)
        return min(spots_along(self.line(battle)), key=lambda it: round(off_centre(pair, it), 6))

    def forced(self, battle: Battle) -> None:
        return None

    def decision(self, battle: Battle) -> Decision:
        prompt = f"Set a storage vessel on the outline of the {battle.terrain[self.element].name}."
        usual = Option("Toward the centre line", PlaceMarker(self._most_central(battle)))
        return Decision(battle.state.seat, RULE, prompt, options=(usual,))

    def check(self, battle: Battle, action: Action) -> None:
        if not isinstance(action, PlaceMarker) or not snapped(self.line(battle), action.at):
            name = battle.terrain[self.element].name
            raise Refusal(RULE, f"The vessel goes on the outline of the {name}.")

    def candidates(self, battle: Battle, rng: Random) -> Iterator[Action]:
        yield PlaceMarker(rng.choice(spots_along(self.line(battle))))

    def answer(self, battle: Battle, action: Action) -> None:
        assert isinstance(action, PlaceMarker)
        at, name = snapped(self.line(battle), action.at), battle.terrain[self.element].name
        key, seat = f"vessel-{self.element}", battle.state.seat
        battle.put_terrain(marker(key, VESSEL, f"vessel by the {name}", VESSEL, at or action.at))
        text = f"{battle.side_name(seat)} sets a vessel by the {name}"
        battle.tell(RULE, text, seat=seat, target=key)
