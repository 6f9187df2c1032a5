"""A bench with Alkemy's warbands on it. The market is the scenario that carries the rules."""

from game.engine.actions import Choose
from game.engine.engine import Engine
from game.rules.alkemy.rosters import printed_profiles
from game.scenarios.market import Market
from tests.bench import Bench

ENGINE = Engine(Market())
QUICK, NORMAL, BRUTAL, PARRY, INACTIVE = map(
    Choose, ("quick", "normal", "brutal", "parry", "inactive")
)
BASE = 1.2
MISS = [1, 1] * 4


def table(pieces, dice=None, *, terrain=None, **fields):
    """A bare table in mid-turn. A keyword's `_` stands for the `-` of an id."""
    pieces = {key.replace("_", "-"): it for key, it in pieces.items()}
    profiles = printed_profiles()
    factions = {profiles[it.get("like", key).rstrip("-12")].faction for key, it in pieces.items()}
    rosters = tuple(factions - {"jade"})
    fields.setdefault("phase", "actions")
    return Bench(ENGINE, pieces, dice, terrain=terrain or {}, rosters=rosters, **fields)


def at(x, y=10, **fields):
    return {"at": (x, y), **fields}


def off(gap, **fields):
    """So many inches to the right of a miniature at `at(10)`."""
    return at(10 + BASE + gap, **fields)


def block(x, y, width, height, kind="obstructing", size=3):
    w, h = width / 2, height / 2
    part = {"kind": kind, "points": [(-w, -h), (w, -h), (w, h), (-w, h)]}
    shape = {"at": (x, y), "angle": 0, "parts": [part], "properties": {"size": size}}
    return {"like": "stalls-fruit", "name": "stall", **shape}


def labels(bench):
    return [option.label for option in bench.pending.options]


def answers(bench):
    return [option.action for option in bench.pending.options]


def usual(bench, dice=None):
    return bench.act(bench.pending.options[0].action, dice=dice)
