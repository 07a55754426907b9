import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lcr.language.terms import MAN
from lcr.language.tokens import tokenize
from lcr.mentions.finding import Found
from lcr.mentions.missed import with_missed_names
from lcr.mentions.table import describe
from lcr.names.reading import UNNAMED, read_names
from tests.support import FRENCH, as_marked, marked


def read(source):
    document = marked(source)
    tokens = tokenize(document.text, FRENCH)
    return read_names(document.text, tokens, describe(tokens, tokens.covering(document.spans())))


@pytest.mark.parametrize(
    ("source", "aliases"),
    [
        ("Il vit [M. d'Arvel|a], puis d'[Arvel|a] et [d'Arvel|a].", ["M. d'Arvel", "d'Arvel", "d'Arvel"]),
        ("Il vit [M. de La Roche|a] et [La Roche|a].", ["M. de La Roche", "La Roche"]),
        ("Il vit [M. de R***|a] et [M. de R|a]***.", ["M. de R***"] * 2),
        ("Il vit [Roux|a], [la Roux|b] et [les Roux|c].", ["Roux", "la Roux", "les Roux"]),
        ("Il vit [Roux père|a] et [le père Roux|a].", ["Roux père", "père Roux"]),
        ("Il vit [[sa|b] fille Lise|a] et [ce coquin de Roux|c], [Roux|c].", ["Lise", "", "Roux", "Roux"]),
        ("Il vit [Lise|a] et [la mère de Lise|b].", ["Lise", ""]),
        ("— [Fichtre|a] ! dit [Son Éminence|b] à [l'Anglais|c].", ["", "", ""]),
        ("— [Mordioux|a] ! [Cadédiou|a] !", ["", ""]),
        ("Il vit [Picard|a]. [Picard|a] rit.", ["Picard"] * 2),
        ("Il dit que [milady|a] sortit. " * 10, ["milady"] * 10),
        ("Le mariage de [[Marc|a] et de [Lise|b]|c] approchait.", ["", "Marc", "Lise"]),
    ],
)
def test_a_name_is_spelled_as_the_book_spells_it(source, aliases):
    assert read(source).aliases == aliases


def test_a_names_parts():
    (name,) = read("Il vit [M. le comte Jean-Paul de La Roche fils|a].").distinct
    assert name[:4] == (("jean-paul", "roche"), MAN, "comte", "younger")
    assert [own.ordinal for own in read("Il vit [Louis XI|a] et [Louis XIII|b].").distinct] == ["XI", "XIII"]


def test_the_particle_des_makes_no_plural():
    (chevalier,) = as_marked("Il vit [M. des Aubiers|a]." + " Alors [des Aubiers|a] rit." * 5).characters
    assert (chevalier.name, chevalier.gender, chevalier.number) == ("des Aubiers", "male", "singular")


def test_a_style_of_address_is_no_name():
    book = as_marked("On salua [Son Éminence|a]. " * 40 + "On vit [Richepin|a]. " * 3)
    assert [(own.name, own.aliases) for own in book.characters] == [("Richepin", ("Richepin",))]


def test_who_is_a_character_proper():
    book = as_marked(
        "Alors [Lise|a] vit [un passant|b], et [nous|c] rions, [nous|c]. " + "Puis [le curé|d] entra. " * 200
    )
    standing = {own.name: book.standing[own.id] for own in book.characters}
    assert standing == {"le curé": "character", "Lise": "character", "un passant": "walk-on", "nous": "piece"}


def test_words_that_fit_anyone_make_no_character():
    book = as_marked("Alors [l'un|a] rit, et [l'autre|b] dit : oui, [monsieur|c]. " * 20)
    assert set(book.standing.values()) == {"piece"}


@pytest.mark.parametrize(
    ("mention", "is_added"),
    [
        ("Lorme de Varenne", False),
        ("le vicomte Lorme de La Roche", False),
        ("la mère de Lorme d'Arvel", False),
        ("Lorme père", False),
        ("Lorme et sa mère", True),
        ("un ami de Lorme que je connais", True),
    ],
)
def test_a_name_is_added_inside_a_mention_only_if_it_is_someone_elses(mention, is_added):
    book = marked("Il vit [Lorme|a]. " * 5 + f"Il vit [{mention}|b].")
    tokens = tokenize(book.text, FRENCH)
    found = Found(tokens.covering(book.spans()), np.eye(6, dtype=np.float16), np.ones(6, np.float32))
    assert len(with_missed_names(found, tokens).places) == 6 + is_added


def test_a_name_that_the_detector_passed_over_is_added_unless_it_is_a_places():
    tokens = tokenize("Il vit Lorme. " * 5 + "Il vit l'hôtel de Lorme.", FRENCH)
    places = np.array([(i, i) for i, form in enumerate(tokens.forms) if form == "Lorme"])
    found = Found(places[:4], np.eye(4, dtype=np.float16), np.ones(4, np.float32))
    assert with_missed_names(found, tokens).places.tolist() == places[:5].tolist()


WORDS = "M. Mme de d' La la les des Roux Jean - * XIV père sa fille et , ... milady ce Son Grâce ! \n".split(
    " "
)


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=25), st.data())
def test_any_span_is_read_and_only_a_name_has_an_alias(words, data):
    text = " ".join(words) + " x"
    tokens = tokenize(text, FRENCH)
    ends = st.tuples(*[st.integers(0, len(tokens) - 1)] * 2).map(lambda own: tuple(sorted(own)))
    spans = sorted(data.draw(st.sets(ends, min_size=1, max_size=8)), key=lambda own: (own[0], -own[1]))
    names = read_names(text, tokens, describe(tokens, np.array(spans)))
    assert [bool(alias) for alias in names.aliases] == (names.of_mentions != UNNAMED).tolist()
    assert all(alias.removeprefix("les ") in " ".join(text.split()) for alias in names.aliases)
