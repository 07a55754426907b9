import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lcr.document import count_words
from lcr.errors import LcrError
from lcr.formats import reading
from tests.formats.books import NARRATION, PROSE, parsed, read, titles, under, words, wrapped
from tests.support import FRENCH

HEADER = [
    "The Project Gutenberg eBook of Le Phare",
    "This eBook is for the use of anyone anywhere.",
    "Title: Le Phare",
    "*** START OF THE PROJECT GUTENBERG EBOOK LE PHARE ***",
    "Produced by a team of volunteers",
]
LICENCE = [
    "*** END OF THE PROJECT GUTENBERG EBOOK LE PHARE ***",
    "A later edition will take the place of this one.",
    "Please read the licence before you copy this file.",
]
GALLICA = [
    "Rappel de votre demande:",
    "Titre : Le Phare / par un marin",
    "Le taux de reconnaissance estimé pour ce document est de 99%.",
]
OPENINGS = [[], HEADER, GALLICA, ["Le Phare", "Exporté de Wikisource le 1 juin 2020"]]
CLOSINGS = [
    [],
    LICENCE,
    ["À propos de cette édition électronique", "Des bénévoles ont relu ce livre.", "Relectrice 12"],
    ["NOTES", "1. Un port de Bretagne.", "2. Un autre port."],
    ["NOTES:", "[1] Un port de Bretagne."],
]
INSIDE = [
    ["[Note 4: Un port de Bretagne.]"],
    ["[Note 5: Un port de Bretagne.", "On y pêche encore.]"],
    ["[Illustration: Le phare]"],
    ["1. ↑ Un port de Bretagne."],
    ["Note du transcripteur: la ponctuation est celle de l'original."],
]
# The author's own, though they look like paratext.
LOOKALIKES = [
    "Marguerite posa la lettre, et elle se mit à\ntable.",
    "[Elle sort sans fermer la porte.]",
    "Notes et factures couvraient le bureau du docteur.",
    "1. Acheter du pain.\n\n2. Vendre le canot.\n\n3. Écrire au maire.",
    "Il avait une licence en droit, et il admirait Gutenberg.",
    "Chapitre deux de ses mémoires, il avoue sa faute.",
    "[Page blanche, sur laquelle il avait seulement écrit son nom",
    "En 1832, le capitaine quitta la mer.",
    "FIN",
]


@st.composite
def editions(draw):
    """A source of up to three volumes, and the author's paragraphs in it."""
    source, own = [], []
    prose = iter(draw(st.permutations(PROSE)))
    for _ in range(draw(st.integers(1, 3))):
        chapters = [f"CHAPITRE {number}" for number in ("I", "II", "III")[: draw(st.integers(0, 3))]]
        contents = ["TABLE DES MATIÈRES", "\n".join(chapters)] * (len(chapters) > 1)
        at_end = draw(st.booleans())
        source += draw(st.sampled_from(OPENINGS)) + contents * (not at_end)
        for heading in chapters or [None]:
            body = [next(prose), *draw(st.lists(st.sampled_from(LOOKALIKES), max_size=2)), next(prose)]
            source += [heading] * bool(heading)
            own += [heading] * bool(heading) + body
            for paragraph in body:
                call = draw(st.sampled_from(["", "", "[7],", "\n[8] ,"])) if paragraph in PROSE else ""
                source.append(paragraph.replace(",", call or ",", 1))
                source += draw(st.sampled_from([[]] * 8 + INSIDE))
        source += contents * at_end + draw(st.sampled_from(CLOSINGS))
    if draw(st.booleans()):
        source = [paragraph if "\n" in paragraph else wrapped(paragraph, 78) for paragraph in source]
    return source, own


@settings(max_examples=300)
@given(editions())
def test_prose_comes_back_whole_and_in_order_from_among_paratext(edition):
    source, own = edition
    assert words(parsed(*source).text) == words(" ".join(own))


def test_every_word_left_out_is_counted():
    source = [*HEADER, *under("I", "II"), *INSIDE[1], *LICENCE]
    document = parsed(*source)
    assert sum(cut.words for cut in document.cuts) == count_words(" ".join(source)) - count_words(
        document.text
    )


def test_monte_cristo_in_one_file_is_its_four_volumes(shared, tmp_path):
    paths = sorted((shared / "books").glob("monte-cristo*"))
    whole = read(tmp_path, "whole.txt", b"".join(path.read_bytes() for path in paths))
    assert len(whole.chapters) == 117 and count_words(whole.text) > 460_000
    assert "Gutenberg" not in whole.text and whole.text.endswith("espérer!»\n\nFIN")


def test_a_notice_without_its_end_is_kept():
    for opening in (GALLICA[0], "[Note 3: une note que rien ne ferme", "NOTES", "Table des matières"):
        assert words(parsed(opening, *NARRATION).text) == words(" ".join([opening, *NARRATION]))


def test_a_marked_paragraph_is_a_note_only_if_it_was_called():
    assert parsed("Lise partit[1].", "[1] Par le bac.", "Il plut.").text == "Lise partit.\n\nIl plut."
    assert parsed("Lise partit.\n[1] Il plut.").text == "Lise partit.\n\nIl plut."
    moved = parsed("Lise prit le bac\n[1] , et partit.", "Il plut.\n[1] Elle revint.")
    assert moved.text == "Lise prit le bac, et partit.\n\nIl plut.\n\nElle revint."


