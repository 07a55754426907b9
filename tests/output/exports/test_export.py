import shlex
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

import lcr
from lcr.output.exports.layout import closest_ties, placed
from lcr.output.exports.method import method
from lcr.output.exports.named_text import with_names
from lcr.output.exports.tei import tei
from tests.support import STORY, as_marked, written

TEI = {"t": "http://www.tei-c.org/ns/1.0"}


@pytest.fixture
def folder(story, cli, tmp_path):
    cast = written(tmp_path / "ma liste.csv", "name,aliases\n<b>&Jul\x1bien,Julien\n")
    cli("resolve", STORY, "--out", tmp_path, "--cast", cast, "--window", 20)
    return tmp_path / STORY.stem


def labels(path):
    return {element.text for element in etree.parse(path).iter("{*}text")}


def test_the_figures_keep_the_top_characters_as_text(cli, folder):
    assert cli("export", folder, "--top", 3).code == 0
    for name in ("network.svg", "presence.svg"):
        found = labels(folder / "export" / name)
        assert {"Marguerite", "capitaine Lenoir"} <= found and "Bastien" not in found
        assert any(label.startswith("<b>&Jul") for label in found)
    cli("export", folder, "--min-weight", 15)
    heavy = [weight for *_, weight in lcr.load(folder).network().edges(data="weight") if weight >= 15]
    assert len(etree.parse(folder / "export" / "network.svg").findall("{*}line")) == len(heavy) > 0


def test_the_tei_has_the_text_every_mention_and_every_turn(story):
    root = etree.fromstring(tei(story))
    assert "".join(root.find(".//t:body", TEI).itertext()).split() == story.text.split()
    marks = root.xpath("//t:body//t:persName | //t:rs", namespaces=TEI)
    assert [("".join(own.itertext()), own.get("ref")) for own in marks] == [
        (story.text[m.start : m.end], f"#c{m.character}") for m in story.mentions
    ]
    assert len(root.xpath("//t:said[not(@prev)]", namespaces=TEI)) == len(story.quotes)
    assert "répondit Mme Aubert" not in "".join(root.xpath("//t:said//text()", namespaces=TEI))
    pointers = set(root.xpath("//@ref | //@who | //@toWhom | //@next | //@prev"))
    assert pointers <= {f"#{own}" for own in root.xpath("//@xml:id")}
    assert root.xpath("//t:head/text()", namespaces=TEI) == [chapter.title for chapter in story.chapters]


def test_pronouns_become_names():
    book = as_marked(
        "Alors [Jean|a] dit qu'[il|a] [s'|a]en va, [lui|a] [qui|a] rit. "
        "[Sa|a] vie, cria-t-[il|a], [j'|a]y tiens."
    )
    assert (
        with_names(book)
        == "Alors Jean dit que [Jean] s'en va, [Jean] qui rit. [de Jean] vie, cria [Jean], [Jean] y tiens."
    )


def test_the_methods_command_makes_the_result_again(cli, folder, tmp_path, monkeypatch):
    cli("export", folder)
    paragraph, _, command = (folder / "export" / "method.txt").read_text(encoding="utf-8").splitlines()
    assert "accurate" in paragraph and "20 words" in paragraph and str(tmp_path) not in paragraph + command
    for source in (STORY, folder / "cast.csv"):
        written(tmp_path / "again" / source.name, source.read_bytes())
    monkeypatch.chdir(tmp_path / "again")
    assert cli(*shlex.split(command)[1:]).code == 0
    for name in ("characters.tsv", "mentions.tsv", "network.tsv"):
        assert (tmp_path / "again" / "out" / STORY.stem / name).read_bytes() == (folder / name).read_bytes()


def test_an_edited_figure_is_kept(cli, folder):
    cli("export", folder)
    written(folder / "export" / "network.svg", "mine")
    assert "network.edited.svg" in cli("export", folder).err
    assert [path.read_bytes() for path in folder.glob("export/*.edited.*")] == [b"mine"]


def test_a_book_with_no_characters(cli, tmp_path):
    cli("resolve", written(tmp_path / "rain.txt", "La pluie tombait."), "--out", tmp_path)
    assert cli("export", tmp_path / "rain").code == 0
    assert "No tie to show." in labels(tmp_path / "rain" / "export" / "network.svg")


@given(st.lists(st.integers(1, 500), min_size=66, max_size=66))
def test_twelve_characters_who_all_meet_are_drawn_with_few_ties_and_apart(weights):
    graph = nx.Graph(
        (*pair, {"weight": own}) for pair, own in zip(combinations(range(12), 2), weights, strict=True)
    )
    kept, boxes = closest_ties(graph), np.full((12, 2), (120.0, 50.0))
    assert kept.number_of_edges() <= 36 and not list(nx.isolates(kept))
    assert all(
        (abs(one - other) >= (119, 49)).any()
        for one, other in combinations(placed(kept, boxes, (860, 560)), 2)
    )


def test_the_tei_keeps_pers_name_for_proper_nouns():
    root = etree.fromstring(tei(as_marked("Alors [Jean|a] vit [le curé|b], et [ils|c] rirent.")))
    assert set(root.xpath("//t:persName/text()", namespaces=TEI)) == {"Jean"}
    assert set(root.xpath("//t:listPerson//t:note/text()", namespaces=TEI)) == {"le curé", "ils"}


def test_the_gexf_graph_has_only_the_attributes_of_its_schema(folder):
    assert set(etree.parse(folder / "network.gexf").find("{*}graph").attrib) == {"defaultedgetype", "mode"}


def test_the_method_names_every_volume_and_option_and_no_private_folder(folder):
    result = lcr.load(folder)
    result.run["inputs"] = [
        {"file": f"/home/me/{name}", "sha256": "0"} for name in ("a/t.txt", "b/t.txt", "b/t.epub")
    ]
    result.run["parameters"] |= {"strategy": "/home/me/mine.py:cautious", "encoder": "/home/me/xlmr"}
    result.run["parser"] = "fr_core_news_lg 3.8.0"
    text = method(result, folder)
    assert "/home" not in text and "lcr resolve a/t.txt b/t.txt b/t.epub --join" in text
    assert {"--strategy=mine.py:cautious", "--encoder=xlmr", "--parser=fr_core_news_lg"} <= set(text.split())
