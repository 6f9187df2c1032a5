"""`check`: what is wrong with a map, a roster, a lesson or a save."""

from pathlib import Path

import click

from game.catalog import engine_for
from game.checks.findings import Findings
from game.cli.arguments import MAP_SUFFIXES, PATH, read_scenario
from game.engine import saves
from game.engine.engine import Engine
from game.engine.errors import BadInput, blaming
from game.engine.wording import counted


@click.command()
@click.argument("file", type=PATH)
@click.option("--scenario", metavar="S", help="Also check that it suits this scenario.")
def check(file: Path, scenario: str | None) -> None:
    """Validate a map, a roster, a lesson or a save."""
    findings = _findings(file, None if scenario is None else engine_for(read_scenario(scenario)))
    warnings = [f"warning: {it}" for it in (*findings.warnings, *findings.slips)]
    if errors := findings.errors:
        count = counted(len(errors), "error")
        raise BadInput("\n  ".join([f"{file}: {count}", *errors, *warnings]))
    click.echo("\n  ".join([f"{file}: {findings.summary}", *warnings]))


def _findings(file: Path, engine: Engine | None) -> Findings:
    """The kind of file is told by its name or, failing that, by how it begins."""
    suffix = file.suffix.lower()
    if suffix not in (*MAP_SUFFIXES, ".toml", saves.SUFFIX):
        opening = saves.read_at_most(file, saves.LARGEST_FILE)[:200].lstrip(b"\xef\xbb\xbf \t\r\n")
        suffix = {b"{": saves.SUFFIX, b"<": ".tmx"}.get(opening[:1], ".toml")
    if suffix == saves.SUFFIX:
        return _check_save(file, engine)
    if suffix == ".toml" and _is_a_lesson(file):
        return _check_lesson(file, engine)
    if suffix == ".toml":
        from game.checks.rosters import check_roster

        return check_roster(file, engine)
    from game.checks.maps import check_map

    return check_map(file, engine)


def _is_a_lesson(file: Path) -> bool:
    """Only a lesson, with its saved game, may be larger than other documents."""
    from game.checks.rosters import lists_a_side
    from game.documents import LARGEST_FILE, read_toml
    from game.documents.spelling import fold

    if len(data := saves.read_at_most(file, saves.LARGEST_FILE)) > LARGEST_FILE:
        return b"[[steps]]" in data
    keys = read_toml(file, dict[str, object])
    return any(fold(it) in ("scenario", "steps") for it in keys) and not lists_a_side(keys)


def _must_suit(engine: Engine | None, file: Path, kind: str, scenario: str) -> None:
    if engine is not None and engine.scenario.id != scenario:
        raise BadInput(f"{file}: a {kind} of {scenario}, not of {engine.scenario.id}")


def _check_lesson(file: Path, engine: Engine | None) -> Findings:
    from game.lessons.demonstration import demonstrate

    shown = demonstrate(file, engine_for)
    scenario = shown.opening.engine.scenario.id
    _must_suit(engine, file, "lesson", scenario)
    summary = f"a lesson of {scenario}, in {counted(len(shown.slides), 'step')}"
    changed = ("the rules now play it differently, so it is shown as it was recorded",)
    return Findings(summary, warnings=changed if shown.outdated else ())


def _check_save(file: Path, engine: Engine | None) -> Findings:
    from game.tiled.bundles import unpack
    from game.tiled.loader import read_map

    match = saves.load(file, engine_for)
    state = match.history.state
    _must_suit(engine, file, "save", state.setup.scenario)
    with blaming(file):
        read_map(unpack(match.map))
    stage = "finished" if state.over else f"in turn {state.turn}" if state.turn else "in set-up"
    return Findings(f"a save of {state.setup.scenario}, {stage}, for {', '.join(match.players)}")
