import pytest

from game.engine.actions import Done
from game.engine.errors import Refusal
from game.rules.alkemy.authority import Command
from game.rules.alkemy.rolls import Reroll
from game.scenarios.market.facts import VESSEL
from game.scenarios.market.markers import marker
from game.scenarios.market.vessels import Check, Complete, _told_apart, ring
from tests.rules.alkemy.table import answers, at, off, table, usual

VESSELS = {
    key: {"like": "vessel-by-the-rice-sacks", "at": place}
    for key, place in (("near", (10, 12)), ("far", (30, 12)))
}
FOUND, NOTHING = {"vessel.check": [4]}, {"vessel.check": [3]}


def market(pieces, dice=None, marks=(), banked=(0, 0), due=(0, 0), **fields):
    facts = {
        "sites": {"near": {"marks": marks}},
        "attacker": {"banked": banked[0], "due": due[0]},
        "defender": {"banked": banked[1], "due": due[1]},
    }
    return table(pieces, dice, terrain=VESSELS, facts=facts, **fields)


def end_turn(bench):
    turn = bench.state.turn
    while bench.state.turn == turn and bench.pending:
        bench.act(Done())
    return bench


@pytest.mark.parametrize(("die", "marks"), [(3, ()), (4, (0,))])
def test_a_check_scores_one_and_finds_on_four(die, marks):
    bench = market({"garlan": at(10, damage=9), "chinge": at(40)}, {"vessel.check": [die]})
    (roll,) = bench.act(Check("garlan", "near")).rolls("vessel.check")
    assert (roll.happened, roll.dice.style, bench["garlan"].ap) == (bool(marks), "white", 3)
    assert (bench.state.facts.site("near").marks, bench.state.facts.attacker.due) == (marks, 1)
    assert bench.refused(Check("garlan", "near")) == "vessel.limit"


@pytest.mark.parametrize(("y", "refusal"), [(9.9, None), (9.85, "vessel.check")])
def test_a_check_is_made_within_an_inch(y, refusal):
    assert (
        market({"garlan": at(10, y), "chinge": at(40)}).refused(Check("garlan", "near")) == refusal
    )


def test_no_vessel_is_worked_in_combat():
    bench = market({"garlan": at(10), "chinge": off(0)}, marks=[0])
    assert bench.refused(Complete("garlan", "near")) == "vessel.sample"
    assert (
        market({"garlan": at(10), "chinge": off(0)}).refused(Check("garlan", "near"))
        == "vessel.check"
    )


@pytest.mark.parametrize("key", ["marker", "nothing"])
def test_only_a_vessel_can_be_checked(key):
    terrain = {"marker": at(10, 12, like="north-air-component")}
    bench = table({"garlan": at(10), "chinge": at(40)}, terrain=terrain)
    assert bench.refused(Check("garlan", key)) == "vessel.check"


def test_a_vessel_can_be_worked_after_a_run_and_through_authority():
    bench = market({"priest": at(6), "knight": at(10, halted=True, ap=0), "chinge": at(40)})
    assert bench.act(Command("priest", "knight"), Check("knight", "near")).rolls("vessel.check")


def test_only_the_side_with_the_mark_completes():
    bench = market({"garlan": at(10), "chinge": at(10, 14)}, marks=[0], seat=1)
    assert bench.refused(Complete("chinge", "near")) == "vessel.secure"
    assert bench.refused(Check("chinge", "near")) is None


def test_finding_nothing_closes_a_vessel_to_that_side_alone_until_next_turn():
    bench = market({"garlan": at(10, ap=1), "knight": at(12, 12), "chinge": at(10, 14, ap=1)})
    bench.act(Check("garlan", "near"), Check("chinge", "near"), dice={"vessel.check": [1, 4]})
    assert bench.refused(Check("knight", "near")) == "vessel.limit"
    site = end_turn(bench).state.facts.site("near")
    assert (site.barren, site.marks, bench.state.terrain["near"].look) == ((), (1,), "open")


def test_a_sample_closes_the_vessel_to_checks_but_not_to_the_other_sides_mark():
    pieces = {"garlan": at(10, ap=1), "chinge": at(10, 14)}
    bench = market(pieces, {"vessel.latch": [2]}, marks=[0]).act(Complete("garlan", "near"))
    assert bench.refused(Check("chinge", "near")) == "vessel.limit"
    bench = market(pieces, {"vessel.latch": [2]}, marks=[0, 1]).act(Complete("garlan", "near"))
    assert bench.act(Complete("chinge", "near")).state.facts.defender.due == 2


