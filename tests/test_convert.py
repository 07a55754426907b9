import re
import tempfile
from pathlib import Path

import pytest
import udapi
from hypothesis import given
from hypothesis import strategies as st

from lcr.convert import convert
from lcr.document import annotated
from lcr.formats import entities, reading
from tests.support import STORIES, partition, written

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
        back = reading.read(target)
    assert partition(back) == partition(document)
    assert back.text == document.text or suffix == ".conll"


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_real_text_survives_each_format(shared, tmp_path, suffix):
    source = shared / "sacr-samples" / "Sarrasine.sacr"
    convert(source, tmp_path / f"out{suffix}")
    assert partition(reading.read(tmp_path / f"out{suffix}")) == partition(reading.read(source))


@given(documents())
def test_udapi_finds_our_chains(document):
    with tempfile.TemporaryDirectory() as folder:
        convert(saved(document, Path(folder)), Path(folder, "out.conllu"))
        loaded = udapi.Document()
        loaded.from_conllu_string(Path(folder, "out.conllu").read_text(encoding="utf-8"))
    theirs = [sorted("".join(w.form for w in m.words) for m in e.mentions) for e in loaded.coref_entities]
    letters = "".join(document.text.split())
    assert sorted(theirs) == sorted(sorted(letters[a:b] for a, b in chain) for chain in partition(document))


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
