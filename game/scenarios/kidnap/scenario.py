"""One Man's Rescue is Another Man's Kidnap, as the engine meets it."""

from random import Random

from msgspec.structs import replace

from game.board.measure import contains
from game.engine.errors import BadInput, Refusal
from game.engine.options import QUICK_SETUP, Setting
from game.engine.scenario import Objective, Request
from game.engine.state import AnyState, AnyView, Outcome
from game.engine.terrain import Terrain
from game.engine.wording import counted
from game.rules.mordheim.battle import EDGE_REACH
from game.rules.mordheim.scenario import FREE_MEASURING, MAX_TURNS, MordheimScenario
from game.rules.mordheim.setup import Deploy, PlaceTerrain, TurnOf
from game.rules.mordheim.turn import BeginBattle
from game.scenarios.kidnap import secrets, setup
from game.scenarios.kidnap.canvas import pitched
from game.scenarios.kidnap.facts import ATTACKER, DEFENDER, VICTIM, CampFacts, camp
from game.scenarios.kidnap.raid import Raid
from game.scenarios.kidnap.tents import CAPACITY, floor, is_closed, occupants, tents
from game.scenarios.kidnap.victim import CAPTIVE

TENT_DAMAGE = Setting("tent_damage", "Tent damage", "Tents can be cut open and burned.", True)
PURSE = Setting(
    "purse", "Decoy purse", "The defender's gold for extra tents in a played set-up.", 60, step=10
)
_TERRAIN_EACH = 3
_ENDINGS = {"victim.escort": "the captive escorted off", "victim.death": "the captive killed"}


class Kidnap(MordheimScenario[Raid]):
    id = "kidnap"
    title = "Rescue or Kidnap"
    place = "Desert camp · Khemri"
    summary = (
        "A captive is hidden in one of the tents. The attacker must find her, free her and escort "
        "her off the table; the defender must keep her there, and alive."
    )
    special_rules = (
        "victim.free",
        "victim.escort",
        "tent.reveal",
        "victim.recapture",
        "victim.death",
        "tent.cramped",
        "tent.cut",
    )
    roles = ("Attacker", "Defender")
    default_rosters = ("reikland", "arabian")
    settings = (QUICK_SETUP, TENT_DAMAGE, FREE_MEASURING, PURSE, MAX_TURNS)
    departures = ("victim.escort", "tent.collapse", "mordheim.rout")
    facts_type = CampFacts
    packages = ("game.rules.mordheim", "game.scenarios.kidnap")

    def map_name(self, seats: int) -> str:
        return "desert.tmx"

    def referee(self, state: AnyState) -> Raid:
        return Raid(state)

    def muster(self, request: Request) -> AnyState:
        state = super().muster(request)
        layout = replace(state.setup.layout, stock=tuple(map(_erect, state.setup.layout.stock)))
        state.setup = replace(state.setup, layout=layout)
        state.terrain = {key: _erect(it) for key, it in state.terrain.items()}
        state.pieces[VICTIM] = CAPTIVE
        zones = {DEFENDER: setup.camp_area(layout)}
        state.facts = CampFacts(purse=int(request.options["purse"]), zones=zones)
        _check_map(state, str(request.map or "map"))
        return state

    def begin(self, raid: Raid, /) -> None:
        raid.state.seat = DEFENDER
        if raid.option("quick_setup"):
            setup.set_up_quickly(raid)
            raid.then(setup.HideVictim(), BeginBattle())
            return
        raid.clear_terrain()
        raid.then(
            setup.PitchCamp(),
            TurnOf(ATTACKER),
            PlaceTerrain((ATTACKER, DEFENDER) * _TERRAIN_EACH),
            setup.DeployDefenders(DEFENDER, secret=True),
            TurnOf(ATTACKER),
            setup.ChooseEdge(),
            Deploy(ATTACKER),
            BeginBattle(),
        )

    def resume(self, raid: Raid, /) -> None:
        """Whoever of the defender's is wholly inside a closed tent is secret. The captive is free
        if she has the attacker's seat. A position without her is a plain skirmish."""
        for terrain in list(raid.terrain.values()):
            raid.put_terrain(_erect(terrain))
        _check_facts(raid)
        for warrior in raid.warriors():
            raid.change(warrior.id, known_to=None)
        if VICTIM in raid.pieces and raid[VICTIM].seat is not None:
            raid.unmark(VICTIM, "bound", "held")
        for piece in camp(raid).trapped:
            raid.mark(piece, "trapped")
        super().resume(raid)
        for tent in tents(raid):
            if len(occupants(raid, tent)) > CAPACITY:
                raise Refusal("tent.secret", f"The {tent.name} holds no more than {CAPACITY}.")
        for warrior in raid.warriors():
            unseen = warrior.seat != ATTACKER and not warrior.touching
            if unseen and raid.stays_secret(warrior, (warrior.centre,)):
                raid.change(warrior.id, known_to=DEFENDER)
        for warrior in raid.warriors(ATTACKER):
            secrets.look_around(raid, warrior)

    def guess(self, raid: Raid, rng: Random, /) -> None:
        secrets.guess_the_unseen(raid, rng)

    def objective(self, view: AnyView) -> Objective:
        goal = (
            "Guard the captive; keep her alive"
            if view.viewer == DEFENDER
            else "Free the captive and escape"
        )
        return Objective(goal, _status(view))

    def ending(self, raid: Raid, outcome: Outcome, /) -> str:
        return _ENDINGS.get(outcome.rule) or super().ending(raid, outcome)


