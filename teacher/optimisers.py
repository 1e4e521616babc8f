"""Two optimisers that treat a layer as a matrix. Each takes all its layers in one stack, to spare the GPU launches."""

from collections.abc import Sequence

import torch
from torch import Tensor


class Muon:
    """Momentum, made orthogonal (Jordan and others, 2024). The layers have one shape, which is wider than high."""

    MOMENTUM = 0.95

    def __init__(self, layers: Sequence[Tensor], decay: float) -> None:
        self.layers, self.decay = list(layers), decay
        self.mean = torch.zeros_like(torch.stack(self.layers))

    @torch.no_grad()
    def step(self, rate: Tensor) -> None:
        gradient = torch.stack([layer.grad for layer in self.layers if layer.grad is not None])
        step = gradient.lerp(self.mean.lerp_(gradient, 1 - self.MOMENTUM), self.MOMENTUM).bfloat16()
        step /= step.norm(dim=(1, 2), keepdim=True) + 1e-12
        # Newton-Schulz iterations bring each singular value near to 1.
        for _ in range(5):
            gram = step @ step.mT
            step = step.baddbmm(gram.baddbmm(gram, gram, beta=-4.775, alpha=2.0315), step, beta=3.4445)
        torch._foreach_mul_(self.layers, 1 - rate * self.decay)
        torch._foreach_sub_(self.layers, (step.float() * rate).unbind())


class Moments:
    """Adam's running means."""

    MEAN, SQUARE = 0.9, 0.995

    def __init__(self, like: Tensor) -> None:
        self.mean, self.square, self.steps = torch.zeros_like(like), torch.zeros_like(like), like.new_zeros(())

    def direction(self, gradient: Tensor, floor: float) -> Tensor:
        """Gradients below the floor make shorter steps."""
        self.steps += 1
        self.mean.lerp_(gradient, self.steps.reciprocal().clamp(min=1 - self.MEAN))
        self.square.lerp_(gradient.square(), self.steps.reciprocal().clamp(min=1 - self.SQUARE))
        return self.mean / (self.square.sqrt() + floor)


class Soap:
    """Adam in the eigenbasis of the gradients' rows and columns (Vyas and others, 2024).

    The student's layers read sums of cells, which rise and fall together. Plain Adam sees little but that.
    """

    def __init__(self, like: Tensor) -> None:
        like = torch.zeros_like(like, dtype=torch.float64)
        self.moments, self.grams = Moments(like), [like @ like.mT, like.mT @ like]
        self.left, self.right = self.bases()

    def bases(self) -> list[Tensor]:
        return [torch.linalg.eigh(gram.cpu()).eigenvectors.to(gram.device) for gram in self.grams]

    def refresh(self) -> None:
        """Turns to the basis of the latest gradients. It is slow, and needed only now and then."""
        (left, right), moments = self.bases(), self.moments
        turn_left, turn_right = left.mT @ self.left, self.right.mT @ right
        moments.mean.copy_(turn_left @ moments.mean @ turn_right)
        moments.square.copy_(turn_left.square() @ moments.square @ turn_right.square())
        self.left.copy_(left)
        self.right.copy_(right)

    def direction(self, gradient: Tensor) -> Tensor:
        gradient = gradient.double()
        self.grams[0].baddbmm_(gradient, gradient.mT, beta=Moments.SQUARE)
        self.grams[1].baddbmm_(gradient.mT, gradient, beta=Moments.SQUARE)
        direction = self.moments.direction(self.left.mT @ gradient @ self.right, 1e-8)
        return (self.left @ direction @ self.right.mT).float()
