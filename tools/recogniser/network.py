"""The recogniser: a few convolutions from a strip of ink to each class's odds at every second column."""

from pathlib import Path

import numpy as np
import torch
from strips import HEIGHT, Strip
from texts import ALPHABET
from torch import Tensor, nn

# Each layer's outputs, its kernel's height and width, and the pooling after it. A layer as high as its input turns
# the picture into a line.
LAYERS = [
    (16, 3, 3, (2, 2)),
    (32, 3, 3, (2, 1)),
    (32, 3, 3, (1, 1)),
    (96, HEIGHT // 4, 3, (1, 1)),
    (96, 1, 5, (1, 1)),
    (96, 1, 5, (1, 1)),
]


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.filters, self.norms = nn.ModuleList(), nn.ModuleList()
        inputs = 1
        for outputs, height, width, _ in LAYERS:
            self.filters.append(nn.Conv2d(inputs, outputs, (height, width), padding=(int(height == 3), width // 2)))
            self.norms.append(nn.BatchNorm2d(outputs))
            inputs = outputs
        self.classes = nn.Conv2d(inputs, 1 + len(ALPHABET), 1)

    def forward(self, ink: Tensor) -> Tensor:
        """From strips to the logarithm of each class's chance, by frame, strip and class."""
        for convolve, norm, (*_, pool) in zip(self.filters, self.norms, LAYERS, strict=True):
            ink = convolve(ink)
            ink = norm(ink if pool == (1, 1) else nn.functional.max_pool2d(ink, pool)).relu()
        return self.classes(ink)[:, :, 0].permute(2, 0, 1).log_softmax(2)


def stack(strips: list[Strip]) -> Tensor:
    """Strips of nearly one width, stretched to the same even width by repeating a few columns."""
    width = -(-max(strip.ink.shape[1] for strip in strips) // 4) * 4
    ink = np.stack([strip.ink[:, np.arange(width) * strip.ink.shape[1] // width] for strip in strips])
    return torch.from_numpy(ink[:, None] / np.float32(255)).contiguous(memory_format=torch.channels_last)


def likeliest(odds: Tensor) -> list[str]:
    """The text of each strip's likeliest path."""
    paths = (torch.unique_consecutive(path).tolist() for path in odds.argmax(2).T)
    return ["".join(ALPHABET[index - 1] for index in path if index) for path in paths]


def export(network: Network, path: Path) -> None:
    """Writes the format that crates/heatmap/src/text/network.rs reads and describes."""
    layers = []
    for convolve, norm, (*_, pool) in zip(network.filters, network.norms, LAYERS, strict=True):
        gain = norm.weight / (norm.running_var + norm.eps).sqrt()
        # Only a positive gain can move in front of the pooling.
        assert pool == (1, 1) or bool((gain > 0).all())
        bias = (convolve.bias - norm.running_mean) * gain + norm.bias
        layers.append((convolve.weight * gain[:, None, None, None], bias, convolve.padding[0], pool))
    layers.append((network.classes.weight, network.classes.bias, 0, (1, 1)))
    with path.open("wb") as file:
        for weights, bias, padding, pool in layers:
            outputs, inputs, height, width = weights.shape
            by_input = weights.detach().permute(2, 3, 1, 0).numpy()
            unit = np.abs(by_input).max() / 32767
            file.write(bytes([height, width, inputs, outputs, padding, *pool]))
            file.write(np.append(unit, bias.detach().numpy()).astype("<f4").tobytes())
            file.write(np.round(by_input / unit).astype("<i2").tobytes())
