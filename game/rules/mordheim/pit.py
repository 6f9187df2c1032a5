"""The bout that a Hero sold to the pits must fight."""

from itertools import cycle, islice

from msgspec.structs import replace

from game.board.spots import SNUG
from game.engine.dice import D6, Dice, Roll
from game.engine.events import EventFields
from game.engine.records import RuleId, Seat
from game.engine.steps import Ask
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.combat import begin_combat
from game.rules.mordheim.psychology import check_stupidity, dares, stand_against
from game.rules.mordheim.recovery import recover_all
from game.rules.mordheim.warriors import Profile, Warrior
from game.rules.roll_offs import ranked

RULE = "mordheim.pit-fight"
_MOST_ROUNDS = 20
_HERO, _RIVAL = 0, 1
"""Their seats in the pit."""
_PIT_FIGHTER = Warrior(
    id="pit-fighter",
    name="Pit Fighter",
    seat=_RIVAL,
    art="flail",
    rank="Pit Fighter",
    profile=Profile(4, 4, 3, 4, 4, 1, 4, 2, 7),
    gear=("morning star", "spiked gauntlet", "helmet"),
)


def wins_in_the_pit(battle: Battle, hero: Warrior) -> bool:
    """They fight until one is out of action. A Hero who cannot finish it loses."""
    pit = _Pit(battle, hero)
    first = pit.charge()
    for seat in islice(cycle((_HERO, _RIVAL)), first, first + _MOST_ROUNDS):
        pit.fight_a_round(seat)
        if not (pit.warriors(_HERO) and pit.warriors(_RIVAL)):
            break
        pit.forget_deeds()
        recover_all(pit, _HERO + _RIVAL - seat)
    return not pit.warriors(_RIVAL)


class _Pit(Battle):
    """A battle of two on a bare table. It rolls the real battle's dice and writes in its log, but
    names no piece there, since nothing happens on the real table."""

    def __init__(self, real: Battle, hero: Warrior) -> None:
        bare = replace(real.state, pieces={}, terrain={}, steps=[], outcome=None, phase="combat")
        super().__init__(bare)
        self._real, self._owner = real, hero.seat
        self.put(_rested(hero))
        self.put(_PIT_FIGHTER)

    def throw(self, rule: RuleId, dice: Dice) -> tuple[int, ...]:
        return self._real.throw(RULE, dice)

    def record(self, rule: RuleId, text: str, roll: Roll | None, fields: EventFields) -> None:
        self._real.tell(RULE, text, roll, seat=self._owner, detail=fields.get("detail", ""))

    def charge(self) -> Seat:
        """Bring them together, and give the charger's seat. One who will not is charged."""

        def roll_for(seat: Seat) -> int:
            name = self.warband(seat)[0].name
            return self.roll(RULE, D6, None, lambda it: f"{name} rolls {it.total} to charge").total

        charger, target = (self.warband(it)[0] for it in ranked((_HERO, _RIVAL), roll_for))
        check_stupidity(self, charger.id)
        unwilling = charger.has("never-charges") or self[charger.id].has("stupefied")
        if unwilling or not dares(self, charger.id, target):
            charger, target = target, charger
        self.tell(RULE, f"{charger.name} charges {target.name}")
        self.place(target.id, (0.0, 0.0))
        self.place(charger.id, (charger.radius + target.radius + SNUG, 0.0), deeds=("charged",))
        stand_against(self, target.id, charger)
        return _RIVAL if charger is _PIT_FIGHTER else _HERO

    def fight_a_round(self, seat: Seat) -> None:
        self.state.seat = seat
        begin_combat(self)
        while self.state.steps:
            step = self.state.steps.pop()
            if not isinstance(step, Ask):
                step.run(self)
            elif (only := step.forced(self)) is not None:
                step.answer(self, only)


def _rested(hero: Warrior) -> Warrior:
    """With all his gear, and nothing of the battle on him."""
    return Warrior(
        id="hero",
        name=hero.name,
        seat=_HERO,
        art=hero.art,
        rank=hero.rank,
        profile=hero.profile,
        traits=hero.traits,
        gear=hero.gear,
        hero=True,
    )
