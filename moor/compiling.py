"""Compiling with numba, which is slow to import: import this only where its speed is needed."""

from collections.abc import Callable
from typing import Any

from numba import njit


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """The machine code is kept on disk, unless nowhere can be written to, as in a container."""
    try:
        return njit(cache=True, nogil=True)(function)
    except RuntimeError:
        return njit(nogil=True)(function)
