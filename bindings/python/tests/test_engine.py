import json
import math
import multiprocessing
import pickle
import signal
import threading

import numpy as np
import pytest
import tengen
from tengen import Engine, Error, Position

CROSSING_TWOS = "h8 a1 i8 a15 j9 o1 j10 o15"
QUIET = Position("h8 i9 j8 g9")


def test_it_answers_as_the_command_line_does(root, cli):
    engine = Engine()
    for case in json.loads((root / "bindings/positions.json").read_text()):
        wanted = cli("best", case["moves"], "--rule", case["rule"], "--size", case["size"], "--nodes", 20_000, "--json")
        report = engine.best_move(Position(**case), nodes=20_000)
        for key in ["move", "score", "mate", "win_rate", "nodes", "depth", "pv"]:
            assert getattr(report, key) == wanted[key]


def test_lines_and_allowed_moves():
    report = Engine().best_move(QUIET, depth=4, lines=2, allow=["a1", "i8", "g8"], avoid="i8")
    assert [line.move for line in report.lines] == ["g8", "a1"]
    assert pickle.loads(pickle.dumps(report)) == report


def test_progress_can_stop_an_endless_search():
    stop, depths = threading.Event(), []

    def hear(report):
        depths.append(report.depth)
        if report.depth >= 5:
            stop.set()

    assert Engine().best_move(QUIET, time_ms=math.inf, progress=hear, stop=stop).depth >= 5
    assert depths == sorted(depths) and depths[0] < 5


def test_a_search_lets_other_threads_run_and_refuses_a_second():
    engine, started, stop = Engine(), threading.Event(), threading.Event()
    limits = {"time_ms": math.inf, "progress": lambda _: started.set(), "stop": stop}
    thread = threading.Thread(target=engine.best_move, args=[QUIET], kwargs=limits)
    thread.start()
    try:
        started.wait()
        with pytest.raises(RuntimeError, match="at work already"):
            engine.evaluate(QUIET)
    finally:
        stop.set()
        thread.join()


@pytest.mark.parametrize(
    "work", [Engine().best_move, lambda position, **limits: tengen.label([position] * 4, **limits)]
)
def test_ctrl_c_ends_it(work):
    # A shell starts its background jobs with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        work(QUIET, time_ms=math.inf)
    assert np.all(abs(work(QUIET, nodes=100).score) < 1000)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_an_engine_with_threads_works_after_a_fork():
    engine = Engine(threads=2)
    engine.best_move(QUIET, nodes=1000)
    child = multiprocessing.get_context("fork").Process(target=lambda: engine.best_move(QUIET, nodes=1000), daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_an_exception_in_progress_comes_out():
    with pytest.raises(ZeroDivisionError):
        Engine().best_move(QUIET, time_ms=math.inf, progress=lambda _: 1 / 0)


def test_a_win_with_a_quiet_move_is_the_command_lines(cli):
    position, engine = Position("h8a1i8a15"), Engine()
    assert engine.solve(position, nodes=2_000_000).result == "none"
    solution = engine.solve(position, quiet_moves=1, nodes=2_000_000)
    expected = cli("solve", "h8a1i8a15", "--kind=quiet", "--quiet-moves=1", "--nodes=2000000", "--json")
    assert (solution.result, solution.line, solution.nodes) == ("win", expected["line"], expected["nodes"])


def test_a_win_has_a_proof_that_the_command_line_accepts(cli, tmp_path):
    position, engine = Position(CROSSING_TWOS), Engine()
    assert engine.solve(position, kind="vcf", nodes=100_000).result == "none"
    solution = engine.solve(position, nodes=1_000_000)
    proof = pickle.loads(pickle.dumps(solution.proof))
    assert (solution.result, proof.position.key(), proof.line()) == ("win", position.key(), solution.line)
    assert proof == solution.proof
    assert proof.to_record().root.children
    proof.after("b3").check()
    (tmp_path / "proof.json").write_text(proof.to_json())
    cli("solve", "--check", tmp_path / "proof.json")
    with pytest.raises(Error):
        tengen.Proof.from_json(proof.to_json().replace(f'"{proof.move}"', '"c2"')).check()


def test_a_review_finds_the_blunder():
    done = []
    review = Engine().review(Position("h8 i9 i8 j10 j8 k11 g8 f8 k8"), nodes=2000, progress=done.append)
    assert review.moves[5].allowed_win.proven or review.moves[4].win
    assert len(review.black_rates) == 10 and 0 <= done[0] < done[-1] <= 1
    assert "C[" in review.annotated.to_sgf()


def test_labels_are_the_engines_own_answers():
    positions = [Position(moves, rule, "16x13") for moves in ["h8 i9 j8", "c3 d4 p13 e4"] for rule in ["renju", "caro"]]
    labels, guesses, engine = tengen.label(positions, nodes=3000), tengen.label(positions, jobs=1), Engine()
    assert labels.policy.shape == (4, 13, 16)
    assert np.array_equal(labels.policy, guesses.policy)
    for index, position in enumerate(positions):
        report, evaluation = engine.best_move(position, nodes=3000), engine.evaluate(position)
        assert (tuple(labels.best_move[index]), labels.score[index]) == (report.point, report.score)
        likeliest, probability = next(iter(evaluation.policy.items()))
        x, y = position.point(likeliest)
        assert (labels.policy[index, y, x], labels.value[index]) == pytest.approx((probability, evaluation.win_rate))
        assert guesses.best_move[index].tolist() == [x, y]
    assert tengen.label([]).best_move.shape == (0, 2)


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda: Engine(level=11), "level 11"),
        (lambda: Engine(threads=0), "threads must be at least 1"),
        (lambda: Engine(weights=b"junk"), "weight file"),
        (lambda: Engine().best_move(QUIET, nodes=-1), "nodes must be at least 1"),
        (lambda: Engine().best_move(QUIET, time_ms=math.nan), "time_ms"),
        (lambda: Engine().best_move(QUIET, allow=[]), "none of the allowed"),
        (lambda: Engine().best_move(Position("a1 b1 a2 b2 a3 b3 a4 b4 a5")), "the game is over"),
        (lambda: Engine().solve(QUIET, kind="fast"), "vcf or vct"),
        (lambda: Engine().solve(QUIET, quiet_moves=-1), "quiet_moves must be from 0"),
        (lambda: Engine().solve(QUIET, kind="vcf", quiet_moves=1), "has no quiet_moves"),
        (lambda: tengen.label([QUIET, Position(size=20)]), r"positions\[1\] is on 20x20"),
    ],
)
def test_bad_input_names_its_cause(act, cause):
    with pytest.raises(Error, match=cause):
        act()
