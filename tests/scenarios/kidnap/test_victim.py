import pytest

from game.engine.actions import Choose, Concede, Done, Move
from game.rules.mordheim.charges import Charge
from game.rules.mordheim.shooting import Shoot
from tests.bench import Bench
from tests.rules.mordheim.skirmish import WIDE, dice, man
from tests.scenarios.kidnap.camp import AT_THE_BACK, ENGINE, INSIDE, camp, captive


def beside(seat, inches, **fields):
    """So far from a captive at (10, 10): the attacker to her west, the defender to her east."""
    return man(seat, 10 + (inches + WIDE) * (1 if seat else -1), 10, **fields)


@pytest.mark.parametrize(
    ("others", "free"),
    [
        ({"a": beside(0, 2)}, True),
        ({"a": beside(0, 2.1)}, False),
        ({"a": beside(0, 1), "g": beside(1, 1.1)}, True),
        ({"a": beside(0, 1), "g": beside(1, 1)}, False),
        ({"a": beside(0, 1), "g": beside(1, 0.5, stance="knocked-down")}, True),
        ({"a": beside(0, 1, traits=["animal"])}, False),
        ({"a": beside(0, 1, stance="fleeing")}, False),
    ],
)
def test_who_frees_her(others, free):
    bench = camp("combat", victim=captive(10, 10), **others)
    assert (bench["victim"].seat == 0, bench.state.facts.rescuer == "a") == (free, free)


def test_once_free_she_is_in_contact_with_the_dog_that_stood_against_her():
    bench = camp(
        "combat", victim=captive(10, 10), a=beside(0, 1), g=beside(1, 0, traits=["animal"])
    )
    assert bench["victim"].touching == ("g",)


def test_once_free_she_looks_into_a_tent_like_any_attacker():
    bench = camp("combat", victim=captive(24, 31), a=man(0, 24, 32.5))
    assert [(it.piece, it.target) for it in bench.told("tent.reveal")] == [("victim", "blue")]


def test_she_is_not_freed_through_canvas():
    bench = camp("combat", look="open", victim=captive(*INSIDE), a=man(0, *AT_THE_BACK, "mace"))
    assert bench["victim"].has("bound")


@pytest.mark.parametrize(("inches", "seat"), [(2, 0), (2.1, None)])
def test_she_is_recaptured_only_with_no_attacker_near(inches, seat):
    bench = camp("combat", victim=captive(10, 10, free=True), a=beside(0, inches), g=beside(1, 0.5))
    assert bench["victim"].seat == seat


def test_her_hiding_ends_when_she_is_recaptured():
    hiding = captive(10, 10, free=True, conditions=["hidden"])
    assert camp("combat", victim=hiding, g=beside(1, 1))["victim"].conditions == ("held",)


def test_her_fight_ends_when_she_is_recaptured():
    taken = camp("combat", dice(hit=[1]), victim=captive(10, 10, free=True), g=beside(1, 0))
    taken.act(Done())
    assert (taken["victim"].seat, taken["victim"].has("held"), taken["g"].touching) == (
        None,
        True,
        (),
    )


def test_freed_again_she_is_not_held_and_her_first_rescuer_keeps_the_credit():
    held = captive(10, 10, conditions=["held"])
    bench = camp("combat", facts={"rescuer": "b"}, victim=held, a=beside(0, 1), b=man(0, 5, 5))
    assert (bench["victim"].seat, bench["victim"].conditions) == (0, ())
    assert bench.state.facts.rescuer == "b"


@pytest.mark.parametrize(("seat", "after"), [(0, ("knocked-down", False)), (1, ("stunned", True))])
def test_while_held_she_recovers_in_the_attackers_turn(seat, after):
    hurt = captive(10, 10, stance="stunned", conditions=["held", "tangled"])
    victim = camp("recovery", seat=seat, victim=hurt)["victim"]
    assert (victim.stance, victim.has("tangled")) == after


def test_bound_she_can_neither_move_nor_be_attacked():
    bench = camp(victim=captive(10, 10), g=beside(1, 3))
    assert bench.refused(Move("victim", ((10, 10), (9, 10))))
    assert bench.act(Done()).refused(Charge("g", "victim"))
    free = camp(victim=captive(10, 10, free=True), g=beside(1, 3))
    assert free.refused(Charge("victim", "g")) == "mordheim.charge"


def test_she_leaves_only_with_an_escort_and_the_rescue_is_paid():
    bench = camp(
        facts={"rescuer": "a"},
        victim=captive(3, 10, free=True),
        a=man(0, 6, 10, hero=True, kills=1),
    )
    assert bench.act(Move("victim", ((3, 10), (0.4, 10)))).state.outcome is None
    bench.act(Move("a", ((6, 10), (3, 10))), dice={"kidnap.reward": [1, 2, 3, 4, 5]})
    assert (bench.state.outcome.winner, bench.state.outcome.rule) == (0, "victim.escort")
    assert bench.ending == "the captive escorted off"
    assert [(it.seat, it.amount) for it in bench.told("kidnap.reward")] == [(0, 25)]
    assert sum(it.amount for it in bench.told("kidnap.experience") if it.piece == "a") == 3


