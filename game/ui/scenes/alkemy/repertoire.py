"""What the selected miniature can do besides moving, and the buttons that choose among it."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from math import dist

from msgspec.structs import replace

from game.engine.actions import Action
from game.engine.records import PieceId
from game.engine.wording import listed
from game.rules.alkemy import previews
from game.rules.alkemy.battle import REACH, Battle
from game.rules.alkemy.charges import Charge
from game.rules.alkemy.miniatures import RADIUS, Miniature
from game.rules.alkemy.shooting import Shoot
from game.rules.alkemy.shots import has_marksman_left
from game.ui.kit.commands import Command
from game.ui.scenes.alkemy.intents import Aimed
from game.ui.scenes.alkemy.ways import Way, to_charge, ways_of
from game.ui.scenes.tool import Desk

_HUDDLE = 4 * RADIUS + 2 * REACH
"""Enemies further apart than this cannot be met by one charger."""
_SWITCHES = {
    "contact": ("Into contact", "C", "Charge all the way, rather than stopping at Reach"),
    "several": ("Several targets", "B", "Name several enemies, and charge them all at once"),
    "sparing": ("Save Marksman", "K", "Let the target use its cover against this shot"),
}


class Repertoire:
    """One way is in hand, and a click on a miniature uses it."""

    def __init__(self, desk: Desk, battle: Battle, own: Miniature) -> None:
        self.desk, self.battle, self.own = desk, battle, own
        self.orders = previews.orders(battle, own.id)
        self.ways = ways_of(battle, own)
        legal = [it.action for it in self.orders]
        self._open = {
            way: [key for key in battle.pieces if way.order(key) in legal] for way in self.ways
        }
        self._barred = {it: self._why_not(it) for it in self.ways if not self._open[it]}
        self.way = self.ways[0]
        self.named: list[PieceId] = []
        """The targets of a charge at several, the main one first."""
        self.switched: set[str] = set()
        self.unfolded = False
        """Whether the fine points of the way in hand have the bar to themselves."""

    @property
    def marked(self) -> list[PieceId]:
        """Those on whom the way in hand can be used."""
        return self._open[self.way]

    @property
    def is_usual(self) -> bool:
        return self.way is self.ways[0]

    @property
    def is_naming(self) -> bool:
        return "several" in self.switched

    @property
    def may_move(self) -> bool:
        """Whether a click on the ground is a move, and not a miss."""
        return self.is_usual and not self.is_naming

    @property
    def deed(self) -> str:
        if "contact" in self.switched:
            return to_charge(self.battle, self.own, contact=True)
        return self.way.deed

    def order_at(self, target: PieceId) -> Aimed:
        order = self.way.order(target)
        if isinstance(order, Charge):
            main, *also = dict.fromkeys([*self.named, target])
            return Charge(order.piece, main, tuple(also), "contact" in self.switched)
        if isinstance(order, Shoot):
            return replace(order, marksman="sparing" not in self.switched)
        return order

    def names(self, target: PieceId, adding: bool) -> bool:
        """Add a target to a charge or take it off again, if that is what a click on it means."""
        naming = self.is_naming or (adding and "several" in self._switches())
        if not (naming and target in self.marked):
            return False
        self.switched.add("several")
        (self.named.remove if target in self.named else self.named.append)(target)
        return True

    def take_up(self, order: Action) -> None:
        """Have in hand the way by which a click would give that order, if it is this one's."""
        if getattr(order, "piece", "") != self.own.id:
            return
        aimed = (way for way in self.ways if way.on != "aura" and self._open[way])
        self._take(next((it for it in aimed if it.gives(order)), self.ways[0]))

    def put_back(self) -> bool:
        """Return to the usual way, plainly done; false if that is in hand already."""
        changed = not self.is_usual or self.unfolded or bool(self.switched)
        self._take(self.ways[0])
        return changed

    def buttons(
        self, urgency: Callable[[Action], int], advised: Action | None, guessing: Command
    ) -> list[Command]:
        """Few need the fine points, so they are folded behind one button until switched on."""
        fine = list(self._fine_points(guessing))
        hint = ", ".join(it.label for it in fine)
        fold = Command(
            f"{self.way.label} options", self._fold, "O", chosen=self.unfolded, hint=hint
        )
        if self.named:
            return [*fine, self._charge_the_named()]
        if self.unfolded:
            return [*fine, fold]
        orders = [*self._plain_buttons(urgency, advised), *self._way_buttons()]
        numbered = [replace(it, key=str(n) * (n < 10)) for n, it in enumerate(orders, 1)]
        return [*(it for it in fine if it.chosen), fold, *numbered] if fine else numbered

    def _charge_the_named(self) -> Command:
        names = [self.battle.pieces[it].name for it in self.named]
        order = self.order_at(self.named[0])
        refusal = self.desk.engine.check(self.desk.state, order)
        hint = f"The free attack goes to {names[0]}. All of them must be reached"
        return Command(
            f"Charge {listed(names)}",
            partial(self.desk.act, order),
            "1",
            primary=True,
            enabled=refusal is None,
            hint=refusal.reason if refusal else hint,
        )

    def _take(self, way: Way) -> None:
        self.way, self.named, self.switched, self.unfolded = way, [], set(), False

    def _fold(self) -> None:
        self.unfolded = not self.unfolded

    def _switch(self, name: str) -> None:
        self.switched ^= {name}
        if not self.is_naming:
            self.named = []

    def _plain_buttons(
        self, urgency: Callable[[Action], int], advised: Action | None
    ) -> Iterator[Command]:
        plain = [it for it in self.orders if not isinstance(it.action, Aimed)]
        plain.sort(key=lambda it: -urgency(it.action))
        urgent = [it.action for it in plain if urgency(it.action) > 0]
        urged = advised if advised in urgent else next(iter(urgent), None)
        for it in plain:
            gold = it.action == urged
            yield Command(it.label, partial(self.desk.act, it.action), primary=gold, hint=it.hint)

    def _way_buttons(self) -> Iterator[Command]:
        """A lone attack needs no button. A formula keeps one, to say why it cannot be cast."""
        ways = [it for it in self.ways if self._open[it] or not it.is_attack]
        for way in ways[1:] if [it for it in ways if it.is_attack] == self.ways[:1] else ways:
            if way in self._barred:
                yield Command(way.label, lambda: None, enabled=False, hint=self._barred[way])
            elif way.on == "aura":
                cast = partial(self.desk.act, way.order(self.own.id))
                yield Command(way.label, cast, hint=way.hint)
            else:
                toggle = partial(self._take, self.ways[0] if way is self.way else way)
                yield Command(way.label, toggle, chosen=way is self.way, hint=way.hint)

    def _why_not(self, way: Way) -> str:
        others = self.battle.enemies(self.own) if way.on == "enemy" else [self.own]
        refusals = (self.desk.engine.check(self.desk.state, way.order(it.id)) for it in others)
        return f"{way.hint}. {next((it.reason for it in refusals if it), '')}"

    def _fine_points(self, guessing: Command) -> Iterator[Command]:
        for name in self._switches():
            label, key, hint = _SWITCHES[name]
            run = partial(self._switch, name)
            yield Command(label, run, key, chosen=name in self.switched, hint=hint)
        if isinstance(self._sample(), Shoot) and not self.battle.free_measuring:
            yield guessing

    def _sample(self) -> Aimed | None:
        return self.way.order(self.marked[0]) if self.marked else None

    def _switches(self) -> list[str]:
        if isinstance(order := self._sample(), Charge):
            places = [self.battle.pieces[it].centre for it in self.marked]
            huddled = any(dist(*pair) < _HUDDLE for pair in combinations(places, 2))
            offered = {"contact": self.own.has("reach"), "several": huddled}
            return [name for name, applies in offered.items() if applies]
        return ["sparing"] if isinstance(order, Shoot) and has_marksman_left(self.own) else []
