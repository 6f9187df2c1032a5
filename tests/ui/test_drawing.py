"""The short cuts that drawing takes leave the same picture in the end."""

import gc
import re
from xml.etree import ElementTree

import pygame
import pytest
from PIL import Image, ImageChops, ImageFilter, ImageStat

from game.board.lines import length
from game.tiled.background import Fetchable
from game.ui.board import allowance
from game.ui.board import overlay as overlays
from game.ui.board.allowance import Allowance
from game.ui.board.areas import cells
from game.ui.board.camera import Camera
from game.ui.board.overlay import Overlay, _filled
from game.ui.board.pen import Pen
from game.ui.board.sizes import in_sizes
from game.ui.board.stretch import blit_stretched
from game.ui.board.tiles import ScaledTiles
from game.ui.kit import art, svg, theme, tokens
from game.ui.kit.canvas import Canvas
from game.ui.kit.latest import keeping_the_latest
from game.ui.scenes.knight_hawks import sprites, starfield
from game.ui.scenes.knight_hawks.geometry import hexagon
from game.ui.scenes.knight_hawks.sprites import draw_hexagon
from tests.ui.window import Window

SIZE = (700, 600)
RING = tuple(svg.around([12, 9] * 9, centre=(14, 13)))
HOLE = tuple(svg.around([4] * 7, centre=(13, 13)))


def difference(one, other):
    pictures = [
        Image.frombytes("RGB", it.size, pygame.image.tobytes(it, "RGB")) for it in (one, other)
    ]
    return max(most for _, most in ImageChops.difference(*pictures).getextrema())


def camera_at(zoom):
    """The board's corner is that of the picture."""
    camera = Camera((SIZE[0] / zoom, SIZE[1] / zoom))
    camera.viewport = camera.clear = pygame.Rect((0, 0), SIZE)
    camera.zoom = zoom
    return camera


def just_zoomed_to(zoom):
    camera = camera_at(zoom)
    camera.note_a_zoom()
    return Allowance(camera)


def at_rest(zoom):
    return Allowance(camera_at(zoom))


def test_with_no_time_an_overlay_is_scaled_from_the_last_zoom():
    overlay = Overlay((RING, HOLE), (svg.paint("#3080F0"),), True, 4)
    first, rough, sharp = (pygame.Surface(SIZE, pygame.SRCALPHA) for _ in range(3))
    overlay.draw(first, just_zoomed_to(20))
    overlay.draw(rough, just_zoomed_to(24))
    overlay.draw(sharp, at_rest(24))
    one, other = map(pygame.mask.from_surface, (rough, sharp))
    assert one.overlap_area(other, (0, 0)) > 0.99 * max(one.count(), other.count())
    assert difference(rough, sharp) > 0


@pytest.mark.parametrize("kept", [0, 1000])
def test_what_a_zoom_brings_into_view_has_its_outline_within_a_few_frames(monkeypatch, kept):
    monkeypatch.setattr(overlays, "_CELLS_KEPT", kept)
    monkeypatch.setattr(allowance, "_SECONDS", -1)
    overlay = Overlay((RING,), (svg.paint("#3080F0", "#FFFFFF", 6),), True, 4)
    overlay.draw(pygame.Surface(SIZE), at_rest(48))
    camera, frames = camera_at(24), []
    camera.note_a_zoom()
    for _ in range(12):
        camera.update(0)
        frames.append(pygame.Surface(SIZE, 0, 32))
        overlay.draw(frames[-1], Allowance(camera))
    outline, inside = (14 * 24, 22 * 24), (18 * 24, 16 * 24)
    assert [it.get_at(inside) for it in frames] == [pygame.Color("#3080F0")] * 12
    assert [it.get_at(outline).r > 200 for it in frames[::11]] == [False, True]


