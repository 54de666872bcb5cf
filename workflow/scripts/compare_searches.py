"""Table 5."""

from typing import Any

from moor.evaluation.search import evaluate
from workflow.job import output_folder, run
from workflow.recommender import job_recommender


def main(job: Any) -> None:
    table = evaluate(job_recommender(job), job.params["shoppers"], job.params["settings"]["seed"])
    table.to_csv(output_folder(job) / "search.csv", index=False, float_format="%.6g")


if __name__ == "__main__":
    run(main, globals()["snakemake"])
