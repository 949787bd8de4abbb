"""Colour maps, ranges and ticks."""

import numpy as np
import seaborn  # noqa: F401 (registers rocket, mako, vlag and others)
from matplotlib import colormaps
from matplotlib.colors import Colormap, LinearSegmentedColormap, to_hex
from matplotlib.ticker import MaxNLocator
from model import Dice, Scale

SEQUENTIAL = ["viridis"] * 6 + [
    "Blues",
    "Blues",
    "magma",
    "inferno",
    "plasma",
    "cividis",
    "YlGnBu",
    "YlOrRd",
    "Reds",
    "Greens",
    "Oranges",
    "BuPu",
]
SEQUENTIAL += ["Purples", "GnBu", "gray", "Greys", "viridis_r", "magma_r", "bone", "copper"]
WINDING = ["jet", "jet", "turbo", "hot", "cubehelix", "rainbow", "gnuplot"]
DIVERGING = [
    "RdBu_r",
    "RdBu_r",
    "RdBu",
    "coolwarm",
    "coolwarm",
    "bwr",
    "seismic",
    "RdYlBu_r",
    "RdYlGn",
    "Spectral_r",
    "PiYG",
    "BrBG",
    "PuOr",
]
BLENDS = {
    "navy-sky": ["#132b43", "#56b1f7"],
    "white-red": ["#ffffff", "#cc0000"],
    "navy-white-firebrick": ["#000080", "#ffffff", "#cd2626"],
    "green-black-red": ["#00ff00", "#000000", "#ff0000"],
}


def choose_colormap(dice: Dice, tool: str, signed: bool, traits: set[str]) -> Colormap:
    names = list(DIVERGING if signed else SEQUENTIAL)
    # Vega draws its bar from a few samples, which can't follow a winding map.
    if not signed and tool != "vega-lite":
        names += WINDING
    if "no-bar" not in traits:
        names += ["vlag", "navy-white-firebrick", "green-black-red"] if signed else ["mako", "white-red"]
        habit = {"seaborn": ["rocket"], "ggplot2": ["navy-sky"], "pheatmap": ["RdYlBu_r"], "gnuplot": ["gnuplot"]}
        names += habit.get(tool.split("-")[0], []) * 6
    name = dice.pick(names)
    return LinearSegmentedColormap.from_list(name, BLENDS[name]) if name in BLENDS else colormaps[name]


def round_ticks(low: float, high: float, most: int) -> list[float]:
    """Round numbers that span the range, and so may pass its ends."""
    return [round(float(t), 9) + 0.0 for t in MaxNLocator(most, steps=[1, 2, 2.5, 5, 10]).tick_values(low, high)]


def choose_range(dice: Dice, values: np.ndarray, kind: str, traits: set[str]) -> tuple[float, float]:
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    if "log" in traits:
        return low, high
    if kind == "correlation" and dice.chance(0.7):
        return -1, 1
    if "arrows" in traits:
        low, high = np.nanquantile(values, [0.01, 0.99])
    if kind == "expression" and "off-centre" not in traits and dice.chance(0.6):
        low, high = -max(-low, high), max(-low, high)
    if traits & {"arrows", "no-bar"} or dice.chance(0.3):
        ticks = round_ticks(low, high, 10)
        return ticks[0], ticks[-1]
    return low, high


def choose_ticks(dice: Dice, low: float, high: float, traits: set[str]) -> list[float]:
    if "log" in traits:
        ticks = [10.0**power for power in range(-4, 7)]
    else:
        ticks = round_ticks(low, high, 10 if "uneven-ticks" in traits else dice.pick([4, 5, 6, 6, 8, 9]))
    ticks = [float(f"{tick:g}") for tick in ticks if low <= tick <= high]
    if "uneven-ticks" in traits:
        ticks = [tick for tick in ticks if dice.chance(0.55)]
    return ticks


def choose_scale(dice: Dice, values: np.ndarray, kind: str, colormap: Colormap, traits: set[str]) -> Scale:
    low, high = choose_range(dice, values, kind, traits)
    samples = (np.arange(256) + 0.5) / 256
    ticks = choose_ticks(dice, low, high, traits)
    if "stepped" in traits:
        edges = round_ticks(low, high, dice.whole(5, 12))
        low, high, samples = edges[0], edges[-1], np.linspace(0, 1, len(edges) - 1)
        ticks = edges[:: 2 if len(edges) > 8 else 1]
    elif "off-centre" in traits:
        # The middle colour stays at zero, so the bar shows only a part of the map.
        samples = 0.5 + (low + samples * (high - low)) / (2 * max(-low, high))
    colours = [to_hex(colour) for colour in colormap(samples, bytes=True) / 255]
    ticks = [] if "no-bar" in traits else ticks
    return Scale(colormap.name, colours, float(low), float(high), "log" in traits, "stepped" in traits, ticks)


def as_shown(values: np.ndarray, scale: Scale) -> np.ndarray:
    """The values that the colours stand for: clipped to the bar, and a bin's centre if it is stepped."""
    values = np.clip(values, scale.low, scale.high)
    if not scale.stepped:
        return values
    bins = len(scale.colours)
    index = np.minimum(np.floor(scale.position(values) * bins), bins - 1)
    return scale.low + (index + 0.5) / bins * (scale.high - scale.low)
