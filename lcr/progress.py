"""A progress bar with the time left."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import progress
from rich.console import Console

# Told the number of steps done and the number in all.
Progress = Callable[[int, int], None]


@contextmanager
def progress_bar(label: str, shown: bool = True) -> Iterator[Progress]:
    """Nothing is drawn where stderr is not a screen."""
    console = Console(stderr=True)
    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("left"),
        console=console,
        transient=True,
        refresh_per_second=1,
        speed_estimate_period=600,
        disable=not shown or not (console.is_terminal or console.is_jupyter),
    )
    with bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
