import dataclasses

import msgspec
import pygame
import pytest

from game.catalog import CATALOG
from game.engine import saves
from game.engine.codec import plain
from game.engine.engine import Engine
from game.engine.errors import Refusal
from game.engine.events import Event
from game.lessons import library
from game.lessons.playing import Moment
from game.rules.cards import cards, search
from game.ui.kit import text
from game.ui.screen import Shell
from game.ui.screens.battle import Battle
from game.ui.screens.dialogs import explain
from game.ui.screens.learn import open_lesson, panels
from game.ui.screens.learn.lesson import LessonScreen
from tests.lessons.shipped import shown
from tests.saves import keepsakes
from tests.ui.window import Window


def watching(name):
    window = Window()
    open_lesson(window.shell, library.files()[name])
    return window.send().press(library.lessons()[name].steps[0].label)


def caption(window):
    return "".join(run.text for run in text.runs(panels.caption_of(window.screen.slide)))


@pytest.mark.parametrize("name", library.files())
def test_a_lesson_plays_through_in_under_a_minute(name):
    screen, seconds = LessonScreen(Shell(CATALOG), shown(name)), 0
    while screen.playing and seconds < 60:
        screen.framed = True
        screen.update(0.1)
        seconds += 0.1
    assert screen.at_the_end and not screen.playing
    for slide in screen.slides:
        assert len(text.wrapped(panels.caption_of(slide), panels.CAPTIONS[0], 1090)) <= 2


def test_stepping_and_changing_the_dice():
    window = watching("poisoned-latch").key("→", "→").press("Next")
    assert "poisoned" in caption(window)
    assert window.screen.stage.view.pieces["araoui"].damage == 1
    window.press("Change the dice")
    assert caption(window) == "The latch opens safely."
    assert window.screen.stage.view.pieces["araoui"].damage == 0
    window.key("D")
    assert "poisoned" in caption(window)
    window.press("The latch opens safely").key("←", "→")
    assert "poisoned" in caption(window)
    window.press("Move")
    assert window.screen.stage.view.facts.attacker.due == 0


def test_pause_stops_a_step_in_the_middle_and_play_runs_on():
    window = Window(speed=1)
    open_lesson(window.shell, library.files()["hawks-moving"])
    space = pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0)
    stage = window.send().send(seconds=0.1).send(space, seconds=0.1).screen.stage
    halted = stage.position("F1")
    assert window.send(seconds=30).screen.number == 0
    assert stage.busy and stage.position("F1") == halted
    assert window.send(space).send(seconds=30).screen.number == 1


def test_changing_the_dice_of_a_step_without_any_goes_to_the_nearest_roll():
    window = watching("poisoned-latch").key("D")
    assert caption(window) == "Araoui finds nothing to sample at this vessel."


def test_a_refusal_opens_its_card():
    window = watching("checking-vessels").press("Why")
    assert [card.id for card in window.screen.cards] == ["vessel.check"]


def test_taking_over_continues_as_a_game_with_ordinary_dice():
    window = watching("poisoned-latch").key("→", "T")
    assert isinstance(window.screen, Battle)
    assert window.screen.match.players == ["human", "normal"]
    assert window.state.facts.attacker.due == 1
    assert set(plain(window.state.dice)) == {"seed"}


def test_taking_over_a_finished_lesson_starts_from_its_last_decision():
    window = watching("sixteen-points").press("Score").key("T")
    assert window.state.outcome is None and window.state.facts.defender.due == 1


def test_the_menu_leads_along_a_path():
    first, second = library.paths()["freighter"][:2]
    window = Window().press("Learn to play").press(CATALOG["freighter"].engine.scenario.title)
    window.press("Watch from the first")
    window.press(library.lessons()[first].steps[-1].label).press("Next lesson")
    assert window.screen.shown.lesson == library.lessons()[second]
    assert "Watch from the first" in window.key("Esc").labels


def test_the_players_own_lessons_are_listed_and_a_bad_one_is_explained():
    library.own_folder().mkdir(parents=True)
    (library.own_folder() / "broken.toml").write_text("title = 3 3")
    window = Window().key("P").press("Your lessons").press("broken")
    assert "broken.toml: not valid TOML" in window.screen.words


def test_a_recorded_lesson_that_the_rules_now_forbid_is_shown_and_can_be_taken_over(monkeypatch):
    window, path = Window(), keepsakes.FOLDER / "kidnap-lesson-format-1.toml"
    with monkeypatch.context() as mended:
        mended.setattr(Engine, "check", lambda *_: Refusal("mordheim.move", "Not any more."))
        open_lesson(window.shell, path)
    window.send().key(*["→"] * keepsakes.LESSON_ACTIONS).settle()
    assert window.screen.number == keepsakes.LESSON_ACTIONS
    assert window.screen.shown.has_dice and not window.key("D").screen.changed
    assert "Under earlier rules" in window.screen.note
    last = window.screen.slide.standing
    assert window.key("T").battle.history.state.pieces == last.pieces


