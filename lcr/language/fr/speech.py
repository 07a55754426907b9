"""The inserts that tag speech, such as `lui dit-elle`, and the words around a turn."""

import re
from collections.abc import Sequence

from lcr.language import Phrase, plain
from lcr.language.fr import lexicon, titles
from lcr.language.fr.verbs import PAST_HISTORIC
from lcr.language.terms import MANNERS, PRONOUN

SPEECH_VERB = re.compile(
    r"(dit|dis|fit|fis|repr[ie]|repond|repart|repliq|repet|demand|ecri[aeè]|cri[aeè]|murmur|ajout|continu"
    r"|poursui|interromp|interrog|declar|balbuti|soupir|exclam|observ|object|affirm|pens[aeè]|song"
    r"|begay|grond|grommel|chuchot|hurl|gemi|insist|conclu|ripost|expliqu|prononc|ordonn|suppli|appel[aè]"
    r"|questionn|approuv|protest|annonc|remarqu|propos|dire)\w{0,6}"
)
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

RELATIVE_SUBJECTS, TOWARDS = frozenset({"qui"}), frozenset("a au aux vers".split())
OPEN_NO_CALL = frozenset("le la l' les un une des ce cet cette ces son sa ses".split())
EXCLAIMED = frozenset("dieu seigneur diable jesus ciel".split())
ANSWERS = frozenset({"Oui", "Non", "Si"})

_BEFORE_INSERT = {",", "!", "?", "...", "»", "—"}
_THINKING = re.compile(r"(pens|song|reflech|rumin)\w*")
_TO_ONESELF = re.compile(r"(di[st]|dir|demand|repet|repond)\w*")
_INWARDLY = re.compile(r"\b(en (lui|elle|moi) - meme|a part (lui|elle|soi|moi)|interieurement|mentalement)\b")
_VERBS = ("repond|repliq|repart|ripost|interromp", "ajout|continu|poursui", "repr[ie]", "demand|interrog")
_MANNERS = dict(zip(MANNERS, map(re.compile, _VERBS), strict=True))
_WRITING = re.compile(
    r"lettres?|billets?|missive|epitre|depeche|telegramme|lignes|ecri(v\w+|t|te)|lut|lus|relut"
)
_NOT_PARTICIPLES = frozenset(
    "avant devant pendant maintenant cependant pourtant autant tant quant enfant".split()
)
_ADVERBS = frozenset("alors enfin encore aussitot bientot soudain donc ensuite souvent".split())
_NEVER_TAGS = (
    PREPOSITIONS
    | SUBORDINATORS
    | lexicon.DETERMINERS
    | set(
        "fut etait etaient avait avaient eut voici malgre entre contre puisque parce meme vive encore".split()
    )
)
_THIRD_PERSON = frozenset("il elle on ils elles".split())
_OPEN_A_SUBJECT = frozenset(
    "le la l' les un une son sa ses mon ma notre ce cet cette celui celle quelqu'".split()
)
_BEFORE_NO_VERB = (lexicon.DETERMINERS | PREPOSITIONS | {"."}) - CLITICS
_OPEN_A_MANNER = _ADVERBS | set("en avec sans a d' de tout plus tres".split())
_LONGEST_MANNER, _LONGEST_SUBJECT = 8, 4
_SELDOM_SPEAK = frozenset("un une ce cet cette".split())
_NOT_FINITE = ("ez", "ons", "ant", "er", "re")
_TAGGED = re.compile(
    r"(?P<said>[-–—«][^«»]*?)(?P<mark>,|\s?(?:[!?…]|\.\.\.)) (?:lui )?(?:s['’])?(?P<verb>[a-zé]+) "
    r"(?P<name>(?:M\. |(?:Mme|Mlle|madame|mademoiselle|monsieur) )?(?:de )?[A-ZÉ][\w-]+(?: [A-ZÉ][\w-]+)?)"
    r"(?: (?:en|avec|d['’]un|d['’]une|à|sans|\w+ment)\b[^.,;:!?«»A-Z]*"
    r"|, (?:en|avec|d['’]un|d['’]une) [^.,;:!?«»A-Z]*)?"
    r"(?P<end>\.|\s?;|,(?= (?:(?:je|vous|nous|tu|mais|ce|on|ne)\b|[jc]['’])))(?P<rest>[^«»]*»?)"
)
_ANOTHER_TAG = re.compile(r"(?:[aé]-t|[di]t|ait)-(?:il|elle)\b.{0,2}[,.;]|(?:ajouta|continua|reprit|dit)-")


def subject_from(words: Sequence[str]) -> int:
    """An insert's verb, which comes after its clitics and before its subject."""
    return next((i for i, word in enumerate(words) if word not in CLITICS), len(words))