@pytest.mark.parametrize(("closed", "dash"), [(True, 0), (True, 9), (False, 0)])
def test_an_overlay_in_cells_looks_as_it_would_whole(closed, dash):
    look = svg.paint("#3080F060" if closed else "", "#F0F0F080", 5, dash)
    whole, in_cells = pygame.Surface(SIZE, 0, 32), pygame.Surface(SIZE, 0, 32)
    lines = [[(x * 24, y * 24) for x, y in it] for it in (RING, HOLE)]
    whole.blit(svg.draw(svg.path(lines, look, closed=closed), SIZE))
    overlay = Overlay((RING, HOLE), (look,), closed, 4)
    overlay.draw(pygame.Surface(SIZE), at_rest(20))
    overlay.draw(in_cells, at_rest(24))
    assert difference(whole, in_cells) < 48 < difference(whole, pygame.Surface(SIZE))


@pytest.mark.parametrize("zoom", [7, 24, 50])
def test_a_scaled_tile_looks_the_same_with_rows_that_are_quick_to_copy(zoom):
    tile, drawn = svg.draw(svg.path([RING], svg.paint("#3080F0")), (30, 30)), pygame.Surface(SIZE)
    tiles, area = ScaledTiles(4), pygame.Rect(0, 0, 4 * zoom, 4 * zoom)
    tiles.draw(Pen(Canvas(drawn), camera_at(zoom)), area, lambda _: tile)
    plain = pygame.Surface(area.size)
    plain.blit(pygame.transform.smoothscale(tile, area.size))
    assert difference(drawn.subsurface(area), plain) == 0 < plain.get_at(area.center).b
    assert tiles._smooth[0, 0].get_pitch() % 16


def test_a_region_glazed_on_the_ground_looks_like_glass_through_every_change():
    tiles, ground = ScaledTiles(4), pygame.Surface((30, 30))

    def drawn(zoom, rings, glazed, rough=False):
        pen = Pen(Canvas(pygame.Surface(SIZE)), camera_at(zoom))
        if rough:
            pen.camera.stay_rough()
        if glazed:
            pen.glaze(rings, theme.WALK, 0.3)
        (tiles if glazed else ScaledTiles(4)).draw(pen, pen.camera.viewport, lambda _: ground)
        if not glazed:
            pen.glass(rings, theme.WALK, 0.3)
        return pen.canvas.surface

    for zoom, rings, colour, rough in [
        (20, (RING, HOLE), "#806040", False),
        (20, (RING,), "#806040", False),
        (20, (RING,), "#806040", True),
        (24, (RING,), "#806040", False),
        (24, (RING,), "#204080", False),
        (24, (), "#204080", False),
    ]:
        if ground.get_at((0, 0)) != pygame.Color(colour):
            ground.fill(colour)
            tiles.forget(cells(pygame.Rect((0, 0), SIZE), 4 * zoom))
        glazed = drawn(zoom, rings, True, rough)
        assert difference(glazed, drawn(zoom, rings, False)) == 0
        assert (difference(glazed, drawn(zoom, (), False)) > 50) == bool(rings)


def afresh(window):
    shown = window.app.canvas.surface.copy()
    return difference(shown, window.send(pygame.Event(pygame.WINDOWEXPOSED)).app.canvas.surface)


@pytest.mark.parametrize("corner", [(-5, 7), (5, 7), (30, 30)])
@pytest.mark.parametrize("flags", [0, pygame.SRCALPHA])
def test_a_stretched_picture_is_a_scaled_one_blitted_whatever_came_before(flags, corner):
    for number, size in enumerate([(90, 40), (30, 70), (200, 200), (20, 10), (0, 5)]):
        picture = pygame.Surface((48, 48), flags, 32)
        pygame.draw.circle(picture, (50 * number, 200, 90, 140), (10 * number, 24), 15)
        area = pygame.Rect(corner, size)
        quick, plain = pygame.Surface(SIZE, 0, 32), pygame.Surface(SIZE, 0, 32)
        for surface in (quick, plain):
            surface.fill("grey")
            surface.set_clip(0, 0, 100, 100)
        blit_stretched(quick, picture, area)
        plain.blit(pygame.transform.scale(picture, size), area)
        if quick.get_clip().contains(area):
            assert difference(quick, plain) == 0
        else:
            assert all(within_a_pixel(quick, plain, x, y) for x in range(100) for y in range(100))


