"""How a source is read, filtered and split."""

import codecs
import re
from typing import Literal, Self

from pydantic import ConfigDict, Field, field_validator, model_validator

from moor.roles import ROLES, role_named
from moor.strict_settings import RoleNames, Section

Column = Literal[
    "item_id",
    "role",
    "category",
    "colour",
    "title",
    "description",
    "image",
    "price",
    "segment",
    "product_id",
    "in_stock",
    "url",
    "variant_id",
    "variants",
    "outfit_id",
    "user_id",
    "split",
    "time",
    "quantity",
]


class HarmonySettings(Section):
    monochromatic: float = Field(
        default=15,
        ge=0,
        le=180,
        description="Largest hue difference, in degrees, called Monochromatic",
    )
    similar: float = Field(default=45, ge=0, le=180, description="The same for Similar")
    analogous: float = Field(default=90, ge=0, le=180, description="The same for Analogous")
    contrasting: float = Field(
        default=150,
        ge=0,
        le=180,
        description="The same for Contrasting; beyond it is Complementary",
    )
    min_chroma: float = Field(
        default=0.12,
        ge=0,
        le=1,
        description="A colour with less chroma is achromatic, and so Neutral",
    )

    @property
    def limits(self) -> list[float]:
        return [self.monochromatic, self.similar, self.analogous, self.contrasting]

    @model_validator(mode="after")
    def _ascending(self) -> Self:
        if self.limits != sorted(self.limits):
            raise ValueError("the angles must rise from monochromatic to contrasting")
        return self


class DemoSettings(Section):
    garments: int = Field(
        default=600, ge=8, le=2_000_000, description="Garments in the generated shop"
    )
    shoppers: int = Field(default=240, ge=0, le=2_000_000, description="Simulated shoppers")
    outfits_each: int = Field(
        default=18, ge=1, le=1000, description="Outfits per shopper, on average"
    )
    stylist_outfits: int = Field(
        default=1200, ge=0, le=10_000_000, description="Outfits that follow the shop's rules alone"
    )


class DataSettings(Section):
    # YAML reads a category code such as 11 as a number.
    model_config = ConfigDict(coerce_numbers_to_str=True)

    photos: str | None = Field(
        default=None,
        description="The folder of photos; nothing outside it is read. Default: the source",
    )
    photo_hosts: list[str] = Field(
        default=[], description="Hosts to download photos from, such as [cdn.shopify.com]"
    )
    columns: dict[str, Column] = Field(
        default={},
        description="Your column names and ours, such as {SKU: item_id, Customer: user_id}",
    )
    roles: dict[str, str | None] = Field(
        default={},
        description="Your categories and their roles, such as {Blazers: outerwear}; null leaves "
        "one out. Overrules the data",
    )
    segments: dict[str, str] = Field(
        default={}, description="Your categories and their segments, such as {Ties: men}"
    )
    only_roles: RoleNames | None = Field(
        default=None, description="Roles to keep, such as [top, bottom]. Default: all"
    )
    tops: list[str] | None = Field(
        default=None, description="Categories that are tops. Default: the roles that the data gives"
    )
    bottoms: list[str] | None = Field(default=None, description="Categories that are bottoms")
    encoding: str | None = Field(
        default=None, description="Encoding of your text files that are not Unicode, such as cp1252"
    )
    decimal: Literal["point", "comma"] | None = Field(
        default=None, description="Decimal mark in prices, for files that leave it open (1,234)"
    )
    dates: Literal["day_first", "month_first", "year_first"] | None = Field(
        default=None, description="Order within dates, for files that leave it open (01/02/2024)"
    )
    unknown_ids: Literal["stop", "skip"] = Field(
        default="stop", description="What to do with a row whose garment is not in the catalogue"
    )
    guests: list[str] | None = Field(
        default=None,
        description="Ids that stand for no one shopper, such as [POS]. Default: detected",
    )
    polyvore: Literal["nondisjoint", "disjoint"] = Field(
        default="nondisjoint", description="Which published split of Polyvore Outfits to read"
    )
    min_outfits: int = Field(default=0, ge=0, description="Leave out shoppers with fewer outfits")
    max_outfits: int | None = Field(
        default=None, ge=1, description="Leave out shoppers with more outfits"
    )
    split: Literal["random", "time"] = Field(
        default="random", description="How to draw the 8:1:1 split where the data gives none"
    )
    training_rows: int | None = Field(
        default=2_000_000,
        ge=1,
        description="Most interactions to train on; a larger shop trains on a sample of shoppers",
    )
    refit: bool | None = Field(
        default=None,
        description="Serve models trained again on all the data; null: yes, but not for the demo",
    )
    harmony: HarmonySettings = Field(
        default=HarmonySettings(), description="The colour-harmony types"
    )
    demo: DemoSettings = Field(
        default=DemoSettings(), description="The size of the generated demo shop"
    )

    @field_validator("photo_hosts", mode="before")
    @classmethod
    def _host_names(cls, hosts: object) -> object:
        if not isinstance(hosts, str | list):
            return hosts
        listed = [hosts] if isinstance(hosts, str) else hosts
        names = [re.sub(r"^https?://|/$", "", str(host).strip().lower()) for host in listed]
        for name in names:
            if not re.fullmatch(r"[\w.:-]+", name):
                raise ValueError(f"{name!r} is not the name of a host, such as cdn.shopify.com")
        return names

    @field_validator("roles")
    @classmethod
    def _known_roles(cls, roles: dict[str, str | None]) -> dict[str, str | None]:
        for category, role in roles.items():
            if role is not None and not role_named(role):
                choices = ", ".join(ROLES)
                raise ValueError(f"{category!r} has the role {role!r}; choose {choices} or null")
        return {category: role and role_named(role) for category, role in roles.items()}

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str | None) -> str | None:
        try:
            return name and codecs.lookup(name).name.removesuffix("-sig")
        except LookupError:
            raise ValueError("no such encoding") from None

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.max_outfits is not None and self.max_outfits < self.min_outfits:
            raise ValueError("max_outfits is below min_outfits")
        tops, bottoms = (
            {name.strip().casefold() for name in names or ()} for names in (self.tops, self.bottoms)
        )
        if both := sorted(tops & bottoms):
            raise ValueError(f"category {both[0]!r} is listed under both tops and bottoms")
        return self
