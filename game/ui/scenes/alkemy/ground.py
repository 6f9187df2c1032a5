"""What a piece of scenery does to those who cross it or shoot past it."""

from game.engine.records import Point
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.scenery import ALWAYS_BLOCKS
from game.ui.panels.tips import Tip, TipRow
from game.ui.scenes.marks import inches


def scenery_tip(battle: Battle, at: Point) -> Tip | None:
    part = next((it for it in battle.table.parts_at(at) if it.id in battle.terrain), None)
    if part is None:
        return None
    effect = part.effect
    if effect.stops_bases:
        crossing = "Blocked"
    else:
        crossing = (
            f"{inches(effect.toll)} more" if effect.toll else f"×{effect.cost:g} the distance"
        )
    tallest = min(max(it.height for it in battle.pieces.values()), ALWAYS_BLOCKS - 1)
    sight = "Blocked" if effect.stops_sight and part.height > tallest else "Open"
    rows = [
        TipRow("Crossing it", crossing, True, rule="alkemy.terrain"),
        TipRow("Sight", sight, True, rule="alkemy.sight"),
        TipRow(
            "Cover", "Within 1″ behind it" if effect.cover else "None", True, rule="alkemy.cover"
        ),
    ]
    return Tip(
        battle.terrain[part.id].name.capitalize(),
        f"Size {part.height:g}" if part.height else "",
        rows=rows,
        rule="alkemy.terrain",
    )
