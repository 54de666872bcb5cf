"""Where torch runs, and in which number format."""

import os
from functools import cache

import torch

from moor.errors import MoorError


def best_device() -> torch.device:
    """The GPU if it works. The workflow sets MOOR_GPU for a job that may not do without."""
    fault = gpu_fault()
    if fault and os.environ.get("MOOR_GPU") == "required":
        raise MoorError(f"gpu=true, but {fault}")
    return torch.device("cpu" if fault else "cuda")


@cache
def gpu_fault() -> str:
    """Why no GPU can be used, or "". torch reports even one that it has no kernels for."""
    if not torch.cuda.is_available():
        return "torch finds no GPU."
    try:
        square = torch.ones(8, 8, device="cuda")
        (square @ square).sum().item()
    except RuntimeError as error:
        return f"torch cannot run on the GPU: {str(error).strip().splitlines()[0]}"
    return ""


def fastest_dtype(device: torch.device) -> torch.dtype:
    """The cheapest format that the device computes in natively."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


def gains_from_int8(device: torch.device) -> bool:
    """Whether it is an x86 CPU with AVX2, and without bfloat16."""
    slow = device.type == "cpu" and fastest_dtype(device) == torch.float32
    return slow and torch.cpu._is_avx2_supported() and torch.backends.mkldnn.is_available()


def mixed_precision(device: torch.device, width: int) -> torch.autocast:
    """For a training step. On a CPU, a narrow network loses more in casts than it gains."""
    gains = (device.type == "cuda" or width >= 256) and fastest_dtype(device) == torch.bfloat16
    return torch.autocast(device.type, torch.bfloat16, enabled=gains)
