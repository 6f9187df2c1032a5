from itertools import pairwise
from random import Random

import pytest
import shapely

from game.engine.errors import BadInput
from game.engine.scenario import Request
from game.engine.terrain import Part, Terrain
from game.resources import MAPS
from game.scenarios.kidnap.canvas import THICKNESS, pitched, with_hole
from game.scenarios.kidnap.tents import OPENING
from tests.scenarios.kidnap.camp import ENGINE
from tests.tiled.support import objects, write_map

SQUARE = Part("floor", ((-1.6, -1.2), (1.6, -1.2), (1.6, 1.2), (-1.6, 1.2))), (0.0, 1.2)
ROUND = Part("floor", ((0.0, 0.0),), 1.55), (0.0, 1.55)


def whole(floor, door):
    return pitched(Terrain("tent", "tent", "tent", (0, 0), 0, (floor, Part("door", (door,)))))


def lines(tent):
    return [it.points for it in tent.parts if it.kind == "canvas"]


@pytest.mark.parametrize(("floor", "door"), [SQUARE, ROUND])
def test_a_hole_takes_from_the_canvas_what_shapely_would(floor, door):
    rng = Random(1)
    for _ in range(60):
        tent = whole(floor, door)
        for _ in range(4):
            before = shapely.MultiLineString(lines(tent))
            tent = with_hole(tent, (rng.uniform(-2, 2), rng.uniform(-2, 2)))
            holes = shapely.points([it.points[0] for it in tent.parts if it.kind == "hole"])
            gaps = shapely.union_all(shapely.buffer(holes, OPENING / 2 + THICKNESS, quad_segs=16))
            after = shapely.MultiLineString(lines(tent))
            assert after.length == pytest.approx((before - gaps).length, abs=2e-3)
            assert not after.intersects(gaps.buffer(-1e-3))


@pytest.mark.parametrize(("floor", "door"), [SQUARE, ROUND])
def test_a_whole_tent_is_one_line_from_doorpost_to_doorpost(floor, door):
    wall = lines(whole(floor, door))
    assert len(wall) > 4
    assert all(one[1] == other[0] for one, other in pairwise(wall))


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ((SQUARE[0],), "needs one shape"),
        ((Part("door", ((0, 1.2),)),), "needs one shape"),
        ((Part("door", ((0, 0),)), SQUARE[0]), "must lie on the outline"),
        ((Part("door", ((0, 0),)), Part("floor", ((0, 0), (3, 0)))), "must lie on the outline"),
    ],
)
def test_a_tent_needs_a_floor_with_a_door_on_its_outline(parts, words):
    with pytest.raises(BadInput, match=words):
        pitched(Terrain("tent", "tent", "tent", (0, 0), 0, parts))


TENTS = f'<tileset firstgid="1" source="{MAPS}/desert/terrain.tsx"/>'


@pytest.mark.parametrize(
    ("height", "body", "words"),
    [
        (43, "", "at least 44″"),
        (44, "", "no object of class 'tent'"),
        (48, TENTS + objects('<object gid="1" x="96" y="384" width="72" height="72"/>'), "18″"),
    ],
    ids=["too small", "no tents", "near the edge"],
)
def test_a_map_with_no_place_for_the_camp_is_refused(tmp_path, height, body, words):
    with pytest.raises(BadInput, match=words):
        ENGINE.muster(Request(2, map=write_map(tmp_path, body, width=48, height=height)))


def test_a_map_whose_tents_cannot_be_placed_serves_only_a_quick_set_up(tmp_path):
    fixed = (MAPS / "desert/terrain.tsx").read_text("utf-8").replace('"true"', '"false"')
    (tmp_path / "fixed.tsx").write_text(
        fixed.replace('source="', f'source="{MAPS}/desert/'), "utf-8"
    )
    tent = objects('<object gid="1" x="348" y="420" width="72" height="72"/>')
    path = write_map(
        tmp_path, '<tileset firstgid="1" source="fixed.tsx"/>' + tent, width=48, height=48
    )
    assert ENGINE.muster(Request(2, map=path, options={"quick_setup": True})).terrain
    with pytest.raises(BadInput, match="no object of class 'tent'"):
        ENGINE.muster(Request(2, map=path, options={"quick_setup": False}))
