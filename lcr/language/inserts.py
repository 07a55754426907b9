"""The inserts that tag speech, such as `lui dit-elle`. Words are lower case and unaccented."""

import re
from collections.abc import Sequence

from lcr.language import lexicon

CLITICS = frozenset("lui leur me m' se s' nous vous en y te t' le l'".split())
INVERTED_SUBJECTS = frozenset("je il elle on ils elles nous".split())
SUBJECTS = INVERTED_SUBJECTS | {"j'", "celui", "celle", "qui"}
INDIRECT_OBJECTS = frozenset("lui leur me m' nous vous".split())
PREPOSITIONS = frozenset("a au aux de d' du vers sur avec pour par chez sans contre devant en".split())
SUBORDINATORS = frozenset("quand lorsque lorsqu' que qu' comme si dont ou".split())
# After one of these, or after a mark, a noun phrase is likely to be a subject.
BEFORE_A_SUBJECT = SUBORDINATORS | set(
    "et mais puis alors car enfin cependant aussi soudain aussitot".split()
)

_THINKING = re.compile(r"(pens|song|reflech|rumin)\w*")
_TO_ONESELF = re.compile(r"(di[st]|dir|demand|repet|repond)\w*")
_INWARDLY = re.compile(r"\b(en (lui|elle|moi) - meme|a part (lui|elle|soi|moi)|interieurement|mentalement)\b")
_MANNERS = [
    re.compile(verbs)
    for verbs in (
        "repond|repliq|repart|ripost|interromp",
        "ajout|continu|poursui",
        "repr[ie]",
        "demand|interrog",
    )
]
MANNERS = 1 + len(_MANNERS)
_WRITING = re.compile(
    r"lettres?|billets?|missive|epitre|depeche|telegramme|lignes|ecri(v\w+|t|te)|lut|lus|relut"
)
_NOT_PARTICIPLES = frozenset(
    "avant devant pendant maintenant cependant pourtant autant tant quant enfant".split()
)
_ADVERBS = frozenset("alors enfin encore aussitot bientot soudain donc ensuite souvent".split())
_NOT_FINITE = ("ez", "ons", "ant", "er", "re")


def verb_at(words: Sequence[str]) -> int:
    """Where an insert's verb is: after its clitics."""
    return next((i for i, word in enumerate(words) if word not in CLITICS), len(words))


def is_insert(words: Sequence[str], capitals: Sequence[bool]) -> bool:
    """Whether a clause opens with a verb of speech, and then its subject."""
    at = verb_at(words)
    if at + 1 >= len(words) or capitals[0] or words[at].endswith(_NOT_FINITE):
        return False
    verb, rest = words[at], [word for word in words[at + 1 : at + 5] if word != "t"]
    inverted = len(rest) > 1 and rest[0] == "-" and bool(INVERTED_SUBJECTS & set(rest[1:3]))
    if not lexicon.SPEECH_VERB.fullmatch(verb):
        return inverted and verb.endswith(("a", "erent")) and len(verb) > 3 and not verb.endswith("ra")
    if inverted or not verb.endswith(("a", "it", "rent", "ient", "e", "nd")):
        return inverted
    if verb.endswith(("e", "nd")):
        # In the present, it is an order as often as not, unless a name follows.
        return capitals[at + 1]
    subject = at + 1 + ((words[at + 1].endswith("ment") or words[at + 1] in _ADVERBS) and at + 2 < len(words))
    return capitals[subject] or words[subject] in lexicon.DETERMINERS | lexicon.TITLES | {
        "quelqu'",
        "celui",
        "celle",
    }


def opens_with_participle(words: Sequence[str]) -> bool:
    """As what follows an insert often does: `, dit-il, en se levant`."""
    verb = words[verb_at(words) :][:1]
    return bool(verb) and verb[0].endswith("ant") and verb[0] not in _NOT_PARTICIPLES


def is_thought(words: Sequence[str]) -> bool:
    """Of an insert, or of the clause that announces a turn."""
    for before, word, after in zip(["", *words], words, [*words[1:], "", ""], strict=False):
        first_person = "je" in words and after in ("-", "", ":") and not word.endswith(("t", "a"))
        reflexive = before == "se" or (before == "me" and first_person)
        if (_THINKING.fullmatch(word) and word.endswith(("a", "ait", "ai", "ais", "e", "ant"))) or (
            reflexive and _TO_ONESELF.fullmatch(word)
        ):
            return True
    return bool(_INWARDLY.search(" ".join(words)))


def manner(words: Sequence[str]) -> int:
    """1 for an insert that answers, 2 for one that goes on, 3 for one that resumes, 4 for one that asks."""
    return next((n for word in words[:4] for n, verb in enumerate(_MANNERS, 1) if verb.match(word)), 0)


def tells_of_writing(words: Sequence[str]) -> bool:
    return any(map(_WRITING.fullmatch, words))
