"""A name that the detector nearly always takes for a person's is one where it was passed over, too."""

from bisect import bisect_left
from collections import Counter, defaultdict

import numpy as np

from lcr.document import reading_order
from lcr.language import Naming, Tokens
from lcr.mentions.finding import Found

_LONGEST = 4  # tokens
_LEAST_FOUND, _LEAST_SHARE = 3, 0.5


def with_missed_names(found: Found, tokens: Tokens) -> Found:
    """Each takes the vector of a mention with the same words, nearby."""
    forms, places = tokens.forms, found.places.tolist()
    naming = tokens.language.naming
    known: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for mention, (first, last) in enumerate(places):
        if last - first < _LONGEST and _could_end_a_name(forms[last], naming):
            known[_key(forms, first, last)].append(mention)
    ends = {last for _, last in places}
    hits = Counter(forms[last] for last in ends if _could_end_a_name(forms[last], naming))
    inside = Counter(form for before, form in zip(forms, forms[1:], strict=False) if before[0].isalnum())
    uses, added = Counter(forms), {}
    for last, form in enumerate(forms):
        if hits[form] < _LEAST_FOUND or last in ends or not inside[form]:
            continue
        spans = ((first, last) for first in range(max(last - _LONGEST + 1, 0), last + 1))
        span = next(
            (words for words in spans if len(known.get(_key(forms, *words), ())) >= _LEAST_FOUND), None
        )
        share = hits[form] / uses[form]
        if span and share >= _LEAST_SHARE and ends.isdisjoint(range(*span)) and _stands_alone(tokens, *span):
            same = known[_key(forms, *span)]
            added[span] = same[max(bisect_left(same, last, key=lambda row: places[row][0]) - 1, 0)], share
    opening = {first for first, _ in places}
    covered = {token for first, last in places for token in range(first, last + 1)}
    added = {
        (first, last): source
        for (first, last), source in added.items()
        if opening.isdisjoint(range(first + 1, last + 1))
        and (last not in covered or _is_someone_else(tokens, first, last))
    }
    rows = {(first, last): (n, float(found.detected[n])) for n, (first, last) in enumerate(places)} | added
    spans_in_order = sorted(rows, key=reading_order)
    sources, sure = [rows[span][0] for span in spans_in_order], [rows[span][1] for span in spans_in_order]
    ordered = np.array(spans_in_order, dtype=np.int64).reshape(-1, 2)
    return Found(ordered, found.vectors[sources], np.array(sure, dtype=np.float32))


def _could_end_a_name(form: str, naming: Naming) -> bool:
    return (form[0].isupper() and len(form) > 2) or form in naming.BARE_TITLES


def _key(forms: list[str], first: int, last: int) -> tuple[str, ...]:
    return (*(form.lower() for form in forms[first:last]), forms[last])


def _is_someone_else(tokens: Tokens, first: int, last: int) -> bool:
    """Than the mention around it: an owner or one of a list, and not as in `Lorme père`."""
    forms, listing = tokens.forms, tokens.language.naming.CONJUNCTIONS | {","}
    leading = listing | tokens.language.naming.OWNING
    return not leading.isdisjoint(forms[first - 1 : first]) or forms[last + 1] in listing


def _stands_alone(tokens: Tokens, first: int, last: int) -> bool:
    """Not a part of a longer name, nor of a place's, as in `l'hôtel de Lorme`."""
    forms, naming, before = tokens.forms, tokens.language.naming, tokens.words(max(first - 3, 0), first)
    following = next((form for form in forms[last + 1 : last + 4] if form not in naming.PARTICLES), ".")
    if following == "-" or following[0].isupper() or before[-1:] == ["-"]:
        return False
    while before and before[-1] in naming.PARTICLES:
        before.pop()
    return not before or before[-1] not in naming.PLACES
