import pytest
from msgspec.structs import replace

from game.catalog import engine_for
from game.engine.actions import Choose, Concede, Done, OfferDraw
from game.engine.draws import ACCEPT
from game.engine.scenario import Request
from game.rules.mordheim.shooting import Shoot
from game.scenarios.chests.carrying import HeadOut
from game.scenarios.chests.pieces import carried, saved
from tests.rules.mordheim.skirmish import WIDE, dice, man
from tests.scenarios.chests.hall import banked, hall, held, pass_until, sheet

FAILS = dice(rout_test=[6, 6])


def casualties(seat):
    return {f"lost-{seat}-{n}": man(seat, None, None, fate="fled") for n in range(2)}


def last_chest(*counts, dice=None, **fields):
    """Seat 0 carries off the last chest, with so many saved before it."""
    pieces = banked(*counts) | {"a": man(0, 45, 20), "c": held("a")}
    return hall(last=True, seats=len(counts), **pieces | fields).act(HeadOut("a"), dice=dice)


@pytest.mark.parametrize(("counts", "winner"), [((2, 2), 0), ((1, 3), 1), ((2, 3, 4), 2)])
def test_most_chests_wins_when_the_last_is_off(counts, winner):
    outcome = last_chest(*counts).state.outcome
    assert (outcome.winner, outcome.rule, outcome.capped) == (winner, "chest.victory", False)


def test_only_the_tied_roll_off_and_again_if_they_tie():
    bench = last_chest(3, 2, 4, dice={"chest.victory": [3, 3, 2, 5]})
    assert [it.seat for it in bench.told("chest.victory") if it.roll is not None] == [0, 2, 0, 2]
    assert (bench.state.outcome.winner, bench.ending) == (2, "a tie and a roll-off")


@pytest.mark.parametrize(("conceded", "winner"), [((), 2), ((2,), 0)])
def test_a_routed_warband_can_win_on_chests_unless_it_conceded(conceded, winner):
    bench = last_chest(2, 1, 4, facts={"routed": [2], "conceded": conceded})
    assert bench.state.outcome.winner == winner


@pytest.mark.parametrize(("last", "winner"), [(True, 0), (False, 1)])
def test_a_warband_with_nobody_left_is_routed_unless_that_was_the_last_chest(last, winner):
    bench = hall(last=last, reserves=False, a=man(0, 45, 20), c=held("a"), e=man(1, 10, 10))
    assert bench.act(HeadOut("a")).state.outcome.winner == winner


@pytest.mark.parametrize(("counts", "winner"), [((2, 0), 0), ((0, 2), 1)])
def test_most_chests_wins_when_the_last_warbands_empty_in_one_phase(counts, winner):
    pieces = banked(*counts) | casualties(1) | {"a": man(0, 45, 20), "c": held("a")}
    bench = hall(reserves=False, **pieces).act(HeadOut("a"))
    assert (bench.state.outcome.winner, bench.ending) == (winner, "most chests")
    assert bench.state.outcome.reason.startswith("Nobody is left in the house")


@pytest.mark.parametrize(("victory", "winner"), [("warband", 1), ("chests", 0)])
def test_the_last_warband_keeps_what_it_carries_and_the_routed_drop_theirs(victory, winner):
    carriers = {"a": man(0, 20, 20), "c": held("a"), "e": man(1, 40, 20), "d": held("e")}
    pieces = carriers | banked(2) | casualties(0)
    bench = hall("recovery", FAILS, options={"victory": victory}, **pieces)
    assert bench.state.outcome.winner == winner
    assert bench.ending == {"warband": "last in the house", "chests": "most chests"}[victory]
    assert [bench[it].saved_by for it in ("c", "d", "far", "saved-0-0")] == [None, 1, None, 0]
    assert (bench["c"].carriers, bool(bench["c"].at)) == ((), True)


def test_a_rout_among_three_removes_one_warband_and_leaves_its_chest():
    pieces = {"a": man(0, 20, 20), "c": held("a")} | casualties(0)
    bench = hall("recovery", FAILS, seats=3, **pieces)
    assert (bench.state.outcome, bench.pending.seat) == (None, 1)
    assert (bench["a"].fate, bench["c"].at, bench["c"].carriers) == ("routed", (20, 20), ())
    pass_until(bench, 2).act(Done())
    assert (bench.state.turn, bench.pending.seat) == (2, 1)


def test_at_the_turn_limit_only_saved_chests_count():
    carried = {"e": man(1, 40, 20), "d": held("e"), "f": man(1, 40, 30), "g": held("f")}
    bench = hall(seat=1, options={"max_turns": 1}, **banked(1) | carried).act(Done())
    assert (bench.state.outcome.winner, bench.state.outcome.capped) == (0, True)


