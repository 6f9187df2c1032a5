"""Shots in the air: range, Aim, the roll, cover, and damage that lands all at once."""

from msgspec.structs import replace

from game.board.measure import EPSILON, gap, within
from game.engine.actions import Action, Choose, Decision, Done, Option
from game.engine.dice import Dice, Modifier, Roll
from game.engine.records import PieceId
from game.engine.steps import Ask, Step
from game.engine.wording import inches_against
from game.rules.alkemy import skills
from game.rules.alkemy.battle import Battle, Shot
from game.rules.alkemy.damage import Wound, land_together, telling
from game.rules.alkemy.dice import Blow, Faces, Throw, after_tough
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.profiles import Weapon
from game.rules.alkemy.rolls import Rolling, working
from game.rules.alkemy.sight import Cover, covers, sees
from game.rules.alkemy.strikes import Hitting, blow_working

RULE = "alkemy.shooting"
MARKSMAN_USES = 2


def weapon_of(shooter: Miniature) -> Weapon:
    assert shooter.profile.weapon is not None
    return shooter.profile.weapon


def can_shoot_back(battle: Battle, miniature: Miniature, target: Miniature) -> bool:
    armed = miniature.profile.weapon is not None and not miniature.foes
    return armed and skills.can_react(battle, miniature) and sees(battle, miniature, target)


def shot_blow(
    battle: Battle, shooter: Miniature, target: Miniature, aimed: bool, point_blank: bool
) -> Blow:
    weapon = weapon_of(shooter)
    adds = (Modifier(weapon.value, weapon.name.capitalize(), RULE),)
    extras = (Modifier(1, "Aim", "alkemy.aim"),) if aimed else ()
    shifts = (Modifier(1, "Point blank", RULE),) if point_blank else ()
    throw = Throw(shooter.colour, adds, extras, target.defence, "Defence")
    return Blow(throw, weapon.damage, shifts, skills.tough(battle, target))


def cover_throw(target: Miniature) -> Throw:
    size = target.profile.size
    return Throw("white", difficulty=4 + 2 * size, against=f"size {size}")


def has_marksman_left(shooter: Miniature) -> bool:
    return shooter.has("marksman") and shooter.used.count("marksman") < MARKSMAN_USES


def amend(battle: Battle, index: int, **fields: object) -> None:
    shots = battle.facts.shots
    battle.note(shots=(*shots[:index], replace(shots[index], **fields), *shots[index + 1 :]))


def _parties(battle: Battle, index: int) -> tuple[Shot, Miniature, Miniature]:
    shot = battle.facts.shots[index]
    return shot, battle.pieces[shot.shooter], battle.pieces[shot.target]


def _damage_due(battle: Battle, miniature: Miniature, index: int) -> int:
    """From the shots before this one, which have hit and not yet landed."""
    return sum(it.damage for it in battle.facts.shots[:index] if it.victim == miniature.id)


def _is_doomed(battle: Battle, miniature: Miniature, index: int) -> bool:
    due = _damage_due(battle, miniature, index)
    return telling(battle, miniature, due + 1) == telling(battle, miniature, due)


