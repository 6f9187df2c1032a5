"""Charging and engaging: the two ways into a combat."""

from collections.abc import Collection, Sequence
from typing import ClassVar

from msgspec.structs import replace

from game.board.measure import gap, touching, within
from game.board.paths import Route
from game.engine.actions import Action, Choose, Decision, Done, Option
from game.engine.errors import Refusal
from game.engine.records import PieceId, Point, Record
from game.engine.steps import Ask, Step
from game.rules.alkemy import routes, skills
from game.rules.alkemy.battle import REACH, Battle, Shot
from game.rules.alkemy.blows import Exchange
from game.rules.alkemy.combat import Begin
from game.rules.alkemy.damage import LAST_ENEMY
from game.rules.alkemy.dice import Throw
from game.rules.alkemy.guard import Guarded
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.movement import disengage, require_mobile, resisting
from game.rules.alkemy.orders import Order, enemy_of, forbid_in_combat
from game.rules.alkemy.rolls import Opposed
from game.rules.alkemy.shots import Loose, can_shoot_back
from game.rules.alkemy.sight import require_sight, sees
from game.rules.eye import stretch

RULE = "alkemy.charge"
STEALTH_RANGE = 4


def slips_away(miniature: Miniature, target: Miniature) -> bool:
    return target.has("stealth") and not within(miniature, target, STEALTH_RANGE)


def immune(miniature: Miniature) -> bool:
    return miniature.has("immunity") and not miniature.has_struck


def charge_route(
    battle: Battle, charger: Miniature, targets: Sequence[Miniature], contact: bool = False
) -> Route | None:
    """The way that a charge takes, or None if it would fall short."""
    if any(slips_away(charger, target) for target in targets):
        return None
    inches = REACH if charger.has("reach") and not contact else 0.0
    return routes.route_into(battle, charger, targets, inches, charger.profile.charge)


class Charge(Order, frozen=True, tag="alkemy.charge"):
    target: PieceId
    also: tuple[PieceId, ...] = ()
    """Further targets, all of which must be reached. The free attack goes to the main one."""
    contact: bool = False
    """For a charger with Reach: go all the way into base contact."""

    def check(self, battle: Battle, miniature: Miniature) -> None:
        require_mobile(miniature, RULE)
        forbid_in_combat(miniature, RULE, "charge")
        targets = [enemy_of(battle, miniature, it, RULE) for it in (self.target, *self.also)]
        if len({self.target, *self.also}) < len(targets):
            raise Refusal(RULE, "A charge names each of its targets once.")
        for target in targets:
            if target.id in miniature.daunted:
                reason = f"{miniature.name} cannot face {target.name} again this turn."
                raise Refusal("alkemy.immunity", reason)
            if not miniature.has("leap"):
                require_sight(battle, miniature, target)
        if battle.free_measuring and not charge_route(battle, miniature, targets, self.contact):
            if any(slips_away(miniature, target) for target in targets):
                raise Refusal("alkemy.stealth", "Stealth foils any charge from more than 4″ away.")
            raise Refusal(RULE, f"{miniature.name}'s charge cannot reach that far.")

    def declare(self, battle: Battle, miniature: Miniature) -> Step[Battle]:
        targets = (self.target, *self.also)
        names = " and ".join(battle.pieces[it].name for it in targets)
        battle.seal()
        text = f"{miniature.name} declares a charge at {names}"
        battle.tell(RULE, text, piece=self.piece, target=self.target)
        return Daring(Onset(self.piece, targets, self.contact, paid=miniature.active))


class Onset(Record, frozen=True):
    """A charge as it was declared, with its main target first."""

    charger: PieceId
    targets: tuple[PieceId, ...]
    contact: bool = False
    paid: bool = True

    def route(self, battle: Battle) -> Route | None:
        if not battle.stands(*self.targets):
            return None
        targets = [battle.pieces[it] for it in self.targets]
        return charge_route(battle, battle.pieces[self.charger], targets, self.contact)


