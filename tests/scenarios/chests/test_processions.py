from math import dist
from random import Random

import pytest

from game.engine.actions import Move
from game.engine.piecemeal import finished
from game.scenarios.chests.processions import Procession, plan_procession
from tests.rules.mordheim.skirmish import WIDE, man
from tests.scenarios.chests.hall import BESIDE_CHEST, chest, hall, held, wall


def house(**others):
    """`a` and, just west of him, `b` share the chest `c`."""
    return hall(a=man(0, 20, 20), b=man(0, 20 - WIDE, 20), c=held("a", "b"), **others)


def test_a_pair_runs_with_its_chest_beside_a_friend():
    bench = house(f=man(0, 20, 24))
    bench.act(Procession((Move("a", ((20, 20), (28, 20))), Move("f", ((20, 24), (28, 24))))))
    assert (bench["a"].at, bench["f"].at) == ((28, 20), (28, 24))
    assert bench["b"].at[0] > 26 and bench["b"].has("ran") and bench["c"].moved


@pytest.mark.parametrize(
    ("moves", "rule"),
    [
        ((), "mordheim.move"),
        ((Move("nobody", ((20, 20), (22, 20))),), "mordheim.move"),
        ((Move("a", ((20, 20), (28.5, 20))),), "mordheim.run"),
        ((Move("a", ((20, 20), (24, 20))), Move("a", ((24, 20), (26, 20)))), "mordheim.move"),
        ((Move("a", ((20, 20), (24, 20))), Move("f", ((20, 24), (24, 20)))), "mordheim.move"),
    ],
)
def test_each_move_is_checked_after_those_before_it(moves, rule):
    assert house(f=man(0, 20, 24)).refused(Procession(moves)) == rule


def test_either_of_a_pair_brings_the_other():
    bench = house(f=man(0, 20, 24))
    plan, _ = finished(plan_procession(bench.referee, ["b", "f"], (26, 22)))
    assert {it.piece for it in plan.everyone(bench.referee)} == {"a", "b", "f"}


def test_a_pair_that_is_hemmed_in_follows_the_others():
    ring = [(21, 20), (20.6, 20.9), (20.6, 19.1), (19.6, 21), (19.6, 19)]
    ring += [(18.6, 20.9), (18.6, 19.1), (18.1, 20)]
    bench = house(**{f"f{n}": man(0, *at) for n, at in enumerate(ring)})
    plan, _ = finished(
        plan_procession(bench.referee, [it.id for it in bench.referee.warriors(0)], (40, 20))
    )
    assert plan.moves[-1].piece == "a"
    assert bench.act(plan)["a"].at[0] > 23


@pytest.mark.parametrize("seed", range(12))
def test_a_planned_procession_is_made_as_drawn(seed):
    rng = Random(seed)
    places = rng.sample([(x, y) for x in range(16, 26, 2) for y in (16, 18, 22, 24)], 5)
    friends = {f"f{n}": man(0, *at) for n, at in enumerate(places)}
    second = {"d": man(0, 24, 20), "e": man(0, 24 + WIDE, 20), "k": held("d", "e")}
    bench, goal = house(**friends, **second), (rng.uniform(8, 34), rng.uniform(8, 34))
    walk_only = seed % 2 == 0
    own = ["a", "b", "d", "e", *friends]
    plan, _ = finished(plan_procession(bench.referee, own, goal, walk_only=walk_only))
    drawn = plan.everyone(bench.referee)
    assert {"a", "b", "d", "e"} <= {it.piece for it in drawn}
    bench.act(plan)
    assert all(dist(bench[it.piece].at, it.path[-1]) < 1e-6 for it in drawn)
    assert not (walk_only and any(it.has("ran") for it in bench.referee.warriors(0)))


def test_a_group_sent_to_a_chest_claims_it_with_the_last_of_a_run():
    friends = {"f": man(0, 20, 20), "g": man(0, 19, 23), "h": man(0, 18, 23)}
    bench = hall(c=chest(27.9 + BESIDE_CHEST, 20), **friends)
    plan, claims = finished(plan_procession(bench.referee, list(friends), bench["c"].at))
    assert (claims, len(plan.moves), bench.act(plan)["c"].carriers) == (1, 3, ("f",))


@pytest.mark.parametrize("x", [20.2, 20])
def test_a_group_sent_to_a_chest_leaves_it_to_whoever_stands_beside_it(x):
    bench = hall(c=chest(x + BESIDE_CHEST, 20), near=man(0, 20, 20), other=man(0, 24, 22))
    plan, _ = finished(plan_procession(bench.referee, ["other", "near"], bench["c"].at))
    assert bench.act(plan)["c"].carriers == ("near",)


def test_a_group_that_walks_does_not_run_the_last_step_to_a_chest():
    bench = hall(c=chest(24.9, 24), f=man(0, 20, 24), g=man(0, 17, 24))
    plan, claims = finished(plan_procession(bench.referee, ["f", "g"], (23, 24), walk_only=True))
    assert not claims and not bench.act(plan)["f"].has("ran")


