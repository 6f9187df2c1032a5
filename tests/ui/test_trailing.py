"""A group's preview takes several frames. The clock here allows one part of it in each."""

from itertools import count

import pygame
import pytest

from game.engine.piecemeal import finished
from game.rules.mordheim import previews
from game.ui.kit import trailing
from tests.ui.window import Window

NORTH, SOUTH = (12, 20), (12, 28)


@pytest.fixture(autouse=True)
def slow_machine(monkeypatch):
    monkeypatch.setattr(trailing, "perf_counter", count().__next__)


def with_everyone(scenario="kidnap"):
    return Window().play(scenario, ["human", "normal"]).key("A")


def sweep_to(window, point):
    """One frame with the mouse there."""
    pixel = window.battle.stage.camera.to_pixels(point)
    return window.send(pygame.Event(pygame.MOUSEMOTION, pos=pixel))


def planned(tool):
    return finished(tool.together(tool.pointer.at)).action


@pytest.mark.parametrize("scenario", ["kidnap", "chests"])
def test_no_frame_has_to_search_for_more_than_one_of_a_group(scenario, monkeypatch):
    window, searched, search = with_everyone(scenario), [], previews.whole_way
    monkeypatch.setattr(previews, "whole_way", lambda *it: searched.append(it[1].id) or search(*it))
    sweep_to(window, window.battle.stage.camera.centre)
    everyone = set(searched)
    while window.battle.pointer.trails:
        assert len(set(searched)) <= 1
        searched.clear()
        everyone |= set(window.send() and searched)
    assert everyone == set(window.battle.selected)


def test_previews_keep_coming_while_the_mouse_moves_and_end_where_it_stops():
    window, shown = with_everyone(), set()
    for frame in range(90):
        shown.add(sweep_to(window, (12, 20 + frame / 10)).battle.tool.preview is not None)
    assert shown == {False, True}
    tool = window.hover(NORTH).battle.tool
    assert tool.preview.action == planned(tool)


def test_the_window_does_not_sleep_on_an_unfinished_preview():
    window = with_everyone()
    while window.battle.idle():
        pass
    assert sweep_to(window, NORTH).battle.idle()
    assert not window.hover(NORTH).battle.idle()


def test_a_quick_click_goes_where_it_points_and_not_where_the_preview_shows():
    waited = with_everyone().hover(SOUTH).click(SOUTH)
    assert with_everyone().hover(NORTH).click(SOUTH).state.pieces == waited.state.pieces


def test_a_preview_for_the_group_does_not_arrive_once_it_is_let_go():
    window = sweep_to(with_everyone().hover(SOUTH), NORTH).send().key("Esc").hover(NORTH)
    assert window.battle.tool.preview is None


def test_selecting_the_same_group_again_keeps_its_preview():
    tool = with_everyone().hover(NORTH).key("A").battle.tool
    assert tool.preview.action == planned(tool)
