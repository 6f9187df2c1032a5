"""What the window costs to start, to keep open and to leave alone."""

import os
import subprocess
import sys
import time
from itertools import count, cycle, islice
from pathlib import Path
from statistics import median

import psutil
import pygame

from game.catalog import CATALOG
from game.engine.scenario import Request
from game.matches import new_match
from game.resources import user_folder
from game.ui.play.thinker import Thinker
from game.ui.screens.battle import open_match
from tests.benchmarks.figures import BY_CPU, Figure, timed
from tests.benchmarks.frames import SIZE
from tests.ui.window import Window

LAUNCHES = 9
BARE = f"""
import os, pygame, pygame_gui, pymunk, pytmx
pygame.display.init()
pygame.display.set_mode({SIZE})
pygame.display.flip()
os._exit(0)
"""
UNTIL_THE_FIRST_FRAME = f"""
import os, sys
from game.cli import main
from game.ui.app import App
from game.ui.screens.battle import Battle

def one_frame(app):
    app.window.size = {SIZE}
    drew = app.frame([], 0)
    os._exit(0 if drew and isinstance(app.shell.screens[-1], Battle) else 1)

App.run = one_frame
main(["play", sys.argv[1], "--seed", "1"])
"""
GAMES, IDLE_SECONDS = 10, 2


def launch():
    """The first run of each is not counted: it writes the bytecode that an installed game has."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = str(user_folder() / "bytecode")
    _run(BARE)
    for name in CATALOG:
        _run(UNTIL_THE_FIRST_FRAME, name)
        rounds = [(_run(UNTIL_THE_FIRST_FRAME, name), _run(BARE)) for _ in range(LAUNCHES)]
        ours, bare = (median(it) * 1000 for it in zip(*rounds, strict=True))
        yield Figure(f"Launch to the first frame, {name}", ours, "ms", 4, bare)


def _run(*script):
    def run():
        command, root = [sys.executable, "-c", *script], Path(__file__).parents[2]
        # Ending at once leaves multiprocessing to complain of what was not closed.
        subprocess.run(command, check=True, cwd=root, stderr=subprocess.DEVNULL)

    return timed(run, clock=(lambda: sum(os.times()[2:4])) if BY_CPU else time.perf_counter)


def memory():
    """The scenarios in turn, so the sixth game and the tenth are of the same one."""
    window, most, together = Window(size=SIZE), [], []
    window.shell.thinker = Thinker()
    for seed, name in enumerate(islice(cycle(CATALOG), GAMES), 1):
        alone, both = zip(*_watch_a_game(window, name, seed), strict=True)
        most.append(max(alone))
        together.append(max(both))
    window.shell.thinker.close()
    yield Figure("Memory over ten games, the window", max(most), "MB", 300)
    yield Figure("Memory, with the thinking process", max(together), "MB", 300)
    yield Figure("Memory, tenth game against sixth", most[9], "MB", 1.1, most[5])


def _watch_a_game(window, name, seed):
    """The window's megabytes, alone and with its children, at a frame in every 40 decisions."""
    engine = CATALOG[name].engine
    seats = engine.scenario.default_seats
    open_match(window.shell, new_match(engine, Request(seats, seed), ["random"] * seats))
    battle, marks = window.battle, count(0, 40)
    while battle.decision is not None:
        mark = next(marks)
        while len(battle.history.entries) < mark and battle.decision is not None:
            battle.update(1)
            time.sleep(0.0002)
        window.send(pygame.Event(pygame.WINDOWEXPOSED))
        while battle.idle():
            pass
        own = psutil.Process()
        yield own.memory_info().rss / 1e6, sum(map(_resident, (own, *own.children()))) / 1e6


def _resident(process):
    """Where the system can tell, a library that both processes load is counted once."""
    info = process.memory_full_info()
    return getattr(info, "pss", info.rss)


def idle():
    for name in CATALOG:
        window = Window(size=SIZE, speed=1)
        others = CATALOG[name].engine.scenario.default_seats - 1
        window.play(name, ["human"] + ["random"] * others)
        yield Figure(f"Idle window, {name}", _share_of_a_core(window.app), "% of a core", 5)


def _share_of_a_core(app):
    """The app's own loop, left alone once it has done its work ahead."""
    while app.shell.screens[-1].idle():
        pass
    frame, began, marks = app.frame, time.perf_counter(), []

    def watched(events, seconds):
        if (elapsed := time.perf_counter() - began) > 1:
            marks.append((elapsed, time.process_time()))
        if elapsed > 1 + IDLE_SECONDS:
            app.shell.screens.clear()
        return frame(events, seconds)

    app.frame = watched
    app.run()
    app.window.destroy()
    return 100 * (marks[-1][1] - marks[0][1]) / (marks[-1][0] - marks[0][0])