def is_insert(words: Sequence[str], capitals: Sequence[bool]) -> bool:
    """Whether a clause opens with a verb of speech, and then its subject."""
    at = subject_from(words)
    if at + 1 >= len(words) or capitals[0] or words[at].endswith(_NOT_FINITE):
        return False
    verb, rest = words[at], [word for word in words[at + 1 : at + 5] if word != "t"]
    inverted = len(rest) > 1 and rest[0] == "-" and bool(INVERTED_SUBJECTS & set(rest[1:3]))
    if not SPEECH_VERB.fullmatch(verb):
        return inverted and verb.endswith(("a", "erent")) and len(verb) > 3 and not verb.endswith("ra")
    if inverted or not verb.endswith(("a", "it", "rent", "ient", "e", "nd")):
        return inverted
    if verb.endswith(("e", "nd")):
        # In the present, it is an order as often as not, unless a name follows.
        return capitals[at + 1]
    subject = at + 1 + ((words[at + 1].endswith("ment") or words[at + 1] in _ADVERBS) and at + 2 < len(words))
    opens_phrase = words[subject] in lexicon.DETERMINERS | titles.IN_PHRASES | {"quelqu'", "celui", "celle"}
    return capitals[subject] or opens_phrase


def has_insert_form(words: Sequence[str], capitals: Sequence[bool], is_set_off: bool) -> bool:
    """A finite verb, perhaps how it is said, and then its subject: `répondait en riant Félicité`."""
    at = subject_from(words)
    if at + 1 >= len(words) or capitals[0] or words[at] in _NEVER_TAGS or words[at].endswith(_NOT_FINITE):
        return False
    verb, is_known = words[at], bool(SPEECH_VERB.fullmatch(words[at]))
    is_past = bool(PAST_HISTORIC.fullmatch(verb)) or (
        (is_known or is_set_off) and verb.endswith(("ait", "aient"))
    )
    rest = [word for word in words[at + 1 : at + 4] if word != "t"]
    if rest[:1] == ["-"]:
        return is_past and not _THIRD_PERSON.isdisjoint(rest[1:2])
    subject = at + 1
    if words[subject] in _OPEN_A_MANNER or words[subject].endswith("ment"):
        later = range(at + 2, min(at + 2 + _LONGEST_MANNER, len(words)))
        free = (i for i in later if words[i - 1] not in PREPOSITIONS | lexicon.DETERMINERS)
        subject = next(
            (i for i in free if capitals[i] or words[i] in _OPEN_A_SUBJECT | titles.IN_PHRASES), at + 1
        )
    is_named = capitals[subject] or words[subject] in titles.IN_PHRASES
    # After a comma it may be the verb of a longer sentence, and then its object.
    is_short = len(words) - subject <= _LONGEST_SUBJECT and subject - at <= _LONGEST_SUBJECT + 1
    if not (is_known or is_set_off or (is_named and subject == at + 1)):
        is_past = is_past and is_short and words[subject] not in _SELDOM_SPEAK
    # In the present, nothing tells a verb from a noun, unless a name follows a question or a cry.
    is_present = verb.endswith(("e", "nd")) and (is_known or is_set_off and verb not in lexicon.ADJECTIVES)
    is_present = is_present and verb not in titles.TITLES | lexicon.MALE_WORDS | lexicon.FEMALE_WORDS
    return (is_past and (is_named or words[subject] in _OPEN_A_SUBJECT)) or (is_present and capitals[at + 1])


def narrates(words: Sequence[str]) -> bool:
    """Many verbs in `-it` are the present too, and are passed over."""
    pairs = zip(["", *words], words, strict=False)
    return any(PAST_HISTORIC.fullmatch(word) and before not in _BEFORE_NO_VERB for before, word in pairs)


def is_tag(forms: list[str], first: int, last: int, phrase: Phrase) -> bool:
    """After `, lui dit-` or `! s'écria vivement`. The rankers learned from this, and not from `is_insert`."""
    before = [plain(form) for form in forms[max(first - 8, 0) : first]]
    if phrase.kind == PRONOUN and before[-1:] != ["-"] and phrase.head not in ("celui", "celle"):
        return False
    while before and (before[-1] in ("-", "t", "alors", "enfin", "encore") or before[-1].endswith("ment")):
        before.pop()
    if not before or not SPEECH_VERB.fullmatch(verb := before.pop()):
        return False
    if verb.endswith(("ez", "ons", "ant", "er")) or forms[first - min(first, 8) + len(before)][0].isupper():
        return False
    while before and before[-1] in CLITICS - {"vous", "y", "te", "t'", "le", "l'"}:
        before.pop()
    return bool(before) and before[-1] in _BEFORE_INSERT


def opens_with_participle(words: Sequence[str]) -> bool:
    """As what follows an insert often does: `, dit-il, en se levant`."""
    verb = words[subject_from(words) :][:1]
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


def manner(words: Sequence[str]) -> str:
    return next((name for word in words[:4] for name, verb in _MANNERS.items() if verb.match(word)), "")


def is_written(insert: Sequence[str]) -> bool:
    return any(word.startswith("ecriv") for word in insert)


def tells_of_writing(words: Sequence[str]) -> bool:
    return any(map(_WRITING.fullmatch, words))


def without_tag(paragraph: str) -> tuple[str, str] | None:
    """If the tag is a verb of speech, a name and perhaps a manner, and is alone in its paragraph."""
    tag = _TAGGED.fullmatch(paragraph)
    if not tag or _ANOTHER_TAG.search(paragraph) or tag["name"] in tag["rest"]:
        return None
    turn = tag["said"] + (tag["end"] if tag["mark"] == "," else tag["mark"]) + tag["rest"]
    return (turn, tag["name"]) if SPEECH_VERB.fullmatch(plain(tag["verb"])) else None
