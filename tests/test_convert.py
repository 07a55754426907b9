import io
import re
import tempfile
import unicodedata
from functools import cache
from pathlib import Path

import pytest
import udapi
from hypothesis import given
from hypothesis import strategies as st
from udapi.block.corefud.movehead import MoveHead
from udapi.block.read.conllu import Conllu
from udtools import Validator

from lcr.app.convert import convert
from lcr.document import annotated
from lcr.formats import entities, reading
from tests.support import FRENCH, STORIES, partition, written

SAID = io.StringIO()
SUFFIXES = [".sacr", ".conllu", ".conll", ".ann", ".entities"]
WORDS = [
    "Zoé",
    "l'ami",
    "dit-il",
    "12",
    "«",
    '"',
    "(",
    ")",
    "|",
    "_",
    "-",
    "=",
    "a\\s",
    "<b>",
    "😀",
    ".",
    "*",
]


@st.composite
def documents(draw):
    """Nested mentions, which may end inside a word, in chains with awkward names."""
    names = st.sampled_from(["Zoé", "Zoe", "M. d'Art", "1", "a-b", "中"])
    text, labelled = "", []

    def add_words(depth):
        nonlocal text
        for _ in range(draw(st.integers(1, 3))):
            start = len(text)
            if depth < 3 and draw(st.booleans()):
                add_words(depth + 1)
                labelled.append((start, len(text), draw(names), "PER"))
            else:
                text += draw(st.sampled_from(["", " ", " "])) + draw(st.sampled_from(WORDS))

    for _ in range(draw(st.integers(1, 3))):
        text += "\n\nUn" if text else "Un"
        add_words(0)
    return annotated("book", text, labelled)


def saved(document, folder):
    written(folder / "source.txt", document.text)
    return written(folder / "source.entities", entities.write(document)[0])


@pytest.mark.parametrize("suffix", SUFFIXES)
@given(documents())
def test_a_round_trip_keeps_every_mention_and_chain(suffix, document):
    with tempfile.TemporaryDirectory() as folder:
        target = Path(folder, f"out{suffix}")
        convert(saved(document, Path(folder)), target)
        back = reading.read(target, FRENCH)
    assert partition(back) == partition(document)
    assert back.text == document.text or suffix == ".conll"


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_real_text_survives_each_format(shared, tmp_path, suffix):
    source = shared / "sacr-samples" / "Sarrasine.sacr"
    convert(source, tmp_path / f"out{suffix}")
    assert partition(reading.read(tmp_path / f"out{suffix}", FRENCH)) == partition(
        reading.read(source, FRENCH)
    )


@given(documents())
def test_udapi_finds_our_chains(document):
    with tempfile.TemporaryDirectory() as folder:
        convert(saved(document, Path(folder)), Path(folder, "out.conllu"))
        loaded = udapi.Document()
        loaded.from_conllu_string(Path(folder, "out.conllu").read_text(encoding="utf-8"))
    theirs = [sorted("".join(w.form for w in m.words) for m in e.mentions) for e in loaded.coref_entities]
    letters = "".join(document.text.split())
    assert sorted(theirs) == sorted(sorted(letters[a:b] for a, b in chain) for chain in partition(document))


@cache
def validator():
    """The official one, at the level that needs no language, with its coreference checks."""
    return Validator(lang="ud", level=2, check_coref=True, output=SAID)


def complaints(path):
    before = len(SAID.getvalue())
    state = validator().validate_files([str(path)])
    said = [
        line for line in SAID.getvalue()[before:].splitlines() if "ill-nested-entities-warning" not in line
    ]
    assert state.passed() or said
    return said


def heads_in(path):
    """Each mention's words and head, as the CorefUD scorer takes them. The tree must give the same."""
    with path.open(encoding="utf-8") as file:
        Conllu(filehandle=file).process_document(loaded := udapi.Document())
    mentions = loaded.coref_mentions
    assert [m.head for m in mentions] == [MoveHead().find_head(m)[0] for m in mentions]
    return {" ".join(word.form for word in m.words): m.head.form for m in mentions}


@given(documents())
def test_our_conllu_is_valid_and_its_trees_agree_with_its_heads(document):
    with tempfile.TemporaryDirectory() as folder:
        convert(saved(document, Path(folder)), target := Path(folder, "out.conllu"))
        assert not complaints(target)
        assert bool(heads_in(target)) == bool(document.mentions)


