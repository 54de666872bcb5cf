"""Work through many files on several cores, with a progress bar."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

from tqdm import tqdm

Task = TypeVar("Task")
Result = TypeVar("Result")
CHUNK = 64


def each(
    work: Callable[[Task], Result], tasks: Sequence[Task], workers: int, label: str
) -> Iterator[Result]:
    """The result of each task, in order."""
    if workers == 1 or len(tasks) <= CHUNK:
        yield from tqdm(map(work, tasks), label, len(tasks), delay=2)
        return
    with ProcessPoolExecutor(workers) as pool:
        yield from tqdm(pool.map(work, tasks, chunksize=CHUNK), label, len(tasks), delay=2)
