"""Stopping a model on a text that is plainly in another language than its own."""

import re
from collections import Counter

import lingua

from lcr.document import Document
from lcr.errors import LcrError
from lcr.language.interface import Language

_PASSAGES = 24
# In characters. On fewer, a list of names or a line of verse is easily mistaken.
_SHORTEST, _LONGEST = 150, 1000
_SURE = 0.9
# A bilingual edition, or a story behind a long foreign preface, has more of the expected language.
_MOST_EXPECTED = 0.1
_KNOWN_TO_MULTILINGUAL = ("English", "Norwegian", "Spanish", "Russian")


def check_language(text: str, expected: Language, file: object) -> None:
    if language := foreign_language(text, expected):
        known = "" if language in _KNOWN_TO_MULTILINGUAL else f" (which was not trained on {language} either)"
        raise LcrError(
            f"{file}: is in {language}, and the default model reads {expected.name}; "
            f"use --model multilingual{known}, or give --model accurate to go on"
        )


def check_alphabet(document: Document) -> None:
    """Russian in a one-byte encoding reads as Western text with an accent on every letter."""
    if 2 * len(re.findall("[À-ÿ]", document.text)) > max(sum(map(str.isalpha, document.text)), 20):
        raise LcrError(f"{document.name}: looks like Cyrillic in Windows-1251 or KOI8; save it as UTF-8")


def foreign_language(text: str, expected: Language) -> str | None:
    """Judged on passages from the whole text. None for the expected language, and in doubt."""
    step = max(len(text) // _PASSAGES, _LONGEST // 2)
    passages = [text[start : start + min(step, _LONGEST)] for start in range(0, len(text), step)]
    passages = [passage for passage in passages if sum(map(str.isalpha, passage)) >= _SHORTEST]
    # Trigrams alone load in a fraction of a second, and are enough for passages of this length.
    detector = lingua.LanguageDetectorBuilder.from_all_languages().with_low_accuracy_mode().build()
    votes: Counter[str | None] = Counter()
    for passage in passages:
        scores = Counter[str]()
        for score in detector.compute_language_confidence_values(passage):
            scores[_name(score.language)] += round(100 * score.value)
        ((best, percent),) = scores.most_common(1)
        votes[best if best == expected.name or percent >= 100 * _SURE else None] += 1
    detector.unload_language_models()
    if not votes or votes[expected.name] > _MOST_EXPECTED * len(passages):
        return None
    ((language, count),) = votes.most_common(1)
    return language if count > len(passages) / 2 else None


def _name(language: lingua.Language) -> str:
    return "Norwegian" if language.name in ("BOKMAL", "NYNORSK") else language.name.title()
