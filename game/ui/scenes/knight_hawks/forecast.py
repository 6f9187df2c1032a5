"""What a course would lead to: its risks, the shots it would face and those it would have."""

from game.board.hexes import FACING_NAMES
from game.rules.knight_hawks.battle import DEFENSIVE_FIRE, OFFENSIVE_FIRE, Battle
from game.rules.knight_hawks.courses import Course
from game.rules.knight_hawks.movement import is_too_far
from game.rules.knight_hawks.to_hit import percent
from game.rules.knight_hawks.weapons import Aim, aims
from game.ui.kit import theme
from game.ui.panels.tips import Tip, TipRow
from game.ui.scenes.knight_hawks.card import short_name

_MOST_ROWS = 3


def cost(course: Course) -> str:
    ship = course.ship
    return (
        f"Speed {course.speed} · thrust {course.adf_used} of {ship.adf}"
        f" · turns {course.turns} of {ship.mr}"
    )


def warnings(battle: Battle, course: Course) -> list[str]:
    found = []
    if course.stress:
        found.append(f"Hull stress: {course.stress}% to break up")
    if course.ship.masked and not course.steady:
        found.append("Leaves its masking screen")
    if is_too_far(battle, course):
        found.append("Too far out: it is lost for good")
    elif battle.hexes_off_map(course.at):
        found.append("Ends off the map")
    return found


def forecast(battle: Battle, course: Course, proviso: str = "") -> Tip | None:
    """The shots that follow the move, if there are any."""
    ship = course.ship.id
    after = battle.imagined()
    masked = course.stays_masked
    after.change(ship, at=course.at, facing=course.facing, speed=course.speed, masked=masked)
    after.change(ship, evading=False)
    after.note(tracks=after.facts.tracks | {ship: course.path})
    faced = [it for it in _shots(after, DEFENSIVE_FIRE) if it.shot.target == ship]
    own = [
        it
        for it in _shots(after, OFFENSIVE_FIRE)
        if it.shot.ship == ship and after.priority(after.pieces[it.shot.target])
    ]
    rows = _rows("It can be fired on first", faced, True) + _rows("It can then fire", own, False)
    title = f"{ship} ends facing {FACING_NAMES[course.facing]}"
    return Tip(title, proviso, rows=rows) if rows else None


def _shots(battle: Battle, phase: str) -> list[Aim]:
    battle.state.phase = phase
    return sorted(aims(battle), key=lambda it: -percent(it.attack))


def _rows(heading: str, shots: list[Aim], theirs: bool) -> list[TipRow]:
    rows = [
        TipRow(
            f"{short_name(it.shot.weapon)} of {it.shot.ship}"
            if theirs
            else f"{short_name(it.shot.weapon)} at {it.shot.target}",
            f"{percent(it.attack)}%",
            colour=theme.BAD if theirs else theme.GOOD,
            rule="hawks.defensive-fire" if theirs else "hawks.offensive-fire",
        )
        for it in shots[:_MOST_ROWS]
    ]
    more = f"{len(rows)} of {len(shots)}" if len(shots) > len(rows) else ""
    return [TipRow(heading, more, heading=True), *rows] if rows else []
