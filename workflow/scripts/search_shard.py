"""Find the fronts and lists of one shard of the shoppers."""

from typing import Any

from moor.results.layout import FRONTS, RECOMMENDATIONS
from moor.serving.batch import search_shard
from workflow.job import output_folder, run, shard_of
from workflow.recommender import job_recommender


def main(job: Any) -> None:
    frames = search_shard(job_recommender(job), *shard_of(job))
    for name, frame in zip((FRONTS, RECOMMENDATIONS), frames, strict=True):
        frame.to_parquet(output_folder(job) / name, index=False)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