class Loose(Step[Battle], frozen=True, tag="alkemy.loose"):
    """Measures and rolls the shots in the facts from this one on, then lands their damage."""

    index: int = 0

    def run(self, battle: Battle) -> None:
        shots = battle.facts.shots
        if self.index < len(shots):
            battle.then(Loose(self.index + 1))
            self._measure(battle)
        else:
            battle.note(shots=())
            land_together(battle, (Wound(it.victim, it.damage) for it in shots if it.damage))

    def _measure(self, battle: Battle) -> None:
        shot, shooter, target = _parties(battle, self.index)
        battle.seal()
        apart, reach = gap(shooter, target), weapon_of(shooter).range
        if shot.answers != "charge" and not within(shooter, target, reach):
            battle.tell(
                RULE,
                f"{shooter.name}'s shot falls short of {target.name}",
                piece=shooter.id,
                target=target.id,
                cue="miss",
                detail=f"{inches_against(apart, reach)} away, with a range of {reach:g}″",
            )
            return
        roll = ShotRoll(
            piece=shooter.id,
            index=self.index,
            aimed=self._aims(battle, apart),
            point_blank=not shot.answers and within(shooter, target, shooter.profile.charge),
            ignores_cover=self._picks_spot(battle),
        )
        battle.then(roll)

    def _aims(self, battle: Battle, apart: float) -> bool:
        shot, shooter, target = _parties(battle, self.index)
        if shot.answers or shot.reaction:
            return False
        if shot.guess is None:
            return True
        aimed = apart - EPSILON <= shot.guess <= apart + 2 * target.radius + EPSILON
        verdict = "is true" if aimed else "is short" if shot.guess < apart else "is long"
        near, far = (inches_against(it, shot.guess) for it in (apart, apart + 2 * target.radius))
        battle.tell(
            "alkemy.aim",
            f"{shooter.name}'s guess {verdict}",
            piece=shooter.id,
            target=target.id,
            detail=f"Guessed {shot.guess:g}″; the base lies from {near} to {far}",
        )
        return aimed

    def _picks_spot(self, battle: Battle) -> bool:
        shot, shooter, target = _parties(battle, self.index)
        if not (shot.marksman and has_marksman_left(shooter) and covers(battle, shooter, target)):
            return False
        battle.change(shooter.id, used=(*shooter.used, "marksman"))
        text = f"{shooter.name} finds a gap in {target.name}'s cover"
        battle.tell("alkemy.marksman", text, piece=shooter.id, target=target.id)
        return True


class ShotRoll(Hitting, frozen=True, kw_only=True, tag="alkemy.shot-roll"):
    index: int
    aimed: bool = False
    point_blank: bool = False
    ignores_cover: bool = False

    rule = RULE

    def blow(self, battle: Battle) -> Blow:
        _, shooter, target = _parties(battle, self.index)
        return shot_blow(battle, shooter, target, self.aimed, self.point_blank)

    def victim(self, battle: Battle) -> Miniature:
        return _parties(battle, self.index)[2]

    def is_needless(self, battle: Battle) -> bool:
        return _is_doomed(battle, self.victim(battle), self.index)

    def merits(self, battle: Battle, kept: Faces) -> tuple[float, ...]:
        """Whoever gives cover may take the hit instead, with a Tough and a side of its own."""
        blow, seat = self.blow(battle), battle.pieces[self.piece].seat
        passed_on = []
        for cover in () if self.ignores_cover else _best_covers(battle, self.index):
            for taker in map(battle.pieces.__getitem__, cover.takers):
                damage = replace(blow, tough=skills.tough(battle, taker)).damage(kept)
                passed_on.append(telling(battle, taker, damage) * (-1 if taker.seat == seat else 1))
        return self.worth(battle, kept), *passed_on

    def resolve(self, battle: Battle, roll: Roll, kept: Faces) -> None:
        _, shooter, target = _parties(battle, self.index)
        blow = self.blow(battle)
        battle.change(shooter.id, has_struck=True)
        battle.tell(
            RULE,
            f"{shooter.name}'s {weapon_of(shooter).name} {'hits' if roll else 'misses'} "
            f"{target.name}",
            roll,
            piece=shooter.id,
            target=target.id,
            cue="shot" if roll else "miss",
            detail=blow_working(blow, kept),
        )
        if roll:
            amend(battle, self.index, victim=target.id, damage=blow.damage(kept))
            if not self.ignores_cover:
                battle.then(TakeCover(self.index, blow.row[blow.column(kept) - 1]))


