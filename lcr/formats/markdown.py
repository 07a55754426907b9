"""Markdown, by way of HTML."""

import re
from html import escape

from lxml.html import defs
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from lcr.document import Cut, Document
from lcr.errors import LcrError
from lcr.formats import html
from lcr.formats.files import CONTROLS, check_length
from lcr.language import Language

_DEEPEST = 100
_OPENING_TAG = re.compile(r"<(?=/?([A-Za-z][\w-]*))")
_FIELD = re.compile(r"""^(title|author|date): *["']?(\S.*?)["']?$""", re.MULTILINE)
# Pandoc writes these after a heading, a link or a span.
_ATTRIBUTES = re.compile(r"\{[#.][\w-][^{}\n]{0,200}\}|^:{3,}.*$", re.MULTILINE)


def parse(source: str, file: str, language: Language) -> Document:
    check_length(source, file)
    # A novel indents its paragraphs, and has no code. Line ends are kept, since they may part paragraphs.
    parser = (
        MarkdownIt("commonmark", {"breaks": True, "maxNesting": _DEEPEST}).enable("table").disable("code")
    )
    parser.use(footnote_plugin)
    # A rule of dashes may also open the story.
    if re.match(r"---\n[a-z][\w-]*:", source):
        parser.use(front_matter_plugin)
    parser.core.ruler.push("as_written", _as_written)
    environment: dict[str, object] = {}
    tokens = parser.parse(_ATTRIBUTES.sub("", CONTROLS.sub("", source)), environment)
    # The parser would drop what lies deeper.
    if any(token.level >= _DEEPEST - 1 for token in tokens):
        raise LcrError(f"{file}: nested deeper than the limit of {_DEEPEST} levels")
    document = html.parse(parser.renderer.render(tokens, parser.options, environment), file, language)
    for header in (token.content for token in tokens[:1] if token.type == "front_matter"):
        document.metadata |= dict(_FIELD.findall(header))
        document.cuts.append(Cut.of("header", header))
    return document


def _as_written(state: StateCore) -> None:
    """The dash of a turn and the number of a heading are text, as is a word between angle brackets."""
    marker = ""
    for token in state.tokens:
        if token.type == "list_item_open":
            marker = "— " if token.markup == "-" else f"{token.info}{token.markup} " if token.info else ""
        elif token.type == "inline" and token.children is not None and marker:
            token.children.insert(0, Token("text", "", 0, content=marker))
            marker = ""
        for piece in (token, *(token.children or ())):
            if piece.type in ("html_block", "html_inline"):
                piece.content = _OPENING_TAG.sub(_escaped_if_unknown, piece.content)


def _escaped_if_unknown(opening: re.Match[str]) -> str:
    return opening[0] if opening[1].lower() in defs.tags else escape(opening[0])
