"""Which model `lcr train` keeps, and its words for that."""

from typing import NamedTuple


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
