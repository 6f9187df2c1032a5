"""One scenario's line in the catalog, which is handed down to the window and the simulator."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pkgutil import resolve_name
from typing import TypeAlias

from game.ai.players import Goals
from game.engine.engine import Engine


@dataclass(frozen=True)
class Entry:
    """Classes are named as "module:Class" and imported on first use, so that a command without
    a window never loads one, and another process can be told what to load."""

    scenario_class: str
    goals_class: str = ""
    scene_class: str = ""

    @cached_property
    def engine(self) -> Engine:
        return Engine(resolve_name(self.scenario_class)())

    @cached_property
    def goals(self) -> Goals | None:
        return resolve_name(self.goals_class)(self.engine) if self.goals_class else None


Catalog: TypeAlias = Mapping[str, Entry]
