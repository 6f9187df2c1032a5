"""The generators' shared toolkit: fields, vector shapes, a lit canvas and tileset writing."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
MAPS = ROOT / "maps"
ART = ROOT / "assets" / "art"
PIXELS_PER_INCH = 48

Point = tuple[float, float]
