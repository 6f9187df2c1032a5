"""The pirates' spy aboard the freighter, who gets one try."""

from game.engine.actions import Action, Decision, Option
from game.engine.dice import Dice, Target, at_most
from game.engine.errors import Refusal
from game.engine.steps import Ask
from game.engine.wording import a_chance
from game.scenarios.freighter.convoy import CALL_SPY, PIRATES, UPF, WAIT, Convoy
from game.scenarios.freighter.grapple import hand_over
from game.scenarios.freighter.victory import can_escape

SPY_DICE = Dice(2, 10)
FIRST_CHANCE = 3
"""The first turn whose number two dice can come under."""


def spy_test(turn: int) -> Target:
    return at_most(turn - 1, f"Below the turn count, {turn}")


def spy_chance(turn: int) -> float:
    return spy_test(turn).chance(SPY_DICE)


def spy_is_ready(battle: Convoy) -> bool:
    """Whether he could be called now with any chance of success."""
    unused = not battle.facts.spy_called
    return unused and battle.state.turn >= FIRST_CHANCE and battle.holder == UPF


def spy_option(battle: Convoy) -> Option:
    label = f"Call the spy ({spy_chance(battle.state.turn):.0%})"
    return Option(label, CALL_SPY, "His one try to seize the freighter. It gets better each turn.")


def check_spy(battle: Convoy) -> None:
    if battle.facts.spy_called:
        raise Refusal("freighter.spy", "The spy has had his one try.")
    if battle.holder == PIRATES:
        raise Refusal("freighter.spy", "The pirates already hold the freighter.")


def call_spy(battle: Convoy) -> None:
    battle.note(spy_called=True)
    rolled = battle.roll(
        "freighter.spy",
        SPY_DICE,
        spy_test(battle.state.turn),
        ("The spy takes over the freighter", "The spy is caught"),
        seat=PIRATES,
        target=battle.freighter.id,
    )
    battle.note(spy_succeeded=bool(rolled))
    if rolled:
        hand_over(battle, PIRATES, "freighter.capture")


class SpyQuestion(Ask[Convoy], frozen=True):
    """A moment at which the game stops for the spy, as the pirates have no other order to give."""

    def _ask(self, battle: Convoy, news: str, *options: Option) -> Decision:
        return Decision(
            PIRATES,
            "freighter.spy",
            f"{news}: does the spy act now?",
            options=options,
            pieces=(battle.freighter.id,),
            reaction=battle.state.seat != PIRATES,
        )

    def answer(self, battle: Convoy, action: Action) -> None:
        if action == CALL_SPY:
            call_spy(battle)


class AfterBoarding(SpyQuestion, frozen=True, tag="freighter.after-boarding"):
    """The pirates' boarders have failed."""

    def forced(self, battle: Convoy) -> Action | None:
        failed = battle.state.seat == PIRATES and battle.boarders
        return None if failed and spy_is_ready(battle) else WAIT

    def decision(self, battle: Convoy) -> Decision:
        later = f"He will have {a_chance(spy_chance(battle.state.turn + 1))} next turn."
        if can_escape(battle):
            later = "You will be asked again if the freighter is about to get away."
        news = "The boarders are thrown back"
        return self._ask(battle, news, Option("Wait", WAIT, later), spy_option(battle))


class LastChance(SpyQuestion, frozen=True, tag="freighter.last-chance"):
    """In the UPF's half the pirates are asked only if the freighter could get away this move."""

    def forced(self, battle: Convoy) -> Action | None:
        return None if spy_is_ready(battle) and can_escape(battle) else WAIT

    def decision(self, battle: Convoy) -> Decision:
        news = "The freighter can get away with this move"
        let_go = Option("Let it go", WAIT, "If it leaves the map now, the UPF win.")
        return self._ask(battle, news, spy_option(battle), let_go)
