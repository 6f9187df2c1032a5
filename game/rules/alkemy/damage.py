"""Wounds and healing, and the skills and formulas that answer a wound."""

from collections.abc import Iterable

from game.board.measure import touching, within
from game.engine.actions import Action, Decision, Done, Option, Pick
from game.engine.records import PieceId
from game.engine.steps import Ask
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.miniatures import Miniature

EMPATHY_RANGE = 6
LAST_ENEMY = "Killing the last enemy may end the game in a draw."


class Wound(Ask[Battle], frozen=True, tag="alkemy.wound"):
    """One instance of damage, Tough already taken off. A friend with Empathy may share it."""

    piece: PieceId
    amount: int
    striker: PieceId = ""
    """Who dealt it in close combat."""
    cue: str = "wound"

    def forced(self, battle: Battle) -> Action | None:
        return None if _empaths(battle, battle.pieces[self.piece]) else Done()

    def decision(self, battle: Battle) -> Decision:
        victim = battle.pieces[self.piece]
        empaths = _empaths(battle, victim)
        shares = [Option(f"{it.name} takes 1 of it", Pick(it.id)) for it in empaths]
        decline = Option("Let it land", Done())
        helps = self._helps(battle, victim, empaths[0])
        return Decision(
            victim.seat,
            "alkemy.empathy",
            f"{victim.name} is about to take {self.amount} damage. Share it through Empathy?",
            options=(*shares, decline) if helps else (decline, *shares),
            pieces=(self.piece,),
            reaction=victim.seat != battle.state.seat,
        )

    def answer(self, battle: Battle, action: Action) -> None:
        if not battle.stands(self.piece):
            return
        victim, amount = battle.pieces[self.piece], self.amount
        if isinstance(action, Pick):
            amount -= 1
            empath = battle.pieces[action.piece]
            _tick(battle, empath, 1)
            text = f"{empath.name} takes 1 damage in place of {victim.name}"
            battle.tell("alkemy.empathy", text, piece=empath.id, target=empath.id, cue="wound")
        if amount:
            _suffer(battle, victim, amount, self.cue)
        if amount and not battle.just_ended:
            self._prick(battle, victim)

    def _prick(self, battle: Battle, victim: Miniature) -> None:
        """`victim` is as it stood before the wound, so the thorns of the slain still tear."""
        if victim.thorns and self.striker and touching(victim, battle.pieces[self.striker]):
            text = f"The thorns about {victim.name} tear at {battle.pieces[self.striker].name}"
            battle.tell(
                "alkemy.litany-of-thorns", text, piece=victim.id, target=self.striker, cue="spell"
            )
            battle.then(Wound(self.striker, victim.thorns))

    def _helps(self, battle: Battle, victim: Miniature, empath: Miniature) -> bool:
        """Whether sharing saves a life, or saves the friend's dice at no cost to the empath's,
        counting the wounds that land with this one. The empath dies only for a dearer friend."""
        later = [it for it in battle.state.steps[:-1] if isinstance(it, Wound)]
        wounds = [it.amount for it in (self, *later) if it.piece == victim.id]
        total, own = sum(wounds), sum(it.amount for it in later if it.piece == empath.id)
        needed = max(1, total - victim.life + 1)
        is_fatal = own < empath.life <= own + needed
        if total >= victim.life:
            can_save = needed <= min(len(wounds), empath.life - 1)
            return can_save and (not is_fatal or victim.profile.cost > empath.profile.cost)
        spared = victim.colour_after(total - 1) != victim.colour_after(total)
        return spared and not is_fatal and empath.colour_after(own + 1) == empath.colour_after(own)


def land_together(battle: Battle, wounds: Iterable[Wound]) -> None:
    """An empath's own come last, so that it can share the others whatever their order."""
    battle.then(*sorted(wounds, key=lambda it: battle.pieces[it.piece].has("empathy")))


def _empaths(battle: Battle, victim: Miniature) -> list[Miniature]:
    if victim.at is None:
        return []
    return [
        it
        for it in battle.friends(victim)
        if it.has("empathy") and it.life > 1 and within(it, victim, EMPATHY_RANGE)
    ]


def telling(battle: Battle, victim: Miniature, amount: int) -> int:
    """So much damage, less what is more than enough to kill."""
    if amount <= victim.life:
        return amount
    return victim.life + bool(_empaths(battle, victim))


def kills_by_thorns(battle: Battle, striker: Miniature, victim: Miniature, amount: int) -> bool:
    """Even if a friend with Empathy takes a share."""
    if not (amount > 0 and victim.thorns >= striker.life and touching(victim, striker)):
        return False
    return victim.thorns > striker.life or not _empaths(battle, striker)


def backfires(battle: Battle, striker: Miniature, victim: Miniature, amount: int) -> bool:
    """Whether the wound would kill the striker through thorns, or kill the last enemy, which may
    end the game in a draw."""
    kills_the_last = amount >= victim.life and not battle.friends(victim)
    return kills_the_last or kills_by_thorns(battle, striker, victim, amount)


def _tick(battle: Battle, victim: Miniature, amount: int) -> Miniature:
    return battle.change(
        victim.id,
        damage=victim.damage + min(amount, victim.life),
        prayer=0.0,
        thorns_fading=victim.thorns > 0,
    )


def _suffer(battle: Battle, victim: Miniature, amount: int, cue: str) -> None:
    _tick(battle, victim, amount)
    level = max(0, victim.concentration - 1)
    hurt = battle.change(
        victim.id, concentration=level, premonition=victim.premonition if level else 0.0
    )
    battle.tell(
        "alkemy.damage",
        f"{hurt.name} takes {amount} damage",
        piece=hurt.id,
        target=hurt.id,
        cue=cue,
        detail="; ".join(_consequences(victim, hurt)),
    )
    if not hurt.life:
        battle.remove(hurt)


def _consequences(before: Miniature, after: Miniature) -> list[str]:
    if not after.life:
        return ["No life left"]
    notes = (
        (True, f"{after.life} life left"),
        (after.colour != before.colour, f"now rolls {after.colour} dice"),
        (after.concentration < before.concentration, f"concentration {after.concentration}"),
        (before.prayer > 0, "the Prayer to Stones ends"),
        (after.premonition < before.premonition, "the Premonition ends"),
    )
    return [note for holds, note in notes if holds]


def heal(battle: Battle, patient: Miniature, amount: int) -> None:
    if healed := min(amount, patient.damage):
        after = battle.change(patient.id, damage=patient.damage - healed)
        battle.tell(
            "alkemy.healing",
            f"{after.name} heals {healed} damage",
            piece=after.id,
            target=after.id,
            cue="heal",
            detail=f"{after.life} life left; rolls {after.colour} dice",
        )