class Daring(Step[Battle], frozen=True, tag="alkemy.daring"):
    """Faces each target's Immunity in turn, then lets the charge go."""

    onset: Onset
    faced: tuple[PieceId, ...] = ()

    def targets(self) -> Collection[PieceId]:
        return self.onset.targets

    def run(self, battle: Battle) -> None:
        onset = self.onset
        if not battle.stands(onset.charger):
            return
        if spoiled := _spoiled(battle, onset):
            charger = battle.change(onset.charger, halted=True)
            battle.tell(RULE, f"{charger.name} {spoiled}", piece=charger.id)
            return
        for target in map(battle.pieces.__getitem__, onset.targets):
            if immune(target) and target.at is not None and target.id not in self.faced:
                faced = (*self.faced, target.id)
                battle.then(Nerve(piece=onset.charger, rival=target.id, onset=onset, faced=faced))
                return
        battle.then(Charging(piece=onset.charger, target=onset.targets[0], onset=onset))


def _spoiled(battle: Battle, onset: Onset) -> str:
    """How the action of the other miniature on its card has undone a charge, if it has."""
    charger, target = battle.pieces[onset.charger], battle.pieces[onset.targets[0]]
    if target.at is None:
        return "finds nobody left to charge"
    if charger.foes:
        return "is caught in combat, and loses its charge"
    in_sight = charger.has("leap") or sees(battle, charger, target)
    return "" if in_sight else f"has lost sight of {target.name}, and loses its charge"


class Nerve(Opposed, frozen=True, kw_only=True, tag="alkemy.nerve"):
    onset: Onset
    faced: tuple[PieceId, ...]

    rule = "alkemy.immunity"
    testing = "Mind"

    def throw_of(self, battle: Battle, piece: PieceId) -> Throw:
        return skills.mind_throw(battle, battle.pieces[piece])

    def settle(self, battle: Battle, winner: PieceId, margin: int) -> None:
        charger = battle.pieces[self.onset.charger]
        if winner == charger.id:
            battle.then(Daring(self.onset, self.faced))
            return
        ap, daunted = charger.ap + self.onset.paid, (*charger.daunted, winner)
        battle.change(charger.id, ap=ap, daunted=daunted)
        text = f"{charger.name} dares not charge {battle.pieces[winner].name}"
        battle.tell(self.rule, text, piece=charger.id, target=winner)


class Charging(Guarded, frozen=True, kw_only=True, tag="alkemy.charging"):
    """A Guard may step in for each target in turn, and then the charge is measured."""

    onset: Onset
    swapped: tuple[PieceId, ...] = ()
    """Those who have changed places so far. They may neither shoot nor step in."""

    def also_targeted(self, battle: Battle) -> Collection[PieceId]:
        return *self.onset.targets, *self.swapped

    def why_stay(self, battle: Battle) -> str:
        """By eye, since nothing has been measured yet. With free measuring, a charge that Stealth
        would foil has been refused."""
        if battle.free_measuring:
            return ""
        charger = battle.pieces[self.piece]
        for target in (battle.pieces[it] for it in self.onset.targets if battle.stands(it)):
            looks = gap(charger, target) * stretch(charger, target)
            if target.has("stealth") and looks > STEALTH_RANGE:
                return f"{target.name} looks far enough off for Stealth to foil the charge."
        return ""

    def go_on(self, battle: Battle, target: Miniature) -> None:
        targets = tuple(target.id if it == self.target else it for it in self.onset.targets)
        onset = replace(self.onset, targets=targets)
        swapped = self.swapped + (self.target, target.id) * (target.id != self.target)
        if following := next(filter(battle.stands, targets[targets.index(target.id) + 1 :]), None):
            battle.then(Charging(piece=self.piece, target=following, onset=onset, swapped=swapped))
            return
        battle.seal()
        battle.change(self.piece, halted=True)
        if route := onset.route(battle):
            shots = (StandAndShoot(it, self.piece) for it in targets if it not in swapped)
            battle.then(*shots, Impact(onset, route.path))
        else:
            charger = battle.change(self.piece, stumbled=True)
            _fall_short(battle, charger, battle.pieces[targets[0]])


def _fall_short(battle: Battle, charger: Miniature, target: Miniature) -> None:
    walk = charger.profile.walk
    if slips_away(charger, target):
        text = f"{target.name} melts into the dark before {charger.name}"
        battle.tell("alkemy.stealth", text, piece=target.id, target=charger.id)
    path = routes.advance(battle, charger, target, walk).path
    battle.travel(charger.id, path, walk, RULE, f"{charger.name}'s charge falls short")


