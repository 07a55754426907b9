"""CoNLL-U, with mentions in CorefUD's `Entity` attribute."""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from lcr.document import PERSON, Cut, Document, Mention, Span
from lcr.errors import broken_line
from lcr.formats import trees
from lcr.formats.brackets import BracketReader, Row, bracketed, marks
from lcr.formats.entity_types import UNTYPED, category
from lcr.formats.labels import chain_labels

_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")
_BRACKET = re.compile(r"(\()?([^()]+)(\))?")
_ESCAPES = {" ": r"\s", "\n": r"\n", "\t": r"\t"}
_UNESCAPES = {"s": " ", "n": "\n", "t": "\t", "r": ""}
# CorefUD allows only these types, one for a whole chain. Any other goes in a mention's `other` field.
_ALLOWED = "person place organization animal plant object substance time number abstract event other".split()
_TYPES = {category(name): name for name in _ALLOWED} | {UNTYPED: ""}
_TYPES |= {"LOC": "place", "GPE": "place", "FAC": "place", "ORG": "organization", "VEH": "object"}
_OWN_CATEGORY = re.compile(r"(?:^|,)category:(\w+)")


def parse(source: str, file: str) -> Document:
    reader = BracketReader(file)
    cuts: list[Cut] = []
    fields = ["eid", "etype"]
    fused_until = 0
    # The chains whose discontinuous mention has had no word yet, and the part of it that is being kept.
    wordless: set[str] = set()
    kept_parts: set[str] = set()
    for line, row in enumerate(source.split("\n"), 1):
        row = row.strip()
        if row.startswith("#"):
            key, _, value = (part.strip() for part in row[1:].partition("="))
            if key.startswith("newdoc"):
                reader.begin_document(value)
            elif key.startswith("newpar") and key != "newpar_block":
                reader.end_paragraph()
            elif key == "global.Entity":
                fields = value.split("-")
            continue
        if not row:
            fused_until = 0
            continue
        columns = [cell.strip() for cell in row.split("\t")] if "\t" in row else row.split()
        if len(columns) != 10 or not (number := _ID.fullmatch(columns[0])):
            raise broken_line(file, line, "not a CoNLL-U row of ten columns that starts with an ID")
        misc = dict(item.partition("=")[::2] for item in columns[9].split("|"))
        # `du` is one token of the text and two words of the tree; an empty node is neither.
        if number[2] != "." and int(number[1]) > fused_until:
            reader.add_token(columns[1], _space_after(misc))
            fused_until = int(number[3] or 0)
        between_tokens = number[2] == "." and int(number[1]) >= fused_until
        for opens, content, closes in _BRACKET.findall(misc.get("Entity", "")):
            name = content.split("-")[0]
            chain, _, part = name.partition("[")
            if not opens and not closes:
                raise broken_line(file, line, f"Entity={misc['Entity']} has no bracket")
            if opens and part and chain in wordless:
                wordless.remove(chain)
                kept_parts.add(name)
            if part and not part.startswith("1/") and name not in kept_parts:
                cuts += [Cut("later part of a discontinuous mention", 0, chain)] * bool(opens)
                continue
            if opens:
                values = dict(zip(fields, content.split("-"), strict=False))
                reader.open(
                    chain, _category(values), line, between_tokens or (number[2] == "." and bool(closes))
                )
            if closes:
                kept_parts.discard(name)
                if not reader.close(chain, line):
                    cuts.append(Cut("zero mention", 0, chain))
                    if part and len(set(part.rstrip("]").split("/"))) > 1:
                        wordless.add(chain)
    document = reader.document()
    document.cuts += cuts
    return document


