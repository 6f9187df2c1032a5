"""What a lesson file holds. docs/lessons.md describes each key."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta

from game.engine.position import Position
from game.engine.records import Record, RuleId, Seat, Value

LONGEST_CAPTION, LONGEST_TITLE, MOST_STEPS = 240, 60, 200

Title: TypeAlias = Annotated[str, Meta(max_length=LONGEST_TITLE)]
Coordinate: TypeAlias = Annotated[float, Meta(ge=-100, le=500)]
Place: TypeAlias = str | tuple[Coordinate, Coordinate]
"""The id of a piece or of terrain, or a point in inches or hexes."""
Answer: TypeAlias = str | dict[str, Any]
"""An action as a table, or as a word: "done", or the option to choose."""


class Ring(Record, frozen=True, tag="ring", tag_field="draw"):
    """All within `radius` of a point, or of the edge of a piece's base."""

    at: Place
    radius: Annotated[float, Meta(ge=0, le=100)]
    text: Title = ""


class Line(Record, frozen=True, tag="line", tag_field="draw"):
    """A measurement. With no `text` it shows its own length."""

    ends: tuple[Place, Place]
    text: Title = ""


class Box(Record, frozen=True, tag="box", tag_field="draw"):
    corners: tuple[Place, Place]
    text: Title = ""


class Label(Record, frozen=True, tag="label", tag_field="draw"):
    at: Place
    text: Title


Mark: TypeAlias = Ring | Line | Box | Label


class Step(Record, frozen=True, kw_only=True):
    label: Annotated[str, Meta(max_length=16)] = ""
    """A word under the step's dot."""
    caption: Annotated[str, Meta(max_length=LONGEST_CAPTION)] = ""
    """With none, the game's own sentences are shown."""
    skip_to: RuleId = ""
    """Play on unseen, before the actions, until this rule asks a question."""
    actions: Annotated[tuple[Answer, ...], Meta(max_length=50)] = ()
    refused: RuleId = ""
    """The rule that must forbid the last action."""
    dice: dict[RuleId, tuple[int, ...]] = {}
    until: RuleId = ""
    """Stop after this rule's event, and leave what follows to the next step."""
    before: RuleId = ""
    """The same, but stop just short of it."""
    viewer: Seat | None = None
    """Whose view is shown; with none, every secret is."""
    focus: tuple[Place, ...] = ()
    marks: Annotated[tuple[Mark, ...], Meta(max_length=20)] = ()
    shows: tuple[RuleId, ...] = ()
    """Rules that must have an event in this step."""
    expect: dict[str, Any] = {}
    """Part of the state as it must be afterwards."""
    card: str = ""
    """The piece whose card is shown; with none, the first to act."""


class FromSetUp(Record, frozen=True):
    """A new game, for a lesson about setting up."""

    seats: int = 0
    rosters: tuple[str, ...] = ()
    options: dict[str, Value] = {}
    seed: int = 0


class Lesson(Record, frozen=True, kw_only=True):
    """It starts from one of `position`, `setup` and `save`."""

    title: Annotated[str, Meta(min_length=1, max_length=LONGEST_TITLE)]
    scenario: str
    rules: tuple[RuleId, ...] = ()
    icon: Annotated[str, Meta(pattern="^[a-z-]+$", max_length=30)] = "book"
    routine: tuple[RuleId, ...] = ()
    """Questions under these rules take their first, usual, answer without a step."""
    save: str = ""
    """A whole saved game with its map, compressed, in base 64."""
    recorded: str = ""
    """If `save` holds the steps as they were played, their fingerprint."""
    position: Position | None = None
    setup: FromSetUp | None = None
    steps: Annotated[tuple[Step, ...], Meta(min_length=1, max_length=MOST_STEPS)]


def places_of(mark: Mark) -> tuple[Place, ...]:
    if isinstance(mark, Line):
        return mark.ends
    return mark.corners if isinstance(mark, Box) else (mark.at,)
