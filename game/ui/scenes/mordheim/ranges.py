"""The regions and rings round a warrior: where he can go, and whom he leads."""

from game.board.reach import reach
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.previews import allowances
from game.rules.mordheim.psychology import leading_range
from game.rules.mordheim.travel import stoppered
from game.rules.mordheim.warriors import Warrior
from game.ui.board.pen import Lines, Pen, rings_of
from game.ui.kit import svg, theme
from game.ui.kit.theme import Colour
from game.ui.scenes.marks import RUNNING, draw_reach_labels, inches


def reaches_of(
    battle: Battle, warrior: Warrior, *, may_charge: bool
) -> list[tuple[Lines, str, Colour]]:
    """Each region that he can reach, with its label and colour, widest first."""
    walk, run, charge = allowances(battle, warrior)
    charge *= may_charge
    far = " or ".join(word for word, it in (("run", run), ("charge", charge)) if it)
    table = stoppered(battle.table(warrior.seat), battle.all_shut_to(warrior))
    regions = (
        (max(run, charge), far.capitalize(), RUNNING),
        (walk, "Crawl" if warrior.fallen else "Walk", theme.WALK),
    )
    return [
        (rings_of(reach(table, warrior, most)), f"{word} {inches(most)}", colour)
        for most, word, colour in regions
        if most > 0
    ]


def name_rings(pen: Pen, battle: Battle, warrior: Warrior, rings: list[tuple[float, str]]) -> None:
    """Each is a radius from his centre, and its name."""
    outlines = [
        ((tuple(svg.around([radius] * 48, centre=warrior.centre)),), name, theme.WHITE)
        for radius, name in rings
    ]
    draw_reach_labels(pen, outlines, [it.centre for it in battle.warriors()])


def leading_ring(leader: Warrior) -> tuple[float, str]:
    """The one that a friend's base must touch to use his Leadership."""
    most = leading_range(leader)
    return most + leader.radius, f"Leads within {inches(most)}"
