"""Deployment: a card at a time, turn about, by the players or for them."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, dist, isfinite
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry

from game.board.routes import walking_distance
from game.board.shapes import outline
from game.engine.actions import Action, Decision, Move, Option
from game.engine.errors import BadInput, Refusal
from game.engine.options import QUICK_SETUP
from game.engine.records import Point, Seat
from game.engine.steps import Ask, Step
from game.engine.terrain import Part, Terrain
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.miniatures import RADIUS, Miniature
from game.rules.alkemy.sight import name_of
from game.scenarios.market.facts import vessels
from game.scenarios.market.scenery import FOR_ME
from game.scenarios.market.sides import roll_off, zone_of

RULE = "market.deployment"
_RANK = 2 * RADIUS + 0.2


def deployment_area(battle: Battle, seat: Seat) -> BaseGeometry:
    """Where the centre of a base may go, scenery and other bases aside."""
    zone = zone_of(battle, seat)
    return _inside(zone.parts, zone.at, zone.angle)


@lru_cache(maxsize=8)
def _inside(parts: tuple[Part, ...], at: Point, angle: float) -> BaseGeometry:
    return outline(Terrain("", "", "", at, angle, parts)).buffer(-RADIUS + 1e-4)


@lru_cache(maxsize=8)
def _ranks(area: BaseGeometry, middle: Point) -> tuple[Point, ...]:
    """Places for bases side by side, in ranks that start from the front of the area."""
    left, top, right, bottom = area.bounds
    xs = _paces(left, right, middle[0] > (left + right) / 2)
    ys = _paces(top, bottom, middle[1] > (top + bottom) / 2)
    return tuple((x, y) for y in ys for x in xs if shapely.intersects_xy(area, x, y))


def _paces(low: float, high: float, from_high: bool) -> list[float]:
    offsets = [0.001 + _RANK * n for n in range(ceil((high - low - 0.001) / _RANK))]
    return [round(high - it if from_high else low + it, 4) for it in offsets]


def places(battle: Battle, miniature: Miniature) -> list[Point]:
    layout = battle.state.setup.layout
    area = deployment_area(battle, miniature.seat)
    return list(_ranks(area, (layout.width / 2, layout.height / 2))) if area.area else []


def usual_place(battle: Battle, miniature: Miniature) -> Point:
    """The start of the shortest walk to a vessel, the side's miniatures sharing out those that
    they can reach."""
    zone = zone_of(battle, miniature.seat)
    goals = sorted((it.at for it in vessels(battle)), key=lambda at: dist(at, zone.at))
    side = [it.id for it in battle.pieces.values() if it.seat == miniature.seat]
    while True:
        goal = goals.pop(side.index(miniature.id) % len(goals))
        inches, spot = _shortest_walk(battle, miniature, goal)
        if isfinite(inches) or not goals:
            return spot


def _shortest_walk(battle: Battle, miniature: Miniature, goal: Point) -> tuple[float, Point]:
    """Its length and its start. With no way there, that is the nearest place."""
    table = battle.table
    best: tuple[float, Point] | None = None
    for spot in sorted(places(battle, miniature), key=lambda spot: dist(spot, goal)):
        if best and dist(spot, goal) - RADIUS >= best[0]:
            break
        if table.fits(miniature.placed(spot)):
            found = walking_distance(table, spot, goal, RADIUS), spot
            if best is None or (isfinite(found[0]) and found < best):
                best = found
    if best is None:
        zone = zone_of(battle, miniature.seat)
        raise BadInput(f"map: the zone '{zone.name}' has no room for {miniature.name}")
    return best


def _waiting(battle: Battle, seat: Seat) -> list[Miniature]:
    """Those that this side may deploy next. Stealth waits for everyone else on both sides."""
    waiting = [it for it in battle.pieces.values() if it.at is None]
    overt = [it for it in waiting if not it.has("stealth")]
    return [it for it in overt or waiting if it.seat == seat]


class Deployment(Step[Battle], frozen=True, tag="market.deployment"):
    def run(self, battle: Battle) -> None:
        claims = []
        for seat in battle.seats:
            side = [it for it in battle.pieces.values() if it.seat == seat]
            claims.append((len({it.card for it in side}), sum(it.profile.mind for it in side)))
        if claims[0] == claims[1]:
            first, why = roll_off(battle, RULE, "for who deploys first"), "Won the roll"
        else:
            first = claims.index(max(claims))
            why = "More cards" if claims[0][0] != claims[1][0] else "Higher total Mind"
        battle.tell(RULE, f"{battle.side_name(first)} deploys first", seat=first, detail=why)
        _next_card(battle, first)


def _next_card(battle: Battle, due: Seat) -> None:
    for seat in (due, 1 - due):
        if _waiting(battle, seat):
            battle.state.seat = seat
            battle.then(AskDeploy())
            return


class AskDeploy(Ask[Battle], frozen=True, tag="market.ask-deploy"):
    """Takes a `Move` of one point."""

    card: str = ""
    """The card that is half deployed, if one is."""

    def _due(self, battle: Battle) -> list[Miniature]:
        waiting = _waiting(battle, battle.state.seat)
        return [it for it in waiting if self.card in ("", it.card)]

    def forced(self, battle: Battle) -> Action | None:
        return FOR_ME if battle.option(QUICK_SETUP.name) else None

    def decision(self, battle: Battle) -> Decision:
        due = self._due(battle)
        who = f"{due[0].name}, who shares that card," if self.card else "a miniature"
        return Decision(
            battle.state.seat,
            RULE,
            f"Deploy {who} wholly inside your zone.",
            kind="path",
            options=(Option("Place one for me", FOR_ME),),
            pieces=tuple(it.id for it in due),
        )

    def check(self, battle: Battle, action: Action) -> None:
        if not isinstance(action, Move):
            super().check(battle, action)
            return
        miniature = next((it for it in self._due(battle) if it.id == action.piece), None)
        if miniature is None:
            raise Refusal(RULE, "That miniature is not one that can be deployed now.")
        area, path = deployment_area(battle, miniature.seat), action.path
        inside = len(path) == 1 and isfinite(sum(path[0])) and shapely.intersects_xy(area, *path[0])
        if not inside or not battle.table.on_table(miniature.placed(path[0])):
            raise Refusal(RULE, f"{miniature.name}'s base must be wholly inside your zone.")
        if overlapped := battle.table.overlaps(miniature.placed(path[0])):
            raise Refusal(RULE, f"{miniature.name} would overlap {name_of(battle, overlapped[0])}.")

    def candidates(self, battle: Battle, rng: Random) -> Iterator[Action]:
        miniature = rng.choice(self._due(battle))
        spots = places(battle, miniature)
        yield from (Move(miniature.id, (spot,)) for spot in rng.sample(spots, min(len(spots), 10)))
        yield FOR_ME

    def answer(self, battle: Battle, action: Action) -> None:
        if not isinstance(action, Move):
            first = self._due(battle)[0]
            action = Move(first.id, (usual_place(battle, first),))
        placed = battle.change(action.piece, at=action.path[0])
        battle.update_combats(placed.id)
        text = f"{placed.name} deploys"
        battle.tell(RULE, text, piece=placed.id, path=action.path, radius=placed.radius)
        if any(it.card == placed.card and it.at is None for it in battle.pieces.values()):
            battle.then(AskDeploy(placed.card))
        else:
            _next_card(battle, 1 - placed.seat)
