"""Both sides of the desert camp play for the captive, from their own view."""

from math import dist
from random import Random
from statistics import median

import pytest

from game.ai.goals.kidnap import KidnapGoals
from game.ai.goals.kidnap.station import station
from game.ai.goals.mordheim.assaults import Assault
from game.ai.players import LEVELS
from game.board.measure import gap
from game.catalog import entry_for
from game.engine.actions import Choose, Done, Pick
from game.engine.scenario import Request
from game.lab.playing import play_on
from game.rules.mordheim.charges import Charge
from game.rules.mordheim.combat import ChooseTarget
from game.scenarios.kidnap.damage import DigOut
from game.scenarios.kidnap.tents import floor, tents
from game.scenarios.kidnap.victim import claimant
from tests.bench import Bench, mustered
from tests.rules.mordheim.skirmish import WIDE, man, scenery
from tests.scenarios.kidnap.camp import AT_THE_BACK, ENGINE, INSIDE, camp, captive
from tests.scenarios.kidnap.test_shield import CORNER, DOORWAY, shielded
from tests.scenarios.kidnap.test_tents import at_the_hole

GOALS = KidnapGoals(ENGINE)


def choice(state, level="normal", seed=1):
    return GOALS.choose(ENGINE.view(state, ENGINE.pending(state).seat), level, Random(seed))


def read(bench, seat, level="normal"):
    return GOALS.read(ENGINE.view(bench.state, seat), level, Random(1))


def without_guards_near(bench):
    for n in range(4):
        bench.referee.change(f"spare-1-{n}", at=(47, 47 - n))
    return bench


def play(bench, seat, turns, level="normal"):
    """The computer plays one seat, and the other does nothing."""
    while (decision := bench.pending) and bench.state.turn <= turns:
        own = decision.seat == seat
        bench.act(choice(bench.state, level).action if own else decision.options[0].action)
    return bench


@pytest.mark.parametrize("tent_damage", [True, False])
@pytest.mark.parametrize("level", LEVELS)
def test_raiders_find_free_and_escort_an_unguarded_captive(level, tent_damage):
    raiders = {"a": man(0, 24, 10), "b": man(0, 22, 10)}
    bench = camp(victim=captive(*INSIDE), options={"tent_damage": tent_damage}, **raiders)
    assert play(without_guards_near(bench), 0, 16, level).state.outcome.rule == "victim.escort"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("place", [DOORWAY, CORNER])
def test_raiders_get_at_a_guard_who_shelters_behind_the_captive(place, level):
    bench = without_guards_near(shielded(place, "movement", a=man(0, 24, 24.5)))
    assert any("pushes past" in it.text for it in play(bench, 0, 5, level).told("victim.free"))


def test_escorts_who_hem_her_in_lead_the_way():
    escorts = {"a": man(0, 23.3, 22.1), "b": man(0, 24.7, 22.1)}
    bench = camp(look="open", victim=captive(24, 21.4, free=True), **escorts)
    assert play(bench, 0, 6).state.outcome.rule == "victim.escort"


def test_a_raider_behind_a_tent_cuts_into_it():
    bench = camp(a=man(0, *AT_THE_BACK), victim=captive(*INSIDE), dice={"tent.cut": [6]})
    assert play(bench, 0, 1).told("tent.cut")
    assert bench["victim"].seat == 0


def test_a_raider_digs_the_captive_out():
    bench = camp(
        look="collapsed",
        a=man(0, 24, 15),
        victim=captive(None, None),
        facts={"trapped": {"victim": "red"}},
    )
    bench.act(choice(without_guards_near(bench).state).action)
    while bench.state.phase == "movement":
        bench.act(Done())
    assert choice(bench.state).action == DigOut("a")


