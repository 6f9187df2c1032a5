import json

import pytest

from game.catalog import CATALOG
from game.engine.actions import Done, Move
from game.engine.dice import D100, Dice, Modifier, Roll, at_least, at_most
from game.engine.events import Event
from game.engine.state import Outcome
from game.lab.campaigns import Rung, mixed_trial
from game.lab.heat import Tracks
from game.lab.logs import log_line
from game.lab.tally import Share, Tally
from game.lab.trials import Report
from game.scenarios.freighter.convoy import UPF
from tests.lab.toys import DUEL, study
from tests.rules.knight_hawks.space import ship, space
from tests.rules.mordheim.skirmish import man
from tests.scenarios.kidnap.camp import camp, captive
from tests.scenarios.kidnap.test_tents import collapsed


@pytest.mark.parametrize(
    ("part", "whole", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (81, 263, (0.2553, 0.3662))],
)
def test_wilson_intervals(part, whole, interval):
    assert Share(part, whole).interval == pytest.approx(interval, abs=1e-4)


def test_a_tally_keeps_capped_stopped_and_failed_games_apart():
    tally = Tally(2)
    reports = [
        Report(Outcome(1, "a.win", ""), 4, 10, {"a.win": 1, "a.hit": 3}),
        Report(Outcome(None, "a.limit", "", capped=True), 9, 20, {"a.hit": 2}),
        Report(Outcome(1, "a.limit", "", capped=True), 9, 30),
        Report(None, 2, 5),
        Report(None, 1, 99, {"a.hit": 50}, failure="Traceback\nKeyError: 'x'"),
    ]
    for trial, report in zip(study().trials(5), reports, strict=True):
        tally.add(trial, report)
    figures = tally.as_json()
    assert [figures[it] for it in ("games", "wins", "draws", "capped", "stopped", "decisions")] == [
        4,
        [0, 2],
        1,
        2,
        1,
        65,
    ]
    assert (figures["rules"]["a.hit"], figures["games_with_rule"]["a.hit"]) == (5, 2)
    assert figures["turns"] == {"mean": 7.33, "median": 9, "least": 4, "most": 9}
    assert figures["failures"] == [
        {"game": 4, "seed": trial.request.seed, "error": "KeyError: 'x'"}
    ]


@pytest.mark.parametrize(
    ("won", "lost", "drawn", "met"),
    [(19, 1, 0, True), (18, 2, 0, False), (14, 0, 6, True), (13, 0, 7, False)],
)
def test_a_rung_needs_its_share_of_the_wins_and_enough_games_decided(won, lost, drawn, met):
    rung = Rung(DUEL, "normal", "random")
    results = ["normal"] * won + ["random"] * lost + [None] * drawn
    for (trial, tally), winner in zip(rung.trials(20, 0, {}), results, strict=True):
        tally.add(trial, Report(Outcome(winner and trial.players.index(winner), "a.end", ""), 1, 1))
    assert rung.met == met


def test_a_soak_mixes_its_options():
    drawn = [mixed_trial(CATALOG["chests"], 0, number).request.options for number in range(20)]
    assert {it["quick_setup"] for it in drawn} == {True, False}
    assert len({it["victory"] for it in drawn}) > 1


def test_a_log_line_keeps_zeroes_failed_rolls_and_secrets():
    event = Event("a.b", "Hi", 0, 0, roll=Roll(D100, (73,), False), amount=0, seen_by=(1,))
    assert json.loads(log_line(0, event)) == {
        **{"game": 0, "turn": 0, "rule": "a.b", "text": "Hi"},
        **{"seat": 0, "amount": 0, "dice": [73], "sides": 100, "happened": False},
    }
    assert b'"path":[[3,7]]' in log_line(0, Event("a.b", "", 1, piece="p", path=((3.0, 7.0),)))


def test_a_log_line_holds_enough_to_check_a_roll():
    needs = at_least(10, "", Modifier(3, ""))
    roll = Roll(Dice(3, 6, "red"), (4, 1, 3), True, needs, rerolled=(4, 1, 2), dropped=(1,))
    line = json.loads(log_line(0, Event("a.b", "", 1, roll=roll)))
    keys = "style", "at_least", "rerolled", "dropped"
    assert [line[key] for key in keys] == ["red", 7, [4, 1, 2], [1]]
    under = Event("a.b", "", 1, roll=Roll(D100, (73,), False, at_most(0)))
    assert json.loads(log_line(0, under))["at_most"] == 0


def test_tracks_count_each_cell_crossed_and_the_place_of_a_loss():
    tracks = Tracks([Event("a", "", 0, piece="idle", path=((9.5, 9.5),), radius=0.4)])
    tracks.follow(Event("a", "", 1, piece="p", path=((0.2, 0.5), (2.7, 0.5)), radius=0.4))
    for piece in ("p", "idle"):
        tracks.follow(Event("a", "", 1, piece=piece, removed=True))
    assert tracks.movement == {(0, 0): 1, (1, 0): 1, (2, 0): 1}
    assert tracks.losses == {(2, 0): 1, (9, 9): 1}


@pytest.mark.parametrize(
    "leaving",
    [
        lambda: space({"F1": ship(54, 10, speed=1)}, seat=UPF).act(Done()),
        lambda: camp(victim=captive(0.4, 10, free=True), a=man(0, 6, 10)).act(
            Move("a", ((6, 10), (3, 10)))
        ),
        lambda: collapsed(escape=4),
    ],
    ids=["freighter", "captive", "trapped"],
)
def test_one_who_leaves_the_table_unharmed_is_no_loss(leaving):
    bench = leaving()
    gone = [it for it in bench.events if it.removed]
    placed = [Event("a", "", 0, piece=it.piece, path=((1, 1),)) for it in gone]
    tracks = Tracks(placed, bench.engine.scenario.departures)
    for event in gone:
        tracks.follow(event)
    assert gone and not tracks.losses


def test_a_rung_credits_the_stronger_player_in_either_seat():
    rung = Rung(DUEL, "normal", "random")
    planned = list(rung.trials(6, 0, {}))
    assert [trial.players.index("normal") for trial, _ in planned] == [0, 1] * 3
    for (trial, tally), winner in zip(planned, (0, 1, 0, 0, None, 1), strict=True):
        tally.add(trial, Report(Outcome(winner, "a.win", "")))
    assert (rung.share_in(0), rung.share_in(1)) == ((2, 2), (2, 3))
    assert (rung.share, rung.decided, rung.met) == ((4, 5), (5, 6), False)
