"""Guards on the orders that can throw the battle away."""

from functools import partial

from msgspec.structs import replace

from game.engine.actions import Action
from game.engine.records import PieceId
from game.engine.wording import a_chance
from game.scenarios.freighter.convoy import CALL_SPY
from game.scenarios.freighter.spy import spy_chance
from game.ui.kit.commands import Command
from game.ui.scenes.knight_hawks.console import SpaceTool
from game.ui.scenes.knight_hawks.gunnery import Gunnery


class SparingTheSpy(SpaceTool):
    """Asks before the spy's one try is spent on less than an even chance."""

    def order(self, action: Action) -> None:
        chance = spy_chance(self.desk.view.turn)
        if action == CALL_SPY and chance < 0.5:
            question = (
                f"He has one try, and only {a_chance(chance)} now. It grows each turn, and"
                " you will be asked again before the freighter gets away."
            )
            self.desk.confirm(question, "Call the spy", partial(self.desk.act, action))
        else:
            super().order(action)


class LastCall(SpaceTool):
    """Elsewhere the key 1 calls the spy, so here it must not be the one that passes him over."""

    def commands(self) -> list[Command]:
        wait, call = super().commands()
        return [replace(wait, key="X"), call]


class CarefulGunnery(SparingTheSpy, Gunnery):
    def caution(self, target: PieceId) -> str:
        prize = target == self.desk.view.facts.freighter
        return "If the freighter is destroyed, nobody wins." if prize else ""