@pytest.mark.parametrize(
    ("changes", "fate"),
    [
        ({}, "left"),
        ({"victim": captive(0.6, 10, free=True)}, ""),
        ({"victim": captive(0.4, 10)}, ""),
        ({"victim": captive(0.4, 10, free=True, stance="stunned")}, ""),
        ({"g": man(1, 0.4, 10 + WIDE)}, ""),
        ({"seat": 1}, ""),
    ],
    ids=["ready", "short of the edge", "bound", "stunned", "in a fight", "the defender's turn"],
)
def test_she_leaves_in_the_attackers_movement_phase_if_she_is_free_to(changes, fate):
    bench = camp(**{"victim": captive(0.4, 10, free=True), "a": man(0, 2, 10)} | changes)
    assert bench.act(Done())["victim"].fate == fate


def test_a_henchman_shares_the_rescue_with_his_group_alone():
    band = {key: man(0, 6, y, group="pair") for key, y in (("a", 10), ("b", 12))}
    bench = camp(facts={"rescuer": "b"}, victim=captive(3, 10, free=True), **band).act(Concede(1))
    assert [it.piece for it in bench.told("kidnap.experience") if "rescuer" in it.text] == ["a"]
    assert [it.seat for it in bench.state.facts.report if it.heading == "Gold"] == [0]


def test_the_rescuer_is_paid_only_if_the_attacker_wins():
    bench = camp(facts={"rescuer": "a"}, victim=captive(3, 10, free=True), a=man(0, 6, 10)).act(
        Concede(0)
    )
    assert [it.amount for it in bench.told("kidnap.experience") if it.piece == "a"] == [1]
    assert bench.told("kidnap.reward")[0].seat == 1


def at_her_throat():
    guard = beside(1, 0, i=5, gear=["axe"], hero=True, kills=2, traits=["leader"])
    return camp("combat", seat=1, victim=captive(10, 10, free=True), g=guard)


def test_the_defender_may_always_spare_her():
    bench = at_her_throat().act(Done(), dice=dice(hit=[1]))
    assert [it.piece for it in bench.told("mordheim.hit")] == ["victim"]
    bench = camp(
        "shooting",
        seat=1,
        victim=captive(10, 10, free=True),
        g=beside(1, 3, gear=["bow"]),
        a=man(0, 14, 18),
    )
    assert bench.refused(Shoot("g", "a")) is None


def test_her_death_is_a_draw_that_pays_only_survival():
    bench = at_her_throat().act(Choose("victim"), dice=dice(hit=[6], wound=[4], injury=[6]))
    assert (bench.state.outcome.winner, bench.state.outcome.rule) == (None, "victim.death")
    assert [it.amount for it in bench.told("kidnap.experience") if it.piece == "g"] == [1]
    assert bench.state.over and not bench.told("kidnap.reward")


def test_the_defender_wins_at_the_turn_limit():
    outcome = (
        camp(options={"max_turns": 1}, victim=captive(*INSIDE)).act(Done(), Done()).state.outcome
    )
    assert (outcome.winner, outcome.capped) == (1, True)


@pytest.mark.parametrize(("look", "status"), [("", "Not found"), ("open", "Found")])
def test_the_end_of_the_game_does_not_count_as_finding_her(look, status):
    bench = camp(look=look, options={"max_turns": 1}, victim=captive(*INSIDE)).act(Done(), Done())
    view = bench.engine.view(bench.state, 0)
    assert view.outcome and bench.engine.scenario.objective(view).status.startswith(status)


def test_only_the_attacker_is_told_to_escort_her():
    free = captive(20, 20, free=True)
    bench = camp(options={"free_measuring": False}, a=man(0, 21, 20), victim=free)
    views = (bench.engine.view(bench.state, seat) for seat in (0, 1))
    assert ["escort" in bench.engine.scenario.objective(it).status for it in views] == [True, False]


def test_raiders_who_are_all_lost_are_not_said_to_rout_because_she_is_free():
    raider = man(0, 30 + WIDE, 30, stance="stunned")
    pieces = {"a": raider, "b": man(1, 30, 30), "victim": captive(20, 20, free=True)}
    bench = Bench(ENGINE, pieces, phase="combat", seat=1, terrain={})
    assert "after the last of" in bench.state.outcome.reason


@pytest.mark.parametrize(
    ("hidden", "key", "at", "allowed"),
    [
        (False, "victim", (25, 20.3), True),
        (False, "victim", (24, 21), False),
        (False, "g", (25, 20.3), False),
        (False, "g", (24, 28), True),
        (True, "g", (25, 20.3), True),
    ],
)
def test_she_is_hidden_wholly_inside_and_a_place_is_kept_for_her(hidden, key, at, allowed):
    five = {f"g{n}": man(1, 23 + n % 3, 19.3 + 0.8 * (n // 3)) for n in range(5)}
    victim = captive(24, 28) if hidden else captive(None, None)
    bench = camp(victim=victim, g=man(1, None, None), **five)
    assert (bench.referee.bars_station(bench[key], at) is None) == allowed
