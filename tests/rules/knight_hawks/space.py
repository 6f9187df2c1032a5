"""A bench in open space, with the freighter parked out of everyone's range."""

from game.catalog import engine_for
from game.rules.knight_hawks.actions import Fire, Shot
from tests.bench import Bench

ENGINE = engine_for("freighter")
MISS = {"hawks.to-hit": [100]}


def ship(col, row, facing=0, speed=0, **fields):
    return {"at": [col, row], "facing": facing, "speed": speed, **fields}


def space(pieces, dice=None, **fields):
    return Bench(ENGINE, {"F1": ship(2, 38)} | pieces, dice, **fields)


def fire(*shots):
    return Fire(tuple(Shot(*shot) for shot in shots))


def hit(target, total, dice=(), weapon="LB", **fields):
    """P7 hits a UPF ship two hexes ahead, with this d100 on the damage table."""
    bench = space({"P7": ship(10, 10), target: ship(12, 10, **fields)}, phase="offensive")
    script = {"hawks.to-hit": [1], "hawks.damage": [total], "hawks.hull": dice}
    bench.act(fire(("P7", weapon, target)), dice=script)
    while bench.pending.rule in ("hawks.evasion", "hawks.interceptors"):
        bench.act(bench.pending.options[0].action)
    return bench
