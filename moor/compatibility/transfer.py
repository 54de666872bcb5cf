"""Use a model that was trained on another data set."""

import shutil
from pathlib import Path

from moor.compatibility import content, saved, scorer
from moor.compatibility.embed import embed_garments
from moor.compatibility.job import Job
from moor.errors import MoorError
from moor.results.layout import COMPATIBILITY
from moor.results.release import Release


def transfer(results: Path, job: Job) -> None:
    """Copy the MMOC in `results` into `job.out`, with vectors for this catalogue."""
    try:
        release = Release.open(results)
        if not release.has(COMPATIBILITY):
            raise MoorError(f"{results} has no compatibility model.")
        source = release.path / COMPATIBILITY
        vectors = embed_garments(source, job.tables.items, job.features)
    except MoorError as error:
        raise MoorError(f"compatibility.trained_on: {error}") from None
    for name in (scorer.CARD, saved.WEIGHTS, content.FILE):
        shutil.copyfile(source / name, job.out / name)
    scorer.VectorScorer(vectors).save(job.out)
    (job.out / "note.txt").write_text(f"Trained on {release.settings('dataset')}.")
