"""One declared shot: the target's evasion and interceptors, then the roll to hit."""

from collections import Counter
from collections.abc import Sequence
from operator import add

from msgspec.structs import replace

from game.engine.actions import Action, Decision, Option
from game.engine.dice import D100
from game.engine.errors import Refusal
from game.engine.records import PieceId
from game.engine.steps import Ask, Step
from game.engine.wording import counted, with_article
from game.rules.knight_hawks.actions import EVADE, STAND_ON, Intercept, Shot
from game.rules.knight_hawks.advice import is_spent, share_destroyed, ship_worth
from game.rules.knight_hawks.battle import Battle
from game.rules.knight_hawks.courses import hull_weakness
from game.rules.knight_hawks.damage import Blow, inflict
from game.rules.knight_hawks.ships import Ship
from game.rules.knight_hawks.tables import INTERCEPTORS, weapon_of
from game.rules.knight_hawks.to_hit import ALWAYS_HITS, Attack, is_halved, percent, to_hit
from game.rules.knight_hawks.weapons import attack_on

_WORTH_AN_INTERCEPTOR = 0.008
"""The share of a ship that a suggested interceptor must be expected to save."""


class Incoming(Ask[Battle], frozen=True):
    """A question for the target of a declared shot."""

    shot: Shot
    range: int
    head_on: bool

    def attack(self, battle: Battle, interceptors: int = 0) -> Attack:
        ship, target = battle.pieces[self.shot.ship], battle.pieces[self.shot.target]
        return attack_on(ship, self.shot.weapon, target, self.range, self.head_on, interceptors)

    def suggested(self, battle: Battle) -> Action:
        """The answer that a standing order gives."""
        raise NotImplementedError

    def _ask(self, battle: Battle, rule: str, question: str, options: list[Option]) -> Decision:
        target = battle.pieces[self.shot.target]
        assert target.seat is not None
        weapon, usual = with_article(weapon_of(self.shot.weapon).name), self.suggested(battle)
        return Decision(
            target.seat,
            rule,
            f"{self.shot.ship} fires {weapon} at {target.id}: {question}?",
            options=tuple(sorted(options, key=lambda it: it.action != usual)),
            pieces=(target.id,),
            reaction=target.seat != battle.state.seat,
        )


class Evasion(Incoming, frozen=True, tag="hawks.evasion"):
    """Asked once a phase, before the first torpedo at a ship is rolled."""

    def forced(self, battle: Battle) -> Action | None:
        return None if may_evade(battle, battle.pieces[self.shot.target]) else STAND_ON

    def decision(self, battle: Battle) -> Decision:
        target, attack = battle.pieces[self.shot.target], self.attack(battle)
        dodged = percent(attack._replace(evading_mr=target.mr))
        cost = f"Its next move must begin with {counted(target.mr, 'turn')} in a row."
        options = [
            Option(f"Evade ({dodged}% to hit)", EVADE, cost),
            Option(f"Stand on ({percent(attack)}% to hit)", STAND_ON, "Its next move stays free."),
        ]
        question = "does it evade, and weave through its next move"
        asked = self._ask(battle, "hawks.evasion", question, options)
        return replace(asked, prompt=f"{asked.prompt} {battle.cost_of_weaving(target)}".strip())

    def suggested(self, battle: Battle) -> Action:
        target = battle.pieces[self.shot.target]
        # Each point of MR takes 5 off the torpedo's chance, and adds the hull's weakness to stress.
        return EVADE if hull_weakness(target) < 4 else STAND_ON

    def answer(self, battle: Battle, action: Action) -> None:
        if action == EVADE:
            ship = battle.change(self.shot.target, evading=True)
            detail = f"−{5 * ship.mr} to torpedoes; it must weave on its next move"
            battle.tell("hawks.evasion", f"{ship.id} evades", piece=ship.id, detail=detail)


