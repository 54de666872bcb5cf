"""Filter the shoppers and split the data. The models get the tables less what they may not read."""

from pathlib import Path
from typing import Any

import pandas as pd

from moor.data.sample import EVERYONE, sampled_shoppers, write_sample
from moor.data.settings import DataSettings
from moor.data.split_tables import write_split
from moor.data.tables import NAMES
from moor.results.same_shop import check_same_shop
from moor.results.share import share
from moor.task import MODEL_COLUMNS
from workflow.job import logger, output_folder, results_folder, run


def main(job: Any) -> None:
    settings, data = DataSettings(**job.params["settings"]), output_folder(job)
    write_split(Path(job.input["source"]), settings, job.params["seed"], data)
    check_same_shop(results_folder(), data, job.params["dataset"])

    training, (items, *others) = output_folder(job, 1), (f"{name}.parquet" for name in NAMES)
    pd.read_parquet(data / items, columns=MODEL_COLUMNS).to_parquet(training / items, index=False)
    interactions = data / "interactions.parquet"
    shoppers = sampled_shoppers(interactions, settings.training_rows)
    for file in others:
        if shoppers is None:
            share(data / file, training / file)
        else:
            write_sample(data / file, shoppers, training / file)
    if shoppers is not None:
        share(interactions, training / EVERYONE)
        logger.info("The models train on %d of the shoppers (data.training_rows)", len(shoppers))


if __name__ == "__main__":
    run(main, globals()["snakemake"])
