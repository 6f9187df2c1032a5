"""Plans that hurt or hinder the enemy: charging, fighting and shooting."""

from collections.abc import Iterator, Mapping
from itertools import product

from msgspec.structs import replace

from game.ai.goals.eye import chance_within
from game.ai.goals.market.errands import resting, standing
from game.ai.goals.market.keepers import IN_COMBAT
from game.ai.goals.market.outlook import WATCH, Outlook, Plan, reach_with
from game.board.measure import gap
from game.board.paths import Route
from game.engine.actions import Move
from game.rules.alkemy import blows, odds, routes, skills
from game.rules.alkemy.battle import REACH
from game.rules.alkemy.blows import CombatCard
from game.rules.alkemy.charges import STEALTH_RANGE, Charge, Engage, immune
from game.rules.alkemy.combat import Fight
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.shooting import Shoot
from game.rules.alkemy.shots import cover_throw, has_marksman_left, shot_blow
from game.rules.alkemy.sight import covers, sees
from game.rules.alkemy.turn import spendable

_LOST = 1.2
"""A point that the enemy cannot make is a little more than a point: it closes nothing either."""
_HARRYING = 0.2
"""The part of an enemy's points for this turn that blows take, beyond the action that it must
spend to break away."""
_SITTING_ON = 0.6
"""Keeping an enemy that stands at a vessel in combat into the next turn."""
_FALLING_SHORT = 0.4
_SURE = 0.95
"""How likely a charge must look for it to be worth the walk that comes first."""
_TARGETS_WEIGHED = 3


def trade(outlook: Outlook, own: Miniature, foe: Miniature, charging: bool = False) -> float:
    """What an exchange of Normal attacks would gain, less what it would cost."""
    battle = outlook.battle
    dealt = odds.damage(blows.attack(battle, own, foe, ("normal", "normal"), charging))
    gain = outlook.harm(foe, dealt) * (1.4 if own.has("follow-up") else 1)
    at_reach = own.has("reach") and not foe.has("reach") and (charging or gap(own, foe) > 0.01)
    if at_reach or foe.stumbled or not skills.can_react(battle, foe):
        return gain
    taken = odds.damage(blows.attack(battle, foe, own, ("normal", "normal")))
    return gain + 2 * WATCH - outlook.harm(own, taken) * (1.2 if foe.has("follow-up") else 0.85)


def _nearest(
    outlook: Outlook, miniature: Miniature, inches: float
) -> list[tuple[float, Miniature]]:
    gaps = (
        (outlook.judged(miniature, it, gap(miniature, it)), it)
        for it in outlook.battle.enemies(miniature)
    )
    return sorted((it for it in gaps if it[0] <= inches), key=lambda it: it[0])


def charges(outlook: Outlook, miniature: Miniature, ap: int) -> Iterator[Plan]:
    if miniature.halted or miniature.foes or ap < 1:
        return
    profile, stop = miniature.profile, REACH * miniature.has("reach")
    furthest = profile.charge + stop + profile.walk * (ap > 1)
    for apart, enemy in _nearest(outlook, miniature, furthest)[:_TARGETS_WEIGHED]:
        if enemy.id in miniature.daunted:
            continue
        limit = STEALTH_RANGE if enemy.has("stealth") else profile.charge + stop
        if apart <= limit and (plan := _charge(outlook, miniature, enemy, ap)):
            yield plan
        elif ap > 1 and 2 < apart <= limit + profile.walk - 1:
            yield from _closing(outlook, miniature, enemy, ap)


def _onslaught(outlook: Outlook, own: Miniature, enemy: Miniature, ap: int) -> tuple[float, ...]:
    """The worth in blows, in the enemy's lost points and in position of a charge that arrives."""
    place = standing(outlook, own, enemy.centre) * IN_COMBAT
    if outlook.level == "hard":
        return *_foreseen_onslaught(outlook, own, enemy, ap), place
    material = trade(outlook, own, enemy, charging=True)
    spent = replace(enemy, ap=max(enemy.ap - 1, 0))
    material += max(trade(outlook, own, spent), 2 * WATCH) * (ap - 1)
    if outlook.level == "easy":
        return material + 0.5, 0.0, place
    if not enemy.foes and min(outlook.walks(enemy.centre), default=1) == 0:
        material += _SITTING_ON * outlook.future
    now = outlook.threat_of(enemy)
    return material, now - outlook.from_combat(enemy) + _HARRYING * now, place


