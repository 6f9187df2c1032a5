"""Positions among the chests, on an empty 48″ table unless they bring their own terrain."""

from game.engine.actions import Done, Move
from game.engine.engine import Engine
from game.scenarios.chests import Chests
from tests.bench import Bench
from tests.rules.mordheim.skirmish import WIDE, scenery, with_reserves

ENGINE = Engine(Chests())
RADIUS = WIDE / 2
BESIDE_CHEST = RADIUS + 0.45
"""From centre to centre of a warrior and a chest that touch."""
SAFE = {"chest.trap": [3]}


def chest(x, y, **fields):
    return {"like": "chest-1", "at": (x, y)} | fields


def held(*carriers):
    return {"like": "chest-1", "at": None, "carriers": carriers}


def wall(*box):
    return scenery("wall", *box) | {"like": "wall-1", "angle": 0}


def banked(*counts):
    """So many chests already saved by each seat."""
    return {
        f"saved-{seat}-{n}": {"like": "chest-1", "at": None, "saved_by": seat}
        for seat, count in enumerate(counts)
        for n in range(count)
    }


def hall(phase="movement", dice=None, terrain=(), seats=2, last=False, reserves=True, **fields):
    """A chest lies out of the way, unless those given are the `last`. With `terrain=None` the
    house stands as in quick set-up."""
    pieces = {
        k: fields.pop(k) for k, it in list(fields.items()) if isinstance(it, dict) and "like" in it
    }
    pieces |= {} if last else {"far": chest(24, 28)}
    pieces = with_reserves(pieces, seats if reserves else 0)
    terrain = None if terrain is None else dict(terrain)
    return Bench(ENGINE, pieces, dice, phase=phase, terrain=terrain, seats=seats, **fields)


def move(bench, piece, x, y):
    return Move(piece, (bench[piece].at, (x, y)))


def pass_until(bench, seat, dice=None):
    """End phases until that seat's next movement phase, or the end of the battle."""
    began = bench.state.turn, bench.state.seat
    bench.act(Done(), dice=dice)
    while bench.state.outcome is None and (
        (bench.state.seat, bench.state.phase) != (seat, "movement")
        or (bench.state.turn, seat) == began
    ):
        bench.act(Done())
    return bench


def sheet(bench, seat, heading):
    return [it.text for it in bench.state.facts.report if (it.seat, it.heading) == (seat, heading)]
