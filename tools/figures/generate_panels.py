#!/usr/bin/env python3
"""Draw figures and pages with several heatmaps, or with none, and save where each cell lies along its bar."""

import argparse
import json
import subprocess
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.colorbar import Colorbar
from matplotlib.figure import Figure
from mpl_toolkits.axes_grid1 import ImageGrid
from PIL import Image, ImageDraw, ImageFont
from scipy.ndimage import gaussian_filter

MAPS = ["viridis", "magma", "cividis", "coolwarm", "RdBu", "YlGnBu", "Blues", "plasma", "turbo", "Reds"]
MATPLOTLIB = ["own", "shared", "per-row", "image-grid", "uneven", "mixed", "seaborn", "own", "no-heatmap"]
R = ["facet-wrap", "facet-grid", "ggplots", "pheatmaps"]
OTHERS = ["lines", "bars", "photograph", "scatter", "stacked"]
Rng = np.random.Generator
Panel = dict[str, Any]
Drawn = list[tuple[Axes, Colorbar, np.ndarray]]


def pick(rng: Rng, choices: list[Any]) -> Any:
    return choices[rng.integers(len(choices))]


def shares(rng: Rng, shape: tuple[int, int]) -> np.ndarray:
    """A table that runs from 0 to 1."""
    table = gaussian_filter(rng.normal(size=shape), pick(rng, [0, 0, 1, 2]))
    return np.asarray((table - table.min()) / np.ptp(table))


def some_shape(rng: Rng) -> tuple[int, int]:
    rows = int(rng.integers(4, 22))
    return rows, max(3, round(rows * rng.uniform(0.7, 1.5)))


def heatmaps(rng: Rng, axes: list[Axes], look: dict[str, Any], bar_axes: Axes | None = None) -> Drawn:
    """Heatmaps with one bar between them."""
    colours = look["map"] or pick(rng, MAPS)
    low, span = pick(rng, [0, 0, -1, 20]), pick(rng, [1, 2, 10, 500])
    tables = [shares(rng, look["shape"] or some_shape(rng)) for _ in axes]
    for ax, table in zip(axes, tables, strict=True):
        style = {"cmap": colours, "vmin": low, "vmax": low + span}
        if look["seaborn"]:
            sns.heatmap(low + span * table, ax=ax, cbar=False, annot=table.size < 40, linewidths=look["lines"], **style)
        else:
            ax.imshow(low + span * table, aspect=look["aspect"], **style)
        ax.set_title(pick(rng, ["Control", "Treated", "(a) Day 3", "Layer 12"]) if look["titles"] else "")
    place = {"cax": bar_axes} if bar_axes else {"ax": axes if len(axes) > 1 else axes[0], "location": look["side"]}
    bar = axes[0].figure.colorbar([*axes[0].images, *axes[0].collections][0], **place)
    bar.outline.set_visible(not look["seaborn"])
    return [(ax, bar, table) for ax, table in zip(axes, tables, strict=True)]


def other_plot(rng: Rng, ax: Axes) -> None:
    kind = pick(rng, OTHERS)
    if kind == "lines":
        ax.plot(rng.normal(size=(60, 3)).cumsum(axis=0))
        ax.fill_between(range(60), -3, rng.random(60).cumsum() / 5, alpha=0.3)
    elif kind == "bars":
        ax.bar(range(6), rng.random(6), color=pick(rng, ["C0", sns.color_palette("viridis", 6)]))
    elif kind == "stacked":
        parts = rng.dirichlet([3] * 4, 7).T
        for part, top in zip(parts, parts.cumsum(axis=0), strict=True):
            ax.bar(range(7), part, bottom=top - part)
    elif kind == "scatter":
        ax.scatter(*rng.normal(size=(2, 200)))
        ax.set_facecolor("#ebebeb")
    else:
        channels = gaussian_filter(rng.normal(size=(200, 240, 3)), (9, 9, 0.6))
        ax.imshow((0.5 + 0.18 * channels / channels.std() + rng.normal(0, 0.02, channels.shape)).clip(0, 1))


def fill_figure(rng: Rng, figure: Figure, layout: str, rows: int, cols: int) -> Drawn:
    look = {
        "map": pick(rng, [None, pick(rng, MAPS)]),
        "shape": None if layout == "uneven" or rng.random() < 0.3 else some_shape(rng),
        "aspect": pick(rng, ["auto", "equal"]),
        "side": pick(rng, ["right", "right", "right", "bottom"]),
        "titles": rng.random() < 0.7,
        "seaborn": layout == "seaborn",
        "lines": pick(rng, [0, 0.5]),
    }
    if layout == "image-grid":
        grid = ImageGrid(figure, 111, (rows, cols), axes_pad=pick(rng, [0.05, 0.1, 0.3]), cbar_mode="single")
        look |= {"shape": some_shape(rng), "aspect": "equal", "titles": False}
        return heatmaps(rng, list(grid.axes_all), look, grid.cbar_axes[0])
    widths = rng.uniform(1, 2.2, cols).tolist() if layout == "uneven" else None
    table = figure.subplots(rows, cols, squeeze=False, width_ratios=widths)
    axes = list(table.flat)
    others = {"mixed": int(rng.integers(1, len(axes))), "no-heatmap": len(axes)}.get(layout, 0)
    for _ in range(others):
        other_plot(rng, axes.pop(int(rng.integers(len(axes)))))
    groups = {"shared": [axes], "per-row": [list(row) for row in table]}.get(layout, [[ax] for ax in axes])
    return [drawn for group in groups for drawn in heatmaps(rng, group, look)]


