"""Whole builds, beside those of version 0.1.0. They use every core, and need this git history."""

import os
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path

import psutil

from benchmarks.timing import Row
from moor.installation import ROOT
from moor.results import layout
from moor.results.release import Release

COMMIT = "9fa8c4f"


def main_job(release: Release) -> Iterator[Row]:
    """From the source of these results to every shopper's list, with each version's defaults."""
    source = Path(release.settings("source")).resolve()
    words = "recommend", "--config", f"dataset={release.settings('dataset')}", f"source={source}"
    with _released() as old:
        theirs = _build(old, *words)
    yield Row("The main job", COMMIT, theirs, _build(ROOT, *words))


def first_outfits(_: Release) -> Iterator[Row]:
    """From the start of the demo's whole study until its lists are published."""
    with _released() as old:
        theirs = _build(old, "all", "--config")
    yield Row("The demo's first outfits", COMMIT, theirs, _build(ROOT, "all", "--config"))


@contextmanager
def _released() -> Iterator[Path]:
    archive = subprocess.check_output(["git", "archive", COMMIT], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder)
        yield Path(folder)


def _build(code: Path, *words: str) -> float:
    """Seconds until a new results folder has lists. Nothing is cached or compiled beforehand."""
    with tempfile.TemporaryDirectory() as scratch, Path(scratch, "log").open("w") as log:
        results, started = Path(scratch, "results"), time.perf_counter()
        run = psutil.Popen(
            [
                sys.executable,
                "-c",
                "from moor.cli import app; app()",
                "run",
                *words,
                f"{results=!s}",
            ],
            cwd=code,
            env=os.environ | {"PYTHONPATH": str(code), "NUMBA_CACHE_DIR": f"{scratch}/numba"},
            stdout=log,
            stderr=log,
        )
        while run.poll() is None and not (results / layout.RECOMMENDATIONS).exists():
            time.sleep(0.2)
        seconds = time.perf_counter() - started
        with suppress(psutil.NoSuchProcess):
            for process in (running := [*run.children(recursive=True), run]):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            psutil.wait_procs(running, timeout=10)
        if not (results / layout.RECOMMENDATIONS).exists():
            raise RuntimeError(f"The build in {code} failed:\n{Path(log.name).read_text()[-2000:]}")
        return seconds
