"""Prose to build books from, and what the tests of readers share."""

import re
import textwrap

from lcr.formats import plain, reading
from tests.support import FRENCH, STORY, written

PROSE = [
    paragraph for paragraph in STORY.read_text(encoding="utf-8").split("\n\n") if not paragraph.isupper()
]
NARRATION = [paragraph.strip() for paragraph in PROSE if len(paragraph) > 200 and paragraph[0] != "—"]


def read(tmp_path, name, content):
    return reading.read(written(tmp_path / name, content), FRENCH)


def parsed(*paragraphs):
    return reading.finished(plain.parse("\n\n".join(paragraphs), "book", FRENCH), "book", FRENCH, None)


def under(*headings):
    """Each heading, and a paragraph of the story under it."""
    return [own for i, heading in enumerate(headings) for own in (heading, NARRATION[i % len(NARRATION)])]


def wrapped(paragraph, width=66):
    return textwrap.fill(paragraph, width, break_on_hyphens=False)


def words(text):
    return re.findall(r"\w+(?:-\w+)*", text)


def titles(document):
    return [chapter.title for chapter in document.chapters]


def said(document):
    return [(v.speaker, v.addressee, document.text[v.start : v.end]) for v in document.voices]
