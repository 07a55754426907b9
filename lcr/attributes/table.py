"""Everything that rules can tell of a text's mentions, as columns."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lcr.arrays import Ints, numbered
from lcr.attributes.phrases import NAME, PRONOUN, Phrase, phrase_key, plain, proper_words, read_phrase
from lcr.language import lexicon
from lcr.language.speech import find_speech
from lcr.language.tokens import Tokens

# A mention's part in narration or dialogue. A TAG names who speaks, as `il` does in `dit-il`.
ROLES = range(10)
TOLD, SAID, NARRATOR, SPEAKER, READER, ADDRESSEE, WE_TOLD, WE_SAID, TAG, VOCATIVE = ROLES

_ROLE_OF_CLASS = {
    lexicon.FIRST_SINGULAR: NARRATOR,
    lexicon.SECOND_SINGULAR: READER,
    lexicon.SECOND_PLURAL: READER,
    lexicon.FIRST_PLURAL: WE_TOLD,
}
_CLITICS = {"lui", "leur", "me", "m'", "se", "s'", "nous", "en"}
_BEFORE_INSERT = {",", "!", "?", "...", "»", "—"}


@dataclass(frozen=True)
class MentionTable:
    """Mentions in reading order. Equal numbers in `form`, `head` or `surname` mean equal words.

    `first` and `last` are tokens, and `sentence`, `paragraph` and `turn` say where a mention starts.
    `kind` and `marks` take the values of `phrases.py`, and `role` those above. `parent` is the mention around
    it, or -1. `before_et` says that `et` follows it.
    """

    phrases: list[Phrase]
    first: Ints
    last: Ints
    sentence: Ints
    paragraph: Ints
    turn: Ints
    kind: Ints
    pronoun_class: Ints
    marks: Ints
    role: Ints
    parent: Ints
    form: Ints
    head: Ints
    surname: Ints
    before_et: NDArray[np.bool_]

    def __len__(self) -> int:
        return len(self.phrases)


def describe(tokens: Tokens, spans: Ints) -> MentionTable:
    """`spans` holds each mention's first and last token. `parent` is -1 for an outermost mention."""
    first, last = spans[:, 0], spans[:, 1]
    pairs = spans.tolist()
    parents = _parents(pairs)
    owners_at = [end - start + 1 for start, end in pairs]
    for (start, _), parent in zip(pairs, parents, strict=True):
        if parent >= 0 and start - pairs[parent][0] > 1:
            owners_at[parent] = min(owners_at[parent], start - pairs[parent][0])
    proper, speech = proper_words(tokens), find_speech(tokens)
    forms = [tokens.forms[start : end + 1] for start, end in pairs]
    phrases = [read_phrase(words, at, proper) for words, at in zip(forms, owners_at, strict=True)]
    roles = [
        _role(tokens.forms, start, end, phrase, bool(speech.spoken[start]), parents[i] >= 0)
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
        form=numbered(phrase_key(words) for words in forms),
        head=numbered(phrase.head for phrase in phrases),
        surname=numbered(p.names[-1] if p.kind == NAME else i for i, p in enumerate(phrases)),
        before_et=np.array([tokens.forms[end + 1 : end + 2] == ["et"] for _, end in pairs], dtype=bool),
    )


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


def _role(forms: list[str], first: int, last: int, phrase: Phrase, spoken: bool, nested: bool) -> int:
    if not nested and _follows_speech_verb(forms, first, phrase):
        return TAG
    if phrase.pronoun_class in _ROLE_OF_CLASS:
        return _ROLE_OF_CLASS[phrase.pronoun_class] + spoken
    neighbours = forms[max(first - 1, 0) : first] + forms[last + 1 : last + 2]
    set_off = not any(form[0].isalnum() for form in neighbours)
    has_article = plain(forms[first]) in ("le", "la", "l'", "les", "un", "une", "des")
    return VOCATIVE if spoken and set_off and phrase.kind != PRONOUN and not has_article else TOLD + spoken


def _follows_speech_verb(forms: list[str], first: int, phrase: Phrase) -> bool:
    """An insert such as `, lui dit-elle` or `! s'écria vivement le comte`."""
    before = [plain(form) for form in forms[max(first - 8, 0) : first]]
    if phrase.kind == PRONOUN and before[-1:] != ["-"] and phrase.head not in ("celui", "celle"):
        return False
    while before and (before[-1] in ("-", "t", "alors", "enfin", "encore") or before[-1].endswith("ment")):
        before.pop()
    if not before or not lexicon.SPEECH_VERB.fullmatch(verb := before.pop()):
        return False
    if verb.endswith(("ez", "ons", "ant", "er")) or forms[first - min(first, 8) + len(before)][0].isupper():
        return False
    while before and before[-1] in _CLITICS:
        before.pop()
    return bool(before) and before[-1] in _BEFORE_INSERT
