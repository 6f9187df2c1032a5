"""Opens a map's files, within the limits, and reads the attributes of their elements."""

import json
import os
import re
import warnings
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from stat import S_ISREG
from typing import TYPE_CHECKING, NoReturn, TypeAlias
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from game.engine.errors import BadInput
from game.tiled import json_format, limits
from game.tiled.headers import plain_size

if TYPE_CHECKING:
    from PIL.Image import Image

Version: TypeAlias = tuple[int, int]
"""A file's time of change and its length."""

_USUAL_FORMATS = ("PNG", "JPEG")
_PICTURE_FORMATS = (*_USUAL_FORMATS, "BMP", "GIF", "WEBP", "TIFF", "TGA")
_ENDINGS = (b"IEND\xaeB`\x82", b"\xff\xd9")
_LARGEST_NUMBER = 2**32


def version_of(path: Path) -> Version | None:
    """Nothing, unless it is an ordinary file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return (status.st_mtime_ns, status.st_size) if S_ISREG(status.st_mode) else None


def located(folder: Path, reference: str) -> Path:
    """The file that a document in `folder` refers to. As in Tiled, `..` ignores links."""
    return Path(os.path.normpath(folder / reference.replace("\\", "/")))


def portable(name: str) -> str:
    """A file name that every platform can store."""
    return re.sub(r'[\x00-\x1f\ud800-\udfff<>:"/\\|?*]|[. ]$', "_", name)


@contextmanager
def opened_picture(path: Path) -> Iterator["Image"]:
    """A picture of allowed size, of which only the header has been read so far."""
    # Unless the first format that it tries has been imported, Pillow imports them all.
    from PIL import Image, PngImagePlugin  # noqa: F401

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(path, formats=_PICTURE_FORMATS) as picture,
        ):
            limits.check_size(*picture.size)
            yield picture
    except Image.DecompressionBombError as error:
        raise limits.AREA.passed() from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise BadInput("cannot be read as a picture; save it as PNG or JPEG") from error


def _header_of(path: Path) -> tuple[tuple[int, int], bool]:
    """A picture's size, and whether it is plain RGB or RGBA in one of the usual formats."""
    if size := plain_size(path):
        limits.check_size(*size)
        return size, True
    with opened_picture(path) as picture:
        usual = picture.format in _USUAL_FORMATS and "transparency" not in picture.info
        return picture.size, usual and picture.mode in ("RGB", "RGBA")


def is_whole(path: Path) -> bool:
    """Whether a PNG or JPEG file has its ending. Pygame would show part of one, and say nothing."""
    with suppress(OSError), path.open("rb") as file:
        file.seek(-8, os.SEEK_END)
        return file.read().endswith(_ENDINGS)
    return False


class Files:
    """The files of one map, each read once."""

    def __init__(self) -> None:
        self.budget = limits.Budget()
        self.versions: dict[Path, Version] = {}
        self.true_colour: set[Path] = set()
        self._documents: dict[Path, Element] = {}
        self._sizes: dict[Path, tuple[int, int]] = {}

    def document(self, path: Path, tag: str) -> Element:
        """An XML or JSON file whose root should be `tag`."""
        if path not in self._documents:
            self.budget.spend(limits.TEXT_BYTES, self._admit(path))
            data = read_bytes(path).removeprefix(BOM_UTF8).lstrip()
            parse = self._json if data.startswith((b"{", b"[")) else self._xml
            self._documents[path] = parse(data)
        if self._documents[path].tag != tag:
            raise BadInput(f"not a Tiled {tag}")
        return self._documents[path]

    def picture_size(self, path: Path) -> tuple[int, int]:
        if path not in self._sizes:
            self._admit(path)
            (width, height), true_colour = _header_of(path)
            self._sizes[path] = width, height
            if true_colour:
                self.true_colour.add(path)
            self.budget.spend(limits.PICTURE_AREA, width * height)
        return self._sizes[path]

    def _admit(self, path: Path) -> int:
        version = version_of(path)
        if version is None:
            folder = os.path.isdir(path)  # noqa: PTH112  `Path.is_dir` raises on too long a name.
            raise BadInput("a folder, not a file" if folder else "no such file")
        self.versions[path] = version
        _, length = version
        self.budget.spend(limits.FILES)
        self.budget.spend(limits.BUNDLE_BYTES, length)
        return length

    def _json(self, data: bytes) -> Element:
        limits.ELEMENTS.check(data.count(b"{") + data.count(b"["))
        limits.JSON_FIELDS.check(data.count(b'":'))
        try:
            root = json_format.as_xml(json.loads(data))
        except ValueError as error:
            raise BadInput(f"damaged JSON ({error})") from error
        except RecursionError as error:
            raise limits.NESTING.passed() from error
        level, depth = [root], 0
        while level:
            depth += 1
            limits.NESTING.check(depth)
            self.budget.spend(limits.ELEMENTS, len(level))
            level = [child for node in level for child in node]
        return root

    def _xml(self, data: bytes) -> Element:
        builder, parser, depth = TreeBuilder(), expat.ParserCreate(), 0

        def start(tag: str, attributes: dict[str, str]) -> None:
            nonlocal depth
            depth += 1
            limits.NESTING.check(depth)
            self.budget.spend(limits.ELEMENTS)
            builder.start(tag, attributes)

        def end(tag: str) -> None:
            nonlocal depth
            depth -= 1
            builder.end(tag)

        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = builder.data
        parser.EntityDeclHandler = parser.AttlistDeclHandler = _refuse_declaration
        try:
            parser.Parse(data, True)
        except (expat.ExpatError, LookupError, ValueError) as error:
            raise BadInput(f"not a whole Tiled file ({error})") from error
        return builder.close()


def _refuse_declaration(*_: object) -> NoReturn:
    raise BadInput("declares XML entities or attributes, which Tiled never writes")


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise BadInput(f"cannot be read ({error.strerror})") from error


def to_number(text: str, what: str) -> float:
    try:
        value = float(text)
    except ValueError:
        raise BadInput(f"{what} should be a number, not '{text[:40]}'") from None
    if not abs(value) < _LARGEST_NUMBER:
        raise BadInput(f"{what} is out of range ({text[:40]})")
    return value


def number(node: Element, name: str, default: float = 0.0) -> float:
    text = node.get(name)
    return default if text is None else to_number(text, name)


def whole(node: Element, name: str, default: int = 0, least: int = 0) -> int:
    value = int(number(node, name, default))
    if value < least:
        raise BadInput(f"{name} should be at least {least}")
    return value


def flag(node: Element, name: str, default: bool = False) -> bool:
    text = node.get(name)
    return default if text is None else text.lower() not in ("0", "false")


def class_of(node: Element) -> str:
    """Tiled 1.9 writes `class`; the versions before and after it write `type`."""
    return node.get("type") or node.get("class") or ""
