"""Choose what a figure shows and how it looks, and turn down figures that nobody could read."""

import numpy as np
import scales
import tables
from matplotlib.colors import to_rgb
from model import Dice, Plan
from traits import LOSSY

WORDS = [
    "age",
    "area",
    "cost",
    "depth",
    "dose",
    "flow",
    "heat",
    "height",
    "income",
    "iron",
    "light",
    "load",
    "mass",
    "price",
    "rain",
    "salt",
    "speed",
    "wind",
    "zinc",
]
TITLES = ["", "", "", "Relative expression", "Results by group", "(b)", "Mean response, 2010 to 2020", "Test set"]
FONTS = ["DejaVu Sans", "DejaVu Sans", "Liberation Sans", "Liberation Sans", "Liberation Serif", "DejaVu Serif"]


def choose_kind(dice: Dice, traits: set[str]) -> str:
    if "log" in traits:
        return "abundance"
    if traits & {"triangle", "circles"}:
        return "correlation"
    if "off-centre" in traits:
        return "expression"
    if traits & {"thin", "smoothed", "dendrograms"}:
        return dice.pick(["expression", "expression", "noise", "smooth"])
    weights = {"expression": 4.0, "smooth": 3, "correlation": 3, "confusion": 2.5, "counts": 2, "noise": 2, "sparse": 1}
    return dice.weighted(weights)


def choose_shape(dice: Dice, kind: str, traits: set[str], width: float, height: float) -> tuple[int, int]:
    if "tiny" in traits:
        return dice.whole(2, 3), dice.whole(2, 4)
    if "thin" in traits:
        pitch = dice.real(1.5, 3.5)
        rows, cols = int(height / pitch), int(width / pitch)
        return dice.pick([(rows, dice.whole(6, 40))] * 2 + [(dice.whole(6, 40), cols), (rows, cols)])
    needs = {"numbers": 32, "stars": 22, "circles": 24, "gaps": 12} | dict.fromkeys(LOSSY, 11)
    pitch = max([5] + [needs[trait] for trait in traits if trait in needs])
    fewest = 20 if kind == "smooth" or "smoothed" in traits else 5
    most = 22 if kind == "confusion" else dice.pick([12, 20, 30, 50, 100])
    rows, cols = (min(dice.whole(fewest, max(most, 2 * fewest)), int(side / pitch)) for side in (height, width))
    return rows, cols


def choose_grid(dice: Dice, kind: str, traits: set[str], dpi: int) -> tuple[int, int, float, float]:
    """Rows, columns, and the grid's width and height in pixels."""
    width, height = min(dice.real(3, 7) * dpi, dice.real(700, 900)), min(dice.real(2.8, 5.5) * dpi, dice.real(600, 750))
    rows, cols = choose_shape(dice, kind, traits, width, height)
    if kind in tables.SQUARE:
        rows = cols = min(rows, cols)
    alike = 0.6 < rows / cols < 1.6
    if alike and ("circles" in traits or dice.chance(0.4)):
        pitch = min(width / cols, height / rows)
        width, height = pitch * cols, pitch * rows
    return rows, cols, width, height


def remove_cells(dice: Dice, values: np.ndarray, traits: set[str]) -> np.ndarray:
    gone = np.zeros(values.shape, dtype=bool)
    if "triangle" in traits:
        gone |= dice.pick([np.triu(~gone, 1), np.triu(~gone, 1), np.tril(~gone, -1)])
    if "missing" in traits:
        gone |= dice.rng.random(values.shape) < dice.real(0.03, 0.2)
    return np.where(gone, np.nan, values)


def choose_labels(dice: Dice, count: int) -> list[str]:
    if count <= len(WORDS) and dice.chance(0.5):
        return [str(word) for word in dice.rng.permutation(WORDS)[:count]]
    prefix, first = dice.pick([("", 0), ("", 1), ("S", 1), ("gene", 101), ("", 1990)])
    return [f"{prefix}{first + i}" for i in range(count)]


def choose_cell_text(dice: Dice, values: np.ndarray, traits: set[str]) -> list[list[str]]:
    if "stars" in traits:
        return [["" if np.isnan(v) else dice.pick(["", "", "", "*", "**", "***"]) for v in row] for row in values]
    if "numbers" not in traits:
        return []
    largest = np.nanmax(np.abs(values))
    digits = 0 if largest >= 100 or is_whole(values) else 1 if largest >= 10 else 2
    return [["" if np.isnan(v) else f"{v:.{digits}f}" for v in row] for row in values]