def _erect(terrain: Terrain) -> Terrain:
    return pitched(terrain) if terrain.kind == "tent" else terrain


def _check_map(state: AnyState, name: str) -> None:
    layout = state.setup.layout
    standing = [it for it in state.terrain.values() if it.kind == "tent"]
    in_stock = any(it.kind == "tent" for it in layout.stock)
    if min(layout.width, layout.height) < 2 * setup.MARGIN + 8:
        raise BadInput(f"{name}: the table must be at least 44″ each way, to leave room for a camp")
    if not in_stock and not (state.setup.options["quick_setup"] and standing):
        raise BadInput(f"{name}: there is no object of class 'tent' to pitch the camp with")
    for tent in standing:
        if not setup.in_the_camp(layout, tent):
            raise BadInput(f"{name}: the {tent.name} must be wholly 18″ or more from every edge")


def _check_facts(raid: Raid) -> None:
    facts, standing = camp(raid), [it.id for it in tents(raid)]
    if raid.pieces.get(VICTIM, CAPTIVE).seat == DEFENDER:
        raise Refusal(
            "victim.free", "The captive is either nobody's or, once free, the attacker's."
        )
    if any(key not in standing for key in facts.burning):
        raise Refusal("tent.fire", "Only a standing tent can be on fire.")
    for piece, key in facts.trapped.items():
        fallen = key in raid.terrain and raid.terrain[key].look == "collapsed"
        if not fallen or piece not in raid.pieces or raid[piece].at:
            raise Refusal("tent.collapse", "The trapped are off the table, under a fallen tent.")


def _status(view: AnyView) -> str:
    captive = view.pieces.get(VICTIM)
    if captive is None or view.phase == "setup":
        return "Setting up" if captive else "No captive in this battle"
    if captive.fate:
        return "Rescued" if captive.fate == "left" else "Dead"
    if captive.has("trapped"):
        return "Found · under a fallen tent"
    if view.outcome and not view.turn:
        return "The battle never began"
    closed = [*filter(is_closed, view.terrain.values())]
    # The end of a game shows her place, found or not.
    unseen = view.outcome and captive.at and any(contains(floor(it), captive.at) for it in closed)
    if captive.secret or unseen:
        return f"Not found · {counted(len(closed), 'tent')} unsearched"
    if captive.seat is None:
        return "Recaptured" if captive.has("held") else "Found · still bound"
    if captive.at is None or not view.setup.options["free_measuring"]:
        aim = "heading for an edge" if view.viewer == DEFENDER else "escort her to any edge"
        return f"Free · {aim}"
    (x, y), layout = captive.at, view.setup.layout
    inches = min(x, y, layout.width - x, layout.height - y) - captive.radius
    if inches < EDGE_REACH:
        return "At the edge · leaves with an escort"
    return f"Free · {'under 1' if inches < 1 else round(inches)}″ from the edge"
