"""Random labels: what is drawn, and what the recogniser should say."""

import re
import string
from dataclasses import dataclass
from random import Random

RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
# The recogniser's classes after the blank. `?` stands for any run of other characters.
ALPHABET = "0123456789" + RAISED + ".,-+ekKMGB%×<>$?"
SAID_AS = str.maketrans("−–Ex·≤≥€£", "--e××<>$$", " '")
RAISE = str.maketrans("0123456789-−–", RAISED + "⁻⁻")
UNITS = ["°", "°C", "°F", " dB", " ms", " km", "m", " m", "s", " s", " Hz", " kg", "h", " mm", " kW", " MW", "mV", "x"]
WORDS = """
    value count counts z-score score r p Low High low high Freq density level corr Value Key Color scale legend
    expression mean max min NA n x y z e log2 log10 -log10(p) log2FC (%) fill Corr accuracy l I lo le Ie ratio
""".split()  # noqa: SIM905


@dataclass(frozen=True)
class Text:
    plain: str
    raised: str
    said: str


def digits(dice: Random, count: int) -> str:
    """Digits that often end in 5 and zeros, as labels do."""
    kept = dice.randint(1, count) if dice.random() < 0.5 else count
    drawn = "".join(dice.choices(string.digits, k=kept - 1)) + dice.choice(string.digits + "50")
    return drawn.ljust(count, "0")


def whole(dice: Random, count: int) -> str:
    return dice.choice("1123456789") + (digits(dice, count - 1) if count > 1 else "")


def minus(dice: Random) -> str:
    return dice.choice("−−−---–")


def decimal(dice: Random) -> str:
    start = dice.choices(["0", "", whole(dice, 1), whole(dice, 2), whole(dice, 3)], [30, 2, 40, 15, 5])[0]
    return start + dice.choice(".....,") + digits(dice, dice.choices([1, 2, 3, 4, 5], [45, 30, 15, 6, 3])[0])


def short_number(dice: Random) -> str:
    return dice.choice([whole(dice, 1), whole(dice, 2), whole(dice, 3), f"{whole(dice, 1)}.{digits(dice, 1)}"])


def scientific(dice: Random) -> str:
    power = str(dice.choice([dice.randint(0, 9), dice.randint(0, 9), dice.randint(10, 30)]))
    mantissa = dice.choice(["1", "1", whole(dice, 1), f"{whole(dice, 1)}.{digits(dice, dice.randint(1, 3))}"])
    sign = dice.choice(["", "", "+", minus(dice), minus(dice)])
    return mantissa + dice.choice("eeeeE") + sign + power.zfill(dice.choice([1, 1, 2]))


def power(dice: Random) -> tuple[str, str]:
    times = dice.choice(["×", "×", "×", " × ", "x", "·"])
    start = dice.choices(["", times.lstrip(), whole(dice, 1) + times, short_number(dice) + times], [6, 2, 2, 1])[0]
    exponent = dice.choice([dice.randint(0, 9)] * 4 + [dice.randint(10, 30)])
    base = "2" if not start and dice.random() < 0.08 else "10"
    return start + base, (minus(dice) if dice.random() < 0.45 else "") + str(exponent)


def number(dice: Random) -> tuple[str, str]:
    """A number without its sign, and its raised exponent."""
    grouped = f"{int(whole(dice, dice.choice([4, 4, 5, 5, 6, 7]))):,}".replace(",", dice.choice(",,,,,..  '"))
    forms = {
        "0": 2,
        whole(dice, dice.choices([1, 2, 3, 4, 5, 6], [25, 30, 25, 12, 5, 3])[0]) + " ": 26,
        decimal(dice): 32,
        grouped: 6,
        short_number(dice) + dice.choice(["%", "%", " %"]): 4,
        short_number(dice) + dice.choice(["", "", " "]) + dice.choice("kkkkKKMMMGB"): 5,
        scientific(dice): 8,
        dice.choice(["", "1e" + minus(dice) + whole(dice, 1)]) + dice.choice("+++−") + scientific(dice) + "  ": 2,
    }
    return power(dice) if dice.random() < 0.16 else (dice.choices(list(forms), list(forms.values()))[0].strip(), "")


def word(dice: Random) -> Text:
    letters = "".join(dice.choices(string.ascii_lowercase, k=dice.randint(2, 7)))
    name = dice.choice(string.ascii_uppercase) + whole(dice, dice.randint(1, 2))
    plain = dice.choice([dice.choice(WORDS), letters, letters.title(), letters[:4].upper(), name])
    return Text(plain, "", re.sub(r"\D+", "?", plain))


def choose(dice: Random) -> Text:
    if dice.random() < 0.1:
        return word(dice) if dice.random() < 0.85 else Text("", "", "")
    plain, raised = number(dice)
    if plain[0] not in "+−×x·":
        plain = (
            dice.choices(["", minus(dice), "+", dice.choice("<>≤≥"), dice.choice("$$€£")], [66, 30, 2, 1, 1])[0] + plain
        )
    unit = dice.choice(UNITS) if plain[-1].isdigit() and not raised and dice.random() < 0.04 else ""
    return Text(plain + unit, raised, plain.translate(SAID_AS) + raised.translate(RAISE) + "?" * bool(unit))
