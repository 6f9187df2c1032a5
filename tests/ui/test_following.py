"""When the camera goes to the action, and how long the action stands."""

import pygame
import pytest

from game.engine.actions import Concede
from game.engine.dice import D6, Roll
from game.engine.events import Event
from game.ui.play.stage import GLANCE, READING
from tests.ui.test_freighter import seated, ship
from tests.ui.window import Window


def a_roll_out_of_sight():
    window = Window(speed=1).play("chests", ["human", "human"]).key(*"++++++")
    stage = window.battle.stage
    piece = next(key for key, it in window.state.pieces.items() if not stage.camera.shows(it.at))
    stage.queue.append((Event("", "", 1, piece=piece, roll=Roll(D6, (1,))), stage.view))
    return window, stage, piece


def test_a_roll_out_of_sight_waits_for_the_camera():
    window, stage, piece = a_roll_out_of_sight()
    while stage.current is None:
        window.battle.update(0.02)
    assert stage.camera.shows(stage.position(piece))


def test_the_camera_leaves_the_board_in_the_hand_of_one_who_drags_it():
    window, stage, _ = a_roll_out_of_sight()
    window.send(window._mouse(pygame.MOUSEBUTTONDOWN, (600, 400), button=pygame.BUTTON_RIGHT))
    window.battle.paused = True
    window.send(window._mouse(pygame.MOUSEMOTION, (640, 400)))
    window.battle.paused, centre = False, tuple(stage.camera.centre)
    while stage.busy:
        window.battle.update(0.05)
    assert tuple(stage.camera.centre) == centre


def test_a_zoom_chosen_on_the_star_map_outlasts_the_decision():
    window = seated({"P7": ship(10, 10), "P1": ship(12, 10)}).key("-", "-", "-")
    zoom = window.battle.stage.camera.zoom
    assert window.key("Enter").settle().settle().battle.stage.camera.zoom == zoom


@pytest.mark.parametrize(("rule", "seconds"), [("chest.claim", READING), ("other", GLANCE)])
def test_news_stands_longer_than_other_events(rule, seconds):
    stage = Window().play("chests", ["human", "human"]).battle.stage
    stage.queue.append((Event(rule, "", 1), stage.view))
    assert stage._begin_next(still=False) == seconds


def test_the_rolls_after_a_battle_do_not_hold_up_its_result():
    window = Window(speed=1).play("chests", ["human", "human"])
    battle, seconds = window.battle, 0
    battle.act(Concede(0))
    events = sum(it is not None for it, _ in battle.stage.queue)
    while window.screen is battle:
        battle.update(0.02)
        seconds += 0.02
    assert seconds < events * GLANCE / 2
