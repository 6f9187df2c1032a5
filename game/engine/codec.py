"""Turns one scenario's states, views and actions into plain JSON data and back."""

from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, Union

import msgspec

from game.engine.actions import Action
from game.engine.scenario import AnyScenario
from game.engine.state import AnyState, AnyView, State, View
from game.engine.steps import Step


def plain(value: object) -> Any:
    """A value exactly as JSON would give it back: lists for tuples, strings for keys."""
    return msgspec.json.decode(msgspec.json.encode(value))


class Codec:
    """Spells out the scenario's own types for msgspec. Bad data raises `msgspec.MsgspecError`."""

    def __init__(self, scenario: AnyScenario) -> None:
        self._scenario = scenario

    def state(self, data: object) -> AnyState:
        fields = msgspec.convert(data, self.state_type, str_keys=True)
        return State(**msgspec.structs.asdict(fields))

    def view(self, encoded: bytes) -> AnyView:
        return View(**msgspec.structs.asdict(msgspec.json.decode(encoded, type=self._view_type)))

    def action(self, data: object) -> Action:
        action: Action = msgspec.convert(data, self.action_type, str_keys=True)
        return action

    @cached_property
    def state_type(self) -> Any:
        return self._spelled_out(State)

    @cached_property
    def action_type(self) -> Any:
        return self._union(Action)

    @cached_property
    def _view_type(self) -> Any:
        return self._spelled_out(View)

    def _spelled_out(self, generic: Any) -> Any:
        pieces, steps = self._scenario.piece_type, self._union(Step)
        fields: list[Any] = [
            ("pieces", dict[str, pieces]),  # type: ignore[valid-type]
            ("facts", self._scenario.facts_type),
            ("steps", list[steps], []),  # type: ignore[valid-type]
        ]
        return msgspec.defstruct(generic.__name__, fields, bases=(generic,), kw_only=True)

    def _union(self, base: type[msgspec.Struct]) -> Any:
        """The kinds of `base` in the scenario's packages. Those without a dotted tag are bases."""
        packages = "game.engine", *self._scenario.packages
        for package in packages:
            _import_whole(package)
        homes = tuple(f"{package}." for package in packages)
        kinds = {
            kind
            for kind in _descendants(base)
            if f"{kind.__module__}.".startswith(homes) and "." in _tag(kind)
        }
        return Union[tuple(sorted(kinds, key=_tag))]  # noqa: UP007


def _import_whole(package: str) -> None:
    """A save may hold an order that only the window gives, and is opened without the window too."""
    for module in iter_modules(getattr(import_module(package), "__path__", ())):
        import_module(f"{package}.{module.name}")


def _tag(kind: type[msgspec.Struct]) -> str:
    return str(kind.__struct_config__.tag)


def _descendants(base: type[msgspec.Struct]) -> Iterator[type[msgspec.Struct]]:
    for child in base.__subclasses__():
        yield child
        yield from _descendants(child)
