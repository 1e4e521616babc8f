"""A fit lasts for a given time, since that is how a GPU is rented."""

import time
from collections.abc import Iterator

WARM_UP = 0.02


def progress(seconds: float) -> Iterator[float]:
    """The share of the time that has passed, until all has."""
    start = time.monotonic()
    while (done := (time.monotonic() - start) / seconds) < 1:
        yield done


def pace(done: float) -> float:
    """The factor on a learning rate. It rises briefly, and falls to zero in a straight line."""
    return max(0.0, min(done / WARM_UP, 1 - done))
