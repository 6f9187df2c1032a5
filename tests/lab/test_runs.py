import json
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import Future
from contextlib import closing, suppress
from dataclasses import replace
from multiprocessing.process import BaseProcess
from pathlib import Path

import pytest

from game.engine import saves
from game.engine.errors import BadInput
from game.lab import playing, runs, trials
from game.lab.journal import open_journal
from game.lab.studies import Study
from tests.lab import cut_off
from tests.lab.toys import DUEL, FAULTY, study


def reports(planned, jobs=1, journal=None):
    taken = []
    assert runs.run(planned, lambda _, report: taken.append(report), jobs, journal)
    return taken


def load(path):
    return saves.load(path, lambda _: DUEL.engine)


def test_the_games_are_the_same_whatever_the_jobs():
    planned = study().trials(20, logged=True)
    alone = reports(planned)
    assert reports(planned, jobs=2) == alone
    assert len({report.log for report in alone}) == 20
    assert [json.loads(it.log.splitlines()[0])["game"] for it in alone] == list(range(20))


def test_a_game_can_be_repeated_alone_from_its_seed():
    fifth = study(seed=3).trials(6)[5]
    assert reports(study(seed=fifth.request.seed).trials(1)) == reports([fifth])


def test_neighbouring_seeds_share_no_game():
    seeds = [{it.request.seed for it in study(seed=seed).trials(50)} for seed in (1, 2)]
    assert not seeds[0] & seeds[1]


def test_saving_does_not_change_a_game(tmp_path):
    saved = reports(study().trials(3, save_dir=tmp_path))
    assert saved == reports(study().trials(3))
    outcomes = [load(path).history.state.outcome for path in sorted(tmp_path.glob("*.sandtable"))]
    assert outcomes == [report.outcome for report in saved]


@pytest.mark.parametrize("decisions", [0, 3])
def test_a_stopped_game_is_saved_as_it_stands(tmp_path, decisions):
    (report,) = reports(study(hits=5).trials(1, stop_after=decisions, save_dir=tmp_path))
    assert (report.decisions, report.outcome) == (decisions, None)
    assert len(load(tmp_path / "duel-0000.sandtable").history.entries) == decisions + 1


def test_a_save_is_played_on_with_fresh_dice_and_still_replays(tmp_path):
    reports(study(hits=5).trials(1, stop_after=6, save_dir=tmp_path))
    match = load(tmp_path / "duel-0000.sandtable")
    onward = Study.of_save("onward", DUEL, match, ["random", "random"], 0)
    assert {it.outcome.winner for it in reports(onward.trials(12, save_dir=tmp_path))} == {0, 1}
    histories = [load(path).history for path in tmp_path.glob("onward-*")]
    assert len({match.history.state.dice.seed, *(it.state.dice.seed for it in histories)}) == 13
    assert all(it.entries[:6] == match.history.entries[:6] for it in histories)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("crash", "ZeroDivisionError: a bent rule"),
        ("dither", "no end in sight"),
        ("stuck", "has no legal answer"),
        ("halt", "no result"),
        pytest.param(
            "spin",
            "CPU seconds",
            marks=pytest.mark.skipif(not hasattr(signal, "SIGVTALRM"), reason="no CPU timer"),
        ),
    ],
)
def test_a_failing_game_is_reported_and_the_rest_go_on(monkeypatch, fault, cause):
    monkeypatch.setattr(playing, "MOST_DECISIONS_A_TURN", 200)
    if fault == "spin":
        monkeypatch.setattr(trials, "MOST_CPU_SECONDS_A_DECISION", 0.3)
    bad, good = reports([_faulty(fault, 1), _faulty(fault, 2)])
    assert cause in bad.failure.splitlines()[-1]
    assert (bad.outcome, good.failure, good.outcome.rule) == (None, "", "duel.lunge")


def test_a_worker_that_dies_costs_only_its_own_game():
    taken = reports([_faulty("die", seed) for seed in (1, 2, 4)], jobs=2)
    assert [bool(report.failure) for report in taken] == [True, False, False]


@pytest.mark.parametrize(("then", "least"), [("ctrl-c", 1), ("go-on", cut_off.GAMES)])
def test_a_worker_ended_in_mid_report_does_not_hang_the_run(then, least, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    command = [sys.executable, "-m", cut_off.__name__, then]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[2], timeout=60)
    assert least <= int(printed) <= cut_off.GAMES
    assert not list(scratch.iterdir())


