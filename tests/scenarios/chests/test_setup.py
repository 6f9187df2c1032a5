import re
from functools import cache
from itertools import combinations, dropwhile, product
from math import dist
from pathlib import Path
from random import Random
from statistics import fmean

import pytest
from msgspec.structs import replace

from game.board.measure import gap
from game.board.routes import walking_distance
from game.engine.actions import Choose, Concede, Done
from game.engine.dice import DiceSource
from game.engine.errors import BadInput, Refusal
from game.engine.scenario import Request
from game.rules import mordheim
from game.rules.mordheim.setup import AUTO, Deploy, Place, PlaceTerrain, Station
from game.scenarios.chests.deploying import ChooseSegment
from game.scenarios.chests.exits import exits
from game.scenarios.chests.floor import centre, segments, why_not_furnish
from game.scenarios.chests.pieces import chests
from game.scenarios.chests.setup import PlaceChest, why_not_set_down
from tests.bench import Bench, mustered, script
from tests.rules.mordheim.skirmish import dice, man
from tests.scenarios.chests.hall import ENGINE, RADIUS, chest, hall, held, wall
from tests.tiled.support import write_map


class NewGame(Bench):
    def __init__(self, seats, quick=False, rolls=None, rosters=()):
        table = mustered(ENGINE, seats, rosters or ("reikland",) * seats, (("quick_setup", quick),))
        result = ENGINE.start(table, DiceSource(0, script=script(rolls)))
        self.engine, self.state, self.events = ENGINE, result.state, list(result.events)

    def until(self, step):
        """Take the last plain option at each decision, noting who was asked."""
        self.asked = []
        while not isinstance(self.state.steps[-1], step):
            self.asked.append(self.pending.seat)
            self.act(self.pending.options[-1].action)
        return self


@cache
def quick(seats):
    return NewGame(seats, quick=True).referee


@pytest.mark.parametrize("seats", range(2, 7))
def test_quick_set_up_is_legal_and_an_equal_walk_for_all(seats):
    battle = quick(seats)
    layout, table = battle.state.setup.layout, battle.table()
    assert (layout.width, layout.height) == (48 if seats <= 4 else 72, 48)
    assert [dist(it.at, centre(layout)) <= 6 for it in chests(battle)] == [True] * 10
    assert len(battle.warriors()) == 12 * seats
    assert all(gap(a, b) >= 6 for a, b in combinations(battle.warriors(), 2) if a.opposes(b))
    walks = [
        fmean(
            walking_distance(table, it.at, centre(layout), RADIUS) for it in battle.warriors(seat)
        )
        for seat in battle.seats
    ]
    assert max(walks) - min(walks) < (0.3 if seats <= 4 else 2)


@pytest.mark.parametrize(("seats", "count"), [(4, 8), (6, 6)])
def test_segments_are_six_inches_apart_and_every_edge_has_exits(seats, count):
    battle = quick(seats)
    zones = segments(battle.state.setup.layout).values()
    assert len(zones) == count
    for a, b in combinations(zones, 2):
        apart = (max(a[n] - b[n + 2], b[n] - a[n + 2], 0) for n in (0, 1))
        assert dist((0, 0), tuple(apart)) >= 6
    assert len(exits(battle, RADIUS)) == 8


@pytest.mark.parametrize("seats", [1, 7])
def test_it_takes_two_to_six(seats):
    with pytest.raises(BadInput, match="2 to 6"):
        ENGINE.muster(Request(seats))


def test_a_house_is_at_least_36_inches_each_way(tmp_path):
    def muster(height):
        path = write_map(tmp_path, name=f"{height}.tmx", width=48, height=height)
        return ENGINE.muster(Request(2, map=path, options={"quick_setup": False}))

    assert muster(36).setup.layout.height == 36
    with pytest.raises(BadInput, match="at least 36″"):
        muster(35)


def test_furniture_and_then_chests_are_placed_in_rotation():
    game = NewGame(3)
    assert all(it.properties.get("fixed") for it in game.state.terrain.values())
    assert game.until(PlaceChest).asked == [0, 1, 2] * 4
    assert game.until(ChooseSegment).asked == [0, 1, 2] * 3 + [0]
    assert all(dist(it.at, (24, 24)) <= 6 for it in chests(game.referee))


def test_a_chest_goes_near_the_centre_and_on_no_other():
    game = NewGame(2).until(PlaceChest)
    assert game.refused(Station("chest-1", (30.1, 24))) == "chest.placement"
    game.act(Station("chest-1", (30, 24)))
    assert game.refused(Station("chest-2", (29.2, 24))) == "chest.placement"
    assert game.refused(Station("chest-2", (29, 24))) is None


