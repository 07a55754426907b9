from collections import Counter

import pytest

from lcr.document import joined
from lcr.formats import reading
from lcr.language.spelling import bare
from tests.formats.books import NARRATION, parsed, said, titles, under
from tests.support import FRENCH

BODY = "Je pars demain, et je vous attendrai sur le quai."


@pytest.mark.parametrize(
    ("heading", "writer", "addressee"),
    [
        ("\n\nLise de Mérac à Gaspard", "Lise de Mérac", "Gaspard"),
        (". — DU CHEVALIER DE R*** À M. AUBERT.", "CHEVALIER DE R***", "M. AUBERT"),
        (" La comtesse de Sauvray au docteur Aubert, à Paris.", "La comtesse de Sauvray", "docteur Aubert"),
        ("\n\nLise à sa mère (sous enveloppe)", "Lise", "sa mère"),
        ("\n\nÀ Gaspard.", "", "Gaspard"),
        ("\n\nDe Lise.", "Lise", ""),
        ("\n\nLe même à la même.", "Julien Morel", "Marguerite"),
        ("\n\nRéponse.", "Marguerite", "Julien Morel"),
        ("", "", ""),
        ("\n\nDe la comtesse à la baronne de Sauvray.", "la comtesse", "la baronne de Sauvray"),
        ("\n\nRÉPONSE DE LADY AUBERT.", "LADY AUBERT", "Julien Morel"),
        ("\n\nRéponse à la précédente.", "Marguerite", "Julien Morel"),
        ("\n\nBillet de Lise à Gaspard.", "Lise", "Gaspard"),
        ("\n\nDe Lise Aubert,\n\nà Gaspard Roux ;\n\nà Valmoreau.", "Lise Aubert", "Gaspard Roux"),
        ("\n\nParis, ce 3 août 17**.\n\nLa marquise au chevalier.", "La marquise", "chevalier"),
        ("\n\nLise à Gaspard.\n\nDu château de Valmoreau, ce lundi.", "Lise", "Gaspard"),
        ("\n\nMylady Aubert, à Mylady Roux, son amie.", "Mylady Aubert", "Mylady Roux"),
        ("\n\nLISE À SON AMI GASPARD. À ISPAHAN.", "LISE", "SON AMI GASPARD"),
        ("\n\nLise à M. de Mars.", "Lise", "M. de Mars"),
        ("\n\nDimanche, à Valmoreau.", "", ""),
        ("\n\nDe Valmoreau, le 12 mai 1782.", "", ""),
        ("\n\nDe Paris.", "", ""),
        ("\n\nMercredi, de chez Sir John Aubert, à six heures du soir.", "", ""),
        ("\n\nDe chez Madame Aubert, à Rennes.", "", ""),
        ("\n\nÀ minuit.", "", ""),
    ],
)
def test_a_letter_has_the_parties_of_its_heading(heading, writer, addressee):
    book = parsed("LETTRE I", "Julien Morel à Marguerite", BODY, f"LETTRE II{heading}", BODY)
    assert said(book) == [("Julien Morel", "Marguerite", BODY), (writer, addressee, BODY)]


def test_a_heading_gives_its_date_and_place():
    book = parsed(
        "LETTRE I", "Lise à Gaspard.", "Valmoreau, ce 3 août.", BODY, "LETTRE II", "Lundi, à Rennes.", BODY
    )
    assert [(voice.date, voice.place) for voice in book.voices] == [
        ("ce 3 août", "Valmoreau"),
        ("Lundi", "Rennes"),
    ]


def test_a_town_is_known_by_how_the_book_uses_it():
    body = "Je vais à Valmoreau. Je reviens de Valmoreau, et je pense à Valmoreau."
    book = parsed("LETTRE I", "De Valmoreau.", body, "LETTRE II", "De Lise.", BODY)
    assert [voice.speaker for voice in book.voices] == ["", "Lise"]


@pytest.mark.parametrize(
    "opening", ["Ma chère Lise,", "Gaspard arriva à Paris.", "Quelle journée à Valmoreau !"]
)
def test_a_letters_first_words_are_no_heading(opening):
    assert said(parsed("LETTRE I", opening, BODY, "LETTRE II", BODY))[0] == ("", "", f"{opening}\n\n{BODY}")


