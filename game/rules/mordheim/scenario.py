"""What every Mordheim scenario shares: mustering, resuming, secrets, conceding and the result."""

from collections import Counter
from typing import ClassVar, TypeVar

from msgspec.structs import replace

from game.board.layout import read_table
from game.engine.dice import DiceSource
from game.engine.errors import Refusal
from game.engine.options import Setting, turn_limit
from game.engine.records import Seat
from game.engine.scenario import Request, Scenario, Section
from game.engine.state import AnyState, AnyView, Outcome, Piece, Setup, Side, State
from game.resources import MAPS
from game.rules.mordheim import aftermath
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.gear import item
from game.rules.mordheim.hooks import GROUND
from game.rules.mordheim.rosters import SHIPPED, read_roster
from game.rules.mordheim.routing import rout
from game.rules.mordheim.turn import PHASES, JoinTurn
from game.rules.mordheim.warriors import Warrior

B = TypeVar("B", bound=Battle)

FREE_MEASURING = Setting(
    "free_measuring", "Free measuring", "Show distances before a charge or shot is declared.", True
)
MAX_TURNS = turn_limit(30, most=200)
_NUMERALS = ("I", "II", "III", "IV", "V", "VI")


class MordheimScenario(Scenario[B]):
    game = "Mordheim"
    phases = PHASES
    terrain_kinds = tuple(GROUND)
    piece_type: ClassVar[object] = Warrior

    def roster_choices(self, seat: Seat) -> tuple[str, ...]:
        return SHIPPED

    def muster(self, request: Request) -> AnyState:
        layout, terrain = read_table(request.map or MAPS / self.map_name(request.seats))
        warbands = [read_roster(name, seat) for seat, name in enumerate(request.rosters)]
        names = [it.name for it in warbands]
        sides, seen, pieces = [], Counter[str](), {}
        for seat, name in enumerate(names):
            distinct = f"{name} {_NUMERALS[seen[name]]}" if names.count(name) > 1 else name
            sides.append(Side.from_file(distinct, self.roles[seat], request.rosters[seat]))
            for warrior in warbands[seat].warriors:
                namesake = f"{warrior.name} {_NUMERALS[seen[name]]}"
                pieces[warrior.id] = replace(warrior, name=namesake) if seen[name] else warrior
            seen[name] += 1
        return State(
            setup=Setup(self.id, tuple(sides), dict(request.options), layout),
            pieces=pieces,
            terrain=dict(terrain),
            facts=self.facts_type(),
            dice=DiceSource(request.seed),
        )

    def resume(self, battle: B, /) -> None:
        """Check that each warrior could be where he is, and work out who touches whom."""
        for warrior in battle.everyone():
            _check_warrior(battle, warrior)
            battle.change(warrior.id, touching=())
        for warrior in battle.warriors():
            battle.change(warrior.id, touching=battle.enemies_touched(warrior, warrior.centre))
        battle.then(JoinTurn())

    def as_seen(self, state: AnyState, piece: Piece, viewer: Seat | None) -> Piece:
        """Of a secret warrior, others know who he is, but not where or what he has been doing."""
        if not isinstance(piece, Warrior) or piece.known_to in (None, viewer):
            return piece
        return Warrior(
            id=piece.id,
            name=piece.name,
            seat=piece.seat,
            art=piece.art,
            rank=piece.rank,
            profile=piece.profile,
            traits=piece.traits,
            gear=piece.gear,
            hero=piece.hero,
            group=piece.group,
            experience=piece.experience,
            radius=piece.radius,
            known_to=piece.known_to,
            stance=piece.stance,
            wounds_lost=piece.wounds_lost,
            conditions=piece.conditions,
        )

    def holds_secrets(self, state: AnyState) -> bool:
        return any(isinstance(it, Warrior) and it.secret for it in state.pieces.values())

    def contenders(self, battle: B, /) -> tuple[Seat, ...]:
        return battle.contenders

    def finish(self, battle: B, outcome: Outcome, /) -> None:
        aftermath.finish(battle, outcome)

    def concede(self, battle: B, seat: Seat, /) -> None:
        text = f"{battle.side_name(seat)} concede"
        if len(battle.contenders) > 2:
            rout(battle, seat, text, "play.concede")
        else:
            battle.note(routed=(*battle.facts.routed, seat))
            outcome = battle.last_standing(battle.contenders[0], text)
            self.finish(battle, replace(outcome, rule="play.concede"))

    def ending(self, battle: B, outcome: Outcome, /) -> str:
        if outcome.rule != "mordheim.rout":
            return ""
        return "the enemy routed" if battle.contenders else "nobody was left"

    def result_sheet(self, view: AnyView) -> tuple[Section, ...]:
        rows: dict[tuple[Seat, str], list[tuple[str, str]]] = {}
        for line in sorted(view.facts.report, key=lambda line: line.seat):
            rows.setdefault((line.seat, line.heading), []).append((line.name, line.text))
        return tuple(Section(title, tuple(it), seat) for (seat, title), it in rows.items())


def _check_warrior(battle: Battle, warrior: Warrior) -> None:
    rule, name = "mordheim.deployment", warrior.name
    for gear in warrior.gear + warrior.grip:
        item(gear)
    if warrior.seat is not None and warrior.seat not in battle.seats:
        raise Refusal(rule, f"{name} belongs to no side in this game.")
    if not 0 <= warrior.wounds_lost <= warrior.profile.wounds:
        raise Refusal("mordheim.injury", f"{name} cannot have lost {warrior.wounds_lost} Wounds.")
    if warrior.felled_by and not isinstance(battle.pieces.get(warrior.felled_by), Warrior):
        raise Refusal(rule, f"{name} was felled by someone who is not in the game.")
    if warrior.at is None:
        return
    if warrior.fate:
        raise Refusal(rule, f"{name} has left the battle, and cannot be on the table.")
    table = battle.table(warrior.known_to)
    if not table.on_table(warrior):
        raise Refusal(rule, f"{name} is not wholly on the table.")
    for other in table.overlaps(warrior):
        what = battle.pieces[other.id].name if other.is_base else f"the {other.kind}"
        raise Refusal(rule, f"{name} overlaps {what}.")
    if warrior.fallen:
        battle.change(warrior.id, wounds_lost=warrior.profile.wounds)
