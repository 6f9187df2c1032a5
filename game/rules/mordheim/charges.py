"""Charges: sensing an unseen enemy, the route, interception, and falling short."""

from collections.abc import Iterable, Iterator

from game.board.bases import Disc
from game.board.lines import Polyline, closest_approach, cut
from game.board.measure import gap, within
from game.board.paths import Route, path_into, path_to
from game.board.spots import SNUG, spot_facing, spots_by_both
from game.board.table import Table
from game.engine.actions import Action, Decision, Done, Option, Pick
from game.engine.dice import D6, Target
from game.engine.errors import Refusal
from game.engine.records import PieceId, Seat
from game.engine.steps import Ask, Step
from game.engine.wording import listed, two_lengths
from game.rules.mordheim.attacks import initiative_test
from game.rules.mordheim.battle import OF_ONE_COMBAT, Battle, refuse
from game.rules.mordheim.fire import may_only_move
from game.rules.mordheim.fleeing import flee
from game.rules.mordheim.movement import double_allowance, walk_allowance, why_not_move
from game.rules.mordheim.orders import Order
from game.rules.mordheim.psychology import dares, fears, stand_against
from game.rules.mordheim.travel import short_of_enemies, stoppered, travel, way_toward
from game.rules.mordheim.warriors import Warrior

RULE = "mordheim.charge"
SENSE, INTERCEPT, FAILED = "mordheim.sense", "mordheim.intercept", "mordheim.failed-charge"
SENSING_RANGE, INTERCEPT_RANGE = 4.0, 2.0


def why_not_charge(battle: Battle, warrior: Warrior) -> Refusal | None:
    """What keeps him from charging anyone at all."""
    name = warrior.name
    if barred := why_not_move(battle, warrior):
        return barred
    if warrior.has("never-charges"):
        return Refusal(RULE, f"{name} never charges.")
    if warrior.fallen or warrior.has("stood-up"):
        return Refusal("mordheim.knocked-down", f"{name} cannot charge while down or just risen.")
    if warrior.has("burning"):
        return may_only_move(warrior)
    if warrior.has("lost-scent"):
        return Refusal(SENSE, f"{name} has already failed to find an enemy to charge this turn.")
    if battle.facts.charges_over and not warrior.has("paused"):
        return Refusal(RULE, "Charges come first, and other moves have already begun this turn.")
    return battle.bars(warrior, "charge")


def charge_route(
    battle: Battle, warrior: Warrior, target: Warrior, also: PieceId, limit: float
) -> Route | None:
    """The most direct way into contact with the target, and with `also` if one is named."""

    def across(table: Table) -> Route | None:
        if not also:
            crowd = table.crowd.stands
            question = "charge", warrior.at, target.at, limit, crowd, table.width, table.height
            return battle.recall(question, path_into, table, warrior, target, limit)
        spots = spots_by_both(warrior, target, battle[also])
        routes = filter(None, (path_to(table, warrior, spot, limit) for spot in spots))
        return min(routes, key=lambda route: route.cost, default=None)

    route = across(known := battle.table(warrior.seat))
    if route is None or not battle.bars_path(warrior, route.path):
        return route
    # It may end in a place that is shut to him, to reach an enemy who stands just beyond it.
    onward = (*route.path, target.centre)
    shut = battle.shut_to(warrior, route.path) or battle.shut_to(warrior, onward)
    return across(stoppered(known, shut)) if shut else route


def sensing(warrior: Warrior) -> Target:
    return initiative_test(warrior)


class Charge(Order, frozen=True, tag="mordheim.charge"):
    """Charge an enemy; with `also`, so as to end in contact with a second one too."""

    piece: PieceId
    target: PieceId
    also: PieceId = ""

    def check(self, battle: Battle) -> None:
        warrior = battle.own(self.piece, RULE)
        refuse(why_not_charge(battle, warrior))
        target = battle.enemy(warrior, self.target, RULE)
        if target.id in warrior.touching:
            raise Refusal(RULE, f"{warrior.name} is already in contact with {target.name}.")
        if self.also and not battle.sees(warrior, battle.enemy(warrior, self.also, RULE)):
            raise Refusal(RULE, f"{warrior.name} cannot see the second enemy.")
        if battle.free_measuring:
            refuse(out_of_reach(battle, warrior, target, self.also))
        refuse(shirks_frenzy(battle, warrior, target, self.also))

    def carry_out(self, battle: Battle) -> None:
        warrior, target = battle[self.piece], battle[self.target]
        if not battle.free_measuring:
            battle.seal()
        if not battle.sees(warrior, target) and not _senses(battle, warrior, target):
            battle.did(self.piece, "lost-scent")
            return
        battle.unmark(self.piece, "hidden")
        second = battle[self.also] if self.also else target
        if dares(battle, self.piece, target if fears(battle, warrior, target) else second):
            battle.unveil(self.piece, RULE, f"{warrior.name} bursts into view")
            seats = tuple(it for it in battle.contenders if it != warrior.seat)
            battle.then(Intercept(self.piece, self.target, self.also, seats))
        else:
            battle.did(self.piece, "moved", "failed-charge")


