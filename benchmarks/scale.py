"""Time and peak memory of each job on a generated shop: python -m benchmarks.scale FOLDER"""

import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import typer

from benchmarks.shops import hm_shop, outfit_shop

GARMENTS, SHOPPERS, OUTFITS = 142_737, 3_236, 216_785  # IQON3000's split
HM = 105_000, 1_400_000, 32_000_000  # the full set's articles, customers and purchases


def main(
    folder: Path,
    shoppers: int = 1,
    garments: int = 1,
    epochs: int = 2,
    cores: int = 1,
    shard_of: int = 0,
    hm: bool = False,
) -> None:
    """Build the main job in FOLDER, at IQON's size times --shoppers and --garments.

    --shard-of N leaves out the scoring and searches one shard in N. --hm builds the `data` target
    from a purchase file as long as H&M's.
    """
    source, results = folder.resolve() / "source", folder.resolve() / "results"
    if results.is_relative_to(Path.cwd()):  # as the workflow spells its outputs
        results = results.relative_to(Path.cwd())
    source.mkdir(parents=True)
    if hm:
        hm_shop(source, *HM, seed=0)
    else:
        outfit_shop(source, GARMENTS * garments, SHOPPERS * shoppers, OUTFITS * shoppers, seed=0)
    target = ["data" if hm else "recommend"]
    if shard_of:
        target = [f"{results}/work/shards/1-of-{shard_of}"]
    config = [f"dataset={'hm' if hm else 'csv'}", f"source={source}", f"results={results}"]
    config += [f"{model}={{epochs: {epochs}}}" for model in ("preference", "compatibility")]
    command = [str(Path(sys.executable).with_name("moor")), "run", *target, f"--cores={cores}"]
    subprocess.run([*command, "--config", *config], check=True)
    print(usage(results).round(2).to_string())


def usage(results: Path) -> pd.DataFrame:
    """Each job's seconds, and its peak resident memory in GB as Linux counts it."""
    rows, records = {}, results / "work/benchmarks"
    for file in sorted(records.rglob("*.tsv"), key=lambda file: file.stat().st_mtime):
        job = file.relative_to(records).with_suffix("")
        (peak,) = re.findall(r"ru_maxrss: (\d+)", (results / f"work/logs/{job}.log").read_text())
        rows[job] = {"seconds": pd.read_table(file)["s"].item(), "GB": int(peak) * 1024 / 1e9}
    return pd.DataFrame(rows).T


if __name__ == "__main__":
    typer.run(main)
