from collections import Counter

import msgspec
import pytest

from game.engine import saves
from game.engine.actions import Choose, Concede, OfferDraw
from game.engine.dice import D6, TWO_D6, DiceSource, Modifier, Target, at_least, at_most
from game.engine.draws import ACCEPT, DECLINE
from game.engine.errors import BadInput, Refusal
from game.engine.history import History
from game.engine.options import Setting
from game.engine.scenario import Request
from game.engine.terrain import MapSource
from tests.bench import Bench, script
from tests.engine.duel import ENGINE, FEINT, LUNGE, PACE


def bench(**fields):
    return Bench(ENGINE, {"f0": {}, "f1": {}}, **fields)


def history():
    mustered = ENGINE.muster(Request(options={"hits": 5}))
    return History.opening(ENGINE, mustered, ENGINE.start(mustered, 7, film=True))


def test_a_modifier_helps_whichever_way_the_roll_is_read():
    help_ = Modifier(1, "help")
    assert (at_least(4, "", help_).needed, at_most(4, "", help_).needed) == (3, 5)
    assert Target(9, under=True, limits=(0, 5)).chance(D6) == 5 / 6
    assert at_most(7).chance(TWO_D6) == 21 / 36


def test_scripted_faces_go_to_their_own_rule_and_then_run_out():
    source = DiceSource(1, script=script({"a": [6], "b": [1, 2]}))
    faces, source = source.throw("b", TWO_D6)
    assert (faces, source.thrown) == ((1, 2), 0)
    faces, source = source.throw("a", TWO_D6)
    assert (faces[0], source.thrown, source.script) == (6, 1, ())


def test_a_scripted_face_must_be_on_the_die():
    with pytest.raises(BadInput, match="cannot show"):
        DiceSource(1, script=script({"a": [7]})).throw("a", D6)


def test_seeded_dice_are_fair():
    source, counts = DiceSource(3), Counter()
    for _ in range(3000):
        faces, source = source.throw("a", TWO_D6)
        counts.update(faces)
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in counts.values())


def test_applying_leaves_the_given_state_alone():
    state = bench().state
    before = msgspec.json.encode(state)
    ENGINE.apply(state, LUNGE)
    with pytest.raises(Refusal):
        ENGINE.apply(state, Choose("dance"))
    assert msgspec.json.encode(state) == before


def test_nothing_runs_after_the_end():
    game = bench(options={"hits": 1}).act(LUNGE, dice={"duel.lunge": [4]})
    assert (game.state.over, game.state.outcome.winner, game.pending) == (True, 0, None)
    assert game.refused(PACE) == game.refused(Concede(0)) == "play.over"


def test_a_secret_reaches_only_its_own_seat():
    game = bench().act(FEINT)
    assert [bool(ENGINE.view(game.state, seat).secrets) for seat in (0, 1, None)] == [1, 0, 0]
    assert not ENGINE.imagine(ENGINE.view(game.state, 1)).secrets
    assert not game.events[-1].known_to(1)


def test_a_view_survives_encoding():
    view = ENGINE.view(bench().act(FEINT).state, 0)
    assert ENGINE.codec.view(msgspec.json.encode(view)) == view


def test_any_seat_may_concede_out_of_turn():
    assert bench().act(Concede(1)).state.outcome.winner == 0


def test_a_draw_needs_the_other_seat():
    game = bench().act(OfferDraw(0))
    assert game.pending.seat == 1
    assert game.act(DECLINE).pending.seat == 0
    assert game.act(OfferDraw(0), ACCEPT).state.outcome.winner is None


@pytest.mark.parametrize("action", [OfferDraw(1), Concede(0)])
def test_an_offer_of_a_draw_is_answered_before_anything_else(action):
    assert bench().act(OfferDraw(0)).refused(action) == "play.draw"


@pytest.mark.parametrize("fields", [{"seat": 2}, {"seat": -1}, {"turn": 0}])
def test_a_position_needs_a_seat_and_a_turn_that_exist(fields):
    with pytest.raises(BadInput, match="there is no seat"):
        bench(**fields)


def test_no_more_rosters_are_taken_than_there_are_seats():
    with pytest.raises(BadInput, match="3 rosters given for 2 seats"):
        ENGINE.muster(Request(2, rosters=("a", "b", "c")))


@pytest.mark.parametrize(
    ("setting", "complaint"),
    [
        (Setting("fog", "", "", False), "option fog: expected true or false, not 'maybe'"),
        (Setting("fog", "", "", "thin", ("thin", "thick")), "expected thin or thick, not 'maybe'"),
    ],
)
def test_an_option_says_which_values_it_takes(setting, complaint):
    with pytest.raises(BadInput, match=complaint):
        setting.read("maybe")


def test_a_redone_action_is_in_the_history_again_and_a_new_one_ends_redoing():
    game = history()
    game.play(PACE)
    entries = list(game.entries)
    game.undo()
    game.redo()
    assert game.entries == entries
    game.undo()
    game.play(FEINT)
    assert not game.can_redo


@pytest.mark.parametrize("sealer", [LUNGE, FEINT])
def test_undo_stops_at_a_roll_and_at_a_change_of_seat(sealer):
    game = history()
    game.play(sealer)
    sealed = game.state
    game.play(PACE)
    paced = game.state
    game.undo()
    game.undo()
    assert (game.state, game.can_undo) == (sealed, False)
    game.redo()
    assert game.state == paced


def test_a_save_replays_every_frame_without_the_rules(tmp_path):
    game, frames = history(), []
    for action in (PACE, LUNGE, FEINT, LUNGE, PACE):
        frames += game.play(action).frames
    saves.save(saves.Match(game, ["human", "easy"], MapSource(""), 7), tmp_path / "a")
    opened = saves.load(tmp_path / "a", lambda _: ENGINE).history
    assert opened.state == game.state
    assert [ENGINE.codec.state(data) for _, event, data in opened.moments() if event] == frames


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"options": {"hist": 1}}, "did you mean 'hits'"),
        ({"options": {"hits": 9}}, "from 1 to 5"),
        ({"phase": "boot"}, "did you mean 'bout'"),
        ({"facts": {"lunges": "many"}}, "lunges"),
        ({"seats": 3}, "takes 2 seats"),
    ],
)
def test_a_bad_position_is_explained(fields, complaint):
    with pytest.raises(BadInput, match=complaint):
        bench(**fields)
