"""A recorded lesson outlives a change of the rules."""

import pytest
from msgspec.structs import replace

from game.engine.actions import Choose
from game.engine.dice import at_least
from game.engine.errors import BadInput, Refusal
from game.lessons.demonstration import Demonstration, demonstrate
from game.lessons.files import write_lesson
from game.lessons.footage import fingerprint
from game.lessons.format import Step
from game.lessons.recording import record
from tests.engine import duel
from tests.engine.duel import ENGINE, LUNGE, PACE
from tests.lessons.test_recording import OWN_MAP, played


def forbid(self, referee, action):
    raise Refusal("duel.mended", "Not any more.")


MENDS = {
    "an action is now refused": (duel.Go, "check", forbid),
    "a refused one is now allowed": (duel.Go, "check", lambda *_: None),
    "a roll is no longer made": (duel.Lunge, "run", lambda *_: None),
}


@pytest.fixture
def recording():
    takes, events = played(PACE, LUNGE, Choose("flee"), LUNGE, typed=(6,))
    return record(ENGINE, OWN_MAP, "Lunges", takes), events


def with_step(lesson, number, **fields):
    steps = list(lesson.steps)
    steps[number] = replace(steps[number], **fields)
    return replace(lesson, steps=tuple(steps))


@pytest.mark.parametrize("mend", MENDS)
def test_it_is_shown_whole_as_it_was_played(recording, mend, monkeypatch, tmp_path):
    lesson, events = recording
    write_lesson(with_step(lesson, 2, caption="Reworded", label="Hit"), tmp_path / "a.toml")
    monkeypatch.setattr(*MENDS[mend])
    shown = demonstrate(tmp_path / "a.toml", lambda _: ENGINE)
    assert shown.outdated and [it for slide in shown.slides for it in slide.events] == events
    assert (shown.slides[2].step.caption, shown.slides[3].refusal.rule) == ("Reworded", "duel.go")
    assert shown.slides[-1].after.pieces["f0"].hits == 2


def test_while_it_can_be_played_it_follows_the_present_rules(recording, monkeypatch):
    monkeypatch.setattr(duel, "at_least", lambda _: at_least(7))
    shown = Demonstration.of(recording[0], ENGINE)
    assert (shown.outdated, shown.slides[-1].after.pieces["f0"].hits) == (False, 0)


@pytest.mark.parametrize(
    ("edit", "complaint"),
    [
        ({"actions": ("flee",)}, "refused"),
        ({"dice": {"duel.lunge": (7,)}}, "cannot show"),
        ({"shows": ("duel.feint",)}, "nothing happens"),
    ],
)
def test_the_recording_does_not_cover_for_a_slip_made_by_hand(recording, edit, complaint):
    with pytest.raises(BadInput, match=f"steps #3: .*{complaint}"):
        Demonstration.of(with_step(recording[0], 2, **edit), ENGINE)


def test_dice_moved_to_another_action_give_up_the_recording(recording):
    lesson = recording[0]
    moved = with_step(with_step(lesson, 2, dice={}), 1, dice=lesson.steps[2].dice)
    assert fingerprint(moved) != lesson.recorded


def test_dice_moved_to_a_step_that_goes_on_showing_their_action_keep_it(recording):
    *earlier, last = (lesson := recording[0]).steps
    steps = *earlier, replace(last, dice={}), Step(dice=last.dice)
    assert fingerprint(replace(lesson, steps=steps)) == lesson.recorded
