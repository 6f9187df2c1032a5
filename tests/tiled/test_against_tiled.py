"""Tiled's own command-line tools as the judge. These are skipped where it is not installed."""

import os
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from game.board.layout import read_table
from game.resources import MAPS
from game.tiled.bundles import bundle, copy_map, unpack
from game.tiled.pictures import MapPictures
from tests.tiled.support import CASES, differing, pixels

pytestmark = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")


def run(*command, home):
    places = {f"XDG_{it}": str(home) for it in ("CONFIG_HOME", "DATA_HOME", "RUNTIME_DIR")}
    environment = os.environ | places | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(command, env=environment, check=True, capture_output=True)


@pytest.mark.parametrize("name", sorted(path.name for path in MAPS.glob("*.tmx")))
def test_a_shipped_map_looks_as_it_does_in_tiled(name, tmp_path):
    copy = copy_map(MAPS / name, tmp_path)
    tree = ElementTree.parse(copy)
    for group in tree.iter("objectgroup"):
        # Tiled would outline the shapes.
        group[:] = [it for it in group if it.tag != "object" or it.get("gid")]
    tree.write(copy)
    run("tmxrasterizer", "--no-smoothing", copy, tmp_path / "tiled.png", home=tmp_path)
    ours = pixels(MapPictures(MAPS / name).whole())
    assert differing(ours, pixels(tmp_path / "tiled.png"), tolerance=8) < 0.0005


@pytest.mark.parametrize(
    "name", ["templates", "infinite", "groups", "shapes", "props-typed", "enc-zstd", "collection"]
)
def test_tileds_json_export_reads_as_its_original(name, tmp_path):
    shutil.copytree(CASES, tmp_path / "cases")
    original, exported = (tmp_path / "cases" / f"{name}.{it}" for it in ("tmx", "tmj"))
    run("tiled", "--export-map", "json", original, exported, home=tmp_path)
    for path in (exported, unpack(bundle(exported))):
        assert read_table(path) == read_table(original)
        assert differing(*(pixels(MapPictures(it).whole()) for it in (path, original))) == 0


def test_a_shipped_map_exported_as_json_is_the_same_table(tmp_path):
    copy = copy_map(MAPS / "market.tmx", tmp_path)
    exported = tmp_path / "market.tmj"
    run("tiled", "--export-map", "json", "--embed-tilesets", copy, exported, home=tmp_path)
    (layout, terrain), (shipped_layout, shipped) = read_table(exported), read_table(copy)
    assert (layout.stock, len(layout.zones)) == (shipped_layout.stock, len(shipped_layout.zones))
    for id_, it in shipped.items():
        assert (terrain[id_].parts, terrain[id_].properties) == (it.parts, it.properties)
        assert terrain[id_].at == pytest.approx(it.at, abs=0.001)
