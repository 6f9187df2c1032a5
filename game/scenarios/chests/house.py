"""The referee of the house: where the chests enter Mordheim's rules."""

from collections.abc import Iterable, Sequence

from game.board.lines import Polyline
from game.board.measure import CONTACT, within
from game.engine.actions import Option
from game.engine.errors import Refusal
from game.engine.records import Point, RuleId, Seat
from game.engine.state import Outcome
from game.engine.terrain import Terrain
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.hooks import Act
from game.rules.mordheim.phases import movers
from game.rules.mordheim.warriors import Warrior
from game.scenarios.chests import carrying, claims, deploying, floor, spoils, traps, victory
from game.scenarios.chests.carrying import CARRY, HeadOut
from game.scenarios.chests.claims import PAIR, Drop
from game.scenarios.chests.exits import nearest_exit
from game.scenarios.chests.pieces import carried, chests, load_of, loads, partner_of, places


class House(Battle):
    terrain_rule = floor.RULE
    deployment_rule = deploying.DEPLOYMENT
    experience_rule = "chest.experience"

    def bars(self, warrior: Warrior, act: Act) -> Refusal | None:
        name = warrior.name
        if traps.BEATING_FLAMES in warrior.deeds:
            return Refusal(traps.FIRE, f"{name} can do nothing this turn but beat out the flames.")
        if (chest := self.of_things(loads).get(warrior.id)) is None or act in ("fight", "hide"):
            return None
        if act in ("charge", "shoot"):
            return Refusal(CARRY, f"{name} cannot {act} with a chest in his hands.")
        if act == "run" and len(chest.carriers) == 1:
            return Refusal(CARRY, f"{name} cannot run with a chest unless a friend helps.")
        if act == "move" and self.state.phase == "movement" and (chest.moved or chest.at):
            return Refusal(CARRY, "A chest is picked up or carried only once in a turn.")
        return None

    def bars_path(self, warrior: Warrior, path: Polyline) -> Refusal | None:
        if partner := partner_of(self, warrior):
            return Refusal(PAIR, f"{warrior.name} and {partner.name} move as one, or one lets go.")
        return None

    def manner(self, warrior: Warrior) -> tuple[RuleId, str] | None:
        return (CARRY, "carries the chest") if load_of(self, warrior) else None

    def options(self, phase: str) -> Iterable[Option]:
        for chest in carried(self, self.state.seat) if phase == "movement" else ():
            if carrying.why_not_carry(self, chest) is None:
                carrier = self[chest.carriers[0]]
                hint = "Carry the chest toward the nearest exit, and out if it is in reach."
                yield Option(f"{carrier.name} heads out", HeadOut(carrier.id), hint)
            elif not movers(self):
                # This is also what keeps the phase from ending by itself.
                for carrier in self.each(chest.carriers):
                    if claims.could_shoot_unladen(self, carrier, chest):
                        hint = "He could then shoot this turn."
                        yield Option(f"{carrier.name} lets go", Drop(carrier.id), hint)

    def landmarks(self, warrior: Warrior) -> Sequence[Point]:
        if load_of(self, warrior):
            return [it for it in [nearest_exit(self, warrior)] if it]
        return self.of_things(places)

    def way_out(self, warrior: Warrior) -> Point | None:
        return nearest_exit(self, warrior)

    def after_move(self, warrior: Warrior) -> None:
        chest = load_of(self, warrior)
        partner = partner_of(self, warrior) if chest else None
        claims.touch_chests(self, warrior)
        if chest and partner is None:
            carrying.after_carrying(self, chest)
        elif (
            partner
            and warrior.has("stupefied")
            and not within(warrior, partner, carrying.ARMS_LENGTH)
        ):
            claims.let_go(self, warrior)

    def after_fall(self, warrior: Warrior) -> None:
        claims.let_go(self, warrior)

    def after_phase(self, phase: str) -> None:
        if phase == "recovery":
            traps.begin_beating_flames(self)
        if phase != "turn":
            traps.try_the_traps(self)
            return
        traps.finish_beating_flames(self)
        for chest in chests(self):
            if chest.moved:
                self.change(chest.id, moved=False)

    def bars_terrain(self, terrain: Terrain) -> Refusal | None:
        return floor.why_not_furnish(self, terrain)

    def bars_station(self, warrior: Warrior, at: Point) -> Refusal | None:
        if not floor.is_open_to_all(self, at, max(floor.WALKER - warrior.radius, 0) + 0.05):
            return Refusal(floor.RULE, f"{warrior.name} would be shut in there.")
        if any(map(warrior.opposes, self.near(warrior.placed(at), deploying.APART - CONTACT))):
            return Refusal(deploying.DEPLOYMENT, f"{warrior.name} must be 6″ from other warbands.")
        return None

    def last_standing(self, seat: Seat, conceding: str = "") -> Outcome:
        return victory.last_warband(self, seat, conceding)

    def nobody_standing(self) -> Outcome:
        return victory.most_chests(self, "Nobody is left in the house")

    def time_up(self) -> Outcome:
        return victory.most_chests(self, "Time runs out", capped=True)

    def rewards(self) -> None:
        spoils.hand_out(self)
