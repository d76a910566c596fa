"""Mending the tagger's work with what a whole document shows, which one sentence cannot."""

from collections.abc import Callable

import numpy as np

from keywright.arrays import F32, I32, I64, U8, Mask, inline, kernel, padded
from keywright.text.characters import encode
from keywright.text.languages import ENGLISH, language_number
from keywright.text.lexicon import dictionary
from keywright.text.repeats import run_counts, run_keys, same_runs, word_counts
from keywright.text.tokens import TITLE, Gap, Shape, Tag, Tokens, near

_ROMANCE = tuple(map(language_number, ("fr", "es", "pt")))
_CHINESE_LINKS = tuple(map(ord, "与和之"))
_PARTICLES = encode(
    "的了是在和与及或之等地得着过把被将就也都而并对从以为有这那其该我你他她它一个中上"
)
_ORDINAL, _NUMBERED, _PARTS = ord("第"), ord("号"), tuple(map(ord, "章节个页步篇"))
_COUNTERS = tuple(map(ord, "这那每该某哪一两几"))
_NUMERALS = tuple(map(ord, "三四五六七八九十多"))
_CLASSIFIERS = tuple(map(ord, "门款台套篇部张条项类种份段名位家座场批组层块"))
_S, _SINGULAR = ord("s"), tuple(map(ord, "siuc"))  # before the s of class, basis, virus, physics
_WORDS_A_REPEAT = 5000
"""In a text this much longer, one more repeat may be chance."""
_RARE_ZIPF, _COMMON_ZIPF, _EVERYDAY_VERB_ZIPF = 3.5, 4.0, 4.6
_ARTICLE_ZIPF = np.float32(6.9)

Words = tuple[U8, U8, U8, F32, I32, I32, I32, U8]
"""By word: tag, shape, gap, Zipf frequency, start and end. The folded text. By word: language."""


def retag(tokens: Tokens) -> None:
    """Change the tags, so that the phrases can be found that the tagger alone would break."""
    tag, language = tokens.tag, tokens.language.take(tokens.document)
    words = (
        tag,
        tokens.shape,
        tokens.gap,
        tokens.zipf,
        tokens.start,
        tokens.end,
        tokens.folded,
        language,
    )

    def where(rule: Callable[..., int], *more: I32) -> I64:
        found = np.empty(len(tag), np.int64)
        return found[: rule(words, found, *more)]

    if len(at := where(_names_and_units)):
        at = at[dictionary().holds(run_keys(tokens, at, at + 2))]
        tag[at + (tag[at] != Tag.VERB.value)] = Tag.NOUN.value
    _agree(tokens, where(_verbs))
    if len(at := where(_headings_and_links, tokens.field)):
        tag[_firm_links(tokens, words, at)] = Tag.LINK.value
    if tokens.any_chinese:
        tag[where(_counting_words)] = Tag.NUMBER.value
        tag[where(_verbal_nouns)] = Tag.NOUN.value
        tag[_firm_characters(tokens, padded(tokens.gap < int(Gap.PAUSE), False))] = Tag.NOUN


@inline
def _set_tags(tag: U8, found: I64, count: int, new: int) -> None:
    for at in range(count):
        tag[found[at]] = new


@kernel
def _names_and_units(words: Words, found: I64) -> int:
    """Retag these, and then find the doubtful pairs."""
    _set_tags(words[0], found, _capitals_in_names(words, found), Tag.NAME.value)
    _set_tags(words[0], found, _units(words, found), Tag.NUMBER.value)
    return _doubtful_pairs(words, found)


@kernel
def _verbs(words: Words, found: I64) -> int:
    """Retag the missed verbs and participles, and then find the words after modifiers."""
    _set_tags(words[0], found, _missed_participles(words, found), Tag.PARTICIPLE.value)
    _set_tags(words[0], found, _missed_verbs(words, found), Tag.VERB.value)
    return _after_modifiers(words, found)


@kernel
def _headings_and_links(words: Words, found: I64, field: I32) -> int:
    """Retag the headings, and then find the links."""
    _headings(words, field)
    return _links(words, found)


