#!/usr/bin/env python3
"""Check generated cases against their pictures, and lay them out on a contact sheet."""

import argparse
import json
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageOps


def picture(folder: Path, case: dict) -> Image.Image:
    image = ImageOps.exif_transpose(Image.open(folder / case["image"])).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def bar_colours(pixels: np.ndarray, case: dict, positions: np.ndarray) -> np.ndarray:
    left, top, right, bottom = case["colorbar_box"]
    if bottom - top > right - left:
        rows = np.clip(bottom - positions * (bottom - top), top + 1.5, bottom - 1.5)
        return pixels[rows.astype(int), int((left + right) / 2)]
    cols = np.clip(left + positions * (right - left), left + 1.5, right - 1.5)
    return pixels[int((top + bottom) / 2), cols.astype(int)]


def cell_colours(pixels: np.ndarray, case: dict, rows: np.ndarray, cols: np.ndarray) -> np.ndarray:
    """The median of some pixels around each cell's middle, wider apart where text may cover it."""
    left, top, right, bottom = case["box"]
    reach = 0.33 if "numbers" in case["notes"] or "stars" in case["notes"] else 0.12
    down, across = (0.5 + reach * steps.ravel() for steps in np.mgrid[-1:1:5j, -1:1:5j])
    ys = top + (rows[:, None] + down) / case["rows"] * (bottom - top)
    xs = left + (cols[:, None] + across) / case["cols"] * (right - left)
    return np.median(pixels[ys.astype(int), xs.astype(int)], axis=1)


def share_agreeing(folder: Path, case: dict) -> float:
    """The share of cells whose colour is nearest to the bar's close to their true value, given the true boxes."""
    pixels = np.asarray(picture(folder, case), dtype=float)
    truth = np.genfromtxt(folder / "truth.csv", delimiter=",")
    cells = np.argwhere(np.isfinite(truth))
    rows, cols = np.random.default_rng(0).permutation(cells)[:500].T
    warp = np.log if case["scale"] == "log" else np.asarray
    low, high = warp(case["range"])
    places = np.linspace(0, 1, 401)
    distances = np.linalg.norm(
        cell_colours(pixels, case, rows, cols)[:, None] - bar_colours(pixels, case, places), axis=2
    )
    errors = np.abs(places - ((warp(truth[rows, cols]) - low) / (high - low))[:, None])
    close = errors <= (0.03 if case["family"] == "lossy" else 0.01)
    return float(np.mean(np.where(close, distances, np.inf).min(axis=1) <= distances.min(axis=1)))


def contact_sheet(cases: dict[Path, dict]) -> Image.Image:
    sheet = Image.new("RGB", (6 * 330, (len(cases) + 5) // 6 * 290), "#777777")
    for i, (folder, case) in enumerate(cases.items()):
        sheet.paste(ImageOps.contain(picture(folder, case), (324, 270)), (i % 6 * 330, i // 6 * 290 + 16))
        ImageDraw.Draw(sheet).text((i % 6 * 330, i // 6 * 290), folder.name, "white", font_size=13)
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="+", type=Path)
    parser.add_argument("--sheet", type=Path, help="where to save the contact sheet")
    args = parser.parse_args()
    cases = {folder: json.loads((folder / "case.json").read_text()) for folder in args.cases}
    # Gaps move cells off the even lattice that this check assumes.
    located = {folder: case for folder, case in cases.items() if "colorbar_box" in case and "gaps" not in case["notes"]}
    shares = {folder: share_agreeing(folder, case) for folder, case in located.items()}
    doubtful = [folder for folder in shares if shares[folder] < 0.95]
    for folder in doubtful:
        print(f"{shares[folder]:4.0%} {folder.name}: {cases[folder]['colormap']}; {cases[folder]['notes']}")
    print(f"{len(shares) - len(doubtful)} of {len(shares)} checked cases agree with their pixels")
    if args.sheet:
        contact_sheet(cases).save(args.sheet)


if __name__ == "__main__":
    main()
