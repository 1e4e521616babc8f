"""The command line. `teacher/README.md` explains it."""

import argparse
import math
import os
import pickle
import sys
from pathlib import Path

import torch

from ._feed import Lessons
from .device import DEVICE
from .distil import distil
from .fit import first_layers, fit
from .network import Teacher
from .positions import Size
from .pupil import POLICY_EVERY, Pupil
from .student import Tensors

WEIGHTS = Path(__file__).parent.parent / "weights"
FORMAT = {"tengen-teacher": 1}


def save(file: Path, teacher: Teacher, layers: dict[str, Tensors]) -> None:
    halved = {part: {name: it.half().cpu() for name, it in tensors.items()} for part, tensors in layers.items()}
    weights = {name: it.half().cpu() for name, it in teacher.state_dict().items()}
    torch.save({"format": FORMAT, "weights": weights, "first_layers": halved}, file)


def load(file: Path) -> tuple[Teacher, dict[str, Tensors]]:
    try:
        stored = torch.load(file, "cpu")
    except (RuntimeError, pickle.UnpicklingError, EOFError):
        stored = None
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise ValueError(f"{file} is not a teacher of version 1")
    teacher = Teacher().to(DEVICE)
    teacher.load_state_dict(stored["weights"])
    return teacher, {
        rule: {name: it.float().to(DEVICE) for name, it in of.items()} for rule, of in stored["first_layers"].items()
    }


def unseen(arguments: argparse.Namespace) -> list[Lessons]:
    marked = Lessons.read(arguments.validation, None) if arguments.validation else []
    return Lessons.read(arguments.games, True) + marked


def run_fit(arguments: argparse.Namespace) -> None:
    teacher, layers = load(arguments.start) if arguments.start else (Teacher().to(DEVICE), first_layers(WEIGHTS))
    deep = Lessons.read(arguments.games, False)
    shallow = Lessons.read(arguments.shallow, False) if arguments.shallow else []
    for kind, sets in ("positions", deep), ("shallow ones", shallow):
        for lessons in sets:
            print(f"{lessons.rule} {lessons.size[0]}x{lessons.size[1]}: {len(lessons)} {kind}", flush=True)
    fit(teacher, layers, deep, shallow, unseen(arguments), arguments.seconds, arguments.batch)
    save(arguments.out, teacher, layers)


def run_distil(arguments: argparse.Namespace) -> None:
    (teacher, layers), sets = load(arguments.teacher), Lessons.read(arguments.games, False)
    rule = sets[0].rule
    if any(lessons.rule != rule for lessons in sets):
        raise ValueError("the games are of several rules")

    def starts_for(size: Size) -> Lessons:
        """The games of the largest board that fits."""
        return max(sets, key=lambda lessons: (max(lessons.size) <= size[0], lessons.size))

    plan = [(starts_for((side, side)), (side, side)) for side in arguments.size]
    pupil = Pupil(rule, arguments.start, arguments.rate)
    exams = [lessons for lessons in unseen(arguments) if lessons.rule == rule]
    distil(teacher, layers[rule], pupil, plan, exams, arguments.seconds, arguments.batch, arguments.seed)
    pupil.layout.write(arguments.out, pupil.flat)


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m teacher")
    steps = parser.add_subparsers(required=True)
    first = steps.add_parser("fit", help="fit a teacher to self-play games of any rules")
    first.add_argument("--from", dest="start", type=Path, help="a teacher to go on with")
    first.add_argument("--shallow", type=Path, nargs="+", help="further games, from a weaker search")
    first.set_defaults(run=run_fit, batch=1024)
    second = steps.add_parser("distil", help="fit the engine's network for the games' rule to a teacher")
    second.add_argument("--teacher", type=Path, required=True, help="the result of fit")
    second.add_argument("--from", dest="start", type=Path, required=True, help="the weights to start from")
    second.add_argument("--size", type=int, nargs="+", default=[15], help="square boards, taken in turn")
    second.add_argument("--rate", type=float, default=0.002, help="the greatest learning rate")
    second.add_argument("--seed", type=int, default=1, help="chooses where the walks start")
    second.set_defaults(run=run_distil, batch=4096)
    for step in first, second:
        step.add_argument("games", type=Path, nargs="+", help="files from tengen train play")
        step.add_argument("--out", type=Path, required=True, help="the file to write")
        step.add_argument("--seconds", type=float, default=300, help="how long to fit, once all is compiled")
        step.add_argument("--batch", type=int, default=step.get_default("batch"), help="the positions in a step")
        step.add_argument("--validation", type=Path, nargs="+", help="further games on which to mark it")
    return parser


def check(arguments: argparse.Namespace) -> None:
    """Refuses now what would otherwise fail only after the work."""
    if not (0 < arguments.seconds < math.inf and 0 < getattr(arguments, "rate", 1) < math.inf):
        raise ValueError("--seconds and --rate must be above 0")
    if arguments.batch < POLICY_EVERY:
        raise ValueError(f"--batch must be at least {POLICY_EVERY}")
    if arguments.out.is_dir():
        raise ValueError(f"{arguments.out} is a folder")
    if not os.access(arguments.out if arguments.out.exists() else arguments.out.parent, os.W_OK):
        raise ValueError(f"cannot write {arguments.out}")


def main(words: list[str]) -> None:
    arguments = parser().parse_args(words)
    try:
        check(arguments)
        arguments.run(arguments)
    except (OSError, OverflowError, ValueError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main(sys.argv[1:])
