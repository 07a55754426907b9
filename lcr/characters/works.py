"""Whether a book's divisions are separate works, as in a collection of tales, and where each starts."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import fmean

from lcr.document import Chapter, Document
from lcr.errors import LcrError
from lcr.language import Language, Tokens, plain, tokenize
from lcr.language.headings import ACT, CHAPTER, LETTER, SCENE
from lcr.speech.turns.clauses import find_clauses

# In a collection, under this share of a division's names are a neighbour's too, on average.
_APART, _NEIGHBOURS = 0.17, 2
# The share of the divisions that must have a name to go by, and the uses of names in all.
_MOST_NAMED, _LEAST_USES = 0.5, 3
# A hero is among the first few names of this share of the divisions.
_HERO_RANK, _HERO_SHARE = 4, 0.5
# Two neighbours that each have this much of the other's are one tale in two parts.
_ONE_TALE = 0.6

_WHOLE_TALES = ("tale", "novella")

Names = Counter[str]


def find_works(document: Document, language: Language, separate: bool | None = None) -> list[Chapter]:
    """Empty for one work. With `separate` unset, the names decide."""
    choices = [] if separate is False else _divisions(document.chapters, language)
    if separate and not (choices or len(document.chapters) > 1):
        raise LcrError(
            f"{document.name}: has no divisions to take for separate works; name them with --heading"
        )
    uses = _name_uses(tokenize(document.text, language)) if choices else []
    for divisions in choices:
        names, starts = (
            [Names() for _ in range(len(divisions) + 1)],
            [division.start for division in divisions],
        )
        for offset, name in uses:
            names[bisect_right(starts, offset)][name] += 1
        if _are_apart(names := names[1:]):
            follows = [
                False,
                *(min(_share(a, b), _share(b, a)) >= _ONE_TALE for a, b in pairwise(names)),
            ]
            return [
                division
                for division, goes_on in zip(divisions, follows, strict=True)
                if separate or not goes_on
            ]
    return (choices or [document.chapters])[0] if separate else []


def _divisions(chapters: Sequence[Chapter], language: Language) -> list[list[Chapter]]:
    """The ways to divide it, the finest first. A numbered chapter, letter or scene is no work."""

    def is_section(chapter: Chapter) -> bool:
        label = language.heading_of(chapter.title)
        if label is None or label.kind in _WHOLE_TALES:
            return not chapter.title
        return not label.title or label.kind in (CHAPTER, LETTER, SCENE, ACT)

    finest, parts = [], []
    for part, members in groupby(chapters, key=lambda chapter: chapter.part):
        inside = list(members)
        parts.append(Chapter(inside[0].start, part or inside[0].title))
        finest += parts[-1:] * bool(part and is_section(inside[0]))
        finest += [Chapter(chapter.start, chapter.title) for chapter in inside if not is_section(chapter)]
    # Numbered chapters and an epilogue are not two works.
    is_titled = len(finest) >= len(parts) and (
        not chapters or not is_section(chapters[0]) or bool(chapters[0].part)
    )
    choices = [finest] * is_titled + [parts] * (parts != finest)
    return [divisions for divisions in choices if len(divisions) > 1]


def _name_uses(tokens: Tokens) -> list[tuple[int, str]]:
    """Proper names that no preposition governs, and the nouns of tags, such as a fable's wolf."""
    language, forms = tokens.language, tokens.forms
    ignored = language.phrases.NEVER_NAMES | language.speech.EXCLAIMED | language.naming.BARE_TITLES
    small = {form for form in forms if form.islower()}
    capitalised = [
        index
        for index, form in enumerate(forms)
        if len(form) > 2 and form.istitle() and form.lower() not in small and plain(form) not in ignored
    ]
    inside = {forms[index] for index in capitalised if index and re.match(r"[\w,]", forms[index - 1])}
    governing = language.speech.PREPOSITIONS - language.naming.OWNING | language.naming.PLACES
    found = [i for i in capitalised if forms[i] in inside and plain(forms[i - 1]) not in governing]
    uses = [(int(tokens.starts[index]), plain(forms[index])) for index in found]
    for clause in (
        clause for clause in find_clauses(tokens) if clause.is_insert and not any(clause.capitals)
    ):
        subject = clause.words[language.speech.subject_from(clause.words) + 1 :]
        if len(subject) > 1 and subject[0] != "-":
            head = language.phrases.read_phrase(subject, len(subject), frozenset()).head
            uses.append((int(tokens.starts[clause.start]), head))
    return uses


def _are_apart(names: Sequence[Names]) -> bool:
    named = [rank for rank, found in enumerate(names) if found]
    if len(named) < max(2, _MOST_NAMED * len(names)) or sum(found.total() for found in names) < _LEAST_USES:
        return False
    leading = Counter(name for found in names for name, _ in found.most_common(_HERO_RANK))
    if max(leading.values()) >= max(2, _HERO_SHARE * len(named)):
        return False
    return fmean(_shares_with_neighbours([names[rank] for rank in named])) < _APART


def _shares_with_neighbours(names: Sequence[Names]) -> Iterator[float]:
    for step in range(1, _NEIGHBOURS + 1):
        for one, other in zip(names, names[step:], strict=False):
            yield from (_share(one, other), _share(other, one))


def _share(names: Names, others: Names) -> float:
    return sum(count for name, count in names.items() if name in others) / max(names.total(), 1)
