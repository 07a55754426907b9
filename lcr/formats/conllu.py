"""CoNLL-U, with mentions in CorefUD's `Entity` attribute."""

import re

from lcr.document import PERSON, Cut, Document, Mention, Span
from lcr.errors import broken_line
from lcr.formats.brackets import BracketReader, Row, bracketed, marks
from lcr.formats.labels import chain_labels

_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")
_BRACKET = re.compile(r"(\()?([^()]+)(\))?")
_ESCAPES = {" ": r"\s", "\n": r"\n", "\t": r"\t"}
_UNESCAPES = {"s": " ", "n": "\n", "t": "\t", "r": ""}


def parse(source: str, file: str) -> Document:
    reader = BracketReader(file)
    cuts: list[Cut] = []
    fields = ["eid", "etype"]
    fused_until = 0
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
        for opens, content, closes in _BRACKET.findall(misc.get("Entity", "")):
            values = dict(zip(fields, content.split("-"), strict=False))
            chain, _, part = content.split("-")[0].partition("[")
            if not opens and not closes:
                raise broken_line(file, line, f"Entity={misc['Entity']} has no bracket")
            if number[2] == "." and opens and closes:
                cuts.append(Cut.of("zero mention", chain))
            elif part and not part.startswith("1/"):
                cuts += [Cut.of("later part of a discontinuous mention", chain)] * bool(opens)
            else:
                if opens:
                    kind = values.get("etype") or values.get("entity") or "person"
                    reader.open(chain, PERSON if kind == "person" else kind.upper(), line)
                if closes:
                    reader.close(chain, line)
    document = reader.document()
    document.cuts += cuts
    return document


def write(document: Document, sentences: list[list[Span]]) -> tuple[str, list[str]]:
    """The file, with no syntax, and what it could not hold."""
    grouped, losses = bracketed(document, sentences)
    labels, text = chain_labels(document), document.text
    rows = [row for sentence in grouped for row in sentence]
    gaps = {row.start: text[row.end : after.start] for row, after in zip(rows, rows[1:], strict=False)}

    def opening(mention: Mention) -> str:
        kind = "person" if mention.category == PERSON else re.sub(r"\W", "_", mention.category.lower())
        return f"{labels[mention.character]}-{kind}-1"

    def misc(row: Row) -> str:
        entity = "".join(marks(row, opening, lambda mention: labels[mention.character]))
        items = [f"Entity={entity}" if entity else "", _spacing(gaps.get(row.start, " "))]
        return "|".join(filter(None, items)) or "_"

    lines = [f"# newdoc id = {'_'.join(document.name.split())}", "# global.Entity = eid-etype-head-other"]
    new_paragraph = True
    for number, sentence in enumerate(grouped, 1):
        lines += ["# newpar"] * new_paragraph + [f"# sent_id = {number}"]
        lines.append(f"# text = {' '.join(text[sentence[0].start : sentence[-1].end].split())}")
        for index, row in enumerate(sentence, 1):
            lines.append(f"{index}\t{text[row.start : row.end]}\t_\t_\t_\t_\t0\t_\t_\t{misc(row)}")
        lines.append("")
        new_paragraph = "\n" in gaps.get(sentence[-1].start, "")
    return "\n".join(lines) + "\n", losses


def _space_after(misc: dict[str, str]) -> str:
    if "SpacesAfter" in misc:
        return re.sub(r"\\(.)", lambda match: _UNESCAPES.get(match[1], " "), misc["SpacesAfter"])
    return "" if misc.get("SpaceAfter") == "No" else " "


def _spacing(gap: str) -> str:
    if gap == " ":
        return ""
    return "SpacesAfter=" + "".join(_ESCAPES.get(c, r"\s") for c in gap) if gap else "SpaceAfter=No"
