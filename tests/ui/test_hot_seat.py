"""What each of two people at one screen keeps, and what he never sees of the other's."""

import pygame
from msgspec.structs import replace

from tests.ui.test_alkemy_questions import in_a_fight
from tests.ui.test_kidnap import defenders_go


def next_go(window):
    seat = window.state.seat
    while window.state.seat == seat or window.screen is not window.battle:
        window.key("Enter")
    return window


def pixels(window):
    return pygame.image.tobytes(window.app.canvas.surface, "RGB")


def test_each_player_has_his_own_zoom_back_after_a_hand_over():
    window = defenders_go().key("+", "+", "+")
    camera = window.battle.stage.camera
    defenders = camera.zoom
    assert next_go(window).state.seat == 0 and not camera.zoomed_by_hand
    attackers = window.key("-").battle.stage.camera.zoom
    for zoom in (defenders, attackers, defenders):
        assert next_go(window).battle.stage.camera.zoom == zoom and camera.zoomed_by_hand


def test_the_attacker_never_inherits_the_defenders_view():
    plain = pixels(next_go(defenders_go()))
    assert pixels(next_go(defenders_go().key("+", "+", "+").click("victim"))) == plain


def test_no_frame_shows_a_combat_card_before_the_other_is_chosen():
    def frames(key):
        window = in_a_fight()
        window.shell.settings = replace(window.shell.settings, speed=1)
        seen = [hash(pixels(window.send(pygame.Event(pygame.KEYDOWN, key=key, mod=0))))]
        while window.battle.tool is None:
            seen.append(hash(pixels(window.send(seconds=0.02))))
        return seen

    quick = frames(pygame.K_1)
    assert len(quick) > 3 and frames(pygame.K_4) == quick
