"""Plans that race for points: getting to a vessel, and working it."""

from collections.abc import Iterator

from game.ai.goals.market.keepers import HOLDING, IN_COMBAT, cost_of_distance
from game.ai.goals.market.outlook import WATCH, Outlook, Plan, ap_to_cover, reach_with
from game.ai.goals.market.posts import OVERSTATED, Post
from game.board.bases import Disc
from game.engine.actions import Action, Move
from game.engine.records import Point, TerrainId
from game.rules.alkemy import blows, odds, routes, skills
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.movement import Run, hinderers, quickest
from game.rules.alkemy.strikes import PartingBlow
from game.rules.alkemy.turn import spendable
from game.scenarios.market.facts import ATTACKER
from game.scenarios.market.vessels import Check, Complete
from game.scenarios.market.victory import needs_points

_DENIAL = 0.9
"""The weight of what closing a vessel takes from the enemy, for a player who looks ahead."""
_SURPLUS = 0.1
"""The worth of a point past the goal, when all that matters is to keep the enemy from it."""


def holding(outlook: Outlook, miniature: Miniature, post: Post, walk: float) -> float:
    """The worth of ending the turn so far from a post."""
    shares = sorted(outlook.share(miniature, it) for it in post.vessels)
    second = 0.25 * (miniature.profile.ap - 1) * sum(shares[:-1])
    return (HOLDING * (shares[-1] + second) - cost_of_distance(miniature, walk)) * outlook.future


def standing(outlook: Outlook, miniature: Miniature, at: Point) -> float:
    walks = zip(outlook.posts, outlook.walks(at), strict=True)
    return max((holding(outlook, miniature, post, walk) for post, walk in walks), default=0.0)


def resting(outlook: Outlook, miniature: Miniature, ap: int) -> Plan:
    """The plan to do nothing more this turn."""
    place, tied = standing(outlook, miniature, miniature.centre), bool(miniature.foes)
    place = min(place, place * IN_COMBAT) if tied else place
    pressed = any(spendable(it) > 0 for it in outlook.battle.adversaries(miniature))
    value = place + WATCH * max(ap, 0) * (1 + pressed) * outlook.enemy_can_act
    return Plan(miniature.id, value, "", place=place, ends=miniature.centre, tied=tied)


def _work(
    outlook: Outlook, miniature: Miniature, post: Post, ap: float
) -> tuple[float, float, float, tuple[TerrainId, ...]]:
    """The points to be had at a post, those denied, the AP left, and the vessels in order."""
    points = denied = 0.0
    worked, needed = [], needs_points(outlook.battle, miniature.seat)
    for vessel in sorted(post.vessels, key=lambda it: -_promise(outlook, miniature, it)):
        if ap <= 0 or not outlook.available(vessel, miniature.seat):
            continue
        worked.append(vessel)
        share = min(ap, 1)
        if miniature.seat in outlook.facts.site(vessel).marks:
            closes, gained, ap = share, 2 * share, ap - share
        else:
            found = 0.75 if miniature.uchronia else 0.5
            closes = found * min(ap - share, 1)
            gained, ap = share + 2 * closes + 0.3 * (found - closes), ap - share - closes
        points += gained if needed else _SURPLUS * gained
        if outlook.level == "hard" or not needed:
            denied += _DENIAL * closes * outlook.threat_at(vessel)
    return points, denied, ap, tuple(worked)


def _promise(outlook: Outlook, miniature: Miniature, vessel: TerrainId) -> float:
    return 3 * (miniature.seat in outlook.facts.site(vessel).marks) + outlook.threat_at(vessel)


def parting_risk(outlook: Outlook, miniature: Miniature) -> float:
    battle = outlook.battle
    foes = hinderers(battle, miniature)
    if not foes:
        return 0.0
    caught = odds.opposed(*map(skills.reflexes_throw, (quickest(miniature, foes), miniature)))
    parting = (blows.free_attack(battle, foe, miniature, PartingBlow.shift) for foe in foes)
    return caught * sum(outlook.harm(miniature, odds.damage(blow)) for blow in parting)


def _released(outlook: Outlook, miniature: Miniature) -> float:
    """The points that its leaving hands back to the enemies that it alone ties down."""
    if outlook.level == "easy":
        return 0.0
    foes = (it for it in outlook.battle.adversaries(miniature) if it.foes == (miniature.id,))
    return sum(map(outlook.lost_by_being_tied, foes))