def test_two_on_a_card_cannot_both_check_one_vessel():
    bench = market({"recruit_1": at(10), "recruit_2": at(10, 14), "chinge": at(40)}, NOTHING)
    bench.act(Check("recruit-1", "near"), Check("recruit-2", "near"))
    assert (bench.state.facts.attacker.due, len(bench.told("vessel.limit"))) == (1, 1)


def test_a_mark_gives_one_sample_even_to_two_on_a_card():
    pieces = {"recruit_1": at(10), "recruit_2": at(10, 14), "garlan": {"damage": 11}}
    bench = market(pieces | {"chinge": at(40)}, {"vessel.latch": [1]}, marks=[0])
    bench.act(Complete("recruit-1", "near"), Complete("recruit-2", "near"))
    assert (bench.state.facts.attacker.due, bench.state.facts.site("near").marks) == (2, ())


@pytest.mark.parametrize("die", range(1, 7))
def test_an_axe_on_the_latch_poisons_everyone_in_the_ring(die):
    pieces = {"garlan": at(10), "long_sigh": at(10, 14, concentration=2), "knight": at(12.2, 12)}
    bench = market(pieces, {"vessel.latch": [die]}, marks=[0])
    assert [it.id for it in ring(bench.referee, bench.state.terrain["near"])] == [
        "garlan",
        "long-sigh",
    ]
    (roll,) = bench.act(Complete("garlan", "near")).rolls("vessel.latch")
    axe = die in (1, 4)
    assert (roll.happened, bench["long-sigh"].concentration) == (axe, 2 - axe)
    assert [it.damage for it in bench.state.pieces.values()] == [axe, axe, 0]


@pytest.mark.parametrize(("die", "healed"), [(4, 1), (6, 0)])
def test_an_axe_on_the_balm_heals_both_sides(die, healed):
    pieces = {"garlan": at(10, damage=3), "chinge": at(10, 14, damage=1), "lee_ping": at(12, 12)}
    bench = market(pieces, {"vessel.balm": [die]}, marks=[1], seat=1).act(
        Complete("chinge", "near")
    )
    assert [it.damage for it in bench.state.pieces.values()] == [3 - healed, 1 - healed, 0]
    assert len(bench.told("vessel.secure")) == 1


def test_the_points_stand_if_the_poison_kills():
    pieces = {"garlan": at(10, damage=10), "knight": at(20), "chinge": at(40)}
    bench = market(pieces, {"vessel.latch": [1]}, marks=[0]).act(Complete("garlan", "near"))
    assert (bench["garlan"].at, end_turn(bench).state.facts.attacker.banked) == (None, 2)


def test_uchronia_rerolls_a_check():
    bench = market({"oracle": at(10, uchronia="once"), "chinge": at(40)}, {"vessel.check": [2, 6]})
    assert answers(bench.act(Check("oracle", "near"))) == [Reroll(0), Done()]
    assert [it.faces for it in usual(bench).rolls("vessel.check")] == [(6,)]


@pytest.mark.parametrize(
    ("chinge", "die", "choices"),
    [
        (at(40), 4, [Reroll(0), Done()]),
        (at(40), 2, []),
        (at(10, 14), 4, [Done(), Reroll(0)]),
        (at(10, 14), 2, [Done(), Reroll(0)]),
    ],
)
def test_uchronia_rerolls_a_latch_if_the_other_result_has_anything_to_offer(chinge, die, choices):
    pieces = {"oracle": at(10, uchronia="once"), "chinge": chinge}
    bench = market(pieces, {"vessel.latch": [die]}, marks=[0]).act(Complete("oracle", "near"))
    assert (answers(bench) if bench.pending.rule == "alkemy.uchronia" else []) == choices


def test_a_latch_that_would_kill_a_friend_is_best_rerolled_whoever_else_it_hurts():
    pieces = {"oracle": at(10, uchronia="once", damage=7), "chinge": at(10, 14)}
    bench = market(pieces, {"vessel.latch": [4]}, marks=[0]).act(Complete("oracle", "near"))
    assert answers(bench) == [Reroll(0), Done()]


