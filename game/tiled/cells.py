"""A tile layer's data, in every encoding, whether in one block or in chunks."""

import struct
import sys
import zlib
from array import array
from base64 import b64decode, b64encode
from xml.etree.ElementTree import Element

from game.engine.errors import BadInput
from game.tiled import library, limits
from game.tiled.files import number, whole
from game.tiled.grid import Cell

_GID_BYTES = 4
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


def read_cells(layer: Element, budget: limits.Budget, infinite: bool) -> dict[Cell, int]:
    data = layer.find("data")
    if data is None:
        return {}
    blocks = [(chunk, chunk) for chunk in data.findall("chunk")]
    if not blocks and (not infinite or len(data) or (data.text or "").strip()):
        blocks = [(layer, data)]
    cells: dict[Cell, int] = {}
    for frame, block in blocks:
        left, top = int(number(frame, "x")), int(number(frame, "y"))
        width, height = whole(frame, "width", least=1), whole(frame, "height", least=1)
        budget.spend(limits.CELLS, width * height)
        gids = _gids(block, data, width * height)
        if len(gids) != width * height:
            raise BadInput(f"its tile data does not fit its {width} by {height} cells")
        cells.update(
            ((left + i % width, top + i // width), gid) for i, gid in enumerate(gids) if gid
        )
    return cells


def _gids(block: Element, data: Element, count: int) -> list[int]:
    encoding, compression, text = data.get("encoding"), data.get("compression"), block.text or ""
    if not encoding:
        return [whole(tile, "gid") for tile in block.findall("tile")]
    try:
        if encoding == "base64" and compression:
            text = b64encode(_inflated(b64decode(text), compression, count)).decode()
        # Data that is too long is never split up, however little of it the layer asks for.
        if text.count(",") >= count:
            return []
        gids = library.unpack_gids(text, encoding)
        array("I", gids)  # refuses a number that no gid can be
        return gids
    except (ValueError, OverflowError, struct.error, zlib.error) as error:
        raise BadInput(f"its tile data is damaged ({str(error)[:80]})") from error


def _inflated(packed: bytes, compression: str, count: int) -> bytes:
    """At most one gid more than fits. pytmx would unpack any amount, and knows no zstd."""
    most = (count + 1) * _GID_BYTES
    if compression == "zstd":
        return _from_zstd(packed, most)
    if compression in ("zlib", "gzip"):
        return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(packed, most)
    raise BadInput(f"unknown compression '{compression}'; set Tile Layer Format to CSV")


def _from_zstd(packed: bytes, most: int) -> bytes:
    # Imported here, since few maps need it.
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    try:
        return zstd.ZstdDecompressor().decompress(packed, most)
    except zstd.ZstdError as error:
        raise ValueError(error) from error
