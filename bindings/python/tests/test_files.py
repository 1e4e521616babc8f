import numpy as np
import pytest
import tengen
from tengen import Book, Error, Position, Record


def test_a_tree_comes_back_from_sgf(tmp_path):
    game = Record(Position("h8 i9", rule="renju"))
    game.players, game.result = ("Ann]", "五子"), "draw"
    game.root.play("h8").play("g7").comment = "also good"
    tengen.write_games([game], tmp_path / "game.sgf")
    [read] = tengen.read_games(tmp_path / "game.sgf")
    assert (read.players, read.result, read.rule, read.moves) == (game.players, "draw", "renju", ["h8", "i9"])
    other = read.root.children[0].children[1]
    assert (other.move, other.color, other.comment, other.parent.parent) == ("g7", "white", "also good", read.root)
    other.promote()
    assert (read.position().moves, read.position(1).moves) == (["h8", "g7"], ["h8"])
    with pytest.warns(UserWarning, match="variation"):
        tengen.write_games([game], tmp_path / "game.pgn")


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "old.lib"
    path.write_bytes(b"old")
    with pytest.raises(Error, match="game 1: .*15x15"):
        tengen.write_games([Record(Position("h8", size=20))], path)
    assert path.read_bytes() == b"old"


def test_a_bad_game_is_named_or_skipped():
    text = "h8 i9\nh8 h8\nj10\n"
    with pytest.raises(Error, match="game 2: .*occupied"):
        tengen.parse_games(text)
    with pytest.warns(UserWarning, match="game 2"):
        assert [game.moves for game in tengen.parse_games(text, skip_bad=True)] == [["h8", "i9"], ["j10"]]


def test_a_book_is_shared_with_the_command_line(cli, tmp_path):
    path, games = tmp_path / "my.book", tengen.parse_games("(;GM[4]RE[B+R];B[hh];W[ii])(;GM[4]RE[W+R];B[hh];W[gg])")
    won = Position("h8 a1 i8 a15 j9 o1 j10 o15")
    with pytest.raises(FileNotFoundError, match="my.book"):
        Book(path)
    with Book(path, writable=True) as book:
        assert (book.add(games), book.add(games)) == (2, 0)
        assert book.grow(won, searches=20).mate > 0
    with pytest.raises(Error, match="closed"):
        book.entry(won)
    with Book(path) as book:
        entry = book.entry(Position("h8"))
        assert (entry.games, entry.moves[0].black, entry.moves[0].white) == (2, 1, 1)
        assert book.choose(won) == book.proof(won).move
        assert len(book.records(Position("h8"))[0].moves) == 2
        with pytest.raises((Error, OSError), match="read"):
            book.add([Record(Position("a1"))])
    assert cli("book", "show", path, "h8", "--json")["games"] == 2


def test_self_play_loads_as_arrays(cli, tmp_path):
    path = tmp_path / "some.games"
    cli("train", "play", path, "--games", 4, "--nodes", 200, "--size", "15,20")
    data, games = tengen.read_self_play(path), tengen.read_games(path)
    results = {"black": 1, "white": -1, "draw": 0, None: np.nan}
    np.testing.assert_array_equal(data.outcome, [results[game.result] for game in games])
    assert np.isfinite(data.outcome).any() and not data.is_scored[0] and data.is_scored[-1]
    for index, game in enumerate(games):
        last = np.flatnonzero(data.game == index)[-1]
        position, (width, height) = game.position(len(game.moves) - 1), game.size
        assert data.position(last) == position
        assert tuple(data.played[last]) == position.point(game.moves[-1])
        assert np.array_equal(data.boards([last])[0, :height, :width], position.board())
    assert len(data.rival_turn) and data.is_scored[data.rival_turn].all()
    with pytest.raises(Error, match="TENGEN-G"):
        tengen.read_self_play(__file__)
