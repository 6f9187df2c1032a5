"""The smallest game that uses all of the engine: a secret guess, then a roll to score."""

from game.engine.actions import Choose, Decision, Option
from game.engine.dice import D6, DiceSource, at_least
from game.engine.engine import Engine
from game.engine.options import Setting
from game.engine.records import Record
from game.engine.referee import Referee
from game.engine.scenario import Objective, Scenario
from game.engine.state import Outcome, Piece, Secret, Setup, Side, State
from game.engine.steps import Ask, Step
from game.engine.terrain import Layout

PACE, LUNGE, FEINT = Choose("pace"), Choose("lunge"), Choose("feint")


class Fencer(Piece, frozen=True, kw_only=True):
    paces: int = 0
    hits: int = 0


class Facts(Record, frozen=True):
    lunges: int = 0


class Go(Ask, frozen=True, tag="duel.go"):
    def decision(self, referee):
        options = tuple(Option(it.option, it) for it in (PACE, LUNGE, FEINT))
        return Decision(referee.state.seat, "duel.go", "Your go.", options=options)

    def answer(self, referee, action):
        seat = referee.state.seat
        fencer = referee.pieces[f"f{seat}"]
        if action == PACE:
            referee.change(fencer.id, paces=fencer.paces + 1)
            referee.tell("duel.pace", "A pace", piece=fencer.id)
            referee.then(self)
        elif action == FEINT:
            referee.state.secrets["feint"] = Secret(True, (seat,))
            referee.tell("duel.feint", "A feint", seen_by=(seat,))
            referee.state.seat = 1 - seat
            referee.then(self)
        else:
            referee.then(Lunge(fencer.id), self)


class Lunge(Step, frozen=True, tag="duel.lunge"):
    fencer: str

    def run(self, referee):
        referee.note(lunges=referee.facts.lunges + 1)
        if referee.roll("duel.lunge", D6, at_least(4), ("A hit", "A miss"), piece=self.fencer):
            fencer = referee.change(self.fencer, hits=referee.pieces[self.fencer].hits + 1)
            if fencer.hits >= referee.option("hits"):
                referee.end(Outcome(fencer.seat, "duel.lunge", "Touched"))
                referee.then(Go())


class Duel(Scenario):
    id = title = place = game = summary = "duel"
    roles = ("Left", "Right")
    settings = (Setting("hits", "Hits", "Hits to win.", 2, bounds=(1, 5)),)
    phases = {"bout": "Bout"}
    piece_type, facts_type, packages = Fencer, Facts, (__name__,)

    def map_name(self, seats):
        return ""

    def muster(self, request):
        sides = tuple(Side(role, role) for role in self.roles)
        return State(
            setup=Setup(self.id, sides, dict(request.options), Layout(10, 2)),
            pieces={f"f{n}": Fencer(id=f"f{n}", name="F", seat=n, art="sword") for n in (0, 1)},
            terrain={},
            facts=Facts(),
            dice=DiceSource(request.seed),
        )

    def referee(self, state):
        return Referee(state)

    def begin(self, referee):
        referee.then(Go())

    resume = begin

    def objective(self, view):
        return Objective("Score hits", "")


ENGINE = Engine(Duel())
