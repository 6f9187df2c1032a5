"""The hard player's look ahead: it plans the whole side's turn at once, and the turn after.

Each miniature's plans are carried on into the next turn. The search then finds the one plan apiece
that makes the most between them, given that a vessel pays a side only once in a turn and that an
enemy need be tied down only once.
"""

from collections.abc import Iterator, Mapping
from heapq import nlargest
from typing import NamedTuple

from game.ai.goals.market.outlook import Outlook, Plan, ap_to_cover
from game.ai.goals.market.posts import Post
from game.board.measure import within
from game.engine.records import PieceId
from game.rules.alkemy.miniatures import Miniature

BREADTH = 120
"""The part-made plans kept at each step. The budget is in work, so a seed gives the same game."""
_LINES = 24
"""The most lines of play weighed for one miniature."""
_POSTS_AHEAD = 3
_NEXT_TURN = 0.9
_SPARE = 0.25
"""An action point left over next turn."""
_TIED = 0.35
"""The blows that it costs to leave a combat next turn."""
_UNEMPLOYED = 0.5
"""The next turn of one that has no vessel of its own."""


class _Line(NamedTuple):
    worth: float
    claims: int
    """A bit for each vessel worked now, each held next turn, and each enemy tied down."""
    plan: Plan


class _Claims(dict[tuple[str, str], int]):
    def of(self, kind: str, *keys: str) -> int:
        return sum(self.setdefault((kind, key), 1 << len(self)) for key in keys)


def _next_turn(miniature: Miniature, post: Post, walk: float, tied: bool) -> float:
    """The points that it should make at a post next turn, from so far away."""
    left: float = miniature.profile.ap - max(ap_to_cover(miniature, walk), tied)
    points = 0.0
    for _ in post.vessels:
        if left > 0:
            points += min(left, 1) * 1.15 + min(max(left - 1, 0), 1) * 0.85
            left = max(left - 1.5, 0)
    return points + _SPARE * left - 0.03 * walk


def _lines(outlook: Outlook, miniature: Miniature, plan: Plan, claims: _Claims) -> Iterator[_Line]:
    weight = _NEXT_TURN * outlook.future
    if plan.post and plan.ends is None:
        ahead = [(plan.post, plan.short)]
    else:
        ahead = list(zip(outlook.posts, outlook.walks(plan.ends or miniature.centre), strict=True))
    held = nlargest(
        _POSTS_AHEAD,
        (
            (_next_turn(miniature, post, walk, plan.tied), claims.of("held", *post.vessels))
            for post, walk in ahead
        ),
    )
    idle = min(_UNEMPLOYED, held[0][0] - 0.1) if held else 0.0
    taken = claims.of("worked", *plan.works) | claims.of(
        "tied", *([plan.pins] if plan.pins else [])
    )
    base = plan.value - plan.place - weight * _TIED * plan.tied
    for later, holds in (*held, (idle, 0)):
        yield _Line(base + weight * later, taken | holds, plan)


def plan_together(outlook: Outlook, choices: Mapping[PieceId, list[Plan]]) -> list[Plan]:
    """One plan for each miniature. Each must have a plan to do nothing among its choices."""
    claims = _Claims()
    beam: dict[int, tuple[float, tuple[Plan, ...]]] = {0: (0.0, ())}
    for piece, plans in choices.items():
        best: dict[int, _Line] = {}
        for plan in plans:
            for line in _lines(outlook, outlook.battle.pieces[piece], plan, claims):
                if line.claims not in best or line.worth > best[line.claims].worth:
                    best[line.claims] = line
        alone = best.pop(0)
        better = (line for line in best.values() if line.worth > alone.worth)
        lines = [*nlargest(_LINES, better, key=lambda line: line.worth), alone]
        grown: dict[int, tuple[float, tuple[Plan, ...]]] = {}
        for taken, (total, chosen) in beam.items():
            for worth, wanted, plan in lines:
                key = taken | wanted
                if not taken & wanted and (key not in grown or total + worth > grown[key][0]):
                    grown[key] = total + worth, (*chosen, plan)
        beam = dict(nlargest(BREADTH, grown.items(), key=_promise))
    return list(max(beam.values(), key=lambda entry: entry[0])[1])


def at_stake(outlook: Outlook, plan: Plan) -> float:
    """What a plan loses if the enemy has a go first, and spends it on spoiling this one."""
    own, enemies = outlook.battle.pieces[plan.piece], outlook.battle.on_table(1 - outlook.seat)
    stake = plan.urgent / 2 if plan.pins else 0.0
    for vessel in plan.works[:2]:
        marks = outlook.facts.site(vessel).marks
        theirs = max((outlook.threats[it.id].get(vessel, 0.0) for it in enemies), default=0.0)
        they_close = 1.0 if theirs and 1 - outlook.seat in marks else 0.5 * (theirs > 1)
        if outlook.seat in marks:
            stake += theirs * (1 - outlook.seat not in marks)
        else:
            stake += plan.points * they_close + plan.closes * theirs * (they_close < 1)
    exposed = not own.foes and any(
        it.ap > it.activated and not (it.foes or it.halted) and within(own, it, it.profile.charge)
        for it in enemies
    )
    return stake + (0.5 if plan.post is None and own.ap < 3 else 0.15) * exposed * plan.points / 2


def _promise(entry: tuple[int, tuple[float, tuple[Plan, ...]]]) -> float:
    """What is claimed is lost to those still to choose, so each claim counts a little against."""
    taken, (total, _) = entry
    return total - 0.5 * taken.bit_count()
