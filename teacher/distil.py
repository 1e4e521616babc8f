"""Fitting the engine's network to the teacher, on positions that are made as they are needed."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle

import torch
from torch import Tensor

from ._feed import DRAWS, Lessons, Walks
from .device import DEVICE, ON_GPU, sent, staging
from .marks import Exam, report
from .network import Teacher
from .positions import NO_CHOICE, Size, blank_records
from .pupil import Pupil
from .schedule import progress
from .student import Tensors

# A search also tries moves that the policy scorns. So this share of the positions draws theirs at this temperature.
WILD_SHARE, WILD_TEMPERATURE = 0.3, 2.0
# The teacher labels this many of the student's batches at a time, and the student takes this many steps after each.
LABELLED, STEPS = 2, 4
# The teacher's last answers to each set of walks that are kept.
KEPT = 160
# The sets of walks, at least. The processors move some on while the GPU answers another.
SETS = 4
REPORTS = 10
# Dead units are revived at each report up to this share of the time.
REVIVE_UNTIL = 0.45


def ask(teacher: Teacher, first_layer: Tensors, size: Size, records: Tensor) -> tuple[Tensor, Tensor]:
    """The teacher's labels, and its answers to the walks."""
    odds, policy = teacher(records, first_layer, size)
    temperature = torch.where(torch.rand_like(odds) < WILD_SHARE, WILD_TEMPERATURE, 1.0)[:, None]
    # The greatest values under Gumbel noise are a draw without replacement.
    drawn = (policy / temperature - (-torch.rand_like(policy).log()).log()).topk(DRAWS).indices
    drawn = torch.where(policy.gather(1, drawn) > NO_CHOICE / 2, drawn, -1)
    labels = torch.cat([odds.sigmoid()[:, None], policy.exp()], 1).half()
    return labels, torch.cat([odds[:, None], drawn.float()], 1)


class Memory:
    """The latest labelled positions of one size. A walk's positions are alike, and this mixes them."""

    def __init__(self, size: Size, capacity: int) -> None:
        shape = blank_records(0, size).shape[1:]
        self.records = torch.empty((capacity, *shape), dtype=torch.uint8, device=DEVICE)
        self.labels = torch.empty((capacity, shape[0]), dtype=torch.half, device=DEVICE)
        self.added = 0

    def add(self, records: Tensor, labels: Tensor) -> None:
        at = self.added % len(self.records)
        self.records[at : at + len(records)], self.labels[at : at + len(records)] = records, labels
        self.added += len(records)

    def draw(self, count: int) -> tuple[Tensor, Tensor]:
        numbers = torch.randint(min(self.added, len(self.records)), [count], device=DEVICE)
        return self.records.view(torch.int64)[numbers].view(torch.uint8), self.labels[numbers].float()


class Source:
    """A set of walks, whose next step is taken on another thread."""

    def __init__(self, starts: Lessons, size: Size, count: int, seed: int, pool: ThreadPoolExecutor) -> None:
        self.walks, self.size, self.pool = Walks(starts, size, count, seed), size, pool
        self.answer(torch.full((count, 1 + DRAWS), -1.0))

    def answer(self, answers: Tensor) -> None:
        here = staging(*answers.shape, dtype=answers.dtype).copy_(answers, non_blocking=True)
        copied = torch.cuda.current_stream().record_event() if ON_GPU else None

        def step() -> Tensor:
            if copied:
                copied.synchronize()
            records = blank_records(len(here), self.size)
            self.walks.step(here.numpy(), records.numpy())
            return records

        self.next = self.pool.submit(step)


def distil(
    teacher: Teacher,
    first_layer: Tensors,
    pupil: Pupil,
    plan: Sequence[tuple[Lessons, Size]],
    unseen: Sequence[Lessons],
    seconds: float,
    batch: int,
    seed: int,
) -> None:
    """Each entry of the plan is a set of walks, with its starts and its size. They take turns."""
    plan, count = [*plan] * -(-SETS // len(plan)), LABELLED * batch
    sizes, pool = [size for _, size in plan], ThreadPoolExecutor(len(plan))
    sources = [Source(*entry, count, seed * len(plan) + number, pool) for number, entry in enumerate(plan)]
    memories = {size: Memory(size, KEPT * count * sizes.count(size)) for size in set(sizes)}
    exams = [Exam(lessons, batch) for lessons in unseen if lessons.size in sizes]

    @torch.no_grad()
    def label(source: Source) -> None:
        records = sent(source.next.result())
        labels, answers = ask(teacher, first_layer, source.size, records)
        source.answer(answers)
        memories[source.size].add(records, labels)

    def marks() -> list[str]:
        return [exam.mark(partial(pupil.losses, exam.size)) for exam in exams]

    # Each size is compiled before the clock starts.
    for source in sources * 8:
        label(source)
    recent = [pupil.learn(size, *memory.draw(batch), 0) for size, memory in [*memories.items()] * 4]
    reports = labelled = 0
    for done, source in zip(progress(seconds), cycle(sources), strict=False):
        if done * REPORTS >= reports:
            revived = pupil.revive(sizes[0], memories[sizes[0]].draw(batch)[0]) if done < REVIVE_UNTIL else 0
            report(done, labelled, recent, [*marks(), f"{revived} revived"])
            reports, recent = reports + 1, []
        label(source)
        recent += [pupil.learn(source.size, *memories[source.size].draw(batch), done) for _ in range(STEPS)]
        labelled += count
    report(1, labelled, recent, marks())
    pool.shutdown()
