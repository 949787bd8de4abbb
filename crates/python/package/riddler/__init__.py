"""Get the numbers back out of heatmaps, play Colonel Blotto, and work out the Night King's battle.

Functions are named as the commands are, flags are keyword arguments, and JSON keys are attributes:

>>> import riddler
>>> riddler.night_king.needed(100)
10942
>>> riddler.blotto.spy().soldiers
56
"""

from . import blotto, night_king
from ._jobs import RiddlerWarning
from ._native import VERSION as __version__
from ._native import Error
from ._pictures import Decoded, Scouted, UnreadPanel, decode, decode_all, scout
from ._results import Chart, Record, Result

__all__ = [
    "Chart",
    "Decoded",
    "Error",
    "Record",
    "Result",
    "RiddlerWarning",
    "Scouted",
    "UnreadPanel",
    "__version__",
    "blotto",
    "decode",
    "decode_all",
    "night_king",
    "scout",
]
