"""From any format, or a result folder, to another."""

from collections.abc import Callable
from pathlib import Path

from lcr.document import Document, Span
from lcr.encoding.tokens import tokenize
from lcr.errors import LcrError
from lcr.formats import brat, conll2012, conllu, entities, reading, sacr
from lcr.formats.files import read_bytes, read_text
from lcr.output import write_files
from lcr.report import folder


def _sentences(document: Document) -> list[list[Span]]:
    tokens = tokenize(document.text)
    spans = list(zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True))
    return [spans[start:end] for start, end in tokens.sentence_ranges()]


_WRITERS: dict[str, Callable[[Document], tuple[str, list[str]]]] = {
    ".txt": lambda document: (document.text, ["plain text holds no mentions"] * bool(document.mentions)),
    ".sacr": sacr.write,
    ".conllu": lambda document: conllu.write(document, _sentences(document)),
    ".conll": lambda document: conll2012.write(document, _sentences(document)),
    ".ann": brat.write,
    ".entities": entities.write,
}


def read_any(path: Path, with_mentions: bool = False) -> Document:
    return folder.load(path) if path.is_dir() else reading.read(path, with_mentions=with_mentions)


def convert(source: Path, target: Path) -> list[str]:
    """Returns what was lost. No file is overwritten, since it may hold someone's corrections."""
    suffix = target.suffix.lower()
    if suffix not in _WRITERS:
        raise LcrError(f"{target}: cannot write this format; use one of {', '.join(_WRITERS)}")
    document = read_any(source)
    content, losses = _WRITERS[suffix](document)
    files = {target: content.encode()}
    if suffix in reading.STANDOFF:
        text = target.with_suffix(".txt")
        if not (text.exists() and read_text(text) == document.text):
            files[text] = document.text.encode()
    for path, data in files.items():
        if path.exists() and read_bytes(path) != data:
            raise LcrError(f"{path}: exists and would be overwritten; remove it or choose another name")
    write_files(files)
    reasons = dict.fromkeys(cut.reason for cut in document.cuts if not source.is_dir())
    return losses + [f"left out: {', '.join(reasons)}"] * bool(reasons)
