"""Train one preference or compatibility model."""

import shutil
from importlib import import_module
from pathlib import Path
from typing import Any

from moor.data.tables import Tables
from moor.digest import digest_path, digest_value
from moor.features.store import Features
from workflow.job import output_folder, required, run


def main(job: Any) -> None:
    tables = Tables.load(Path(job.input["data"]))
    first_fit = next(map(required, job.input["first_fit"]), None)
    model, settings, seed = (job.params[key] for key in ("model", "settings", "seed"))
    # A killed run resumes only from a checkpoint of the very same data, code and settings.
    key = digest_value([[digest_path(Path(path)) for path in job.input], model, settings, seed])
    checkpoints = Path(job.params["checkpoints"])
    import_module(f"moor.{job.wildcards['kind']}.train").train(
        model,
        tables.all_as_training() if first_fit else tables,
        Features.load(Path(job.input["features"])),
        settings,
        seed,
        output_folder(job),
        checkpoints / f"{key[:16]}.safetensors",
        first_fit,
    )
    shutil.rmtree(checkpoints, ignore_errors=True)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
