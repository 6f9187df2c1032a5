"""The battle log. Only the rows in view are drawn, so its length costs nothing."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, groupby, islice

from msgspec.structs import replace
from pygame import FRect

from game.engine.events import Event
from game.engine.records import PieceId, RuleId, Seat
from game.engine.state import Piece
from game.engine.wording import listed
from game.ui.kit import text, theme, tokens
from game.ui.kit.canvas import RIGHT, Canvas, height_of
from game.ui.kit.commands import Command
from game.ui.kit.theme import Team
from game.ui.panels.tray import describe

_FEWEST_FOLDED, _MOST_NAMED = 3, 3
_LONGEST_RUN = 64
"""More events than ever share a row."""


def second_line(event: Event) -> str:
    roll = event.roll
    if event.detail or roll is None:
        return event.detail
    told = len(roll.faces) == 1 and re.search(rf"\brolls? {roll.total}\b", event.text)
    return "" if told and roll.target is None else describe(roll)


def _injuries_once(events: Sequence[Event]) -> Iterator[Event]:
    """Newest first. The rolls for an injury become the second line of its outcome."""
    told: set[int] = set()
    for n in range(len(events) - 1, -1, -1):
        if rolls := _injury_rolls(events, n):
            told |= rolls.keys()
            totals = ", ".join(reversed(rolls.values()))
            yield replace(events[n], detail=f"Injury roll: {totals}")
        elif n not in told:
            yield events[n]


def _injury_rolls(events: Sequence[Event], outcome: int) -> dict[int, str]:
    """Those among the unbroken run of rolls before an event, by their places in the log."""
    rolls: dict[int, str] = {}
    last, n = events[outcome], outcome - 1
    while n >= 0 and last.roll is None and not last.detail and (roll := events[n].roll) is not None:
        if events[n].cue == "wound" and not events[n].detail and events[n].piece == last.piece:
            bonus = re.search(r" at (\+\d+):", events[n].text)
            rolls[n] = f"{roll.total}{bonus[1] if bonus else ''}"
        elif events[n].cue:
            break
        n -= 1
    return rolls


def _bid(event: Event) -> re.Match[str] | None:
    """Who rolled what in a roll-off, and what was at stake."""
    plain = event.roll is not None and event.roll.target is None and not event.detail
    return re.fullmatch(r"(.+) rolls? (\d+) ((?:to|for) .+)", event.text) if plain else None


def _listed(bids: Iterable[Event]) -> str:
    """Whoever rolls a second time has tied. Two sides may have warriors of one name."""
    rounds: list[dict[object, str]] = [{}]
    for event in bids:
        bid = _bid(event)
        assert bid is not None
        if (who := (event.piece or event.seat, bid[1])) in rounds[-1]:
            rounds.append({})
        rounds[-1][who] = f"{bid[1]} {bid[2]}"
    return "; tied: ".join(", ".join(it.values()) for it in rounds)


def _roll_offs_once(events: Iterator[Event]) -> Iterator[Event]:
    """Newest first. A long roll-off becomes one event, which lists its rolls as they were made."""
    for stake, like in groupby(events, lambda it: bid[3] if (bid := _bid(it)) else ""):
        if not stake:
            yield from like
        elif len(run := [*like]) >= _FEWEST_FOLDED:
            rolls = _listed(reversed(run))
            yield replace(run[0], text=f"Rolls {stake}", detail=rolls, seat=None)
        else:
            yield from run


def rows_of(events: Sequence[Event], names: Sequence[str]) -> Iterator[tuple[Event, str]]:
    """Each row's event and second line, newest first. A run of like deeds shares one row."""
    known = set(names)

    def mover(event: Event) -> str:
        plain = event.roll is None and not event.detail
        leading = event.text.rpartition(" ")[0] if plain else ""
        while leading and leading not in known:
            leading = leading.rpartition(" ")[0]
        return leading

    def likeness(event: Event) -> object:
        name = mover(event)
        return (event.seat, event.text.removeprefix(name)) if name else object()

    for _, like in groupby(_roll_offs_once(_injuries_once(events)), likeness):
        run = list(like)
        movers = list(dict.fromkeys(map(mover, run)))
        if len(movers) < _FEWEST_FOLDED:
            yield from ((it, second_line(it)) for it in run)
            continue
        others = movers[1:]
        if len(others) > _MOST_NAMED:
            others[_MOST_NAMED - 1 :] = [f"{len(others) - _MOST_NAMED + 1} more"]
        verb = "are" if run[0].text.startswith(f"{movers[0]} is ") else "do"
        yield run[0], f"So {verb} {listed(others)}"


