"""Each map in `cases/` holds one thing that Tiled saves. `expected/` has Tiled's own pictures."""

import numpy as np
import pytest

from game.engine.errors import BadInput
from game.tiled.loader import read_map
from game.tiled.pictures import MapPictures
from tests.tiled.support import CASES, differing, pixels

BASE = [[1, 2, 3, 4], [0, 1, 0, 2], [4, 3, 2, 1]]
MAPS = {path.stem: path for path in sorted(CASES.rglob("*.tm[xj]"))}
SHEET, TENT = pixels(CASES / "art/tiles.png"), pixels(CASES / "art/tent.png")
RED, GREEN = SHEET[:16, :16], SHEET[:16, 16:]


def load(name):
    return read_map(MAPS[name])


def drawn(name, milliseconds=0):
    return pixels(MapPictures(MAPS[name]).whole(milliseconds))


def named(name):
    return {it.name: it for _, it in load(name).objects()}


def box(it):
    (x, y), (width, height) = it.stamp.centre, map(abs, it.stamp.size)
    return pytest.approx((x - width / 2, y - height / 2, width, height))


def picture(*patches):
    canvas = np.zeros((48, 64, 4), np.int16)
    for patch, x, y in patches:
        canvas[y : y + patch.shape[0], x : x + patch.shape[1]] = patch
    return canvas


def test_all_the_cases_are_here():
    assert len(MAPS) == 62


@pytest.mark.parametrize("name", sorted(path.stem for path in (CASES / "expected").iterdir()))
def test_the_picture_is_tileds(name):
    ours, tileds = drawn(name), pixels(CASES / "expected" / f"{name}.png")
    if name in ("image-layer", "image-layer-gid-clash"):
        # Tiled pads its export by the layers' offsets; ours keeps the map's own size.
        tileds = tileds[:48, :64]
    assert differing(ours, tileds) == 0


@pytest.mark.parametrize(
    "name",
    [name for name in MAPS if name.startswith(("enc-", "json-", "tileset-", "hex-x", "hex-y"))]
    + ["image-layer-empty", "props-source-on-tile", "file-bom-crlf", "forêt"],
)
def test_the_cells_are_the_base_pattern(name):
    (cells,) = (layer.cells for layer in load(name).layers if layer.cells)
    assert [[cells.get((x, y), 0) for x in range(4)] for y in range(3)] == BASE


def test_an_infinite_map_keeps_its_negative_cells():
    assert load("infinite").layers[0].cells == {(-1, -1): 1, (0, 0): 2, (5, 4): 3}
    assert box(named("infinite")["crate"]) == (16, 16, 16, 16)


def test_a_collection_tile_may_be_part_of_a_picture():
    assert differing(drawn("collection-subrect"), picture((GREEN, 0, 32))) == 0


def test_collision_shapes_are_not_a_layer():
    tiled = load("tile-collision-embedded")
    assert [layer.name for layer in tiled.layers] == ["ground", "walls"]
    assert [(it.name, it.origin, it.size) for _, it in tiled.objects()] == [
        ("wall", (32, 0), (16, 48))
    ]


@pytest.mark.parametrize(("time", "tile"), [(99, RED), (100, GREEN), (299, GREEN), (300, RED)])
def test_a_flipped_animation_is_flipped_in_every_frame(time, tile):
    wanted = picture((tile, 0, 0), (tile[:, ::-1], 16, 0))
    assert differing(drawn("tile-animation", time), wanted) == 0


def test_layers_are_in_file_order():
    assert [layer.name for layer in load("layer-order").layers] == ["back", "things", "roof"]