@inline
def _capitals_in_names(words: Words, found: I64) -> int:
    """Words with a capital beside a name, in a running sentence: Little Rock, Formula One."""
    tag, shape, gap, _, start, end, _, _ = words
    count = 0
    for at in range(len(tag)):
        if shape[at] != Shape.CAPITAL.value or not near(gap, at):
            continue
        if not Tag.ADJECTIVE.value < tag[at] < Tag.LINK.value:
            continue
        named = running = False
        for other in (at - 1, at + 1 if near(gap, at + 1) else at - 1):
            named |= shape[other] == Shape.CAPITAL.value and tag[other] == Tag.NAME.value
        # In a headline every word has a capital. In a sentence, some verb or noun nearby has none.
        other = at
        while other > at - 3 and gap[other] < Gap.SENTENCE.value:
            other -= 1
        while other <= at or (other < min(at + 4, len(tag)) and gap[other] < Gap.SENTENCE.value):
            running |= shape[other] == Shape.LOWER.value and tag[other] <= Tag.VERB.value
            other += 1
        dated = tag[at] == Tag.NUMBER.value and end[at] - start[at] > 3  # longer than One
        found[count] = at
        count += named and running and not dated
    return count


@inline
def _units(words: Words, found: I64) -> int:
    """A letter or two in lower case after a figure: 500 g."""
    tag, shape, gap, _, start, end, _, _ = words
    count = 0
    for at in range(1, len(tag)):
        if shape[at - 1] == Shape.NUMBER.value and near(gap, at) and tag[at] <= Tag.NAME.value:
            found[count] = at
            count += end[at] - start[at] <= 2 and shape[at] == Shape.LOWER.value
    return count


@inline
def _doubtful_pairs(words: Words, found: I64) -> int:
    """Two English words with a verb that a dictionary may hold as a noun: `data set`."""
    tag, shape, gap, zipf, _, _, _, language = words
    count = 0
    for at in range(1, len(tag)):
        one, two = tag[at - 1], tag[at]
        late = (one <= Tag.ADJECTIVE.value) & (two >= Tag.ADJECTIVE.value) & (two <= Tag.VERB.value)
        early = (one == Tag.VERB.value) & (two <= Tag.NAME.value) & (zipf[at] < _RARE_ZIPF)
        english = (shape[at] < Shape.NUMBER.value) & (language[at] == ENGLISH)
        found[count] = at - 1
        count += (late | early) & english & (gap[at] < Gap.PAUSE.value)
    return count


@inline
def _missed_verbs(words: Words, found: I64) -> int:
    """In an English sentence with no verb, the noun after a plural: Salt marshes store carbon.

    If a preposition follows the plural, it is the noun that stands between the preposition's
    noun and an object: Marshes near the river shelter young fish.
    """
    tag, shape, gap, zipf, _, end, folded, language = words
    count = first = 0
    verb = False
    for last in range(len(tag)):
        verb |= (tag[last] == Tag.VERB.value) | (tag[last] == Tag.FUNCTION.value)
        if last + 1 < len(tag) and gap[last + 1] < Gap.SENTENCE.value:
            continue
        if not verb and folded[end[last]] == ord(".") and language[last] == ENGLISH:
            waiting = False
            for at in range(first + 1, last):
                plural = folded[end[at - 1] - 1] == _S and folded[end[at - 1] - 2] not in _SINGULAR
                noun = tag[at] == Tag.NOUN.value and folded[end[at] - 1] != _S
                usual = zipf[at] >= _RARE_ZIPF and shape[at] == Shape.LOWER.value
                waiting |= plural and Tag.LINK.value <= tag[at] <= Tag.PREPOSITION.value
                opens = tag[at + 1] == Tag.ADJECTIVE.value or tag[at + 1] == Tag.DETERMINER.value
                agrees = plural and tag[at - 1] == Tag.NOUN.value
                place = tag[at - 2] == Tag.DETERMINER.value and tag[at - 1] <= Tag.ADJECTIVE.value
                agrees |= waiting and place and opens
                found[count] = at
                count += agrees and noun and usual and near(gap, at) and near(gap, at + 1)
        first, verb = last + 1, False
    return count


