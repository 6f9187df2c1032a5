"""The shipped lessons, each scenario's path through them, and the player's own."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from game.documents import read_toml
from game.engine.errors import BadInput, unknown
from game.engine.records import RuleId
from game.lessons.files import SUFFIX, read_lesson
from game.lessons.format import Lesson
from game.resources import ASSETS, user_folder

SHIPPED = ASSETS / "lessons"


@cache
def paths() -> dict[str, tuple[str, ...]]:
    """For each scenario, the ids of the lessons that teach it, in order."""
    return read_toml(SHIPPED / "paths.toml", dict[str, tuple[str, ...]])


@cache
def files() -> dict[str, Path]:
    """The shipped lessons by id, in the order of the paths."""
    found = {it.stem: it for it in sorted(SHIPPED.glob(f"*/*{SUFFIX}"))}
    return {name: found[name] for path in paths().values() for name in path} | found


@cache
def lessons() -> dict[str, Lesson]:
    return {name: read_lesson(path) for name, path in files().items()}


def lesson_on(rule: RuleId) -> Path | None:
    """The lesson that names the rule earliest among its own."""
    places = {name: it.rules.index(rule) for name, it in lessons().items() if rule in it.rules}
    return files()[min(places, key=places.__getitem__)] if places else None


def find(id_or_file: str) -> Path:
    path = Path(id_or_file)
    if (name := id_or_file.strip().lower()) in files():
        return files()[name]
    if on_the_rule := lesson_on(name):
        return on_the_rule
    with suppress(OSError):
        if path.suffix.lower() == SUFFIX or path.exists():
            return path
    raise BadInput(unknown("lesson", id_or_file, files()))


def own_folder() -> Path:
    return user_folder() / "lessons"


def own_lessons() -> list[Path]:
    with suppress(OSError):
        return sorted(own_folder().glob(f"*{SUFFIX}"))
    return []
