"""From fronts to a list that a stylist would show."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress, product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from moor.arrays import Mask, Positions
from moor.search.lookalikes import Lookalikes
from moor.search.outfits import EMPTY, Outfits
from moor.search.packing import repacked
from moor.search.query import Query, Search
from moor.search.scale import Scale
from moor.search.settings import ListSettings

if TYPE_CHECKING:
    from moor.search.shortlist import Shortlist

BAND = 0.05  # a front's balanced part: the outfits within this much utility of its best
MATCH = 0.25  # an outfit's least compatibility, between a typical outfit's (0) and the best (1)
FLOOR = 0.5  # being personal is not worth an outfit of less utility


class Wish(NamedTuple):
    """What the next outfit should be like."""

    closed: tuple[tuple[int, int], ...]  # category pairs to avoid
    personal: bool
    all_new: bool


@dataclass(eq=False)
class Rail:
    """Outfits of one kind in one segment, and how much of the list they should make up."""

    query: Query
    share: float
    front: Outfits
    scale: Scale = field(init=False)
    offered: Outfits = field(default_factory=Outfits.none)
    hopeless: set[Wish] = field(default_factory=set)
    picks: list[Outfits] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.scale = Scale.of(self.query, self.front)

    @cached_property
    def least(self) -> float:
        """The compatibility below which an outfit clashes."""
        typical = self.query.garments.typical_compatibility(self.query.kind)
        return typical + MATCH * (self.scale.best[1] - typical)

    @cached_property
    def shortlist(self) -> Shortlist | None:
        from moor.search.shortlist import Shortlist  # numba is slow to import

        usable = len(self.query.kind) == 2 and self.front.exact
        return Shortlist.of(self.query, self.scale.best[1]) if usable else None

    def claim(self, taken: int) -> float:
        """Sainte-Laguë's quotient: the rail with the highest gets the next place."""
        return self.share / (2 * taken + 1)


