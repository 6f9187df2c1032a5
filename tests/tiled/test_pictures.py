from itertools import product

import pygame
import pytest
from PIL import Image

from game.engine.errors import BadInput
from game.tiled.artwork import Artwork
from game.tiled.loader import read_map
from game.tiled.painter import Painter
from game.tiled.pictures import MapPictures
from game.tiled.placings import Placer
from game.tiled.surfaces import Surfaces, blank, surface_of
from tests.tiled.support import CASES, TILES, differing, objects, pixels, properties, write_map


def tile(x, kind="", gid=1, **attributes):
    extra = " ".join(f'{key}="{value}"' for key, value in attributes.items())
    return f'<object gid="{gid}" type="{kind}" x="{x}" y="16" {extra}/>'


def painted_columns(surface):
    return [x for x in range(0, 160, 16) if surface.get_at((x + 8, 8)).a]


def test_decoration_lies_below_or_above_the_terrain_by_its_layer(tmp_path):
    layers = objects(tile(0)), objects(tile(16, "tent"), tile(32), tile(48, "lamp"))
    above = objects(tile(64), tile(80, visible=0))
    pictures = MapPictures(write_map(tmp_path, TILES + "".join(layers) + above))
    assert painted_columns(pictures.ground()) == [0, 32, 48]
    assert painted_columns(pictures.above.whole()) == [64]
    assert painted_columns(pictures.whole()) == [0, 16, 32, 48, 64]


def test_with_no_terrain_everything_is_ground():
    pictures = MapPictures(CASES / "layer-order.tmx")
    assert differing(pixels(pictures.ground()), pixels(pictures.whole())) == 0
    assert pictures.above is None


def test_the_ground_of_an_infinite_map_is_its_painted_part():
    pictures = MapPictures(CASES / "infinite.tmx")
    assert differing(pixels(pictures.ground()), pixels(pictures.whole())[240:336, 240:352]) == 0


def test_a_tile_is_found_by_its_pictures_stem():
    pictures = MapPictures(CASES / "collection.tmx")
    assert differing(pixels(pictures.tile("tent")), pixels(CASES / "art/tent.png")) == 0
    assert pictures.tile("tent-open") is None


def test_the_maps_own_properties(tmp_path):
    ambient = '<property name="Ambient" type="color" value="#ff102030"/>'
    body = f"<properties>{ambient}</properties>" + properties(pixels_per_inch=32)
    pictures = MapPictures(write_map(tmp_path, body))
    assert (pictures.pixels_per_inch, pictures.properties["ambient"]) == (32, "#102030")


def test_a_colour_key_removes_that_colour_alone(tmp_path):
    sheet = Image.new("RGB", (2, 1), "#ff00ff")
    sheet.putpixel((1, 0), (255, 0, 254))
    sheet.save(tmp_path / "key.png")
    layer = '<imagelayer><image source="key.png" trans="ff00ff"/></imagelayer>'
    whole = MapPictures(write_map(tmp_path, layer)).whole()
    assert (whole.get_at((0, 0)).a, whole.get_at((1, 0))) == (0, pygame.Color(255, 0, 254))


@pytest.mark.parametrize(("mode", "value"), [("P", "#808080"), ("L", 128), ("I;16", 128 * 257)])
def test_pictures_of_any_depth(mode, value, tmp_path):
    Image.new(mode, (4, 4), value).save(tmp_path / "grey.png")
    path = write_map(tmp_path, '<imagelayer><image source="grey.png"/></imagelayer>')
    assert MapPictures(path).whole().get_at((1, 1)) == (128, 128, 128, 255)


def test_a_tileset_may_be_drawn_to_fit_the_grid(tmp_path):
    tileset = (
        '<tileset firstgid="1" tilerendersize="grid" fillmode="preserve-aspect-fit">'
        f'<tile id="0"><image source="{tmp_path}/wide.png"/></tile></tileset>'
    )
    Image.new("RGB", (64, 32), "red").save(tmp_path / "wide.png")
    layer = '<layer width="1" height="1"><data encoding="csv">1</data></layer>'
    whole = MapPictures(write_map(tmp_path, tileset + layer)).whole()
    assert whole.get_bounding_rect() == (0, 4, 16, 8)


def test_a_picture_that_is_cut_short_is_named(tmp_path):
    Image.effect_noise((64, 64), 50).save(tmp_path / "short.png")
    (tmp_path / "short.png").write_bytes((tmp_path / "short.png").read_bytes()[:200])
    path = write_map(tmp_path, '<imagelayer><image source="short.png"/></imagelayer>')
    with pytest.raises(BadInput, match=r"short\.png: cannot be read as a picture"):
        MapPictures(path).ground()


@pytest.mark.parametrize("kind", ["png", "jpg"])
def test_a_colour_picture_that_is_cut_short_is_not_shown_in_part(kind, tmp_path):
    short = tmp_path / f"short.{kind}"
    Image.effect_noise((256, 256), 50).convert("RGB").save(short)
    short.write_bytes(short.read_bytes()[:9000])
    path = write_map(tmp_path, f'<imagelayer><image source="{short.name}"/></imagelayer>')
    with pytest.raises(BadInput, match="cannot be read as a picture"):
        MapPictures(path).ground()


@pytest.mark.parametrize(
    "path", sorted({*CASES.glob("*.tmx")} - {*CASES.glob("missing-*")}), ids=lambda it: it.stem
)
def test_artwork_drawn_in_parts_is_as_pillow_paints_it_whole(path):
    tiled = read_map(path)
    placings = list(Placer(tiled, tiled.table).placings(tiled.layers))
    whole = surface_of(Painter(smooth=True).paint(placings, tiled.table))
    artwork, joined = Artwork(path, tiled.table, Surfaces(tiled), placings), blank(whole.size)
    for corner in product(range(0, whole.width, 37), range(0, whole.height, 37)):
        part = joined.subsurface(joined.get_rect().clip(corner, (37, 37)))
        artwork.draw(part, corner)
    assert differing(pixels(joined), pixels(whole)) == 0


@pytest.mark.parametrize(("fine", "colour"), [((8, 8), "blue"), ((9, 8), "red"), (None, "red")])
def test_a_fine_picture_is_used_only_if_it_is_twice_the_size(fine, colour, tmp_path):
    Image.new("RGB", (4, 4), "red").save(tmp_path / "rug.png")
    (tmp_path / "rug@2x.webp").write_bytes(b"not a picture")
    if fine:
        Image.new("RGB", fine, "blue").save(tmp_path / "rug@2x.webp", lossless=True)
    path = write_map(tmp_path, '<imagelayer><image source="rug.png"/></imagelayer>')
    assert MapPictures(path, fine=True).ground().get_at((1, 1)) == pygame.Color(colour)
    assert MapPictures(path).ground().get_at((1, 1)) == pygame.Color("red")


@pytest.mark.parametrize("kind", ["webp", "jpg"])
def test_a_fine_picture_that_is_cut_short_is_passed_over(kind, tmp_path):
    Image.new("RGB", (128, 128), "red").save(tmp_path / "rug.png")
    fine = tmp_path / f"rug@2x.{kind}"
    Image.effect_noise((256, 256), 50).convert("RGB").save(fine)
    fine.write_bytes(fine.read_bytes()[:9000])
    path = write_map(tmp_path, '<imagelayer><image source="rug.png"/></imagelayer>')
    assert MapPictures(path, fine=True).ground().get_at((1, 1)) == pygame.Color("red")
