"""Where the work is done. Without a GPU all of it runs too, slowly, which is enough for the tests."""

from collections.abc import Callable

import torch
from torch import Tensor

ON_GPU = torch.cuda.is_available()
DEVICE = torch.device("cuda" if ON_GPU else "cpu")
# The teacher's planes.
QUICK_FLOAT = torch.bfloat16 if ON_GPU else torch.float32

torch.set_float32_matmul_precision("high" if ON_GPU else "highest")
torch.backends.cudnn.benchmark = True
if ON_GPU:
    # The default stream cannot be recorded.
    torch.cuda.set_stream(torch.cuda.Stream())


def compiled[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    """On a GPU it is compiled at its first call with each shape of arguments."""
    return torch.compile(function, dynamic=False, fullgraph=True, disable=not ON_GPU)


class Replayed:
    """A function whose kernels are recorded once and then replayed, since launching them takes longer than they do.

    Only tensors may change between calls, and only in place.
    """

    # The calls before the recording, in which it is compiled and tuned.
    REHEARSALS = 2

    def __init__(self, function: Callable[..., Tensor]) -> None:
        self.function, self.calls = function, 0

    def __call__(self, *arguments: Tensor) -> Tensor:
        self.calls += 1
        if not ON_GPU or self.calls <= self.REHEARSALS:
            return self.function(*arguments)
        if self.calls == self.REHEARSALS + 1:
            self.graph, self.arguments = torch.cuda.CUDAGraph(), [argument.clone() for argument in arguments]
            with torch.cuda.graph(self.graph, stream=torch.cuda.current_stream(), capture_error_mode="thread_local"):
                self.result = self.function(*self.arguments)
        for recorded, argument in zip(self.arguments, arguments, strict=True):
            recorded.copy_(argument)
        self.graph.replay()
        return self.result.clone()


def staging(*shape: int, dtype: torch.dtype) -> Tensor:
    """Host memory that the GPU can copy to and from while it works."""
    return torch.empty(shape, dtype=dtype, pin_memory=ON_GPU)


def sent(tensor: Tensor) -> Tensor:
    return tensor.to(DEVICE, non_blocking=True)
