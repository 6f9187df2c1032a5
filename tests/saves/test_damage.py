import errno
import json
import os
import stat
from random import Random

import msgspec
import pytest

from game.engine import saves
from game.engine.engine import Result
from game.engine.errors import BadInput
from game.engine.events import Event
from game.engine.history import History
from game.engine.records import Record
from game.engine.scenario import Request
from game.lab.playing import play_on
from tests.conformance.games import Played
from tests.lab.toys import DUEL
from tests.mutations import ODD_VALUES, mutated

MATCH = Played(DUEL, Request(2, 5, options={"hits": 5}), stop_after=8).match
DATA = saves.encode(MATCH)
GAME = json.loads(DATA)["game"]
FENCER = GAME["state"]["pieces"]["f0"]
STUCK = GAME | {"state": GAME["origin"], "entries": [GAME["entries"][0] | {"changes": []}]}
"""It is not over, and asks nothing."""


def decode(data):
    return saves.decode(data, lambda _: DUEL.engine)


def resealed(game):
    """An edited game under a right checksum, as a faulty version might have written it."""
    return saves.wrap(msgspec.json.encode(game))


def with_state(**fields):
    return resealed(GAME | {"state": GAME["state"] | fields})


def with_setup(**fields):
    return with_state(setup=GAME["state"]["setup"] | fields)


def with_entry(**fields):
    """After the opening comes one more entry, which leaves the game as it found it."""
    first, *rest = GAME["entries"]
    return resealed(GAME | {"entries": [first, {"seat": 0, "action": None} | fields, *rest]})


def for_a_moment(path, odd, usual):
    event = {"rule": "duel.pace", "text": "", "turn": 0}
    return with_entry(beats=[{"event": event, "changes": [[path, odd]]}], changes=[[path, usual]])


