"""What programs rely on. `public.txt` may gain lines, and never lose one.

`RECORD=1 pytest tests/cli/test_public.py` adds the new ones.
"""

import json
import os
from pathlib import Path

import click

from game.catalog import CATALOG
from game.cli import app
from game.engine.dice import Dice, Roll, Target
from game.engine.events import Event
from game.lab.logs import log_line
from game.odds import CALCULATORS
from game.resources import ASSETS
from game.ui.settings import Settings
from tests.lab.toys import DUEL, FAULTY

RECORD = Path(__file__).with_name("public.txt")
FEW = "--games 2 --jobs 1"
BY_NAME = ("rules", "games_with_rule", "options", "outcomes")
"""Objects whose keys are data."""


def shape(value, path):
    kind = type(value).__name__
    yield f"{path} {'number' if kind in ('int', 'float') else kind}"
    if isinstance(value, list):
        for item in value:
            yield from shape(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from shape(item, f"{path}.{'*' if path.endswith(BY_NAME) else key}")


def flags(command, path):
    yield path
    for it in command.params:
        if isinstance(it, click.Option):
            default = f" = {it.default}" if type(it.default) is int else ""
            yield from (f"{path} {flag}{default}" for flag in it.opts)
    for name in getattr(command, "commands", ()):
        yield from flags(command.commands[name], f"{path} {name}")


def names():
    yield from flags(app, "sandtable")
    for game, calculator in CALCULATORS.items():
        for it in calculator.fields:
            yield f"odds {game} {it.name} = {it.default}"
            yield from (f"odds {game} {it.name} {choice}" for choice in it.choices)
    for scenario, entry in CATALOG.items():
        for it in entry.engine.scenario.settings:
            yield f"option {scenario} {it.name} = {it.default}"
            yield from (f"option {scenario} {it.name} {choice}" for choice in it.choices)
    yield from (f"roster {it.stem}" for it in ASSETS.glob("rosters/*/*.toml"))
    yield from (f"setting {it}" for it in Settings.__struct_fields__)


def outputs(sandtable):
    for kind in ("rule", "lesson"):
        listed = sandtable(f"{kind}s --json").json
        yield from shape(listed, f"{kind}s")
        yield from (f"{kind} {it['id']}" for it in listed)
    for game in CALCULATORS:
        yield from shape(sandtable(f"odds {game} --json").json, f"odds-{game}")
    for line in (
        "simulate duel",
        "simulate faulty --games 8",
        "ladder duel --pairing normal,random",
        "soak duel",
    ):
        command, rest = line.split(" ", 1)
        found = shape(json.loads(sandtable(f"{command} {FEW} {rest} --json").out), command)
        # Whether a null turns up depends on how these few games go.
        yield from (it for it in found if not it.endswith("NoneType"))
    for under in (True, False):
        roll = Roll(Dice(2, 6, "red"), (1, 2), True, Target(3, under=under), 0.5, (3, 4), (0,))
        event = Event("r", "t", 1, 0, "d", roll, 1, "p", ((1, 2),), 0.5, 4, True, "t")
        yield from shape(json.loads(log_line(0, event)), "log")


def test_nothing_public_has_gone(sandtable, monkeypatch):
    present = set(names())
    monkeypatch.setitem(CATALOG, "duel", DUEL)
    monkeypatch.setitem(CATALOG, "faulty", FAULTY)
    present |= set(outputs(sandtable))
    recorded = set(RECORD.read_text("utf-8").splitlines())
    if os.environ.get("RECORD"):
        recorded |= present
        RECORD.write_text("".join(f"{it}\n" for it in sorted(recorded)), "utf-8")
    assert sorted(recorded - present) == [], "Programs rely on these."
    assert sorted(present - recorded) == [], "run: RECORD=1 pytest tests/cli/test_public.py"
