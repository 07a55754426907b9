"""Long-LitBank-fr: LitBank-fr's character mentions, and three whole novels."""

import re
import tempfile
import unicodedata
import zipfile
from bisect import bisect_left
from dataclasses import replace
from pathlib import Path

from lcr.document import Document, annotated
from lcr.formats import entities, sacr
from lcr.formats.files import read_text

# Each file, and the document's name in the authors' published merge.
NOVELS = {
    "1731_Prevost_Manon-Lescaut.sacr": "1731_Prévost-Antoine-François_Manon-Lescaut_PER-ONLY",
    "1832_Sand_Indiana.sacr": "1832_Sand-George_Indiana_PER-ONLY",
    "1923_Delly_Dans-les-ruines.sacr": "1923_Delly_Dans-les-ruines",
}
# The annotation editor left these blanks beside mentions (`j' ai`, `donnez -moi`), and hardly elsewhere.
LEAK = re.compile(r"(?<=\w') +(?=\w)|(?<=\w) +(?=-[a-z])")


def read_archive(path: Path) -> list[Document]:
    """The character mentions of each text in a zip of Propp's files."""
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(path) as archive:
        # Under a fixed name, since the texts' own names are not valid in every locale.
        tables = sorted(name for name in archive.namelist() if name.endswith(".entities"))
        documents = []
        for table in tables:
            stem = table.removesuffix(".entities")
            for suffix in (".txt", ".entities"):
                Path(folder, "text" + suffix).write_bytes(archive.read(stem + suffix))
            document = entities.read(Path(folder, "text.entities")).persons_only()
            documents.append(replace(document, name=unicodedata.normalize("NFC", stem)))
    return documents


def merged(french: Path) -> list[Document]:
    """The 32 documents as annotated, from the folder `data/french`."""
    novels = [
        replace(sacr.parse(read_text(french / "novels" / file), file), name=name).persons_only()
        for file, name in NOVELS.items()
    ]
    return sorted(read_archive(french / "litbank-fr.zip") + novels, key=lambda document: document.name)


def cleaned(document: Document) -> Document:
    """Without the leak, with an elision's apostrophe inside its mention and a leading hyphen outside."""
    removed = [offset for leak in LEAK.finditer(document.text) for offset in range(*leak.span())]
    text = LEAK.sub("", document.text)
    labelled = []
    for start, end, *labels in document.labelled():
        start, end = start - bisect_left(removed, start), end - bisect_left(removed, end)
        start += text[start] == "-" and end - start > 1
        end += text[end : end + 1] == "'" and text[end - 1].isalpha()
        labelled.append((start, end, labels[0], labels[1]))
    return annotated(document.name, text, labelled)
