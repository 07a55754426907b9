"""The parts of a book's names, as bags that sum over an identity."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

import numpy as np
from scipy import sparse

from lcr.clustering.bags import bag_of, keyed
from lcr.language import Name, Naming
from lcr.language.terms import MAIDEN, MALE, WIFE

# Each first name, and whether only men bear it.
FirstNames = Mapping[str, bool]

_SHORTEST_MISSPELLED = 5


def given_names(names: Sequence[Name], first_names: Collection[str]) -> set[str]:
    """By a word's place in this book's full names, or else by the list."""
    leads: Counter[str] = Counter()
    for name in names:
        if len(name.words) > 1:
            leads[name.words[0]] += 1
            leads[name.words[-1]] -= 1
    particled = {name.words[0] for name in names if name.has_particle and len(name.words) == 1}
    words = {word for name in names for word in name.words} - particled
    listed = {word for word in words if not leads[word] and word.partition("-")[0] in first_names}
    return listed | {word for word in words if leads[word] > 0}


def word_bags(names: Sequence[Name], naming: Naming) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Each name's words, and each of those words' likenesses. Two words that share one are alike."""
    held = [set(name.words) for name in names]
    words, columns = np.unique([word for words in held for word in words], return_inverse=True)
    rows = np.repeat(np.arange(len(held)), [len(words) for words in held])
    return keyed(rows, columns, len(held)), bag_of(_likenesses(word, naming) for word in words.tolist())


def part_bags(
    names: Sequence[Name],
    words: sparse.csr_array,
    given: Collection[str],
    first_names: FirstNames,
    naming: Naming,
) -> dict[str, sparse.csr_array]:
    """`wed` and `unwed` are the words that follow `madame` and `mademoiselle`."""
    names = [_sexed(name, given, first_names) for name in names]
    civilities = np.array([name.civility for name in names])
    return {
        "word": words,
        "wed": sparse.csr_array(words * (civilities == WIFE)[:, None]),
        "unwed": sparse.csr_array(words * (civilities == MAIDEN)[:, None]),
        "whole": bag_of([name.words] for name in names),
        "given": bag_of({naming.stem(word) for word in name.words if word in given} for name in names),
        "surname": bag_of({word for word in name.words if word not in given} for name in names),
        **{
            part: bag_of(filter(None, [getattr(name, part)]) for name in names)
            for part in ("civility", "rank", "generation", "ordinal", "marks")
        },
    }


def _sexed(name: Name, given: Collection[str], first_names: FirstNames) -> Name:
    """`Paul Roux` is a man, and so not `Mme Paul Roux`."""
    is_male = not name.marks and name.words and name.words[0] in given and first_names.get(name.words[0])
    return name._replace(marks=MALE) if is_male else name


def _likenesses(word: str, naming: Naming) -> set[str]:
    """Keys that a word shares with its parts, and with its misprints."""
    keys = naming.parts_of(word)
    misprints = (word[:place] + word[place + 1 :] for place in range(1, len(word)))
    return keys | set(misprints) if len(word) >= _SHORTEST_MISSPELLED else keys