def _foreseen_onslaught(
    outlook: Outlook, own: Miniature, enemy: Miniature, ap: int
) -> tuple[float, float]:
    """The blows of the whole activation, and what the enemy will then be able to do about it."""
    battle = outlook.battle
    helpless = not skills.can_react(battle, enemy)
    heaviest: CombatCard = "quick" if own.profile.damage[0] > own.profile.damage[-1] else "brutal"
    cards: tuple[CombatCard, CombatCard] = ("normal", "normal")
    if helpless:
        cards = heaviest, "inactive"
    dealt = {0: 1.0}
    for n in range(ap):
        blow = odds.damage(blows.attack(battle, own, enemy, cards, charging=not n))
        dealt = _added(dealt, blow, enemy.life)
    falls = dealt.get(enemy.life, 0.0)
    material = outlook.harm(enemy, dealt) * (1.3 if own.has("follow-up") else 1)
    if not helpless and not (own.has("reach") and not enemy.has("reach")):
        taken = odds.damage(blows.attack(battle, enemy, own, ("normal", "normal")))
        material -= 0.85 * min(ap, enemy.ap) * outlook.harm(own, taken)
    now = outlook.threat_of(enemy)
    left = outlook.from_combat(enemy)
    denied = _LOST * (now - left * (1 - falls)) + 0.15 * now
    if not enemy.foes:
        waiting = min(outlook.walks(enemy.centre), default=1) == 0
        # With a third action point it can step away next turn and still score in full.
        next_turn = 0.3 + 0.8 * (waiting and enemy.profile.ap < 3)
        material += (next_turn * (1 - falls) + 1.5 * falls) * outlook.future
    return material, denied


def _added(one: Mapping[int, float], other: Mapping[int, float], most: int) -> dict[int, float]:
    sums: dict[int, float] = {}
    for (a, p), (b, q) in product(one.items(), other.items()):
        sums[min(a + b, most)] = sums.get(min(a + b, most), 0.0) + p * q
    return sums


def _run_up(outlook: Outlook, own: Miniature, enemy: Miniature) -> tuple[Route, float] | None:
    """The way of a charge from where it stands, and how likely that looks to be short enough."""
    battle = outlook.battle
    if not (own.has("leap") or sees(battle, own, enemy)):
        return None
    stop, allowance = REACH * own.has("reach"), own.profile.charge
    route = routes.route_into(battle, own, [enemy], stop, allowance * (1 + outlook.eye))
    if route is None:
        return None
    chance = chance_within(outlook.judged(own, enemy, route.cost), allowance, outlook.eye)
    if enemy.has("stealth"):
        apart = outlook.judged(own, enemy, gap(own, enemy))
        chance *= chance_within(apart, STEALTH_RANGE, outlook.eye)
    return route, chance


def _charge(outlook: Outlook, own: Miniature, enemy: Miniature, ap: int) -> Plan | None:
    if (found := _run_up(outlook, own, enemy)) is None:
        return None
    battle, (route, chance) = outlook.battle, found
    material, denied, place = _onslaught(outlook, own, enemy, ap)
    rest = resting(outlook, own, ap)
    gain = chance * (material + denied + place - rest.value) - (1 - chance) * _FALLING_SHORT
    if immune(enemy):
        nerve = odds.opposed(*(skills.mind_throw(battle, it) for it in (own, enemy)))
        gain, chance = gain * nerve, chance * nerve
    if denied > material:
        why = "helps to keep it tied up" if enemy.foes else "keeps it from scoring freely"
    elif skills.can_react(battle, enemy):
        why = "is worth the blows that it risks"
    else:
        why = "strikes while it cannot strike back"
    return Plan(
        own.id,
        rest.value + gain,
        f"A charge at {enemy.name} {why}.",
        Charge(own.id, enemy.id),
        urgent=2 * chance * denied,
        place=chance * place + (1 - chance) * rest.place,
        ends=route.end,
        tied=True,
        pins=enemy.id,
    )


