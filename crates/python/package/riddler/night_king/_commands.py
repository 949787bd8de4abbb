"""The Night King's commands and their results."""

from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

from .. import _jobs, _native
from .._results import Charted, Record, Result

Chance: TypeAlias = float | Fraction | Decimal | str


class Odds(Result):
    """The chance that the living win, which `float()` gives too. `log10` holds where that is too small for a float."""

    probability: float
    log10: float | None
    exact: str | None

    def __float__(self) -> float:
        return self.probability


class Outcomes(Charted):
    """The chance of each number of survivors, the dead counting as negative."""

    outcomes: list[Record]
    mean: float
    probability: float


class Table(Result):
    """The armies needed, with the best quadratic through them."""

    rows: list[Record]


class Simulation(Result):
    """Battles fought with random duels, beside the exact chance."""

    battles: int
    wins: int
    estimate: float
    interval: list[float]
    probability: float


def run(job: str, duel_odds: Chance, **arguments: Any) -> _native.Answer:
    # 1e6 is an army too.
    whole = {name: int(value) for name, value in arguments.items() if isinstance(value, float) and value.is_integer()}
    return _jobs.run(f"night-king {job}", arguments | whole | {"duel_odds": str(duel_odds)})


def odds(dead: float, living: float, *, duel_odds: Chance = 0.5, exact: bool = False) -> Odds:
    """Gives the chance that the living win, and with `exact` its fraction."""
    return Odds(run("odds", duel_odds, dead=dead, living=living, exact=exact))


def needed(dead: float, *, chance: Chance = 0.5, duel_odds: Chance = 0.5) -> int | None:
    """Gives the fewest living that win with this chance, or None if no army is enough."""
    living: int | None = Result(run("needed", duel_odds, dead=dead, chance=str(chance))).living
    return living


def outcomes(dead: float, living: float, *, duel_odds: Chance = 0.5) -> Outcomes:
    """Gives the chance of each way that the battle can end."""
    return Outcomes(run("outcomes", duel_odds, dead=dead, living=living))


def table(*, to: int = 100, every: int = 10, chance: Chance = 0.5, duel_odds: Chance = 0.5) -> Table:
    """Lists the armies needed against `every`, twice `every` and so on up `to` dead."""
    return Table(run("table", duel_odds, to=to, every=every, chance=str(chance)))


def simulate(
    dead: float, living: float, *, battles: int | None = None, seed: int = 0, duel_odds: Chance = 0.5
) -> Simulation:
    """Fights the battle many times with random duels."""
    return Simulation(run("simulate", duel_odds, dead=dead, living=living, battles=battles, seed=seed))
