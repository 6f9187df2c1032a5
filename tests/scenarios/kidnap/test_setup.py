from random import Random

import pytest

from game.engine.actions import Choose, Done
from game.rules.mordheim.rosters import SHIPPED, read_roster
from game.rules.mordheim.setup import AUTO, Place, Station
from game.scenarios.kidnap.setup import tents_needed
from game.scenarios.kidnap.tents import tents
from tests.bench import Bench, mustered
from tests.scenarios.kidnap.camp import ENGINE


class Start(Bench):
    def __init__(self, defender="arabian", **options):
        result = ENGINE.start(
            mustered(ENGINE, 2, ("reikland", defender), tuple(options.items())), 1
        )
        self.engine, self.state, self.events = ENGINE, result.state, list(result.events)


def test_tents_needed():
    assert [tents_needed(read_roster(it).warriors) for it in SHIPPED] == [4, 4, 4, 2, 3, 5]


@pytest.mark.parametrize("defender", SHIPPED)
def test_a_quick_set_up_asks_only_where_to_hide_her_and_tells_nothing(defender):
    def hidden_in(number):
        bench = Start(defender)
        assert (bench.pending.seat, bench.pending.secret) == (1, True)
        bench.act(bench.pending.options[number].action)
        assert all(it.at for it in bench.state.pieces.values())
        assert (bench.state.turn, bench.pending.seat) == (1, 0)
        guards = [it for it in bench.state.pieces.values() if it.id != "victim"]
        return ENGINE.view(bench.state, 0), [it for it in bench.events if it.known_to(0)], guards

    assert hidden_in(0) == hidden_in(1)


def test_tents_go_in_the_middle_with_their_doors_in_reach():
    bench = Start(quick_setup=False)
    assert bench.refused(Place("tent-red", (19.5, 24))) == bench.refused(Done()) == "camp.setup"
    bench.act(Place("tent-red", (24, 20)))
    assert bench.refused(Place("tent-red", (25, 20))) == "camp.setup"
    assert bench.refused(Place("tent-red", (24, 22.8))) == "camp.setup"
    assert bench.refused(Place("tent-red", (27.3, 20))) is None


def test_decoys_are_bought_while_the_purse_lasts():
    bench = Start("undead", quick_setup=False).act(AUTO)
    bench.act(
        Place("tent-red", (24, 20)), Place("tent-red", (24, 27)), dice={"tent.cost": [6, 6, 5, 4]}
    )
    assert [it.amount for it in bench.told("tent.cost")] == [32, None]
    assert (bench.state.facts.purse, len(tents(bench.referee)), bench.pending.seat) == (28, 3, 0)


def test_terrain_is_placed_in_turn_four_inches_apart():
    bench = Start(quick_setup=False, purse=0).act(AUTO, Place("oasis", (8, 8)))
    assert bench.pending.seat == 1
    for place in (Place("oasis", (8, 16)), Place("oasis", (1, 40)), Place("tent-red", (40, 40))):
        assert bench.refused(place) == "camp.setup"
    assert len(bench.act(*[AUTO] * 5).state.terrain) == 10


def test_the_defender_deploys_unseen_and_the_attacker_on_his_edge():
    bench = Start(quick_setup=False, purse=0).act(AUTO, *[Done()] * 6)
    assert bench.pending.secret
    assert bench.refused(Station("victim", (24, 24))) == "tent.secret"
    assert bench.refused(Station("1-omar", (10, 24))) == bench.refused(Done()) == "camp.setup"
    bench.act(Station("1-omar", (24, 24)), AUTO)
    assert not any(it.at for it in ENGINE.view(bench.state, 0).pieces.values())
    bench.act(Done(), Choose("north"))
    assert ENGINE.view(bench.state, 0).pieces["1-omar"].at == (24, 24)
    assert bench.refused(Station("0-otto", (24, 7.7))) == "camp.setup"
    bench.act(Station("0-otto", (24, 7.6)), AUTO, Done())
    assert (bench.state.turn, bench.pending.seat, bench["victim"].secret) == (1, 0, True)


def test_random_players_finish_a_played_game():
    bench, rng = Start("skaven", quick_setup=False, max_turns=4), Random(3)
    while not bench.state.over:
        bench.act(next(ENGINE.candidates(bench.state, rng)))
    assert ENGINE.scenario.result_sheet(ENGINE.view(bench.state, 0))


def test_a_suggested_decoy_is_seldom_like_a_tent_that_stands():
    bench = Start(quick_setup=False).act(AUTO)
    places = [bench.state.steps[-1].distinct_place(bench.referee, Random(it)) for it in range(20)]
    standing = {it.art for it in tents(bench.referee)}
    assert sum(it.art not in standing for it in places if it) >= sum(map(bool, places)) - 1 > 10