@pytest.mark.parametrize("level", LEVELS)
def test_a_guard_takes_back_a_captive_who_has_no_escort(level):
    bench = camp(seat=1, guard=man(1, 15, 10, "bow"), victim=captive(10, 10, free=True))
    play(bench, 1, 1, level)
    assert bench.told("victim.recapture")
    assert not bench.told("mordheim.shoot")
    assert not bench.told("mordheim.charge")


@pytest.mark.parametrize("level", LEVELS)
def test_a_guard_in_contact_with_the_captive_holds_back(level):
    guard = man(1, 10 + WIDE, 10, i=6)
    bench = camp("combat", seat=1, guard=guard, victim=captive(10, 10, free=True))
    assert isinstance(bench.state.steps[-1], ChooseTarget)
    assert choice(bench.state, level).action == Done()


def hidden_in(tent):
    return ENGINE.apply(ENGINE.start(mustered(ENGINE), 1).state, Choose(tent)).state


@pytest.mark.parametrize("level", LEVELS)
def test_any_tent_may_hide_her(level):
    state = ENGINE.start(mustered(ENGINE), 1).state
    chosen = {choice(state, level, seed).action.option for seed in range(60)}
    assert chosen == {it.id for it in tents(ENGINE.scenario.referee(state))}


@pytest.mark.parametrize("level", LEVELS)
def test_neither_side_s_first_turn_shows_where_she_is(level):
    def first_turn(tent):
        state, actions = hidden_in(tent), []
        while state.turn == 1 and state.pieces["victim"].secret:
            actions.append(choice(state, level).action)
            state = ENGINE.apply(state, actions[-1]).state
        return actions

    assert first_turn("green-tent") == first_turn("red-tent")


@pytest.mark.parametrize(
    ("levels", "rosters", "options"),
    [
        (("normal", "normal"), (), {}),
        (("hard", "easy"), ("undead", "witch-hunters"), {"quick_setup": False}),
        (("easy", "hard"), ("middenheim", "skaven"), {"free_measuring": False}),
    ],
)
def test_a_whole_game_is_legal_explained_and_leaves_the_captive_unharmed(levels, rosters, options):
    state = ENGINE.start(ENGINE.muster(Request(2, rosters=rosters, options=options)), 3).state
    while decision := ENGINE.pending(state):
        found = choice(state, levels[decision.seat], state.turn)
        assert found.reason.endswith(".")
        state = ENGINE.apply(state, found.action).state
    assert not state.outcome.capped
    assert not state.pieces["victim"].wounds_lost


def test_hard_reckons_with_a_guard_who_may_be_in_a_closed_tent():
    bench = camp(a=man(0, 24, 10), guard=man(1, *INSIDE), victim=captive(24, 28))

    def lurkers(level):
        return [it.id for it in read(bench, 0, level).lurkers]

    assert (lurkers("normal"), lurkers("hard")) == ([], ["guard"])


def test_raiders_let_a_sortie_come_and_only_hard_breaks_off_a_search():
    def waits(x, level="normal"):
        bench = camp(a=man(0, x, 20), guard=man(1, 10, 36), victim=captive(24, 28))
        return read(without_guards_near(bench), 0, level).can_wait

    assert (waits(5), waits(21), waits(21, "hard")) == (True, False, True)


def raid(*gear, guard, turn=1):
    """Five raiders to the north of the camp, and one guard."""
    bench = camp(a=man(0, 24, 4, *gear), guard=man(1, *guard), victim=captive(24, 28), turn=turn)
    for n in range(4):
        bench.referee.change(f"spare-0-{n}", at=(22 + n, 9))
    return read(without_guards_near(bench), 0)


def test_raiders_do_not_wait_for_a_guard_who_stays_in_camp():
    assert not raid(guard=(28, 21)).can_wait
    assert raid(guard=(33, 18)).can_wait