def test_a_list_of_works_ends_at_the_next_story():
    works = ["DU MÊME AUTEUR", "Le Bac, 1 vol. in-18.", "La Crue, 2 vol."]
    assert parsed(NARRATION[0], "FIN", *works, NARRATION[1]).text.split("\n\n") == [
        NARRATION[0],
        "FIN",
        NARRATION[1],
    ]


CONTENTS = {
    "titles": ["TABLE", "I. La crue\nII. Le bac\nIII. Le retour"],
    "no title": ["I. La crue\nII. Le bac\nIII. Le retour"],
    "pages": ["Sommaire", "La crue ....... 1\nLe bac ........ 17\nLe retour ..... 40"],
    "pages apart": ["Table des matières", "I. La crue", "5", "II. Le bac", "17", "III. Le retour", "40"],
    "columns": ["TABLE", "Pages.", "I.--La crue      1\n\nII.--Le bac     17\n\nIII.--Le retour     40"],
    "no numbers": ["TABLE DES CHAPITRES", "La crue", "Le bac", "Le retour"],
    "ditto marks": ["Chap. I.", "La crue", "— II.", "Le bac", "— III.", "Le retour"],
}


@pytest.mark.parametrize("contents", CONTENTS.values(), ids=CONTENTS)
def test_a_contents_list_goes_from_either_end(contents):
    book = under("I. La crue", "II. Le bac", "III. Le retour")
    assert parsed(*contents, *book).text == parsed(*book, *contents).text == "\n\n".join(book)


def test_the_next_volume_keeps_its_first_heading():
    assert (
        titles(parsed(*under("I", "II", "III"), "TABLE", "I\nII\nIII", *under("IV", "V")))
        == "I II III IV V".split()
    )


@pytest.mark.parametrize(
    ("name", "chapters", "kept", "gone"),
    [
        ("two-volumes.txt", 3, "ne le contredit pas.", "Licence"),
        ("fin-notes.txt", 3, "DEUXIÈME RÉCIT", "Bretagne"),
        ("note-marks.txt", 1, "du passeur, et Honorine", "["),
        ("table-line.txt", 3, "seul à table.", "\ntable"),
        ("ocr-hyphens.txt", 0, "Mademoiselle de Brémont", "-"),
        ("pdf-pages.txt", 2, "la pauvre Ysaline", "4"),
        ("contents-parts.txt", 4, "À mon vieux maître", "Table"),
        ("wikisource.txt", 4, "CHAPITRE IV", "Pseudonyme"),
        ("wikisource.epub", 2, "La crue", "Wikisource"),
        ("markdown.md", 3, "Tassin revint", "*"),
        ("gallica-header.txt", 0, "Le meunier", "Brémont"),
        ("linked-headings.epub", 2, "Lise\n\nGaspard", "LiseG"),
        ("edition.xml", 1, "Lise prit le bac de", "effacés"),
    ],
)
def test_the_reference_cases(shared, name, chapters, kept, gone):
    document = reading.read(shared / "cases" / name, FRENCH)
    assert len(document.chapters) == chapters and kept in document.text and gone not in document.text


def test_a_stray_byte_is_named(shared):
    with pytest.raises(LcrError, match="line 87: the byte 0x92 is not UTF-8"):
        reading.read(shared / "cases" / "one-bad-byte.txt", FRENCH)


def test_a_licence_is_cut_whole_though_its_credit_names_a_french_library():
    credit = "Produced by two people, from images of the\nBibliothèque nationale de France (BnF/Gallica)"
    ending = ["*** END OF THIS PROJECT GUTENBERG EBOOK BAC ***", credit, "You may ask us for a refund."]
    assert parsed(NARRATION[0], *ending).text == NARRATION[0]


@pytest.mark.parametrize(
    "front",
    [
        ["À MON AMI GASPARD", "Je vous offre ce livre, que vous avez vu naître.", "Anselme Duvivier."],
        ["DÉDICACE", NARRATION[3], "Votre dévoué,", "A. DUVIVIER"],
        ["Du même auteur", "Mademoiselle Perrine", "Monsieur Lantelme"],
        ["BeQ", "La Bibliothèque électronique du Québec", "Volume 12 : version 1.0"],
    ],
)
def test_what_precedes_the_story_is_cut(front):
    story = under("I", "II")
    assert parsed("Le bac", *front, *story).text.split("\n\n") == ["Le bac", *story]


def test_a_first_letter_is_no_dedication():
    letters = ["À Gaspard", NARRATION[0], "Lise.", *under("LETTRE II", "LETTRE III")]
    assert parsed(*letters).text.split("\n\n") == letters


def test_a_recap_in_sentences_is_no_contents_list():
    recap = [f"Épisode {n} : Je ne sais pas qui a pris la barque {'très ' * n}tôt." for n in (1, 2, 3)]
    assert recap[-1] in parsed(*under("Épisode 1", "Épisode 2", "Épisode 3"), *recap).text
