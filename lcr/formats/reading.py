"""Any supported file to a Document, by its extension."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from lcr.document import Document
from lcr.errors import LcrError
from lcr.formats import brat, conll2012, conllu, entities, epub, html, markdown, plain, sacr, tei, word
from lcr.formats.files import check_length, read_bytes, read_text
from lcr.formats.prose.chapters import find_chapters
from lcr.formats.prose.letters import find_letters
from lcr.formats.prose.parts import with_parts
from lcr.formats.prose.plays import find_speeches
from lcr.language import Language

_Reader = Callable[[Path, Language], Document]


def _of_text(parse: Callable[[str, str, Language], Document]) -> _Reader:
    return lambda path, language: parse(read_text(path), str(path), language)


def _of_bytes(parse: Callable[[bytes, str, Language], Document]) -> _Reader:
    return lambda path, language: parse(read_bytes(path), str(path), language)


BOOKS: dict[str, _Reader] = {
    ".txt": _of_text(plain.parse),
    ".epub": _of_bytes(epub.parse),
    ".xml": _of_bytes(tei.parse),
    ".tei": _of_bytes(tei.parse),
    **dict.fromkeys((".html", ".htm", ".xhtml"), _of_bytes(html.parse_page)),
    **dict.fromkeys((".md", ".markdown"), _of_text(markdown.parse)),
    ".docx": _of_bytes(word.parse),
}
ANNOTATED: dict[str, Callable[[Path], Document]] = {
    ".sacr": lambda path: sacr.parse(read_text(path), str(path)),
    ".conllu": lambda path: conllu.parse(read_text(path), str(path)),
    ".conll": lambda path: conll2012.parse(read_text(path), str(path)),
    ".ann": brat.read,
    ".entities": entities.read,
}
# These hold offsets into a .txt of the same name.
STANDOFF = (".ann", ".entities")
NOT_TEXT = (".pdf", ".doc", ".odt", ".rtf", ".mobi", ".azw3", ".zip")


def read(path: Path, language: Language, heading: str | None = None, with_mentions: bool = False) -> Document:
    """An unknown extension is plain text. `with_mentions` asks for an annotated file."""
    if with_mentions:
        path = annotations_of(path)
    suffix = path.suffix.lower()
    if suffix in NOT_TEXT:
        raise LcrError(f"{path}: {suffix} files are not read; save the book as plain text, EPUB or .docx")
    document = (
        ANNOTATED[suffix](path) if suffix in ANNOTATED else BOOKS.get(suffix, BOOKS[".txt"])(path, language)
    )
    document.name = path.stem
    document.cuts = [replace(cut, file=path.name) for cut in document.cuts]
    return finished(document, path, language, heading)


def finished(document: Document, file: object, language: Language, heading: str | None = None) -> Document:
    """Check that there is a text, and give it the chapters and voices that its markup did not."""
    if not document.text.strip():
        raise LcrError(f"{file}: is empty")
    check_length(document.text, file)
    if heading is not None or not document.chapters:
        document.chapters = find_chapters(document.text, language, heading)
    document.chapters = with_parts(document.text, document.chapters, language)
    if not document.voices:
        speeches, directions = find_speeches(document, language)
        document.voices = sorted(
            [*find_letters(document, language), *speeches], key=lambda v: (v.start, -v.end)
        )
        document.stage_directions = document.stage_directions or directions
    return document


def annotations_of(path: Path) -> Path:
    """The file itself, or the standoff file beside a .txt."""
    if path.suffix.lower() in ANNOTATED or not path.exists():
        return path
    for suffix in STANDOFF:
        if path.with_suffix(suffix).exists():
            return path.with_suffix(suffix)
    raise LcrError(f"{path}: holds no mentions; give one of {', '.join(ANNOTATED)}")


def parts_of(path: Path) -> list[Path]:
    """Every file that reading this one opens."""
    return [path, path.with_suffix(".txt")] if path.suffix.lower() in STANDOFF else [path]
