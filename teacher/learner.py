"""The teacher while it is being fitted."""

import random
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial
from itertools import count

import torch
from torch import Tensor

from ._feed import Lessons
from .device import DEVICE, ON_GPU, Replayed, sent
from .marks import Exam
from .network import Teacher
from .optimisers import Muon
from .positions import SHALLOW, Size, lesson_batch, losses
from .student import Tensors

RATE, OTHER_DECAY = 0.002, 0.02
# The filters' rate is this many times that.
FILTER_PACE, FILTER_DECAY = 4, 0.05
POLICY_SHARE = 0.3
# The batches that are being prepared at any time.
AHEAD = 8

type Batch = tuple[Lessons, Tensor, Tensor]


def batches(choose: Callable[[], Lessons], shallow: Sequence[Lessons], batch: int) -> Iterator[Batch]:
    """Each is from one set, and says if that is among the `shallow`."""

    def draw(lessons: Lessons, seed: int) -> Batch:
        records, labels = lesson_batch(lessons, random.Random(seed).choices(range(len(lessons)), k=batch), seed)
        records.numpy()[:, 0, SHALLOW] = lessons in shallow
        return lessons, records, labels

    with ThreadPoolExecutor(3) as pool:
        queue: deque[Future[Batch]] = deque()
        for seed in count(random.getrandbits(48)):
            queue.append(pool.submit(draw, choose(), seed))
            if len(queue) > AHEAD:
                yield queue.popleft().result()


class Learner:
    def __init__(self, teacher: Teacher, layers: dict[str, Tensors]) -> None:
        self.teacher, self.layers, self.rate = teacher, layers, torch.zeros((), device=DEVICE)
        self.muon, others = Muon(teacher.filters(), FILTER_DECAY), set(teacher.parameters()) - set(teacher.filters())
        self.adam = torch.optim.AdamW(
            list(others), self.rate, (0.9, 0.99), weight_decay=OTHER_DECAY, fused=ON_GPU, capturable=ON_GPU
        )
        self.replayed = cache(lambda size: Replayed(partial(self.step, size)))

    def losses(self, size: Size, pattern: Tensor, shapes: Tensor, records: Tensor, labels: Tensor) -> Tensor:
        odds, policy = self.teacher(records, {"pattern": pattern, "shapes": shapes}, size)
        return losses(odds, policy, labels, records)

    def learn(self, lessons: Lessons, records: Tensor, labels: Tensor, pace: float) -> Tensor:
        """Takes one step, and returns the losses from before it."""
        self.rate.fill_(RATE * pace)
        return self.replayed(lessons.size)(*self.layers[lessons.rule].values(), sent(records), sent(labels))

    def step(self, size: Size, *arguments: Tensor) -> Tensor:
        both = self.losses(size, *arguments)
        self.teacher.zero_grad()
        (both[0] + POLICY_SHARE * both[1]).backward()
        torch.nn.utils.clip_grad_norm_(self.teacher.parameters(), 1.0)
        self.adam.step()
        self.muon.step(self.rate * FILTER_PACE)
        return both.detach()

    def mark(self, exam: Exam, shallow: int = 0) -> str:
        for records, _ in exam.batches:
            records[:, 0, SHALLOW] = shallow
        return exam.mark(partial(self.losses, exam.size, *self.layers[exam.rule].values()))
