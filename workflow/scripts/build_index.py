"""Build the exact search's index."""

from pathlib import Path
from typing import Any

from moor.compatibility.scorer import load_vectors
from moor.data.tables import Tables
from moor.search.index import build_index
from moor.search.settings import IndexSettings
from workflow.job import output_folder, required, run


def main(job: Any) -> None:
    vectors = load_vectors(required(job.input["model"])).vectors
    tables, settings = Tables.load(Path(job.input["data"])), IndexSettings(**job.params["settings"])
    build_index(tables, vectors, settings, job.params["seed"], output_folder(job))


if __name__ == "__main__":
    run(main, globals()["snakemake"])
