"""Scenery and the lie of the land, as plain data. `game.board` answers questions about it."""

from game.engine.records import Point, Record, TerrainId, Value


class Part(Record, frozen=True, cache_hash=True):
    """One shape of a piece of terrain, in inches about that piece's own centre.

    One point with a radius is a circle, two are a thick line, more are a polygon (which may be
    concave). What `kind` does to movement and sight is for each game's rules to say.
    """

    kind: str
    points: tuple[Point, ...]
    radius: float = 0.0


class Terrain(Record, frozen=True):
    """A map object: its parts are turned `angle` degrees clockwise and moved to `at`."""

    id: TerrainId
    kind: str
    name: str
    at: Point
    angle: float = 0.0
    parts: tuple[Part, ...] = ()
    art: str = ""
    """The key of its picture in the map's tilesets; none for a bare shape."""
    size: Point = (0.0, 0.0)
    """The picture's width and height in inches, centred on `at`; negative where mirrored."""
    look: str = ""
    """A variant of the picture: "open" draws `<art>-open` if the tileset has it."""
    properties: dict[str, Value] = {}


class Layout(Record, frozen=True):
    """What a map fixes for the whole game. Sizes are in inches, or in hexes."""

    width: float
    height: float
    zones: tuple[Terrain, ...] = ()
    """Objects that mark places rather than stand on them: deployment areas, edges, lamps."""
    stock: tuple[Terrain, ...] = ()
    """The terrain that players may place during set-up, one of each picture."""


class MapSource(Record, frozen=True):
    """Where a game's pictures come from: a shipped map, or a player's own, carried whole."""

    name: str
    """The map's file name, in `maps/` or among `files`."""
    files: dict[str, bytes] = {}
