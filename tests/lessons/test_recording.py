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
from game.lessons.demonstration import demonstrate
from game.lessons.files import write_lesson
from game.lessons.recording import Take, record
from game.matches import new_match
from game.resources import MAPS
from game.tiled.bundles import copy_map, unpack
from tests.engine.duel import ENGINE, LUNGE, PACE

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
