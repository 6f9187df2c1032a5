from math import dist, inf
from random import Random

import pytest

from game.ai.goals.chests import ChestsGoals
from game.ai.goals.mordheim import Errand
from game.ai.goals.mordheim.traffic import way_of
from game.board.bases import Disc
from game.board.routes import walking_distance
from game.catalog import entry_for
from game.engine.actions import Choose, Concede, Done
from game.engine.scenario import Request
from game.lab.playing import play_on
from game.rules.mordheim.charges import Charge
from game.rules.mordheim.routing import Rout
from game.scenarios.chests.deploying import ChooseSegment
from game.scenarios.chests.floor import centre
from tests.ai.goals.chests import standstill
from tests.rules.mordheim.skirmish import WIDE, man
from tests.scenarios.chests.hall import BESIDE_CHEST, ENGINE, banked, chest, hall, held, wall

GOALS = ChestsGoals(ENGINE)


def choice(bench, level="normal"):
    return GOALS.choose(ENGINE.view(bench.state, bench.pending.seat), level, Random(0))


def moved(bench, level="normal"):
    """Play seat 0's movement phase, short of ending it."""
    for _ in range(30):
        over = (bench.state.seat, bench.state.phase) != (0, "movement")
        if over or (action := choice(bench, level).action) == Done():
            return bench
        bench.act(action)
    pytest.fail("the player dithers")


def at_the_door(**fields):
    """One more loss would make his warband of five test for rout."""
    lost = man(0, None, None, fate="fled")
    return hall(a=man(0, 46, 20), c=held("a"), lost=lost, **fields)


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
@pytest.mark.parametrize("x", [17, 20 - BESIDE_CHEST])
def test_it_claims_a_chest_in_reach(level, x):
    bench = hall(last=True, a=man(0, x, 20), c=chest(20, 20))
    assert moved(bench, level)["c"].carriers == ("a",)


@pytest.mark.parametrize("seed", [1, 2])
def test_no_warband_jams_its_own_doorway_or_sends_anyone_the_wrong_way(seed):
    before = ENGINE.start(ENGINE.muster(Request(4, seed)), seed).state
    answers = play_on(entry_for("chests"), before, ["normal"] * 4, seed)
    after = next(it.state for _, it in answers if it.state.turn == 2)
    battle, middle = ENGINE.scenario.referee(after), centre(after.setup.layout)

    def to_go(warrior):
        return walking_distance(battle.land, warrior.at, middle, warrior.radius)

    gains = [to_go(before.pieces[it.id]) - to_go(it) for it in battle.warriors()]
    assert min(gains) > 0 and sum(it < 2 for it in gains) <= 2


def test_a_friend_takes_the_other_handle_and_they_run():
    bench = moved(hall(a=man(0, 24, 20), b=man(0, 24 + WIDE, 20), c=held("a")))
    assert bench["c"].carriers == ("a", "b")
    assert [it.allowance for it in bench.told("chest.carry-pair") if it.path] == [8, 8]


def test_a_pair_that_cannot_run_parts_so_that_one_can_charge():
    pair = {"a": man(0, 24, 20), "b": man(0, 24 + WIDE, 20, ws=5, a=3), "c": held("a", "b")}
    bench = hall(e=man(1, 24 + WIDE, 25), **pair)
    bench.act(choice(bench).action)
    assert len(bench["c"].carriers) == 1
    assert isinstance(choice(bench).action, Charge)


def test_it_gives_no_order_to_a_carrier_in_a_stupor():
    dazed = man(0, 24 + WIDE, 20, conditions=["stupefied"])
    bench = moved(hall(a=man(0, 24, 20), b=dazed, c=held("a", "b"), e=man(1, 24, 33)))
    assert bench["c"].carriers == ("a", "b")


def test_it_robs_a_carrier_sooner_than_fight_his_twin():
    bench = hall(a=man(0, 20, 10), e=man(1, 16, 10), f=man(1, 25, 10), c=held("f"), last=True)
    assert choice(bench).action == Charge("a", "f")


