"""Degree-normalised graphs for the baselines that propagate embeddings."""

import warnings
from typing import Any

import numpy as np
import torch
from scipy import sparse
from torch import Tensor
from torch.nn import functional as F

from moor.device import best_device


def bipartite(history: sparse.csr_matrix) -> sparse.csr_matrix:
    """The interactions as one symmetric matrix over the shoppers, then the garments."""
    return sparse.block_array([[None, history], [history.T, None]], format="csr")


def normalised(symmetric: sparse.csr_matrix) -> Tensor:
    """D^-1/2 A D^-1/2, as a CSR tensor."""
    scale = sparse.diags(np.maximum(np.diff(symmetric.indptr), 1) ** -0.5)
    matrix = (scale @ symmetric @ scale).tocsr().astype(np.float32).sorted_indices()
    with warnings.catch_warnings(action="ignore"):  # torch calls its CSR tensors a beta
        return torch.sparse_csr_tensor(
            matrix.indptr, matrix.indices, matrix.data, matrix.shape, check_invariants=False
        ).to(best_device())


class Propagate(torch.autograd.Function):
    """`matrix @ vectors` for a symmetric matrix, whose gradient needs no transpose."""

    @staticmethod
    def forward(ctx: Any, matrix: Tensor, vectors: Tensor) -> Tensor:
        ctx.matrix = matrix
        return F.embedding_bag(
            matrix.col_indices(),
            vectors.detach().contiguous(),
            matrix.crow_indices(),
            mode="sum",
            per_sample_weights=matrix.values(),
            include_last_offset=True,
        )

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[None, Tensor]:
        return None, Propagate.apply(ctx.matrix, gradient)
