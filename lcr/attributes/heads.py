"""Which word of a French mention the others depend on, as Universal Dependencies has it."""

from collections.abc import Sequence

from lcr.attributes.phrases import plain, read_phrase
from lcr.language import lexicon

# `read_phrase` passes over the commonest in the singular. With more, its features would change.
_BEFORE_NOUN = lexicon.ADJECTIVES | frozenset(
    """premier premiere second seconde dernier derniere nouveau nouvel nouvelle meme seul seule vrai vraie
    ancien ancienne long longue haut haute vaste honnete doux douce fameux fameuse nombreux nombreuse divers
    diverse differente different principal principale propre veritable moindre meilleur meilleure mauvais
    mauvaise tel telle quel quelle plus tres si trop environ beaucoup onze douze quinze vingt trente quarante
    cinquante soixante cent""".split()
)


def head_word(forms: Sequence[str]) -> int:
    """A name's is its first word or its title, and a coordination's is its first member's."""
    places = [place for place, form in enumerate(forms) if form[0].isalnum() or (place and form == ",")]
    words = {place: plain(forms[place]) for place in places}
    end = next((n for n, place in enumerate(places) if n and words[place] == "et"), len(places))
    first_member = places[:end]
    kept = [place for place in first_member[:-1] if not _comes_before_noun(words[place])] + first_member[-1:]
    if not kept:
        return 0
    head = read_phrase([forms[place] for place in kept], len(kept), frozenset()).head
    return next((p for p in kept if lexicon.ABBREVIATED_TITLES.get(words[p], words[p]) == head), kept[0])


def _comes_before_noun(word: str) -> bool:
    return word.isdigit() or word.endswith("ieme") or bool({word, word.rstrip("sx")} & _BEFORE_NOUN)
