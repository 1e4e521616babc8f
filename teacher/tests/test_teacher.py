import json
import lzma
import os
import subprocess
from itertools import islice
from pathlib import Path

import pytest
import torch

from teacher import marks
from teacher.__main__ import WEIGHTS, load, main
from teacher._feed import Lessons
from teacher.fit import batches
from teacher.optimisers import Moments, Muon, Soap
from teacher.positions import lesson_batch, losses, unpack
from teacher.pupil import Pupil, geometry_of
from teacher.student import Pass

TENGEN = os.environ.get("TENGEN", WEIGHTS.parent / "target/debug/tengen")
GAMES = WEIGHTS / "validation/renju.games"


def engine_marks(rule, weights):
    words = [TENGEN, "train", "score", "--rule", rule, "--json", weights]
    return json.loads(subprocess.run(words, check=True, capture_output=True).stdout)


@pytest.mark.parametrize("rule", ["freestyle", "renju"])
@torch.no_grad()
def test_the_student_agrees_with_the_engine(rule):
    file, sums, count = WEIGHTS / f"{rule}.weights", [], 0
    pupil = Pupil(rule, file, 0)
    for lessons in Lessons.read([WEIGHTS / f"validation/{rule}.games"], None):
        for first in range(0, len(lessons), 250):
            numbers = range(len(lessons))[first : first + 250]
            records, labels = lesson_batch(lessons, numbers, 0)
            run = Pass(pupil.layout.tensors(pupil.flat), geometry_of(lessons.size), unpack(records))
            sums.append(len(numbers) * losses(run.value(), run.policy(len(numbers)), labels, records))
        count += len(lessons)
    expected = engine_marks(rule, file)
    value, policy = (sum(sums) / count).tolist()
    assert value == pytest.approx(expected["value_loss"], abs=0.0005)
    assert policy == pytest.approx(expected["policy_loss"], abs=0.002)


def test_only_shallow_lessons_are_marked_so():
    [deep], [shallow] = Lessons.read([GAMES], None), Lessons.read([GAMES], None)
    drawn = islice(batches([deep, shallow], [shallow], 2), 40)
    marked = {(lessons is shallow, *unpack(records).shallow.tolist()) for lessons, records, _ in drawn}
    assert marked == {(False, 0, 0), (True, 1, 1)}


def test_a_pupil_learns_a_batch():
    [lessons] = Lessons.read([GAMES], None)
    pupil, batch = Pupil("renju", WEIGHTS / "renju.weights", 0.002), lesson_batch(lessons, range(32), 0)
    first, *_, last = [pupil.learn(lessons.size, *batch, 0.5) for _ in range(30)]
    assert (last < first / 2).all()


def test_reviving_a_unit_leaves_the_result_as_it_was():
    [lessons] = Lessons.read([GAMES], None)
    pupil, batch = Pupil("renju", WEIGHTS / "renju.weights", 0), lesson_batch(lessons, range(200), 0)
    for trunk in pupil.layout.views(pupil.flat.detach())["trunk"]:
        trunk[:, :8] = -4
    before = pupil.losses(lessons.size, *batch)
    dead = pupil.revive(lessons.size, batch[0])
    assert torch.allclose(pupil.losses(lessons.size, *batch), before, atol=1e-5)
    assert dead >= 16 and pupil.revive(lessons.size, batch[0]) == 0


def test_muon_steps_alike_in_every_direction():
    layer = torch.zeros(4, 9)
    layer.grad = torch.eye(4, 9) * torch.tensor([[1.0], [0.3], [0.1], [0.03]])
    Muon([layer], 0).step(torch.tensor(1.0))
    assert ((-1.3 < layer.diag()) & (layer.diag() < -0.6)).all()


def test_soap_steps_alike_along_each_singular_vector():
    torch.manual_seed(0)
    gradient = torch.randn(2, 4, 4)
    soap, (left, _, right) = Soap(gradient), torch.linalg.svd(gradient)
    assert torch.allclose(soap.direction(gradient), gradient.sign())
    soap.refresh()
    soap.moments = Moments(soap.moments.mean)
    assert torch.allclose(soap.direction(gradient), left @ right, atol=1e-4)


def test_both_steps_make_weights_that_the_engine_reads(tmp_path, monkeypatch):
    monkeypatch.setattr(marks, "MOST_BATCHES", 1)
    teacher, out, start = tmp_path / "teacher", tmp_path / "out", WEIGHTS / "freestyle.weights"
    common = [str(GAMES), "--seconds", "1", "--batch", "4"]
    main(["fit", *common, "--shallow", str(GAMES), "--out", str(teacher)])
    main(["distil", *common, "--teacher", str(teacher), "--from", str(start), "--out", str(out), "--size", "15", "16"])
    assert engine_marks("renju", out)["among_first"][2] > 0.5


def test_a_teacher_of_version_1_still_loads(tmp_path):
    (tmp_path / "teacher").write_bytes(lzma.decompress(Path(__file__).with_name("v1.teacher.xz").read_bytes()))
    teacher, layers = load(tmp_path / "teacher")
    assert (teacher.blocks[7].second == 0.25).all() and layers["renju"]["shapes"].shape == (2, 338, 32)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["fit", "missing", "--out", "out"], "missing"),
        (["fit", GAMES, "--out", "no/folder"], "no/folder"),
        (["fit", GAMES, "--out", "."], "a folder"),
        (["fit", GAMES, "--from", GAMES, "--out", "out"], "not a teacher"),
        (["fit", GAMES, "--seconds", "0", "--out", "out"], "above 0"),
        (["fit", GAMES, "--batch", "3", "--out", "out"], "at least 4"),
    ],
)
def test_bad_input_is_named_before_any_work(words, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match=cause):
        main([str(word) for word in words])
    assert not list(tmp_path.iterdir())
