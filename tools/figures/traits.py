"""The tools, the things that make a figure hard to read, and how often each turns up."""

from model import Dice

TOOLS = {
    "matplotlib-imshow": 24.0,
    "matplotlib-matshow": 5,
    "matplotlib-pcolormesh": 11,
    "seaborn-heatmap": 19,
    "seaborn-clustermap": 4,
    "ggplot2": 15,
    "pheatmap": 8,
    "gnuplot": 6,
    "vega-lite": 8,
}
LOSSY = {"jpeg": 7.0, "webp": 2, "palette": 1.5, "gif": 1, "rescaled": 4, "screenshot": 2.5}
# A figure's family is the first of these from which it has a trait, or else "clean".
FAMILIES: dict[str, dict[str, float]] = {
    "lossy": LOSSY,
    "thin": {"thin": 8, "smoothed": 9},
    "hard": {"dark": 3, "grey-panel": 2, "transparent": 1.5, "gaps": 8, "strips": 5, "dendrograms": 14, "missing": 4}
    | {"circles": 4, "no-bar": 3, "tiny": 2},
    "scale": {"log": 5, "stepped": 4, "uneven-ticks": 2, "off-centre": 2, "arrows": 4, "no-tick-marks": 3},
    "annotated": {"numbers": 12, "stars": 3, "triangle": 4},
}
MATPLOTLIB = {"matplotlib-imshow", "matplotlib-matshow", "matplotlib-pcolormesh", "seaborn-heatmap"}
ONLY_IN = {
    "smoothed": {"matplotlib-imshow"},
    "arrows": MATPLOTLIB,
    "circles": {"matplotlib-pcolormesh", "ggplot2"},
    "gaps": {"matplotlib-pcolormesh", "ggplot2", "pheatmap"},
    "strips": {"matplotlib-imshow", "seaborn-heatmap", "seaborn-clustermap", "pheatmap"},
    "dendrograms": {"pheatmap"},
    "dark": MATPLOTLIB | {"ggplot2", "gnuplot", "vega-lite"},
    "grey-panel": MATPLOTLIB | {"ggplot2"},
    "transparent": MATPLOTLIB | {"vega-lite"},
    "log": set(TOOLS) - {"pheatmap"},
    "stepped": set(TOOLS) - {"vega-lite"},
    "no-tick-marks": set(TOOLS) - {"pheatmap", "vega-lite"},
}
# No figure has two traits from one of these groups.
CLASHES = [
    {*LOSSY, "thin"},
    {*LOSSY, "smoothed", "transparent"},
    {"thin", "numbers", "stars", "circles"},
    {"smoothed", "numbers", "stars", "missing", "triangle", "stepped"},
    {"thin", "tiny", "gaps", "missing", "triangle", "dendrograms"},
    {"tiny", "smoothed", "circles", "strips"},
    {"log", "stepped", "uneven-ticks", "off-centre", "no-bar"},
    {"log", "off-centre", "triangle"},
    {"log", "off-centre", "circles", "gaps"},
    {"no-bar", "arrows", "no-tick-marks"},
    {"stepped", "arrows"},
    {"dark", "grey-panel", "transparent"},
]


def can_add(trait: str, tool: str, traits: set[str]) -> bool:
    clashes = any(trait in group and traits & group for group in CLASHES)
    return trait not in traits and tool in ONLY_IN.get(trait, TOOLS) and not clashes


def choose_traits(dice: Dice, tool: str) -> set[str]:
    traits = {"dendrograms"} if tool == "seaborn-clustermap" else set()
    weights = {trait: weight for family in FAMILIES.values() for trait, weight in family.items()}
    for _ in range(dice.weighted({0: 22.0, 1: 53, 2: 25}) - len(traits)):
        traits.add(dice.weighted({trait: w for trait, w in weights.items() if can_add(trait, tool, traits)}))
    return traits


def family(traits: set[str]) -> str:
    return next((name for name, members in FAMILIES.items() if traits & set(members)), "clean")
