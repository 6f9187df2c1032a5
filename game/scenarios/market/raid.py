"""Alkemy's referee with the market's rules attached."""

from collections.abc import Iterator

from game.engine.actions import Option
from game.engine.records import Point
from game.engine.steps import Step
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.miniatures import Miniature
from game.scenarios.market.facts import vessels
from game.scenarios.market.vessels import errands
from game.scenarios.market.victory import Score, wiped_out


class Raid(Battle):
    def errands(self, miniature: Miniature) -> Iterator[Option]:
        return errands(self, miniature)

    def landmarks(self) -> list[Point]:
        return [vessel.at for vessel in vessels(self)]

    def after_turn(self) -> tuple[Step[Battle], ...]:
        return (Score(),)

    def after_removal(self, miniature: Miniature) -> None:
        if not self.on_table(miniature.seat):
            self.end(wiped_out(self, miniature.seat))
