"""What a fresh process has done by the end of its first battle frame."""

import json
import subprocess
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from game.catalog import CATALOG

ROOT = Path(__file__).parents[2]
UNTIL_THE_FIRST_FRAME = """
import dataclasses, json, os, sys
import pygame
from game.cli import main
from game.engine.engine import Engine
from game.tiled.background import Fetchable
from game.ui.app import App

load, fetch, start = pygame.image.load, Fetchable.fetch, Engine.start
seen = {"loaded": [], "fetched": []}

def noting(kind, function):
    def noted(*arguments):
        seen[kind] += [it.name for it in arguments if isinstance(it, os.PathLike)]
        return function(*arguments)
    return noted

def set_up(*arguments, **options):
    seen["fetched before set-up"] = list(seen["fetched"])
    return start(*arguments, **options)

def one_frame(app):
    app.frame([], 0)
    seen["screen"] = type(app.shell.screens[-1]).__name__
    seen["modules"] = list(sys.modules)
    seen["dataclasses"] = [
        name
        for module in seen["modules"] if module.startswith("game.ui.")
        for name, it in vars(sys.modules[module]).items()
        if isinstance(it, type) and it.__module__ == module and dataclasses.is_dataclass(it)
    ]
    print(json.dumps(seen))

pygame.image.load, Fetchable.fetch = noting("loaded", load), noting("fetched", fetch)
Engine.start, App.run = set_up, one_frame
main(["play", sys.argv[1], "--seed", "1"])
"""
NOT_NEEDED = (
    "PIL.JpegImagePlugin",
    "backports.zstd",
    "game.checks",
    "game.cli.simulate",
    "game.lab",
    "game.lessons",
    "icepool",
    "multiprocessing",
    "pygame_gui",
    "rich",
)
GROUNDS = {"kidnap": "sand.jpg", "chests": "floors.jpg", "market": "ground.jpg"}


@cache
def launched(scenario):
    command = [sys.executable, "-c", UNTIL_THE_FIRST_FRAME, scenario]
    seen = json.loads(subprocess.check_output(command, cwd=ROOT, text=True).splitlines()[-1])
    assert seen["screen"] == "Battle"
    return seen


@pytest.mark.parametrize("scenario", CATALOG)
def test_only_what_the_frame_needs_is_imported(scenario):
    others = [f"game.scenarios.{it}" for it in CATALOG if it != scenario]
    assert {*NOT_NEEDED, *others}.isdisjoint(launched(scenario)["modules"])


@pytest.mark.parametrize("scenario", ["kidnap", "chests", "freighter"])
def test_a_map_with_nothing_to_paint_opens_without_pillow(scenario):
    assert "PIL" not in launched(scenario)["modules"]


@pytest.mark.parametrize("scenario", CATALOG)
def test_the_window_defines_structs_since_dataclasses_are_slow_to_define(scenario):
    assert launched(scenario)["dataclasses"] == []


@pytest.mark.parametrize(("scenario", "ground"), GROUNDS.items())
def test_the_ground_is_decoded_once_and_begun_before_the_game_is_set_up(scenario, ground):
    seen = launched(scenario)
    assert seen["fetched before set-up"][0] == ground
    assert ground in seen["loaded"]
    assert max(Counter(seen["loaded"]).values()) == 1
