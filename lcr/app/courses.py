"""How each design of model goes on learning from a user's texts."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from statistics import mean
from typing import Protocol, TypeVar

from lcr.document import Document
from lcr.errors import LcrError
from lcr.evaluation.compare import compare
from lcr.evaluation.metrics import set_score
from lcr.formats import reading
from lcr.formats.shelf import books_in
from lcr.language import Language, tokenize
from lcr.linking.learning import LinkedText, linked_text, train_ranker
from lcr.mentions.table import describe
from lcr.models.model import Model
from lcr.models.resolvers.interface import Design, Run
from lcr.models.resolvers.ours import OurResolver
from lcr.models.resolvers.word_level import WordResolver
from lcr.papers.mscaw.chains import scores_of
from lcr.papers.mscaw.encoder import Subwords
from lcr.papers.mscaw.learning import WordSchedule, train_words
from lcr.papers.mscaw.model import WordModel
from lcr.papers.mscaw.texts import LOSSES, AnnotatedText
from lcr.progress import Progress
from lcr.training.detectors import Sentence, annotated_sentences, train_detector
from lcr.training.fitting import Schedule

Text = TypeVar("Text")

# Well under the first training's rates, so that a few texts do not undo it.
_LEARNING_RATE = 1e-4
_HELD_OUT_EVERY = 4
_BLOCK = 1200


class Course(Protocol[Design, Text]):
    """`judged_by` names the score that decides. With `ends_on_all`, the held-out texts are learned last."""

    judged_by: str
    ends_on_all: bool

    def read(self, corpus: Path, progress: Progress | None) -> tuple[list[Text], list[Text]]:
        """The texts to learn from and those to hold out, encoded."""

    def adapted(self, texts: Sequence[Text], epochs: int) -> Design: ...

    def scores(self, model: Design, texts: Sequence[Text]) -> dict[str, float]: ...

    def described(self, train: Sequence[Text], held_out: Sequence[Text]) -> list[str]: ...


@dataclass(frozen=True)
class Example:
    document: Document
    sentences: list[Sentence]
    linked: LinkedText


@dataclass
class OurCourse:
    base: OurResolver
    judged_by: str = "CoNLL, predicted mentions"
    ends_on_all: bool = True

    def read(self, corpus: Path, progress: Progress | None) -> tuple[list[Example], list[Example]]:
        examples = []
        for document in _annotated_texts(corpus, self.base.language):
            tokens = tokenize(document.text, self.base.language)
            vectors = next(self.base.encoder.stream(tokens, [(0, len(tokens))], progress))
            linked = linked_text(document, describe(tokens, tokens.covering(document.spans())), vectors)
            examples.append(Example(document, annotated_sentences(document, tokens, vectors), linked))
        held_out = examples[1::_HELD_OUT_EVERY]
        return [example for i, example in enumerate(examples) if i % _HELD_OUT_EVERY != 1], held_out

    def adapted(self, texts: Sequence[Example], epochs: int) -> Model:
        """The merger and the calibrator need a large corpus, and are kept as they are."""
        model, schedule = copy.deepcopy(self.base.model), Schedule(epochs, _LEARNING_RATE, weight_decay=0.01)
        sentences = [sentence for text in texts for sentence in text.sentences]
        train_detector(model.detector, sentences, schedule, batch=16, validation_share=0, seed=0)
        train_ranker(model.ranker, [text.linked for text in texts], schedule, batch=256, seed=0)
        return model

    def scores(self, model: Model, texts: Sequence[Example]) -> dict[str, float]:
        resolver, rows = replace(self.base, model=model), []
        for gold in (text.document for text in texts):
            found, linked = (resolver.resolve(gold, Run(gold_mentions=given)) for given in (False, True))
            tokens = tokenize(gold.text, self.base.language)
            spans = (tokens.offsets(tokens.covering(document.spans())) for document in (gold, found))
            rows.append((set_score(*spans).f1, compare(gold, linked)["conll"], compare(gold, found)["conll"]))
        names = ("Mentions", "CoNLL, gold mentions", self.judged_by)
        return dict(zip(names, map(mean, zip(*rows, strict=True)), strict=True))

    def described(self, train: Sequence[Example], held_out: Sequence[Example]) -> list[str]:
        documents = [text.document for text in (*train, *held_out)]
        return [
            f"Trained on {len(documents)} texts with {sum(len(d.mentions) for d in documents):,} mentions.",
            f"The scores are from a trial that left out: {', '.join(t.document.name for t in held_out)}.",
            "They are too high if the base model had learned from those texts.",
        ]


@dataclass
class WordCourse:
    base: WordResolver
    judged_by: str = "CoNLL, exact spans"
    ends_on_all: bool = False

    def read(
        self, corpus: Path, progress: Progress | None
    ) -> tuple[list[AnnotatedText], list[AnnotatedText]]:
        """CorefUD's `test` files have no labels."""
        if find_spec("udapi") is None:
            raise LcrError("reading CorefUD needs udapi: install lcr[corefud]")
        from lcr.papers.mscaw.datasets import labelled_texts, split

        train, dev = labelled_texts(corpus, self.base.language)
        if len(texts := [*train, *dev]) < 2:
            raise LcrError(f"{corpus}: needs two documents or more in CoNLL-U, so that one can be held out")
        for done, text in enumerate(texts, 1):
            Subwords(text.words, self.base.encoder).read(0, len(text.words))
            if progress:
                progress(done, len(texts))
        return split(train, dev, 1 / _HELD_OUT_EVERY)

    def adapted(self, texts: Sequence[AnnotatedText], epochs: int) -> WordModel:
        model, steps = copy.deepcopy(self.base.model), epochs * sum(-(-len(t.words) // _BLOCK) for t in texts)
        # The paper's rates, which are low enough not to undo the first training.
        train_words(
            model, texts, self.base.encoder, WordSchedule(steps, _BLOCK, 0.5, 3e-4, 2.5e-5, 0.01), seed=0
        )
        return model

    def scores(self, model: WordModel, texts: Sequence[AnnotatedText]) -> dict[str, float]:
        scores = scores_of(model, texts, self.base.encoder)
        return {self.judged_by: scores["conll"], "LEA": scores["lea_f1"]}

    def described(self, train: Sequence[AnnotatedText], held_out: Sequence[AnnotatedText]) -> list[str]:
        losses = [text.losses() for text in (*train, *held_out)]
        lost = ", ".join(
            f"{sum(lost_in[cause] for lost_in in losses):,} {cause.replace('_', ' ')}" for cause in LOSSES
        )
        return [
            f"Trained on {len(train)} documents with {sum(len(text.mentions) for text in train):,} mentions.",
            f"The scores are on {len(held_out)} others. They are too high if the base model saw those.",
            f"Mentions that it cannot give, and that stay in the key: {lost}.",
            "The base model's licence applies to this one.",
        ]


def _annotated_texts(corpus: Path, language: Language) -> list[Document]:
    """Most mentions first."""
    paths = [path for path in books_in(corpus, annotated=True) if path.suffix.lower() in reading.ANNOTATED]
    documents = [reading.read(path, language).persons_only() for path in paths]
    for path, document in zip(paths, documents, strict=True):
        if len(document.mentions) < 2:
            raise LcrError(f"{path}: has fewer than two mentions of persons")
    # The same text in two formats would be on both sides of the test.
    distinct = {"".join(filter(str.isalnum, document.text)): document for document in documents}
    if len(distinct) < 2:
        raise LcrError(f"{corpus}: needs two annotated texts or more, so that one can be held out")
    return sorted(distinct.values(), key=lambda document: -len(document.mentions))
