"""Synthesises the sound effects: short, quiet, 22 kHz mono."""

import wave
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from assets.generators.paint import ROOT

RATE = 22050
Samples = NDArray[np.float64]


def _clock(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _decay(seconds: float) -> Samples:
    """An envelope that dies away over its whole length."""
    return np.exp(-6 * _clock(seconds) / seconds)


def _tone(seconds: float, pitch: float, end_pitch: float = 0) -> Samples:
    """A struck sine, which slides to `end_pitch` if one is given."""
    envelope = _decay(seconds)
    pitches = np.geomspace(pitch, end_pitch or pitch, len(envelope))
    return np.asarray(np.sin(2 * np.pi * pitches.cumsum() / RATE) * envelope)


def _hiss(seconds: float, pitch: float, octaves: float = 1) -> Samples:
    """Steady noise in a band round `pitch`."""
    count = len(_clock(seconds))
    spectrum = np.fft.rfft(np.random.default_rng(round(pitch)).standard_normal(count))
    distance = np.log2((np.fft.rfftfreq(count, 1 / RATE) + 1) / pitch) / octaves
    noise = np.fft.irfft(spectrum * np.exp(-(distance**2)), count)
    return np.asarray(noise / np.abs(noise).max())


def _burst(seconds: float, pitch: float, octaves: float = 1) -> Samples:
    return _hiss(seconds, pitch, octaves) * _decay(seconds)


def _swish(seconds: float, pitch: float) -> Samples:
    noise = _hiss(seconds, pitch)
    return np.asarray(noise * np.hanning(len(noise)))


def _mix(*parts: tuple[float, Samples]) -> Samples:
    """Add up sounds, each starting at its own time."""
    placed = [np.pad(sound, (round(start * RATE), 0)) for start, sound in parts]
    total = np.zeros(max(map(len, placed)))
    for sound in placed:
        total[: len(sound)] += sound
    return total


def _knock(pitch: float) -> Samples:
    """Something small and hard meeting wood."""
    ring = _tone(0.035, pitch) + _tone(0.035, pitch * 1.63) / 2
    return _mix((0, ring / 2), (0, _burst(0.02, pitch * 1.5)), (0, _tone(0.07, pitch / 5) / 2))


def dice() -> Samples:
    """Two dice, whose bounces come sooner and softer."""
    bounces = [
        (start + 0.42 * (1 - 0.7**bounce), _knock(pitch + 130 * (bounce % 3)) * 0.72**bounce)
        for start, pitch in ((0, 1500), (0.045, 1850))
        for bounce in range(7)
    ]
    return _mix(*bounces)


def step() -> Samples:
    return _mix((0, _tone(0.1, 210, 120)), (0, _burst(0.07, 700) * 0.6))


def blow() -> Samples:
    clang = [(0.08, _tone(0.3, pitch) * 0.16) for pitch in (1180, 1790, 2630, 3710)]
    thud = (0.08, _tone(0.16, 190, 70)), (0.08, _burst(0.08, 1700, 1.5))
    return _mix((0, _swish(0.1, 1100) * 0.35), *thud, *clang)


def shot() -> Samples:
    string = _tone(0.2, 240, 190) + _tone(0.2, 485, 380) / 2
    return _mix((0, string * 0.6), (0, _burst(0.03, 2000)), (0.02, _swish(0.22, 3000) * 0.3))


def blast() -> Samples:
    rumble = _burst(0.9, 170, 1.6) + _tone(0.9, 95, 32) * 0.5
    return _mix((0, rumble), (0, _burst(0.3, 1100, 1.6) * 0.6))


def laser() -> Samples:
    beam = _tone(0.34, 1900, 220) + _tone(0.34, 1960, 232) * 0.6 + _tone(0.34, 950, 110) * 0.4
    return _mix((0, beam), (0.07, beam * 0.25))


def cloth() -> Samples:
    return _mix((0, _swish(0.2, 1700) * 0.6), (0.12, _swish(0.26, 900)), (0.2, _burst(0.12, 260)))


def click() -> Samples:
    return _knock(1300)


def chime() -> Samples:
    """Two bells a fifth apart."""
    bells = [
        (start, _tone(0.9 / partial, pitch * partial) / partial**2)
        for start, pitch in ((0, 784), (0.11, 1175))
        for partial in (1, 2, 2.76)
    ]
    return _mix(*bells)


PEAKS: dict[Callable[[], Samples], float] = {
    dice: 0.4,
    step: 0.2,
    blow: 0.4,
    shot: 0.3,
    blast: 0.5,
    laser: 0.22,
    cloth: 0.22,
    click: 0.16,
    chime: 0.25,
}
"""How loud each sound gets, as a share of full scale. The frequent ones are the softest."""


def _write(path: Path, sound: Samples, peak: float) -> None:
    # Fading both ends keeps the speaker from popping.
    ends = np.minimum(np.arange(len(sound)) / 16, np.arange(len(sound))[::-1] / 200)
    faded = sound * ends.clip(0, 1)
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes((faded / np.abs(faded).max() * peak * 32767).astype("<i2").tobytes())


def main() -> None:
    folder = ROOT / "assets" / "sounds"
    folder.mkdir(exist_ok=True)
    for sound, peak in PEAKS.items():
        _write(folder / f"{sound.__name__}.wav", sound(), peak)


if __name__ == "__main__":
    main()
