"""The teacher: a residual convolutional network for every rule and size."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from .device import QUICK_FLOAT, compiled
from .positions import CHOICE, ORIGINS, RANKS, RULES, SHAPES, Size, among_choices, one_hot, unpack
from .student import CELL, Tensors, cells_of

WIDTH, BLOCKS = 128, 8
# The inputs of a cell are filled up to this with zeros.
INPUTS = 224
# Sums over the board are divided by this whatever its size, so that open space need count for nothing.
AREA = 225


@compiled
def inputs_of(records: Tensor, first_layer: Tensors) -> Tensor:
    positions = unpack(records)
    cells, (count, area) = cells_of(first_layer, positions), positions.state.shape
    ranks, foul = positions.context[..., 0], (positions.foul + RANKS - 1) // RANKS
    of_board = [
        one_hot(positions.rule, len(RULES)),
        torch.stack([positions.side, positions.valued, positions.half_stones / 40], 1),
        torch.full((count, 1), area / AREA - 1, device=cells.device),
        positions.shallow[:, None],
    ]
    planes = [
        cells,
        one_hot(positions.shapes // SHAPES, SHAPES).flatten(2),
        one_hot(positions.shapes % SHAPES, SHAPES).flatten(2),
        one_hot(ranks // RANKS, RANKS),
        one_hot(ranks % RANKS, RANKS),
        one_hot(positions.state, CHOICE + 1),
        one_hot(foul - 1, 2),
        torch.stack([positions.context[..., 1] == ORIGINS[0], positions.context[..., 2] == ORIGINS[1]], 2),
        torch.cat([plane.float() for plane in of_board], 1)[:, None].expand(-1, area, -1),
    ]
    joined = torch.cat([plane.to(QUICK_FLOAT) for plane in planes], 2)
    return F.pad(joined, (0, INPUTS - joined.shape[2]))


def convolve(planes: Tensor, filters: Tensor) -> Tensor:
    """A 3x3 filter, with the channels last. It is kept from the compiler, which would reorder them."""
    filters = filters.to(planes.dtype).view(WIDTH, 3, 3, WIDTH).permute(0, 3, 1, 2)
    return F.conv2d(planes.permute(0, 3, 1, 2), filters, padding=1).permute(0, 2, 3, 1)


@compiled
def join(planes: Tensor, change: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The sum, its activation, and the mean of that over the board.

    Each cell is normalised by itself. A batch holds one rule and size, so its statistics would mislead.
    """
    total = planes + change
    active = F.rms_norm(total.float(), [WIDTH], eps=1e-5).relu().to(total.dtype)
    return total, active, active.sum((1, 2), dtype=torch.float32) / AREA


@compiled
def steer(planes: Tensor, biases: Tensor) -> Tensor:
    return (planes + biases[:, None, None]).relu().to(planes.dtype)


@compiled
def conclude(records: Tensor, planes: Tensor, choice: Tensor) -> tuple[Tensor, Tensor]:
    """The policy, and each channel's peak."""
    planes = planes.flatten(1, 2).float()
    return among_choices((planes * choice).sum(2), unpack(records)), planes.max(1).values / 4


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.survey = nn.Linear(WIDTH, WIDTH)
        self.first = nn.Parameter(torch.randn(WIDTH, 9 * WIDTH) * (2 / (9 * WIDTH)) ** 0.5)
        self.second = nn.Parameter(torch.zeros(WIDTH, 9 * WIDTH))

    def forward(self, active: Tensor, mean: Tensor) -> Tensor:
        return convolve(steer(convolve(active, self.first), self.survey(mean)), self.second)


class Teacher(nn.Module):
    """It also sees the cells of the engine's network, which hold what earlier games taught."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Parameter(torch.randn(WIDTH, INPUTS) * torch.where(torch.arange(INPUTS) < CELL, 0.04, 0.25))
        self.blocks = nn.ModuleList(Block() for _ in range(BLOCKS))
        self.choice = nn.Parameter(torch.randn(WIDTH) / WIDTH**0.5)
        self.trunk, self.value = nn.Linear(2 * WIDTH, 2 * WIDTH), nn.Linear(2 * WIDTH, 1)

    def filters(self) -> list[nn.Parameter]:
        return [weights for weights in self.parameters() if weights.shape == (WIDTH, 9 * WIDTH)]

    def forward(self, records: Tensor, first_layer: Tensors, size: Size) -> tuple[Tensor, Tensor]:
        """The logarithms of the odds of winning, and of the moves' probabilities."""
        planes = F.linear(inputs_of(records, first_layer), self.stem.to(QUICK_FLOAT)).view(-1, size[1], size[0], WIDTH)
        planes, active, mean = join(planes, planes.new_zeros(()))
        for block in self.blocks:
            planes, active, mean = join(planes, block(active, mean))
        policy, peak = conclude(records, active, self.choice)
        return self.value(self.trunk(torch.cat([mean, peak], 1)).relu())[:, 0], policy
