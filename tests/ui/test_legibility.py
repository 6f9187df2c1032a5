"""Nothing on the screen hides, or seems to contradict, anything else."""

from itertools import combinations
from math import radians
from types import SimpleNamespace

import pygame
import pytest
from msgspec.structs import replace
from pygame import FRect

from game.board.lines import polar
from game.engine.actions import Move
from game.engine.dice import Dice, Modifier, Roll, at_least
from game.engine.events import Event
from game.ui.board.camera import LEGEND_ROW, Camera
from game.ui.board.pen import Pen
from game.ui.kit import text, theme, tokens, widgets
from game.ui.kit.canvas import Canvas
from game.ui.kit.commands import Command
from game.ui.panels import bars, card, floating, tips
from game.ui.panels.tray import describe
from game.ui.play.recap import recap
from game.ui.scenes import marks
from game.ui.scenes.alkemy.choices import open_panel
from game.ui.scenes.alkemy.combat_cards import Showdown
from game.ui.scenes.base import IN_COMBAT, Badge
from game.ui.scenes.knight_hawks import labels
from game.ui.scenes.market.vessels import TEAMS
from game.ui.scenes.mordheim.preview import Preview
from tests.rules.alkemy.table import BASE, at, table
from tests.ui.test_kidnap import CAPTAIN, SHEIKH, at_table
from tests.ui.window import Window


@pytest.mark.parametrize("y", [20, 400, 740])
def test_labels_at_one_spot_stand_apart_and_in_view(y):
    pygame.init()
    pen = Pen(Canvas(pygame.Surface((1600, 900))), Camera((48, 48)))
    for words in ("Captive · bound", "2 of 3", "Run 8", "Blocked", "Collapsed"):
        pen.label((600, y), words, "#FFFFFF", "#000000")
    assert pen.taken[0].centery == y and len(pen.taken) == 5
    assert not any(one.colliderect(other) for one, other in combinations(pen.taken, 2))
    assert all(pen.clear.contains(it) and abs(it.centery - y) < 110 for it in pen.taken)


def test_the_sides_at_the_market_differ_in_lightness():
    dark, pale = (pygame.Color(team.colour).grayscale().r for team in TEAMS)
    assert pale - dark > 80


def test_the_tray_does_a_sum_as_the_game_does():
    roll = Roll(Dice(2, 6), (3, 1), False, at_least(19, "", Modifier(8, "Mind")))
    assert describe(roll, adds=True) == "3 + 1 + Mind 8 = 12 · needed 19+"
    assert describe(roll) == "Rolled 3 + 1 = 4 · needed 11+"


@pytest.mark.parametrize("y", [10, 17, 23])
def test_the_combat_cards_leave_the_fighters_in_view(y):
    window = Window()
    window.shell.settings = replace(window.shell.settings, scale=115)
    window.sit_at(table({"garlan": at(24, y), "lee_ping": at(24, y + BASE)}))
    window.click("garlan").click("lee-ping").settle()
    canvas, camera = window.app.canvas, window.battle.stage.camera
    assert "Brutal" in window.labels and canvas.area.height < 800
    for piece in window.state.pieces.values():
        token = FRect(camera.to_layout(piece.centre), (0, 0)).inflate(20, 20)
        assert not any(spot.area.colliderect(token) for spot in canvas.spots)


@pytest.mark.parametrize(("scenario", "game"), [("chests", "mordheim"), ("market", "alkemy")])
def test_a_recap_tells_charges_from_moves(scenario, game):
    window, path = Window().play(scenario, ["human", "human"]), ((0, 0), (1, 1))
    moves = (("run", "a"), ("run", "b"), ("charge", "b"), ("charge", "c"))
    events = [Event(f"{game}.{rule}", "", 1, 0, piece=who, path=path) for rule, who in moves]
    told = recap(
        window.battle.scene,
        window.battle.stage.view,
        [*events, Event("", "D falls", 1, 0, removed=True)],
    )
    assert told.endswith(": 1 moved. 2 charged. D falls.")


def test_asking_for_the_freighters_next_move_brings_it_into_view():
    window = Window().play("freighter", ["human", "human"]).key(*"+" * 6)
    camera, ship = window.battle.stage.camera, window.state.facts.freighter
    at = window.battle.scene.locate(window.battle.stage.view, ship)
    camera.frame([(40, 15)])
    assert not camera.shows(at)
    window.key("F")
    assert camera.shows(at)


