"""What the market keeps count of."""

from typing import cast

from game.engine.records import Record, Seat, TerrainId
from game.engine.terrain import Terrain
from game.rules.alkemy.battle import Battle, Facts

ATTACKER, DEFENDER = 0, 1
VESSEL = "vessel"


class Site(Record, frozen=True):
    """How things stand at one vessel."""

    marks: tuple[Seat, ...] = ()
    """The sides that have found something here and not yet sampled or sealed it."""
    barren: tuple[Seat, ...] = ()
    """The sides whose check here has found nothing this turn."""
    closed: bool = False
    """A sample or a seal this turn has closed it to checks."""


class Tally(Record, frozen=True):
    banked: int = 0
    due: int = 0
    """The victory points that this turn's end will bring."""
    checks: int = 0
    completions: int = 0
    """Samples or seals."""

    @property
    def total(self) -> int:
        return self.banked + self.due


class MarketFacts(Facts, frozen=True, kw_only=True):
    attacker: Tally = Tally()
    defender: Tally = Tally()
    sites: dict[TerrainId, Site] = {}
    """Only those with something to note."""
    swapped: bool = False
    """Each seat deploys in the zone that the map gives to the other."""
    fresh_starts: int = 0
    """How often a played set-up has cleared the table."""

    def tally(self, seat: Seat) -> Tally:
        return self.attacker if seat == ATTACKER else self.defender

    def site(self, vessel: TerrainId) -> Site:
        return self.sites.get(vessel, _UNTOUCHED)


_UNTOUCHED = Site()


def facts_of(battle: Battle) -> MarketFacts:
    return cast("MarketFacts", battle.state.facts)


def note_tally(battle: Battle, seat: Seat, tally: Tally) -> None:
    battle.note(**{"attacker" if seat == ATTACKER else "defender": tally})


def vessels(battle: Battle) -> list[Terrain]:
    return [it for it in battle.terrain.values() if it.kind == VESSEL]
