"""Threads that share PyTorch's cores, so that each has a window of its own."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import torch

# Each worker holds a window's activations in memory.
_MOST_WORKERS = 4


@contextmanager
def workers() -> Iterator[ThreadPoolExecutor]:
    cores = torch.get_num_threads()
    count = max(count for count in range(1, _MOST_WORKERS + 1) if cores % count == 0)
    pool = ThreadPoolExecutor(count, initializer=_use_cores, initargs=(cores // count,))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
        # A worker's setting also became the default for the process's later threads.
        torch.set_num_threads(cores)


def _use_cores(cores: int) -> None:
    # A thread's first call takes the process's default, and would undo an earlier setting.
    torch.get_num_threads()
    torch.set_num_threads(cores)
