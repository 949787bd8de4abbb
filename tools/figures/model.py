"""What is to be drawn, and what a plotting tool hands back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np
from PIL import Image

T = TypeVar("T")
Box = tuple[float, float, float, float]  # left, top, right, bottom, as pixel edges


class Dice:
    """Seeded choices that remember the named ones, for a case's notes."""

    def __init__(self, *seed: int) -> None:
        self.rng = np.random.default_rng(seed)
        self.notes: dict[str, object] = {}

    def pick(self, options: Sequence[T], note: str = "") -> T:
        """One of the options; repeat an option to make it likelier."""
        choice = options[self.whole(0, len(options) - 1)]
        if note:
            self.notes[note] = choice
        return choice

    def weighted(self, weights: dict[T, float]) -> T:
        shares = np.array(list(weights.values())) / sum(weights.values())
        return list(weights)[self.rng.choice(len(shares), p=shares)]

    def chance(self, probability: float, note: str = "") -> bool:
        happened = bool(self.rng.random() < probability)
        if note and happened:
            self.notes[note] = "yes"
        return happened

    def whole(self, low: int, high: int) -> int:
        return int(self.rng.integers(low, high + 1))

    def real(self, low: float, high: float, note: str = "") -> float:
        value = round(float(self.rng.uniform(low, high)), 3)
        if note:
            self.notes[note] = value
        return value


@dataclass
class Scale:
    """How values become colours."""

    name: str
    colours: list[str]  # evenly spaced from low to high: one a bin if stepped, else 256
    low: float
    high: float
    log: bool
    stepped: bool
    ticks: list[float]  # empty when there is no bar

    def position(self, values: np.ndarray) -> np.ndarray:
        warp = np.log if self.log else np.asarray
        return (warp(values) - warp(self.low)) / (warp(self.high) - warp(self.low))

    def rgb(self) -> np.ndarray:
        return np.array([list(bytes.fromhex(colour[1:])) for colour in self.colours], dtype=float)

    def paint(self, values: np.ndarray) -> np.ndarray:
        count = len(self.colours)
        return self.rgb()[np.clip(np.nan_to_num(self.position(values)) * count, 0, count - 1).astype(int)]

    def labels(self) -> list[str]:
        return [f"{tick:g}" for tick in self.ticks]


@dataclass
class Plan:
    """One figure, in terms that every tool understands."""

    tool: str
    traits: set[str]
    values: np.ndarray  # top row first; NaN is a missing cell
    scale: Scale
    width: float  # of the grid, in pixels; tools with their own layout come close to it
    height: float
    dpi: int
    font: str
    font_size: float  # in points
    page: str
    panel: str  # shows through missing cells
    ink: str
    border: str  # the colour of lines between cells, or empty
    bar_side: str
    title: str
    bar_title: str
    row_labels: list[str]
    col_labels: list[str]
    cell_text: list[list[str]]  # empty, or one text a cell

    def pitch(self) -> float:
        return min(self.height / self.values.shape[0], self.width / self.values.shape[1])

    def cell_font_size(self) -> float:
        longest = max((len(text) for row in self.cell_text for text in row), default=1)
        pixels = min(0.42 * self.pitch(), 1.15 * self.width / self.values.shape[1] / max(longest, 1))
        return min(self.font_size, pixels * 72 / self.dpi)

    def cell_ink(self) -> np.ndarray:
        """Black or white for each cell, whichever reads better."""
        return np.where(self.scale.paint(self.values) @ [0.3, 0.59, 0.11] > 125, "#000000", "#ffffff")

    def labelled(self, axis: int) -> list[int]:
        """The rows (axis 0) or columns (axis 1) that have room for a label."""
        count = self.values.shape[axis]
        room = (self.height, self.width)[axis] / (1.5 * self.font_size * self.dpi / 72)
        return list(range(0, count, int(np.ceil(count / room))))

    def vertical_bar(self) -> bool:
        return self.bar_side in ("left", "right")


@dataclass
class Drawing:
    image: Image.Image
    values: np.ndarray  # as seen, since clustering reorders them
    boxes: dict[str, Box] = field(default_factory=dict)  # "box" and "colorbar_box", where known

    def replace_image(self, image: Image.Image, zoom: tuple[float, float], shift: tuple[float, float]) -> None:
        """Swap in a zoomed and then shifted picture, and move the boxes with it."""
        self.image = image
        (zx, zy), (dx, dy) = zoom, shift
        for name, (left, top, right, bottom) in self.boxes.items():
            self.boxes[name] = (left * zx + dx, top * zy + dy, right * zx + dx, bottom * zy + dy)
