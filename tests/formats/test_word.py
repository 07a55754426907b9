"""Each as ECMA-376 says that Word shows it."""

import io

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from tests.formats.books import NARRATION, read, titles

STYLES = {
    "Chapitre": '<w:basedOn w:val="Heading1"/>',
    "Plan": '<w:pPr><w:outlineLvl w:val="0"/></w:pPr>',
    "Compte": '<w:basedOn w:val="Chapitre"/><w:pPr><w:numPr><w:numId w:val="91"/></w:numPr></w:pPr>',
    "Tiret": '<w:pPr><w:numPr><w:numId w:val="90"/></w:numPr></w:pPr>',
    "Replique": '<w:basedOn w:val="Tiret"/>',
    "Masque": "<w:rPr><w:vanish/></w:rPr>",
    "Boucle": '<w:basedOn w:val="Boucle"/>',
}
LISTS = {90: ("bullet", "—"), 91: ("upperRoman", "Chapitre %1")}


def paragraph(content, style="", more=""):
    runs = content if content.startswith("<") else f"<w:r><w:t>{content}</w:t></w:r>"
    return f'<w:p {nsdecls("w")}><w:pPr><w:pStyle w:val="{style}"/>{more}</w:pPr>{runs}</w:p>'


def book(tmp_path, *paragraphs):
    document, stream, w = docx.Document(), io.BytesIO(), nsdecls("w")
    for name, content in STYLES.items():
        document.styles.element.append(parse_xml(f'<w:style {w} w:styleId="{name}">{content}</w:style>'))
    for number, (kind, text) in LISTS.items():
        level = f'<w:lvl w:ilvl="0"><w:numFmt w:val="{kind}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for part in (
            f'<w:abstractNum {w} w:abstractNumId="{number}">{level}</w:abstractNum>',
            f'<w:num {w} w:numId="{number}"><w:abstractNumId w:val="{number}"/></w:num>',
        ):
            document.part.numbering_part.element.append(parse_xml(part))
    document.element.body[:0] = list(map(parse_xml, paragraphs))
    document.save(stream)
    return read(tmp_path, "b.docx", stream.getvalue())


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        ("Chapitre", ["Il pleut !"] * 2),
        ("Plan", ["Il pleut !"] * 2),
        ("Compte", ["Chapitre I Il pleut !", "Chapitre II Il pleut !"]),
    ],
)
def test_a_style_gives_the_headings_and_their_numbers(tmp_path, style, expected):
    assert titles(book(tmp_path, *[paragraph("Il pleut !", style), paragraph(NARRATION[0])] * 2)) == expected


SHOWN = [
    ([paragraph("Je pars.", "Replique")], "— Je pars."),
    ([paragraph("Je pars.", "Replique", '<w:numPr><w:numId w:val="0"/></w:numPr>')], "Je pars."),
    ([paragraph("Je pars.", "Boucle")], "Je pars."),
    ([paragraph('<w:r><w:sym w:font="Symbol" w:char="F0BE"/><w:t> Oui.</w:t></w:r>')], "— Oui."),
    ([paragraph('<w:r><w:sym w:font="Wingdings" w:char="F04A"/><w:t>Oui.</w:t></w:r>')], "Oui."),
    ([paragraph('<w:r><w:t>Voici</w:t><w:br w:type="page"/><w:t>Firmin.</w:t></w:r>')], "Voici Firmin."),
    ([paragraph("<w:r><w:t>dit</w:t><w:noBreakHyphen/><w:t>il</w:t></w:r>")], "dit-il"),
    ([paragraph("<w:r><w:t>Oui.</w:t></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t>Non.</w:t></w:r>")], "Oui."),
    ([paragraph('<w:r><w:rPr><w:vanish w:val="0"/></w:rPr><w:t>Oui.</w:t></w:r>')], "Oui."),
    ([paragraph("Non.", "Masque"), paragraph("Oui.")], "Oui."),
    ([paragraph("Voici ", more="<w:rPr><w:del/></w:rPr>"), paragraph("Firmin.")], "Voici Firmin."),
]


@pytest.mark.parametrize(("paragraphs", "text"), SHOWN, ids=range(len(SHOWN)))
def test_the_text_is_what_word_shows(tmp_path, paragraphs, text):
    assert book(tmp_path, *paragraphs).text == text
