import pytest
from PIL import Image

from game.engine.errors import BadInput
from game.resources import MAPS
from game.tiled.files import Files
from game.tiled.headers import plain_size

SIZE = 300, 7


def saved(folder, name, mode="RGB", **options):
    Image.new(mode, SIZE).save(folder / name, **options)
    return folder / name


def test_the_shipped_pictures_are_plain_and_as_large_as_pillow_says():
    pictures = [*MAPS.rglob("*.png"), *MAPS.rglob("*.jpg")]
    assert pictures
    for path in pictures:
        with Image.open(path) as picture:
            assert plain_size(path) == picture.size, path


@pytest.mark.parametrize(
    ("name", "mode", "options", "plain", "true_colour"),
    [
        ("a.png", "RGB", {}, True, True),
        ("a.png", "RGBA", {}, True, True),
        ("a.jpg", "RGB", {}, True, True),
        ("a.jpg", "RGB", {"progressive": True}, True, True),
        ("a.png", "RGB", {"dpi": (96, 96)}, False, True),
        ("a.jpg", "RGB", {"comment": "mine"}, False, True),
        ("a.png", "RGB", {"transparency": (0, 0, 0)}, False, False),
        ("a.png", "P", {}, False, False),
        ("a.png", "I;16", {}, False, False),
        ("a.jpg", "L", {}, False, False),
        ("a.jpg", "CMYK", {}, False, False),
        ("a.bmp", "RGB", {}, False, False),
    ],
)
def test_what_is_not_plain_is_left_to_pillow(tmp_path, name, mode, options, plain, true_colour):
    path, files = saved(tmp_path, name, mode, **options), Files()
    assert plain_size(path) == (SIZE if plain else None)
    assert files.picture_size(path) == SIZE
    assert (path in files.true_colour) == true_colour


@pytest.mark.parametrize(("name", "marker"), [("a.png", b"IDAT"), ("a.jpg", b"\xff\xda")])
def test_a_header_that_is_cut_short_is_not_plain(tmp_path, name, marker):
    path = saved(tmp_path, name)
    whole = path.read_bytes()
    for length in range(whole.index(marker) + 4):
        path.write_bytes(whole[:length])
        assert plain_size(path) is None


def test_a_damaged_size_is_refused(tmp_path):
    path = saved(tmp_path, "a.png")
    data = bytearray(path.read_bytes())
    data[19] ^= 1
    path.write_bytes(data)
    with pytest.raises(BadInput, match="cannot be read as a picture"):
        Files().picture_size(path)
