"""Scoring one annotation of a text against another, whatever their formats."""

import os
from collections.abc import Hashable

import numpy as np

from lcr.document import Document
from lcr.errors import LcrError
from lcr.evaluation.metrics import f1_scores


def compare(gold: Document, predicted: Document) -> dict[str, float]:
    """Mentions match by their letters and digits, so spacing and edge punctuation do not count."""
    (key_letters, key), (letters, response) = _by_letters(gold), _by_letters(predicted)
    if key_letters != letters:
        at = len(os.path.commonprefix([key_letters, letters]))
        raise LcrError(
            f"{gold.name} and {predicted.name} are not the same text: "
            f"{key_letters[at : at + 30]!r} stands against {letters[at : at + 30]!r}"
        )
    return f1_scores(key, response)


def _by_letters(document: Document) -> tuple[str, dict[Hashable, Hashable]]:
    is_letter = np.fromiter(map(str.isalnum, document.text), dtype=bool)
    before = np.concatenate([[0], is_letter.cumsum()]).tolist()
    chains: dict[Hashable, Hashable] = {}
    for mention in document.mentions:
        chains.setdefault((before[mention.start], before[mention.end]), mention.character)
    return "".join(filter(str.isalnum, document.text)), chains
