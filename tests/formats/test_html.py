"""HTML, and the formats that are read as it is: EPUB, Markdown and Word."""

import io
import unicodedata
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from lcr import LcrError
from tests.formats.books import NARRATION, read, titles, under
from tests.support import STORY, epub

CLEAN = STORY.read_text(encoding="utf-8").strip()
CHAPTERS = ["CHAPITRE I", "CHAPITRE II", "CHAPITRE III"]
BODY = "".join(f"<h2>{own}</h2>" if own.isupper() else f"<p>{own}</p>\n" for own in CLEAN.split("\n\n"))


def saved(document):
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def word(text):
    document = docx.Document()
    for paragraph in text.split("\n\n"):
        document.add_paragraph(paragraph, "Heading 1" if paragraph.isupper() else None)
    return saved(document)


SAVED_AS = {
    "b.html": f"<!doctype html><title>Le Phare</title><style>p {{}}</style>{BODY}",
    "unclosed.HTM": BODY.replace("</p>", "").encode("cp1252"),
    "line breaks.html": CLEAN.replace("\n", "<br>\n"),
    "preformatted.html": f"<pre>{CLEAN}</pre>",
    "b.xhtml": f'<?xml version="1.0" encoding="UTF-8"?><html><head><title/></head><body>{BODY}</body></html>',
    "b.epub": epub({"a": BODY}),
    "b.md": CLEAN.replace("CHAPITRE", "## CHAPITRE").replace("le principe", "*le* **principe**"),
    "lists.md": CLEAN.replace("\n— ", "\n- "),
    "indented.markdown": "---\ntitle: Le Phare\n---\n\n" + CLEAN.replace("\n\n", "\n\n    "),
    "b.docx": word(CLEAN),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_every_format_gives_the_same_book(tmp_path, name):
    document = read(tmp_path, name, SAVED_AS[name])
    assert document.text == CLEAN and titles(document) == CHAPTERS


PAGES = {
    '<p>Lise<sup class="reference"><a href="#n">[1]</a></sup> rit.</p>'
    '<ol class="references"><li id="n">↑ Fort.</li></ol>': "Lise rit.",
    '<p>Lise<a href="#n"><sup>1</sup></a> rit.</p><p><a id="n"></a>1. Fort.</p>Fin.': "Lise rit.\n\nFin.",
    '<p><a href="#n">[1]</a> Lise rit.</p>': "Lise rit.",
    '<p>Voyez la lettre <a href="#l">12</a>.</p>': "Voyez la lettre 12.",
    '<h2><a href="#toc">1</a></h2><aside><p>Lise rit.</p></aside>': "1\n\nLise rit.",
    '<p><img alt="L"/>ise r<span class="pagenum">[p. 4]</span>it.</p>': "Lise rit.",
    '<ul><li><a href="#a">Le bac</a></li><li><a href="#b">La crue</a></li></ul><p>Lise rit.</p>': "Lise rit.",
    '<p><a href="#a">I,</a> <a href="#b">II,</a> <a href="#c">III</a></p><p>Lise rit.</p>': "Lise rit.",
    '<section class="pg-boilerplate"><p>The licence.</p></section><p>Lise rit.</p>': "Lise rit.",
}


@pytest.mark.parametrize(("body", "text"), PAGES.items())
def test_only_what_the_markup_shows_to_be_paratext_goes(tmp_path, body, text):
    assert read(tmp_path, "b.html", body).text == read(tmp_path, "b.epub", epub({"a": body})).text == text


def test_a_page_saved_from_a_site_loses_its_menus(tmp_path):
    document = read(tmp_path, "b.html", f"<div>Se connecter</div><main>{BODY}</main><p>Mentions légales</p>")
    assert document.text == CLEAN and [cut.reason for cut in document.cuts] == ["the site's menus"]
    assert read(tmp_path, "b.html", f"<main><p>Préface.</p></main>{BODY}").text.endswith(CLEAN)


def test_html_pages_pasted_together_are_all_read(tmp_path):
    pages = "<html><body><p>Lise rit.</p></body></html><html><body><p>Paul part.</p></body></html>"
    assert read(tmp_path, "b.html", pages).text == "Lise rit.\n\nPaul part."


def test_a_page_that_holds_the_story_is_kept_whatever_it_is_called(tmp_path):
    book = epub({"a": f'<div class="cover">{BODY}</div>'}, guide='<reference type="toc" href="a.xhtml"/>')
    assert read(tmp_path, "b.epub", book).text == CLEAN


def test_landmarks_and_the_table_of_contents_say_what_pages_are(tmp_path):
    pages = {
        name: f"<p>{title}</p><p>{NARRATION[0]}</p>" for name, title in (("a", "Le bac"), ("b", "La crue"))
    }
    pages = {"title": "<p>Le Phare</p>", **pages, "rights": "<p>Tous droits réservés.</p>"}
    pages["nav"] = (
        '<nav epub:type="toc"><a href="a.xhtml">1</a><a href="b.xhtml">2</a></nav><nav epub:type="landmarks">'
        '<a epub:type="bodymatter" href="a.xhtml"/><a epub:type="copyright-page" href="rights.xhtml"/></nav>'
    )
    navigation = '<item id="n" href="nav.xhtml" properties="nav" media-type="application/xhtml+xml"/>'
    document = read(tmp_path, "b.epub", epub(pages, manifest=navigation))
    assert (
        titles(document) == ["Le bac", "La crue"]
        and "Phare" not in document.text
        and "droits" not in document.text
    )


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_accented_member_names_need_no_flag(tmp_path, form):
    name = unicodedata.normalize(form, "é").encode()
    stand_in = "#" * len(name)
    source, stream = zipfile.ZipFile(io.BytesIO(epub({"é": "<p>Lise rit.</p>"}))), io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for member in source.namelist():
            archive.writestr(member.replace("é", stand_in), source.read(member))
    data = stream.getvalue().replace(f"OPS/{stand_in}".encode(), b"OPS/" + name)
    assert read(tmp_path, "b.epub", data).text == "Lise rit."


def test_markdown_keeps_what_only_looks_like_markup(tmp_path):
    source = "1. La crue\n\nM. de R*** lut <illisible> et [partit](x.html)[^a].\n\n[^a]: Une note."
    document = read(tmp_path, "b.md", source)
    assert document.text == "1. La crue\n\nM. de R*** lut <illisible> et partit."
    assert "Une note." in [cut.opening[:9] for cut in document.cuts]


def test_marked_headings_need_no_numbers(tmp_path):
    source = "\n\n".join(["# Le Phare", *under("## Le bac", "## La crue", "## Le retour")])
    assert titles(read(tmp_path, "b.md", source)) == ["Le bac", "La crue", "Le retour"]


def test_word_is_read_with_its_changes_accepted(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("Lise ")._p
    for change in (
        "<w:del {}><w:r><w:delText>pleure</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>rit.</w:t></w:r></w:ins>",
    ):
        paragraph.append(parse_xml(change.format(nsdecls("w"))))
    document.add_table(1, 2).cell(0, 1).text = "Paul part."
    assert read(tmp_path, "b.docx", saved(document)).text == "Lise rit.\n\nPaul part."


def test_word_gives_back_the_dash_of_turns_that_it_made_a_list(tmp_path):
    document = docx.Document()
    numbering = document.part.numbering_part.element
    design = '<w:abstractNum {} w:abstractNumId="99"><w:lvl><w:lvlText w:val="-"/></w:lvl></w:abstractNum>'
    numbering.insert(0, parse_xml(design.format(nsdecls("w"))))
    in_list = document.add_paragraph("Je pars.")._p.get_or_add_pPr().get_or_add_numPr()
    in_list.get_or_add_numId().val = numbering.add_num(99).numId
    assert read(tmp_path, "b.docx", saved(document)).text == "— Je pars."


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("b.html", "<p>Lise" + "<font>" * 300 + " rit.", "too deeply nested"),
        ("b.html", "", "is empty"),
        ("b.md", ">" * 200 + " Lise rit.", "limit of 100 levels"),
        ("b.docx", "Lise rit.", "not a readable Word document"),
        ("b.docx", epub({"a": "<p>a</p>"}), "not a readable Word document"),
        ("b.docx", epub({"a": " " * 60_000_000}), "limit of 50 MB"),
        ("b.pdf", "%PDF-1.4", "not read"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_whole_is_refused(tmp_path, name, content, cause):
    with pytest.raises(LcrError, match=cause):
        read(tmp_path, name, content)


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ('CHAPITRE I<span class="under">LA CRUE</span>', "CHAPITRE I LA CRUE"),
        ("Épisode 01<span>La crue</span>", "Épisode 01 La crue"),
        ("C<span>HAPITRE</span> I<sup>er</sup>", "CHAPITRE Ier"),
    ],
)
def test_a_headings_lines_stay_apart(tmp_path, heading, title):
    css, body = "h2 .under, .other { display: block }", f"<h2>{heading}</h2>"
    assert read(tmp_path, "b.html", f"<style>{css}</style>{body}").text == title
    assert read(tmp_path, "b.epub", epub({"a": body}, extra={"OPS/a.css": css})).text == title
