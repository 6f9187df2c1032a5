from random import Random

import pytest

from game.ai.goals.mordheim import Errand, MordheimGoals, Tactics
from game.ai.goals.mordheim.handlers import to_heel
from game.board.bases import Disc
from game.board.measure import gap
from tests.ai.goals.mordheim.test_tactics import GOALS, choice, skirmish
from tests.rules.mordheim.skirmish import ENGINE, man


def after_a_march(ogre, urgency=0.02):
    """The Hero is wanted in the north, and the ogre in the east."""

    class Parted(Tactics):
        def assign(self):
            goals = {"hero": (20, 2), "ogre": (36, 20)}
            return {key: Errand(Disc(at), "Go.", urgency=urgency) for key, at in goals.items()}

    class Goals(MordheimGoals):
        def tactics_for(self, seat):
            return Parted

    ogre = man(0, 22, 20, m=6, traits=["needs-a-handler"], **ogre)
    bench = skirmish(hero=man(0, 20, 20, hero=True), ogre=ogre, foe=man(1, 4, 44))
    return bench.act(choice(bench, "normal", Goals(ENGINE)).action)


@pytest.mark.parametrize(("urgency", "follows"), [(0.02, True), (0.2, False)])
def test_a_beast_follows_his_handler_unless_his_errand_is_pressing(urgency, follows):
    bench = after_a_march({}, urgency)
    assert bench["hero"].at[1] < 13
    assert (gap(bench["hero"], bench["ogre"]) <= 6) == follows


def test_a_hero_stays_by_a_beast_who_cannot_move():
    bench = after_a_march({"deeds": ["moved"], "at": (30, 20)})
    assert gap(bench["hero"], bench["ogre"]) <= 6


def test_a_beast_does_not_give_away_a_hero_who_lurks():
    bench = skirmish(
        hero=man(0, 10, 20, hero=True), ogre=man(0, 22, 20, traits=["needs-a-handler"])
    )
    tactics = GOALS.read(ENGINE.view(bench.state, 0), "normal", Random(0))
    trial = tactics.battle.imagined()
    assert to_heel(tactics, trial, bench["ogre"], (30, 20)).goal == "hero"
    trial.change("hero", known_to=(0,))
    assert to_heel(tactics, trial, bench["ogre"], (30, 20)) is None
