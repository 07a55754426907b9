"""Plain text, as downloaded or typed."""

import re

from lcr.document import Chapter, Cut, Document
from lcr.formats import paratext, unwrap
from lcr.formats.files import check_length, normalised

_TYPOGRAPHY = str.maketrans(
    {**dict.fromkeys("’ʼ´", "'"), **dict.fromkeys("‐‑", "-"), **dict.fromkeys("\xad\u200b\u2060\ufeff\x1a")}
)
_DASH = re.compile(r"-{2,}|[‒—―─]|(?<!\d)–|–(?!\d)|(?<!\S)[-−](?!\S)|^-")
_ITALICS = re.compile(r"(?<![^\W_])(?<!_)_(?!_)|(?<!_)_(?![^\W_])(?!_)")


def parse(source: str, file: str) -> Document:
    check_length(source, file)
    cuts: list[Cut] = []
    metadata: dict[str, str] = {}
    lines = paratext.without_gutenberg(source.replace("\f", "\n").split("\n"), cuts, metadata)
    paragraphs = unwrap.paragraphs(paratext.without_contents(lines, cuts))
    if marks := sum(len(_ITALICS.findall(paragraph)) for paragraph in paragraphs):
        cuts.append(Cut("italic marks", marks, "_"))
    paragraphs = [tidy(_ITALICS.sub("", paragraph)) for paragraph in paragraphs]
    text = "\n\n".join(paratext.without_notes(paragraphs, cuts))
    return Document(file, text, cuts=cuts, metadata=metadata)


def tidy(paragraph: str) -> str:
    """One spelling of blanks, apostrophes and dashes, so that offsets do not depend on them."""
    paragraph = " ".join(normalised(paragraph).translate(_TYPOGRAPHY).split())
    return " ".join(_DASH.sub(" — ", paragraph).split())


def assemble(file: str, sections: list[tuple[str | None, list[str]]]) -> Document:
    """Join sections of paragraphs. Each that has a title is a chapter."""
    texts, chapters, length = [], [], 0
    for title, paragraphs in sections:
        if text := "\n\n".join(filter(None, map(tidy, paragraphs))):
            if title is not None:
                chapters.append(Chapter(length, tidy(title)))
            texts.append(text)
            length += len(text) + 2
    return Document(file, "\n\n".join(texts), chapters=chapters)
