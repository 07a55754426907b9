"""What a run tells of the words that it left out."""

from collections import Counter
from collections.abc import Iterable

from lcr.document import Cut


def words_left_out(cuts: Iterable[Cut]) -> Counter[str]:
    """By reason."""
    words: Counter[str] = Counter()
    for cut in cuts:
        words[cut.reason] += cut.words
    return +words


def reasons(words: Counter[str]) -> str:
    return ", ".join(f"{reason} ({count:,})" for reason, count in words.most_common())


def left_out_line(cuts: Iterable[Cut]) -> str:
    """Empty if the text is whole."""
    words = words_left_out(cuts)
    return f"{words.total():,} word{'s' * (words.total() > 1)} left out: {reasons(words)}" if words else ""