@pytest.mark.parametrize(
    ("level", "fields", "leaves"),
    [
        ("normal", {}, False),
        ("easy", {}, False),
        ("normal", {"last": True}, True),
        ("normal", {"last": True} | banked(0, 2), False),
        ("normal", {"turn": 30}, True),
        ("normal", {"also-lost": man(0, None, None, fate="fled")}, True),
        ("normal", {"options": {"victory": "chests"}} | banked(2), True),
    ],
    ids=["waits", "a beginner", "wins", "would lose", "last turn", "shaken", "out of reach"],
)
def test_it_weighs_leaving_against_its_rout_test(level, fields, leaves):
    assert (moved(at_the_door(**fields), level)["c"].saved_by == 0) == leaves


@pytest.mark.parametrize(("level", "leaves"), [("easy", True), ("normal", False)])
def test_only_a_beginner_leaves_his_warband_no_loss_to_spare(level, leaves):
    bench = hall(a=man(0, 46, 20), c=held("a"), b=man(0, 5, 30))
    assert (moved(bench, level)["c"].saved_by == 0) == leaves


def test_it_waits_for_a_last_carrier_who_reaches_a_door_only_in_this_turn():
    bench = moved(at_the_door(last=True, b=man(0, 42, 30), d=held("b")))
    assert (bench["c"].saved_by, bench["b"].at[0] > 45) == (None, True)


def test_its_last_man_stays_on_the_table_to_win_at_the_turn_limit():
    pieces = {"a": man(0, 46, 20), "c": held("a"), "e": man(1, 10, 10)} | banked(1)
    assert moved(hall(reserves=False, turn=30, **pieces))["a"].at
    assert choice(hall(reserves=False, **pieces)).reason.endswith("in the house has routed.")


def test_a_crowd_in_one_exit_all_get_out():
    spots = (2.1, 30.68), (2.29, 31.49), (1.63, 30.03), (2.69, 32.23)
    crowd = {f"w{n}": man(0, *it) for n, it in enumerate(spots)}
    loads = {f"c{n}": held(f"w{n}") for n in range(4)}
    bench = hall(terrain=None, last=True, reserves=False, e=man(1, 44, 8), **crowd | loads)
    assert moved(bench).state.outcome.winner == 0


@pytest.mark.parametrize("roster", ["middenheim", "reikland"])
def test_it_can_beat_a_warband_that_never_moves_before_time_runs_out(roster):
    """Many such games do run to the limit, so one in several must do."""
    outcomes = (standstill.play(seed, roster=roster).outcome for seed in range(12))
    assert any(it.winner == 0 and not it.capped for it in outcomes)


def test_it_sets_up_away_from_the_others_and_gives_its_reasons():
    request = Request(2, 1, options={"quick_setup": False, "max_turns": 2})
    state = ENGINE.start(ENGINE.muster(request), 1).state
    segments = []
    while (decision := ENGINE.pending(state)) is not None:
        chosen = GOALS.choose(
            ENGINE.view(state, decision.seat), "normal", Random(len(state.terrain))
        )
        assert chosen.reason.endswith(".")
        if isinstance(state.steps[-1], ChooseSegment):
            segments.append(chosen.action)
        state = ENGINE.apply(state, chosen.action).state
    sides = [it.option.split()[0] for it in segments if isinstance(it, Choose)]
    assert len(set(sides)) == 2


@pytest.mark.parametrize("victory", ["warband", "chests"])
def test_the_three_levels_play_a_game_to_its_end(victory):
    request = Request(
        3, 1, rosters=("undead", "skaven", "witch-hunters"), options={"victory": victory}
    )
    state = ENGINE.start(ENGINE.muster(request), 1).state
    *_, (_, result) = play_on(entry_for("chests"), state, ["easy", "normal", "hard"], 1)
    assert not result.state.outcome.capped


def test_four_like_warbands_do_not_stand_off():
    request = Request(4, 1, rosters=("reikland",) * 4, options={"max_turns": 4})
    state = ENGINE.start(ENGINE.muster(request), 1).state
    results = [it for _, it in play_on(entry_for("chests"), state, ["normal"] * 4, 1)]
    rules = {event.rule for it in results for event in it.events}
    assert {"chest.claim", "mordheim.charge"} <= rules


