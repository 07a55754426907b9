"""A document's own mentions and chains, as they stand. It needs no model."""

from dataclasses import replace

import numpy as np

from lcr.document import Character, Document
from lcr.formats.labels import chain_labels
from lcr.language import tokenize
from lcr.mentions.table import describe
from lcr.models.resolvers.interface import Chains, Mentions, Resolver, Run


class AsAnnotated(Resolver):
    reads_any_language = True

    def mentions(self, document: Document, run: Run) -> Mentions:
        tokens, spans = tokenize(document.text, self.language), document.spans()
        chains, sure = np.array(document.chains(), dtype=np.int64), np.ones(len(spans), np.float32)
        table = describe(tokens, tokens.covering(spans))
        return Mentions(tokens, spans, table, lambda _reading: Chains(chains, sure))

    def named(self, document: Document, characters: dict[int, Character]) -> dict[int, Character]:
        derived = chain_labels(replace(document, characters=list(characters.values())))
        renamed = dict(characters)
        for annotated in document.characters:
            # A label with a digit is a tool's, and one that spells our own name has lost its accents.
            found = characters[annotated.id]
            chosen = annotated.name != derived[found.id] and not any(map(str.isdigit, annotated.name))
            if annotated.aliases or chosen:
                name = (*annotated.aliases, annotated.name)[0].replace("_", " ").strip()
                renamed[annotated.id] = replace(found, name=name or found.name)
        return renamed
