"""A generated shop, written in the `csv` layout. Nothing in it is real."""

from pathlib import Path

import numpy as np
import pandas as pd

from moor.data.demo.cloth import COLOURS, PATTERNS, WASHES, dye
from moor.data.demo.shoppers import Indices, Simulation
from moor.data.demo.sketch import Sketch
from moor.data.demo.styles import STYLES, TOPS, Style
from moor.data.settings import DemoSettings

SHARES = {
    ("women", "top"): 0.35,
    ("women", "bottom"): 0.27,
    ("men", "top"): 0.23,
    ("men", "bottom"): 0.15,
}
STAPLES = [
    "black",
    "white",
    "grey",
    "charcoal",
    "cream",
    "sand",
    "camel",
    "chocolate",
    "navy",
    "olive",
]
LOOSE_PURCHASES = 0.3  # per outfit of a shopper
TRIES = 4  # to find a pair that nobody has worn, since a repeated pair cannot be held out
FIRST_DAY = np.datetime64("2025-01-01")


def generate(out: Path, settings: DemoSettings, seed: int) -> None:
    """Write items.csv, outfits.csv, interactions.csv and images/ into `out`."""
    rng = np.random.default_rng(seed)
    stock = _stock(settings.garments, rng)
    items = _listing(stock, rng)
    outfits, purchases = _history(stock, items["item_id"], settings, rng)
    _draw(stock.assign(image=items["image"]), out)
    for name, table in (("items", items), ("outfits", outfits), ("interactions", purchases)):
        table.to_csv(out / f"{name}.csv", index=False)


def _stock(garments: int, rng: np.random.Generator) -> pd.DataFrame:
    """Garments as positions in STYLES, COLOURS and PATTERNS. Looks repeat only once used up."""
    counts = 2 + np.diff(np.round((garments - 8) * np.cumsum([0, *SHARES.values()]))).astype(int)
    parts = []
    for (segment, role), count in zip(SHARES, counts, strict=True):
        looks = pd.DataFrame(
            [
                (s, c, p, odds)
                for s, style in enumerate(STYLES)
                if (style in TOPS) == (role == "top") and (style.for_men or segment == "women")
                for c, colour in enumerate(COLOURS)
                for p, pattern in enumerate(PATTERNS)
                if (odds := _odds(style, colour, pattern, segment))
            ],
            columns=["style", "colour", "pattern", "odds"],
        )
        order = np.argsort(rng.exponential(1 / looks["odds"]))
        parts.append(looks.iloc[np.resize(order, count)].assign(segment=segment, role=role))
    return pd.concat(parts).sample(frac=1, random_state=rng, ignore_index=True)


def _odds(style: Style, colour: str, pattern: str, segment: str) -> float:
    """How likely the shop is to stock this look."""
    if pattern != "plain" and pattern not in style.patterns.split():
        return 0
    if style.fabric == "denim":
        return 20 * (colour in [*WASHES, "black", "charcoal", "cream"])
    if colour in WASHES:
        return 0
    bright = (
        1 if style in TOPS or style.category == "Skirt" else 0.25 if segment == "women" else 0.04
    )
    return (1 if colour in STAPLES else bright) * (1 if pattern == "plain" else 0.35)


def _listing(stock: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    styles = pd.DataFrame(STYLES).iloc[stock["style"]].reset_index(drop=True)
    colour = stock["colour"].map(dict(enumerate(COLOURS)))
    pattern = stock["pattern"].map(dict(enumerate(PATTERNS)))
    name = colour.str.capitalize() + " " + (pattern + " ").replace("plain ", "") + styles["name"]
    occasion = pd.cut(
        styles["formality"],
        [-1, 0.5, 1.6, 2.4, 3],
        labels=["days off", "every day", "evenings out", "the office"],
    )
    season = pd.cut(
        styles["warmth"], [-1, 0.5, 1.3, 2], labels=["summer", "any season", "cold weather"]
    )
    return pd.DataFrame(
        {
            "item_id": [f"{n:05d}" for n in range(1, len(stock) + 1)],
            "role": stock["role"],
            "category": styles["category"],
            "colour": colour,
            "title": name,
            "description": pattern.str.capitalize()
            + " "
            + styles["fabric"]
            + ", for "
            + occasion.astype("str")
            + " in "
            + season.astype("str")
            + ".",
            "image": "images/" + name.str.lower().str.replace(" ", "-") + ".jpg",
            "price": np.round(styles["price"] * rng.uniform(0.85, 1.2, len(stock)) / 5) * 5 - 0.05,
            "segment": stock["segment"],
        }
    )


def _history(
    stock: pd.DataFrame, item_ids: pd.Series, settings: DemoSettings, rng: np.random.Generator
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows of outfits.csv and of interactions.csv."""
    simulation = Simulation(stock, settings.shoppers, rng)
    shoppers = np.arange(settings.shoppers)
    each = 1 + rng.poisson((settings.outfits_each - 1) * rng.gamma(6, 1 / 6, len(shoppers)))
    wearers = np.concatenate([np.full(settings.stylist_outfits, -1), shoppers.repeat(each)])
    buyers = shoppers.repeat(rng.poisson(LOOSE_PURCHASES * each))
    names = np.array(
        [f"shopper-{n + 1:0{max(3, len(str(len(shoppers))))}d}" for n in shoppers] + [""]
    )

    def rows(who: Indices, garments: Indices, days: Indices) -> pd.DataFrame:
        time = np.where(who >= 0, FIRST_DAY + days, np.datetime64("NaT"))
        return pd.DataFrame(
            {"item_id": item_ids.to_numpy()[garments], "user_id": names[who], "time": time}
        )

    def for_men(who: Indices) -> Indices:  # one in three
        return np.where(who >= 0, who, np.arange(len(who))) % 3 == 2

    tops, bottoms, bought = np.empty_like(wearers), np.empty_like(wearers), np.empty_like(buyers)
    for segment, garments in stock.groupby("segment"):
        here = for_men(wearers) == (segment == "men")
        rails = garments.groupby("role").groups
        rest = rng.permutation(np.flatnonzero(here))
        for _ in range(TRIES):
            done = np.setdiff1d(np.flatnonzero(here), rest)
            tops[rest] = simulation.choose(wearers[rest], rails["top"].to_numpy())
            bottoms[rest] = simulation.choose(wearers[rest], rails["bottom"].to_numpy(), tops[rest])
            order = np.concatenate([done, rest])
            rest = order[pd.Index(tops[order] * len(stock) + bottoms[order]).duplicated()]
        here = for_men(buyers) == (segment == "men")
        bought[here] = simulation.choose(buyers[here], garments.index.to_numpy())

    days = rng.integers(365, size=len(wearers))
    outfits = pd.concat([rows(wearers, half, days) for half in (tops, bottoms)]).sort_index(
        kind="stable"
    )
    outfits.insert(0, "outfit_id", [f"outfit-{n + 1:05d}" for n in outfits.index])
    purchases = rows(buyers, bought, rng.integers(365, size=len(buyers)))
    return outfits, purchases[["user_id", "item_id", "time"]]


def _draw(stock: pd.DataFrame, out: Path) -> None:
    (out / "images").mkdir(parents=True, exist_ok=True)
    for style, looks in stock.drop_duplicates("image").groupby("style"):
        sketch = Sketch()
        STYLES[style].draw(sketch)
        for colour, pattern, image in looks[["colour", "pattern", "image"]].to_numpy():
            dye(sketch, list(COLOURS)[colour], PATTERNS[pattern]).save(
                out / image, quality=95, subsampling=0
            )
