from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lcr
from lcr.document import Chapter, Voice, annotated
from lcr.formats import sacr
from tests.support import tei, written

TEXT = "Le port\n\nLISE. Je pars (à part) ce soir.\n\nEt toi ?\n\nLa mer\n\nIl reste."


def span(words, text=TEXT):
    return text.index(words), text.index(words) + len(words)


PLAY = replace(
    annotated("play", TEXT, [(*span("Je"), "Élise d'Arc", "PER"), (*span("Il"), "Иван", "PER")]),
    chapters=[Chapter(0, "Le port"), Chapter(span("La mer")[0], "II. La mer")],
    voices=[Voice(span("Je")[0], span("toi ?")[1], "play", "LISE", who="#lise")],
    stage_directions=[span("(à part)")],
)


def through_sacr(document, edit=str):
    return sacr.parse(edit(sacr.write(document)[0]), document.name)


def test_all_that_a_document_holds_comes_back():
    back = through_sacr(PLAY)
    assert replace(back, characters=PLAY.characters) == PLAY
    assert [character.name for character in back.characters] == ["Élise d'Arc", "Иван"]


def test_edits_to_the_text_move_nothing():
    back = through_sacr(PLAY, lambda source: "Avis.\n\n" + source.replace("LISE. ", "LISE, tout bas. "))
    assert [back.text[c.start :].split("\n")[0] for c in back.chapters] == ["Le port", "La mer"]
    assert [(v.start, v.end) for v in back.voices] == [
        span("Je pars (à part) ce soir.\n\nEt toi ?", back.text)
    ]
    assert back.stage_directions == [span("(à part)", back.text)]


@given(st.lists(st.lists(st.sampled_from(["a", "é", '"', "\\"]), min_size=1), min_size=1), st.data())
def test_any_run_of_words_comes_back_as_a_voice(paragraphs, data):
    text = "\n\n".join(map(" ".join, paragraphs))
    words = [offset for offset, letter in enumerate(text) if not letter.isspace()]
    edges = sorted(data.draw(st.sets(st.sampled_from(words))))
    voices = [
        Voice(a, b + 1, "letter", 'L"un', "à l'autre") for a, b in zip(edges[::2], edges[1::2], strict=False)
    ]
    assert through_sacr(replace(annotated("b", text, []), voices=voices)).voices == voices


def test_titled_chapters_and_a_cast_lists_names_reach_the_corrected_result(cli, tmp_path):
    chapters = {"Le port": "Bastien rit. Il salua Marguerite.", "La mer": "Marguerite partit avec Julien."}
    body = "".join(f'<div type="chapter"><head>{h}</head><p>{p}</p></div>' for h, p in chapters.items())
    cast = written(tmp_path / "cast.csv", "nom,alias\nSébastien,Bastien\nМарго,Marguerite\nK2,Julien\n")
    lcr.resolve(written(tmp_path / "b.xml", tei(body)), cast=cast, model="fast", out=tmp_path, progress=False)
    cli("convert", tmp_path / "b", tmp_path / "c.sacr")
    assert cli("resolve", tmp_path / "c.sacr", "--gold-chains", "--out", tmp_path).code == 0
    result = lcr.load(tmp_path / "c")
    assert [chapter.title for chapter in result.chapters] == list(chapters)
    assert {character.name for character in result.characters} == {"Sébastien", "Марго", "K2"}


@pytest.mark.parametrize(("label", "name"), [("Dantès", "Dantès"), ("d'Arc", "d'Arc"), ("Иван_Б", "Иван Б")])
def test_a_chain_renamed_in_a_text_editor(cli, tmp_path, label, name):
    book = written(tmp_path / "b.sacr", f'{{{label}:EN="p PER" Edmond}} rit.\n\n#name:Edmond=Édmond')
    cli("resolve", book, "--gold-chains", "--out", tmp_path)
    assert lcr.load(tmp_path / "b").characters[0].name == name


def test_two_chains_given_one_name_stay_two():
    document = sacr.parse("{a Il} {b le} voit.\n\n#name:a=Léon\n#name:b=Léon", "b")
    assert len({chain for _, _, chain, _ in document.labelled()}) == 2


@pytest.mark.parametrize("line", ['{Edmond Dantès:EN="p PER" Il} rit.', '#voice:{"kind": '])
def test_a_slip_of_the_hand_is_reported(line):
    with pytest.raises(lcr.LcrError, match="b, line 3"):
        sacr.parse(f"Un.\n\n{line}\n\nDeux.", "b")


@pytest.mark.parametrize(
    ("text", "kind"), [("Éloi rit à cœur joie", 1), ("Иван спит", 3), ("Łucz rit" + " et rit" * 50, 3)]
)
def test_the_tokenization_covers_the_letters_of_the_text(text, kind):
    source, notes = sacr.write(annotated("b", text, [(0, 4, "a", "PER")]))
    assert source.endswith(f"#TOKENIZATION-TYPE:{kind}\n")
    assert ("'character'" in "".join(notes)) == (kind == 3)