def test_groups_pass_on_offset_opacity_and_visibility():
    rug, walls, sketch = load("groups").layers
    assert (rug.offset, rug.opacity, sketch.visible) == ((10, 5), 0.25, False)
    assert (walls.objects[0].origin, walls.objects[0].size) == ((26, 21), (16, 8))
    assert differing(drawn("groups"), picture((RED // 4, 10, 5))) == 0


def test_a_fractional_offset_is_kept_and_drawn_to_the_nearest_pixel():
    assert load("layer-fractional-offset").layers[0].offset == (2.5, -1.25)
    assert differing(drawn("layer-fractional-offset")[:-1, 3:], drawn("enc-csv")[1:, :-3]) == 0


def test_parallax_and_background():
    tiled = load("layer-tint-parallax")
    assert (tiled.layers[0].parallax, tiled.background) == ((0.5, 1), "#10203080")
    assert MapPictures(tiled.path).ground().get_at((1, 17)) == (16, 32, 48, 128)


def test_layers_may_share_a_name():
    walls = [layer for layer in load("layer-same-name").layers if layer.name == "walls"]
    assert [[it.id for it in layer.objects] for layer in walls] == [[1], [2]]


def test_every_shape():
    shapes = named("shapes")
    assert {name: (it.shape, it.origin, it.size, it.angle) for name, it in shapes.items()} == {
        "rect": ("rectangle", (32, 8), (20, 10), 90),
        "oval": ("ellipse", (4, 4), (20, 10), 0),
        "poly": ("polygon", (40, 30), (0, 0), 0),
        "line": ("polyline", (8, 24), (0, 0), 90),
        "spot": ("point", (50.5, 6.25), (0, 0), 0),
        "label": ("text", (0, 32), (30, 14), 0),
        "off": ("rectangle", (56, 40), (4, 4), 0),
    }
    assert shapes["poly"].points == ((0, 0), (10, 0), (-5, 10))
    assert shapes["label"].text.words == "Café"
    assert [name for name, it in shapes.items() if not it.visible] == ["off"]


def test_text_is_drawn_and_outlines_are_not():
    alpha = drawn("shapes")[..., 3]
    assert alpha[32:46, :30].sum() == alpha.sum() > 0


def test_a_capsule():
    pill = named("shapes-1.12")["pill"]
    assert (pill.shape, pill.origin, pill.size, pill.opacity) == ("capsule", (8, 8), (32, 16), 0.5)


def test_tile_objects_are_anchored_scaled_and_turned():
    assert [box(it) for it in named("object-tile").values()] == [
        (0, 0, 16, 16),
        (32, 0, 32, 32),
        (0, 32, 16, 16),
    ]
    ((_, turned),) = load("object-tile-rotated").objects()
    assert (box(turned), turned.stamp.angle) == ((16, 16, 16, 16), 90)
    ((_, centred),) = load("object-alignment").objects()
    assert box(centred) == (24, 16, 16, 16)


def test_templates():
    wall, tent = named("templates").values()
    assert (wall.name, wall.kind, wall.origin, wall.size) == ("wall", "wall", (4, 4), (24, 8))
    assert wall.properties == {"hp": 9, "solid": True}
    assert (tent.kind, box(tent)) == ("tent", (16, 24, 32, 16))
    assert differing(drawn("templates"), picture((TENT, 16, 24))) == 0


@pytest.mark.parametrize("name", ["class-1.9", "class-1.10"])
def test_a_class_is_the_objects_or_else_its_tiles(name):
    assert {key: it.kind for key, it in named(name).items()} == {"own": "wall", "inherits": "tent"}


STATS = {"hp": 7, "speed": 2.5}
TYPED = {"n": -3, "f": 1.5, "b": False, "c": "#ff000080", "file": "art/post.png", "ref": 1}


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("props-typed", TYPED | {"empty": "", "note": "one\ntwo"}),
        ("props-enum", {"side": "north", "mask": 5}),
        ("props-class", {"stats": STATS}),
        ("props-class-defaults", {"hp": 1, "speed": 2.5}),
        ("props-list", {"loot": [3, "rope"]}),
        ("props-builtin-names", {"name": "Inn", "type": "shop", "width": 99, "height": 2}),
        ("props-points", {"points": 10}),
        ("file-bom-crlf", {"note": "one\ntwo"}),
    ],
)
def test_properties_are_typed_and_never_replace_what_is_built_in(name, wanted):
    thing = named(name)["thing"]
    assert repr(thing.properties) == repr(wanted)
    assert (thing.shape, thing.origin, thing.size) == ("rectangle", (8, 8), (16, 16))
    assert thing.kind == ("stats" if name == "props-class-defaults" else "zone")


def test_properties_of_maps_and_tiles():
    assert load("props-class-on-map").properties == {"stats": STATS}
    tile = load("props-builtin-on-tile").tiles["tiles#0"]
    assert (tile.kind, tile.properties) == ("tent", {"width": 99, "type": "shop"})
    assert load("props-source-on-tile").tiles["tiles#0"].properties == {"source": "well"}


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        ("hex-x-odd", (16, 14), (40, 56)),
        ("hex-x-even", (16, 28), (40, 42)),
        ("hex-y-odd", (14, 16), (56, 40)),
        ("hex-y-even", (28, 16), (42, 40)),
    ],
)
def test_hex_centres(name, first, second):
    grid = load(name).grid
    assert (grid.centre(0, 0), grid.centre(1, 1)) == (first, second)
    cells = [(x, y) for x in range(-2, 5) for y in range(-2, 5)]
    assert [grid.cell_at(grid.centre(*cell)) for cell in cells] == cells


def test_names_in_any_script():
    assert load("forêt").layers[0].name == "草"


@pytest.mark.parametrize(
    ("kind", "absent"),
    [("image", "art/absent.png"), ("tileset", "sets/absent.tsx"), ("template", "absent.tx")],
)
def test_a_missing_file_is_named(kind, absent):
    with pytest.raises(BadInput, match=f"missing-{kind}.tmx: .*{absent}: no such file"):
        load(f"missing-{kind}")