def test_raiders_do_not_wait_for_a_guard_who_stands_behind_the_camp():
    bench = camp(a=man(0, 24, 20), guard=man(1, 24, 33), victim=captive(24, 28), turn=8)
    for n in range(4):
        bench.referee.change(f"spare-0-{n}", at=(22 + 1.2 * n, 19.5 if n != 2 else 18))
    assert not read(without_guards_near(bench), 0, "hard").can_wait


def test_archers_look_for_a_shot_for_three_turns_before_the_search():
    assert [raid("bow", guard=(24, 32), turn=it).can_wait for it in (3, 4)] == [True, False]


@pytest.mark.parametrize(("idle", "waits"), [(2, True), (3, False)])
def test_one_archer_with_a_mark_does_not_hold_up_many_who_have_none(idle, waits):
    pieces = {f"b{n}": man(0, 2 + n, 2, "bow") for n in range(idle)}
    pieces |= {"a": man(0, 30, 8, "bow"), "guard": man(1, 28, 21), "victim": captive(*INSIDE)}
    assert read(without_guards_near(camp(turn=4, **pieces)), 0).can_wait == waits


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_fast_leader_keeps_with_his_men(level):
    state = ENGINE.start(ENGINE.muster(Request(2, rosters=("undead", "skaven"))), 100).state
    while state.turn == 0:
        state = ENGINE.apply(state, choice(state).action).state
    tactics = GOALS.read(ENGINE.view(state, 0), level, Random(1))
    leader = next(it for it in tactics.own if it.has("leader"))
    assert tactics.errand(leader).pace == 8 < 2 * leader.profile.movement


@pytest.mark.parametrize(("y", "waits"), [(12 - WIDE, False), (6, True)])
def test_outranged_raiders_do_not_fall_back_from_a_friend_who_is_fighting(y, waits):
    pieces = {"a": man(0, 24, y), "b": man(0, 20, 4), "guard": man(1, 24, 12, "bow")}
    assert read(camp(victim=captive(*INSIDE), **pieces), 0).can_wait == waits


@pytest.mark.parametrize(("y", "shy"), [(12 - WIDE, False), (6, True)])
def test_those_who_cover_a_rescue_do_not_hang_back_from_a_fight(y, shy):
    pieces = {"a": man(0, 24, y), "guard": man(1, 24, 12), **raiders_at(17, 2)}
    bench = camp(look="open", victim=captive(*INSIDE), far=man(0, 10, 4), **pieces)
    raiders = read(bench, 0)
    raiders.can_wait = False
    assert raiders.errand(bench["far"]).shy == shy


def test_the_guards_gather_behind_the_camp_wherever_the_raiders_have_got_to():
    def gathers_at(x, y):
        zones = {0: (0, 0, 48, 8)}
        bench = camp(seat=1, a=man(0, x, y), victim=captive(24, 28), facts={"zones": zones})
        return station(read(bench, 1))

    assert gathers_at(5, 40) == gathers_at(44, 6)
    assert gathers_at(5, 40)[1] > 29


@pytest.mark.parametrize(
    ("at", "free", "chasing"),
    [
        (INSIDE, False, ["normal", "hard"]),
        (INSIDE, True, ["hard"]),
        ((24, 16), True, ["normal", "hard"]),
    ],
)
def test_guards_go_for_her_but_normal_waits_while_she_is_untied_indoors(at, free, chasing):
    pieces = {"a": man(0, at[0] + 0.9, at[1]), "guard": man(1, 24, 33)}
    bench = camp(seat=1, look="open", victim=captive(*at, free=free), **pieces)
    errands = {it: read(bench, 1, it).errand(bench["guard"]) for it in ("normal", "hard")}
    assert [level for level, it in errands.items() if it.goal == "victim" and not it.shy] == chasing


def raiders_at(y, count):
    return {f"a{n}": man(0, 23 + n, y) for n in range(count)}


def shake(bench, seat):
    """A quarter of that warband and more is out of action."""
    for n in range(3):
        bench.referee.change(f"spare-{seat}-{n}", at=None, fate="out-of-action")
    return bench


