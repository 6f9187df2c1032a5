import os
import shutil
import subprocess
import sys
from itertools import product

import numpy as np
import pygame
import pytest
import shapely
from PIL import Image, ImageDraw

from game.board.layout import read_table
from game.engine.terrain import Part
from game.resources import MAPS
from game.tiled.model import turned
from game.tiled.pictures import MapPictures
from tests.tiled.support import CASES, TILES, objects, pixels, properties, write_map

ELL = [(0, 0), (40, 0), (40, 10), (12, 10), (12, 24), (0, 24)]


def terrain_of(folder, body, **attributes):
    return read_table(write_map(folder, body, **attributes))[1]


def corners(terrain, inch=16):
    """Each part's points, in the map's pixels."""
    return [
        [tuple(round(inch * it, 2) for it in turned(p, terrain.angle, terrain.at)) for p in points]
        for points in (part.points for part in terrain.parts)
    ]


def ruin_tileset(folder, attributes="", inner=""):
    """One tile, whose picture is just its collision shapes: a concave wall and a round palm."""
    picture = Image.new("RGBA", (40, 24))
    pen = ImageDraw.Draw(picture)
    pen.rectangle((0, 0, 39, 9), "red")
    pen.rectangle((0, 0, 11, 23), "red")
    pen.ellipse((26, 13, 35, 22), "green")
    picture.save(folder / "ruin.png")
    points = " ".join(f"{x},{y}" for x, y in ELL)
    return (
        f'<tileset firstgid="1" {attributes}>{inner}<tile id="0" type="Ruin">'
        f'{properties(label="old wall", placeable="true", shadow=1)}<image source="ruin.png"/>'
        f'<objectgroup><object type="WALL"><polygon points="{points}"/></object>'
        '<object type="palm" x="26" y="13" width="10" height="10"><ellipse/></object>'
        "</objectgroup></tile></tileset>"
    )


def blocked(terrain, side=160):
    """Which pixels the parts cover."""
    shapes = [
        shapely.MultiPoint(points).convex_hull.buffer(16 * part.radius)
        if part.radius
        else shapely.Polygon(points)
        for part, points in zip(terrain.parts, corners(terrain), strict=True)
    ]
    ys, xs = np.mgrid[:side, :side] + 0.5
    return shapely.intersects_xy(shapely.union_all(shapes), xs, ys)


def redrawn(terrain, pictures):
    """As the window draws it, from `art`, `size`, `at` and `angle` alone."""
    width, height = (round(16 * it) for it in terrain.size)
    picture = pygame.transform.scale(pictures.tile(terrain.art), (abs(width), abs(height)))
    picture = pygame.transform.flip(picture, width < 0, height < 0)
    picture = pygame.transform.rotate(picture, -terrain.angle)
    surface = pygame.Surface((160, 160), pygame.SRCALPHA)
    surface.blit(picture, picture.get_rect(center=[round(16 * it) for it in terrain.at]))
    return pixels(surface)[..., 3] > 0


def overlap(first, second):
    return (first & second).sum() / (first | second).sum()


@pytest.mark.parametrize(
    ("flags", "angle", "size", "tileset"),
    list(
        product(
            [0, 1 << 31, 1 << 30, 7 << 29],
            [0, 90, -37],
            [(40, 24), (50, 48)],
            [("", ""), ('objectalignment="top"', '<tileoffset x="4" y="-6"/>')],
        )
    ),
)
def test_what_is_drawn_is_what_blocks(flags, angle, size, tileset, tmp_path):
    ruin = (
        f'<object gid="{flags + 1}" x="70" y="74" rotation="{angle}" '
        f'width="{size[0]}" height="{size[1]}"/>'
    )
    layer = f'<group offsetx="5" offsety="3">{objects(ruin, offsetx=2)}</group>'
    path = write_map(tmp_path, ruin_tileset(tmp_path, *tileset) + layer)
    (terrain,), pictures = read_table(path)[1].values(), MapPictures(path)
    drawn = pixels(pictures.whole())[..., 3] > 0
    assert overlap(drawn, blocked(terrain)) > 0.95
    assert overlap(drawn, redrawn(terrain, pictures)) > 0.85
    assert not pixels(pictures.ground()).any()


