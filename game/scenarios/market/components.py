"""Played set-up, second part: the choice of sides, and the eight component markers."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import dist
from random import Random

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.board.measure import EPSILON
from game.engine.actions import Action, Choose, Decision, Option
from game.engine.errors import Refusal, passes
from game.engine.records import Point, Seat
from game.engine.steps import Ask, Step
from game.engine.terrain import Terrain
from game.rules.alkemy.alchemy import COMPONENT
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.scenery import elements
from game.scenarios.market.facts import vessels
from game.scenarios.market.markers import PlaceMarker, marker, outlines, snapped, spots_along
from game.scenarios.market.scenery import LayScenery, may_start_again, start_again
from game.scenarios.market.sides import half_of, roll_off, zone_of, zones

RULE = "market.components"
PER_HALF = 2
"""For each player."""
APART = 5.0
_OFF_A_VESSEL = 1.5


def element_for(miniatures: Sequence[Miniature], seat: Seat) -> str:
    """That of the side's first alchemist. A side with none places fire."""
    crafts = (it.profile.alchemy for it in miniatures if it.seat == seat)
    return next((craft.element for craft in crafts if craft), "fire")


def owned(component: Terrain, seat: Seat, element: str) -> Terrain:
    properties = component.properties | {"seat": seat}
    name, art = f"{element} component", f"{COMPONENT}-{element}"
    return replace(component, name=name, art=art, properties=properties)


def _placed(battle: Battle) -> list[Terrain]:
    return [it for it in battle.terrain.values() if it.kind == COMPONENT]


def _lines(battle: Battle) -> BaseGeometry:
    return outlines(elements(battle.terrain).values())


def _rest(battle: Battle, taken: list[Point]) -> list[Point] | None:
    """Places for all the markers still to come, found by packing them from left to right."""
    pair = zones(battle.state.setup.layout)
    wanted = [2 * PER_HALF - [half_of(pair, it) for it in taken].count(half) for half in (0, 1)]
    found: list[Point] = []
    for spot in spots_along(_lines(battle)):
        if not any(wanted):
            break
        half = half_of(pair, spot)
        if wanted[half] and all(dist(spot, it) >= APART for it in (*taken, *found)):
            wanted[half] -= 1
            found.append(spot)
    return None if any(wanted) else found


class Survey(Step[Battle], frozen=True, tag="market.survey"):
    """Rolls for the choice of sides, unless the scenery must be laid again for the markers."""

    def run(self, battle: Battle) -> None:
        if _rest(battle, []) is None and may_start_again(battle):
            battle.then(self)
            start_again(battle, "The component markers cannot all be placed")
        else:
            battle.state.seat = roll_off(battle, "market.deployment", "for the choice of sides")
            battle.then(ChooseSide())


def lay_out(battle: Battle) -> None:
    battle.then(LayScenery(), Survey())


class ChooseSide(Ask[Battle], frozen=True, tag="market.choose-side"):
    def decision(self, battle: Battle) -> Decision:
        pair = zones(battle.state.setup.layout)
        options = tuple(Option(zone.name, Choose(zone.id)) for zone in pair)
        prompt = "Choose the side of the table on which you will deploy."
        return Decision(battle.state.seat, "market.deployment", prompt, options=options)

    def answer(self, battle: Battle, action: Action) -> None:
        seat, pair = battle.state.seat, zones(battle.state.setup.layout)
        swapped = action != Choose(pair[seat].id)
        battle.note(swapped=swapped)
        text = f"{battle.side_name(seat)} chooses a side"
        battle.tell("market.deployment", text, seat=seat, detail=pair[seat ^ swapped].name)
        battle.state.seat = 1 - seat
        if _rest(battle, []) is None:
            battle.tell(RULE, "The component markers cannot all be placed, so none are")
        else:
            battle.then(AskComponent())


