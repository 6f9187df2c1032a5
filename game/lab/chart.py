"""A study's figures as one picture, in the window's own type and colours."""

from collections import Counter
from math import ceil

import pygame
from pygame import FRect

from game.engine.records import RuleId, Seat
from game.engine.wording import counted
from game.lab.heat_map import heat_colour, heat_map, loss_dot
from game.lab.studies import Study
from game.lab.tally import Tally, spread
from game.rules.cards import cards
from game.ui.kit import text, theme
from game.ui.kit.canvas import CENTRE, RIGHT, Canvas
from game.ui.scenes.base import scene_class

SIZE = 1920, 1080
_MARGIN, _COLUMN, _HEAD = 16, 330, 44
_WIN_ROW, _BAR_ROW = 46, 30
_MOST_COLUMNS = 24


def chart(study: Study, tally: Tally) -> pygame.Surface:
    canvas = Canvas(pygame.Surface(SIZE))
    canvas.fill(canvas.area, theme.FRAME)
    _title(canvas, study, tally)
    top, bottom = 80, canvas.area.bottom - _MARGIN
    rules = FRect(canvas.area.right - _MARGIN - _COLUMN, top, _COLUMN, bottom - top)
    left = rules.left - _MARGIN - _COLUMN
    wins = FRect(left, top, _COLUMN, _HEAD + _WIN_ROW * (tally.seats + 1) + 8)
    length = FRect(left, wins.bottom + _MARGIN, _COLUMN, 190)
    endings = FRect(left, length.bottom + _MARGIN, _COLUMN, bottom - length.bottom - _MARGIN)
    _map(canvas, FRect(_MARGIN, top, left - 2 * _MARGIN, bottom - top), study, tally)
    _wins(canvas, wins, study, tally)
    _length(canvas, length, tally)
    _endings(canvas, endings, study, tally)
    _rules(canvas, rules, study, tally)
    return canvas.surface


def _title(canvas: Canvas, study: Study, tally: Tally) -> None:
    x = 28 + canvas.text(study.entry.engine.scenario.title, (20, 40), theme.HEADING)
    facts = [_games_played(tally), " v ".join(study.first.players)]
    facts += filter(None, (*study.variant, study.start, f"seed {study.first.request.seed}"))
    canvas.text(" · ".join(facts), (x + 16, 44), theme.PROMPT, theme.MUTED, room=1560 - x)


def _games_played(tally: Tally) -> str:
    """With those that the wins and lengths leave out."""
    stopped, failed = tally.stopped, len(tally.failures)
    words = counted(tally.games, "game") + f", {stopped} stopped before a result" * bool(stopped)
    return words + f"; {failed} more failed" * bool(failed)


def _panel(canvas: Canvas, area: FRect, title: str, note: str) -> FRect:
    """Draw a panel, and give the room inside it."""
    canvas.panel(area)
    canvas.text(title, (area.left + _MARGIN, area.top + 22), theme.CAPS, theme.GOLD)
    canvas.text(note, (area.right - _MARGIN, area.top + 22), theme.DETAIL, theme.MUTED, RIGHT)
    return FRect(area.left + _MARGIN, area.top + _HEAD, area.w - 2 * _MARGIN, area.h - _HEAD - 14)


def _map(canvas: Canvas, area: FRect, study: Study, tally: Tally) -> None:
    inner = _panel(canvas, area, "Movement and losses", "")
    if not study.shares_terrain:
        note = "What the players place differs from game to game, so it is not drawn."
        canvas.text(note, (inner.left, inner.bottom - 6), theme.DETAIL, theme.MUTED)
        inner.h -= 22
    room = canvas.pixels(inner).size
    canvas.picture(heat_map(*study.table(), tally.movement, tally.losses, room), inner.center)
    y, x = area.top + 22, inner.right
    x -= canvas.text("pieces lost", (x, y), theme.DETAIL, theme.MUTED, RIGHT) + 12
    loss_dot(canvas.surface, (x * canvas.scale, y * canvas.scale), canvas.px(4))
    x -= 30 + canvas.text("many moves", (x - 22, y), theme.DETAIL, theme.MUTED, RIGHT)
    for step in range(100):
        canvas.fill(FRect(x - 100 + step, y - 4, 1, 8), heat_colour(step / 99).hex)
    canvas.text("few", (x - 104, y), theme.DETAIL, theme.MUTED, RIGHT)


