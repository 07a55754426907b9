import pytest

from lcr import LcrError
from lcr.formats import reading
from tests.support import FRENCH, epub, tei, written


def read(tmp_path, name, content):
    return reading.read(written(tmp_path / name, content), FRENCH)


def test_epub_3_follows_the_spine_without_navigation_notes_or_markup(tmp_path):
    pages = {
        "b": "<h2>Le retour</h2><p>Paul re<span epub:type='pagebreak'>12</span>vint.</p>",
        "a": "<h2>Le départ</h2><p>Marie <i>par</i>tit<a epub:type='noteref' href='#n'>1</a>&nbsp;!</p>"
        "<aside epub:type='footnote' id='n'><p>Une note.</p></aside><script>alert(1)</script>",
    }
    navigation = '<item id="nav" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>'
    document = read(tmp_path, "b.epub", epub(pages, ["nav", "a", "b"], manifest=navigation))
    assert document.text == "Le départ\n\nMarie partit !\n\nLe retour\n\nPaul revint."
    assert [chapter.title for chapter in document.chapters] == ["Le départ", "Le retour"]
    assert document.metadata == {"title": "Le Phare", "author": "Anonyme"}


def test_epub_2_drops_its_contents_page_and_linked_notes(tmp_path):
    pages = {
        "toc": "<p>Sommaire du livre</p>",
        "a": "<p>Marie partit<a href='#n'>[1]</a>.</p><p><a id='n' href='#c'>[1]</a> Une note.</p>",
    }
    guide = '<reference type="toc" href="toc.xhtml"/>'
    assert read(tmp_path, "b.EPUB", epub(pages, guide=guide)).text == "Marie partit."


def encrypted(member):
    listing = f'<encryption><EncryptedData><CipherReference URI="{member}"/></EncryptedData></encryption>'
    return epub({"a": "<p>Marie partit.</p>"}, extra={"META-INF/encryption.xml": listing})


def test_drm_is_refused_by_name_but_an_obfuscated_font_is_not_drm(tmp_path):
    with pytest.raises(LcrError, match=r"locked\.epub: locked by DRM"):
        read(tmp_path, "locked.epub", encrypted("OPS/a.xhtml"))
    assert read(tmp_path, "free.epub", encrypted("OPS/font.otf")).text == "Marie partit."


def test_tei_keeps_the_body_its_chapters_and_split_words(tmp_path):
    body = """<div type="chapter"><head>I</head>
        <p>Marie par<pb n="2"/>tit<note>Une note.</note> pour la mai-
        <pb n="3"/>son, dit-<pb/>il, de bon ma<lb break="no"/>
        tin.</p></div><div type="chapter"><head>II</head><p>Paul <pb/> revint.</p></div>"""
    document = read(tmp_path, "b.xml", tei(body))
    assert document.text == "I\n\nMarie partit pour la maison, dit-il, de bon matin.\n\nII\n\nPaul revint."
    assert [(chapter.start, chapter.title) for chapter in document.chapters] == [(0, "I"), (55, "II")]
    assert document.metadata == {"title": "Le Phare", "author": "Anonyme", "date": "1880"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_tei_saved_in_another_encoding_than_it_declares(tmp_path, encoding):
    content = tei("<p>Hélène\r\nétait là.</p>").encode(encoding)
    assert read(tmp_path, "b.xml", content).text == "Hélène était là."


def test_eltec_header(shared):
    metadata = reading.read(shared / "books" / "FRA04002_Verne.xml", FRENCH).metadata
    assert "Storitz" in metadata["title"] and "Verne" in metadata["author"]
    assert metadata["author_gender"] == "M" and metadata["date"]


LAUGHS = '<!DOCTYPE TEI [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;&a;">]>'
EXTERNAL = '<!DOCTYPE TEI [<!ENTITY b SYSTEM "secret.txt">]>'
REFUSED = {
    "entity bomb": ("b.xml", tei("<p>&b;</p>", LAUGHS), "line 1: declares an XML entity"),
    "external entity": ("b.xml", tei("<p>&b;</p>", EXTERNAL), "line 1: declares an XML entity"),
    "deep nesting": ("b.xml", tei("<hi>" * 300 + "a" + "</hi>" * 300), "line 3: broken XML"),
    "unclosed tag": ("b.xml", tei("\n\n<p>Marie"), "line 5: broken XML"),
    "other XML": ("b.xml", "<svg/>", "not a TEI file"),
    "no zip": ("b.epub", "Marie partit.", "not a readable EPUB"),
    "missing page": ("b.epub", epub({"a": "<p>a</p>"}, ["a", "b"]), "broken EPUB"),
    "broken page": ("b.epub", epub({"a": "\n<p>a"}), r"a\.xhtml\), line 2"),
}


@pytest.mark.parametrize(("name", "content", "cause"), REFUSED.values(), ids=REFUSED)
def test_broken_and_unsafe_files_are_refused(tmp_path, name, content, cause):
    with pytest.raises(LcrError, match=cause):
        read(tmp_path, name, content)


def test_a_zip_bomb_is_refused(tmp_path):
    with pytest.raises(LcrError, match="limit of 50 MB"):
        read(tmp_path, "b.epub", epub({"a": " " * 60_000_000}))


@pytest.mark.parametrize("encoding", ["iso-8859-15", "mac_roman", "utf-8"])
def test_a_declared_encoding_decides_unless_the_bytes_are_utf_8(tmp_path, encoding):
    declared, words = {"mac_roman": "macintosh"}.get(encoding, "ISO-8859-15"), "<p>Sa sœur était là.</p>"
    sources = {
        "b.xml": tei(words).replace("UTF-8", declared),
        "b.html": f'<meta charset="{declared}">{words}',
    }
    for name, source in sources.items():
        assert read(tmp_path, name, source.encode(encoding)).text == "Sa sœur était là."


def test_a_tei_chapter_needs_no_head_and_keeps_its_part(tmp_path):
    chapter = '<div type="chapter">{}<p>Lise descendit vers la rivière.</p></div>'.format
    first = (
        chapter("<head>Chapitre 1</head>")
        + chapter("<p>Chapitre 2</p>")
        + chapter("")
        + chapter("<head>4</head>")
    )
    body = f"<div><head>Livre I. La crue</head>{first}</div>"
    body += f"<div><head>Le bac</head>{chapter('<head>1</head>')}</div>"
    source = tei(body).replace("<p>Préface.</p>", chapter("<head>Vie de l'auteur</head>"))
    headings = [chapter.heading for chapter in read(tmp_path, "b.xml", source).chapters]
    assert headings == ["Livre I, Chapitre 1", "Livre I, Chapitre 2", "Livre I", "Livre I, 4", "Le bac, 1"]
