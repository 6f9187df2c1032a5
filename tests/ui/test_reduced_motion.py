"""Reduced motion loses the motion, and none of what it told."""

import pygame
from msgspec.structs import replace

from game.scenarios.market.vessels import RING, Latch
from game.ui.board.pen import Pen
from game.ui.scenes.knight_hawks.geometry import centre
from tests.ui.test_animation import ENTER, REDRAW
from tests.ui.test_freighter import click, seated, ship
from tests.ui.test_market import BY_THE_JAR, JAR, at_market


def board_as_it_stands(window, rule):
    """The board's pixels in each frame of the first event under this rule."""
    window.shell.settings = replace(window.shell.settings, speed=1, reduced_motion=True)
    stage = window.battle.stage
    while not (stage.current and stage.current.rule == rule):
        assert stage.busy
        window.battle.update(0.02)
    event = stage.current
    while stage.current is event:
        board = window.send(REDRAW).app.canvas.surface.subsurface(stage.camera.clear)
        yield pygame.image.tobytes(board, "RGB")
        window.battle.update(0.15)


def calls_to(monkeypatch, name):
    calls, method = [], getattr(Pen, name)
    monkeypatch.setattr(Pen, name, lambda *a, **k: calls.append(a[1:]) or method(*a, **k))
    return calls


def test_the_ring_of_the_poison_stands_still(monkeypatch):
    pieces = {"araoui": {"at": BY_THE_JAR}, "lee-ping": {"at": (40, 33)}}
    marked = {"sites": {JAR: {"marks": [0]}}}
    window = at_market(pieces, {Latch.rule: [4]}, facts=marked).click("araoui")
    window.battle.tool.commands()[0].run()
    rings, ring = calls_to(monkeypatch, "ring"), (window.state.terrain[JAR].at, RING)
    pictures = set()
    for picture in board_as_it_stands(window, Latch.rule):
        assert ring in [it[:2] for it in rings]
        rings.clear()
        pictures.add(picture)
    assert len(pictures) == 1


def test_a_ship_is_shown_where_defensive_fire_caught_it(monkeypatch):
    ships = {"P1": ship(5, 8, 10), "U4": ship(10, 10)}
    window = seated(ships, {"hawks.to-hit": [99]}).key("Enter").settle()
    click(window.press("Laser battery"), (6, 8)).send(ENTER)
    sprites, pictures = calls_to(monkeypatch, "sprite"), set()
    for picture in board_as_it_stands(window, "hawks.to-hit"):
        assert centre((6, 8)) in [it[1] for it in sprites]
        sprites.clear()
        pictures.add(picture)
    assert len(pictures) == 1
