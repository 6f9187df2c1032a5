"""What is on the screen between one position and the next."""

from itertools import pairwise
from math import dist

import pygame
import pytest
from msgspec.structs import replace

from game.board.hexes import WEST
from game.engine.actions import Concede
from game.engine.events import Event
from game.lessons import library
from game.ui.board.effects import Vanish
from game.ui.scenes.chests import scene as chests
from game.ui.scenes.kidnap import scene as kidnap
from game.ui.scenes.knight_hawks.effects import Explosion
from game.ui.screens.learn import open_lesson
from tests.ui.test_freighter import seated, ship
from tests.ui.test_market import BY_THE_JAR, JAR, at_market
from tests.ui.window import Window

REDRAW = pygame.Event(pygame.WINDOWEXPOSED)
ENTER = pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)


def lesson_frames(name, when):
    """Draw, and give the stage at, each moment of a lesson whose event passes `when`."""
    window = Window(size=(640, 360), speed=1)
    open_lesson(window.shell, library.files()[name])
    screen = window.send().screen
    while screen.playing:
        screen.framed = True
        screen.update(0.1)
        if screen.stage.playing and when(screen.stage.current):
            window.send(REDRAW)
            yield screen.stage


def ship_frames(window):
    """Each ship's place and length as drawn, frame by frame, once Enter is pressed."""
    window.shell.settings = replace(window.shell.settings, speed=1)
    scene, stage = window.battle.scene, window.battle.stage
    turn = stage.view.seat, stage.view.phase
    frames = [dict(scene.drawn)]
    window.send(ENTER)
    while stage.busy and (stage.view.seat, stage.view.phase) == turn:
        frames.append(dict(scene.drawn))
        window.send(REDRAW, seconds=0.02)
    return frames


def test_ships_slide_to_make_room_and_do_not_jump():
    ships = {"P7": ship(14, 10, 4, facing=WEST), "U1": ship(10, 10, 0), "U2": ship(10, 10, 0)}
    frames = ship_frames(
        seated(ships),
    )
    first, last = frames[0]["U1"], frames[-1]["U1"]
    moved = dist(first.at, last.at)
    steps = [dist(a["U1"].at, b["U1"].at) for a, b in pairwise(frames)]
    assert moved > 0.3 and max(steps) < moved / 5


def test_no_ship_takes_the_place_of_one_that_is_exploding():
    dice = {"hawks.to-hit": [1, 99, 99, 99], "hawks.damage": [1], "hawks.hull": [9, 9]}
    ships = {"P7": ship(10, 10), "U1": ship(12, 10, 0, mr=0), "U2": ship(12, 10, 0, mr=0)}
    window = seated(ships, dice, phase="offensive").click("U1")
    window.shell.settings = replace(window.shell.settings, speed=1)
    stage, gaps = window.send(ENTER).battle.stage, []
    while stage.busy:
        window.send(seconds=0.1)
        blasts = (it for it in stage.playing if isinstance(it.effect, Explosion) and it.t < 0.7)
        gaps += [dist(it.effect.at, stage.position("U2")) for it in blasts]
    assert gaps and min(gaps) > 0.3


@pytest.mark.parametrize(("answer", "throws"), [("Re-roll the 1", 2), ("Let the dice stand", 1)])
@pytest.mark.parametrize("second", [1, 3])
def test_dice_with_a_choice_tumble_when_thrown_and_again_only_if_re_rolled(answer, throws, second):
    pieces = {"araoui": {"at": BY_THE_JAR, "uchronia": "once"}, "lee-ping": {"at": (40, 33)}}
    window, heard = at_market(pieces, {"vessel.check": [1, second]}).click("araoui"), []
    window.shell.sounds.play = heard.append
    assert window.click(JAR) and heard.count("dice") == 1
    window.press(answer)
    assert heard.count("dice") == throws and not window.battle.stage.unsettled


def test_dice_that_a_concession_leaves_unsettled_are_cleared():
    pieces = {"araoui": {"at": BY_THE_JAR, "uchronia": "once"}, "lee-ping": {"at": (40, 33)}}
    window = at_market(pieces, {"vessel.check": [1]}).click("araoui").click(JAR)
    window.battle.act(Concede(0))
    assert not window.settle().battle.stage.unsettled


def test_the_captives_name_walks_with_her_and_her_escape_is_no_loss(monkeypatch):
    named, nerves = [], []
    monkeypatch.setattr(kidnap, "draw_name", lambda pen, at, *_: named.append(at))
    monkeypatch.setattr(kidnap, "draw_nerve", lambda *args: nerves.append(args))
    places = set()
    for stage in lesson_frames("escort", lambda event: event.piece == "victim"):
        if at := stage.position("victim"):
            assert named[-1] == at
            places.add(at)
    assert len(places) > 2 and not nerves


def test_a_falling_tent_does_not_hide_those_in_it(monkeypatch):
    drawn = []
    monkeypatch.setattr(Vanish, "draw", lambda *_: drawn.append("tent"))
    monkeypatch.setattr(kidnap.KidnapScene, "draw_pieces", lambda *_: drawn.append("pieces"))
    next(lesson_frames("tent-collapse", lambda event: event.cue == "collapse"))
    assert drawn[-2:] == ["tent", "pieces"]


@pytest.mark.parametrize("lesson", ["out-of-the-house", "carrying-chests"])
def test_a_chest_is_still_drawn_while_its_carrier_fades(lesson, monkeypatch):
    held, picture = [], chests._held_picture

    def noting(chest, pen):
        held.extend(chest.carriers)
        return picture(chest, pen)

    def is_a_carriers_end(event):
        held.clear()
        return event.removed and event.cue != "lift"

    monkeypatch.setattr(chests, "_held_picture", noting)
    stage = next(lesson_frames(lesson, is_a_carriers_end))
    assert stage.current.piece in held


def test_one_who_moves_with_others_arrives_before_his_next_move():
    window = Window(speed=1).play("kidnap", ["human", "human"])
    stage, (a, b, *_) = window.battle.stage, window.state.pieces
    moves = (a, ((1, 1), (11, 1))), (b, ((1, 3), (2, 3))), (a, ((11, 1), (12, 1)))
    stage.queue += [(Event("walk", "", 1, piece=it, path=path), stage.view) for it, path in moves]
    stage.follows, seen = False, []
    while stage.queue or not seen:
        stage.update(0.02, window.shell.settings)
        seen.append(stage.position(a))
    assert max(map(dist, seen, seen[1:])) < 0.5
