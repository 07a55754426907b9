"""French headings: `CHAPITRE PREMIER`, `Deuxième lettre`, `XII. — La fuite`."""

import re

from lcr.language import Heading, headings, plain
from lcr.language.fr.books.datelines import date_in
from lcr.language.fr.books.paratext import SENTENCE_WORD
from lcr.language.fr.verbs import PAST_HISTORIC
from lcr.language.headings import ARABIC, CHAPTER, LETTER, LONGEST_HEADING, PARTS, ROMAN, SCENE, TELLINGS

CLOSINGS = frozenset("epilogue conclusion postface postscriptum denouement".split())
LABEL_TITLES, THE_END = "M|Mme|Mlle|MME|MLLE", "FIN"

_PARTS = "acte livre partie epoque episode tableau tome volume".split()
_TELLINGS = "journee nuit soiree chant conte nouvelle recit entretien promenade".split()
_KINDS = {
    **{"chapitre": CHAPTER, "lettre": LETTER, "scene": SCENE},
    **dict(zip(_PARTS + _TELLINGS, PARTS + TELLINGS, strict=True)),
    **{"chap": CHAPTER, "chapter": CHAPTER, "letter": LETTER, "part": "part", "book": "book"},
}
_UNITS = "un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize".split()
_VALUES = {
    **{word: value for value, word in enumerate(_UNITS, 1)},
    **{word: 10 * tens for tens, word in enumerate("vingt trente quarante cinquante soixante".split(), 2)},
    "cent": 100,
}
_ORDINALS = {f"{word.removesuffix('e')}ieme": value for word, value in _VALUES.items()} | {
    **{"cinquieme": 5, "neuvieme": 9, "premier": 1, "premiere": 1, "second": 2, "seconde": 2},
    **{"dernier": 0, "derniere": 0},
}
_WORDS = _VALUES | _ORDINALS | {"une": 1, "vingts": 20}
_ANY_WORD = "|".join(sorted(_WORDS, key=len, reverse=True))
_CARDINAL = "|".join(sorted(_WORDS.keys() - _ORDINALS.keys(), key=lambda word: (-len(word), word)))
# An ordinal ends the number, whatever follows: `CHAPITRE CINQUIÈME Trois ans passèrent`.
_IN_WORDS = rf"(?:(?:{_CARDINAL})[- ](?:et[- ])?){{0,4}}(?:{_ANY_WORD})"
_SUFFIX = r"(?:ere|er|re|ieme|eme|me|e)?"
_NUMBER = (
    rf"(?:(?P<words>{_IN_WORDS})|(?P<digits>\d{{1,4}}|{headings.ROMAN_NUMBER}){_SUFFIX})(?<=\w)(?![\w'’])"
)
_KIND = rf"(?P<kind>{'|'.join(_KINDS)})\b"
_DRESS = r"[-—–*=_§\[( ]*+"
# An export may leave the last quotation's closing mark before a heading.
_NAMED = re.compile(
    rf"(?:[»”] ?)?{_DRESS}{_KIND}\.? ?(?:n[°o] ?)?{_NUMBER}(?: et derniere?\b)?", re.IGNORECASE
)
_ORDINAL_FIRST = re.compile(rf"{_DRESS}{_NUMBER}\.? {_KIND}", re.IGNORECASE)
_PLAIN = re.compile(
    rf"{_DRESS}(?P<digits>\d{{1,3}}|{headings.ROMAN_NUMBER})(?:er|ER)?(?<=\w)(?![\w'’]|[.,]\d)"
)
_UNACCENTED = str.maketrans("éèêÉÈÊ\xa0\u202f\t", "eeeEEE   ")
_SUMMARY = re.compile(r"(?:Où|Comment|Comme quoi|Dans lequel|Ce qui|Ce que|Qui contient|Histoire|Suite) ")
_TALKING = re.compile(r"\b(?:je|tu|vous)\b|\bj'|[.!?] \S{3}", re.IGNORECASE)
_OPENS_TITLE = re.compile(r"(?:Les?|La|Une?|De|Du|Des) |L'|\w+ (?:de |du |des |d')|\w+\.$")
_VERB = re.compile(rf"{PAST_HISTORIC.pattern}|\w+ai(?:en)?t|a|ont|sont|va|vont|fait|peut|veut|faut|tout")
_LONGEST_TITLE = 14
_SEPARATORS = " .:-—–*=_])"


def heading_of(line: str) -> Heading | None:
    """A named one may run on into its text, as in exports that join a heading to its first paragraph."""
    opening = line[:80].translate(_UNACCENTED)
    match = _NAMED.match(opening) or _ORDINAL_FIRST.match(opening) or _PLAIN.match(opening)
    if match is None:
        return None
    groups, rest = match.groupdict(), line[match.end() :]
    title = rest.lstrip(_SEPARATORS)
    if word := groups.get("kind"):
        kind = _KINDS[word.lower()]
        is_cardinal_first = match.re is _ORDINAL_FIRST and not _is_ordinal(match)
        # `Lettre II, du même` is a heading, and `Chapitre deux de ses mémoires` a sentence.
        goes_on = title.lstrip(", ")[:1].islower() and rest[:1] in " ," and not match[0].isupper()
        is_sentence = goes_on and (kind != LETTER or len(line) > LONGEST_HEADING)
        if is_cardinal_first or is_sentence or not any(map(str.isupper, match[0][:12])):
            return None
    else:
        kind = ARABIC if groups["digits"].isdigit() else ROMAN
        is_spoken = line[:1] in "-—–" and kind == ARABIC and bool(title)
        if len(line) > LONGEST_HEADING or is_spoken or (title and not _opens_title(title)):
            return None
    number = _in_words(groups["words"]) if groups.get("words") else headings.in_digits(groups["digits"])
    return Heading(kind, number, match.end(), title.strip(_SEPARATORS + ","))


def reads_as_title(line: str) -> bool:
    if (dated := date_in(line)) and (not dated[0] or line[len(dated[0])] == ","):
        return False
    if line.isupper() or _SUMMARY.match(line) and not _TALKING.search(line):
        return True
    if SENTENCE_WORD.search(line) or re.search(r"[.!?…] \S", re.sub(r"\bM+\. ", "", line)):
        return False
    if not line.endswith("."):
        return len(line.split()) <= _LONGEST_TITLE
    words = re.findall(r"\w+", line)
    has_verb = any(word.islower() and _VERB.fullmatch(plain(word)) for word in words)
    return bool(_OPENS_TITLE.match(line)) and not has_verb and len(words) <= _LONGEST_TITLE


def _is_ordinal(match: re.Match[str]) -> bool:
    """`Deuxième lettre` and `IIe lettre`, but not `Une lettre`."""
    words = re.split("[- ]", (match["words"] or "").lower())
    return words[-1] in _ORDINALS or bool(match["digits"])


def _opens_title(title: str) -> bool:
    return title[0].isupper() or title[0] in '«“"…' or bool(re.match(r"\d{4}\b", title))


def _in_words(words: str) -> int:
    total = 0
    for word in re.split("[- ]", words.lower()):
        value = _WORDS.get(word, 0)
        if value == 20 and total % 100 == 4:
            total += 76
        else:
            total = total * 100 if value == 100 and total else total + value
    return total
