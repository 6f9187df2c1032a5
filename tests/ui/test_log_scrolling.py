import pygame

from game.engine.events import Event
from tests.ui.window import Window


def scrolled_back():
    return Window().play("chests", ["human", "random"], 3).key("PgDn")


def top_row(window):
    log = window.battle._frame.log
    rows = (it for it in window.app.canvas.spots if it.command and log.contains(it.area))
    return next(rows).command.label


def test_the_rows_being_read_stay_put_as_new_ones_come_in():
    window = scrolled_back()
    reading = top_row(window)
    runners = [it.name for it in window.state.pieces.values() if it.seat == 1][:4]
    news = ["A door slams", *(f"{it} ducks" for it in runners)]
    window.battle.stage.log += [Event("mordheim.move", it, 1, seat=1) for it in news]
    window.send(pygame.Event(pygame.WINDOWEXPOSED))
    assert top_row(window) == reading
    assert window.battle.log.scrolled == 3 + 2


def test_a_click_on_the_count_goes_back_to_the_newest_row():
    window = scrolled_back()
    assert top_row(window) != window.battle.stage.log[-1].text
    assert top_row(window.press("Newest")) == window.battle.stage.log[-1].text
    assert "Newest" not in window.labels


def test_giving_an_order_goes_back_to_the_newest_row():
    window = scrolled_back()
    window.battle.act(window.battle.decision.options[-1].action)
    assert window.settle().battle.log.scrolled == 0