def within_a_pixel(one, other, x, y):
    near = ((max(x + dx, 0), max(y + dy, 0)) for dx in (0, -1, 1) for dy in (0, -1, 1))
    return any(one.get_at((x, y)) == other.get_at(it) for it in near)


@pytest.mark.parametrize("side", [31, 48, 77, 203])
def test_stretched_tiles_leave_no_seam_however_the_view_cuts_them(side):
    tile, surface = pygame.Surface((48, 48), pygame.SRCALPHA), pygame.Surface(SIZE, 0, 32)
    tile.fill("#FFFFFF80")
    for left in range(0, 60, 7):
        view = pygame.Rect(left, left // 2, 250 + left, 230)
        surface.set_clip(view)
        surface.fill("black")
        for x, y in cells(view, side):
            blit_stretched(surface, tile, pygame.Rect(x * side, y * side, side, side))
        assert len(set(pygame.image.tobytes(surface.subsurface(view), "RGB"))) == 1


def test_the_star_map_looks_the_same_moving_and_standing():
    window = Window().play("freighter", ["human", "random"]).key("Home")
    stars, camera = window.battle.scene.starfield, window.battle.stage.camera

    def drawn():
        canvas = Canvas(pygame.Surface(window.app.canvas.surface.size, 0, 32))
        canvas.surface.set_clip(camera.viewport)
        stars.draw(Pen(canvas, camera))
        return canvas.surface

    while window.app.frame([], 0.016):
        pass
    before = drawn()
    camera.pan((40, 25))
    moving, *standing = (drawn() for _ in range(3))
    assert [difference(moving, it) for it in standing] == [0, 0]
    assert difference(moving, before) > 0


def test_a_backdrop_has_rows_that_sdl_copies_through_the_cache():
    picture = art.covering("nebula.jpg", (1512, 40))
    assert picture.size == (1512, 40) and picture.get_pitch() % 16


def test_a_close_star_map_is_the_same_in_small_chunks_rough_or_sharp(monkeypatch):
    scene = Window().play("freighter", ["human", "random"]).battle.scene

    def drawn(camera):
        canvas = Canvas(pygame.Surface(SIZE, 0, 32))
        starfield.Starfield(scene.map_path, scene.starfield.size).draw(Pen(canvas, camera))
        return canvas.surface

    small = drawn(camera_at(70)), drawn(just_zoomed_to(70).camera)
    monkeypatch.setattr(starfield, "_CLOSE", 100)
    assert difference(small[0], drawn(camera_at(70))) == 0
    assert difference(small[1], drawn(just_zoomed_to(70).camera)) == 0 < difference(*small)


@pytest.mark.parametrize("zoom", [80, 100])
def test_an_enlarged_star_map_has_no_faint_lines_where_its_chunks_meet(monkeypatch, zoom):
    scene = Window().play("freighter", ["human", "random"]).battle.scene
    monkeypatch.setattr(starfield, "_nebula", Fetchable(pygame.Surface))
    surface = pygame.Surface(SIZE, 0, 32)
    starfield.Starfield(scene.map_path, scene.starfield.size).draw(
        Pen(Canvas(surface), camera_at(zoom))
    )
    row = [surface.get_at((x, zoom * 4 // 7)).b for x in range(SIZE[0])]
    inks = [sum(row[x - 7 : x + 8]) - 15 * row[x - 9] for x in range(2 * zoom, 7 * zoom, zoom)]
    assert min(inks) > 0.8 * max(inks) > 0


def test_the_star_map_settles_though_its_view_takes_more_than_may_be_kept(monkeypatch):
    monkeypatch.setattr(starfield, "SCALED_BYTES", 100_000)
    monkeypatch.setattr(allowance, "_SECONDS", 0)
    window = Window().play("freighter", ["human", "random"]).key("Home", "+", "+", "+", "+")
    by_the_wheel(window.hover_at((400, 300)))
    assert not all(window.app.frame([], 0.016) for _ in range(100))


def test_a_picture_in_many_places_is_drawn_as_in_each_and_made_only_for_one_in_view():
    mark = svg.draw(svg.circle(12, 12, 12, svg.paint("#F0F0F080")), (24, 24))
    places = [(x + 0.7, y + 0.3) for x in range(-3, 33) for y in range(-3, 28)]
    together, singly = (Pen(Canvas(pygame.Surface(SIZE, 0, 32)), camera_at(24)) for _ in range(2))
    together.sprites(lambda: mark, places)
    together.sprites(pytest.fail, [(-1.1, 5), (5, 26.1)])
    for at in places:
        singly.sprite(mark, at)
    drawn = together.canvas.surface
    assert difference(drawn, singly.canvas.surface) <= 1 < difference(drawn, pygame.Surface(SIZE))


@pytest.mark.parametrize("zoom", [14, 42, 98])
def test_a_shared_hexagon_looks_like_one_drawn_in_place(zoom):
    shared, own = (Pen(Canvas(pygame.Surface(SIZE, 0, 32)), camera_at(zoom)) for _ in range(2))
    draw_hexagon(shared, (3, 2), 1, "#3080F060", "#F0F0F0", 4)
    own.shape([hexagon((3, 2))], "#3080F060", "#F0F0F0", 4)
    drawn = shared.canvas.surface
    assert difference(drawn, own.canvas.surface) < 8 < difference(drawn, pygame.Surface(SIZE))


def by_the_wheel(window):
    window.send(pygame.Event(pygame.MOUSEWHEEL, x=0, y=1))


def by_closing_in(window):
    window.battle.stage.camera.close_in([(24, 24)])
    window.send()


@pytest.mark.parametrize("zoom", [by_the_wheel, by_closing_in])
def test_the_ground_sharpens_by_itself_after_a_zoom(zoom):
    window = Window().play("kidnap", ["human", "random"])
    zoom(window.hover_at((600, 400)))
    rough = window.app.canvas.surface.copy()
    while window.app.frame([], 0.016):
        pass
    assert difference(rough, window.app.canvas.surface) > 0
    assert afresh(window) == 0


def test_ships_and_their_marks_sharpen_by_themselves_after_a_zoom(monkeypatch):
    monkeypatch.setattr(sprites, "_ship", in_sizes(192)(sprites._ship._make))
    window = Window().play("freighter", ["human", "human"]).settle()
    window.click(window.battle.tool.ready()[0])
    window.send(pygame.Event(pygame.MOUSEWHEEL, x=0, y=10))
    assert window.battle.stage.camera.wants_pictures
    assert not all(window.app.frame([], 0.016) for _ in range(200))
    assert afresh(window) < 8, "only the turn track may keep a trace of what lay under it"


def test_the_ground_does_not_wait_for_the_cells_of_a_stretched_outline():
    camera = camera_at(24)
    camera.note_a_zoom()
    for _ in range(2):
        camera.update(0)
    first = Allowance(camera)
    assert not all(first.take_a_cell() for _ in range(100))
    assert (second := Allowance(camera)).has_time()
    assert not all(second.take_a_picture() for _ in range(100))
    assert not Allowance(camera).has_time()


def test_the_last_size_of_a_picture_stands_in_until_it_may_be_made():
    made = []

    @in_sizes(2)
    def square(pixels, colour):
        made.append((pixels, colour))
        return svg.draw(svg.rect((0, 0, pixels, pixels), 0, svg.paint(colour)), (pixels, pixels))

    def never():
        return False

    square(10, "#FF0000")
    stand_in = square.or_scaled(never, 20, "#FF0000")
    assert (stand_in.size, stand_in.get_at((9, 9)).hex) == ((20, 20), "#ff0000ff")
    assert made == [(10, "#FF0000")]
    square.or_scaled(lambda: True, 20, "#FF0000")
    square.or_scaled(pytest.fail, 20, "#FF0000")
    assert made[1:] == [(20, "#FF0000")]
    for colour in ("#00FF00", "#0000FF", "#FF0000"):
        square.or_scaled(never, 30, colour)
    assert made[2:] == [(30, "#00FF00"), (30, "#0000FF"), (30, "#FF0000")]


def test_the_panels_stand_still_while_the_board_is_dragged():
    window = Window().play("kidnap", ["human", "random"]).key("+", "+", "+")
    labels, centre = window.labels, window.battle.stage.camera.centre.copy()
    window.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(300, 250), button=pygame.BUTTON_RIGHT))
    for x in (330, 360, 390):
        window.send(pygame.Event(pygame.MOUSEMOTION, pos=(x, x - 50)))
    assert window.battle.stage.camera.centre != centre
    assert window.labels == labels
    assert afresh(window) == 0


def test_a_hint_leaves_no_trace_on_the_panels_during_a_drag():
    window = Window().play("kidnap", ["human", "random"]).key("+", "+", "+")
    hinted = next(it for it in window.app.canvas.spots if it.command and it.command.key == "M")
    window.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(600, 250), button=pygame.BUTTON_RIGHT))
    for at in ((1100, 400), hinted.area.center, (1000, 380)):
        window.hover_at(at)
    assert afresh(window) == 0


