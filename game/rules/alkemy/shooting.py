"""Declaring shots, guessing the range, and the reactions of those who are shot at."""

from collections.abc import Collection
from math import hypot, isfinite

from msgspec.structs import replace

from game.board.measure import within
from game.engine.actions import Action, Choose, Count, Decision, Done, Option
from game.engine.errors import Refusal
from game.engine.records import PieceId
from game.engine.steps import Ask, Step
from game.rules.alkemy import skills
from game.rules.alkemy.battle import Battle, Shot
from game.rules.alkemy.damage import LAST_ENEMY
from game.rules.alkemy.escapes import REACTION, Escape, can_escape
from game.rules.alkemy.guard import Guarded
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.orders import Order, enemy_of, forbid_in_combat
from game.rules.alkemy.shots import RULE, Loose, amend, can_shoot_back, weapon_of
from game.rules.alkemy.sight import require_sight, sees


def longest_guess(battle: Battle) -> int:
    layout = battle.state.setup.layout
    return round(hypot(layout.width, layout.height))


class Shoot(Order, frozen=True, tag="alkemy.shoot"):
    target: PieceId
    guess: float | None = None
    """Inches from base to base. Left out, it is asked for; with free measuring none is needed."""
    marksman: bool = True

    def check(self, battle: Battle, miniature: Miniature) -> None:
        weapon = miniature.profile.weapon
        if weapon is None:
            raise Refusal(RULE, f"{miniature.name} has nothing to shoot with.")
        forbid_in_combat(miniature, RULE, "shoot")
        target = enemy_of(battle, miniature, self.target, RULE)
        require_sight(battle, miniature, target)
        battle.forbid_beyond(miniature, target, weapon.range, RULE)
        if self.guess is not None and not (isfinite(self.guess) and self.guess >= 0):
            raise Refusal("alkemy.aim", "A guess is a number of inches, 0 or more.")

    def declare(self, battle: Battle, miniature: Miniature) -> Step[Battle]:
        battle.seal()
        text = f"{miniature.name} takes aim at {battle.pieces[self.target].name}"
        battle.tell(RULE, text, piece=self.piece, target=self.target)
        guess = None if battle.free_measuring else self.guess
        return Volley((Shot(self.piece, self.target, guess, self.marksman),))


class Volley(Ask[Battle], frozen=True, tag="alkemy.volley"):
    """The shots of one card's step. It asks for any guess that is missing, then lets them go."""

    shots: tuple[Shot, ...]

    def targets(self) -> Collection[PieceId]:
        return [shot.target for shot in self.shots]

    def _unguessed(self, battle: Battle) -> Shot | None:
        if battle.free_measuring:
            return None
        due = (it for it in self.shots if battle.stands(it.shooter, it.target))
        return next((shot for shot in due if shot.guess is None), None)

    def forced(self, battle: Battle) -> Action | None:
        return None if self._unguessed(battle) else Done()

    def decision(self, battle: Battle) -> Decision:
        if (shot := self._unguessed(battle)) is None:
            # Only a save can rest here.
            go_on = (Option("Go on", Done()),)
            return Decision(battle.state.seat, RULE, "Nobody is left to shoot at.", options=go_on)
        shooter, target = battle.pieces[shot.shooter], battle.pieces[shot.target]
        return Decision(
            shooter.seat,
            "alkemy.aim",
            f"Guess the inches from {shooter.name} to {target.name}, for a bonus die.",
            kind="number",
            pieces=(shooter.id, target.id),
            bounds=(0, longest_guess(battle)),
        )

    def answer(self, battle: Battle, action: Action) -> None:
        if isinstance(action, Count):
            due = self._unguessed(battle)
            shots = (replace(it, guess=action.number) if it is due else it for it in self.shots)
            battle.then(Volley(tuple(shots)))
            return
        live = tuple(it for it in self.shots if _is_still_on(battle, it))
        battle.note(shots=live)
        shooters = {shot.target: shot.shooter for shot in live}
        battle.then(
            *(Shielding(piece=shooter, target=target) for target, shooter in shooters.items()),
            *map(React, range(len(live))),
            Release(),
        )


