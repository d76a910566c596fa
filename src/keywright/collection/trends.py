"""Which subjects a site's latest articles treat more often than its earlier ones, or less."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from keywright.arrays import Array
from keywright.collection.choosing import varied
from keywright.collection.keyphrases import Keyphrases
from keywright.collection.results import Period, Trend
from keywright.records import Document

FEWEST_DATED = 30
_RECENT, _ENOUGH = 0.25, 40
"""The last quarter of a site's time is recent, but no more than that share of its articles.

It reaches back further if it holds fewer than enough of them.
"""
_LEAST_G = 10.83
"""A G-test passes this by chance once in a thousand times."""
_LEAST_RATIO = 2
_MOST_MONTHS = 36
"""A longer time is charted by years."""


@dataclass(frozen=True)
class Timeline:
    """A collection's dated articles, as earlier and recent ones and by period."""

    recent_from: str
    periods: Sequence[Period]
    period: Array  # (documents) a position in `periods`; -1 for one with no date
    recent: Array  # (documents)

    @classmethod
    def of(cls, documents: Sequence[Document]) -> "Timeline | None":
        """None if too few articles are dated, or nearly all bear one date."""
        dates = np.array(
            [document.date if document.date[:4].isdecimal() else "" for document in documents]
        )
        dated = dates != ""
        if dated.sum() < FEWEST_DATED:
            return None
        in_order = np.sort(dates[dated])
        years = in_order.astype("U4").astype(int)
        lately = np.count_nonzero(years > years[-1] - _RECENT * (years[-1] - years[0] + 1))
        recent_from = str(in_order[-min(max(int(lately), _ENOUGH), int(_RECENT * len(years)))])
        if in_order.searchsorted(recent_from) < FEWEST_DATED // 3:
            return None
        names = _months(in_order) or _years(in_order)
        period = np.where(dated, np.searchsorted(names, dates.astype(f"U{len(names[0])}")), -1)
        sizes = np.bincount(period[dated], minlength=len(names)).tolist()
        return cls(recent_from, list(map(Period, names, sizes)), period, dates >= recent_from)

    def trends(self, found: Keyphrases, limit: int) -> tuple[list[Trend], list[Trend]]:
        """The rising subjects and the fading ones, the surest first."""
        counted = found.treated & (self.period[found.document] >= 0)
        phrase, late = found.phrase[counted], self.recent[found.document[counted]]
        holding = np.stack(
            [np.bincount(phrase[side], minlength=len(found.keys)) for side in (~late, late)]
        )
        sizes = np.array([[(self.period >= 0).sum() - self.recent.sum()], [self.recent.sum()]])
        g, (earlier, recent) = g_test(holding, sizes), holding / sizes

        def trend(phrase: int, score: float) -> Trend:
            rows = found.rows_of(phrase)
            periods = self.period[found.document[rows[counted[rows]]]]
            return Trend(
                found.wording(phrase),
                round(score, 4),
                earlier=round(float(earlier[phrase]), 4),
                recent=round(float(recent[phrase]), 4),
                counts=np.bincount(periods, minlength=len(self.periods)).tolist(),
            )

        def listed(more: Array, less: Array) -> list[Trend]:
            weights = g * (g >= _LEAST_G) * (more >= _LEAST_RATIO * less)
            return [trend(*chosen) for chosen in varied(weights, found.wording, limit)]

        return listed(recent, earlier), listed(earlier, recent)


def g_test(holding: Array, sizes: Array) -> Array:
    """Dunning's log-likelihood ratio for each phrase, from how many of two groups hold it."""
    share = holding.sum(0) / sizes.sum()
    observed = np.concatenate([holding, sizes - holding])
    expected = np.concatenate([sizes * share, sizes * (1 - share)])
    ratio = np.divide(observed, expected, out=np.ones(expected.shape), where=observed > 0)
    return np.asarray(2 * (observed * np.log(ratio)).sum(0))


def _years(dates: Array) -> list[str]:
    return [f"{year:04}" for year in range(int(dates[0][:4]), int(dates[-1][:4]) + 1)]


def _months(dates: Array) -> list[str]:
    """Every month from the first date to the last; none if they are many, or some are unknown."""
    months = [f"{year}-{month:02}" for year in _years(dates) for month in range(1, 13)]
    months = [month for month in months if dates[0][:7] <= month <= dates[-1][:7]]
    known = np.isin(dates.astype("U7"), months).all()
    return months if known and len(months) <= _MOST_MONTHS else []
