"""The attacker: search the tents, free the captive and see her off the table."""

from functools import cached_property, partial
from math import dist
from typing import Any, NamedTuple

from game.ai.goals.kidnap.escort import USUAL_RADIUS, Escort
from game.ai.goals.kidnap.station import middle, raiders_start
from game.ai.goals.kidnap.tempers import RAIDERS
from game.ai.goals.mordheim import Errand
from game.ai.goals.mordheim.fire import firepower, gun_of, is_marksman
from game.ai.goals.mordheim.striking import has_mark
from game.ai.goals.mordheim.tactics import PRESSING, apart, leads
from game.ai.goals.mordheim.walls import stage_of
from game.ai.players import Choice
from game.board.bases import Disc
from game.engine.actions import Choose, Done, Pick
from game.engine.records import PieceId, Point
from game.engine.steps import Ask
from game.engine.terrain import Terrain
from game.rules.mordheim.facts import middle_of
from game.rules.mordheim.warriors import Warrior
from game.scenarios.kidnap.damage import WOUNDS, CutCanvas, blades, canvas_beside, cutters
from game.scenarios.kidnap.facts import DEFENDER, VICTIM, camp
from game.scenarios.kidnap.secrets import closed_tents
from game.scenarios.kidnap.setup import EDGES, ChooseEdge, edge_area
from game.scenarios.kidnap.shield import PUSH_PAST, PushPast
from game.scenarios.kidnap.tents import OPENING, floor, is_closed, openings, tent_at, tents
from game.scenarios.kidnap.victim import REACH

_VOLLEYS = 3
"""The turns that are spent looking for a shot."""
_ONE_GUN_IN = 3
"""After those, the share of the shooters who must have a mark for the rest to go on waiting."""
_RESCUE_TAKES = 10
"""The turns to keep in hand for finding the captive and seeing her off the table."""
_IN_CAMP, _ALERT = 8.0, 14.0
"""A guard has come out if he is further than the one from the camp's middle, and nearer than the
other to the raiders."""
_COMMITTED = 4.0
"""A raider this near the middle of a tent has begun it."""
_COVERING = 0.04
_SEARCHING = 0.1
"""What a charge must be worth to one who is about to cut into a tent."""
_GRABBING = 2.0
"""The bounty on a guard who has hold of the captive."""
_AT_HER_HEELS = 0.5


class Method(NamedTuple):
    """A way to search the camp."""

    tents: int
    """How many at once."""
    party: int
    """How many raiders go to each."""
    cover: float
    """The inches at which the others wait."""
    patience: int
    """The last turn for which it is put off to shoot into the camp."""
    stealthy: bool
    """Whether, while there is time, searchers avoid charges and fall back from a sortie."""


_IN_FORCE = Method(tents=2, party=2, cover=REACH, patience=6, stealthy=False)
_BY_SCOUTS = Method(tents=3, party=1, cover=9.0, patience=15, stealthy=True)
"""A guard who comes out after a scout can be charged by many, in the open."""


