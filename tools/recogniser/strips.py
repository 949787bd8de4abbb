"""Labels as the decoder cuts them out: a strip of ink, with the marks, titles and neighbours that come with it."""

import io
import math
from dataclasses import dataclass
from random import Random

import faces
import numpy as np
import texts
from PIL import Image, ImageChops, ImageDraw, ImageFilter

HEIGHT = 20
DIGIT = 10  # the height that digits are scaled to


@dataclass(frozen=True)
class Strip:
    ink: np.ndarray  # HEIGHT rows of bytes
    said: str
    size: float  # the digits' height as drawn, in pixels
    is_lossy: bool


def lettering(dice: Random, text: texts.Text, face: str, size: float, is_crisp: bool) -> Image.Image:
    """White on black, cut to its ink."""
    em = round(2 * size / faces.digit_height(face)) / 2
    image = Image.new("L", (int(em * (1.1 * len(text.plain + text.raised) + 2)), int(2.4 * em)))
    draw, x, base = ImageDraw.Draw(image), em / 2 + dice.random(), 1.7 * em
    draw.fontmode = "1" if is_crisp else "L"
    spacing = dice.uniform(-0.04, 0.08) * em if dice.random() < 0.2 else 0
    small = max(round(2 * em * dice.uniform(0.62, 0.82)) / 2, 5)
    for run, points, lift in [(text.plain, em, 0), (text.raised, small, dice.uniform(0.3, 0.52) * em)]:
        for piece in run if spacing else [run]:
            whole = all(letter.isascii() or faces.has(face, letter) for letter in piece)
            font = faces.font(face if whole else "DejaVuSans", points)
            draw.text((x, round(base - lift)), piece, fill=255, font=font, anchor="ls")
            x += font.getlength(piece) + spacing
        x += dice.uniform(0, 0.08) * em
    return image.crop(image.getbbox() or (0, 0, int(2 * size), int(size)))


def add(page: Image.Image, image: Image.Image, x: float, y: float) -> None:
    box = (round(x), round(y), round(x) + image.width, round(y) + image.height)
    page.paste(ImageChops.lighter(page.crop(box), image), box)


def beside_upright_bar(dice: Random, label: Image.Image, face: str, size: float) -> Image.Image:
    """A mark reaches in from the bar's side, and a title may stand on its end at the other."""
    mark = dice.uniform(0.08, 0.85) * size if dice.random() < 0.6 else 0
    gap = max(1.0, size * (dice.uniform(0.2, 0.6) if dice.random() < 0.7 else dice.uniform(0.2, 1.8)))
    title_gap = dice.uniform(0.3, 1.2) * size if dice.random() < 0.25 else None
    far = dice.uniform(0.25, 1.2) * size if title_gap is None else title_gap + dice.uniform(0.2, 2) * size
    page = Image.new("L", (math.ceil(mark + gap + label.width + far), int(4 * size)))
    is_left = dice.random() < 0.25
    x = page.width - mark - gap - label.width if is_left else mark + gap
    add(page, label, x, (page.height - label.height) / 2)
    if mark:
        line = Image.new("L", (math.ceil(mark), max(1, round(size * dice.uniform(0.05, 0.2)))), dice.randint(110, 255))
        add(page, line, page.width - line.width if is_left else 0, page.height / 2 + dice.gauss(0, 0.14) * size - 0.5)
    if dice.random() < 0.1:
        add(page, Image.new("L", (1, page.height), dice.randint(20, 255)), (page.width - 1) * is_left, 0)
    if title_gap is not None:
        title = lettering(dice, texts.word(dice), face, size * dice.uniform(0.9, 1.3), False)
        title = title.rotate(dice.choice([90, 90, 270]), expand=True)
        at = x - title_gap - title.width if is_left else x + label.width + title_gap
        add(page, title, at, page.height / 2 - dice.uniform(-0.1, 1.1) * title.height)
    if dice.random() < 0.15:
        other = lettering(dice, texts.choose(dice), face, size, False)
        apart = dice.uniform(0.15, 0.6) * size
        for y in [(page.height + label.height) / 2 + apart, (page.height - label.height) / 2 - apart - other.height]:
            add(page, other, x, y)
    return page


