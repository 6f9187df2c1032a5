"""The plainest Mordheim scenario, for two to four warbands, and the makings of a position."""

from game.engine.engine import Engine
from game.engine.scenario import Objective
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.facts import Facts
from game.rules.mordheim.scenario import FREE_MEASURING, MAX_TURNS, MordheimScenario
from game.rules.mordheim.turn import BeginBattle
from tests.bench import Bench

WIDE = 0.7874
"""From centre to centre of two 20 mm bases that touch."""
_STATS = {
    "m": "movement",
    "ws": "weapon_skill",
    "bs": "ballistic_skill",
    "s": "strength",
    "t": "toughness",
    "w": "wounds",
    "i": "initiative",
    "a": "attacks",
    "ld": "leadership",
}


class Skirmish(MordheimScenario):
    id = title = place = summary = "skirmish"
    roles = ("First", "Second", "Third", "Fourth")
    default_rosters = ("reikland",) * 4
    settings = (FREE_MEASURING, MAX_TURNS)
    facts_type, packages = Facts, ("game.rules.mordheim",)

    def map_name(self, seats):
        return "desert.tmx"

    def referee(self, state):
        return Battle(state)

    def begin(self, battle):
        battle.then(BeginBattle())

    def objective(self, view):
        return Objective("Hold the field", "")


ENGINE = Engine(Skirmish())


def man(seat, x, y, *gear, **fields):
    """A henchman with the profile 4 3 3 3 3 1 3 1 7 and nothing but this gear, or a dagger."""
    profile = {_STATS[key]: fields.pop(key) for key in list(fields) if key in _STATS}
    own = {"like": "0-otto", "seat": seat, "at": None if x is None else (x, y), "group": ""}
    return own | {"gear": gear or ("dagger",), "profile": profile} | fields


def scenery(kind, left, top, right, bottom):
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    return {
        "like": "oasis",
        "name": kind,
        "at": (0, 0),
        "parts": [{"kind": kind, "points": corners}],
    }


def with_reserves(pieces, seats=2):
    """Four more for each side, far from the action, so that one loss starts no rout."""
    spares = {
        f"spare-{seat}-{n}": man(seat, 2 + 14 * seat + n, 46)
        for seat in range(seats)
        for n in range(4)
    }
    return {key: {"name": key} | it for key, it in (pieces | spares).items()}


def battle(phase="movement", dice=None, terrain=None, reserves=True, **fields):
    """A bench on an empty table. Warriors are given as `a=man(...)`."""
    pieces = {
        k: fields.pop(k) for k, it in list(fields.items()) if isinstance(it, dict) and "like" in it
    }
    pieces = with_reserves(pieces, fields.get("seats", 2) if reserves else 0)
    return Bench(ENGINE, pieces, dice, phase=phase, terrain=terrain or {}, **fields)


def dice(**faces):
    """`dice(hit=[4], rout_test=[6, 6])` as a script under Mordheim's rule ids."""
    return {f"mordheim.{rule.replace('_', '-')}": it for rule, it in faces.items()}


def needed(bench, rule):
    return [roll.target.needed for roll in bench.rolls(f"mordheim.{rule}")]