class Raiders(Escort):
    tempers = RAIDERS

    def answer(self, step: Ask[Any]) -> Choice | None:
        match step:
            case ChooseEdge():
                return self._choose_edge()
            case CutCanvas():
                return self._cut()
            case PushPast():
                return Choice(PUSH_PAST, "There is no other way to get at her guard.")
        return super().answer(step)

    def overlooks(self, warrior: Warrior, what: str) -> bool:
        """Not even a beginner forgets the captive and her escorts, once she is free."""
        if not super().overlooks(warrior, what):
            return False
        return not (self._has_freed_her and self.errand(warrior).urgency >= PRESSING)

    @property
    def _has_freed_her(self) -> bool:
        return self.captive is not None and self.captive.seat == self.seat

    def assign(self) -> dict[PieceId, Errand]:
        if self.can_wait:
            return {}
        if self.wreck:
            return self.diggers(self.wreck)
        if self.captive is None:
            return {} if self._fights_first else self._search()
        if self.captive.seat == self.seat:
            return self.escort(self.captive)
        return self._free(self.captive)

    @cached_property
    def can_wait(self) -> bool:
        """Before the search, deal with guards who come out or who stand to be shot at. Guards who
        test for rout are left to fail."""
        turn = self.battle.state.turn
        if not (self.style.weighs_odds and self.enemies) or self._has_freed_her or self._hurried:
            return False
        if leads(self.battle, DEFENDER):
            return False
        if leads(self.battle, self.seat):
            return True
        if self._faces_a_wall or (self._has_begun and not self._method.stealthy):
            return False
        if self._outranged and self._is_fighting:
            return False
        if any(map(self._has_come_out, self.enemies)):
            return True
        if turn > self._method.patience or not (self.outguns and any(map(is_marksman, self.own))):
            return False
        return turn <= _VOLLEYS or self._enough_have_a_mark

    @property
    def _enough_have_a_mark(self) -> bool:
        marks = sum(has_mark(self, gun_of(it)) for it in self.own)
        return _ONE_GUN_IN * marks >= sum(map(is_marksman, self.own))

    @property
    def _is_fighting(self) -> bool:
        return any(it.touching for it in self.own)

    def seek_battle(self, warrior: Warrior) -> Errand:
        errand = super().seek_battle(warrior)
        return errand if self._is_fighting else self.with_his_men(warrior, errand)

    def reason_to_wait(self) -> str:
        if not self.can_wait:
            return ""
        if leads(self.battle, self.seat):
            return "The guards test for rout each turn, so take no risks."
        if any(map(self._has_come_out, self.enemies)):
            return "Searching can wait until the guards outside are beaten."
        return "There is time to shoot at the guards before searching."

    @cached_property
    def _outranged(self) -> bool:
        """By the warbands as they came, so that a loss or two does not change the plan."""
        own, theirs = (firepower(self.battle.warband(it)) for it in (self.seat, DEFENDER))
        return self.style.weighs_odds and own < theirs

    @property
    def _fights_first(self) -> bool:
        """Where the guards have the better shooters, those who cover a search only hang back out of
        range and leave the searchers to be overrun. So all go in together."""
        return self._outranged and bool(self.enemies) and not self._hurried

    @cached_property
    def storms(self) -> bool:
        return not self.can_wait if self._outranged else super().storms

    @property
    def _hurried(self) -> bool:
        """The defender wins when time runs out."""
        return self.turns_left < _RESCUE_TAKES

    @property
    def _faces_a_wall(self) -> bool:
        """Judged from their start, or they would wait and go on by turns on the way round."""
        start = raiders_start(self.battle)
        return bool(start and self.walls.way_round(_someone_at(start), middle(self.battle)))

    def _has_come_out(self, guard: Warrior) -> bool:
        heart = _someone_at(self.heart)
        to_camp = min((dist(self.heart, it.at) for it in tents(self.battle)), default=0)
        abroad = dist(guard.centre, middle(self.battle)) > _IN_CAMP
        # One who is further off than the camp's middle has gone behind it, and will not come.
        alert = min(_ALERT, dist(self.heart, middle(self.battle)))
        return self.walls.inches(heart, guard.centre) < max(to_camp, alert * abroad)

    @property
    def _has_begun(self) -> bool:
        """Shooters go near the tents for other reasons."""
        fighters = [it for it in self.hands if not gun_of(it)]
        return any(
            self.walls.inches(it, tent.at) <= _COMMITTED
            for tent in tents(self.battle)
            for it in fighters
        )

    def bounty(self, enemy: Warrior) -> float:
        if self.captive is None or not enemy.standing or apart(enemy, self.captive) > REACH:
            return 0.0
        return _GRABBING if VICTIM in enemy.touching else _AT_HER_HEELS

    def _choose_edge(self) -> Choice:
        if not self.style.weighs_odds:
            return Choice(Choose(self.rng.choice(EDGES)), "One edge looks much like another.")

        def promise(edge: str) -> float:
            start = middle_of(edge_area(self.battle.state.setup.layout, edge))
            guards = min((dist(start, it.centre) for it in self.enemies), default=0)
            walks = (self.walls.inches(_someone_at(start), it.at) for it in tents(self.battle))
            return guards - sum(sorted(walks)[:2])

        edge = max(EDGES, key=promise)
        return Choice(Choose(edge), f"From the {edge}, tents come before their guards.")

    @property
    def _method(self) -> Method:
        """Scouts would wait for ever before a guard who stands by the last tent."""
        late = self.battle.state.turn > _BY_SCOUTS.patience or leads(self.battle, DEFENDER)
        return _BY_SCOUTS if self.style.looks_ahead and not (self._outranged or late) else _IN_FORCE

    def _search(self) -> dict[PieceId, Errand]:
        """Send parties to the nearest closed tents. The rest cover them."""
        closed, errands = closed_tents(self.battle), dict[PieceId, Errand]()
        if not closed or VICTIM not in self.battle.pieces:
            return errands
        if not self.style.weighs_odds:
            return {it.id: self._look_into(it, self._nearest(closed, it)) for it in self.own}
        closed = sorted(closed, key=lambda it: self.walls.inches(_someone_at(self.heart), it.at))
        if way := self.walls.way_round(_someone_at(self.heart), closed[0].at):
            march = Errand(stage_of(way), "Go round the wall together, to the way in.")
            return {it.id: march for it in self.own}
        closed = closed[: self._method.tents]
        for rank in range(self._method.party):
            left = list(closed)
            while left and (idle := [it for it in self.hands if it.id not in errands]):
                warrior = min(
                    idle, key=lambda it: self.walls.inches(it, self._nearest(left, it).at)
                )
                left.remove(tent := self._nearest(left, warrior))
                errands[warrior.id] = self._look_into(warrior, tent, first=not rank)
        for warrior in self.own:
            tent = self._nearest(closed, warrior)
            cover = Errand(
                floor(tent), "Cover the search.", self._method.cover, _COVERING, shy=True
            )
            errands.setdefault(warrior.id, cover if self.hands else self._look_into(warrior, tent))
        return errands

    def _nearest(self, among: list[Terrain], warrior: Warrior) -> Terrain:
        return min(among, key=lambda it: self.walls.inches(warrior, it.at))

    def _look_into(self, warrior: Warrior, tent: Terrain, *, first: bool = False) -> Errand:
        """By the door if he is on that side, or else through the canvas."""
        urgency = PRESSING if first else PRESSING / 2
        shy = self._method.stealthy and not self._hurried
        search = partial(Errand, urgency=urgency, shoots=False, shy=shy, detached=True)
        door = openings(tent)[0]
        cuts = self.style.weighs_odds and self.battle.option("tent_damage")
        if cuts and door.depth(warrior.centre) < 0 and blades(self.battle, warrior):
            reason = f"Make for the {tent.name}, to cut a way in."
            return search(floor(tent), reason, 0.1, focus=_SEARCHING)
        return search(Disc(door.spot(0.9)), f"Make for the door of the {tent.name}.", 0.3)

    def _free(self, captive: Warrior) -> dict[PieceId, Errand]:
        reason = f"Get closer to {captive.name} than any guard."
        untie = Errand(VICTIM, reason, urgency=PRESSING, focus=_AT_HER_HEELS, shoots=False)
        reason = f"Close in on {captive.name}'s guards."
        cover = Errand(VICTIM, reason, self._method.cover, _COVERING, shy=not self._is_fighting)
        errands = {it.id: cover for it in self.own}
        return errands | {it.id: untie for it in self.nearest_hands(captive, 2)}

    def _cut(self) -> Choice:
        hers = tent_at(self.battle, self.captive.at) if self.captive else None
        for warrior in cutters(self.battle):
            tent = canvas_beside(self.battle, warrior)
            if tent and is_closed(tent) and not (self.captive or self.wreck):
                return Choice(Pick(warrior.id), f"A hole will show what the {tent.name} holds.")
            if tent and tent == hers and self._needs_a_hole(tent, warrior):
                return Choice(Pick(warrior.id), "Another hole gives the captive another way out.")
        return Choice(Done(), "No tent here is worth cutting.")

    def _needs_a_hole(self, tent: Terrain, cutter: Warrior) -> bool:
        """Where it has none, and only if it is sure not to come down on her."""
        most = camp(self.battle).damage.get(tent.id, 0) + len(blades(self.battle, cutter))
        return most < WOUNDS and all(dist(it.at, cutter.centre) > OPENING for it in openings(tent))


def _someone_at(place: Point) -> Disc:
    return Disc(place, USUAL_RADIUS)
