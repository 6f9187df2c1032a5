import json
import re
import shutil
import struct
import sys
import tracemalloc
import zlib
from base64 import b64encode
from contextlib import suppress
from random import Random

import pytest
from PIL import Image

from game.board.layout import read_table
from game.engine.errors import BadInput
from game.tiled.bundles import bundle, unpack
from game.tiled.pictures import MapPictures
from tests.tiled.support import CASES, TILES, objects, properties, write_map

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd


def layer(data, side=2, **attributes):
    head = " ".join(f'{key}="{value}"' for key, value in ({"encoding": "csv"} | attributes).items())
    return (
        f'{TILES}<layer name="a" width="{side}" height="{side}"><data {head}>{data}</data></layer>'
    )


def packed(compress, name):
    return layer(
        b64encode(compress(bytes(40_000_000))).decode(), encoding="base64", compression=name
    )


@pytest.mark.parametrize(
    ("body", "attributes", "complaint"),
    [
        ("", {"orientation": "isometric"}, "isometric maps are not supported"),
        ("", {"orientation": "staggered"}, r"isometric \(staggered\) maps"),
        ("", {"tilewidth": 0}, "tilewidth should be at least 1"),
        ("", {"width": 0}, "no width"),
        (properties(pixels_per_inch=0), {}, "'pixels_per_inch' should be more than 0"),
        (layer("1,2,3"), {}, "layer 'a': its tile data does not fit its 2 by 2 cells"),
        (layer("1,2,3,x"), {}, "tile data is damaged"),
        (layer("1,2,3,9"), {}, "uses tile 9"),
        (layer("1,2,3,-1"), {}, "tile data is damaged"),
        (layer("AAAA", encoding="base64", compression="lzma"), {}, "set Tile Layer Format"),
        ('<layer name="a" mode="multiply"/>', {}, "set Blend Mode to Normal"),
        (objects('<object id="3" name="Gate" x="nan"/>'), {}, r"'Gate' \(id 3\): x is out of"),
        (
            objects(f'<object id="4" type="deployment">{properties(seat="two")}</object>'),
            {},
            r"\(id 4\): property 'seat': it should be a number, not 'two'",
        ),
    ],
)
def test_a_fault_is_named(body, attributes, complaint, tmp_path):
    with pytest.raises(BadInput, match=rf"map\.tmx: .*{complaint}"):
        read_table(write_map(tmp_path, body, **attributes))


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("", "not a whole Tiled file"),
        ("<tileset/>", "not a Tiled map"),
        ('{"layers": [', "damaged JSON"),
        ('{"layers": [3]}', "not JSON as Tiled saves it"),
        ("[" * 50_000, "levels of nesting|damaged JSON"),
        ('<!DOCTYPE map [<!ENTITY a "aa">]><map>&a;</map>', "declares XML entities"),
    ],
    ids=lambda text: text[:20],
)
def test_a_file_that_is_no_map(content, complaint, tmp_path):
    (tmp_path / "map.tmx").write_text(content)
    with pytest.raises(BadInput, match=complaint):
        read_table(tmp_path / "map.tmx")


def test_a_folder_is_no_map(tmp_path):
    with pytest.raises(BadInput, match="a folder, not a file"):
        read_table(tmp_path)


def claiming_picture(folder, width, height, name="big.png"):
    """A PNG whose header claims this size."""
    Image.new("L", (1, 1)).save(folder / name)
    data = (folder / name).read_bytes()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    (folder / name).write_bytes(
        data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
    )
    return f'<image source="{name}"/>'


def endless_class(folder):
    member = {"name": "again", "type": "class", "propertyType": "wall", "value": {}}
    types = [{"type": "class", "name": "wall", "members": [member]}]
    (folder / "propertytypes.json").write_text(json.dumps(types))
    return objects('<object type="wall"/>')


def sheet(image, side):
    return f'<tileset firstgid="1" tilewidth="{side}" tileheight="{side}">{image}</tileset>'


def long_template(folder):
    (folder / "long.tx").write_text(f'<template><object name="{"a" * 100_000}"/></template>')
    return objects('<object template="long.tx"/>' * 200)


