"""The teacher plays itself, and learns from those games as they end."""

import random
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle

import torch
from torch import Tensor

from ._feed import WIDTH, Lessons, Practice
from .asking import Asker
from .device import Replayed
from .learner import Learner, batches
from .marks import Exam, report
from .network import Teacher
from .positions import NO_CHOICE, SHALLOW, Size, lesson_batch
from .schedule import pace, progress

# The teacher answers this many batches for each that it learns from.
ANSWERS = 4
# It starts to learn once each set has this many batches.
FIRST = 12
REPORTS = 10


@torch.no_grad()
def ask(teacher: Teacher, size: Size, pattern: Tensor, shapes: Tensor, records: Tensor) -> Tensor:
    """Answers, as `src/app/train/feed/practice.rs` reads them."""
    records[:, 0, SHALLOW] = 1
    odds, policy = teacher(records, {"pattern": pattern, "shapes": shapes}, size)
    logs, places = policy.topk(WIDTH)
    return torch.cat([odds[:, None], torch.where(logs > NO_CHOICE / 2, places, -1).float(), logs], 1)


def practise(
    learner: Learner,
    plan: Sequence[Lessons],
    deep: Sequence[Lessons],
    epochs: float,
    unseen: Sequence[Lessons],
    seconds: float,
    batch: int,
) -> None:
    """Each entry of the plan is a batch of games, which go to those lessons. They take turns."""
    pool, blank, exams = ThreadPoolExecutor(len(plan)), torch.zeros(batch, 1 + 2 * WIDTH), []
    askers = [(it, Asker(Practice(it, batch, random.getrandbits(48)), it.size, blank, pool)) for it in plan]
    asks = {lessons.size: Replayed(partial(ask, learner.teacher, lessons.size)) for lessons in plan}
    exams, turns = [Exam(lessons, batch) for lessons in unseen], cycle(askers)

    def play() -> None:
        lessons, asker = next(turns)
        questions = asker.questions()
        asker.answer(asks[asker.size](*learner.layers[lessons.rule].values(), questions))

    # Each size is compiled before the clock starts.
    recent = [learner.learn(lessons, *lesson_batch(lessons, [0] * batch, 0), 0) for lessons in deep]
    for _ in plan:
        play()
    report(0, 0, recent, [learner.mark(exam) for exam in exams])
    while min(map(len, plan)) < FIRST * batch:
        play()

    done, deep_seen, sizes = 0.0, 0, [len(lessons) for lessons in deep]

    def choose() -> Lessons:
        """The deep games are spread evenly over the time."""
        nonlocal deep_seen
        if deep_seen >= epochs * done * sum(sizes):
            return random.choice(plan)
        deep_seen += batch
        return random.choices(deep, sizes)[0]

    reports = seen = 0
    for done, drawn in zip(progress(seconds), batches(choose, plan, batch), strict=False):
        if done * REPORTS >= reports + 1:
            report(done, seen, recent, [learner.mark(exam) for exam in exams])
            reports, recent = reports + 1, []
        recent.append(learner.learn(*drawn, pace(done)))
        seen += batch
        for _ in range(ANSWERS):
            play()
    report(1, seen, recent, [learner.mark(exam) for exam in exams])
    pool.shutdown()
