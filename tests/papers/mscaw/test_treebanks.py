import shutil
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lcr.errors import LcrError
from lcr.formats import reading
from lcr.language.treebanks import raw_words
from lcr.papers.mscaw.corefud import read_treebank
from lcr.papers.mscaw.texts import Syntax
from tests.support import FRENCH, TREEBANKS, definitions, written

ENGLISH = TREEBANKS / "en_tales" / "en_tales-corefud-dev.conllu"


def conllu(*words):
    """Each word is `id form governor relation entity`."""
    rows = ("{}\t{}\t_\t_\t_\t_\t{}\t{}\t_\tEntity={}".format(*word.split()) for word in words)
    return "\n".join(rows).replace("Entity=_", "_") + "\n\n"


def heads(text):
    forms = text.words.forms
    return {" ".join(forms[m.first : m.last + 1]): forms[m.head] for m in text.learnable()}


def test_a_coordination_and_its_parts_get_three_heads():
    (text,) = read_treebank(ENGLISH, FRENCH)
    assert heads(text).items() >= {"Henry and Emma": "and", "Henry": "Henry", "Emma": "Emma"}.items()
    assert (text.losses()["shared_head"], text.with_plain_heads().losses()["shared_head"]) == (0, 1)


@pytest.mark.parametrize(
    ("governors", "relations", "head"),
    [
        ([-1, 2, 0, 4, 0], "root punct conj cc conj", 3),  # Tom, Dick and Harry
        ([-1, 2, 0], "root punct conj", 1),  # Tom, Dick
        ([-1, 0, 0], "root cc conj", 1),  # Tom and Mary, in UD version 1
        ([-1, 2, 0, 4, 2], "root case nmod cc conj", 0),  # friends of Tom and Mary
        ([1, -1, 3, 1], "cc root cc conj", 2),  # both Tom and Mary
    ],
)
def test_only_the_heads_own_coordination_moves_it(governors, relations, head):
    syntax = Syntax(governors, relations.split(), [int(governor >= 0) for governor in governors])
    assert syntax.mention(0, len(governors) - 1, 0).head == head


def test_lost_mentions_are_counted_and_stay_in_the_key(tmp_path):
    source = conllu(
        "1 old 2 amod (e1(e4[1/2])", "2 Tom 0 root (e2)e1)", "2.1 _ _ _ (e2)", "3 there 2 advmod (e4[2/2]--1)"
    )
    (text,) = read_treebank(written(tmp_path / "a.conllu", source), FRENCH)
    assert text.losses() == {"zero": 1, "discontinuous": 1, "shared_head": 1}
    assert len(text.key()) == 4 and heads(text) == {"Tom": "Tom"}


@pytest.mark.parametrize(
    "name", ["en_gum/dev.conllu", "no_narc/dev.conllu", "es_ancora/dev.conllu", "ru_rucor/dev.conllu"]
)
def test_every_bracket_of_a_real_file_is_in_the_key(shared, name):
    path = shared / "upstream" / "multilingual" / name
    rows = path.read_text(encoding="utf-8").split("\n")
    entities = "".join(
        cell for row in rows for cell in row.split("\t")[-1].split("|") if cell[:7] == "Entity="
    )
    later_parts = sum(entities.count(f"[{part}/") for part in range(2, 9))
    texts = read_treebank(path, FRENCH)
    assert 0 <= entities.count("(") - sum(len(text.key()) for text in texts) <= later_parts
    assert sum(text.losses()["zero"] for text in texts) == (780 if "es_" in name else 0)


def test_democrat_has_the_chains_that_our_other_reader_finds(shared):
    path = shared / "upstream/multilingual/fr_democrat/test.conll"
    sizes = [
        size
        for text in read_treebank(path, FRENCH)
        for size in Counter(m.chain for m in text.mentions).values()
    ]
    assert Counter(sizes) == Counter(Counter(reading.read(path, FRENCH).chains()).values())


@pytest.mark.parametrize(
    "saved",
    [
        lambda s: s.encode("utf-16"),
        lambda s: s.replace("\n", " \r\n"),
        lambda s: "\n\n" + s.replace("\n\n", "\n\n\n").rstrip(),
    ],
)
def test_a_file_as_people_save_it(tmp_path, saved):
    copy = written(tmp_path / "a.conllu", saved(ENGLISH.read_text(encoding="utf-8")))
    assert read_treebank(copy, FRENCH)[0].record() == read_treebank(ENGLISH, FRENCH)[0].record()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("1 Tom\n", "line 1: not a CoNLL-U row"),
        (conllu("1 Tom 0 root e1)"), "not opened"),
        (conllu("1 Tom 0 root (e1"), "never closed"),
        (conllu("1 Tom 0 _ (e1)"), "no dependency trees"),
        (conllu("1 Tom 2 nsubj _", "2 ran 1 root _"), "cycle"),
        (conllu(*["1 Tom 0 root _"] * 2001), "over the limit"),
    ],
    ids=range(6),
)
def test_a_broken_file_says_why(tmp_path, source, message):
    with pytest.raises(LcrError, match=message):
        read_treebank(written(tmp_path / "a.conllu", source), FRENCH)


def test_a_corefud_release_and_a_lone_file_are_split(tmp_path):
    shutil.copytree(TREEBANKS / "en_tales", tmp_path / "data" / "CorefUD_English-Tales")
    shutil.copytree(TREEBANKS / "es_tales", tmp_path / "es_tales")
    datasets = definitions("mscaw/prepare_treebanks").datasets
    sizes = {found.name: (len(found.train), len(found.test)) for found in datasets(tmp_path, 0.33, FRENCH)}
    assert sizes == {"en_tales": (3, 1), "es_tales": (2, 1)}


def test_raw_text_is_cut_as_the_treebanks_are():
    assert (
        raw_words("I’m sure Tom's dog didn't. J'ai l'air", FRENCH).forms
        == "I 'm sure Tom 's dog did n't . J' ai l' air".split()
    )


@given(st.text("anstdIй'’ -.\n"))
def test_raw_words_cover_the_text_once(text):
    words = raw_words(text, FRENCH)
    assert (words.starts < words.ends).all()
    assert "".join(text[a:b] for a, b in zip(words.starts, words.ends, strict=True)) == "".join(text.split())
