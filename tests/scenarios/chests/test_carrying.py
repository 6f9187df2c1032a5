from math import dist, pi

import pytest

from game.board.measure import gap
from game.engine.actions import Done
from game.engine.errors import Refusal
from game.lab.heat import Tracks
from game.rules.mordheim.charges import Charge
from game.rules.mordheim.shooting import Shoot
from game.scenarios.chests.carrying import (
    ARMS_LENGTH,
    Carry,
    HeadOut,
    forces_rout_tests,
    plan_carry,
)
from game.scenarios.chests.claims import Claim, Drop, plan_claim
from game.scenarios.chests.exits import exits
from tests.rules.mordheim.skirmish import WIDE, dice, man
from tests.scenarios.chests.hall import (
    ENGINE,
    RADIUS,
    chest,
    hall,
    held,
    move,
    pass_until,
    sheet,
    wall,
)


def pair(x=20, y=20, partner=(), **others):
    """`a` and, just west of him, `b` share the chest `c`."""
    b = man(0, x - WIDE, y, **dict(partner))
    return hall(a=man(0, x, y), b=b, c=held("a", "b"), **others)


def east(inches):
    return Carry("a", ((20, 20), (20 + inches, 20)))


def test_a_lone_carrier_walks_but_does_not_run_charge_or_shoot():
    bench = hall(a=man(0, 20, 20, "bow"), c=held("a"), e=man(1, 20, 30))
    assert bench.refused(move(bench, "a", 24, 20)) is bench.refused(east(4)) is None
    assert bench.refused(move(bench, "a", 24.1, 20)) == bench.refused(east(4.1)) == "chest.carry"
    assert bench.refused(Charge("a", "e")) == "chest.carry"
    archers = {"a": man(0, 20, 20, "bow"), "b": man(0, 22, 20, "bow")}
    bench = hall("shooting", c=held("a"), e=man(1, 20, 30), **archers)
    assert (bench.refused(Shoot("a", "e")), bench.refused(Shoot("b", "e"))) == ("chest.carry", None)


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        (east(2), "chest.carry"),
        (HeadOut("a"), "chest.carry"),
        (Drop("a"), "chest.drop"),
        (Claim("a", "spare-0-0"), "chest.claim"),
    ],
)
def test_orders_that_need_a_chest(order, rule):
    assert hall(a=man(0, 20, 20)).refused(order) == rule


def test_only_ones_own_carriers_head_out_and_only_once_a_turn():
    bench = hall(a=man(0, 20, 20), c=held("a"), e=man(1, 40, 20), d=held("e"))
    assert [it.action for it in bench.pending.options] == [Done(), HeadOut("a")]
    assert bench.act(HeadOut("a")).refused(HeadOut("a")) == "mordheim.move"


def test_an_ordinary_move_with_a_chest_is_told_as_carrying():
    bench = hall(a=man(0, 20, 20), b=man(0, 20, 22), c=held("a"))
    bench.act(move(bench, "a", 24, 20), move(bench, "b", 24, 22))
    assert [(it.piece, it.allowance) for it in bench.told("chest.carry")] == [("a", 4)]


@pytest.mark.parametrize(("load", "asked"), [({"c": held("a")}, 1), ({}, 0)])
def test_a_carrier_does_not_intercept(load, asked):
    bench = hall(seat=1, a=man(0, 20, 21.5), b=man(0, 23, 20), e=man(1, 17, 20), **load)
    assert bench.act(Charge("e", "b")).pending.seat == asked


def test_a_carrier_who_is_charged_keeps_the_chest_and_fights():
    bench = hall(seat=1, a=man(0, 20, 20), c=held("a"), e=man(1, 24, 20))
    bench.act(Charge("e", "a"), Done(), dice=dice(hit=[1, 1]))
    assert [it.piece for it in bench.told("mordheim.hit")] == ["e", "a"]
    assert bench["c"].carriers == ("a",)


def test_a_chest_is_not_relayed():
    bench = hall(a=man(0, 20, 20), b=man(0, 24 + WIDE, 20), c=held("a"))
    bench.act(east(4), Claim("b", "c"), Drop("a"))
    assert bench["c"].carriers == ("b",)
    assert bench.refused(move(bench, "b", 27, 20)) == "chest.carry"


@pytest.mark.parametrize(("movement", "most"), [(4, 8), (3, 6), (6, 8)])
def test_a_pair_runs_at_the_slower_pace(movement, most):
    bench = pair(partner={"m": movement})
    assert bench.refused(east(most + 0.1))
    bench.act(east(most))
    assert bench["a"].at == (20 + most, 20)
    assert gap(bench["a"], bench["b"]) <= ARMS_LENGTH
    assert bench["a"].has("ran")
    assert bench["b"].has("ran")


