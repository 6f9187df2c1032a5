import shutil
from random import Random

import pytest
from msgspec.structs import replace

from game.catalog import engine_for
from game.engine.actions import Choose
from game.engine.dice import Scripted
from game.engine.errors import BadInput
from game.engine.scenario import Request
from game.engine.terrain import MapSource
from game.lessons.demonstration import Demonstration, demonstrate
from game.lessons.files import write_lesson
from game.lessons.recording import Take, record
from game.matches import new_match
from game.resources import MAPS
from game.rules.knight_hawks.actions import DONE
from game.scenarios.freighter.convoy import CALL_SPY, UPF, WAIT
from game.tiled.bundles import copy_map, unpack
from tests.engine.duel import ENGINE, LUNGE, PACE
from tests.rules.knight_hawks.space import ship, space

OWN_MAP = MapSource("mine.tmx", {"mine.tmx": b"<map/>", "ground.png": bytes(range(256)) * 2000})


def played(*actions, typed=()):
    state = ENGINE.start(ENGINE.muster(Request(options={"hits": 5})), 7).state
    takes, events = [], []
    for action in actions:
        state = replace(state, dice=replace(state.dice, script=(Scripted("", typed),)))
        takes.append(Take(state, action, 'Say "when"\\ — *now*'))
        if ENGINE.check(state, action) is None:
            result = ENGINE.apply(state, action)
            state, events = result.state, [*events, *result.events]
    return takes, events


@pytest.mark.parametrize("typed", [(), (6,)])
def test_a_recorded_lesson_plays_as_the_game_did(tmp_path, typed):
    takes, events = played(PACE, LUNGE, Choose("flee"), LUNGE, LUNGE, typed=typed)
    write_lesson(record(ENGINE, OWN_MAP, "Lunges", takes, "Two fencers"), tmp_path / "a.toml")
    shown = demonstrate(tmp_path / "a.toml", lambda _: ENGINE)
    assert [event for slide in shown.slides for event in slide.events] == events
    assert [it.step.caption for it in shown.slides[:2]] == ["Two fencers", takes[0].caption]
    assert shown.slides[3].refusal.rule == "duel.go"
    assert shown.opening.map == OWN_MAP


def test_a_lesson_carries_a_players_own_map(tmp_path):
    engine, own = engine_for("market"), copy_map(MAPS / "market.tmx", tmp_path / "mine")
    match = new_match(engine, Request(seed=3, map=own), ["human", "human"])
    takes, rng = [], Random(1)
    for _ in range(6):
        state = match.history.state
        takes.append(Take(state, next(engine.candidates(state, rng))))
        match.history.play(takes[-1].action)
    write_lesson(record(engine, match.map, "Mine", takes), tmp_path / "a.toml")
    shutil.rmtree(own.parent)
    shown = demonstrate(tmp_path / "a.toml", engine_for)
    assert shown.slides[-1].after.pieces == match.history.state.pieces
    assert unpack(shown.opening.map).name == own.name and shown.opening.map.files


def failed_boarding(answer):
    """A recording in which the boarders fail, the pirates answer, and the game goes on."""
    pieces = {"F1": ship(20, 10, speed=5, seat=UPF), "P7": ship(20, 10, 0, 5), "U4": ship(22, 10)}
    dice = {"freighter.board": [99], "freighter.spy": [1, 1], "freighter.shake-off": [9]}
    bench = space(pieces, dice, turn=8, phase="offensive", facts={"docked": ["P7"]})
    takes = []
    for action in (DONE, answer, DONE):
        takes.append(Take(bench.state, action))
        bench.act(action)
    source = MapSource(bench.engine.scenario.map_name(2))
    return record(bench.engine, source, "Thrown back", takes), bench


@pytest.mark.parametrize("answer", [WAIT, CALL_SPY])
def test_a_recorded_answer_is_not_passed_by(answer):
    lesson, bench = failed_boarding(answer)
    assert Demonstration.of(lesson, bench.engine).slides[-1].after.pieces == bench.state.pieces


def test_a_lesson_need_not_say_that_the_pirates_wait():
    lesson, bench = failed_boarding(WAIT)
    opening, boarding, waiting, moving = lesson.steps
    boarding = replace(boarding, dice=boarding.dice | waiting.dice)
    shown = Demonstration.of(replace(lesson, steps=(opening, boarding, moving)), bench.engine)
    assert shown.slides[-1].after.pieces == bench.state.pieces


def test_takes_must_follow_on():
    takes, _ = played(PACE, PACE, PACE)
    with pytest.raises(BadInput, match="position was changed"):
        record(ENGINE, OWN_MAP, "Gap", takes[::2])
    with pytest.raises(BadInput, match="needs from 1"):
        record(ENGINE, OWN_MAP, "Nothing", [])


def test_a_lesson_that_could_not_be_read_is_not_written(tmp_path):
    with pytest.raises(BadInput, match="title"):
        write_lesson(record(ENGINE, OWN_MAP, " ", played(PACE)[0]), tmp_path / "a.toml")
    assert not list(tmp_path.glob("*.toml"))
