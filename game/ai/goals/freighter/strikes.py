"""Looking a move ahead: where a ship could strike from its next move, and what that would cost."""

from functools import lru_cache

from game.ai.goals.freighter.forecast import Fix, fix_of
from game.ai.goals.freighter.repertoire import SENSIBLE_SPEED
from game.ai.goals.freighter.worth import Guns
from game.board.hexes import FACINGS, Hex, displaced, displacement, distance
from game.rules.knight_hawks.advice import ship_worth
from game.rules.knight_hawks.courses import Helm, hull_weakness
from game.rules.knight_hawks.reach import endings
from game.rules.knight_hawks.ships import Ship
from game.scenarios.freighter.convoy import Convoy

_ROCKET_RANGE = 4
_LANE = sorted(
    [(hexes, True, hexes, 0) for hexes in range(_ROCKET_RANGE + 1)]
    + [(hexes, False, *it) for hexes in range(2, 5) for it in ((hexes - 1, 1), (hexes, -1))],
    key=lambda it: it[0] - 2 * it[1],
)
"""The forward arc as (range, head-on, forward, right), the best places for a target first."""
_SHARED = 0.25
"""How much a threat still counts when the enemy has as good a target elsewhere."""
_OVERKILL = 0.3
"""Likewise for harm beyond the ship's whole worth, since some of the shots will miss."""


def strike(ship: Ship, start: Fix, guns: Guns, target: Hex) -> float:
    """The most that a ship's guns could do to a target after one more move from `start`."""
    frail = hull_weakness(ship) > 5
    adf, mr = (0, min(ship.mr, 1)) if frail else (ship.adf, ship.mr)
    gap = distance(start.at, target) - start.speed - adf
    if gap > guns.reach:
        return 0.0
    fastest = min(start.speed + adf, SENSIBLE_SPEED)
    arcs = _arcs(min(max(0, start.speed - adf), fastest), fastest, mr)
    if opening := arcs.get(displacement(start.at, start.facing, target)):
        return guns.broadside(*opening)
    return guns.broadside(max(gap, _ROCKET_RANGE if gap <= 0 else 1), None)


class Reply:
    """The offensive fire that the enemy could bring on a ship in its next half of the turn."""

    def __init__(self, battle: Convoy, ship: Ship, worth: float) -> None:
        seat = battle.state.seat
        friends = [it for it in battle.fleet(seat) if battle.priority(it)]
        enemies = battle.fleet(1 - seat)
        settled = [it for it in friends if it.id in battle.facts.tracks or battle.tether(it)]
        self._worth = worth
        self._threats = [
            (it, Guns(it, ship, worth), _best_strike(battle, it, settled)) for it in enemies
        ]
        self._survivors = _survivors(battle, friends, enemies)
        self._costs: dict[Hex, float] = {}

    def cost(self, at: Hex) -> float:
        """What ending there adds to the harm that the enemy could do anyway."""
        if at not in self._costs:
            added = 0.0
            for enemy, guns, elsewhere in self._threats:
                here = strike(enemy, fix_of(enemy), guns, at)
                added += here - (1 - _SHARED) * min(here, elsewhere)
            overkill = max(0.0, added - self._worth)
            self._costs[at] = (added - (1 - _OVERKILL) * overkill) * self._survivors
        return self._costs[at]


def _best_strike(battle: Convoy, ship: Ship, targets: list[Ship]) -> float:
    return max(
        (
            strike(ship, fix_of(ship), Guns(ship, it, ship_worth(battle, it)), it.hex)
            for it in targets
        ),
        default=0.0,
    )


def _survivors(battle: Convoy, friends: list[Ship], enemies: list[Ship]) -> float:
    """The share of the enemy that should be left to reply, if the whole fleet attacks now."""
    warships = [it for it in enemies if battle.priority(it)]
    blows = 0.0
    for ship in friends:
        if ship.id in battle.facts.tracks or battle.tether(ship):
            best: dict[str, float] = {}
            for it in warships:
                Guns(ship, it, ship_worth(battle, it)).improve(best, ship.hex, ship.facing, it.hex)
            blows += sum(best.values())
        else:
            blows += _best_strike(battle, ship, warships)
    whole = sum(ship_worth(battle, it) for it in warships)
    return max(0.2, 1 - 1.5 * blows / whole) if whole else 1.0


@lru_cache(maxsize=256)
def _arcs(slowest: int, fastest: int, mr: int) -> dict[tuple[int, int], tuple[int, bool]]:
    """Each (forward, right) that a move can bring into the forward arc, at its best range."""
    ends = {it for n in range(slowest, fastest + 1) for it in endings(n, Helm(0, 0, mr, ""))}
    arcs: dict[tuple[int, int], tuple[int, bool]] = {}
    for hexes, head_on, *place in _LANE:
        offsets = [displacement((0, 0), 0, displaced((0, 0), it, *place)) for it in FACINGS]
        for forward, right, turned in ends:
            along, across = offsets[turned]
            arcs.setdefault((forward + along, right + across), (hexes, head_on))
    return arcs