@pytest.mark.parametrize(
    "hindrance",
    [{"e": man(1, 11, 20)}, {"partner": {"traits": ["cannot-run"]}}],
    ids=["an enemy near the second only", "one cannot run"],
)
def test_a_pair_walks_unless_both_may_run(hindrance):
    bench = pair(**hindrance)
    assert (bench.refused(east(4)), bench.refused(east(4.5))) == (None, "mordheim.run")


def test_the_log_has_one_of_a_pair_carry_and_the_other_help():
    told = [it.text.split(maxsplit=1)[1] for it in pair().act(east(2)).events if it.path]
    assert told == ["carries the chest", "helps carry the chest"]


def test_a_pair_walks_at_the_slower_pace():
    bench = pair(partner={"m": 3}, e=man(1, 20, 26))
    assert (bench.refused(east(3)), bench.refused(east(3.5))) == (None, "mordheim.run")


def test_the_partner_stops_short_of_the_leader_and_of_an_enemy():
    bench = pair(e=man(1, 21.4, 20.002 + WIDE)).act(east(3))
    assert 0 < gap(bench["a"], bench["b"]) <= ARMS_LENGTH and not bench["b"].touching


def test_a_pair_cannot_go_where_the_partner_cannot_follow():
    walls = {"n": wall(21, 0, 21.8, 19.5), "s": wall(21, 20.5, 21.8, 48)}
    bench = hall(terrain=walls, a=man(0, 20, 20), b=man(0, 18.8, 20, radius=0.78), c=held("a", "b"))
    assert bench.refused(east(4)) == "chest.carry-pair"


@pytest.mark.parametrize(("inches", "hidden"), [(4, True), (5, False)])
def test_a_pair_that_runs_is_no_longer_hidden(inches, hidden):
    bench = pair(partner={"conditions": ["hidden"]}, terrain={"w": wall(0, 20.8, 48, 21.5)})
    assert bench.act(east(inches))["b"].has("hidden") == hidden


def test_a_carry_or_claim_that_a_compulsory_move_spoils_is_not_made():
    dazed, goal = man(0, 22, 22, conditions=["stupefied"], heading=-pi / 2), (23.1, 20)
    bench = pair(f=dazed).act(east(4), dice=dice(shamble=[1]))
    assert (bench["a"].at, bench.refused(Carry("a", ((20, 20), (20, 17))))) == ((20, 20), None)
    bench = hall(a=man(0, 20, 20), c=chest(24, 20), f=dazed)
    assert not bench.act(Claim("a", "c", ((20, 20), goal)), dice=dice(shamble=[1]))["c"].carriers


def test_one_of_a_pair_moves_alone_only_by_letting_go():
    bench = pair()
    assert bench.refused(move(bench, "a", 22, 20)) == "chest.carry-pair"
    bench.act(Drop("a"), move(bench, "a", 28, 20))
    assert (bench["c"].carriers, bench["c"].at) == (("b",), None)


@pytest.mark.parametrize(("x", "rule"), [(20 - WIDE, None), (16, "mordheim.move")])
def test_a_new_pair_sets_off_at_once_only_if_they_began_side_by_side(x, rule):
    bench = hall(a=man(0, 20, 20), b=man(0, x, 20), c=held("a"))
    bench.act(plan_claim(bench.referee, bench["b"], bench["c"], 8))
    assert (bench["c"].carriers, bench.refused(east(8))) == (("a", "b"), rule)


@pytest.mark.parametrize("partner", [(18.2, 17), (19, 17.8), (19, 16.2)])
def test_a_pair_files_through_a_doorway_one_base_wide(partner):
    walls = {"n": wall(20, 0, 20.8, 19.5), "s": wall(20, 20.5, 20.8, 48)}
    bench = hall(terrain=walls, a=man(0, 19, 17), b=man(0, *partner), c=held("a", "b"))
    bench.act(plan_carry(bench.referee, bench["c"], (24, 17)))
    assert min(bench["a"].at[0], bench["b"].at[0]) > 21
    assert gap(bench["a"], bench["b"]) <= ARMS_LENGTH


@pytest.mark.parametrize("start", [(24, 24), (20, 21), (28.5, 26)])
def test_a_pair_heads_out_of_the_house_through_its_doorways(start):
    bench = pair(*start, terrain=None, reserves=False, d=man(0, 24, 30), e=man(1, 44, 8))
    for _ in range(3):
        pass_until(bench.act(HeadOut("a")), 0, dice(rout_test=[1, 1]))
    bench.act(*[HeadOut("a")] * bool(bench["a"].at))
    assert (bench["c"].saved_by, bench["a"].fate, bench["b"].fate) == (0, "left", "left")


