"""Join the shards' fronts and lists."""

from typing import Any

import pandas as pd

from moor.results.layout import FRONTS, RECOMMENDATIONS
from workflow.job import output_folder, required, run

ROW_GROUP = 4096  # small, so that a filter on user_id reads little more than that shopper's rows


def main(job: Any) -> None:
    for name in (FRONTS, RECOMMENDATIONS):
        shards = [pd.read_parquet(required(shard) / name) for shard in job.input["shards"]]
        # An empty shard's columns have no types to join by.
        rows = pd.concat([shard for shard in shards if len(shard)] or shards)
        rows = rows.sort_values("user_id", kind="stable")
        rows.to_parquet(output_folder(job) / name, index=False, row_group_size=ROW_GROUP)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
