"""Read and check a source folder."""

from pathlib import Path
from typing import Any

from moor.data.read import read
from moor.data.settings import DataSettings
from workflow.job import output_folder, run


def main(job: Any) -> None:
    settings = DataSettings(**job.params["settings"])
    read(
        job.params["dataset"], Path(job.params["source"]), settings, output_folder(job), job.threads
    )


if __name__ == "__main__":
    run(main, globals()["snakemake"])
