"""The moves that nobody chooses: flight, and a stupid warrior's shamble."""

from math import atan2, cos, dist, sin
from statistics import fmean

from game.board.bases import Disc
from game.board.lines import Polyline, polar
from game.board.measure import first_within
from game.engine.dice import D6, TWO_D6, Roll, at_most
from game.engine.records import PieceId, Point
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.gear import movement
from game.rules.mordheim.travel import travel, way_toward
from game.rules.mordheim.warriors import Warrior

RULE = "mordheim.flee"


def flee(battle: Battle, piece: PieceId, away_from: tuple[Point, ...] = ()) -> None:
    """Run 2D6″ toward the nearest edge, or else directly away from those points."""
    warrior = battle[piece]
    if battle.bars(warrior, "move"):
        return

    def text(roll: Roll) -> str:
        return f"{warrior.name} will flee {roll.total}″"

    inches = battle.roll(RULE, TWO_D6, None, text, piece=piece).total
    if away_from:
        x, y = (fmean(along) for along in zip(*away_from, strict=True))
        angle = atan2(warrior.centre[1] - y, warrior.centre[0] - x)
        goal = _on_the_table(battle, warrior, angle, inches)
    else:
        goal = battle.way_out(warrior) or nearest_edge(battle, warrior)
    path = way_toward(battle, warrior, Disc(goal), inches)
    battle.unmark(piece, "hidden")
    travel(battle, piece, path, RULE, f"{warrior.name} flees", inches)
    if battle[piece].at and battle.at_edge(battle[piece]):
        battle.remove(piece, "fled", RULE, f"{warrior.name} flees the field")


def nearest_edge(battle: Battle, warrior: Warrior) -> Point:
    """Where his base would touch the nearest table edge."""
    spots = battle.land.edge_spots(warrior.centre, warrior.radius)
    return min(spots, key=lambda spot: dist(spot, warrior.centre))


def _on_the_table(battle: Battle, warrior: Warrior, angle: float, inches: float) -> Point:
    """The point so far off in a direction, or where that line meets the edge."""
    layout, radius = battle.state.setup.layout, warrior.radius
    sizes, rates = (layout.width, layout.height), (cos(angle), sin(angle))
    for at, size, rate in zip(warrior.centre, sizes, rates, strict=True):
        if abs(rate) > 1e-9:
            inches = min(inches, ((size - radius if rate > 0 else radius) - at) / rate)
    return polar(warrior.centre, angle, max(inches, 0))


def shamble(battle: Battle, piece: PieceId) -> None:
    """On 1-3 he wanders straight ahead at half pace; otherwise he stands idle."""
    warrior = battle[piece]
    stays = warrior.touching or not warrior.standing or warrior.has("rallied")
    if stays or battle.bars(warrior, "move"):
        return
    text = f"{warrior.name} blunders forward", f"{warrior.name} stands idle"
    if battle.roll("mordheim.shamble", D6, at_most(3, "Wanders"), text, piece=piece):
        inches = movement(warrior) / 2
        path = _straight_ahead(battle, warrior, inches)
        travel(battle, piece, path, "mordheim.shamble", f"{warrior.name} shambles", inches)


def _straight_ahead(battle: Battle, warrior: Warrior, inches: float) -> Polyline:
    table, (x, y) = battle.table(warrior.seat), warrior.centre
    inward = atan2(table.height / 2 - y, table.width / 2 - x)
    ahead = polar((x, y), inward if warrior.heading is None else warrior.heading, inches)
    path = table.until_spent(table.until_blocked(warrior, ((x, y), ahead)), inches)
    for enemy in battle.enemies(warrior):
        path = first_within(warrior, path, enemy, 1.0) or path
    return path
