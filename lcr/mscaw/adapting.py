"""`lcr train` for a word-level model: adapt it to a CorefUD folder."""

import copy
import re
from importlib.util import find_spec
from pathlib import Path

from lcr.encoding.encoder import Encoder, Progress
from lcr.errors import LcrError
from lcr.evaluation.verdict import Verdict
from lcr.mscaw.encoder import Subwords
from lcr.mscaw.learning import WordSchedule, train_words
from lcr.mscaw.model import WordModel
from lcr.mscaw.scoring import scores_of
from lcr.mscaw.texts import LOSSES, AnnotatedText

_BLOCK = 1200
_HELD_OUT_EVERY = 4


def adapted_words(
    base: WordModel,
    name: str,
    corpus: Path,
    encoder: Encoder,
    epochs: int,
    progress: Progress | None,
    keep_worse: bool,
) -> tuple[WordModel, str]:
    """The better model and its card. Training never learns from the documents that score it."""
    train, held_out = _split(corpus)
    texts = [*train, *held_out]
    for done, text in enumerate(texts, 1):
        Subwords(text.words, encoder).read(0, len(text.words))
        if progress:
            progress(done, len(texts))
    model, steps = copy.deepcopy(base), epochs * sum(-(-len(text.words) // _BLOCK) for text in train)
    # The paper's rates, which are low enough not to undo the first training.
    train_words(model, train, encoder, WordSchedule(steps, _BLOCK, 0.5, 3e-4, 2.5e-5, 0.01), seed=0)
    before, after = (scores_of(own, held_out, encoder) for own in (base, model))
    losses = [text.losses() for text in texts]
    lost = ", ".join(f"{sum(own[cause] for own in losses):,} {cause.replace('_', ' ')}" for cause in LOSSES)
    lines = [
        f"Trained on {len(train)} documents with {sum(len(text.mentions) for text in train):,} mentions.",
        f"The scores are on {len(held_out)} others. They are too high if the base model saw those.",
        f"Mentions that it cannot give, and that stay in the key: {lost}.",
        "The base model's licence applies to this one.",
        "",
        "| Held-out F1, exact spans | CoNLL | LEA |",
        "| --- | --- | --- |",
        f"| before training | {before['conll']:.1f} | {before['lea_f1']:.1f} |",
        f"| after training | {after['conll']:.1f} | {after['lea_f1']:.1f} |",
    ]
    verdict = Verdict(before["conll"], after["conll"], keep_worse)
    return base if verdict.keeps_base else model, verdict.card(name, lines)


def _split(corpus: Path) -> tuple[list[AnnotatedText], list[AnnotatedText]]:
    """`dev` files are held out, or else every fourth document. CorefUD's `test` files have no labels."""
    if find_spec("udapi") is None:
        raise LcrError("reading CorefUD needs udapi: install lcr[corefud]")
    from lcr.mscaw.corefud import read_treebank

    parts: dict[str, dict[tuple[str, ...], AnnotatedText]] = {"train": {}, "dev": {}}
    for path in sorted(corpus.rglob("[!.]*")):
        part = re.split(r"[-_.]", path.stem.lower())[-1]
        if path.suffix.lower() in (".conllu", ".conll") and part != "test":
            texts = {tuple(text.words.forms): text for text in read_treebank(path)}
            if not any(text.mentions for text in texts.values()):
                raise LcrError(f"{path}: has no mention in an Entity attribute")
            parts["dev" if part == "dev" else "train"] |= texts
    train = [text for words, text in parts["train"].items() if words not in parts["dev"]]
    if train and parts["dev"]:
        return train, list(parts["dev"].values())
    every = train or list(parts["dev"].values())
    if len(every) < 2:
        raise LcrError(f"{corpus}: needs two documents or more in CoNLL-U, so that one can be held out")
    return [text for i, text in enumerate(every) if i % _HELD_OUT_EVERY != 1], every[1::_HELD_OUT_EVERY]