class StandAndShoot(Ask[Battle], frozen=True, tag="alkemy.stand-and-shoot"):
    piece: PieceId
    charger: PieceId

    shoot: ClassVar[Choose] = Choose("shoot")

    def forced(self, battle: Battle) -> Action | None:
        own, charger = battle.pieces[self.piece], battle.pieces[self.charger]
        able = battle.stands(own.id, charger.id) and can_shoot_back(battle, own, charger)
        return None if able else Done()

    def decision(self, battle: Battle) -> Decision:
        own, charger = battle.pieces[self.piece], battle.pieces[self.charger]
        is_last = not battle.friends(charger)
        effect = LAST_ENEMY if is_last else "The shot comes before the charge."
        hint = f"{skills.reaction_price(own)}. {effect}"
        shoot = Option("Shoot the charger", self.shoot, hint)
        kept = "Keep the action point for a combat card." if own.ap else ""
        hold = Option("No reaction", Done(), kept)
        last_point = own.ap == 1 and own.profile.combat >= charger.profile.combat
        return Decision(
            own.seat,
            "alkemy.reaction",
            f"{charger.name}'s charge will reach {own.name}. Shoot first?",
            options=(hold, shoot) if last_point or is_last else (shoot, hold),
            pieces=(own.id, charger.id),
            reaction=True,
        )

    def answer(self, battle: Battle, action: Action) -> None:
        if action == self.shoot:
            own = battle.pieces[self.piece]
            skills.pay_to_react(battle, own)
            battle.note(shots=(Shot(own.id, self.charger, answers="charge"),))
            text = f"{own.name} shoots at the charger"
            battle.tell("alkemy.reaction", text, piece=own.id, target=self.charger)
            battle.then(Loose())


class Impact(Step[Battle], frozen=True, tag="alkemy.impact"):
    onset: Onset
    path: tuple[Point, ...]

    def run(self, battle: Battle) -> None:
        charger, targets = battle.pieces[self.onset.charger], self.onset.targets
        if charger.at is not None:
            text = f"{charger.name} charges {battle.pieces[targets[0]].name}"
            battle.travel(charger.id, self.path, charger.profile.charge, RULE, text, targets)
            battle.then(Begin(Exchange(charger.id, targets[0], "charge")))


def engage_route(battle: Battle, miniature: Miniature, target: Miniature) -> Route | None:
    if slips_away(miniature, target):
        return None
    return routes.route_into(battle, miniature, [target], 0.0, miniature.profile.walk)


class Engage(Order, frozen=True, tag="alkemy.engage"):
    target: PieceId

    def check(self, battle: Battle, miniature: Miniature) -> None:
        require_mobile(miniature, "alkemy.engage")
        target = enemy_of(battle, miniature, self.target, "alkemy.engage")
        if target.id not in miniature.foes or touching(miniature, target):
            raise Refusal("alkemy.engage", "Only an adversary fighting at Reach can be engaged.")
        if not engage_route(battle, miniature, target):
            raise Refusal("alkemy.engage", f"There is no way into contact with {target.name}.")

    def declare(self, battle: Battle, miniature: Miniature) -> Step[Battle]:
        text = f"{miniature.name} means to close with {battle.pieces[self.target].name}"
        battle.tell("alkemy.engage", text, piece=self.piece, target=self.target)
        return Engaging(piece=self.piece, target=self.target)


class Engaging(Guarded, frozen=True, kw_only=True, tag="alkemy.engaging"):
    def spoiled(self, battle: Battle, own: Miniature, target: Miniature) -> str:
        """Only as a reaction to a shot may it engage an enemy that it is not fighting."""
        if target.id in own.foes or own.seat != battle.state.seat:
            return ""
        return f"{own.name} loses its action, since {target.name} is no longer fighting it"

    def go_on(self, battle: Battle, target: Miniature) -> None:
        mover = battle.pieces[self.piece]
        route = engage_route(battle, mover, target)
        if route is None:
            text = f"{mover.name} finds no way to {target.name}"
            battle.tell("alkemy.engage", text, piece=mover.id, target=target.id)
            return
        battle.then(CloseIn(mover.id, target.id, route.path))
        disengage(battle, mover, resisting(battle, mover, route.end))


class CloseIn(Step[Battle], frozen=True, tag="alkemy.close-in"):
    piece: PieceId
    target: PieceId
    path: tuple[Point, ...]

    def run(self, battle: Battle) -> None:
        if battle.stands(self.piece):
            mover = battle.pieces[self.piece]
            text = f"{mover.name} engages {battle.pieces[self.target].name}"
            battle.travel(mover.id, self.path, mover.profile.walk, "alkemy.engage", text)
            battle.then(Begin(Exchange(self.piece, self.target, "engage")))
