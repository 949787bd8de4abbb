#!/usr/bin/env python3
"""Run `riddler decode` on case folders with nothing typed, and count how it fares."""

import argparse
import json
import math
import statistics
import subprocess
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

TOLERANCES = {"lossy": 0.03, "wild": 0.02}
Case = dict[str, Any]


@dataclass
class Outcome:
    verdict: str
    seconds: float
    coverage: float = math.nan
    width: float = math.nan


def flags(case: Case) -> list[str]:
    """A picture with no bar gets its colour map and range."""
    scale = [f"--colormap={case.get('colormap')}", f"--range={case['range'][0]},{case['range'][1]}"]
    return [] if case["ticks"] else scale + ["--log"] * (case["scale"] == "log")


def along_bar(case: Case, values: object) -> NDArray[np.float64]:
    """From 0 at the bar's low end to 1 at its high end; NaN for null."""
    numbers, ends = np.array(values, dtype=float), np.array(case["range"], dtype=float)
    if case["scale"] == "log":
        numbers, ends = np.log(numbers), np.log(ends)
    return (numbers - ends[0]) / (ends[1] - ends[0])


def judge(binary: str, folder: Path) -> Outcome:
    case = json.loads((folder / "case.json").read_text())
    start = time.perf_counter()
    command = [binary, "decode", str(folder / case["image"]), "--json", *flags(case)]
    run = subprocess.run(command, capture_output=True, check=False)
    seconds = time.perf_counter() - start
    if run.returncode:
        return Outcome("refused" if run.returncode == 1 else "crashed", seconds)
    answer = json.loads(run.stdout)
    wrong = Outcome("wrong, with a warning" if answer["warnings"] else "silently wrong", seconds)
    truth = along_bar(case, np.genfromtxt(folder / "truth.csv", delimiter=",", ndmin=2))
    values, low, high = (along_bar(case, answer[key]) for key in ("values", "low", "high"))
    if values.shape != truth.shape:
        return wrong
    close = np.abs(values - truth) <= case.get("tolerance", TOLERANCES.get(case["family"], 0.01))
    if (close | np.isnan(values) & np.isnan(truth)).mean() < 0.95:
        return wrong
    present = ~np.isnan(values + truth)
    outside = (truth < low - 1e-6) | (truth > high + 1e-6)
    widths = np.fmin(high, 1) - np.fmax(low, 0)
    verdict = "right, with a warning" if answer["warnings"] else "right"
    return Outcome(verdict, seconds, 1 - outside[present].mean(), float(np.median(widths[present])))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("cases", type=Path)
    args = parser.parse_args()
    outcomes = {path.parent.name: judge(args.binary, path.parent) for path in sorted(args.cases.rglob("case.json"))}
    right = [outcome for outcome in outcomes.values() if outcome.verdict.startswith("right")]
    for name, outcome in outcomes.items():
        if outcome not in right:
            print(f"{name}: {outcome.verdict}")
    verdicts = Counter(outcome.verdict for outcome in outcomes.values())
    print("; ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))
    print(f"intervals cover {statistics.fmean(outcome.coverage for outcome in right):.1%}", end=" ")
    print(f"at a median width of {statistics.median(outcome.width for outcome in right):.1%}")
    print(f"median time {1000 * statistics.median(outcome.seconds for outcome in outcomes.values()):.0f} ms")


if __name__ == "__main__":
    main()