def _closing(outlook: Outlook, own: Miniature, enemy: Miniature, ap: int) -> Iterator[Plan]:
    material, denied, place = _onslaught(outlook, own, enemy, ap - 1)
    value = 0.8 * (material + denied) + place
    if value <= resting(outlook, own, ap).value:
        return
    route = routes.advance(outlook.battle, own, enemy, own.profile.walk)
    found = route.cost > 0.5 and _run_up(outlook, replace(own, at=route.end), enemy)
    if found and found[1] >= _SURE:
        reason = f"A walk brings {own.name} near enough to charge {enemy.name}."
        action = Move(own.id, route.path)
        yield Plan(
            own.id,
            value,
            reason,
            action,
            urgent=denied,
            place=place,
            ends=enemy.centre,
            tied=True,
            pins=enemy.id,
        )


def _may_be_attacked(outlook: Outlook, miniature: Miniature) -> bool:
    """Whether an enemy with action points is fighting it, or is free and near enough to."""
    for enemy in outlook.battle.enemies(miniature):
        profile, ap = enemy.profile, spendable(enemy)
        if ap > 0 and enemy.id in miniature.foes:
            return True
        if ap < 1 or enemy.foes:
            continue
        charge = profile.charge + REACH * enemy.has("reach")
        shot = profile.weapon.range if profile.weapon else 0
        reach = reach_with(enemy, ap - 1) + max(charge, shot)
        if outlook.judged(miniature, enemy, gap(miniature, enemy)) <= reach:
            return True
    return False


def fights(outlook: Outlook, miniature: Miniature, ap: int) -> Iterator[Plan]:
    battle = outlook.battle
    if ap < 1 or not miniature.foes:
        return
    # An action point that is kept for an attack that cannot come is worth nothing.
    unwatched = WATCH * (outlook.enemy_can_act and not _may_be_attacked(outlook, miniature))
    for foe in battle.adversaries(miniature):
        gain = trade(outlook, miniature, foe)
        drained = 0.5 * outlook.threat_of(foe) * (outlook.level != "easy")
        rest = resting(outlook, miniature, ap - 1)
        reason = f"{miniature.name} gains more by fighting {foe.name} than by leaving."
        if miniature.halted:
            reason = (
                f"{miniature.name} cannot move again this turn, so it should strike {foe.name}."
            )
        action: Fight | Engage = Fight(miniature.id, foe.id)
        if blows.held_off(miniature, foe) and not miniature.halted:
            reason = f"{miniature.name} cannot strike at Reach, so it should close with {foe.name}."
            action = Engage(miniature.id, foe.id)
        elif not blows.can_strike(miniature, foe):
            continue
        value = rest.value + gain + drained + unwatched
        yield Plan(
            miniature.id,
            value,
            reason,
            action,
            urgent=drained,
            place=rest.place,
            ends=rest.ends,
            tied=True,
        )


def shots(outlook: Outlook, miniature: Miniature) -> Iterator[Plan]:
    """Each is valued by itself, apart from the rest of the turn."""
    battle, weapon = outlook.battle, miniature.profile.weapon
    if weapon is None or miniature.foes:
        return
    seen = (
        it for it in _nearest(outlook, miniature, weapon.range) if sees(battle, miniature, it[1])
    )
    for _, (apart, enemy) in zip(range(_TARGETS_WEIGHED), seen, strict=False):
        carries = chance_within(apart, weapon.range, outlook.eye)
        gain = carries * _shot(outlook, miniature, enemy, apart)
        guess = outlook.judged(miniature, enemy, gap(miniature, enemy) + enemy.radius)
        reason = f"{miniature.name} can spare an action point for a shot at {enemy.name}."
        action = Shoot(miniature.id, enemy.id, round(guess, 2))
        yield Plan(miniature.id, gain, reason, action)


def _shot(outlook: Outlook, shooter: Miniature, target: Miniature, apart: float) -> float:
    battle, close = outlook.battle, apart <= shooter.profile.charge
    aim = min(1.0, target.radius / ((apart + target.radius) * outlook.eye or 1e-9))
    aimed, wild = (
        odds.damage(shot_blow(battle, shooter, target, it, close)) for it in (True, False)
    )

    def harm(victim: Miniature) -> float:
        return aim * outlook.harm(victim, aimed) + (1 - aim) * outlook.harm(victim, wild)

    found = [] if has_marksman_left(shooter) else covers(battle, shooter, target)
    if not found or outlook.level == "easy":
        return harm(target)
    saved = odds.success(cover_throw(target))
    takers = (battle.pieces[it.takers[0]] for it in found if it.takers)
    friendly_fire = max((harm(it) for it in takers if it.seat == shooter.seat), default=0.0)
    return (1 - saved) * harm(target) - saved * friendly_fire