@inline
def _missed_participles(words: Words, found: I64) -> int:
    """An English noun in -ed, but not -eed, after an auxiliary: shall be governed."""
    tag, shape, gap, _, start, end, folded, language = words
    count = 0
    for at in range(1, len(tag)):
        if tag[at] == Tag.NOUN.value and tag[at - 1] == Tag.FUNCTION.value and near(gap, at):
            stop = end[at]
            past = folded[stop - 1] == ord("d") and folded[stop - 2] == ord("e") != folded[stop - 3]
            english = shape[at] == Shape.LOWER.value and language[at] == ENGLISH
            found[count] = at
            count += past and english and stop - start[at] > 4
    return count


@inline
def _after_modifiers(words: Words, found: I64) -> int:
    """Content words that follow a noun or an adjective."""
    tag, shape, gap, _, _, _, _, _ = words
    count = 0
    for at in range(1, len(tag)):
        pair = (tag[at - 1] <= Tag.ADJECTIVE.value) & (tag[at] <= Tag.VERB.value)
        found[count] = at
        count += pair & (gap[at] < Gap.PAUSE.value) & (shape[at] < Shape.NUMBER.value)
    return count


def _agree(tokens: Tokens, at: I64) -> None:
    """One sense a discourse: a word is a noun after a word where it mostly is one."""
    same = same_runs(tokens, at - 1, at + 1)
    if len(same.first) < len(at):
        tag = tokens.tag[at]
        mostly = 2 * same.sum(tag <= int(Tag.NAME)) >= same.sum()
        tokens.tag[at[mostly[same.of] & (tag >= int(Tag.ADJECTIVE))]] = Tag.NOUN.value


@inline
def _headings(words: Words, field: I32) -> None:
    """Retag titles and lines that are two nouns and a link: `Struggle for Existence`."""
    tag, shape, gap, _, start, end, folded, _ = words
    first = 0
    for last in range(len(tag)):
        if near(gap, last + 1):
            continue
        if last - first == 2 or (last - first == 3 and tag[first + 2] == Tag.DETERMINER.value):
            line = folded[start[first] - 1] == folded[end[last]] == ord("\n")
            heading = field[first] == TITLE or (line and shape[first] == Shape.CAPITAL.value)
            linked = Tag.LINK.value <= tag[first + 1] <= Tag.PREPOSITION.value
            nouns = tag[first] <= Tag.NAME.value and tag[last] <= Tag.ADJECTIVE.value
            if heading and linked and nouns and shape[first + 1] != Shape.HAN.value:
                tag[first + 1] = tag[last - 1] = Tag.LINK.value
                tag[last] = min(tag[last], Tag.GERUND.value)
        first = last + 1


@inline
def _linked_to(words: Words, at: int) -> int:
    """The word after a link, or after its article."""
    tag, shape, gap, _, _, _, _, _ = words
    article = near(gap, at + 1) and tag[at + 1] == Tag.DETERMINER.value
    return at + 1 + int(article and shape[at] != Shape.HAN.value)


@inline
def _links(words: Words, found: I64) -> int:
    """Function words between two nouns, but for those that a phrase may hold anyway."""
    tag, shape, gap, _, start, end, folded, _ = words
    count = 0
    for at in range(1, len(tag)):
        link = (
            Tag.LINK.value <= tag[at] <= Tag.PREPOSITION.value or tag[at] == Tag.CONJUNCTION.value
        )
        if link and near(gap, at) and tag[at - 1] <= Tag.GERUND.value:
            then = _linked_to(words, at)
            chinese = end[at] - start[at] == 1 and folded[start[at]] in _CHINESE_LINKS
            if near(gap, then) and tag[then] <= Tag.ADJECTIVE.value:
                new = then > at + 1 or tag[at] != Tag.LINK.value
                found[count] = at
                count += new and (chinese or shape[at] != Shape.HAN.value)
    return count


