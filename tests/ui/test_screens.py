"""What every screen owes the player: whole words, and buttons that can each be pressed."""

import os
import re
from collections import Counter
from itertools import combinations

import pygame
import pytest
from msgspec.structs import replace

from game.catalog import CATALOG
from game.engine import saves
from game.engine.actions import Concede
from game.engine.events import Event
from game.engine.scenario import Objective
from game.engine.state import Piece
from game.odds import CALCULATORS
from game.resources import ASSETS, MAPS
from game.rules.cards import cards
from game.ui.kit import text, theme, widgets
from game.ui.kit.canvas import Canvas
from game.ui.panels import bars
from game.ui.panels.log import rows_of, side_of
from game.ui.play.storage import named, saved_games
from game.ui.scenes.chests.scoreboard import standing
from game.ui.screens.setup import SetUp
from tests.cli.test_own_files import ROOM, SHUT
from tests.maps.drawn import with_shapes
from tests.ui.test_kidnap import ARCHER, at_table
from tests.ui.window import Window


@pytest.fixture
def flaws(monkeypatch):
    """Gives what is wrong with a window's screen at the largest interface scale."""
    cut, shortened = [], text.shortened

    def noting(words, style, room):
        shown = shortened(words, style, room)
        cut.extend([shown] * (shown != words))
        return shown

    def look(window):
        window.shell.settings = replace(window.shell.settings, scale=115)
        cut.clear()
        canvas = window.send(pygame.Event(pygame.WINDOWEXPOSED)).app.canvas
        spots = [it for it in canvas.spots if it.command]
        keys = Counter(it.command.key for it in spots if it.command.key)
        return [
            *(f"cut: {it}" for it in cut),
            *(f"two buttons take {key}" for key, count in keys.items() if count > 1),
            *(
                f"{one.command.label} covers {other.command.label}"
                for one, other in combinations(spots, 2)
                if one.area.inflate(-2, -2).colliderect(other.area)
            ),
        ]

    monkeypatch.setattr(text, "shortened", noting)
    return look


@pytest.mark.parametrize("scenario", CATALOG.values(), ids=CATALOG)
def test_a_set_up_screen_is_whole(flaws, scenario):
    assert flaws(Window().press(scenario.engine.scenario.title)) == []


def test_the_briefing_shows_six_special_rules_before_and_during_the_battle(flaws):
    sixth = cards()[CATALOG["kidnap"].engine.scenario.special_rules[5]].title
    for window in (Window().press("Rescue or Kidnap"), at_table().key("F1")):
        assert flaws(window) == []
        assert sixth in window.labels


def test_the_screens_of_six_sides_are_whole(flaws):
    window = Window().play("chests", ["human"] * 6)
    assert flaws(window) == []
    assert flaws(window.press("Menu")) == []
    window.press("Resume")
    for seat in range(1, 6):
        window.battle.act(Concede(seat))
    assert "Save as text" in window.settle().labels
    assert flaws(window) == []


def test_a_dialog_is_as_wide_as_its_buttons():
    window = Window().press("Settings")
    buttons = window.shell.screens[0].buttons()
    body = window.screen.frame(window.app.canvas, "Narrow", (100, 100), buttons)
    assert body.width == pytest.approx(widgets.row_width(buttons))


def test_the_mouse_alone_backs_out_of_choosing_a_sandbox():
    assert len(Window().press("Sandbox").press("Cancel").shell.screens) == 1


def test_the_buttons_stay_put_when_there_is_something_to_undo():
    def places(window):
        spots = window.app.canvas.spots
        return [it.area for it in spots if it.command and it.command.key in ("Z", "Enter")]

    window = at_table()
    before = places(window)
    assert "Undo stops" in window.key("Z").battle.message[0]
    assert places(window.click(ARCHER).click((8, 7))) == before
    assert places(window.press("Undo")) == before


