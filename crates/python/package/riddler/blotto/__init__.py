"""Colonel Blotto, as played in the Battle for Riddler Nation.

Entries are a path, bytes, a DataFrame or an array with a row for each; several are pooled. Every function takes the
rules as keywords: `castles` or `values`, `soldiers`, `enemy_soldiers`, `step`, `tied_castle` and `rank_by`. Those that
read entries take `columns`, `sheet`, `strict` and `unique` too. A search that reaches its `time_limit`, in seconds,
gives its best so far. Rows and ranks count from 1.
"""

from ._commands import (
    backtest,
    best,
    duel,
    elimination,
    equilibrium,
    insight,
    knockout,
    plan,
    random,
    resolve,
    score,
    spy,
    tournament,
)
from ._types import (
    Advice,
    Backtest,
    Best,
    CheapestWin,
    Duel,
    Elimination,
    Equilibrium,
    Insight,
    Knockout,
    Random,
    Resolution,
    Score,
    SpiedField,
    Standing,
    Tournament,
    WorstCase,
)

__all__ = [
    "Advice",
    "Backtest",
    "Best",
    "CheapestWin",
    "Duel",
    "Elimination",
    "Equilibrium",
    "Insight",
    "Knockout",
    "Random",
    "Resolution",
    "Score",
    "SpiedField",
    "Standing",
    "Tournament",
    "WorstCase",
    "backtest",
    "best",
    "duel",
    "elimination",
    "equilibrium",
    "insight",
    "knockout",
    "plan",
    "random",
    "resolve",
    "score",
    "spy",
    "tournament",
]
