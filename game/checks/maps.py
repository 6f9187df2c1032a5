"""Checks a map's objects, and whether it has what a scenario's own map has."""

import json
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path
from random import Random
from typing import TypeAlias

from game.board.layout import in_play, read_table
from game.board.placing import crowded_by
from game.checks.access import Access
from game.checks.findings import Findings
from game.engine.engine import Engine
from game.engine.errors import BadInput, blaming, unknown
from game.engine.options import QUICK_SETUP
from game.engine.scenario import AnyScenario, Request
from game.engine.state import AnyState
from game.engine.terrain import Layout, Terrain
from game.engine.wording import counted
from game.resources import MAPS
from game.tiled.bundles import PROJECT, bundle
from game.tiled.loader import read_map
from game.tiled.model import ZONE_CLASSES, TiledMap
from game.tiled.painter import paint_whole

ESSENTIAL = ("tent", "chest", "vessel", "component", "deployment", "edge", "centre")
"""The classes that a scenario cannot do without, if its own map has them."""
COMPOSITE = ("tent", "ruin", "oasis")
"""The classes that do nothing but through the classes of their collision shapes."""

Faults: TypeAlias = Iterator[tuple[Terrain, str]]


def check_map(path: Path, engine: Engine | None, request: Request | None = None) -> Findings:
    """It is tried with the request's seats, rosters and options, or else with the usual ones.
    A map that cannot be read, drawn or carried in a save raises `BadInput`."""
    layout, terrain = read_table(path)
    tiled, things = read_map(path), [*terrain.values(), *layout.zones]
    with blaming(path):
        paint_whole(tiled)
    bundle(path)
    hexes = bool(tiled.grid.stagger_axis)
    faults = [*_misnamed(things, engine.scenario if engine else None)]
    access = Access(layout, things)
    faults += [] if hexes else _walled_in(access)
    request = replace(request or Request(), map=path)
    unsuited, started = _try_out(path, engine, request, things) if engine else ([], None)
    errors = [*unsuited, *_worded(tiled, faults)]
    warnings = [*_worded(tiled, _off_the_table(layout, things)), *_without_effect(tiled)]
    if engine and started and not (hexes or errors):
        quick = started.setup.options.get(QUICK_SETUP.name, True)
        if deployed := started if quick else _deployed(engine, request):
            warnings += access.stranded(deployed)
        warnings += _worded(tiled, _overlapping(started)) if quick else unfinished(engine, started)
    size = f"{layout.width:g} by {layout.height:g} {'hexes' if hexes else 'inches'}"
    pieces, zones = counted(len(terrain), "piece"), counted(len(layout.zones), "zone")
    summary = f"a map of {size}, with {pieces} of terrain, {zones}"
    return Findings(summary, tuple(errors), tuple(warnings))


@cache
def known_classes() -> tuple[str, ...]:
    """Those that the Tiled project offers for objects."""
    types = json.loads((MAPS / PROJECT).read_bytes())["propertyTypes"]
    return tuple(it["name"] for it in types if "object" in it.get("useAs", ()))


def _worded(tiled: TiledMap, faults: Iterable[tuple[Terrain, str]]) -> Iterator[str]:
    """Each thing goes by the name and id that Tiled shows, not by its label."""
    names: dict[object, str] = {it.id: str(it) for _, it in tiled.objects() if it.id}
    for it, fault in faults:
        painted = f"tile '{it.name}' at {it.at[0]:g}, {it.at[1]:g}"
        yield f"{names.get(it.properties.get('tiled_id'), painted)}: {fault}"


def _own_map(scenario: AnyScenario) -> Path:
    return MAPS / scenario.map_name(scenario.default_seats)


def _classes_on(path: Path) -> set[str]:
    layout, terrain = read_table(path)
    return {kind for it in (*terrain.values(), *layout.zones) for kind in _classes_of(it)}


def _classes_of(it: Terrain) -> list[str]:
    return list(dict.fromkeys((it.kind, *(part.kind for part in it.parts))))


