"""How well a word-level model does on annotated texts."""

from collections.abc import Iterable

from lcr.encoding.encoder import Encoder
from lcr.evaluation.pooled import pooled_scores
from lcr.mscaw.chains import find_mentions, response
from lcr.mscaw.encoder import Subwords
from lcr.mscaw.model import WordModel
from lcr.mscaw.texts import AnnotatedText


def scores_of(model: WordModel, texts: Iterable[AnnotatedText], encoder: Encoder) -> dict[str, float]:
    """On exact spans, with singletons, pooled over the texts."""
    return pooled_scores((t.key(), response(find_mentions(model, Subwords(t.words, encoder)))) for t in texts)