class AskComponent(Ask[Battle], frozen=True, tag="market.ask-component"):
    def _open_halves(self, battle: Battle) -> list[int]:
        pair, seat = zones(battle.state.setup.layout), battle.state.seat
        own = [half_of(pair, it.at) for it in _placed(battle) if it.properties["seat"] == seat]
        return [half for half in (0, 1) if own.count(half) < PER_HALF]

    def line(self, battle: Battle) -> BaseGeometry:
        """The stretches of outline that are in an open half, and far enough from other markers."""
        pair = zones(battle.state.setup.layout)
        cells = shapely.voronoi_polygons(
            shapely.multipoints([zone.at for zone in pair]), extend_to=_lines(battle), ordered=True
        )
        halves = [shapely.get_geometry(cells, half) for half in self._open_halves(battle)]
        near = [shapely.Point(it.at).buffer(APART + 0.02) for it in _placed(battle)]
        return _lines(battle) & shapely.union_all(halves) - shapely.union_all(near)

    def _safe(self, battle: Battle) -> Point:
        pair, halves = zones(battle.state.setup.layout), self._open_halves(battle)
        rest = _rest(battle, [it.at for it in _placed(battle)]) or []
        return next(spot for spot in rest if half_of(pair, spot) in halves)

    def _handy(self, battle: Battle) -> Point:
        """As near to the side's own zone as may be, and clear of the vessels."""
        home, jars = zone_of(battle, battle.state.seat).at, [it.at for it in vessels(battle)]
        spots = sorted(spots_along(_lines(battle)), key=partial(dist, home))
        clear = (it for it in spots if all(dist(it, jar) >= _OFF_A_VESSEL for jar in jars))
        legal = (it for it in clear if passes(self.check, battle, PlaceMarker(it)))
        return next(legal, None) or self._safe(battle)

    def forced(self, battle: Battle) -> None:
        return None

    def decision(self, battle: Battle) -> Decision:
        return Decision(
            battle.state.seat,
            RULE,
            "Alchemists harvest components to pay for formulas. Set one on a scenery outline,"
            " 5″ from the others: two in each half.",
            options=(Option("Place it for me", PlaceMarker(self._handy(battle))),),
        )

    def _spot(self, battle: Battle, action: Action) -> Point:
        lines = _lines(battle)
        if isinstance(action, PlaceMarker):
            if action.at in spots_along(lines):
                return action.at
            if spot := snapped(lines, action.at):
                return spot
        raise Refusal(RULE, "A component marker goes on the outline of a scenery element.")

    def check(self, battle: Battle, action: Action) -> None:
        spot, taken = self._spot(battle, action), [it.at for it in _placed(battle)]
        if any(dist(spot, other) < APART - EPSILON for other in taken):
            raise Refusal(RULE, "Component markers must be at least 5″ apart.")
        if half_of(zones(battle.state.setup.layout), spot) not in self._open_halves(battle):
            raise Refusal(RULE, "You have placed your two markers in that half already.")
        if _rest(battle, [*taken, spot]) is None:
            raise Refusal(RULE, "That would leave no room for the markers still to be placed.")

    def candidates(self, battle: Battle, rng: Random) -> Iterator[Action]:
        spots = spots_along(_lines(battle))
        yield from map(PlaceMarker, rng.sample(spots, min(len(spots), 20)))
        yield PlaceMarker(self._safe(battle))

    def answer(self, battle: Battle, action: Action) -> None:
        seat, number = battle.state.seat, len(_placed(battle)) + 1
        bare = marker(f"component-{number}", COMPONENT, "", "", self._spot(battle, action))
        component = owned(bare, seat, element_for(list(battle.pieces.values()), seat))
        battle.put_terrain(component)
        text = f"{battle.side_name(seat)} places a marker of {component.name}s"
        battle.tell(RULE, text, seat=seat, target=component.id)
        if number < 4 * PER_HALF:
            battle.state.seat = 1 - seat
            battle.then(self)