def edges(surface):
    picture = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
    return ImageStat.Stat(picture.convert("L").filter(ImageFilter.FIND_EDGES)).mean[0]


def test_a_close_view_in_a_large_window_is_sharpened_in_place():
    window = Window(size=(2560, 1440)).play("chests", ["human", "random"])
    window.battle.stage.camera.frame([(24, 24)], closest=60)
    board = window.settle().app.canvas.surface.subsurface(700, 400, 600, 600)
    soft = board.copy()
    while window.battle.idle():
        pass
    gc.unfreeze()
    assert window.app.frame([], 0)
    assert edges(board) > 1.1 * edges(soft)
    assert difference(*(pygame.transform.smoothscale(it, (60, 60)) for it in (soft, board))) < 16


@pytest.mark.parametrize("team", theme.TEAMS)
@pytest.mark.parametrize("radius", [5, 9, 10, 23, 48, 57, 80])
def test_a_token_is_centred_on_its_base_and_its_colour_stays_within_it(team, radius):
    picture = tokens.token(team, "sword", radius)
    middle, colour = pygame.Vector2(picture.size) / 2, pygame.Color(team.colour)
    spots = [(x, y) for x in range(picture.width) for y in range(picture.height)]
    lit = [it for it in spots if max(picture.get_at(it)[:3]) > max(colour[:3]) / 2]
    furthest = max(middle.distance_to((x + 0.5, y + 0.5)) for x, y in lit)
    assert 0.85 * radius - 1 < furthest < radius + 0.5


