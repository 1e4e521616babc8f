"""Game files."""

import shutil
import warnings
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from . import _tengen
from ._tengen import Error, Record
from ._types import File, Size


def parse_games(
    content: bytes | str,
    *,
    rule: str | None = None,
    size: Size | None = None,
    encoding: str | None = None,
    skip_bad: bool = False,
) -> list[Record]:
    """The games in the content of a file of any format that Tengen reads.

    `rule` and `encoding` override what it says, and `size` applies where it says none. A bad game raises Error, or
    with `skip_bad` gives a warning.
    """
    if isinstance(content, str):
        content, encoding = content.encode(), "utf-8"
    games = []
    for number, (game, cause) in enumerate(_tengen.read_games(content, rule, size, encoding), 1):
        if game is not None:
            games.append(game)
        elif skip_bad:
            warnings.warn(f"game {number} is left out: {cause}", stacklevel=2)
        else:
            raise Error(f"game {number}: {cause}")
    return games


def read_games(
    path: File,
    *,
    rule: str | None = None,
    size: Size | None = None,
    encoding: str | None = None,
    skip_bad: bool = False,
) -> list[Record]:
    """The games in a file, as `parse_games` reads them."""
    try:
        return parse_games(Path(path).read_bytes(), rule=rule, size=size, encoding=encoding, skip_bad=skip_bad)
    except Error as error:
        raise Error(f"{path}: {error}") from None


def write_games(games: Iterable[Record], path: File) -> None:
    """Writes .sgf, .lib, .psq, .pgn or .txt, and warns of what the format has no place for.

    An existing file is replaced only once the new one is whole.
    """
    content, left_out = _tengen.write_games(list(games), path)
    target = Path(path).resolve()
    with TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, target.name)
        draft.write_bytes(content)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    if left_out:
        warnings.warn(f"{path} has no place for: {left_out}", stacklevel=2)
