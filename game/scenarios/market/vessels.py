"""Checking the vessels, sampling and sealing them, and the latch and the balm."""

from collections.abc import Iterator
from math import dist

from msgspec.structs import replace

from game.engine.actions import Option
from game.engine.dice import Roll
from game.engine.errors import Refusal
from game.engine.records import PieceId, RuleId, Seat, TerrainId
from game.engine.steps import Step
from game.engine.terrain import Terrain
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.damage import Wound, heal, land_together
from game.rules.alkemy.dice import NUMBERS, Faces, Throw, spell, symbol
from game.rules.alkemy.miniatures import RADIUS, Miniature
from game.rules.alkemy.orders import Order, forbid_in_combat
from game.rules.alkemy.rolls import Rolling
from game.rules.alkemy.scenery import MARKER_RADIUS, MARKER_RANGE, beside
from game.scenarios.market.facts import ATTACKER, VESSEL, Site, facts_of, note_tally, vessels

RING = MARKER_RADIUS + MARKER_RANGE
"""From a vessel's centre: a base that reaches this circle can work it, and is splashed by it."""
CHECK_POINTS, COMPLETION_POINTS = 1, 2
CHECK = Throw("white", difficulty=4, against="to find a vessel", keep=1)
SPLASH = Throw("white", keep=1)
AXE_CHANCE = sum(symbol("white", number) == "axe" for number in NUMBERS["white"]) / 6


def ring(battle: Battle, vessel: Terrain) -> list[Miniature]:
    """Those of either side that a latch or a balm here would reach."""
    return [it for it in battle.pieces.values() if it.at is not None and beside(it, vessel)]


def completion_rule(seat: Seat) -> RuleId:
    return "vessel.sample" if seat == ATTACKER else "vessel.secure"


def bar_to_checking(site: Site, seat: Seat) -> str:
    """Why this side cannot check here now; empty if it can."""
    if seat in site.marks:
        return f"Your side has marked this vessel: {'sample' if seat == ATTACKER else 'seal'} it."
    if site.closed:
        return "A sample or a seal has closed this spot until next turn."
    return "Your side has found nothing here this turn already." if seat in site.barren else ""


def note_site(battle: Battle, vessel: TerrainId, site: Site) -> None:
    battle.note(sites=facts_of(battle).sites | {vessel: site})
    battle.put_terrain(replace(battle.terrain[vessel], look="open" if site.marks else ""))


def errands(battle: Battle, miniature: Miniature) -> Iterator[Option]:
    attacking, facts = miniature.seat == ATTACKER, facts_of(battle)
    near = [it for it in vessels(battle) if dist(it.at, miniature.centre) <= RING + 2 * RADIUS]
    marked = [miniature.seat in facts.site(it.id).marks for it in near]
    for vessel, is_marked in zip(near, marked, strict=True):
        alike = [it for it, also in zip(near, marked, strict=True) if also == is_marked]
        which = _told_apart(vessel, alike)
        if is_marked:
            sample = f"Sample {which}" if alike[1:] else "Take a sample"
            hint = f"2 points. An axe {'poisons' if attacking else 'heals'} all within 1″."
            yield Option(
                sample if attacking else f"Seal {which}", Complete(miniature.id, vessel.id), hint
            )
        else:
            hint = f"1 point. On 4 or more it can be {'sampled' if attacking else 'sealed'} too."
            yield Option(f"Check {which}", Check(miniature.id, vessel.id), hint)


def _told_apart(vessel: Terrain, among: list[Terrain]) -> str:
    """By its place along the axis on which they are most spread out."""
    if len(among) == 1:
        return "the vessel"
    across, down = (max(it) - min(it) for it in zip(*(it.at for it in among), strict=True))
    axis, ends = (0, ("west", "east")) if across > down else (1, ("north", "south"))
    place = sorted(among, key=lambda it: it.at[axis]).index(vessel)
    return f"vessel {place + 1} from the {ends[0]}" if among[2:] else f"the {ends[place]} vessel"