def test_ending_an_activation_is_not_urged_on_one_who_can_still_fight():
    window = Window().sit_at(table({"garlan": at(10), "lee_ping": at(10 + BASE)}))
    tool = window.click("garlan").click("lee-ping").key("4", "5").battle.tool
    assert tool.marked == ["lee-ping"]
    assert not any(it.primary for it in tool.commands())


@pytest.mark.parametrize("angle", range(0, 360, 45))
def test_a_tall_tip_and_a_label_keep_off_the_charge_that_they_explain(angle, monkeypatch):
    def noting(name):
        drawn, method = [], getattr(*name)
        monkeypatch.setattr(*name, lambda *a, **k: drawn.append(method(*a, **k)) or drawn[-1])
        return drawn

    foe = polar((24, 24), radians(angle), 7)
    charger = {"at": (24, 24), "gear": ["sword", "mace"], "traits": ["leader"]}
    window = at_table({CAPTAIN: charger, SHEIKH: {"at": foe, "traits": ["fearsome"]}})
    window.shell.settings = replace(window.shell.settings, scale=115)
    window.settle().click(CAPTAIN).key("+", "+")
    cards, pills = noting((tips, "_beside")), noting((widgets, "pill"))
    camera, tool = window.hover(SHEIKH).battle.stage.camera, window.battle.tool
    start, end = map(camera.to_layout, tool.preview.moves[0].path)
    ghost = FRect(end, (0, 0)).inflate([1.4 * tool.warrior.radius * camera.zoom / camera.scale] * 2)
    assert cards[-1].height > 300 and pills
    for area in (cards[-1], *pills):
        assert not area.clipline(start, end) and not area.colliderect(ghost)


def test_the_first_and_sixth_seats_differ_in_lightness():
    """Without red and green, their blue and purple are one hue."""
    blue, purple = (pygame.Color(theme.TEAMS[it].colour).grayscale().r for it in (0, 5))
    assert blue - purple > 40


def test_a_rooms_name_lies_under_nothing(monkeypatch):
    window, plates, name = Window().play("chests", ["human"] * 6), [], marks.draw_room_name

    def noting(pen, *room):
        before = list(pen.taken)
        name(pen, *room)
        assert len(before) > len(window.battle.corner_commands())
        for plate in pen.taken[len(before) :]:
            plates.append(plate)
            assert pen.clear.contains(plate) and plate.collidelist(before) < 0

    monkeypatch.setattr(marks, "draw_room_name", noting)
    for n in range(12):
        window.battle.stage.camera.frame([(14 + 2.3 * n, 9 + 2.1 * n)])
        window.hover_at((600, 400 + n))
    assert len(plates) > 24


@pytest.mark.parametrize("count", [3, 7, 10])
def test_every_button_stays_in_the_bar(count):
    pygame.init()
    canvas, bar = Canvas(pygame.Surface((1600, 900))), FRect(0, 824, 1050, 76)
    commands = [Command("Concentrate", print, str(n)) for n in range(count)]
    bars.draw_prompt_bar(canvas, bar, "Choose an order.", commands)
    buttons = [it.area for it in canvas.spots if it.command]
    assert len(buttons) == count and all(map(bar.contains, buttons))
    assert not any(one.colliderect(other) for one, other in combinations(buttons, 2))


@pytest.mark.parametrize("y", [10, 23])
def test_neither_kind_of_hint_covers_the_title_of_the_combat_cards(y, monkeypatch):
    fight = table({"garlan": at(24, y), "lee_ping": at(24, y + BASE)})
    window = Window().sit_at(fight, ("human", "easy"))
    spots = window.click("garlan").click("lee-ping").app.canvas.spots
    brutal = next(it.area for it in spots if it.command and it.command.label == "Brutal")
    panel = next(it.area for it in spots if it.area.contains(brutal))
    title, boxes, box = FRect(panel.topleft, (panel.width, 40)), [], Canvas.box
    monkeypatch.setattr(Canvas, "box", lambda *a, **k: boxes.append(a[1]) or box(*a, **k))
    window.key("I")
    boxes.clear()
    window.hover_at(brutal.center)
    assert window.battle.hint and boxes[-1].width > brutal.width
    assert all(it == panel for it in boxes[boxes.index(panel) :] if it.colliderect(title))


