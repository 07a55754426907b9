import pytest

from lcr.formats import reading
from lcr.language.fr.books.headings import heading_of
from tests.formats.books import NARRATION, parsed, titles, under, wrapped
from tests.support import FRENCH

SEQUENCES = [
    ["I LA CRUE", "II LA ROUE", "III LE BAC"],
    ["1. La crue", "2. La roue", "3. Le bac"],
    ["— 1 —", "— 2 —", "— 3 —"],
    ["CHAPITRE PREMIER", "II", "III"],
    ["Chapitre vingtième", "Chapitre vingt et unième", "Chapitre dernier"],
    ["PREMIÈRE LETTRE", "Lettre II", "LETTRE TROISIÈME"],
    ["PREMIÈRE JOURNÉE", "SECONDE JOURNÉE"],
    ["ACTE PREMIER", "ACTE II"],
    ["LVI", "LVII", "LVIII"],
    ["I", "II", "IV", "V"],
    ["I", "II", "VIII", "IV"],
    ["I. La crue", "II. La roue", "II. Le bac", "III. Le retour"],
    ["I", "II", "III", "ÉPILOGUE"],
]


@pytest.mark.parametrize("headings", SEQUENCES, ids=" ".join)
def test_headings_in_sequence_are_chapters(headings):
    paragraphs = under(*headings)
    assert titles(parsed(*paragraphs)) == headings
    assert titles(parsed("\n".join(map(wrapped, paragraphs)))) == headings


@pytest.mark.parametrize(
    ("line", "number"),
    [
        ("CHAPITRE Ier.", 1),
        ("Chap. XIV", 14),
        ("Chapitre dix-septième", 17),
        ("CHAPITRE SOIXANTE ET ONZE", 71),
        ("Lettre quatre-vingt-dix-neuvième", 99),
        ("Chapitre cent deux", 102),
        ("IIe PARTIE", 2),
        ("Lettre CLXXV Madame de Volanges à madame de Rosemonde.", 175),
    ],
)
def test_numbers_are_read(line, number):
    assert heading_of(line).number == number


@pytest.mark.parametrize(
    "line",
    [
        "Il partit.",
        "Une lettre arriva.",
        "Première nuit de garde",
        "C'est lui.",
        "3 francs",
        "Livre-moi Dieu",
    ],
)
def test_prose_is_no_heading(line):
    assert heading_of(line) is None


def test_parts_restart_the_numbers():
    book = parsed("PREMIÈRE PARTIE", *under("I", "II"), "DEUXIÈME PARTIE", *under("I"), "FIN")
    assert titles(book) == ["I", "II", "I"]


def test_figures_lists_and_initials_are_no_chapters():
    noise = [
        "Froment...",
        "140",
        "Seigle...",
        "65",
        "1. Du pain.",
        "2. Du vin.",
        "3. Du sel.",
        "L.",
        NARRATION[5],
    ]
    for numbers in (["1", "2", "3"], ["I", "II", "III"]):
        assert titles(parsed(*under(*numbers[:2]), *noise, *under(numbers[2]))) == numbers
    assert titles(parsed(*NARRATION, *noise, *NARRATION)) == []


def test_sections_and_letters_do_not_split_named_chapters():
    book = ["CHAPITRE I", *under("1", "2"), "CHAPITRE II", *under("LETTRE I", "LETTRE II")]
    assert titles(parsed(*book)) == ["CHAPITRE I", "CHAPITRE II"]


def test_a_list_that_is_kept_numbers_no_chapter():
    summaries = ["I", "Où il pleut.", "II", "Où elle part.", "III", "Où il revient."]
    book = parsed(*summaries, *under("I", "II", "III"))
    assert titles(book) == ["I", "II", "III"] and book.chapters[0].start > book.text.index("revient")


# The others have chapters with no number, or only one.
NUMBERED_NOVELS = {"Daudet": 30, "Feval": 34, "Girardin": 22, "Kock": 24, "Sandeau": 16, "Leblanc": 53}


@pytest.mark.parametrize(("author", "count"), NUMBERED_NOVELS.items())
def test_a_novel_has_the_same_chapters_without_its_markup(shared, author, count):
    marked = reading.read(next((shared / "upstream" / "novels").glob(f"*_{author}.xml")), FRENCH)
    assert len(marked.chapters) == len(parsed(marked.text).chapters) == count


def test_a_heading_given_twice_is_one_chapter():
    book = parsed(
        "Chapitre 1 La crue", *under("Chapitre 1 LA CRUE."), "Chapitre 2, Le bac", *under("Chapitre 2")
    )
    assert len(book.chapters) == 2