def _require_at(battle: Battle, miniature: Miniature, key: TerrainId, rule: RuleId) -> None:
    vessel = battle.terrain.get(key)
    if vessel is None or vessel.kind != VESSEL or not beside(miniature, vessel):
        raise Refusal(rule, f"{miniature.name} is not within 1″ of that vessel.")
    forbid_in_combat(miniature, rule, "work at a vessel")


def _too_late(battle: Battle, order: "Check | Complete") -> bool:
    """The other miniature on its card may have got there first in the same step."""
    miniature = battle.pieces[order.piece]
    if miniature.at is None:
        return True
    if order.allowed(battle, miniature):
        return False
    text = f"{miniature.name} is too late at the vessel"
    battle.tell("vessel.limit", text, piece=order.piece, target=order.vessel)
    return True


class Check(Order, frozen=True, tag="vessel.check"):
    vessel: TerrainId

    def check(self, battle: Battle, miniature: Miniature) -> None:
        _require_at(battle, miniature, self.vessel, "vessel.check")
        if bar := bar_to_checking(facts_of(battle).site(self.vessel), miniature.seat):
            raise Refusal("vessel.limit", bar)

    def declare(self, battle: Battle, miniature: Miniature) -> Step[Battle]:
        return Checking(self.piece, self.vessel)


class Checking(Step[Battle], frozen=True, tag="vessel.checking"):
    piece: PieceId
    vessel: TerrainId

    def run(self, battle: Battle) -> None:
        if not _too_late(battle, Check(self.piece, self.vessel)):
            battle.then(CheckRoll(piece=self.piece, vessel=self.vessel))


class CheckRoll(Rolling, frozen=True, kw_only=True, tag="vessel.check-roll"):
    vessel: TerrainId

    rule = "vessel.check"

    def throw(self, battle: Battle) -> Throw:
        return CHECK

    def resolve(self, battle: Battle, roll: Roll, kept: Faces) -> None:
        miniature = battle.pieces[self.piece]
        seat = miniature.seat
        site, tally = facts_of(battle).site(self.vessel), facts_of(battle).tally(seat)
        if roll:
            finding = "an unexamined vessel" if seat == ATTACKER else "an unsecured vessel"
            site = replace(site, marks=tuple(sorted((*site.marks, seat))))
        else:
            finding = f"nothing to {'sample' if seat == ATTACKER else 'seal'} at this vessel"
            site = replace(site, barren=(*site.barren, seat))
        note_site(battle, self.vessel, site)
        tally = replace(tally, due=tally.due + CHECK_POINTS, checks=tally.checks + 1)
        note_tally(battle, seat, tally)
        battle.tell(
            self.rule,
            f"{miniature.name} finds {finding}",
            roll,
            piece=self.piece,
            target=self.vessel,
            detail=f"Rolled {kept[0]}, needing 4; 1 point is due",
        )


class Complete(Order, frozen=True, tag="vessel.complete"):
    """Take a sample, for the attacker; seal the vessel, for the defender."""

    vessel: TerrainId

    def check(self, battle: Battle, miniature: Miniature) -> None:
        rule = completion_rule(miniature.seat)
        _require_at(battle, miniature, self.vessel, rule)
        if miniature.seat not in facts_of(battle).site(self.vessel).marks:
            raise Refusal(rule, "Your side must first find something here with a check.")

    def declare(self, battle: Battle, miniature: Miniature) -> Step[Battle]:
        return Completing(self.piece, self.vessel)


