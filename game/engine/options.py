"""A scenario's options: how they are declared, and how typed values are read."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from game.engine.errors import BadInput, unknown
from game.engine.records import Value

SWITCH_WORDS = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}


@dataclass(frozen=True)
class Setting:
    """One option. Its default gives its type: a switch, a whole number or one of `choices`."""

    name: str
    label: str
    help: str
    default: bool | int | str
    choices: tuple[str, ...] = ()
    bounds: tuple[int, int] = (0, 999)

    def read(self, given: Value) -> Value:
        text = str(given).strip().lower()
        low, high = self.bounds
        if isinstance(self.default, bool):
            if text in SWITCH_WORDS:
                return SWITCH_WORDS[text]
            wanted = "true or false"
        elif isinstance(self.default, int):
            if text.isdecimal() and len(text) < 10 and low <= int(text) <= high:
                return int(text)
            wanted = f"a whole number from {low} to {high}"
        elif text in self.choices:
            return text
        else:
            wanted = " or ".join(self.choices)
        raise BadInput(f"option {self.name}: expected {wanted}, not '{given}'")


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
