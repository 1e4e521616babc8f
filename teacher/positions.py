"""Batches of positions and labels, as `src/app/train/feed/record.rs` writes them."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from . import _feed
from .device import staging

RULES = ("freestyle", "standard", "renju", "caro6", "caro")
SHAPES = 13
RANKS = 12
# The first rows of `CONTEXT` for the offsets from the last two moves: those of the moves' own cells.
ORIGINS = (RANKS * RANKS, RANKS * RANKS + 49)
FOULS = 2 * RANKS
OWN, OPPONENTS, CHOICE = 1, 2, 3
# The logit of a cell that is no choice.
NO_CHOICE = -1e4
# The byte of the header that marks labels from a weaker search.
SHALLOW = 6

type Size = tuple[int, int]


class Positions(NamedTuple):
    """Each field has a row for each position. From `patterns` on, a row has an entry for each cell."""

    rule: Tensor
    side: Tensor
    best_ranks: Tensor
    phase: Tensor
    half_stones: Tensor
    valued: Tensor
    shallow: Tensor
    patterns: Tensor
    shapes: Tensor
    context: Tensor
    state: Tensor
    # Counted from 1, with 0 for none.
    foul: Tensor


def unpack(records: Tensor) -> Positions:
    header, cells = records[:, 0].int(), records[:, 1:].int()
    return Positions(
        rule=header[:, 0],
        side=header[:, 1],
        best_ranks=header[:, 2],
        phase=header[:, 3],
        half_stones=header[:, 4],
        valued=header[:, 5],
        shallow=header[:, SHALLOW],
        patterns=cells[..., 0:8:2] + 256 * cells[..., 1:8:2],
        shapes=cells[..., 8:12],
        context=cells[..., 12:15],
        state=cells[..., 15] % 4,
        foul=cells[..., 15] // 4,
    )


def blank_records(count: int, size: Size) -> Tensor:
    return staging(count, 1 + size[0] * size[1], _feed.ROW_BYTES, dtype=torch.uint8)


def lesson_batch(lessons: _feed.Lessons, numbers: Sequence[int], seed: int) -> tuple[Tensor, Tensor]:
    """Records, and for each the value's target followed by the policy's."""
    records = blank_records(len(numbers), lessons.size)
    labels = staging(*records.shape[:2], dtype=torch.float32)
    lessons.write(numbers, seed, records.numpy(), labels.numpy())
    return records, labels


def one_hot(numbers: Tensor, count: int) -> Tensor:
    """A number outside the range sets nothing."""
    return numbers[..., None] == torch.arange(count, device=numbers.device)


def among_choices(logits: Tensor, positions: Positions) -> Tensor:
    """The logarithms of the policy's probabilities."""
    return logits.float().masked_fill(positions.state != CHOICE, NO_CHOICE).log_softmax(1)


def losses(odds: Tensor, policy: Tensor, labels: Tensor, records: Tensor) -> Tensor:
    """The divergences of the value and of the policy from the labels. The policy may be of the first rows only."""
    target, shares = labels[:, 0].float(), labels[: len(policy), 1:].float()
    value = F.binary_cross_entropy_with_logits(odds, target, reduction="none")
    value = value + torch.xlogy(target, target) + torch.xlogy(1 - target, 1 - target)
    valued = unpack(records[:, :1]).valued
    value = (value * valued).sum() / valued.sum().clamp(min=1)
    return torch.stack([value, (torch.xlogy(shares, shares) - shares * policy).sum(1).mean()])
