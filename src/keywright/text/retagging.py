"""Mending the tagger's work with what a whole document shows, which one sentence cannot."""

from dataclasses import replace

import numpy as np

from keywright.arrays import I64, Mask, ranges
from keywright.text.characters import encode
from keywright.text.languages import ENGLISH, language_number
from keywright.text.lexicon import dictionary
from keywright.text.repeats import run_counts, run_keys, same_runs, word_counts
from keywright.text.tokens import TITLE, Gap, Shape, Tag, Tokens

_ROMANCE = [language_number(code) for code in ("fr", "es", "pt")]
_CHINESE_LINKS = encode("与和之")
_PARTICLES = encode(
    "的了是在和与及或之等地得着过把被将就也都而并对从以为有这那其该我你他她它一个中上"
)
_BEFORE_SINGULAR_S = encode("siuc")  # class, basis, virus, physics
_WORDS_A_REPEAT = 5000
"""In a text this much longer, one more repeat may be chance."""
_RARE_ZIPF, _COMMON_ZIPF = 3.5, 4.0


def retagged(tokens: Tokens) -> Tokens:
    """Tokens whose tags let the phrases be found that the tagger alone would break."""
    tokens = replace(tokens, tag=tokens.tag.copy())
    tag, near = tokens.tag, np.append(tokens.gap < int(Gap.PAUSE), False)
    tag[_capitals_in_names(tokens, near)] = Tag.NAME
    tag[_units(tokens, near)] = Tag.NUMBER
    tag[_in_dictionary_terms(tokens, near)] = Tag.NOUN
    tag[_missed_verbs(tokens, near)] = Tag.VERB
    _agree(tokens, near)
    first, last = _headings(tokens)
    tag[last] = np.minimum(tag[last], Tag.GERUND)
    tag[ranges(first + 1, last - first - 1)] = tag[_links(tokens, near)] = Tag.LINK
    if tokens.has(Shape.HAN).any():
        tag[_firm_characters(tokens, near)] = Tag.NOUN
    return tokens


def _capitals_in_names(tokens: Tokens, near: Mask) -> I64:
    """Words with a capital beside a name, in a running sentence: Little Rock, Formula One."""
    tag, capital = tokens.tag, tokens.has(Shape.CAPITAL)
    at = np.flatnonzero(capital & near[:-1] & (tag > int(Tag.GERUND)) & (tag < int(Tag.LINK)))
    name = np.append(capital & tokens.has(Tag.NAME), False)
    at = at[(name[at - 1] | (name[at + 1] & near[at + 1])) & (tag[at] != int(Tag.ADJECTIVE))]
    # In a headline every word has a capital. In a sentence, some verb or noun nearby has none.
    lower = tokens.has(Shape.LOWER) & (tag <= int(Tag.VERB))
    around = np.clip(at[:, None] + np.arange(-3, 4), 0, len(tag) - 1)
    sentence = (tokens.gap[around] >= int(Gap.SENTENCE)).cumsum(1)
    running = (lower[around] & (sentence == sentence[:, 3:4])).any(1)
    dated = (tag[at] == int(Tag.NUMBER)) & (tokens.end[at] - tokens.start[at] > len("One"))
    return np.compress(running & ~dated, at)


def _units(tokens: Tokens, near: Mask) -> I64:
    """A letter or two in lower case after a figure: 500 g."""
    at = 1 + np.flatnonzero(tokens.has(Shape.NUMBER)[:-1] & near[1:-1])
    short = (tokens.end[at] - tokens.start[at] <= 2) & (tokens.shape[at] == int(Shape.LOWER))
    return at.compress(short & (tokens.tag[at] <= int(Tag.NAME)))


def _in_dictionary_terms(tokens: Tokens, near: Mask) -> I64:
    """Words taken for verbs in two-word English nouns: `data set`, `due to force majeure`."""
    tag = tokens.tag
    one, two = tag[:-1], tag[1:]
    late = (one <= int(Tag.ADJECTIVE)) & (two >= int(Tag.ADJECTIVE)) & (two <= int(Tag.VERB))
    early = (one == int(Tag.VERB)) & (two <= int(Tag.NAME)) & (tokens.zipf[1:] < _RARE_ZIPF)
    at = np.flatnonzero((late | early) & near[1:-1] & (tokens.shape[1:] < int(Shape.NUMBER)))
    at = at[tokens.language[tokens.document[at]] == ENGLISH]
    at = at[dictionary().holds(run_keys(tokens, at, at + 2))]
    return np.asarray(at + late[at])


def _missed_verbs(tokens: Tokens, near: Mask) -> I64:
    """In an English sentence with no verb, the noun after a plural: Salt marshes store carbon."""
    tag, last = tokens.tag, tokens.folded.take(tokens.end - 1)
    noun, ends_in_s = tokens.has(Tag.NOUN), last == ord("s")
    at = 1 + np.flatnonzero((noun & ends_in_s)[:-1] & (noun & ~ends_in_s)[1:] & near[1:-1])
    at = at[near[at + 1] & (tokens.zipf[at] >= _RARE_ZIPF) & (tokens.shape[at] == int(Shape.LOWER))]
    plural = ~np.isin(tokens.folded[tokens.end[at - 1] - 2], _BEFORE_SINGULAR_S)
    at = at[plural & (tokens.language[tokens.document[at]] == ENGLISH)]
    if not len(at):
        return np.asarray(at)
    sentences = np.append(np.flatnonzero(tokens.gap >= int(Gap.SENTENCE)), len(tag))
    verbs = np.add.reduceat(tokens.has(Tag.VERB) | tokens.has(Tag.FUNCTION), sentences[:-1])
    sentence = sentences.searchsorted(at, "right") - 1
    stop = tokens.folded[tokens.end[sentences[sentence + 1] - 1]] == ord(".")
    return np.compress(stop & (verbs[sentence] == 0), at)


