"""Rewrites Tiled's JSON maps, tilesets and templates as the XML that the loader reads."""

from collections.abc import Iterable
from typing import Any, TypeAlias
from xml.etree.ElementTree import Element, SubElement

from game.engine.errors import BadInput

Json: TypeAlias = dict[str, Any]

_LAYER_TAGS = {"tilelayer": "layer"}
_PROPERTY_TYPES = {bool: "bool", int: "int", float: "float", dict: "class", list: "list"}


def as_xml(data: Any) -> Element:
    """The root is `map`, `tileset`, `template`, or `project` with a child for each class."""
    try:
        if isinstance(data, list):
            return _project(data)
        if "layers" in data:
            return _map(data)
        if "object" in data:
            return _template(data)
        if "tilewidth" in data:
            return _tileset(data)
        return _project(data.get("propertyTypes", ()))
    except (AttributeError, KeyError, TypeError) as error:
        raise BadInput(f"not JSON as Tiled saves it ({error})") from error


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, bool) else value)


def _element(tag: str, data: Json, *omitted: str) -> Element:
    """Both formats give an element's plain values the same names."""
    plain = {
        key: _text(value)
        for key, value in data.items()
        if isinstance(value, str | int | float) and key not in omitted
    }
    node = Element(tag, plain)
    if properties := data.get("properties"):
        if isinstance(properties, dict):  # as saved before Tiled 1.2
            properties = _members(properties)
        node.append(_properties(properties))
    return node


def _map(data: Json) -> Element:
    node = _element("map", data, "type")
    node.extend([_tileset(tileset) for tileset in data.get("tilesets", ())])
    node.extend([_layer(layer) for layer in data["layers"]])
    return node


def _template(data: Json) -> Element:
    node = Element("template")
    if "tileset" in data:
        node.append(_tileset(data["tileset"]))
    node.append(_object(data["object"]))
    return node


def _project(types: Iterable[Json]) -> Element:
    node = Element("project")
    for entry in types:
        if entry.get("type") == "class":
            members = _properties(entry.get("members", ()))
            SubElement(node, "class", name=str(entry["name"])).append(members)
    return node


def _tileset(data: Json) -> Element:
    node = _pictured("tileset", data, "type")
    if "tileoffset" in data:
        node.append(_element("tileoffset", data["tileoffset"]))
    for entry in data.get("tiles", ()):
        tile = _pictured("tile", entry)
        if "objectgroup" in entry:
            tile.append(_layer({**entry["objectgroup"], "type": "objectgroup"}))
        if "animation" in entry:
            frames = [_element("frame", frame) for frame in entry["animation"]]
            SubElement(tile, "animation").extend(frames)
        node.append(tile)
    return node


def _pictured(tag: str, data: Json, *omitted: str) -> Element:
    node = _element(tag, data, "image", "imagewidth", "imageheight", "transparentcolor", *omitted)
    if data.get("image"):
        image = SubElement(node, "image", source=str(data["image"]))
        if "transparentcolor" in data:
            image.set("trans", str(data["transparentcolor"]))
    return node


def _layer(data: Json) -> Element:
    tag = _LAYER_TAGS.get(data["type"], data["type"])
    if tag not in ("layer", "objectgroup", "imagelayer", "group"):
        raise BadInput(f"unknown layer type '{tag}'")
    node = _pictured(tag, data, "type", "data", "encoding", "compression")
    node.extend([_layer(layer) for layer in data.get("layers", ())])
    node.extend([_object(entry) for entry in data.get("objects", ())])
    if tag == "layer":
        encoding = str(data.get("encoding", "csv"))
        cells = SubElement(node, "data", encoding=encoding)
        if data.get("compression"):
            cells.set("compression", str(data["compression"]))
        cells.text = _cells(data.get("data", ""))
        for entry in data.get("chunks", ()):
            chunk = _element("chunk", entry, "data")
            chunk.text = _cells(entry["data"])
            cells.append(chunk)
    return node


def _cells(data: Any) -> str:
    return data if isinstance(data, str) else repr(data)[1:-1]


def _object(data: Json) -> Element:
    marks = ("ellipse", "point", "capsule")
    node = _element("object", data, *marks)
    node.extend([Element(mark) for mark in marks if data.get(mark)])
    for tag in ("polygon", "polyline"):
        if tag in data:
            SubElement(node, tag, points=" ".join(f"{it['x']},{it['y']}" for it in data[tag]))
    if "text" in data:
        text = _element("text", data["text"], "text")
        text.text = str(data["text"].get("text", ""))
        node.append(text)
    return node


def _members(values: Json) -> list[Json]:
    return [{"name": name, "value": value} for name, value in values.items()]


def _properties(entries: Iterable[Json]) -> Element:
    node = Element("properties")
    node.extend([_property("property", entry) for entry in entries])
    return node


def _property(tag: str, data: Json) -> Element:
    value = data.get("value")
    node = Element(tag, name=str(data.get("name", "")))
    if kind := data.get("type") or _PROPERTY_TYPES.get(type(value)):
        node.set("type", str(kind))
    if custom := data.get("propertytype") or data.get("propertyType"):
        node.set("propertytype", str(custom))
    if isinstance(value, dict):
        node.append(_properties(_members(value)))
    elif isinstance(value, list):
        node.extend([_property("item", item) for item in value])
    elif value is not None:
        node.set("value", _text(value))
    return node
