"""Join the shards' bounds into the exact search's index."""

from typing import Any

from moor.search.bounds import load_strips, with_bounds
from moor.search.index import Index
from workflow.job import output_folder, required, run


def main(job: Any) -> None:
    strips = (strip for shard in job.input["shards"] for strip in load_strips(required(shard)))
    with_bounds(Index.load(required(job.input["layout"])), strips).save(output_folder(job))


if __name__ == "__main__":
    run(main, globals()["snakemake"])
