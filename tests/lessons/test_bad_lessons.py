import tomllib
from random import Random

import pytest
import tomlkit

from game.catalog import engine_for
from game.engine.errors import BadInput
from game.lessons import library
from game.lessons.demonstration import demonstrate
from tests.mutations import mutated

LATCH = library.files()["poisoned-latch"].read_text("utf-8")


@pytest.mark.parametrize(
    ("sound", "slip", "message"),
    [
        ('scenario = "market"', 'scenario = "markt"', "did you mean 'market'"),
        ("caption =", "captoin =", "steps #1: unknown key 'captoin'; did you mean 'caption'"),
        ('"play.move"', '"play.mvoe"', "steps #1: .*did you mean 'play.move'"),
        ('piece = "araoui"', 'piece = "araui"', "steps #1: unknown piece 'araui'"),
        ('at = "lee-ping"', 'at = "lee"', "steps #4: unknown piece or terrain 'lee'"),
        ("[26.7, 17.3]", "[36.7, 17.3]", "steps #1: the action is refused under 'alkemy"),
        ('"vessel.check" = [5]', '"vessel.check" = [9]', "steps #2: a D6 .* cannot show"),
        ('"vessel.latch" = [4]', '"vessel.latch" = [2]', "steps #4: .*araoui.damage is 0, not 1"),
        ("attacker.due = 1", "attacker.dew = 1", "steps #2: .*did you mean 'due'"),
        ('until = "vessel.sample"', 'until = "vessel.balm"', "steps #3: nothing happens under"),
        ('refused = "vessel.limit"', 'refused = "x"', "steps #5: the action is refused under"),
        ('label = "Sample"', 'refused = "x"', "steps #3: the action is allowed"),
        ('label = "Sample"', 'card = "araui"', "steps #3: card: unknown piece 'araui'"),
        ('label = "Sample"', "viewer = 2", "steps #3: viewer: there is no seat 2"),
        ('label = "Sample"', 'skip_to = "x"', "steps #3: the game never comes to a question"),
        ("[25.9, 15.75]", "[23.2, 17.6]", "position: .*overlaps"),
        ("[position]", "[setup]\n[position]", "exactly one of 'position', 'setup' and 'save'"),
        ("[position]", "[position", "not valid TOML"),
    ],
)
def test_a_slip_is_named_with_its_place(tmp_path, sound, slip, message):
    assert sound in LATCH
    path = tmp_path / "mine.toml"
    path.write_text(LATCH.replace(sound, slip, 1), "utf-8")
    with pytest.raises(BadInput, match=f"mine.toml: .*{message}"):
        demonstrate(path, engine_for)


@pytest.mark.parametrize("save", ["!", "AAAA", "eJwDAAAAAAE="])
def test_a_damaged_save_is_refused(tmp_path, save):
    path = tmp_path / "mine.toml"
    path.write_text(f'title = "T"\nscenario = "market"\nsave = "{save}"\n[[steps]]\n')
    with pytest.raises(BadInput, match=r"mine\.toml: .*(damaged|empty)"):
        demonstrate(path, engine_for)


@pytest.mark.parametrize("name", ["poisoned-latch", "cutting-canvas", "grappling"])
def test_a_mutated_lesson_plays_or_gets_a_clear_error(tmp_path, name):
    sound, rng = tomllib.loads(library.files()[name].read_text("utf-8")), Random(name)
    path, errors = tmp_path / "mine.toml", []
    for _ in range(30):
        path.write_text(tomlkit.dumps(mutated(sound, rng)), "utf-8")
        try:
            demonstrate(path, engine_for)
        except BadInput as error:
            errors.append(str(error))
    assert 10 < len(errors) < 30
    assert all(it.startswith(f"{path}: ") and "\n" not in it for it in errors)
    assert [it for it in errors if "cannot be played from here" in it] == []
