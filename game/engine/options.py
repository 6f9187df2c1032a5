"""A scenario's options: how they are declared, and how typed values are read."""

import re
from collections.abc import Iterable, Mapping

from msgspec import Struct

from game.engine.errors import BadInput, blaming, unknown
from game.engine.records import Value

SWITCH_WORDS = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}


class Setting(Struct, frozen=True):
    """One option. Its default gives its type: a switch, a whole number or one of `choices`."""

    name: str
    label: str
    help: str
    default: bool | int | str
    choices: tuple[str, ...] = ()
    bounds: tuple[int, int] = (0, 999)
    choice_labels: tuple[str, ...] = ()
    """What the set-up screen calls the choices, if not by their own names."""
    step: int = 1
    """The least by which the set-up screen changes a number."""

    @property
    def round_values(self) -> list[int]:
        """The numbers that the set-up screen steps through, further apart as they grow."""
        low, high = self.bounds
        numbers = (it for it in range(low, high + 1) if it % self.step == 0)
        rounded = (it for it in numbers if it <= 20 or it % (5 if it <= 200 else 50) == 0)
        return sorted({low, *rounded})

    def read(self, given: Value) -> Value:
        text = str(given).strip().lower()
        with blaming(f"option {self.name}"):
            if isinstance(self.default, bool):
                if text not in SWITCH_WORDS:
                    raise BadInput(f"expected true or false, not '{given}'")
                return SWITCH_WORDS[text]
            if isinstance(self.default, int):
                return whole_number(given, *self.bounds)
            if text not in self.choices:
                raise BadInput(f"expected {' or '.join(self.choices)}, not '{given}'")
            return text


def whole_number(given: object, low: int, high: int) -> int:
    """A number within bounds, from itself or from the text that a person typed."""
    if re.fullmatch(r"[+-]?\d{1,9}", text := str(given).strip()) and low <= int(text) <= high:
        return int(text)
    raise BadInput(f"expected a whole number from {low} to {high}, not '{given}'")


def turn_limit(default: int, most: int = 999) -> Setting:
    return Setting(
        "max_turns", "Turn limit", "The game ends after this turn.", default, bounds=(1, most)
    )


QUICK_SETUP = Setting(
    "quick_setup", "Quick set-up", "Use the map's layout and deploy for everyone.", True
)


def read_options(settings: Iterable[Setting], given: Mapping[str, Value]) -> dict[str, Value]:
    """Every option's value: as given, or its default."""
    known = {setting.name: setting for setting in settings}
    for name in given:
        if name not in known:
            raise BadInput(unknown("option", name, known))
    return {name: it.read(given.get(name, it.default)) for name, it in known.items()}
