"""Reads one object, on a map or among a tile's collision shapes."""

from xml.etree.ElementTree import Element

from game.engine.errors import BadInput
from game.engine.records import Point
from game.tiled import limits
from game.tiled.files import class_of, flag, number, to_number, whole
from game.tiled.model import MapObject, Text, Tile
from game.tiled.properties import Classes, colour, kind_named
from game.tiled.stamps import object_stamp

_SHAPES = ("ellipse", "capsule", "polygon", "polyline", "point", "text")
_ALIGNMENTS = {"center": 0.5, "right": 1.0, "bottom": 1.0}


def from_template(instance: Element, template: Element) -> Element:
    """The instance with everything that it does not override filled in."""
    merged = Element("object", template.attrib | instance.attrib)
    merged.set("type", class_of(instance) or class_of(template))
    merged.extend([*template.findall("properties"), *instance.findall("properties")])
    merged.extend([child for child in (*instance, *template) if child.tag in _SHAPES])
    return merged


def read_object(
    node: Element, tile: Tile | None, offset: Point, classes: Classes, budget: limits.Budget
) -> MapObject:
    budget.spend(limits.OBJECTS)
    detail = next((child for child in node if child.tag in _SHAPES), Element("rectangle"))
    origin = number(node, "x") + offset[0], number(node, "y") + offset[1]
    size, angle = (number(node, "width"), number(node, "height")), number(node, "rotation")
    stamp = None
    if tile:
        size = size[0] or tile.cutting.size[0], size[1] or tile.cutting.size[1]
        stamp = object_stamp(tile, whole(node, "gid"), origin, size, angle)
    if tile or detail.tag == "text":
        limits.check_size(abs(size[0]), abs(size[1]))
        budget.spend(limits.DRAWN_AREA, abs(size[0] * size[1]))
    kind = kind_named(class_of(node)) or (tile.kind if tile else "")
    return MapObject(
        id=whole(node, "id"),
        name=node.get("name", ""),
        kind=kind,
        shape="tile" if tile else detail.tag,
        origin=origin,
        size=size,
        angle=angle,
        points=_points(detail, budget) if detail.tag.startswith("poly") else (),
        stamp=stamp,
        text=_text(detail, budget) if detail.tag == "text" else None,
        visible=flag(node, "visible", True),
        opacity=opacity_of(node),
        properties=classes.read(node, kind, tile.properties if tile else None),
    )


def opacity_of(node: Element) -> float:
    return min(1.0, max(0.0, number(node, "opacity", 1.0)))


def _points(node: Element, budget: limits.Budget) -> tuple[Point, ...]:
    text = node.get("points", "")
    budget.spend(limits.CORNERS, text.count(","))
    pairs = [pair.partition(",") for pair in text.split(maxsplit=text.count(","))]
    if not pairs:
        raise BadInput(f"a {node.tag} needs corners")
    return tuple((to_number(x, "a corner"), to_number(y, "a corner")) for x, _, y in pairs)


def _text(node: Element, budget: limits.Budget) -> Text:
    words, pixel_size = node.text or "", whole(node, "pixelsize", 16, least=1)
    budget.spend(limits.LETTERS, len(words))
    limits.TYPE_SIZE.check(pixel_size)
    budget.spend(limits.DRAWN_AREA, len(words) * pixel_size**2)
    across, down = (_ALIGNMENTS.get(node.get(name, ""), 0.0) for name in ("halign", "valign"))
    ink = colour(node.get("color", "#000000"))
    return Text(words, pixel_size, ink, flag(node, "wrap"), (across, down))
