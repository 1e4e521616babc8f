"""Times a play and an undo, and the renju referee beside that of the PyPI package `renju`, which it needs."""

import random
from collections.abc import Callable
from timeit import repeat

import renju
import tengen

Game = list[tuple[int, int]]


def random_game(chance: random.Random) -> Game:
    """Crowded around the centre, where fouls are common."""
    position, cells = tengen.Position(rule="renju"), [(x, y) for x in range(3, 12) for y in range(3, 12)]
    for cell in chance.sample(cells, len(cells)):
        if position.outcome() is None:
            position.play(cell)
    return [position.point(move) for move in position.moves]


def ours(game: Game) -> bool:
    position = tengen.Position(rule="renju")
    for cell in game:
        position.play(cell)
        outcome = position.outcome()
    return outcome is not None


def theirs(game: Game) -> bool:
    board = renju.RenjuBoard()
    for x, y in game:
        status, _ = board.play_move(x, y)
    return bool(status != renju.BoardStatus.ONGOING)


def seconds(work: Callable[[], object] | str, number: int = 1) -> float:
    return min(repeat(work, number=number, repeat=5, globals=globals())) / number


chance = random.Random(1)
games = [random_game(chance) for _ in range(200)]
position = tengen.Position(next(game for game in games if len(game) > 40)[:40], rule="renju")
cell = next(move for move in position.legal_moves() if position.point(move) >= (6, 6))
print(f"play and undo, Black among 40 stones: {1e6 * seconds('position.play(cell); position.undo()', 100_000):.2f} µs")

moves = sum(map(len, games))
own, other = seconds(lambda: list(map(ours, games))), seconds(lambda: list(map(theirs, games)))
print(
    f"a refereed move: {1e6 * own / moves:.2f} µs, and {1e6 * other / moves:.1f} µs in `renju`: {other / own:.0f} times"
)
print(f"games that both end alike: {sum(ours(game) == theirs(game) for game in games)} of {len(games)}")
