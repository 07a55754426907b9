import re

import pytest

import lcr
from lcr.language.tokens import tokenize
from tests.support import FRENCH, written

FIRST, SECOND = r"(?i)je|j'|me|m'|moi|mon|ma|mes", r"(?i)vous|votre|vos"


def characters_of(result, voice, pattern):
    names = {character.id: character.name.lower() for character in result.characters}
    within = (mention for mention in result.mentions if voice.start <= mention.start < voice.end)
    return {names[m.character] for m in within if re.fullmatch(pattern, result.text[m.start : m.end])}


@pytest.mark.parametrize("model", ["fast", "accurate"])
@pytest.mark.parametrize(("case", "kind"), [("lettres", "letter"), ("piece", "play")])
def test_the_heading_or_label_says_who_je_is(shared, model, case, kind):
    result = lcr.resolve(shared / "cases" / f"{case}.txt", model=model, progress=False)
    names = {character.id: character.name.lower() for character in result.characters}
    assert not any(character.narrator or character.name.lower() == "je" for character in result.characters)
    for voice, quote in zip(result.voices, result.quotes, strict=True):
        speaker = voice.speaker.lower().removeprefix("la ")
        assert characters_of(result, voice, FIRST) == {speaker}
        assert (names[quote.speaker], quote.kind, quote.confidence) == (speaker, kind, 1)
        if voice.addressee:
            assert (
                characters_of(result, voice, SECOND) == {voice.addressee.lower()} == {names[quote.addressee]}
            )


LETTERS = """LETTRE I\n\nLa marquise de Sorel à Lise Ferré\n\nJe vous attends, et je m'ennuie.\n
LETTRE II\n\nLise Ferré à Madame de Sorel\n\nJe viendrai vous voir dès que ma mère le permettra.\n
LETTRE III\n\nMadame Ferré à Madame de Sorel\n\nJe garde ma fille, et je vous prie de l'oublier.\n
LETTRE IV\n\nLa même à la même\n\nJe vous ai écrit hier, et j'attends votre réponse.\n"""


def test_two_headings_may_name_one_person_and_one_surname_two():
    quotes = lcr.resolve(LETTERS, model="fast", progress=False).quotes
    marquise, daughter, mother, _ = (quote.speaker for quote in quotes)
    assert len({marquise, daughter, mother}) == 3
    assert [(quote.speaker, quote.addressee) for quote in quotes] == [
        (marquise, daughter),
        (daughter, marquise),
        (mother, marquise),
        (mother, marquise),
    ]


def test_a_letter_in_guillemets_is_still_its_writers():
    result = lcr.resolve(re.sub(r"\n(Je .*)", r"\n« \1 »", LETTERS), model="fast", progress=False)
    plain = lcr.resolve(LETTERS, model="fast", progress=False)
    assert [(q.speaker, q.text) for q in result.quotes] == [(q.speaker, q.text) for q in plain.quotes]


def test_a_cast_list_names_a_writer(tmp_path):
    cast = written(tmp_path / "cast.csv", "name,aliases\nAdèle,marquise de Sorel\n")
    result = lcr.resolve(LETTERS, model="fast", cast=cast, progress=False)
    (adele,) = (character.id for character in result.characters if character.name == "Adèle")
    assert [quote.addressee == adele for quote in result.quotes] == [False, True, True, True]


@pytest.mark.parametrize(
    ("short", "full", "possible"),
    [
        ("M. de Lorme", "le comte de Lorme", True),
        ("Madame Lorme", "La présidente de Lorme", True),
        ("LISE", "Lise Ferré", True),
        ("le vicomte de Lorme", "le comte de Lorme", False),
        ("Mademoiselle de Lorme", "Madame de Lorme", False),
        ("Madame Ferré", "Lise Ferré", False),
        ("le roi", "la reine", False),
    ],
)
def test_which_names_could_be_one(short, full, possible):
    assert (
        FRENCH.naming.read_party(tokenize(short, FRENCH).forms).could_be(
            FRENCH.naming.read_party(tokenize(full, FRENCH).forms)
        )
        == possible
    )
