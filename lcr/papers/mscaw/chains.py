"""Running the model over a text of any length, following its links into chains, and scoring those."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import torch
from torch import Tensor

from lcr.document import Span, reading_order
from lcr.encoding.encoder import Encoder
from lcr.evaluation.metrics import pooled_scores
from lcr.papers.mscaw.encoder import Subwords
from lcr.papers.mscaw.model import WordModel
from lcr.papers.mscaw.texts import AnnotatedText
from lcr.progress import Progress

NO_ANTECEDENT = -1
_BLOCK_WORDS = 4000
_ROWS_AT_ONCE = 500


@dataclass(frozen=True)
class Found:
    """A mention. `span` is its first and last word, and `antecedent` an earlier mention's head."""

    head: int
    span: Span
    antecedent: int
    confidence: float
    kind: int
    marks: int


@torch.inference_mode()
def find_mentions(
    model: WordModel, text: Subwords, part: Span | None = None, progress: Progress | None = None
) -> list[Found]:
    """By head, in the text or a part of it. Only a block of words and those in its reach are held."""
    words, found = text.words, dict[int, Found]()
    held_from, last = part or (0, len(words))
    held = torch.empty(0, model.words.width, device=text.encoder.device)
    for start, end in text.blocks(held_from, last, _BLOCK_WORDS):
        context = max(held_from, text.sentence_start(start - model.sizes.reach))
        held, held_from = torch.cat([held[context - held_from :], model.words(text, start, end)]), context
        sentences = torch.from_numpy(words.sentences[context:end]).to(held.device)
        for rows in torch.split(torch.arange(start - context, len(held), device=held.device), _ROWS_AT_ONCE):
            links = {
                head: link for head, link in _links(model, held, rows).items() if head + context not in found
            }
            found |= {mention.head: mention for mention in _grown(model, held, sentences, links, context)}
        if progress:
            progress(end, last)
    return [found[head] for head in sorted(found)]


def chains_of(mentions: list[Found]) -> dict[int, int]:
    """Each head's chain, which is the head that opens it."""
    chains: dict[int, int] = {}
    for mention in mentions:
        chains[mention.head] = chains.get(mention.antecedent, mention.head)
    return chains


def distinct(mentions: list[Found]) -> list[Found]:
    """In reading order. Where two heads grow into one span, the surer keeps it."""
    by_span = {mention.span: mention for mention in sorted(mentions, key=lambda m: m.confidence)}
    return [by_span[span] for span in sorted(by_span, key=reading_order)]


def response(mentions: list[Found]) -> dict[Hashable, Hashable]:
    """The chain of each span, to be scored."""
    chains = chains_of(mentions)
    return {mention.span: chains[mention.head] for mention in distinct(mentions)}


def _links(model: WordModel, words: Tensor, rows: Tensor) -> dict[int, tuple[int, float]]:
    """The antecedent and confidence of each word that opens a chain, has a link, or is linked to."""
    scores = model.scorer(words, rows)
    confidence, best = scores.options().softmax(1).max(1)
    column = best - 1 - scores.openings.shape[1]
    linked = scores.candidates.gather(1, column.clamp(min=0)[:, None])[:, 0]
    antecedents = linked.masked_fill(column < 0, NO_ANTECEDENT)
    chosen = zip(*(values[best > 0].tolist() for values in (rows, antecedents, confidence)), strict=True)
    links = {head: (antecedent, sure) for head, antecedent, sure in chosen}
    return {other: (NO_ANTECEDENT, sure) for other, sure in links.values() if other != NO_ANTECEDENT} | links


def _grown(
    model: WordModel, words: Tensor, sentences: Tensor, links: dict[int, tuple[int, float]], shift: int
) -> list[Found]:
    if not links:
        return []
    heads = torch.tensor(list(links), device=words.device)
    edges, begins = model.spans(words, sentences, heads)
    spans = (edges.argmax(1) + begins[:, None] + shift).tolist()
    kinds, marks = (probe(words[heads]).argmax(1).tolist() for probe in (model.kinds, model.marks))
    rows = zip(links.items(), spans, kinds, marks, strict=True)
    return [
        Found(head + shift, (first, last), other + shift * (other != NO_ANTECEDENT), sure, kind, mark)
        for (head, (other, sure)), (first, last), kind, mark in rows
    ]


def scores_of(model: WordModel, texts: Iterable[AnnotatedText], encoder: Encoder) -> dict[str, float]:
    """On exact spans, with singletons, pooled over the texts."""
    return pooled_scores((t.key(), response(find_mentions(model, Subwords(t.words, encoder)))) for t in texts)
