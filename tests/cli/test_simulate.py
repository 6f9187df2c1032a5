import json
import os
import signal
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pytest
from PIL import Image

from game.catalog import CATALOG
from game.cli.output import write_picture
from game.lab import journal, runs, trials
from game.ui.kit.canvas import Canvas
from tests.lab.toys import DUEL, FAULTY
from tests.maps.drawn import with_shapes

MAIN = Path(__file__).parents[2] / "main.py"
QUICK = "simulate freighter --seats random,random --option max_turns=4 --jobs 1"


@pytest.fixture
def toys(monkeypatch):
    monkeypatch.setitem(CATALOG, "duel", DUEL)
    monkeypatch.setitem(CATALOG, "faulty", FAULTY)


def test_the_figures_agree_with_the_log(sandtable):
    figures = sandtable(f"{QUICK} --games 3 --log logs/a.jsonl --json").json
    lines = [json.loads(it) for it in Path("logs/a.jsonl").read_bytes().splitlines()]
    assert figures["games"] == sum(figures["wins"]) + figures["draws"] == figures["capped"] == 3
    assert figures["rules"] == Counter(it["rule"] for it in lines)
    assert figures["ways"] == [{"winner": None, "how": "the turn limit", "games": 3}]
    games = [it["game"] for it in lines]
    assert (games, set(games)) == (sorted(games), {0, 1, 2})
    assert all({"game", "turn", "rule", "text"} <= set(it) for it in lines)


def test_a_stopped_game_can_be_checked_and_played_on(sandtable):
    stopped = sandtable(f"{QUICK} --games 1 --stop-after 9 --save-dir saves --json").json
    assert (stopped["stopped"], stopped["decisions"], stopped["wins"]) == (1, 9, [0, 0])
    save = "saves/freighter-0000.sandtable"
    before = Path(save).read_bytes()
    assert "a save of freighter, in turn" in sandtable(f"check {save}").out
    assert "not of market" in sandtable(f"check {save} --scenario market").complaint
    onward = f"simulate {save} --seats random,random --games 2 --jobs 1"
    assert sandtable(f"{onward} --save-dir saves --json").json["capped"] == 2
    assert "--option" in sandtable(f"{onward} --option max_turns=9").complaint
    assert "--log" in sandtable(f"{onward} --log {save}").complaint
    assert "2 seats" in sandtable(f"simulate {save} --seats easy").complaint
    assert Path(save).read_bytes() == before


def test_the_chart_shows_where_the_ships_flew(sandtable):
    warm = []
    for decisions in (0, 99):
        assert sandtable(f"{QUICK} --games 2 --stop-after {decisions} --chart a.png").status == 0
        with Image.open("a.png") as chart:
            red = chart.crop((40, 200, 1040, 1000)).getchannel("R")
        warm.append(sum(red.histogram()[160:]))
    assert warm[1] > warm[0] + 2000


def test_the_tables_show_each_seat_with_its_interval(sandtable, toys):
    wins = sandtable("simulate duel --jobs 1 --json").json["wins"]
    rows = [it.split() for it in sandtable("simulate duel --jobs 1").out.splitlines()]
    assert ["Left", "Left", "normal", str(wins[0]), f"{wins[0] / 20:.1%}"] in [
        it[:5] for it in rows
    ]


def test_a_resumed_run_equals_one_made_in_one_go(sandtable, toys):
    line = "simulate duel --jobs 1 --json"
    sandtable(f"{line} --games 4 --log a.jsonl --resume run")
    resumed = sandtable(f"{line} --games 9 --log a.jsonl --resume run")
    assert (resumed.status, resumed.err) == (0, "run: 4 of 9 games already played.\n")
    assert json.loads(resumed.out) == sandtable(f"{line} --games 9 --log b.jsonl").json
    assert Path("a.jsonl").read_bytes() == Path("b.jsonl").read_bytes()


def test_a_resumed_run_plays_again_what_another_version_played(sandtable, toys, monkeypatch):
    line, rules = "simulate duel --jobs 1 --games 3 --resume run", Path("rules.py")
    monkeypatch.setattr(journal, "files_that_decide_games", lambda: [rules])
    played = []
    monkeypatch.setattr(runs, "play", lambda it: played.append(it.number) or trials.play(it))
    notices = []
    for version in ("one", "two", "two"):
        rules.write_text(version)
        notices.append(sandtable(line).err)
    assert notices == [
        "",
        "run: playing 3 games again, as the program has changed.\n",
        "run: 3 of 3 games already played.\n",
    ]
    assert played == [0, 1, 2] * 2


