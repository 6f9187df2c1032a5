"""The referee of the desert camp: where tents and the captive enter Mordheim's rules."""

from collections.abc import Iterable, Sequence

from game.board.bases import Disc
from game.board.lines import Polyline
from game.board.measure import within
from game.board.placing import crowded_by
from game.engine.actions import Option
from game.engine.dice import Dice, Roll
from game.engine.errors import Refusal
from game.engine.records import Point
from game.engine.state import Outcome
from game.engine.terrain import Terrain
from game.engine.wording import with_article
from game.rules.mordheim.aftermath import record
from game.rules.mordheim.attacks import Hurdle
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.fleeing import nearest_edge
from game.rules.mordheim.gear import Item, carried
from game.rules.mordheim.hooks import Act, Award, Halt
from game.rules.mordheim.recovery import recover
from game.rules.mordheim.warriors import Warrior
from game.scenarios.kidnap import damage, doorway, secrets, shield, victim
from game.scenarios.kidnap.facts import ATTACKER, DEFENDER, VICTIM, camp
from game.scenarios.kidnap.tents import (
    CAMP_GROUND,
    CAPACITY,
    entered,
    fits_the_door,
    has_room,
    is_full,
    occupants,
    openings,
    tent_at,
    tents,
    wholly_inside,
)

SPACING = 4.0
_AT_THE_OPENING = 1.0
_SHOT_WITHIN = "shot-within-a-tent"
_RANSOM, _RANSOM_BONUS = Dice(5, 6), 10


