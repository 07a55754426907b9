"""What is spoken in a turn, and what is not."""

import pytest

from lcr.language import tokenize
from lcr.models.resolvers.annotated import AsAnnotated
from lcr.speech.turns.clauses import find_clauses
from tests.formats.books import parsed
from tests.support import FRENCH, SPEECH


def spoken(*paragraphs):
    book = parsed("Le soir tombait sur le port.", *paragraphs)
    return [quote.text for quote in AsAnnotated(FRENCH, SPEECH).resolve(book).quotes]


@pytest.mark.parametrize(
    "tag",
    [
        "grogna Corentin",
        "répondait en riant Félicité",
        "rigola tout bas le facteur",
        "intervint M. Roux",
        "se mit à crier Lise",
    ],
)
def test_a_tag_is_known_by_its_form(tag):
    assert spoken(f"— Pas du tout, {tag}. Je reste.") == ["Pas du tout, Je reste."]


@pytest.mark.parametrize(
    "turn",
    [
        "Tiens, voilà Corentin.",
        "Le colon, par bonheur, trouva un médecin.",
        "Il entra, salua Corentin, et sortit.",
        "Viens, petit Corentin.",
        "Vite, chasse Corentin.",
    ],
)
def test_speech_that_looks_like_a_tag_is_none(turn):
    assert not any(clause.is_insert for clause in find_clauses(tokenize(f"— {turn}", FRENCH)))


def test_narration_after_a_turn_is_not_in_it():
    assert spoken("— Je ferai de mon mieux. Et, sans attendre, elle retourna à sa cuisine.") == [
        "Je ferai de mon mieux."
    ]


def test_a_quotation_in_verse_runs_over_its_lines():
    lines = [
        "« Je l'ai vu, répondit-elle,",
        "Il trottait vers la chapelle.",
        "Prenez par le lavoir. »",
        "Il partit.",
    ]
    assert spoken(*lines) == ["Je l'ai vu, Il trottait vers la chapelle. Prenez par le lavoir."]


def test_what_announces_a_second_quotation_is_no_turn():
    assert spoken("Lise dit : « Tu sors ? » Paul répond : « Oui ! Je pars. »") == [
        "Tu sors ?",
        "Oui ! Je pars.",
    ]


def test_a_label_is_no_turn():
    talk = ["LISE. — Où vas-tu ?", "GASPARD. — Je pars.", "Il sortit sans se retourner."]
    assert spoken(*talk, *talk) == ["Où vas-tu ?", "Je pars."] * 2
