"""Measures each speed figure beside its baseline. See docs/performance.md."""

import json
import multiprocessing
import os
import platform
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from pkgutil import resolve_name

import click
from rich.console import Console
from rich.table import Table

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

GROUPS = {
    "frame": "frames:panning",
    "worst-frame": "frames:worst",
    "other-tables": "frames:elsewhere",
    "launch": "footprint:launch",
    "decisions": "play:decisions",
    "copy": "play:copying",
    "thinking": "play:thinking",
    "scale": "scale:tenfold",
    "memory": "footprint:memory",
    "idle": "footprint:idle",
}


def measure(group):
    try:
        return [figure.plain() for figure in resolve_name(f"tests.benchmarks.{GROUPS[group]}")()]
    finally:
        # After an error, the computer's process would be waited for without end.
        for child in multiprocessing.active_children():
            child.terminate()


def in_a_fresh_process(group):
    """So that no group finds another's caches warm, or its memory taken."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return [{"group": group, **it} for it in pool.submit(measure, group).result()]


def show(figures):
    table = Table("Figure", "Measured", "Baseline", "Result", "Target", "", box=None)
    for it in figures:
        target = f"at {'least' if it['at_least'] else 'most'} {it['target']:,g}"
        table.add_row(
            it["name"],
            f"{_number(it['measured'])} {it['unit']}",
            f"{_number(it['baseline'])} {it['unit']}" if it["baseline"] else "",
            f"{_number(it['result'])}{'×' if it['baseline'] else ''}",
            target,
            "met" if it["met"] else "[red]MISSED",
        )
    console = Console()
    console.width = max(console.width, 132)
    console.print(table)


def _number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


@click.command(epilog=f"The groups are {', '.join(GROUPS)}.")
@click.argument("groups", nargs=-1, type=click.Choice(GROUPS), metavar="[GROUP]...")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--cpu", is_flag=True, help="Time frames and launch by CPU time.")
def main(groups, as_json, cpu):
    """Measure the named groups of figures, or all of them. A miss is reported, not an error."""
    figures = []
    with tempfile.TemporaryDirectory() as home:
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
        os.environ.update(SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
        os.environ.update(SANDTABLE_HOME=home, BENCHMARK_CLOCK="cpu" if cpu else "wall")
        for group in groups or GROUPS:
            print(f"measuring {group}", file=sys.stderr)
            try:
                figures += in_a_fresh_process(group)
            except ModuleNotFoundError as error:
                sys.exit(f"{error}: install the benchmark extra, pip install -e '.[benchmark]'")
    machine = f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    if as_json:
        clock = os.environ["BENCHMARK_CLOCK"]
        print(json.dumps({"machine": machine, "clock": clock, "figures": figures}, indent=2))
    else:
        print(machine)
        show(figures)


if __name__ == "__main__":
    main()
