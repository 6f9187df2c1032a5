import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from game.catalog import CATALOG
from game.cli import main, play
from game.resources import MAPS
from game.rules.cards import cards

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("simulat kidnap", "simulat"),
        ("simulate", "SCENARIO"),
        ("simulate kidnapp", "did you mean 'kidnap'"),
        ("simulate gone.sandtable", "gone.sandtable: No such file"),
        ("simulate freighter --games 0", "--games"),
        ("simulate freighter --games many", "--games"),
        ("simulate freighter --jobs 0", "--jobs"),
        ("simulate freighter --gamez 1", "--gamez"),
        ("simulate freighter --seed 99999999999999999999", "--seed"),
        ("simulate freighter --seats normal,norml", "did you mean 'normal'"),
        ("simulate freighter --seats human,normal", "--seats"),
        ("simulate freighter --seats easy,easy,easy", "takes 2 seats"),
        ("simulate freighter --option max_turns", "NAME=VALUE"),
        ("simulate freighter --option max_turn=3", "did you mean 'max_turns'"),
        ("simulate freighter --option max_turns=-3", "max_turns"),
        ("simulate freighter --roster pirate", "did you mean 'pirates'"),
        ("simulate freighter --roster gone.toml", "gone.toml"),
        ("simulate freighter --map gone.tmx", "gone.tmx"),
        ("simulate freighter --log .", "could not be written"),
        ("simulate freighter --chart chart.doc", "--chart"),
        ("simulate freighter --chart file/a.png", "file/a.png"),
        ("simulate freighter --save-dir file --games 1 --stop-after 0", "file"),
        ("simulate freighter --resume .", "journal"),
        ("ladder --pairing hard,easy", "--pairing"),
        ("play freigter", "did you mean 'freighter'"),
        ("open file", "file: not a Sandtable save"),
        ("render freighter", "--out"),
        ("render freighter --out a.png --size big", "--size"),
        ("render freighter --out a.png --size 99999x99999", "--size"),
        ("render freighter --out a.png --seat 2", "--seat"),
        ("render gone.tmx --out a.png", "gone.tmx"),
        ("render gone.tmx --out a.png --seed 3", "--seed"),
        ("new", "command"),
        ("new roster reikand a.toml", "did you mean 'reikland'"),
        ("new roster reikland file", "already exists"),
        ("new map markt here", "did you mean 'market'"),
        ("check gone", "gone: No such file"),
        ("check file", "file: not valid TOML"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(sandtable, line, named):
    Path("file").write_text("my notes")
    assert named in sandtable(line).complaint
    assert Path("file").read_text() == "my notes"


def test_rules_prints_every_card(sandtable):
    listed = sandtable("rules --json").json
    assert listed == [{"id": it.id, "title": it.title, "text": it.text} for it in cards().values()]
    assert "Conceding (play.concede)" in sandtable("rules").out


def test_play_seats_a_person_against_the_computer_with_a_fresh_seed(sandtable, monkeypatch):
    shown = []
    monkeypatch.setattr(play, "_show", shown.append)
    for line in (
        "play freighter",
        "play Freighter",
        "play freighter --seats hard,human --seed 4",
        "",
    ):
        assert sandtable(line).status == 0
    first, second, chosen, menu = shown
    assert (first.players, first.seed != second.seed) == (["human", "normal"], True)
    assert (chosen.players, chosen.seed, menu) == (["hard", "human"], 4, None)


@pytest.mark.parametrize("scenario", CATALOG)
def test_a_scenario_is_drawn_at_the_size_asked(sandtable, scenario):
    assert sandtable(f"render {scenario} --out a.png --size 640x360 --seat 1") == (0, "", "")
    with Image.open("a.png") as picture:
        assert (picture.size, picture.entropy() > 5) == ((640, 360), True)


def test_a_map_is_drawn_at_its_own_size_with_nothing_printed(tmp_path):
    quiet = {name: it for name, it in os.environ.items() if not name.startswith(("SDL", "PYGAME"))}
    command = [sys.executable, ROOT / "main.py", "render", MAPS / "market.tmx", "--out", "a.jpg"]
    ran = subprocess.run(command, cwd=tmp_path, env=quiet, capture_output=True)
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, b"", b"")
    with Image.open(tmp_path / "a.jpg") as picture:
        assert picture.size == (48 * 48, 36 * 48)


def test_starting_up_imports_nothing_heavy():
    code = "import sys, game.cli; dict(game.cli.app.commands); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert {"pygame", "pymunk", "shapely", "PIL", "icepool", "rich", "sqlite3"}.isdisjoint(loaded)


def test_play_points_a_save_to_open(sandtable):
    assert "sandtable open" in sandtable("play mine.sandtable").complaint


def test_output_in_a_windows_code_page_keeps_its_signs(monkeypatch):
    out = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.setattr(sys, "stdout", out)
    with pytest.raises(SystemExit):
        main(["rules"])
    out.flush()
    assert b"with -1 for cover" in out.buffer.getvalue() and b'6"' in out.buffer.getvalue()
