"""When the camera goes to the action, and how long the action stands."""

import pygame
import pytest
from msgspec.structs import replace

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


@pytest.mark.parametrize("speed", [1, 4])
def test_a_roll_out_of_sight_waits_for_the_camera(speed):
    window, stage, piece = a_roll_out_of_sight()
    window.shell.settings = replace(window.shell.settings, speed=speed)
    while stage.current is None:
        window.battle.update(0.02)
    assert stage.camera.shows(stage.position(piece))


def test_the_camera_leaves_the_board_in_the_hand_of_one_who_drags_it():
    window, stage, _ = a_roll_out_of_sight()
    window.send(window._mouse(pygame.MOUSEBUTTONDOWN, (600, 400), button=pygame.BUTTON_RIGHT))
    window.send(window._mouse(pygame.MOUSEMOTION, (640, 400)))
    centre = tuple(stage.camera.centre)
    stage.camera.glide_by((99, 0))
    while stage.busy:
        window.battle.update(0.05)
    assert tuple(stage.camera.centre) == centre
    window.send(window._mouse(pygame.MOUSEBUTTONUP, (640, 400), button=pygame.BUTTON_RIGHT))
    assert not stage.is_held()


def test_a_move_in_sight_is_seen_to_its_end_before_the_camera_leaves():
    window, stage, far = a_roll_out_of_sight()
    near = next(key for key in stage.view.pieces if stage.camera.shows(stage.position(key)))
    (x, y), (far_x, far_y) = stage.position(near), stage.position(far)
    moves = (near, ((x + 9, y), (x, y))), (far, ((far_x, far_y), (far_x + 0.1, far_y)))
    stage.queue.clear()
    stage.queue += [(Event("walk", "", 1, piece=it, path=path), stage.view) for it, path in moves]
    while len(stage.queue) > 1 or stage.position(near) != (x, y):
        assert stage.camera.shows((x, y)) and stage.queue
        window.battle.update(0.02)


def test_a_zoom_chosen_on_the_star_map_outlasts_the_decision():
    window = seated({"P7": ship(10, 10), "P1": ship(12, 10)}).key("-", "-", "-")
    zoom = window.battle.stage.camera.zoom
    assert window.key("Enter").settle().settle().battle.stage.camera.zoom == zoom


def test_a_zoom_too_close_for_the_question_is_given_up():
    camera = seated({"P7": ship(10, 10)}).key(*"+++").battle.stage.camera
    camera.take_in([(5, 5), (50, 35)])
    assert not camera.zoomed_by_hand and camera.zooming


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
