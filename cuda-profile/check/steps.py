"""Times StepTimes' step in eager PyTorch, and sets its seconds, read from standard input, beside them.

The step is the same: a batch for each member, an embedding, five cascaded ReLU layers with dropout, Muon on the layers,
Adam on the output and the embedding, and the group lasso. The members are batched here too, and nothing waits for the
card between steps.

Usage: steps.py ROWS STEPS
"""

import statistics
import sys
import time
from typing import Callable

import torch

DENSE, LEVELS, WIDTH, LAYERS, BATCH_ROWS, ROUNDS = 184, 1000, 16, (16, 16, 32, 64, 64), 2048, 6
RATE, DROPOUT, MOMENTUM, SPARSITY = 1e-3, 0.1, 0.9, 0.01
SOURCES = 1 + DENSE + WIDTH
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def uniform(*shape: int) -> torch.Tensor:
    return torch.empty(shape, device=DEVICE).uniform_(-0.1, 0.1)


def orthogonalised(x: torch.Tensor, iterations: int) -> torch.Tensor:
    x = x / x.norm(dim=(1, 2), keepdim=True).clamp_min(1e-30)
    for _ in range(iterations):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x


def stage(rows: int, members: int, iterations: int) -> Callable[[], torch.Tensor]:
    """Returns a function that takes one step, and returns its loss."""
    dense, targets = uniform(rows, 1 + DENSE), uniform(rows, 1)
    dense[:, 0] = 1
    levels = torch.randint(LEVELS, (rows,), device=DEVICE)
    positions = torch.arange(min(BATCH_ROWS, rows), device=DEVICE)
    first_level = LEVELS * torch.arange(members, device=DEVICE)[:, None]
    hidden = [uniform(members, size, SOURCES + sum(LAYERS[:i])).requires_grad_() for i, size in enumerate(LAYERS)]
    output = uniform(members, 1, SOURCES + sum(LAYERS)).requires_grad_()
    embedding = uniform(members * LEVELS, WIDTH).requires_grad_()
    momenta = [torch.zeros_like(layer) for layer in hidden]
    groups = [{"params": [output], "weight_decay": 0}, {"params": [embedding], "weight_decay": 0.1}]
    adam = torch.optim.AdamW(groups, lr=RATE, betas=(MOMENTUM, 0.95), fused=DEVICE == "cuda")

    def step() -> torch.Tensor:
        batch = torch.randint(rows - len(positions) + 1, (members, 1), device=DEVICE) + positions
        units = torch.cat([dense[batch], torch.nn.functional.embedding(levels[batch] + first_level, embedding)], dim=2)
        for layer in hidden:
            units = torch.cat([units, torch.dropout((units @ layer.mT).relu(), DROPOUT, True)], dim=2)
        loss = torch.nn.functional.mse_loss(units @ output.mT, targets[batch], reduction="sum") / 2
        *gradients, output.grad, embedding.grad = torch.autograd.grad(loss, [*hidden, output, embedding])
        adam.step()
        with torch.no_grad():
            for layer, momentum, gradient in zip(hidden, momenta, gradients):
                direction = gradient.lerp_(momentum.lerp_(gradient, 1 - MOMENTUM), MOMENTUM)
                layer.sub_(orthogonalised(direction, iterations), alpha=RATE * 0.2 * max(layer.shape[1:]) ** 0.5)
            outgoing = [layer[:, :, 1:SOURCES] for layer in [*hidden, output]]
            size = torch.cat(outgoing, dim=1).square_().mean(dim=1, keepdim=True).add_(1e-12).sqrt_()
            factors = (1 - RATE * SPARSITY / size).clamp_min_(0)
            for weights in outgoing:
                weights.mul_(factors)
        return loss

    return step


def seconds_per_step(step: Callable[[], torch.Tensor], steps: int) -> float:
    """The first round warms up, and is left out."""
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        for _ in range(steps - 1):
            step()
        step().item()
        times.append((time.perf_counter() - start) / steps)
    return statistics.median(times[1:])


def main(rows: int, steps: int) -> None:
    print(f"A step of auto, beside PyTorch {torch.__version__} on {DEVICE}")
    for members, tf32, iterations, seconds in map(str.split, sys.stdin):
        torch.backends.cuda.matmul.allow_tf32 = tf32 == "true"
        ours, theirs = float(seconds), seconds_per_step(stage(rows, int(members), int(iterations)), steps)
        print(
            f"members {members}, TF32 {tf32}: {ours * 1e3:.3f} ms, "
            f"{theirs / ours:.2f} times as fast as PyTorch's {theirs * 1e3:.3f} ms"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
