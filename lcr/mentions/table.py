"""Everything that rules can tell of a text's mentions, as columns."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from lcr.arrays import Ints, numbered
from lcr.language import Language, MentionTable, Phrase, Tokens, name_key, plain, terms
from lcr.language.marks import find_speech
from lcr.language.terms import NAME, PRONOUN, TAG, TOLD, VOCATIVE

_ROLE_OF_CLASS = {terms.FIRST_SINGULAR: terms.NARRATOR, terms.FIRST_PLURAL: terms.WE_TOLD}
_ROLE_OF_CLASS |= dict.fromkeys(terms.SECOND_PERSON, terms.READER)


def describe(tokens: Tokens, spans: Ints) -> MentionTable:
    """`spans` holds each mention's first and last token. `parent` is -1 for an outermost mention."""
    first, last = spans[:, 0], spans[:, 1]
    pairs = spans.tolist()
    parents = _parents(pairs)
    owners_at = [end - start + 1 for start, end in pairs]
    for (start, _), parent in zip(pairs, parents, strict=True):
        if parent >= 0 and start - pairs[parent][0] > 1:
            owners_at[parent] = min(owners_at[parent], start - pairs[parent][0])
    rules, proper, speech = tokens.language.phrases, _proper_words(tokens), find_speech(tokens)
    forms = [tokens.forms[start : end + 1] for start, end in pairs]
    phrases = [rules.read_phrase(words, at, proper) for words, at in zip(forms, owners_at, strict=True)]
    roles = [
        _role(tokens, start, end, phrase, bool(speech.spoken[start]), parents[i] >= 0)
        for i, ((start, end), phrase) in enumerate(zip(pairs, phrases, strict=True))
    ]
    return MentionTable(
        phrases=phrases,
        first=first,
        last=last,
        sentence=tokens.sentences[first],
        paragraph=tokens.paragraphs[first],
        turn=speech.turns[first],
        kind=_column(phrase.kind for phrase in phrases),
        pronoun_class=_column(phrase.pronoun_class for phrase in phrases),
        marks=_column(phrase.marks for phrase in phrases),
        role=_column(roles),
        parent=_column(parents),
        form=numbered(phrase_key(words, tokens.language) for words in forms),
        head=numbered(phrase.head for phrase in phrases),
        surname=numbered(p.names[-1] if p.kind == NAME else i for i, p in enumerate(phrases)),
        before_et=np.array([tokens.forms[end + 1 : end + 2] == [rules.AND] for _, end in pairs], dtype=bool),
    )


def phrase_key(forms: Sequence[str], language: Language) -> tuple[str, ...]:
    """The same for `le comte` and `Comte`."""
    key = name_key(forms, language)
    return key[1:] if len(key) > 1 and key[0] in language.phrases.DEFINITE else key


def _proper_words(tokens: Tokens) -> frozenset[str]:
    """Words that this text capitalises where no sentence begins, or never writes in lower case."""
    capitalised: Counter[str] = Counter()
    lower: Counter[str] = Counter()
    for before, form in zip(["."] + tokens.forms, tokens.forms, strict=False):
        if form[0].isupper():
            capitalised[plain(form)] += before[0].isalnum() or before == ","
        else:
            lower[plain(form)] += 1
    proper = frozenset(
        word for word, count in capitalised.items() if not lower[word] or count * 20 > lower[word]
    )
    return proper - tokens.language.phrases.NEVER_NAMES


def _column(values: Iterable[int]) -> Ints:
    return np.fromiter(values, dtype=np.int64)


def _parents(spans: list[list[int]]) -> list[int]:
    parents: list[int] = []
    around: list[int] = []
    for index, (_, end) in enumerate(spans):
        while around and spans[around[-1]][1] < end:
            around.pop()
        parents.append(around[-1] if around else -1)
        around.append(index)
    return parents


def _role(tokens: Tokens, first: int, last: int, phrase: Phrase, spoken: bool, nested: bool) -> int:
    forms, language = tokens.forms, tokens.language
    if not nested and language.speech.is_tag(forms, first, last, phrase):
        return TAG
    if phrase.pronoun_class in _ROLE_OF_CLASS:
        return _ROLE_OF_CLASS[phrase.pronoun_class] + spoken
    neighbours = forms[max(first - 1, 0) : first] + forms[last + 1 : last + 2]
    set_off = not any(form[0].isalnum() for form in neighbours)
    has_article = plain(forms[first]) in language.phrases.ARTICLES
    return VOCATIVE if spoken and set_off and phrase.kind != PRONOUN and not has_article else TOLD + spoken
