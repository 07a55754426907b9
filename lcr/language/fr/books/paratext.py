"""The French of what printers and editors add to a book."""

import re

SENTENCE_WORD = re.compile(
    r"\b(?:(?:je|tu|ils?|elles?|nous|vous|se|ne|pas|que|qui|lui|est|était|avait|fut|dit)\b|(?:[jsn]|qu)['’])",
    re.IGNORECASE,
)
STORY_WORD = re.compile(
    r"[àâçéèêîôù«»]|^[—–]|\b(?:les?|la|une?|des?|du|et|au|dans|sur|pour)\b", re.IGNORECASE
)

CONTENTS_TITLE = re.compile(
    r"(table(des(matieres|chapitres|lettres)\w{0,60})?|sommaire|(tableof)?contents)(du\w{0,30}(tome|volume)\w*)?"
)
CONTENTS_END = re.compile(r"findelatable\w{0,40}")
COLUMN_HEADS = frozenset("page pages chapitres chapitrespages".split())
PAGE_OF_ENTRY = re.compile(r"(?<![ .·…_\t])(?:[ .·…_\t]{2,}+|[\t…])(?:[Pp]age |p\. ?)?\d{1,4}\.?$")
PAGE_NUMBER = re.compile(
    r"(?P<dress>[-—–\[(]+ *|[Pp](?:age|\.) *)?(?P<number>\d{1,4})(?: *[-—–\])]+| ?(?:/|sur) ?\d{1,4})?"
)

EDITORIAL = r"(?:Notes?|Footnote|Illustration|Grec|Greek|Pg|Page)(?=[:\]]| \d| [A-Z]:| d[ue] | de l')"
_EDITOR = r"Notes? (?:du|de l'|de la|sur la) ?(?:transcri|[ée]dit|traduct|correct)\w*"
SIGNED_NOTE = re.compile(rf"{_EDITOR} ?: ?\S|[\[*].*\({_EDITOR}[^()]{{0,40}}\)\W*$", re.IGNORECASE)
NOTES_TITLE = re.compile(r"(foot)?notes?(dutraducteur|delediteur|debasdepage)?")
NUMBERED_NOTE = re.compile(r"[\[(]?(?:Note )?(\d{1,4})[\]).:]+ ?\S")
LIST_TITLE = re.compile(r"bibliographie|(ouvrages|oeuvres)?dumemeauteur|errata|listedescorrections")
SAME_AUTHOR = re.compile(r"(ouvrages|oeuvres|romans)?d[ue](la)?memeauteure?\w{0,30}")
DEDICATION = re.compile(
    r"(?i:d[ée]dicace|[ée]p[îi]tre d[ée]dicatoire)\b.{0,100}|(?:À|A|Aux?|AUX?) [^!?:;]{3,150}"
)
REFERENCE = re.compile(
    r"\bin-(\d|f)|\d ?(vol|pp?|ff)\b\.?|\b(pp?\.|[Pp]age|Tome) ?\d|\blisez\b|^(\d{1,4}|[A-Z])\. \S"
)

_PRONOUNS = set("je tu il elle on nous vous ils elles moi toi lui même mêmes t là ci".split())
# These end many words too (`vil-le`), so they are pronouns only after what may be a verb.
_OBJECTS = set("le la les leur y en ce".split())
_FIRST_PARTS = set(
    """après arrière avant beau belle demi dix grand là peut quatre quelques rendez saint sainte sous très
    vingt""".split()
)


def is_compound(before: str, after: str, known: set[str]) -> bool:
    if after in _PRONOUNS or after in _OBJECTS:
        return before != "voi" and (after in _PRONOUNS or before[-1] in "eszt")
    both_words = min(len(before), len(after)) > 3 and {before, after} <= known
    return before in _FIRST_PARTS or both_words or not (before + after).isalpha()
