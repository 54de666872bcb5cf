"""A pretrained open_clip model that gives inner layers beside its global vectors."""

import io
import warnings
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from threading import Lock
from typing import Any

import numpy as np
import open_clip
import torch
from numpy.typing import NDArray
from PIL import Image
from torch import Tensor
from torch.nn.functional import normalize, pad

from moor.device import best_device, fastest_dtype, gains_from_int8
from moor.errors import MoorError
from moor.features.weights import Weights

LAYERS = 4  # evenly spaced, ending with the last
TOKEN_STEP = 8  # a text is trimmed to a multiple of this many tokens

# The global vectors (rows, width) and the layers' mean tokens (rows, LAYERS, width).
type Encoded = tuple[NDArray[np.float16], NDArray[np.float16]]
type Tokenizer = Callable[[list[str]], Tensor]


class Clip:
    """Matrix kernels round differently for different shapes. So every pass has exactly `rows`
    rows, and a text's length depends on that text alone: features never depend on batch mates.
    """

    def __init__(self, weights: Weights) -> None:
        self.device = best_device()
        self.dtype = fastest_dtype(self.device)
        self._int8 = gains_from_int8(self.device)
        self.model, self.tokenizer = _load(weights)
        self.model.eval().to(self.device, self.dtype)
        self.preprocessing = open_clip.get_model_preprocess_cfg(self.model)
        self.padding = self.tokenizer([""])[0, -1]
        # Padding can go only if no token attends to later ones, and the last is not pooled.
        tower = self.model.text
        self.causal = tower.attn_mask is not None
        self.trims = self.causal and tower.pool_type == "argmax" and tower.cls_emb is None
        self._mask, self._lock = tower.attn_mask, Lock()

    @cached_property
    def in_bulk(self) -> AbstractContextManager[Any]:
        """Makes `photos` faster where that can be done. Its first pass takes a second longer."""
        if not self._int8:
            return nullcontext()
        from moor.features.int8 import Int8

        return Int8(self.model.visual)

    @torch.inference_mode()
    def photos(self, photos: Sequence[bytes], rows: int) -> Encoded:
        """Features of at most `rows` photos."""
        pixels = torch.from_numpy(np.stack([self._square(photo) for photo in photos]))
        mean, std = (torch.tensor(self.preprocessing[key]) * 255 for key in ("mean", "std"))
        batch = _fill(((pixels - mean) / std).permute(0, 3, 1, 2), rows)
        output = self.model.visual.forward_intermediates(batch.to(self.device, self.dtype))
        maps = _spaced(output["image_intermediates"])  # each (rows, width, height, breadth)
        layers = [layer.mean(dim=(2, 3), dtype=torch.float32) for layer in maps]
        # A convolutional network widens from layer to layer.
        widest = max(layer.shape[1] for layer in layers)
        layers = [pad(layer, (0, widest - layer.shape[1])) for layer in layers]
        return _finish(output["image_features"], layers, len(photos))

    def lengths(self, texts: Sequence[str]) -> list[int]:
        """The number of tokens at which each text is encoded."""
        tokens = self.tokenizer(list(texts))
        if not self.trims:
            return [tokens.shape[1]] * len(texts)
        steps = tokens.argmax(dim=1) // TOKEN_STEP + 1
        return (steps * TOKEN_STEP).clamp(max=tokens.shape[1]).tolist()

    @torch.inference_mode()
    def texts(self, texts: Sequence[str], length: int, rows: int) -> Encoded:
        """Features of at most `rows` texts that all have this `length`."""
        tokens = _fill(self.tokenizer(list(texts))[:, :length], rows).to(self.device)
        with self._lock:
            if self.trims:  # open_clip 3 does not cut its mask to the tokens
                self.model.text.attn_mask = self._mask[:length, :length]
            output = self.model.text.forward_intermediates(tokens, output_fmt="NLC")
        used = (tokens != self.padding).float()
        if self.causal:
            used[:, 0] = 0  # the start token has seen no text, and its activations are huge
        layers = [
            (layer.float() * used[..., None]).sum(dim=1)
            for layer in _spaced(output["text_intermediates"])
        ]
        return _finish(output["text_features"], layers, len(texts))

    def _square(self, photo: bytes) -> NDArray[np.uint8]:
        """Padded, since a crop would cut the ends off trousers."""
        size = np.broadcast_to(self.preprocessing["size"], 2)
        image = Image.open(io.BytesIO(photo)).convert("RGB")
        scale = min(size[1] / image.width, size[0] / image.height)
        fitted = image.resize([max(1, round(side * scale)) for side in image.size])
        square = Image.new("RGB", (size[1], size[0]), "white")
        square.paste(fitted, ((size[1] - fitted.width) // 2, (size[0] - fitted.height) // 2))
        return np.asarray(square)


def _load(weights: Weights) -> tuple[open_clip.CustomTextCLIP, Tokenizer]:
    scaling = _scaling(weights) if weights.bare else None
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("error", message="QuickGELU mismatch")
            model = open_clip.create_model(
                weights.model,
                None if ":" in weights.model else weights.pretrained,  # such names bring their own
                force_custom_text=True,  # the one form whose text tower takes trimmed tokens
                force_preprocess_cfg=scaling,
                require_pretrained=True,
            )
        tokenizer = _tokenizer(weights.model)
    except Exception as error:  # open_clip passes on whatever its downloader or a parser raises
        cause = str(error).strip().partition("\n")[0]
        raise MoorError(
            f"Cannot load the encoder {weights.model} with weights {weights.pretrained} "
            f"(features.model, features.pretrained): {cause}"
        ) from error
    if not isinstance(model.text, open_clip.transformer.TextTransformer):
        raise MoorError(f"features.model: {weights.model}'s text tower gives no inner layers.")
    return model, tokenizer


def _scaling(weights: Weights) -> dict[str, Any]:
    """A bare file does not say how its photos were scaled, but the model's published tags do."""
    tags = open_clip.list_pretrained_tags_by_model(weights.model)
    choice = f"Set features.tag to the one that the file comes from: {', '.join(tags)}."
    if weights.tag and weights.tag not in tags:
        raise MoorError(f"{weights.model} has no tag {weights.tag!r}. {choice}")
    chosen = [weights.tag] if weights.tag else tags
    published = [open_clip.get_pretrained_cfg(weights.model, tag) for tag in chosen]
    scalings = [{key: tuple(known[key]) for key in ("mean", "std")} for known in published]
    if any(scaling != scalings[0] for scaling in scalings):
        raise MoorError(f"The tags of {weights.model} scale photos differently. {choice}")
    return scalings[0] if scalings else {}


def _tokenizer(model: str) -> Tokenizer:
    if "hf_tokenizer_name" not in open_clip.get_model_config(model)["text_cfg"]:
        return open_clip.get_tokenizer(model)
    from transformers import PretrainedConfig

    # Otherwise transformers asks the hub for a config.json, which these models do not publish.
    return open_clip.get_tokenizer(model, config=PretrainedConfig())


def _fill(batch: Tensor, rows: int) -> Tensor:
    return batch[torch.arange(rows).clamp(max=len(batch) - 1)]


def _spaced(layers: list[Tensor]) -> list[Tensor]:
    return [layers[-(-len(layers) * step // LAYERS) - 1] for step in range(1, LAYERS + 1)]


def _finish(vectors: Tensor, layers: list[Tensor], count: int) -> Encoded:
    def unit(values: Tensor) -> NDArray[np.float16]:
        return normalize(values[:count].float(), dim=-1).half().cpu().numpy()

    return unit(vectors), unit(torch.stack(layers, dim=1))
