"""`lcr train`: adapt a model to a user's annotated texts, and measure what that brings."""

import copy
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from lcr import pipeline
from lcr.app import jobs
from lcr.document import Document
from lcr.encoding.encoder import Encoder, Progress
from lcr.errors import LcrError
from lcr.evaluation.compare import compare
from lcr.evaluation.metrics import set_score
from lcr.evaluation.verdict import Verdict
from lcr.formats import reading
from lcr.formats.shelf import books_in
from lcr.formats.writing import check_writable, write_folder
from lcr.language.tokens import tokenize
from lcr.linking.learning import LinkedText, linked_text, train_ranker
from lcr.mentions.learning import Sentence, annotated_sentences, train_detector
from lcr.models.catalogue import CARD
from lcr.models.model import Model
from lcr.mscaw.adapting import adapted_words
from lcr.mscaw.model import WordModel
from lcr.nn.fitting import Schedule

# Well under the first training's rates, so that a few texts do not undo it.
_LEARNING_RATE = 1e-4
_HELD_OUT_EVERY = 4

Example = tuple[list[Sentence], LinkedText]


def train(
    corpus: Path,
    out: Path,
    options: jobs.Options,
    epochs: int,
    progress: Progress | None = None,
    keep_worse: bool = False,
) -> str:
    """Write the folder of the better model, trained or not, and return its card."""
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise LcrError(f"{out}: exists and would be overwritten; remove it or choose another name")
    check_writable(out)
    if not corpus.is_dir():
        raise LcrError(f"{corpus}: not a folder of annotated texts")
    base, encoder = jobs.load_model(options)
    model: Model | WordModel
    if isinstance(base, WordModel):
        model, card = adapted_words(base, options.model, corpus, encoder, epochs, progress, keep_worse)
    else:
        model, card = _adapted_with_trial(base, options.model, corpus, encoder, epochs, progress, keep_worse)
    write_folder(out, model.files() | {CARD: card.encode(errors="replace")})
    encoder.cache.trim()
    return card


def _adapted_with_trial(
    base: Model,
    name: str,
    corpus: Path,
    encoder: Encoder,
    epochs: int,
    progress: Progress | None,
    keep_worse: bool,
) -> tuple[Model, str]:
    documents, examples = _annotated_texts(corpus), []
    for document in documents:
        tokens = tokenize(document.text)
        vectors = next(encoder.stream(tokens, [(0, len(tokens))], progress))
        examples.append(
            (annotated_sentences(document, tokens, vectors), linked_text(document, tokens, vectors))
        )
    held_out = documents[1::_HELD_OUT_EVERY]
    trial = _adapted(base, [e for i, e in enumerate(examples) if i % _HELD_OUT_EVERY != 1], epochs)
    scores = {when: _scores(model, encoder, held_out) for when, model in (("before", base), ("after", trial))}
    verdict = Verdict(scores["before"][-1], scores["after"][-1], keep_worse)
    model = base if verdict.keeps_base else _adapted(base, examples, epochs)
    return model, verdict.card(name, _report(documents, held_out, scores))


def _annotated_texts(corpus: Path) -> list[Document]:
    """Most mentions first."""
    paths = [path for path in books_in(corpus, annotated=True) if path.suffix.lower() in reading.ANNOTATED]
    documents = [reading.read(path).persons_only() for path in paths]
    for path, document in zip(paths, documents, strict=True):
        if len(document.mentions) < 2:
            raise LcrError(f"{path}: has fewer than two mentions of persons")
    # The same text in two formats would be on both sides of the test.
    distinct = {"".join(filter(str.isalnum, document.text)): document for document in documents}
    if len(distinct) < 2:
        raise LcrError(f"{corpus}: needs two annotated texts or more, so that one can be held out")
    return sorted(distinct.values(), key=lambda document: -len(document.mentions))


def _adapted(base: Model, examples: Sequence[Example], epochs: int) -> Model:
    """The merger and the calibrator need a large corpus, and are kept as they are."""
    model, schedule = copy.deepcopy(base), Schedule(epochs, _LEARNING_RATE, weight_decay=0.01)
    sentences = [sentence for own, _ in examples for sentence in own]
    train_detector(model.detector, sentences, schedule, batch=16, validation_share=0, seed=0)
    train_ranker(model.ranker, [text for _, text in examples], schedule, batch=256, seed=0)
    return model


def _scores(model: Model, encoder: Encoder, documents: Sequence[Document]) -> list[float]:
    rows = []
    for gold in documents:
        found, linked = (
            pipeline.resolved(gold, model, encoder, pipeline.Log(), gold_mentions=g) for g in (False, True)
        )
        tokens = tokenize(gold.text)
        spans = (tokens.offsets(tokens.covering(document.spans())) for document in (gold, found))
        rows.append((set_score(*spans).f1, compare(gold, linked)["conll"], compare(gold, found)["conll"]))
    return [mean(column) for column in zip(*rows, strict=True)]


def _report(
    documents: Sequence[Document], held_out: Sequence[Document], scores: dict[str, list[float]]
) -> list[str]:
    return [
        f"Trained on {len(documents)} texts with {sum(len(d.mentions) for d in documents):,} mentions.",
        f"The scores are from a trial that left out: {', '.join(d.name for d in held_out)}.",
        "They are too high if the base model had learned from those texts.",
        "",
        "| Held-out F1 | Mentions | CoNLL, gold mentions | CoNLL, predicted mentions |",
        "| --- | --- | --- | --- |",
        *(f"| {name} training | {' | '.join(f'{s:.1f}' for s in row)} |" for name, row in scores.items()),
    ]