@pytest.mark.parametrize(("traits", "fetches"), [(["animal"], True), ([], False)])
def test_a_leader_fetches_a_chest_only_if_nobody_else_can(traits, fetches):
    bench = hall(a=man(0, 17, 20, traits=["leader"]), b=man(1, 30, 40), c=chest(20, 20))
    for it in bench.referee.warriors(0):
        if it.id != "a":
            bench.referee.change(it.id, traits=tuple(traits))
    errand = GOALS.read(ENGINE.view(bench.state, 0), "normal", Random(0)).errand(bench["a"])
    assert ("races for a chest" in errand.reason) == fetches


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize(("hoarded", "turn", "sent"), [(2, 5, 1), (1, 20, 2), (2, 20, 3)])
def test_a_rival_who_hoards_chests_is_outdone(level, hoarded, turn, sent):
    hoarders = {f"e{n}": man(1, 44, 20 + 2 * n) for n in range(hoarded)}
    loads = {f"load{n}": held(it) for n, it in enumerate(hoarders)}
    loose = {f"c{n}": chest(20 + 2 * n, 24) for n in range(4)}
    tactics = GOALS.read(
        ENGINE.view(hall(a=man(0, 15, 20), turn=turn, **hoarders, **loads, **loose).state, 0),
        level,
        Random(0),
    )
    assert sum("races for a chest" in it.reason for it in tactics.assign().values()) == sent


@pytest.mark.parametrize(("turn", "takes"), [(5, True), (30, False)])
def test_a_shaken_warband_that_will_win_on_chests_takes_no_draw(turn, takes):
    lost = {f"x{n}": man(0, None, None, fate="out-of-action") for n in range(4)}
    assert GOALS.is_losing(ENGINE.view(hall(turn=turn, **lost, **banked(2)).state, 0)) == takes


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_chest_is_not_handed_over_where_that_would_stop_it(level):
    bench = moved(hall(a=man(0, 16.75, 4.3), b=man(0, 16.75, 3.4), c=held("a")), level)
    assert any(it.path for it in bench.told("chest.carry") + bench.told("chest.carry-pair"))


def test_a_warband_of_bystanders_chooses_its_wall_and_loses(tmp_path):
    roster = tmp_path / "idle.toml"
    entry = 'rank = "Guest"\nprofile = "4 3 3 3 3 1 3 1 7"\nnames = ["Ann"]\ntraits = ["bystander"]'
    roster.write_text(f'name = "Guests"\n[[warriors]]\n{entry}')
    request = Request(2, rosters=(str(roster), "reikland"), options={"quick_setup": False})
    state = ENGINE.start(ENGINE.muster(request), 1).state
    *_, (_, last) = play_on(entry_for("chests"), state, ["normal"] * 2, 1)
    assert last.state.outcome.winner == 1


@pytest.mark.parametrize(
    ("lost", "fields", "attacks"),
    [
        ((0,), {}, True),
        ((), {}, False),
        ((0, 1), {}, False),
        ((0,), {"turn": 28}, False),
        ((0,), {"options": {"victory": "chests"}}, False),
    ],
)
def test_a_leader_attacks_once_a_rival_would_outlast_it(lost, fields, attacks):
    gone = {f"x{it}{n}": man(it, None, None, fate="fled") for it in lost for n in range(2)}
    bench = hall(a=man(0, 24, 20), **gone, **banked(2), **fields)
    tactics = GOALS.read(ENGINE.view(bench.state, 0), "normal", Random(0))
    errand = tactics.seek_battle(bench["a"])
    assert (errand.reason.startswith("Close in"), not errand.shy) == (attacks, attacks)


@pytest.mark.parametrize(
    "pieces",
    [
        {"a": man(0, 43.7, 20), "c": held("a")},
        {"a": man(0, 41, 20), "b": man(0, 41 - WIDE, 20), "c": held("a", "b")},
    ],
    ids=["with no inch to spare", "as a pair, at a run"],
)
def test_on_the_last_turn_every_chest_leaves_that_can(pieces):
    assert moved(hall(turn=30, **pieces))["c"].saved_by == 0


