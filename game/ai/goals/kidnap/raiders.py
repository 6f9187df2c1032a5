"""The attacker: search the tents, free the captive and see her off the table."""

from math import dist
from typing import Any

from game.ai.goals.kidnap.camp import CampTactics
from game.ai.goals.mordheim import Errand
from game.ai.goals.mordheim.tactics import PRESSING, apart
from game.ai.players import Choice
from game.board.bases import Disc
from game.engine.actions import Choose, Done, Pick
from game.engine.records import PieceId, Point
from game.engine.steps import Ask
from game.engine.terrain import Terrain
from game.rules.mordheim.warriors import Warrior
from game.scenarios.kidnap.damage import CutCanvas, blades, canvas_beside, cutters
from game.scenarios.kidnap.facts import VICTIM
from game.scenarios.kidnap.secrets import closed_tents
from game.scenarios.kidnap.setup import EDGES, ChooseEdge
from game.scenarios.kidnap.tents import floor, is_closed, openings
from game.scenarios.kidnap.victim import REACH


class Raiders(CampTactics):
    def answer(self, step: Ask[Any]) -> Choice | None:
        match step:
            case ChooseEdge():
                return Choice(Choose(self.rng.choice(EDGES)), "Any edge will do.")
            case CutCanvas():
                return self._cut()
        return super().answer(step)

    def assign(self) -> dict[PieceId, Errand]:
        if self.wreck:
            return self.diggers(self.wreck)
        if self.captive is None:
            return self._search()
        return (
            self._escort(self.captive)
            if self.captive.seat == self.seat
            else self._free(self.captive)
        )

    def bounty(self, enemy: Warrior) -> float:
        if self.captive is None or not enemy.standing:
            return 0.0
        inches = apart(enemy, self.captive)
        return 0.4 if inches <= REACH else 0.2 if inches <= 8 else 0.0

    def _search(self) -> dict[PieceId, Errand]:
        errands: dict[PieceId, Errand] = {}
        closed = closed_tents(self.battle)
        for _ in range(2):
            left = list(closed)
            while left and (idle := [it for it in self.hands if it.id not in errands]):
                pairs = ((it, tent) for it in idle for tent in left)
                warrior, tent = min(pairs, key=lambda it: dist(it[0].centre, it[1].at))
                errands[warrior.id] = self._look_into(warrior, tent)
                left.remove(tent)
        return errands

    def _look_into(self, warrior: Warrior, tent: Terrain) -> Errand:
        door = openings(tent)[0]
        in_front = door.depth(warrior.centre) > 0
        if not in_front and self.battle.option("tent_damage") and blades(self.battle, warrior):
            return Errand(floor(tent), f"Cut into the {tent.name}.", 0.1, 0.05, 0.35, False)
        return Errand(Disc(door.spot(0.9)), f"Search the {tent.name}.", 0.3, 0.05, 0.35, False)

    def _free(self, captive: Warrior) -> dict[PieceId, Errand]:
        reach = Errand(
            VICTIM, f"Get closer to {captive.name} than any guard.", 0, PRESSING, 0.6, False
        )
        cover = Errand(VICTIM, f"Close in on {captive.name}'s guards.", 2.5)
        return {it.id: cover for it in self.own} | {
            it.id: reach for it in self.nearest_hands(captive, 2)
        }

    def _escort(self, captive: Warrior) -> dict[PieceId, Errand]:
        way_out = Disc(self._way_out(captive))
        run = Errand(way_out, f"Take {captive.name} to the edge.", 0, 3 * PRESSING, shoots=False)
        escort = Errand(VICTIM, f"Stay beside {captive.name}.", 0.3, 2 * PRESSING, 0.9, False)
        screen = Errand(VICTIM, f"Cover {captive.name}'s escape.", 2.0)
        errands = {it.id: screen for it in self.own} | {VICTIM: run}
        return errands | {it.id: escort for it in self.nearest_hands(captive, 2)}

    def _way_out(self, captive: Warrior) -> Point:
        layout, (x, y), radius = self.battle.state.setup.layout, captive.centre, captive.radius
        spots = (radius, y), (x, radius), (layout.width - radius, y), (x, layout.height - radius)

        def trouble(spot: Point) -> float:
            inches = dist(spot, captive.centre)
            ahead = sum(dist(it.centre, spot) < inches for it in self.enemies if it.standing)
            return inches + ahead

        return min(spots, key=trouble)

    def _cut(self) -> Choice:
        for warrior in cutters(self.battle):
            tent = canvas_beside(self.battle, warrior)
            if tent and is_closed(tent) and self.captive is None and not self.wreck:
                return Choice(Pick(warrior.id), f"A hole will show what the {tent.name} holds.")
        return Choice(Done(), "No tent here is worth cutting.")