def errands(outlook: Outlook, miniature: Miniature, ap: int) -> Iterator[Plan]:
    """A plan for each post that it could work or make for with so many action points."""
    if ap < 1:
        return
    risk = parting_risk(outlook, miniature) + _released(outlook, miniature)
    for post, walk in zip(outlook.posts, outlook.walks(miniature.centre), strict=True):
        if not walk and not miniature.foes:
            if plan := _on_the_spot(outlook, miniature, post, ap):
                yield plan
        elif not miniature.halted and (
            plan := _setting_out(outlook, miniature, post, ap, walk, risk)
        ):
            yield plan


def _on_the_spot(outlook: Outlook, miniature: Miniature, post: Post, ap: int) -> Plan | None:
    points, denied, left, works = _work(outlook, miniature, post, ap)
    if not works:
        return None
    vessel, place = works[0], standing(outlook, miniature, miniature.centre)
    action: Action = Check(miniature.id, vessel)
    reason = f"A check earns {miniature.name}'s side 1 point, and may open the way to 2 more."
    if miniature.seat in outlook.facts.site(vessel).marks:
        deed = "A sample" if miniature.seat == ATTACKER else "A seal"
        action = Complete(miniature.id, vessel)
        reason = f"{deed} earns 2 points and closes this vessel for the turn."
    value, urgent = points + denied + place + 3 * WATCH * left, points + 2 * denied
    return Plan(
        miniature.id,
        value,
        reason,
        action,
        urgent=urgent,
        place=place,
        ends=miniature.centre,
        works=works,
        points=points / max(len(works), 1),
    )


def _setting_out(
    outlook: Outlook, miniature: Miniature, post: Post, ap: int, walk: float, risk: float
) -> Plan | None:
    open_there = any(outlook.available(it, miniature.seat) for it in post.vessels)
    in_time = open_there and walk <= reach_with(miniature, ap - 1) + OVERSTATED
    close_call = outlook.level == "hard" and abs(walk - reach_with(miniature, ap)) < 1
    if in_time or close_call or not walk:
        route = outlook.way(miniature, post, walk)
        if route is None:
            return None
        walk = max(route.cost, 0.01)
    left = ap - ap_to_cover(miniature, walk)
    points, denied, spare, works = _work(outlook, miniature, post, max(left, 0))
    short = max(walk - reach_with(miniature, ap), 0.0)
    place = holding(outlook, miniature, post, short)
    value = points + denied + place + WATCH * spare * outlook.enemy_can_act - risk
    soon = short <= reach_with(miniature, miniature.profile.ap - 1)
    when = " and work it this turn" if points else " to work it next turn" * soon
    reason = f"{miniature.name} can {'get nearer to' if short else 'reach'} the {post.name}{when}."
    # Of two equal plans the shorter walk is the safer.
    value -= 0.005 * walk + 0.03
    return Plan(
        miniature.id,
        value,
        reason,
        post=post,
        ap=ap,
        urgent=points + 2 * denied,
        place=place,
        short=short,
        works=works,
        points=points / max(len(works), 1),
    )


def first_move(outlook: Outlook, miniature: Miniature, post: Post, ap: int) -> Action | None:
    """Walks come before a run, which ends all movement."""
    battle, profile = outlook.battle, miniature.profile
    walk = outlook.walks(miniature.centre)[outlook.posts.index(post)]
    route = outlook.way(miniature, post, walk)
    cost = route.cost if route else walk
    runs = min(ap, ap_to_cover(miniature, cost)) == 2 and cost > 2 * profile.walk
    allowance = profile.run if runs else profile.walk
    path = route and (
        route.path if route.cost <= allowance else battle.table.until_spent(route.path, allowance)
    )
    if (
        not path
        or not battle.table.fits(miniature.placed(path[-1]))
        or routes.touched_enemy(battle, miniature, path[-1])
    ):
        path = routes.advance(
            battle, miniature, Disc(route.end if route else post.at), allowance
        ).path
    if battle.table.cost(path) < min(cost, 1.0) / 2:
        return None
    return Run(miniature.id, path) if runs else Move(miniature.id, path)
