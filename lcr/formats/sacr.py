"""SACR, the format of Bruno Oberle's annotation editor: `{chain:property="value" text}`."""

import re
from collections import Counter
from dataclasses import replace

from lcr.document import PERSON, Document, Labelled, Span, annotated
from lcr.errors import LcrError, broken_line
from lcr.formats.labels import chain_labels
from lcr.formats.sacr_comments import Comment, name_lines, structure_lines, with_comments

# The editor takes only ASCII in a chain's name, but people also rename chains in a text editor.
_MARK = re.compile(
    r"""\{(?P<chain>[-\w][-\w'’.]*+)
        (?::(?P<properties>(?:\w++=(?:"[^"{}]*+"|[^\s,"{}]*+),?)*+))?\s+
      | [{}]""",
    re.VERBOSE,
)
_CATEGORY = re.compile(r'\bEN="?(?:\w )?([^",\s]+)')
_UNWRITABLE = re.compile(r"[{}]|^([^\S\n]*)#", re.MULTILINE)
_STAND_INS = str.maketrans("{}#", "()＃")
# The editor's tokenization by words knows only these letters, and a mention shrinks to the tokens in it.
_WORD_LETTER = re.compile("[a-zà-öø-ÿßœα-ω]")
_BY_WORDS, _BY_CHARACTERS = 1, 3


def parse(source: str, file: str) -> Document:
    """A mention with no `EN` property is a person."""
    texts: list[str] = []
    labelled: list[Labelled] = []
    places: list[Span] = []
    length = 0
    paragraphs, comments = _paragraphs(source)
    for line, paragraph in paragraphs:
        opened: list[tuple[int, re.Match[str]]] = []
        position = 0
        for mark in _MARK.finditer(paragraph):
            length += mark.start() - position
            position = mark.end()
            if mark["chain"]:
                opened.append((length, mark))
            elif mark[0] == "}" and opened:
                start, opening = opened.pop()
                category = _CATEGORY.search(opening["properties"] or "")
                labelled.append((start, length, opening["chain"], category[1] if category else PERSON))
            else:
                raise _broken(file, line, mark, f"a stray {mark[0]}")
        if opened:
            raise _broken(file, line, opened[-1][1], "a mention that its paragraph does not close")
        texts.append(_MARK.sub("", paragraph).replace("\n", " "))
        if ':EN="' in texts[-1]:
            raise broken_line(file, line, "a chain's name has a blank; write _ for it")
        length += len(paragraph) - position + 2
        places.append((length - 2 - len(texts[-1]), length - 2))
    return with_comments(annotated(file, "\n\n".join(texts), labelled), places, comments)


def write(document: Document) -> tuple[str, list[str]]:
    """The file, and what it could not hold."""
    text, replaced = _UNWRITABLE.subn(lambda match: match[0].translate(_STAND_INS), document.text)
    labels = chain_labels(document)
    marks: list[tuple[int, str]] = []
    open_ends: list[int] = []
    dropped = 0
    for mention in document.mentions:
        while open_ends and open_ends[-1] <= mention.start:
            marks.append((open_ends.pop(), "}"))
        if (open_ends and mention.end > open_ends[-1]) or "\n" in text[mention.start : mention.end]:
            dropped += 1
            continue
        category = f"{mention.category[0].lower()} {mention.category}"
        marks.append((mention.start, f'{{{labels[mention.character]}:EN="{category}" '))
        open_ends.append(mention.end)
    marks += [(end, "}") for end in reversed(open_ends)]
    pieces, position = [], 0
    for offset, mark in marks:
        pieces += [text[position:offset], mark]
        position = offset
    lines = filter(None, map(str.strip, ("".join(pieces) + text[position:]).split("\n")))
    places = [match.span() for match in re.finditer(r"\S(?:[^\n]*\S)?", text)]
    comments = structure_lines(replace(document, text=text), places)
    blocks = [block for index, line in enumerate(lines) for block in (*comments.get(index, ()), line)]
    tokenization = _tokenization(document)
    settings = "\n".join([*name_lines(document, labels), f"#TOKENIZATION-TYPE:{tokenization}\n"])
    losses = [
        f"SACR has no escape for a brace or a leading #: {replaced} became ( ) or ＃" * bool(replaced),
        f"SACR cannot hold {dropped} mentions that cross another or a paragraph" * bool(dropped),
        "in the SACR editor, choose the tokenization type 'character': by words it skips this text's letters"
        * (tokenization == _BY_CHARACTERS),
    ]
    return "\n\n".join([*blocks, *comments.get(len(places), ()), settings]), list(filter(None, losses))


def _tokenization(document: Document) -> int:
    """By words, unless that would shorten a mention, or leave many words that cannot be clicked."""
    text, counts = document.text, Counter(document.text)
    unknown = {c for c in counts if c.isalpha() and not _WORD_LETTER.fullmatch(c.lower())}
    at_an_edge = any(text[m.start] in unknown or text[m.end - 1] in unknown for m in document.mentions)
    return _BY_CHARACTERS if at_an_edge or 100 * sum(counts[c] for c in unknown) > len(text) else _BY_WORDS


def _paragraphs(source: str) -> tuple[list[tuple[int, str]], list[Comment]]:
    """Each paragraph with the number of its first line, and the comments."""
    found: list[tuple[int, list[str]]] = []
    comments = []
    inside = False
    for number, line in enumerate(map(str.strip, source.split("\n")), 1):
        is_text = bool(line) and not line.startswith("#")
        if is_text and not inside:
            found.append((number, []))
        if is_text:
            found[-1][1].append(line)
        elif line:
            comments.append(Comment(number, len(found), line))
        inside = is_text
    return [(number, "\n".join(lines)) for number, lines in found], comments


def _broken(file: str, first_line: int, mark: re.Match[str], problem: str) -> LcrError:
    return broken_line(file, first_line + mark.string.count("\n", 0, mark.start()), problem)
