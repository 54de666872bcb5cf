"""Tell a model that was trained on the split all that each shopper owns, without training."""

from pathlib import Path
from typing import Any

from workflow.job import output_folder, required, run
from workflow.placing import place_model


def main(job: Any) -> None:
    data, features = Path(job.input["data"]), Path(job.input["features"])
    model = required(job.input["model"])
    place_model(job.wildcards["kind"], model, data, features, output_folder(job))


if __name__ == "__main__":
    run(main, globals()["snakemake"])
