import copy
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest
from tengen import Error, Position

DOUBLE_THREE = "f10 a1 g10 c1 h8 e1 h9 g1"


def test_a_move_is_text_or_a_pair():
    position = Position(["h8", (8, 8)], size=(20, 15))
    position.play(np.array([19, 0]))
    assert (position.moves, position.to_move, position.size) == (["h8", "i9", "t1"], "white", (20, 15))
    assert position.board().shape == (15, 20)
    assert position.board()[[7, 8, 0], [7, 8, 19]].tolist() == [1, -1, 1]
    assert position.undo() == "t1"
    assert position == Position("H8 I9", size="20x15") == eval(repr(position))


def test_a_foul_is_not_legal_and_loses():
    position = Position(DOUBLE_THREE, rule="renju")
    assert (position.foul("h10"), position.forbidden()) == ("double three", ["h10"])
    assert "h10" not in position.legal_moves()
    assert position.legal_mask().sum() == len(position.legal_moves()) == 216
    position.play("h10")
    assert (position.outcome(), position.ending(), position.legal_moves()) == ("white", "double three", [])
    position.undo()
    assert position.outcome() is None


def test_a_five_ends_the_game():
    position = Position("a1 b1 a2 b2 a3 b3 a4 b4 a5")
    assert (position.outcome(), position.ending()) == ("black", "line")
    assert position.winning_line() == ["a1", "a2", "a3", "a4", "a5"]
    with pytest.raises(Error, match="the game is over"):
        position.play("h8")


def test_every_position_pickles():
    passed, fouled = Position("h8"), Position(DOUBLE_THREE + " h10", rule="renju")
    passed.pass_turn()
    for position in [Position(), passed, fouled, Position.from_stones("a1 a2 a3", ["c3"], "black", "caro", 9)]:
        for twin in [pickle.loads(pickle.dumps(position)), copy.deepcopy(position), eval(repr(position))]:
            assert twin == position and twin is not position
            assert twin.outcome() == position.outcome()


def test_it_draws_its_stones_and_fouls():
    picture = ElementTree.fromstring(Position(DOUBLE_THREE, rule="renju")._repr_svg_())
    assert (len(picture.findall("{*}circle")), len(picture.findall("{*}path"))) == (8, 2)


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda: Position("h8 h8"), "move 2: h8 is occupied"),
        (lambda: Position("p1"), "off the 15x15 board"),
        (lambda: Position(rule="chess"), "chess"),
        (lambda: Position(size=4), "4"),
        (lambda: Position(size=-(2**70)), "is not"),
        (lambda: Position().play((-1, 2**40)), "off the board"),
        (lambda: Position().stone("v22"), "off the 15x15 board"),
        (lambda: Position().undo(), "no move to take back"),
        (lambda: Position.from_json("[1]"), "JSON object"),
    ],
)
def test_bad_input_names_its_cause(act, cause):
    with pytest.raises(Error, match=cause):
        act()


def test_a_wrong_type_is_a_type_error():
    with pytest.raises(TypeError, match="a move is text"):
        Position().play(112)