def is_whole(values: np.ndarray) -> bool:
    return bool(np.nanmax(values % 1) == 0)


def choose_page(dice: Dice, tool: str, traits: set[str]) -> tuple[str, str, str]:
    """The colours of the page, the panel and the ink."""
    page, ink = "#ffffff", dice.pick(["#000000", "#000000", "#262626", "#4d4d4d"])
    if "dark" in traits:
        page, ink = dice.pick(["#000000", "#111111", "#222222", "#1e2430"]), dice.pick(["#ffffff", "#cccccc"])
    elif "transparent" not in traits and dice.chance(0.06):
        page = dice.pick(["#f0f0f0", "#fdf6e3", "#fafafa"])
    panel = dice.pick(["#ebebeb", "#eaeaf2", "#e5e5e5"]) if "grey-panel" in traits else page
    if "missing" in traits and tool not in ("gnuplot", "vega-lite") and dice.chance(0.4):
        panel = dice.pick(["#7f7f7f", "#bbbbbb", "#dddddd"])
    return page, panel, ink


def propose(dice: Dice, tool: str, traits: set[str]) -> Plan | None:
    kind = dice.notes["data"] = choose_kind(dice, traits)
    dpi = dice.pick([72, 96, 100, 100, 100, 120, 150, 150, 200], "dpi")
    rows, cols, width, height = choose_grid(dice, kind, traits, dpi)
    values = remove_cells(dice, tables.KINDS[kind](dice, rows, cols), traits)
    if len(np.unique(values[np.isfinite(values)])) < 3:
        return None
    signed = "off-centre" in traits or dice.chance(0.75 if kind in tables.SIGNED else 0.08)
    scale = scales.choose_scale(dice, values, kind, scales.choose_colormap(dice, tool, signed, traits), traits)
    values = scales.as_shown(values, scale)
    page, panel, ink = choose_page(dice, tool, traits)
    roomy = min(width / cols, height / rows) >= 12 and not traits & {"smoothed", "circles"}
    bordered = roomy and dice.chance(0.6 if tool == "pheatmap" else 0.25)
    row_labels = choose_labels(dice, rows)
    return Plan(
        tool=tool,
        traits=traits,
        values=values,
        scale=scale,
        width=width,
        height=height,
        dpi=dpi,
        font=dice.pick(FONTS, "font"),
        font_size=dice.pick([9, 10, 10, 11, 12] if dpi < 150 else [7, 8, 9, 10], "font size"),
        page=page,
        panel=panel,
        ink=ink,
        border=dice.pick([page, page, page, "#999999", "#000000"], "borders") if bordered else "",
        bar_side="right" if "dendrograms" in traits else dice.pick(["right"] * 14 + ["bottom"] * 4 + ["top", "left"]),
        title=dice.pick(TITLES),
        bar_title=dice.pick(["", "", "value", "score", "intensity"]),
        row_labels=row_labels,
        col_labels=row_labels if kind in tables.SQUARE else choose_labels(dice, cols),
        cell_text=choose_cell_text(dice, values, traits),
    )


def distance(colours: np.ndarray, other: str) -> np.ndarray:
    return np.linalg.norm(colours - np.array(to_rgb(other)) * 255, axis=-1)


def is_fair(plan: Plan) -> bool:
    """Whether the picture and the bar's outer labels are enough, in principle, to read every cell."""
    scale, missing = plan.scale, np.isnan(plan.values)
    if "no-bar" not in plan.traits:
        ticks = scale.position(np.array(scale.ticks))
        if len(ticks) < 2 or ticks[-1] - ticks[0] < 0.45:
            return False
    if missing.any() and distance(scale.rgb(), plan.panel).min() < (40 if plan.traits & set(LOSSY) else 20):
        return False
    colours = scale.paint(plan.values)
    visible = ~missing & (distance(colours, plan.page) > 20) & (distance(colours, plan.panel) > 20)
    return all(edge.any() for edge in (visible[0], visible[-1], visible[:, 0], visible[:, -1]))


def choose_plan(dice: Dice, tool: str, traits: set[str]) -> Plan:
    while True:
        dice.notes.clear()
        plan = propose(dice, tool, traits)
        if plan and is_fair(plan):
            return plan
