"""The star map shows what the referee holds, and warns of what he will do."""

import pytest

from game.rules.knight_hawks.actions import Fire, Shot
from game.ui.board.pen import Pen
from game.ui.scenes.freighter.scene import SHAKEN
from game.ui.scenes.freighter.track import relief_caption
from game.ui.scenes.knight_hawks import card
from game.ui.scenes.knight_hawks.geometry import centre
from tests.ui.test_freighter import seated, ship
from tests.ui.window import Window


@pytest.mark.parametrize("key", ["Enter", "X"])
def test_holding_a_course_that_strains_the_hull_is_asked_about(key):
    ships = {"P5": ship(10, 10, hull=2, evading=True), "P1": ship(10, 20)}
    window = seated(ships, {"hawks.stress": [24]}, turn=2).key(key)
    assert "P5 has a 24% chance of breaking up" in window.screen.words
    assert not window.state.pieces["P5"].fate
    assert window.press("Hold course").state.pieces["P5"].fate


def test_holding_a_course_into_deep_space_is_asked_about():
    window = seated({"P7": ship(-15, 10, 10, facing=3), "P1": ship(10, 20)}).key("Enter")
    assert "lost for good" in window.screen.words
    assert window.press("Hold course").state.pieces["P7"].fate == "withdrawn"


def test_interceptors_are_chosen_knowing_the_stock_and_the_rest_of_the_volley():
    pirates = {"P7": ship(10, 10), "P5": ship(9, 10), "P1": ship(10, 10)}
    escorts = {"U4": ship(12, 10, facing=3), "U1": ship(12, 10, facing=3)}
    window = seated(pirates | escorts, phase="offensive")
    shots = (
        Shot("P1", "AR", "U1"),
        Shot("P5", "AR", "U4"),
        Shot("P7", "T", "U4"),
        Shot("P7", "LB", "U4"),
    )
    window.battle.act(Fire(shots))
    prompt = window.settle().battle.prompt()
    assert prompt.endswith("U4 has 5. Still to come here: 1 assault rocket and 1 torpedo.")
    assert window.key("W", "W").battle.tool.commands()[-1].hint == "2 from U4"
    assert window.key("S").battle.tool.commands()[-1].hint == "1 from U4"


def test_the_freighters_next_move_allows_for_damaged_navigation():
    def pursuit(column, faults):
        return seated({"F1": ship(column, 20, faults=faults), "P7": ship(14, 20, 6)}, turn=8)

    sound, erratic = (pursuit(20, it).battle.tool for it in ([], ["navigation"]))
    assert sound.approaches and not erratic.approaches
    assert len(erratic.next_positions.facings) == 6 < len(sound.next_positions.facings)
    assert "can get away" in pursuit(50, []).battle.prompt()
    assert "can get away" not in pursuit(50, ["navigation"]).battle.prompt()


def test_a_freighter_off_the_map_is_told_to_come_back_first():
    window = seated({"F1": ship(52, -5), "U4": ship(10, 30), "P7": ship(10, 10)}, seat=1)
    assert window.battle.prompt().endswith("come back onto the map before it can get away.")


def test_the_card_shows_what_is_past_repair_and_what_a_broken_launcher_holds():
    damaged = ship(10, 10, faults=["T", "short-circuit"], adf=1, beyond_repair=["ADF"])
    entries = {it.name: it for it in card.entries(seated({"P7": damaged}).state.pieces["P7"])}
    assert (entries["Drive repairs"].icon, entries["Torpedo ×2"].icon) == ("skull", "cross")
    assert entries["Interceptor rack"].colour != entries["Rocket battery"].colour


@pytest.mark.parametrize(
    ("faults", "shown"), [([], True), (["ES"], False), (["short-circuit"], False)]
)
def test_only_a_working_screen_is_shown(tmp_path, faults, shown):
    (roster := tmp_path / "own.toml").write_text(
        'name="Own"\nships=[{code="P7",class="light-cruiser"}]'
    )
    window = seated({"P7": ship(10, 10, screen="ES", faults=faults)}, rosters=(str(roster), "upf"))
    badges = window.battle.scene.states(window.battle.stage.view, window.state.pieces["P7"])
    assert ("Screened" in [it.label for it in badges]) == shown


def test_a_ship_that_was_shaken_off_wears_a_badge():
    ships, dice = {"F1": ship(20, 20), "P7": ship(20, 20)}, {"freighter.shake-off": [1]}
    window = seated(ships, dice, seat=1, facts={"docked": ["P7"]})
    assert SHAKEN in window.battle.scene.states(window.battle.stage.view, window.state.pieces["P7"])


@pytest.mark.parametrize(("last", "promised"), [(19, False), (20, True)])
def test_no_relief_is_promised_for_after_the_last_turn(last, promised):
    window = Window().play("freighter", ["human", "human"], options={"max_turns": last})
    assert bool(relief_caption(window.battle.stage.view)) == promised


def test_the_forecast_takes_a_corner_that_is_free_of_ships():
    window = seated({"P7": ship(10, 10), "U4": ship(16, 11), "U1": ship(30, 30)}).hover(
        centre((15, 10))
    )
    tool, pen = window.battle.tool, Pen(window.app.canvas, window.battle.stage.camera)
    first = tool._forecast_area(pen, tool._forecast, tool.shown)
    tool.ship_places = lambda: [tool.camera.to_board(first.center)]
    assert not tool._forecast_area(pen, tool._forecast, tool.shown).colliderect(first)


def test_the_forecast_has_a_boarder_go_on_with_a_freighter_that_has_yet_to_move():
    ships = {"F1": ship(20, 20, 8), "P7": ship(20, 20, 8), "U4": ship(22, 22, 8)}
    window = seated(ships, {"freighter.shake-off": [10]}, seat=1, facts={"docked": ["P7"]})
    end = centre((30, 22))
    early = window.click("U4").hover(end).battle.tool._forecast
    assert early.subtitle == "If F1 holds its course"
    late = window.click("F1").key("Enter").click("U4").hover(end).battle.tool._forecast
    assert window.state.pieces["P7"].at == (28, 20)
    assert early.rows == late.rows and not late.subtitle
