"""Trains the label recogniser on rendered labels, and writes its weights.

python tools/recogniser/train.py crates/heatmap/data/recogniser.bin
"""

import argparse
from pathlib import Path
from random import Random

import faces
import measure
import strips
import torch
from network import Network, export, stack
from strips import Strip
from texts import ALPHABET

BATCH = 48


def batches(dice: Random, examples: list[Strip]) -> list[list[Strip]]:
    """Batches of like width, in random order."""
    ordered = sorted(examples, key=lambda strip: strip.ink.shape[1] + 4 * dice.random())
    groups = [ordered[start : start + BATCH] for start in range(0, len(ordered) - BATCH + 1, BATCH)]
    dice.shuffle(groups)
    return groups


def loss_of(network: Network, batch: list[Strip]) -> torch.Tensor:
    odds = network(stack(batch))
    said = torch.tensor([1 + ALPHABET.index(letter) for strip in batch for letter in strip.said], dtype=torch.long)
    frames, lengths = [len(odds)] * len(batch), [len(strip.said) for strip in batch]
    return torch.nn.functional.ctc_loss(odds, said, frames, lengths, reduction="sum", zero_infinity=True) / len(batch)


def train(examples: list[Strip], epochs: int, seed: int) -> Network:
    torch.manual_seed(seed)
    dice, network = Random(seed), Network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03, fused=True)
    steps = epochs * (len(examples) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=steps, pct_start=0.08)
    recent = 0.0
    for step, batch in enumerate(batch for _ in range(epochs) for batch in batches(dice, examples)):
        # Statistics differ with a batch's width, so the last steps learn under the ones that will be shipped.
        network.train(step < 0.7 * steps)
        for norm in network.norms:
            norm.momentum = 0.005
        loss = loss_of(network, batch)
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        schedule.step()
        recent += loss.item() / 500
        if step % 500 == 499:
            print(f"step {step + 1} of {steps}: loss {recent:.3f}", flush=True)
            recent = 0
    return network.eval()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("--labels", type=int, default=300_000)
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    network = train(strips.many(args.seed, args.labels, faces.TRAINING), args.epochs, args.seed)
    export(network, args.weights)
    measure.report(network, args.seed + 1)


if __name__ == "__main__":
    main()