@pytest.mark.parametrize(
    ("y", "count", "found", "roused"),
    [
        (10, 3, False, []),
        (15, 2, False, ["hard"]),
        (15, 3, False, ["normal", "hard"]),
        (15, 1, True, ["normal", "hard"]),
    ],
)
def test_guards_close_in_when_raiders_are_near_the_captive(y, count, found, roused):
    pieces = raiders_at(y, count) | {"guard": man(1, 24, 33)}
    bench = camp(seat=1, look="open" if found else "", victim=captive(*INSIDE), **pieces)
    assert [it for it in LEVELS if read(bench, 1, it).roused] == roused


def test_normal_s_guards_meet_a_rush_instead_of_backing_away():
    guards = {f"g{n}": man(1, 22 + 2 * n, 33) for n in range(3)}
    bench = camp(seat=1, victim=captive(*INSIDE), **raiders_at(15, 3), **guards)
    play(without_guards_near(bench), 1, 1)
    assert all(bench[it].at[1] < 31 for it in guards)


def test_guards_leave_raiders_who_test_for_rout_to_fail():
    bench = camp(seat=1, victim=captive(*INSIDE), guard=man(1, 24, 33), **raiders_at(15, 3))
    assert read(bench, 1).roused
    assert not read(shake(bench, 0), 1).roused


def test_hard_s_guards_attack_when_they_alone_test_for_rout():
    def attackers(bench):
        goals = {it: read(bench, 1, it).errand(bench["guard"]).goal for it in ("normal", "hard")}
        return [level for level, goal in goals.items() if goal == "a"]

    bench = camp(seat=1, victim=captive(*INSIDE), guard=man(1, 40, 30), a=man(0, 40, 15))
    assert attackers(bench) == []
    assert attackers(shake(bench, 1)) == ["hard"]
    assert attackers(shake(bench, 0)) == []


@pytest.mark.parametrize(
    ("turn", "limit", "waits"), [(20, 30, True), (21, 30, False), (1, 10, False)]
)
def test_raiders_wait_for_a_rout_only_while_there_is_time_for_a_rescue(turn, limit, waits):
    pieces = {"a": man(0, 24, 4), "guard": man(1, 24, 24), "victim": captive(*INSIDE)}
    bench = without_guards_near(camp(turn=turn, options={"max_turns": limit}, **pieces))
    assert not read(bench, 0).can_wait
    assert read(shake(bench, 1), 0).can_wait == waits


@pytest.mark.parametrize(
    ("turn", "limit", "careful"),
    [(15, 30, ["hard"]), (16, 30, []), (10, 20, ["hard"]), (11, 20, [])],
)
def test_hard_s_scouts_avoid_charges_only_for_so_long(turn, limit, careful):
    pieces = {"a": man(0, 24, 15), "victim": captive(*INSIDE)}
    bench = without_guards_near(camp(turn=turn, options={"max_turns": limit}, **pieces))
    errands = {it: read(bench, 0, it).errand(bench["a"]) for it in LEVELS}
    assert all(it.reason.startswith(("Make for", "Look into")) for it in errands.values())
    assert [level for level, it in errands.items() if it.shy] == careful


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_raiders_who_alone_test_for_rout_stop_waiting(level):
    bench = camp(victim=captive(*INSIDE), guard=man(1, 24, 14), a=man(0, 24, 4))
    for n in range(4):
        bench.referee.change(f"spare-0-{n}", at=(20 + n, 2))
    assert read(bench, 0, level).can_wait
    raiders = read(shake(bench, 0), 0, level)
    assert not raiders.can_wait and not raiders.errand(bench["a"]).shy


def test_only_a_beginner_s_guards_dig_her_out_for_the_raiders():
    trapped = {"trapped": {"victim": "red"}}
    pieces = {"guard": man(1, 24, 25), "victim": captive(None, None)}
    bench = camp(seat=1, look="collapsed", facts=trapped, **pieces)
    reasons = {it: read(bench, 1, it).errand(bench["guard"]).reason for it in LEVELS}
    assert [level for level, it in reasons.items() if it.startswith("Dig")] == ["easy"]