@pytest.mark.parametrize(("own", "foe", "asked"), [(1, 0, True), (0, 1, False), (0, 0, False)])
def test_uchronia_rerolls_a_balm_only_for_a_friend_to_heal(own, foe, asked):
    pieces = {"chinge": at(10, uchronia="once", damage=own), "oracle": at(10, 14, damage=foe)}
    bench = market(pieces, {"vessel.balm": [2]}, marks=[1], seat=1)
    assert (bench.act(Complete("chinge", "near")).pending.rule == "alkemy.uchronia") == asked


@pytest.mark.parametrize(("jade", "winner"), [(15, 0), (16, None)])
def test_a_whole_scoring_turn(jade, winner):
    pieces = {"garlan": at(10), "recruit_1": at(10, 14), "knight": at(30), "chinge": at(40, ap=0)}
    dice = {"vessel.check": [5, 2], "vessel.latch": [4]}
    bench = market(pieces, dice, banked=(14, 15), due=(0, jade - 15))
    bench.act(Check("garlan", "near"), Complete("garlan", "near"), Done(), Check("knight", "far"))
    assert (bench["garlan"].damage, bench["recruit-1"].damage, bench.state.outcome) == (1, 1, None)
    assert [it.amount for it in end_turn(bench).told("market.score")] == [4, jade - 15]
    assert (bench.state.facts.attacker.banked, bench.state.outcome.winner) == (18, winner)


@pytest.mark.parametrize(
    ("due", "turn", "tiebreak", "winner", "capped"),
    [
        ((6, 7), 3, False, None, False),
        ((6, 6), 3, False, None, False),
        ((6, 7), 3, True, 1, False),
        ((7, 7), 3, True, None, False),
        ((5, 6), 20, False, 1, False),
        ((2, 1), 20, False, None, True),
        ((2, 1), 20, True, 0, True),
    ],
)
def test_how_the_game_ends(due, turn, tiebreak, winner, capped):
    fields = {"turn": turn, "phase": "score", "options": {"tiebreak": tiebreak}}
    bench = market({"garlan": at(10), "chinge": at(40)}, banked=(10, 10), due=due, **fields)
    assert (bench.state.outcome.winner, bench.state.outcome.capped) == (winner, capped)
    sheet = bench.engine.scenario.result_sheet(bench.engine.view(bench.state, None))
    assert [it.rows[0] for it in sheet] == [("Victory points", str(10 + it)) for it in due]


@pytest.mark.parametrize(
    "facts",
    [
        {"attacker": {"banked": 16}},
        {"defender": {"due": -1}},
        {"sites": {"nothing": {"closed": True}}},
        {"sites": {"near": {"marks": [2]}}},
        {"shots": [{"shooter": "garlan", "target": "chinge"}]},
    ],
)
def test_a_position_with_impossible_facts_is_refused(facts):
    with pytest.raises(Refusal):
        table({"garlan": at(10), "chinge": at(40)}, terrain=VESSELS, facts=facts)


def test_a_wipe_out_draws_at_once_and_unscored():
    pieces = {"garlan": at(10), "chinge": at(10, 14, damage=5)}
    bench = market(pieces, {"vessel.latch": [1]}, [0], banked=(15, 0), options={"tiebreak": True})
    bench.act(Complete("garlan", "near"))
    assert (bench.state.over, bench.state.outcome.winner, bench.told("market.score")) == (
        True,
        None,
        [],
    )


@pytest.mark.parametrize(
    ("due", "tiebreak", "words"),
    [
        ((6, 1), False, "first to 16"),
        ((7, 6), True, "the tie-break"),
        ((7, 6), False, "both reached 16"),
    ],
)
def test_an_ending_is_told_in_a_few_words(due, tiebreak, words):
    fields = {"phase": "score", "options": {"tiebreak": tiebreak}, "banked": (10, 10), "due": due}
    assert market({"garlan": at(10), "chinge": at(40)}, **fields).ending == words


def test_any_number_of_vessels_in_reach_are_told_apart():
    jars = [marker(f"v{x}", VESSEL, "jar", VESSEL, (x, 9)) for x in (10, 9.5, 10.5)]
    assert [_told_apart(it, jars) for it in jars] == [
        f"vessel {n} from the west" for n in (2, 1, 3)
    ]