def in_a_line(dice: Random, label: Image.Image, face: str, size: float) -> Image.Image:
    """A label of a flat bar, or a multiplier: a mark, the bar or a title may reach in from above and below."""
    left, right = (size * dice.uniform(0.3, 1) for _ in range(2))
    page = Image.new("L", (math.ceil(left + label.width + right), int(4 * size)))
    top = (page.height - label.height) / 2
    add(page, label, left, top)
    mark = Image.new("L", (max(1, round(size * dice.uniform(0.05, 0.2))), int(2 * size)), dice.randint(110, 255))
    bar = Image.new("L", (int(page.width * dice.uniform(0.3, 2)), int(2 * size)), dice.randint(40, 255))
    for is_above in (True, False):
        kind = dice.random()
        if kind < 0.5:
            other = mark if kind < 0.3 else bar if kind < 0.4 else lettering(dice, texts.word(dice), face, size, False)
            apart = max(1, dice.uniform(0.15, 0.7) * size)
            x = (page.width - other.width) / 2 + dice.gauss(0, 0.3) * size
            add(page, other, x, top - apart - other.height if is_above else top + label.height + apart)
    return page


def as_saved(dice: Random, page: Image.Image, is_lossy: bool) -> Image.Image:
    """Paints the ink on paper, saves it, and takes its contrast with the paper again."""
    is_dark = dice.random() < 0.2
    paper = dice.randint(0, 60) if is_dark else dice.choice([255, 255, 255, dice.randint(215, 255)])
    ink = dice.randint(150, 255) if is_dark else dice.choice([0, 0, dice.randint(0, 120)])
    if dice.random() < 0.15:
        page = page.filter(ImageFilter.GaussianBlur(dice.uniform(0.2, 0.6) * max(1, page.height / 40)))
    cover = (np.asarray(page, np.float32) / 255) ** dice.choice([1, 1, dice.uniform(0.7, 1.4)])
    picture = Image.fromarray((paper + (ink - paper) * cover).astype(np.uint8))
    if is_lossy:
        file, (x, y) = io.BytesIO(), (dice.randrange(8), dice.randrange(8))
        shifted = Image.new("L", (page.width + 8, page.height + 8), paper)
        shifted.paste(picture, (x, y))
        shifted.save(file, "JPEG", quality=dice.randint(30, 92))
        picture = Image.open(file).crop((x, y, x + page.width, y + page.height))
    return ImageChops.difference(picture, Image.new("L", page.size, paper))


def cut(dice: Random, page: Image.Image, size: float) -> np.ndarray:
    """Scales to the recogniser's height, as wrongly as the decoder may."""
    scale = DIGIT / size * min(max(math.exp(dice.gauss(-0.04, 0.13)), 0.68), 1.3)
    centre, half = page.height / 2 + min(max(dice.gauss(0, 0.1), -0.25), 0.25) * size, HEIGHT / scale / 2
    width = max(round(page.width * scale * dice.uniform(0.92, 1.08)), 8)
    box = (0, max(centre - half, 0), page.width, min(centre + half, page.height))
    ink = np.asarray(page.resize((width, HEIGHT), Image.Resampling.BILINEAR, box), np.float32)
    return (ink * (255 / max(ink.max(), 30))).astype(np.uint8)


def make(dice: Random, face: str) -> Strip:
    text = texts.choose(dice)
    size = dice.choices([dice.uniform(5.5, 8), dice.uniform(8, 12), dice.uniform(12, 22)], [35, 45, 20])[0]
    # Some figures are drawn at their size, with hinting, and some are shrunk later.
    shrink = dice.uniform(1.15, 2.6) if size < 14 and dice.random() < 0.45 else 1
    label = lettering(dice, text, face, size * shrink, shrink == 1 and size > 7.5 and dice.random() < 0.06)
    page = (beside_upright_bar if dice.random() < 0.65 else in_a_line)(dice, label, face, size * shrink)
    if shrink > 1:
        filters = [Image.Resampling.LANCZOS, Image.Resampling.BICUBIC, Image.Resampling.BILINEAR, Image.Resampling.BOX]
        page = page.resize((max(round(page.width / shrink), 2), round(page.height / shrink)), dice.choice(filters))
    is_lossy = dice.random() < 0.35
    return Strip(cut(dice, as_saved(dice, page, is_lossy), size), text.said, size, is_lossy)


def many(seed: int, count: int, among: list[str]) -> list[Strip]:
    dice = Random(seed)
    return [make(dice, dice.choice(among)) for _ in range(count)]