def test_hard_keeps_its_leader_out_of_the_search():
    raiders = {f"a{n}": man(0, 20 + n, 10) for n in range(3)}
    bench = camp(chief=man(0, 24, 15, traits=["leader"]), victim=captive(*INSIDE), **raiders)

    def covers(level):
        tactics = read(without_guards_near(bench), 0, level)
        return tactics.errand(bench["chief"]).reason == "Cover the search."

    assert (covers("normal"), covers("hard")) == (False, True)


def test_the_reason_for_a_charge_allows_for_the_hole_on_its_way():
    bench = at_the_hole()
    bench.referee.change("g", stance="stunned")
    found = choice(bench.state)
    assert found.action == Charge("a", "g")
    assert "has a 50% chance to finish him" in found.reason


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_guard_goes_to_the_captive_once_she_is_found(level):
    raiders = {f"r{n}": man(0, 21.5, 19 + n, "sword") for n in range(3)}
    pieces = {"guard": man(1, 24.5, 22.2), "victim": captive(*INSIDE), **raiders}
    bench = camp(seat=1, look="open", **pieces)
    while bench.state.seat == 1 and bench.state.phase == "movement":
        bench.act(choice(bench.state, level).action)
    assert gap(bench["guard"], bench["victim"]) < 0.1


def test_one_raider_near_a_freed_captive_rouses_the_guards():
    pieces = raiders_at(15, 1) | {"guard": man(1, 24, 33)}
    bench = camp(seat=1, look="open", victim=captive(*INSIDE, free=True), **pieces)
    assert [it for it in LEVELS if read(bench, 1, it).roused] == ["normal", "hard"]


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize(("guards", "together"), [("skaven", True), ("undead", False)])
def test_raiders_with_the_worse_shooters_go_in_together(level, guards, together):
    state = ENGINE.start(ENGINE.muster(Request(2, rosters=("middenheim", guards))), 1).state
    while state.turn == 0:
        state = ENGINE.apply(state, choice(state).action).state
    tactics = GOALS.read(ENGINE.view(state, 0), level, Random(1))
    errands = {(it.goal, it.shy) for it in map(tactics.errand, tactics.own)}
    assert (errands == {(tactics.foremost.id, False)}) == together


@pytest.mark.parametrize(("y", "closes_in"), [(14, True), (8, False)])
def test_guards_close_in_on_the_wreck_when_a_raider_nears_it(y, closes_in):
    pieces = {"guard": man(1, 24, 36), "victim": captive(None, None), **raiders_at(y, 1)}
    bench = camp(seat=1, look="collapsed", facts={"trapped": {"victim": "red"}}, **pieces)
    assert (
        read(bench, 1).errand(bench["guard"]).goal == floor(bench.state.terrain["red"])
    ) == closes_in


@pytest.mark.parametrize("radius", [0.4, 0.79, 0.98, 1.18])
def test_escorts_of_any_size_leave_her_the_doorway(radius):
    bench = camp(look="open", victim=captive(*INSIDE, free=True), a=man(0, 20, 25, radius=radius))
    raiders = read(bench, 0)
    spots = [
        raiders._attend(bench["victim"], bench["a"], (24, 48), it).goal.centre for it in (1, -1)
    ]
    assert dist(*spots) - 2 * radius > 2 * bench["victim"].radius


@pytest.mark.parametrize(
    ("x", "turn", "takers"),
    [(24, 5, [True, False]), (40, 5, [False, False]), (36, 30, [True, False])],
)
def test_shaken_raiders_take_no_draw_with_the_captive_nearly_away(x, turn, takers):
    lost = {f"x{n}": man(0, None, None, fate="out-of-action") for n in range(4)}
    bench = camp(a=man(0, x, 25), victim=captive(x, 24, free=True), turn=turn, **lost)
    assert [read(bench, it).is_losing() for it in (0, 1)] == takers


