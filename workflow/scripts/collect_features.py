"""Gather the catalogue's features from the cache."""

from pathlib import Path
from typing import Any

from moor.data.photos import Photos
from moor.data.tables import Tables
from moor.features.encode import encode_catalogue
from moor.features.settings import FeatureSettings
from workflow.job import output_folder, run


def main(job: Any) -> None:
    data, cache = Path(job.input["data"]), Path(job.params["cache"]).expanduser()
    settings = FeatureSettings(**job.params["settings"])
    encode_catalogue(Tables.load(data), Photos(data), settings, cache).save(output_folder(job))


if __name__ == "__main__":
    run(main, globals()["snakemake"])
