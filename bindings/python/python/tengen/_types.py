"""The names of what the functions take and give."""

from collections.abc import Iterable
from os import PathLike
from typing import Literal, TypeAlias

Color: TypeAlias = Literal["black", "white"]
Outcome: TypeAlias = Literal["black", "white", "draw"]
Foul: TypeAlias = Literal["overline", "double four", "double three"]
# "h8", or (x, y) counted from 0.
Move: TypeAlias = str | tuple[int, int]
# "h8 i9", or the moves one by one.
Moves: TypeAlias = str | Iterable[Move]
# 15, "20x15" or (20, 15).
Size: TypeAlias = int | str | tuple[int, int]
File: TypeAlias = str | PathLike[str]