class Raid(Battle):
    ground = CAMP_GROUND
    terrain_rule = deployment_rule = "camp.setup"
    experience_rule = "kidnap.experience"

    def bars(self, warrior: Warrior, act: Act) -> Refusal | None:
        if "tangled" in warrior.conditions:
            return Refusal("tent.tangle", f"{warrior.name} is tangled in the canvas.")
        if act != "shoot" or (tent := tent_at(self, warrior.at)) is None:
            return None
        barred = self._bars_shooting_out(warrior, tent)
        inside = occupants(self, tent) if barred else ()
        return None if any(warrior.opposes(it) and not it.secret for it in inside) else barred

    def bars_shot(self, shooter: Warrior, target: Warrior) -> Refusal | None:
        tent = self._shoots_out_of(shooter, target)
        return self._bars_shooting_out(shooter, tent) if tent else None

    def _shoots_out_of(self, shooter: Warrior, target: Warrior | None) -> Terrain | None:
        tent = tent_at(self, shooter.at)
        return None if tent and target and tent == tent_at(self, target.at) else tent

    def _bars_shooting_out(self, warrior: Warrior, tent: Terrain) -> Refusal | None:
        took_the_shot = warrior.has("quick-shot") and not warrior.has(_SHOT_WITHIN)
        if tent.id in camp(self).shot_from and not took_the_shot:
            return Refusal("tent.shooting", f"Someone has already shot from the {tent.name}.")
        if not any(within(warrior, Disc(it.at), _AT_THE_OPENING) for it in openings(tent)):
            return Refusal("tent.shooting", f"{warrior.name} must be within 1″ of an opening.")
        return None

    def bars_weapon(self, warrior: Warrior, weapon: Item) -> Refusal | None:
        if weapon.hands > 1 and tent_at(self, warrior.at):
            reason = f"There is no room to use {with_article(weapon.name)} in a tent."
            return Refusal("tent.cramped", reason)
        return None

    def bars_path(self, warrior: Warrior, path: Polyline) -> Refusal | None:
        for tent in filter(None, (tent_at(self, path[-1]), *entered(self, path))):
            if not fits_the_door(warrior):
                return Refusal("tent.cramped", f"{warrior.name} is too big for a tent.")
            if is_full(self, tent, warrior):
                return Refusal("tent.secret", f"The {tent.name} holds no more than {CAPACITY}.")
        return None

    def halt(self, warrior: Warrior, path: Polyline) -> Halt | None:
        finders = secrets.first_glimpse, doorway.no_room_ahead, doorway.first_hole
        halts = [it for find in finders if (it := find(self, warrior, path))]
        return min(halts, key=lambda it: it.inches) if halts else None

    def hurdles(self, warrior: Warrior, path: Polyline) -> Sequence[Hurdle]:
        return doorway.squeezes(self, warrior, path)

    def pitfalls(self) -> Sequence[Point]:
        return [hole.at for tent in tents(self) for hole in openings(tent)[1:]]

    def shut_to(self, warrior: Warrior, path: Polyline) -> Sequence[Point]:
        passed = (it for it in entered(self, path) if it != tent_at(self, path[-1]))
        return [way.at for it in passed if not has_room(self, it, warrior) for way in openings(it)]

    def all_shut_to(self, warrior: Warrior) -> Sequence[Point]:
        others = (it for it in tents(self) if it != tent_at(self, warrior.at))
        return [way.at for it in others if not has_room(self, it, warrior) for way in openings(it)]

    def stays_secret(self, warrior: Warrior, path: Polyline) -> bool:
        return secrets.stays_inside(self, warrior, path)

    def cover(self, shooter: Warrior, target: Warrior) -> str:
        tent = tent_at(self, target.at)
        return f"the {tent.name}" if tent and tent != tent_at(self, shooter.at) else ""

    def weapon_skill(self, warrior: Warrior) -> int:
        skill = warrior.profile.weapon_skill
        return (skill + 1) // 2 if warrior.has("tangled") else skill

    def may_spare(self, target: Warrior) -> bool:
        return target.id == VICTIM

    def options(self, phase: str) -> Iterable[Option]:
        return damage.shooting_options(self) if phase == "shooting" else ()

    def expects_shots(self) -> bool:
        """Everyone knows who is unseen and what he carries, but not whether he has a shot."""
        unseen = (it for it in self.warband(self.state.seat) if it.secret)
        return any(it.hands == 1 for warrior in unseen for it in carried(warrior, "missile"))

    def landmarks(self, warrior: Warrior) -> Sequence[Point]:
        if warrior.id == VICTIM:
            return [nearest_edge(self, warrior)]
        captive = victim.victim(self)
        return [captive.centre] if captive else [it.at for it in tents(self)]

    def after_move(self, warrior: Warrior) -> None:
        secrets.look_around(self, warrior)
        victim.try_to_leave(self)

    def after_shot(self, shooter: Warrior, target: Warrior | None) -> None:
        tent = self._shoots_out_of(shooter, target)
        if tent is None and tent_at(self, shooter.at):
            self.did(shooter.id, _SHOT_WITHIN)
        elif tent and tent.id not in camp(self).shot_from:
            self.note(shot_from=(*camp(self).shot_from, tent.id))
            text = f"{shooter.name} takes the one shot from the {tent.name}"
            self.tell("tent.shooting", text, piece=shooter.id)

    def after_fall(self, warrior: Warrior) -> None:
        if warrior.id == VICTIM and self[VICTIM].fate == "out-of-action":
            victim.mourn(self)

    def after_phase(self, phase: str) -> None:
        match phase:
            case "recovery":
                self._recover()
            case "movement":
                victim.try_to_leave(self)
            case "combat" if self.option("tent_damage"):
                self.then(damage.CutCanvas())
            case "turn":
                self.note(shot_from=())
                self.then(victim.WhoHoldsHer(), shield.LookForAShield())
                doorway.offer_drags(self)

    def _recover(self) -> None:
        seat = self.state.seat
        for warrior in self.everyone():
            held = warrior.seat is None and seat == ATTACKER and not warrior.fate
            if held:
                recover(self, warrior.id)
            if (held or warrior.seat == seat) and "tangled" in warrior.conditions:
                self.unmark(warrior.id, "tangled")
                self.tell("tent.tangle", f"{warrior.name} struggles loose", piece=warrior.id)
        if self.decided:
            return
        if seat == DEFENDER:
            damage.burn_tents(self)
        damage.try_to_escape(self)

    def stock(self) -> Sequence[Terrain]:
        return [it for it in super().stock() if it.kind != "tent"]

    def bars_terrain(self, terrain: Terrain) -> Refusal | None:
        if other := crowded_by(terrain, self.terrain.values(), SPACING):
            return Refusal(
                "camp.setup", f"It must be 4″ or more from the {self.terrain[other].name}."
            )
        return None

    def bars_station(self, warrior: Warrior, at: Point) -> Refusal | None:
        tent, base = tent_at(self, at), warrior.placed(at)
        if warrior.id == VICTIM and not (tent and wholly_inside(tent, base)):
            return Refusal("tent.secret", f"{warrior.name} must be wholly inside a tent.")
        if tent is None:
            return None
        # One place in every tent is kept for the captive until she has been hidden.
        waiting = warrior.id != VICTIM and VICTIM in self.pieces and self[VICTIM].at is None
        if waiting and self._is_last_place(warrior, tent):
            return Refusal("tent.secret", "Hide the captive before filling a tent.")
        return self.bars_path(warrior, (at,))

    def _is_last_place(self, warrior: Warrior, tent: Terrain) -> bool:
        return sum(it.id != warrior.id for it in occupants(self, tent)) == CAPACITY - 1

    def time_up(self) -> Outcome:
        reason = (
            f"Time runs out with the captive still on the table, so {self.side_name(DEFENDER)} win"
        )
        return Outcome(DEFENDER, "mordheim.turn-limit", reason, capped=True)

    def awards(self, unit: Sequence[Warrior], usual: list[Award]) -> list[Award]:
        outcome = self.state.outcome
        if outcome is not None and outcome.rule == "victim.death":
            return [it for it in usual if it.kind != "kills"]
        won = outcome is not None and outcome.winner == ATTACKER
        if won and any(it.id == camp(self).rescuer for it in unit):
            return [*usual, Award(self.experience_rule, "rescuer", "rescuer")]
        return usual

    def rewards(self) -> None:
        winner = self.state.outcome.winner if self.state.outcome else None
        if winner is not None:
            roll = Roll(_RANSOM, self.throw("kidnap.reward", _RANSOM))
            gold, what = roll.total + _RANSOM_BONUS, "Reward" if winner == ATTACKER else "Ransom"
            record(self, winner, "Gold", what, f"{gold} GC (5D6+10)")
            text = f"{self.side_name(winner)} gain {gold} GC"
            self.tell("kidnap.reward", text, roll, seat=winner, amount=gold)