def out_of_reach(
    battle: Battle, warrior: Warrior, target: Warrior, also: PieceId = ""
) -> Refusal | None:
    """Why a charge, once measured, could not arrive."""
    allowance = double_allowance(warrior)
    if not within(warrior, target, allowance + SNUG):
        away, has = two_lengths(gap(warrior, target), allowance)
        return Refusal(RULE, f"{target.name} is {away} away, and {warrior.name} can charge {has}.")
    if not within(warrior, target, SENSING_RANGE) and not battle.sees(warrior, target):
        unseen = f"{warrior.name} cannot see {target.name}"
        return Refusal(SENSE, f"{unseen}, and may charge an unseen enemy only within 4″.")
    if (route := charge_route(battle, warrior, target, also, allowance)) is None:
        whom = "both of them" if also else target.name
        return Refusal(RULE, f"{warrior.name} has no way to {whom} within {allowance:.1f}″.")
    return battle.bars_path(warrior, route.path)


def reachable(battle: Battle, warrior: Warrior) -> Iterator[Warrior]:
    """The enemies that his charge could arrive at, nearest first."""
    if why_not_charge(battle, warrior) is None:
        for enemy in battle.near(warrior, double_allowance(warrior) + SNUG):
            open_to = not enemy.has("hidden") and enemy.id not in warrior.touching
            if warrior.opposes(enemy) and open_to and not out_of_reach(battle, warrior, enemy):
                yield enemy


def must_charge(battle: Battle, warrior: Warrior) -> Warrior | None:
    """The nearest enemy that a frenzied warrior can see and reach."""
    if not warrior.frenzied or warrior.secret or warrior.has("paused"):
        return None
    enemies = (it for it in reachable(battle, warrior) if not battle.may_spare(it))
    return next((it for it in enemies if battle.sees(warrior, it)), None)


def shirks_frenzy(
    battle: Battle, warrior: Warrior, target: Warrior, also: PieceId = ""
) -> Refusal | None:
    """One who must charge may not choose a charge that could come to nothing."""
    if not must_charge(battle, warrior):
        return None
    if battle.sees(warrior, target) and not out_of_reach(battle, warrior, target, also):
        return None
    reason = f"{warrior.name} is frenzied, and must charge an enemy that he can see and reach."
    return Refusal("mordheim.frenzy", reason)


def _senses(battle: Battle, warrior: Warrior, target: Warrior) -> bool:
    text = f"{warrior.name} senses {target.name}", f"{warrior.name} cannot find {target.name}"
    if not within(warrior, target, SENSING_RANGE):
        battle.tell(SENSE, text[1], detail="Unseen, and over 4″ away", piece=warrior.id)
        return False
    return bool(battle.roll(SENSE, D6, sensing(warrior), text, piece=warrior.id))


def also_reached(battle: Battle, warrior: Warrior, target: Warrior, also: PieceId) -> PieceId:
    """The second enemy of a declared charge, if he is still there and both can be touched."""
    there = also and battle[also].at
    both = there and charge_route(battle, warrior, target, also, double_allowance(warrior))
    return also if both else ""


def _run_up(battle: Battle, warrior: Warrior, target: Warrior, also: PieceId) -> Polyline:
    """The path of a charge, or the advance that it becomes if it cannot reach even its target."""
    also = also_reached(battle, warrior, target, also)
    if route := charge_route(battle, warrior, target, also, double_allowance(warrior)):
        return route.path
    return way_toward(battle, warrior, target, max(walk_allowance(warrior), 0))


def meetings(
    battle: Battle, charger: Warrior, target: Warrior, path: Polyline
) -> dict[PieceId, tuple[Polyline, Polyline]]:
    """For each enemy who could intercept: how far the charger gets, and the step to meet him."""
    found: dict[PieceId, tuple[Polyline, Polyline]] = {}
    for enemy in battle.near(charger, gap(charger, target)):
        free = enemy.standing and not enemy.touching and not enemy.has("stupefied")
        if enemy.id == target.id or not charger.opposes(enemy) or not free:
            continue
        if enemy.has("never-charges") or battle.bars(enemy, "move") or battle.bars(enemy, "charge"):
            continue
        run = short_of_enemies(battle, charger, cut(path, closest_approach(path, enemy.centre)))
        there = charger.placed(run[-1])
        if len(run) > 1 and within(enemy, there, INTERCEPT_RANGE):
            step = enemy.centre, spot_facing(enemy.centre, there, enemy.radius + SNUG)
            if _is_open(battle, enemy, step, there):
                found[enemy.id] = run, step
    return found