def test_a_carrier_steps_round_a_friend_who_stands_in_the_exit():
    house = {"terrain": None, "reserves": False, "e": man(1, 44, 8)}
    x, y = exits(hall(b=man(0, 24, 24), **house).referee, RADIUS)[0]
    bench = hall(a=man(0, x, 3), b=man(0, x, y), c=held("a"), **house)
    assert bench.act(HeadOut("a"))["c"].saved_by == 0


@pytest.mark.parametrize("injury", [1, 3, 6], ids=["knocked down", "stunned", "out of action"])
def test_a_carrier_who_falls_drops_the_chest_where_he_was(injury):
    rolls = dice(hit=[6], wound=[5], injury=[injury])
    bench = hall("shooting", seat=1, a=man(0, 20, 20), c=held("a"), e=man(1, 28, 20, "bow"))
    bench.act(Shoot("e", "a"), dice=rolls)
    assert (bench["c"].carriers, bench["c"].trap) == ((), "spent")
    assert dist(bench["c"].at, (20, 20)) < (0.01 if injury == 6 else 0.9)
    assert bench.told("chest.drop")


def test_a_partner_keeps_the_chest():
    bench = pair(phase="shooting", seat=1, e=man(1, 28, 20, "bow"))
    bench.act(Shoot("e", "a"), dice=dice(hit=[6], wound=[5], injury=[6]))
    assert (bench["c"].carriers, bench["c"].at) == (("b",), None)


def test_a_carrier_who_flees_leaves_the_chest_behind():
    rolls = dice(hit=[1] * 5, all_alone_test=[6, 6], flee=[4, 4])
    foes = {"e": man(1, 20 + WIDE, 20), "f": man(1, 20, 20 + WIDE)}
    bench = hall("combat", rolls, a=man(0, 20, 20), c=held("a"), **foes)
    while bench.state.phase == "combat":
        bench.act(bench.pending.options[0].action, dice=dice(wound=[1, 1]))
    assert bench["a"].stance == "fleeing"
    assert dist(bench["c"].at, (20, 20)) < 1 < dist(bench["c"].at, bench["a"].at)


@pytest.mark.parametrize(
    ("start", "edge"),
    [
        ((3, 20), (RADIUS, 20)),
        ((45, 20), (48 - RADIUS, 20)),
        ((20, 3), (20, RADIUS)),
        ((30, 45), (30, 48 - RADIUS)),
    ],
)
def test_a_chest_leaves_by_any_edge_and_its_carrier_with_it(start, edge):
    bench = hall(a=man(0, *start), c=held("a"))
    bench.act(move(bench, "a", *edge))
    assert (bench["c"].saved_by, bench["a"].fate, bench["a"].at) == (0, "left", None)
    assert [it.removed for it in bench.told("chest.exit")] == [True]


def test_a_pair_with_one_at_the_edge_leaves_without_a_step():
    bench = pair(48 - RADIUS).act(HeadOut("b"))
    assert (bench["c"].saved_by, bench.told("chest.carry-pair")) == (0, [])


def test_a_carrier_with_no_way_out_stays_and_has_moved():
    boxes = (0, 0, 48, 0.5), (0, 47.5, 48, 48), (0, 0, 0.5, 48), (47.5, 0, 48, 48)
    bench = pair(terrain={str(it): wall(*it) for it in boxes}).act(HeadOut("a"))
    assert (bench["a"].at, bench.refused(east(2))) == ((20, 20), "mordheim.move")


def test_the_fleeing_make_for_the_exit_with_the_shortest_walk():
    bench = hall(terrain={"w": wall(4, 0, 4.5, 30)}, a=man(0, 6, 10, stance="fleeing"))
    assert bench.act(Done(), dice=dice(flee=[3, 3]))["a"].at[1] == pytest.approx(4, abs=0.1)


def test_nobody_leaves_empty_handed():
    bench = hall(a=man(0, 3, 20))
    assert bench.act(move(bench, "a", RADIUS, 20))["a"].at


@pytest.mark.parametrize(("team", "tests"), [(("a",), False), (("a", "b"), True)])
def test_leavers_count_toward_the_rout_test(team, tests):
    bench = hall(a=man(0, 45, 20), b=man(0, 45 - WIDE, 20), c=held(*team))
    assert forces_rout_tests(bench.referee, bench["c"]) == tests
    pass_until(bench.act(HeadOut("a")), 0, dice(rout_test=[1, 1]))
    assert bool(bench.rolls("mordheim.rout-test")) == tests
    assert ("must test" in bench.told("chest.rout")[0].detail) == tests


