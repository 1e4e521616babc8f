"""Fitting the teacher to self-play games."""

import random
from collections.abc import Sequence
from pathlib import Path

from ._feed import Lessons
from .learner import Learner, batches
from .marks import Exam, report
from .positions import RULES, lesson_batch
from .schedule import pace, progress
from .student import Layout, Tensors

REPORTS = 10


def first_layers(weights: Path) -> dict[str, Tensors]:
    """Each rule's, from a folder like `weights/`. All have two sides, so that they are compiled as one."""

    def read(rule: str) -> Tensors:
        layout = Layout(rule)
        tensors = layout.tensors(layout.read(weights / f"{rule}.weights"))
        return {"pattern": tensors["pattern"], "shapes": tensors["shapes"].expand(2, -1, -1).contiguous()}

    return {rule: read(rule) for rule in RULES}


def fit(
    learner: Learner,
    deep: Sequence[Lessons],
    shallow: Sequence[Lessons],
    unseen: Sequence[Lessons],
    seconds: float,
    batch: int,
) -> None:
    """It is told which labels are shallow. So they teach it tactics, and their bias stays out of its other answers."""
    sets, exams = [*deep, *shallow], [Exam(lessons, batch) for lessons in unseen]

    def choose() -> Lessons:
        """Every position is as likely as another."""
        return random.choices(sets, [len(lessons) for lessons in sets])[0]

    # Each size is compiled before the clock starts.
    recent = [learner.learn(lessons, *lesson_batch(lessons, [0] * batch, 0), 0) for lessons in sets]
    reports = seen = 0
    for done, drawn in zip(progress(seconds), batches(choose, shallow, batch), strict=False):
        if done * REPORTS >= reports + 1:
            report(done, seen, recent, [learner.mark(exam) for exam in exams])
            reports, recent = reports + 1, []
        recent.append(learner.learn(*drawn, pace(done)))
        seen += batch
    report(1, seen, recent, [learner.mark(exam) for exam in exams])
