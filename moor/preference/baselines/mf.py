"""Matrix factorisation with a garment bias, trained by BPR (Rendle et al. 2009)."""

from pydantic import PositiveFloat, PositiveInt

from moor.preference.baselines.pairwise import Pairwise, PairwiseSettings, fit_pairwise
from moor.preference.towers import Towers, embedding
from moor.task import Fitted, Task


class Settings(PairwiseSettings):
    learning_rate: PositiveFloat = 0.02
    batches: PositiveInt = 8
    epochs: PositiveInt = 200  # with many shoppers, it is still gaining at 50


class MF(Pairwise):
    def __init__(self, task: Task, settings: Settings) -> None:
        super().__init__()
        self.shoppers, self.garments = (
            embedding(count, settings.dimensions) for count in task.history.shape
        )
        self.bias = embedding(len(self.garments), 1, 0)

    def forward(self) -> Towers:
        return Towers(self.shoppers, self.garments, self.bias)


def fit(task: Task, settings: Settings) -> Fitted:
    return fit_pairwise(MF, task, settings)
