"""Pair AUC of the two scores together, where the data set gives negatives."""

from pathlib import Path
from typing import Any

from moor.compatibility import scorer as compatibility
from moor.data.tables import Tables
from moor.evaluation.pairs import mixed
from moor.preference import scorer as preference
from workflow.job import output_folder, required, run


def main(job: Any) -> None:
    table = mixed(
        preference.load(required(job.input["preference"])),
        compatibility.load(required(job.input["compatibility"])),
        Tables.load(Path(job.input["data"])),
    )
    table.to_csv(output_folder(job) / "pairs.csv", index=False, float_format="%.6g")


if __name__ == "__main__":
    run(main, globals()["snakemake"])
