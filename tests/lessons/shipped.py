from functools import cache

from game.catalog import engine_for
from game.lessons import library
from game.lessons.demonstration import demonstrate


@cache
def shown(name):
    return demonstrate(library.files()[name], engine_for)