@pytest.mark.parametrize(
    ("first", "then", "again"),
    [
        ("--log a.jsonl --save-dir a", "", False),
        ("--log a.jsonl --save-dir a", "--log b.jsonl", False),
        ("--log a.jsonl --save-dir a", "--save-dir a", False),
        ("--save-dir a", "--log b.jsonl", True),
        ("--save-dir a", "--save-dir b", True),
    ],
)
def test_a_resumed_run_plays_again_only_for_an_output_that_it_lacks(
    sandtable, toys, monkeypatch, first, then, again
):
    line = "simulate duel --jobs 1 --games 3 --json"
    whole = sandtable(f"{line} --log whole.jsonl").json
    sandtable(f"{line} --resume run {first}")
    played = []
    monkeypatch.setattr(runs, "play", lambda it: played.append(it.number) or trials.play(it))
    ran = sandtable(f"{line} --resume run {then}")
    assert (json.loads(ran.out), played) == (whole, [0, 1, 2] * again)
    replayed = "run: playing 3 games again, for a log or save that was not kept.\n"
    assert ran.err == (replayed if again else "run: 3 of 3 games already played.\n")
    if "--log" in then:
        assert Path("b.jsonl").read_bytes() == Path("whole.jsonl").read_bytes()


def test_a_resumed_run_says_how_much_of_it_was_kept(sandtable, toys):
    line = "simulate duel --jobs 1 --resume run"
    sandtable(f"{line} --games 2 --seed 5")
    assert "starts afresh" in sandtable(f"{line} --games 3").err
    assert sandtable(f"{line} --games 3 --seed 5").err == "run: 2 of 3 games already played.\n"


@pytest.mark.parametrize("bad", ["--resume note.txt", "--save-dir note.txt/saves"])
def test_a_refused_run_leaves_an_old_log_as_it_was(sandtable, toys, bad):
    Path("note.txt").write_text("Neither a journal nor a folder.")
    Path("a.jsonl").write_text("old")
    assert "note.txt" in sandtable(f"simulate duel --jobs 1 --log a.jsonl {bad}").complaint
    assert Path("a.jsonl").read_text() == "old"


def test_the_scenarios_rules_that_never_came_up_are_named(sandtable):
    counted, unseen = sandtable(f"{QUICK} --games 1").out.split("rules with no events:")
    assert "freighter.reinforcements" in unseen and "freighter.reinforcements" not in counted
    assert "hawks." not in unseen


def test_a_failing_game_comes_with_a_command_that_repeats_it(sandtable, toys):
    ran = sandtable("simulate faulty --games 8 --jobs 1 --json")
    figures = json.loads(ran.out)
    assert (ran.status, figures["games"] + len(figures["failures"])) == (1, 8)
    assert f"(seed {figures['failures'][0]['seed']}) failed: ZeroDivisionError" in ran.err
    again = sandtable(ran.err.split("To repeat it: sandtable ")[1].splitlines()[0])
    assert (again.status, "a bent rule" in again.err) == (1, True)


def test_the_ladder_and_the_soak_report_each_scenario(sandtable, toys):
    (rung,) = sandtable("ladder duel --pairing hard,normal --games 10 --jobs 1 --json").json
    assert [it["decided"] for it in rung["by_seat"]] == [5, 5]
    assert rung["wins"] == sum(it["wins"] for it in rung["by_seat"])
    assert "normal over easy" in sandtable("ladder duel --games 2 --jobs 1").out
    assert sandtable("soak duel --games 5 --jobs 1 --json").json["duel"]["games"] == 5


