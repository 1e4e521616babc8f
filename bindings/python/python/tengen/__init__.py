"""A gomoku and renju engine.

>>> import tengen
>>> position = tengen.Position("h8 g8 i8 a1 j8 a3 k8 a5", rule="renju")
>>> tengen.Engine().best_move(position, nodes=10_000).move
'l8'
"""

from ._book import Book, BookEntry, BookMove, Growth
from ._engine import Engine
from ._games import parse_games, read_games, write_games
from ._labels import Labels, label
from ._results import Evaluation, ForcedWin, Judgement, Line, Report, Review, Solution
from ._selfplay import SelfPlay, read_self_play
from ._tengen import Error, Node, Position, Proof, Record, __version__

__all__ = [
    "Book",
    "BookEntry",
    "BookMove",
    "Engine",
    "Error",
    "Evaluation",
    "ForcedWin",
    "Growth",
    "Judgement",
    "Labels",
    "Line",
    "Node",
    "Position",
    "Proof",
    "Record",
    "Report",
    "Review",
    "SelfPlay",
    "Solution",
    "__version__",
    "label",
    "parse_games",
    "read_games",
    "read_self_play",
    "write_games",
]
