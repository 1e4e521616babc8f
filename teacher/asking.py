"""Lines of play that put positions to the teacher, and move on by its answers."""

from concurrent.futures import ThreadPoolExecutor

import torch
from torch import Tensor

from ._feed import Practice, Walks
from .device import ON_GPU, sent, staging
from .positions import Size, blank_records


class Asker:
    """Their next step is taken on another thread, while the GPU does other work."""

    def __init__(self, lines: Walks | Practice, size: Size, blank: Tensor, pool: ThreadPoolExecutor) -> None:
        self.lines, self.size, self.pool = lines, size, pool
        self.answer(blank)

    def questions(self) -> Tensor:
        return sent(self.next.result())

    def answer(self, answers: Tensor) -> None:
        here = staging(*answers.shape, dtype=answers.dtype).copy_(answers, non_blocking=True)
        copied = torch.cuda.current_stream().record_event(torch.cuda.Event(blocking=True)) if ON_GPU else None

        def step() -> Tensor:
            if copied:
                copied.synchronize()
            records = blank_records(len(here), self.size)
            self.lines.step(here.numpy(), records.numpy())
            return records

        self.next = self.pool.submit(step)