@pytest.mark.skipif(os.name == "nt", reason="POSIX process groups")
def test_ctrl_c_reports_the_games_finished(tmp_path):
    log = tmp_path / "log.jsonl"
    command = [sys.executable, MAIN, *QUICK.split()[:-1], "2", "--games", "9999", "--json"]
    with subprocess.Popen(
        [*command, "--log", log],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not (log.exists() and log.stat().st_size):
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
        try:
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    figures = json.loads(out)
    assert (process.returncode, figures["interrupted"], b"Traceback" in err) == (130, True, False)
    logged = {json.loads(it)["game"] for it in log.read_bytes().splitlines()}
    assert len(logged) == figures["games"]


def test_a_finished_save_is_said_to_be_over(sandtable):
    assert ": 1 game, " in sandtable(f"{QUICK} --games 1 --save-dir saves").out
    again = sandtable("simulate saves/freighter-0000.sandtable --games 1 --jobs 1")
    assert "this game is already over" in again.err
    assert " of freighter-0000, seed " in again.out


def test_a_roster_of_another_game_is_called_that(sandtable):
    assert "is for another game" in sandtable("simulate market --roster reikland").complaint


def test_the_chart_shows_terrain_that_has_no_picture(sandtable):
    def water(*shapes):
        path = with_shapes(Path(f"map{len(shapes)}"), "desert.tmx", *shapes)
        sandtable(f"simulate kidnap --map {path} --games 1 --stop-after 2 --chart a.png")
        with Image.open("a.png") as chart:
            red, _, blue = chart.convert("RGB").getpixel((chart.width // 2, chart.height * 9 // 10))
        return blue > red

    assert (water(), water(("water", 34, 38, 14, 10))) == (False, True)


def test_the_chart_is_written_although_nobody_reads_the_figures(sandtable, monkeypatch):
    def closed(*_):
        raise BrokenPipeError

    monkeypatch.setattr("game.cli.simulate._print_figures", closed)
    assert sandtable(f"{QUICK} --games 1 --stop-after 5 --chart a.png").status == 141
    assert Path("a.png").exists()


@pytest.mark.skipif(os.name == "nt", reason="POSIX pipes")
@pytest.mark.parametrize("line", ["rules", "rules --json", "--help"])
def test_a_closed_pipe_is_no_failed_game(line):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        command = [sys.executable, MAIN, *line.split()]
        ran = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, check=False)
    assert (ran.returncode, ran.stderr) == (141, b"")


def test_ctrl_c_waits_for_the_chart(sandtable, monkeypatch, ctrl_c):
    def interrupted(*given):
        ctrl_c()
        write_picture(*given)

    monkeypatch.setattr("game.cli.simulate.write_picture", interrupted)
    assert sandtable(f"{QUICK} --games 1 --stop-after 5 --chart a.png").status == 130
    assert Path("a.png").exists()


def test_ctrl_c_that_was_ignored_from_the_start_stays_ignored(sandtable, monkeypatch, ctrl_c):
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    monkeypatch.setattr("game.cli.simulate._print_figures", lambda *_: ctrl_c())
    assert sandtable(f"{QUICK} --games 1 --stop-after 5").status == 0


def test_ctrl_c_that_spoils_an_import_is_still_ctrl_c(sandtable, monkeypatch, ctrl_c):
    def importing(*_):
        try:
            ctrl_c()
        except KeyboardInterrupt:
            raise ImportError("an extension failed to import") from None

    monkeypatch.setattr("game.cli.simulate._print_figures", importing)
    assert sandtable(f"{QUICK} --games 1 --stop-after 5").status == 130


def test_a_pairing_that_was_never_reached_has_missed_nothing(sandtable, monkeypatch):
    monkeypatch.setattr("game.cli.running.tally_with_progress", lambda *_: False)
    ran = sandtable("ladder market")
    assert (ran.status, ran.out.count("not played"), "missed" in ran.out) == (130, 3, False)


def test_a_variant_is_named_by_the_options_that_differ(sandtable):
    variant = f"{QUICK} --games 1 --option reinforcement_turn=8"
    assert " decisions, reinforcement_turn=8, max_turns=4, seed " in sandtable(variant).out
    assert json.loads(sandtable(f"{variant} --json").out)["options"]["reinforcement_turn"] == 8


def test_the_chart_counts_the_games_that_its_wins_leave_out(sandtable, monkeypatch):
    written, write = [], Canvas.text
    monkeypatch.setattr(
        Canvas, "text", lambda *it, **how: written.append(it[1]) or write(*it, **how)
    )
    sandtable(f"{QUICK} --games 2 --stop-after 5 --chart a.png")
    assert any(it.startswith("2 games, 2 stopped before a result") for it in written)
    assert "of 0, with 95% intervals" in written


@pytest.mark.parametrize("quick", [True, False])
def test_the_chart_says_when_it_leaves_the_terrain_out(sandtable, monkeypatch, quick):
    written, write = [], Canvas.text
    monkeypatch.setattr(
        Canvas, "text", lambda *it, **how: written.append(it[1]) or write(*it, **how)
    )
    sandtable(f"{QUICK} --games 1 --option quick_setup={quick} --chart a.png")
    assert any("is not drawn" in it for it in written) != quick


def test_ladder_names_the_scenario_that_lacks_an_option(sandtable):
    ran = sandtable("ladder freighter kidnap --option reinforcement_turn=3")
    assert "kidnap: " in ran.complaint
