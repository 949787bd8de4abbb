"""Write the PDFs and many-panel figures in crates/cli/tests/figures, and their true values in truth.json.

Needs matplotlib, Pillow, and R with ggplot2, pheatmap and jsonlite. Run it as `python3 tools/pdf_fixtures/make.py`.
"""

import io
import json
import subprocess
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import written
from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from numpy.typing import NDArray
from PIL import Image

HERE = Path(__file__).resolve().parent
FOLDER = HERE.parent.parent / "crates/cli/tests/figures"
UNDATED = {"CreationDate": None}
PROSE = "the of a rate in each cell is shown by colour and rises with 12 heat as seen on 305 days"

random = np.random.default_rng(6)
truth: dict[str, list[dict[str, Any]]] = {}


def table(file: str, rows: int, cols: int, ends: tuple[int, int] = (0, 100), page: int = 1) -> NDArray[np.float64]:
    """The next heatmap of a file, in reading order. Its values reach both ends of its bar."""
    steps = random.integers(0, 101, (rows, cols))
    steps[0, 1], steps[-1, -2] = 0, 100
    values = np.round(ends[0] + (ends[1] - ends[0]) * steps / 100, 4)
    listed = [[int(value) if value.is_integer() else value for value in row] for row in values.tolist()]
    truth.setdefault(file, []).append({"page": page, "ends": ends, "values": listed})
    return values


def heatmap(axes: Axes, values: NDArray[np.float64], kind: str, colours: str = "viridis", bar: bool = True) -> Any:
    drawn: Any
    if kind in ("mesh", "rasterized"):
        drawn = axes.pcolormesh(values[::-1], cmap=colours, rasterized=kind == "rasterized")
    else:
        drawn = axes.imshow(values, cmap=colours, aspect="auto", interpolation="none" if kind == "cells" else None)
    if bar:
        axes.figure.colorbar(drawn, ax=axes, ticks=np.linspace(values.min(), values.max(), 5))
    return drawn


def save(figure: Figure, file: str) -> None:
    figure.savefig(FOLDER / file, metadata=UNDATED if file.endswith(".pdf") else None)


def single_heatmaps() -> None:
    for kind, rows, cols in [("mesh", 9, 12), ("imshow", 8, 11), ("rasterized", 12, 7), ("cells", 400, 6)]:
        figure, axes = plt.subplots(figsize=(4, 3), layout="constrained")
        heatmap(axes, table(f"mpl-{kind}.pdf", rows, cols), kind)
        save(figure, f"mpl-{kind}.pdf")


def several_panels() -> None:
    figure, grid = plt.subplots(1, 2, figsize=(7, 2.8), layout="constrained")
    heatmap(grid[0], table("mpl-two.png", 5, 7), "imshow")
    heatmap(grid[1], table("mpl-two.png", 8, 6, (-2, 2)), "mesh", "coolwarm")
    save(figure, "mpl-two.png")
    for file, rows, cols, kind in [("mpl-four.png", 2, 2, "mesh"), ("mpl-six.pdf", 2, 3, "imshow")]:
        figure, grid = plt.subplots(rows, cols, figsize=(2.4 * cols, 4), layout="constrained")
        drawn = [heatmap(axes, table(file, 5, 6), kind, "magma", bar=False) for axes in grid.flat]
        figure.colorbar(drawn[0], ax=grid)
        save(figure, file)


def page_of_text(lines: int) -> Figure:
    figure = plt.figure(figsize=(8.5, 11))
    for line in range(lines):
        figure.text(0.12, 0.92 - 0.018 * line, " ".join(random.choice(PROSE.split(), 22)), size=10, family="serif")
    return figure


def paper() -> None:
    """Text; a heatmap under text; other plots; two heatmaps and a curve; text."""
    pages = [page_of_text(lines) for lines in (30, 14, 14, 8, 5)]
    heatmap(pages[1].add_axes((0.25, 0.3, 0.5, 0.28)), table("paper.pdf", 7, 9, page=2), "mesh")
    pages[2].add_axes((0.12, 0.3, 0.33, 0.25)).bar(range(5), [3, 5, 2, 6, 4], color=[f"C{n}" for n in range(5)])
    pages[2].add_axes((0.55, 0.3, 0.33, 0.25)).plot(random.normal(size=(20, 4)).cumsum(axis=0))
    heatmap(pages[3].add_axes((0.12, 0.5, 0.33, 0.2)), table("paper.pdf", 6, 5, page=4), "imshow", "plasma")
    heatmap(pages[3].add_axes((0.55, 0.5, 0.33, 0.2)), table("paper.pdf", 4, 8, (200, 600), page=4), "mesh")
    pages[3].add_axes((0.12, 0.2, 0.76, 0.2)).plot(random.normal(size=30).cumsum())
    with PdfPages(FOLDER / "paper.pdf", metadata=UNDATED) as file:
        for page in pages:
            file.savefig(page)


def placed_pictures() -> None:
    for file in ("placed-png.pdf", "placed-jpeg.pdf"):
        figure, axes = plt.subplots(figsize=(3.6, 2.6), layout="constrained")
        heatmap(axes, table(file, 5, 6), "imshow")
        png = io.BytesIO()
        figure.savefig(png, dpi=110)
        (FOLDER / file).write_bytes(written.with_picture(Image.open(png).convert("RGB"), lossy="jpeg" in file))


def unusual_pages() -> None:
    (FOLDER / "turned.pdf").write_bytes(written.turned_and_cropped(table("turned.pdf", 4, 6)))
    values = table("no-password.pdf", 4, 6)
    (FOLDER / "no-password.pdf").write_bytes(written.encrypted(values, b""))
    (FOLDER / "password.pdf").write_bytes(written.encrypted(values, b"riddle"))


def drawn_by_r() -> None:
    shapes = {
        "r-image.pdf": [(7, 9)],
        "r-raster.pdf": [(300, 8)],
        "r-pheatmap.pdf": [(10, 6)],
        "r-tile.pdf": [(6, 8)],
        "r-facets.pdf": [(5, 4)] * 3,
        "r-two.pdf": [(6, 5), (4, 7)],
        "r-facets.png": [(4, 5)] * 4,
    }
    tables = {file: [table(file, *shape).tolist() for shape in each] for file, each in shapes.items()}
    subprocess.run(["Rscript", HERE / "draw.R"], input=json.dumps(tables), text=True, cwd=FOLDER, check=True)


def scaled_figure() -> None:
    """Thin rows, smoothed at a resolution that is not round, as after a figure was scaled to fit a column."""
    figure, axes = plt.subplots(figsize=(2.6, 3), layout="constrained")
    heatmap(axes, table("mpl-scaled.pdf", 130, 5), "imshow")
    figure.savefig(FOLDER / "mpl-scaled.pdf", dpi=123.4, metadata=UNDATED)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for draw in (single_heatmaps, several_panels, paper, placed_pictures, unusual_pages, drawn_by_r, scaled_figure):
        draw()
    lines = [f"{json.dumps(file)}:{json.dumps(panels, separators=(',', ':'))}" for file, panels in truth.items()]
    (FOLDER / "truth.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