def test_the_pan_button_makes_a_left_drag_slide_the_table():
    window = at_table().press("Pan")
    camera = window.battle.stage.camera
    before = camera.centre.copy()
    window.drag((11, 5.5), (7, 2.5))
    assert tuple(camera.centre - before) == pytest.approx((4, 3), abs=0.1)
    assert not window.battle.selected


def test_the_log_folds_a_run_of_like_moves():
    names = ["Ann", "Bo", "Cy", "Di", "Ed"]
    runs = [Event("run", f"{it} runs", 1, 0, path=((0, 0), (1, 1))) for it in names]
    hides = Event("hide", "Bo hides", 1, 0)

    def told(events):
        return [(event.text, detail) for event, detail in rows_of(events, names)]

    assert told([*runs, hides]) == [("Bo hides", ""), ("Ed runs", "So do Di, Cy and 2 more")]
    assert told(runs[:3]) == [("Cy runs", "So do Bo and Ann")]
    assert told(runs[:2]) == [("Bo runs", ""), ("Ann runs", "")]
    for words, more in (("quits the field", "So do Bo and Ann"), ("is seen", "So are Bo and Ann")):
        alike = [Event("", f"{it} {words}", 1, 0) for it in names[:3]]
        assert told(alike) == [(f"Cy {words}", more)]


@pytest.mark.parametrize(
    ("words", "seat"),
    [("Bo is wounded", 1), ("Bo 2 hits Bo", 0), ("The gust throws Bo down", 0)],
)
def test_a_log_row_bears_the_mark_of_the_piece_that_it_opens_with(words, seat):
    pieces = {it: Piece(id=it, name=it, seat=n, art="") for n, it in enumerate(["Bo 2", "Bo"])}
    assert side_of(Event("", words, 1, 0, piece="Bo 2", target="Bo"), pieces) == seat


def choosing(path, words, scenario, button):
    """The set-up screen, just after a file of these words is chosen."""
    path.write_text(words, "utf-8")
    window = Window().press(scenario).press(button)
    window.screen.field.text = str(path)
    return window.press("Open")


def offering(tmp_path, words):
    """A roster for the defender."""
    return choosing(tmp_path / "mine.toml", words, "Rescue or Kidnap", "File")


def test_a_roster_that_breaks_its_limits_is_warned_of_and_still_played(tmp_path):
    shipped = next(ASSETS.glob("rosters/**/reikland.toml")).read_text("utf-8")
    window = offering(tmp_path, shipped.replace('["Albrecht"]', '["Albrecht", "Twin"]'))
    assert "Captain" in window.screen.words
    assert "Captain" in window.press("OK").press("!").screen.words
    assert "1-twin" in window.press("OK").press("Start the battle").state.pieces


def test_a_file_that_is_no_roster_is_refused_as_it_is_chosen(tmp_path):
    window = offering(tmp_path, "name = 'Mine'")
    assert "a roster lists" in window.screen.words
    assert isinstance(window.press("OK").press("Cancel").screen, SetUp)
    assert window.screen.rosters[1] == "arabian"


def choosing_a_map(tmp_path, words):
    return choosing(tmp_path / "room.tmx", words, "The Trapped Chests", "Choose a file")


def test_a_map_with_faults_is_warned_of_as_it_is_chosen_and_still_taken(tmp_path):
    window = choosing_a_map(tmp_path, ROOM.format(wall=SHUT, bench="furniture"))
    assert "object 'Hoard' (id 2): walled in" in window.screen.words
    assert window.press("OK").screen.request.map == tmp_path / "room.tmx"


@pytest.mark.parametrize(
    ("scenario", "name", "wall", "said"),
    [
        ("The Trapped Chests", "house-48.tmx", ("wall", 28, 25.5, 0.5, 0.5), None),
        ("Rescue or Kidnap", "desert.tmx", ("wall", 14, 0, 0.5, 48), "12 pieces cut off"),
    ],
)
def test_a_map_is_checked_for_the_set_up_that_is_chosen(tmp_path, scenario, name, wall, said):
    """The first wall is on a chest of the quick set-up alone. The second bars any raid."""
    window = Window().press(scenario).press("Quick set-up").press("Choose a file")
    window.screen.field.text = str(with_shapes(tmp_path / "mine", name, wall))
    screen = window.press("Open").screen
    assert said in screen.words if said else isinstance(screen, SetUp)


