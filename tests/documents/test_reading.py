from contextlib import suppress
from typing import Annotated, Any, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Meta

from game.documents import LARGEST_FILE, look_up, read_toml
from game.engine.errors import BadInput
from game.engine.records import Record


class Fighter(Record, frozen=True):
    name: str
    weapon_skill: Annotated[int, Meta(ge=1, le=10)]
    armour: tuple[Literal["light-armour", "shield"], ...] = ()
    hero: bool = False
    base: float | None = None


class Wait(Record, frozen=True, tag_field="do", tag="wait"):
    turns: int


class Say(Record, frozen=True, tag_field="do", tag="say"):
    words: str


class Band(Record, frozen=True):
    fighters: tuple[Fighter, ...] = ()
    orders: tuple[Wait | Say, ...] = ()
    notes: dict[str, Any] = {}


TEXT = """\
# A band's file
[[fighters]]
name = "Zoë “True” O’Neil"
weapon_skill = 4
armour = ["light-armour", "shield"]
hero = true
base = 1.5
"""
BAND = Band((Fighter("Zoë “True” O’Neil", 4, ("light-armour", "shield"), True, 1.5),))


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "band.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_toml(path, Band)

    return read


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_editor_may_have_saved_it(read, encoding, newline):
    assert read(TEXT.replace("\n", newline).encode(encoding)) == BAND


@pytest.mark.parametrize(
    ("tidy", "typed"),
    [
        ("[[fighters]]", "[[ FIGHTERS ]]"),
        ("weapon_skill", "Weapon-Skill"),
        ("weapon_skill", "weapon skill"),
        ("armour =", "Armor ="),
        ('"light-armour"', '" Light Armor "'),
        ('["light-armour", "shield"]', '"light armour, Shield"'),
        ('"shield"', "“shield”"),
        ('"shield"', "‘shield’"),
        ("= 4", '= " 4 "'),
        ("= 4", "= 4.0"),
        ("= 4", "= 04"),
        ("= 4", "=\u00a04"),
        ("1.5", '"1.50"'),
        ("= true", "= True"),
        ("= true", '= "Yes"'),
        ("Zoë", "  Zoe\u0308"),
    ],
)
def test_it_may_be_typed_loosely(read, tidy, typed):
    assert tidy in TEXT
    assert read(TEXT.replace(tidy, typed)) == BAND


@pytest.mark.parametrize("name", ["Иван", "武士", "عمر", "[b]Bold[/b]", "../../etc", "007 TRUE"])
def test_a_name_is_kept_as_written_even_when_the_file_needs_mending(read, name):
    text = f"[[fighters]]\nname = '{name}'\nweapon_skill = 3\nhero = TRUE"
    assert read(text.encode("utf-16")).fighters[0].name == name


def test_a_record_among_several_is_known_by_its_tag(read):
    text = 'orders = [{Do = "WAIT", turns = "2"}, {do = "say", words = 12}]'
    assert read(text).orders == (Wait(2), Say("12"))


@pytest.mark.parametrize(
    ("tidy", "typed", "complaint"),
    [
        ("hero", "herro", r"fighters #1 \(Zoë.*\): unknown key 'herro'; did you mean 'hero'"),
        ('"shield"', '"sheild"', "armour #2: unknown value 'sheild'; did you mean 'shield'"),
        ("hero = true", "Name = 'Other'", "'name' is given twice"),
        ("weapon_skill = 4", "", "missing 'weapon_skill'"),
        ("= 4", "= 4.5", "weapon_skill: expected a whole number, not '4.5'"),
        ("= 4", "= true", "expected a whole number"),
        ("= 4", "= 11", "expected at most 10, not 11"),
        ("1.5", '"1,5"', "base: expected a number, not '1,5'"),
        ("1.5", "nan", "not a usable number"),
        ("1.5", "-inf", "not a usable number"),
        ("= 4", "= 0x" + "f" * 9000, "not a usable number"),
        ("= 4", "= " + "9" * 9000, "far too long"),
        ("= true", '= "perhaps"', "expected true or false"),
        ("Zoë", "\\u001b[2J", "control character"),
        ("= 4", "= four", "not valid TOML.*line 4"),
        ("# A", 'orders = [{do = "wiat"}]\n#', "did you mean 'wait'"),
        ("# A", "notes.x = " + "[" * 5000 + "\n#", "nested more than 20 deep"),
        ("# A", "notes" + ".x" * 50_000 + " = 1\n#", "nested more than 20 deep"),
        ("# A", "#" * LARGEST_FILE, "too large"),
    ],
    ids=lambda it: it[:20],
)
def test_a_mistake_is_named_with_its_file_and_place(read, tidy, typed, complaint):
    with pytest.raises(BadInput, match=f"band.toml: .*{complaint}"):
        read(TEXT.replace(tidy, typed))


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    for path in (tmp_path, tmp_path / "gone.toml"):
        with pytest.raises(BadInput, match=path.name):
            read_toml(path, Band)


def test_a_name_is_looked_up_however_it_is_spelled():
    assert look_up("item", " HEAVY  armor", ["axe", "heavy-armour"]) == "heavy-armour"
    with pytest.raises(BadInput, match="unknown item 'ax'; did you mean 'axe'"):
        look_up("item", "ax", ["axe", "heavy-armour"])


@given(st.integers(0, len(TEXT)), st.integers(0, 20), st.binary(max_size=8))
def test_any_damage_gives_a_record_or_a_message(tmp_path_factory, at, cut, junk):
    path, data = tmp_path_factory.getbasetemp() / "damaged.toml", TEXT.encode()
    path.write_bytes(data[:at] + junk + data[at + cut :])
    with suppress(BadInput):
        assert isinstance(read_toml(path, Band), Band)
