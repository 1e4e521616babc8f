"""Fitting the teacher to self-play games."""

import random
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path

import torch
from torch import Tensor

from ._feed import Lessons
from .device import DEVICE, ON_GPU, Replayed, sent
from .marks import Exam, report
from .network import Teacher
from .optimisers import Muon
from .positions import RULES, SHALLOW, Size, lesson_batch, losses
from .schedule import pace, progress
from .student import Layout, Tensors

RATE, OTHER_DECAY = 0.002, 0.02
# The filters' rate is this many times that.
FILTER_PACE, FILTER_DECAY = 4, 0.05
POLICY_SHARE = 0.3
REPORTS = 10
# The batches that are being prepared at any time.
AHEAD = 8

type Batch = tuple[Lessons, Tensor, Tensor]


def first_layers(weights: Path) -> dict[str, Tensors]:
    """Each rule's, from a folder like `weights/`. All have two sides, so that they are compiled as one."""

    def read(rule: str) -> Tensors:
        layout = Layout(rule)
        tensors = layout.tensors(layout.read(weights / f"{rule}.weights"))
        return {"pattern": tensors["pattern"], "shapes": tensors["shapes"].expand(2, -1, -1).contiguous()}

    return {rule: read(rule) for rule in RULES}


def batches(sets: Sequence[Lessons], shallow: Sequence[Lessons], batch: int) -> Iterator[Batch]:
    """Every position is as likely as another, and a batch is from one set. It says if that is among the `shallow`."""

    def draw(seed: int) -> Batch:
        rng = random.Random(seed)
        [lessons] = rng.choices(sets, [len(lessons) for lessons in sets])
        records, labels = lesson_batch(lessons, rng.choices(range(len(lessons)), k=batch), seed)
        records.numpy()[:, 0, SHALLOW] = lessons in shallow
        return lessons, records, labels

    with ThreadPoolExecutor(2) as pool:
        queue: deque[Future[Batch]] = deque()
        for seed in count(random.getrandbits(48)):
            queue.append(pool.submit(draw, seed))
            if len(queue) > AHEAD:
                yield queue.popleft().result()


def fit(
    teacher: Teacher,
    layers: dict[str, Tensors],
    deep: Sequence[Lessons],
    shallow: Sequence[Lessons],
    unseen: Sequence[Lessons],
    seconds: float,
    batch: int,
) -> None:
    """It is told which labels are shallow. So they teach it tactics, and their bias stays out of its other answers."""
    sets = [*deep, *shallow]
    exams, muon = [Exam(lessons, batch) for lessons in unseen], Muon(teacher.filters(), FILTER_DECAY)
    others, rate = set(teacher.parameters()) - set(teacher.filters()), torch.zeros((), device=DEVICE)
    adam = torch.optim.AdamW(list(others), rate, (0.9, 0.99), weight_decay=OTHER_DECAY, fused=ON_GPU, capturable=ON_GPU)

    def both_losses(size: Size, pattern: Tensor, shapes: Tensor, records: Tensor, labels: Tensor) -> Tensor:
        odds, policy = teacher(records, {"pattern": pattern, "shapes": shapes}, size)
        return losses(odds, policy, labels, records)

    def step(size: Size, *arguments: Tensor) -> Tensor:
        both = both_losses(size, *arguments)
        teacher.zero_grad()
        (both[0] + POLICY_SHARE * both[1]).backward()
        torch.nn.utils.clip_grad_norm_(teacher.parameters(), 1.0)
        adam.step()
        muon.step(rate * FILTER_PACE)
        return both.detach()

    steps = {lessons.size: Replayed(partial(step, lessons.size)) for lessons in sets}

    def learn(lessons: Lessons, records: Tensor, labels: Tensor) -> Tensor:
        return steps[lessons.size](*layers[lessons.rule].values(), sent(records), sent(labels))

    def marks() -> list[str]:
        return [exam.mark(partial(both_losses, exam.size, *layers[exam.rule].values())) for exam in exams]

    # Each size is compiled before the clock starts.
    recent = [learn(lessons, *lesson_batch(lessons, [0] * batch, 0)) for lessons in sets]
    reports = seen = 0
    for done, drawn in zip(progress(seconds), batches(sets, shallow, batch), strict=False):
        if done * REPORTS >= reports + 1:
            report(done, seen, recent, marks())
            reports, recent = reports + 1, []
        rate.fill_(RATE * pace(done))
        recent.append(learn(*drawn))
        seen += batch
    report(1, seen, recent, marks())