def _is_still_on(battle: Battle, shot: Shot) -> bool:
    """The action of the other miniature on its card may have spoiled it, which is then told."""
    if not battle.finds(shot.shooter, shot.target):
        return False
    shooter, target = battle.pieces[shot.shooter], battle.pieces[shot.target]
    if not shooter.foes and sees(battle, shooter, target):
        return True
    why = "is caught in combat" if shooter.foes else f"has lost sight of {target.name}"
    battle.tell(RULE, f"{shooter.name} {why}, and loses its shot", piece=shooter.id)
    return False


class Shielding(Guarded, frozen=True, kw_only=True, tag="alkemy.shielding"):
    def also_targeted(self, battle: Battle) -> Collection[PieceId]:
        return [shot.target for shot in battle.facts.shots]

    def go_on(self, battle: Battle, target: Miniature) -> None:
        for index, shot in enumerate(battle.facts.shots):
            if shot.target == self.target != target.id:
                amend(battle, index, target=target.id, guarded=True)


class React(Ask[Battle], frozen=True, tag="alkemy.react"):
    index: int
    open: tuple[str, ...] = ()
    """The reactions that are possible, worked out once."""

    def forced(self, battle: Battle) -> Action | None:
        return None if self.open else Done()

    def decision(self, battle: Battle) -> Decision:
        shot = battle.facts.shots[self.index]
        shooter, target = battle.pieces[shot.shooter], battle.pieces[shot.target]
        cost = skills.reaction_price(target)
        against = _why_not_reply(battle, target, shooter) if "shoot" in self.open else ""
        known = {
            "shoot": ("Shoot back", against or "Both shots land together."),
            "duck": ("Duck", "Only spoils the aim."),
            "move": ("Move after the shot", "Into cover, out of sight or range, or to engage."),
        }
        reactions = [
            Option(known[it][0], Choose(it), f"{cost}, and cancels Aim. {known[it][1]}")
            for it in sorted(self.open, key=lambda it: bool(against) and it == "shoot")
        ]
        stand = Option("No reaction", Done(), "Keep the action point." if target.ap else "")
        spare = (target.activated or not target.ap) and not (against and self.open == ("shoot",))
        return Decision(
            target.seat,
            REACTION,
            f"{shooter.name} is shooting at {target.name}. React?",
            options=(*reactions, stand) if spare else (stand, *reactions),
            pieces=(target.id, shooter.id),
            reaction=True,
        )

    def answer(self, battle: Battle, action: Action) -> None:
        shot = battle.facts.shots[self.index]
        shooter, target = battle.pieces[shot.shooter], battle.pieces[shot.target]
        if isinstance(action, Choose):
            skills.pay_to_react(battle, target)
            amend(battle, self.index, reaction=action.option)
            if action.option == "shoot":
                reply = Shot(target.id, shooter.id, answers="shot")
                battle.note(shots=(*battle.facts.shots, reply))
            doing = {"shoot": "shoots back", "duck": "ducks", "move": "makes ready to move"}
            text = f"{target.name} {doing[action.option]}"
            battle.tell(REACTION, text, piece=target.id, target=shooter.id, detail="Aim is lost")
        elif not self.open and (possible := _reactions(battle, shot, shooter, target)):
            battle.then(React(self.index, possible))


def _why_not_reply(battle: Battle, shooter: Miniature, target: Miniature) -> str:
    if battle.free_measuring and not within(shooter, target, weapon_of(shooter).range):
        return "It is out of range."
    return "" if battle.friends(target) else LAST_ENEMY


def _reactions(
    battle: Battle, shot: Shot, shooter: Miniature, target: Miniature
) -> tuple[str, ...]:
    if not skills.can_react(battle, target):
        return ()
    possible = {
        "shoot": not shot.guarded and can_shoot_back(battle, target, shooter),
        "duck": target.has("stealth"),
        "move": not shot.guarded and can_escape(battle, target, shooter),
    }
    return tuple(reaction for reaction, able in possible.items() if able)


class Release(Step[Battle], frozen=True, tag="alkemy.release"):
    def run(self, battle: Battle) -> None:
        moving = (shot for shot in battle.facts.shots if shot.reaction == "move")
        battle.then(Loose(), *(Escape(shot.target, shot.shooter) for shot in moving))
