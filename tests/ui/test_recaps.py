"""What a solo player is told of the turns that he skipped."""

import pytest

from game.engine.events import Event
from game.ui.play.recap import recap
from tests.bench import Bench
from tests.ui.test_kidnap import ARCHER, ENGINE, FAR_FOE
from tests.ui.window import Window


def told(scenario, *events):
    battle = Window().play(scenario, ["human", "human"]).battle
    return recap(battle.scene, battle.stage.view, events)


def test_points_scored_are_news_and_none_are_not():
    scores = (
        Event("market.score", f"Scores {n}", 1, seat, amount=n) for seat, n in ((0, 9), (1, 0))
    )
    assert told("market", *scores) == "Khaliman: Scores 9."


def test_a_rout_is_told_before_those_who_leave():
    leaving = (Event("mordheim.rout", f"{it} quits", 1, 0, removed=True) for it in "ABC")
    words = told("chests", Event("mordheim.rout", "They rout", 1, 0), *leaving)
    assert words == "Reik Company: They rout. A quits (and 2 more)."


def test_what_is_nobodys_doing_is_told_too():
    cut, fall = (
        Event("tent.cut", "1 Wound left", 1),
        Event("tent.collapse", "The tent collapses", 1),
    )
    assert told("kidnap", cut, fall) == "The tent collapses."


@pytest.mark.parametrize(
    ("face", "words"), [(6, "Reik Company: The flames take hold of the red tent."), (1, "")]
)
def test_a_tent_that_is_set_alight_is_told(face, words):
    pieces = {ARCHER: {"at": (24, 16), "gear": ["tufenk"]}} | FAR_FOE
    dice = {"mordheim.shoot": [6], "mordheim.wound": [6], "tent.fire": [face]}
    bench = Bench(ENGINE, pieces, phase="shooting", terrain={"red-tent": {}}, dice=dice)
    battle = Window().sit_at(bench).click("red-tent").battle
    assert recap(battle.scene, battle.stage.view, battle.stage.log) == words


def test_a_recap_with_all_that_six_warbands_can_have_in_it_fits_on_the_board():
    window = Window(size=(1280, 720)).play("chests", ["human"] * 6)
    battle, events = window.battle, []
    for it in battle.stage.view.pieces.values():
        events += [
            Event("mordheim.out-of-action", "", 1, it.seat, piece=it.id, removed=True),
            Event("chest.trap", f"{it.name} springs the trap, and it explodes", 1, it.seat),
        ]
    battle.tell(words := recap(battle.scene, battle.stage.view, events))
    (notice,) = window.hover_at((600, 400)).battle._notice
    assert len(words) > 1000 and battle._frame.board.contains(notice)
