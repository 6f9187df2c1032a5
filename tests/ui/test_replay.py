import pygame
import pytest
from msgspec.structs import replace

from game.engine.actions import Concede
from game.engine.dice import D6, Roll
from game.engine.events import Event
from game.ui.screens.battle import Battle, open_match
from game.ui.screens.odds import Odds
from tests.ui.window import Window


def after_a_turn():
    window = Window().play("kidnap", ["human", "normal"]).press("Everyone").click((15, 24))
    while window.state.turn == 1:
        window.key("Enter")
    return window


def finished():
    window = after_a_turn()
    window.battle.act(Concede(0))
    open_match(window.shell, window.battle.match)
    return window.settle()


def test_an_unfinished_game_gives_no_secret_away():
    window = after_a_turn().press("Menu").press("Replay")
    replay = window.screen
    for index in range(len(replay.moments)):
        replay.go_to(index)
        assert replay.stage.view.pieces["victim"].at is None
    assert not any("Layla" in event.text for event in replay.stage.log)
    assert "Secrets shown" not in window.labels


def test_a_finished_game_is_seen_with_secrets_or_as_any_seat():
    window = finished()
    assert window.screen.stage.view.pieces["victim"].at is not None
    window.press("Secrets shown").press("Step")
    assert window.screen.stage.view.viewer == 0
    assert window.screen.stage.view.pieces["victim"].at is None


@pytest.mark.parametrize(("key", "by"), [("Space", 0), ("←", -1), ("→", 1)])
def test_a_replay_in_play_stops_or_steps_from_the_moment_that_is_shown(key, by):
    window = finished()
    replay = window.screen
    replay.go_to(0)
    window.shell.settings = replace(window.shell.settings, speed=1)
    window.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0)).send(seconds=0.01)
    shown = len(replay.stage.log)
    assert replay.playing and replay.stage.queue
    assert len(window.key(key).settle().screen.stage.log) == shown + by


def test_pausing_a_replay_leaves_the_dice_in_the_tray():
    window = finished()
    replay = window.screen
    tray = replay.stage.tray = [Event("", "", 1, roll=Roll(D6, (face,))) for face in (2, 3)]
    replay.playing = True
    replay._toggle()
    assert not replay.playing and replay.stage.tray == tray


def test_dice_in_the_air_land_when_a_replay_is_paused():
    window = finished()
    window.shell.settings = replace(window.shell.settings, speed=1)
    replay = window.screen
    replay.go_to(0)
    replay.playing = True
    while not replay.stage.tumbling:
        replay.update(0.02)
    replay._toggle()
    assert replay.stage.log[-1] is replay.stage.tray[-1]


def test_the_timeline_is_stepped_scrubbed_and_played_to_its_end():
    window = finished()
    replay, start = window.screen, window.screen.index
    assert window.key("→", "→", "←").screen.index == start + 1
    window.press("Timeline")
    assert abs(replay.index - len(replay.moments) / 2) <= 1
    window.press("Play")
    assert replay.stage.view.outcome.winner == 1


def test_playing_on_leaves_the_save_alone_and_can_be_saved_itself():
    window = finished()
    history = window.screen.history
    entries = list(history.entries)
    window.press("Play on from here")
    assert isinstance(window.screen, Battle) and window.state.turn == 1
    assert history.entries == entries
    state = window.key("Ctrl+S", "Enter", "Esc", "Q").press("Load").labels
    assert window.press(next(it for it in state if it.startswith("kidnap turn"))).state.turn == 1


def test_an_exhibition_can_be_paused():
    window = Window(speed=1)
    open_match(window.shell, after_a_turn().battle.match)
    window.battle.match.players[0] = "normal"
    window.send(seconds=0.1).press("Pause")
    played = len(window.battle.history.entries)
    assert len(window.send(seconds=5).send(seconds=5).battle.history.entries) == played


def test_the_odds_chart_follows_its_inputs():
    window = Window().press("Odds")
    assert isinstance(window.screen, Odds)
    for game in ("Mordheim", "Knight Hawks", "Alkemy"):
        chart = (480, 100, 400, 380)
        before = window.press(game).app.canvas.surface.subsurface(chart).copy()
        arrows = [it for it in window.app.canvas.spots if it.command.label == "›"]
        for arrow in arrows[:2]:
            window.click_at(arrow.area.center)
        after = window.app.canvas.surface.subsurface(chart).copy()
        assert before.get_buffer().raw != after.get_buffer().raw


def test_changing_the_viewer_stays_at_the_same_moment():
    window = finished()
    replay = window.screen
    entries = [it.entry for it in replay.moments]
    within_an_order = [n for n in range(1, len(entries)) if entries[n - 1] == entries[n]]
    replay.go_to([n for n in within_an_order if replay.moments[n].event.seen_by is None][-1])
    shown = replay.stage.log[-1]
    window.send().press("Secrets shown")
    assert (replay.viewer, replay.stage.log[-1]) == (0, shown)


def test_a_jump_shows_where_a_warrior_was_put_out_of_action():
    window = after_a_turn()
    while not any(it.fate for it in window.state.pieces.values()):
        window.key("I").press("Do it")
    replay = window.press("Menu").press("Replay").screen
    out = next(n for n, it in enumerate(replay.moments) if "out of action by" in it.event.text)
    replay.go_to(out - 1)
    stood = replay.stage.position(replay.moments[out].event.piece)
    window.key(*"++++++")
    replay.stage.camera.reveal([(1, 47)])
    assert not window.settle().screen.stage.camera.shows(stood)
    replay.go_to(out)
    assert window.settle().screen.stage.camera.shows(stood)


def test_a_side_that_quits_the_field_is_one_key_moment():
    window = Window().play("chests", ["human"] * 3)
    window.battle.act(Concede(1))
    replay = window.settle().press("Menu").press("Replay").screen
    assert sum("quits the field" in it.event.text for it in replay.moments) > 5
    assert len(replay.keys) == 1


def test_the_timeline_is_let_go_when_a_dialog_takes_the_release():
    window = finished()
    replay, track = window.screen, window.screen._track
    window.send(window._mouse(pygame.MOUSEBUTTONDOWN, track.center, button=pygame.BUTTON_LEFT))
    held = replay.index
    assert 0 < held < len(replay.moments) - 1
    window.key("F1", "Esc").send(window._mouse(pygame.MOUSEMOTION, (track.right, 200)))
    assert replay.index == held


def test_the_replay_of_a_duel_opens_with_both_sides_in_view():
    stage = Window().play("market", ["human", "human"]).press("Menu").press("Replay").screen.stage
    places = [stage.camera.to_pixels(it.at) for it in stage.view.pieces.values() if it.at]
    assert places and all(map(stage.camera.clear.collidepoint, places))


@pytest.mark.parametrize("seats", [2, 4])
def test_a_replay_in_the_house_opens_close_enough_to_make_out_the_pieces(seats):
    stage = Window().play("chests", ["human"] * seats).press("Menu").press("Replay").screen.stage
    assert stage.camera.zoom / stage.camera.scale >= 15