@pytest.mark.parametrize("scenario", ["kidnap", "chests", "market", "freighter"])
def test_working_ahead_ends_and_changes_nothing_on_the_screen(scenario):
    window = Window().play(scenario, ["human", "random"])
    steps = sum(1 for _ in iter(window.battle.idle, False))
    gc.unfreeze()
    assert steps > 2
    assert afresh(window) == 0


def test_the_latest_answer_is_kept_only_for_the_very_same_objects():
    asked = []
    count = keeping_the_latest(lambda things: asked.append(things) or len(things))
    one, equal = [1], [1]
    assert [count(one), count(one), count(equal), count([1, 2])] == [1, 1, 1, 2]
    assert len(asked) == 3


@pytest.mark.parametrize("way_round", [1, -1])
def test_an_outline_through_the_corner_of_a_cell_leaves_no_hole(way_round):
    teeth = [(24 * n, 82 if n % 2 else 94) for n in range(1, 26)]
    ring, drawn = (*teeth, (600, 560), (24, 560))[::way_round], pygame.Surface(SIZE, 0, 32)
    Overlay((ring,), (svg.paint("#3080F0"),), True, 4).draw(drawn, at_rest(1))
    assert {drawn.get_at((x, 144)).hex for x in range(48, 590, 48)} == {"#3080f0ff"}


