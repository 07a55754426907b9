"""What a run tells of its cast, of its close calls, and of the words that it left out."""

from collections import Counter
from collections.abc import Iterable

from lcr.characters.resolved import Resolved
from lcr.document import Cut
from lcr.output.tables import question_table

_CHARACTERS_SHOWN, _ALIASES_SHOWN, _QUESTIONS_SHOWN = 10, 4, 3


def counts_line(book: Resolved) -> str:
    proper = sum(book.is_proper(character.id) for character in book.characters)
    others = f", {len(book.characters) - proper:,} walk-ons or pieces" * (proper < len(book.characters))
    return f"{proper:,} character{'s' * (proper != 1)}{others}, {len(book.mentions):,} mentions"


def cast_lines(book: Resolved) -> list[str]:
    lines, counts = [f"{book.name}: {counts_line(book)}"], book.alias_counts()
    works = book.work_numbers()
    # A group with no name is most often two of the others.
    shown = [c for c in book.characters if book.is_proper(c.id) and (c.aliases or c.number != "plural")]
    for character in shown[:_CHARACTERS_SHOWN]:
        others = [alias for alias in counts[character.id].most_common() if alias[0] != character.name]
        aliases = ", ".join(f"{alias} ({count:,})" for alias, count in others[:_ALIASES_SHOWN])
        trait = "group" if character.number == "plural" else character.gender
        work = (
            f"in {book.works[works[character.id] - 1].title[:40]}; "
            if book.works and works[character.id]
            else ""
        )
        lines.append(f"{character.mentions:7,}  {character.name:24}  {trait:8} {work}{aliases}".rstrip("; "))
    return lines


def works_line(book: Resolved) -> str:
    """Empty for a book that has no divisions."""
    if book.works:
        return (
            f"Read as {len(book.works):,} separate works, each with its own cast; --one-work reads it as one"
        )
    return "Read as one work; --separate-works gives each division its own cast" * (len(book.chapters) > 1)


def question_lines(book: Resolved) -> list[str]:
    lines = [
        f"  Is {second} the same as {first}? "
        f"Taken as {'one' if joined else 'two'}; {stake:,} mention{'s' * (stake != 1)}."
        for first, second, joined, _, stake, *_ in question_table(book).rows[:_QUESTIONS_SHOWN]
    ]
    return ["Close calls, which the reader lets you answer:", *lines] if lines else []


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
