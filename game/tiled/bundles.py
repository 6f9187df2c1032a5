"""Packs a map with every file that it needs, to travel in a save or to be copied for editing."""

from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from os.path import lexists
from pathlib import Path, PurePosixPath
from posixpath import relpath
from tempfile import TemporaryDirectory
from xml.etree.ElementTree import Element, tostring

from game.engine.errors import BadInput, blaming
from game.engine.saves import write_whole
from game.engine.terrain import MapSource
from game.resources import MAPS, user_folder
from game.tiled import limits
from game.tiled.files import Files, located, portable, read_bytes, version_of
from game.tiled.loader import read_map
from game.tiled.properties import project_files

PROJECT = "sandtable.tiled-project"
_SUFFIXES = {"map": ".tmx", "tileset": ".tsx", "template": ".tx"}
_REFERENCES = {
    "tileset": ("source", "tileset"),
    "object": ("template", "template"),
    "image": ("source", "picture"),
}
"""For each element that may name a file: the attribute that does, and what the file holds."""


def bundle(path: Path) -> MapSource:
    """The map and its files, each once. Documents become XML, and refer only to each other."""
    tiled = read_map(path)
    with blaming(path):
        packer = _Packer(tiled.path.parent)
        # With no project of its own, an unpacked map would adopt one from a folder above it.
        projects = {portable(it.name): read_bytes(it) for it in project_files(tiled.path)}
        packer.files.update(projects or {"propertytypes.json": b"[]"})
        source = MapSource(packer.pack(tiled.path, "map"), packer.files)
        _check(source)
    return source


def unpack(source: MapSource) -> Path:
    """The map's file: a shipped one, or a bundle written out under the user's folder."""
    with blaming(f"the map '{source.name}'"):
        if not source.files:
            if portable(source.name) != source.name or not version_of(MAPS / source.name):
                raise BadInput("not one of Sandtable's maps")
            return MAPS / source.name
        _check(source)
        digest = sha256(repr([(name, len(data)) for name, data in source.files.items()]).encode())
        for data in source.files.values():
            digest.update(data)
        key = digest.hexdigest()[:20]
        try:
            folder = _written(source, user_folder().absolute() / "map-cache" / key)
        except BadInput:
            folder = _written(source, Path(_spare_folder().name) / key)
        _check_references(folder / source.name, folder)
    return folder / source.name


def copy_map(path: Path, folder: Path) -> Path:
    """Copy a map into a folder, with all it needs and the project file. Gives the new `.tmx`.

    A file that is there already is an error, unless it is one that the copy can share as it is.
    """
    source = bundle(path)
    files = {PROJECT: read_bytes(MAPS / PROJECT)} | source.files
    if not project_files(read_map(path).path):
        del files["propertytypes.json"]
    present = [name for name in files if lexists(folder / name)]
    for name in sorted(present, key=lambda name: name != source.name):
        if name == source.name or not _holds(folder / name, files[name]):
            raise BadInput(f"{folder / name} already exists; choose another folder")
    # The map goes last, so that a copy that fails half way can simply be made again.
    for name in sorted(files.keys() - present, key=lambda name: (name == source.name, name)):
        write_whole(folder / name, files[name])
    return folder / source.name


class _Packer:
    def __init__(self, home: Path) -> None:
        self.files: dict[str, bytes] = {}
        self._home = home
        self._reader = Files()
        self._names: dict[Path, str] = {}

    def pack(self, path: Path, holds: str) -> str:
        """Add a file and those that it refers to. Gives its name in the bundle."""
        if path in self._names:
            return self._names[path]
        name = self._names[path] = self._name(path, _SUFFIXES.get(holds, path.suffix))
        self.files[name] = b""
        if holds == "picture":
            self._reader.picture_size(path)
            self.files[name] = read_bytes(path)
            return name
        root = self._reader.document(path, holds)
        for node, attribute, kind in _references(root):
            with blaming(node.attrib[attribute]):
                target = self.pack(located(path.parent, node.attrib[attribute]), kind)
            node.set(attribute, relpath(f"/{target}", f"/{PurePosixPath(name).parent}"))
        self.files[name] = tostring(root, encoding="UTF-8", xml_declaration=True) + b"\n"
        return name

    def _name(self, path: Path, suffix: str) -> str:
        """Its place below the map if it has one. A picture keeps its stem, which is its art key."""
        inside = path.is_relative_to(self._home)
        folders = path.parent.relative_to(self._home).parts if inside else ("elsewhere",)
        file = portable(portable(path.stem) + suffix)
        name = "/".join((*map(portable, folders), file))
        if any(name.casefold() == taken.casefold() for taken in self.files):
            return f"elsewhere/{len(self.files)}/{file}"
        return name


def _references(root: Element) -> Iterator[tuple[Element, str, str]]:
    for node in root.iter():
        attribute, kind = _REFERENCES.get(node.tag, ("", ""))
        if node.get(attribute):
            yield node, attribute, kind


def _check(source: MapSource) -> None:
    limits.FILES.check(len(source.files))
    limits.BUNDLE_BYTES.check(sum(map(len, source.files.values())))
    for name in source.files:
        parts = name.split("/")
        limits.NESTING.check(len(parts))
        if not all(part and portable(part) == part for part in parts):
            raise BadInput(f"{name!r} is not a name that a map's file may have")
    if source.name not in source.files:
        raise BadInput("its map file is missing")


def _check_references(path: Path, folder: Path) -> None:
    """A map that came in a save may use only the files that came with it."""
    reader, waiting, seen = Files(), [(path, "map")], {path}
    while waiting:
        path, holds = waiting.pop()
        for node, attribute, kind in _references(reader.document(path, holds)):
            target = located(path.parent, node.attrib[attribute])
            if not target.is_relative_to(located(folder, ".")) or not version_of(target):
                raise BadInput(f"needs {node.attrib[attribute]}, which did not come with it")
            if kind != "picture" and target not in seen:
                seen.add(target)
                waiting.append((target, kind))


def _written(source: MapSource, folder: Path) -> Path:
    for name, data in source.files.items():
        if not _holds(folder / name, data):
            write_whole(folder / name, data)
    return folder


@cache
def _spare_folder() -> TemporaryDirectory[str]:
    """Lasts until the program ends, so that a save opens though the user's folder is read-only."""
    return TemporaryDirectory(prefix="sandtable-")


def _holds(path: Path, data: bytes) -> bool:
    version = version_of(path)
    return version is not None and version[1] == len(data) and read_bytes(path) == data
