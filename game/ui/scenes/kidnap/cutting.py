"""Slashing a tent."""

from game.engine.actions import Done, Pick
from game.engine.errors import Refusal
from game.engine.terrain import Terrain
from game.engine.wording import a_chance, listed, percent
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.warriors import Warrior
from game.scenarios.kidnap.damage import (
    CUT,
    WOUNDS,
    canvas_beside,
    chance_of_cuts,
    slashes,
)
from game.scenarios.kidnap.facts import ATTACKER, VICTIM, camp
from game.scenarios.kidnap.tents import is_closed, occupants, tent_at
from game.scenarios.kidnap.victim import victim
from game.ui.kit.commands import Command
from game.ui.panels.tips import Tip, TipRow
from game.ui.scenes.standing import StandingOrders
from game.ui.scenes.tool import Aim, Desk, Tool


def at_risk(battle: Battle, tent: Terrain) -> str:
    """Those in it whom the side to play would spare: its own, and a captive that it knows of."""
    inside = occupants(battle, tent)
    return listed([it.name for it in inside if it.id == VICTIM or it.seat == battle.state.seat])


class CutTool(Tool):
    """Guards stand against their own tents turn after turn, and need not be asked each time."""

    def __init__(self, desk: Desk, orders: StandingOrders) -> None:
        super().__init__(desk)
        self.never = orders.button(desk, "Stop asking")
        self.battle: Battle = desk.engine.scenario.referee(desk.state)

    def prompt(self) -> str:
        if self.decision.seat != ATTACKER:
            return (
                "A ringed guard could slash your own tent. Leave it, unless he needs a way through."
            )
        return "Click a ringed warrior to have him slash the tent beside him."

    def end_is_gold(self) -> bool:
        return True

    def end(self) -> None:
        """Enter has just ended two phases, and a raider may have walked up for this very blow."""
        seeking = self.decision.seat == ATTACKER and victim(self.battle) is None
        raiders = self.battle.each(self.ready()) if seeking else ()
        names = [it.name for it in raiders if is_closed(self._tent(it))]
        question = f"{listed(names)} could still slash an unsearched tent." if names else ""
        self.act_or_ask(Done(), question, "Leave the tents")

    def commands(self) -> list[Command]:
        leaving = [it for it in self.decision.options if it.action == Done()]
        return [self.never, *self.option_commands(leaving)]

    def aim(self, pointer: Aim | None) -> None:
        self.pointer, self.tip = pointer, None
        if pointer and pointer.piece and pointer.piece in self.ready():
            self.tip = self._odds(self.battle[pointer.piece])

    def _tent(self, warrior: Warrior) -> Terrain:
        tent = canvas_beside(self.battle, warrior)
        assert tent is not None
        return tent

    def _chance_to_collapse(self, warrior: Warrior) -> float:
        lost = camp(self.battle).damage.get(self._tent(warrior).id, 0)
        return chance_of_cuts(self.battle, warrior, WOUNDS - lost)

    def _warning(self, warrior: Warrior) -> str:
        chance, names = self._chance_to_collapse(warrior), at_risk(self.battle, self._tent(warrior))
        if not (chance and names):
            return ""
        return f"There is {a_chance(chance)} that the tent falls on {names}."

    def _odds(self, warrior: Warrior) -> Tip:
        blows = slashes(self.battle, warrior)
        rows = [TipRow(f"A blow cuts on {it}", percent(it.chance()), True) for it in blows]
        if chance := self._chance_to_collapse(warrior):
            rows.append(TipRow("The tent collapses", percent(chance), True, rule="tent.collapse"))
        title, opens = (
            f"Slash the {self._tent(warrior).name}",
            chance_of_cuts(self.battle, warrior, 1),
        )
        return Tip(title, "Chance to cut it", percent(opens), rows, self._warning(warrior), CUT)

    def click(self, pointer: Aim, adding: bool = False) -> None:
        if pointer.piece is not None:
            ready = pointer.piece in self.ready()
            warning = self._warning(self.battle[pointer.piece]) if ready else ""
            self.act_or_ask(Pick(pointer.piece), warning, "Slash it")
        elif tent_at(self.battle, pointer.at):
            self.desk.refuse(Refusal(CUT, "Click the ringed warrior who is to slash it."))
