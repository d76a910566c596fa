"""What a text alone says about its phrases."""

import numpy as np

from keywright.arrays import Array, group, kernel, owners
from keywright.text import TITLE, Gap, Phrases, Shape, Tag, Tokens
from keywright.signals.rarity import rarity
from keywright.signals.graph import word_graph, walk

@kernel
def _nest(start, end, of, count, ending, longer, shorter):
    for i in range(len(start)):
        p = of[i]
        if i > 0 and start[i - 1] == start[i]:
            q = of[i - 1]
            longer[1, q] = max(longer[1, q], count[p])
            shorter[1, p] = count[q]
        q = ending[end[i]]
        if q >= 0:
            longer[0, p] = max(longer[0, p], count[q])
            shorter[0, q] = count[p]
        ending[end[i]] = p


def describe_phrases(tokens: Tokens, phrases: Phrases, statistics=None) -> dict[str, Array]:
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
    idf = rarity(tokens, statistics)

    def total(values):
        total = np.append(0, values.cumsum(dtype=np.float64))
        return (total[last + 1] - total[first])
    def mean(values): return total(values)/size
    def rel(v):
        m = np.zeros(tokens.documents, v.dtype); np.maximum.at(m, document, v); return v/np.maximum(m[document],1e-9)
    longer, shorter = np.zeros((2,2,len(first)),np.float32)
    _nest(start,end,groups.of,count,np.full(len(tag),-1),longer,shorter)
    wpos = (words.first - tokens.offsets[tokens.document[words.first]])[words.of]
    wtitle = (tokens.field[words.first]==0)[words.of]
    weight = words.sum()[words.of]*idf
    lastpos = np.zeros(len(first)); lastpos[groups.of]=start
    noun = tokens.tag<=4
    g,w = word_graph(tokens,noun,5)
    pref = w.sum(1/(10+np.arange(len(noun))-tokens.offsets[tokens.document])[noun])
    pr = np.zeros(len(noun)); pr[noun]=walk(g,pref,rounds=8)[w.of]
    deg = np.zeros(len(noun)); deg[noun]=np.bincount(g.source,minlength=len(pref))[w.of]
    inphrase = np.log1p(words.sum(noun & ((np.append(noun[1:],False)&(gap[1:]<3))|(np.roll(noun,1)&(gap[:-1]<3)))))[words.of]
    left = np.where(gap[start]>=3, 14+(gap[start]>3), tag[start-1])
    right = np.where(gap[end]>=3, 14+(gap[end]>3), tag[end])
    sh=lambda m: groups.sum(m)/count
    opens = tokens.folded[tokens.start[np.minimum(end,len(noun)-1)]-1]==40
    shape=np.append(tokens.shape,0)
    before=tokens.folded[tokens.start[start]-1]; after=tokens.folded[tokens.end[end-1]]
    return {
        "count": np.log(count),
        "once": count==1,
        "rel count": rel(count),
        "length": np.log(length),
        "size": size,
        "single": size == 1,
        "pair": size == 2,
        "letters": np.log(tokens.end[last] - tokens.start[first]),
        "position": np.log1p(position),
        "share before": position / length,
        "spread": (lastpos-first)/length,
        "in title": tokens.field[first] == TITLE,
        "w title": mean(wtitle),
        "w pos": mean(np.log1p(wpos)),
        "open left": sh(open_left),
        "open right": sh(open_right),
        "whole": np.log1p(groups.sum(~open_left & ~open_right)),
        "whole share": sh(~open_left & ~open_right),
        "longer left": longer[0]/count, "longer right": longer[1]/count,
        "shorter left": count/np.maximum(shorter[0],count), "shorter right": count/np.maximum(shorter[1],count),
        **{f"left {n}": sh(np.isin(left,t)) for n,t in dict(noun=[0,1],adj=[3],part=[2,4],verb=[5],num=[7],prep=[8,9],det=[10],conj=[11],pause=[14],stop=[15]).items()},
        **{f"right {n}": sh(np.isin(right,t)) for n,t in dict(verb=[5,13],link=[8],prep=[9],det=[10],conj=[11],pause=[14],stop=[15]).items()},
        "defined": groups.sum(opens&(gap[end]==3)&np.isin(shape[end],[2,3]))>0,
        "bracket": groups.sum((before==40)&(after==41))>0,
        "quoted": groups.sum(np.isin(before,[34,0x201c,0x300a])&np.isin(after,[34,0x201d,0x300b]))>0,
        "possessive": total(tokens.folded[tokens.end]==39),
        "hyphens": total(tokens.gap==0),
        "idf": mean(idf),
        "idf first": idf[first],
        "idf last": idf[last],
        "repeats": mean(repeats),
        "repeats first": repeats[first],
        "repeats last": repeats[last],
        "tfidf words": rel(total(weight)),
        "tfidf phrase": rel(count*total(idf)),
        "graph": rel(total(pr)),
        "graph mean": rel(mean(pr)),
        "degree": rel(total(deg)),
        "inphrase": mean(inphrase),
        "han": mean(tokens.shape == int(Shape.HAN)),
        "zh": (np.bincount(tokens.document,tokens.shape==5,tokens.documents)[document]/length)>.3,
        "link": total(tokens.tag == int(Tag.LINK)),
        "names": mean(tokens.tag == 1),
        "verbs": total(tokens.tag == 5),
        "upper": tokens.shape[last] == int(Shape.UPPER),
        "mixed": mean(tokens.shape == 2),
        "number": total(tokens.shape == 4),
        "short first": tokens.end[first] - tokens.start[first] == 1,
        "short last": tokens.end[last] - tokens.start[last] == 1,
        **{f"first t{t}": tokens.tag[first] == t for t in range(1, 6)},
        **{f"last t{t}": tokens.tag[last] == t for t in range(1, 6)},
    }
