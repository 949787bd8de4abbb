#!/usr/bin/env python3
"""Make the large reference values of the attrition crate's tests with mpmath.

    night_king_reference.py > crates/attrition/tests/reference.txt

The binomial tails come from the continued fraction of the incomplete beta function where it converges quickly, and
from integrating the beta density elsewhere. Where a plain sum of binomial terms is short, it must agree too.
"""

import random
from fractions import Fraction

import mpmath
from mpmath import mpf

mpmath.mp.dps = 90


def log_density(a: int, b: int, x: mpf) -> mpf:
    log_beta = mpmath.loggamma(a) + mpmath.loggamma(b) - mpmath.loggamma(a + b)
    return (a - 1) * mpmath.log(x) + (b - 1) * mpmath.log1p(-x) - log_beta


def by_continued_fraction(a: int, b: int, x: mpf) -> mpf:
    depth, previous = 64, mpf(0)
    while True:
        rest = mpf(1)
        for m in range(depth, 0, -1):
            rest = 1 + m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m)) / rest
            rest = 1 - (a + m - 1) * (a + b + m - 1) * x / ((a + 2 * m - 2) * (a + 2 * m - 1)) / rest
        if abs(rest - previous) < abs(rest) * mpf(10) ** -50:
            return mpmath.exp(log_density(a, b, x)) * x * (1 - x) / (a * rest)
        depth, previous = 2 * depth, rest


def beta_below(a: int, b: int, x: mpf) -> mpf:
    mean = mpf(a) / (a + b)
    spread = mpmath.sqrt(mean * (1 - mean) / (a + b))
    if x > mean:
        return 1 - beta_below(b, a, 1 - x)
    if min(a, b) < 10_000 or x < mean - 6 * spread:
        return by_continued_fraction(a, b, x)
    top, constant = log_density(a, b, x), log_density(a, b, x) - (a - 1) * mpmath.log(x) - (b - 1) * mpmath.log1p(-x)

    def height(t: mpf) -> mpf:
        return mpmath.exp((a - 1) * mpmath.log(t) + (b - 1) * mpmath.log1p(-t) + constant - top)

    pieces = [x - steps * spread for steps in (20, 12, 6, 2, 0)]
    return mpmath.exp(top) * mpmath.quad(height, pieces, method="gauss-legendre", maxdegree=5)


def chance(dead: int, living: int, duel: Fraction) -> mpf:
    q = mpf(duel.numerator) / duel.denominator
    wins = living + dead
    answer = beta_below(wins, living, q) + (q / (1 - q)) ** dead * beta_below(wins, living, 1 - q)
    if living <= 300:
        terms = (mpmath.binomial(dead + 2 * k, k) / (dead + 2 * k) * (q - q * q) ** k for k in range(living))
        assert abs(dead * q**dead * mpmath.fsum(terms) / answer - 1) < mpf(10) ** -40
    return answer


def needed(dead: int, duel: Fraction, wanted: Fraction) -> int:
    goal = mpf(wanted.numerator) / wanted.denominator
    short, enough = 0, 1
    while chance(dead, enough, duel) < goal:
        short, enough = enough, 256 * enough
    while short + 1 < enough:
        middle = (short + enough) // 2
        short, enough = (middle, enough) if chance(dead, middle, duel) < goal else (short, middle)
    return enough


def random_battle(dice: random.Random) -> tuple[int, int, Fraction]:
    """Most lie where the chance is neither 0 nor 1: near the square of the dead, or where the drift runs out."""
    dead = round(10 ** dice.uniform(0, 6.5))
    drift = Fraction(dice.choice([0, 1, 1, -1]) * dice.randint(1, 9), 10 ** dice.randint(1, 8))
    square = Fraction(dead**2)
    typical = min(square, dead * (1 - abs(drift)) / (2 * abs(drift))) if drift else square
    stray = dice.choice([10 ** dice.uniform(-3, 2), 1 + dice.gauss(0, 9) / dead**0.5, 10 ** dice.uniform(-9, 6)])
    return dead, min(max(1, round(typical * stray)), 10**18), (1 + drift) / 2


def main() -> None:
    print("# Made by tools/night_king_reference.py")
    print("# odds DEAD LIVING DUEL PROBABILITY LOG10; needed DEAD LIVING DUEL CHANCE")
    dice = random.Random(1)
    duels = [Fraction(text) for text in ["1/2", "0.499999", "0.500001", "1e-30", "0.999999999999"]]
    corners = [(dead, living, duel) for dead in (1, 10**6) for living in (1, 2, 10**13) for duel in duels]
    for dead, living, duel in corners + [random_battle(dice) for _ in range(250)]:
        value = chance(dead, living, duel)
        print("odds", dead, living, duel, mpmath.nstr(value, 18), mpmath.nstr(mpmath.log10(value), 18))
    questions = [
        (10**6, "1/2", "0.8"),
        (10**6, "1/2", "0.999999"),
        (999_983, "1/2", "1e-200"),
        (3, "1/2", "0.999999999999"),
        (10**6, "0.499999", "0.01"),
        (10**6, "0.500001", "0.999999999999999999999"),
        (10**6, "0.9", "1/3"),
        (5000, "0.4999", "0.1353352"),
    ]
    for dead, duel_text, wanted in questions:
        print("needed", dead, needed(dead, Fraction(duel_text), Fraction(wanted)), duel_text, wanted)


if __name__ == "__main__":
    main()
