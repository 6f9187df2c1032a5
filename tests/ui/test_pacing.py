"""A long run of dice does not keep a person waiting."""

from concurrent.futures import Future

import pytest
from msgspec.structs import replace

from game.engine.dice import D6, Roll
from game.engine.events import Event
from game.ui.play.pacing import BYSTANDING, CROWDED
from game.ui.play.stage import READING, TUMBLE
from tests.ui.test_kidnap import ARCHER, at_table
from tests.ui.window import Window

FRAME = 0.01
ONE_ROLL = TUMBLE + READING


def rolls(number):
    return [Event("mordheim.hit", "", 1, roll=Roll(D6, (1,))) for _ in range(number)]


def times_shown(window, events):
    """Play them as if after an order, and give the seconds for which each is the latest."""
    battle, stage = window.battle, window.battle.stage
    stage.queue += [(it, stage.view) for it in events]
    battle.rethink()
    before, times = len(stage.log), [0.0] * (len(events) + 1)
    while stage.busy:
        battle.update(FRAME / window.shell.settings.speed)
        times[len(stage.log) - before] += FRAME
    return times[1:]


def about(seconds):
    return pytest.approx(seconds, abs=3 * FRAME)


def test_a_long_run_of_dice_quickens_and_the_next_begins_at_leisure():
    window = at_table()
    for _ in range(2):
        times = times_shown(window, rolls(20))
        assert times[:8] == [about(ONE_ROLL)] * 8
        assert times[8:-1] == [about(ONE_ROLL / 2)] * 11


@pytest.mark.parametrize(
    "event",
    [
        Event("mordheim.out-of-action", "", 1, piece=ARCHER, removed=True),
        Event("mordheim.rout", "", 1, roll=Roll(D6, (1,))),
        Event("mordheim.rout-test", "", 1, roll=Roll(D6, (1,))),
        Event("tent.cut", "", 1, roll=Roll(D6, (1,), happened=False)),
        Event("mordheim.run", "", 1, piece=ARCHER, path=((8, 4), (8, 9))),
    ],
    ids=lambda it: it.rule,
)
def test_what_matters_keeps_its_pace_in_a_long_run(event):
    alone, _ = times_shown(at_table(), [event, *rolls(1)])
    assert times_shown(at_table(), [*rolls(12), event, *rolls(1)])[12] == about(alone)


def test_the_roll_that_fells_a_warrior_can_be_read():
    loss = Event("mordheim.out-of-action", "", 1, piece=ARCHER, removed=True)
    *_, routine, _, last, _ = times_shown(at_table(), [*rolls(12), loss])
    assert routine < READING and last == about(READING)


def test_one_who_takes_a_seat_has_not_been_waiting():
    window = at_table()
    window.battle.stage.log += rolls(12)
    window.battle.reseat()
    assert times_shown(window, rolls(3))[0] == about(ONE_ROLL)


def test_an_exhibition_is_not_hurried():
    window = at_table()
    window.battle.match.players[:] = ["easy"] * 2
    window.battle.computers.think = lambda *_: Future()
    assert times_shown(window, rolls(12))[:-1] == [about(ONE_ROLL)] * 11


@pytest.mark.parametrize(
    ("victim", "rule", "pace"),
    [
        (2, "mordheim.hit", BYSTANDING),
        (0, "mordheim.hit", CROWDED),
        (2, "chest.blast", CROWDED),
        (2, "mordheim.rout-test", CROWDED),
    ],
)
def test_only_routine_dice_between_two_computers_are_hurried(victim, rule, pace):
    window = Window().play("chests", ["human", "easy", "easy"])
    stage = window.battle.stage
    stage.view = replace(stage.view, seat=1)
    one = {it.seat: it.id for it in stage.view.pieces.values()}
    blows = [replace(it, rule=rule, piece=one[1], target=one[victim]) for it in rolls(4)]
    assert times_shown(window, blows)[1] == about(ONE_ROLL / pace)


def test_the_dice_of_a_rout_test_tumble_at_leisure_in_a_long_run():
    test = Event("mordheim.rout-test", "", 1, roll=Roll(D6, (1,)))
    assert times_shown(at_table(), [*rolls(12), test])[11] == about(READING / 2 + TUMBLE)


def test_the_spys_roll_stands_long_enough_to_be_read():
    window = Window().play("freighter", ["human", "normal"])
    spy = Event("freighter.spy", "The spy is caught", 0, roll=Roll(D6, (1,)))
    times = times_shown(window, [spy, replace(spy, rule="freighter.board")])
    assert max(times) > 1.7 and times[-1] < 1