def test_every_carrier_in_reach_leaves_by_one_exit():
    places = {"a": (19.3, 1.7), "b": (19.3, 2.6), "d": (14.7, 2.4), "e": (14.7, 3.3), "f": (17, 4)}
    loads = {"c": held("a", "b"), "k": held("d", "e"), "l": held("f")}
    bench = hall(**{key: man(0, *at) for key, at in places.items()}, **loads)
    plan, _ = finished(plan_procession(bench.referee, list(places), (16.75, 0.1)))
    assert [bench.act(plan)["c"].saved_by, bench["k"].saved_by, bench["l"].saved_by] == [0, 0, 0]


def indoors(**pieces):
    return hall(terrain=None, reserves=False, foe=man(1, 24, 24), **pieces)


def test_a_group_sent_to_the_threshold_takes_its_chest_over_it():
    bench = indoors(a=man(0, 16.75, 3), c=held("a"), f=man(0, 18, 3))
    plan, _ = finished(plan_procession(bench.referee, ["a", "f"], (16.75, 1.1)))
    assert bench.act(plan)["c"].saved_by == 0


@pytest.mark.parametrize("carrier_at", [(16.75, 3), (19, 9)])
def test_an_escort_leaves_the_exit_clear(carrier_at):
    places = (15.7, 0.6), (16.75, 0.6), (17.8, 0.6), (16.2, 1.5), (17.3, 1.5)
    escort = {f"f{n}": man(0, *at) for n, at in enumerate(places)}
    bench = indoors(a=man(0, *carrier_at), c=held("a"), **escort)
    plan, _ = finished(plan_procession(bench.referee, ["a", *escort], (16.75, 0.2)))
    assert (bench.act(plan)["c"].saved_by == 0) == (carrier_at[1] < 4)
    assert all(abs(bench[it].at[0] - 16.75) > 1.5 for it in escort)


@pytest.mark.parametrize("y", [1.2, -2, -6])
def test_a_pair_leaves_once_its_escort_has_stood_aside(y):
    escort = {f"f{n}": man(0, 15.75 + n, 0.6) for n in range(3)}
    bench = indoors(a=man(0, 16.75, 2.5), b=man(0, 16.75 + WIDE, 2.5), c=held("a", "b"), **escort)
    plan, _ = finished(plan_procession(bench.referee, ["a", "b", *escort], (16.75, y)))
    assert bench.act(plan)["c"].saved_by == 0


def test_an_escort_that_is_sent_short_of_an_exit_goes_where_it_is_sent():
    bench = indoors(a=man(0, 22, 21), c=held("a"), f=man(0, 17, 3))
    plan, _ = finished(plan_procession(bench.referee, ["a", "f"], (16.75, 2.2)))
    assert dist(bench.act(plan)["f"].at, (16.75, 2.2)) < 2


def test_a_pair_waits_for_its_friends_to_clear_a_door_and_does_not_look_for_another():
    walls = {"w": wall(12, 17, 19, 17.3), "e": wall(21, 17, 48, 17.3)}
    friends = {"f": man(0, 19.5, 17.15), "g": man(0, 20.5, 17.15)}
    bench = house(terrain=walls, **friends)
    plan, _ = finished(plan_procession(bench.referee, ["a", "b", *friends], (20, 8)))
    assert bench.act(plan)["a"].at[1] < 17 and abs(bench["a"].at[0] - 20) < 1


def test_a_frenzied_warrior_who_can_charge_may_not_join_a_procession():
    bench = hall(f=man(0, 20, 20, traits=["frenzied"]), e=man(1, 24, 20))
    assert bench.refused(Procession((Move("f", ((20, 20), (18, 20))),))) == "mordheim.frenzy"


def test_a_frenzied_warrior_stays_to_charge_although_a_pair_will_block_his_way():
    walls = {"w": wall(0, 17, 19.4, 17.3), "e": wall(20.6, 17, 48, 17.3)}
    bench = house(terrain=walls, f=man(0, 21, 19, traits=["frenzied"]), e=man(1, 19, 13))
    plan, _ = finished(plan_procession(bench.referee, ["a", "b", "f"], (20, 17)))
    assert [it.piece for it in plan.moves] == ["a"] and not bench.refused(plan)


@pytest.mark.parametrize("trait", ["animal", "frenzied"])
def test_a_group_sent_to_a_chest_passes_over_one_who_may_not_take_it(trait):
    pieces = {"near": man(0, 22, 20, traits=[trait]), "f": man(0, 24, 17), "e": man(1, 16, 20)}
    bench = hall(c=chest(24, 20), **pieces)
    plan, claims = finished(plan_procession(bench.referee, ["near", "f"], (24, 20)))
    assert (plan.moves[0].piece, claims) == ("f", 1)


def test_a_pair_that_has_moved_is_left_behind():
    bench = house(f=man(0, 20, 24))
    bench.act(Procession((Move("a", ((20, 20), (22, 20))),)))
    plan, _ = finished(plan_procession(bench.referee, ["a", "f"], (47, 20)))
    assert [it.piece for it in plan.moves] == ["f"]
