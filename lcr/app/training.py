"""`lcr train`: adapt a model to a user's annotated texts, and keep the better of the two."""

from pathlib import Path
from typing import Any, NamedTuple

from lcr.app import jobs
from lcr.app.courses import Course, OurCourse, WordCourse
from lcr.errors import LcrError
from lcr.formats.writing import check_writable, write_folder
from lcr.models.catalogue import CARD, Parts, model_files, model_folder, read_config
from lcr.models.resolvers.ours import OurResolver
from lcr.models.resolvers.word_level import WordResolver
from lcr.progress import Progress

_COURSES: dict[type, Any] = {OurResolver: OurCourse, WordResolver: WordCourse}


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
    base = jobs.load_resolver(options)
    if type(base) not in _COURSES:
        raise LcrError(
            f"{options.model}: the paper's model cannot be adapted; use accurate, fast or multilingual"
        )
    course: Course[Any, Any] = _COURSES[type(base)](base)
    texts, held_out = course.read(corpus, progress)
    model = course.adapted(texts, epochs)
    before, after = (course.scores(judged, held_out) for judged in (base.model, model))
    verdict = Verdict(before[course.judged_by], after[course.judged_by], keep_worse)
    if verdict.keeps_base:
        model = base.model
    elif course.ends_on_all:
        model = course.adapted([*texts, *held_out], epochs)
    card = verdict.card(options.model, [*course.described(texts, held_out), "", *_table(before, after)])
    write_folder(
        out, model_files(model, _parts(model_folder(options.model))) | {CARD: card.encode(errors="replace")}
    )
    base.encoder.cache.trim()
    return card


def _parts(base: Path) -> Parts:
    """The base model's. One that lies in its folder is named by its path."""
    parts = read_config(base)[1]
    inside = {part: base / name for part, name in parts._asdict().items() if name and part != "language"}
    return parts._replace(**{part: str(path.absolute()) for part, path in inside.items() if path.is_dir()})


def _table(before: dict[str, float], after: dict[str, float]) -> list[str]:
    rows = [["Held-out F1", *before], ["---"] * (len(before) + 1)]
    for when, scores in (("before", before), ("after", after)):
        rows.append([f"{when} training", *(f"{score:.1f}" for score in scores.values())])
    return [f"| {' | '.join(row)} |" for row in rows]


class Verdict(NamedTuple):
    """From the held-out CoNLL F1 of the whole system, before and after training."""

    before: float
    after: float
    keep_worse: bool

    @property
    def keeps_base(self) -> bool:
        return self.after < self.before and not self.keep_worse

    def card(self, base: str, lines: list[str]) -> str:
        title = f"An unchanged copy of `{base}`" if self.keeps_base else f"A model adapted from `{base}`"
        return "\n".join([f"# {title}", "", *lines, "", self._outcome(base)]) + "\n"

    def _outcome(self, base: str) -> str:
        change = f"from {self.before:.2f} to {self.after:.2f}"
        if self.keeps_base:
            return (
                f"Training made it worse: the held-out CoNLL score fell {change}. "
                f"So this folder holds the weights of `{base}`, unchanged.\n"
                "Try more texts or fewer `--epochs`, or give `--keep-worse` to have the trained model anyway."
            )
        if self.after < self.before:
            return (
                f"The held-out CoNLL score fell {change}. The trained model is kept, as `--keep-worse` asks."
            )
        outcome = f"rose {change}" if self.after > self.before else f"stayed at {self.after:.2f}"
        return f"The held-out CoNLL score {outcome}, so the trained model is kept."
