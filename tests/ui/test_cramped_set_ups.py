"""A played Mordheim set-up warns of a nook, and has a way on when something finds no room."""

import re

import pytest

from game.scenarios.chests.setup import ChooseSegment
from tests.maps.drawn import with_shapes
from tests.scenarios.chests.test_setup import horde
from tests.ui.window import Window

PLAYED = {"quick_setup": False}
NOOK = (("wall", 11, 0, 0.3, 4.3), ("wall", 14, 0, 0.3, 4.3), ("wall", 11, 4, 1.6, 0.3))
"""Against the north wall, with a way out 1.4″ wide."""
IN_THE_NOOK = (12.6, 2.4)
FIXED = '<properties><property name="fixed" type="bool" value="true"/></properties>'


def house_with(folder, *walls):
    path = with_shapes(folder, "house-48.tmx", *walls)
    text = re.sub(r'(<object id="9\d{3}"[^>]*)/>', rf"\1>{FIXED}</object>", path.read_text("utf-8"))
    path.write_text(text, "utf-8")
    return path


def setting_up(scenario, **request):
    return Window().play(scenario, ["human", "human"], 2, options=PLAYED, **request)


def until(window, step, seat):
    """Give the last plain answer to each question before this one."""
    while True:
        if window.screen is not window.battle:
            window.key("Enter")
        if isinstance(window.state.steps[-1], step) and window.battle.decision.seat == seat:
            return window
        window.battle.act(window.battle.decision.options[-1].action)
        window.settle()


def by_the_north_wall(path, roster):
    window = setting_up("chests", map=path, rosters=(roster, "skaven"))
    return until(window, ChooseSegment, 0).click((16, 4))


@pytest.mark.parametrize(("base", "shut_in"), [(25, False), (50, True)])
def test_a_nook_too_narrow_to_leave_is_warned_of_and_allowed(tmp_path, base, shut_in):
    path = house_with(tmp_path, *NOOK)
    window = by_the_north_wall(path, horde(tmp_path, 1, base)).key("Tab")
    (man,), tip = window.battle.selected, window.hover(IN_THE_NOOK).battle.tool.tip
    assert (tip and tip.title) == ("Shut in" if shut_in else None)
    window.click(IN_THE_NOOK).press("Deploy the rest for me").press("Ready")
    if shut_in:
        assert window.screen.words.startswith("Man 0 will be shut in")
        window.press("Deploy anyway")
    assert window.state.turn == 1
    assert window.state.pieces[man].at == pytest.approx(IN_THE_NOOK, abs=0.05)