@pytest.mark.parametrize("seat", range(3))
def test_play_goes_on_when_one_of_three_concedes(seat):
    bench = hall(seats=3, a=man(seat, 20, 20), c=held("a")).act(Concede(seat))
    assert (bench.state.outcome, bench.pending.seat) == (None, int(seat == 0))
    assert bench["c"].at == (20, 20)
    assert bench.refused(Concede(seat)) == "play.concede"
    assert bench.act(Concede((seat + 1) % 3)).state.outcome.winner == (seat + 2) % 3


@pytest.mark.parametrize("seat", range(3))
def test_any_side_may_concede_in_the_middle_of_a_fight(seat):
    melee = {"a": man(0, 20, 20), "e": man(1, 20 + WIDE, 20), "f": man(2, 20 - WIDE, 20)}
    melee["a"]["profile"] = {"initiative": 6}
    bench = hall("combat", dice(hit=[1] * 3), seats=3, **melee)
    assert bench.state.phase == "combat"
    bench.act(Concede(seat))
    assert (bench.state.outcome, bench.state.phase) == (None, "movement")


def test_conceding_forfeits_a_lead_in_chests():
    bench = hall(options={"victory": "chests"}, **banked(4)).act(Concede(0))
    assert (bench.state.outcome.winner, bench.state.outcome.rule) == (1, "play.concede")


def test_the_winner_is_paid_and_only_the_others_open_their_chests():
    bench = last_chest(3, 2, 0, dice={"chest.loot": [3, 3, 2, 2] * 2})
    assert [(it.seat, it.amount) for it in bench.told("chest.reward")] == [(0, 100)]
    assert sheet(bench, 0, "Gold") == ["100 GC for 4 chests"]
    assert [len(sheet(bench, seat, "Loot")) for seat in range(3)] == [0, 2, 0]
    assert bench.state.over


def test_after_a_draw_nobody_is_paid_and_all_open_their_chests():
    bench = hall(**banked(1, 2)).act(OfferDraw(0), ACCEPT)
    assert not bench.told("chest.reward")
    assert [len(sheet(bench, seat, "Loot")) for seat in range(2)] == [1, 2]


@pytest.mark.parametrize(
    ("counts", "conceded", "asked"),
    [((0, 1, 3), (), [1, 2]), ((0, 4, 3), (), [1]), ((), (), [1]), ((0, 1, 3), (2,), [1])],
)
def test_a_routed_warband_has_a_say_in_a_draw_while_it_leads(counts, conceded, asked):
    bench = hall(seats=3, **banked(*counts)).act(Concede(2))
    bench.state.facts = replace(bench.state.facts, conceded=conceded)
    bench.act(OfferDraw(0))
    seats = []
    while bench.state.outcome is None:
        seats.append(bench.pending.seat)
        bench.act(ACCEPT)
    assert seats == asked


def test_the_three_awards_of_experience():
    leader = man(0, 20, 20, "bow", traits=["leader"], hero=True)
    bench = hall(
        "shooting", a=leader, e=man(1, 28, 20), b=man(1, 40, 40, hero=True, traits=["leader"])
    )
    bench.act(Shoot("a", "e"), Concede(1), dice=dice(hit=[6], wound=[5], injury=[6]))

    def awards(piece):
        return [
            (it.text.split("(")[1], it.amount)
            for it in bench.told("chest.experience")
            if it.piece == piece
        ]

    assert awards("a") == [("survives)", 1), ("winning leader)", 1), ("enemies out of action)", 1)]
    assert awards("b") == [("survives)", 1)]


CLOTHES = [([3, 4, 5], "Fine clothes, sold for 7 GC", 7)]
GEMS, PURSE = [([], "Gems, sold for 60 GC", 60)], [([1, 1, 2], "A purse of 4 GC", 4)]
LOOT = {
    4: [([5], "healing herbs ×5 or for one re-roll", None)],
    5: [([3], "elven boots ×1", None), ([4], "elven boots ×2", None)],
    6: [([face], f"Heavy armour, and helmets ×{n}", None) for face, n in ((2, 1), (3, 2), (5, 3))],
    7: [([], "An elven cloak", None)],
    8: [([6], "Bows ×6", None)],
    9: [([2, 5], "Shields ×2, and swords ×5", None)],
    10: GEMS,
    11: GEMS,
    12: [([6, 6, 6], "sold for 12 GC, hiding a Freetraders symbol", 12)],
    **dict.fromkeys(range(13, 17), CLOTHES),
    17: [*PURSE, ([1, 1, 1], "A purse of 3 GC, and a lucky charm", 3)],
    18: [*PURSE, ([3, 3, 3], "A purse of 9 GC", 9)],
    19: [
        ([face], f"Two doses of {drug}", None)
        for face, drug in enumerate(
            ["Mad Cap", "Dark Venom", *["Black Lotus"] * 2, *["Crimson Shade"] * 2], 1
        )
    ],
    20: [([1, 1, 1], "A blunderbuss, a dose of superior blackpowder and 3 GC", 3)],
    21: [([4], "hunting arrows ×2", None)],
    22: [([], "Ithilmar armour", None)],
    23: [([], "Hochland long rifle", None)],
    24: [([], "Gromril armour, a helmet and a shield", None)],
}


