"""From any format, or a result folder, to another."""

from collections.abc import Callable
from pathlib import Path

from lcr.characters.resolved import Resolved
from lcr.document import Document, Span
from lcr.errors import LcrError
from lcr.formats import brat, conll2012, conllu, entities, reading, sacr
from lcr.formats.files import read_bytes, read_text
from lcr.formats.writing import write_files
from lcr.language import Language, Tokens, tokenize
from lcr.models.catalogue import DEFAULT, model_language
from lcr.output import folder
from lcr.output.summary import left_out_line


def _sentences(tokens: Tokens) -> list[list[Span]]:
    spans = list(zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True))
    return [spans[start:end] for start, end in tokens.sentence_ranges()]


def _conllu(document: Document, language: Language) -> tuple[str, list[str]]:
    tokens = tokenize(document.text, language)
    heads = {}
    for mention, (first, last) in zip(document.mentions, tokens.covering(document.spans()), strict=True):
        head = first + language.phrases.head_word(tokens.forms[first : last + 1])
        heads[mention] = max(mention.start, int(tokens.starts[head]))
    return conllu.write(document, _sentences(tokens), heads)


_WRITERS: dict[str, Callable[[Document, Language], tuple[str, list[str]]]] = {
    ".txt": lambda document, _: (document.text, ["plain text holds no mentions"] * bool(document.mentions)),
    ".sacr": lambda document, _: sacr.write(document),
    ".conllu": _conllu,
    ".conll": lambda document, language: conll2012.write(
        document, _sentences(tokenize(document.text, language))
    ),
    ".ann": lambda document, _: brat.write(document),
    ".entities": lambda document, _: entities.write(document),
}


def read_any(path: Path, with_mentions: bool = False) -> Document:
    """A file is read in the default model's language."""
    if folder.is_folder(path):
        return folder.load(path)
    return reading.read(path, model_language(DEFAULT), with_mentions=with_mentions)


def convert(source: Path, target: Path) -> list[str]:
    """Returns what was lost. No file is overwritten, since it may hold someone's corrections."""
    suffix = target.suffix.lower()
    if suffix not in _WRITERS:
        raise LcrError(f"{target}: cannot write this format; use one of {', '.join(_WRITERS)}")
    document = read_any(source)
    content, losses = _WRITERS[suffix](
        document, document.rules if isinstance(document, Resolved) else model_language(DEFAULT)
    )
    files = {target: content.encode()}
    if suffix in reading.STANDOFF:
        text = target.with_suffix(".txt")
        files[text] = document.text.encode()
        if text.exists() and read_bytes(text) != files[text] and read_text(text) == document.text:
            # Tools disagree on whether a CR or a byte order mark counts, so no offsets would suit them all.
            raise LcrError(
                f"{text}: exists with other line ends, accents or encoding than the offsets count "
                "(UTF-8 with LF); choose another name or folder"
            )
    for path, data in files.items():
        if path.exists() and read_bytes(path) != data:
            raise LcrError(f"{path}: exists and would be overwritten; remove it or choose another name")
    if new := {path: data for path, data in files.items() if not path.exists()}:
        write_files(new)
    cuts = [] if source.is_dir() else document.cuts
    wordless = ", ".join(dict.fromkeys(cut.reason for cut in cuts if not cut.words))
    return losses + list(filter(None, [left_out_line(cuts), wordless and f"left out: {wordless}"]))
