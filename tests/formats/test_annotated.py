import re
import unicodedata

import pytest

from lcr import LcrError
from lcr.formats import reading
from tests.support import FRENCH, chains_of_words, written

TEXT = "Zoé voit son père. Il rit."
CHAINS = [["Zoé", "son"], ["son père", "Il"]]
WORDS = ["Zoé", "voit", "son", "père", ".", "Il", "rit", "."]
ENTITIES = ["(a-person)", "", "(b-person(a-person)", "b)", "", "(b-person)", "", ""]
BRACKETS = ["(1)", "-", "(2|(1)", "2)", "-", "(2)", "-", "-"]
FILES = {
    ".sacr": '#COLOR:a=red\n\n{a Zoé} voit {b:EN="p PER" {a son}\npère}. {b Il} rit.\n',
    ".conllu": "# global.Entity = eid-etype\n"
    + "".join(
        f"{n}\t{word}\t_\t_\t_\t_\t0\t_\t_\t{'Entity=' + entity if entity else '_'}\n"
        for n, (word, entity) in enumerate(zip(WORDS, ENTITIES, strict=True), 1)
    ),
    ".conll": "#begin document (d); part 0\n"
    + "".join(f"d 0 {n} {word} - {BRACKETS[n]}\n" for n, word in enumerate(WORDS)),
    ".ann": "T1\tPerson 0 3\tZoé\nT2\tPerson 9 17\tson père\nT3\tPerson 9 12\tson\nT4\tPerson 19 21\tIl\n"
    "R1\tCoreference Arg1:T3 Arg2:T1\n*\tCoreference T2 T4\n",
    ".entities": "byte_onset\tbyte_offset\tcat\tCOREF_name\n"
    "0\t3\tPER\ta\n9\t17\tPER\tb\n9\t12\tPER\ta\n19\t21\tPER\tb\n",
}


def read(tmp_path, suffix, content, encoding="utf-8"):
    written(tmp_path / "b.txt", TEXT.encode(encoding))
    return reading.read(written(tmp_path / f"b{suffix}", content.encode(encoding)), FRENCH)


@pytest.mark.parametrize("suffix", FILES)
@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", " \r\n")],
)
def test_each_format_as_editors_save_it(tmp_path, suffix, encoding, line_end):
    document = read(tmp_path, suffix, FILES[suffix].replace("\n", line_end) + line_end, encoding)
    assert chains_of_words(document) == CHAINS


@pytest.mark.parametrize("separator", [";", ","])
def test_entities_saved_by_a_spreadsheet(tmp_path, separator):
    content = "Mes mentions\n\t\t\t\n" + FILES[".entities"].upper() + "\t\t\t\n"
    assert chains_of_words(read(tmp_path, ".entities", content.replace("\t", separator))) == CHAINS


@pytest.mark.parametrize(
    ("suffix", "right", "wrong", "line"),
    [
        (".sacr", "Il}", "Il", 4),
        (".sacr", "rit", "rit}", 4),
        (".conllu", "Entity=b)", "_", 4),
        (".conllu", "voit\t_", "voit", 3),
        (".conll", "(2)", "3)", 7),
        (".ann", "9 17", "8 16", 2),
        (".ann", "Arg1:T3", "Arg1:T9", 5),
        (".entities", "19\t21", "19\t99", 5),
    ],
)
def test_a_broken_file_gives_its_line(tmp_path, suffix, right, wrong, line):
    with pytest.raises(LcrError, match=rf"b\{suffix}, line {line}:"):
        read(tmp_path, suffix, FILES[suffix].replace(right, wrong))


def conllu(*rows):
    """Each row is an ID, a word and maybe an `Entity`."""
    cells = [[*row.split(), ""] for row in rows]
    lines = (f"{n}\t{word}" + "\t_" * 7 + f"\tEntity={entity}\n" for n, word, entity, *_ in cells)
    return "# global.Entity = eid-etype-head-other\n" + "".join(lines)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (["1 Vino", "1.1 _ (a-person", "2 el", "3 rey a)"], ["el rey"]),
        (["0.1 _ (a-person", "1 el", "2 rey", "2.1 _ a)", "3 vino"], ["el rey"]),
        (["1 Vino", "1.1 _ (a-person", "1.2 _ a)", "2 ayer"], []),
        (["1 Vino", "1.1 _ (a-person)", "2 ayer"], []),
        (["1-2 del", "1 de", "1.1 _ (a-person", "2 el", "3 rey a)"], ["del rey"]),
        (["1-2 del", "1 de", "1.1 _ (a-person)", "2 el", "3 rey"], []),
        (["1 Vino", "1.1 _ (a[1/2]-person)", "2 ayer", "3 el (a[2/2]-person", "4 rey a[2/2])"], ["el rey"]),
        (["1 El (a[1/2]-person)", "2 vino", "3 mismo (a[2/2]-person)"], ["El"]),
    ],
)
def test_an_empty_node_adds_no_word_to_a_mention(tmp_path, rows, words):
    assert sum(chains_of_words(read(tmp_path, ".conllu", conllu(*rows))), []) == words