def test_the_highest_roll_deploys_first_and_another_roll_starts_play_going_clockwise():
    game = NewGame(3, rolls=dice(multiplayer=[2, 6, 4, 1, 1, 5, 3, 2])).until(ChooseSegment)
    order = []
    for name in ("North wall, west", "East wall, north", "South wall, east"):
        order.append(seat := game.pending.seat)
        assert game.refused(Choose("North wall, west")) or seat == 1
        game.act(Choose(name))
        assert game.refused(Station(f"{seat}-otto", (24, 12))) == "mordheim.multiplayer"
        game.act(AUTO, Done())
    assert order == [1, 2, 0]
    turns = []
    while len(turns) < 4:
        turns = [(it.turn, it.seat) for it in game.events if it.cue == "turn"]
        game.act(Done())
    assert turns == [(1, 2), (1, 0), (1, 1), (2, 2)]


@pytest.mark.parametrize(
    ("step", "seat"), list(product([PlaceTerrain, PlaceChest, ChooseSegment, Deploy], [0, 1]))
)
def test_set_up_goes_on_without_a_side_that_concedes(step, seat):
    game = NewGame(3, rolls=dice(multiplayer=[6, 5, 4])).until(step).act(Concede(seat))
    while game.state.phase == "setup":
        assert game.pending.seat != seat
        game.act(game.pending.options[-1].action)
    battle = game.referee
    assert [len(battle.warriors(it)) for it in battle.seats] == [
        12 * (it != seat) for it in range(3)
    ]
    assert all(it.at for it in chests(battle))
    since = dropwhile(lambda it: it.rule != "play.concede", game.events)
    told = [it.text for it in since if it.seat == seat]
    assert not any("place a chest" in it or "come in by" in it for it in told)


def test_conceding_to_one_other_ends_the_game_even_in_set_up():
    game = NewGame(2).act(Concede(0))
    assert (game.state.over, game.state.outcome.winner) == (True, 1)


def walled(**boxes):
    terrain = {key: wall(*it) for key, it in boxes.items()}
    return hall(
        terrain=terrain,
        last=True,
        reserves=False,
        a=man(0, 8, 8),
        e=man(1, 40, 40),
        c=chest(10, 10),
    )


CELL = {"n": (22, 22, 26, 22.5), "s": (22, 25.5, 26, 26), "w": (22, 22, 22.5, 26)}


@pytest.mark.parametrize(
    ("standing", "new", "words"),
    [
        (CELL, (25.5, 22, 26, 26), "seal off"),
        ({"n": (0, 0, 20, 1), "m": (24, 0, 48, 1)}, (20, 0, 24, 1), "last exit"),
        ({}, (10, 0, 21.5, 6), "no room for a warband"),
        ({}, (18.5, 18.5, 29.5, 29.5), "no room for the chests"),
    ],
)
def test_furniture_that_would_spoil_the_house_is_refused(standing, new, words):
    model = walled(new=new).state.terrain["new"]
    battle = walled(**standing).referee
    refusal = why_not_furnish(battle, model)
    assert (refusal.rule, words in refusal.reason) == ("chest.placement", True)
    assert why_not_furnish(battle, walled(new=(30, 12, 32, 13)).state.terrain["new"]) is None


def test_a_wall_may_close_one_of_a_rooms_doorways_but_not_the_last():
    game = NewGame(2)
    doorways = [(4.8, 10, 0), (10, 4.8, 90)]
    first, second = (Place("wall-4", (x, y), angle) for x, y, angle in doorways)
    bare = replace(game.state.steps[-1].terrain(game.referee, first), id="plug")
    assert why_not_furnish(game.referee, bare) is None
    game.state.terrain = {**game.state.terrain, "plug": bare}
    plug = game.state.steps[-1].terrain(game.referee, second)
    assert "seal off" in why_not_furnish(game.referee, plug).reason


def test_no_chest_is_put_where_nobody_could_reach_it():
    battle = walled(**CELL, e=(25.5, 22, 26, 26)).referee
    assert "seal off a chest" in why_not_set_down(battle, battle.pieces["c"], (24, 24)).reason
    assert battle.bars_station(battle["a"], (24, 24)).rule == "chest.placement"


