"""Time and peak memory of each job on a generated shop: python -m benchmarks.scale FOLDER"""

import re
import sys
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import pandas as pd
import psutil
import typer

from benchmarks.shops import hm_shop, outfit_shop

GARMENTS, SHOPPERS, OUTFITS = 142_737, 3_236, 216_785  # IQON3000's split
HM = 105_000, 1_400_000, 32_000_000  # the full set's articles, customers and purchases


def main(
    folder: Path,
    shoppers: int = 1,
    garments: int = 1,
    segments: int = 1,
    content: bool = False,
    epochs: int = 2,
    cores: int = 1,
    hm: bool = False,
    target: str = "recommend",
) -> None:
    """Build TARGET in FOLDER, at IQON's size times --shoppers and --garments.

    --content gives each garment a photo and a text. --hm makes a purchase file as long as H&M's
    instead. A FOLDER that has its source already keeps it. --target may name several, with commas.
    """
    source, results = folder.resolve() / "source", folder.resolve() / "results"
    if not source.exists():
        source.mkdir(parents=True)
        sizes = GARMENTS * garments, SHOPPERS * shoppers, OUTFITS * shoppers
        hm_shop(source, *HM, seed=0) if hm else outfit_shop(source, *sizes, 0, segments, content)
    config = [f"dataset={'hm' if hm else 'csv'}", f"source={source}", f"results={results}"]
    config += [f"{model}={{epochs: {epochs}}}" for model in ("preference", "compatibility")]
    command = [str(Path(sys.executable).with_name("moor")), "run", *target.split(",")]
    peaks = private_peaks(psutil.Popen([*command, f"--cores={cores}", "--config", *config]))
    print(usage(results).round(2).to_string(), end="\n\n")
    print(peaks.rename("GB, without mapped files").round(2).to_frame().to_string())


def private_peaks(run: psutil.Popen) -> pd.Series:
    """The most memory that each script, and the whole run, held and could not have given back."""
    peaks: dict[str, float] = defaultdict(float)
    while run.poll() is None:
        held: dict[str, float] = defaultdict(float)
        with suppress(psutil.Error):
            for process in run, *run.children(recursive=True):
                memory, words = process.memory_info(), " ".join(process.cmdline())
                for name in "whole run", *re.findall(r"\.(\w+)\.py$", words):
                    held[name] += (memory.rss - memory.shared) / 1e9
        peaks |= {name: max(peaks[name], size) for name, size in held.items()}
        time.sleep(0.2)
    if run.returncode:
        raise typer.Exit(run.returncode)
    return pd.Series(peaks)


def usage(results: Path) -> pd.DataFrame:
    """Each job's seconds, and its peak resident memory in GB, which counts mapped files too."""
    rows, records = {}, results / "work/benchmarks"
    for file in sorted(records.rglob("*.tsv"), key=lambda file: file.stat().st_mtime):
        job = file.relative_to(records).with_suffix("")
        (peak,) = re.findall(r"ru_maxrss: (\d+)", (results / f"work/logs/{job}.log").read_text())
        rows[job] = {"seconds": pd.read_table(file)["s"].item(), "GB": int(peak) * 1024 / 1e9}
    return pd.DataFrame(rows).T


if __name__ == "__main__":
    typer.run(main)
