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
    ],
)
def test_a_letter_has_the_parties_of_its_heading(heading, writer, addressee):
    book = parsed("LETTRE I", "Julien Morel à Marguerite", BODY, f"LETTRE II{heading}", BODY)
    assert said(book) == [("Julien Morel", "Marguerite", BODY), (writer, addressee, BODY)]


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
    assert [own[:2] for own in said(text)] == [own[:2] for own in said(marked)]
    assert Counter(voice.speaker.split()[-1] for voice in text.voices)["Valmont"] == 51


def test_l_avare_has_the_same_scenes_and_speakers_without_its_markup(shared):
    marked = reading.read(shared / "books" / "moliere-avare.xml", FRENCH)
    text = parsed(marked.text)
    assert len(marked.chapters) == len(text.chapters) == 32 and len(marked.voices) == 958
    assert marked.voices[0].who == "#valere" and len(marked.stage_directions) == 31
    # This edition has lost one label, and only its `who` says who speaks there.
    labelled = [bare(voice.speaker) for voice in marked.voices if voice.speaker.isupper()]
    assert len(labelled) == 957 and [bare(voice.speaker) for voice in text.voices] == labelled
