"""Custom properties of every type, with the class defaults of the nearest project file."""

import re
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias
from xml.etree.ElementTree import Element

from game.engine.errors import BadInput, blaming
from game.engine.records import Value
from game.tiled import limits
from game.tiled.files import Files, flag, number

Property: TypeAlias = "Value | list[Property] | dict[str, Property]"
Properties: TypeAlias = dict[str, Property]

_FOLDERS_ABOVE = 3


def project_files(map_path: Path) -> list[Path]:
    """The projects, or else the exported types, of the nearest folder that has any."""
    for folder in map_path.parents[: _FOLDERS_ABOVE + 1]:
        for pattern in ("*.tiled-project", "propertytypes.json"):
            # A leading dot marks the metadata twin that macOS leaves on other file systems.
            if found := sorted(it for it in folder.glob(pattern) if not it.name.startswith(".")):
                return found
    return []


@lru_cache(maxsize=256)
def kind_named(name: str) -> str:
    """A class as the rules spell it, however it was typed."""
    kind = re.sub(r"[\s_]+", "-", name.strip().lower())
    return "centre" if kind == "center" else kind


def colour(text: str) -> str:
    """Tiled's `#AARRGGBB` with its alpha last, as others read it, or left out when opaque."""
    found = re.fullmatch(r"#?([0-9a-f]{2})?([0-9a-f]{6})", text.strip().lower())
    if not found:
        raise BadInput(f"'{text[:40]}' is not a colour such as #ffcc88")
    alpha, rgb = found.groups()
    return f"#{rgb}" if alpha in (None, "ff") else f"#{rgb}{alpha}"


class Classes:
    """A project's classes. It reads properties, since their defaults come from here."""

    def __init__(self, files: Files, map_path: Path) -> None:
        self._budget = files.budget
        self._members: dict[str, dict[str, Element]] = {}
        for path in project_files(map_path):
            with blaming(path.name):
                for node in files.document(path, "project"):
                    self._members[kind_named(node.get("name", ""))] = _by_name(node)

    def read(
        self, node: Element, kind: str = "", inherited: Properties | None = None
    ) -> Properties:
        """An element's own properties, over those inherited, over its class's defaults."""
        self._budget.spend(limits.PROPERTIES, len(inherited or ()))
        return self._defaults(kind, 0) | (inherited or {}) | self._own(node, "", 0)

    def _defaults(self, kind: str, depth: int) -> Properties:
        members = self._members.get(kind_named(kind), {})
        return {name: self._value(node, node, depth) for name, node in members.items()}

    def _own(self, node: Element, kind: str, depth: int) -> Properties:
        declared = self._members.get(kind_named(kind), {})
        values = {}
        for name, child in _by_name(node).items():
            with blaming(f"property '{name}'"):
                values[name] = self._value(child, declared.get(name, child), depth)
        return values

    def _value(self, node: Element, declared: Element, depth: int) -> Property:
        """JSON leaves the types of a class's members to their declarations."""
        self._budget.spend(limits.PROPERTIES)
        limits.NESTING.check(depth)
        text = node.get("value", node.text or "")
        match node.get("type") or declared.get("type"):
            case "class":
                kind = node.get("propertytype") or declared.get("propertytype", "")
                start = self._defaults(kind, depth + 1)
                if declared is not node:
                    start |= self._own(declared, kind, depth + 1)
                return start | self._own(node, kind, depth + 1)
            case "list":
                return [self._value(item, item, depth + 1) for item in node.findall("item")]
            case "int" | "object":
                return int(number(node, "value"))
            case "float":
                return number(node, "value")
            case "bool":
                return flag(node, "value")
            case "color" if text:
                return colour(text)
        return text


def _by_name(node: Element) -> dict[str, Element]:
    return {child.get("name", ""): child for child in node.findall("properties/property")}
