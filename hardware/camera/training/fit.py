"""Trains one network on one core, with checkpoints, and exports it."""

import sys
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path

import torch

from hardware.camera.training import lessons, nets
from hardware.camera.training.dice import Dice
from hardware.camera.training.scenes import Scene

Net = nets.Finder | nets.Namer | nets.Placer
COURSES: dict[str, tuple[type[Net], Callable[[Dice, Sequence[Scene], int], lessons.Lesson], int]] = {
    "finder": (nets.Finder, lessons.for_finder, 12),  # the network, its lesson, and the examples in one step
    "namer": (nets.Namer, lessons.for_namer, 128),
    "placer": (nets.Placer, lessons.for_placer, 128),
}
RATE, DECAY, WARM_UP = 3e-3, 0.05, 100
LESSON_STEPS, CHECKPOINT_STEPS = 10, 500  # a lesson is dealt out over several steps, which mixes its scenes


class Muon(torch.optim.Optimizer):
    """Momentum made orthogonal, which needs far fewer steps than Adam.

    PyTorch's own takes no convolutions, and works in bfloat16, which most CPUs lack.
    """

    def __init__(self, weights: list[torch.Tensor]) -> None:
        super().__init__(weights, {"lr": RATE})

    def step(self) -> None:
        rate = self.param_groups[0]["lr"]
        for weights in self.param_groups[0]["params"]:
            momentum = self.state[weights].setdefault("momentum", torch.zeros_like(weights)).lerp_(weights.grad, 0.07)
            update = weights.grad.lerp(momentum, 0.93).flatten(1)
            update /= update.norm() + 1e-9
            for _ in range(4):  # Newton-Schulz
                square = update @ update.T
                update = 3.4445 * update + (2.0315 * square @ square - 4.775 * square) @ update
            weights.data.mul_(1 - rate * DECAY).sub_(
                update.view(weights.shape), alpha=rate * 0.2 * update.shape[1] ** 0.5
            )


def _optimisers(net: Net) -> list[torch.optim.Optimizer]:
    *hidden, last = (weights for weights in net.parameters() if weights.ndim > 1)
    others = [last, *(weights for weights in net.parameters() if weights.ndim == 1)]
    return [Muon(hidden), torch.optim.AdamW(others, RATE, betas=(0.9, 0.98), weight_decay=0.01, fused=True)]


def _export(net: Net, path: Path) -> None:
    free = {1: "height", 2: "width"} if isinstance(net, nets.Finder) else {0: "count"}
    example = (torch.zeros(net.example, dtype=torch.uint8),)
    warnings.simplefilter("ignore", DeprecationWarning)  # the newer exporter would need onnxscript
    torch.onnx.export(
        net.eval(), example, path, input_names=["pictures"], dynamic_axes={"pictures": free}, dynamo=False
    )


def fit(name: str, scenes: Sequence[Scene], seed: int, steps: int, until: int, folder: Path) -> None:
    """Goes on from the checkpoint in the folder up to step `until` of `steps`, and writes NAME.onnx there."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    kind, lesson, batch = COURSES[name]
    net = kind().to(memory_format=torch.channels_last)
    optimisers = _optimisers(net)
    checkpoint, done, recent = folder / f"{name}.pt", 0, []
    if checkpoint.exists():
        done, *states = torch.load(checkpoint)
        for part, state in zip([net, *optimisers], states, strict=True):
            part.load_state_dict(state)
    for step in range(done, until):
        number, share = divmod(step, LESSON_STEPS)
        if share == 0 or step == done:  # each lesson has its own seed, so a resumed run equals an unbroken one
            pictures, truth = map(
                torch.from_numpy, lesson(Dice(f"{seed} {name} {number}"), scenes, batch * LESSON_STEPS)
            )
        losses = torch.stack(net.losses(net(pictures[share::LESSON_STEPS].contiguous()), truth[share::LESSON_STEPS]))
        net.zero_grad()
        losses.sum().backward()
        torch.nn.utils.clip_grad_norm_(net.parameters(), 4)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = RATE * min((step + 1) / WARM_UP, 1, 3 * (1 - step / steps))
            optimiser.step()
        recent.append(losses.detach())
        if (step + 1) % CHECKPOINT_STEPS == 0 or step + 1 == until:
            torch.save([step + 1, *(part.state_dict() for part in [net, *optimisers])], checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            means = " ".join(f"{loss:.3f}" for loss in torch.stack(recent).mean(0))
            print(f"{name} {step + 1}/{steps} losses {means}", file=sys.stderr)
            recent.clear()
    _export(net, folder / f"{name}.onnx")
