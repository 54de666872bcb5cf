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
    photos = Photos(Path(job.params["photos"]))
    settings = FeatureSettings(**job.params["features"])
    tables, out = Tables.load(data), output_folder(job)
    features = encode_catalogue(tables, photos, settings, cache, scratch=out)
    features.aligned(tables.item_ids).save(out)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
