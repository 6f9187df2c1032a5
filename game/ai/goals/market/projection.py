"""The hard player's look ahead: the rest of this turn and the next, played out on averages.

Both sides take goes in turn, each sending the miniature that gains most to a post. A vessel is open
or marked to a degree, so one pass gives the expected points with no dice.
"""

from dataclasses import dataclass, replace

from game.ai.goals.market.outlook import Outlook, Plan, ap_to_cover, reach_with
from game.engine.records import PieceId, Seat
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.turn import spendable

PLANS_PLAYED_OUT = 8
"""For one decision: the budget is counted in work, so that a seed always gives the same game."""
_NEXT_TURN = 0.6
_DENIAL = 0.5
_TIED = 0.6
"""How sure one that is in combat is of getting away with its action points."""
_PRIOR = 0.3
"""The weight kept by a plan's own score, which knows of things that the projection leaves out."""


@dataclass(slots=True)
class _Hand:
    """A miniature, as far as the race for points is concerned."""

    miniature: Miniature
    ap: float
    walks: list[float]
    tied: bool
    halted: bool


class _Race:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook, battle = outlook, outlook.battle
        index = {post.vessels[0]: n for n, post in enumerate(outlook.posts) if not post.vessels[1:]}
        self.posts = [[index[it] for it in post.vessels if it in index] for post in outlook.posts]
        sites = [outlook.facts.site(vessel) for vessel in index]
        self.marked = [[float(seat in it.marks) for it in sites] for seat in battle.seats]
        self.open = [
            [outlook.available(it, seat) / 2 - self.marked[seat][n] for it, n in index.items()]
            for seat in battle.seats
        ]
        self.hands: dict[PieceId, _Hand] = {
            it.id: _Hand(
                it, spendable(it) - it.down, outlook.walks(it.centre), bool(it.foes), it.halted
            )
            for seat in battle.seats
            for it in battle.on_table(seat)
        }

    def copy(self) -> "_Race":
        race = object.__new__(_Race)
        race.outlook, race.posts = self.outlook, self.posts
        race.marked = [it.copy() for it in self.marked]
        race.open = [it.copy() for it in self.open]
        race.hands = {key: replace(hand) for key, hand in self.hands.items()}
        return race

    def _fare(self, hand: _Hand, post: int) -> int:
        walk = hand.walks[post]
        if hand.halted and (walk or hand.tied):
            return 99
        return max(ap_to_cover(hand.miniature, walk), hand.tied)

    def _work(self, hand: _Hand, post: int, ap: float, done: bool) -> tuple[float, float]:
        """The points made and denied. If `done`, the vessels and the miniature are changed."""
        seat, sure = hand.miniature.seat, _TIED if hand.tied else 1.0
        marked, own, theirs = self.marked[seat], self.open[seat], self.open[1 - seat]
        points = denied = 0.0
        for n in self.posts[post]:
            if ap <= 0 or not (marked[n] or own[n]):
                continue
            first, second = min(ap, 1) * sure, min(max(ap - 1, 0), 1) * sure
            closes = marked[n] * first + own[n] * second / 2
            points += own[n] * first + 2 * closes
            denied += closes * theirs[n]
            ap -= own[n] * first + closes
            if done:
                marked[n] += own[n] * first / 2 - closes
                own[n] *= 1 - first
                theirs[n] *= 1 - closes
        if done:
            hand.ap, hand.tied = max(ap, 0), False
            hand.walks = self.outlook.walks_from(post)
        return points, denied

    def send(self, hand: _Hand, post: int) -> float:
        """Go to a post and work there, or get as near as may be."""
        left = hand.ap - self._fare(hand, post)
        if left >= 0:
            return self._work(hand, post, left, done=True)[0]
        short = hand.walks[post] - reach_with(hand.miniature, int(hand.ap))
        gone = hand.walks[post] - short
        onward = zip(hand.walks, self.outlook.walks_from(post), strict=True)
        hand.walks = [min(here + gone, short + there) for here, there in onward]
        hand.ap, hand.tied = 0, False
        return 0.0

    def go(self, seat: Seat, hands: list[_Hand]) -> float | None:
        """One side's best go, if it has any that scores."""
        best, chosen = 0.15, None
        for hand in hands:
            if hand.miniature.seat != seat or hand.ap < 0.5:
                continue
            furthest = reach_with(hand.miniature, int(hand.ap - 0.5))
            for post, walk in enumerate(hand.walks):
                if walk <= furthest and (left := hand.ap - self._fare(hand, post)) > 0:
                    points, denied = self._work(hand, post, left, done=False)
                    if (worth := points + _DENIAL * denied - 0.02 * walk) > best:
                        best, chosen = worth, (hand, post)
        return None if chosen is None else self.send(*chosen)

    def turn(self, seat: Seat) -> float:
        """The outlook's side's lead in points over the rest of a turn."""
        lead, passes, hands = 0.0, 0, list(self.hands.values())
        while passes < 2:
            points = self.go(seat, hands)
            passes = passes + 1 if points is None else 0
            lead += (points or 0) * (1 if seat == self.outlook.seat else -1)
            seat = 1 - seat
        return lead

    def refresh(self) -> None:
        """Those with nothing to score spend what they have left on getting nearer."""
        for hand in self.hands.values():
            if not (hand.tied or hand.halted) and hand.ap >= 1:
                closer = 0.8 * reach_with(hand.miniature, int(hand.ap))
                hand.walks = [max(walk - closer, 0) for walk in hand.walks]
            hand.ap, hand.halted = hand.miniature.profile.ap, False
        self.open = [[1 - it for it in marks] for marks in self.marked]


def _begin(race: _Race, plan: Plan) -> float:
    """Carry out a plan, and whatever its miniature can score afterwards in the same activation."""
    hand, points = race.hands[plan.piece], 0.0
    if plan.pins:
        enemy = race.hands[plan.pins]
        hand.ap, hand.tied, hand.walks = 0, True, enemy.walks
        enemy.ap, enemy.tied = max(enemy.ap - 0.5, 0), True
    elif plan.post:
        points = race.send(hand, race.outlook.posts.index(plan.post))
    else:
        hand.ap -= 1
    while (more := race.go(hand.miniature.seat, [hand])) is not None:
        points += more
    return points


def _played_out(start: _Race, plan: Plan) -> float:
    outlook, race = start.outlook, start.copy()
    lead = _begin(race, plan) + race.turn(1 - outlook.seat)
    if outlook.future:
        race.refresh()
        following = sum(race.copy().turn(first) for first in (0, 1)) / 2
        lead += _NEXT_TURN * outlook.future * following
    return lead + plan.material


def look_ahead(outlook: Outlook, ranked: list[tuple[float, Plan]]) -> list[tuple[float, Plan]]:
    """The leading plans in the order of where they lead, and then the rest."""
    leading, rest = ranked[:PLANS_PLAYED_OUT], ranked[PLANS_PLAYED_OUT:]
    if len(leading) > 1:
        start = _Race(outlook)
        leading.sort(key=lambda pair: -(_played_out(start, pair[1]) + _PRIOR * pair[0]))
    return leading + rest