@pytest.mark.parametrize(
    ("suffix", "content"),
    [
        (".conllu", conllu("1 Zoé (a-person-1)", "2 voit", "3 son (a--1)", "4 père (b--1)")),
        (".entities", "byte_onset,byte_offset,cat,COREF_name\n0,3,PER,a\n9,12,,a\n13,17,,b\n"),
    ],
)
def test_a_mention_with_no_type_is_a_persons_only_if_its_chain_is(tmp_path, caplog, suffix, content):
    document = read(tmp_path, suffix, content)
    assert len(document.mentions) == 3 and not caplog.text
    assert chains_of_words(document.persons_only()) == [["Zoé", "son"]]


@pytest.mark.parametrize("suffix", [".conllu", ".conll", ".entities"])
def test_a_file_with_no_type_at_all_is_kept_whole_and_says_so(tmp_path, caplog, suffix):
    document = read(tmp_path, suffix, re.sub("person|PER", "", FILES[suffix]))
    assert chains_of_words(document.persons_only()) == CHAINS
    assert f"b{suffix}: has no entity types" in caplog.text


def test_a_file_with_no_person_says_what_it_has(tmp_path, caplog):
    assert not read(tmp_path, ".ann", FILES[".ann"].replace("Person", "Entite")).persons_only().mentions
    assert "no mention has the type of a person, only ENTITE" in caplog.text


@pytest.mark.parametrize(
    "name",
    "Coref COREFERENCE Coréférence coref_chain Equiv IDENT sameAs is-alias-of Anaphore_pronominale".split(),
)
def test_a_relation_named_for_coreference_joins(tmp_path, name):
    assert chains_of_words(read(tmp_path, ".ann", FILES[".ann"].replace("Coreference", name))) == CHAINS


@pytest.mark.parametrize(
    "name",
    """Confident_de President_of Identifies Same_family sameplace Equivoque Non_coreferent Near-identity
    Anaphore_associative BridgingAnaphora Coref_part Parent_de""".split(),
)
def test_any_other_relation_joins_no_one_and_is_named(tmp_path, caplog, name):
    assert len(read(tmp_path, ".ann", FILES[".ann"].replace("Coreference", name)).characters) == 4
    assert f"not read as coreference: {name}" in caplog.text


@pytest.mark.parametrize("suffix", reading.STANDOFF)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(("saved_mark", "counted_mark"), [("", ""), ("\ufeff", ""), ("\ufeff", "\ufeff")])
@pytest.mark.parametrize(("saved_end", "counted_end"), [("\n", "\n"), ("\r\n", "\n"), ("\r\n", "\r\n")])
def test_offsets_however_their_tool_counted(
    tmp_path, suffix, form, saved_mark, counted_mark, saved_end, counted_end
):
    clean, names = "Zoé a été là.\n\nSon père dort.\nIrénée aussi.\n", ["Zoé", "Son père", "Irénée"]
    text, *words = (unicodedata.normalize(form, own) for own in (clean, *names))
    counted = counted_mark + text.replace("\n", counted_end)
    spans = [(n, counted.index(word), counted.index(word) + len(word), word) for n, word in enumerate(words)]
    content = {
        ".ann": "".join(f"T{n}\tPER {a} {b}\t{word}\n" for n, a, b, word in spans),
        ".entities": "byte_onset,byte_offset,cat,COREF\n"
        + "".join(f"{a},{b},PER,{n}\n" for n, a, b, _ in spans),
    }
    written(tmp_path / "b.txt", saved_mark + text.replace("\n", saved_end))
    document = reading.read(written(tmp_path / f"b{suffix}", content[suffix]), FRENCH)
    assert document.text == clean and chains_of_words(document) == [[name] for name in names]


def test_offsets_into_a_text_that_was_edited_are_not_read_in_silence(tmp_path, caplog):
    written(tmp_path / "b.txt", f"« {TEXT}")
    reading.read(written(tmp_path / "b.entities", FILES[".entities"]), FRENCH)
    assert "was the .txt edited?" in caplog.text


def test_real_sacr_files_keep_each_mention(shared):
    for path in (shared / "sacr-samples").iterdir():
        document = reading.read(path, FRENCH)
        opened = path.read_text(encoding="utf-8").count("{")
        assert len(document.mentions) + len(document.cuts) == opened
        assert 0 < len(document.persons_only().mentions) < opened
        assert not re.search("[{}]|#COLOR", document.text)


@pytest.mark.parametrize("name", ["en_gum", "no_narc", "ru_rucor"])
def test_corefud_has_the_mentions_that_udapi_finds(shared, name):
    import udapi

    path = next((shared / "upstream" / "multilingual" / name).glob("*dev*.conllu"))
    spans = {
        (mention.words[0].address(), mention.words[-1].address())
        for mention in udapi.Document(str(path)).coref_mentions
    }
    assert len(reading.read(path, FRENCH).mentions) == pytest.approx(len(spans), rel=0.005)


def test_democrat_has_a_mention_for_each_bracket(shared):
    for path in (shared / "upstream" / "multilingual" / "fr_democrat").iterdir():
        rows = [row for row in path.read_text(encoding="utf-8").splitlines() if row and row[0] != "#"]
        document = reading.ANNOTATED[".conll"](path)
        opened = sum(row.split("\t")[-1].count("(") for row in rows)
        assert len(document.mentions) == pytest.approx(opened, rel=0.005)
