"""What is said of a French mention, from a parse in Universal Dependencies."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lcr.language import plain
from lcr.language.fr import verbs
from lcr.language.fr.speech import SPEECH_VERB
from lcr.language.terms import AGENT, MODIFIER, PATIENT, POSSESSION, Predicate

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

# The transformer is the most accurate, and takes hours on a laptop, so it is left for last.
PIPELINES: tuple[str, ...] = ("fr_core_news_lg", "fr_core_news_md", "fr_core_news_sm")
ADVISED = "fr_core_news_md"
_NOMINAL = ("NOUN", "PROPN", "PRON")


def predicates_of(mention: "Span", is_tag: bool = False) -> Iterator[Predicate]:
    """`is_tag` says that the mention follows a verb of speech, which a parser takes for its object."""
    head = mention.root
    word = head.lower_.strip("-")
    if word in verbs.REFLEXIVES:
        return
    if len(mention) == 1 and word in verbs.POSSESSIVES and head.dep_ not in ("iobj", "obj"):
        yield from _owned(head.head)
        return
    yield from _qualities(head)
    yield from _relative_clauses(head)
    if verb := _inverted_verb(mention, is_tag):
        yield from _predicates(verb, is_verb=is_tag or verb.pos_ not in ("ADJ", "NOUN"))
        return
    while head.dep_ == "conj" and head.head.pos_ in _NOMINAL:
        head = head.head
    if head.dep_.startswith("nsubj") or (word in verbs.SUBJECTS - {"elle", "elles"} and head.dep_ != "ROOT"):
        yield from _predicates(head.head)
    elif head.dep_ == "obj" and head.head.pos_ == "VERB" and _lemma(head.head) not in verbs.LINKING:
        yield _role(AGENT if _follows_its_verb(head) else PATIENT, head.head)
    elif head.dep_ == "obl:agent" and head.head.pos_ == "VERB" and _has(head, "par"):
        yield _role(AGENT, head.head)
    elif head.dep_ == "nmod" and (word == "dont" or _has(head, "de", "d'", "du", "des")):
        yield from _owned(head.head)


def _inverted_verb(mention: "Span", is_tag: bool) -> "Token | None":
    """The verb of `dit Julien`, `demanda-t-elle` or `avez-vous vu`."""
    doc, place = mention.doc, mention.start
    is_joined = "-" in doc[max(place - 1, 0) : place + 1].text and len(mention) == 1
    word = mention.text.lower().rpartition("-")[2]
    is_subject = word in verbs.SUBJECTS or (
        word in ("vous", "nous") and mention.root.dep_.startswith("nsubj")
    )
    if not is_tag and not (is_joined and is_subject):
        return None
    for token in reversed(doc[max(place - 4, 0) : place]):
        if token.lower_.strip("-") not in ("", "t") and not (is_tag and token.pos_ == "ADV"):
            return token.head if token.dep_.startswith(("aux", "cop")) and not is_tag else token
    return None


def _follows_its_verb(head: "Token") -> bool:
    """A subject that the parser takes for an object: `la lettre que portait Jean`, `, dit le docteur`."""
    verb = head.head
    is_finite = "Fin" in verb.morph.get("VerbForm", []) or any(
        left.dep_ == "aux:tense" for left in verb.lefts
    )
    has_subject = any(child.dep_.startswith(("nsubj", "expl:subj")) for child in verb.children)
    is_inverted = verb.dep_ == "acl:relcl" or (
        SPEECH_VERB.fullmatch(plain(verb.text)) and verb.dep_ != "conj"
    )
    return head.i > verb.i and head.pos_ != "PRON" and is_finite and not has_subject and bool(is_inverted)


def _predicates(first: "Token", is_verb: bool = False) -> Iterator[Predicate]:
    """What is said of a subject, with the verbs that share it."""
    waiting = [(first, False)]
    while waiting:
        word, follows_passive = waiting.pop()
        lemma, links = _lemma(word), {child.dep_ for child in word.children}
        is_passive = _is_passive(word) or (
            follows_passive and _is_participle(word) and "aux:tense" not in links
        )
        if word.pos_ == "VERB" or (is_verb and word is first and "cop" not in links):
            if lemma not in verbs.LINKING or not (states := _states(word)):
                yield _role(PATIENT if is_passive else AGENT, word, is_verb=True)
            else:
                yield from (Predicate(MODIFIER, state, _lemma(state), _is_negated(word)) for state in states)
        elif word.pos_ in ("ADJ", "NOUN") and ("cop" in links or (word is not first and word.pos_ == "ADJ")):
            yield from [_role(MODIFIER, word)] * (
                not _has(word, "à", "de", "d'", "en", "dans", "au", "sur", "chez", "c'", "ce")
            )
        for child in word.children:
            has_subject = any(below.dep_.startswith(("nsubj", "expl:subj")) for below in child.children)
            is_controlled = child.dep_ == "xcomp" and child.pos_ == "VERB" and not links & {"obj", "iobj"}
            is_controlled &= (
                lemma not in ("faire", "laisser", "entendre", "voir", "sentir") and not is_passive
            )
            if (child.dep_ == "conj" or is_controlled) and not has_subject:
                waiting.append((child, is_passive))


def _states(verb: "Token") -> list["Token"]:
    return [
        right for right in verb.rights if right.dep_ in ("xcomp", "obj") and right.pos_ in ("ADJ", "NOUN")
    ]


def _relative_clauses(head: "Token") -> Iterator[Predicate]:
    for clause in (child for child in head.children if child.dep_ == "acl:relcl"):
        for pronoun in clause.lefts:
            if pronoun.lower_ == "qui" and pronoun.dep_.startswith("nsubj"):
                yield from _predicates(clause)
            elif pronoun.lower_ in ("que", "qu'") and pronoun.dep_ == "obj" and clause.pos_ == "VERB":
                yield _role(PATIENT, clause)


def _qualities(head: "Token") -> Iterator[Predicate]:
    for child in head.children:
        for word in (child, *child.conjuncts) if child.dep_ == "amod" else ():
            is_adjective = word.pos_ == "ADJ" and word.is_alpha and word.is_lower
            if is_adjective and _lemma(word) not in verbs.NO_QUALITIES:
                yield _role(MODIFIER, word)


def _owned(noun: "Token") -> Iterator[Predicate]:
    if noun.pos_ == "NOUN" and noun.is_alpha and _lemma(noun) not in verbs.NOT_OWNED:
        yield Predicate(POSSESSION, noun, _lemma(noun), False)


def _role(role: str, word: "Token", is_verb: bool = False) -> Predicate:
    return Predicate(role, word, _lemma(word, is_verb), _is_negated(word))


def _lemma(word: "Token", is_verb: bool = False) -> str:
    lemma = (word.lemma_ or word.text).lower()
    return verbs.infinitive(lemma) if is_verb or word.pos_ == "VERB" else lemma


def _is_participle(word: "Token") -> bool:
    return "Part" in word.morph.get("VerbForm", [])


def _is_passive(verb: "Token") -> bool:
    """Not `elle est partie`, nor `il s'est levé`."""
    auxiliaries = [child for child in verb.children if child.dep_.startswith(("aux", "cop"))]
    is_reflexive = any(
        child.lower_ in verbs.REFLEXIVES or child.dep_.startswith("expl:") for child in verb.lefts
    )
    has_etre = any(_lemma(auxiliary) == "être" or auxiliary.dep_ == "aux:pass" for auxiliary in auxiliaries)
    return has_etre and not is_reflexive and _lemma(verb) not in verbs.TAKE_ETRE


def _is_negated(word: "Token") -> bool:
    """`ne … que` denies nothing."""
    if not _has(word, "ne", "n'"):
        return _has(word, "sans") and word.pos_ == "VERB"
    around = {token.lower_ for child in word.children for token in (child, *child.lefts)}
    return not verbs.NEGATIONS.isdisjoint(around) or (
        _lemma(word) in verbs.DENIED_ALONE and not around & {"que", "qu'"}
    )


def _has(word: "Token", *forms: str) -> bool:
    return any(child.lower_ in forms for child in word.lefts)
