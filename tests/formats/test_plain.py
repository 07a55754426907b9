import re
import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lcr import LcrError
from lcr.formats import files, plain, reading
from tests.support import FRENCH, STORY, written

CLEAN = STORY.read_text(encoding="utf-8")


def wrapped(text, between):
    return between.join(textwrap.fill(paragraph, 70) for paragraph in text.split("\n\n"))


SAVED_AS = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows": CLEAN.replace("'", "’").replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "hard-wrapped": wrapped(CLEAN, "\n\n"),
    "a paragraph a line": CLEAN.replace("\n\n", "\n"),
    "empty rows": "\n\n" + CLEAN.replace("\n\n", "\n \n\n\n"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "no-break spaces": re.sub(r" ([?!;])", "\u202f\\1", CLEAN)
    .replace("— ", "—\xa0")
    .replace("M. ", "M.\xa0"),
    **{f"dash {dash!r}": CLEAN.replace("— ", dash) for dash in ("--", "-- ", "- ", "-", "– ", "―", "—")},
    "italics": CLEAN.replace("le principe", "_le principe_"),
}


@pytest.mark.parametrize("content", SAVED_AS.values(), ids=SAVED_AS)
def test_every_way_of_saving_gives_the_same_text(tmp_path, content):
    document = reading.read(written(tmp_path / "book.txt", content), FRENCH)
    assert document.text == CLEAN.strip()
    assert [chapter.title for chapter in document.chapters] == ["CHAPITRE I", "CHAPITRE II", "CHAPITRE III"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_few_words_are_enough_to_tell_the_encoding(encoding):
    assert files.decode("Unl'amiZoé".encode(encoding), "book") == "Unl'amiZoé"


def test_wrapped_text_without_blank_lines_keeps_its_words_and_turns():
    text = plain.parse(wrapped(CLEAN, "\n"), "book", FRENCH).text
    assert text.split() == CLEAN.split()
    assert text.count("\n\n— ") == CLEAN.count("\n\n— ")


def test_gutenberg_contents_and_notes_are_cut_and_listed():
    source = (
        "Title: Le Phare\n\n*** START OF THE PROJECT GUTENBERG EBOOK PHARE ***\n\nProduced by a team\n\n"
        "TABLE DES MATIÈRES\n\nChapitre I\nChapitre II\nChapitre III\n\n"
        + CLEAN.partition("\n\n")[2].replace("au port.", "au port[1].\n\n[Note 1: Le port de Brest.]\n\n")
        + "\n*** END OF THE PROJECT GUTENBERG EBOOK PHARE ***\n\nThe licence.\n"
    )
    document = plain.parse(source, "book", FRENCH)
    assert document.text.split() == CLEAN.partition("\n\n")[2].split()
    assert document.metadata == {"title": "Le Phare"}
    assert {cut.reason for cut in document.cuts} == {
        "Project Gutenberg header",
        "Project Gutenberg licence",
        "transcriber's credit",
        "contents list",
        "editor's note",
    }


def test_monte_cristo_has_117_chapters_and_no_paratext(shared):
    volumes = [reading.read(path, FRENCH) for path in sorted((shared / "books").glob("monte-cristo*"))]
    assert sum(len(volume.chapters) for volume in volumes) == 117
    assert volumes[0].chapters[0].title == "I Marseille. — L'arrivée."
    for volume in volumes:
        assert not re.search("Gutenberg|_|--|Table des", volume.text)
        assert volume.chapters[0].start < 300


@pytest.mark.parametrize("suffix", [".txt", ".xml"])
def test_verne_has_19_chapters(shared, suffix):
    assert len(reading.read(shared / "books" / f"FRA04002_Verne{suffix}", FRENCH).chapters) == 19


def test_a_heading_pattern_replaces_the_search(tmp_path):
    path = written(tmp_path / "book.txt", CLEAN.replace("CHAPITRE", "Veillée"))
    assert [chapter.title for chapter in reading.read(path, FRENCH, "Veillée II").chapters][0] == "Veillée II"
    assert len(reading.read(path, FRENCH, heading="Veillée [IVX]+").chapters) == 3
    for pattern, cause in (("Livre", "matches no paragraph"), ("(", "not valid")):
        with pytest.raises(LcrError, match=cause):
            reading.read(path, FRENCH, heading=pattern)


def test_files_past_the_limits_are_refused(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(files.LARGEST_FILE + 1)
    with pytest.raises(LcrError, match="limit of 200 MB"):
        reading.read(tmp_path / "huge.txt", FRENCH)
    with pytest.raises(LcrError, match="limit of 20,000,000 characters"):
        plain.parse("a" * (files.LONGEST_TEXT + 1), "long", FRENCH)


PIECES = [
    "Il",
    "dit",
    "Marie",
    "peut-être",
    "l’ami",
    ".",
    ",",
    "«",
    "--",
    "\n",
    "\n\n",
    " ",
    " ",
    "\t",
    "\xa0",
]


@given(st.lists(st.sampled_from(PIECES), max_size=80).map("".join))
def test_no_letter_of_prose_is_lost(source):
    assert re.sub(r"\W", "", plain.parse(source, "book", FRENCH).text) == re.sub(r"\W", "", source)


@pytest.mark.parametrize(("name", "layout"), [("b.txt", "{}"), ("b.html", "<p>{}</p>"), ("b.md", "{}")])
@pytest.mark.parametrize("control", "\x00\x01\x1a\x7f")
def test_one_control_character_is_left_out(tmp_path, name, layout, control):
    path = written(tmp_path / name, layout.format(f"Sa sœur ét{control}ait là."))
    assert reading.read(path, FRENCH).text == "Sa sœur était là."