@pytest.mark.parametrize(
    ("total", "further", "words", "gold"), [(n, *it) for n in range(4, 25) for it in LOOT[n]]
)
def test_every_total_on_the_loot_table(total, further, words, gold):
    faces = [(total + n) // 4 for n in range(4)]
    bench = last_chest(1, 1, dice={"chest.loot": faces, "chest.contents": further})
    (found,) = sheet(bench, 1, "Loot")
    assert words in found
    assert [it in found for it in ("charm", "symbol")] == [
        it in words for it in ("charm", "symbol")
    ]
    assert [face for it in bench.rolls("chest.contents") for face in it.faces] == further
    assert bench.told("chest.contents")[-1].amount == gold


MARKETS = {
    "Black Market": [
        "Nothing",
        "Dark Venom at 30 GC or Black Lotus at 10 GC (doses: 3)",
        "Crimson Shade at 35 GC (doses: 3)",
        "Mandrake at 25 GC or Mad Cap at 30 GC (doses: 3)",
        "stiletto at 20 GC",
        "blowpipe at 25 GC",
    ],
    "Foreign Wares": [
        "Nothing",
        "venom ring at 20 GC",
        "lamp or a monkey's paw at 50 GC",
        "carpet at 50 GC or a tufenk at 15 GC",
        "elven cloak at 100 GC",
        "silks at 50 GC",
    ],
    "Fencer": [
        "cookbook at 15 GC",
        "ithilmar weapon at 1.5 times",
        "gromril weapon at twice",
        "tome of magic at 100 GC",
        "rifle at 100 GC or an Elf bow at 18 GC",
        "duelling pistols at 30 GC",
    ],
}


@pytest.mark.parametrize("market", MARKETS)
@pytest.mark.parametrize("face", range(1, 7))
def test_every_row_of_the_markets(market, face):
    bench = last_chest(4, 0)
    bench.act(Choose(market), dice={"chest.merchant": [face], "chest.contents": [5]})
    (offer,) = sheet(bench, 0, "The merchant")
    assert MARKETS[market][face - 1] in offer
    assert bench.state.over


def test_five_chests_open_the_markets_to_a_loser_too():
    bench = last_chest(4, 5, dice={"chest.victory": [6, 1]})
    assert bench.pending.seat == 0
    assert bench.act(Choose("Fencer")).pending.seat == 1


def test_the_last_warbands_chests_count_once_and_head_the_result():
    bench = hall(a=man(0, 20, 20), c=held("a")).act(Concede(1))
    assert (saved(bench.referee, 0), carried(bench.referee, 0)) == (1, [])
    tally, *rest = bench.engine.scenario.result_sheet(bench.engine.view(bench.state, None))
    assert [count for _, count in tally.rows] == ["1 chest", "0 chests, but conceded"]
    assert rest[0].seat == 0


def test_two_warbands_from_one_roster_share_no_name():
    pieces = engine_for("chests").muster(Request(3, rosters=("skaven",) * 3)).pieces.values()
    assert len({it.name for it in pieces}) == len(pieces)


def test_the_merchants_question_says_who_won_and_what_is_sold():
    bench = last_chest(4, 0)
    assert bench.pending.prompt.startswith(bench.state.outcome.reason)
    assert "; Dark Venom or Black Lotus; Crimson Shade;" in bench.pending.options[0].hint


def test_a_win_on_chests_after_a_concession_is_explained():
    bench = hall(
        seats=4, options={"victory": "chests"}, facts={"routed": [2]}, **banked(1, 0, 2, 4)
    )
    outcome = bench.act(Concede(3)).act(Concede(1)).state.outcome
    assert outcome.winner == 2 and outcome.reason.endswith("have most, with 2 chests")
    assert " concede, and " in outcome.reason
    tally = bench.engine.scenario.result_sheet(bench.engine.view(bench.state, None))[0]
    assert [words for _, words in tally.rows[:2]] == ["4 chests, but conceded", "2 chests"]