def write(
    document: Document, sentences: list[list[Span]], heads: Mapping[Mention, int]
) -> tuple[str, list[str]]:
    """The file, and what it could not hold. `heads` gives an offset in each mention's head word."""
    document, repeated = _one_mention_a_span(document)
    grouped, losses = bracketed(document, sentences)
    labels, types, text = chain_labels(document), _chain_types(document), document.text
    rows = [row for sentence in grouped for row in sentence]
    gaps = {row.start: text[row.end : after.start] for row, after in zip(rows, rows[1:], strict=False)}
    places: dict[Mention, int] = {}

    def opening(mention: Mention) -> str:
        kind, stated = types[mention.character], re.sub(r"\W", "_", mention.category)
        other = "" if (category(kind) or UNTYPED) == stated else f"-category:{stated}"
        return f"{labels[mention.character]}-{kind}-{places[mention]}{other}"

    def misc(row: Row) -> str:
        entity = "".join(marks(row, opening, lambda mention: labels[mention.character]))
        items = [f"Entity={entity}" if entity else "", _spacing(gaps.get(row.start, " "))]
        return "|".join(filter(None, items)) or "_"

    name = unicodedata.normalize("NFC", "_".join(document.name.split()))
    lines = [f"# newdoc id = {name}", "# global.Entity = eid-etype-head-other"]
    new_paragraph = True
    for number, sentence in enumerate(grouped, 1):
        lines += ["# newpar"] * new_paragraph + [f"# sent_id = {number}"]
        lines.append(f"# text = {' '.join(text[sentence[0].start : sentence[-1].end].split())}")
        governors, places = _tree(sentence, heads)
        for index, (row, governor) in enumerate(zip(sentence, governors, strict=True), 1):
            syntax = f"{governor + 1}\t{'root' if governor == trees.ROOT else 'dep'}"
            lines.append(f"{index}\t{text[row.start : row.end]}\t_\tX\t_\t_\t{syntax}\t_\t{misc(row)}")
        lines.append("")
        new_paragraph = "\n" in gaps.get(sentence[-1].start, "")
    losses += [f"CorefUD cannot hold {repeated} mentions that have the same words as another"] * bool(
        repeated
    )
    return "\n".join(lines) + "\n", losses


def _one_mention_a_span(document: Document) -> tuple[Document, int]:
    """A person's, if there is a choice. Also the number left out."""
    kept: dict[Span, Mention] = {}
    for mention in document.mentions:
        if kept.setdefault((mention.start, mention.end), mention).category != PERSON == mention.category:
            kept[mention.start, mention.end] = mention
    return replace(document, mentions=list(kept.values())), len(document.mentions) - len(kept)


def _chain_types(document: Document) -> dict[int, str]:
    """That of most of the chain's mentions."""
    counts = Counter((m.character, _TYPES.get(m.category, "other")) for m in document.mentions)
    return dict(pair for pair, _ in reversed(counts.most_common()))


def _tree(sentence: list[Row], heads: Mapping[Mention, int]) -> tuple[list[int], dict[Mention, int]]:
    """Each word's governor, and the place from 1 of each mention's head among its words."""
    starts = [row.start for row in sentence]
    words = {
        mention: [bisect_right(starts, at) - 1 for at in (mention.start, mention.end - 1, heads[mention])]
        for row in sentence
        for mention in (*row.opens, *row.whole)
    }
    governors, chosen = trees.governors(len(sentence), [(a, b, head) for a, b, head in words.values()])
    return governors, {mention: chosen[range(a, b + 1)] - a + 1 for mention, (a, b, _) in words.items()}


def _category(values: dict[str, str]) -> str:
    stated = _OWN_CATEGORY.search(values.get("other", ""))
    return stated[1] if stated else category(values.get("etype") or values.get("entity") or "")


def _space_after(misc: dict[str, str]) -> str:
    if "SpacesAfter" in misc:
        return re.sub(r"\\(.)", lambda match: _UNESCAPES.get(match[1], " "), misc["SpacesAfter"])
    return "" if misc.get("SpaceAfter") == "No" else " "


def _spacing(gap: str) -> str:
    if gap == " ":
        return ""
    return "SpacesAfter=" + "".join(_ESCAPES.get(c, r"\s") for c in gap) if gap else "SpaceAfter=No"
