"""The trapped chests, as the engine meets it."""

from msgspec.structs import replace

from game.board.measure import within
from game.engine.errors import BadInput, Refusal
from game.engine.options import QUICK_SETUP, Setting
from game.engine.records import Seat
from game.engine.scenario import Objective, Request, Section
from game.engine.state import AnyState, AnyView, Outcome
from game.engine.wording import counted
from game.rules.mordheim.rosters import SHIPPED
from game.rules.mordheim.scenario import FREE_MEASURING, MAX_TURNS, MordheimScenario
from game.rules.mordheim.turn import BeginBattle
from game.rules.mordheim.warriors import Warrior
from game.scenarios.chests import deploying, floor, setup, victory
from game.scenarios.chests.carrying import ARMS_LENGTH, EXIT, carriers
from game.scenarios.chests.claims import CLAIM, PAIR
from game.scenarios.chests.house import House
from game.scenarios.chests.pieces import COUNT, Chest, HouseFacts, chests, load_of, new_chest, saved
from game.scenarios.chests.traps import begin_beating_flames

VICTORY = Setting(
    "victory",
    "Victory",
    "As published, the last warband left wins. Or play for the most chests.",
    "warband",
    ("warband", "chests"),
    choice_labels=("Last standing", "Most chests"),
)
HARSH_FIRE = Setting(
    "harsh_fire", "Harsh fire", "A trap's fire burns on until it is put out on a 4+.", False
)
_SMALLEST = 36


class Chests(MordheimScenario[House]):
    id = "chests"
    title = "The Trapped Chests"
    place = "The merchant's house"
    summary = (
        "Ten chests lie in the middle of the house, and any may explode when touched. Carry off "
        "the most. In the usual game, the last warband not to rout wins too."
    )
    special_rules = (
        "chest.victory",
        "chest.claim",
        "chest.trap",
        "chest.carry",
        "chest.carry-pair",
        "chest.exit",
        "chest.rout",
    )
    roles = tuple(f"Warband {number}" for number in range(1, 7))
    default_seats = 4
    default_rosters = SHIPPED
    settings = (QUICK_SETUP, VICTORY, HARSH_FIRE, FREE_MEASURING, MAX_TURNS)
    departures = (CLAIM, EXIT, "mordheim.rout")
    piece_type = Warrior | Chest
    facts_type = HouseFacts
    packages = ("game.rules.mordheim", "game.scenarios.chests")

    def map_name(self, seats: int) -> str:
        return "house-48.tmx" if seats <= 4 else "house-72.tmx"

    def referee(self, state: AnyState) -> House:
        return House(state)

    def muster(self, request: Request) -> AnyState:
        """The map's chests are pieces, not terrain: they become the places of quick set-up."""
        state, name = super().muster(request), request.map or "map"
        layout = state.setup.layout
        places = tuple(it for it in state.terrain.values() if it.kind == "chest")
        if min(layout.width, layout.height) < _SMALLEST:
            raise BadInput(f"{name}: the table must be at least {_SMALLEST}″ each way")
        if len(places) != COUNT and request.options["quick_setup"]:
            raise BadInput(
                f"{name}: there must be {COUNT} objects of class 'chest', not {len(places)}"
            )
        state.setup = replace(state.setup, layout=replace(layout, zones=layout.zones + places))
        state.terrain = {key: it for key, it in state.terrain.items() if it.kind != "chest"}
        state.pieces |= {it.id: it for it in map(new_chest, range(1, COUNT + 1))}
        return state

    def begin(self, house: House, /) -> None:
        house.then(setup.RollToStart(), BeginBattle())
        if house.option("quick_setup"):
            zones = house.state.setup.layout.zones
            setup.set_up_quickly(house, [it for it in zones if it.kind == "chest"])
        else:
            house.then(setup.Furnish(), deploying.RollToDeploy())

    def resume(self, house: House, /) -> None:
        for chest in chests(house):
            _check_chest(house, chest)
        super().resume(house)
        if house.state.phase != "recovery":
            begin_beating_flames(house)

    def concede(self, house: House, seat: Seat, /) -> None:
        house.note(conceded=(*house.state.facts.conceded, seat))
        super().concede(house, seat)

    def hopefuls(self, house: House, /) -> tuple[Seat, ...]:
        ahead = [it for it in victory.leaders(house) if saved(house, it)]
        return tuple(dict.fromkeys((*house.contenders, *ahead)))

    def ending(self, house: House, outcome: Outcome, /) -> str:
        return victory.ending(house) if outcome.rule == victory.RULE else ""

    def result_sheet(self, view: AnyView) -> tuple[Section, ...]:
        """The tally and the winner's rewards come first."""
        every = [it.saved_by for it in view.pieces.values() if isinstance(it, Chest)]
        sides = sorted(enumerate(view.setup.sides), key=lambda it: -every.count(it[0]))
        notes = dict.fromkeys(view.facts.conceded, ", but conceded")
        tally = tuple(
            (side.name, counted(every.count(seat), "chest") + notes.get(seat, ""))
            for seat, side in sides
        )
        winner = view.outcome.winner if view.outcome else None
        sections = sorted(super().result_sheet(view), key=lambda it: it.seat != winner)
        return Section("Chests saved", tally), *sections

    def objective(self, view: AnyView) -> Objective:
        every = [it for it in view.pieces.values() if isinstance(it, Chest)]
        gone = sum(it.saved_by is not None for it in every)
        held = sum(bool(it.carriers) and it.saved_by is None for it in every)
        by_count = view.setup.options["victory"] == "chests"
        return Objective(
            "Carry out the most chests" if by_count else "Most chests, or last warband left",
            f"{gone} saved · {held} carried · {len(every) - gone - held} unclaimed",
        )


def _check_chest(house: House, chest: Chest) -> None:
    named = [house.pieces.get(it) for it in (*chest.carriers, *filter(None, [chest.touched_by]))]
    if not all(isinstance(it, Warrior) and it.at and not it.has("animal") for it in named):
        raise Refusal(
            CLAIM, f"{chest.name} can be held only by warriors on the table, not animals."
        )
    team = carriers(house, chest)
    if any(not it.standing or load_of(house, it) != chest for it in team):
        raise Refusal(CLAIM, "A carrier is on his feet, and has one chest.")
    if len(team) > 2 or (
        team and (team[0].opposes(team[-1]) or not within(team[0], team[-1], ARMS_LENGTH))
    ):
        raise Refusal(PAIR, f"{chest.name} can be shared only by two friends side by side.")
    if chest.saved_by is not None and (chest.at or team or chest.saved_by not in house.seats):
        raise Refusal(EXIT, f"{chest.name} is either saved by a side or in the house.")
    if (chest.at and not house.table().fits(chest)) or (chest.touched_by and not chest.at):
        raise Refusal(floor.RULE, f"There is no room for {chest.name} there.")
    if team and not chest.at:
        house.change(chest.id, trap="spent")