def _is_open(battle: Battle, enemy: Warrior, step: Polyline, charger: Disc) -> bool:
    blocked = battle.table(enemy.seat).sweep(enemy, step, ignore=(charger.id,))
    return not blocked and battle.halt(enemy, step) is None


class Intercept(Ask[Battle], frozen=True, tag="mordheim.intercept"):
    """Each enemy seat in turn may have one warrior step into a charge."""

    charger: PieceId
    target: PieceId
    also: PieceId
    seats: tuple[Seat, ...]

    def meetings(self, battle: Battle) -> dict[PieceId, tuple[Polyline, Polyline]]:
        charger, target = battle[self.charger], battle[self.target]
        if not (charger.at and target.at):
            return {}
        found = meetings(battle, charger, target, _run_up(battle, charger, target, self.also))
        return {key: it for key, it in found.items() if battle[key].seat == self.seats[0]}

    def decision(self, battle: Battle) -> Decision:
        charger, target = battle[self.charger].name, battle[self.target].name
        able = tuple(self.meetings(battle))
        steps_in = (Option(f"{battle[it].name} intercepts", Pick(it)) for it in able)
        return Decision(
            self.seats[0],
            INTERCEPT,
            f"{charger} is charging {target}; one warrior near the route may step in.",
            "piece",
            (Option("Let the charge through", Done()), *steps_in),
            able,
            reaction=True,
        )

    def answer(self, battle: Battle, action: Action) -> None:
        if isinstance(action, Pick) and dares(battle, action.piece, battle[self.charger]):
            self._meet(battle, battle[action.piece])
        elif len(self.seats) > 1:
            battle.then(Intercept(self.charger, self.target, self.also, self.seats[1:]))
        else:
            battle.then(ChargeHome(self.charger, self.target, self.also))

    def _meet(self, battle: Battle, interceptor: Warrior) -> None:
        run, step = self.meetings(battle)[interceptor.id]
        charger = battle[self.charger]
        _rush(battle, charger, [battle[self.target]], run)
        if battle[charger.id].at == run[-1]:
            battle.unmark(interceptor.id, "hidden")
            text = f"{interceptor.name} intercepts {charger.name}"
            travel(battle, interceptor.id, step, INTERCEPT, text, INTERCEPT_RANGE)
            stand_against(battle, charger.id, interceptor)
        _clash(battle, charger, steeled=interceptor.id)


class ChargeHome(Step[Battle], frozen=True, tag="mordheim.charge-home"):
    charger: PieceId
    target: PieceId
    also: PieceId = ""

    def run(self, battle: Battle) -> None:
        charger, target = battle[self.charger], battle[self.target]
        if not (charger.at and target.at):
            return
        path = _run_up(battle, charger, target, self.also)
        if target.id in battle.enemies_touched(charger, path[-1]):
            both = self.also in battle.enemies_touched(charger, path[-1])
            _rush(battle, charger, battle.each([target.id, *[self.also] * both]), path)
        else:
            text = f"{charger.name} charges {target.name} and falls short"
            travel(battle, charger.id, path, FAILED, text, walk_allowance(charger))
            if len(path) == 1:
                battle.tell(FAILED, text, piece=charger.id)
        _clash(battle, charger)
        named = battle.each(filter(None, (self.target, self.also)))
        if horror := unforeseen(battle, charger, named, battle[charger.id].touching):
            stand_against(battle, charger.id, horror)


def unforeseen(
    battle: Battle, charger: Warrior, named: Iterable[Warrior], touched: Iterable[PieceId]
) -> Warrior | None:
    """Something that he fears and runs into, having taken no test before he set out."""
    if any(fears(battle, charger, it) for it in named):
        return None
    met = battle.each(it for it in touched if it not in charger.touching)
    return next((it for it in met if fears(battle, charger, it)), None)


def _rush(battle: Battle, charger: Warrior, targets: Iterable[Warrior], path: Polyline) -> None:
    text = f"{charger.name} charges {listed([it.name for it in targets])}"
    travel(battle, charger.id, path, RULE, text, double_allowance(charger), into_contact=True)


def _clash(battle: Battle, was: Warrior, steeled: PieceId = "") -> None:
    """`was` is the charger as he set out, perhaps from beside a fallen enemy whom he still touches.
    `steeled` is an interceptor, who has already taken any fear test."""
    piece, charger = was.id, battle[was.id]
    reached = [it for it in battle.foes(charger) if it.id not in was.touching]
    battle.did(piece, "moved", "charged" if reached else "failed-charge")
    if reached:
        battle.unmark(piece, *OF_ONE_COMBAT)
    for foe in reached:
        if foe.stance == "fleeing":
            flee(battle, foe.id)
        elif foe.id != steeled:
            stand_against(battle, foe.id, charger)
