"""How good readers' interests are: by annotators' judgements, or by the later comments."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from keywright.errors import InputError
from keywright.evaluation.interests_file import Judgement, read_judgements
from keywright.evaluation.interests_later import Foresight, by_later_comments, first_halves
from keywright.evaluation.metrics import dcg
from keywright.records import Result
from keywright.text import variant_keys

__all__ = [
    "DEPTHS",
    "Agreement",
    "Foresight",
    "Judgement",
    "by_annotator",
    "by_later_comments",
    "first_halves",
    "read_judgements",
]

DEPTHS = (10, 20, 50)


@dataclass(frozen=True)
class Agreement:
    """One annotator's mean NDCG over the articles in which they found an interest."""

    annotator: str
    articles: int
    ndcg_at_10: float
    ndcg_at_20: float
    ndcg_at_50: float


def by_annotator(results: Iterable[Result], judgements: Iterable[Judgement]) -> list[Agreement]:
    """The paper's tables 4 to 6. The ideal list is all that an annotator marked in an article."""
    marked: dict[tuple[str, str], dict[int, float]] = defaultdict(dict)
    given = list(judgements)
    for judgement, key in zip(
        given, variant_keys([j.keyword for j in given]).tolist(), strict=True
    ):
        terms = marked[judgement.annotator, judgement.id]
        terms[key] = max(judgement.relevance, terms.get(key, 0))
    judged = {id for _, id in marked}
    listed = {
        r.id: variant_keys([s.keyword for s in r]).tolist() for r in results if r.id in judged
    }
    if missing := judged - listed.keys():
        raise InputError(
            f"no article has the id {min(missing)!r}, which the judgements name",
            hint="`keywright convert` shows the articles' ids.",
        )
    rows = defaultdict(list)
    for (annotator, id), terms in marked.items():
        if any(terms.values()):
            ideal = sorted(terms.values(), reverse=True)
            gains = [terms.pop(key, 0) for key in listed[id]]
            rows[annotator].append([dcg(gains[:n]) / dcg(ideal[:n]) for n in DEPTHS])
    if not rows:
        raise InputError("no judgement marks a term as an interest")
    return [
        Agreement(name, len(own), *map(fmean, zip(*own, strict=True)))
        for name, own in sorted(rows.items())
    ]
