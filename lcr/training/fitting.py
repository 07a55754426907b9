"""The training loop that every model shares."""

import copy
import math
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, TypeVar

import torch
from torch import Tensor, nn
from torch.optim.lr_scheduler import OneCycleLR, ReduceLROnPlateau

from lcr.encoding.devices import precision

Batch = TypeVar("Batch")


@dataclass(frozen=True)
class Schedule:
    """`plateau` is the paper's: Adam, with the rate halved after two epochs without progress.

    `one_cycle` is AdamW with a rate that rises then falls, which needs far fewer epochs.
    """

    epochs: int
    learning_rate: float
    weight_decay: float
    policy: Literal["one_cycle", "plateau"] = "one_cycle"


@contextmanager
def _fast_products() -> Iterator[None]:
    """Matrix products in bfloat16 on a CPU that has it. Weights and sums stay in float32."""
    backend = torch.backends.mkldnn.matmul  # type: ignore[attr-defined]
    before = backend.fp32_precision
    backend.fp32_precision = "bf16" if precision(torch.device("cpu")) == torch.bfloat16 else before
    try:
        yield
    finally:
        backend.fp32_precision = before


@_fast_products()
def fit(
    model: nn.Module,
    batches: Sequence[Batch],
    loss: Callable[[Batch], Tensor],
    schedule: Schedule,
    seed: int,
    validate: Callable[[], float] | None = None,
    rates: Mapping[str, float] | None = None,
) -> list[dict[str, float]]:
    """Train in place, keep the epoch that `validate` rates highest, and return each epoch's figures.

    `rates` gives their own learning rate to the parameters whose names start in some way.
    """
    torch.manual_seed(seed)
    order = random.Random(seed)
    cyclic = schedule.policy == "one_cycle"
    groups: dict[float, list[Tensor]] = {}
    for name, parameter in model.named_parameters():
        special = (rate for start, rate in (rates or {}).items() if name.startswith(start))
        groups.setdefault(next(special, schedule.learning_rate), []).append(parameter)
    optimizer = (torch.optim.AdamW if cyclic else torch.optim.Adam)(
        [{"params": group, "lr": rate} for rate, group in groups.items()],
        weight_decay=schedule.weight_decay,
        fused=True,
    )
    # OneCycleLR divides by zero when its warm-up is a single step.
    steps = max(schedule.epochs * len(batches), 20)
    cycle = OneCycleLR(optimizer, list(groups), steps, pct_start=0.1) if cyclic else None
    plateau = None if cyclic else ReduceLROnPlateau(optimizer, "max", factor=0.5, patience=2)
    history: list[dict[str, float]] = []
    best, best_state = -math.inf, model.state_dict()
    for _ in range(schedule.epochs):
        model.train()
        total = 0.0
        for batch in order.sample(batches, len(batches)):
            value = loss(batch)
            optimizer.zero_grad()
            torch.autograd.backward(value)
            nn.utils.clip_grad_norm_(model.parameters(), 2.0)
            optimizer.step()
            if cycle:
                cycle.step()
            total += value.item() / len(batches)
        model.eval()
        history.append({"loss": total})
        rating = -total
        if validate:
            rating = history[-1]["validation"] = validate()
            if rating > best:
                best, best_state = rating, copy.deepcopy(model.state_dict())
        if plateau:
            plateau.step(rating)
    model.load_state_dict(best_state)
    return history