def _faulty(fault, seed):
    (trial,) = study(FAULTY, fault=fault).trials(1)
    return replace(trial, request=replace(trial.request, seed=seed))


def test_ctrl_c_lets_a_game_be_counted_and_the_run_is_then_resumed(tmp_path, monkeypatch, ctrl_c):
    planned, taken = study().trials(8, logged=True), []

    def take(trial, report):
        if trial.number == 2:
            ctrl_c()
        taken.append(report)

    with open_journal(tmp_path / "run") as journal:
        assert not runs.run(planned, take, 1, journal)
    whole, played = reports(planned), []
    assert taken == whole[:3]
    monkeypatch.setattr(runs, "play", lambda it: played.append(it.number) or trials.play(it))
    with open_journal(tmp_path / "run") as journal:
        assert reports(planned, 1, journal) == whole
    assert played == [3, 4, 5, 6, 7]


def test_ctrl_c_keeps_the_games_that_finished_behind_a_slow_one(tmp_path, monkeypatch, ctrl_c):
    planned = [_faulty("halt", 2), _faulty("spin", 1), _faulty("halt", 4), _faulty("halt", 6)]
    taken, futures, submit = [], [], runs.ProcessPoolExecutor.submit
    monkeypatch.setattr(
        runs.ProcessPoolExecutor, "submit", lambda *it: futures.append(submit(*it)) or futures[-1]
    )

    def take(trial, _):
        taken.append(trial.request.seed)
        if taken == [2]:
            futures[-1].result(timeout=50)
            ctrl_c()

    with open_journal(tmp_path / "run") as journal:
        assert not runs.run(planned, take, 2, journal)
        assert taken == [2, 4, 6]
        assert [it in journal for it in planned] == [True, False, True, True]


def test_ctrl_c_does_not_wait_for_the_last_game(monkeypatch):
    """That game never ends. Its worker is stopped before the pool is asked to wait for it."""
    taken, wait, stop, stopped = [], Future.result, BaseProcess.terminate, []
    monkeypatch.setattr(BaseProcess, "terminate", lambda it: stopped.append(it) or stop(it))

    def interrupted_once_one_is_in(future):
        if taken:
            raise KeyboardInterrupt
        return wait(future)

    monkeypatch.setattr(Future, "result", interrupted_once_one_is_in)
    planned = [_faulty("halt", 2), _faulty("spin", 1)]
    assert not runs.run(planned, lambda trial, _: taken.append(trial), 2)
    assert stopped and taken == planned[:1]


def test_a_ctrl_c_that_a_game_swallows_still_ends_the_run(monkeypatch, ctrl_c):
    def deaf(trial):
        with suppress(KeyboardInterrupt):
            ctrl_c()
        return trials.Report()

    taken = []
    monkeypatch.setattr(runs, "play", deaf)
    assert not runs.run([None, None], lambda *it: taken.append(it))
    assert not taken


def test_a_journal_keeps_different_runs_and_failures_apart(tmp_path):
    with open_journal(tmp_path / "run") as journal:
        reports([*study().trials(1), _faulty("crash", 1)], 1, journal)
        assert study().trials(1)[0] in journal
        assert study(hits=3).trials(1)[0] not in journal
        assert _faulty("crash", 1) not in journal


@pytest.mark.parametrize("changed", ["the roster is edited", "the save is deleted"])
def test_a_journal_forgets_a_game_whose_files_have_changed(tmp_path, changed):
    roster, (trial,) = tmp_path / "mine.toml", study().trials(1)
    roster.write_text("one")
    request = replace(trial.request, rosters=(str(roster),))
    trial = replace(trial, request=request, save_as=tmp_path / "kept.sandtable")
    with open_journal(tmp_path / "new folder" / "run") as journal:
        reports([trial], 1, journal)
        assert trial in journal
        if changed == "the roster is edited":
            roster.write_text("two")
        else:
            trial.save_as.unlink()
        assert trial not in journal


def test_another_file_is_not_taken_for_a_journal(tmp_path):
    (tmp_path / "notes").write_text("my notes, which are not a database")
    with closing(sqlite3.connect(tmp_path / "other")) as database:
        database.execute("CREATE TABLE recipes (name)")
    for path in (tmp_path / "notes", tmp_path / "other"):
        before = path.read_bytes()
        with pytest.raises(BadInput, match="journal"), open_journal(path):
            pass
        assert path.read_bytes() == before
