"""Generate the demo shop, in the csv layout."""

from typing import Any

from moor.data.demo.shop import generate
from moor.data.settings import DemoSettings
from workflow.job import output_folder, run


def main(job: Any) -> None:
    generate(output_folder(job), DemoSettings(**job.params["settings"]), job.params["seed"])


if __name__ == "__main__":
    run(main, globals()["snakemake"])
