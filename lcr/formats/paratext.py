"""What editions put around and inside a novel: licences, contents lists, notes."""

import re

from lcr.document import Cut
from lcr.formats.chapters import NAMED_HEADING, ROMAN
from lcr.formats.labels import unaccented

_START = re.compile(r"\s*\*{3} ?START OF (THE|THIS) PROJECT GUTENBERG", re.IGNORECASE)
_END = re.compile(r"\s*(\*{3} ?)?END OF (THE |THIS )?PROJECT GUTENBERG", re.IGNORECASE)
_FIELD = re.compile(r"(Title|Author|Translator|Language|Release date): *(\S[^\[]*)", re.IGNORECASE)
_CREDIT = re.compile(r"(Produced by|E-?text prepared by|This (e-?book|file) was produced)\b", re.IGNORECASE)
_CONTENTS = re.compile(r"(table( des (matieres|chapitres))?|sommaire|(table of )?contents)\W*")
_NUMBERED = re.compile(rf"{NAMED_HEADING}|({ROMAN})(?=[.\s—–-]|$)")
_BACK_MATTER = re.compile(r"(bibliographie|notes?\W*$|du meme auteur|errata|liste des corrections)")
_EDITOR = r"Notes? (?:du|de l'|de la|sur la) ?(?:transcri|[ée]dit|traduct|correct)"
_NOTE = re.compile(rf"\[[^\[\]]*\]\.?$|\[\d+\] |{_EDITOR}|.*\({_EDITOR}[^()]{{0,40}}\)\.?$", re.IGNORECASE)
_INLINE_NOTE = re.compile(
    r" ?\[(?:\d+|\*+|(?:Note|Footnote|Illustration|Grec|Greek|Pg|Page)\b[^\[\]]*)\]", re.IGNORECASE
)


def without_gutenberg(lines: list[str], cuts: list[Cut], metadata: dict[str, str]) -> list[str]:
    """The lines between Project Gutenberg's marks. The header's fields go to `metadata`."""
    start = next((i + 1 for i, line in enumerate(lines) if _START.match(line)), 0)
    if start and not lines[start - 1].rstrip().endswith("*"):
        start += next((i for i, line in enumerate(lines[start : start + 2], 1) if "***" in line), 0)
    end = next((i for i in range(start, len(lines)) if _END.match(lines[i])), len(lines))
    for field in filter(None, (_FIELD.match(line.strip()) for line in lines[:start])):
        metadata.setdefault(field[1].lower().replace(" ", "_"), field[2].strip())
    for reason, part in (("header", lines[:start]), ("licence", lines[end:])):
        if part:
            cuts.append(Cut.of(f"Project Gutenberg {reason}", "\n".join(part)))
    return lines[start:end]


def without_contents(lines: list[str], cuts: list[Cut]) -> list[str]:
    """Drop each contents list, under its title or as a run of headings with no text."""
    filled = [i for i, line in enumerate(lines) if line.strip()]
    texts = [lines[i].strip(" \t_*\xa0") for i in filled]
    dropped: set[int] = set()
    position = 0
    while position < len(texts):
        titled = bool(_CONTENTS.fullmatch(unaccented(texts[position][:40]).lower()))
        run = texts[position : position + 4]
        if not titled and not (len(run) == 4 and all(len(t) < 150 and _NUMBERED.match(t) for t in run)):
            position += 1
            continue
        end = _end_of_contents(texts, position + titled)
        cuts.append(Cut.of("contents list", "\n".join(texts[position:end])))
        dropped.update(filled[position:end])
        position = max(end, position + 1)
    return [line for i, line in enumerate(lines) if i not in dropped]


def without_notes(paragraphs: list[str], cuts: list[Cut]) -> list[str]:
    """Drop credits, editors' notes and their calls, and lists after the word FIN."""
    kept: list[str] = []
    for index, paragraph in enumerate(paragraphs):
        finished = bool(kept) and kept[-1].upper().strip(". ") == "FIN"
        if finished and _BACK_MATTER.match(unaccented(paragraph[:40]).lower()):
            cuts.append(Cut.of("back matter", "\n".join(paragraphs[index:])))
            break
        if not kept and _CREDIT.match(paragraph):
            cuts.append(Cut.of("transcriber's credit", paragraph))
        elif _NOTE.match(paragraph):
            cuts.append(Cut.of("editor's note", paragraph))
        else:
            cuts += [Cut.of("editor's note", note) for note in _INLINE_NOTE.findall(paragraph)]
            kept.append(_INLINE_NOTE.sub("", paragraph).strip())
    return list(filter(None, kept))


def _end_of_contents(texts: list[str], first: int) -> int:
    """The list ends before the headings that repeat its entries, just ahead of the first prose."""
    seen: set[str] = set()
    repeated: set[int] = set()
    last_numbered = first - 1
    for index in range(first, min(len(texts), first + 2000)):
        text, following = texts[index], texts[index + 1 : index + 2]
        number = _NUMBERED.match(text)
        flows_on = len(text) > 30 and any(line[:1].islower() for line in following)
        if len(text) > 150 or (not number and (flows_on or text[:1] in "—–«-")):
            break
        key = (number[1] or number[2]) if number else re.sub(r"[\W\d]+", "", text)
        key = {"premier": "i", "1": "i", "ier": "i"}.get(key.lower(), key.lower())
        if key in seen:
            repeated.add(index)
        seen.add(key)
        last_numbered = index if number else last_numbered
    else:
        if not repeated or max(repeated) == len(texts) - 1:
            return len(texts) if len(texts) - last_numbered <= 3 else last_numbered + 1
    if not repeated:
        return last_numbered + 1
    end = max(repeated)
    # A part's heading and its title may stand above the chapter's.
    while end - 1 in repeated and not _NUMBERED.match(texts[end - 1]):
        end -= 1
    return end - 1 if end - 1 in repeated and not _NUMBERED.match(texts[end]) else end
