"""A parser's view of our tokens. Only the paper's pair scorer needs one."""

from typing import TYPE_CHECKING

import numpy as np

from lcr.arrays import Ints
from lcr.language import Tokens

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Token

# A value's code is its place here. Code 0 is for any other value, or none.
RELATIONS = """other ROOT acl acl:relcl advcl advmod amod appos aux:pass aux:tense case cc ccomp conj cop dep
    det expl:comp expl:pass expl:subj fixed flat:foreign flat:name iobj mark nmod nsubj nsubj:pass nummod obj
    obl obl:agent obl:arg obl:mod parataxis punct vocative xcomp""".split()
MORPHOLOGY = {"Gender": ["", "Masc", "Fem"], "Number": ["", "Sing", "Plur"], "Person": ["", "1", "2", "3"]}
RELATION, GENDER, NUMBER, PERSON, PROPER, DEPTH, GOVERNOR = COLUMNS = range(7)

_NEVER_A_HEAD = 1000


def parse(tokens: Tokens, parser: "Language") -> Ints:
    """[tokens, COLUMNS]. The parser cuts words its own way, so each token takes the word that it is in."""
    rows = []
    ranges = tokens.sentence_ranges()
    sentences = [tokens.between(*span).standard_text() for span in ranges]
    parsed = parser.pipe(text for text, _ in sentences)
    for (first, _), (_, places), words in zip(ranges, sentences, parsed, strict=True):
        word_starts, ends = np.array([word.idx for word in words]), np.array([end for _, end in places])
        for index in np.searchsorted(word_starts, [start for start, _ in places], side="right") - 1:
            word = words[index]
            governor = min(int(np.searchsorted(ends, word.head.idx + len(word.head))), len(ends) - 1)
            rows.append([*_codes(word), first + governor])
    return np.array(rows, dtype=np.int64).reshape(-1, len(COLUMNS))


def heads(syntax: Ints, spans: Ints) -> Ints:
    """The token of each span that is nearest the root."""
    found = [first + syntax[first : last + 1, DEPTH].argmin() for first, last in spans.tolist()]
    return np.array(found, dtype=np.int64)


def _codes(word: "Token") -> list[int]:
    morphology = word.morph.to_dict()
    values = [(word.dep_, RELATIONS), *((morphology.get(name), known) for name, known in MORPHOLOGY.items())]
    depth = _NEVER_A_HEAD if word.is_punct else sum(1 for _ in word.ancestors)
    return [*(known.index(v) if v in known else 0 for v, known in values), word.pos_ == "PROPN", depth]