class Interception(Incoming, frozen=True, tag="hawks.interception"):
    def forced(self, battle: Battle) -> Action | None:
        return None if self.useful_launchers(battle) else Intercept()

    def lenders(self, battle: Battle) -> list[Ship]:
        """The ships whose interceptors could meet the shot, the target first."""
        target = battle.pieces[self.shot.target]
        if target.at is None:
            return []
        ships = [it for it in battle.fleet(target.seat) if it.at == target.at and it.interceptors]
        return sorted(ships, key=lambda it: it.id != target.id)

    def useful_launchers(self, battle: Battle, first: int = 0) -> tuple[PieceId, ...]:
        """A ship's id for each interceptor that could lower the chance. The lenders give theirs
        in turn, starting with the one at that index."""
        ships = self.lenders(battle)
        ready = [it.id for it in ships[first:] + ships[:first] for _ in range(it.interceptors)]
        return tuple(
            it for n, it in enumerate(ready) if percent(self.attack(battle, n)) > ALWAYS_HITS
        )

    def decision(self, battle: Battle) -> Decision:
        launchers = self.useful_launchers(battle)
        options = [
            Option(
                f"Launch {n or 'none'} ({percent(self.attack(battle, n))}% to hit)",
                Intercept(launchers[:n]),
                sources(launchers[:n]),
            )
            for n in range(len(launchers) + 1)
        ]
        return self._ask(battle, "hawks.interceptors", "how many interceptors meet it", options)

    def suggested(self, battle: Battle) -> Action:
        return Intercept(self.useful_launchers(battle)[: self.share(battle, self.to_come(battle))])

    def to_come(self, battle: Battle) -> list["Interception"]:
        """The rest of the volley that the same interceptors could meet, in order."""
        ships, here = battle.pieces, battle.pieces[self.shot.target].at
        return [
            it
            for it in battle.state.steps[-2::-1]
            if isinstance(it, Interception)
            and ships[it.shot.target].at == here
            and weapon_of(it.shot.weapon).interceptor
        ]

    def share(self, battle: Battle, later: Sequence["Interception"] = ()) -> int:
        """How many are best spent on this shot, with the stock shared between it and those."""
        stock = sum(it.interceptors for it in self.lenders(battle))
        rest = [0.0] * (stock + 1)
        for costs in (it._costs(battle, it._stake(battle) / self._stake(battle)) for it in later):
            rest = [min(map(add, costs, rest[left::-1])) for left in range(stock + 1)]
        totals = [*map(add, self._costs(battle), reversed(rest))]
        return totals.index(min(totals))

    def _stake(self, battle: Battle) -> float:
        return ship_worth(battle, battle.pieces[self.shot.target])

    def _costs(self, battle: Battle, weight: float = 1.0) -> list[float]:
        """For each number that could be launched, their own worth and the harm still expected.
        `weight` is the worth of its target beside that of the ship being decided for."""
        target, attack = battle.pieces[self.shot.target], self.attack(battle)
        if is_spent(target):
            return [0.0]
        if _is_about_to_evade(battle, target):
            attack = attack._replace(evading_mr=target.mr)
        return [
            weight * share_destroyed(attack._replace(interceptors=n), target.hull)
            + n * _WORTH_AN_INTERCEPTOR
            for n in range(len(self.useful_launchers(battle)) + 1)
        ]

    def check(self, battle: Battle, action: Action) -> None:
        rule, target = "hawks.interceptors", battle.pieces[self.shot.target]
        if not isinstance(action, Intercept):
            raise Refusal(rule, "Say first how many interceptors meet this attack.")
        assert target.seat is not None
        for launcher, count in Counter(action.launchers).items():
            ship = battle.own_ship(launcher, target.seat, rule)
            if ship.at != target.at:
                raise Refusal(rule, f"{ship.id} is not in {target.id}'s hex, so it cannot help.")
            if count > ship.interceptors:
                ready = counted(ship.interceptors, "interceptor")
                raise Refusal(rule, f"{ship.id} has {ready} ready, not {count}.")

    def answer(self, battle: Battle, action: Action) -> None:
        assert isinstance(action, Intercept)
        for launcher, count in Counter(action.launchers).items():
            rounds = battle.pieces[launcher].rounds
            battle.change(launcher, rounds=rounds | {INTERCEPTORS: rounds[INTERCEPTORS] - count})
            text = f"{launcher} launches {counted(count, 'interceptor')}"
            battle.tell("hawks.interceptors", text, piece=launcher, cue="intercept")
        battle.then(RollToHit(self.shot, self.range, self.head_on, len(action.launchers)))


def sources(launchers: tuple[PieceId, ...]) -> str:
    return ", ".join(f"{count} from {ship}" for ship, count in Counter(launchers).items())


class RollToHit(Step[Battle], frozen=True, tag="hawks.roll-to-hit"):
    shot: Shot
    range: int
    head_on: bool
    interceptors: int = 0

    def run(self, battle: Battle) -> None:
        shot, weapon = self.shot, weapon_of(self.shot.weapon)
        ship, target = battle.pieces[shot.ship], battle.pieces[shot.target]
        if target.at is None:
            text = f"{ship.id}'s {weapon.name} is wasted, as {target.id} is already gone"
            battle.tell("hawks.declaring", text, piece=ship.id)
            return
        attack = attack_on(ship, shot.weapon, target, self.range, self.head_on, self.interceptors)
        means = f"{target.id} with {with_article(weapon.name)}"
        battle.note(aimed_at=shot.at)
        if battle.roll(
            "hawks.to-hit",
            D100,
            to_hit(attack),
            (f"{ship.id} hits {means}", f"{ship.id} misses {means}"),
            piece=ship.id,
            target=target.id,
            cue=weapon.cue,
        ):
            blow = Blow(weapon.dice, weapon.bonus, is_halved(attack))
            inflict(battle, target.id, weapon.table, blow)


def may_evade(battle: Battle, ship: Ship) -> bool:
    nimble = ship.profile.evades and 0 < ship.mr <= ship.speed + ship.adf
    return nimble and ship.at is not None and not ship.evading and not battle.tether(ship)


def _is_about_to_evade(battle: Battle, ship: Ship) -> bool:
    """Whether it has still to be asked in this volley, and will be advised to."""
    asks = (it for it in battle.state.steps if isinstance(it, Evasion))
    advised = any(it.shot.target == ship.id and it.suggested(battle) == EVADE for it in asks)
    return advised and may_evade(battle, ship)


def standing_order(battle: Battle) -> Action | None:
    """The suggested answer, if the pending decision is about evasion or interceptors."""
    step = battle.state.steps[-1] if battle.state.steps else None
    return step.suggested(battle) if isinstance(step, Incoming) else None
