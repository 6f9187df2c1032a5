"""Tables to ask questions of."""

from game.board.bases import Based
from game.board.obstacles import Effect
from game.board.table import Table
from game.engine.terrain import Layout, Part, Terrain

R = 0.395
EFFECTS = {
    "wall": Effect(stops_bases=True, stops_sight=True, cover=True),
    "crate": Effect(stops_bases=True, cover=True),
    "dune": Effect(stops_sight=True, cost=2),
    "water": Effect(cost=4),
    "hedge": Effect(stops_sight=True, cover=True, toll=1),
}
ELL = ((0, 0), (4, 0), (4, 0.4), (0.4, 0.4), (0.4, 4), (0, 4))


def man(key, x, y, radius=R):
    return Based(id=key, name=key, seat=0, art="sword", at=(x, y), radius=radius)


def shape(key, kind, points, radius=0.0, at=(0, 0), angle=0.0, **properties):
    parts = (Part(kind, tuple(points), radius),)
    return Terrain(key, kind, key, at, angle, parts, properties=properties)


def box(key, kind, left, top, right, bottom, **properties):
    corners = (left, top), (right, top), (right, bottom), (left, bottom)
    return shape(key, kind, corners, **properties)


def table_of(terrain=(), bases=(), size=(48, 48)):
    return Table(Layout(*size), EFFECTS, {item.id: item for item in terrain}, bases)


def tent(door=1.05):
    """Canvas round (20, 20) to (23.2, 22.4), with a door in the middle of the bottom."""
    half = door / 2 + 0.03
    line = (21.6 - half, 22.4), (20, 22.4), (20, 20), (23.2, 20), (23.2, 22.4), (21.6 + half, 22.4)
    parts = tuple(Part("wall", line[n : n + 2], 0.03) for n in range(5))
    return Terrain("tent", "tent", "tent", (0, 0), parts=parts)


def scatter(rng, obstacles=50, bases=30, side=48, slow=True):
    """A table strewn with every kind of shape, and bases that fit among them."""
    kinds = ["wall"] * 5 + ["crate"] * 2 + (["dune", "water", "hedge"] if slow else [])
    terrain = []
    for n in range(obstacles):
        w, h = rng.uniform(0.3, 1.8), rng.uniform(0.2, 1.2)
        points, radius = rng.choice(
            [
                (ELL, 0),
                (((0, 0),), h),
                (((-w, 0), (w, 0)), 0.05),
                (((-w, -h), (w, -h), (w, h), (-w, h)), 0),
            ]
        )
        at, angle = anywhere(rng, side), rng.choice([0, rng.uniform(0, 360)])
        terrain.append(shape(f"t{n}", rng.choice(kinds), points, radius, at, angle))
    men = []
    while len(men) < bases:
        new = man(f"m{len(men)}", *anywhere(rng, side), rng.choice([R, R, 0.6, 0.79]))
        if table_of(terrain, men, (side, side)).fits(new):
            men.append(new)
    return table_of(terrain, men, (side, side))


def anywhere(rng, side=48):
    return rng.uniform(0, side), rng.uniform(0, side)


def close_to(rng, point, inches):
    return point[0] + rng.uniform(-inches, inches), point[1] + rng.uniform(-inches, inches)
