import re
import sys
import tomllib
from contextlib import suppress
from pathlib import Path
from random import Random

import msgspec
import pytest

from game.catalog import CATALOG
from game.checks.maps import check_map
from game.checks.rosters import check_roster
from game.cli import play
from game.engine import saves
from game.engine.errors import BadInput
from game.engine.scenario import Request
from game.matches import new_match
from game.resources import ASSETS, MAPS
from game.rules.rosters import shipped_rosters
from tests.maps.drawn import with_shapes
from tests.mutations import mutated
from tests.ui.window import Window

FIELDED_IN = {"reikland": "kidnap", "avalon": "market", "pirates": "freighter"}

ROOM = """\
<map orientation="orthogonal" width="20" height="20" tilewidth="10" tileheight="10">
 <objectgroup>
  <object id="1" name="Vault" type="wall" x="50" y="50"><polyline points="{wall}"/></object>
  <object id="2" name="Hoard" type="chest" x="75" y="75" width="10" height="7"/>
  <object id="3" name="Bench" type="{bench}" x="150" y="150" width="20" height="10"/>
  <object id="4" name="Sketch" x="10" y="10" width="20" height="10"/>
 </objectgroup>
</map>"""
SHUT, AJAR, OPEN = (f"0,0 60,0 60,60 0,60 0,{gap}" for gap in (0, 6, 15))


@pytest.mark.parametrize("scenario", CATALOG)
def test_a_new_map_passes_its_check_and_is_never_overwritten(sandtable, scenario):
    assert sandtable(f"new map {scenario} mine").status == 0
    (copy,) = Path("mine").glob("*.tmx")
    ran = sandtable(f"check {copy} --scenario {scenario}")
    assert (ran.status, "warning" in ran.out) == (0, False)
    assert "already exists" in sandtable(f"new map {scenario} mine").complaint


@pytest.mark.parametrize("wall", [SHUT, AJAR])
def test_every_fault_of_a_map_is_named_with_its_object(sandtable, wall):
    Path("room.tmx").write_text(ROOM.format(wall=wall, bench="furnture"))
    complaint = sandtable("check room.tmx --scenario market").complaint
    assert "object 'Hoard' (id 2): walled in" in complaint
    assert "object 'Bench' (id 3): unknown class 'furnture'; did you mean 'furniture'" in complaint
    assert "object 'Vault' (id 1): the class 'wall' does nothing in market" in complaint
    assert "no object of class 'deployment'" in complaint
    assert "no object of class 'vessel'" in complaint


def test_a_doorway_wide_enough_for_a_base_will_do(sandtable):
    Path("room.tmx").write_text(ROOM.format(wall=OPEN, bench="Furniture"))
    ran = sandtable("check room.tmx")
    assert ran.status == 0
    assert "warning: object 'Sketch' (id 4): a shape with no class does nothing" in ran.out


def test_a_ruin_with_no_walls_is_an_error(sandtable):
    Path("room.tmx").write_text(ROOM.format(wall=OPEN, bench="ruin"))
    assert "'Bench' (id 3): it needs a tile" in sandtable("check room.tmx").complaint


def test_a_table_is_no_map_for_ships(sandtable):
    Path("room.tmx").write_text(ROOM.format(wall=OPEN, bench="furniture"))
    assert "played on hexes" in sandtable("check room.tmx --scenario freighter").complaint


def test_a_save_opens_after_its_map_and_roster_have_gone(sandtable):
    sandtable("new map freighter mine")
    sandtable("new roster pirates mine/fleet.toml")
    own = "--map mine/space.tmx --roster mine/fleet.toml --seats random,random"
    assert sandtable(f"simulate freighter {own} --games 1 --stop-after 5 --save-dir .").status == 0
    Path("mine").rename("elsewhere")
    assert sandtable("check freighter-0000.sandtable").status == 0
    onward = "simulate freighter-0000.sandtable --games 1 --stop-after 5 --seats random,random"
    assert sandtable(f"{onward} --json").json["decisions"] == 5


@pytest.mark.parametrize("name", shipped_rosters())
def test_a_new_roster_is_totalled_and_breaks_no_limit(sandtable, name):
    assert sandtable(f"new roster {name} mine.toml").status == 0
    assert re.fullmatch(
        r"mine.toml: .* (costs|totals) \d+ [\w ]+\n", sandtable("check mine.toml").out
    )