@pytest.mark.parametrize("free", [(200, 44), (200, 700), (1000, 44), (1000, 700), (620, 700)])
def test_a_message_finds_the_stretch_of_the_edge_that_is_free_of_pieces(free):
    pygame.init()
    board = FRect(0, 0, 1260, 780 - LEGEND_ROW)
    edges = [(x, y) for x in range(20, 1260, 40) for y in (44, 700)]
    pieces = [(x, y) for x, y in edges if y != free[1] or abs(x - free[0]) > 220]
    canvas = Canvas(pygame.Surface((1600, 900)))
    area = floating.draw_message(canvas, board, ("Nobody can move any further.", ""), pieces, print)
    assert board.contains(area) and area.collidepoint(free)
    assert not any(map(area.collidepoint, pieces))


def test_a_ships_tag_moves_above_it_to_clear_a_path():
    ship = Window().play("freighter", ["human", "human"]).state.pieces["P7"]
    label, hull = labels.Label(ship, TEAMS[0], (), (0, 0), 1, True), FRect(100, 100, 40, 40)
    under, over = FRect(115, 142, 10, 10), FRect(115, 80, 10, 10)
    assert labels._tag_area(label, hull, [hull, under]).centery < hull.top
    for taken in ([hull], [hull, under, over]):
        assert labels._tag_area(label, hull, taken).centery > hull.bottom


def test_a_name_would_rather_graze_two_pieces_than_hide_one():
    pygame.init()
    pen = Pen(Canvas(pygame.Surface((1600, 900))), Camera((48, 48)))
    pen.camera.zoom = 28
    crowd = [(20, 23), (20, 26), (22, 25), (24, 22), (25, 26)]
    crowd += [(26, 22), (26, 24), (27, 25), (28, 23), (29, 26)]
    marks.draw_name(pen, (24, 24), 0.4, "Captive · bound", marks.ON_GOLD, crowd)
    assert not any(pen.taken[-1].collidepoint(pen.camera.to_layout(it)) for it in crowd)


def test_a_name_stands_off_from_a_crowd():
    pygame.init()
    pen = Pen(Canvas(pygame.Surface((1600, 900))), Camera((48, 48)))
    pen.camera.zoom = 40
    crowd = [(24 + x, 24 + y) for x in (-1, 0, 1) for y in (-2, -1, 0, 1, 2)]
    marks.draw_name(pen, (24, 24), 0.4, "Captive · free", marks.ON_GOLD, crowd)
    assert not any(
        pen.taken[-1].inflate(24, 24).collidepoint(pen.camera.to_layout(it)) for it in crowd
    )


@pytest.mark.parametrize(("crowd", "inland"), [(3, False), (4, True)])
def test_a_message_leaves_the_edge_only_for_a_crowd(crowd, inland):
    pygame.init()
    board, canvas = FRect(0, 0, 1260, 780 - LEGEND_ROW), Canvas(pygame.Surface((1600, 900)))
    words = (
        "A message so long that it reaches across the middle of the board from either side of it."
    )
    area = floating.draw_message(canvas, board, (words, ""), [(620, 44), (620, 700)] * crowd, print)
    assert (area.centery == board.centery) == inland


@pytest.mark.parametrize("number", ["II", "×2", "12"])
def test_a_shortened_name_keeps_its_number(number):
    pygame.init()
    cut = text.shortened(f"Reik Company of Foot {number}", theme.BODY, 110)
    assert cut.startswith("Reik") and cut.endswith(f"… {number}")
    assert text.width(cut, theme.BODY) <= 110


@pytest.fixture
def written(monkeypatch):
    """Each line that is drawn: its words, place and style, and whether it had room."""
    lines, write = [], Canvas.text

    def note(canvas, words, at, style=theme.BODY, colour=theme.TEXT, align=0, room=1e6):
        lines.append((words, at, style, text.shortened(words, style, room) == words))
        return write(canvas, words, at, style, colour, align, room)

    pygame.init()
    monkeypatch.setattr(Canvas, "text", note)
    return lines


def test_a_prompt_beside_many_buttons_stays_in_the_bar(written):
    canvas, bar = Canvas(pygame.Surface((1600, 900))), FRect(0, 824, 950, 76)
    prompt = "Priest (2 action points): click the vessel to score, or inside the outline to move."
    bars.draw_prompt_bar(
        canvas, bar, prompt, [Command("Concentrate", print, str(n)) for n in range(10)]
    )
    lines = [(y, style.size / 2) for _, (x, y), style, _ in written if x == 48]
    assert len(lines) > 3 and all(bar.top < y - half < y + half < bar.bottom for y, half in lines)


