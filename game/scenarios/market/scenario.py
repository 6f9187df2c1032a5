"""The Rice Harvest, as the engine sees it."""

from random import Random

from game.engine.errors import Refusal
from game.engine.options import QUICK_SETUP, Setting, turn_limit
from game.engine.records import Seat
from game.engine.scenario import Objective, Request, Scenario, Section
from game.engine.state import AnyState, AnyView, Outcome
from game.resources import MAPS
from game.rules.alkemy.battle import FREE_MEASURING, PHASES
from game.rules.alkemy.combat import guess_card
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.positions import take_up
from game.rules.alkemy.scenery import EFFECTS
from game.rules.alkemy.turn import NewTurn
from game.scenarios.market import mustering, victory
from game.scenarios.market.components import lay_out
from game.scenarios.market.deployment import Deployment
from game.scenarios.market.facts import ATTACKER, MarketFacts, facts_of, vessels
from game.scenarios.market.raid import Raid
from game.scenarios.market.vessels import note_site
from game.scenarios.market.victory import TO_WIN


class Market(Scenario[Raid]):
    id = "market"
    title = "The Rice Harvest"
    place = "Kho Xiang night market"
    game = "Alkemy"
    summary = (
        "Raiders search a night market's storage vessels for rice seed while the Jade militia "
        "hurries to seal them. Vessels earn points: 16 win, unless both sides get there that turn."
    )
    special_rules = (
        "market.victory",
        "vessel.check",
        "vessel.sample",
        "vessel.secure",
        "vessel.latch",
        "vessel.balm",
        "vessel.limit",
    )
    roles = mustering.ROLES
    default_rosters = ("khaliman", "jade")
    settings = (
        QUICK_SETUP,
        Setting(
            "tiebreak",
            "Tie-break",
            "If both reach 16 together, or time runs out, the higher total wins. "
            "As published, draws are common.",
            False,
        ),
        FREE_MEASURING,
        turn_limit(20),
    )
    phases = PHASES
    terrain_kinds = tuple(EFFECTS)
    piece_type, facts_type = Miniature, MarketFacts
    packages = ("game.rules.alkemy", "game.scenarios.market")

    def map_name(self, seats: int) -> str:
        return "market.tmx"

    def muster(self, request: Request) -> AnyState:
        return mustering.muster(self.id, request, request.map or MAPS / self.map_name(2))

    def referee(self, state: AnyState) -> Raid:
        return Raid(state)

    def roster_choices(self, seat: Seat) -> tuple[str, ...]:
        return ("khaliman", "avalon", "aurlok") if seat == ATTACKER else ("jade",)

    def begin(self, raid: Raid) -> None:
        raid.then(Deployment(), NewTurn())
        if not raid.option(QUICK_SETUP.name):
            lay_out(raid)

    def resume(self, raid: Raid) -> None:
        facts, known = facts_of(raid), [vessel.id for vessel in vessels(raid)]
        for tally in (facts.attacker, facts.defender):
            if not 0 <= tally.banked < TO_WIN or tally.due < 0:
                reason = f"A side that is still playing has from 0 to {TO_WIN - 1} points banked."
                raise Refusal("market.score", reason)
        if facts.shots:
            raise Refusal("alkemy.shooting", "A position cannot have shots in the air.")
        for key, site in facts.sites.items():
            if key not in known or not {*site.marks, *site.barren} <= {*raid.seats}:
                raise Refusal(
                    "vessel.check", f"There is no vessel '{key}' for those sides to mark."
                )
            note_site(raid, key, site)
        take_up(raid)

    def guess(self, raid: Raid, rng: Random) -> None:
        guess_card(raid, rng)

    def ending(self, raid: Raid, outcome: Outcome, /) -> str:
        return victory.ending(raid, outcome) if outcome.rule == victory.RULE else ""

    def objective(self, view: AnyView) -> Objective:
        standings = []
        for seat, side in enumerate(view.setup.sides):
            tally = view.facts.tally(seat)
            standings.append(f"{side.name} {tally.banked}" + (f"+{tally.due}" if tally.due else ""))
        both = all(view.facts.tally(seat).total >= TO_WIN for seat in range(len(standings)))
        sequel = "most points wins" if view.setup.options["tiebreak"] else "a draw"
        if_both = "if both, the most" if view.setup.options["tiebreak"] else "if both, a draw"
        goal = f"Both reach {TO_WIN}: {sequel}" if both else f"{TO_WIN} points win; {if_both}"
        return Objective(goal, " · ".join(standings))

    def result_sheet(self, view: AnyView) -> tuple[Section, ...]:
        sections = []
        for seat, side in enumerate(view.setup.sides):
            tally, attacking = view.facts.tally(seat), seat == ATTACKER
            rows = [
                ("Victory points", str(tally.banked)),
                ("Vessels checked", str(tally.checks)),
                ("Samples taken" if attacking else "Vessels sealed", str(tally.completions)),
                *((it.name, _fate(it)) for it in view.pieces.values() if it.seat == seat),
            ]
            sections.append(Section(side.name, tuple(rows), seat))
        return tuple(sections)


def _fate(miniature: Miniature) -> str:
    if not miniature.life:
        return "Fallen"
    boxes = miniature.life + miniature.damage
    return f"{miniature.life} of {boxes} life" if miniature.damage else "Unhurt"
