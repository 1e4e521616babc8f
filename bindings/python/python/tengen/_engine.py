"""The search, the solver, the network and the review."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from threading import Event
from typing import Literal

from . import _tengen
from ._results import Evaluation, Report, Review, Solution, from_keys, judgement_from, report_from
from ._tengen import Limits, Position, Record
from ._types import File, Moves

DEFAULT_MS = 1000
REVIEW_MS = 200


def weight_bytes(weights: File | bytes | None) -> bytes | None:
    return weights if weights is None or isinstance(weights, bytes) else Path(weights).read_bytes()


def time_or(default: float, time_ms: float | None, *others: object) -> float | None:
    """The default applies only if nothing else would end a search."""
    return default if all(limit is None for limit in (time_ms, *others)) else time_ms


class Engine:
    """A player with its tables and threads. It does one thing at a time, so give each thread its own.

    Its searches release the GIL, and Ctrl-C ends them. So does setting `stop`, and then they return what they have.
    With `nodes`, `depth` or a seed a search starts from a cleared engine, and on one thread its answer repeats.
    Below level 10 or three stones that takes the seed.
    """

    def __init__(
        self,
        *,
        level: int = 10,
        threads: int = 1,
        seed: int | None = None,
        hash_mb: int | None = None,
        weights: File | bytes | None = None,
    ) -> None:
        self._settings = (level, threads, seed, hash_mb, weight_bytes(weights))
        self._engines = {os.getpid(): _tengen.Engine(*self._settings)}

    @property
    def _engine(self) -> _tengen.Engine:
        """A forked process has none of its parent's threads, and would wait for them forever. So it gets its own."""
        if os.getpid() not in self._engines:
            self._engines[os.getpid()] = _tengen.Engine(*self._settings)
        return self._engines[os.getpid()]

    def clear(self) -> None:
        """Forgets what earlier searches learned."""
        self._engine.clear()

    def best_move(
        self,
        position: Position,
        *,
        time_ms: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        clock_ms: float | None = None,
        increment_ms: float = 0,
        lines: int = 1,
        distinct: bool = False,
        random: bool = True,
        allow: Moves | None = None,
        avoid: Moves | None = None,
        progress: Callable[[Report], object] | None = None,
        stop: Event | None = None,
    ) -> Report:
        """Searches until the first limit is reached, or for a second. `time_ms=math.inf` goes on until it is stopped.

        `clock_ms` is what a game clock shows. Below three stones the move is drawn from the best few, unless
        `random` is false. `progress` is called on this thread after each iteration.
        """
        limits = Limits(
            time_or(DEFAULT_MS, time_ms, nodes, depth, clock_ms),
            nodes,
            depth,
            lines=lines,
            distinct=distinct,
            random=random,
            allow=allow,
            avoid=avoid,
            clock=None if clock_ms is None else (clock_ms, increment_ms),
        )
        hear = None if progress is None else lambda text: progress(report_from(json.loads(text)))
        return report_from(json.loads(self._engine.search(position, limits, (hear, stop))))

    def solve(
        self,
        position: Position,
        *,
        kind: Literal["vct", "vcf"] = "vct",
        quiet_moves: int = 0,
        time_ms: float | None = None,
        nodes: int | None = None,
        stop: Event | None = None,
    ) -> Solution:
        """Looks for a forced win of the side to move, by threats or by fours alone, by default for a second.

        A win by threats may also have up to `quiet_moves` in any line, as with `tengen solve --kind quiet`.
        """
        limits = Limits(time_or(DEFAULT_MS, time_ms, nodes), nodes, None)
        text, proof = self._engine.solve(position, kind, quiet_moves, limits, (None, stop))
        return from_keys(Solution, json.loads(text), proof=proof)

    def evaluate(self, position: Position) -> Evaluation:
        """Asks the network, with no search."""
        score, win_rate, policy = self._engine.evaluate(position)
        return Evaluation(score=score, win_rate=win_rate, policy=dict(policy))

    def review(
        self,
        game: Record | Position,
        *,
        time_ms: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        progress: Callable[[float], object] | None = None,
        stop: Event | None = None,
    ) -> Review:
        """Judges each move. The limits are for each search, and `progress` hears the part that is done, from 0 to 1.

        A review that is stopped raises Error.
        """
        limits = Limits(time_or(REVIEW_MS, time_ms, nodes, depth), nodes, depth)
        hear = None if progress is None else lambda text: progress(float(text))
        text, annotated = self._engine.review(
            Record(game) if isinstance(game, Position) else game, limits, (hear, stop)
        )
        keys = json.loads(text)
        return from_keys(Review, keys, moves=list(map(judgement_from, keys["moves"])), annotated=annotated)