def _wins(canvas: Canvas, area: FRect, study: Study, tally: Tally) -> None:
    inner = _panel(canvas, area, "Wins", f"of {tally.finished}, with 95% intervals")
    for row, seat in enumerate((*range(tally.seats), None)):
        share, y = tally.won(seat), inner.top + row * _WIN_ROW + 8
        canvas.text(study.seat_name(seat), (inner.left, y), theme.STRONG, room=inner.w - 120)
        low, high = share.interval
        words = f"{share.rate:.0%} ({low:.0%}–{high:.0%})" if share.whole else "no result"
        canvas.text(words, (inner.right, y), theme.BODY, align=RIGHT)
        _bar(canvas, FRect(inner.left, y + 14, inner.w, 10), share.rate, _colour(study, seat))
        whisker = FRect(inner.left + low * inner.w, y + 18, (high - low) * inner.w, 2)
        for line in (whisker, *(FRect(x - 1, y + 12, 2, 14) for x in (whisker.x, whisker.right))):
            canvas.fill(line, theme.TEXT)


def _length(canvas: Canvas, area: FRect, tally: Tally) -> None:
    turns = spread(tally.turns)
    note = "median {median:g}, mean {mean:.1f}".format(**turns) if turns else "no game ended"
    inner = _panel(canvas, area, "Length in turns", note)
    if not tally.turns:
        return
    least, span = min(tally.turns), max(tally.turns) - min(tally.turns) + 1
    size = ceil(span / _MOST_COLUMNS)
    counts, columns = Counter((it - least) // size for it in tally.turns), ceil(span / size)
    width, floor = inner.w / max(columns, 6), inner.bottom - 18
    for column in range(columns):
        x = inner.left + column * width
        height = (floor - inner.top - 18) * counts[column] / max(counts.values())
        canvas.fill(FRect(x + 1, floor - height, width - 2, height), theme.GOLD)
        if counts[column] and text.width(games := str(counts[column]), theme.KEY) < width:
            canvas.text(games, (x + width / 2, floor - height - 9), theme.KEY, theme.TEXT, CENTRE)
        if column % ceil(columns / 8) == 0:
            at = x + width / 2, floor + 13
            canvas.text(str(least + column * size), at, theme.DETAIL, theme.MUTED, CENTRE)


def _endings(canvas: Canvas, area: FRect, study: Study, tally: Tally) -> None:
    inner = _panel(canvas, area, "How games ended", "winner · how")
    rows = [
        (
            f"{study.seat_name(it.winner)} · {it.how}",
            str(games),
            games / tally.finished,
            _colour(study, it.winner),
        )
        for it, games in tally.ways.most_common()
    ]
    _bars(canvas, inner, rows)


def _rules(canvas: Canvas, area: FRect, study: Study, tally: Tally) -> None:
    """The scenario's own rules come first, since they are what its designer can change."""
    inner = _panel(canvas, area, "Rules", "share of games · events a game")
    own, games = study.own_rules, max(tally.games, 1)
    order = sorted(
        {*tally.rules, *own},
        key=lambda it: (it not in own, -tally.games_with[it], -tally.rules[it], it),
    )
    rows = [
        (
            _rule_name(rule),
            f"{tally.games_with[rule] / games:.0%} · {tally.rules[rule] / games:.1f}"
            if tally.rules[rule]
            else "no events",
            tally.games_with[rule] / games,
            theme.GOLD if rule in own else theme.FAINT,
        )
        for rule in order
    ]
    _bars(canvas, inner, rows)


def _bars(canvas: Canvas, area: FRect, rows: list[tuple[str, str, float, str]]) -> None:
    """As many rows of a label, a figure, a share and a colour as fit; the rest are counted."""
    shown = rows[: int((area.h - 14) // _BAR_ROW)]
    for row, (label, figure, share, colour) in enumerate(shown):
        y = area.top + row * _BAR_ROW + 6
        taken = canvas.text(figure, (area.right, y), theme.DETAIL, theme.MUTED, RIGHT)
        canvas.text(label, (area.left, y), theme.DETAIL, room=area.w - taken - 10)
        _bar(canvas, FRect(area.left, y + 10, area.w, 4), share, colour)
    if left_out := len(rows) - len(shown):
        canvas.text(f"and {left_out} more", (area.left, area.bottom - 6), theme.DETAIL, theme.MUTED)


def _bar(canvas: Canvas, area: FRect, share: float, colour: str) -> None:
    canvas.fill(area, theme.RAISED)
    if share:
        canvas.fill(FRect(area.topleft, (area.w * share, area.h)), colour)


def _colour(study: Study, seat: Seat | None) -> str:
    return theme.FAINT if seat is None else scene_class(study.entry).teams[seat].colour


def _rule_name(rule: RuleId) -> str:
    return cards()[rule].title if rule in cards() else rule
