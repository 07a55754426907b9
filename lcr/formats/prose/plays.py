"""The speeches of a play whose source has no markup: labels that come back, each before some words."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from lcr.document import Document, Span, Voice
from lcr.formats.prose.lines import ENDS_SENTENCE, opens_speech, sentence_words
from lcr.language import Language, bare, plain, tokenize
from lcr.language.headings import ACT, PARAGRAPH, SCENE
from lcr.language.terms import TALKING

_DIRECTION = r"(?P<direction>,? \([^()]{1,200}\)|, [^.:—]{1,200}?)?"
_IN_CAPITALS = (
    r"(?P<name>(?:(?:TITLES)\.? )?[A-ZÀ-ÝŒ][A-ZÀ-ÝŒ' -]{0,38}[A-ZÀ-ÝŒ])"
    rf"{_DIRECTION}(?:[ .:—]*$|(?:\. —|\.| ?:| —) (?=\S))"
)
_IN_LOWER_CASE = rf"(?P<name>(?:M\. )?[A-ZÀ-ÝŒ][\w' -]{{1,38}}?){_DIRECTION}(?:[.:]?$|(?:\. —| ?:) (?=\S))"
_PARENTHESES = re.compile(r"\([^()\n]{1,500}\)\.?")
_LEAST_SPEECHES, _LONGEST_VERSE = 4, 70
_LONGEST_SPEECH, _USUAL_SPEECH = 8000, 800


class _Label(NamedTuple):
    name: str
    start: int
    end: int
    direction: Span | None


def find_speeches(document: Document, language: Language) -> tuple[list[Voice], list[Span]]:
    """The speeches, and the stage directions."""
    text = document.text
    paragraphs = list(PARAGRAPH.finditer(text))
    short = (paragraph for paragraph in paragraphs if len(paragraph[0]) < 200)
    headings = {p.start(): h for p in short if (h := language.heading_of(p[0])) and h.named}
    edges = sorted({*headings, *(chapter.start for chapter in document.chapters), len(text)})
    scenes = [start for start, heading in headings.items() if heading.kind in (SCENE, ACT)]
    has_scenes = bool(scenes)
    # Before the first is the list of characters, unless that is only a scene inside a long story.
    first = scenes[0] if scenes and scenes[0] < _LONGEST_SPEECH else 0
    others = [p for p in paragraphs if p.start() >= first and p.start() not in headings]
    runs = list(_runs(_without_addressees(_labels(others, _IN_CAPITALS, language), has_scenes, language)))
    if not runs and has_scenes:
        runs = list(_runs(_labels(others, _IN_LOWER_CASE, language)))
    voices, directions = [], []
    for run in runs:
        for label, following in zip(run, [*run[1:], None], strict=True):
            start = len(text) if label.end >= len(text) else label.end + 2 * (text[label.end] == "\n")
            end = min(edges[bisect_right(edges, label.start)], following.start if following else len(text))
            if not has_scenes:
                end = _before_narration(text, (start, end), following is None, language)
            if speech := text[start:end].rstrip():
                voices.append(Voice(start, start + len(speech), "play", label.name))
                directions += [label.direction] if label.direction else []
                directions += [found.span() for found in _PARENTHESES.finditer(text, start, end)]
    return voices, directions


def _without_addressees(labels: list[_Label], is_play: bool, language: Language) -> list[_Label]:
    """`A À B` heads a letter. In a play it is A who turns to B. Alone among plain labels, it is a name."""
    names = {label.name for label in labels}
    double = set(filter(language.letters.is_heading, names))
    firsts = {}
    for name in double:
        openings = (name[:blank] for blank in range(len(name) - 1, 0, -1) if name[blank] == " ")
        firsts[name] = next(
            (opening for opening in openings if opening in names and opening not in double), ""
        )
    if len(double) == 1 and len(names) > 1 and not any(firsts.values()):
        return labels
    kept = []
    for label in labels:
        if label.name not in double:
            kept.append(label)
        elif is_play and (name := firsts[label.name]):
            kept.append(label._replace(name=name, direction=(label.start + len(name) + 1, label.end)))
    return kept


def _before_narration(text: str, speech: Span, is_last: bool, language: Language) -> int:
    """In a novel, a speech has its own paragraph, and the next ones while they go on talking."""
    talking = language.pronouns(*TALKING)
    for before, paragraph in pairwise(PARAGRAPH.finditer(text, *speech)):
        words = [plain(form) for form in tokenize(paragraph[0], language).forms]
        is_verse = len(paragraph[0]) < _LONGEST_VERSE and not before[0].endswith(ENDS_SENTENCE)
        is_told = language.speech.narrates(words) or (talking.isdisjoint(words) and paragraph[0][-1] in ".:")
        if not is_verse and (is_last or is_told or opens_speech(paragraph[0])):
            return before.end()
    return speech[1]


def _labels(paragraphs: list[re.Match[str]], pattern: str, language: Language) -> list[_Label]:
    labels: list[_Label] = []
    label = re.compile(pattern.replace("TITLES", language.headings.LABEL_TITLES))
    for paragraph in paragraphs:
        found = label.match(paragraph.string, *paragraph.span())
        if (
            not found
            or language.heading_of(found["name"])
            or found["name"].startswith(language.headings.THE_END)
        ):
            continue
        direction = (found["direction"] or "").strip(", ")
        is_cast_of_scene = direction[:1].isupper()
        # `Oui.` after a label is its speech.
        is_speech = pattern is _IN_LOWER_CASE and (
            sentence_words(found["name"], language) > 0 or len(found["name"].split()) > 4
        )
        if not is_cast_of_scene and not is_speech:
            span = (found.end("direction") - len(direction), found.end("direction")) if direction else None
            labels.append(_Label(found["name"], paragraph.start(), found.end(), span))
    return labels if pattern is _IN_CAPITALS else _recurring(labels)


def _recurring(labels: list[_Label]) -> list[_Label]:
    """In lower case a short speech looks like a label, but it follows one, and seldom comes back."""
    counts = Counter(label.name for label in labels)
    kept: list[_Label] = []
    for label in labels:
        follows = bool(kept) and label.start - kept[-1].end <= 2
        if counts[label.name] > 1 and not (follows and label.name != kept[-1].name):
            kept.append(label)
    return kept


def _runs(labels: list[_Label]) -> Iterator[list[_Label]]:
    """Labels that lie close together and take turns, as titles and signatures do not."""
    groups: list[list[_Label]] = []
    for label in labels:
        if not groups or label.start - groups[-1][-1].end > _LONGEST_SPEECH:
            groups.append([])
        groups[-1].append(label)
    counts = Counter(bare(label.name) for label in labels)
    for group in groups:
        recurring = [index for index, label in enumerate(group) if counts[bare(label.name)] > 1]
        speakers = {bare(group[index].name) for index in recurring}
        if len(recurring) >= max(_LEAST_SPEECHES, len(group) / 2) and len(speakers) > 1:
            # Before them are the title and the list of characters.
            run = group[recurring[0] :]
            if run[-1].start - run[0].start <= _USUAL_SPEECH * len(run):
                yield run