def test_a_file_that_is_no_map_is_refused_as_it_is_chosen(tmp_path):
    window = choosing_a_map(tmp_path, "nonsense")
    assert "room.tmx" in window.screen.words
    assert window.press("OK").press("Cancel").screen.request.map is None


def test_the_rulebook_opens_at_the_scenario_in_play():
    book = at_table().press("Menu").press("Rulebook").screen
    assert book.found[book.chosen].id == CATALOG["kidnap"].engine.scenario.special_rules[0]


def test_the_keyboard_alone_points_and_measures_in_a_replay():
    window = at_table().key("F10", "P", "Tab", "M", "Tab")
    pointer, view = window.screen.pointer, window.screen.stage.view
    assert pointer.aim.piece in view.pieces
    assert {pointer._ruler, pointer.aim.at} < {it.at for it in view.pieces.values()}
    assert pointer._ruler != pointer.aim.at


@pytest.mark.parametrize("roster", ["reikland", "middenheim", "undead", "witch-hunters", "skaven"])
def test_a_warriors_card_is_whole(flaws, roster):
    window = Window().play("kidnap", ["human", "random"], rosters=(roster,))
    for piece in {it.rank: it for it in window.state.pieces.values() if it.seat == 0}.values():
        window.battle.selected[:] = [piece.id]
        assert flaws(window) == []


def test_the_list_of_saves_tells_how_each_stands_and_deletes_one():
    match = Window().play("market", ["human", "easy"]).battle.match
    saves.save(match, named("good"))
    named("bad").write_text("{")
    window = Window().press("Load")
    notes = {command.label: note for command, note in window.screen.rows}
    assert notes["good"].startswith("The Rice Harvest · Turn 1 · person v easy")
    assert notes["bad"] == "Cannot be read"
    last = window.screen.paths[-1]
    assert last.stem not in window.press("Delete").press("Delete it").labels
    assert not last.exists() and len(saved_games()) == len(notes) - 1


def test_the_calculator_puts_on_one_suit_of_armour_and_shows_a_parry():
    window = Window().press("Odds").key("1").press("light armour").press("buckler")
    given = window.press("heavy armour").screen.given["mordheim"]
    assert given["armour"] == ("buckler", "heavy armour")
    assert "Parry, of one hit" in dict(CALCULATORS["mordheim"].answer(given).working)


def test_a_refused_file_leaves_the_picker_open_and_the_next_starts_in_its_folder(tmp_path):
    window = offering(tmp_path, "nonsense").press("OK")
    assert window.screen.title == "Your own roster"
    assert window.press("Cancel").press("File").screen.field.text == f"{tmp_path}{os.sep}"


def test_a_fleet_is_checked_for_the_seat_that_it_is_chosen_for(tmp_path):
    (path := tmp_path / "mine.toml").write_text(
        next(ASSETS.glob("rosters/**/pirates.toml")).read_text("utf-8").replace('"P', '"R')
    )
    window = Window().press("The East Indiaman").press("File")
    window.screen.field.text = str(path)
    assert "the UPF needs exactly one ship" in window.press("Open").screen.words


def test_a_comma_in_a_name_bends_no_rule(tmp_path):
    shipped = next(ASSETS.glob("rosters/**/reikland.toml")).read_text("utf-8")
    assert isinstance(offering(tmp_path, shipped.replace("Albrecht", "Al, the Bold")).screen, SetUp)


def test_the_scoreboard_tells_a_warband_that_conceded_from_the_others(flaws):
    window = Window().play("chests", ["human"] * 3)
    window.battle.act(Concede(2))
    assert flaws(window.settle()) == []
    battle = CATALOG["chests"].engine.scenario.referee(window.state)
    assert [standing(battle, it)[0] == "Conceded" for it in range(3)] == [False, False, True]