def test_a_roster_over_its_limits_is_warned_of_but_passes(sandtable):
    text = shipped_rosters()["reikland"].read_text("utf-8")
    Path("rich.toml").write_text(text.replace('"bow"', '"bow", "heavy armour"'))
    ran = sandtable("check rich.toml --scenario kidnap")
    assert (ran.status, "warning: The warband costs" in ran.out) == (0, True)
    assert "a roster for Mordheim" in sandtable("check rich.toml --scenario market").complaint


@pytest.mark.parametrize(("name", "scenario"), FIELDED_IN.items())
def test_a_roster_in_capitals_from_notepad_fields_the_same_side(tmp_path, name, scenario):
    def shouted(line):
        keeps_case = re.match(r"(names?|title) =", line)
        return line if keeps_case else re.sub(r'(?:name|title) = "[^"]*"|(.)', _capital, line)

    lines = shipped_rosters()[name].read_text("utf-8").splitlines()
    (tmp_path / "loud.toml").write_bytes("\r\n".join(map(shouted, lines)).encode("utf-16"))
    engine = CATALOG[scenario].engine
    quiet, loud = (engine.muster(Request(rosters=(it,))) for it in (name, f"{tmp_path}/loud.toml"))
    assert [it.profile for it in loud.pieces.values()] == [
        it.profile for it in quiet.pieces.values()
    ]
    assert list(loud.pieces) == list(quiet.pieces)


def _capital(found):
    return found[1].upper() if found[1] else found[0]


@pytest.mark.parametrize(("name", "scenario"), FIELDED_IN.items())
def test_a_mutated_roster_starts_a_game_or_gets_a_message(tmp_path, name, scenario):
    tables = tomllib.loads(shipped_rosters()[name].read_text("utf-8"))
    engine, rng, path, started = CATALOG[scenario].engine, Random(0), tmp_path / "a.toml", 0
    for _ in range(60):
        path.write_text("\n".join(_pairs(mutated(tables, rng))), "utf-8")
        with suppress(BadInput):
            check_roster(path, engine)
            engine.start(engine.muster(Request(rosters=(str(path),))), 0)
            started += 1
    assert 0 < started < 60


def _pairs(table):
    return [f'"{key}" = {_toml(value)}' for key, value in table.items()]


def _toml(value):
    if isinstance(value, dict):
        return f"{{{', '.join(_pairs(value))}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return msgspec.json.encode(value).decode()


@pytest.mark.parametrize(("number", "scenario"), list(enumerate(FIELDED_IN.values())))
def test_the_manuals_rosters_can_be_fielded(sandtable, number, scenario):
    page = (Path(__file__).parents[2] / "docs" / "rosters.md").read_text("utf-8")
    Path("a.toml").write_text(re.findall(r"```toml\n(.*?)```", page, re.DOTALL)[number], "utf-8")
    assert sandtable(f"check a.toml --scenario {scenario}").status == 0


@pytest.mark.parametrize(
    ("scenario", "name", "walls", "warned"),
    [
        ("kidnap", "desert.tmx", [("wall", 14, 0, 0.5, 48)], "Reik Company: 12 pieces cut off"),
        ("kidnap", "desert.tmx", [("wall", 14, 0, 0.5, 47)], None),
        ("market", "market.tmx", [("obstructing", 0, 5.2, 47, 0.5)], "a gap of 1.2″"),
        ("market", "market.tmx", [("obstructing", 0, 5.2, 46.5, 0.5)], None),
    ],
)
def test_a_side_that_starts_cut_off_is_warned_of(sandtable, scenario, name, walls, warned):
    ran = sandtable(f"check {with_shapes(Path('mine'), name, *walls)} --scenario {scenario}")
    assert ran.status == 0
    assert warned in ran.out if warned else "warning" not in ran.out


@pytest.mark.parametrize(
    ("wall", "said"),
    [
        (("wall", 28, 25.5, 0.5, 0.5), "the chest 'Chest 1' (id 4) cannot stand at 28.25″, 25.76″"),
        (("wall", 0, 40, 48, 0.5), "between 27″, 38″ and 37.5″, 48″"),
        (("wall", 0, 38, 48, 0.5), "between 27″, 38″ and 37.5″, 48″"),
    ],
)
def test_a_house_that_cannot_be_set_up_says_where(sandtable, wall, said):
    path = with_shapes(Path("mine"), "house-48.tmx", wall)
    assert said in sandtable(f"check {path} --scenario chests").err


