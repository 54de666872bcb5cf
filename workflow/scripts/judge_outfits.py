"""Table 6 and Figure 6's numbers."""

from typing import Any

from moor.compatibility import scorer as compatibility
from moor.evaluation.outfits import evaluate
from moor.preference import scorer as preference
from workflow.job import optional, output_folder, run
from workflow.recommender import job_recommender


def main(job: Any) -> None:
    taste = next(map(optional, job.input["preference_judge"]), None)
    match = next(map(optional, job.input["compatibility_judge"]), None)
    tables = evaluate(
        job_recommender(job),
        preference.load(taste) if taste else None,
        compatibility.load(match) if match else None,
        job.params["shoppers"],
        job.params["settings"]["seed"],
    )
    for name, table in zip(("outfits", "ablation"), tables, strict=True):
        table.to_csv(output_folder(job) / f"{name}.csv", index=False, float_format="%.6g")


if __name__ == "__main__":
    run(main, globals()["snakemake"])
