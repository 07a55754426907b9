import pytest

from tests.formats.books import read, said, titles
from tests.support import tei

READINGS = {
    '<ref target="#lise">Lise</ref> rit<ref target="#n1">1</ref><note xml:id="n1">Fort.</note>': "Lise rit",
    '<ref target="#n1">Lettre</ref> <ref target="#l3">3</ref><ref target="#x">[2]</ref>': "Lettre 3",
    "le <app> <rdg>pont</rdg> <lem>bac</lem> <wit>B</wit> </app>, vite": "le bac, vite",
    "le <app><rdgGrp><rdg>bac</rdg><rdg>pont</rdg></rdgGrp><rdg>gué</rdg></app>": "le bac",
    'le bac<app from="#a"><lem>bac</lem><rdg>pont</rdg></app>': "le bac",
    "il ét<choice> <orig>o</orig> <reg>a</reg> </choice>it là": "il était là",
    "<choice><unclear>Lise</unclear><unclear>Line</unclear></choice> <sic>rit</sic>": "Lise rit",
    "<choice><abbr>Mme</abbr><expan>M<ex>ada</ex>me</expan></choice>": "Madame",
    "le <subst> <del>pont</del> <add>bac</add> </subst> <surplus>bac</surplus>": "le bac",
    "il tendit<gap><desc>deux mots</desc></gap>la main": "il tendit la main",
    'dit-<lb break="no"/>il au pas-\n<lb break="no"/> seur<lb/>du bac': "dit-il au passeur du bac",
    'le pas<pb break="no"/><fw>LE BAC</fw><lb break="no"/>seur': "le passeur",
    '<w join="right">L\'</w> <w>eau</w> <w>monte</w>\n<pc join="left">!</pc>': "L'eau monte!",
    "<s><w>Lise</w><w>part</w><w>-elle</w><pc>.</pc></s><s><w>Oui</w></s>": "Lise part-elle. Oui",
    "<table><row><cell>Lise</cell><cell>Paul</cell></row></table>": "Lise\n\nPaul",
}


@pytest.mark.parametrize(("markup", "text"), READINGS.items())
def test_the_reading_text(tmp_path, markup, text):
    assert read(tmp_path, "b.xml", tei(f"<p>{markup}</p>")).text == text


def test_speakers_and_stage_directions_are_kept_apart(tmp_path):
    body = """<sp who="#lise" toWhom="#paul"><speaker>LISE, <stage>bas</stage></speaker><l>Je pars.</l></sp>
        <sp who="#paul"><p>Non.</p><stage>Il sort.</stage></sp>
        <p>Elle dit : <said who="#lise"> — Adieu ! </said> et partit.</p>"""
    document = read(tmp_path, "b.xml", tei(body))
    assert said(document) == [
        ("LISE", "paul", "Je pars."),
        ("paul", "", "Non.\n\nIl sort."),
        ("lise", "", "— Adieu !"),
    ]
    assert [voice.who for voice in document.voices] == ["#lise", "#paul", "#lise"]
    assert [document.text[a:b] for a, b in document.stage_directions] == ["bas", "Il sort."]
    assert document.text.endswith("Elle dit : — Adieu ! et partit.")


def test_a_letter_inside_a_chapter_has_a_writer_and_is_no_chapter(tmp_path):
    letter = '<div type="letter"><p>Venez.</p><closer><signed>Lise.</signed></closer></div>'
    body = f'<div type="chapter"><head>I</head>{letter}</div><div><head>Épilogue</head><p>Fin.</p></div>'
    document = read(tmp_path, "b.xml", tei(body))
    assert titles(document) == ["I", "Épilogue"] and said(document) == [("Lise", "", "Venez.\n\nLise.")]


def test_a_corpus_is_its_texts_in_order(tmp_path):
    texts = [tei(f"<p>{words}</p>").partition("\n")[2] for words in ("Lise partit.", "Paul revint.")]
    document = read(tmp_path, "b.xml", f"<teiCorpus><teiHeader/>{''.join(texts)}</teiCorpus>")
    assert document.text == "Lise partit.\n\nPaul revint." and titles(document) == ["Le Phare"] * 2
    assert [(cut.reason, cut.words) for cut in document.cuts] == [("front matter", 1)] * 2
