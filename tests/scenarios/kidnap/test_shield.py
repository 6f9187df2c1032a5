import pytest

from game.engine.actions import Done
from game.scenarios.kidnap.canvas import with_hole
from game.scenarios.kidnap.shield import PUSH_PAST
from tests.rules.mordheim.skirmish import WIDE, dice, man, scenery
from tests.scenarios.kidnap.camp import FACING, camp, captive

SLANT = WIDE / 2**0.5 + 0.001
DOORWAY = (24, 20.75), (0, -WIDE - 0.001)
CORNER = (22.83 + SLANT, 19.23 + SLANT), (-SLANT, -SLANT)
IN_THE_OPEN = (10, 10), (WIDE + 0.001, 0)


def shielded(place, phase="combat", **others):
    """The guard `g` and the attacker `a` both touch the captive, on opposite sides."""
    (x, y), (dx, dy) = place
    pieces = {"victim": captive(x, y), "g": man(1, x + dx, y + dy), "a": man(0, x - dx, y - dy)}
    return camp(phase, look="open", options={"tent_damage": False}, **pieces | others)


@pytest.mark.parametrize("place", [DOORWAY, CORNER])
def test_an_attacker_changes_places_with_a_captive_who_shields_her_guard(place):
    bench = shielded(place)
    his, hers = bench["a"].at, bench["victim"].at
    assert (bench.pending.seat, bench.pending.rule) == (0, "victim.free")
    bench.act(PUSH_PAST)
    assert (bench["a"].at, bench["victim"].at, bench["a"].touching) == (hers, his, ("g",))
    assert not bench["a"].has("charged") and bench["victim"].seat is None
    bench.act(Done(), dice=dice(hit=[1, 1]))
    assert (bench["victim"].seat, bench["g"].standing) == (0, True)


def test_pushing_past_ends_his_hiding_with_no_need_to_spot_him():
    bench = shielded(DOORWAY, a=man(0, 24, 20.751 + WIDE, conditions=["hidden"])).act(PUSH_PAST)
    assert not bench["a"].has("hidden") and not bench.told("mordheim.hide")


def test_he_looks_into_the_next_tent_from_her_place():
    bench = shielded(((24, 21.2), (0, WIDE + 0.001)), blue=FACING)
    assert bench.state.terrain["blue"].look == ""
    assert bench.act(PUSH_PAST).state.terrain["blue"].look == "open"


def test_a_guard_in_reach_who_is_further_from_her_does_not_stop_him():
    assert shielded(DOORWAY, h=man(1, 24.9, 22.4)).pending.rule == "victim.free"


def test_he_cannot_push_past_her_through_a_hole():
    barred_door = scenery("wall", 23, 21.3, 25, 22)
    pieces = {"victim": captive(24, 19.25), "g": man(1, 24, 20.04), "a": man(0, 24, 18.35)}
    bench = camp(look="open", blue=barred_door, options={"tent_damage": False}, **pieces)
    bench.referee.put_terrain(with_hole(bench.state.terrain["red"], (24, 18)))
    assert bench.act(Done()).state.seat == 1


def test_he_may_stay_back():
    bench = shielded(DOORWAY).act(Done())
    assert (bench["victim"].at, bench.state.seat) == (DOORWAY[0], 1)


def test_a_guard_who_can_be_reached_must_be_charged():
    assert shielded(IN_THE_OPEN).state.seat == 1
    assert shielded(CORNER, h=man(1, 22.83 + 2 * SLANT, 19.23)).state.seat == 1


@pytest.mark.parametrize(
    "others",
    [
        {"a": man(0, 24, 21.9), "g": man(1, 24, 19.6)},
        {"a": man(0, 24, 20.75 + WIDE, conditions=["stupefied"])},
        {"a": man(0, 24, 22.1, radius=0.78), "victim": captive(24, 20.9), "g": man(1, 24, 20.1)},
        {"e": man(1, 24, 20.751 + 2 * WIDE), "dice": dice(hit=[1, 1])},
        {"victim": captive(24, 20.75, free=True), "g": man(1, 24, 19.94), "a": man(0, 24, 21.6)},
        {"seat": 1},
    ],
    ids=["not touching", "in a stupor", "too big", "fighting", "she is free", "not his turn"],
)
def test_when_he_may_not_push_past(others):
    assert shielded(DOORWAY, **others).pending.rule == "mordheim.move"
