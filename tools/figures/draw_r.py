"""Figures from ggplot2 and pheatmap, drawn by one R process that stays up for the whole batch."""

import functools
import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from model import Dice, Drawing, Plan
from PIL import Image


@functools.cache
def r_process() -> subprocess.Popen[str]:
    script = Path(__file__).with_name("draw.R")
    return subprocess.Popen(["Rscript", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def ask_r(job: dict) -> dict:
    process = r_process()
    assert process.stdin and process.stdout
    print(json.dumps(job), file=process.stdin, flush=True)
    answer = process.stdout.readline()
    if not answer:
        raise RuntimeError("R stopped; its message is above")
    return json.loads(answer)


def cuts(dice: Dice, plan: Plan, axis: int) -> list[int]:
    """The rows or columns after which there is a gap."""
    count = dice.whole(1 - axis, 3) if "gaps" in plan.traits else 0
    return sorted({dice.whole(2, plan.values.shape[axis] - 2) for _ in range(count)})


def ggplot_choices(dice: Dice, plan: Plan) -> dict:
    themes = ["grey"] if "grey-panel" in plan.traits else ["minimal", "minimal", "bw", "classic"]
    return {
        "theme": dice.pick(themes, "theme"),
        "expand": dice.chance(0.5, "padded panel") and "gaps" not in plan.traits,
        "raster": not plan.border and dice.chance(0.2, "raster"),
        "label_angle": dice.pick([45, 90]),
        "bar_framed": dice.chance(0.15, "bar framed"),
        "bar_inches": max(
            dice.pick([1.2, 1.2, 1.2, 2, 2.5], "bar inches"),
            110 / plan.dpi,
            len(plan.scale.ticks) * plan.font_size / 72 * (1.1 if plan.vertical_bar() else 2.8),
        ),
    }


def job(dice: Dice, plan: Plan, path: Path) -> dict:
    fields = {name: value for name, value in vars(plan).items() if isinstance(value, str | int | float | list)}
    return fields | {
        "path": str(path),
        "traits": sorted(plan.traits),
        "values": np.where(np.isnan(plan.values), None, plan.values).tolist(),  # type: ignore[call-overload]
        "scale": vars(plan.scale) | {"labels": plan.scale.labels()},
        "cell_ink": plan.cell_ink().tolist() if plan.cell_text else [],
        "cell_font_size": plan.cell_font_size(),
        "labelled_rows": [i + 1 for i in plan.labelled(0)],
        "labelled_cols": [i + 1 for i in plan.labelled(1)],
        "row_cuts": cuts(dice, plan, 0),
        "col_cuts": cuts(dice, plan, 1),
        "groups": sorted(dice.pick("ABC") for _ in plan.col_labels),
        **(ggplot_choices(dice, plan) if plan.tool == "ggplot2" else {}),
    }


def draw(dice: Dice, plan: Plan) -> Drawing:
    scale = plan.scale
    if plan.tool == "pheatmap":
        plan.bar_side = "right"
    elif scale.stepped:
        # ggplot2 labels every edge of a stepped bar.
        scale.ticks = [
            round(float(edge), 9) + 0.0 for edge in np.linspace(scale.low, scale.high, len(scale.colours) + 1)
        ]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "figure.png"
        answer = ask_r(job(dice, plan, path))
        image = Image.open(path).convert("RGB")
    order = np.ix_(np.array(answer["rows"]) - 1, np.array(answer["cols"]) - 1)
    return Drawing(image, plan.values[order], {name: tuple(box) for name, box in dict(answer["boxes"]).items()})
