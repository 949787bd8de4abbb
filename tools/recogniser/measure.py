"""How often labels in unseen faces are read right, by the network and by matching against rendered glyphs."""

from random import Random

import faces
import numpy as np
import strips
import texts
import torch
from network import Network, likeliest, stack
from PIL import Image
from strips import Strip

LABELS = 6000
GLYPHS = "0123456789.,-"


def pieces(ink: np.ndarray) -> list[np.ndarray]:
    """The runs of inked columns that touch neither edge, each as 10 columns and its width."""
    ink = ink[3:-3]
    ends = np.flatnonzero(np.diff(np.pad(ink.max(0) > 110, 1))).reshape(-1, 2)
    inner = [ink[:, start:end] for start, end in ends if start > 0 and end < ink.shape[1]]
    alike = [np.asarray(Image.fromarray(piece).resize((10, len(ink))), np.float32) for piece in inner]
    return [np.append(image, 100 * piece.shape[1]) for image, piece in zip(alike, inner, strict=True)]


def by_matching(labels: list[Strip], seed: int) -> list[str]:
    """The peer: each piece is the nearest of the glyphs cut from training labels that fall apart cleanly."""
    known = [strip for strip in strips.many(seed, LABELS, faces.TRAINING) if set(strip.said) <= set(GLYPHS)]
    cut = [(strip.said, pieces(strip.ink)) for strip in known]
    names = "".join(said for said, parts in cut if len(said) == len(parts))
    glyphs = np.stack([part for said, parts in cut if len(said) == len(parts) for part in parts])
    lengths = (glyphs**2).sum(1) / 2
    return ["".join(names[(glyphs @ part - lengths).argmax()] for part in pieces(strip.ink)) for strip in labels]


def report(network: Network, seed: int) -> None:
    labels = [strip for strip in strips.many(seed, LABELS, faces.HELD_OUT) if "?" not in strip.said]
    with torch.no_grad():
        read = [likeliest(network(stack([strip])))[0] for strip in labels]
    groups = {
        "all": lambda strip: True,
        "under 7 pixels": lambda strip: strip.size < 7,
        "7 to 9 pixels": lambda strip: 7 <= strip.size < 9,
        "9 pixels and more": lambda strip: strip.size >= 9,
        "JPEG, 7 pixels and more": lambda strip: strip.is_lossy and strip.size >= 7,
        "raised exponents, 7 pixels and more": lambda strip: strip.size >= 7 and set(strip.said) & set(texts.RAISED),
        "plain numbers, 7 pixels and more": lambda strip: strip.size >= 7 and set(strip.said) <= set(GLYPHS),
    }
    for method, said in {"network": read, "matching": by_matching(labels, Random(seed).randrange(1 << 30))}.items():
        for name, belongs in groups.items():
            right = [text == strip.said for text, strip in zip(said, labels, strict=True) if belongs(strip)]
            print(f"{method}, {name}: {np.mean(right):.1%} of {len(right)}")