@pytest.mark.parametrize(
    ("fields", "storms"),
    [
        ({"turn": 12}, False),
        ({"turn": 13}, True),
        ({"turn": 4, "options": {"max_turns": 10}}, False),
        ({"turn": 5, "options": {"max_turns": 10}}, True),
        ({"options": {"victory": "chests"}}, False),
        (banked(0, 1) | {"turn": 6}, False),
        (banked(0, 1) | {"turn": 7}, True),
        (banked(0, 1) | {"turn": 7, "archer": man(0, 14, 20, "bow")}, False),
        (banked(0, 1) | {"options": {"victory": "chests"}}, True),
        (banked(0, 1) | {"options": {"max_turns": 10}}, True),
    ],
)
def test_hard_waits_for_the_first_charge_only_while_that_loses_no_race(fields, storms):
    bench = hall(a=man(0, 10, 20), e=man(1, 24, 20), **fields)
    assert GOALS.read(ENGINE.view(bench.state, 0), "hard", Random(0)).storms == storms


@pytest.mark.parametrize(
    "pieces",
    [
        {"a": man(0, 43.7, 20), "b": man(0, 43.7 - WIDE, 20)},
        {
            "a": man(0, 46.5, 20),
            "b": man(0, 46.5 - WIDE, 20),
            "d": man(0, 45.5, 26),
            "c2": held("d"),
        },
    ],
)
def test_on_the_last_turn_a_pair_parts_to_leave_one_man_in_the_house(pieces):
    bench = hall(turn=30, c=held("a", "b"), **pieces)
    for n in range(4):
        bench.referee.change(f"spare-0-{n}", at=None, fate="fled")
    assert [it.id for it in moved(bench).referee.warriors(0)] == ["b"]


def test_a_carrier_sets_out_although_his_way_comes_back_just_behind_the_wall():
    boxes = (16, 16, 32, 16.5), (16, 16, 16.5, 32), (31.5, 16, 32, 32), (21.5, 31.5, 32, 32)
    terrain = {f"w{n}": wall(*it) for n, it in enumerate(boxes)}
    terrain |= {"south": wall(0, 33.5, 40, 34), "west": wall(0, 31.5, 19, 32)}
    terrain |= {"end": wall(14, 31.5, 14.5, 34)}
    bench = hall(terrain=terrain, a=man(0, 26, 31), c=held("a"), e=man(1, 44, 4))
    assert moved(bench)["a"].at[0] < 22.5


@pytest.mark.parametrize("in_the_open", [{}, {"near": man(1, 24, 6)}])
def test_an_enemy_behind_a_wall_is_not_near(in_the_open):
    pieces = {"a": man(0, 24, 14), "behind": man(1, 24, 16)} | in_the_open
    bench = hall(terrain={"wall": wall(10, 14.8, 38, 15.2)}, **pieces, **banked(0, 2))
    looters = GOALS.read(ENGINE.view(bench.state, 0), "normal", Random(0))
    goal = looters.seek_battle(bench["a"]).goal
    assert goal == "near" if in_the_open else abs(goal.centre[0] - 24) > 10


def shaken(seat):
    return {f"x{seat}{n}": man(seat, None, None, fate="out-of-action") for n in range(4)}


@pytest.mark.parametrize(("counts", "takes"), [((0, 1), True), ((1, 1), False)])
def test_by_count_a_shaken_warband_takes_a_draw_only_if_it_is_behind(counts, takes):
    bench = hall(options={"victory": "chests"}, **shaken(0), **banked(*counts))
    assert GOALS.is_losing(ENGINE.view(bench.state, 0)) == takes


@pytest.mark.parametrize(("victory", "takes"), [("chests", False), (None, True)])
def test_a_routed_leader_takes_a_draw_unless_chests_will_decide(victory, takes):
    options = {"victory": victory} if victory else {}
    bench = hall(seats=3, options=options, **banked(0, 1, 3)).act(Concede(2))
    assert GOALS.is_losing(ENGINE.view(bench.state, 2)) == takes


@pytest.mark.parametrize(
    ("own", "seats", "withdraws"), [(2, 2, True), (1, 2, False), (2, 3, False)]
)
def test_by_count_it_withdraws_when_that_wins_at_once(own, seats, withdraws):
    pieces = {"e": man(1, 30, 30), "c": held("e")} | shaken(0) | banked(own)
    bench = hall(options={"victory": "chests"}, seats=seats, **pieces)
    assert (choice(bench).action == Rout()) == withdraws
    if withdraws:
        assert bench.act(Rout()).state.outcome.winner == 0


def test_the_chests_of_one_who_has_conceded_are_no_threat():
    pieces = shaken(0) | banked(2, 1, 3)
    bench = hall(seats=3, options={"victory": "chests"}, **pieces).act(Concede(2))
    assert choice(bench).action == Rout()
    assert not GOALS.is_losing(ENGINE.view(bench.state, 0))