def side_of(event: Event, pieces: Mapping[PieceId, Piece]) -> Seat | None:
    """Whose mark a row bears. "Jamal is wounded" is about Jamal, although his enemy rolled."""
    for key in (event.piece, event.target):
        if (piece := pieces.get(key)) and event.text.startswith(f"{piece.name} "):
            return event.seat if key == event.piece else piece.seat
    return event.seat


class Log:
    """Newest first. A click on a row opens its rule's card."""

    def __init__(
        self, team: Callable[[Seat | None], Team], explain: Callable[[RuleId], None]
    ) -> None:
        self.team = team
        self.explain = explain
        self.scrolled = 0
        """How many rows lie above those in view."""
        self._length = 0
        self.top_rule: RuleId = ""
        """The rule behind the first row in view."""

    def scroll(self, rows: int) -> None:
        self.scrolled = max(0, self.scrolled + rows)

    def show_the_newest(self) -> None:
        self.scrolled = 0

    def _keep_the_place(self, events: Sequence[Event], names: Sequence[str]) -> None:
        """Rows that are being read stay put while new ones come in above them."""
        before, self._length = self._length, len(events)
        if len(events) < before:
            self.show_the_newest()
        elif self.scrolled and len(events) > before:
            start = max(before - _LONGEST_RUN, 0)
            old, new = (list(rows_of(it, names)) for it in (events[start:before], events[start:]))
            self.scroll(len(new) - len(old))

    def draw(
        self,
        canvas: Canvas,
        area: FRect,
        events: Sequence[Event],
        names: Sequence[str],
        pieces: Mapping[PieceId, Piece],
    ) -> None:
        self._keep_the_place(events, names)
        rows = rows_of(events, names)
        passed = list(islice(rows, self.scrolled + 1))
        self.scrolled = max(0, len(passed) - 1)
        self.top_rule = passed[-1][0].rule if passed else ""
        canvas.text("Battle log", (area.left + 1, area.top - 16), theme.CAPS, theme.MUTED)
        if self.scrolled:
            corner = (area.right, area.top - 16)
            width = canvas.text(f"↑ {self.scrolled} newer", corner, theme.DETAIL, theme.GOLD, RIGHT)
            back = Command("Newest", self.show_the_newest, hint="Back to the newest line")
            canvas.spot(FRect(area.right - width, area.top - 28, width, 24), back)
        canvas.panel(area)
        inner = area.inflate(-12, -12)
        y = inner.top
        with canvas.clipped(inner):
            for event, detail in chain(passed[-1:], rows):
                sentence = text.naming(event.text, names)
                room = inner.width - 40
                first = height_of(sentence, theme.BODY, room)
                height = first + (height_of(detail, theme.DETAIL, room) if detail else 0) + 13
                row = FRect(inner.left, y, inner.width, height)
                if row.bottom > inner.bottom + 4 and y > inner.top:
                    break
                command = Command(event.text, partial(self.explain, event.rule))
                if canvas.spot(row.clip(inner), command, focusable=False) or y == inner.top:
                    canvas.box(row, theme.RAISED, radius=6)
                else:
                    canvas.fill(FRect(row.left + 32, row.top, room, 1), theme.RAISED)
                if (seat := side_of(event, pieces)) is not None:
                    mark = tokens.mark(self.team(seat), canvas.px(13))
                    canvas.picture(mark, (row.left + 16, y + 17))
                canvas.paragraph(sentence, (row.left + 32, y + 17), room)
                canvas.paragraph(
                    detail, (row.left + 32, y + 16 + first), room, theme.DETAIL, theme.MUTED
                )
                y += height
