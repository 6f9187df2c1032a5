"""Dragging a stunned warrior out of a doorway."""

from game.rules.mordheim.warriors import Warrior
from game.ui.scenes.tool import Tool


class DragTool(Tool):
    @property
    def _spares_him(self) -> bool:
        stunned = self.desk.view.pieces[self.decision.pieces[0]]
        assert isinstance(stunned, Warrior)
        enemy = stunned.seat != self.decision.seat and bool(stunned.touching)
        return enemy and len(self.decision.options) > 1

    def prompt(self) -> str:
        return super().prompt() + " That would end his fight, and spare him." * self._spares_him

    def end_is_gold(self) -> bool:
        return self._spares_him or super().end_is_gold()