@pytest.mark.parametrize(
    ("roster", "old", "new", "warned"),
    [
        ("reikland", '["Ulli", "Jost", "Lenz"]', '"Ulli, Jost"', "'Ulli, Jost' is one warrior"),
        ("upf", 'role = "freighter"', 'role = "vanguard"', "for the UPF, mine.toml: the UPF needs"),
    ],
)
def test_a_slip_in_a_roster_is_pointed_out(sandtable, roster, old, new, warned):
    Path("mine.toml").write_text(shipped_rosters()[roster].read_text("utf-8").replace(old, new))
    ran = sandtable(f"check mine.toml --scenario {FIELDED_IN.get(roster, 'freighter')}")
    assert warned in ran.out + ran.err


def test_the_manuals_alkemy_roster_is_warned_of_only_with_its_moves_reversed(sandtable):
    manual = (ASSETS.parent / "docs" / "rosters.md").read_text("utf-8")
    text = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)[1]
    for moves, warned in (("[4, 6, 10]", False), ("[10, 6, 4]", True)):
        Path("mine.toml").write_text(text.replace("[4, 6, 10]", moves))
        assert ("it should rise" in sandtable("check mine.toml").out) == warned


def test_tents_that_overlap_are_warned_of(sandtable):
    sandtable("new map kidnap mine")
    camp = Path("mine/desert.tmx")
    place = r'(name="(Teal|Black) tent" gid="\d+") [^/]*'
    camp.write_text(
        re.sub(place, r'\1 x="1000" y="1250" width="216" height="216"', camp.read_text())
    )
    ran = sandtable(f"check {camp} --scenario kidnap")
    assert ran.status == 0 and "it overlaps the teal tent" in ran.out


def cramped_market(sandtable):
    sandtable("new map market mine")
    path = Path("mine/market.tmx")
    zone = r'(type="deployment"[^>]*) width="[\d.]+" height="[\d.]+"'
    path.write_text(re.sub(zone, r'\1 width="100" height="100"', path.read_text()))
    return path


def test_a_played_set_up_with_no_room_is_warned_of_and_leaves_the_window_usable(sandtable):
    path, played = cramped_market(sandtable), {"quick_setup": False}
    engine, request = CATALOG["market"].engine, Request(2, 1, path, options=played)
    assert "may not finish: the zone" in check_map(path, engine, request).warnings[-1]

    window = Window().play("market", ["normal", "normal"], map=path, options=played)
    assert "cannot go on (map: the zone" in window.battle.message[0]
    assert "cannot go on. Open the menu" in window.battle.prompt()
    assert "Main menu" in window.press("Menu").labels


def test_a_played_set_up_that_is_chosen_after_its_map_is_tried_before_it_starts(sandtable):
    window = Window().press("The Rice Harvest").press("Choose a file")
    window.screen.field.text = str(cramped_market(sandtable).resolve())
    window.press("Open").press("OK").press("Quick set-up").press("Start the battle")
    assert "a played set-up may not finish: the zone" in window.screen.words
    assert window.press("Go back").press("Start the battle").press("Start anyway").battle


@pytest.mark.parametrize(("cramped", "warned"), [(True, True), (False, False)])
def test_play_warns_of_a_played_set_up_with_no_room(sandtable, monkeypatch, cramped, warned):
    monkeypatch.setattr(play, "_show", (shown := []).append)
    path = (
        cramped_market(sandtable)
        if cramped
        else MAPS / CATALOG["market"].engine.scenario.map_name(2)
    )
    ran = sandtable(f"play market --seed 1 --map {path} --option quick_setup=false")
    assert ("warning: a played set-up may not finish: the zone" in ran.err) == warned
    assert (ran.status, len(shown)) == (0, 1)


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such a name.")
@pytest.mark.parametrize(
    ("scenario", "roster"),
    [
        ("kidnap", "mordheim/reikland"),
        ("market", "alkemy/khaliman"),
        ("freighter", "knight-hawks/pirates"),
    ],
)
def test_a_roster_whose_file_name_is_no_text_can_be_saved(scenario, roster, tmp_path):
    path = tmp_path / "caf\udce9.toml"
    path.write_bytes((ASSETS / "rosters" / f"{roster}.toml").read_bytes())
    engine = CATALOG[scenario].engine
    match = new_match(engine, Request(2, 1, rosters=(str(path),)), ["human", "human"])
    opened = saves.decode(saves.encode(match), lambda _: engine)
    assert "caf?" in opened.history.state.setup.sides[0].roster


def test_a_chart_that_would_replace_a_folder_is_refused_before_any_game(sandtable, tmp_path):
    (tmp_path / "d.png").mkdir()
    assert "d.png is a folder" in sandtable("simulate market --games 1 --chart d.png").complaint