def test_in_the_last_turn_only_the_raiders_take_a_draw():
    lost = {f"x{n}": man(1, None, None, fate="out-of-action") for n in range(4)}
    early, last = (camp(victim=captive(*INSIDE), turn=it, **lost) for it in (5, 30))
    assert [read(early, it).is_losing() for it in (0, 1)] == [False, True]
    assert [read(last, it).is_losing() for it in (0, 1)] == [True, False]


@pytest.mark.parametrize(("seat", "takers"), [(0, [False, False]), (1, [True, False])])
def test_a_captive_near_the_edge_counts_only_while_she_has_a_move_left(seat, takers):
    bench = camp(a=man(0, 42, 25), victim=captive(42, 24, free=True), turn=30, seat=seat)
    assert [read(bench, it).is_losing() for it in (0, 1)] == takers


def test_guards_who_leave_her_to_the_raiders_for_now_say_so():
    pieces = {"a": man(0, INSIDE[0] + 0.9, INSIDE[1]), "guard": man(1, 24, 33)}
    bench = camp(seat=1, look="open", victim=captive(*INSIDE, free=True), **pieces)
    assert "untied but indoors. Wait" in read(bench, 1).reason_to_wait()
    assert "Wait" not in read(bench, 1, "hard").reason_to_wait()


@pytest.mark.parametrize("level", LEVELS)
def test_frenzied_guards_charge_before_an_unseen_friend_moves(level):
    mad = {f"mad{n}": man(1, 10 + n, 10, traits=["frenzied"]) for n in range(6)}
    unseen = {"guard": man(1, *INSIDE, known_to=1), "victim": captive(*AT_THE_BACK)}
    bench = camp(seat=1, a=man(0, 12, 14), b=man(0, 24, 15), **unseen, **mad)
    while bench.state.phase == "movement" and bench.state.seat == 1:
        bench.act(choice(bench.state, level).action)
    # There is no room round the raider for the sixth.
    assert len({it.piece for it in bench.told("mordheim.charge")} & set(mad)) == 5


def test_raiders_who_put_off_the_search_say_why():
    state = ENGINE.start(mustered(ENGINE, 2, (), ()), 11).state
    raiders = GOALS.read(ENGINE.view(state, 0), "normal", Random(1))
    assert raiders.reason_to_wait() == "There is time to shoot at the guards before searching."


@pytest.mark.parametrize(("traits", "charges"), [((), True), (("fearsome",), False)])
def test_an_escort_in_the_doorway_risks_no_charge_that_may_leave_him_there(traits, charges):
    escort = man(0, 24, 21.2, "sword", ws=6, s=5, a=3, ld=8)
    guard = man(1, 24, 25, traits=("leader", *traits), ws=1, t=1)
    pieces = {"escort": escort, "guard": guard, "victim": captive(24, 20.2, free=True)}
    bench = without_guards_near(camp(look="open", **pieces))
    assert (choice(bench.state).action == Charge("escort", "guard")) == charges


@pytest.mark.parametrize("level", LEVELS)
def test_a_raider_goes_round_a_tent_that_he_has_searched(level):
    hidden = captive(24, 27.5)
    bench = camp(a=man(0, *AT_THE_BACK, "sword"), victim=hidden, dice={"tent.cut": [6]})
    play(without_guards_near(bench), 0, 1)
    assert bench.told("tent.cut") and bench["victim"].secret
    assert play(bench, 0, 3, level)["a"].at[1] > 21.2
    assert not bench.told("tent.tangle")