def test_a_leader_who_has_left_lends_no_leadership():
    leader = man(0, 45, 20, ld=9, traits=["leader"])
    bench = hall(a=leader, b=man(0, 45 - WIDE, 20), c=held("a", "b"))
    pass_until(bench.act(HeadOut("a")), 0, dice(rout_test=[1, 1]))
    assert [it.target.needed for it in bench.rolls("mordheim.rout-test")] == [7]


def test_a_leaver_survives_without_an_injury_roll():
    bench = hall(last=True, a=man(0, 45, 20), c=held("a")).act(HeadOut("a"))
    assert not sheet(bench, 0, "Injuries")
    assert [it.amount for it in bench.told("chest.experience") if it.piece == "a"] == [1]


def test_neither_a_lifted_chest_nor_its_carrier_is_charted_as_a_loss():
    bench = hall(a=man(0, 41, 20), b=man(0, 41, 30), c=chest(45, 20), d=chest(45, 30))
    for warrior, box in ("ac", "bd"):
        bench.act(plan_claim(bench.referee, bench[warrior], bench[box], 8))
    rolls = {"chest.trap": [6, 1], "chest.fire": [1], "chest.blast": [6]}
    pass_until(bench, 0, rolls | dice(wound=[5], injury=[6])).act(HeadOut("a"))
    tracks = Tracks(departures=ENGINE.scenario.departures)
    for event in bench.events:
        tracks.follow(event)
    assert (bench["a"].fate, tracks.losses) == ("left", {(44, 30): 1})
    assert {it.rule for it in bench.events if it.removed and it.piece != "b"} <= set(
        ENGINE.scenario.departures
    )


def test_a_burning_warrior_cannot_take_a_chest():
    bench = hall(a=man(0, 20, 20, deeds=["burning"]), c=chest(20 + RADIUS + 0.45, 20))
    assert bench.refused(Claim("a", "c")) == "mordheim.fire"


def test_a_chest_is_not_passed_from_hand_to_hand():
    bench = hall(c=held("a"), **{key: man(0, 20 + n, 20) for n, key in enumerate("abd")})
    bench.act(Claim("b", "c"), Drop("a"))
    assert bench.refused(Claim("d", "c")) == "chest.carry"
    assert bench.refused(move(bench, "b", 21, 23)) == "chest.carry"


def test_a_chest_that_was_carried_and_dropped_lies_until_the_next_turn():
    bench = hall(a=man(0, 20, 20), b=man(0, 13, 20), c=held("a"))
    bench.act(move(bench, "a", 16, 20), Drop("a"))
    claim = plan_claim(bench.referee, bench["b"], bench["c"], 8)
    assert bench.refused(claim) == "chest.carry"
    pass_until(bench.act(Done()), 0)
    assert bench.act(claim)["c"].carriers == ("b",)


def test_one_in_a_stupor_keeps_hold_but_his_partner_may_let_go():
    bench = pair(partner={"conditions": ["stupefied"]})
    assert (bench.refused(Drop("b")), bench.refused(Drop("a"))) == ("mordheim.stupidity", None)


@pytest.mark.parametrize(("heading", "carriers"), [(pi / 2, ("a", "b")), (pi, ("a",))])
def test_one_who_shambles_beyond_arms_length_lets_go(heading, carriers):
    bench = pair(partner={"conditions": ["stupefied"], "heading": heading})
    assert bench.act(Done(), dice=dice(shamble=[1]))["c"].carriers == carriers


@pytest.mark.parametrize(("gear", "waits"), [("bow", True), ("sword", False)])
def test_the_last_to_move_can_still_drop_his_chest_to_shoot(gear, waits):
    bench = hall(reserves=False, a=man(0, 20, 20, gear), c=held("a"), e=man(1, 20, 32))
    bench.act(east(3))
    assert (bench.state.seat == 0) == waits
    if waits:
        assert Drop("a") in [it.action for it in bench.pending.options]
        assert bench.act(Drop("a")).refused(Shoot("a", "e")) is None


@pytest.mark.parametrize(
    "pieces",
    [
        {"c": held("nobody")},
        {"e": man(0, None, None), "c": held("e")},
        {"e": man(0, 22, 22, stance="stunned"), "c": held("e")},
        {"e": man(1, 21, 20), "c": held("a", "e")},
        {"b": man(0, 21, 20), "e": man(0, 20, 21), "c": held("a", "b", "e")},
        {"c": held("a") | {"saved_by": 0}},
        {"c": held() | {"saved_by": 2}},
        {"c": held() | {"touched_by": "a"}},
    ],
)
def test_a_position_with_a_chest_in_impossible_hands_is_refused(pieces):
    with pytest.raises(Refusal):
        hall(a=man(0, 20, 20), **pieces)