def test_the_rulebook_is_searched_and_the_game_is_as_it_was_on_return():
    window = Window().play("freighter", ["human", "human"])
    battle, before = window.battle, plain(window.state)
    window.key("F1").press("Rulebook").type("blind")
    assert window.screen.found[0].id == "freighter.blind-spot"
    window.press("Watch the lesson")
    assert "freighter.blind-spot" in window.screen.shown.lesson.rules
    window.key("Esc", "Esc", "Esc")
    assert window.screen is battle and plain(window.state) == before


def test_a_card_opens_its_lesson():
    window = Window()
    explain(window.shell, "vessel.balm")
    assert "vessel.balm" in window.send().key("L").screen.shown.lesson.rules


def test_search_needs_every_word_and_finds_rulings():
    assert search("zzz tent") == []
    assert "chest.contents" not in [it.id for it in search("tent")]
    assert len(search("  ")) == len(cards())
    assert search("LATCH poisoned")[0].id == "vessel.latch"
    assert {it.id for it in search("our ruling")} >= {k for k, it in cards().items() if it.rulings}


def test_taking_over_in_mid_action_tells_what_was_left_of_it():
    window = watching("close-combat").key("→")
    slide = window.screen.slide
    match = window.key("T").screen.match
    assert window.screen.stage.log == [it.event for it in slide.unshown] != []
    assert match.history.origin["turn"] == slide.after.turn < window.state.turn
    assert saves.decode(saves.encode(match), window.shell.engine_for).history.state == window.state


def test_an_own_lesson_is_deleted_once_that_is_confirmed():
    library.own_folder().mkdir(parents=True)
    (library.own_folder() / "mine.toml").write_text("")
    window = Window().press("Learn to play").press("Your lessons")
    assert window.press("Delete").press("Go back") and library.own_lessons()
    assert "mine" not in window.press("Delete").press("Delete it").labels


def test_a_move_elsewhere_does_not_draw_the_view_from_a_lessons_focus():
    stage = watching("hawks-screens").press("Torpedo").screen.stage
    assert all(stage.camera.shows(stage.position(it)) for it in ("U4", "P5"))


def test_what_the_dice_can_do_says_nothing_of_bystanders():
    screen = watching("after-the-battle").press("Henchman").screen
    assert [it.sequel for it in screen._outcomes(screen.number)] == ["", ""]


def test_a_step_may_show_the_card_of_its_target():
    assert watching("hawks-crippled").screen.selected == ["P7"]


def test_taking_over_keeps_the_lessons_view():
    window = watching("three-warbands").press("Take over").settle()
    stage = window.battle.stage
    assert all(stage.camera.shows(stage.position(it)) for it in ("0-ulli", "1-erik"))
    close = watching("doorway-fight").press("Take over").settle().battle.stage.camera
    assert not close.shows((2, 2))
    assert not close.shows((46, 46))


def test_taking_over_after_the_end_says_that_it_goes_back():
    window = watching("getting-away")
    window.screen.go_to(len(window.screen.slides) - 1)
    assert "just before" in window.send().press("Take over").settle().battle.message[0]


def test_a_caption_with_other_dice_keeps_the_damage_that_they_do():
    window = watching("reactions")
    window.screen.go_to(2)
    assert "Araoui takes 2 damage" in caption(window.send().press("Change the dice"))


@pytest.mark.parametrize(
    "name", ["mordheim-charging", "trapped-chest", "alkemy-shooting", "placing-chests"]
)
def test_taking_over_shows_something_to_click(name):
    window = watching(name)
    window.screen.go_to(len(window.screen.slides) - 1)
    battle = window.send().press("Take over").settle().battle
    tool, shows = battle.tool, battle.stage.camera.shows
    places = [at for it in tool.ready() if (at := tool.desk.where(it))]
    assert places or tool.region()
    assert all(map(shows, tool.region()))
    assert not places or any(map(shows, places))


def test_a_long_story_keeps_its_order_and_its_end_and_marks_the_gap():
    events = [Event("play.over", f"Blow {n} lands on the shield", 1) for n in range(12)]
    events[10] = Event("play.over", "They rout", 1, cue="end")
    slide = shown("reactions").slides[0]
    step = msgspec.structs.replace(slide.step, caption="")
    moments = tuple(Moment(it, slide.after, None) for it in events)
    slide = dataclasses.replace(slide, step=step, moments=moments, departs=0)
    blows = " ".join(f"Blow {n} lands on the shield." for n in range(7))
    assert panels.caption_of(slide) == f"{blows} … They rout."


@pytest.mark.parametrize("name", ["mordheim-moving", "hawks-weapons"])
def test_a_refusal_stands_clear_of_what_the_lesson_shows(name):
    window = watching(name)
    screen = window.screen
    screen.go_to(next(n for n, it in enumerate(screen.slides) if it.refusal))
    screen.playing = False
    banner = window.send().settle().button("Why").area
    assert banner.bottom <= screen.uncovered(screen._board).top


def test_back_undoes_a_change_of_dice_in_the_first_step():
    window = watching("alkemy-turn").key("D")
    assert window.screen.changed[0] == 0
    assert window.key("←").screen.slides == window.screen.shown.slides