def test_a_name_that_starts_with_a_tilde_is_a_file_like_any_other():
    window = Window().press("Rescue or Kidnap").press("File")
    window.screen.field.text = "~mine.toml"
    assert "~mine.toml: No such file" in window.press("Open").screen.words


def test_a_roster_file_stays_among_the_choices(tmp_path):
    window = offering(tmp_path, next(ASSETS.glob("rosters/**/reikland.toml")).read_text("utf-8"))
    chosen = list(window.screen.rosters)
    for arrow in "›‹":
        arrows = [it for it in window.app.canvas.spots if it.command and it.command.label == arrow]
        window.click_at(arrows[3].area.center)
        assert (window.screen.rosters == chosen) == (arrow == "‹")


def test_what_a_map_lacks_is_said_before_what_it_has_no_use_for():
    window = Window().press("The Trapped Chests").press("Choose a file")
    window.screen.field.text = str(MAPS / "desert.tmx")
    assert window.press("Open").screen.words.startswith("• no object of class 'chest'")


@pytest.mark.parametrize("name", CATALOG)
def test_a_briefing_leaves_out_no_special_rule(flaws, name):
    scenario = CATALOG[name].engine.scenario
    titles = {cards()[it].title for it in scenario.special_rules}
    seats = ["human"] * scenario.default_seats
    for window in Window().press(scenario.title), Window().play(name, seats):
        if window.screen.__class__ is not SetUp:
            window.key(*["Enter"] * (window.screen is not window.battle), "F1")
        assert flaws(window) == [] and titles <= set(window.labels)


@pytest.mark.parametrize(("name", "listed"), [("chests", True), ("freighter", False)])
def test_the_help_lists_selecting_several_only_where_it_can_be_done(name, listed):
    controls = Window().play(name, ["human", "normal"]).key("F1").screen.controls
    assert ("Select several" in [job for job, *_ in controls]) == listed


@pytest.mark.parametrize(
    "word", ["/home/alexandra/" + "a-long-folder/" * 9 + "own.toml", "x" * 200]
)
def test_a_word_wider_than_a_line_is_broken_and_loses_nothing(word):
    lines = text.wrapped(f"In {word} there is", theme.READING, 300)
    assert "".join(run.text for line in lines for run in line) == f"In {word} there is"
    assert all(text.width(line[0].text.rstrip(), theme.READING) <= 300 for line in lines)


def test_a_choice_that_is_cut_short_is_whole_in_its_hint(tmp_path):
    own = tmp_path / "reikland-campaign-in-its-second-week.toml"
    own.write_bytes(next(ASSETS.rglob("reikland.toml")).read_bytes())
    window = Window().press("Rescue or Kidnap")
    window.screen._field(0, own)
    assert window.settle().button(own.stem).command.hint == own.stem


def test_long_names_leave_both_scores_in_the_top_bar(monkeypatch):
    name, written = "The Most Honourable Company of Rice Men", []
    window = Window().play("market", ["human", "human"])
    line = window.battle._headline()
    line = replace(line, objective=Objective("Win", f"{name} 14+2 · {name} 7"))
    monkeypatch.setattr(Canvas, "text", lambda _, words, *more, **named: written.append(words) or 0)
    bars.draw_top_bar(window.app.canvas, window.battle._frame.top, line)
    assert re.fullmatch(r"The .*… 14\+2 · The .*… 7", written[-1])


def test_the_relief_can_be_set_for_any_early_turn():
    window = Window().press("The East Indiaman")
    turns = []
    for _ in range(19):
        arrows = [it for it in window.app.canvas.spots if it.command and it.command.label == "‹"]
        window.click_at(arrows[-2].area.center)
        turns.append(window.screen.request.options["reinforcement_turn"])
    assert turns == list(range(19, 0, -1))