def test_a_tips_subtitle_and_a_long_list_of_traits_are_written_whole(written):
    canvas = Canvas(pygame.Surface((1600, 900)))
    tips.draw_tip(
        canvas,
        tips.Tip("Water", "An alchemist or a Lackey can harvest it"),
        (600, 400),
        canvas.area,
    )
    traits = card.CardRow("sparkle", "Undead, fearsome, cannot run, pounces, no pain, unliving")
    blank = card.PieceCard("Wolf", "Beast", lambda _: pygame.Surface((1, 1)), rows=[traits])
    card.draw_card(canvas, FRect(0, 0, 310, 320), "", blank)
    assert written[-1][0].endswith("unliving") and all(whole for *_, whole in written)


def test_a_message_is_wrapped_beside_a_sheet_that_it_would_cover():
    pygame.init()
    canvas, sheet = Canvas(pygame.Surface((1600, 900))), FRect(16, 16, 296, 600)
    canvas.spot(sheet)
    refusal = "The laser cannon fires only ahead, and that ship lies astern of it.", "hawks.speed"
    area = floating.draw_message(canvas, FRect(0, 0, 1050, 640), refusal, [], print)
    assert not area.colliderect(sheet)


def test_a_panel_stands_above_a_legend_of_two_rows():
    pygame.init()
    pen = Pen(Canvas(pygame.Surface((1600, 900))), Camera((48, 48)))
    legend = floating.Legend(pen.clear, [Badge("eye", theme.GOLD, "A long word " * 3)] * 4)
    pen.camera.legend = legend.height
    assert len(legend.areas) > 1
    assert open_panel(pen, (700, 240), [], "Cards").collidelist(legend.areas) < 0


@pytest.mark.parametrize("corner", [(0, 48), (48, 12)])
def test_revealed_combat_cards_keep_off_the_legend_and_the_buttons(corner):
    pygame.init()
    pen = Pen(Canvas(pygame.Surface((1600, 900))), Camera((48, 48)))
    buttons, badges = [Command("Menu", print)] * 9, [Badge("eye", theme.GOLD, "In combat")]
    edging = floating.Edging(pen.clear, buttons, floating.Legend(pen.clear, badges))
    showdown = SimpleNamespace(hands=[SimpleNamespace(at=corner)] * 2)
    assert Showdown._place(showdown, pen).collidelist(edging.areas()) < 0


def test_the_odds_against_a_stunned_enemy_list_no_dice():
    window = at_table({CAPTAIN: {"at": (10, 4)}, SHEIKH: {"at": (15, 4), "stance": "stunned"}})
    rows = [it.label for it in window.click(CAPTAIN).hover(SHEIKH).battle.tool.tip.rows]
    assert "He is stunned, so no dice are rolled" in rows
    assert not any(it.startswith(("Hit", "Wound")) for it in rows)


def test_the_mark_of_a_fight_does_not_cover_a_fighters_state(monkeypatch):
    window = at_table({CAPTAIN: {"at": (10, 4)}, SHEIKH: {"at": (13, 4), "stance": "stunned"}})
    window.click(CAPTAIN).click(SHEIKH)
    drawn, badge = [], tokens.badge
    monkeypatch.setattr(tokens, "badge", lambda *it: drawn.append(it[0]) or badge(*it))
    view, scene = window.battle.stage.view, window.battle.tool.scene
    pen = Pen(Canvas(pygame.Surface((1600, 900))), Camera((48, 48)))
    scene.draw_pieces(pen, view, {it: view.pieces[it].at for it in (CAPTAIN, SHEIKH)})
    assert scene.badges(view, view.pieces[SHEIKH])[0].icon in drawn[drawn.index(IN_COMBAT.icon) :]


def test_a_groups_label_stands_by_one_who_is_in_view():
    pygame.init()
    pen = Pen(Canvas(pygame.Surface((1600, 900))), Camera((48, 48)))
    ends = [pen.camera.to_board(it) for it in ((600, -900), pen.clear.center)]
    Preview(None, [Move("a", (it, it)) for it in ends], "All run").draw_labels(pen, ())
    assert pen.clear.contains(pen.taken[-1])


def test_the_centre_hex_is_named_once_the_scout_is_clear_of_it(written):
    window = Window().play("freighter", ["human", "normal"])
    assert "Centre" not in [words for words, *_ in written]
    window.key("X")
    assert "Centre" in [words for words, *_ in written]
