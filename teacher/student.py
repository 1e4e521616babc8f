"""The engine's network `threats`, as the files named `layout.rs` in `src/evaluate/` draw it."""

from collections.abc import Sequence
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import Tensor

from . import _feed
from .device import DEVICE
from .positions import FOULS, RANKS, SHAPES, Positions, Size, among_choices, one_hot

VIEW, CELL, HIDDEN, REACH = 32, 64, 16, 4
CELL_MAX = 511 / 128
# Where the engine's 16-bit numbers saturate.
HEAD_MAX, PART_MAX = 32.0, 16.0
# What the policy's 8-bit layer reads for 1.0.
COARSE_CELL_ONE = 32
REGION_SCALE, TOTAL_SCALE = 1 / 8, 1 / 4
# The least rank of a threat. A batch has room for this many in each position, which is enough for over 99% of them.
THREE, MOST_THREATS = 3, 36
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))
# Gradients for one row of a table queue up on a GPU. So a small table is looked up in this many copies.
COPIES = 16

SWAPPED = torch.tensor(_feed.swapped_patterns(), device=DEVICE)

# By name, each as [side, row, column].
type Tensors = dict[str, Tensor]


class Layout:
    """Where each tensor lies in the flat list of a rule's weights, and how it is rounded."""

    def __init__(self, rule: str) -> None:
        self.rule = rule
        self.names, self.shapes, ones, limits = zip(*_feed.tensors(rule), strict=True)
        self.lengths = [rows * columns for rows, columns in self.shapes]
        self.one, self.limit = self.spread(ones), self.spread(limits) / self.spread(ones)

    def spread(self, numbers: Sequence[float]) -> Tensor:
        """A number for each weight, from one for each tensor."""
        return torch.tensor(numbers).float().repeat_interleave(torch.tensor(self.lengths)).to(DEVICE)

    def read(self, file: Path) -> Tensor:
        return torch.from_numpy(_feed.read_weights(file, self.rule)).to(DEVICE) / self.one

    def write(self, file: Path, flat: Tensor) -> None:
        _feed.write_weights(file, self.rule, (flat.detach() * self.one).round().short().cpu().numpy())

    def views(self, flat: Tensor) -> dict[str, list[Tensor]]:
        """Each side's tensors, in place."""
        views: dict[str, list[Tensor]] = {}
        for name, shape, piece in zip(self.names, self.shapes, flat.split(self.lengths), strict=True):
            views.setdefault(name, []).append(piece.view(shape))
        return views

    def tensors(self, flat: Tensor) -> Tensors:
        """They are rounded as a file rounds them, and gradients pass straight through that."""
        flat = flat + ((flat * self.one).round() / self.one - flat).detach()
        return {name: torch.stack(sides) for name, sides in self.views(flat).items()}


