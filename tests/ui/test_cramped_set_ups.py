"""A played Mordheim set-up warns of a nook, and has a way on when something finds no room."""

import re
from random import Random

import pytest

from game.scenarios.chests.deploying import ChooseSegment
from game.scenarios.chests.setup import PlaceChest
from game.scenarios.kidnap.setup import DeployDefenders, PitchCamp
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


def small_desert(folder):
    """44″ each way, with every tent in the middle."""
    path = with_shapes(folder, "desert.tmx")
    text = path.read_text("utf-8").replace('int" value="48"', 'float" value="52.3"', 1)
    text = re.sub(
        r'( tent" gid="\d+") [^/]*', r'\1 x="1035" y="1270" width="235" height="235"', text
    )
    path.write_text(text, "utf-8")
    return path


def finish(window):
    """Press the buttons that leave it all to the referee. Gives what was asked on the way."""
    asked, usual = [], ("for me", "Make do", "Ready", "The camp is ready", "Deploy anyway", "West")
    for _ in range(80):
        if window.state.turn or window.state.over:
            return asked
        if "Make do" in window.labels:
            asked.append(window.screen.words)
        if "Pass" in window.labels:
            window.press("Pass")
        elif label := next((it for it in window.labels if it.endswith(usual)), None):
            window.press(label)
        elif window.screen is window.battle:
            window.click(window.battle.tool.targets()[0])
        else:
            window.key("Enter")
    raise AssertionError(f"stuck at {window.labels}")


def test_a_camp_with_no_room_for_every_tent_makes_do_with_fewer(tmp_path):
    window = setting_up("kidnap", map=small_desert(tmp_path), rosters=("reikland", "skaven"))
    until(window, PitchCamp, 1).press("Pitch it for me")
    assert not window.press("Go back").state.terrain
    assert "of the 5 tents" in finish(window)[0]
    assert 0 < len(window.state.terrain) < 5
    assert all(it.at for it in window.state.pieces.values())


def test_guards_who_overflow_the_camp_stand_just_outside_it(tmp_path):
    window = setting_up("kidnap", rosters=("reikland", horde(tmp_path, 24, 50)))
    window.press("Pitch it for me")
    assert "nearest place outside" in finish(until(window, DeployDefenders, 1))[0]
    guards = [it.at for it in window.state.pieces.values() if it.seat == 1]
    assert len(guards) == 25 and 6 < max(abs(n - 24) for at in guards for n in at) < 10


def test_warriors_whom_the_house_cannot_hold_miss_the_battle(tmp_path):
    solid = ("wall", 0, 0, 48, 15), ("wall", 0, 33, 48, 15), ("wall", 0, 15, 15, 18)
    path, rosters = house_with(tmp_path, *solid), (horde(tmp_path, 39, 60),) * 2
    window = setting_up("chests", map=path, rosters=rosters)
    assert "miss the battle" in finish(window)[0]
    warriors = [it for it in window.state.pieces.values() if it.seat is not None]
    assert {(bool(it.at), it.fate) for it in warriors} == {(True, ""), (False, "left")}
    taught = [it.name for it in window.state.facts.report if it.heading == "Experience"]
    assert set(", ".join(taught).split(", ")) == {it.name for it in warriors if it.at}


def test_chests_with_no_room_in_the_middle_go_as_near_as_they_can(tmp_path):
    window = setting_up("chests", map=house_with(tmp_path, ("wall", 18, 18, 12, 12)))
    assert len(finish(until(window, PlaceChest, 0))) == 10
    assert all(it.at for it in window.state.pieces.values())


def test_a_hint_that_finds_no_room_says_so_once(tmp_path):
    window = setting_up("kidnap", rosters=("reikland", horde(tmp_path, 24, 50)))
    until(window.press("Pitch it for me"), DeployDefenders, 1)
    window.battle.act(next(window.battle.engine.candidates(window.state, Random(0))))
    window.settle().button("Hint").command.run()
    assert "no room to deploy" in window.send().send().screen.words
    assert window.press("OK").screen is window.battle


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_computer_guards_who_overflow_the_camp_make_do(tmp_path, level):
    rosters = "reikland", horde(tmp_path, 24, 50)
    window = Window().play("kidnap", ["human", level], 2, options=PLAYED, rosters=rosters)
    finish(window)
    assert window.state.turn == 1
    assert sum(it.seat == 1 and bool(it.at) for it in window.state.pieces.values()) == 25


def test_a_computer_seat_pitches_the_tents_that_fit_and_the_log_says_so(tmp_path):
    request = {"map": small_desert(tmp_path), "rosters": ("reikland", "skaven")}
    window = Window().play("kidnap", ["human", "normal"], 2, options=PLAYED, **request)
    assert 0 < sum(it.kind == "tent" for it in window.state.terrain.values()) < 5
    assert any("room" in it.text for it in window.battle.stage.log)


def test_a_computer_seat_puts_its_chests_as_near_the_middle_as_it_can(tmp_path):
    path = house_with(tmp_path, ("wall", 18, 18, 12, 12))
    window = Window().play("chests", ["human", "normal"], 2, options=PLAYED, map=path)
    assert len(finish(window)) == 5
    assert all(it.at for it in window.state.pieces.values())
