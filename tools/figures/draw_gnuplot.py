"""Figures from gnuplot."""

import io
import subprocess

import numpy as np
from model import Box, Dice, Drawing, Plan
from PIL import Image

MARGIN = 260  # pixels around the grid; what stays empty is trimmed later


def tics(labels: list[str], places: list[int] | list[float]) -> str:
    return "(" + ", ".join(f'"{label}" {place}' for label, place in zip(labels, places, strict=True)) + ")"


def palette(plan: Plan) -> list[str]:
    scale = plan.scale
    stops = ", ".join(f'{i} "{colour}"' for i, colour in enumerate(scale.colours))
    lines = [f"set palette defined ({stops})", f"set cbrange [{scale.low}:{scale.high}]"]
    return lines + ["set logscale cb"] * scale.log + [f"set palette maxcolors {len(scale.colours)}"] * scale.stepped


def bar_box(dice: Dice, plan: Plan) -> Box:
    right, bottom, thickness = MARGIN + plan.width, MARGIN + plan.height, dice.real(14, 30)
    if plan.vertical_bar():
        left = right + dice.real(10, 25) if plan.bar_side == "right" else MARGIN - 200
        return (left, MARGIN, left + thickness, bottom)
    top = bottom + 65 if plan.bar_side == "bottom" else MARGIN - 130
    return (MARGIN, top, right, top + thickness)


def bar(plan: Plan, box: Box, width: int, height: int) -> list[str]:
    left, top, right, bottom = box
    place = f"origin {left / width},{1 - bottom / height} size {(right - left) / width},{(bottom - top) / height}"
    marks = 0 if "no-tick-marks" in plan.traits else 1
    return [
        f"set colorbox {'vertical' if plan.vertical_bar() else 'horizontal'} user {place}",
        f'set cbtics scale {marks} textcolor "{plan.ink}" {tics(plan.scale.labels(), plan.scale.ticks)}',
        f'set cblabel "{plan.bar_title if plan.bar_side == "right" else ""}" textcolor "{plan.ink}"',
    ]


def axes(plan: Plan, width: int, height: int) -> list[str]:
    rows, cols = plan.values.shape
    across, down = plan.labelled(1)[:: 3 if cols > 6 else 1], plan.labelled(0)
    return [
        f"set lmargin screen {MARGIN / width}; set rmargin screen {(MARGIN + plan.width) / width}",
        f"set tmargin screen {1 - MARGIN / height}; set bmargin screen {1 - (MARGIN + plan.height) / height}",
        f'set xrange [-0.5:{cols - 0.5}]; set yrange [{rows - 0.5}:-0.5]; set border lc "{plan.ink}"; unset key',
        f'set xtics textcolor "{plan.ink}" {tics([plan.col_labels[i] for i in across], across)}',
        f'set ytics textcolor "{plan.ink}" {tics([plan.row_labels[i] for i in down], down)}',
        f'set title "{plan.title}" textcolor "{plan.ink}"',
    ]


def cells(plan: Plan) -> list[str]:
    inks, font = plan.cell_ink(), f",{plan.cell_font_size() * plan.dpi / 100:.1f}"
    lines = [
        f'set label "{text}" at {col},{row} center front font "{font}" textcolor "{inks[row, col]}"'
        for row, texts in enumerate(plan.cell_text)
        for col, text in enumerate(texts)
    ]
    lines += ["$cells << END", *(f"{c} {r} {v}" for (r, c), v in np.ndenumerate(plan.values) if np.isfinite(v)), "END"]
    if not plan.border and np.isfinite(plan.values).all() and not plan.scale.log:
        return [*lines, "plot $cells using 1:2:3 with image"]
    border = f'border lc "{plan.border}"' if plan.border else "noborder"
    return [*lines, f"plot $cells using 1:2:(0.5):(0.5):3 with boxxyerror fc palette fs solid {border}"]


def draw(dice: Dice, plan: Plan) -> Drawing:
    width, height = int(plan.width) + 2 * MARGIN, int(plan.height) + 2 * MARGIN
    font = f"{plan.font},{plan.font_size * plan.dpi / 100:.0f}"
    script = [f'set terminal pngcairo noenhanced size {width},{height} font "{font}" background "{plan.page}"']
    boxes: dict[str, Box] = {"box": (MARGIN, MARGIN, MARGIN + plan.width, MARGIN + plan.height)}
    if plan.scale.ticks:
        boxes["colorbar_box"] = bar_box(dice, plan)
    script += axes(plan, width, height) + palette(plan)
    script += bar(plan, boxes["colorbar_box"], width, height) if plan.scale.ticks else ["unset colorbox"]
    run = subprocess.run(
        ["gnuplot"], input="\n".join(script + cells(plan)).encode(), stdout=subprocess.PIPE, check=True
    )
    return Drawing(Image.open(io.BytesIO(run.stdout)), plan.values, boxes)
