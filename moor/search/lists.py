"""From fronts to a list that a stylist would show."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from moor.search.looks import Looks
from moor.search.outfits import Outfits
from moor.search.query import Query
from moor.search.scale import Scale
from moor.search.settings import ListSettings

Search = Callable[[Query], Outfits]

BAND = 0.05  # a front's balanced part: the outfits within this much utility of its best


def make_list(
    search: Search,
    query: Query,
    front: Outfits,
    looks: Looks,
    k: int,
    balance: float,
    settings: ListSettings,
) -> Outfits:
    """Up to `k` outfits, best first, starting from the query's `front`.

    There are fewer only if no `k` feasible outfits keep to `settings.max_repeats`.
    """
    if not len(front):
        return front
    stylist = Stylist(search, query, Scale.of(query, front), balance, settings)
    stylist.offer(front)
    for eye in (looks, looks.blind()):
        stylist.fill(k, eye)
    chosen = stylist.chosen
    if len(chosen) < k:
        chosen = _repacked(chosen, stylist.spares(k), k, settings.max_repeats)
    return stylist.scale.ranked(chosen, balance)


def completions(query: Query, garment: int, looks: Looks, k: int, balance: float) -> Outfits:
    """The best `k` outfits with one garment. Look-alike partners only make up the number."""
    outfits = query.around(garment)
    if not len(outfits):
        return outfits
    outfits = Scale.of(query, outfits).ranked(outfits, balance)
    partners = outfits.bottom if query.garments.is_top[garment] else outfits.top
    distinct: list[int] = []
    for row, partner in enumerate(partners):
        if len(distinct) == k:
            break
        if not looks.alike(partner, partners[distinct]).any():
            distinct.append(row)
    others = np.delete(np.arange(len(outfits)), distinct)
    return outfits[np.sort([*distinct, *others[: k - len(distinct)]])]


def plain_list(search: Search, query: Query, k: int, balance: float) -> Outfits:
    """The `k` outfits with the highest weighted sum, without any rule of a list."""
    front = search(query)
    if not len(front):
        return front
    scale, seen = Scale.of(query, front), np.zeros_like(query.allowed)
    chosen = Outfits.none()
    while len(front):
        best = scale.ranked(front, balance, 1)
        if len(chosen) == k and scale.utility(best, balance) <= scale.utility(chosen, balance)[-1]:
            break
        # Any better outfit has one of these two garments, or is in a later front.
        for garment in (best.top[0], best.bottom[0]):
            chosen = Outfits.join([chosen, query.without(seen).around(garment)])
            seen[garment] = True
        chosen = scale.ranked(chosen, balance, k)
        front = search(query.without(seen))
    return chosen


class Stylist:
    """Picks one outfit at a time, from the earliest front that has one which suits the list."""

    def __init__(
        self, search: Search, query: Query, scale: Scale, balance: float, settings: ListSettings
    ) -> None:
        self.search, self.query, self.settings = search, query, settings
        self.scale, self.balance = scale, balance
        self.chosen = self.offered = Outfits.none()
        self._best_with: dict[int, Outfits] = {}

    def offer(self, front: Outfits) -> None:
        front = self.scale.ranked(front, self.balance)
        utility = self.scale.utility(front, self.balance)
        self.offered = Outfits.join([self.offered, front[utility >= utility[0] - BAND]])

    def fill(self, k: int, looks: Looks) -> None:
        """Add outfits until there are `k`, or none is left that `looks` can tell from them."""
        self.looks, self.spent = looks, np.zeros_like(self.query.allowed)
        self.hopeless: set[object] = set()
        while len(self.chosen) < k:
            self.spent[self.chosen.top] = self.spent[self.chosen.bottom] = True
            pick = next(filter(None, self._picks(k)), None)
            if pick is None:
                return
            self.chosen = Outfits.join([self.chosen, pick])

    def spares(self, k: int) -> Outfits:
        """The best outfits with each listed garment: what is left once the fronts run out."""
        for garment in [*self.chosen.top, *self.chosen.bottom]:
            if garment not in self._best_with:
                outfits = self.query.around(garment)
                self._best_with[garment] = self.scale.ranked(outfits, self.balance, 2 * k)
        return self.scale.ranked(Outfits.join(list(self._best_with.values())), self.balance)

    def _picks(self, k: int) -> Iterator[Outfits | None]:
        for wish, query in self._wishes():
            yield self._first(self.offered, query)
            if wish not in self.hopeless:
                yield self._from_later_front(query)
                self.hopeless.add(wish)
        spares = self.spares(k)
        for _, query in self._wishes():
            yield self._first(spares, query)

    def _wishes(self) -> Iterator[tuple[object, Query]]:
        """What the next outfit should be like, each with a key, from the most demanding down."""
        chosen, query = self.chosen, self.query
        category, owned = query.garments.category, query.owned
        used = sorted(set(zip(category[chosen.top], category[chosen.bottom], strict=True)))
        all_new = np.count_nonzero(~(owned[chosen.top] | owned[chosen.bottom]))
        size = len(chosen) + 1
        vary = len(used) < round(self.settings.variety * size, 6)
        renew = all_new < int(round(self.settings.all_new * size, 6))
        for closed, new in product(
            [tuple(used), ()] if vary and used else [()], [True, False] if renew else [False]
        ):
            yield (closed, new), replace(query.without(owned) if new else query, closed=closed)

    def _from_later_front(self, query: Query) -> Outfits | None:
        """Search again without the listed garments and, if they get in the way, their twins."""
        while len(front := self.search(query.without(self.spent))):
            self.offer(front)
            if pick := self._first(self.offered, query):
                return pick
            best = self.scale.ranked(front, self.balance)
            for garment, listed in (
                (best.top[0], self.chosen.top),
                (best.bottom[0], self.chosen.bottom),
            ):
                if self.looks.alike(garment, listed).any():
                    self.spent |= self.looks.twins(garment)
        return None

    def _first(self, outfits: Outfits, query: Query) -> Outfits | None:
        """The first feasible outfit that repeats no look, and no garment too often."""
        for row in np.flatnonzero(query.feasible(outfits.top, outfits.bottom)):
            top = self.looks.alike(outfits.top[row], self.chosen.top)
            bottom = self.looks.alike(outfits.bottom[row], self.chosen.bottom)
            if (
                not (top & bottom).any()
                and max(top.sum(), bottom.sum()) < self.settings.max_repeats
            ):
                return outfits[row : row + 1]
        return None


def _repacked(chosen: Outfits, spares: Outfits, k: int, max_repeats: int) -> Outfits:
    """As many outfits as fit, up to `k`: greedy picks can use up a garment that another needs.

    Keeps as many of `chosen` as it can, and then prefers the earlier of `spares`.
    """
    from scipy import optimize, sparse  # slow to import, and only a tiny choice comes here

    outfits = Outfits.join([chosen, spares])
    _, rows = np.unique([outfits.top, outfits.bottom], axis=1, return_index=True)
    outfits = outfits[rows]
    _, garments = np.unique([*outfits.top, *outfits.bottom], return_inverse=True)
    uses = sparse.csr_array((np.ones(len(garments)), (garments, np.tile(range(len(rows)), 2))))
    worth = 2 * k + (rows < len(chosen)) - rows / (rows.max() + 1) / k
    solution = optimize.milp(
        -worth,
        integrality=1,
        bounds=(0, 1),
        constraints=[(uses, 0, max_repeats), (np.ones((1, len(rows))), 0, k)],
        options={"mip_rel_gap": 0},
    )
    return outfits[solution.x > 0.5]
