"""Exact chances, worked from the same numbers that the dice are rolled against."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.engine.errors import BadInput
from game.engine.wording import with_article
from game.rules.mordheim.attacks import (
    HELMET,
    SEVERITY,
    Attack,
    Fighter,
    Hurdle,
    blow,
    can_be_parried,
    chance_to_clear,
    injury_result,
    parry_priority,
    parry_rolls,
    parry_target,
    plain_hit,
    weapons_struck,
)
from game.rules.mordheim.damage import ORDINARY, Critical, critical
from game.rules.mordheim.gear import item
from game.rules.mordheim.warriors import Profile, Warrior

if TYPE_CHECKING:
    from icepool import Die


class Odds(Struct, frozen=True):
    """How some attacks on one warrior end. The chances allow for the tests and for any parry."""

    attacks: tuple[Attack, ...]
    wounded: float
    """At least one wound gets through."""
    knocked_down: float
    stunned: float
    out_of_action: float
    parry: bool = False
    tests: tuple[Hurdle, ...] = ()
    helpless: bool = False
    """Whether he is put out of action with no dice."""

    @property
    def injured(self) -> float:
        return self.knocked_down + self.stunned + self.out_of_action

    def after(self, *tests: Hurdle) -> Odds:
        """The same attacks, made only if these tests are passed."""
        share = chance_to_clear(tests)
        chances = self.wounded, self.knocked_down, self.stunned, self.out_of_action
        wounded, down, stunned, out = (share * it for it in chances)
        tests = self.tests + tests
        return Odds(self.attacks, wounded, down, stunned, out, self.parry, tests, self.helpless)

    def or_else(self, test: Hurdle, worse: Odds) -> Odds:
        """These attacks if the test is passed, and the worse ones if it is not."""
        good, miss = self.after(test), 1 - chance_to_clear([test])
        return replace(
            good,
            wounded=good.wounded + miss * worse.wounded,
            knocked_down=good.knocked_down + miss * worse.knocked_down,
            stunned=good.stunned + miss * worse.stunned,
            out_of_action=good.out_of_action + miss * worse.out_of_action,
        )


class _Blow(NamedTuple):
    """An attack as bare numbers, so that like attacks share one answer."""

    to_hit: int | None
    reroll: bool
    parriable: bool
    priority: tuple[int, ...]
    to_wound: int
    criticals: bool
    save: int
    stuns: bool
    wounds: int


class _Harm(NamedTuple):
    wounds_left: int
    wounded: bool = False
    severity: int = 0
    critical_used: bool = False


def odds_against(
    target: Warrior, attacks: Sequence[Attack], *, melee: bool = False, parries: int = 0
) -> Odds:
    if melee and attacks and target.stance == "stunned":
        return Odds(tuple(attacks), 1, 0, 0, 1, helpless=True)
    blows = tuple(
        _Blow(
            it.to_hit.needed if it.to_hit else None,
            bool(it.reroll),
            can_be_parried(it, target),
            parry_priority(it, target),
            it.to_wound.needed,
            it.criticals,
            it.save.needed,
            it.stuns,
            2 if it.fire and target.has("flammable") else 1,
        )
        for it in attacks
    )
    wounded, down, stunned, out = _chances(blows, target.wounds_left, parries, melee)
    if melee and target.fallen:
        down, stunned, out = 0, 0, wounded
    shrugged = 1.0 if target.has("undead") else HELMET.chance() * ("helmet" in target.gear)
    down, stunned = down + stunned * shrugged, stunned * (1 - shrugged)
    if target.stance == "stunned":
        down, stunned = 0, down + stunned
    parry = parries > 0 and any(it.parriable for it in blows)
    return Odds(tuple(attacks), wounded, down, stunned, out, parry)


def melee_odds(attacker: Fighter, defender: Fighter) -> Odds:
    """All of one fighter's attacks on another."""
    attacks = [blow(attacker, weapon, defender) for weapon in weapons_struck(attacker)]
    return odds_against(defender.warrior, attacks, melee=True, parries=parry_rolls(defender))


def hit_odds(strength: int, target: Warrior, source: str = "hit") -> Odds:
    """One automatic hit that nobody strikes."""
    return odds_against(target, [plain_hit(strength, target, source)])


