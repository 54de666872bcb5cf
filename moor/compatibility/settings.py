"""MMOC's settings, and the training settings that the baselines share with it."""

from typing import Annotated, Literal

from pydantic import Field, model_validator

from moor.strict_settings import RoleNames, Section

Modality = Literal["image", "text", "attributes", "collaborative"]
Width = Annotated[int, Field(ge=4, le=4096)]


class NetworkSettings(Section):
    """What every trained compatibility model has. A baseline overrides some defaults."""

    width: Width = Field(128, description="Hidden size")
    components: int | None = Field(
        64, ge=1, le=4096, description="Principal components kept of each CLIP layer; null: all"
    )
    dropout: float | None = Field(
        None, ge=0, lt=1, description="Dropout rate; null: from 0.4 on small data to 0.1 on large"
    )
    learning_rate: float = Field(4e-3, gt=0, le=1, description="AdamW's learning rate")
    weight_decay: float | None = Field(
        None, ge=0, le=10, description="AdamW's; null: from 0.3 on small data to 0.03 on large"
    )
    averaging: bool = Field(True, description="Keep a moving average of the weights")
    batch_size: int | None = Field(
        None, ge=2, le=65536, description="Outfits per step; null: 256, or more to fit max_steps"
    )
    max_steps: int = Field(
        320, ge=1, description="Steps in an epoch past which a null batch_size grows, to 1,024"
    )
    epochs: int | None = Field(
        None, ge=1, le=10000, description="Most epochs; null: from 30 on small data to 10 on large"
    )
    patience: int | None = Field(
        None,
        ge=1,
        description="Epochs without a validation gain to stop at; null: 5, or 2 on large data",
    )
    memory: int = Field(
        8192,
        ge=0,
        description="How many of the most worn garments also learn a vector of their own",
    )
    roles: RoleNames | None = Field(
        None, description="Roles to learn, such as [top, bottom]; null: all"
    )


class CompatibilitySettings(NetworkSettings):
    modalities: list[Modality] = Field(
        ["image", "text", "attributes", "collaborative"],
        min_length=1,
        description="Inputs to use, where the data has them",
    )
    layers: int = Field(1, ge=0, le=12, description="Cross-modal attention layers")
    heads: int = Field(4, ge=1, le=64, description="Attention heads; must divide width")
    dimensions: int | None = Field(
        128, ge=8, le=1024, description="Length of a garment's vector; null: no projection"
    )
    fusion: Literal["garment", "global"] = Field(
        "garment", description="Weigh modalities per garment, or the same for all"
    )
    role_embedding: bool = Field(True, description="Tell the network each garment's role")
    modality_dropout: float = Field(
        0.1, ge=0, lt=1, description="Chance to hide a garment's modality while training"
    )
    negatives: int | None = Field(
        None, ge=1, le=1024, description="Random partners per pair; null: the rest of the batch"
    )
    min_temperature: float = Field(0.05, gt=0, le=1, description="The temperature's lower bound")
    versatility: float = Field(
        0.0, ge=0, le=4, description="Weight of how often a garment is styled; 0: the match alone"
    )
    trained_on: str | None = Field(
        None, min_length=1, description="A results folder whose model to use, instead of training"
    )

    @model_validator(mode="after")
    def _heads_divide_width(self) -> CompatibilitySettings:
        if self.width % self.heads:
            raise ValueError(f"heads ({self.heads}) must divide width ({self.width})")
        return self
