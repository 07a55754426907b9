"""What brat's and Propp's files share: offsets into a `.txt`, which tools count in several ways."""

import codecs
import unicodedata
from pathlib import Path

from lcr.document import Labelled
from lcr.formats.files import decode, normalised, read_bytes


def countings(annotations: Path) -> list[str]:
    """Each text that the offsets may count: ours first, then with the file's own CRs, accents or BOM."""
    path = annotations.with_suffix(".txt")
    data = read_bytes(path)
    saved = decode(data, path).lstrip("\ufeff")
    texts = [normalised(saved), saved, saved.replace("\r\n", "\n")]
    if data.startswith(codecs.BOM_UTF8):
        texts += [f"\ufeff{text}" for text in texts]
    return list(dict.fromkeys(texts))


def recounted(text: str, labelled: list[Labelled]) -> tuple[str, list[Labelled]]:
    """The text as we count it, and the same mentions in it."""
    pieces: list[str] = []
    moved: dict[int, int] = {}
    done = length = 0
    for offset in sorted({len(text), *(edge for mention in labelled for edge in mention[:2])}):
        cut = max(offset, done)
        while 0 < cut < len(text) and (unicodedata.combining(text[cut]) or text[cut - 1 : cut + 1] == "\r\n"):
            cut += 1
        pieces.append(normalised(text[done:cut]))
        done, length = cut, length + len(pieces[-1])
        moved[offset] = length
    return "".join(pieces), [(moved[start], moved[end], chain, kind) for start, end, chain, kind in labelled]
