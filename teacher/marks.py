"""How far a network is from the labels of games that it has not seen."""

import random
from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from ._feed import Lessons
from .device import sent
from .positions import lesson_batch

MOST_BATCHES = 16


class Exam:
    """The same positions each time, from one set of lessons."""

    def __init__(self, lessons: Lessons, batch: int) -> None:
        self.rule, self.size, self.count = lessons.rule, lessons.size, len(lessons)
        order = random.Random(0).sample(range(self.count), min(self.count, MOST_BATCHES * batch))
        # Every batch is full, so that nothing is compiled for it. The last starts over.
        parts = [[order[(at + step) % len(order)] for step in range(batch)] for at in range(0, len(order), batch)]
        self.batches = [[sent(array) for array in lesson_batch(lessons, part, 0)] for part in parts]

    def mark(self, losses: Callable[[Tensor, Tensor], Tensor]) -> str:
        value, policy = torch.stack([losses(*batch).detach() for batch in self.batches]).mean(0).tolist()
        return f"{self.rule} {self.size[0]}x{self.size[1]} ({self.count}) {value:.4f} {policy:.3f}"


def report(done: float, seen: int, recent: Sequence[Tensor], marks: Sequence[str]) -> None:
    value, policy = torch.stack(list(recent)).mean(0).tolist()
    print(f"{done:4.0%} {seen / 1e6:.1f}M fitted {value:.4f} {policy:.3f}", *marks, sep=" | ", flush=True)
