"""Keywords that are used alike: editors give either one to the same kind of document.

Use alone does not tell a synonym from a narrower or a neighbouring subject. So one name must be
short for the other, or else the likeness must be beyond doubt and far ahead of any other.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from keywright.arrays import I64
from keywright.model.abbreviations import HAN, Carriers
from keywright.model.profiles import Profiles

_MOST_KEYWORDS = 2000  # the most used, as every two of them are compared
_AKIN = 0.1
_ALIKE = 0.6
_SURELY_ALIKE = 0.85
_AHEAD = 0.35  # by which two unlike names must beat any third keyword
_FEWEST = 5  # documents for each of two unlike names
_BROADER = 3  # times as many documents make the shorter name that of a broader subject
_CLIPPED = re.compile(r"[a-z][a-z\d]+")
_CONSONANTS = re.compile(r"[a-z][^aeiou\d]{1,3}")


def used_alike(carriers: Carriers) -> list[tuple[int, int]]:
    """By position, the pairs of keywords that seem to be used for one subject."""
    used = [n for n, own in enumerate(carriers.documents) if own][:_MOST_KEYWORDS]
    forms = [carriers.forms[n] for n in used]
    counts = np.array([len(carriers.documents[n]) for n in used])
    shortenings = [*_parts(forms), *_clippings(forms)]
    if not shortenings and np.count_nonzero(counts >= _FEWEST) < 2:
        return []
    profiles = Profiles([carriers.documents[n] for n in used])
    pairs = [pair for pair in shortenings if _stands_for(*pair, used, carriers, profiles)]
    meanings = Counter(short for short, _ in pairs)
    pairs = [pair for pair in pairs if meanings[pair[0]] == 1]
    pairs += _alone_together(profiles, counts)
    return [(used[one], used[other]) for one, other in pairs]


def _stands_for(
    row: int, column: int, used: Sequence[int], carriers: Carriers, profiles: Profiles
) -> bool:
    """Whether the short name in this row of the profiles is used as the long one in this column."""
    short, long, likeness = used[row], used[column], profiles.likeness[row, column]
    if profiles.together[row, column] > 0.5 or likeness < _AKIN:
        return False
    part, whole, own = carriers.forms[short], carriers.forms[long], carriers.documents[short]
    counts = len(own), len(carriers.documents[long])
    said = carriers.mentions(long, by=short)
    if min(counts) <= 2 and said >= 0.75:
        # So few documents show no likeness, but those of the short name mostly say the long one.
        if len(own) > 2 or part not in whole:
            return True
        longs, shorts = (sum(carriers.uses(name, each) for each in own) for name in (long, short))
        return longs > 1 and 2 * longs > shorts  # A use of the long name may count for both.
    # `stock` is broader than a rarer `chicken stock`, and `rss` than a far rarer `rssbandit`.
    broader = part in whole and counts[0] > counts[1] * (1 if whole.endswith(part) else _BROADER)
    if broader or likeness < _ALIKE or min(counts) < 2:
        return False
    as_often = len(own) > 2 and said >= max(0.25, carriers.mentions(long, by=long) / 2)
    return as_often or bool(profiles.least_likeness[row, column] >= _ALIKE)


def _parts(forms: Sequence[str]) -> Iterator[tuple[int, int]]:
    """`remote` and `remote work`, unless other keywords are built on `remote` too."""
    positions, longer = {form: n for n, form in enumerate(forms)}, defaultdict(list)
    for n, form in enumerate(forms):
        if HAN.search(form):
            parts = {part for at in range(2, len(form) - 1) for part in (form[:at], form[at:])}
        else:
            parts = {form.partition(" ")[2], form.rpartition(" ")[0]}
        for part in parts & positions.keys():
            longer[positions[part]].append(n)
    for short, [long, *others] in longer.items():
        if not others and not re.search(r"\d", forms[long].replace(forms[short], "")):
            yield short, long


def _clippings(forms: Sequence[str]) -> Iterator[tuple[int, int]]:
    """`js` and `javascript`, `k8s` and `kubernetes`, `config` and `configuration`."""
    by_initial = defaultdict(list)
    for n, form in enumerate(forms):
        by_initial[form[:1]].append(n)
    for short, form in enumerate(forms):
        for long in by_initial[form[:1]] if _CLIPPED.fullmatch(form) else ():
            whole, letters = forms[long], iter(forms[long])
            if len(whole) < len(form) + 2 or " " in whole:  # Initials are `abbreviations`' job.
                continue
            if (
                whole.startswith(form)
                or form == f"{whole[0]}{len(whole) - 2}{whole[-1]}"
                or (_CONSONANTS.fullmatch(form) and all(sign in letters for sign in form))
            ):
                yield short, long


def _alone_together(profiles: Profiles, counts: I64) -> Iterator[tuple[int, int]]:
    """Two keywords that are hardly ever on one document, and far more alike than any third."""
    known = np.flatnonzero(counts >= _FEWEST)
    among = np.ix_(known, known)
    likeness = np.where(profiles.together[among] <= 0.1, profiles.likeness[among], -1)
    for one, row in enumerate(likeness):
        other = int(row.argmax())
        if one < other and profiles.least_likeness[known[one], known[other]] >= _SURELY_ALIKE:
            rivals = np.delete(likeness[[one, other]], [one, other], axis=1)
            if rivals.max(initial=-1) <= min(row[other], 1) - _AHEAD:
                yield int(known[one]), int(known[other])