@given(st.lists(st.tuples(st.integers(0, 24), st.integers(1, 12), st.sampled_from("abc"), st.booleans())))
def test_mentions_that_cross_or_coincide_still_give_valid_conllu(drawn):
    text = "Le père de Zoé rit. Il dort.\nLa mère aussi."
    labelled = [(at, at + size, chain, "PER" if person else "X Y") for at, size, chain, person in drawn]
    with tempfile.TemporaryDirectory() as folder:
        convert(saved(annotated("b", text, labelled), Path(folder)), target := Path(folder, "out.conllu"))
        assert not complaints(target)


def test_a_real_text_with_ten_entity_types_is_valid_conllu_and_keeps_them(shared, tmp_path):
    convert(source := shared / "sacr-samples" / "Sarrasine.sacr", target := tmp_path / "out.conllu")
    assert not complaints(target) and heads_in(target)
    types = [
        [mention.category for mention in reading.read(path, FRENCH).mentions] for path in (source, target)
    ]
    assert types[0] == types[1]


def test_a_mention_has_the_head_that_a_french_treebank_gives_it(tmp_path):
    sacr = """{a La vieille servante de {b M. Morrel}} vit {c {b son} père} et {d les deux jeunes filles}.
    {e {f Le comte} et {g Edmond Dantès}} saluent {h l’homme qui rit}, {i « ce pauvre Luc »} et
    {j l’autre}."""
    convert(written(tmp_path / "in.sacr", sacr), tmp_path / "out.conllu")
    heads = "servante M père son filles comte comte Edmond homme Luc autre"
    assert sorted(heads_in(tmp_path / "out.conllu").values()) == sorted(heads.split())


@pytest.mark.parametrize("suffix", reading.STANDOFF)
@pytest.mark.parametrize(
    "saving",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("cp1252"),
        lambda text: unicodedata.normalize("NFD", text).encode(),
    ],
)
def test_no_offsets_are_written_beside_a_text_that_they_do_not_count(cli, tmp_path, suffix, saving):
    source = written(tmp_path / "in.sacr", "{a Zoé} a été là.\n\n{a Elle} rit.")
    mine = written(tmp_path / "out.txt", data := saving(reading.read(source, FRENCH).text))
    done = cli("convert", source, tmp_path / f"out{suffix}")
    assert done.code and "out.txt: exists with other line ends" in done.err
    assert mine.read_bytes() == data and not (tmp_path / f"out{suffix}").exists()


def test_the_same_text_beside_the_offsets_is_left_as_it_is(tmp_path):
    source = written(tmp_path / "in.sacr", "{a Zoé} rit.")
    before = written(tmp_path / "out.txt", reading.read(source, FRENCH).text).stat()
    convert(source, tmp_path / "out.ann")
    assert (tmp_path / "out.txt").stat().st_ino == before.st_ino
    assert reading.read(tmp_path / "out.ann", FRENCH).spans() == [(0, 3)]


def test_sacr_obeys_its_editor_and_says_what_it_cannot_hold(tmp_path):
    text = "# Zoé {rit}\nPaul et\n\nLuc"
    labelled = [(2, 5, "Zoé d'Art", "PER"), (12, 16, "p", "PER"), (12, 24, "both", "PER")]
    losses = convert(saved(annotated("b", text, labelled), tmp_path), tmp_path / "out.sacr")
    *paragraphs, setting = (tmp_path / "out.sacr").read_text(encoding="utf-8").split("\n\n")
    assert paragraphs == ['＃ {Zoe_d_Art:EN="p PER" Zoé} (rit)', '{p:EN="p PER" Paul} et', "Luc"]
    assert setting.startswith("#")
    assert re.search("no escape.*: 3 .*cannot hold 1 mentions", " ".join(losses))


def test_convert_overwrites_nothing(cli, tmp_path):
    mine = written(tmp_path / "out.txt", "Mes notes.")
    for target in (mine, tmp_path / "out.ann"):
        done = cli("convert", STORIES / "bal.sacr", target)
        assert done.code and "out.txt: exists" in done.err
    assert list(tmp_path.iterdir()) == [mine] and mine.read_bytes() == b"Mes notes."


def test_plain_text_says_that_it_loses_the_mentions(cli, tmp_path):
    assert "holds no mentions" in cli("convert", STORIES / "bal.sacr", tmp_path / "bal.txt").err
    assert (tmp_path / "bal.txt").read_text(encoding="utf-8").startswith("La comtesse donnait un bal pour sa")
