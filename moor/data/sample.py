"""The shoppers that a very large shop's models are trained on. Ids are read a block at a time."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from moor.data.tables import hash_order

BLOCK = 500_000
EVERYONE = "everyone.parquet"  # beside a sample's tables: the interactions of all shoppers


def sampled_shoppers(interactions: Path, most_rows: int | None) -> pa.Array | None:
    """The first of `Tables.user_ids` whose training rows fit in `most_rows`; None if all do.

    So a shopper has the same position in a model of the sample as in the whole tables.
    """
    if most_rows is None or pq.read_metadata(interactions).num_rows <= most_rows:
        return None
    columns = ["user_id", "split"]
    rows = pq.read_table(interactions, columns=columns, read_dictionary=columns)
    counts = rows.filter(pc.field("split") == "train")["user_id"].to_pandas().value_counts()
    counts = counts[counts > 0]
    if counts.sum() <= most_rows:
        return None
    order = hash_order(counts.index)
    size = np.searchsorted(counts.to_numpy()[order].cumsum(), most_rows, "right")
    return pa.array(np.asarray(counts.index)[order[: max(size, 1)]], pa.large_string())


def write_sample(table: Path, shoppers: pa.Array, out: Path) -> None:
    """The rows of these shoppers, and those of no shopper: guests' and stylists'."""
    with pq.ParquetFile(table) as file, pq.ParquetWriter(out, file.schema_arrow) as writer:
        for block in file.iter_batches(BLOCK):
            users = block["user_id"]
            writer.write_batch(block.filter(pc.or_(users.is_null(), pc.is_in(users, shoppers))))
