"""Labels for many positions at once."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import _tengen
from ._engine import weight_bytes
from ._tengen import Limits, Position
from ._types import File


@dataclass(frozen=True, kw_only=True, eq=False)
class Labels:
    """One row for each position, and all for the side to move."""

    # The network's win rate, and its probabilities, indexed [position, y, x].
    value: NDArray[np.float32]
    policy: NDArray[np.float32]
    # The search's move as (x, y), its score and its win rate. With no search they are the network's.
    best_move: NDArray[np.int32]
    score: NDArray[np.int32]
    win_rate: NDArray[np.float32]


def label(
    positions: Iterable[Position],
    *,
    nodes: int | None = None,
    depth: int | None = None,
    time_ms: float | None = None,
    jobs: int | None = None,
    weights: File | bytes | None = None,
) -> Labels:
    """Asks the network about positions of one size, and with a limit searches each too, on every core.

    It releases the GIL and obeys Ctrl-C. With `nodes` or `depth` the labels do not depend on `jobs`.
    """
    given = list(positions)
    limits = None if (time_ms, nodes, depth) == (None, None, None) else Limits(time_ms, nodes, depth)
    table, policy = _tengen.label(given, limits, (os.cpu_count() or 1) if jobs is None else jobs, weight_bytes(weights))
    rows = np.frombuffer(table, np.float32).reshape(-1, 5)
    width, height = (given[0] if given else Position()).size
    return Labels(
        value=rows[:, 0].copy(),
        policy=np.frombuffer(policy, np.float32).reshape(-1, height, width),
        win_rate=rows[:, 1].copy(),
        score=rows[:, 2].astype(np.int32),
        best_move=rows[:, 3:].astype(np.int32),
    )
