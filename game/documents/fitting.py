"""Fits typed-in tables to the record that they are meant to be, led by its field types."""

import math
import re
import unicodedata
from functools import cache
from typing import Any, NoReturn, TypeAlias

from msgspec import inspect as types

from game.documents.spelling import brief, fold, look_up
from game.engine.errors import BadInput
from game.engine.options import SWITCH_WORDS

Place: TypeAlias = tuple[str, ...]

_LARGEST_NUMBER = 2**53
_NUMBER = re.compile(r"[+-]?(\d{1,20}(\.\d{0,20})?|\.\d{1,20})")
_NATIVE: dict[type, tuple[type[types.Type], ...]] = {
    bool: (types.BoolType,),
    int: (types.IntType, types.FloatType),
    float: (types.FloatType,),
    str: (types.StrType, types.LiteralType, types.EnumType),
    list: (types.CollectionType, types.TupleType),
    dict: (types.StructType, types.DictType),
}


def fit(tables: dict[str, Any], kind: object) -> Any:
    """The same data, spelled as `kind` spells it. Nothing is dropped: what won't fit is refused."""
    return _fit(tables, _type_info(kind), ())


_type_info = cache(types.type_info)


def _fit(value: Any, kind: types.Type, place: Place) -> Any:
    match kind:
        case types.Metadata():
            return _fit(value, kind.type, place)
        case types.UnionType():
            return _fit(value, _member(value, kind, place), place)
        case types.StructType():
            return _record(_table(value, place), kind, place)
        case types.DictType():
            return _mapping(_table(value, place), kind, place)
        case types.CollectionType() | types.TupleType():
            return _sequence(value, kind, place)
        case types.LiteralType() | types.EnumType():
            return _choice(value, kind, place)
        case types.BoolType():
            return _switch(value, place)
        case types.IntType() | types.FloatType():
            return _number(value, kind, place)
        case types.StrType():
            return _text(value, kind, place)
    return _as_written(value, place)


def _record(table: dict[str, Any], kind: types.StructType, place: Place) -> dict[str, Any]:
    fields = {field.encode_name: field.type for field in kind.fields}
    if kind.tag_field is not None and kind.tag is not None:
        fields[kind.tag_field] = types.LiteralType((str(kind.tag),))
    fitted: dict[str, Any] = {}
    # A record may name keys that belong to another format, whose nearest match would mislead.
    mistaken = getattr(kind.cls, "mistaken_keys", {})
    for typed, value in table.items():
        if mistaken and (advice := mistaken.get(fold(typed))):
            _refuse(place, f"unknown key '{brief(typed)}'; {advice}")
        key = _name("key", typed, list(fields), place)
        _set_once(fitted, key, _fit(value, fields[key], (*place, key)), place)
    missing = [it.encode_name for it in kind.fields if it.required and it.encode_name not in fitted]
    if missing:
        _refuse(place, f"missing {', '.join(map(repr, missing))}")
    return fitted


def _mapping(table: dict[str, Any], kind: types.DictType, place: Place) -> dict[Any, Any]:
    fitted: dict[Any, Any] = {}
    for typed, value in table.items():
        key = _fit(typed, kind.key_type, (*place, "key"))
        _set_once(fitted, key, _fit(value, kind.value_type, (*place, brief(str(key)))), place)
    return fitted


def _sequence(value: Any, kind: types.CollectionType | types.TupleType, place: Place) -> list[Any]:
    """A lone value stands for a list of one, and "axe, shield" for a list of known names."""
    if isinstance(kind, types.TupleType):
        if not isinstance(value, list) or len(value) != len(kind.item_types):
            _expected(f"a list of {len(kind.item_types)}", value, place)
        kinds = list(kind.item_types)
    else:
        if isinstance(value, str) and isinstance(
            kind.item_type, types.LiteralType | types.EnumType
        ):
            value = [name for name in value.split(",") if name.strip()]
        value = value if isinstance(value, list) else [value]
        _bound(len(value), kind.min_length, kind.max_length, " in the list", place)
        kinds = [kind.item_type] * len(value)
    return [
        _fit(item, kinds[index], _entry(place, index, item)) for index, item in enumerate(value)
    ]


def _entry(place: Place, index: int, item: Any) -> Place:
    """An entry is known by its number, from 1, and by its name if it has one."""
    fields = item.items() if isinstance(item, dict) else ()
    names = [f" ({brief(str(it))})" for key, it in fields if key.lower() in ("name", "id")]
    return (*place[:-1], f"{''.join(place[-1:])} #{index + 1}{''.join(names[:1])}")


