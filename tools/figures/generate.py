#!/usr/bin/env python3
"""Draw heatmaps whose numbers are known, one folder a case. A case depends only on the seed and its index."""

import argparse
import csv
import importlib
import importlib.util
import itertools
import json
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import traits
from finish import finish
from model import Dice, Drawing, Plan
from plans import choose_plan, is_fair, is_whole

DRAWN_BY = {"ggplot2": "draw_r", "pheatmap": "draw_r", "gnuplot": "draw_gnuplot", "vega-lite": "draw_vega"}


def is_installed(tool: str) -> bool:
    if tool in ("ggplot2", "pheatmap"):
        probe = ["Rscript", "-e", f"find.package(c('jsonlite', '{tool}'))"]
        return bool(shutil.which("Rscript")) and subprocess.run(probe, capture_output=True, check=False).returncode == 0
    if tool == "vega-lite":
        return importlib.util.find_spec("vl_convert") is not None
    return tool != "gnuplot" or bool(shutil.which("gnuplot"))


def describe(dice: Dice, plan: Plan, drawing: Drawing, image: str) -> dict:
    rows, cols = drawing.values.shape
    notes = [*sorted(plan.traits), f"page {plan.page}", f"panel {plan.panel}"]
    notes += [f"bar {plan.bar_side}"] if plan.scale.ticks else []
    notes += [f"{name} {choice}" for name, choice in dice.notes.items()]
    if box := drawing.boxes.get("box"):
        notes.append(f"{(box[2] - box[0]) / cols:.2f}x{(box[3] - box[1]) / rows:.2f} px per cell")
    return {
        "image": image,
        "renderer": plan.tool,
        "family": traits.family(plan.traits),
        "rows": rows,
        "cols": cols,
        "colormap": plan.scale.name,
        "range": [plan.scale.low, plan.scale.high],
        "scale": "log" if plan.scale.log else "linear",
        "ticks": plan.scale.ticks,
        "integer": is_whole(drawing.values),
        **{name: [round(float(edge), 2) for edge in box] for name, box in drawing.boxes.items()},
        "notes": "; ".join(notes),
    }


def draw_fair(dice: Dice, tool: str) -> tuple[Plan, Drawing]:
    chosen = traits.choose_traits(dice, tool)
    while True:
        plan = choose_plan(dice, tool, chosen)
        drawing = importlib.import_module(DRAWN_BY.get(tool, "draw_matplotlib")).draw(dice, plan)
        # Clustering can move an invisible row to the edge, and a small bar drops labels.
        if is_fair(replace(plan, values=drawing.values)):
            return plan, drawing


def write_case(dice: Dice, tool: str, folder: Path) -> None:
    plan, drawing = draw_fair(dice, tool)
    folder.mkdir(parents=True, exist_ok=True)
    image = finish(dice, plan, drawing, folder)
    with open(folder / "truth.csv", "w", newline="") as file:
        csv.writer(file).writerows(["" if np.isnan(v) else f"{v:.9g}" for v in row] for row in drawing.values)
    (folder / "case.json").write_text(json.dumps(describe(dice, plan, drawing, image), indent=1) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tools", nargs="+", choices=list(traits.TOOLS), default=list(traits.TOOLS), metavar="TOOL")
    args = parser.parse_args()
    tools = {tool for tool in args.tools if is_installed(tool)}
    for tool in sorted(set(args.tools) - tools):
        print(f"{tool} isn't installed, so its cases are left out; see tools/figures/README.md", file=sys.stderr)
    if not tools:
        sys.exit(1)
    seeded = ((index, Dice(args.seed, index)) for index in itertools.count())
    cases = ((index, dice, tool) for index, dice in seeded if (tool := dice.weighted(traits.TOOLS)) in tools)
    for index, dice, tool in itertools.islice(cases, args.count):
        write_case(dice, tool, args.out / f"{index:04}-{tool}")


if __name__ == "__main__":
    main()
