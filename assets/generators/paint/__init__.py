"""The generators' shared toolkit: fields, vector shapes, a lit canvas and tileset writing."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
MAPS = ROOT / "maps"
ART = ROOT / "assets" / "art"
PIXELS_PER_INCH = 48
FINE = 2
"""A map's pictures are painted so many times as large, and saved at both sizes."""

Point = tuple[float, float]
