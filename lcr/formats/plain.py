"""Plain text, as downloaded, typed, or copied from a PDF."""

import re
from itertools import islice

from lcr.document import Document
from lcr.formats import markdown
from lcr.formats.files import check_length
from lcr.formats.prose.book import book_of
from lcr.formats.prose.lines import Line
from lcr.language import Language

_MARKDOWN_HEADING = re.compile(r"^#{1,6} +[^\s#]", re.MULTILINE)


def parse(source: str, file: str, language: Language) -> Document:
    check_length(source, file)
    # Converters write Markdown under the name `.txt`.
    if len(list(islice(_MARKDOWN_HEADING.finditer(source), 2))) == 2:
        return markdown.parse(source, file, language)
    return book_of(
        file, [Line(text) for text in re.sub(r"(?<=[^\n\f])\f", "\n\f", source).split("\n")], language
    )