def test_the_captive_takes_a_hole_when_a_guard_holds_the_door():
    pieces = {"a": man(0, 23.2, 26.35, "sword"), "g": man(1, 40, 40, t=10, w=9, ws=1, s=1)}
    bench = camp(victim=captive(*INSIDE), dice={"tent.cut": [6]}, **pieces)
    while not without_guards_near(bench).told("tent.cut"):
        bench.act(Pick("a") if Pick("a") in [it.action for it in bench.pending.options] else Done())
    bench.referee.change("g", at=(24, 29.2))
    bench.referee.change("a", at=(24.5, 25))
    bench.state.pieces["victim"] = camp(look="open", victim=captive(24.8, 27.9, True))["victim"]
    assert play(bench, 0, 12).state.outcome.rule == "victim.escort"


@pytest.mark.parametrize(("x", "words"), [(36, "Make for the blue"), (12, "Go round the wall")])
def test_in_a_divided_camp_raiders_go_round_only_to_a_tent_that_is_still_closed(x, words):
    terrain = {
        "red": {"like": "red-tent", "at": (20, 24), "look": "open"},
        "green": {"like": "green-tent", "at": (20, 20), "look": "open"},
        "blue": {"like": "blue-tent", "at": (28, 24)},
        "wall": scenery("wall", 25, 4, 25.5, 44),
    }
    pieces = {"a": man(0, x, 24), "g": man(1, 2, 46), "victim": captive(28, 24)}
    bench = Bench(ENGINE, pieces, phase="movement", terrain=terrain, turn=21)
    assert read(bench, 0).errand(bench["a"]).reason.startswith(words)


@pytest.mark.parametrize("turn", range(2, 14))
def test_a_beginner_never_forgets_the_last_step_of_the_escape(turn):
    bench = camp(turn=turn, victim=captive(3, 10, free=True), a=man(0, 3, 11))
    assert play(bench, 0, turn, "easy").state.outcome.rule == "victim.escort"


def test_a_charge_ties_an_enemy_down_only_as_often_as_it_arrives():
    helpless = man(0, 16, 10, stance="stunned")

    def value(passing):
        bench = camp(a=man(0, 10, 10), e=man(1, 13, 10), victim=captive(*INSIDE), down=helpless)
        assault = Assault(read(bench, 0))
        assault.allow_for(bench["a"], bench["e"], passing)
        return assault.value({"e": (bench["a"],)}) - assault.value({})

    assert value(0) < 0 < value(1)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_no_guard_runs_far_into_the_open_from_arrows_alone(level):
    state = ENGINE.start(ENGINE.muster(Request(2, 2019)), 2019).state
    for _, result in play_on(entry_for("kidnap"), state, [level] * 2, 2019):
        if (state := result.state).turn > 3:
            break
        guards = [it.at for it in state.pieces.values() if it.seat == 1 and it.at]
        middle = [median(axis) for axis in zip(*guards, strict=True)]
        assert state.turn < 2 or max(dist(it, middle) for it in guards) < 7
    assert state.turn == 4


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize(("guard_at", "runs"), [((4, 11.8), False), ((16, 12), True)])
def test_the_captive_leaves_a_busy_escort_unless_a_guard_would_take_her(level, guard_at, runs):
    fight = {"a": man(0, 10, 10), "foe": man(1, 10 + WIDE, 10)}
    bench = camp(victim=captive(8.8, 10, free=True), guard=man(1, *guard_at), **fight)
    while bench.state.phase == "movement":
        bench.act(choice(bench.state, level).action)
    assert (bench["victim"].at[0] < 5) == runs
    assert claimant(bench.referee) is None


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_guard_does_not_turn_out_of_a_tent_and_leave_a_stunned_raider_in_it(level):
    pieces = {"raider": man(0, *INSIDE, stance="stunned"), "guard": man(1, 24, INSIDE[1] + WIDE)}
    bench = camp(seat=1, look="open", victim=captive(24, 28), **pieces)
    assert play(bench, 1, 1, level)["raider"].fate == "out-of-action"
