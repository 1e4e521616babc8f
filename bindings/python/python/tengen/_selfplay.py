"""The files of `tengen train play`, as arrays."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from . import _tengen
from ._tengen import Error, Position
from ._types import File

# Not known, Black, White and a draw.
OUTCOMES = np.array([np.nan, 1, -1, 0], np.float32)


@dataclass(frozen=True, kw_only=True, eq=False)
class SelfPlay:
    """The turns of all the games, end to end. Moves are (x, y), and scores are for the side to move."""

    rule: str

    # For each game: its width and height, and 1 if Black won, -1 if White did, 0 for a draw, or NaN if it is not known.
    size: NDArray[np.int32]
    outcome: NDArray[np.float32]

    # For each turn: its game, and the moves before it there. Black moves at an even ply.
    game: NDArray[np.int32]
    ply: NDArray[np.int32]
    # The move that was played, and the search's choice with its score. A forced win is 8191.
    played: NDArray[np.int32]
    best: NDArray[np.int32]
    score: NDArray[np.int32]
    # False in a game's opening, which was not searched.
    is_scored: NDArray[np.bool_]

    # For each move that came close to the search's choice: its turn, the move and its score.
    rival_turn: NDArray[np.int32]
    rival_move: NDArray[np.int32]
    rival_score: NDArray[np.int32]

    def position(self, turn: int) -> Position:
        """The position before a turn."""
        width, height = self.size[self.game[turn]]
        return Position(self._before(turn).tolist(), self.rule, (width, height))

    def boards(self, turns: Iterable[int]) -> NDArray[np.int8]:
        """The stones before each turn, indexed [turn, y, x]: 1 is Black, and -1 White.

        The array fits the file's largest board, and a smaller one starts at [0, 0].
        """
        wanted, (width, height) = list(turns), self.size.max(axis=0, initial=0)
        boards = np.zeros((len(wanted), height, width), np.int8)
        for board, turn in zip(boards, wanted, strict=True):
            x, y = self._before(turn).T
            board[y[::2], x[::2]], board[y[1::2], x[1::2]] = 1, -1
        return boards

    def _before(self, turn: int) -> NDArray[np.int32]:
        return self.played[turn - self.ply[turn] : turn]


def read_self_play(path: File) -> SelfPlay:
    """Reads a file of any version. It may still be growing, so a last game that is cut off is left out."""
    try:
        rule, *tables = _tengen.read_self_play(Path(path).read_bytes())
    except Error as error:
        raise Error(f"{path}: {error}") from None
    games, turns, rivals = (
        np.frombuffer(table, np.int32).reshape(-1, width) for table, width in zip(tables, (5, 5, 4), strict=True)
    )
    lengths, openings, outcomes = games[:, 2:].T
    game = np.repeat(np.arange(len(games), dtype=np.int32), lengths)
    ply = (np.arange(len(turns)) - (np.cumsum(lengths) - lengths)[game]).astype(np.int32)
    return SelfPlay(
        rule=rule,
        size=games[:, :2],
        outcome=OUTCOMES[outcomes],
        game=game,
        ply=ply,
        played=turns[:, :2],
        best=turns[:, 2:4],
        score=turns[:, 4],
        is_scored=ply >= openings[game],
        rival_turn=rivals[:, 0],
        rival_move=rivals[:, 1:3],
        rival_score=rivals[:, 3],
    )
