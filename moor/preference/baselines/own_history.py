"""A shopper's own garments, the most used first, and then the popular ones."""

from dataclasses import replace

from moor.preference.baselines import popularity
from moor.preference.task import Fitted, Task
from moor.section import Section

Settings = Section


def fit(task: Task, settings: Settings) -> Fitted:
    return replace(popularity.fit(task, settings), term=task.counts * (task.popularity.max() + 1))
