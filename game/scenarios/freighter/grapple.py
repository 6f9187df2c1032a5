"""Grappling the freighter, riding it, boarding it and being shaken off."""

from game.engine.actions import Action, Decision, Option
from game.engine.dice import D10, D100, Target, at_most
from game.engine.errors import Refusal
from game.engine.records import PieceId, RuleId, Seat
from game.engine.steps import Ask, Step
from game.rules.knight_hawks.battle import MOVEMENT
from game.rules.knight_hawks.courses import Course
from game.rules.knight_hawks.screens import drop_mask
from game.rules.knight_hawks.ships import Ship
from game.scenarios.freighter.convoy import FLY_ON, GRAPPLE, Convoy


def may_grapple(battle: Convoy, ship: Ship) -> bool:
    """Whether the ship could grapple at the end of its next move, if it matched course."""
    enemy = ship.seat != battle.holder
    return enemy and not ship.profile.fighter and ship.id not in battle.facts.shaken_off


def grapples(battle: Convoy, course: Course) -> bool:
    """Whether a course ends where its ship may grapple."""
    freighter = battle.freighter
    return (
        course.at == freighter.at
        and (course.facing, course.speed) == (freighter.facing, freighter.speed)
        and may_grapple(battle, course.ship)
    )


def boarding_test(ship: Ship) -> Target:
    return at_most(ship.profile.hp, f"{ship.id}'s full hull points")


def shake_off_test(freighter: Ship) -> Target:
    return at_most(freighter.mr, f"{freighter.id}'s MR")


class OfferGrapple(Ask[Convoy], frozen=True, tag="freighter.offer-grapple"):
    ship: PieceId

    def forced(self, battle: Convoy) -> Action | None:
        return FLY_ON if battle.pieces[self.ship].at is None else None

    def decision(self, battle: Convoy) -> Decision:
        chance = boarding_test(battle.pieces[self.ship]).chance(D100)
        return Decision(
            battle.state.seat,
            "freighter.grapple",
            f"{self.ship} has matched the freighter's course: does it grapple?",
            options=(
                Option("Grapple", GRAPPLE, f"{chance:.0%} a turn to seize the freighter."),
                Option("Stay clear", FLY_ON),
            ),
            pieces=(self.ship,),
        )

    def answer(self, battle: Convoy, action: Action) -> None:
        if action == GRAPPLE:
            battle.note(docked=(*battle.facts.docked, self.ship))
            battle.tell(
                "freighter.grapple",
                f"{self.ship} grapples the freighter",
                piece=self.ship,
                target=battle.freighter.id,
                detail="Same hex, heading and speed",
                cue="grapple",
            )


class ShakeOff(Step[Convoy], frozen=True, tag="freighter.shake-off"):
    """The freighter's controller opens its movement phase with a roll against each boarder."""

    ship: PieceId

    def run(self, battle: Convoy) -> None:
        freighter = battle.freighter
        if battle.roll(
            "freighter.shake-off",
            D10,
            shake_off_test(freighter),
            (
                f"The freighter shakes off {self.ship}",
                f"The freighter cannot shake off {self.ship}",
            ),
            piece=freighter.id,
            target=self.ship,
        ):
            battle.note(shaken_off=(*battle.facts.shaken_off, self.ship))
            release(battle, self.ship, f"{self.ship} drifts free of the freighter")


class Boarding(Step[Convoy], frozen=True, tag="freighter.boarding"):
    """At the end of their side's half, the boarders roll one by one until one succeeds."""

    def run(self, battle: Convoy) -> None:
        seat = battle.state.seat
        for ship in battle.boarders if seat != battle.holder else ():
            if battle.roll(
                "freighter.board",
                D100,
                boarding_test(ship),
                (f"{ship.id}'s boarders win the bridge", f"{ship.id} fails to seize the freighter"),
                piece=ship.id,
                target=battle.freighter.id,
            ):
                hand_over(battle, seat, "freighter.capture")
                return


def hand_over(battle: Convoy, seat: Seat, rule: RuleId) -> None:
    freighter = battle.change(battle.freighter.id, seat=seat)
    text = f"The freighter passes to the {battle.state.setup.sides[seat].role}"
    battle.tell(rule, text, piece=freighter.id, cue="capture")


def carry(battle: Convoy, course: Course) -> None:
    """The docked ships follow the move that the freighter has just made."""
    freighter = battle.freighter
    path = battle.track(freighter)
    for rider in battle.facts.docked:
        ship = battle.pieces[rider]
        if not course.steady:
            drop_mask(battle, ship)
        if ship.seat == freighter.seat:
            battle.note(tracks=battle.facts.tracks | {rider: battle.track(ship) + path[1:]})
        battle.change(rider, at=freighter.at, facing=freighter.facing, speed=freighter.speed)
        text = f"{rider} rides with the freighter"
        battle.tell("freighter.joined", text, piece=rider, path=path, cue="carried")


def check_letting_go(battle: Convoy, rider: PieceId) -> None:
    rule = "freighter.joined"
    battle.own_ship(rider, battle.state.seat, rule)
    if rider not in battle.facts.docked:
        raise Refusal(rule, f"{rider} is not grappled to the freighter.")
    if battle.state.phase != MOVEMENT or rider in battle.facts.tracks:
        raise Refusal(rule, f"{rider} can let go only in its movement phase, before it has moved.")


def release(battle: Convoy, rider: PieceId, text: str) -> None:
    battle.note(docked=tuple(it for it in battle.facts.docked if it != rider))
    battle.tell("freighter.joined", text, piece=rider, target=battle.freighter.id, cue="release")
