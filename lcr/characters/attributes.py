"""A book through the user's spaCy pipeline, and the attributes of its mentions."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import TYPE_CHECKING

from lcr.characters.resolved import Attribute, Resolved, span_of
from lcr.errors import LcrError
from lcr.language import Language, Tokens, tokenize
from lcr.language.terms import TAG
from lcr.mentions.table import describe
from lcr.progress import Progress

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline

_LONGEST_PASSAGE = 2000  # characters
# As the parser's treebank writes them. Each keeps the text's length.
_TYPOGRAPHY = str.maketrans("’ʼ‘´`\u00a0\u202f\n\t", "'''''    ")


def load_pipeline(language: Language, name: str | None = None) -> "Pipeline":
    """`name` is a package or a folder. By default, the best of those that are installed."""
    advice = f"run `pip install 'spacy>=3.8,<3.9' && python -m spacy download {language.grammar.ADVISED}`"
    try:
        import spacy
    except ImportError as error:
        raise LcrError(f"this needs spaCy and a {language.name} pipeline: {advice}") from error
    installed = sorted(
        model for model in spacy.util.get_installed_models() if model[:3] == f"{language.code}_"
    )
    preferred = (model for model in (*language.grammar.PIPELINES, *installed) if model in installed)
    if not (name := name or next(preferred, None)):
        raise LcrError(f"this needs a {language.name} pipeline for spaCy: {advice}")
    try:
        pipeline = spacy.load(name, exclude=["ner"])
    except (OSError, ValueError, ImportError) as error:
        raise LcrError(f"{name}: spaCy cannot load it; {advice}") from error
    if pipeline.lang != language.code or not pipeline.has_pipe("parser"):
        raise LcrError(f"{name}: is no {language.name} pipeline with a parser; {advice}")
    return pipeline


def find_attributes(
    book: Resolved, pipeline: "Pipeline", progress: Progress | None = None
) -> list[Attribute]:
    """In reading order. A word counts once for a character, in each role."""
    tokens, predicates_of = tokenize(book.text, book.rules), book.rules.grammar.predicates_of
    is_tag = (describe(tokens, tokens.covering(book.spans())).role == TAG).tolist() if book.mentions else []
    starts = [mention.start for mention in book.mentions]
    passages = [
        span for span in _passages(tokens) if bisect_left(starts, span[0]) < bisect_left(starts, span[1])
    ]
    texts = (book.text[start:end].translate(_TYPOGRAPHY) for start, end in passages)
    found: dict[tuple[int, str, int], Attribute] = {}
    for done, ((start, end), doc) in enumerate(
        zip(passages, pipeline.pipe(texts, batch_size=64), strict=True)
    ):
        for number in range(bisect_left(starts, start), bisect_left(starts, end)):
            mention = book.mentions[number]
            words = doc.char_span(
                mention.start - start, min(mention.end, end) - start, alignment_mode="expand"
            )
            for role, word, lemma, negated in predicates_of(words, is_tag[number]) if words else ():
                at = start + word.idx
                attribute = Attribute(at, at + len(word), role, lemma, negated, span_of(mention))
                found.setdefault((at, role, mention.character), attribute)
        if progress:
            progress(done + 1, len(passages))
    return [found[key] for key in sorted(found)]


def _passages(tokens: Tokens) -> Iterator[tuple[int, int]]:
    """Each sentence from its first word, since a dash or a long paragraph misleads the parser."""
    for first, end in tokens.sentence_ranges():
        first = next((token for token in range(first, end) if tokens.forms[token][0].isalnum()), end - 1)
        start = int(tokens.starts[first])
        yield start, min(int(tokens.ends[end - 1]), start + _LONGEST_PASSAGE)
