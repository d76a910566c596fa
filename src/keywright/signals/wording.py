"""What a text alone says about its phrases."""

import numpy as np

from keywright.arrays import Array, group
from keywright.text import TITLE, Gap, Phrases, Shape, Tag, Tokens


def describe_phrases(tokens: Tokens, phrases: Phrases) -> dict[str, Array]:
    start, end, groups, count = phrases.start, phrases.end, phrases.groups, phrases.count
    first, last = phrases.first_start, phrases.first_end - 1
    document = tokens.document[first]
    length = np.diff(tokens.offsets)[document]
    size = last - first + 1
    position = first - tokens.offsets[document]
    words = group(tokens.stem, tokens.offsets)
    repeats = np.log(words.sum())[words.of]
    gap, tag = np.append(tokens.gap, 5), np.append(tokens.tag, 13)
    open_left = (gap[start] < int(Gap.PAUSE)) & (tag[start - 1] <= int(Tag.PARTICIPLE))
    open_right = (gap[end] < int(Gap.PAUSE)) & (tag[end] <= int(Tag.GERUND))

    def mean(values: Array) -> Array:
        total = np.append(0, values.cumsum(dtype=np.float64))
        return (total[last + 1] - total[first]) / size

    return {
        "count": np.log(count),
        "length": np.log(length),
        "size": size,
        "single": size == 1,
        "letters": np.log(tokens.end[last] - tokens.start[first]),
        "position": np.log1p(position),
        "share before": position / length,
        "in title": tokens.field[first] == TITLE,
        "open left": groups.sum(open_left) / count,
        "open right": groups.sum(open_right) / count,
        "whole": np.log1p(groups.sum(~open_left & ~open_right)),
        "pause left": groups.sum(gap[start] >= 3) / count,
        "pause right": groups.sum(gap[end] >= 3) / count,
        "verb left": groups.sum(tag[start - 1] == 5) / count,
        "verb right": groups.sum(tag[end] == 5) / count,
        "zipf": mean(tokens.zipf),
        "zipf first": tokens.zipf[first],
        "zipf last": tokens.zipf[last],
        "repeats": mean(repeats),
        "repeats first": repeats[first],
        "repeats last": repeats[last],
        "han": mean(tokens.shape == int(Shape.HAN)),
        "link": mean(tokens.tag == int(Tag.LINK)),
        "upper": tokens.shape[last] == int(Shape.UPPER),
        "short first": tokens.end[first] - tokens.start[first] == 1,
        "short last": tokens.end[last] - tokens.start[last] == 1,
        **{f"first {t}": tokens.tag[first] == t for t in range(1, 6)},
        **{f"last {t}": tokens.tag[last] == t for t in range(1, 6)},
    }
