"""Train one preference or compatibility model."""

import shutil
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from moor.data.sample import EVERYONE
from moor.data.tables import Tables
from moor.errors import MoorError
from moor.features.store import Features
from moor.results.layout import WORK
from moor.results.share import share_folder
from workflow.job import optional, output_folder, results_folder, run
from workflow.own_models import register
from workflow.placing import place_model
from workflow.seals import key_of


def main(job: Any) -> None:
    data, out = Path(job.input["data"]), output_folder(job)
    serves_taste = (job.wildcards["fit"], job.wildcards["kind"]) == ("refit", "preference")
    if serves_taste and (data / EVERYONE).exists():
        with TemporaryDirectory(dir=out.parent) as sampled:
            train(job, Path(sampled))
            place_model("preference", Path(sampled), data, Path(job.input["features"]), out)
    else:
        train(job, out)


def train(job: Any, out: Path) -> None:
    tables = Tables.load(Path(job.input["data"]))
    # Where the split could not feed a first fit, the refit goes ahead without its choices.
    first_fit = next(map(optional, job.input["first_fit"]), None)
    rows = tables.interactions, tables.outfit_items
    if first_fit and all(table["split"].eq("train").all() for table in rows):
        share_folder(first_fit, out)
        return
    work = results_folder() / WORK
    checkpoints = work / "checkpoints" / output_folder(job).relative_to(work)
    kind, model = job.wildcards["kind"], job.params["model"]
    register(kind, model, job.params["module"])
    import_module(f"moor.{kind}.train").train(
        model,
        tables.all_as_training() if job.wildcards["fit"] == "refit" else tables,
        Features.load(Path(job.input["features"])),
        job.params["settings"],
        job.params["seed"],
        out,
        # A killed run resumes only from a checkpoint of the very same data, code and settings.
        checkpoints / f"{key_of(job)[:16]}.safetensors",
        first_fit,
    )
    shutil.rmtree(checkpoints, ignore_errors=True)
    if job.params["must_be_searchable"]:
        check_servable(model, import_module("moor.compatibility.scorer").load(out))


def check_servable(model: str, scorer: Any) -> None:
    vectors = getattr(scorer, "vectors", None)
    if vectors is None or not (np.linalg.norm(vectors, axis=1) <= 1.001).all():
        raise MoorError(
            f"{model} cannot be served: the search needs a score that is the dot product of two "
            "garments' vectors, each of length 1 at most."
        )


if __name__ == "__main__":
    run(main, globals()["snakemake"])
