"""What both sides of the desert camp reckon with."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from game.ai.goals.mordheim import Errand, Tactics
from game.ai.goals.mordheim.fire import gun_of
from game.ai.goals.mordheim.tactics import PRESSING, apart, is_free
from game.ai.goals.mordheim.walls import Walls, stage_of
from game.ai.players import Choice
from game.board.bases import Base
from game.board.measure import gap
from game.board.spots import spot_facing
from game.board.table import Table
from game.engine.actions import Choose, Done
from game.engine.records import PieceId
from game.engine.steps import Ask
from game.engine.terrain import Terrain
from game.rules.mordheim.gear import movement
from game.rules.mordheim.phases import ShootingPhase
from game.rules.mordheim.warriors import Warrior
from game.scenarios.kidnap.damage import DigOut
from game.scenarios.kidnap.doorway import ChooseSide, OfferDrag, sides
from game.scenarios.kidnap.facts import ATTACKER, VICTIM, her_wreck
from game.scenarios.kidnap.tents import floor
from game.scenarios.kidnap.victim import victim

_ENOUGH_HANDS = 3


class CampTactics(Tactics):
    @cached_property
    def captive(self) -> Warrior | None:
        """The captive, if she is on the table and has been found."""
        return victim(self.battle)

    @cached_property
    def wreck(self) -> Terrain | None:
        return her_wreck(self.battle)

    @cached_property
    def walls(self) -> Walls:
        """Without the tents, which are soon walked round and would need a new road map at every
        cut."""
        battle = self.battle
        fixed = {key: it for key, it in battle.terrain.items() if it.kind != "tent"}
        return Walls(Table(battle.state.setup.layout, battle.ground, fixed))

    def errand(self, warrior: Warrior) -> Errand:
        """Nobody is near enough to a goal that has a wall before it. One who picked his way
        there would be left behind by those who do not."""
        errand = super().errand(warrior)
        if errand.goal is None or not errand.inches:
            return errand
        goal = errand.goal_in(self.battle)
        if way := self.walls.way_round(warrior, spot_facing(warrior.centre, goal, 0)):
            return replace(errand, goal=stage_of(way), inches=0.0, shy=errand.shy and self.can_wait)
        return errand

    def is_losing(self) -> bool:
        """A captive within two runs of an edge outweighs the losses, and so does the last turn."""
        captive = self.captive
        if captive and captive.seat == ATTACKER:
            runs = min(self.turns_left + self._has_yet_to_move(captive), 2)
            if self.battle.land.edge_gap(captive) < 2 * runs * movement(captive):
                return self.seat != ATTACKER and super().is_losing()
        return super().is_losing() if self.turns_left else self.seat == ATTACKER

    def _has_yet_to_move(self, captive: Warrior) -> bool:
        state = self.battle.state
        if state.seat != ATTACKER:
            return self.battle.facts.first_seat != ATTACKER
        return state.phase in ("recovery", "movement") and not captive.has("moved")

    @cached_property
    def hands(self) -> list[Warrior]:
        """Those who are free to untie, escort or seize her. One who looks ahead does not risk his
        leader or his shooters on that while he has enough others."""
        hands = [it for it in self.own if is_free(it) and not it.has("animal") and it.id != VICTIM]
        spare = [it for it in hands if not it.has("leader") and not gun_of(it)]
        return spare if self.style.looks_ahead and len(spare) >= _ENOUGH_HANDS else hands

    def nearest_hands(self, to: Base, count: int) -> list[Warrior]:
        return sorted(self.hands, key=lambda it: self.walls.between(it, to))[:count]

    def diggers(self, wreck: Terrain) -> dict[PieceId, Errand]:
        ground = floor(wreck)
        dig = Errand(ground, "Dig the captive out.", 0.1, PRESSING, focus=0.6, shoots=False)
        return {it.id: dig for it in sorted(self.hands, key=lambda it: gap(it, ground))[:2]}

    def answer(self, step: Ask[Any]) -> Choice | None:
        match step:
            case OfferDrag():
                return self._drag(self.battle[step.piece])
            case ChooseSide():
                return self._side(self.battle[step.piece])
            case ShootingPhase() if self.wreck:
                for option in self.battle.options("shooting"):
                    if isinstance(option.action, DigOut):
                        return Choice(option.action, "Whoever digs her out stands nearest to her.")
        return None

    def _drag(self, stunned: Warrior) -> Choice:
        """Dragging ends base contact, which saves a friend and would spare an enemy."""
        if stunned.seat == self.seat or not stunned.touching:
            return Choice(Choose("drag"), f"Get {stunned.name} out of the doorway.")
        return Choice(Done(), f"{stunned.name} is at our mercy where he lies.")

    def _side(self, stunned: Warrior) -> Choice:
        spots = sides(self.battle, stunned)

        def safety(side: str) -> float:
            return min((apart(stunned.placed(spots[side]), it) for it in self.enemies), default=0)

        return Choice(Choose(max(spots, key=safety)), "That side is further from the enemy.")
