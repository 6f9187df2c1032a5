"""Line of sight and cover."""

from collections.abc import Hashable
from functools import partial

from msgspec import Struct

from game.board import sight as lines
from game.board.bases import Base, Based
from game.board.measure import EPSILON, gap, overlapping, touching, within
from game.board.obstacles import Obstacle
from game.board.table import Table
from game.engine.errors import Refusal
from game.engine.records import PieceId, Point, RuleId, TerrainId
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.scenery import ALWAYS_BLOCKS, HILL

COVER_RANGE = 1.0


class Cover(Struct, frozen=True):
    name: str
    rule: RuleId = "alkemy.cover"
    takers: tuple[PieceId, ...] = ()
    """The miniature that takes the hit in the target's place; one at random, if there are more."""


def _size(table: Table, miniature: Based, at: Point) -> float:
    """One more than its own, where it stands on scenery."""

    def is_raised() -> bool:
        return any(part.effect.stops_sight for part in table.parts_at(at))

    return miniature.height + table.scenery.recall(("raised", at), is_raised)


def _tallest(table: Table) -> float:
    def work_out() -> float:
        return max((_size(table, it, it.centre) for it in table.bases.values()), default=0)

    return table.scenery.recall(("tallest", table.crowd), work_out)


def _blocks(table: Table, viewer: Miniature, target: Miniature, at: Base) -> lines.Blocks:
    def blocks(obstacle: Obstacle) -> bool:
        thing = obstacle.thing
        height = _size(table, thing, thing.centre) if isinstance(thing, Based) else obstacle.height
        if height <= max(viewer.height, target.height):
            return False
        ends = _size(table, viewer, viewer.centre), _size(table, target, at.centre)
        return obstacle.height >= ALWAYS_BLOCKS or height > max(ends)

    return blocks


def look(
    battle: Battle, viewer: Miniature, target: Miniature, at: Point | None = None
) -> lines.Sight:
    """The line to the target, where it stands or `at` some other place. Skills are left out."""
    base = target if at is None else target.placed(at)
    table, blocks = battle.table, _blocks(battle.table, viewer, target, base)
    question = "look", table.crowd, _standing(viewer, viewer), _standing(target, base)
    return table.scenery.recall(question, lambda: lines.sight(table, viewer, base, blocks=blocks))


def _standing(miniature: Miniature, base: Base) -> Hashable:
    return miniature.id, miniature.profile.size, base.centre, base.radius


def sees(battle: Battle, viewer: Miniature, target: Miniature, at: Point | None = None) -> bool:
    if viewer.id == target.id or viewer.has("prescience"):
        return True
    table, base = battle.table, target if at is None else target.placed(at)
    size = max(viewer.height, target.height)
    if _tallest(table) <= size:
        table = table.without_bases()

    def work_out() -> bool:
        low = table.scenery.recall(("no taller than", size), partial(_no_taller, table, size))
        return lines.sees(table, viewer, base, low, _blocks(table, viewer, target, base))

    question = "sees", table.crowd, _standing(viewer, viewer), _standing(target, base)
    return table.scenery.recall(question, work_out)


def _no_taller(table: Table, size: float) -> set[TerrainId]:
    parts = table.scenery.parts
    return {it.id for it in parts} - {it.id for it in parts if it.height > size}


def require_sight(battle: Battle, viewer: Miniature, target: Miniature) -> None:
    if not sees(battle, viewer, target):
        blocker = look(battle, viewer, target).blocker
        why = f": the view is blocked by {name_of(battle, blocker.obstacle)}" if blocker else ""
        raise Refusal("alkemy.sight", f"{viewer.name} cannot see {target.name}{why}.")


def name_of(battle: Battle, obstacle: Obstacle) -> str:
    if obstacle.is_base:
        return battle.pieces[obstacle.id].name
    terrain = battle.terrain.get(obstacle.id)
    return f"the {terrain.name}" if terrain else "the table's edge"


def _shelters(obstacle: Obstacle, base: Base) -> bool:
    """One who stands on a hill is not behind it."""
    on_hill = obstacle.kind == HILL and overlapping(base, obstacle.thing)
    return obstacle.effect.cover and not on_hill


def covers(
    battle: Battle, shooter: Miniature, target: Miniature, at: Point | None = None
) -> list[Cover]:
    """Each cover that the target could use against this shooter."""
    base = target if at is None else target.placed(at)
    found = [Cover("its Stealth", "alkemy.stealth")] if target.has("stealth") else []
    near = battle.table.obstacles_near(base, COVER_RANGE + EPSILON)
    shields = {it.key for it in near if it.id != target.id and _shelters(it, base)}
    for hit in look(battle, shooter, target, at).blockers if shields else ():
        if hit.obstacle.key in shields:
            takers = (hit.id,) if hit.obstacle.is_base else ()
            found.append(Cover(name_of(battle, hit.obstacle), takers=takers))
    if locked := [foe for foe in battle.adversaries(target) if touching(base, foe)]:
        least = min(gap(shooter, foe) for foe in locked)
        nearest = tuple(foe.id for foe in locked if within(shooter, foe, least))
        found.insert(0, Cover("the close combat", takers=nearest))
    return found