def test_a_tile_object_takes_its_class_parts_and_properties_from_its_tile(tmp_path):
    ruin = f'<object id="7" name="East Ruin" gid="1" y="24">{properties(shadow=2)}</object>'
    layout, terrain = read_table(write_map(tmp_path, ruin_tileset(tmp_path) + objects(ruin)))
    it = terrain["east-ruin"]
    assert (it.kind, it.name, it.art, it.at) == ("ruin", "old wall", "ruin", (1.25, 0.75))
    assert it.properties == {"label": "old wall", "placeable": True, "shadow": 2, "tiled_id": 7}
    assert [part.kind for part in it.parts] == ["wall", "palm"]
    assert corners(it) == [ELL, [(31, 18)]]
    assert it.parts[1].radius == 5 / 16
    (stock,) = layout.stock
    assert (stock.id, stock.at, stock.size, stock.parts) == ("ruin", (0, 0), it.size, it.parts)


def test_a_classed_tile_with_no_shapes_blocks_by_its_rectangle(tmp_path):
    crate = '<object gid="2" type="Furniture" x="16" y="48" width="32" height="16"/>'
    (it,) = terrain_of(tmp_path, TILES + objects(crate)).values()
    assert (it.art, it.parts[0].kind) == ("tiles#1", "furniture")
    assert corners(it) == [[(16, 32), (48, 32), (48, 48), (16, 48)]]


def test_a_classed_tile_with_shapes_blocks_when_painted_on_a_tile_layer(tmp_path):
    layer = '<layer width="2" height="2"><data encoding="csv">0,0,0,2147483649</data></layer>'
    path = write_map(tmp_path, ruin_tileset(tmp_path) + layer)
    (it,), pictures = read_table(path)[1].values(), MapPictures(path)
    assert overlap(pixels(pictures.whole())[..., 3] > 0, blocked(it)) > 0.95
    assert not pixels(pictures.ground()).any()


def test_every_bare_shape(tmp_path):
    source = (CASES / "shapes.tmx").read_text("utf-8").replace("<object ", '<object type="wall" ')
    path = tmp_path / "shapes.tmx"
    path.write_text(source.replace("sets/", f"{CASES}/sets/"), "utf-8")
    terrain = read_table(path)[1]
    assert corners(terrain["rect"]) == [[(32, 8), (32, 28), (22, 28), (22, 8)]]
    assert corners(terrain["poly"]) == [[(40, 30), (50, 30), (35, 40)]]
    assert corners(terrain["line"]) == [[(8, 24), (8, 34)], [(8, 34), (3, 34)]]
    assert [part.radius for part in terrain["line"].parts] == [0.05, 0.05]
    assert corners(terrain["spot"]) == [[(50.5, 6.25)]]
    oval = shapely.Polygon(corners(terrain["oval"])[0])
    assert oval.bounds == pytest.approx((4, 4, 24, 14), abs=0.06)
    assert oval.area == pytest.approx(np.pi * 50, rel=0.01)
    assert "off" not in terrain


@pytest.mark.parametrize(
    ("shape", "points", "radius"),
    [
        ('width="32" height="32"><ellipse/>', ((0, 0),), 1),
        ('width="64" height="16"><capsule/>', ((-1.5, 0), (1.5, 0)), 0.5),
        ('width="16" height="64"><capsule/>', ((0, -1.5), (0, 1.5)), 0.5),
        (f'width="32">{properties(thickness=0.5)}', ((-1, 0), (1, 0)), 0.25),
        ('><polygon points="0,0 32,0 32,0 0,32 0,0"/>', ((-1, -1), (1, -1), (-1, 1)), 0),
        (">", ((0, 0),), 0),
    ],
)
def test_shapes_become_the_simplest_part(shape, points, radius, tmp_path):
    terrain = terrain_of(tmp_path, objects(f'<object class="Low Wall" {shape}</object>'))
    assert terrain["low-wall"].parts == (Part("low-wall", points, radius),)


def test_hidden_terrain_is_out_of_play_but_zones_count_on_a_hidden_layer(tmp_path):
    things = '<object type="wall"/><object type="Deployment"/><object type="lamp" visible="0"/>'
    layout, terrain = read_table(write_map(tmp_path, objects(things, visible=0)))
    assert ([zone.kind for zone in layout.zones], terrain) == (["deployment"], {})


