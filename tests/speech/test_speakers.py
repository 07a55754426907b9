import shutil

import networkx as nx
import numpy as np
import pytest

import lcr
from lcr.language.tokens import tokenize
from lcr.mentions.table import describe
from lcr.speech.speakers import network
from lcr.speech.speakers.candidates import Linked
from lcr.speech.speakers.cues import find_cues
from lcr.speech.speakers.scene import scene_of
from lcr.speech.turns.dialogue import find_dialogue
from tests.support import FORMAT_1, FRENCH, SPEECH, STORIES, STORY, marked, table, who, written

THOUGHTS = """Lucien monta dans sa chambre et ferma la porte. La nuit était noire.\n
Je suis perdu, pensa Lucien ; mon père ne me pardonnera jamais. Il souffla la bougie et se coucha.\n
Le lendemain, Berthe descendit au jardin. Elle trouva la grille ouverte.\n
Que vais-je devenir ? se dit-elle. Je n'ai plus un sou. Elle rentra en pleurant.\n
Lucien la vit passer. Je lui parlerai ce soir, songea-t-il, et je lui dirai tout.\n"""


def named(result):
    names = {character.id: character.name for character in result.characters}
    return [(names.get(quote.speaker), names.get(quote.addressee), quote.text) for quote in result.quotes]


def test_who_speaks_to_whom_in_the_story(story):
    said = named(story)
    assert ("capitaine Lenoir", "Marguerite", "Où vas-tu, Marguerite ?") in said
    assert ("Marguerite", "capitaine Lenoir", "Au phare, mon père.") in said
    assert ("Marguerite", "Bastien", "Mon père dort, Connaissez-vous cette écriture ?") in said


@pytest.mark.parametrize("model", ["fast", "accurate"])
def test_thoughts_make_no_narrator(model):
    result = lcr.resolve(THOUGHTS, model=model, progress=False)
    assert [speaker for speaker, _, _ in named(result)] == ["Lucien", "Berthe", "Lucien"]
    assert {(quote.kind, quote.addressee) for quote in result.quotes} == {("thought", None)}
    assert who(result, "Je suis perdu", "Je").name == "Lucien"
    assert who(result, "Je n'ai plus", "Je").name == "Berthe"
    assert not any(character.narrator or character.name.lower() == "je" for character in result.characters)
    assert not result.characters_frame().words.any()


def test_an_authors_aside_is_no_character_called_je():
    result = lcr.resolve("Lucien partit à l'aube. Je ne sais pas où il alla.\n", model="fast", progress=False)
    assert who(result, "Je ne sais", "Je").name == "(unnamed voice)"


def test_the_tables_and_the_network_of_speech(story, cli, tmp_path):
    assert cli("resolve", STORY, "--out", tmp_path, "--network", "speech", "--min-mentions", 1).code == 0
    folder = tmp_path / STORY.stem
    quotes, characters = table(folder / "quotes.tsv"), table(folder / "characters.tsv").set_index("character")
    assert (
        list(quotes)
        == "start end speaker addressee words kind confidence chapter text inserts heading".split()
    )
    loaded = lcr.load(folder)
    assert loaded.quotes == story.quotes and len(quotes) == len(loaded.quotes_frame()) > 15
    spoken = loaded.quotes_frame().groupby("speaker").words.agg(["size", "sum"])
    assert characters.loc[spoken.index, ["turns", "words"]].values.tolist() == spoken.values.tolist()
    pairs = loaded.quotes_frame().groupby(["speaker", "addressee"]).size().to_dict()
    assert table(folder / "network.tsv").set_index(["source", "target"]).weight.to_dict() == pairs
    assert nx.read_gexf(folder / "network.gexf").is_directed()
    assert loaded.network().is_directed() and not loaded.network("presence").is_directed()


def test_an_unknown_network_is_refused(cli, tmp_path):
    finished = cli("resolve", STORY, "--out", tmp_path, "--network", "love")
    assert finished.code == 1 and "presence or speech" in finished.err


def test_gold_chains_give_quotes_and_stay_as_they_are(cli, tmp_path):
    assert cli("resolve", STORIES / "moulin.sacr", "--gold-chains", "--out", tmp_path).code == 0
    assert named(lcr.load(tmp_path / "moulin"))[:2] == [
        ("Rose", "Jeanne", "Que veux-tu si tôt ?"),
        ("Jeanne", "Rose", "Je viens pour la farine, Mon père est malade, et il ne peut pas marcher."),
    ]
    assert "100.00" in cli("score", STORIES / "moulin.sacr", tmp_path / "moulin").out.splitlines()[-1]


def test_blocks_of_turns_change_nothing(story, monkeypatch):
    monkeypatch.setattr(network, "_BLOCK", 5)
    assert named(lcr.resolve(STORY, progress=False)) == named(story)


def test_an_older_folder_has_no_speech_to_count():
    result = lcr.load(FORMAT_1 / "result")
    assert result.quotes_frame().empty and result.characters_frame().turns.isna().all()


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("0\t9\tLise\t\t2\tspeech", "ids of characters"),
        ("0\t9999\t1\t\t2\tplay", "within text.txt"),
        ("0\t9\t1\t\t2\tsong", "no kind"),
    ],
)
def test_a_broken_quote_names_its_line(tmp_path, row, cause):
    folder = shutil.copytree(FORMAT_1.with_name("format-3") / "result", tmp_path / "result")
    written(folder / "quotes.tsv", f"start\tend\tspeaker\taddressee\twords\tkind\n{row}\n")
    with pytest.raises(lcr.LcrError, match=f"quotes.tsv.*2.*{cause}"):
        lcr.load(folder)


def test_the_speakers_inputs_have_distinct_names():
    book = marked("— [Je|a] pars, dit [Jean|a].")
    tokens = tokenize(book.text, FRENCH)
    table, dialogue = (
        describe(tokens, tokens.covering(book.spans())),
        find_dialogue(book, tokens, SPEECH.tagger),
    )
    scene = scene_of(
        Linked(tokens, table, np.zeros(2, np.int64)), dialogue, find_cues(tokens, table, dialogue, [])
    )
    inputs = dict(zip(scene.names, np.concatenate([*scene.groups, scene.context], axis=2)[0, 0], strict=True))
    assert len(inputs) == SPEECH.speakers.members[0].read[0].in_features == 169
    assert (inputs["tag: a name"], inputs["first person: in its chain"], inputs["call: present"]) == (1, 1, 0)