def test_laying_the_json_out_differently_is_no_edit():
    pretty = msgspec.json.format(DATA).replace(b"\n", b"\r\n")
    assert decode(b"\xef\xbb\xbf" + pretty).history.state == MATCH.history.state


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n", "not a Sandtable save"),
        (b'{"format": "other", "version": 1, "by": "sandtable"}', "not a Sandtable save"),
        (DATA[:-40], "cut short"),
        (DATA.replace(b'"version":1', b'"version":99'), "newer Sandtable"),
        (DATA.replace(b'"seed":5', b'"seed":6'), "edited"),
        (saves.wrap(b'{"state":' + b"[" * 100_000 + b"]" * 100_000 + b"}"), "nested too deeply"),
        (DATA[:-1] + b',"x":[' + b"[]," * saves.MOST_VALUES + b"0]}", "too large"),
        (resealed(GAME | {"players": ["human"]}), "players do not match"),
        (resealed(GAME | {"map": {"name": "gone.tmx"}}), "map is missing"),
        (resealed(GAME | {"entries": []}), "no beginning"),
        (resealed(GAME | {"entries": GAME["entries"][:2]}), "history does not lead"),
        (resealed(GAME | {"entries": [GAME["entries"][0] | {"sealed": False}]}), "no beginning"),
        (with_state(seat=7), "seat that does not exist"),
        (with_state(pieces=GAME["state"]["pieces"] | {"f2": FENCER}), "under another's id"),
        (with_state(pieces=dict.fromkeys(map(str, range(5001)), FENCER)), "too many pieces"),
        (with_setup(scenario="kidnap"), "two scenarios"),
        (with_setup(options={}), "options are incomplete"),
        (with_entry(action={"do": "play.dance"}), "play.dance"),
        (for_a_moment(["turn"], "first", 0), "history does not lead"),
        (for_a_moment(["pieces", "f0", "name"], 7, "F"), "history does not lead"),
        (resealed(STUCK), "cannot be played"),
        (resealed(GAME | {"colour": "red"}), "unknown field `colour`"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_a_bad_save_is_explained_and_left_alone(tmp_path, data, complaint):
    path = tmp_path / "game.sandtable"
    path.write_bytes(data)
    with pytest.raises(BadInput, match=f"game.sandtable: .*{complaint}"):
        saves.load(path, lambda _: DUEL.engine)
    assert path.read_bytes() == data


def test_a_passing_change_that_is_well_formed_is_no_damage():
    assert decode(for_a_moment(["turn"], 1, 0)).history.state == MATCH.history.state


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(saves.LARGEST_FILE + 1)
    with pytest.raises(BadInput, match="the limit is 64 MB"):
        saves.load(tmp_path / "huge", lambda _: DUEL.engine)


@pytest.mark.parametrize("limit", ["LARGEST_FILE", "MOST_VALUES"])
def test_a_game_that_could_not_be_opened_again_is_not_written(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(saves, limit, 100)
    with pytest.raises(BadInput, match="too large to open again"):
        saves.save(MATCH, tmp_path / "game.sandtable")
    assert not list(tmp_path.iterdir())


def test_any_changed_or_missing_byte_is_noticed():
    rng = Random(1)
    for at in range(0, len(DATA), 3):
        other = rng.choice([it for it in b'07az"{[,\xff\0' if it != DATA[at]])
        for damaged in (DATA[:at], DATA[:at] + bytes([other]) + DATA[at + 1 :]):
            with pytest.raises(BadInput):
                decode(damaged)


def test_a_resealed_edit_is_refused_or_else_replays_and_plays_on():
    rng, opened = Random(2), 0
    for _ in range(600):
        try:
            history = decode(resealed(mutated(GAME, rng, (*ODD_VALUES, None)))).history
        except BadInput:
            continue
        opened += 1
        for _, _, data in history.moments():
            DUEL.engine.codec.state(data)
        history.undo()
        *_, (_, result) = play_on(DUEL, history, ["random"] * 2, 0)
        assert result.state.over
    assert 0 < opened < 300


def test_an_older_save_is_upgraded_a_step_at_a_time(monkeypatch):
    steps = [
        lambda game: game.update(seed=game["seed"] + 1),
        lambda game: game.update(seed=game["seed"] * 10),
    ]
    monkeypatch.setattr(saves, "UPGRADES", steps)
    upgraded = decode(DATA)
    assert upgraded.seed == 60
    assert json.loads(saves.encode(upgraded))["version"] == 3
    assert decode(saves.encode(upgraded)).seed == 60


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_failed_write_leaves_the_earlier_save_and_no_litter(tmp_path, monkeypatch, code):
    def fail(_):
        raise OSError(code, os.strerror(code))

    path = tmp_path / "game.sandtable"
    path.write_bytes(b"earlier")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(BadInput, match=f"game.sandtable.*{os.strerror(code)}"):
        saves.save(MATCH, path)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"earlier")


@pytest.mark.skipif(os.name == "nt", reason="POSIX permissions and links")
def test_a_save_has_ordinary_permissions_and_keeps_its_own_and_its_link(tmp_path):
    plain, path, link = tmp_path / "plain", tmp_path / "game", tmp_path / "link"
    plain.touch()
    saves.save(MATCH, path)
    assert path.stat().st_mode == plain.stat().st_mode
    path.chmod(0o640)
    link.symlink_to(path)
    saves.write_whole(link, b"new")
    assert (stat.S_IMODE(path.stat().st_mode), path.read_bytes()) == (0o640, b"new")


class Score(Record, frozen=True):
    points: int = 0


class Scores(Record, frozen=True):
    left: Score = Score()


def test_a_default_replaced_by_its_equal_still_replays():
    before = msgspec.structs.replace(MATCH.history.state, facts=Scores())
    frames = [msgspec.structs.replace(before, facts=Scores(Score(n))) for n in (0, 1)]
    result = Result(frames[-1], (Event("a.b", "", 1),) * 2, tuple(frames), False)
    *_, (_, _, replayed) = History.opening(DUEL.engine, before, result).moments()
    assert replayed["facts"] == {"left": {"points": 1}}
