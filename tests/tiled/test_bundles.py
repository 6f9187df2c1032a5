import shutil

import pytest
from PIL import Image

from game.board.layout import read_table
from game.engine.errors import BadInput
from game.engine.terrain import MapSource
from game.resources import MAPS, user_folder
from game.tiled.bundles import PROJECT, bundle, copy_map, unpack
from game.tiled.pictures import MapPictures
from tests.tiled.support import CASES, differing, objects, pixels, write_map

LOADABLE = [path for path in sorted(CASES.rglob("*.tm[xj]")) if "missing" not in path.name]
EMPTY = b'<map width="1" height="1" tilewidth="16" tileheight="16">%s</map>'


def everything(path):
    return read_table(path), pixels(MapPictures(path).whole()).tobytes()


@pytest.mark.parametrize("path", LOADABLE, ids=lambda path: path.stem)
def test_a_map_comes_out_of_a_bundle_as_it_went_in(path):
    assert everything(unpack(bundle(path))) == everything(path)


def test_files_outside_the_maps_folder_travel_once_each(tmp_path):
    library = shutil.copytree(CASES, tmp_path / "library")
    (tmp_path / "other").mkdir()
    Image.new("RGB", (8, 8), "blue").save(tmp_path / "other/tent.png")
    body = (
        f'<tileset firstgid="1" source="{library}/sets/props.tsx"/>'
        '<tileset firstgid="9"><tile id="0"><image source="../other/tent.png"/></tile></tileset>'
    ) + objects(
        '<object template="../library/templates/tent.tx" x="16" y="40"/>',
        '<object template="..\\library\\templates\\tent.tx" x="64" y="40"/>',
        '<object gid="9" type="tent" x="100" y="100"/>',
    )
    path = write_map(tmp_path / "mine", body)
    before, source = everything(path), bundle(path)
    for folder in ("library", "other", "mine"):
        shutil.rmtree(tmp_path / folder)
    files = sorted(name.rpartition("/")[2] for name in source.files if "json" not in name)
    assert files == ["map.tmx", "post.png", "props.tsx", "tent.png", "tent.png", "tent.tx"]
    assert not any(str(tmp_path).encode() in data for data in source.files.values())
    assert everything(unpack(source)) == before


def test_a_picture_keeps_its_art_key_under_a_name_that_windows_refuses(tmp_path):
    Image.new("RGB", (8, 8), "blue").save(tmp_path / "what?.png")
    tileset = '<tileset firstgid="1"><tile id="0"><image source="what?.png"/></tile></tileset>'
    path = write_map(tmp_path, tileset + objects('<object gid="1" type="wall" y="8"/>'))
    assert "what_.png" in bundle(path).files
    assert everything(unpack(bundle(path))) == everything(path)


def test_a_damaged_cache_is_mended():
    source = bundle(CASES / "enc-csv.tmx")
    (unpack(source).parent / "art/tiles.png").write_bytes(b"gone")
    ours = pixels(MapPictures(unpack(source)).whole())
    assert differing(ours, pixels(CASES / "expected/enc-csv.png")) == 0


def test_a_bundle_opens_when_the_user_folder_cannot_be_written():
    user_folder().write_text("a file, where a folder should be")
    assert everything(unpack(bundle(CASES / "flips.tmx"))) == everything(CASES / "flips.tmx")


@pytest.mark.parametrize("name", ["../out", "a/../../out", "{}/out", "..\\out", "C:out", "", "a\0"])
def test_a_name_in_a_bundle_cannot_leave_the_cache(name, tmp_path):
    with pytest.raises(BadInput, match="is not a name"):
        unpack(MapSource("a.tmx", {"a.tmx": EMPTY % b"", name.format(tmp_path): b"x"}))
    assert list(tmp_path.iterdir()) == []


def test_a_bundled_map_cannot_use_files_that_did_not_come_with_it():
    layer = f'<imagelayer><image source="{CASES}/art/post.png"/></imagelayer>'
    with pytest.raises(BadInput, match="did not come with it"):
        unpack(MapSource("a.tmx", {"a.tmx": EMPTY % layer.encode()}))


def test_a_shipped_map_travels_by_name():
    assert unpack(MapSource("space.tmx")) == MAPS / "space.tmx"
    for name in ("moon.tmx", "../pyproject.toml"):
        with pytest.raises(BadInput, match="not one of Sandtable's maps"):
            unpack(MapSource(name))


def test_copies_of_all_the_shipped_maps_share_a_folder(tmp_path):
    for count, path in enumerate(sorted(MAPS.glob("*.tmx")), 1):
        assert read_table(copy_map(path, tmp_path / "new")) == read_table(path)
        assert len(list(tmp_path.rglob("*.tmx"))) == count
    assert (tmp_path / "new" / PROJECT).read_bytes() == (MAPS / PROJECT).read_bytes()


@pytest.mark.parametrize("name", ["space.tmx", "space/hexes.tsx", PROJECT])
def test_a_copy_overwrites_nothing(name, tmp_path):
    (tmp_path / "space").mkdir()
    (tmp_path / name).write_text("mine")
    with pytest.raises(BadInput, match="already exists"):
        copy_map(MAPS / "space.tmx", tmp_path)
    assert [it.read_text() for it in tmp_path.rglob("*") if it.is_file()] == ["mine"]
