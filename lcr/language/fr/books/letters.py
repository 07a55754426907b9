"""A French letter's heading: who writes, to whom, when and from where."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from lcr.document import Span, Voice
from lcr.language import bare
from lcr.language.fr.books.datelines import date_in, is_place, places_of
from lcr.language.fr.books.headings import heading_of
from lcr.language.fr.books.paratext import SENTENCE_WORD
from lcr.language.fr.lexicon import DETERMINERS, EPICENE_NOUNS, FEMALE_WORDS, MALE_WORDS
from lcr.language.fr.titles import ABBREVIATED_TITLES, TITLES
from lcr.language.headings import LONGEST_HEADING, PARAGRAPH

_KIND = re.compile(
    r"(?:(?:premi[eè]re?|seconde?|\w+i[eè]me|autre|derni[eè]re?) )?"
    r"(?:(?:(?:copie|fragment|extrait|suite) d(?:e la |'une? |e |u )|(?P<answer>r[ée]ponse)\b[.,:]? ?)"
    r"(?:(?:lettre|billet)\b ?)?|(?:lettre|billet)\b[.,:]? ?)"
    r"(?:[àa] la (?:lettre )?pr[ée]c[ée]dente\b[.,]? ?)?",
    re.IGNORECASE,
)
_FROM = re.compile(r"(?:d[eu]s? |d')(?=\S)", re.IGNORECASE)
_TO = re.compile(r"(?:^|[,.;]? (?:— )?)(?:(?:à|a|aux?) |[àa](?= ?(?:\.{3}|…|\*)))", re.IGNORECASE)
_NAME = re.compile(r"(?:\b(?:MM?|[A-Z]|Mme|Mlle|Mad|Mde|Mgr|Mr|Mrs|St|MME|MLLE)\.+|[^,;:!?(.—])*")
_ASIDE = re.compile(r" ?\([^()]*\)")
_PERSONS = TITLES | MALE_WORDS | FEMALE_WORDS | EPICENE_NOUNS | {*ABBREVIATED_TITLES, "mylady", "mylord"}
_PARTICLES = ("de", "du", "des", "la", "le")
_SAME = ("meme", "lememe", "lameme")
_NO_ONE = ("precedente", "laprecedente", "lettre", "suite")
_LONGEST_NAME, _MOST_LINES = 8, 5


@dataclass(frozen=True)
class _Heading:
    """`runs_on` says that the letter's first words follow the addressee, which starts at `end`."""

    end: int
    writer: str = ""
    addressee: str = ""
    date: str = ""
    place: str = ""
    is_answer: bool = False
    runs_on: bool = False


def names_two_parties(text: str, chapter: Span) -> bool:
    heading = _heading(text, chapter)
    return bool(heading.writer and heading.addressee)


def is_heading(line: str) -> bool:
    """Whether a line says who writes to whom, and nothing else."""
    if not _TO.search(line) or not line[0].isupper() or line.endswith((",", ":", "!", "?")):
        return False
    heading = _with_line(_Heading(0), line, len(line))
    names = (heading.writer, heading.addressee) if heading and not heading.runs_on else ("",)
    # `Il donna` and `Pierre parla` are no writers.
    return all(name and (not name.split()[-1].islower() or bare(name) in _SAME) for name in names)


def letter_voices(text: str, letters: Sequence[Span]) -> list[Voice]:
    """One for each. `Le même à la même` and `Réponse` take their names from the letter before."""
    headings = [_heading(text, span) for span in letters]
    if any(bool(heading.writer) != bool(heading.addressee) for heading in headings):
        places = places_of(text) | {bare(heading.place) for heading in headings}
        paired = Counter(
            bare(name) for h in headings if h.writer and h.addressee for name in (h.writer, h.addressee)
        )
        headings = [_without_places(heading, places - paired.keys()) for heading in headings]
    names = [h.writer for h in headings] + [h.addressee for h in headings if not h.runs_on]
    known = {pair for name in names for pair in pairwise([*name.lower().split(), ""])}
    voices = [Voice(0, 0, "letter", "")]
    for (_, end), heading in zip(letters, headings, strict=True):
        start, writer, addressee, last = heading.end, heading.writer, heading.addressee, voices[-1]
        if heading.runs_on:
            addressee = _opening_name(addressee, known)
            start += len(addressee)
        if heading.is_answer:
            writer, addressee = writer or last.addressee, addressee or last.speaker
        writer = last.speaker if bare(writer) in _SAME else writer
        addressee = last.addressee if bare(addressee) in _SAME else addressee
        body = text[start:end]
        start, end = end - len(body.lstrip(" .,;\n")), start + len(body.rstrip())
        addressee = "" if addressee == writer else addressee
        voices.append(
            Voice(min(start, end), end, "letter", writer, addressee, "", heading.date, heading.place)
        )
    return voices[1:]


def _heading(text: str, span: Span) -> _Heading:
    """It follows the letter's number, on that line or the next few, as far as they can be read."""
    heading = _Heading(span[0])
    for rank, paragraph in enumerate(islice(PARAGRAPH.finditer(text, *span), _MOST_LINES)):
        line, end = paragraph[0], paragraph.end()
        if label := None if rank else heading_of(line):
            line = line[label.label_end :].lstrip(" .,:—")
            heading = _Heading(end if len(paragraph[0]) <= LONGEST_HEADING else end - len(line))
        read = _with_line(heading, line, end) if line else heading
        if read is None and not (label and heading.end == end):
            break
        heading = read or heading
        if heading.end < end:
            break
    return heading


