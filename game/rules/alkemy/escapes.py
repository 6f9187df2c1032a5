"""The move that a miniature may make in reaction to a shot, once the shot is resolved."""

from collections.abc import Iterator
from math import atan2, ceil, dist, pi

from game.board.lines import Polyline, polar, step
from game.board.measure import gap, within
from game.board.spots import circle_of, rim
from game.engine.actions import Action, Decision, Move, Option
from game.engine.errors import Refusal
from game.engine.records import PieceId, Point
from game.engine.steps import Ask, Step
from game.rules.alkemy import routes
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.charges import Engage, Engaging, engage_route
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.shots import weapon_of
from game.rules.alkemy.sight import covers, sees

REACTION = "alkemy.reaction"
_SPOTS_PER_OBSTACLE = 3
_BEHIND = 0.1, 0.9
"""The inches from a thing at which shelter is looked for."""
_ASIDE = (0.5, 0.25), (0.5, 0.5), (0.5, 0.75), (0.5, 1), (0.375, 1), (0.25, 1), (0.7, 1)
"""Half turns from the shooter, each with a share of a walk."""
_COMB = 0.5
"""The inches between the places that are tried when no likely one gives shelter."""
_SPARE = 0.01


def sheltered(battle: Battle, miniature: Miniature, shooter: Miniature, at: Point) -> bool:
    """Whether it would be in cover there, out of the shooter's sight or out of its range."""
    return (
        not within(shooter, miniature.placed(at), weapon_of(shooter).range)
        or not sees(battle, shooter, miniature, at)
        or bool(covers(battle, shooter, miniature, at))
    )


def _is_free_to_move(battle: Battle, miniature: Miniature, shooter: Miniature) -> bool:
    return battle.stands(miniature.id, shooter.id) and not (miniature.halted or miniature.foes)


def can_escape(battle: Battle, miniature: Miniature, shooter: Miniature) -> bool:
    return _is_free_to_move(battle, miniature, shooter) and bool(
        engage_route(battle, miniature, shooter) or next(_refuges(battle, miniature, shooter), None)
    )


def _refuges(battle: Battle, miniature: Miniature, shooter: Miniature) -> Iterator[Polyline]:
    if sheltered(battle, miniature, shooter, miniature.centre):
        yield (miniature.centre,)
    for spot in _hiding_places(battle, miniature, shooter):
        if (
            battle.table.fits(miniature.placed(spot))
            and not routes.touched_enemy(battle, miniature, spot)
            and sheltered(battle, miniature, shooter, spot)
            and (route := routes.route_to(battle, miniature, spot, miniature.profile.walk))
        ):
            yield route.path


def _hiding_places(battle: Battle, miniature: Miniature, shooter: Miniature) -> Iterator[Point]:
    """The far side of each thing within a walk; then straight away from the shooter; then across
    the line of fire, where the shadows of things further off lie; and last, everywhere."""
    here, walk = miniature.centre, miniature.profile.walk
    for obstacle in battle.table.obstacles_near(miniature, walk):
        screens = obstacle.effect.stops_sight or obstacle.effect.cover
        for off in _BEHIND if screens and obstacle.id not in (miniature.id, shooter.id) else ():
            spots = rim(obstacle.thing, miniature.radius + off, here)
            near = [spot for spot in spots if dist(spot, here) <= walk - 0.1]
            near.sort(key=lambda spot: -dist(spot, shooter.centre))
            yield from near[: 2 * _SPOTS_PER_OBSTACLE : 2]
    if gap(miniature, shooter) + walk > weapon_of(shooter).range:
        yield step(here, shooter.centre, -walk)
    (x, y), (to_x, to_y) = here, shooter.centre
    facing, table = atan2(to_y - y, to_x - x), battle.table
    for turn, share in _ASIDE:
        for side in (turn, -turn):
            line = here, polar(here, facing + side * pi, share * walk - _SPARE)
            yield table.until_spent(table.until_blocked(miniature, line), walk - _SPARE)[-1]
    rings = ceil(walk / _COMB)
    for inches in (n * walk / rings - _SPARE for n in range(1, rings + 1)):
        yield from circle_of(here, inches, facing, _COMB)


class Escape(Step[Battle], frozen=True, tag="alkemy.escape"):
    """Asks for the move that was declared before the shot, if there is still one to make."""

    piece: PieceId
    shooter: PieceId

    def run(self, battle: Battle) -> None:
        own, shooter = battle.pieces[self.piece], battle.pieces[self.shooter]
        if _is_free_to_move(battle, own, shooter):
            refuge = next(_refuges(battle, own, shooter), ())
            may_engage = engage_route(battle, own, shooter) is not None
            if refuge or may_engage:
                battle.then(Dodge(self.piece, self.shooter, refuge, may_engage))


class Dodge(Ask[Battle], frozen=True, tag="alkemy.dodge"):
    piece: PieceId
    shooter: PieceId
    refuge: tuple[Point, ...] = ()
    """One path into shelter, to suggest."""
    may_engage: bool = False

    def decision(self, battle: Battle) -> Decision:
        own, shooter = battle.pieces[self.piece], battle.pieces[self.shooter]
        options, prompt = [], f"There is no shelter within a walk, so {own.name} must engage."
        if self.refuge:
            prompt = f"Walk {own.name} into cover, or out of {shooter.name}'s sight or range."
            label = "Take shelter" if self.refuge[1:] else "Stay in shelter"
            options.append(Option(label, Move(own.id, self.refuge)))
        if self.may_engage:
            options.append(Option(f"Engage {shooter.name}", Engage(own.id, shooter.id)))
        return Decision(
            own.seat,
            REACTION,
            prompt,
            kind="path",
            options=tuple(options),
            pieces=(own.id,),
            reaction=True,
        )

    def check(self, battle: Battle, action: Action) -> None:
        own, shooter = battle.pieces[self.piece], battle.pieces[self.shooter]
        if not isinstance(action, Move) or action.piece != own.id:
            super().check(battle, action)
            return
        routes.require_path(battle, own, action.path, own.profile.walk, REACTION)
        if not sheltered(battle, own, shooter, action.path[-1]):
            raise Refusal(REACTION, f"{own.name} would still be in the open there.")

    def answer(self, battle: Battle, action: Action) -> None:
        own = battle.pieces[self.piece]
        if isinstance(action, Move):
            path = routes.anchored(own, action.path)
            text = f"{own.name} {'takes shelter' if len(path) > 1 else 'stays in shelter'}"
            battle.travel(own.id, path, own.profile.walk, REACTION, text)
        else:
            battle.then(Engaging(piece=own.id, target=self.shooter))
