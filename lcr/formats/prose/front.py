"""What a publisher or an author puts before the story: a list of other works, and a dedication."""

from collections.abc import Collection, Iterator, Sequence

from lcr.formats.prose.lines import Passage, may_be_prose, sentence_words
from lcr.language import Language, bare

_FRONT_PARAGRAPHS, _LONGEST_TITLE_PAGE_LINE = 60, 200
_LONGEST_DEDICATION, _LONGEST_SIGNATURE, _MOST_LINES_AFTER = 6000, 60, 6


def other_works(paragraphs: Sequence[str], language: Language, marked: Collection[str]) -> Iterator[Passage]:
    """`Du même auteur` and the titles under it. `marked` are the headings that the source marks."""
    for index, paragraph in enumerate(paragraphs[:_FRONT_PARAGRAPHS]):
        if len(paragraph) > _LONGEST_TITLE_PAGE_LINE:
            return
        if len(paragraph) < 100 and language.paratext.SAME_AUTHOR.fullmatch(bare(paragraph)):
            for end, line in enumerate(paragraphs[index + 1 :], index + 1):
                is_heading = line in marked or language.heading_of(line)
                if is_heading or len(line) > 150 or sentence_words(line, language) > 1 or line[0] in "—«":
                    # The last title may be that of the text which follows.
                    yield Passage(index, max(end - (not is_heading), index + 1), "list of other works")
                    break


def dedication(paragraphs: Sequence[str], language: Language, marked: Collection[str]) -> Iterator[Passage]:
    """From `À …` or `Dédicace` to a signature, if the first chapter comes next."""
    front, opens = paragraphs[:_FRONT_PARAGRAPHS], language.paratext.DEDICATION.fullmatch
    start = next(
        (index for index, line in enumerate(front) if opens(line) or language.heading_of(line)), None
    )
    if (
        start is None
        or not opens(front[start])
        or any(len(line) > _LONGEST_TITLE_PAGE_LINE for line in front[:start])
    ):
        return
    end, length = None, 0
    for index, line in enumerate(front[start + 1 :], start + 1):
        heading, length = language.heading_of(line), length + len(line)
        is_first = heading.number == 1 if heading else line in marked and not opens(line)
        if heading or line in marked or length > _LONGEST_DEDICATION:
            if is_first and end and index - end <= _MOST_LINES_AFTER:
                yield Passage(start, end, "dedication")
            return
        if _is_signature(line, language) and index > start + 1 and not end:
            end = index + 1
        elif len(line) > _LONGEST_SIGNATURE and may_be_prose(line, language):
            end = None


def _is_signature(line: str, language: Language) -> bool:
    words = line.rstrip(".").split()
    is_name = len(line) <= _LONGEST_SIGNATURE and len(words) <= 6 and words[-1:] and words[-1][0].isupper()
    return (
        bool(is_name) and line[0].isupper() and line[-1] not in ",!?:" and not sentence_words(line, language)
    )
