"""Chapters that have a title and no number, in a text that marks no heading."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress

from lcr.formats.prose.lines import ENDS_SENTENCE, is_title_like
from lcr.language import Language, bare
from lcr.language.headings import LONGEST_HEADING

# As in exports that join a heading to its first paragraph.
_RUN_IN = re.compile(r"(?:[A-ZÀ-ÝŒ][A-ZÀ-ÝŒ'-]*[,.]? ){2,}(?=[A-ZÀ-ÝŒ]'?[a-zà-ÿœ])")
_LONGEST_LOWER_CASE, _SHORTEST_RUN_IN = 120, 8


def run_in_title(paragraph: str) -> str:
    found = _RUN_IN.match(paragraph[:LONGEST_HEADING]) if len(paragraph) > LONGEST_HEADING else None
    return found[0].strip() if found and len(bare(found[0])) >= _SHORTEST_RUN_IN else ""


def title_runs(texts: Sequence[str], language: Language) -> list[list[int]]:
    """The paragraphs that may be titles, by their look: in capitals, with no stop, with one, or run in."""
    runs: dict[str, list[int]] = {look: [] for look in ("capitals", "bare", "stopped", "run in")}
    titles = [is_title_like(text, language) for text in texts]
    # A title may be given twice in a row, or under the book's own.
    heads_text = [
        is_title and not follows for is_title, follows in zip(titles, [*titles[1:], True], strict=False)
    ]
    counts = Counter(map(bare, compress(texts, heads_text)))
    for index, text in enumerate(texts):
        before = texts[index - 1] if index else "."
        # A signature follows a comma, a line of verse another line, and an inscription a colon.
        is_apart = before.rstrip(")*").endswith(ENDS_SENTENCE) and not before.endswith(":")
        opens_text = text.isupper() or heads_text[index]
        if not (is_apart or titles[index - 1] and (before.isupper() or index < 5) or not bare(before)):
            continue
        if run_in_title(text):
            runs["run in"].append(index)
        # A label or a signature comes back.
        elif titles[index] and opens_text and counts[bare(text)] <= heads_text[index]:
            if text.isupper():
                runs["capitals"].append(index)
            elif len(text) <= _LONGEST_LOWER_CASE:
                runs["stopped" if text.endswith(".") else "bare"].append(index)
    return list(runs.values())
