"""What a solo player is told of the turns that he skipped."""

from game.engine.events import Event
from game.ui.play.recap import recap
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
