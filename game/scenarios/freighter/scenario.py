"""The scenario as the engine sees it."""

from game.engine.dice import DiceSource
from game.engine.errors import Refusal
from game.engine.options import QUICK_SETUP, Setting, turn_limit
from game.engine.scenario import Objective, Request, Scenario, Section
from game.engine.state import AnyState, AnyView, Outcome, Setup, Side, State
from game.resources import MAPS
from game.rules.knight_hawks.positions import check_position
from game.rules.knight_hawks.sequence import PHASES, NewTurn, Phase
from game.rules.knight_hawks.ships import Ship
from game.scenarios.freighter import reports, victory
from game.scenarios.freighter.convoy import (
    FREIGHTER,
    PIRATES,
    REINFORCEMENT,
    UPF,
    FreighterFacts,
)
from game.scenarios.freighter.deployment import Deploy
from game.scenarios.freighter.muster import all_ships, read_side, read_space
from game.scenarios.freighter.referee import FreighterBattle


class Freighter(Scenario[FreighterBattle]):
    id = "freighter"
    title = "The East Indiaman"
    place = "Freighter escort · deep space"
    game = "Knight Hawks"
    summary = (
        "The UPF must see a freighter across the map. The pirates must board it and fly it out "
        "the other way. If it is destroyed, nobody wins."
    )
    special_rules = (
        "freighter.victory",
        "freighter.grapple",
        "freighter.board",
        "freighter.shake-off",
        "freighter.spy",
        "freighter.reinforcements",
    )
    roles = ("Pirates", "UPF")
    default_rosters = ("pirates", "upf")
    departures = ("freighter.victory",)
    settings = (
        QUICK_SETUP,
        Setting(
            "reinforcement_turn",
            "Reinforcements on turn",
            "When the UPF's relief arrives. An unhindered freighter is gone by turn 11.",
            20,
            bounds=(1, 999),
        ),
        turn_limit(60),
    )
    phases = PHASES
    piece_type, facts_type = Ship, FreighterFacts
    packages = ("game.rules.knight_hawks", "game.scenarios.freighter")

    def map_name(self, seats: int) -> str:
        return "space.tmx"

    def muster(self, request: Request) -> AnyState:
        layout = read_space(request.map or MAPS / self.map_name(request.seats))
        fleets = [read_side(roster, seat) for seat, roster in enumerate(request.rosters)]
        ships = all_ships(request.rosters, fleets)
        sides = tuple(map(Side.from_file, (it.name for it in fleets), self.roles, request.rosters))
        freighter = next(it.id for it in ships.values() if it.role == FREIGHTER)
        return State(
            setup=Setup(self.id, sides, dict(request.options), layout),
            pieces=ships,
            terrain={},
            facts=FreighterFacts(freighter=freighter),
            dice=DiceSource(request.seed),
        )

    def referee(self, state: AnyState) -> FreighterBattle:
        return FreighterBattle(state)

    def begin(self, battle: FreighterBattle) -> None:
        battle.state.seat = UPF
        battle.then(Deploy(UPF), Deploy(PIRATES), NewTurn())

    def resume(self, battle: FreighterBattle) -> None:
        check_position(battle)
        _check_freighter(battle)
        battle.then(Phase(battle.state.seat, battle.state.phase))

    def ending(self, battle: FreighterBattle, outcome: Outcome, /) -> str:
        return victory.ending(battle)

    def objective(self, view: AnyView) -> Objective:
        return reports.objective(view)

    def result_sheet(self, view: AnyView) -> tuple[Section, ...]:
        return reports.result_sheet(view)


def _check_freighter(battle: FreighterBattle) -> None:
    facts = battle.facts
    if facts.freighter not in battle.pieces or battle.freighter.at is None:
        raise Refusal("freighter.setup", f"The freighter, {facts.freighter}, must be in play.")
    for ship in battle.pieces.values():
        if ship.at is None and not ship.fate and ship.role != REINFORCEMENT:
            raise Refusal("freighter.setup", f"{ship.id} must be given a hex.")
    freighter = battle.freighter
    grapplers = facts.docked + facts.shaken_off
    for rider in grapplers:
        if rider not in battle.pieces or rider == freighter.id or grapplers.count(rider) > 1:
            raise Refusal("freighter.grapple", f"{rider} cannot have grappled the freighter.")
        ship = battle.pieces[rider]
        if ship.profile.fighter:
            raise Refusal("freighter.grapple", f"{rider} is a fighter, and cannot grapple.")
        matched = (ship.at, ship.facing, ship.speed) == (
            freighter.at,
            freighter.facing,
            freighter.speed,
        )
        if rider in facts.docked and not matched:
            reason = f"{rider} must share the freighter's hex, facing and speed to be docked."
            raise Refusal("freighter.joined", reason)
