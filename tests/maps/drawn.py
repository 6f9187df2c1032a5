"""Copies of the shipped maps, with shapes drawn straight onto them."""

from game.resources import MAPS
from game.tiled.bundles import copy_map

PIXELS = 48


def with_shapes(folder, name, *boxes):
    """Each box is a class, and then a left, a top, a width and a height in inches."""
    path = copy_map(MAPS / name, folder)
    objects = "".join(
        f'<object id="{9000 + n}" type="{kind}" x="{x * PIXELS}" y="{y * PIXELS}"'
        f' width="{width * PIXELS}" height="{height * PIXELS}"/>'
        for n, (kind, x, y, width, height) in enumerate(boxes)
    )
    text = path.read_text(encoding="utf-8")
    layer = f'<objectgroup id="900" name="Mine">{objects}</objectgroup></map>'
    path.write_text(text.replace("</map>", layer), encoding="utf-8")
    return path
