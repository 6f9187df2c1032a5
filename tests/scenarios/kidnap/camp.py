"""A camp of two square tents. The red one spans 22.4-25.6 by 18.8-21.2, with its door south."""

from game.engine.engine import Engine
from game.scenarios.kidnap import Kidnap
from tests.bench import Bench
from tests.rules.mordheim.skirmish import with_reserves

ENGINE = Engine(Kidnap())
INSIDE, DOOR = (24, 19.5), (24, 21.2)
AT_THE_BACK = (24, 18.35)
"""Outside, touching the north wall."""
FACING = {"at": (24, 24.5), "angle": 180}
"""The blue tent, with its door 2.1″ from the red one's."""


def captive(x, y, free=False, **fields):
    return {
        "like": "victim",
        "at": None if x is None else (x, y),
        "seat": 0 if free else None,
    } | fields


def camp(phase="movement", dice=None, look="", blue=(), **fields):
    pieces = {
        k: fields.pop(k) for k, it in list(fields.items()) if isinstance(it, dict) and "like" in it
    }
    terrain = {
        "red": {"like": "red-tent", "at": (24, 20), "angle": 0, "look": look},
        "blue": {"like": "blue-tent", "at": (24, 28), "angle": 0} | dict(blue),
    }
    return Bench(ENGINE, with_reserves(pieces), dice, phase=phase, terrain=terrain, **fields)
