"""The raiders' way home: the freed captive makes for an edge, and they see her there."""

from collections.abc import Iterable
from functools import partial
from math import ceil, dist, inf

from game.ai.goals.kidnap.camp import CampTactics
from game.ai.goals.mordheim import Errand
from game.ai.goals.mordheim.tactics import PRESSING, apart
from game.board.bases import Disc
from game.board.lines import cut, length, step
from game.board.paths import advance, is_far_round
from game.engine.actions import Move
from game.engine.records import PieceId, Point
from game.rules.mordheim.gear import movement
from game.rules.mordheim.movement import MoveTogether, walk_allowance, why_not_move
from game.rules.mordheim.warriors import Warrior
from game.scenarios.kidnap.facts import VICTIM
from game.scenarios.kidnap.tents import openings, tent_at
from game.scenarios.kidnap.victim import REACH, claimant

USUAL_RADIUS = 0.5
_ESCAPING, _ESCORTING = 0.3, 0.8
"""What a charge must be worth to those who cover her, and to those beside her. A brawl only delays
the escape."""
_IN_HER_WAY = 6.0
"""What it costs to lose her a turn. With the guards at hand, that can be the game."""
_VANGUARD = 8.0
_STRIDE = 0.5


class Escort(CampTactics):
    def escort(self, captive: Warrior) -> dict[PieceId, Errand]:
        """She runs, two keep beside her, and the rest fall back along her way."""
        name, edge = captive.name, self._way_out(captive)
        ahead = step(captive.centre, edge, min(_VANGUARD, dist(captive.centre, edge)))
        cover = Errand(Disc(ahead), f"Cover {name}'s escape.", 3, 0.01, _ESCAPING, shy=True)
        errands = {it.id: cover for it in self.own}
        errands[VICTIM] = Errand(Disc(edge), f"Take {name} to the edge.", urgency=3 * PRESSING)
        for warrior, side in zip(self.nearest_hands(captive, 2), (1, -1), strict=False):
            errands[warrior.id] = self._attend(captive, warrior, edge, side)
        return errands

    def second_thoughts(self, moves: dict[Move, str]) -> dict[Move, str]:
        """She stops short, or stays, rather than be taken back as the turn ends."""
        hers = next((it for it in moves if it.piece == VICTIM), None)
        if hers is None or not self.style.weighs_odds or not self._loses_her(moves):
            return moves
        reason = f"{self.battle[VICTIM].name} would be taken back if she outran her escort."
        planned, place = list(moves.items()), list(moves).index(hers)
        for strides in reversed(range(ceil(length(hers.path) / _STRIDE))):
            short = [(Move(VICTIM, cut(hers.path, strides * _STRIDE)), reason)] if strides else []
            amended = dict([*planned[:place], *short, *planned[place + 1 :]])
            legal = not amended or self.allows(MoveTogether(tuple(amended)))
            if legal and not self._loses_her(amended):
                return amended
        return moves

    def _loses_her(self, moves: Iterable[Move]) -> bool:
        trial = self.battle.imagined()
        for move in moves:
            trial.place(move.piece, move.path[-1])
        return claimant(trial) is not None

    def _attend(self, captive: Warrior, escort: Warrior, edge: Point, side: int) -> Errand:
        """An escort who would be in her way moves before she does; any other follows her."""
        blocks = self._blocks(escort, captive, edge)
        clear = partial(
            Errand,
            urgency=4 * PRESSING,
            focus=_ESCORTING,
            shoots=False,
            stranded=_IN_HER_WAY * blocks,
        )
        if tent := tent_at(self.battle, captive.at):
            way = min(
                openings(tent), key=lambda it: dist(it.at, captive.centre) + dist(it.at, edge)
            )
            bulk = max(escort.radius - USUAL_RADIUS, 0)
            aside = way.spot(1.3 + bulk, (1.1 + 2 * bulk) * side)
            return clear(Disc(aside), f"Make way for {captive.name}.")
        if blocks:
            return clear(Disc(edge), f"Lead the way for {captive.name}.", pace=movement(captive))
        reason = f"Stay beside {captive.name}."
        return Errand(VICTIM, reason, 0.3, 2 * PRESSING, _ESCORTING, shoots=False)

    def _blocks(self, escort: Warrior, captive: Warrior, edge: Point) -> bool:
        """Whether he is close to her while she, short of the edge, cannot make a full move."""
        if apart(escort, captive) > REACH or why_not_move(self.battle, captive):
            return False
        inches = min(walk_allowance(captive), dist(captive.centre, edge) - REACH)
        table = self.battle.table(self.seat)
        return inches > 1 and advance(table, captive, Disc(edge), inches).cost < inches - 1

    def _way_out(self, captive: Warrior) -> Point:
        """The edge that is near, has few guards before it and has friends to meet her."""
        spots = self.battle.land.edge_spots(captive.centre, captive.radius)

        def trouble(spot: Point) -> float:
            inches = self._walk(captive, spot)
            guards = sum(dist(it.centre, spot) < inches for it in self.enemies if it.standing)
            friend = min((dist(it.centre, spot) for it in self.hands), default=0)
            return inches + guards + friend / 4

        return min(spots, key=trouble)

    def _walk(self, warrior: Warrior, spot: Point) -> float:
        """As the crow flies, unless the terrain bars the way or makes it far longer."""
        goal = Disc(spot)
        route = advance(self.battle.land, warrior, goal, inf)
        if dist(route.end, spot) > 2 * REACH:
            return inf
        return route.cost if is_far_round(warrior, goal, route.cost) else dist(spot, warrior.centre)
