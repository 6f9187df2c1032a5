"""How much a map may hold. Each limit is checked before the work or memory it guards is spent."""

from collections import Counter

from msgspec import Struct

from game.engine.errors import BadInput


class Limit(Struct, frozen=True, eq=False):
    most: int
    what: str

    def check(self, amount: float) -> None:
        if amount > self.most:
            raise self.passed()

    def passed(self) -> BadInput:
        return BadInput(f"past the limit of {self.most:,} {self.what}")


FILES = Limit(1_000, "files")
TEXT_BYTES = Limit(5_000_000, "bytes of map, tileset, template and project files")
BUNDLE_BYTES = Limit(40_000_000, "bytes in a map with its pictures")
UNFOLDED_BYTES = Limit(16_000_000, "bytes once templates and properties are copied to each object")
ELEMENTS = Limit(100_000, "XML elements or JSON objects")
JSON_FIELDS = Limit(200_000, "fields in a JSON file")
NESTING = Limit(32, "levels of nesting")
LAYERS = Limit(256, "layers")
CELLS = Limit(500_000, "cells in all tile layers")
TILES = Limit(50_000, "tiles in all tilesets")
OBJECTS = Limit(5_000, "objects")
CORNERS = Limit(100_000, "corners in all shapes")
PROPERTIES = Limit(100_000, "properties, inherited ones included")
LETTERS = Limit(20_000, "letters in all text objects")
TYPE_SIZE = Limit(512, "pixels of type size")
SIDE = Limit(16_384, "pixels along a side of a map or picture")
AREA = Limit(64_000_000, "pixels in a map or picture")
PICTURE_AREA = Limit(128_000_000, "pixels in all pictures")
DRAWN_AREA = Limit(512_000_000, "pixels drawn in all layers")
TABLE = Limit(240, "inches or hexes along a side of the table")


class Budget:
    """The running totals of one map."""

    def __init__(self) -> None:
        self._spent: Counter[Limit] = Counter()

    def spend(self, limit: Limit, amount: float = 1) -> None:
        self._spent[limit] += round(amount)
        limit.check(self._spent[limit])


def check_size(width: float, height: float) -> None:
    SIDE.check(max(width, height))
    AREA.check(width * height)