class Completing(Step[Battle], frozen=True, tag="vessel.completing"):
    piece: PieceId
    vessel: TerrainId

    def run(self, battle: Battle) -> None:
        if _too_late(battle, Complete(self.piece, self.vessel)):
            return
        miniature = battle.pieces[self.piece]
        seat = miniature.seat
        site, tally = facts_of(battle).site(self.vessel), facts_of(battle).tally(seat)
        marks = tuple(it for it in site.marks if it != seat)
        note_site(battle, self.vessel, replace(site, marks=marks, closed=True))
        due, completions = tally.due + COMPLETION_POINTS, tally.completions + 1
        note_tally(battle, seat, replace(tally, due=due, completions=completions))
        # Pushed first, so that the window can show the ring before the die is rolled.
        splash = Latch if seat == ATTACKER else Balm
        battle.then(splash(piece=self.piece, vessel=self.vessel))
        deed = "takes a sample of rice" if seat == ATTACKER else "seals the vessel"
        battle.tell(
            completion_rule(seat),
            f"{miniature.name} {deed}",
            piece=self.piece,
            target=self.vessel,
            detail="2 points are due",
        )


class Splash(Rolling, frozen=True, kw_only=True):
    """One white die, on which an axe reaches everyone in the ring."""

    vessel: TerrainId

    def gain(self, miniature: Miniature) -> int:
        """The life boxes that an axe gives to, or takes from, this miniature."""
        raise NotImplementedError

    def reached(self, battle: Battle) -> list[Miniature]:
        return ring(battle, battle.terrain[self.vessel])

    def throw(self, battle: Battle) -> Throw:
        return SPLASH

    def _gains(self, battle: Battle) -> list[int]:
        """What an axe is worth to the roller's side, for each miniature that it reaches."""
        seat = battle.pieces[self.piece].seat
        return [self.gain(it) * (1 if it.seat == seat else -1) for it in self.reached(battle)]

    def worth(self, battle: Battle, kept: Faces) -> float:
        gain = sum(self._gains(battle))
        return float(not gain or _shows_axe(kept) == (gain > 0))

    def merits(self, battle: Battle, kept: Faces) -> tuple[float, ...]:
        return tuple(gain * _shows_axe(kept) for gain in self._gains(battle))

    def announce(self, battle: Battle, roll: Roll, texts: tuple[str, str], cue: str) -> bool:
        axe = _shows_axe(roll.faces)
        battle.tell(
            self.rule,
            texts[not axe],
            replace(roll, happened=axe, chance=None if self.rerolled else AXE_CHANCE),
            piece=self.piece,
            target=self.vessel,
            cue=cue if axe else "",
            detail=f"Rolled {spell('white', roll.faces)}; only an axe splashes",
        )
        return axe


def _shows_axe(faces: Faces) -> bool:
    return symbol("white", faces[0]) == "axe"


class Latch(Splash, frozen=True, kw_only=True, tag="vessel.latch"):
    rule = "vessel.latch"

    def gain(self, miniature: Miniature) -> int:
        return -1

    def worth(self, battle: Battle, kept: Faces) -> float:
        """No harm to the enemy makes up for the death of a friend."""
        seat = battle.pieces[self.piece].seat
        fatal = any(it.seat == seat and it.life == 1 for it in self.reached(battle))
        return float(not _shows_axe(kept)) if fatal else super().worth(battle, kept)

    def resolve(self, battle: Battle, roll: Roll, kept: Faces) -> None:
        texts = ("Poison splashes from the latch", "The latch opens safely")
        if self.announce(battle, roll, texts, "poison"):
            land_together(battle, (Wound(it.id, 1, cue="poison") for it in self.reached(battle)))


class Balm(Splash, frozen=True, kw_only=True, tag="vessel.balm"):
    rule = "vessel.balm"

    def gain(self, miniature: Miniature) -> int:
        return min(1, miniature.damage)

    def resolve(self, battle: Battle, roll: Roll, kept: Faces) -> None:
        texts = ("The healing balm rubs off", "The balm stays on the seal")
        if self.announce(battle, roll, texts, "heal"):
            for miniature in self.reached(battle):
                heal(battle, miniature, 1)
