import hashlib
import json
import os
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import networkx as nx
import pytest

import lcr
from lcr.formats import reading
from tests.support import FRENCH, STORIES, STORY, TINY_MODEL, epub, partition, table, tei, who, written

TEXT = STORY.read_text(encoding="utf-8")


def test_the_storys_cast(story):
    heroine = story.characters[0]
    assert (heroine.name, heroine.gender, heroine.number) == ("Marguerite", "female", "singular")
    assert who(story, "Elle avait vingt-deux ans", "Elle") == heroine
    assert who(story, "Il leva la tête", "Il").name == "Bastien"
    wife, doctor = (
        who(story, "répondit Mme Aubert", "Mme Aubert"),
        who(story, "Le docteur Aubert", "Le docteur Aubert"),
    )
    assert (wife.gender, doctor.gender) == ("female", "male")


def test_the_fast_model_finds_the_same_main_characters(story):
    fast = lcr.resolve(STORY, model="fast", progress=False)
    assert fast.run["model"]["encoder"]["name"] != story.run["model"]["encoder"]["name"]
    assert fast.characters[0].name == "Marguerite"
    assert who(fast, "Il leva la tête", "Il").name == "Bastien"


def test_the_result_folder(story, cli, tmp_path):
    done = cli("resolve", STORY, "--out", tmp_path, "--window", 10, "--chapters", "1-2")
    folder = tmp_path / STORY.stem
    assert done.code == 0 and "Marguerite" in done.out and str(folder / "reader.html") in done.out
    text, mentions = (folder / "text.txt").read_bytes().decode(), table(folder / "mentions.tsv")
    assert (
        list(mentions)
        == "start end character text kind confidence chapter paragraph sentence alias follows heading".split()
    )
    assert [text[row.start : row.end] for row in mentions.itertuples()] == mentions.text.tolist()
    assert mentions.confidence.between(0, 1).all() and set(mentions.chapter) >= {1, 2, 3}
    characters = table(folder / "characters.tsv").set_index("character")
    assert characters.mentions.is_monotonic_decreasing
    assert characters.mentions.to_dict() == mentions.character.value_counts().to_dict()
    assert table(folder / "presence.tsv").mentions.sum() == len(mentions)
    graph = nx.read_gexf(folder / "network.gexf")
    assert graph.size("weight") == table(folder / "network.tsv").weight.sum() > 0
    assert graph.size("weight") == story.network(window=10, chapters=(1, 2)).size("weight")
    run = json.loads((folder / "run.json").read_bytes())
    assert run["inputs"][0]["sha256"] == hashlib.sha256(STORY.read_bytes()).hexdigest()
    assert run["network"] == {
        "window": 10,
        "min_mentions": 5,
        "chapters": [1, 2],
        "groups": False,
        "kind": "presence",
        "walk_ons": False,
    }
    loaded = lcr.load(folder)
    for field in ("mentions", "characters", "quotes", "aliases", "follows", "standing", "questions"):
        assert getattr(loaded, field) == getattr(story, field)
    aliases = table(folder / "aliases.tsv").set_index("alias")
    assert aliases.mentions["Marguerite"] == (mentions.alias == "Marguerite").sum() > 5
    assert (aliases.name["Julien Morel"], aliases.name["M. Aubert"]) == ("Julien", "docteur Aubert")


def test_frames_and_the_notebook_display(story):
    assert len(story.mentions_frame()) == story.characters_frame().mentions.sum() == len(story.mentions)
    assert "<td>Marguerite</td>" in story._repr_html_()


PARAGRAPHS = "".join(f"<p>{paragraph}</p>" for paragraph in TEXT.split("\n\n"))
SAME_BOOK = {
    "b.txt": TEXT.replace("'", "’").replace("— ", "--").replace("\n", "\r\n").encode("cp1252"),
    "b.epub": epub({"a": PARAGRAPHS}),
    "b.xml": tei(PARAGRAPHS),
}


@pytest.mark.parametrize("name", SAME_BOOK)
def test_the_same_book_in_another_file_has_the_same_chains(story, tmp_path, name):
    assert lcr.resolve(written(tmp_path / name, SAME_BOOK[name]), progress=False).mentions == story.mentions


def test_a_book_with_no_paragraph_break(story):
    result = lcr.resolve(" ".join(TEXT.split()), progress=False)
    assert result.characters[0].name == "Marguerite"
    assert len(result.mentions) == pytest.approx(len(story.mentions), rel=0.05)


def test_joined_volumes_have_one_cast(story, cli, tmp_path):
    first, heading, second = TEXT.partition("CHAPITRE III")
    volumes = written(tmp_path / "1.txt", first), written(tmp_path / "2.txt", heading + second)
    assert cli("resolve", *volumes, "--join", "--out", tmp_path / "out").code == 0
    result = lcr.load(tmp_path / "out" / "1")
    assert partition(result) == partition(story) and len(result.chapters) == 3


def test_gold_mentions_are_kept(cli, tmp_path):
    assert cli("resolve", STORIES / "bal.sacr", "--gold-mentions", "--out", tmp_path).code == 0
    assert lcr.load(tmp_path / "bal").spans() == reading.read(STORIES / "bal.sacr", FRENCH).spans()
    assert "holds no mentions" in cli("resolve", STORY, "--gold-mentions", "--out", tmp_path).err


