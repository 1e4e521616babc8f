"""The student while it is being fitted: its weights, and how they are changed."""

from functools import cache, partial
from pathlib import Path

import torch
from torch import Tensor

from .device import DEVICE, Replayed, compiled
from .optimisers import Moments, Soap
from .positions import Size, losses, unpack
from .schedule import pace
from .student import CELL, Geometry, Layout, Pass, Tensors

POLICY_SHARE = 0.12
# The policy is dear, and a teacher's says much. So it is fitted on one position in this many.
POLICY_EVERY = 4
DENSE = ("region", "block", "trunk", "move", "survey", "steer", "threat", "threat region", "threat trunk", "top")
# Factors on the learning rate, where it is not 1.
PACES = (
    dict.fromkeys(["gates", "context", "ranks", "survey ranks"], 2.0)
    | dict.fromkeys(["pattern", "threat gates", "threat own", "threat ranks"], 1.3)
    | dict.fromkeys(["value", "phase value", "top value"], 0.3)
)
# These are rounded coarsely. They come to rest a little early, and the others then make up for it.
COARSE, COARSE_END = ("pattern", "shapes", "move"), 0.97
DECAY = 0.02
# The steps between changes of the basis, once the first have passed.
REFRESH = 256
# For each hidden layer: the other tensors with a column for each unit, and those with a row, from this row on.
UNITS = {
    "region": (["foul region", "threat region"], {"block": 0}),
    "block": ([], {"trunk": CELL}),
    "trunk": (["ranks", "phase", "phase value", "threat trunk"], {"value": 0, "top": 0}),
    "top": ([], {"top value": 0}),
    "survey": (["survey ranks"], {"steer": 0}),
}
# A unit that is active less often than this counts as dead.
LEAST_ACTIVE = 0.002

geometry_of = cache(Geometry)


@compiled
def student_losses(tensors: Tensors, geometry: Geometry, records: Tensor, labels: Tensor) -> Tensor:
    run = Pass(tensors, geometry, unpack(records))
    return losses(run.value(), run.policy(len(records) // POLICY_EVERY), labels, records)


class Pupil:
    def __init__(self, rule: str, start: Path, rate: float) -> None:
        self.layout = layout = Layout(rule)
        self.flat = layout.read(start).requires_grad_()
        self.rates = rate * layout.spread([PACES.get(name, 1) for name in layout.names])
        self.is_coarse = layout.spread([name in COARSE for name in layout.names]).bool()

        # The dense layers' places in the flat list, and in a stack that is as large as the largest of them.
        numbers = layout.views(torch.arange(len(self.flat), device=DEVICE))
        dense = [places for name in DENSE for places in numbers[name]]
        self.stack = torch.zeros(len(dense), *map(max, *[places.shape for places in dense]), device=DEVICE)
        slots = torch.arange(self.stack.numel(), device=DEVICE).view_as(self.stack)
        self.in_flat = torch.cat([places.flatten() for places in dense])
        self.in_stack = torch.cat([slots[i, : len(it), : it.shape[1]].flatten() for i, it in enumerate(dense)])
        self.adam, self.soap = Moments(layout.one), Soap(self.stack)
        # The schedule's factors, for the coarse tensors and the others.
        self.paces, self.steps = torch.zeros(2, device=DEVICE), 0
        self.replayed = cache(lambda size: Replayed(partial(self.step, size)))

    def losses(self, size: Size, records: Tensor, labels: Tensor) -> Tensor:
        return student_losses(self.layout.tensors(self.flat), geometry_of(size), records, labels)

    def learn(self, size: Size, records: Tensor, labels: Tensor, done: float) -> Tensor:
        """Takes one step, and returns the losses from before it."""
        if self.steps % REFRESH == 0 or self.steps.bit_count() == 1:
            self.soap.refresh()
        self.steps += 1
        self.paces[0].fill_(pace(done / COARSE_END))
        self.paces[1].fill_(pace(done))
        return self.replayed(size)(records, labels)

    def step(self, size: Size, records: Tensor, labels: Tensor) -> Tensor:
        both = self.losses(size, records, labels)
        [gradient] = torch.autograd.grad(both[0] + POLICY_SHARE * both[1], self.flat)
        direction = self.adam.direction(gradient, 1e-7)
        self.stack.view(-1).index_copy_(0, self.in_stack, gradient.take(self.in_flat))
        direction.index_copy_(0, self.in_flat, self.soap.direction(self.stack).take(self.in_stack))
        rates = self.rates * torch.where(self.is_coarse, self.paces[0], self.paces[1])
        flat = self.flat.detach()
        flat.addcmul_(direction.add_(flat, alpha=DECAY), rates, value=-1).clamp_(-self.layout.limit, self.layout.limit)
        return both.detach()

    @torch.no_grad()
    def revive(self, size: Size, records: Tensor) -> int:
        """Starts each dead unit afresh, with no say in the result as yet. Returns how many there were."""
        layout, positions, revived = self.layout, unpack(records), 0
        views = layout.views(self.flat.detach())

        def sums_of(name: str, side: int) -> Tensor:
            run = Pass(layout.tensors(self.flat), geometry_of(size), positions)
            run.value(), run.policy(len(records))
            return run.sums[name][positions.side == side].flatten(0, -2)

        for name, (tables, readers) in UNITS.items():
            for side, weights in enumerate(views[name]):
                [dead] = ((sums_of(name, side) > 0).float().mean(0) < LEAST_ACTIVE).nonzero(as_tuple=True)
                if len(dead) == 0:
                    continue
                for reader, first in readers.items():
                    views[reader][side][first + dead] = 0
                for table in tables:
                    views[table][side][:, dead] = 0
                weights[:, dead] = torch.randn_like(weights[:, dead]) * weights[:-1].std() / 2
                weights[-1, dead] -= sums_of(name, side)[:, dead].median(0).values
                revived += len(dead)
        return revived