@pytest.mark.parametrize(
    "pieces",
    [
        {"a": man(0, 20, 20, traits=["animal"]), "c": held("a")},
        {"a": man(0, 20, 20), "b": man(0, 25, 20), "c": held("a", "b")},
        {"a": man(0, 20, 20), "c": held("a"), "d": held("a")},
        {"c": chest(20, 20, saved_by=0)},
        {"c": chest(20, 20), "d": chest(20.5, 20)},
    ],
)
def test_an_impossible_position_is_refused(pieces):
    with pytest.raises(Refusal):
        hall(**pieces)


def test_random_set_ups_can_always_be_played():
    game, rng = NewGame(2), Random(1)
    while game.state.phase == "setup":
        game.act(next(ENGINE.candidates(game.state, rng)))
    battle = game.referee
    for piece in battle.warriors() + chests(battle):
        assert walking_distance(battle.table(), piece.at, exits(battle, RADIUS)[0], RADIUS) < 100


def test_the_mordheim_rules_name_neither_tents_nor_chests():
    files = list(Path(mordheim.__file__).parent.glob("*.py"))
    naming = re.compile(r"(?<![a-z])(tent|chest)s?(?![a-z])", re.IGNORECASE)
    assert files
    assert [it.name for it in files if naming.search(it.read_text(encoding="utf-8"))] == []


def horde(folder, warriors, base):
    names = [f"Man {n}" for n in range(warriors)]
    rank = '[[warriors]]\nrank = "Man"\nprofile = "4 3 3 3 3 1 3 1 7"\ncost = 5\ngear = ["club"]\n'
    leader = f'{rank}names = ["Chief"]\ntraits = ["leader"]\nhero = true\n'
    path = folder / "horde.toml"
    path.write_text(f'name = "Horde"\n{leader}{rank}names = {names}\nbase = {base}\n')
    return str(path)


@pytest.mark.parametrize(
    ("warriors", "base", "seats"),
    [(39, 25, 4), (6, 50, 4), (15, 50, 6), (8, 50, 2), (14, 50, 4), (19, 50, 6)],
)
def test_a_warband_that_overflows_its_segment_deploys_further_in(tmp_path, warriors, base, seats):
    table = mustered(ENGINE, seats, (horde(tmp_path, warriors, base),) * seats, ())
    battle = ENGINE.scenario.referee(ENGINE.start(table, DiceSource(0)).state)
    assert len(battle.warriors()) == seats * (warriors + 1)
    usual = segments(battle.state.setup.layout).values()
    assert any(it not in usual for it in battle.facts.zones.values())
    rivals = (pair for pair in combinations(battle.warriors(), 2) if pair[0].opposes(pair[1]))
    assert min(gap(*pair) for pair in rivals) > 5.98


def test_large_warbands_side_by_side_all_deploy(tmp_path):
    rosters = (horde(tmp_path, 14, 50),) * 4
    game = NewGame(4, rosters=rosters).until(ChooseSegment)
    while game.state.turn == 0:
        game.act(game.pending.options[0].action)
    assert len(game.referee.warriors()) == 60
    assert any("nearest place outside" in it.text for it in game.events)


def test_warbands_that_the_house_cannot_hold_are_refused(tmp_path):
    table = mustered(ENGINE, 6, (horde(tmp_path, 39, 60),) * 6, ())
    with pytest.raises(BadInput, match="no room to deploy"):
        ENGINE.start(table, DiceSource(0))


def test_a_deepened_segment_is_taken_and_its_neighbour_keeps_six_inches_off():
    game = NewGame(2).until(ChooseSegment)
    battle = ENGINE.scenario.referee(game.state.copy())
    battle.note(zones={0: (10.5, 0, 21, 10)})
    assert set(segments(battle.state.setup.layout)) - set(ChooseSegment(1).free(battle)) == {
        "North wall, west"
    }
    battle.clear_terrain()
    first, second = battle.warband(0)[0], battle.warband(1)[0]
    battle.place(first.id, (11, 9.5))
    assert "6″" in battle.bars_station(second, (5.5, 11)).reason
    assert battle.bars_station(second, (3, 11)) is None


@pytest.mark.parametrize(("radius", "refused"), [(RADIUS, False), (1.0, True)])
def test_furniture_leaves_the_widest_base_a_way_to_the_chests(radius, refused):
    across = {"w": (0, 14, 20, 14.5), "e": (24, 14, 48, 14.5)}
    battle = walled(**across).referee
    battle.change("a", radius=radius)
    narrowing, aside = (
        walled(new=it).state.terrain["new"] for it in [(20, 14, 22.5, 14.5), (20, 14, 21, 14.5)]
    )
    refusal = why_not_furnish(battle, narrowing)
    assert (refusal is not None and "too narrow" in refusal.reason) == refused
    assert why_not_furnish(battle, aside) is None
