"""Signs of progress on standard error, shown only on a terminal."""

import sys
from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from keywright.records import Progress, quiet

if TYPE_CHECKING:
    import rich.progress

Item = TypeVar("Item")


def _display(figure: str) -> "rich.progress.Progress":
    from rich import console, progress

    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TextColumn(figure),
        progress.TimeElapsedColumn(),
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A `Progress` for work that knows what share of it is done."""
    if not sys.stderr.isatty():
        yield quiet
        return
    with _display("{task.percentage:3.0f}%") as display:
        task = display.add_task("", total=1)
        yield lambda step, share: display.update(task, description=step, completed=share)


def tracked(items: Iterable[Item], label: str) -> Iterator[Item]:
    """The items, counted as they pass."""
    if not sys.stderr.isatty():
        yield from items
        return
    with _display("{task.completed:,.0f}") as display:
        task = display.add_task(label, total=len(items) if isinstance(items, Sized) else None)
        for item in items:
            yield item
            display.advance(task)
