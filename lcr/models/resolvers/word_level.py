"""MSCAW-coref: links between words, each of which then grows into a mention."""

from dataclasses import replace

import numpy as np

from lcr.arrays import numbered
from lcr.document import Document
from lcr.errors import LcrError
from lcr.language import MentionTable, Tokens
from lcr.language.identify import check_alphabet
from lcr.language.terms import NAME, NOUN
from lcr.language.treebanks import raw_words
from lcr.mentions.names import widened
from lcr.mentions.table import describe
from lcr.models.resolvers.interface import Chains, Mentions, Reading, Run, TrainedResolver
from lcr.papers.mscaw.chains import Found, chains_of, distinct, find_mentions
from lcr.papers.mscaw.encoder import Subwords
from lcr.papers.mscaw.model import WordModel


class WordResolver(TrainedResolver[WordModel]):
    reads_any_language = True

    def mentions(self, document: Document, run: Run) -> Mentions:
        if run.gold_mentions:
            raise LcrError("a word-level model finds its own mentions, and cannot take --gold-mentions")
        with run.timing("tokens"):
            check_alphabet(document)
            words = raw_words(document.text, self.language)
        # The model runs a block at a time, as the encoder gives it.
        with run.timing("encoding"):
            text = Subwords(words, self.encoder)
            self.check_width(text.read(0, 1)[0][1].shape[1])
            found = find_mentions(self.model, text, progress=run.progress)
        with run.timing("mentions"):
            grown = widened((mention.span for mention in found), words)
            kept = distinct([replace(mention, span=span) for mention, span in zip(found, grown, strict=True)])
            table = _described(words, kept)

        def link(_reading: Reading) -> Chains:
            chains = chains_of(found)
            confidence = np.array([mention.confidence for mention in kept], dtype=np.float32)
            return Chains(numbered(chains[mention.head] for mention in kept), confidence)

        return Mentions(words, words.offsets(table.places), table, link)


def _described(words: Tokens, mentions: list[Found]) -> MentionTable:
    """The rules know only one language, so the model gives kind and gender. Capitals still delimit a name."""
    table = describe(words, np.array([mention.span for mention in mentions], dtype=np.int64).reshape(-1, 2))
    kind, marks = np.array([(m.kind, m.marks) for m in mentions], dtype=np.int64).reshape(-1, 2).T
    return replace(table, kind=np.where((kind == NAME) & (table.kind != NAME), NOUN, kind), marks=marks)