@dataclass
class ListBuilder:
    """Picks one outfit at a time, from the earliest front that has one which suits the list."""

    search: Search
    rails: list[Rail]
    looks: Lookalikes
    generic: Mask  # garments that many other shoppers like more than this one does
    given: Mask  # garments that are in every outfit, and so outside the rules
    balance: float
    settings: ListSettings
    chosen: Outfits = field(default_factory=Outfits.none)

    def build(self, k: int) -> Outfits:
        """Up to `k` outfits. The best of all comes first, and then the rails take turns."""
        if not self.rails:
            return self.chosen
        for rail in self.rails:
            matching = self._matching(rail, rail.front) or rail.front
            self._offer(rail, rail.scale.ranked(matching, self.balance))
        front = Outfits.join(rail.front for rail in self.rails).front()
        scale = Scale.of(self.rails[0].query, front)
        best = scale.ranked(self._matching(self.rails[0], front) or front, self.balance, 1)
        if self.settings.all_new < 1:  # or else the first outfit has a rule to keep too
            self._take(next(rail for rail in self.rails if _holds(rail.front, best)), best)
        looks = self.looks
        for self.looks in looks, looks.blind():
            self._fill(k)
        if len(self.chosen) == k:
            return self._in_turns()
        spares = Outfits.join(
            some for rail in self.rails for some in (self._spares(rail, k), *self._swaps(rail, k))
        )
        spares = scale.ranked(spares, self.balance)
        packed = repacked(self.chosen, spares, self.given, looks, k, self.settings.max_repeats)
        return scale.ranked(packed, self.balance)

    def _fill(self, k: int) -> None:
        """Add outfits until there are `k`, or none is left that `looks` can tell from them."""
        self.twins, rails = np.zeros_like(self.given), list(self.rails)
        for rail in rails:
            rail.hopeless.clear()
        while rails and len(self.chosen) < k:
            rail = max(rails, key=lambda rail: rail.claim(len(rail.picks)))
            if pick := next(filter(None, self._picks(rail, k)), None):
                self._take(rail, pick)
            else:
                rails.remove(rail)

    def _take(self, rail: Rail, pick: Outfits) -> None:
        rail.picks.append(pick)
        self.chosen = Outfits.join([self.chosen, pick])

    def _in_turns(self) -> Outfits:
        outfits = [r.scale.ranked(Outfits.join(r.picks), self.balance) for r in self.rails]
        claims = [rail.claim(taken) for rail in self.rails for taken in range(len(rail.picks))]
        turns = Outfits.join(outfits)[np.argsort(np.negative(claims), kind="stable")]
        return Outfits.join([self.chosen[:1], turns]).distinct()

    def _offer(self, rail: Rail, front: Outfits) -> None:
        """`front` is ranked."""
        utility = rail.scale.utility(front, self.balance)
        rail.offered = Outfits.join([rail.offered, front[utility >= utility[0] - BAND]])

    def _matching(self, rail: Rail, outfits: Outfits) -> Outfits:
        """Those that do not clash. Only a list by preference alone keeps the others."""
        return outfits[outfits.compatibility >= self._least(rail)]

    def _least(self, rail: Rail) -> float:
        return rail.least if self.balance < 1 else -np.inf

    def _next_front(self, rail: Rail, query: Query) -> Outfits:
        """What matches in a query's front, if anything does. A focused search may miss that."""
        terms = rail.scale.weights(self.balance), BAND, self._least(rail)
        if rail.shortlist and (best := rail.shortlist.best(query, *terms)):
            return best
        for balance in self.balance, self.balance / 2:
            front = self.search(query, rail.scale.weights(balance))
            if (matching := self._matching(rail, front)) or front.exact:
                break
        return matching or front

    def _picks(self, rail: Rail, k: int) -> Iterator[Outfits | None]:
        """Tries in order. A garment comes back only when no outfit is left without one."""
        for wish in self._wishes(rail.query):
            if wish not in rail.hopeless:
                yield self._fresh(rail, wish)
                rail.hopeless.add(wish)
        spares = self._spares(rail, k)
        for wish in self._wishes(rail.query):
            yield self._first(rail, spares, *self._terms(rail.query, wish))

    def _wishes(self, query: Query) -> Iterator[Wish]:
        """From the most demanding down to one that asks for nothing."""
        garments, size = self.chosen.garments, len(self.chosen) + 1
        worn = garments != EMPTY
        categories = zip(query.garments.category[garments].tolist(), worn.tolist(), strict=True)
        used = {tuple(compress(*row))[:2] for row in categories}
        all_new = np.count_nonzero(~(query.known[garments] & ~self.given[garments] & worn).any(1))
        vary = len(used) < round(self.settings.variety * size, 6)
        vary = vary and not query.garments.covers(used, query.kind)
        renew = all_new + 1 <= round(self.settings.all_new * size, 6)
        for closed, personal, new in product(
            [tuple(sorted(used)), ()] if vary else [()],
            [True, False] if self.generic.any() else [False],
            [True, False] if renew else [False],
        ):
            yield Wish(closed, personal, new)

    def _terms(self, query: Query, wish: Wish, spent: Mask | None = None) -> tuple[Query, float]:
        """The outfits that meet a wish, and the least utility that they must have."""
        allowed = query.allowed if spent is None else query.allowed & ~spent
        for unwanted in compress((query.known, self.generic), (wish.all_new, wish.personal)):
            allowed = allowed & (self.given | ~unwanted)
        query = replace(query, allowed=allowed, closed=wish.closed)
        return query, FLOOR if wish.personal else -np.inf

    def _fresh(self, rail: Rail, wish: Wish) -> Outfits | None:
        """An outfit without the listed garments and, if they get in the way, their twins."""
        query, floor = self._terms(rail.query, wish, self._spent(rail.query))
        while not (pick := self._first(rail, rail.offered, query, floor)):
            front = self._next_front(rail, query)
            best = (front := rail.scale.ranked(front, self.balance))[:1]
            if not (rail.scale.utility(best, self.balance) >= floor).any():
                return None
            self._offer(rail, front)
            if pick := self._first(rail, rail.offered, query, floor):
                break
            query = query.without(self._obstacles(best))
        return pick

    def _spent(self, query: Query) -> Mask:
        """What the list holds already. A role of a large outfit that has run out starts again."""
        listed = self._free(self.chosen.worn)
        spent = self.twins.copy()
        spent[listed] = True
        for choices in query.choices if len(query.kind) > 2 else ():
            if spent[choices].all():
                spent[choices] = self._full(choices)
        return spent

    def _obstacles(self, outfit: Outfits) -> Mask:
        """The garments to leave out, so that the search does not find this outfit again."""
        listed, own = self._free(self.chosen.worn), self._free(outfit.worn)
        found = np.zeros_like(self.given)
        for garment in own:
            if not self.looks.within_colourways(np.append(listed, garment)):
                found |= self.looks.product == self.looks.product[garment]
            elif garment not in listed and self.looks.alike(garment, listed).any():
                found |= self.looks.twins(garment)
        self.twins |= found
        found[own if not found.any() else []] = True
        return found & ~self.given

    def _spares(self, rail: Rail, k: int) -> Outfits:
        """The best outfits with each listed garment: what is left once the fronts run out."""
        query, found = rail.query, []
        listed = np.unique(self._free(self.chosen.worn))
        listed = listed[query.allowed[listed] & np.isin(query.garments.role[listed], query.kind)]
        if len(query.kind) == 2:
            found = [query.around(garment) for garment in listed]
        else:
            full = np.zeros_like(self.given)
            full[listed] = self._full(listed)
            query, focus = query.without(full), rail.scale.weights(self.balance)
            found = [self.search(query.holding(garment), focus) for garment in listed]
        best = (rail.scale.ranked(outfits, self.balance, 2 * k) for outfits in found)
        return rail.scale.ranked(Outfits.join(best), self.balance)

    def _swaps(self, rail: Rail, k: int) -> Iterator[Outfits]:
        """The best outfits that differ from a listed one by one garment."""
        for outfit in rail.query.pieces(Outfits.join(rail.picks)).T:
            for piece in range(len(outfit)):
                yield rail.scale.ranked(rail.query.swaps(outfit, piece), self.balance, k)

    def _first(self, rail: Rail, outfits: Outfits, query: Query, floor: float) -> Outfits | None:
        """The first outfit on these terms that repeats no look, and no garment too often."""
        looks, listed = self.looks, self._free(self.chosen.worn)
        pieces, others = query.pieces(outfits), query.pieces(self.chosen)
        good = query.feasible(*pieces)
        if floor > -np.inf:
            good &= rail.scale.utility(outfits, self.balance) >= floor
        for row in np.flatnonzero(good):
            free = ~self.given[pieces[:, row]]
            own, theirs = pieces[free, row], others[free]
            likeness = np.array(list(map(looks.likeness, own, theirs, strict=True)))
            likeness *= theirs != EMPTY
            if (
                (likeness >= looks.threshold).sum(1).max() < self.settings.max_repeats
                and not (likeness.mean(0) >= looks.threshold).any()
                and looks.within_colourways(np.append(listed, own))
            ):
                return outfits[row : row + 1]
        return None

    def _free(self, garments: Positions) -> Positions:
        return garments[~self.given[garments]]

    def _full(self, garments: Positions) -> Mask:
        """Whether each is in as many outfits as it may be."""
        uses = (garments[:, None] == self._free(self.chosen.worn)).sum(1)
        return uses >= self.settings.max_repeats


def _holds(outfits: Outfits, outfit: Outfits) -> bool:
    return bool((outfits.garments == outfit.garments).all(1).any())
