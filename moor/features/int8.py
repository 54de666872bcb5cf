"""A network's linear layers in 8-bit integers, for an x86 processor without bfloat16.

Each token is scaled on its own, so no photo's features depend on another's. A few of CLIP's
channels are huge, and would leave too few steps for the rest. So tokens and weights are both
turned by a Hadamard matrix first, which spreads those channels out and changes no product.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import conv2d, linear
from torch.overrides import TorchFunctionMode

from moor.arrays import Floats
from moor.compiling import compiled

# Tokens are shifted to lie within 0 and 2 * STEPS. Without VNNI, the processor adds up two products
# in 16 bits, which 2 * 180 * 90 just fits.
STEPS = 90
SMALLEST = 0x10000000  # the bits of 2.5e-29, which a row of zeros is scaled by
TURNED = 32  # how many channels each one is spread over


class Rounded:
    """One layer's weights, laid out for oneDNN."""

    def __init__(self, weight: Tensor) -> None:
        values, steps = _round(_rows(weight))
        signed = torch.from_numpy(values - np.uint8(STEPS)).view(torch.int8)
        self._packed = torch.ops.onednn.qlinear_prepack(signed, None)
        self._scaling = torch.from_numpy(steps), torch.zeros(len(steps), dtype=torch.int64)

    def linear(self, tokens: Tensor, bias: Tensor | None) -> Tensor:
        values, steps = map(torch.from_numpy, _round(_rows(tokens)))
        plain: Any = 1.0, 0, torch.float32, "none", [], ""  # no rounding, and no activation
        out = torch.ops.onednn.qlinear_pointwise(
            values, 1.0, STEPS, self._packed, *self._scaling, None, *plain
        )
        torch.addcmul(out.new_zeros(()) if bias is None else bias, out, steps[:, None], out=out)
        return out.view(*tokens.shape[:-1], -1)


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
        if func is conv2d and not kwargs and args[3:] == (args[1].shape[2:], (0, 0), (1, 1), 1):
            return _patches(*args[:3])
        return func(*args, **kwargs or {})

    def _linear(self, tokens: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
        if (key := (weight.data_ptr(), weight.shape)) not in self._weights:
            self._weights[key] = Rounded(weight)
        return self._weights[key].linear(tokens, bias)


def _patches(images: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    """A convolution whose windows do not overlap, as one product in float32, which is quicker."""
    height, width = weight.shape[2:]
    windows = images.unfold(2, height, height).unfold(3, width, width).movedim(1, 3)
    return linear(windows.flatten(3), weight.flatten(1), bias).movedim(3, 1)


def _rows(tensor: Tensor) -> Floats:
    return tensor.detach().reshape(-1, tensor.shape[-1]).contiguous().numpy()


@compiled
def _round(rows: Floats) -> tuple[NDArray[np.uint8], Floats]:
    """Each row turned, rounded and shifted by STEPS, and what one unit of it stands for."""
    values, steps = np.empty(rows.shape, np.uint8), np.empty(len(rows), np.float32)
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
            out[at] = np.int32(turned[at] * scale + np.float32(STEPS + 0.5))
        steps[row] = step / np.sqrt(size)
    return values, steps
