from game.lessons.format import Label
from game.lessons.outcomes import key_roll, outcomes
from tests.lessons.shipped import shown


def ways(name, number):
    lesson = shown(name)
    return outcomes(key_roll(lesson.slides[number], lesson.lesson.rules))


def test_a_table_has_an_outcome_for_each_row():
    results = [it.event.text.partition(": ")[2] for it in ways("injuries", 0)]
    assert results == ["knocked down", "stunned", "out of action"]


def test_a_plain_sum_offers_its_extremes():
    assert [it.event.roll.total for it in ways("escort", 3)] == [20, 5, 30]


def test_captions_and_labels_that_no_longer_hold_are_dropped():
    written = shown("poisoned-latch").slides
    changed = shown("poisoned-latch").with_dice(ways("poisoned-latch", 3)[1].swap, 3)
    assert changed[:3] == written[:3]
    assert [it.text for it in changed[3].events] == ["The latch opens safely"]
    assert changed[3].after.pieces["araoui"].damage == 0
    assert changed[3].step.caption == ""
    assert [isinstance(it, Label) for it in changed[3].step.marks] == [False]


def test_the_lesson_ends_where_its_actions_become_illegal():
    changed = shown("poisoned-latch").with_dice(ways("poisoned-latch", 1)[1].swap, 1)
    assert len(changed) == 2
    assert not changed[1].events[0].roll


def test_a_lesson_goes_on_while_its_actions_are_legal():
    changed = shown("the-spy").with_dice(ways("the-spy", 1)[1].swap, 1)
    assert changed[1].after.pieces["F1"].seat == 1
    changed = shown("injuries").with_dice(ways("injuries", 0)[1].swap, 0)
    assert changed[1].events == shown("injuries").slides[1].events