def test_a_rat_ogre_is_kept_for_the_fighting():
    ogre = man(0, 17, 20, traits=["needs-a-handler"])
    bench = hall(ogre=ogre, a=man(0, 13, 20), b=man(1, 30, 40), c=chest(20, 20))
    errands = GOALS.read(ENGINE.view(bench.state, 0), "normal", Random(0)).assign()
    assert "a" in errands and "ogre" not in errands


@pytest.mark.parametrize(("free_measuring", "counts"), [(True, {1}), (False, {0, 1})])
def test_whether_an_archer_covers_a_place_is_judged_by_eye(free_measuring, counts):
    """He stands just within a move and a bowshot."""

    def covering(turn):
        pieces = {"a": man(0, 5, 10), "e": man(1, 33.6, 10, "bow")}
        bench = hall(**pieces, turn=turn, options={"free_measuring": free_measuring})
        return GOALS.read(ENGINE.view(bench.state, 0), "normal", Random(0)).covering(bench["a"])

    assert set(map(covering, range(1, 13))) == counts


def test_a_carrier_stays_to_finish_a_stunned_enemy():
    bench = hall(a=man(0, 20, 20), c=held("a"), e=man(1, 20 - WIDE, 20, stance="stunned"))
    assert moved(bench)["a"].at == (20, 20)


def test_a_fast_leader_does_not_outrun_his_men_on_the_way_in():
    men = {name: man(0, 2, 22 + n) for n, name in enumerate("bcd")}
    leader = man(0, 3, 20, m=6, hero=True, traits=["leader"])
    bench = moved(hall(a=leader, e=man(1, 46, 46), c0=chest(24, 24), turn=1, **men))
    assert 4 < dist(bench["a"].at, (3, 20)) <= 8


@pytest.mark.parametrize(("seats", "leaves"), [(2, False), (3, True)])
def test_its_last_man_takes_his_chest_out_only_while_two_rivals_fight_on(seats, leaves):
    bench = at_the_door(seats=seats)
    for n in range(4):
        bench.referee.change(f"spare-0-{n}", at=None, fate="fled")
    assert (moved(bench)["c"].saved_by == 0) == leaves


def test_the_hint_says_why_a_chest_waits_at_the_exit():
    reason = choice(moved(at_the_door())).reason
    assert reason.endswith("chest out yet: he would count as lost, which brings rout tests nearer.")


def test_one_who_has_moved_is_not_told_to_wait_at_the_exit():
    bench = moved(at_the_door())
    bench.referee.did("a", "moved")
    assert "chest out" not in choice(bench).reason


def way_past(blocker, x, pace=inf, level="normal", **errand):
    """From the west of a wall whose one door is blocked. It can also be passed 6″ to the north."""
    walls = {"north": wall(19.8, 14, 20.2, 19.4), "south": wall(19.8, 20.6, 20.2, 48)}
    bench = hall(terrain=walls, a=man(0, x, 20), b=blocker)
    tactics = GOALS.read(ENGINE.view(bench.state, 0), level, Random(0))
    goal = Errand(Disc((26, 20)), "", pace=pace, **errand)
    return way_of(tactics, tactics.battle.imagined(), bench["a"], goal).path[-1]


@pytest.mark.parametrize(
    ("blocker", "errand", "queues"),
    [
        (man(0, 20, 20, deeds=["moved"]), {}, True),
        (man(0, 20, 20), {"shy": True}, True),
        (man(0, 20, 20), {"shy": True, "detached": True}, False),
        (man(0, 20, 20), {"shy": True, "level": "easy"}, False),
        (man(0, 20, 20), {}, False),
        (chest(20, 20), {"shy": True}, False),
    ],
)
def test_he_queues_at_a_door_only_behind_a_friend_who_is_not_there_for_good(
    blocker, errand, queues
):
    x, y = way_past(blocker, 19.1, 4, **errand)
    assert (y == pytest.approx(20) and x < 20) == queues


def test_a_slow_warrior_heads_for_a_door_that_a_friend_is_passing_through():
    assert way_past(man(0, 20, 20, deeds=["moved"]), 18, 1) == pytest.approx((19, 20), abs=0.01)