@lru_cache(maxsize=4096)
def _chances(
    blows: tuple[_Blow, ...], wounds: int, parries: int, melee: bool
) -> tuple[float, float, float, float]:
    """The chances of any wound, and of each injury in order of severity."""
    import icepool

    def harm_done(landed: tuple[_Blow, ...]) -> Die[Any]:
        harm: Die[Any] = icepool.Die([tuple(_Harm(wounds))])
        for each in landed:
            harm = harm.map(lambda it, each=each: _hurt(_Harm(*it), each, melee), star=False)
        return harm

    kinds = sorted(set(blows), key=blows.index)
    landed = _landed(tuple(kinds.index(it) for it in blows), kinds, parries)
    result = landed.map(lambda hits: harm_done(tuple(kinds[n] for n in hits)), star=False)
    total = result.denominator()
    ends = [(_Harm(*harm), ways / total) for harm, ways in result.items()]
    down, stunned, out = (sum(p for it, p in ends if it.severity == n) for n in (1, 2, 3))
    return sum(p for it, p in ends if it.wounded), down, stunned, out


def _landed(order: tuple[int, ...], kinds: list[_Blow], parries: int) -> Die[Any]:
    """Which attacks hit and are not parried, each as its place in `kinds`."""
    import icepool

    def add(state: Any, face: int, kind: int) -> Any:
        hits, best_face, best = state
        if face < (kinds[kind].to_hit or 0):
            return state
        higher = (face, kinds[kind].priority) > (best_face, kinds[best].priority)
        return ((*hits, kind), *((face, kind) if higher else (best_face, best)))

    def parry(state: Any) -> Any:
        hits, face, best = state
        if not (parries and hits and kinds[best].parriable):
            return hits
        at = hits.index(best)
        stopped = icepool.d6.highest(parries, 1) >= parry_target(face).needed
        return stopped.map(lambda it: hits[:at] + hits[at + 1 :] if it else hits)

    states: Die[Any] = icepool.Die([((), 0, 0)])
    for kind in order:
        die = icepool.d6
        if kinds[kind].reroll:
            die = die.reroll(range(1, kinds[kind].to_hit or 1), depth=1)
        states = icepool.map(add, states, die, kind, star=False)
    return states.map(parry, star=False)


def _hurt(harm: _Harm, hit: _Blow, melee: bool) -> Die[Any]:
    """What one hit that has landed may add to the harm so far."""
    from icepool import d6

    def on_wound_die(face: int) -> Any:
        if face < hit.to_wound:
            return tuple(harm)
        if face == 6 and hit.criticals and not harm.critical_used:
            spent = harm._replace(critical_used=melee)
            return d6.map(lambda it: _after_save(spent, hit, critical(it)))
        return _after_save(harm, hit, ORDINARY)

    return d6.map(on_wound_die)


@lru_cache(maxsize=4096)
def _after_save(harm: _Harm, hit: _Blow, kind: Critical) -> Die[Any]:
    from icepool import Die, d6

    wounds = kind.wounds * hit.wounds
    hurt = harm._replace(wounds_left=max(harm.wounds_left - wounds, 0), wounded=True)
    rolls = min(wounds - harm.wounds_left + 1, wounds)

    def injured(face: int) -> Any:
        severity = SEVERITY.index(injury_result(face + kind.injury_bonus, hit.stuns))
        return tuple(hurt._replace(severity=max(severity, harm.severity)))

    unsaved: Die[Any] = d6.highest(rolls, 1).map(injured) if rolls > 0 else Die([tuple(hurt)])
    return d6.map(lambda face: tuple(harm) if kind.saveable and face >= hit.save else unsaved)


def bare_odds(
    *,
    ws: int,
    strength: int,
    attacks: int,
    weapon: str,
    enemy_ws: int,
    toughness: int,
    armour: Sequence[str] = (),
    wounds: int = 1,
) -> Odds:
    """A first round with one weapon, against an enemy with that armour, shield, helmet or
    parrying weapon."""
    held, worn = item(weapon), [item(name) for name in armour]
    if held.kind != "melee" and "sidearm" not in held.rules:
        raise BadInput(f"weapon: {with_article(held.name)} is not a close combat weapon")
    for it in worn:
        if it.kind in ("melee", "missile") and "parry" not in it.rules:
            raise BadInput(f"armour: {with_article(it.name)} neither protects nor parries")

    def warrior(profile: Profile, *gear: str) -> Warrior:
        return Warrior(id="", name="", seat=None, art="", rank="", profile=profile, gear=gear)

    attacker = warrior(Profile(4, ws, 3, strength, 3, 1, 3, attacks, 7))
    defender = warrior(
        Profile(4, enemy_ws, 3, 3, toughness, wounds, 3, 1, 7), *(it.name for it in worn)
    )
    return melee_odds(Fighter(attacker, (held,), ws), Fighter(defender, tuple(worn), enemy_ws))