def draw_matplotlib(rng: Rng, layout: str, path: Path) -> list[Panel]:
    rows, cols = pick(rng, [(2, 2), (2, 3)] + ([] if layout == "per-row" else [(1, 2), (1, 2), (1, 3), (2, 1)]))
    engine = {"image-grid": None, "shared": "constrained", "per-row": "constrained"}
    size = (cols * rng.uniform(2.8, 4), rows * rng.uniform(2.5, 3.3))
    engine_name = engine.get(layout, pick(rng, ["tight", "constrained"]))
    figure = plt.figure(figsize=size, dpi=pick(rng, [80, 100, 130]), layout=engine_name)
    drawn = fill_figure(rng, figure, layout, rows, cols)
    figure.savefig(path)

    def edges(ax: Axes) -> list[float]:
        box, height = ax.get_window_extent(), figure.bbox.height
        return [box.x0, height - box.y1, box.x1, height - box.y0]

    panels = [{"shares": table.tolist(), "bar": edges(bar.ax)} for _, bar, table in drawn]
    plt.close(figure)
    return panels


def r_job(rng: Rng, layout: str, path: Path) -> dict[str, Any]:
    rows, cols = pick(rng, [(1, 2), (1, 3), (2, 2), (2, 3)])
    shape = some_shape(rng)
    tables = [shares(rng, shape if layout.startswith("facet") else some_shape(rng)) for _ in range(rows * cols)]
    return {
        "path": str(path),
        "layout": layout,
        "rows": rows,
        "cols": cols,
        "dpi": pick(rng, [80, 100, 130]),
        "theme": pick(rng, ["grey", "grey", "bw", "minimal"]),
        "expand": bool(rng.random() < 0.5),
        "maps": [pick(rng, ["viridis", "Blues", "RdYlBu", "Plasma"]) for _ in tables],
        "tables": [table.tolist() for table in tables],
    }


def set_on_page(rng: Rng, path: Path, panels: list[Panel]) -> None:
    """Puts the figure on a page at 200 dpi, amid two columns of text and a rule."""
    figure = Image.open(path).convert("RGB")
    page = Image.new("RGB", (max(1700, figure.width + 200), 2200), "white")
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(24)
    left, top = int(rng.integers(100, page.width - figure.width - 99)), int(rng.integers(150, 2000 - figure.height))
    words = ["the", "of", "measured", "cells", "Figure", "0.25", "response", "in", "was", "between"]
    for y in range(150, 2050, 32):
        for x in (120, 880) if not top - 50 < y < top + figure.height + 20 else ():
            pen.text((x, y), " ".join(pick(rng, words) for _ in range(20))[:56], "black", font)
    pen.line((120, 110, 1580, 110), "black", 3)
    page.paste(figure, (left, top))
    page.save(path, compress_level=1)
    for panel in panels:
        if "bar" in panel:
            panel["bar"] = (np.array(panel["bar"]) + [left, top, left, top]).tolist()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=52)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    plt.switch_backend("agg")
    cases, jobs = [], []
    for index in range(args.count):
        rng, layout = np.random.default_rng([args.seed, index]), (MATPLOTLIB + R)[index % len(MATPLOTLIB + R)]
        path = args.folder / f"{index:03}-{layout}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        if layout in R:
            jobs.append(r_job(rng, layout, path))
            cases.append((rng, path, [{"shares": table} for table in jobs[-1]["tables"]]))
        else:
            cases.append((rng, path, draw_matplotlib(rng, layout, path)))
    script = str(Path(__file__).with_name("panels.R"))
    subprocess.run(["Rscript", script], input="".join(json.dumps(job) + "\n" for job in jobs), text=True, check=True)
    for rng, path, panels in cases:
        if rng.random() < 0.3:
            set_on_page(rng, path, panels)
        if rng.random() < 0.2:
            Image.open(path).convert("RGB").save(path.with_suffix(".jpg"), quality=int(rng.integers(75, 96)))
            path.unlink()
        path.with_suffix(".json").write_text(json.dumps(panels))


if __name__ == "__main__":
    main()
