"""What the log, the tray and the result sheet say of the dice."""

from types import SimpleNamespace

from game.engine.dice import D6, TWO_D6, Roll, at_most
from game.engine.events import Event
from game.results import _luck
from game.scenarios.chests.traps import GOES_OFF
from game.ui.panels import tray
from game.ui.panels.log import rows_of
from game.ui.panels.tray import describe
from game.ui.screens.learn.panels import _rolled, _why


def rows(*events):
    return [(event.text, detail) for event, detail in rows_of(events, [])]


def trap(face):
    return Roll(D6, (face,), GOES_OFF.met_by(face), GOES_OFF, GOES_OFF.chance())


def test_a_number_that_is_feared_is_not_said_to_be_needed():
    assert describe(trap(6)) == "Rolled 6 · explodes on 2 or less"


def test_escaping_a_mishap_counts_as_luck_and_a_splash_does_not():
    rolls = [*[trap(6)] * 9, Roll(D6, (6,), chance=1 / 6)]
    history = SimpleNamespace(
        state=SimpleNamespace(setup=SimpleNamespace(sides=[SimpleNamespace(name="Reik")])),
        events=lambda: [Event("", "", 1, 0, roll=it) for it in rolls],
    )
    ((_, note),) = _luck(history).rows
    assert note == "9 of 9 rolls went well, against 6.0 on average: above the odds"


def test_an_injury_roll_keeps_its_bonus():
    words = "Injury to Otto at +2: out of action"
    injury = Event("", words, 1, roll=Roll(D6, (3,)), piece="otto", cue="wound")
    out = Event("", "Otto is out of action", 1, piece="otto")
    assert rows(injury, out) == [("Otto is out of action", "Injury roll: 3+2")]


def test_a_long_roll_off_takes_one_row():
    bids = [
        Event("order", f"{name} rolls {face} to strike first", 1, 0, roll=Roll(D6, (face,)))
        for name, face in (("Ann", 4), ("Bo", 4), ("Ann", 1), ("Bo", 6))
    ]
    assert rows(*bids) == [("Rolls to strike first", "Ann 4, Bo 4; tied: Ann 1, Bo 6")]
    assert rows(*bids[2:]) == [(it.text, "") for it in reversed(bids[2:])]


def test_the_caption_of_a_feared_roll_gives_the_numbers_that_are_safe():
    assert tray.hoped_for(GOES_OFF, adds=False) == "3+"


def test_a_ceiling_is_named_only_if_the_dice_can_come_near_it():
    assert describe(Roll(TWO_D6, (3, 4), True, at_most(40))) == "Rolled 3 + 4 = 7"
    assert describe(Roll(TWO_D6, (3, 4), True, at_most(11))).endswith("needed 11 or less")


def test_a_lessons_card_marks_a_feared_roll_as_the_tray_does():
    assert [tray.mark_of(trap(face))[0] for face in (2, 3)] == ["cross", "check"]
    assert _why(Event("", "", 1), trap(6)).startswith("Explodes on 2 or less")


def test_a_lessons_card_gives_the_die_that_was_re_rolled():
    assert _why(Event("", "", 1), Roll(D6, (5,), rerolled=(1,))) == "Re-rolled after 1"


def test_the_tray_does_not_add_up_a_d66():
    event = Event("", "Dieter: " + "a long result " * 9, 1, detail="D66: 22")
    assert tray._outcome(event, Roll(TWO_D6, (2, 2)), 200, adds=False) == "D66: 22"


def test_namesakes_in_a_roll_off_have_not_tied():
    bids = [
        Event("order", f"{name} rolls {n} to strike first", 1, 0, roll=Roll(D6, (n,)), piece=str(n))
        for n, name in enumerate(("Ann", "Bo", "Ann"), 1)
    ]
    assert rows(*bids) == [("Rolls to strike first", "Ann 1, Bo 2, Ann 3")]


def test_a_lessons_card_adds_up_all_dice_but_a_d66():
    said = [
        _rolled(Event("", "", 1, detail=it), Roll(TWO_D6, (2, 3)), False) for it in ("", "D66: 23")
    ]
    assert said == ["Rolled 5", "Rolled 2, 3"]