def _misnamed(things: list[Terrain], scenario: AnyScenario | None) -> Faults:
    usable: Collection[str] = known_classes()
    if scenario is not None:
        usable = {*_classes_on(_own_map(scenario)), *scenario.terrain_kinds, *ZONE_CLASSES}
    for it in things:
        for kind in _classes_of(it):
            if kind in usable:
                continue
            where = "" if kind == it.kind else "in its tile's collision shapes, "
            if scenario is not None and kind in known_classes():
                yield it, f"{where}the class '{kind}' does nothing in {scenario.id}"
            else:
                yield it, where + unknown("class", kind, {*usable, *known_classes()})
        if it.kind in COMPOSITE and any(part.kind == it.kind for part in it.parts):
            yield it, "it needs a tile whose collision shapes each have a class of their own"


def _walled_in(access: Access) -> Faults:
    for it in access.walled_in():
        if _on_the_table(access.layout, it):
            yield it, "walled in, with no way for a base between it and any table edge"
        else:
            yield it, "off the table, so no base can come to it"


def _on_the_table(layout: Layout, it: Terrain) -> bool:
    return 0 <= it.at[0] <= layout.width and 0 <= it.at[1] <= layout.height


def _off_the_table(layout: Layout, things: list[Terrain]) -> Faults:
    for it in things:
        if it.kind != "lamp" and not _on_the_table(layout, it):
            yield it, "its centre is off the table"


def _without_effect(tiled: TiledMap) -> Iterator[str]:
    """Things that look as if they should block, and do not."""
    for layer, it in tiled.objects():
        if it.kind and not in_play(layer, it):
            yield f"{it}: hidden, so it is left out of the game"
        elif not it.kind and not it.text and (not it.stamp or it.stamp.tile.shapes):
            yield f"{it}: a shape with no class does nothing"
    for tile in dict.fromkeys(brush.tile for brush in tiled.brushes.values()):
        if not tile.stands and (tile.kind or tile.shapes):
            yield f"tile '{tile.art}': painted, it needs both a class and collision shapes to block"


def _try_out(
    path: Path, engine: Engine, request: Request, things: list[Terrain]
) -> tuple[list[str], AnyState | None]:
    """How the map does not suit the game that is asked for, and that game, if it starts."""
    scenario, own, errors = engine.scenario, _own_map(engine.scenario), []
    if bool(read_map(path).grid.stagger_axis) != bool(hexes := read_map(own).grid.stagger_axis):
        errors.append(f"{scenario.id} is played on {'hexes' if hexes else 'a table, not on hexes'}")
    lacking = _classes_on(own) - {it.kind for it in things}
    missing = [kind for kind in ESSENTIAL if kind in lacking]
    errors += (f"no object of class '{kind}', which {scenario.id} needs" for kind in missing)
    try:
        return errors, engine.start(engine.muster(request), 0).state
    except BadInput as error:
        cause = str(error).removeprefix(f"{path}: ")
        if not any(kind in cause for kind in missing):
            errors.append(cause)
        return errors, None


def _overlapping(state: AnyState) -> Faults:
    tents = [it for it in state.terrain.values() if it.kind == "tent"]
    for number, tent in enumerate(tents):
        if other := crowded_by(tent, tents[:number], 0):
            yield tent, f"it overlaps the {state.terrain[other].name}"


def unfinished(engine: Engine, state: AnyState) -> Iterator[str]:
    """Why a played set-up fails when every question gets its usual answer, if it does."""
    rng = Random(0)
    try:
        while state.phase == "setup" and (decision := engine.pending(state)):
            usual = (it.action for it in decision.options if not engine.check(state, it.action))
            state = engine.apply(state, next(chain(usual, engine.candidates(state, rng)))).state
    except BadInput as error:
        yield f"a played set-up may not finish: {str(error).removeprefix('map: ')}"


def _deployed(engine: Engine, request: Request) -> AnyState | None:
    """The game as quick set-up would start it, if it can."""
    quick = replace(request, options={**request.options, QUICK_SETUP.name: True})
    try:
        return engine.start(engine.muster(quick), 0).state
    except BadInput:
        return None
