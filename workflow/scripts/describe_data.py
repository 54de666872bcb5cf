"""Table 1."""

from pathlib import Path
from typing import Any

from moor.data.summary import dataset_table
from moor.data.tables import Tables
from workflow.job import output_folder, run


def main(job: Any) -> None:
    table = dataset_table(Tables.load(Path(job.input["data"])))
    table.to_csv(output_folder(job) / "dataset.csv", index=False)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
