"""What a French mention's own words say: its kind, name, head, gender and number."""

import re
from collections.abc import Sequence

from lcr.language import Phrase, plain, terms
from lcr.language.fr import lexicon, titles, verbs
from lcr.language.terms import FEMALE, MALE, NAME, NOUN, PLURAL, PRONOUN, UNMARKED

PRONOUNS = lexicon.PRONOUNS
ARTICLES, DEFINITE = frozenset("le la l' les un une des".split()), frozenset({"le", "la", "l'"})
NEVER_NAMES = lexicon.DETERMINERS.union(titles.IN_PHRASES, PRONOUNS, {"de", "d'", "et"})
AND, NARRATOR = "et", "je"
FITS_ANYONE = re.compile(r"(l['’] ?|les |une? )?(une?|autre)s?|monsieur|madame|mademoiselle")
# A relative or a reflexive has its name beside it already, and the last few are too vague for one.
NEED_NO_NAME = frozenset(
    "qui que qu dont ou lequel laquelle auquel duquel lesquels lesquelles se s soi en y on ce c".split()
)

_PRONOUN_MARKS = {terms.HE: MALE, terms.SHE: FEMALE, terms.THEY: PLURAL, terms.FIRST_PLURAL: PLURAL}
_BEFORE_HEAD = lexicon.DETERMINERS | lexicon.ADJECTIVES | {"-", "de", "d'"}
_INVERTED = re.compile(r"[-‐‑](t[-‐‑'’])?$", re.IGNORECASE)
_ELIDED = re.compile(r"(?<=qu)['’] ?$", re.IGNORECASE)
# `read_phrase` passes over the commonest in the singular. With more, its features would change.
_BEFORE_NOUN = lexicon.ADJECTIVES | frozenset(
    """premier premiere second seconde dernier derniere nouveau nouvel nouvelle meme seul seule vrai vraie
    ancien ancienne long longue haut haute vaste honnete doux douce fameux fameuse nombreux nombreuse divers
    diverse differente different principal principale propre veritable moindre meilleur meilleure mauvais
    mauvaise tel telle quel quelle plus tres si trop environ beaucoup onze douze quinze vingt trente quarante
    cinquante soixante cent""".split()
)


def read_phrase(forms: Sequence[str], owner_at: int, proper: frozenset[str]) -> Phrase:
    """`owner_at` is where another mention starts after the head, as in `la fille de [Morrel]`."""
    words = [plain(form) for form in forms]
    stands_alone = words[1:2] in ([], ["-"]) and lexicon.PRONOUN_SUFFIXES.issuperset(words[1:])
    if words[0] in PRONOUNS and stands_alone:
        pronoun_class = PRONOUNS[words[0]]
        return Phrase(PRONOUN, pronoun_class, _PRONOUN_MARKS.get(pronoun_class, UNMARKED), words[0])
    end = next((i for i in range(1, owner_at) if words[i] in lexicon.PHRASE_BREAKS), owner_at)
    head_at = next((i for i in range(end) if words[i] not in _BEFORE_HEAD), end - 1)
    head = titles.ABBREVIATED_TITLES.get(words[head_at], words[head_at])
    if _is_coordination(forms, words):
        return Phrase(NOUN, marks=PLURAL, head=" ".join(words))
    marks = _marks(words[: head_at + 1])
    named = [i for i in range(end) if forms[i][0].isupper() and words[i] in proper]
    if not named:
        return Phrase(NOUN, marks=marks, head=head)
    start = named[0]
    while start > 0 and words[start - 1] in lexicon.PARTICLES | titles.IN_PHRASES:
        start -= 1
    titled = [i for i in range(start, named[0]) if words[i] in titles.IN_PHRASES]
    if not titled and start > head_at and {"de", "d'", "du", "des"} & set(words[start : named[0]]):
        # `un habitant de Ragz` bears a place's name.
        return Phrase(NOUN, marks=marks, head=head)
    title = titles.ABBREVIATED_TITLES.get(words[titled[-1]], words[titled[-1]]) if titled else ""
    names = tuple(words[i] for i in named)
    return Phrase(NAME, 0, marks, head, title, names, ((titled or named)[0], named[-1] + 1))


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
    return next((p for p in kept if titles.ABBREVIATED_TITLES.get(words[p], words[p]) == head), kept[0])


def with_name(before: str, pronoun: str, name: str) -> str:
    """The grammar around it stays as it was: `[Jean] prit [de Jean] chapeau`."""
    before = before[:-4] + _ELIDED.sub("e ", _INVERTED.sub(" ", before[-4:]))
    return f"{before}[{'de ' * (pronoun in verbs.POSSESSIVES - {'leur'})}{name}]"


def _comes_before_noun(word: str) -> bool:
    return word.isdigit() or word.endswith("ieme") or bool({word, word.rstrip("sx")} & _BEFORE_NOUN)


def _is_coordination(forms: Sequence[str], words: list[str]) -> bool:
    for index, word in enumerate(words[:-1]):
        if word in lexicon.PHRASE_BREAKS and word != ",":
            return False
        following = words[index + 1]
        if word == "et" and (forms[index + 1][0].isupper() or following in NEVER_NAMES - {"de", "d'"}):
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
