"""Checks a roster of any of the three games: its cost, its list's limits, and where it may play."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from game.checks.findings import Findings
from game.documents import read_toml
from game.documents.spelling import brief, fold
from game.engine.engine import Engine
from game.engine.errors import BadInput
from game.engine.records import Seat
from game.engine.scenario import Request
from game.rules.alkemy import rosters as alkemy
from game.rules.knight_hawks.fleets import read_fleet
from game.rules.mordheim import rosters as mordheim


def _mordheim(file: str) -> Findings:
    band = mordheim.read_roster(file)
    summary = f"{band.name}, a Mordheim warband of {len(band.warriors)}, costs {band.cost} GC"
    slips = [
        f"'{it.name}' is one warrior. For several, give each name its own quotes."
        for it in band.warriors
        if "," in it.name
    ]
    return Findings(summary, warnings=band.warnings, slips=tuple(slips))


def _alkemy(file: str) -> Findings:
    roster = alkemy.read_roster(file)
    audit, size = alkemy.audit(roster), roster.counts.total()
    summary = f"{roster.name}, an Alkemy warband of {size}, costs {audit.cost} points"
    slips = [
        f"The move of {it.name} is read as a walk, a charge and a run, so it should rise."
        for it in map(roster.profile, roster.counts)
        if list(it.move) != sorted(it.move)
    ]
    return Findings(summary, warnings=audit.warnings, slips=tuple(slips))


def _knight_hawks(file: str) -> Findings:
    fleet = read_fleet(file)
    hull = sum(ship.hull for ship in fleet.ships)
    return Findings(
        f"{fleet.name}, a Knight Hawks fleet of {len(fleet.ships)}, totals {hull} hull points"
    )


class _Kind(NamedTuple):
    game: str
    check: Callable[[str], Findings]


_KINDS = {
    "warriors": _Kind("Mordheim", _mordheim),
    "miniatures": _Kind("Alkemy", _alkemy),
    "ships": _Kind("Knight Hawks", _knight_hawks),
}
"""A roster's game is told by what it lists."""


def check_roster(path: Path, engine: Engine | None, seat: Seat | None = None) -> Findings:
    """A roster that cannot be read or fielded raises `BadInput`. With no seat, any will do."""
    kind = _kind_of(path)
    findings = kind.check(str(path))
    if engine is not None:
        scenario = engine.scenario
        if scenario.game != kind.game:
            raise BadInput(
                f"{path}: a roster for {kind.game}, but {scenario.id} is {scenario.game}"
            )
        _field(path, engine, seat)
    return findings


def lists_a_side(keys: Iterable[str]) -> bool:
    """Whether a document with these keys is meant for a roster."""
    return any(fold(it) in _KINDS for it in keys)


def _kind_of(path: Path) -> _Kind:
    tables = read_toml(path, dict[str, Any])
    for key in map(fold, tables):
        if key in _KINDS:
            return _KINDS[key]
    lists = [key for key, value in tables.items() if isinstance(value, list)]
    hint = f", not [[{brief(lists[0])}]]" if lists else ""
    raise BadInput(f"{path}: a roster lists [[warriors]], [[miniatures]] or [[ships]]{hint}")


def _field(path: Path, engine: Engine, wanted: Seat | None) -> None:
    scenario, complaints = engine.scenario, dict[str, str]()
    seats = range(scenario.default_seats)
    for seat in seats if wanted is None else [min(wanted, seats[-1])]:
        try:
            engine.muster(Request(rosters=(*scenario.default_rosters[:seat], str(path))))
        except BadInput as error:
            complaints.setdefault(str(error), scenario.roles[seat])
        else:
            return
    if len(complaints) == 1:
        raise BadInput(*complaints)
    lines = (f"for the {role}, {it}" for it, role in complaints.items())
    raise BadInput("\n  ".join([f"{path}: neither side can field it", *lines]))