class Geometry:
    """Which cells of a board make up each region and block, and which lie on each cell's rays."""

    def __init__(self, size: Size) -> None:
        width, height = size
        points = [(x, y) for y in range(height) for x in range(width)]

        def third(at: int, side: int) -> int:
            return (at >= (side + 1) // 3) + (at >= side - (side + 1) // 3)

        def place(x: int, y: int) -> int:
            return y * width + x if 0 <= x < width and 0 <= y < height else len(points)

        regions = torch.tensor([3 * third(y, height) + third(x, width) for x, y in points])
        self.regions = one_hot(regions, 9).T.float().contiguous().to(DEVICE)
        blocks = [[region - first in (0, 1, 3, 4) for region in range(9)] for first in (0, 1, 3, 4)]
        self.blocks = torch.tensor(blocks, device=DEVICE).float()
        steps = [(far * dx, far * dy) for dx, dy in DIRECTIONS for far in range(1, REACH + 1)]
        rays = [[[place(x - dx, y - dy), place(x + dx, y + dy)] for dx, dy in steps] for x, y in points]
        self.rays = torch.tensor(rays, device=DEVICE)


def rows(table: Tensor, numbers: Tensor, side: Tensor) -> Tensor:
    """Looks up each position's numbers in its side's table."""
    sides, count = table.shape[:2]
    copy = torch.arange(len(side), device=side.device) % COPIES
    start = ((copy * sides + side) * count).view(-1, *[1] * (numbers.dim() - 1))
    return table.flatten(0, 1).repeat(COPIES, 1)[start + numbers]


def layer(table: Tensor, inputs: Tensor, side: Tensor) -> Tensor:
    """Applies each position's side's layer. A last row beyond those of the inputs holds biases."""
    width = inputs.shape[-1]
    outputs = [inputs @ own[:width] + own[width:].sum(0) for own in table]
    return torch.where(side.view(-1, *[1] * (inputs.dim() - 1)) == 0, outputs[0], outputs[-1])


def line_kinds(positions: Positions) -> Tensor:
    """Each line's pair of shapes, with whether it is a diagonal."""
    return 2 * positions.shapes + torch.arange(4, device=positions.shapes.device) // 2


def cells_of(tensors: Tensors, positions: Positions) -> Tensor:
    """Each cell's channels in the mover's view, and then in the opponent's."""
    patterns = tensors["pattern"].view(-1, 2, VIEW)
    patterns = torch.cat([patterns, patterns[SWAPPED]], -1).view(-1, CELL)
    shapes = tensors["shapes"].view(-1, SHAPES, SHAPES, 2, VIEW)
    shapes = torch.cat([shapes, shapes.flip(0).transpose(1, 2)], -1).flatten(1, 3)

    kinds, counts = line_kinds(positions), positions.patterns != _feed.BLANK
    # Lines that do not count are spread over the table, so that their zero gradients form no queue.
    anywhere = torch.arange(kinds.numel(), device=kinds.device).view(kinds.shape) % len(patterns)
    lines = patterns[torch.where(counts, 2 * positions.patterns + kinds % 2, anywhere)]
    lines = lines + rows(shapes, torch.where(counts, kinds, anywhere % shapes.shape[1]), positions.side)
    return (lines * counts[..., None]).sum(2).clamp(0, CELL_MAX)


def at(values: Tensor, places: Tensor) -> Tensor:
    """Each position's values at its own places."""
    return values[torch.arange(len(values), device=values.device).view(-1, *[1] * (places.dim() - 1)), places]


class Pass:
    """One batch through the network. `sums` keeps what each hidden layer was before its activation."""

    def __init__(self, tensors: Tensors, geometry: Geometry, positions: Positions) -> None:
        self.tensors, self.geometry, self.positions = tensors, geometry, positions
        self.has_fouls = len(tensors["shapes"]) > 1
        self.sums: Tensors = {}
        cells = cells_of(tensors, positions)
        self.regions = REGION_SCALE * (geometry.regions @ cells)
        self.total = TOTAL_SCALE * self.regions.sum(1)
        parts = self.layer("move", cells + ((cells * COARSE_CELL_ONE).floor() / COARSE_CELL_ONE - cells).detach())
        if self.has_fouls:
            parts = parts + self.layer("foul move", one_hot(positions.foul - 1, FOULS).float())
        # The last row stands for the cells beyond the edge.
        self.parts = F.pad(parts.clamp(-PART_MAX, PART_MAX), (0, 0, 0, 1))

    def layer(self, name: str, inputs: Tensor) -> Tensor:
        return layer(self.tensors[name], inputs, self.positions.side[: len(inputs)])

    def rows(self, name: str, numbers: Tensor) -> Tensor:
        return rows(self.tensors[name], numbers, self.positions.side[: len(numbers)])

    def activate(self, name: str, sums: Tensor) -> Tensor:
        self.sums[name] = sums
        return sums.clamp(0, HEAD_MAX)

    def listen(self, name: str, seen: Tensor, kinds: Tensor) -> Tensor:
        """The gated sum of what cells see on their rays."""
        both = seen.sum(3).clamp(-PART_MAX, PART_MAX)
        by_kind = self.tensors[name].view(-1, 2 * SHAPES * SHAPES, REACH * both.shape[-1])
        return (rows(by_kind, kinds, self.positions.side[: len(kinds)]).view(both.shape) * both).sum(2)

    def threats(self) -> tuple[Tensor, Tensor]:
        """Their sum in each region, and then their sum and peak over the board."""
        pairs = self.positions.context[..., 0]
        ranks, places = (pairs // RANKS).maximum(pairs % RANKS).float().topk(min(MOST_THREATS, pairs.shape[1]))
        pairs, kinds = at(pairs, places), at(line_kinds(self.positions), places)
        heard = at(self.parts, places) * self.rows("threat own", pairs) + self.rows("threat ranks", pairs)
        heard = (heard + self.listen("threat gates", at(self.parts, self.geometry.rays[places]), kinds)).relu()
        threats = (heard + self.layer("threat", heard)).clamp(0, HEAD_MAX) * (ranks >= THREE)[..., None]
        regions = (self.geometry.regions.T[places].mT @ threats).clamp(max=HEAD_MAX)
        return regions, torch.cat([regions.sum(1).clamp(max=HEAD_MAX), threats.max(1).values], 1)

    def value(self) -> Tensor:
        """The logarithm of the odds of winning."""
        positions, (threats, pooled) = self.positions, self.threats()
        local = self.layer("region", self.regions) + self.layer("threat region", threats)
        if self.has_fouls:
            fouls = one_hot(positions.foul - 1, FOULS).float()
            local = local + self.layer("foul region", self.geometry.regions @ fouls)
        blocks = (self.geometry.blocks @ self.activate("region", local)).clamp(max=HEAD_MAX)
        blocks = self.activate("block", self.layer("block", blocks)).sum(1).clamp(max=HEAD_MAX)
        trunk = self.layer("trunk", torch.cat([self.total, blocks], 1)) + self.layer("threat trunk", pooled)
        trunk = trunk + self.rows("ranks", positions.best_ranks) + self.rows("phase", positions.phase)
        trunk = self.activate("trunk", trunk)
        top = self.activate("top", self.layer("top", torch.cat([trunk, self.total, pooled], 1)))
        odds = self.layer("value", trunk) + self.layer("top value", top)
        return odds[:, 0] + (trunk * self.rows("phase value", positions.phase)).sum(1)

    def policy(self, count: int) -> Tensor:
        """The logarithms of the moves' probabilities, in the first `count` positions."""
        positions = Positions(*[field[:count] for field in self.positions])
        survey = self.layer("survey", self.total[:count]) + self.rows("survey ranks", positions.best_ranks)
        bias, choice = self.layer("steer", self.activate("survey", survey))[:, None].split(HIDDEN, -1)
        choice = choice + self.rows("choice", torch.zeros_like(positions.side))[:, None]
        own, messages = self.parts[:count].split(HIDDEN, -1)
        heard = self.listen("gates", messages[:, self.geometry.rays], line_kinds(positions))
        hidden = own[:, :-1] + heard + bias + self.rows("context", positions.context).sum(2)
        return among_choices((hidden.relu() * choice).sum(2), positions)
