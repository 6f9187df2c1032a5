"""A panel that is left alone shows what it would if it were drawn afresh."""

from random import Random

import pygame
import pytest

from game.catalog import CATALOG
from game.engine.scenario import Request
from game.lessons import library
from game.ui.panels import bars, card, tray
from game.ui.screens.learn import open_lesson
from game.ui.screens.result import ResultSheet
from game.ui.screens.sandbox import open_sandbox
from tests.ui.test_drawing import difference
from tests.ui.window import Window

SHOWING_THROUGH = 10
"""The track keeps the 3% of the board that showed through it when it was drawn."""


def playing(scenario):
    return Window(speed=4).play(scenario, ["human", "random"])


def watching(scenario):
    window = Window().play(scenario, ["human", "random"])
    window.battle.match.players[0] = "random"
    window.battle.reseat()
    return window


def replaying(scenario):
    window = watching(scenario)
    while len(window.battle.history.entries) < 25:
        window.battle.update(0.5)
    window.battle._replay()
    return window.send().press("Play")


def learning(name):
    window = Window(speed=4)
    open_lesson(window.shell, library.files()[name])
    return window.send()


def editing(scenario):
    window = Window()
    open_sandbox(window.shell, CATALOG[scenario].engine, Request(2, 1))
    return window.send()


def gesture(window, chance):
    """Time passes, and the mouse moves, drags or zooms; none of which redraws every panel."""
    width, height = window.app.canvas.surface.size
    at = (chance.uniform(0, width), chance.uniform(0, height))
    stage = window.screen.stage
    if places := [*filter(None, map(stage.position, stage.view.pieces))]:
        at = chance.choice([at, stage.camera.to_pixels(chance.choice(places))])
    moved = pygame.Event(pygame.MOUSEMOTION, pos=at)
    wheel = pygame.Event(pygame.MOUSEWHEEL, x=0, y=chance.choice([-1, 1]))
    window.send(*chance.choice([[moved], [moved], [moved, wheel], []]), seconds=0.05)


def outside_the_board(window):
    picture = window.app.canvas.surface.copy()
    picture.fill(0, window.screen.stage.camera.clear)
    return picture


def buttons(window):
    return [(it.area, it.command and it.command.label) for it in window.app.canvas.spots]


SCREENS = [(kind, it) for kind in (playing, watching) for it in CATALOG]
SCREENS += [(replaying, "chests"), (learning, "poisoned-latch"), (editing, "kidnap")]


@pytest.mark.parametrize(("opened", "what"), SCREENS)
def test_the_panels_keep_up_with_the_mouse_and_the_game(opened, what):
    window, chance = opened(what), Random(1)
    for step in range(40):
        if step == 25:
            window.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(400, 200), button=3))
        gesture(window, chance)
        if isinstance(window.screen, ResultSheet):
            window.screen.close()
        window.screen.update = lambda _: False
        window.screen.stage.camera._rough_frames = 0
        window.send(pygame.Event(pygame.MOUSEWHEEL, x=0, y=0))
        kept, spots = outside_the_board(window), buttons(window)
        window.send(pygame.Event(pygame.WINDOWEXPOSED))
        del window.screen.update
        assert buttons(window) == spots
        assert difference(kept, outside_the_board(window)) <= SHOWING_THROUGH


@pytest.mark.parametrize(("opened", "what"), SCREENS)
def test_nothing_that_floats_over_the_board_is_lost_while_it_is_dragged(opened, what):
    window = opened(what)
    window.screen.stage.skip()
    window.screen.stage.camera.zoom_by(4)
    window.screen.stage.camera.update(10)
    window.screen.update = lambda _: False
    window.hover_at((660, 330))
    window.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(400, 200), button=3))
    window.screen.stage.camera._rough_frames = 0
    window.send(pygame.Event(pygame.WINDOWEXPOSED))
    for at in ((430, 230), (440, 240)):
        window.send(pygame.Event(pygame.MOUSEMOTION, pos=at))
    kept = window.app.canvas.surface.copy()
    window.send(pygame.Event(pygame.WINDOWEXPOSED))
    assert difference(kept, window.app.canvas.surface) <= SHOWING_THROUGH


@pytest.mark.parametrize("event", [{"pos": (430, 230)}, {"x": 0, "y": 1}])
def test_a_lesson_keeps_its_caption_while_the_camera_moves(event):
    window = learning("poisoned-latch").key("+", "+")
    window.hover_at((660, 330))
    window.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(400, 200), button=3))
    caption = pygame.Rect(60, 445, 600, 25)
    before = window.app.canvas.surface.subsurface(caption).copy()
    window.send(pygame.Event(pygame.MOUSEMOTION if "pos" in event else pygame.MOUSEWHEEL, event))
    assert difference(before, window.app.canvas.surface.subsurface(caption)) <= SHOWING_THROUGH


def test_pointing_at_the_floor_redraws_no_panel_that_it_cannot_change(monkeypatch):
    window = playing("chests").hover_at((600, 400))
    drawn = []
    for module, name in ((bars, "draw_top_bar"), (tray, "draw_tray"), (card, "draw_note")):
        monkeypatch.setattr(module, name, lambda *_, name=name: drawn.append(name))
    window.hover_at((610, 404))
    assert drawn == []
    window.send(pygame.Event(pygame.WINDOWEXPOSED))
    assert len(drawn) == 3
