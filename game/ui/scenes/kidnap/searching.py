"""The movement phase, with the search for the captive and the struggle for her."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from game.board.measure import contains, within
from game.board.paths import path_into
from game.engine.actions import Action, Move
from game.engine.records import Point
from game.engine.state import AnyView
from game.engine.terrain import Terrain
from game.engine.wording import listed
from game.rules.mordheim.battle import BESIDE, Battle
from game.rules.mordheim.movement import MoveTogether, walk_allowance
from game.rules.mordheim.previews import allowances
from game.rules.mordheim.warriors import Warrior
from game.scenarios.kidnap.damage import blades, canvas_beside, is_fit_to_cut, why_not_dig
from game.scenarios.kidnap.facts import ATTACKER, VICTIM, her_wreck
from game.scenarios.kidnap.tents import floor, is_closed, openings, tent_at
from game.scenarios.kidnap.victim import (
    attendant,
    attendants,
    claimant,
    escort_out,
    is_ready_to_leave,
    victim,
)
from game.ui.board.pen import Pen
from game.ui.kit import theme, tokens
from game.ui.scenes.base import Badge
from game.ui.scenes.marks import draw_mark
from game.ui.scenes.mordheim.edges import out_to_the_edge
from game.ui.scenes.mordheim.forfeits import is_a_run
from game.ui.scenes.mordheim.moving import MoveTool
from game.ui.scenes.mordheim.preview import Preview
from game.ui.scenes.tool import SLIP, Aim

_TO_SPARE = 0.01
_UP_TO_CANVAS = BESIDE - _TO_SPARE, BESIDE / 2, 0.0
"""The inches from a floor to try. A round tent's canvas runs in chords, inside its floor."""
DOORWAY = Badge("eye", theme.TEXT, "Stand before it, within 2″, to look in")


def unsearched(view: AnyView) -> list[Terrain]:
    captive = view.pieces.get(VICTIM)
    return [it for it in view.terrain.values() if captive and captive.secret and is_closed(it)]


def eye_of(tent: Terrain) -> Point:
    """Where an unsearched tent's doorway is marked."""
    return openings(tent)[0].spot(0.35)


class CampTool(MoveTool):
    def own_remarks(self, moves: Sequence[Move], after: Battle) -> list[str]:
        return [
            self._for_the_captive(moves, after),
            self._digging(moves, after) or self._slashing(moves),
        ]

    @cached_property
    def _could_dig(self) -> bool:
        """Whether a warrior has still to walk up to that tent, and is near enough to."""
        if (wreck := her_wreck(self.battle)) is None:
            return False
        if any(why_not_dig(self.battle, it) is None for it in self.battle.warriors(ATTACKER)):
            return False
        hands = (
            it for it in self.battle.each(self.ready()) if it.standing and not it.has("animal")
        )
        measured = self.battle.free_measuring
        return any(not measured or within(it, floor(wreck), walk_allowance(it)) for it in hands)

    def _digging(self, moves: Sequence[Move], after: Battle) -> str:
        if (wreck := her_wreck(self.battle)) is None:
            return ""
        beside = [it for it in moves if within(after[it.piece], floor(wreck), BESIDE)]
        walkers = [after[it.piece] for it in beside if not is_a_run(self.battle, it)]
        if any(why_not_dig(after, it) is None for it in walkers):
            return "can dig her out"
        return "no digging after a run" * (len(beside) > len(walkers))

    def _slashing(self, moves: Sequence[Move]) -> str:
        if len(moves) != 1 or not self._could_slash(warrior := self.battle[moves[0].piece]):
            return ""
        tent = canvas_beside(self.battle, replace(warrior, at=moves[0].path[-1]))
        return "can slash the tent" if tent else ""

    def _could_slash(self, warrior: Warrior) -> bool:
        allowed = warrior.seat == ATTACKER and self.battle.option("tent_damage")
        return bool(allowed and is_fit_to_cut(warrior) and blades(self.battle, warrior))

    def outcome(self, move: Move) -> tuple[object, ...]:
        trial = self.after([move])
        taker, leaves = claimant(trial), move.piece == VICTIM and trial.at_edge(trial[VICTIM])
        hers = taker and taker.seat, leaves, escort_out(trial) is None
        return *super().outcome(move), *hers, self._slashing([move])

    def move_to(self, warrior: Warrior, pointer: Aim) -> Preview:
        """A click on the tent that she lies under walks him up to it, if a walk will do. One on a
        tent that he cannot get into takes him up to its canvas."""
        table, wreck = self.battle.table(warrior.seat), her_wreck(self.battle)

        def up_to(tent: Terrain, most: float, inches: float = BESIDE - _TO_SPARE) -> Aim:
            route = path_into(table, warrior, floor(tent), most, inches=inches)
            return replace(pointer, at=route.end) if route and route.cost else pointer

        if warrior.id == VICTIM:
            pointer = replace(pointer, at=out_to_the_edge(table, warrior, pointer.at, 2 * SLIP))
        elif wreck and contains(floor(wreck), pointer.at):
            pointer = up_to(wreck, walk_allowance(warrior))
        preview = super().move_to(warrior, pointer)
        tent = tent_at(self.battle, pointer.at) if preview.colour == theme.BAD else None
        if not (tent and is_closed(tent) and self._could_slash(warrior)):
            return preview
        for inches in _UP_TO_CANVAS:
            there = up_to(tent, allowances(self.battle, warrior).move, inches)
            if there != pointer and canvas_beside(self.battle, replace(warrior, at=there.at)):
                return super().move_to(warrior, there)
        return preview

    def _for_the_captive(self, moves: Sequence[Move], after: Battle) -> str:
        """What the moves change for her."""
        if not moves or (captive := victim(self.battle)) is None:
            return ""
        if escort_out(after):
            return f"takes {captive.name} away, and wins"
        was, now, seat = claimant(self.battle), claimant(after), self.decision.seat
        if now and not was:
            fate = "freed" if now.seat == ATTACKER else "taken back"
            return f"{captive.name} is {fate} if the turn ends so"
        if was and was.seat == seat and not now:
            return f"gives up {captive.name}"
        return f"leaves {captive.name} without an escort" * self._strands(captive, moves, after)

    def _strands(self, captive: Warrior, moves: Sequence[Move], after: Battle) -> bool:
        """Not while she may yet follow her escort, or he her."""
        if captive.seat != self.decision.seat or attendant(after, after[VICTIM], ATTACKER):
            return False
        escorts = {it.id for it in attendants(self.battle, captive, ATTACKER)}
        ordered = {*self.desk.selected, *(it.piece for it in moves)}
        followers = (escorts if VICTIM in ordered else {VICTIM}) - ordered
        return bool(escorts) and followers.isdisjoint(self.ready())


