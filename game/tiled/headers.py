"""The size of a plain PNG or JPEG file, without Pillow, which is slow to import."""

import struct
import zlib
from contextlib import suppress
from pathlib import Path

_ENOUGH = 2048
"""Bytes. A longer header is not a plain one."""

_PNG = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR"
_PNG_TRUE_COLOUR = (b"\x08\x02\0\0\0", b"\x08\x06\0\0\0")
"""Eight bits a channel, RGB or RGBA, not interlaced."""

_JPEG = b"\xff\xd8"
_JPEG_FRAMES = (0xFFC0, 0xFFC2)
_JPEG_TABLES = (0xFFE0, 0xFFDB, 0xFFC4)
_JPEG_SCAN = 0xFFDA


def plain_size(path: Path) -> tuple[int, int] | None:
    """Nothing, unless the file is in true colour and its header is sound and says no more."""
    with suppress(OSError, struct.error), path.open("rb") as file:
        head = file.read(_ENOUGH)
        size = _png(head) if head.startswith(_PNG) else _jpeg(head)
        return size if size and all(size) else None
    return None


def _png(head: bytes) -> tuple[int, int] | None:
    width, height, kind, checksum, following = struct.unpack_from(">II5sI4x4s", head, len(_PNG))
    plain = kind in _PNG_TRUE_COLOUR and following == b"IDAT"
    return (width, height) if plain and checksum == zlib.crc32(head[12:29]) else None


def _jpeg(head: bytes) -> tuple[int, int] | None:
    size, at = None, len(_JPEG)
    while head.startswith(_JPEG):
        marker, length = struct.unpack_from(">HH", head, at)
        if marker == _JPEG_SCAN:
            return size
        if marker in _JPEG_FRAMES:
            bits, height, width, channels = struct.unpack_from(">BHHB", head, at + 4)
            size = (width, height) if (bits, channels) == (8, 3) else None
        elif marker not in _JPEG_TABLES:
            break
        at += 2 + length
    return None