def _with_line(heading: _Heading, line: str, end: int) -> _Heading | None:
    """None if the line, which ends at `end`, adds nothing to the heading."""
    words = _ASIDE.sub("", line[: 2 * LONGEST_HEADING])
    is_whole = len(line) <= LONGEST_HEADING and not SENTENCE_WORD.search(words)
    if is_whole and (dated := date_in(words)):
        before, date, after = dated
        heading = replace(heading, end=end, date=heading.date or date)
        if not (words := before or after):
            return heading
        parties = _parties(heading, words, end, is_whole)
        if parties and parties.writer and parties.addressee and not (heading.addressee or parties.runs_on):
            return parties
        place = _place_in(timed[0] if (timed := date_in(words)) else words)
        is_name = _is_name(place) or is_place(place)
        return replace(heading, place=heading.place or place) if is_name else None
    if is_whole and (heading.addressee or is_place(_place_in(words))):
        place = _place_in(words)
        is_one = is_place(place) or (
            place != words.strip(" .,;") and _is_name(place) and not _has_person(place)
        )
        return replace(heading, end=end, place=heading.place or place) if is_one else None
    if heading.addressee:
        return None
    return _parties(heading, words if is_whole else line, end, is_whole)


def _parties(heading: _Heading, line: str, end: int, is_whole: bool) -> _Heading | None:
    if kind := _KIND.match(line):
        heading, line = replace(heading, is_answer=bool(kind["answer"])), line[kind.end() :]
        if not line.strip(" ."):
            return replace(heading, end=end)
    to = _TO.search(line[: LONGEST_HEADING // 2])
    before, rest = (line[: to.start()], line[to.end() :]) if to else (line, "")
    origin = _FROM.match(before)
    writer, _, office = before[origin.end() if origin else 0 :].strip(" ,;").partition(", ")
    writer = writer if writer.endswith("..") or not writer.endswith(".") else writer[:-1]
    if writer and (
        heading.writer or not _is_name(writer) or is_place(writer) or office and not _has_person(office)
    ):
        return None
    if not to:
        # Alone on its line, a name may be a greeting: `Ma chère Lise,`
        is_writer = is_whole and writer and (origin or kind and kind[0].lower().endswith(("de ", "du ")))
        is_writer = is_writer or (is_whole and writer and line.isupper() and line.endswith(","))
        return replace(heading, end=end, writer=writer) if is_writer else None
    addressee, *beyond = _TO.split(next(_NAME.finditer(rest))[0].strip(), maxsplit=1)
    if is_whole and writer and not bare(rest):
        return replace(heading, end=end, writer=writer)
    runs_on = not is_whole or not _is_name(addressee)
    if is_whole and date_in(addressee):
        return None
    if not addressee or (runs_on and not (writer or heading.writer)) or (not runs_on and is_place(addressee)):
        return None
    place = "" if runs_on else "".join(beyond or _TO.split(rest[len(addressee) :], maxsplit=1)[1:])
    found = replace(heading, writer=writer or heading.writer, addressee=addressee, runs_on=runs_on)
    return replace(found, end=end - len(rest) if runs_on else end, place=found.place or place.strip(" .,;"))


def _without_places(heading: _Heading, places: set[str]) -> _Heading:
    """`De Valmoreau` names a writer or a town, as the rest of the book uses that word."""
    name = heading.writer or heading.addressee
    if (heading.writer and heading.addressee) or not name or _has_person(name) or bare(name) not in places:
        return heading
    return replace(heading, writer="", addressee="", place=name)


def _place_in(words: str) -> str:
    return re.sub(r"^(?:d[eu]s? |d'|à |a |aux? |en )", "", words.strip(" .,;—"), flags=re.IGNORECASE)


def _has_person(name: str) -> bool:
    return any(bare(word) in _PERSONS for word in re.findall(r"\w+", name))


def _is_name(text: str) -> bool:
    """`Madame de R***`, `Usbek`, `la comtesse`, `sa mère` or `le même`."""
    words = text.replace("'", "' ").split()
    if not 0 < len(words) <= _LONGEST_NAME or SENTENCE_WORD.search(text) or re.search(r"[\d:!?;]", text):
        return False
    if bare(text) in _NO_ONE or date_in(text) or _TO.search(text):
        return False
    if bare(text) in _SAME or bare(words[-1]) in _PERSONS and (len(words) < 4 or not text[1:].islower()):
        return True
    if len(words) == 1 or words[-2].lower() in ("son", "sa", "ses"):
        return not text.islower() or len(words) > 1
    # In `Lise écrivit à Paul` and `Retour de Lise à Paris`, a small word is neither a title nor a particle.
    small = (bare(word) for word in words if word.islower())
    known = _PERSONS | DETERMINERS | {"de", "d", "l", "et", "von", "van", "jeune", "vieux"}
    return not words[-1].islower() and sum(word not in known for word in small) <= _has_person(text)


def _opening_name(text: str, known: set[tuple[str, str]]) -> str:
    """The name with which a text opens. `known` has the words that follow each other in other headings."""
    words = text.split(" ")
    lower = [word.lower() for word in words]
    count = 1
    while count < min(len(words), _LONGEST_NAME):
        previous, word = lower[count - 1], lower[count]
        is_open = words[count - 1][:1].islower() and previous not in _SAME
        completes = (word, "") in known and (previous, "") not in known
        if not ((previous, word) in known or is_open or completes or words[count] in _PARTICLES):
            break
        count += 1
    return " ".join(words[:count])
