"""Figures from Vega-Lite."""

import io
import re
from collections.abc import Iterator
from xml.etree import ElementTree

import numpy as np
import vl_convert
from model import Box, Dice, Drawing, Plan
from PIL import Image


def records(plan: Plan) -> list[dict]:
    inks = plan.cell_ink()
    return [
        {"row": plan.row_labels[r], "column": plan.col_labels[c], "value": value}
        | ({"text": plan.cell_text[r][c], "ink": str(inks[r, c])} if plan.cell_text else {})
        for (r, c), value in np.ndenumerate(plan.values)
        if np.isfinite(value)
    ]


def colour(dice: Dice, plan: Plan) -> dict:
    scale = plan.scale
    shortest = len(scale.ticks) * (16 if plan.vertical_bar() else 40)
    legend = {
        "title": plan.bar_title or None,
        "orient": plan.bar_side,
        "values": scale.ticks,
        "format": ".6~g",
        "labelOverlap": False,
        "gradientLength": max(dice.pick([200, 200, 150, 300], "bar length"), shortest),
    }
    mapping: dict = {
        "type": "log" if scale.log else "linear",
        "domain": [scale.low, scale.high],
        "range": scale.colours,
    }
    mapping |= {"nice": False, "zero": False, "interpolate": "rgb"}
    return {"field": "value", "type": "quantitative", "scale": mapping, "legend": legend if scale.ticks else None}


def position(plan: Plan, axis: int) -> dict:
    labels = (plan.row_labels, plan.col_labels)[axis]
    shown = {"values": [labels[i] for i in plan.labelled(axis)]}
    return {"field": ("row", "column")[axis], "type": "ordinal", "scale": {"domain": labels}, "axis": shown}


def specification(dice: Dice, plan: Plan, zoom: float) -> dict:
    outline = {"stroke": plan.border, "strokeWidth": 1} if plan.border else {}
    layers = [{"mark": {"type": "rect", **outline}, "encoding": {"color": colour(dice, plan)}}]
    if plan.cell_text:
        mark = {"type": "text", "fontSize": plan.cell_font_size() * plan.dpi / 72 / zoom}
        layers.append({"mark": mark, "encoding": {"text": {"field": "text"}, "fill": {"field": "ink", "scale": None}}})
    inked = {"labelColor": plan.ink, "titleColor": plan.ink}
    return {
        "data": {"values": records(plan)},
        "width": round(plan.width / zoom),
        "height": round(plan.height / zoom),
        "title": plan.title,
        "background": "transparent" if "transparent" in plan.traits else plan.page,
        "encoding": {"y": position(plan, 0), "x": position(plan, 1)},
        "layer": layers,
        "config": {"font": plan.font, "axis": inked, "legend": inked, "title": {"color": plan.ink}},
    }


def find_boxes(node: ElementTree.Element, x: float = 0, y: float = 0) -> Iterator[tuple[str, np.ndarray]]:
    """The rectangles of the plot and of the legend's gradient in Vega's SVG."""
    if shift := re.match(r"translate\(([^,]+),([^)]+)\)", node.get("transform", "")):
        x, y = x + float(shift[1]), y + float(shift[2])
    for role, name in (("role-frame", "box"), ("role-legend-gradient", "colorbar_box")):
        if role in node.get("class", ""):
            outline = next(child for child in node.iter() if "d" in child.attrib)
            width, height = map(float, re.findall(r"[hv]([\d.]+)", outline.attrib["d"]))
            yield name, np.array([x, y, x + width, y + height])
    for child in node:
        yield from find_boxes(child, x, y)


def draw(dice: Dice, plan: Plan) -> Drawing:
    zoom = dice.pick([1, 1, 1.5, 2] if plan.dpi > 100 else [1], "pixel ratio")
    svg = vl_convert.vegalite_to_svg(specification(dice, plan, zoom))
    boxes: dict[str, Box] = {name: tuple(box * zoom) for name, box in find_boxes(ElementTree.fromstring(svg))}
    return Drawing(Image.open(io.BytesIO(vl_convert.svg_to_png(svg, scale=zoom))), plan.values, boxes)
