"""A lesson ready to be shown: played, proved, and open to a change of dice."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path

from msgspec import structs

from game.engine.engine import Engine
from game.engine.errors import BadInput
from game.lessons.dice import Swap
from game.lessons.files import read_lesson
from game.lessons.footage import as_recorded
from game.lessons.format import Label, Lesson
from game.lessons.playing import Opening, Slide, distrusting
from game.lessons.proof import faults


@dataclass(frozen=True)
class Demonstration:
    opening: Opening
    slides: tuple[Slide, ...]
    outdated: bool = False
    """Whether the rules have changed under it, so that it is shown as it was recorded."""

    @classmethod
    def of(cls, lesson: Lesson, engine: Engine) -> "Demonstration":
        """Raises `BadInput` unless the engine, or failing that the lesson's own recording, bears
        out all that it states."""
        opening = Opening.of(lesson, engine)
        try:
            return cls(opening, _proved(opening.slides()))
        except BadInput:
            if (footage := as_recorded(opening)) is None:
                raise
            return cls(opening, _proved(footage), outdated=True)

    @property
    def lesson(self) -> Lesson:
        return self.opening.lesson

    @property
    def has_dice(self) -> bool:
        return any(event.roll is not None for slide in self.slides for event in slide.events)

    def with_dice(self, swap: Swap, changed: int) -> tuple[Slide, ...]:
        """The lesson with a throw of slide `changed` swapped, for as long as it can be followed."""
        return (*self.slides[:changed], *self._from(swap, changed))

    def _from(self, swap: Swap, changed: int) -> Iterator[Slide]:
        # A later step may name a piece that is gone, or wait for a question that never comes.
        with suppress(BadInput):
            played = zip(self.opening.slides(swap), self.slides, strict=False)
            for number, (slide, written) in enumerate(played):
                if number < changed:
                    continue
                if _as_written(slide, written):
                    yield slide
                elif slide.moments:
                    yield _uncaptioned(slide, written)


def demonstrate(path: Path, engine_for: Callable[[str], Engine]) -> Demonstration:
    lesson = read_lesson(path)
    with distrusting(path):
        return Demonstration.of(lesson, engine_for(lesson.scenario))


def _proved(played: Iterator[Slide]) -> tuple[Slide, ...]:
    slides = []
    for number, slide in enumerate(played, 1):
        for fault in faults(slide):
            raise BadInput(f"steps #{number}: {fault}")
        slides.append(slide)
    return tuple(slides)


def _as_written(slide: Slide, written: Slide) -> bool:
    """Whether a caption still holds: the same things happen, and leave the same position."""
    same_end = structs.replace(slide.after, dice=written.after.dice) == written.after
    same_refusal = str(slide.refusal) == str(written.refusal)
    return slide.events == written.events and same_end and same_refusal


def _uncaptioned(slide: Slide, written: Slide) -> Slide:
    marks = tuple(it for it in slide.step.marks if not isinstance(it, Label))
    step = structs.replace(slide.step, label="", caption="", marks=marks)
    pairs = enumerate(zip_longest(slide.events, written.events[: len(slide.moments)]))
    departs = next((number for number, (now, was) in pairs if now != was), 0)
    return replace(slide, step=step, refusal=None, tried=None, departs=departs)
