import pytest

from lcr.document import joined
from lcr.formats import reading, sacr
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
    assert [chapter.heading for chapter in book.chapters][1:] == ["PREMIÈRE PARTIE, II", "DEUXIÈME PARTIE, I"]
    assert sacr.parse(sacr.write(book)[0], "book").chapters[2].part == "DEUXIÈME PARTIE"


def test_tales_and_volumes_are_parts_too():
    tales = parsed("LE BAC", *under("I", "II"), *under("LA ROUE"), "LA CRUE", *under("I", "II"))
    assert [chapter.heading for chapter in tales.chapters] == [
        "LE BAC, I",
        "LE BAC, II",
        "LA ROUE",
        "LA CRUE, I",
        "LA CRUE, II",
    ]
    volume = parsed(*under("I", "II"))
    assert [chapter.heading for chapter in joined([volume, volume]).chapters] == [
        "1, I",
        "1, II",
        "2, I",
        "2, II",
    ]


@pytest.mark.parametrize(
    "headings",
    [
        ["LA CRUE", "HISTOIRE DU PASSEUR.", "FOU ?"],
        ["La crue", "Où l'on voit que le bac est vieux", "Le retour de Lise"],
        ["La crue.", "Histoire du passeur.", "Le bac."],
    ],
)
def test_titles_with_no_numbers_are_chapters(headings):
    assert titles(parsed(*under(*headings))) == headings


def test_a_title_may_stand_twice_or_under_the_books():
    book = parsed("LE BAC", *under("LE BAC"), "LE BAC", *under("LA CRUE"), "LE BAC", *under("LA ROUE"))
    assert titles(book) == ["LE BAC", "LA CRUE", "LA ROUE"]


def test_titles_may_run_into_their_text():
    headings = ["HISTOIRE DU PASSEUR", "SUITE DE SON HISTOIRE", "LE GRAND RETOUR"]
    assert titles(parsed(*(f"{heading} {NARRATION[0]}" for heading in headings))) == headings


def test_short_sentences_and_signatures_are_no_titles():
    assert not titles(parsed(*under("Le vent tomba.", "La nuit vint.", "Le capitaine dormait.")))
    assert not titles(parsed(*under("LISE.", "GASPARD.", "LISE.", "GASPARD.")))


def test_a_run_in_heading_may_follow_a_closing_mark_and_precede_a_number():
    labels = ["CHAPITRE PREMIER", "» CHAPITRE SECOND", "CHAPITRE TROISIÈME"]
    book = parsed(*(f"{label} Trois ans passèrent. {NARRATION[0]}" for label in labels))
    assert titles(book) == [label.lstrip("» ") for label in labels]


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