def test_ids_are_unique_slugs_in_file_order(tmp_path):
    names = ["Wall 2", "wall", "WALL", "", "../?", "城壁"]
    terrain = terrain_of(tmp_path, objects(*(f'<object type="wall" name="{n}"/>' for n in names)))
    assert list(terrain) == ["wall-2", "wall", "wall-3", "wall-4", "object", "城壁"]


def test_properties_are_flat_and_typed_however_they_were_entered(tmp_path):
    lamp = f'<object type="lamp">{properties(Color="#FFAA00", Radius=" 4", seat=1.0)}</object>'
    (zone,) = read_table(write_map(tmp_path, objects(lamp)))[0].zones
    assert repr(zone.properties) == repr({"colour": "#ffaa00", "radius": 4.0, "seat": 1})
    nested = read_table(CASES / "props-class.tmx")[1]["thing"].properties
    assert nested == {"stats.hp": 7, "stats.speed": 2.5, "tiled_id": 1}


def test_the_project_file_gives_class_defaults_from_a_folder_above(tmp_path):
    shutil.copy(MAPS / "sandtable.tiled-project", tmp_path)
    (edge,) = read_table(write_map(tmp_path / "maps", objects('<object type="Edge"/>')))[0].zones
    assert edge.properties == {"side": "upf"}


def test_a_class_has_its_defaults_however_its_name_is_spelt(tmp_path):
    types = (CASES / "propertytypes.json").read_text().replace("Stats", "Low Wall")
    (tmp_path / "propertytypes.json").write_text(types)
    terrain = terrain_of(tmp_path, objects('<object type="low_wall"/>'))
    assert terrain["low-wall"].properties == {"hp": 1, "speed": 2.5}


def test_an_infinite_table_starts_at_its_first_painted_cell(tmp_path):
    source = (CASES / "infinite.tmx").read_text().replace('name="crate"', 'type="wall"')
    (tmp_path / "map.tmx").write_text(source.replace("sets/", f"{CASES}/sets/"))
    layout, terrain = read_table(tmp_path / "map.tmx")
    assert (layout.width, layout.height, terrain["wall"].at) == (7, 6, (2.5, 2.5))


@pytest.mark.parametrize(
    ("axis", "index", "size", "centre"),
    [
        ("x", "odd", (32, 28), (40, 56)),
        ("x", "even", (32, 28), (40, 42)),
        ("y", "odd", (28, 32), (56, 40)),
        ("y", "even", (28, 32), (42, 40)),
    ],
)
def test_a_hex_map_is_measured_in_hexes(axis, index, size, centre, tmp_path):
    spot = f'<object type="center" x="{centre[0] + 9}" y="{centre[1] - 6}"><point/></object>'
    hexes = {"orientation": "hexagonal", "staggeraxis": axis, "staggerindex": index}
    hexes |= {"tilewidth": size[0], "tileheight": size[1], "hexsidelength": 16, "height": 3}
    layout, _ = read_table(write_map(tmp_path, objects(spot, '<object type="edge"/>'), **hexes))
    assert (layout.width, layout.height) == (10, 3)
    assert [(zone.kind, zone.at) for zone in layout.zones] == [("centre", (1, 1)), ("edge", (0, 0))]


def test_a_map_is_read_again_only_when_one_of_its_files_changes(tmp_path):
    cases = shutil.copytree(CASES, tmp_path / "cases")
    layout, terrain = read_table(cases / "templates.tmx")
    terrain.clear()
    again, terrain = read_table(cases / "templates.tmx")
    assert (again is layout, terrain["wall"].size) == (True, (1.5, 0.5))
    template = cases / "templates/wall.tx"
    template.write_text(template.read_text().replace('width="24"', 'width="160"'))
    assert read_table(cases / "templates.tmx")[1]["wall"].size == (10, 0.5)


def test_reading_a_table_imports_no_pygame_and_prints_nothing():
    script = (
        "import sys, pathlib, game.board.layout as layout;"
        "layout.read_table(pathlib.Path(sys.argv[1]));"
        "assert 'pygame' not in sys.modules; import game.tiled.pictures"
    )
    environment = {key: value for key, value in os.environ.items() if "PYGAME" not in key}
    command = [sys.executable, "-c", script, CASES / "enc-zlib.tmx"]
    done = subprocess.run(command, cwd=MAPS.parent, env=environment, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
