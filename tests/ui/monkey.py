"""Plays in the window by random clicks, to find the orders that only a person would give.

python -m tests.ui.monkey SCENARIO FIRST_SEED GAMES
"""

import os
import sys
import tempfile
import traceback
from random import Random

import pygame

from game.catalog import CATALOG
from tests.ui.window import Window

ELSEWHERE = {"F1", "F10", "E"}
"""The keys of the buttons that lead away from the battle."""


def clicked_through(scenario, seed, most=1500):
    """The window, after a whole game or `most` clicks. A crash fails `Window.send`."""
    rng, rules = Random(seed), CATALOG[scenario].engine.scenario
    players = ["human", rng.choice(("human", "normal", "random"))]
    rng.shuffle(players)
    switches = (it.name for it in rules.settings if isinstance(it.default, bool))
    options = {name: rng.random() < 0.6 for name in switches}
    rosters = tuple(map(rng.choice, filter(None, map(rules.roster_choices, (0, 1)))))
    window = Window().play(scenario, players, seed, rosters=rosters, options=options)
    for _ in range(most):
        if window.state.over:
            break
        _fiddle(window, rng)
    return window


def _fiddle(window, rng):
    tool, lot = window.battle.tool, rng.random()
    if window.screen is not window.battle or tool is None:
        window.key("Enter" if lot < 0.7 else "Esc")
    elif lot < 0.12:
        window.key("I", "J")
    elif lot < 0.15:
        window.key(rng.choice(("Z", "Y", "N", "Space", "Tab", "Enter")))
    elif lot < 0.35 and (ready := list(filter(tool.desk.where, tool.ready()))):
        window.click(rng.choice(ready))
    elif lot < 0.8 and (places := [*tool.targets(), *_near_someone(window, rng)]):
        window.click(
            tuple(rng.choice(places)), pygame.BUTTON_RIGHT if lot > 0.79 else pygame.BUTTON_LEFT
        )
    else:
        spots = (it for it in window.app.canvas.spots if it.command and it.command.enabled)
        if buttons := [it for it in spots if it.command.key not in {*ELSEWHERE, ""}]:
            window.click_at(rng.choice(buttons).area.center)


def _near_someone(window, rng):
    desk = window.battle.tool.desk
    if places := list(filter(None, map(desk.where, desk.selected or desk.view.pieces))):
        x, y = rng.choice(places)
        yield x + rng.uniform(-4, 4), y + rng.uniform(-4, 4)


def main(scenario, first, games):
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    failed = 0
    for seed in range(int(first), int(first) + int(games)):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            os.environ["SANDTABLE_HOME"] = home
            try:
                window = clicked_through(scenario, seed)
            except Exception:
                failed += 1
                print(f"seed {seed} failed\n{traceback.format_exc()}", flush=True)
            else:
                orders, state = len(window.battle.history.entries), window.state
                ending = "finished" if state.over else "unfinished"
                print(f"seed {seed}: {orders} orders, turn {state.turn}, {ending}", flush=True)
                window.shell.back_to_menu()
                window.app.window.destroy()
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
