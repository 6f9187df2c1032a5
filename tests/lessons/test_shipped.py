import pytest

from game.catalog import CATALOG, engine_for
from game.lessons import library
from game.lessons.demonstration import demonstrate
from game.lessons.dice import throws_in
from game.lessons.outcomes import key_roll, outcomes
from game.resources import ASSETS
from game.rules.cards import cards, decks
from tests.lessons.shipped import shown

EACH = pytest.mark.parametrize("name", library.files())
UNSHOWABLE = {
    "alkemy.warband": "rosters are chosen before there is a table",
    "hawks.ships": "it only explains a ship's figures",
    "mordheim.deployment": "each scenario deploys under a card of its own",
    "play.concede": "a menu command",
    "play.draw": "a menu command",
    "play.over": "it only says that a finished game takes no more orders",
}


@EACH
def test_the_engine_bears_the_lesson_out(name):
    """Opening a lesson proves its steps, so what is left is that it states enough."""
    slides = shown(name).slides
    steps = [slide.step for slide in slides]
    assert len(slides) == len(shown(name).lesson.steps)
    assert any(it.expect or it.shows or it.refused for it in steps)
    assert all(it.caption and it.label for it in steps)
    assert [it.rule for it in throws_in(slides[-1].after) if not it.scripted] == []
    scripted = sum(len(faces) for it in steps for faces in it.dice.values())
    assert scripted == sum(len(it.faces) for it in throws_in(slides[-1].standing) if it.scripted)


@EACH
def test_its_rules_have_cards_and_its_icon_exists(name):
    lesson = library.lessons()[name]
    assert lesson.rules and set(lesson.rules) <= set(cards())
    assert (ASSETS / f"art/emblems/{lesson.icon}.svg").is_file()


@EACH
def test_every_roll_can_go_another_way(name):
    lesson = shown(name)
    for number, slide in enumerate(lesson.slides):
        if moment := key_roll(slide, lesson.lesson.rules):
            written, other, *_ = outcomes(moment)
            assert (written.event, written.swap) == (moment.event, None)
            changed = lesson.with_dice(other.swap, number)
            assert other.event in [event for it in changed[number:] for event in it.events]
            assert changed[number].step.caption == ""


@pytest.mark.parametrize("scenario", CATALOG)
def test_every_scenario_rule_has_a_lesson_on_its_path(scenario):
    taught = {rule for name in library.paths()[scenario] for rule in library.lessons()[name].rules}
    assert {card.id for card in decks()[scenario].cards} - taught == set()


def test_every_card_that_can_be_shown_has_a_lesson():
    assert {rule for rule in cards() if library.lesson_on(rule) is None} == set(UNSHOWABLE)


def test_every_lesson_is_on_a_path():
    assert {name for path in library.paths().values() for name in path} == set(library.files())
    assert len(list(library.SHIPPED.glob("*/*.toml"))) == len(library.files())


def test_the_manuals_example_plays(tmp_path):
    manual = (ASSETS.parent / "docs/lessons.md").read_text("utf-8")
    (tmp_path / "a.toml").write_text(manual.split("```toml")[1].split("```")[0], "utf-8")
    assert demonstrate(tmp_path / "a.toml", engine_for).slides[1].refusal.rule == "vessel.check"