@pytest.mark.parametrize("numbers", [("LETTRE I", "LETTRE II"), ("", "")])
def test_a_to_b_heads_a_letter_and_is_no_label(numbers):
    notes = ["LISE À GASPARD.", BODY, "GASPARD À LISE.", BODY] * 2
    book = parsed(numbers[0], *notes, numbers[1], *notes)
    assert said(book) == [("LISE", "GASPARD", BODY), ("GASPARD", "LISE", BODY)] * 4
    assert {voice.kind for voice in book.voices} == {"letter"}


def test_in_a_novel_a_labelled_speech_ends_where_narration_resumes():
    talk = ["LISE. — Je pars.", "Vous ne me retiendrez pas.", "GASPARD. — Tu mens.", "Lise baissa la tête."]
    assert [words for _, _, words in said(parsed(*talk, *talk))][:2] == [
        "Je pars.\n\nVous ne me retiendrez pas.",
        "Tu mens.",
    ]


def test_a_heading_may_run_into_its_letter():
    book = parsed(
        f"Lettre I Julien Morel à Lise Aubert {NARRATION[0]}", f"Lettre II Lise Aubert à Julien Morel {BODY}"
    )
    assert said(book) == [
        ("Julien Morel", "Lise Aubert", NARRATION[0]),
        ("Lise Aubert", "Julien Morel", BODY),
    ]


SPEECHES = [("Lise", "Je pars."), ("Gaspard", "Oui."), ("Lise", "Venez-vous ?"), ("Gaspard", "Je reste ici.")]


@pytest.mark.parametrize(
    "layout", ["{0}.\n\n{2}", "{0}\n{2}", "{0}. — {2}", "{0} : {2}", "{1}.\n\n{2}", "{0}, à part.\n\n{2}"]
)
def test_a_label_gives_its_speech(layout):
    scene = [layout.format(name.upper(), name, words) for name, words in SPEECHES]
    play = parsed(
        "LISE, fille du meunier. Elle a vingt ans.",
        "ACTE I",
        "SCÈNE PREMIÈRE",
        "LISE, GASPARD.",
        *scene,
        "SCÈNE II",
        *scene,
    )
    assert titles(play) == ["ACTE I, SCÈNE PREMIÈRE", "ACTE I, SCÈNE II"]
    assert [(name.title(), words) for name, _, words in said(play)] == SPEECHES * 2
    assert [play.text[a:b] for a, b in play.stage_directions] == ["à part"] * 8 * ("part" in layout)


def test_a_novel_has_no_voices():
    assert not parsed(
        *under("I. De Paris à Lyon", "II. LE PORT", "III. LE PHARE"), "JULIEN.", NARRATION[0]
    ).voices


def test_volumes_keep_their_voices():
    volume = parsed("LETTRE I", "Lise à Gaspard", BODY, "LETTRE II", "Gaspard à Lise", BODY)
    assert said(joined([volume, volume])) == said(volume) * 2


def test_les_liaisons_dangereuses_has_the_same_175_letters_in_text_and_tei(shared):
    text, marked = (
        reading.read(shared / "books" / f"Laclos_Liaisons.{suffix}", FRENCH) for suffix in ("txt", "xml")
    )
    assert len(text.chapters) == len(marked.chapters) == len(text.voices) == 175
    # Only the TEI sets apart the heading under which letter XL goes on, after its enclosures.
    parties = [voice[:2] for voice in said(marked)]
    assert parties.pop(42) == ("Vicomte de Valmont", "la Marquise de Merteuil")
    assert [voice[:2] for voice in said(text)] == parties
    assert Counter(voice.speaker.split()[-1] for voice in text.voices)["Valmont"] == 51


def test_l_avare_has_the_same_scenes_and_speakers_without_its_markup(shared):
    marked = reading.read(shared / "books" / "moliere-avare.xml", FRENCH)
    text = parsed(marked.text)
    assert len(marked.chapters) == len(text.chapters) == 32 and len(marked.voices) == 958
    assert marked.voices[0].who == "#valere" and len(marked.stage_directions) == 31
    # This edition has lost one label, and only its `who` says who speaks there.
    labelled = [bare(voice.speaker) for voice in marked.voices if voice.speaker.isupper()]
    assert len(labelled) == 957 and [bare(voice.speaker) for voice in text.voices] == labelled
