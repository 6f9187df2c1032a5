"""Each go opens close enough to read the tokens, and says where the rest lies."""

import pytest

from game.board.lines import step
from game.engine.events import Event
from game.ui.kit import widgets
from tests.ui.test_kidnap import ARCHER, SHEIKH, at_table
from tests.ui.window import Window

READABLE = 30
"""A token's width, in layout units."""


def sees_its_side(window, seat):
    camera, view = window.battle.stage.camera, window.battle.stage.view
    own = [it for it in view.pieces.values() if it.seat == seat and it.at]
    across = min(2 * it.radius for it in own) * camera.zoom / camera.scale
    return across >= READABLE and all(
        camera.clear.collidepoint(camera.to_pixels(it.at)) for it in own
    )


@pytest.mark.parametrize(
    ("scenario", "seats", "seat"),
    [("market", 2, 0), ("market", 2, 1), ("chests", 4, 0), ("chests", 4, 2), ("chests", 6, 5)],
)
def test_a_first_go_opens_on_the_players_own_side(scenario, seats, seat):
    players = ["human" if it == seat else "easy" for it in range(seats)]
    window = Window(size=(1280, 720)).play(scenario, players)
    while window.battle.tool.decision.rule == "alkemy.initiative":
        window.key("1")
    assert sees_its_side(window, seat)


@pytest.mark.parametrize("seat", [0, 1])
def test_the_market_does_not_see_saw_as_the_enemy_runs_up(seat):
    players = ["human" if it == seat else "easy" for it in range(2)]
    window = Window(size=(1280, 720), speed=1).play("market", players)
    while window.battle.tool.decision.rule == "alkemy.initiative":
        window.key("1")
    stage = window.battle.stage
    centre = stage.camera.centre.copy()
    runner = next(it for it in stage.view.pieces.values() if it.seat != seat and not it.activated)
    path = runner.at, step(runner.at, (runner.at[0], 18), 8)
    stage.queue.append((Event("alkemy.run", "", 1, piece=runner.id, path=path), stage.view))
    while stage.busy:
        window.battle.update(0.02)
        assert stage.camera.centre.distance_to(centre) < 1
    assert stage.camera.shows(path[-1]) and sees_its_side(window, seat)


def test_an_exhibition_follows_each_warband_until_the_watcher_zooms():
    window = Window(size=(1280, 720)).play("chests", ["human"] * 4)
    battle, first = window.battle, window.state.seat
    battle.match.players[:] = ["easy"] * 4
    battle.reseat()

    def next_go():
        seat = battle.stage.view.seat
        while battle.stage.view.seat == seat:
            battle.update(0.0005)
        battle.stage.camera.update(10)

    next_go()
    assert sees_its_side(window, battle.stage.view.seat) and not sees_its_side(window, first)
    battle.stage.camera.show_all()
    zoom = battle.stage.camera.zoom
    next_go()
    assert battle.stage.camera.zoom == zoom


def test_chests_out_of_view_are_signposted(monkeypatch):
    window, said = Window().play("chests", ["human"] * 4), []
    monkeypatch.setattr(
        widgets,
        "pill",
        lambda _, at, words, *look: said.append(words) or widgets.pill_area(at, words),
    )
    window.key("Home")
    assert not said
    window.battle.stage.camera.frame([(3, 3)])
    window.hover_at((600, 400))
    assert said == ["To the chests"]


def shooting_at(x, by_hand=True):
    """The camera is close on the archer as his movement phase ends."""
    window = at_table({ARCHER: {"at": (8, 24)}, SHEIKH: {"at": (x, 24)}})
    camera = window.battle.stage.camera
    camera.frame([(8, 24)], closest=80)
    camera.zoomed_by_hand = by_hand
    assert not camera.shows((x, 24))
    return window.key("Enter"), camera


@pytest.mark.parametrize(("x", "by_hand"), [(18, True), (18, False), (30, False)])
def test_a_shooter_is_brought_into_view_with_his_nearest_target(x, by_hand):
    _, camera = shooting_at(x, by_hand)
    assert camera.shows((8, 24)) and camera.shows((x, 24))


def test_a_sign_points_to_targets_too_far_off_to_be_shown(monkeypatch):
    labels, pill = [], widgets.pill
    monkeypatch.setattr(widgets, "pill", lambda *it: labels.append(it[2]) or pill(*it))
    _, camera = shooting_at(30)
    assert camera.shows((8, 24)) and "To his targets" in labels
