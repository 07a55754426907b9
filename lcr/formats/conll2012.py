"""CoNLL-2012: a token a row, with chain numbers in brackets in the last column."""

import re

from lcr.document import Document, Mention, Span
from lcr.errors import broken_line
from lcr.formats.brackets import BracketReader, bracketed, marks

_BRACKET = re.compile(r"(\()?(\d+)(\))?")
_CELL = re.compile(r"[-_*]|(?:(?:\(\d++\)?|\d++\))\|?)++")
_BEGIN = re.compile(r"#\s*begin document\s*(.*)", re.IGNORECASE)


def parse(source: str, file: str) -> Document:
    """The format has no spacing, so the text gets ordinary spacing and a line a sentence."""
    reader = BracketReader(file)
    rows = [row.strip() for row in source.split("\n")]
    table = [re.split(r" *\t *" if "\t" in row else r" +", row) for row in rows]
    # Democrat's files lead with CoNLL-U's columns, where the first is the word's number.
    tokens = [columns for columns in table if columns[0][:1] not in ("", "#")]
    numbered = all(columns[0].isdigit() for columns in tokens)
    column = 1 if numbered and not all(len(c) > 4 and c[2].isdigit() for c in tokens) else 3
    forms = [columns[column] if len(columns) > column + 1 else "" for columns in table]
    for line, (row, columns, form) in enumerate(zip(rows, table, forms, strict=True), 1):
        if begin := _BEGIN.match(row):
            reader.begin_document(begin[1])
        elif not row:
            reader.end_paragraph()
        elif not row.startswith("#"):
            if not form or not _CELL.fullmatch(columns[-1]):
                raise broken_line(file, line, "not a row with a word, and chain brackets or - last")
            following = forms[line] if line < len(forms) else ""
            glued = form[-1] in "'’(-" or following[:1] in (",", ".", ")", "-", "…")
            reader.add_token(form, "" if glued else " ")
            for opens, chain, closes in _BRACKET.findall(columns[-1]):
                if opens:
                    reader.open(chain, "", line)
                if closes:
                    reader.close(chain, line)
    return reader.document()


def write(document: Document, sentences: list[list[Span]]) -> tuple[str, list[str]]:
    """The file, with no syntax, and what it could not hold."""
    grouped, losses = bracketed(document, sentences)
    name = re.sub(r"[\s#]+", "_", document.name)
    lines = [f"#begin document ({name}); part 000"]
    for sentence in grouped:
        for index, row in enumerate(sentence):
            cell = "|".join(marks(row, _number, _number)) or "-"
            form = document.text[row.start : row.end]
            lines.append(f"{name}\t0\t{index}\t{form}\t-\t-\t-\t-\t-\t-\t*\t{cell}")
        lines.append("")
    losses.append("CoNLL-2012 holds no spacing, paragraphs, chain names or entity types")
    return "\n".join([*lines, "#end document\n"]), losses


def _number(mention: Mention) -> str:
    return str(mention.character)
