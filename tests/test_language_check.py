import pytest

import lcr
from lcr.formats import reading
from lcr.language.identify import foreign_language
from tests.support import FRENCH, STORY, TINY_MODEL, written

TALE = STORY.read_text(encoding="utf-8")
ENGLISH = (
    "The miller's daughter waited by the gate until the lamps were lit. Nobody came up the road, and she "
    "thought that her brother had forgotten his promise, as he always did when the harvest was good. "
)
GERMAN = (
    "Die Tochter des Müllers wartete am Tor, bis die Lampen brannten. Niemand kam die Straße herauf, und sie "
    "dachte, dass ihr Bruder sein Versprechen vergessen hatte, wie immer, wenn die Ernte gut war. "
)
OLD_FRENCH = (
    "Il y auoit long-temps que ce Berger ſoupiroit pour elle, ſans qu'il euſt oſé luy deſcouurir ſon mal, & "
    "ie croy qu'il en fuſt mort, ſi le Ciel ne luy euſt enuoyé vn amy qui ſçauoit toutes ſes penſées. "
)


@pytest.mark.parametrize(
    "text",
    ["Il rit.", "Yes, dit John.", "1 2 3 " * 200, OLD_FRENCH, ENGLISH * 40 + TALE, TALE + GERMAN * 40],
    ids=["short", "borrowed", "figures", "old", "long preface", "long afterword"],
)
def test_french_and_doubt_go_on(text):
    assert foreign_language(text, FRENCH) is None


@pytest.mark.parametrize(
    ("file", "language"),
    [
        ("upstream/multilingual/es_ancora/dev.conllu", "Spanish"),
        ("upstream/multilingual/no_narc/dev.conllu", "Norwegian"),
        ("upstream/multilingual/ru_rucor/dev.conllu", "Russian"),
        ("books/moliere-avare.xml", None),
    ],
)
def test_real_texts(shared, file, language):
    assert foreign_language(reading.read(shared / file, FRENCH).text, FRENCH) == language


@pytest.mark.parametrize(("text", "language"), [(ENGLISH, "English"), (GERMAN, "German")])
def test_the_default_model_stops_with_one_line(cli, tmp_path, text, language):
    done = cli("resolve", written(tmp_path / "b.txt", text), "--out", tmp_path / "out")
    (line,) = done.err.splitlines()
    assert done.code and f"is in {language}" in line and "--model multilingual" in line
    assert ("not trained on" in line) == (language == "German") and not (tmp_path / "out").exists()
    with pytest.raises(lcr.LcrError, match=language):
        lcr.resolve(text)


def test_a_chosen_model_and_annotated_chains_go_on(cli, tmp_path):
    book = written(tmp_path / "b.sacr", "{a Ann} left. " + ENGLISH)
    assert cli("resolve", book, "--gold-chains", "--out", tmp_path).code == 0
    assert cli("resolve", book, "--model", TINY_MODEL, "--out", tmp_path).code == 0
