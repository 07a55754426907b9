"""Running a collection's books on a Dask scheduler's workers."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from lcr.app import collection, jobs
from lcr.app.placement import Book
from lcr.errors import LcrError


def run_on_dask(
    books: Sequence[tuple[Book, Path]], options: jobs.Options, scheduler: str
) -> Iterator[collection.Outcome]:
    """Workers must see the books, the output folder and any model folder at the same paths."""
    try:
        from distributed import Client, as_completed
    except ImportError as error:
        raise LcrError("--scheduler needs Dask: install lcr with its [dask] extra") from error
    try:
        client = Client(scheduler, timeout="10s")
    except (OSError, ValueError) as error:
        raise LcrError(f"{scheduler}: no Dask scheduler answers there") from error
    options = replace(
        options,
        cast=options.cast and options.cast.absolute(),
        model=_absolute_if_folder(options.model),
        encoder=options.encoder and _absolute_if_folder(options.encoder),
    )
    with client:
        futures = {
            client.submit(_on_worker, book, folder.absolute(), options, pure=False): book
            for book, folder in books
        }
        for future in as_completed(futures):
            try:
                yield future.result()
            except Exception as error:  # Such as a book that kills every worker that tries it.
                yield collection.failure(futures[future], error)


def _on_worker(book: Book, folder: Path, options: jobs.Options) -> collection.Outcome:
    return collection.resolve_book(book, folder, replace(options, threads=_cores()))


def _cores() -> int:
    """The user's `OMP_NUM_THREADS`, or else this worker's share of the machine.

    A nanny sets that variable and `MKL_NUM_THREADS` to 1 unless the user did, and PyTorch obeys the second.
    So the user's wish is read from the environment that the nanny itself started with.
    """
    import psutil
    from dask.system import CPU_COUNT
    from distributed import get_client, get_worker
    from distributed.comm.addressing import get_address_host

    worker = get_worker()
    wish = os.environ.get("OMP_NUM_THREADS", "")
    if wish == "1" and worker.nanny:
        wish = psutil.Process(os.getppid()).environ().get("OMP_NUM_THREADS", "")
    if wish.isdecimal() and int(wish):
        return int(wish)
    hosts = [get_address_host(address) for address in get_client().nthreads()]
    cores: int = min(CPU_COUNT, psutil.cpu_count(logical=False) or CPU_COUNT)
    return max(cores // max(hosts.count(get_address_host(worker.address)), 1), 1)


def _absolute_if_folder(name: str) -> str:
    return str(Path(name).absolute()) if Path(name).is_dir() else name