class SearchTool(CampTool):
    """The attacker's moves, with an eye on each doorway that has still to be looked into."""

    def prompt(self) -> str:
        """Once she is found, the next step of the rescue."""
        captive = self.desk.view.pieces.get(VICTIM)
        if captive and self._could_dig and not (self.desk.selected or self.chargers):
            return f"Walk a warrior up to the fallen tent: he can dig {captive.name} out this turn."
        if captive is None or captive.secret or not captive.at or self.chargers:
            return super().prompt()
        if is_ready_to_leave(self.battle, captive) and not attendant(
            self.battle, captive, ATTACKER
        ):
            return f"Bring a warrior within 2″ of {captive.name}, to take her off the table."
        if VICTIM in self.ready() and self.desk.selected in ([], [VICTIM]):
            return f"Move {captive.name} to any table edge, with a warrior within 2″ of her."
        if captive.seat != ATTACKER and not self.desk.selected:
            return f"To free {captive.name}, end the turn within 2″, nearer than any defender."
        return super().prompt()

    def draw_under(self, pen: Pen) -> None:
        badge = tokens.badge(DOORWAY.icon, DOORWAY.colour, pen.canvas.px(20))
        for tent in unsearched(self.desk.view):
            draw_mark(pen, badge, eye_of(tent))
        super().draw_under(pen)


class GuardTool(CampTool):
    """The defender's moves."""

    def own_remarks(self, moves: Sequence[Move], after: Battle) -> list[str]:
        seen = len(self._revealed(moves))
        company = f"{seen} " * (len(moves) > 1)
        return [*super().own_remarks(moves, after), f"{company}no longer unseen" * bool(seen)]

    def _revealed(self, moves: Sequence[Move]) -> list[str]:
        movers = ((self.battle[it.piece], it.path) for it in moves)
        return [
            it.name for it, path in movers if it.secret and not self.battle.stays_secret(it, path)
        ]

    def order(self, action: Action) -> None:
        """A group may hold unseen guards by oversight, and what is seen cannot be undone."""
        names = self._revealed(action.moves) if isinstance(action, MoveTogether) else []
        if names:
            question = f"This brings {listed(names)} out into view, and cannot be undone."
            self.act_or_ask(action, question, "Move")
        else:
            super().order(action)

    def prompt(self) -> str:
        captive = self.desk.view.pieces.get(VICTIM)
        if captive is None or not captive.at or captive.seat != ATTACKER:
            return super().prompt()
        if self.desk.selected or self.chargers or not self.ready():
            return super().prompt()
        return f"To retake {captive.name}, end a turn with a guard within 2″ of her, and no raider."