@pytest.mark.parametrize("text", ["La pluie tombait. Le vent soufflait sur la lande.", "..."])
def test_a_text_with_no_characters_gives_empty_tables(cli, tmp_path, text):
    assert cli("resolve", written(tmp_path / "rain.txt", text), "--out", tmp_path).code == 0
    assert all(table(path).empty for path in (tmp_path / "rain").glob("*.tsv"))
    assert lcr.load(tmp_path / "rain").characters == []


def assert_one_line(done, name):
    assert done.code != 0 and len(done.err.splitlines()) == 1 and str(name) in done.err


@pytest.mark.parametrize("content", [b"", b" \r\n", bytes(range(256)) * 8, None])
def test_a_bad_book_gets_one_line_and_no_result(cli, tmp_path, content):
    book = tmp_path / "book.txt" if content is None else written(tmp_path / "book.txt", content)
    assert_one_line(cli("resolve", book, "--out", tmp_path / "out"), book)
    assert not (tmp_path / "out").exists()


def test_a_folder_that_cannot_be_written(cli, tmp_path):
    out = written(tmp_path / "file", "a") / "out"
    assert_one_line(cli("resolve", STORY, "--out", out), out)


@pytest.mark.parametrize("option", ["--model", "--encoder", "--device", "--cast", "--chapters"])
def test_a_bad_option_gets_one_line_and_no_result(cli, tmp_path, option):
    assert_one_line(cli("resolve", STORY, "--out", tmp_path / "out", option, tmp_path / "none"), "none")
    assert not (tmp_path / "out").exists()


def test_an_encoder_that_cannot_be_downloaded(tmp_path):
    offline = os.environ | {"HF_HOME": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1"}
    command = [sys.executable, "-m", "lcr", "resolve", STORY, "--out", tmp_path / "out"]
    done = subprocess.run(command, env=offline, capture_output=True, text=True)
    assert done.returncode == 1 and len(done.stderr.splitlines()) == 1
    assert "xlm-roberta-large cannot be downloaded" in done.stderr and not (tmp_path / "out").exists()


def test_a_failed_write_leaves_the_earlier_result(story, cli, tmp_path, monkeypatch):
    cli("resolve", STORY, "--out", tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}

    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full_disk)
    assert_one_line(cli("resolve", STORY, "--out", tmp_path), "No space left")
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before


def test_a_new_run_keeps_what_the_user_added_or_edited(story, cli, tmp_path):
    folder = tmp_path / STORY.stem
    cli("resolve", STORY, "--out", tmp_path)
    for edit in ("first", "second"):
        written(folder / "mentions.tsv", edit)
        written(folder / "notes" / f"{edit}.md", edit)
        cli("resolve", STORY, "--out", tmp_path)
    kept = ("mentions.edited.tsv", "mentions.edited-2.tsv", "notes/first.md", "notes/second.md")
    assert [(folder / name).read_bytes() for name in kept] == [b"first", b"second"] * 2


@pytest.mark.parametrize(
    "path", ["missing.pdf", "Mon roman.DOC", "a.pages", "books/Le Rouge", r"C:\Livres\un", "~/un", "b.txt\n"]
)
def test_a_string_that_is_plainly_a_path_is_not_resolved(path):
    with pytest.raises(lcr.LcrError, match="not read|cannot be read"):
        lcr.resolve(path)


@pytest.mark.parametrize("text", ["Il rit.", "Jeanne", "Il/elle rit.", "Il rit...puis", "M.Roux"])
def test_a_short_string_is_a_text(text):
    assert lcr.resolve(text, model=TINY_MODEL, progress=False).text == text


def test_the_summary_counts_the_words_left_out(cli, tmp_path):
    book = written(tmp_path / "shelf" / "b.xml", tei("<p>Il rit<note>Il a tort, ici.</note>.</p>"))
    written(book.with_name("scan.pdf"), "%PDF")
    done = cli("resolve", book, "--model", TINY_MODEL, "--out", tmp_path)
    assert re.search(r"^5 words left out: [^,]+ \(4\), [^,]+ \(1\)$", done.out, re.MULTILINE)
    done = cli("resolve", book.parent, "--model", TINY_MODEL, "--out", tmp_path)
    assert "5 words left out" in done.out and "scan.pdf" in done.err
    assert table(tmp_path / "books.tsv").words_left_out.tolist() == [5]
    assert "5 words left out" in cli("convert", book, tmp_path / "b.txt").err


def test_a_name_that_xml_forbids_leaves_the_network_readable(cli, tmp_path):
    cast = written(tmp_path / "cast.csv", "name,aliases\nJul\x1bien\uffff,Julien\n")
    book = written(tmp_path / "b.sacr", "{a Julien} rit.")
    cli("resolve", book, "--gold-chains", "--cast", cast, "--min-mentions", 1, "--out", tmp_path)
    assert nx.read_gexf(tmp_path / "b" / "network.gexf").nodes["1"]["label"] == "Julien"


def test_the_version(cli):
    assert cli("--version") == (0, f"lcr {version('lcr')}\n", "")


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "lcr", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "resolve" in done.stdout
    assert not {"torch", "numpy", "pandas"} & {line.split()[-1] for line in done.stderr.splitlines()}


def test_the_locale_does_not_matter(story, tmp_path):
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    subprocess.run(
        [sys.executable, "-m", "lcr", "resolve", STORY, "--out", tmp_path], env=ascii_only, check=True
    )
    assert lcr.load(tmp_path / STORY.stem).characters == story.characters
