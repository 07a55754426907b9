"""Training the ranker."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lcr.arrays import Ints, Vectors, numbered
from lcr.document import Document
from lcr.encoding.encoder import mention_vectors
from lcr.language import MentionTable
from lcr.linking.ranker import IMPOSSIBLE, Ranker
from lcr.training.fitting import Schedule, fit

_NO_LABEL = -100


@dataclass(frozen=True)
class LinkedText:
    """A text's gold mentions, their vectors and their chains."""

    table: MentionTable
    vectors: Vectors
    chains: Ints


def linked_text(document: Document, table: MentionTable, token_vectors: Vectors) -> LinkedText:
    return LinkedText(table, mention_vectors(token_vectors, table.places), numbered(document.chains()))


def train_ranker(
    ranker: Ranker, texts: Sequence[LinkedText], schedule: Schedule, batch: int, seed: int
) -> list[dict[str, float]]:
    """Train in place, on runs of about `batch` consecutive mentions."""
    batches = [
        (text, marks, int(run[0]), int(run[-1]) + 1)
        for text in texts
        if len(text.table) > 1
        for marks in [_marks_of_chain(text)]
        for run in np.array_split(np.arange(len(text.table)), max(round(len(text.table) / batch), 1))
    ]

    def loss(run: tuple[LinkedText, Tensor, int, int]) -> Tensor:
        text, marks, start, end = run
        ranking, chains = ranker(text.table, text.vectors, start, end), torch.from_numpy(text.chains)
        wanted = chains[start:end, None]
        right = (chains[ranking.candidates] == wanted) & ranking.usable
        right_in_reach = (chains[ranking.in_reach] == wanted) & (ranking.coarse > IMPOSSIBLE)
        pairs = functional.binary_cross_entropy_with_logits(
            ranking.coreferent, right.float(), weight=ranking.usable.float()
        )
        agreement = functional.cross_entropy(ranking.marks, marks[start:end], reduction="none").mean()
        coarse = _marginal_loss(functional.pad(ranking.coarse, (1, 0)), right_in_reach)
        return _marginal_loss(ranking.antecedent, right) + pairs + 0.5 * coarse + 0.3 * agreement

    return fit(ranker, batches, loss, schedule, seed)


def _marginal_loss(logits: Tensor, right: Tensor) -> Tensor:
    """Any right antecedent will do. Column 0 of `logits`, no antecedent, is right if none is."""
    right = torch.cat([~right.any(dim=1, keepdim=True), right], dim=1)
    everything = logits.log_softmax(dim=1)
    # A wrong candidate counts for e^-50: lower, and exp() takes a slow path for denormal numbers.
    return -everything.clamp(min=-50).masked_fill(~right, -50).logsumexp(dim=1).mean()


def _marks_of_chain(text: LinkedText) -> Tensor:
    """Male, female or plural, where a chain's marked mentions agree. So `je` learns from its chain."""
    votes = np.zeros((text.chains.max() + 1, 4))
    np.add.at(votes, (text.chains, text.table.marks), 1)
    votes = votes[:, 1:]
    clear = votes.max(axis=1) > 0.75 * votes.sum(axis=1)
    return torch.from_numpy(np.where(clear, votes.argmax(axis=1), _NO_LABEL)[text.chains])
