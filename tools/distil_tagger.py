"""Learning word classes and a tagger's weights from the texts that `tag_with_spacy.py` tagged."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import compress

import numba
import numpy as np
import rjieba
from scipy.cluster.vq import kmeans2, vq

from keywright.text import Gap, Shape, Tag, characters, chinese, pos_tagger
from keywright.text.analysis import join_fields
from keywright.text.lexicon import LONGEST_ENDING
from keywright.text.tokeniser import cut

# spaCy's tags: the Penn Treebank's, the Stuttgart-Tübingen set and the Chinese Treebank's.
TAG_NAMES = {
    "en": {
        Tag.NOUN: "NN NNS",
        Tag.NAME: "NNP NNPS",
        Tag.GERUND: "VBG",
        Tag.ADJECTIVE: "JJ JJR JJS AFX",
        Tag.PARTICIPLE: "VBN",
        Tag.VERB: "VB VBD VBP VBZ",
        Tag.ADVERB: "RB RBR RBS RP",
        Tag.NUMBER: "CD LS",
        Tag.PREPOSITION: "IN TO",
        Tag.DETERMINER: "DT PRP$ PDT WP$",
        Tag.CONJUNCTION: "CC",
        Tag.PRONOUN: "PRP WP WDT EX",
    },
    "de": {
        Tag.NOUN: "NN",
        Tag.NAME: "NE NNE",
        Tag.ADJECTIVE: "ADJA TRUNC",
        Tag.VERB: "VVFIN VVINF VVIZU VVIMP VVPP",
        Tag.ADVERB: "ADV ADJD PROAV",
        Tag.NUMBER: "CARD",
        Tag.PREPOSITION: "APPR APPRART APPO",
        Tag.DETERMINER: "ART PDAT PIAT PPOSAT PWAT PRELAT",
        Tag.CONJUNCTION: "KON KOKOM",
        Tag.PRONOUN: "PPER PRF PDS PIS PRELS PWS",
    },
    "zh": {
        Tag.NOUN: "NN",
        Tag.NAME: "NR",
        Tag.ADJECTIVE: "JJ",
        Tag.PARTICIPLE: "VA",
        Tag.VERB: "VV",
        Tag.ADVERB: "AD NT",
        Tag.NUMBER: "CD OD M",
        Tag.PREPOSITION: "P LC BA SB LB",
        Tag.DETERMINER: "DEG DEC",
        Tag.CONJUNCTION: "CC CS",
        Tag.PRONOUN: "PN DT",
    },
}
NO_PART_OF_SPEECH = {"ADD", "FM", "FW", "HYPH", "NFP", "PU", "SYM", "URL", "X", "XX", "XY"}
OWN_CLASSES, SHARED_CLASSES = 95, 140
FIRST_RULED_CLASS = 1 + OWN_CLASSES + SHARED_CLASSES
FEWEST_SIGHTINGS, RARE, FEWEST_WORDS_AN_ENDING = 2, 20, 12
CASELESS_SHARE, HELD_OUT_SHARE = 0.12, 0.03
WEIGHT_UNIT = 1 / 8


@dataclass
class Distilled:
    classes: dict[str, int]
    endings: dict[str, int]
    usual: np.ndarray  # (256) each class's commonest tag
    weights: np.ndarray  # (cues, 256, tags)


def distil(path, language, ruled):
    """`ruled` gives the words that always take one tag, whatever spaCy says."""
    words, folded, spelled, names = read_tagged(path)
    tags = {name: tag for tag, listed in TAG_NAMES[language].items() for name in listed.split()}
    names = [corrected(w, name, language) for w, name in zip(spelled, names, strict=True)]
    gold = np.array(
        [ruled.get(w, tags.get(n, Tag.FUNCTION)) for w, n in zip(spelled, names, strict=True)],
        np.uint8,
    )
    gold[(words.shape == Shape.UPPER) & (gold == Tag.PRONOUN) & (words.end - words.start > 1)] = (
        Tag.NAME
    )
    own = (words.shape == Shape.HAN) == (language == "zh")
    classes, endings = word_classes(list(compress(zip(spelled, names, strict=True), own)))
    # Ruled words share a class for each tag, unless they are common enough to have their own.
    classes |= {
        word: FIRST_RULED_CLASS + tag
        for word, tag in ruled.items()
        if classes.get(word, FIRST_RULED_CLASS) > OWN_CLASSES
    }
    known = {word: classes.get(word) or by_ending(word, endings) for word in set(spelled)}
    word_class = np.array([known[word] for word in spelled], np.uint8)
    seen = np.zeros((256, pos_tagger.TAGS))
    np.add.at(seen, (word_class[own], gold[own]), 1)
    usual = seen.argmax(1).astype(np.uint8)
    return Distilled(classes, endings, usual, fit(words, folded, word_class, usual, gold, own))


def read_tagged(path):
    """The texts cut as Keywright cuts them, with spaCy's tag at the start of each word."""
    rows = [json.loads(line) for line in path.read_text().splitlines()]
    text, bounds = join_fields([row["text"] for row in rows])
    kinds, folded = characters.classify(text)
    words = cut(kinds, folded, chinese.segment(kinds, folded, bounds), bounds)
    starts = [at + start for row, at in zip(rows, bounds, strict=False) for start, _ in row["tags"]]
    names = np.array([name for row in rows for _, name in row["tags"]])
    plain = characters.decode(folded)
    spelled = [plain[a:b].casefold() for a, b in zip(words.start, words.end, strict=True)]
    return words, folded, spelled, names[np.searchsorted(starts, words.start, "right") - 1].tolist()