def _best_covers(battle: Battle, index: int) -> list[Cover]:
    """The target's best cover alone, unless all of it is friends."""
    _, shooter, target = _parties(battle, index)
    found = covers(battle, shooter, target)
    hostile = [it for it in found if _harms(battle, it) == shooter.seat]
    return (hostile or [it for it in found if not it.takers])[:1] or found


def _harms(battle: Battle, cover: Cover) -> int | None:
    return battle.pieces[cover.takers[0]].seat if cover.takers else None


class TakeCover(Ask[Battle], frozen=True, tag="alkemy.take-cover"):
    """Asks only when the choice is between the target's own skin and a friend's."""

    index: int
    force: int
    """The hit's damage before Tough."""

    def forced(self, battle: Battle) -> Action | None:
        found, (_, _, target) = _best_covers(battle, self.index), _parties(battle, self.index)
        if not found:
            return Done()
        return None if _harms(battle, found[0]) == target.seat else Choose(_key(found[0]))

    def decision(self, battle: Battle) -> Decision:
        _, _, target = _parties(battle, self.index)

        def frailty(miniature: Miniature) -> float:
            """Nothing more is lost by one whom the shots before this will kill."""
            if _is_doomed(battle, miniature, self.index):
                return 0.0
            due = _damage_due(battle, miniature, self.index)
            return miniature.profile.cost * min(1, self.force / max(1, miniature.life - due))

        ranked = [(frailty(target), Option("Take the hit", Done()))]
        for cover in _best_covers(battle, self.index):
            hint = f"If the cover roll succeeds, {cover.name} takes the damage."
            option = Option(f"Shelter behind {cover.name}", Choose(_key(cover)), hint)
            ranked.append((frailty(battle.pieces[cover.takers[0]]), option))
        return Decision(
            target.seat,
            "alkemy.cover",
            f"{target.name} is hit, with only a friend for cover. Use it?",
            options=tuple(option for _, option in sorted(ranked, key=lambda it: it[0])),
            pieces=(target.id,),
            reaction=target.seat != battle.state.seat,
        )

    def answer(self, battle: Battle, action: Action) -> None:
        if isinstance(action, Choose):
            cover = next(it for it in _best_covers(battle, self.index) if _key(it) == action.option)
            target = battle.facts.shots[self.index].target
            battle.then(
                CoverRoll(
                    piece=target,
                    index=self.index,
                    force=self.force,
                    cover=cover.name,
                    takers=cover.takers,
                )
            )


def _key(cover: Cover) -> str:
    return cover.takers[0] if cover.takers else ""


class CoverRoll(Rolling, frozen=True, kw_only=True, tag="alkemy.cover-roll"):
    index: int
    force: int
    cover: str
    takers: tuple[PieceId, ...] = ()

    rule = "alkemy.cover"

    def throw(self, battle: Battle) -> Throw:
        return cover_throw(battle.pieces[self.piece])

    def resolve(self, battle: Battle, roll: Roll, kept: Faces) -> None:
        name = battle.pieces[self.piece].name
        text = f"{name} is {'saved' if roll else 'not saved'} by {self.cover}"
        detail = working(self.throw(battle), kept)
        battle.tell(self.rule, text, roll, piece=self.piece, detail=detail)
        if roll and self.takers:
            taker = self._taker(battle)
            text = f"The shot strikes {taker.name} instead"
            battle.tell(self.rule, text, piece=self.piece, target=taker.id)
            damage = after_tough(self.force, skills.tough(battle, taker))
            amend(battle, self.index, victim=taker.id, damage=damage)
        elif roll:
            amend(battle, self.index, victim="", damage=0)

    def _taker(self, battle: Battle) -> Miniature:
        takers = [battle.pieces[it] for it in self.takers]
        if len(takers) == 1:
            return takers[0]

        def wording(roll: Roll) -> str:
            return f"The shot strays toward {takers[roll.total - 1].name}"

        lot = battle.roll(self.rule, Dice(1, len(takers)), None, wording, piece=self.piece)
        return takers[lot.total - 1]
