"""Reads and writes lesson files, and the saved game that one may carry."""

import base64
import zlib
from pathlib import Path
from typing import Any

import msgspec
import tomlkit

from game.documents import read_toml
from game.engine import saves
from game.engine.codec import plain
from game.engine.engine import Engine
from game.engine.errors import BadInput
from game.lessons.format import Lesson

SUFFIX = ".toml"
_ABOVE_THE_SAVE = "title", "scenario", "rules", "icon", "recorded"


def read_lesson(path: Path) -> Lesson:
    return read_toml(path, Lesson, saves.LARGEST_FILE)


def write_lesson(lesson: Lesson, path: Path) -> None:
    """Write a lesson, unless it could not be read again."""
    data = plain(lesson)
    try:
        msgspec.convert(data, Lesson)
    except msgspec.ValidationError as error:
        raise BadInput(f"{path}: not written ({error})") from error
    data["steps"] = [{key: _inline(it) for key, it in step.items()} for step in data["steps"]]
    packed = data.pop("save", "")
    # The library escapes a string letter by letter, which takes minutes over a map's pictures.
    save = f"save = '''\n{packed}\n'''\n" if packed else ""
    head = {key: data.pop(key) for key in _ABOVE_THE_SAVE if key in data}
    text = f"{tomlkit.dumps(head)}{save}\n{tomlkit.dumps(data)}".encode()
    if len(text) > saves.LARGEST_FILE:
        raise BadInput(f"{path}: not written, as it would be too large to open again")
    saves.write_whole(path, text)


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(it) for key, it in value.items() if it is not None})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return value


def pack(match: saves.Match) -> str:
    return base64.b64encode(zlib.compress(saves.encode(match))).decode()


def unpack(packed: str, engine: Engine) -> saves.Match:
    try:
        data = zlib.decompressobj().decompress(base64.b64decode(packed), saves.LARGEST_FILE)
    except (ValueError, zlib.error) as error:
        raise BadInput("the save that it carries is damaged") from error
    return saves.decode(data, lambda _: engine)
