"""The Night King's battle, in which the living who fall rise and fight for the dead.

`duel_odds` is the living soldier's chance in one duel. A chance may be a number, a Fraction, or a text such as "2/5"
or "40%"; 0.4 counts as exactly two fifths.
"""

from . import plot
from ._commands import Odds, Outcomes, Simulation, Table, needed, odds, outcomes, simulate, table

__all__ = ["Odds", "Outcomes", "Simulation", "Table", "needed", "odds", "outcomes", "plot", "simulate", "table"]
