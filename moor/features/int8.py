"""A network's linear layers in 8-bit integers, for a processor that has those and no bfloat16.

Each token is scaled on its own, so no photo's features depend on another's. A few of CLIP's
channels are huge, and would leave too few steps for the rest. So tokens and weights are both
turned by a Hadamard matrix first, which spreads those channels out and changes no product.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import linear
from torch.overrides import TorchFunctionMode

from moor.arrays import Floats
from moor.compiling import compiled

STEPS = 127
SMALLEST = 0x10000000  # the bits of 2.5e-29, which a row of zeros is scaled by
TURNED = 32  # how many channels each one is spread over


class Rounded(NamedTuple):
    values: Tensor
    steps: Floats  # what one unit of each row stands for

    @classmethod
    def of(cls, rows: Tensor) -> Rounded:
        values, steps = _round(rows.detach().reshape(-1, rows.shape[-1]).contiguous().numpy())
        return cls(torch.from_numpy(values), steps)


class Int8(TorchFunctionMode):
    """Within it, `linear` runs in 8 bits on a network's own weights, which must not change.

    It works on the function, since attention layers call that on slices of their weights.
    """

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self._own = {weight.untyped_storage().data_ptr() for weight in network.parameters()}
        self._weights: dict[tuple[int, torch.Size], Rounded] = {}

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        if func is linear and not kwargs and args[1].untyped_storage().data_ptr() in self._own:
            return self._linear(*args)
        return func(*args, **kwargs or {})

    def _linear(self, tokens: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
        if (key := (weight.data_ptr(), weight.shape)) not in self._weights:
            values, steps = Rounded.of(weight)
            self._weights[key] = Rounded(values.T.contiguous(), steps)
        left, right = Rounded.of(tokens), self._weights[key]
        sums = torch._int_mm(left.values, right.values).numpy()
        offsets = np.zeros_like(right.steps) if bias is None else bias.detach().numpy()
        out = _scaled(sums, left.steps, right.steps, offsets)
        return torch.from_numpy(out).view(*tokens.shape[:-1], -1)


@compiled
def _round(rows: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Each row turned and rounded, while it is in the processor's cache."""
    values, steps = np.empty(rows.shape, np.int8), np.empty(len(rows), np.float32)
    width = rows.shape[1]
    half = np.uint64(width // 2)
    turned, spare = np.empty(width, np.float32), np.empty(width, np.float32)
    for row in range(len(rows)):
        source, size = rows[row], 1
        for at in range(width):
            turned[at] = source[at]
        while width % (2 * size) == 0 and size < TURNED:  # the fast Walsh-Hadamard transform
            for at in range(half):
                first, second = turned[at + at], turned[at + at + np.uint64(1)]
                spare[at], spare[at + half] = first + second, first - second
            turned, spare, size = spare, turned, 2 * size
        bits, largest = turned.view(np.int32), np.int32(SMALLEST)
        for at in range(width):  # as integers, floats without a sign keep their order
            largest = max(largest, np.int32(bits[at] & 0x7FFFFFFF))
        step = np.int32(largest).view(np.float32) / np.float32(STEPS)
        scale, out = np.float32(1) / step, values[row]
        for at in range(width):
            out[at] = np.int32(np.rint(turned[at] * scale))
        steps[row] = step / np.sqrt(size)
    return values, steps


@compiled
def _scaled(sums: NDArray[np.int32], left: Floats, right: Floats, bias: Floats) -> Floats:
    out = np.empty(sums.shape, np.float32)
    for row in range(len(left)):
        step = left[row]
        for column in range(len(right)):
            out[row, column] = np.float32(sums[row, column]) * step * right[column] + bias[column]
    return out
