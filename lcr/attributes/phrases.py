"""What a mention's own words say: its kind, name, head, gender and number."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from lcr.language import lexicon
from lcr.language.spelling import unaccented
from lcr.language.tokens import Tokens

PRONOUN, NOUN, NAME = range(3)
KINDS = ("pronoun", "noun", "name")
UNMARKED, MALE, FEMALE, PLURAL = range(4)

_PRONOUN_CLASS = {word: n for n, words in enumerate(lexicon.PRONOUN_CLASSES) for word in words}
_PRONOUN_MARKS = {lexicon.HE: MALE, lexicon.SHE: FEMALE, lexicon.THEY: PLURAL, lexicon.FIRST_PLURAL: PLURAL}
_NEVER_NAMES = lexicon.DETERMINERS | lexicon.TITLES | set(_PRONOUN_CLASS) | {"de", "d'", "et"}
_BEFORE_HEAD = lexicon.DETERMINERS | lexicon.ADJECTIVES | {"-", "de", "d'"}


@dataclass(frozen=True)
class Phrase:
    """`core` is the range of tokens, end excluded, that holds the titles and the name."""

    kind: int
    pronoun_class: int = 0
    marks: int = UNMARKED
    head: str = ""
    title: str = ""
    names: tuple[str, ...] = ()
    core: tuple[int, int] = (0, 0)


@lru_cache(maxsize=100_000)
def plain(form: str) -> str:
    return unaccented(form).lower()


def phrase_key(forms: Sequence[str]) -> str:
    """The same for `M. Morrel` and `monsieur MORREL`, or for `le comte` and `Comte`."""
    words = [word for word in map(plain, forms) if word[:1].isalnum()]
    if len(words) > 1 and words[0] in ("le", "la", "l'"):
        words = words[1:]
    return " ".join(lexicon.ABBREVIATED_TITLES.get(word, word) for word in words)


def proper_words(tokens: Tokens) -> frozenset[str]:
    """Words that this text capitalises where no sentence begins, or never writes in lower case."""
    capitalised: Counter[str] = Counter()
    lower: Counter[str] = Counter()
    for before, form in zip(["."] + tokens.forms, tokens.forms, strict=False):
        if form[0].isupper():
            capitalised[plain(form)] += before[0].isalnum() or before == ","
        else:
            lower[plain(form)] += 1
    return frozenset(
        w for w, n in capitalised.items() if w not in _NEVER_NAMES and (not lower[w] or n * 20 > lower[w])
    )


def read_phrase(forms: Sequence[str], owner_at: int, proper: frozenset[str]) -> Phrase:
    """`owner_at` is where another mention starts after the head, as in `la fille de [Morrel]`."""
    words = [plain(form) for form in forms]
    if (
        words[0] in _PRONOUN_CLASS
        and all(word in lexicon.PRONOUN_SUFFIXES for word in words[1:])
        and words[1:2] in ([], ["-"])
    ):
        pronoun_class = _PRONOUN_CLASS[words[0]]
        return Phrase(PRONOUN, pronoun_class, _PRONOUN_MARKS.get(pronoun_class, UNMARKED), words[0])
    end = next((i for i in range(1, owner_at) if words[i] in lexicon.PHRASE_BREAKS), owner_at)
    head_at = next((i for i in range(end) if words[i] not in _BEFORE_HEAD), end - 1)
    head = lexicon.ABBREVIATED_TITLES.get(words[head_at], words[head_at])
    if _is_coordination(forms, words):
        return Phrase(NOUN, marks=PLURAL, head=" ".join(words))
    marks = _marks(words[: head_at + 1])
    named = [i for i in range(end) if forms[i][0].isupper() and words[i] in proper]
    if not named:
        return Phrase(NOUN, marks=marks, head=head)
    start = named[0]
    while start > 0 and words[start - 1] in lexicon.PARTICLES | lexicon.TITLES:
        start -= 1
    titles = [i for i in range(start, named[0]) if words[i] in lexicon.TITLES]
    if not titles and start > head_at and {"de", "d'", "du", "des"} & set(words[start : named[0]]):
        # `un habitant de Ragz` bears a place's name.
        return Phrase(NOUN, marks=marks, head=head)
    title = lexicon.ABBREVIATED_TITLES.get(words[titles[-1]], words[titles[-1]]) if titles else ""
    names = tuple(words[i] for i in named)
    return Phrase(NAME, 0, marks, head, title, names, ((titles or named)[0], named[-1] + 1))


def _is_coordination(forms: Sequence[str], words: list[str]) -> bool:
    for index, word in enumerate(words[:-1]):
        if word in lexicon.PHRASE_BREAKS and word != ",":
            return False
        following = words[index + 1]
        if word == "et" and (forms[index + 1][0].isupper() or following in _NEVER_NAMES - {"de", "d'"}):
            return True
    return False


def _marks(up_to_head: list[str]) -> int:
    first, head = up_to_head[0], up_to_head[-1]
    if first in lexicon.PLURAL_DETERMINERS or head in lexicon.COLLECTIVE_NOUNS:
        return PLURAL
    if head in lexicon.MALE_WORDS or head in lexicon.FEMALE_WORDS:
        return MALE if head in lexicon.MALE_WORDS else FEMALE
    if head in lexicon.EPICENE_NOUNS:
        return UNMARKED
    if first in lexicon.MALE_DETERMINERS or first == "celui":
        return MALE
    return FEMALE if first in lexicon.FEMALE_DETERMINERS or first == "celle" else UNMARKED
