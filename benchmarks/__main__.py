"""Each stage beside the stock way: make bench"""

from pathlib import Path

import pandas as pd
import torch
import typer
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from benchmarks.builds import first_outfits, main_job
from benchmarks.encoding import encoding
from benchmarks.ranking import ranking
from benchmarks.search import fronts
from benchmarks.training import hgup_step, hgup_training, mmoc_training
from benchmarks.whole_outfits import whole_fronts
from moor.errors import MoorError
from moor.results.release import Release


def main(
    large: Path = Path("results/iqon3000_split"),
    styled: Path = Path("results/mango"),
    only: str = "",
) -> None:
    """--large has been built with `recommend`, and --styled has photos and outfits.

    --only names some of these, with commas: encoding, hgup_step, ranking, fronts, whole_fronts,
    mmoc_training, hgup_training, main_job, first_outfits.
    """
    stages = {
        encoding: styled,
        hgup_step: large,
        ranking: large,
        fronts: large,
        whole_fronts: styled,
        mmoc_training: styled,
        hgup_training: large,
        main_job: large,
        first_outfits: large,
    }
    named = {stage.__name__: stage for stage in stages}
    wanted = only.split(",") if only else list(named)
    if unknown := set(wanted) - named.keys():
        raise typer.BadParameter(f"there is no stage called {min(unknown)}")
    try:
        chosen = {named[name]: Release.open(stages[named[name]]) for name in wanted}
    except MoorError as error:
        raise typer.BadParameter(f"{error}. See docs/performance.md.") from None
    torch.set_num_threads(1)
    with threadpool_limits(1):
        progress = tqdm(chosen.items(), unit="stage")
        table = pd.DataFrame(row for stage, release in progress for row in stage(release))
    table.insert(4, "times faster", table["peer_seconds"] / table["our_seconds"])
    print(table.to_string(index=False, float_format="{:.4g}".format))


if __name__ == "__main__":
    typer.run(main)