PAST_LIMITS = {
    "copied to each object": long_template,
    "bytes of map": lambda _: " " * 5_000_000,
    "levels of nesting": lambda _: "<group>" * 40 + "</group>" * 40,
    "32 levels": endless_class,
    "layers": lambda _: "<objectgroup/>" * 257,
    "cells in all": lambda _: layer("1", side=708),
    "objects": lambda _: objects("<object/>" * 5001),
    "corners": lambda _: objects(f'<object><polygon points="{"1,1 " * 100_001}"/></object>'),
    "along a side": lambda at: sheet(claiming_picture(at, 16_385, 1), 16),
    "pixels in a map or picture": lambda at: sheet(claiming_picture(at, 10_000, 10_000), 16),
    "64,000,000 pixels": lambda at: sheet(claiming_picture(at, 90_000, 90_000), 16),
    "pixels in all pictures": lambda at: "".join(
        sheet(claiming_picture(at, 8000, 8000, f"{n}.png"), 8000) for n in range(3)
    ),
    "tiles in all": lambda at: sheet(claiming_picture(at, 4000, 4000), 1),
    "pixels drawn": lambda _: TILES + objects('<object gid="1" width="8000" height="8000"/>' * 9),
    "inches": lambda _: properties(pixels_per_inch=0.5),
    "does not fit": lambda _: packed(zlib.compress, "zlib"),
    "2 by 2 cells": lambda _: packed(zstd.compress, "zstd"),
}


@pytest.mark.parametrize("complaint", PAST_LIMITS)
def test_a_map_past_a_limit_is_refused_in_little_memory(complaint, tmp_path):
    path = write_map(tmp_path, PAST_LIMITS[complaint](tmp_path))
    tracemalloc.start()
    try:
        with pytest.raises(BadInput, match=complaint):
            read_table(path)
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


def test_a_vast_map_is_refused(tmp_path):
    with pytest.raises(BadInput, match="16,384 pixels along a side"):
        read_table(write_map(tmp_path, width=100_000, height=100_000))


ODD_VALUES = ["", "0", "-1", "0.001", "2.5", "999", "4294967295", "1e9", "1e999", "nan", "é", ".."]
ODD_JSON = ["null", "true", "[]", "{}", "[[1]]", "-1", "0", '""', '"\\ud800"', '"\\u0000"']


def mutated(data, rng):
    """One value, one line or one byte changed, or the end cut off."""
    values = list(re.finditer(rb'(?<==")[^"]*|(?<=":) ?[^,\[{}\n]+', data))
    lines, place, way = data.split(b"\n"), rng.randrange(len(data) + 1), rng.random()
    if values and way < 0.75:
        start, end = rng.choice(values).span()
        odd = rng.choice(ODD_VALUES if data.lstrip().startswith(b"<") else ODD_JSON).encode()
        return data[:start] + rng.choice([odd, odd, rng.choice(values)[0]]) + data[end:]
    if way < 0.9:
        lines[rng.randrange(len(lines))] = rng.choice([b"", *lines])
        return b"\n".join(lines)
    return data[:place] + rng.choice([b"", rng.randbytes(1) + data[place + 1 :]])


def try_mutations(folder, rng, rounds):
    """Gives how many loaded. Anything but `BadInput` is let through."""
    sources = [bundle(path) for path in sorted(CASES.glob("*.tm?")) if "missing" not in path.name]
    cases = shutil.copytree(CASES, folder / "cases")
    loaded = 0
    for round_ in range(rounds):
        source = rng.choice(sources)
        original = next(cases.glob(f"{source.name.removesuffix('.tmx')}.tm?"))
        # A fresh name each time, since a file may be rewritten within one tick of its clock.
        path = shutil.copy(original, cases / f"mutant-{round_}{original.suffix}")
        others = [cases / name for name in source.files if name != source.name]
        victim = rng.choice([path, path, rng.choice([it for it in others if it.exists()])])
        before = victim.read_bytes()
        victim.write_bytes(mutated(before, rng))
        with suppress(BadInput):
            table, pictures = read_table(path), MapPictures(path)
            pictures.ground(), pictures.above and pictures.above.whole(), pictures.whole()
            assert read_table(unpack(bundle(path))) == table
            loaded += 1
        victim.write_bytes(before)
        path.unlink()
    return loaded


def test_a_mutated_map_loads_or_gets_a_clear_error(tmp_path):
    assert 50 < try_mutations(tmp_path, Random(1), 250) < 200