@cache
def corrected(word, name, language):
    """spaCy is at a loss with symbols and with jieba's long words, which are mostly nouns."""
    if name in NO_PART_OF_SPEECH or not name[:1].isalpha():
        return "NN"
    if language == "zh" and len(word) > 2 and rjieba.tag(word)[-1][1].startswith(("n", "vn")):
        return name if name == "NR" else "NN"
    return name


def word_classes(tagged):
    """Words and endings clustered by the shares of their tags, with the commonest words alone."""
    columns = {name: column for column, name in enumerate(sorted({name for _, name in tagged}))}
    counts = defaultdict(lambda: np.zeros(len(columns)))
    for (word, name), count in Counter(tagged).items():
        counts[word][columns[name]] = count
    endings = ending_shares({word: row for word, row in counts.items() if row.sum() <= RARE})
    words = [word for word, row in counts.items() if row.sum() >= FEWEST_SIGHTINGS]
    words.sort(key=lambda word: -counts[word].sum())
    # A word seen a few times may still do what others with its ending do.
    smoothed = np.array([counts[word] + 1.5 * by_ending(word, endings) for word in words])
    points = np.sqrt(smoothed / smoothed.sum(1, keepdims=True))
    centres, _ = kmeans2(points[OWN_CLASSES:], SHARED_CLASSES, 15, minit="++", seed=0)

    def nearest(rows):
        return (1 + OWN_CLASSES + vq(rows, centres)[0]).tolist()

    classes = [*range(1, 1 + OWN_CLASSES), *nearest(points[OWN_CLASSES:])]
    ending_classes = nearest(np.sqrt(list(endings.values())))
    return dict(zip(words, classes, strict=True)), dict(zip(endings, ending_classes, strict=True))


def ending_shares(rare_words):
    found = defaultdict(list)
    for word, row in rare_words.items():
        for size in range(min(LONGEST_ENDING + 1, len(word))):
            found[word[len(word) - size :]].append(row / row.sum())
    return {
        end: np.mean(rows, 0) for end, rows in found.items() if len(rows) >= FEWEST_WORDS_AN_ENDING
    }


def by_ending(word, endings):
    return next(endings[word[at:]] for at in range(1, len(word) + 1) if word[at:] in endings)


def fit(words, folded, word_class, usual_tags, gold, own):
    """Softmax regression. spaCy calls all of a headline names, so ordinary sentences stand in."""
    random = np.random.default_rng(0)
    usual = usual_tags[word_class]
    look = pos_tagger.looks(words, folded, usual)
    sentence = (words.gap >= Gap.SENTENCE).cumsum()
    usable = own & (look != pos_tagger.CASELESS) & (look != Shape.NUMBER)
    hidden = (random.random(sentence[-1] + 1) < CASELESS_SHARE)[sentence]
    look[hidden & np.isin(look, [Shape.LOWER, Shape.CAPITAL, pos_tagger.OPENING])] = (
        pos_tagger.CASELESS
    )
    gold[words.shape == Shape.NUMBER] = Tag.NUMBER
    cues = pos_tagger.cues(words.gap, look, own.astype(np.uint8), word_class, usual)
    cues = np.vstack([cues, history(words.gap, gold, usual)]).T.copy()

    held_out = (random.random(sentence[-1] + 1) < HELD_OUT_SHARE)[sentence]
    weights = np.zeros((pos_tagger.CUES, 256, pos_tagger.TAGS), np.float32)
    for rate in 0.1, 0.03, 0.01, 0.003:
        descend(weights, cues, gold, random.permutation(np.flatnonzero(usable & ~held_out)), rate)
    test = usable & held_out
    guessed = weights[np.arange(pos_tagger.CUES), cues[test]].sum(1).argmax(1)
    print(f"{usable.sum():,} words; agrees with spaCy on {np.mean(guessed == gold[test]):.3f}")
    return np.clip(np.round(weights / WEIGHT_UNIT), -127, 127).astype(np.int8)


def history(gap, gold, usual):
    """The two cues that the tagger makes from its own choices, here from the right ones."""
    nothing = pos_tagger.TAGS - 1
    last = np.where(gap >= Gap.PAUSE, nothing, np.roll(gold, 1))
    earlier = np.where(gap >= Gap.PAUSE, np.roll(gold, 1), np.roll(last, 1))
    earlier[gap >= Gap.SENTENCE] = nothing
    return np.stack([last * pos_tagger.TAGS + usual, last * pos_tagger.TAGS + earlier]).astype(
        np.uint8
    )


@numba.njit
def descend(weights, cues, gold, order, rate):
    chance = np.empty(weights.shape[2], np.float32)
    for word in order:
        chance[:] = 0
        for cue in range(len(weights)):
            for tag in range(len(chance)):
                chance[tag] += weights[cue, cues[word, cue], tag]
        highest = chance.max()
        for tag in range(len(chance)):
            chance[tag] = np.exp(chance[tag] - highest)
        chance /= chance.sum()
        chance[gold[word]] -= 1
        for cue in range(len(weights)):
            for tag in range(len(chance)):
                weights[cue, cues[word, cue], tag] -= rate * chance[tag]