def _member(value: Any, union: types.UnionType, place: Place) -> types.Type:
    """The member of a union that a value is written as; among records, the one that it names."""
    members = [it for it in union.types if not isinstance(it, types.NoneType)]
    tagged = {str(it.tag): it for it in members if isinstance(it, types.StructType) and it.tag}
    if isinstance(value, dict) and len(tagged) > 1:
        field = str(next(iter(tagged.values())).tag_field)
        tags = [str(it) for key, it in value.items() if key.strip().lower() == field]
        if not tags:
            _refuse(place, f"missing '{field}'")
        return tagged[_name(f"'{field}'", tags[0], list(tagged), place)]
    native = (it for kind in _NATIVE.get(type(value), ()) for it in members if isinstance(it, kind))
    return next(native, members[0])


def _choice(value: Any, kind: types.LiteralType | types.EnumType, place: Place) -> Any:
    values = kind.values if isinstance(kind, types.LiteralType) else [it.value for it in kind.cls]
    choices = {str(it): it for it in values}
    if isinstance(value, dict | list):
        _expected(f"one of {', '.join(choices)}", value, place)
    return choices[_name("value", str(value), list(choices), place)]


def _switch(value: Any, place: Place) -> bool:
    if (word := str(value).strip().lower()) not in SWITCH_WORDS:
        _expected("true or false", value, place)
    return SWITCH_WORDS[word]


def _number(value: Any, kind: types.IntType | types.FloatType, place: Place) -> float:
    whole = isinstance(kind, types.IntType)
    number = value
    if isinstance(value, str) and _NUMBER.fullmatch(text := value.strip().replace("−", "-")):
        number = float(text)
    if type(number) not in (int, float) or (whole and _as_written(number, place) % 1):
        _expected("a whole number" if whole else "a number", value, place)
    _bound(_as_written(number, place), kind.ge, kind.le, "", place)
    return int(number) if whole else float(number)


def _text(value: Any, kind: types.StrType, place: Place) -> str:
    if type(value) not in (str, int):
        _expected("text in quotes", value, place)
    text = unicodedata.normalize("NFC", str(_as_written(value, place))).strip()
    if not text and (kind.min_length or not re.search(kind.pattern or "", text)):
        _refuse(place, "must not be empty")
    _bound(len(text), kind.min_length, kind.max_length, " characters", place)
    if kind.pattern and not re.search(kind.pattern, text):
        _expected(f"text of the form {kind.pattern}", text, place)
    return text


def _as_written(value: Any, place: Place) -> Any:
    """A value that no type describes stays as it is, if a game could hold it."""
    if isinstance(value, dict):
        return {key: _as_written(it, (*place, brief(key))) for key, it in value.items()}
    if isinstance(value, list):
        return [_as_written(it, place) for it in value]
    if isinstance(value, int | float) and (abs(value) > _LARGEST_NUMBER or math.isnan(value)):
        _refuse(place, "not a usable number")
    if isinstance(value, str) and re.search(r"[\x00-\x08\x0b-\x1f\x7f]", value):
        _refuse(place, "the text holds a control character")
    return value


def _table(value: Any, place: Place) -> dict[str, Any]:
    if not isinstance(value, dict):
        _expected("a table of keys and values", value, place)
    return value


def _name(what: str, typed: str, known: list[str], place: Place) -> str:
    try:
        return look_up(what, typed, known)
    except BadInput as error:
        _refuse(place, str(error))


def _set_once(table: dict[Any, Any], key: object, value: object, place: Place) -> None:
    if key in table:
        _refuse(place, f"'{key}' is given twice")
    table[key] = value


def _bound(size: float, least: float | None, most: float | None, unit: str, place: Place) -> None:
    if least is not None and size < least:
        _refuse(place, f"expected at least {least:g}{unit}, not {size:g}")
    if most is not None and size > most:
        _refuse(place, f"expected at most {most:g}{unit}, not {size:g}")


def _expected(wanted: str, value: Any, place: Place) -> NoReturn:
    if isinstance(value, dict | list):
        given = "a table" if isinstance(value, dict) else f"a list of {len(value)}"
    else:
        given = f"'{brief(str(_as_written(value, place)))}'"
    _refuse(place, f"expected {wanted}, not {given}")


def _refuse(place: Place, cause: str) -> NoReturn:
    raise BadInput(f"{', '.join(place)}: {cause}" if place else cause)