@pytest.mark.parametrize("shape", ["circle", "rect", "line"])
def test_a_dashed_outline_ends_in_a_gap(shape):
    """Whether one that ends in a dash streaks depends on stray memory, so the cause is tested."""
    look = svg.paint("", "#F0603C", 1.6, 3.5)
    for side in range(16, 44):
        body = {
            "circle": svg.circle(side, side, side, look),
            "rect": svg.rect((1, 1, side, side), 4, look),
            "line": svg.path([((0, 0), (side, 3), (9, side))], look, closed=False),
        }[shape]
        element = ElementTree.fromstring(body).attrib
        points = [tuple(map(float, it.split())) for it in re.findall(r"[ML]([^LZ]+)", element["d"])]
        pixels = length(points + points[: element["d"].endswith("Z")])
        dash, gap = map(float, element["stroke-dasharray"].split())
        assert dash + gap / 2 < pixels % (dash + gap) < dash + gap - 0.2
        assert dash == pytest.approx(3.5, rel=0.15)


def test_an_overlay_is_not_rasterised_in_the_midst_of_a_long_zoom_in(monkeypatch):
    overlay = Overlay((RING, HOLE), (svg.paint("#3080F0"),), True, 4)
    overlay.draw(pygame.Surface(SIZE), at_rest(10))
    _filled((svg.paint("#3080F0"),))  # One plain cell is drawn once for each look, and kept.
    monkeypatch.delattr(svg, "draw")
    overlay.draw(drawn := pygame.Surface(SIZE), just_zoomed_to(50))
    assert drawn.get_at((6 * 50, 11 * 50)) == pygame.Color("#3080F0")


def test_a_region_of_few_cells_is_not_rasterised_in_the_midst_of_a_long_zoom_out(monkeypatch):
    overlay = Overlay((RING,), (svg.paint("#3080F0"),), True, 4)
    overlay.draw(pygame.Surface(SIZE), at_rest(50))
    monkeypatch.delattr(svg, "draw")
    overlay.draw(drawn := pygame.Surface(SIZE), just_zoomed_to(10))
    assert drawn.get_at((14 * 10, 13 * 10)) == pygame.Color("#3080F0")


def test_a_wide_dashed_ring_lies_on_its_circle_and_has_gaps():
    drawn, middle = pygame.Surface(SIZE, 0, 32), pygame.Vector2(100, 300)
    Pen(Canvas(drawn), camera_at(20)).ring(tuple(middle / 20), 25, "#FFFFFFA0", 1.4, dash=8)
    dashes = pygame.mask.from_threshold(drawn, "#FFFFFF", (200, 200, 200)).get_bounding_rects()
    assert all(abs(middle.distance_to(it.center) - 500) < 2 for it in dashes)
    assert len(dashes) > 30 and min(it.top for it in dashes) < 15
    assert max(it.bottom for it in dashes) > SIZE[1] - 15


def test_a_quick_zoom_out_from_the_closest_view_does_not_draw_a_weapons_arc_whole(monkeypatch):
    arc = tuple(svg.around([10] * 6, centre=(14, 12)))
    overlay, drawn = Overlay((arc,), (svg.paint("#3080F0", "#FFFFFF", 6),), True, 4), []
    overlay.draw(pygame.Surface(SIZE), at_rest(120))
    monkeypatch.setattr(overlays._Zoomed, "_rasterise", lambda *it: drawn.append(it))
    overlay.draw(far := pygame.Surface(SIZE, 0, 32), just_zoomed_to(25))
    assert far.get_at((14 * 25, 12 * 25)) == pygame.Color("#3080F0")
    assert not drawn
