import pytest
from hypothesis import given
from hypothesis import strategies as st

from lcr import LcrError
from lcr.formats.cast_list import CastRow, read_cast, unused_columns
from lcr.formats.tables import read_table, write_table
from tests.support import table, written

CAST = [CastRow("Hélène", ("Mme Roux", "Lena"), "female"), CastRow("Paul")]
TYPED = {
    "tsv": "name\taliases\tgender\nHélène\tMme Roux | Lena\tfemale\nPaul\t\t\n",
    "csv": 'Name,Aliases,Gender\r\nHélène,"Mme Roux, Lena",F\r\nPaul,,\r\n'.encode("utf-8-sig"),
    "french excel": "Roman;;\n;;\nNom;Alias;Genre\nHélène;Mme Roux | Lena;Femme\n;;\nPaul;;\n".encode(
        "cp1252"
    ),
    "nicknames": "Nom;Surnoms;Autres noms;Genre\nHélène;Mme Roux;Lena;F\nPaul;;;\n",
    "a column an alias": "nom\tsexe\talias\t\n Hélène \tf\tMme\xa0Roux\tLena\nPaul\n".encode("utf-16"),
}


@pytest.mark.parametrize("content", TYPED.values(), ids=TYPED)
def test_a_cast_list_as_people_type_it(tmp_path, content):
    path = written(tmp_path / "cast.csv", content)
    assert read_cast(path) == CAST and not unused_columns(path)


def test_a_column_that_is_not_read_is_named(cli, tmp_path):
    cast = written(tmp_path / "cast.csv", "Nom;Âge;Vide;Genre;Sexe\nPaul;20;;m;f\n")
    book = written(tmp_path / "b.sacr", "{a Paul} rit.")
    done = cli("resolve", book, "--gold-chains", "--cast", cast, "--out", tmp_path)
    assert "columns 'Âge', 'Sexe'" in done.err


def test_an_id_is_not_taken_for_a_name(tmp_path):
    path = written(tmp_path / "cast.csv", "Character,Aliases,Named at\n1,Lena,12 345\n")
    assert read_cast(path) == [CastRow("Lena", ("Lena",), named_at=12345)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Hélène,Lena\n", "no header row"),
        ("name,aliases\n", "lists no character"),
        ("name,gender\nPaul,m\nHélène,fem\n", "line 3: 'fem' is no gender"),
    ],
)
def test_a_cast_list_that_cannot_be_understood(tmp_path, content, cause):
    with pytest.raises(LcrError, match=cause):
        read_cast(written(tmp_path / "cast.csv", content))


@given(st.lists(st.text("=+-@'\",;é1a", min_size=1, max_size=6), min_size=1, max_size=5))
def test_no_cell_is_a_formula_and_each_reads_back(tmp_path, cells):
    path = written(tmp_path / "t.tsv", write_table(["text", "n"], [(cell, 1) for cell in [*cells, "é"]]))
    assert not any(cell[0] in "=+-@" for cell in table(path).text)
    rows = read_table(path, lambda names: "text" in names, "text")
    assert [row["text"] for _, row in rows] == [*cells, "é"]
