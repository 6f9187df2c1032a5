"""Pictures of twice the size, which may lie beside a map's own as `NAME@2x.webp` or `.jpg`."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from game.engine.errors import BadInput
from game.tiled.files import is_whole, opened_picture, version_of
from game.tiled.grid import Box
from game.tiled.model import Cutting
from game.tiled.placings import Placing

FINE = 2


def fine_cutting(cutting: Cutting) -> Cutting:
    """The same part of the fine picture; or, if there is none, the cutting itself."""
    if cutting.colour_key or (path := _fine_file(cutting.path)) is None:
        return cutting
    return Cutting(path, doubled(cutting.box))


def fine_placing(placing: Placing) -> Placing:
    """Where it lies on a map of twice the size."""
    source, (x, y), (width, height) = placing.source, placing.centre, placing.size
    source = fine_cutting(source) if isinstance(source, Cutting) else source
    return replace(
        placing, source=source, centre=(FINE * x, FINE * y), size=(FINE * width, FINE * height)
    )


def doubled(box: Box) -> Box:
    return Box(*(FINE * side for side in box))


@lru_cache(maxsize=256)
def _fine_file(path: Path) -> Path | None:
    """One that is damaged, or of the wrong size, is passed over: the map does not need it."""
    for suffix in (".webp", ".jpg"):
        fine = path.with_name(f"{path.stem}@{FINE}x{suffix}")
        if version_of(fine) is not None:
            with suppress(BadInput), opened_picture(path) as own, opened_picture(fine) as large:
                # A WebP file that is cut short does not open at all.
                whole = large.format == "WEBP" or is_whole(fine)
                if whole and large.size == (FINE * own.width, FINE * own.height):
                    return fine
    return None
