"""HGUP's settings."""

from typing import Literal, Self

from pydantic import Field, model_validator

from moor.section import Section


class PreferenceSettings(Section):
    dimensions: int = Field(32, ge=2, le=512, description="Width of a node's vector")
    layers: int = Field(2, ge=1, le=6, description="HGT layers")
    heads: int = Field(2, ge=1, le=16, description="Attention heads; must divide dimensions")
    dropout: float = Field(0.2, ge=0, lt=1, description="Dropout rate")
    image: bool = Field(True, description="Give garments their CLIP image vector")
    text: bool = Field(True, description="Give garments their CLIP text vector")
    degrees: bool = Field(True, description="Tell each node how many interactions it has")
    garment_ids: bool = Field(False, description="Give each garment an id embedding")
    neighbours: int = Field(
        5, ge=0, le=100, description="Most similarity edges into a node; 0 for none"
    )
    shopper_threshold: float = Field(
        0.02, gt=0, le=1, description="Least Jaccard similarity of two linked shoppers"
    )
    garment_threshold: float = Field(
        0.3, gt=0, le=1, description="Least hybrid similarity of two linked garments"
    )
    behaviour_share: float = Field(
        0.5, ge=0, le=1, description="Weight of shared shoppers against shared attributes"
    )
    layer_fusion: bool = Field(True, description="Weigh all layers, rather than use the last")
    head: Literal["dot", "mlp"] = Field("dot", description="How two vectors give a score")
    loss: Literal["softmax", "bpr"] = Field("softmax", description="Ranking loss")
    folds: int = Field(
        5, ge=1, le=20, description="Parts of the interactions hidden in turn; 1 hides none"
    )
    mix: bool = Field(
        True, description="Add linear, content, popularity and repeat scores to the graph's"
    )
    averaging: bool = Field(True, description="Keep a running mean of the weights, not the last")
    learning_rate: float = Field(0.02, gt=0, le=1, description="Adam's step size")
    l2: float = Field(2, ge=0, description="Strength of the L2 penalty")
    batch_size: int | None = Field(
        None, ge=1, description="Interactions per step, raised on large data; null for a whole fold"
    )
    epochs: int = Field(40, ge=1, description="Most epochs")
    patience: int = Field(8, ge=1, description="Epochs without a validation gain before stopping")

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.dimensions % self.heads:
            raise ValueError(f"heads ({self.heads}) must divide dimensions ({self.dimensions})")
        if self.head == "mlp" and self.loss == "softmax":
            raise ValueError("head: mlp needs loss: bpr")
        return self
