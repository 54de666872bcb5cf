"""Generated shops of any size."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from PIL import Image
from pyarrow import csv

from moor.data.readers.hm import ARTICLE

STYLES = 200
COLOURS = ["black", "white", "grey", "brown", "beige", "green", "blue", "purple", "pink", "red"]
BLOCK = 1_000_000


def outfit_shop(
    folder: Path,
    garments: int,
    shoppers: int,
    outfits: int,
    seed: int,
    segments: int = 1,
    content: bool = False,
) -> None:
    """The csv layout. A shopper has three styles, and wears some bottoms again.

    With `content`, garments share a photo and a title by style, so that there is little to encode.
    Each garment still has its own row of features.
    """
    rng = np.random.default_rng(seed)
    is_top = rng.random(garments) < 0.7
    kind, appeal = 2 * rng.integers(STYLES, size=garments) + is_top, rng.lognormal(0, 1.2, garments)
    order = np.argsort(kind, kind="stable")
    edges = np.append(0, appeal[order].cumsum())
    limits = edges[np.searchsorted(kind[order], np.arange(2 * STYLES + 1))]

    def draw(kinds: np.ndarray) -> np.ndarray:
        points = rng.uniform(limits[kinds], limits[kinds + 1])
        return order[np.searchsorted(edges, points, "right").clip(max=garments) - 1]

    activity = rng.lognormal(0, 0.8, shoppers)
    user = np.sort(rng.choice(shoppers, outfits, p=activity / activity.sum()))
    style = rng.integers(STYLES, size=(shoppers, 3))[user, rng.integers(3, size=outfits)]
    tops, bottoms = draw(2 * style + 1), draw(2 * style)
    another = rng.integers(user.searchsorted(user), user.searchsorted(user, "right"))
    bottoms = np.where(rng.random(outfits) < 0.3, bottoms[another], bottoms)

    role = np.where(is_top, "top", "bottom")
    items = {
        "item_id": np.arange(garments),
        "role": role,
        "category": role + rng.integers(6, size=garments).astype("U1"),
        "colour": rng.choice(COLOURS, garments),
        "price": rng.integers(10, 200, garments),
    }
    if segments > 1:
        items["segment"] = np.strings.add("segment ", (kind // 2 % segments).astype("U3"))
    if content:
        names = np.strings.add("style ", (kind // 2).astype("U3"))
        items |= {"title": names, "image": np.strings.add(names, ".jpg")}
        for number in range(STYLES):
            pattern = Image.fromarray(rng.integers(256, size=(4, 4, 3), dtype=np.uint8))
            pattern.resize((64, 64)).save(folder / f"style {number}.jpg")
    worn = {
        "outfit_id": np.arange(outfits).repeat(2),
        "user_id": user.repeat(2),
        "item_id": np.column_stack([tops, bottoms]).ravel(),
    }
    for name, columns in ("items", items), ("outfits", worn):
        pd.DataFrame(columns).to_csv(folder / f"{name}.csv", index=False)


def hm_shop(folder: Path, articles: int, customers: int, purchases: int, seed: int) -> None:
    """H&M's layout. Three in five purchases are tops or bottoms, and a visit has three or four."""
    rng = np.random.default_rng(seed)
    ids = pd.array([f"{108_000_000 + 7 * n:010d}" for n in range(articles)], "str")
    groups = ["Garment Upper body", "Garment Lower body", "Accessories"]
    pd.DataFrame({"article_id": ids}).reindex(columns=list(ARTICLE)).assign(
        product_group_name=rng.choice(groups, articles, p=[0.4, 0.2, 0.4]),
        index_group_name=rng.choice(["Ladieswear", "Menswear"], articles, p=[0.9, 0.1]),
        colour_group_name=rng.choice(COLOURS, articles),
    ).to_csv(folder / "articles.csv", index=False)
    names = pa.array([rng.bytes(32).hex() for _ in range(customers)])
    days = pa.array(pd.date_range("2018-09-20", periods=734).strftime("%Y-%m-%d"))
    activity, appeal = (rng.lognormal(0, 1.2, count) for count in (customers, articles))
    with (folder / "transactions_train.csv").open("wb") as file:
        for start in range(0, purchases, BLOCK):
            size = min(BLOCK, purchases - start)
            visit = np.sort(rng.integers(size * 2 // 7, size=size))
            day = (start + visit * 7 // 2) * len(days) // purchases
            who = rng.choice(customers, size, p=activity / activity.sum())[visit]
            block = {
                "t_dat": days.take(day),
                "customer_id": names.take(who),
                "article_id": ids[rng.choice(articles, size, p=appeal / appeal.sum())],
                "price": rng.uniform(0.01, 0.08, size),
            }
            csv.write_csv(pa.table(block), file, csv.WriteOptions(include_header=not start))
