"""Times EpochTimes' two epochs in eager PyTorch, and sets its seconds, read from standard input, beside them.

The floor is the longer of two times on this card: reading the data once at the bandwidth of a large sum, and the
epoch's products at the rate of a large square one. All is float32, without TF32.

Usage: epochs.py ROWS
"""

import statistics
import sys
import time
from typing import Callable

import torch

FAN_IN, POOL, OUTPUTS, SQUARE = 128, 32, 10, 8192
LAYER = POOL // 2
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def median_seconds(work: Callable[[], object]) -> float:
    """The work must end by bringing its result to the host, which waits for the card."""
    times = []
    for _ in range(20):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times[10:])


def uniform(*shape: int) -> torch.Tensor:
    return torch.empty(shape, device=DEVICE).uniform_(-0.1, 0.1)


def sigmoid(sums: torch.Tensor) -> torch.Tensor:
    return sums.sigmoid_().sub_(0.5)


def candidates(x: torch.Tensor) -> Callable[[], object]:
    residual, weights, signs = uniform(len(x), OUTPUTS), uniform(FAN_IN, POOL), uniform(OUTPUTS, POOL).sign()

    def epoch() -> object:
        values = sigmoid(x @ weights)
        correlations = residual.T @ values
        deltas = (residual @ signs).mul_(0.25 - values * values)
        weights.sub_((x.T @ deltas).sign_(), alpha=1e-3)
        return correlations.cpu()

    return epoch


def network(x: torch.Tensor) -> Callable[[], object]:
    labels = torch.randint(OUTPUTS, (len(x),), device=DEVICE)
    shapes = [(FAN_IN, POOL + OUTPUTS), (LAYER, LAYER + OUTPUTS), (LAYER, OUTPUTS)]
    weights = [uniform(*shape).requires_grad_() for shape in shapes]
    optimiser = torch.optim.Rprop(weights, lr=1e-3)

    def epoch() -> object:
        sums = x @ weights[0]
        for outgoing in weights[1:]:
            own, later = sums.split([LAYER, sums.shape[1] - LAYER], dim=1)
            sums = later + (own.sigmoid() - 0.5) @ outgoing
        loss = torch.nn.functional.cross_entropy(sums, labels, reduction="sum")
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        return loss.item()

    return epoch


def main(rows: int) -> None:
    torch.backends.cuda.matmul.allow_tf32 = False
    ours = {name: float(seconds) for name, seconds in map(str.split, sys.stdin)}
    side = min(SQUARE, rows)
    x, square = uniform(rows, FAN_IN), uniform(side, side)
    reading = median_seconds(lambda: x.sum().item()) * (FAN_IN + OUTPUTS) / FAN_IN
    per_product = median_seconds(lambda: (square @ square)[0, 0].item()) / side**3
    lateral = LAYER * (LAYER + 2 * OUTPUTS)
    cases = {
        "candidates": (candidates, 2 * POOL * (FAN_IN + OUTPUTS)),
        "network": (network, 2 * FAN_IN * (POOL + OUTPUTS) + 3 * lateral),
    }
    print(f"Epochs of the paper algorithms, beside PyTorch {torch.__version__} on {DEVICE}")
    for name, (case, products) in cases.items():
        theirs = median_seconds(case(x))
        floor = max(reading, per_product * products * rows)
        print(
            f"{name}: {ours[name] * 1e3:.3f} ms, {theirs / ours[name]:.2f} times as fast as PyTorch's "
            f"{theirs * 1e3:.3f} ms, and {ours[name] / floor:.2f} times the floor of {floor * 1e3:.3f} ms"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]))
