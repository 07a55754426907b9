import io
import json
import re
import zipfile
from collections import defaultdict
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import pandas as pd

from lcr.document import annotated
from lcr.language import language_named
from lcr.models.resolvers.annotated import AsAnnotated
from lcr.models.speech import load_speech
from lcr.names.judge import NameJudge
from lcr.output.result import Result

ROOT = Path(__file__).resolve().parents[1]
FRENCH = language_named("fr")
SPEECH = load_speech(ROOT / "lcr" / "models" / "dialogue")
JUDGE = NameJudge.read(*(ROOT / "lcr" / "models" / "identities" / name for name in NameJudge.FILES))
STORY = ROOT / "examples" / "la-lettre-du-phare.txt"
STORIES = ROOT / "annotations" / "stories"
TREEBANKS = ROOT / "profiles" / "smoke" / "treebanks"
SMALL_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
# What the first release wrote. These files never change.
FORMAT_1 = ROOT / "tests" / "data" / "format-1"
TINY_MODEL = FORMAT_1 / "model"


class Finished(NamedTuple):
    code: int
    out: str
    err: str


def written(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def code_cells(notebook):
    return [cell for cell in json.loads(notebook.read_bytes())["cells"] if cell["cell_type"] == "code"]


def defining_source(notebook):
    """The cells tagged `definitions`, which hold the code that one notebook alone uses."""
    cells = (cell for cell in code_cells(notebook) if "definitions" in cell["metadata"].get("tags", []))
    return "\n".join("".join(cell["source"]) for cell in cells)


def definitions(notebook):
    module = ModuleType("__main__")
    exec(defining_source(ROOT / "notebooks" / f"{notebook}.ipynb"), vars(module))
    return module


def table(path):
    return pd.read_csv(path, sep="\t", keep_default_na=False)


def partition(document):
    """The chains, whatever their numbers, with each mention placed by the non-blanks before it."""
    places = [0]
    for character in document.text:
        places.append(places[-1] + (not character.isspace()))
    chains = defaultdict(set)
    for mention in document.mentions:
        chains[mention.character].add((places[mention.start], places[mention.end]))
    return {frozenset(chain) for chain in chains.values()}


def chains_of_words(document):
    chains = defaultdict(list)
    for mention in document.mentions:
        chains[mention.character].append(document.text[mention.start : mention.end])
    return list(chains.values())


def who(result, phrase, word):
    """The character of the mention `word` inside the first `phrase` of the text."""
    start = result.text.index(phrase) + phrase.index(word)
    (mention,) = (m for m in result.mentions if (m.start, m.end) == (start, start + len(word)))
    return next(character for character in result.characters if character.id == mention.character)


def epub(pages, spine=None, extra=None, manifest="", guide=""):
    """`pages` gives the body of each page by name."""
    items = "".join(f'<item id="{n}" href="{n}.xhtml" media-type="application/xhtml+xml"/>' for n in pages)
    references = "".join(f'<itemref idref="{name}"/>' for name in spine or pages)
    files = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
        '<rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>',
        "OPS/book.opf": '<package xmlns="http://www.idpf.org/2007/opf">'
        '<metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>Le Phare</dc:title>'
        f"<dc:creator>Anonyme</dc:creator></metadata><manifest>{items}{manifest}</manifest>"
        f"<spine>{references}</spine><guide>{guide}</guide></package>",
    }
    for name, body in pages.items():
        files[f"OPS/{name}.xhtml"] = (
            '<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops">'
            f"<head><title>Page</title></head><body>{body}</body></html>"
        )
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (files | (extra or {})).items():
            archive.writestr(name, content)
    return stream.getvalue()


def tei(body, prologue=""):
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>{prologue}\n<TEI xmlns="http://www.tei-c.org/ns/1.0">'
        "<teiHeader><fileDesc><titleStmt><title>Le Phare</title><author>Anonyme</author></titleStmt>"
        '<sourceDesc><bibl type="firstEdition"><date>1880</date></bibl></sourceDesc></fileDesc></teiHeader>\n'
        f"<text><front><p>Préface.</p></front><body>{body}</body></text></TEI>"
    )


def marked(source):
    """A document from `[words|chain]`, which may nest."""
    text, opened, labelled = "", [], []
    for piece in re.split(r"(\[|\|\w+\])", source):
        if piece == "[":
            opened.append(len(text))
        elif piece.startswith("|") and piece.endswith("]"):
            labelled.append((opened.pop(), len(text), f"{piece[1:-1]}1", "PER"))
        else:
            text += piece
    return annotated("book", text, labelled)


def as_marked(source):
    """The result that `--gold-chains` gives."""
    return Result(**vars(AsAnnotated(FRENCH, SPEECH).resolve(marked(source))))


def cast_of(book):
    """Each character's words, by name."""
    names, words = {own.id: own.name for own in book.characters}, defaultdict(list)
    for mention in book.mentions:
        words[names[mention.character]].append(book.text[mention.start : mention.end])
    return dict(words)


def place(text, phrase, word=None):
    """`word` in the first `phrase`, as a file of corrections has it."""
    word = word or phrase
    start = text.index(phrase) + phrase.index(word)
    end = start + len(word)
    return {
        "start": start,
        "text": word,
        "before": text[max(start - 24, 0) : start],
        "after": text[end : end + 24],
    }
