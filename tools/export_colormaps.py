"""Export the colour maps of matplotlib and seaborn to crates/heatmap/data/colormaps.bin.

Each record is a name, a zero byte, a count (two bytes, least first) and that many colours of three bytes, low to
high: the bytes that matplotlib draws. The commonest maps come first. A reversed map has a record only where
rounding makes it differ from the map read backwards. The CSS colours follow, as records of one colour.
"""

from collections.abc import Iterator
from pathlib import Path

import matplotlib
import numpy as np
import seaborn  # noqa: F401  (registers its maps with matplotlib)
from matplotlib.colors import CSS4_COLORS

COMMONEST = """viridis rocket coolwarm RdBu Blues jet plasma magma inferno YlGnBu hot gray Greys Reds RdYlBu RdYlGn
YlOrRd cividis turbo Spectral Greens bwr seismic mako vlag icefire crest flare Oranges Purples"""
TARGET = Path(__file__).resolve().parent.parent / "crates/heatmap/data/colormaps.bin"


def names() -> list[str]:
    """Every continuous map. Maps of categories have twenty colours at most."""
    maps = matplotlib.colormaps
    continuous = [name for name in maps if not name.endswith("_r") and maps[name].N > 20]
    return list(dict.fromkeys(COMMONEST.split() + continuous))


def table(name: str) -> np.ndarray:
    colormap = matplotlib.colormaps[name]
    return np.asarray(colormap(np.arange(colormap.N), bytes=True))[:, :3]


def record(name: str, colours: bytes) -> bytes:
    return name.encode() + b"\0" + (len(colours) // 3).to_bytes(2, "little") + colours


def records() -> Iterator[bytes]:
    for name in names():
        yield record(name, table(name).tobytes())
        if not np.array_equal(table(f"{name}_r"), table(name)[::-1]):
            yield record(f"{name}_r", table(f"{name}_r").tobytes())
    for name, code in CSS4_COLORS.items():
        yield record(name, bytes.fromhex(str(code).removeprefix("#")))


if __name__ == "__main__":
    TARGET.write_bytes(b"".join(records()))
