"""A database of positions, with their games, analysis and proofs."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from threading import Event

from . import _tengen
from ._results import from_keys
from ._tengen import Position, Proof, Record
from ._types import File


@dataclass(frozen=True, kw_only=True)
class _Known:
    games: int
    black: int
    draws: int
    white: int
    win_rate: float | None
    mate: int | None
    proven: bool
    depth: int | None
    comment: str


@dataclass(frozen=True, kw_only=True)
class BookMove(_Known):
    """The games in which a move was played, and its worth to the side that makes it."""

    move: str
    equivalent: list[str]
    label: str


@dataclass(frozen=True, kw_only=True)
class BookEntry(_Known):
    """The games that reached a position, its worth to the side to move, and its moves, the most played first."""

    moves: list[BookMove]


@dataclass(frozen=True, kw_only=True)
class Growth:
    """The searches made, the positions proven, and the worth and best line of the position that is grown."""

    searches: int
    proven: int
    win_rate: float | None
    mate: int | None
    line: list[str]


class Book:
    """The file of `tengen book`. A writable one is made if it is missing."""

    def __init__(self, path: File, *, writable: bool = False) -> None:
        self._book = _tengen.Book(path, writable)

    def __enter__(self) -> "Book":  # noqa: PYI034 (Self needs Python 3.11)
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._book.close()

    def add(self, games: Iterable[Record], *, plies: int | None = None) -> int:
        """Takes in games and trees, as far as `plies`, and returns how many games were new."""
        return int(json.loads(self._book.add(list(games), plies))["games"])

    def entry(self, position: Position, *, player: str | None = None) -> BookEntry:
        """What it knows of a position, which may be nothing. A player's name narrows the counts."""
        keys = json.loads(self._book.entry(position, player))
        return from_keys(BookEntry, keys, moves=[from_keys(BookMove, move) for move in keys["moves"]])

    def choose(self, position: Position, *, seed: int | None = None) -> str | None:
        """A move to play, if it has a good one."""
        return self._book.choose(position, seed)

    def proof(self, position: Position) -> Proof | None:
        """The checked proof that the side to move wins, if it has one."""
        return self._book.proof(position)

    def records(self, root: Position | None = None) -> list[Record]:
        """As trees for `write_games`: all that lies below a position, or the whole book."""
        return self._book.records(root)

    def grow(
        self,
        position: Position,
        *,
        time_ms: float | None = None,
        searches: int | None = None,
        nodes: int | None = None,
        threads: int = 1,
        progress: Callable[[Growth], object] | None = None,
        stop: Event | None = None,
    ) -> Growth:
        """Analyses below a position, with `nodes` for each search, until it is proven, stopped or at a limit."""
        hear = None if progress is None else lambda text: progress(Growth(**json.loads(text)))
        return Growth(**json.loads(self._book.grow(position, time_ms, searches, nodes, threads, (hear, stop))))
