import os
from dataclasses import replace
from io import BytesIO

import pygame
import pytest
from PIL import Image, ImageChops, ImageSequence

from game.catalog import CATALOG
from game.engine.engine import Engine
from game.engine.errors import BadInput, Refusal
from game.lessons import library
from game.ui import launch
from game.ui.screens.learn import film
from tests.lessons.shipped import shown
from tests.saves import keepsakes


def test_the_lessons_are_listed(sandtable):
    listed = {it["id"]: it for it in sandtable("lessons --json").json}
    assert list(listed) == list(library.files())
    assert listed["the-spy"] == {
        "id": "the-spy",
        "title": "The spy aboard",
        "rules": ["freighter.spy"],
    }
    assert "The spy aboard" in sandtable("lessons").out


def test_a_lesson_is_exported_with_no_display(sandtable, tmp_path):
    pygame.display.quit()
    assert sandtable("lesson The-Spy --export out/spy.gif") == (0, "", "")
    assert not pygame.display.get_init()
    assert (tmp_path / "out/spy.gif").stat().st_size < 5_000_000
    with Image.open(tmp_path / "out/spy.gif") as gif:
        frames = [(it.info["duration"], it.convert("RGB")) for it in ImageSequence.Iterator(gif)]
    held = [picture.crop((0, 540, 1000, 650)) for duration, picture in frames if duration > 2000]
    assert len(frames) > len(held) == len(shown("the-spy").slides) + 1, "the spy's roll is held too"
    assert ImageChops.difference(held[0], held[-1]).getbbox()


def test_an_animation_that_is_too_large_is_made_smaller_or_refused(monkeypatch):
    short = replace(shown("morale"), slides=shown("morale").slides[:1])
    monkeypatch.setattr(
        film, "QUALITIES", [film.Quality((n * 32, n * 18), False) for n in (20, 10)]
    )
    monkeypatch.setattr(film, "LARGEST", 30_000)
    assert Image.open(BytesIO(film.film(CATALOG, short))).size == (320, 180)
    monkeypatch.setattr(film, "MOST_PIXELS", 1)
    with pytest.raises(BadInput, match="too many steps"):
        film.film(CATALOG, short)


@pytest.mark.parametrize("name", ["the-spy", "freighter.spy", "mine.toml"])
def test_a_lesson_opens_by_its_id_its_rule_or_its_file(sandtable, tmp_path, monkeypatch, name):
    (tmp_path / "mine.toml").write_bytes(library.files()["the-spy"].read_bytes())
    opened = []
    monkeypatch.setattr(launch, "run_to_the_end", lambda app: opened.append(app.shell.screens[-1]))
    assert sandtable(f"lesson {name}").status == 0
    assert opened[0].shown.lesson.title == "The spy aboard"


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("lesson the-spie", "unknown lesson 'the-spie'; did you mean 'the-spy'?"),
        ("lesson gone.toml", "gone.toml: No such file"),
        ("lesson .", "Permission denied" if os.name == "nt" else "Is a directory"),
        ("lesson the-spy --export spy.png", "--export: spy.png should end in .gif"),
    ],
)
def test_bad_arguments(sandtable, line, complaint):
    assert complaint in sandtable(line).complaint


def test_check_proves_a_lesson(sandtable, tmp_path):
    own = tmp_path / "own.toml"
    own.write_bytes(library.files()["poisoned-latch"].read_bytes())
    assert "a lesson of market, in" in sandtable(f"check {own}").out
    assert "not of kidnap" in sandtable(f"check {own} --scenario kidnap").err
    own.write_text(own.read_text("utf-8") + '\n[[steps]]\nshows = ["vessel.check"]\n', "utf-8")
    ran = sandtable(f"check {own}")
    assert ran.status == 2 and "vessel.check" in ran.err


def test_check_warns_of_a_recorded_lesson_that_the_rules_now_forbid(sandtable, monkeypatch):
    monkeypatch.setattr(Engine, "check", lambda *_: Refusal("vessel.check", "Not any more."))
    ran = sandtable(f"check {keepsakes.FOLDER / 'market-lesson-format-1.toml'}")
    assert ran.status == 0 and "warning: the rules now play it differently" in ran.out


def test_check_tells_a_faulty_lesson_from_a_faulty_roster(sandtable, tmp_path):
    lesson, roster = tmp_path / "lesson.toml", tmp_path / "roster.toml"
    whole = library.files()["poisoned-latch"].read_text("utf-8")
    lesson.write_text(whole.replace("[[steps]]", "[[step]]"), "utf-8")
    assert "did you mean 'steps'" in sandtable(f"check {lesson}").err
    sandtable(f"new roster reikland {roster}")
    roster.write_text("steps = 3\n" + roster.read_text("utf-8"), "utf-8")
    assert "unknown key 'steps'" in sandtable(f"check {roster}").err
