"""Writes pictures, and the Tiled tilesets that give them their shapes and properties."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from PIL import Image

from assets.generators.paint import FINE, PIXELS_PER_INCH, Point

Property = bool | int | float | str
PROPERTY_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}


@dataclass(frozen=True)
class Shape:
    """A collision shape in inches about the picture's centre: a point, a circle or a polygon."""

    kind: str
    points: Sequence[Point]
    radius: float = 0


@dataclass(frozen=True)
class Tile:
    """One picture of a collection, saved as `<name>.png`. With no `kind` it is only a picture.
    Its image is `FINE` times its size on the map."""

    name: str
    image: Image.Image
    kind: str = ""
    shapes: Sequence[Shape] = ()
    properties: Mapping[str, Property] = field(default_factory=dict)


def rectangle(kind: str, width: float, height: float, x: float = 0, y: float = 0) -> Shape:
    """A rectangular shape centred on (x, y)."""
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return Shape(kind, [(x + u * width / 2, y + v * height / 2) for u, v in corners])


def save(image: Image.Image, path: Path, quality: int = 86) -> None:
    """Write a PNG, a JPEG or a WebP, as the suffix says, making its folder if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".jpg":
        image.convert("RGB").save(path, quality=quality, optimize=True, subsampling=0)
    elif path.suffix == ".webp":
        image.save(path, quality=quality, method=5)
    else:
        image.save(path, optimize=True)


def write_ground(
    path: Path, image: Image.Image, tile: tuple[int, int] | None = None, *, fine: bool = True
) -> None:
    """Write a tileset that cuts one picture, saved beside it, into tiles (by default 1" square)."""
    width, height = tile or (PIXELS_PER_INCH, PIXELS_PER_INCH)
    image = _shrunk(image, path.with_suffix(".jpg")) if fine else image
    columns = image.width // width
    root = _tileset(path, width, height, columns * (image.height // height), columns)
    _image(root, image, path.with_suffix(".jpg"))
    _write(root, path)


def write_collection(path: Path, tiles: Sequence[Tile]) -> None:
    """Write an image collection. Maps refer to tiles by position, so add new ones at the end."""
    images = [_shrunk(it.image, path.with_name(f"{it.name}.webp")) for it in tiles]
    width, height = max(it.width for it in images), max(it.height for it in images)
    root = _tileset(path, width, height, len(tiles), 0)
    SubElement(root, "grid", orientation="orthogonal", width="1", height="1")
    for index, (tile, image) in enumerate(zip(tiles, images, strict=True)):
        node = SubElement(root, "tile", id=str(index))
        if tile.kind:
            node.set("type", tile.kind)
        if tile.properties:
            _properties(node, tile.properties)
        _image(node, image, path.with_name(f"{tile.name}.png"))
        if tile.shapes:
            group = SubElement(node, "objectgroup", draworder="index")
            for number, shape in enumerate(tile.shapes, 1):
                _shape(SubElement(group, "object", id=str(number)), shape, image)
    _write(root, path)


def _shrunk(fine: Image.Image, path: Path) -> Image.Image:
    """Save the fine picture, which a large window shows, and give the one for the map."""
    save(fine, path.with_stem(f"{path.stem}@{FINE}x"), 70 if path.suffix == ".jpg" else 86)
    return fine.resize((fine.width // FINE, fine.height // FINE), Image.Resampling.HAMMING)


def _tileset(path: Path, width: int, height: int, count: int, columns: int) -> Element:
    sizes = {"tilewidth": width, "tileheight": height, "tilecount": count, "columns": columns}
    numbers = {name: str(value) for name, value in sizes.items()}
    return Element("tileset", {"version": "1.8", "name": path.stem, **numbers})


def _image(parent: Element, image: Image.Image, path: Path) -> None:
    save(image, path)
    SubElement(parent, "image", source=path.name, width=str(image.width), height=str(image.height))


def _properties(parent: Element, properties: Mapping[str, Property]) -> None:
    node = SubElement(parent, "properties")
    for name, value in sorted(properties.items()):
        text = str(value).lower() if isinstance(value, bool) else str(value)
        SubElement(node, "property", name=name, type=PROPERTY_TYPES[type(value)], value=text)


def _pixels(inches: float, offset: float = 0) -> str:
    return f"{round(inches * PIXELS_PER_INCH + offset, 2):g}"


def _shape(node: Element, shape: Shape, image: Image.Image) -> None:
    x, y = shape.points[0]
    node.set("type", shape.kind)
    node.set("x", _pixels(x - shape.radius, image.width / 2))
    node.set("y", _pixels(y - shape.radius, image.height / 2))
    if len(shape.points) > 1:
        corners = " ".join(f"{_pixels(u - x)},{_pixels(v - y)}" for u, v in shape.points)
        SubElement(node, "polygon", points=corners)
    elif shape.radius:
        node.set("width", _pixels(2 * shape.radius))
        node.set("height", _pixels(2 * shape.radius))
        SubElement(node, "ellipse")
    else:
        SubElement(node, "point")


def _write(root: Element, path: Path) -> None:
    ElementTree.indent(root, " ")
    text = ElementTree.tostring(root, "unicode")
    path.write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n', "utf-8")
