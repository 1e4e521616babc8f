"""What the engine answers. The fields are the keys of the command line's JSON."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeVar

from ._tengen import Proof, Record
from ._types import Color

T = TypeVar("T")


def from_keys(kind: type[T], keys: dict[str, Any], **converted: object) -> T:
    """A dataclass from those of the keys that are its fields."""
    names = {each.name for each in fields(kind)}  # type: ignore[arg-type]
    return kind(**{name: value for name, value in (keys | converted).items() if name in names})


@dataclass(frozen=True, kw_only=True)
class Line:
    """A move, its worth to the side that makes it, and the play that is expected to follow."""

    move: str
    point: tuple[int, int]
    score: int
    # The plies to a forced five, negative if the opponent makes it.
    mate: int | None
    win_rate: float
    pv: list[str]
    # With `distinct`, the moves that are the same under a symmetry.
    equivalent: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Report(Line):
    """The chosen move's line, and the work that it took. `lines` starts with that one."""

    depth: int
    nodes: int
    time_ms: int
    lines: list[Line] = field(repr=False)


def report_from(keys: dict[str, Any]) -> Report:
    lines = [from_keys(Line, line, point=tuple(line["point"])) for line in keys["lines"]]
    return from_keys(Report, keys, point=lines[0].point, lines=lines)


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """The network's value for the side to move, and the probability of each legal move, the likeliest first."""

    score: int
    win_rate: float
    policy: dict[str, float] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Solution:
    """A win comes with a proof that has been checked. "none" rules out only that kind of win."""

    result: Literal["win", "none", "unknown"]
    line: list[str]
    nodes: int
    time_ms: int
    proof: Proof | None


@dataclass(frozen=True, kw_only=True)
class ForcedWin:
    """A win that the solver has proven, or that only the search sees."""

    proven: bool
    line: list[str]


@dataclass(frozen=True, kw_only=True)
class Judgement:
    """One move of a reviewed game. The win rates are those of the side that made it."""

    number: int
    color: Color
    move: str | None
    win_rate: float
    best: str | None
    best_win_rate: float
    pv: list[str]
    loss: float
    mistake: Literal["inaccuracy", "mistake", "blunder"] | None
    win: ForcedWin | None
    missed_win: bool
    allowed_win: ForcedWin | None
    opening: bool = False


def judgement_from(keys: dict[str, Any]) -> Judgement:
    wins = {name: keys[name] and from_keys(ForcedWin, keys[name]) for name in ("win", "allowed_win")}
    return from_keys(Judgement, keys, **wins)


@dataclass(frozen=True, kw_only=True)
class Review:
    """`black_rates` has Black's win rate before the first move and after each. `annotated` has the comments."""

    moves: list[Judgement]
    black_rates: list[float]
    annotated: Record
