import pytest

from tests.formats.books import PROSE, parsed, titles, under, words, wrapped
from tests.support import STORY

CLEAN = STORY.read_text(encoding="utf-8").strip()
PAGE_ENDS = {
    "dashes": lambda page: f"\n– {page} –\n",
    "bare": lambda page: f"\n{page}\n",
    "no blank line": lambda page: f"{page}",
    "named": lambda page: f"Page {page} sur 12",
    "form feed": lambda page: f"\n{page}\n\n\f",
    "rule": lambda page: f"\n{'-' * 72}\n",
    "running head": lambda page: f"\n{page}\n\nCONTES DE LA MER\n",
    "head and number": lambda page: f"\n{page} CONTES DE LA MER.\n" if page % 2 else f"\nLE PHARE. {page}\n",
}


def printed(text, page_end, between):
    lines = between.join(map(wrapped, text.split("\n\n"))).split("\n")
    pages = ["\n".join(lines[start : start + 11]) for start in range(0, len(lines), 11)]
    return "".join(f"{page}\n{page_end(number)}\n" for number, page in enumerate(pages[:-1], 2)) + pages[-1]


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize("page_end", PAGE_ENDS.values(), ids=PAGE_ENDS)
def test_pages_leave_no_trace(page_end, between):
    document = parsed(printed(CLEAN, page_end, between))
    assert words(document.text) == words(CLEAN)
    assert titles(document) == ["CHAPITRE I", "CHAPITRE II", "CHAPITRE III"]
    assert all(own[-1] in ".!?" or own.isupper() for own in document.text.split("\n\n"))


def test_chapters_and_pages_may_both_be_bare_figures():
    text = "\n\n".join(["1", *PROSE[:12], "2", *PROSE[12:30], "3", *PROSE[30:]])
    document = parsed(printed(text, PAGE_ENDS["bare"], "\n"))
    assert titles(document) == ["1", "2", "3"] and words(document.text) == words(text)


def test_chapters_that_open_pages_are_not_page_numbers():
    assert titles(parsed(*under("\f1", "\f2", "\f3"))) == ["1", "2", "3"]


def test_double_spacing_makes_no_paragraphs():
    document = parsed(*"\n".join(map(wrapped, PROSE)).split("\n"))
    assert all(own[-1] in ".!?" for own in document.text.split("\n\n"))


@pytest.mark.parametrize(
    ("split", "whole"),
    [
        ("descen-\ndit", "descendit"),
        ("Made-\n\nmoiselle", "Mademoiselle"),
        ("vil-\nle", "ville"),
        ("lan¬\nterne", "lanterne"),
        ("lan\xad\nterne", "lanterne"),
        ("lente- ment", "lentement"),
        ("dit-\nil", "dit-il"),
        ("prenez-\nle", "prenez-le"),
        ("grand-\nmère", "grand-mère"),
        ("Saint-\nMalo", "Saint-Malo"),
        ("porte-\nvoix", "porte-voix"),
        ("ﬁlle", "fille"),
    ],
)
def test_a_split_word_is_made_whole(split, whole):
    opening = "Le pilote prit lentement son porte-voix, et alors on entendit\nle mot "
    assert parsed(f"{opening}{split} sur le quai.").text.endswith(f"mot {whole} sur le quai.")
