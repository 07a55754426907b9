"""The dates and places at the head of a French letter."""

import re
from collections import Counter

from lcr.language import bare

_DAY = r"(?:lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche)"
_MONTH = (
    r"(?:janv(?:ier|\.)|f[ée]v(?:rier|r?\.)|mars|avril|mai|juin|juil(?:let|l?\.)|ao[uû]s?t|sept(?:embre|\.)"
    r"|oct(?:obre|\.)|nov(?:embre|\.)|d[ée]c(?:embre|\.)|[789X]bre|\w+(?:[ée]miaire|maire|[vit]ôse|idor))"
)
_WHEN = (
    r"(?:minuit|midi|(?:m[êe]me|ce) (?:jour|soir|matin)|lendemain|sans date|(?:\w+ )?heures?(?: et demie)?"
    r"(?: du (?:matin|soir))?|(?:au |le )(?:matin|soir))"
)
_FIGURE = r"(?:\d{1,4}(?:er|e|ère)?[*.]*|premier|dernier|\*+|\.{3})"
_LUNAR = rf"{_FIGURE} de la lune de [\w'-]+"
_CORE = rf"(?:{_DAY}|{_LUNAR}|(?:{_FIGURE} (?:de |d')?)?{_MONTH}|{_WHEN}|1\d[\d*.]{{2,3}}|ce {_FIGURE})(?!\w)"
_DATE = re.compile(
    rf"(?:^|(?<=[ ,]))(?:(?:ce|le|du|à) )?{_CORE}"
    rf"(?:[,.]? (?:(?:ce|le|à|an) )?(?:{_CORE}|{_FIGURE}|soir|matin))*",
    re.IGNORECASE,
)
_SITES = frozenset(
    """chateau couvent monastere abbaye village camp serail prison hotel rue auberge campagne bord faubourg
    ile chez""".split()
)
_TOWNS = frozenset(
    """paris londres rome lyon marseille bordeaux toulouse rouen nantes lille strasbourg versailles
    fontainebleau geneve lausanne bruxelles amsterdam vienne berlin madrid lisbonne venise naples milan turin
    smyrne ispahan constantinople petersbourg saintpetersbourg""".split()
)
_USE = re.compile(r"(?P<before>\b(?i:à |de |en |dans |vers |pour |d'))?(?<![\w-])(?P<name>[A-ZÀ-Ý][\w-]+)")
_LEAST_USES, _AFTER_PREPOSITION = 3, 0.85


def date_in(line: str) -> tuple[str, str, str] | None:
    """What comes before a date, the date, and what follows."""
    for date in _DATE.finditer(line):
        before, after = line[: date.start()].strip(" ,;—"), line[date.end() :].strip(" .,;—")
        # `M. de Mars` and `Julie d'Avril` are people.
        if not before or re.search(r"[\d*]", date[0]) or line[: date.start()].rstrip()[-1] in ",.—":
            return before, date[0].strip(" ,"), after
    return None


def is_place(name: str) -> bool:
    words = [bare(word) for word in re.findall(r"\w+", name)]
    head = next((word for word in words if word not in ("le", "la", "l", "mon", "ma", "son")), "")
    return bare(name) in _TOWNS or (head in _SITES and len(words) <= 8)


def places_of(text: str) -> set[str]:
    """The names that nearly always follow a preposition, and so neither act nor are called."""
    uses = Counter((bare(use["name"]), bool(use["before"])) for use in _USE.finditer(text))
    return {
        name
        for (name, is_governed), count in uses.items()
        if is_governed and count >= max(_LEAST_USES, _AFTER_PREPOSITION * (count + uses[name, False]))
    }
