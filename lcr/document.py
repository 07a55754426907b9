"""Plain data for a text and its characters. Offsets count characters, end excluded."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

Span = tuple[int, int]
# Start, end, chain name, entity category.
Labelled = tuple[int, int, str, str]

PERSON = "PER"


@dataclass(frozen=True)
class Mention:
    """A stretch of text that refers to the character with this id."""

    start: int
    end: int
    character: int
    kind: str = ""
    confidence: float = 1.0
    category: str = PERSON


@dataclass(frozen=True)
class Character:
    """A person or a group. `named_at` is the start of the mention that gave its name."""

    id: int
    name: str
    mentions: int
    aliases: tuple[str, ...] = ()
    gender: str = "unknown"
    number: str = "unknown"
    narrator: bool = False
    named_at: int | None = None


@dataclass(frozen=True)
class Chapter:
    """A chapter, which runs to the start of the next. `part` is the book, part or tale that it is in."""

    start: int
    title: str
    part: str = ""

    @property
    def heading(self) -> str:
        return ", ".join(filter(None, (self.part, self.title)))


@dataclass(frozen=True)
class Voice:
    """A stretch that the source itself gives to someone, without the heading or label that does so.

    `kind` is `letter` or `play`. Names are spelled as there, and `who` holds TEI's identifiers.
    """

    start: int
    end: int
    kind: str
    speaker: str
    addressee: str = ""
    who: str = ""
    date: str = ""
    place: str = ""


@dataclass(frozen=True)
class Cut:
    """Something in an input file that is not in the document. `words` is 0 for an annotation."""

    reason: str
    characters: int
    opening: str
    file: str = ""
    words: int = 0

    @classmethod
    def of(cls, reason: str, text: str) -> "Cut":
        return cls(reason, len(text), " ".join(text[:400].split())[:80], words=count_words(text))


@dataclass
class Document:
    """A text whose paragraphs are lines, with mentions by start, longer first.

    `works` are its tales or fables, if it is a collection of separate ones.
    """

    name: str
    text: str = field(repr=False)
    mentions: list[Mention] = field(default_factory=list, repr=False)
    characters: list[Character] = field(default_factory=list, repr=False)
    chapters: list[Chapter] = field(default_factory=list, repr=False)
    cuts: list[Cut] = field(default_factory=list, repr=False)
    metadata: dict[str, str] = field(default_factory=dict, repr=False)
    voices: list[Voice] = field(default_factory=list, repr=False)
    stage_directions: list[Span] = field(default_factory=list, repr=False)
    works: list[Chapter] = field(default_factory=list, repr=False)

    def spans(self) -> list[Span]:
        return [(mention.start, mention.end) for mention in self.mentions]

    def chains(self) -> list[int]:
        return [mention.character for mention in self.mentions]

    def chapter_numbers(self) -> list[int]:
        """Each mention's chapter: 0 before the first heading, and 1 if there is no heading."""
        starts = [chapter.start for chapter in self.chapters] or [0]
        return [bisect_right(starts, mention.start) for mention in self.mentions]

    def labelled(self) -> list[Labelled]:
        """The mentions as `annotated` takes them."""
        names = {character.id: character.name for character in self.characters}
        return [(m.start, m.end, names[m.character], m.category) for m in self.mentions]

    def persons_only(self) -> "Document":
        """Without the mentions of places, times and other entities."""
        mentions = [mention for mention in self.mentions if mention.category == PERSON]
        sizes = Counter(mention.character for mention in mentions)
        characters = [replace(c, mentions=sizes[c.id]) for c in self.characters if sizes[c.id]]
        return replace(self, mentions=mentions, characters=characters)


def count_words(text: str) -> int:
    return sum(any(map(str.isalnum, word)) for word in text.split())


def reading_order(span: Span) -> Span:
    """Sort key: by start, longer first."""
    return span[0], -span[1]


def annotated(name: str, text: str, labelled: Iterable[Labelled]) -> Document:
    """Build a document from named mentions, trimmed of blanks. A span keeps its first chain."""
    chains: dict[tuple[Span, str], str] = {}
    cuts = []
    for start, end, chain, category in labelled:
        while start < end and text[start].isspace():
            start += 1
        while start < end and text[end - 1].isspace():
            end -= 1
        if start == end or chains.setdefault(((start, end), category), chain) != chain:
            cuts.append(Cut("empty or repeated mention", end - start, text[start:end][:80]))
    rows = sorted(chains.items(), key=lambda row: (reading_order(row[0][0]), row[0][1]))
    sizes = Counter(chain for _, chain in rows).most_common()
    characters = [Character(number, chain, size) for number, (chain, size) in enumerate(sizes, 1)]
    ids = {character.name: character.id for character in characters}
    mentions = [Mention(*span, ids[chain], category=category) for (span, category), chain in rows]
    return Document(name, text, mentions, characters, cuts=cuts)


def excerpt(document: Document, start: int, end: int) -> Document:
    """A stretch as a document of its own, with what starts inside it."""
    first, last = (bisect_left(document.mentions, edge, key=lambda m: m.start) for edge in (start, end))
    mentions = [
        replace(m, start=m.start - start, end=min(m.end, end) - start) for m in document.mentions[first:last]
    ]
    voices = (v for v in document.voices if start <= v.start < end)
    return Document(
        document.name,
        document.text[start:end],
        mentions,
        document.characters,
        [replace(c, start=c.start - start) for c in document.chapters if start <= c.start < end],
        voices=[replace(v, start=v.start - start, end=min(v.end, end) - start) for v in voices],
        stage_directions=[
            (a - start, b - start) for a, b in document.stage_directions if start <= a < b <= end
        ],
    )


def joined(volumes: list[Document]) -> Document:
    """Several volumes as one book, named after the first. Each keeps its own chains."""
    book = Document(volumes[0].name, "", metadata=volumes[0].metadata)
    headings = Counter(heading for volume in volumes for heading in {c.heading for c in volume.chapters})
    for number, volume in enumerate(volumes, 1):
        book.text += "\n\n" if book.text else ""
        shift, last_id = len(book.text), max((c.id for c in book.characters), default=0)
        book.text += volume.text
        book.mentions += [
            replace(m, start=m.start + shift, end=m.end + shift, character=m.character + last_id)
            for m in volume.mentions
        ]
        book.characters += [replace(c, id=c.id + last_id) for c in volume.characters]
        # Volumes that each start at chapter I are the parts.
        label = str(number) * any(headings[chapter.heading] > 1 for chapter in volume.chapters)
        book.chapters += [
            Chapter(c.start + shift, c.title, ", ".join(filter(None, (label, c.part))))
            for c in volume.chapters
        ]
        book.voices += [replace(v, start=v.start + shift, end=v.end + shift) for v in volume.voices]
        book.stage_directions += [(start + shift, end + shift) for start, end in volume.stage_directions]
        book.cuts += volume.cuts
    return book
