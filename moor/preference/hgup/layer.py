"""An HGT layer (equation 4) that runs on sparse products."""

import warnings
from typing import Any

import numpy as np
import torch
from scipy import sparse
from torch import Tensor
from torch.nn import functional as F
from torch_geometric.nn import HGTConv

from moor.preference.hgup.graph import NODES, RELATIONS, Graph


class Edges:
    """All edges as one matrix, with a row per node and a column per relation and source node."""

    def __init__(self, graph: Graph, device: torch.device) -> None:
        relations = list(zip(RELATIONS, graph.edges, strict=True))
        blocks = [
            sparse.hstack([m for (_, _, target), m in relations if target == node], "csr")
            for node in NODES
        ]
        matrix = sparse.block_diag(blocks, "csr")
        matrix.data = np.arange(matrix.nnz)
        flipped = matrix.T.tocsr()
        stands_for = [
            graph.stands_for if source == "garment" else np.ones(m.shape[1])
            for (source, _, _), m in relations
        ]

        def tensor(array: np.ndarray, dtype: torch.dtype = torch.int64) -> Tensor:
            return torch.as_tensor(array, dtype=dtype, device=device)

        self.shape = matrix.shape
        self.starts, self.sources = tensor(matrix.indptr), tensor(matrix.indices)
        self.targets = torch.repeat_interleave(self.starts.diff())
        self.flipped = tensor(flipped.indptr), tensor(flipped.indices), tensor(flipped.data)
        # A sampled garment gets the attention of all that it stands for.
        self.bias = tensor(np.log(np.concatenate(stands_for))[matrix.indices], torch.float32)

    def dots(self, targets: Tensor, sources: Tensor) -> Tensor:
        """The dot product of the vectors at the two ends of each edge."""
        with warnings.catch_warnings(action="ignore"):  # torch calls its CSR tensors a beta
            pattern = torch.sparse_csr_tensor(
                self.starts, self.sources, self.bias, self.shape, check_invariants=False
            )
        return torch.sparse.sampled_addmm(pattern, targets, sources.T, beta=0).values()

    def at_targets(self, weights: Tensor, sources: Tensor) -> Tensor:
        return _weighted_sums(self.starts, self.sources, weights, sources)

    def at_sources(self, weights: Tensor, targets: Tensor) -> Tensor:
        starts, columns, order = self.flipped
        return _weighted_sums(starts, columns, weights.index_select(0, order), targets)

    def softmax(self, logits: Tensor) -> Tensor:
        """Normalise over the edges into each node."""
        peaks = torch.segment_reduce(logits, "max", offsets=self.starts)
        weights = (logits - peaks.index_select(0, self.targets)).exp()
        totals = torch.segment_reduce(weights, "sum", offsets=self.starts)
        return weights / totals.index_select(0, self.targets)


def _weighted_sums(starts: Tensor, columns: Tensor, weights: Tensor, vectors: Tensor) -> Tensor:
    return F.embedding_bag(
        columns, vectors, starts, mode="sum", per_sample_weights=weights, include_last_offset=True
    )


class _Attention(torch.autograd.Function):
    """One head, in float32. It stores a number per edge, where message passing stores vectors."""

    @staticmethod
    def forward(ctx: Any, queries: Tensor, keys: Tensor, values: Tensor, edges: Edges) -> Tensor:
        queries, keys, values = (x.detach().contiguous() for x in (queries, keys, values))
        attention = edges.softmax(edges.dots(queries, keys) + edges.bias)
        out = edges.at_targets(attention, values)
        ctx.edges = edges
        ctx.save_for_backward(queries, keys, values, attention, out)
        return out

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, Tensor, Tensor, None]:
        queries, keys, values, attention, out = ctx.saved_tensors
        edges, gradient = ctx.edges, gradient.contiguous()
        mean = (gradient * out).sum(1).index_select(0, edges.targets)
        of_logits = attention * (edges.dots(gradient, values) - mean)
        return (
            edges.at_targets(of_logits, keys),
            edges.at_sources(of_logits, queries),
            edges.at_sources(attention, gradient),
            None,
        )


class Layer(HGTConv):
    """`HGTConv`'s weights and attention, with equation 4's residual and activation."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__(width, width, (NODES, RELATIONS), heads)
        # Start as a plain mean of the neighbours. Behind three random maps a shopper's identity
        # is so faint that training dwells for many epochs on popularity alone.
        with torch.no_grad():
            self.v_rel.weight[:] = torch.eye(width // heads)
            for node in NODES:
                for linear in self.kqv_lin.lins[node], self.out_lin.lins[node]:
                    linear.weight[-width:], linear.bias[:] = torch.eye(width), 0

    def forward(self, nodes: dict[str, Tensor], edges: Edges) -> dict[str, Tensor]:
        messages = self.out_lin(self.attend(nodes, edges))
        return {node: F.leaky_relu(messages[node] + nodes[node], 0.2) for node in NODES}

    def attend(self, nodes: dict[str, Tensor], edges: Edges) -> dict[str, Tensor]:
        """The attention-weighted sum of the messages into each node."""
        width = self.out_channels // self.heads
        # Per node type: the keys of each head, then the queries, then the values.
        parts = {node: x.split(width, 1) for node, x in self.kqv_lin(nodes).items()}
        key_maps, value_maps = self.k_rel.weight.unbind(), self.v_rel.weight.unbind()
        heads = []
        for head in range(self.heads):
            keys, values = [], []
            for number, relation in enumerate(RELATIONS, head * len(RELATIONS)):
                key, _, value = parts[relation[0]][head :: self.heads]
                prior = self.p_rel["__".join(relation)][0, head] / width**0.5
                keys.append(key @ (key_maps[number] * prior))
                values.append(value @ value_maps[number])
            queries = torch.cat([parts[node][self.heads + head] for node in NODES])
            ends = queries, torch.cat(keys), torch.cat(values)
            heads.append(_Attention.apply(*(end.float() for end in ends), edges))
        sizes = [len(nodes[node]) for node in NODES]
        return dict(zip(NODES, torch.cat(heads, 1).split(sizes), strict=True))
