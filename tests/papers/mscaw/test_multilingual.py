import re
import shutil

import pytest

import lcr
from lcr.evaluation.compare import compare
from lcr.formats import reading
from tests.support import FORMAT_1, FRENCH, STORIES, TREEBANKS, table, who, written

FORMAT_3 = FORMAT_1.with_name("format-3")
TINY = FORMAT_3 / "model"
ENGLISH = (
    "Tom and Mary walked to the harbour. Mary carried her basket, and she was tired. Tom said he'd help."
)
RUSSIAN = "Анна вернулась домой поздно вечером. Она сняла пальто и позвала брата."


@pytest.mark.parametrize(
    ("text", "name", "phrase", "pronoun"),
    [
        (ENGLISH, "Mary", "she was", "she"),
        (ENGLISH, "Tom", "he'd", "he"),
        (
            "Ingrid kom hjem sent på kvelden. Hun tok av seg kåpen og ringte til broren.",
            "Ingrid",
            "Hun tok",
            "Hun",
        ),
        ("Marta llegó ayer a Madrid con su hermano. Ella no conocía la ciudad.", "Marta", "su hermano", "su"),
        (RUSSIAN, "Анна", "Она сняла", "Она"),
        (
            "Jeanne rentra tard du marché. Elle ôta son manteau et appela son frère.",
            "Jeanne",
            "Elle ôta",
            "Elle",
        ),
    ],
    ids=["en", "en clitic", "no", "es", "ru", "fr"],
)
def test_a_pronoun_finds_its_name_in_each_language(text, name, phrase, pronoun):
    result = lcr.resolve(text, model="multilingual", progress=False)
    assert who(result, phrase, pronoun).name == name


def test_the_same_outputs_with_all_entities(cli, tmp_path):
    cli(
        "resolve",
        written(tmp_path / "walk.txt", ENGLISH),
        "--model",
        "multilingual",
        "--out",
        tmp_path / "out",
    )
    folder, first = tmp_path / "out" / "walk", FORMAT_1.with_name("format-5") / "result"
    assert {file.name for file in folder.iterdir()} == {file.name for file in first.iterdir()} - {
        "attributes.tsv",
        "corrections.json",
    }
    kinds = table(folder / "mentions.tsv").set_index("text").kind
    assert [kinds["Tom and Mary"], kinds["the harbour"], kinds["she"], *kinds["Mary"]] == [
        "noun",
        "noun",
        "pronoun",
        "name",
        "name",
    ]
    assert who(lcr.load(folder), "she was", "she").gender == "female"


def test_a_cast_list_joins_two_names_with_their_pronouns(tmp_path):
    cast = written(tmp_path / "cast.csv", "name,aliases\nThe twins,Tom|Mary\n")
    result = lcr.resolve(ENGLISH, model="multilingual", cast=cast, progress=False)
    assert who(result, "she was", "she").name == who(result, "Tom said", "Tom").name == "The twins"


@pytest.mark.parametrize("text", ["a", "Oui. ... !", "mot " * 700])
def test_odd_texts_resolve(text):
    assert all(m.start < m.end for m in lcr.resolve(text, model=TINY, progress=False).mentions)


@pytest.mark.parametrize("encoding", ["cp1251", "koi8_r"])
def test_russian_in_a_one_byte_encoding_is_named(cli, tmp_path, encoding):
    done = cli(
        "resolve",
        written(tmp_path / "a.txt", RUSSIAN.encode(encoding)),
        "--model",
        TINY,
        "--out",
        tmp_path / "o",
    )
    assert done.code and "UTF-8" in done.err and not (tmp_path / "o" / "a").exists()


def test_gold_mentions_are_refused(cli, tmp_path):
    done = cli("resolve", STORIES / "bal.sacr", "--gold-mentions", "--model", TINY, "--out", tmp_path)
    assert done.code and "--gold-mentions" in done.err


def test_a_format_3_model_gives_its_first_chains():
    first = reading.read(FORMAT_3 / "lamp.conllu", FRENCH)
    assert compare(first, lcr.resolve(first.text, model=TINY, progress=False))["conll"] > 90


def test_training_on_a_corefud_folder(cli, tmp_path):
    corpus = shutil.copytree(TREEBANKS / "en_tales", tmp_path / "corpus")
    written(corpus / "en_tales-corefud-test.conllu", "1\tTom\t_\t_\t_\t_\t0\troot\t_\t_\n")
    done = cli("train", corpus, "--model", TINY, "--out", tmp_path / "model")
    assert "Trained on 3 documents with 30 mentions" in done.out and re.search(
        r"after training \| \d", done.out
    )
    assert (tmp_path / "model" / "weights.safetensors").read_bytes() != (
        TINY / "weights.safetensors"
    ).read_bytes()
    first = reading.read(FORMAT_3 / "lamp.conllu", FRENCH)
    assert compare(first, lcr.resolve(first.text, model=tmp_path / "model", progress=False))["conll"] > 80


def test_training_needs_treebanks(cli, tmp_path):
    done = cli("train", STORIES, "--model", TINY, "--out", tmp_path / "model")
    assert "needs two documents" in done.err and not (tmp_path / "model").exists()
