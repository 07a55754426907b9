"""Threads that share PyTorch's cores, so that each has a window of its own."""

from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

import torch

from lcr.encoding.devices import threads

Item = TypeVar("Item")
Done = TypeVar("Done")

# Each worker holds a window's activations in memory.
_MOST_WORKERS = 4
# Enough to keep the workers busy while the detector reads a block.
_AHEAD = 24


def side_by_side(
    work: Callable[[Item], Done], items: Sequence[Item], costly: int
) -> Generator[Done, None, None]:
    """As `map`, where only `costly` of the items need a core.

    Until the last result, the caller too has only one worker's share of the cores.
    """
    with _workers(min(costly, _MOST_WORKERS)) as pool:
        submitted = (pool.submit(work, item) for item in items)
        ahead = deque(islice(submitted, _AHEAD))
        while len(ahead) > 1:
            ahead.extend(islice(submitted, 1))
            yield ahead.popleft().result()
        last = ahead.pop().result()
    yield last


@contextmanager
def _workers(most: int) -> Iterator[ThreadPoolExecutor]:
    cores = torch.get_num_threads()
    count = max(count for count in range(1, most + 1) if cores % count == 0)
    # With more, the caller's steps would wait for cores that are busy.
    with threads(cores // count):
        # PyTorch applies it in a thread's first parallel step, which a product in oneDNN or MKL is not.
        pool = ThreadPoolExecutor(count, initializer=torch.get_num_threads)
        try:
            yield pool
        finally:
            pool.shutdown(cancel_futures=True)
