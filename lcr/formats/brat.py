"""brat's pair of files: a `.txt`, and an `.ann` with spans and the links between them."""

import re
from collections import defaultdict
from pathlib import Path

import networkx as nx

from lcr.document import Document, Labelled, Span, annotated
from lcr.errors import broken_line
from lcr.formats.entity_types import category, note, typed
from lcr.formats.files import normalised, read_text
from lcr.formats.labels import chain_labels
from lcr.formats.standoff import countings, recounted
from lcr.language import unaccented
from lcr.language.file_words import COREFERENCE

_SPAN = re.compile(r"(T\d+)\s+(\S+) (\d{1,9} \d{1,9}(?:;\d{1,9} \d{1,9})*)\s+(.*)")
_LINK = re.compile(r"(?:\*|R\d+)\s+(\S+)\s+(.*)")
_NAME = re.compile(r"#\d+\s+AnnotatorNotes (T\d+)\s+chain=(\S+)")


def read(path: Path) -> Document:
    """Chains are what coreference relations connect. A span in fragments is taken whole."""
    lines = list(enumerate(map(str.strip, read_text(path).split("\n")), 1))
    spans = {match[1]: (line, match) for line, row in lines if (match := _SPAN.fullmatch(row))}
    links: nx.Graph[str] = nx.Graph()
    links.add_nodes_from(spans)
    names, unused = {}, set()
    for line, row in lines:
        if named := _NAME.fullmatch(row):
            names[named[1]] = named[2]
        elif link := _LINK.fullmatch(row):
            targets = [target.rpartition(":")[2] for target in link[2].split()]
            if COREFERENCE.fullmatch(re.sub(r"[\W\d_]", "", unaccented(link[1]).lower())):
                if missing := [target for target in targets if target not in spans]:
                    raise broken_line(path, line, f"no span is called {missing[0]}")
                nx.add_path(links, targets)
            else:
                unused.add(link[1])
        elif row and not _SPAN.fullmatch(row) and not re.match(r"#|[AMNE]\d+\s", row):
            raise broken_line(path, line, "not a brat annotation")
    text, offsets = _matching_text(path, spans)
    labelled: list[Labelled] = []
    taken = set()
    for members in map(sorted, nx.connected_components(links)):
        chain = next((names[m] for m in members if m in names and names[m] not in taken), members[0])
        taken.add(chain)
        labelled += [(*offsets[member], chain, category(spans[member][1][2])) for member in members]
    if unused:
        note(path, f"these relations are not read as coreference: {', '.join(sorted(unused)[:10])}")
    return annotated(path.name, *recounted(text, typed(labelled, path)))


def write(document: Document) -> tuple[str, list[str]]:
    """The `.ann`, and what it could not hold."""
    lines = []
    members = defaultdict(list)
    for number, mention in enumerate(document.mentions, 1):
        # brat wants a span that crosses lines in one fragment a line.
        parts = list(re.compile(r"[^\n]+").finditer(document.text, mention.start, mention.end))
        offsets = ";".join(f"{part.start()} {part.end()}" for part in parts)
        lines.append(f"T{number}\t{mention.category} {offsets}\t{' '.join(p[0] for p in parts)}")
        members[mention.character].append(f"T{number}")
    labels = chain_labels(document)
    for number, (character, chain) in enumerate(members.items(), 1):
        lines.append(f"#{number}\tAnnotatorNotes {chain[0]}\tchain={labels[character]}")
        if len(chain) > 1:
            lines.append(f"*\tCoreference {' '.join(chain)}")
    return "".join(f"{line}\n" for line in lines), []


def _matching_text(path: Path, spans: dict[str, tuple[int, re.Match[str]]]) -> tuple[str, dict[str, Span]]:
    """The quoted words tell how the offsets count."""
    fragments = {
        name: [tuple(map(int, pair.split())) for pair in match[3].split(";")]
        for name, (_, match) in spans.items()
    }
    wrong_lines = []
    for text in countings(path):
        wrong = [
            line
            for name, (line, match) in spans.items()
            if _words(" ".join(text[a:b] for a, b in fragments[name])) != _words(match[4])
        ]
        if not wrong:
            return text, {
                name: (min(parts)[0], min(max(parts)[1], len(text))) for name, parts in fragments.items()
            }
        wrong_lines.append(wrong[0])
    raise broken_line(path, max(wrong_lines), f"the offsets do not give these words in {path.stem}.txt")


def _words(text: str) -> list[str]:
    return normalised(text).replace("’", "'").split()
