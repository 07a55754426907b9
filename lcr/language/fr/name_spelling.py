"""How a book spells a name, with the particle or article that belongs to it."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from lcr.language import Tokens, plain
from lcr.language.fr.name_words import PARTICLES

# A particle or an article is part of a name if it comes before this share of its uses.
_USUAL = 0.8

Particle = tuple[str, ...]


class Use(NamedTuple):
    """The tokens where a mention starts, and where its name starts and ends."""

    first: int
    start: int
    end: int


def usual_spelling(text: str, tokens: Tokens, uses: Sequence[Use], prefix: Particle) -> str:
    """The commonest, from inside a sentence if there is one, and not in a play's capitals."""
    spellings: Counter[tuple[bool, bool, str]] = Counter()
    for use in (use for use in uses if _before(tokens, use.start, len(prefix)) == prefix):
        start = use.start - len(prefix)
        written = " ".join(text[tokens.starts[start] : tokens.ends[use.end - 1]].split())
        is_inside = any(word[:1].isalnum() or word == "," for word in _before(tokens, start, 1))
        spellings[not written.isupper(), is_inside, written] += 1
    return max(spellings, key=lambda form: (*form[:2], spellings[form]))[2]


def usual_prefix(tokens: Tokens, uses: Sequence[Use], particles: Collection[Particle]) -> Particle:
    """The `d'` of `d'Arvel` or the `la` of `la Roux`. `particles` are those that it has after a title."""
    for width in (2, 1):
        prefix, count = Counter(_before(tokens, use.start, width) for use in uses).most_common(1)[0]
        is_known = any(known[-width:] == prefix for known in particles)
        is_within = all(use.start - width >= use.first for use in uses)
        is_its_own = is_within and (is_known or prefix in (("la",), ("le",), ("l'",)))
        is_usual = len(prefix) == width and PARTICLES.issuperset(prefix) and count >= _USUAL * len(uses)
        if is_usual and (is_its_own or count >= (2 if is_known else 5)):
            return prefix
    return ()


def _before(tokens: Tokens, token: int, count: int) -> Particle:
    return tuple(map(plain, tokens.forms[max(token - count, 0) : token]))