def _agree(tokens: Tokens, near: Mask) -> None:
    """One sense a discourse: a word is a noun after a word where it mostly is one."""
    tag = tokens.tag
    pair = (tag[:-1] <= int(Tag.ADJECTIVE)) & (tag[1:] <= int(Tag.VERB)) & near[1:-1]
    at = 1 + np.flatnonzero(pair & (tokens.shape[1:] < int(Shape.NUMBER)))
    same = same_runs(tokens, at - 1, at + 1)
    mostly = 2 * same.sum(tag[at] <= int(Tag.NAME)) >= same.sum()
    tag[at[mostly[same.of] & (tag[at] >= int(Tag.ADJECTIVE))]] = Tag.NOUN


def _headings(tokens: Tokens) -> tuple[I64, I64]:
    """The ends of titles and lines that are two nouns and a link: `Struggle for Existence`."""
    tag, gap, folded = tokens.tag, tokens.gap, tokens.folded
    pauses = np.append(np.flatnonzero(gap >= int(Gap.PAUSE)), len(gap))
    at = np.flatnonzero(np.diff(pauses) >= 3)
    at = at[pauses[at + 1] - pauses[at] <= 4]
    start, end = pauses[at], pauses[at + 1]
    line = (folded[tokens.start[start] - 1] == ord("\n")) & (
        folded[tokens.end[end - 1]] == ord("\n")
    )
    heading = (tokens.field[start] == TITLE) | (line & (tokens.shape[start] == int(Shape.CAPITAL)))
    linked = (tag[start + 1] == int(Tag.LINK)) | (tag[start + 1] == int(Tag.PREPOSITION))
    linked &= (end - start == 3) | (tag[start + 2] == int(Tag.DETERMINER))
    nouns = (tag[start] <= int(Tag.NAME)) & (tag[end - 1] <= int(Tag.ADJECTIVE))
    whole = heading & linked & nouns & (tokens.shape[start + 1] != int(Shape.HAN))
    return start[whole], end[whole] - 1


def _links(tokens: Tokens, near: Mask) -> I64:
    """Function words between two nouns, where the whole recurs or is a name: `duty of care`."""
    tag = np.append(tokens.tag, np.full(3, Tag.EXCLUDED, np.uint8))
    near = np.append(near, [False, False])
    link = (tag == int(Tag.LINK)) | (tag == int(Tag.PREPOSITION)) | (tag == int(Tag.CONJUNCTION))
    at = 1 + np.flatnonzero(link[1:] & near[1:] & (tag[:-1] <= int(Tag.GERUND)))
    han = tokens.shape[at] == int(Shape.HAN)
    chinese = np.isin(tokens.folded[tokens.start[at]], _CHINESE_LINKS)
    chinese &= tokens.end[at] - tokens.start[at] == 1
    article = (tag[at + 1] == int(Tag.DETERMINER)) & near[at + 1] & ~han
    then = at + 1 + article
    kept = near[then] & (tag[then] <= int(Tag.ADJECTIVE)) & (~han | chinese)
    kept &= article | (tag[at] != int(Tag.LINK))
    at, then = at[kept], then[kept]
    document = tokens.document[at]
    enough = 2 + np.diff(tokens.offsets)[document] // _WORDS_A_REPEAT
    recurs = run_counts(tokens, at - 1, then + 1) >= np.minimum(enough, 10)
    # Centers for Disease Control, but not Obama in Paris.
    name = (tag[at - 1] == int(Tag.NAME)) & (tag[then] == int(Tag.NAME))
    name &= np.minimum(tokens.zipf[at - 1], tokens.zipf[then]) >= _COMMON_ZIPF
    name &= (tokens.shape[at] == int(Shape.LOWER)) & (tokens.shape[then] == int(Shape.CAPITAL))
    # In French or Spanish, `de la` is as usual in a term as `de`.
    usual = np.isin(tokens.language[document], _ROMANCE) & (tag[at] == int(Tag.LINK))
    usual &= tokens.zipf[at + 1] >= 6.9
    kept = recurs | name | usual
    return ranges(at[kept], (then - at)[kept])


def _firm_characters(tokens: Tokens, near: Mask) -> I64:
    """Chinese characters taken for function words that hold to one neighbour: 间|充质, 供给|侧."""
    tag, content = tokens.tag, np.append(tokens.content, False)
    at = np.flatnonzero(tokens.has(Shape.HAN) & (tokens.end - tokens.start == 1) & ~content[:-1])
    at = at[~np.isin(tokens.folded[tokens.start[at]], _PARTICLES) & (tag[at] != int(Tag.EXCLUDED))]
    before, after = at[content[at - 1] & near[at]], at[content[at + 1] & near[at + 1]]
    # Between two content words, a character that is seldom a word needs no repeats.
    inside = np.intersect1d(before, after, assume_unique=True)
    found = [inside[tokens.zipf[inside] < 5.0]]
    for words, start, neighbour in (before, before - 1, before - 1), (after, after, after + 1):
        together = run_counts(tokens, start, start + 2)
        kept = together > 1
        if kept.any():
            found.append(words[kept][together[kept] >= word_counts(tokens, neighbour[kept])])
    return np.concatenate(found)
