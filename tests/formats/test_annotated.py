import re

import pytest

from lcr import LcrError
from lcr.formats import reading
from tests.support import chains_of_words, written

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
    return reading.read(written(tmp_path / f"b{suffix}", content.encode(encoding)))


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


def test_real_sacr_files_keep_each_mention(shared):
    for path in (shared / "sacr-samples").iterdir():
        document = reading.read(path)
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
    assert len(reading.read(path).mentions) == pytest.approx(len(spans), rel=0.005)


def test_democrat_has_a_mention_for_each_bracket(shared):
    for path in (shared / "upstream" / "multilingual" / "fr_democrat").iterdir():
        rows = [row for row in path.read_text(encoding="utf-8").splitlines() if row and row[0] != "#"]
        document = reading.ANNOTATED[".conll"](path)
        opened = sum(row.split("\t")[-1].count("(") for row in rows)
        assert len(document.mentions) == pytest.approx(opened, rel=0.005)