@kernel
def _evident_links(words: Words, links: I64, thens: I64, evident: Mask) -> None:
    tag, shape, _, zipf, start, _, folded, language = words
    for link, at in enumerate(links):
        then = thens[link] = _linked_to(words, at)
        # Centers for Disease Control, but not Obama in Paris, or Bristol and York.
        name = (
            tag[at - 1] == tag[then] == Tag.NAME.value
            and min(zipf[at - 1], zipf[then]) >= _COMMON_ZIPF
        )
        name &= shape[at] == Shape.LOWER.value and shape[then] == Shape.CAPITAL.value
        is_for = folded[start[at]] == ord("f") and folded[start[at] + 1] == ord("o")
        name &= is_for or tag[at] == Tag.LINK.value
        # In French or Spanish, `de la` is as usual in a term as `de`.
        usual = (
            language[at] in _ROMANCE and tag[at] == Tag.LINK.value and zipf[at + 1] >= _ARTICLE_ZIPF
        )
        evident[link] = name or usual


def _firm_links(tokens: Tokens, words: Words, at: I64) -> I64:
    """The words of those links where the whole recurs or is a name: `duty of care`."""
    then, kept = np.empty_like(at), np.empty(len(at), np.bool_)
    _evident_links(words, at, then, kept)
    if len(at) > 1:
        length = (tokens.offsets[1:] - tokens.offsets[:-1])[tokens.document[at]]
        kept |= run_counts(tokens, at - 1, then + 1) >= np.minimum(
            2 + length // _WORDS_A_REPEAT, 10
        )
    return np.concatenate([at[kept], then[kept] - 1])


@kernel
def _counting_words(words: Words, found: I64) -> int:
    """Chinese ordinals of the parts of a book, and classifiers: 第十三章, 这|门|语言, 2|号线."""
    tag, shape, gap, _, start, end, folded, _ = words
    count = 0
    for at in range(len(tag)):
        if shape[at] == Shape.HAN.value and tag[at] <= Tag.VERB.value:
            first, last = folded[start[at]], folded[end[at] - 1]
            counted = near(gap, at) and tag[at - 1] > Tag.VERB.value and end[at] == start[at] + 1
            counted = counted and folded[end[at - 1] - 1] in _COUNTERS and first in _CLASSIFIERS
            counted |= near(gap, at) and shape[at - 1] == Shape.NUMBER.value and first == _NUMBERED
            pair = end[at] == start[at] + 2 and last in _CLASSIFIERS
            counted |= pair and (first in _COUNTERS or (first in _NUMERALS and last in _PARTS))
            found[count] = at
            count += counted or (first == _ORDINAL and last in _PARTS)
    return count


@kernel
def _verbal_nouns(words: Words, found: I64) -> int:
    """A Chinese verb that ends a clause as the head of another verb's object: 介绍|SQL|注入."""
    tag, shape, gap, zipf, start, end, _, _ = words
    count = 0
    for at in range(2, len(tag)):
        if tag[at] == tag[at - 2] == Tag.VERB.value and shape[at] == Shape.HAN.value:
            last = near(gap, at - 1) and near(gap, at) and not near(gap, at + 1)
            term = end[at] - start[at] > 1 and zipf[at] < _EVERYDAY_VERB_ZIPF
            found[count] = at
            count += last and term and tag[at - 1] <= Tag.NAME.value
    return count


def _firm_characters(tokens: Tokens, close: Mask) -> I64:
    """Chinese characters taken for function words that hold to one neighbour: 间|充质, 供给|侧."""
    tag, content = tokens.tag, np.append(tokens.content, False)
    at = np.flatnonzero(tokens.has(Shape.HAN) & (tokens.end - tokens.start == 1) & ~content[:-1])
    at = at[~np.isin(tokens.folded[tokens.start[at]], _PARTICLES) & (tag[at] != int(Tag.EXCLUDED))]
    at = at[~np.isin(tokens.folded[tokens.end[at - 1] - 1], _COUNTERS) | ~close[at]]
    before, after = at[content[at - 1] & close[at]], at[content[at + 1] & close[at + 1]]
    # Between two content words, a character that is seldom a word needs no repeats.
    inside = np.intersect1d(before, after, assume_unique=True)
    found = [inside[tokens.zipf[inside] < 5.0]]
    for words, start, neighbour in (before, before - 1, before - 1), (after, after, after + 1):
        together = run_counts(tokens, start, start + 2)
        kept = together > 1
        if kept.any():
            found.append(words[kept][together[kept] >= word_counts(tokens, neighbour[kept])])
    return np.concatenate(found)
