"""Score one shard of the pairs for the index."""

from typing import Any

from moor.search.bounds import save_strips, score_strips
from moor.search.index import Index
from workflow.job import output_folder, required, run, shard_of


def main(job: Any) -> None:
    layout = Index.load(required(job.input["layout"]))
    backend: dict[str, Any] = {}
    if job.resources["gpu"]:  # on a CPU, NumPy is as fast, and saves importing torch
        import torch

        from moor.device import best_device

        backend = {"xp": torch, "device": best_device()}
    save_strips(score_strips(layout, *shard_of(job), **backend), output_folder(job))


if __name__ == "__main__":
    run(main, globals()["snakemake"])
